//! Who is in which show, and letting them in.

use std::path::Component;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, params};
use rw_wire::auth::*;
use rw_wire::job::{InitTask, JOB_LIMIT};
use rw_wire::show::{Admit, Guest, Role};
use rw_wire::supervisor::StartInit;
use rw_wire::{Fd, Handle, Link, Outcome, RefusalKind, ShowKey, UserId};

use crate::audit::Entry;
use crate::daemons::Daemon;
use crate::{Auth, users};

const DEMO_ID: &str = "marigold";
const TIME_TO_INIT: Duration = Duration::from_secs(25);

/// The one gate to a show.
fn role_in(db: &Connection, user: &UserId, show: &ShowKey) -> rusqlite::Result<Option<Role>> {
    let sql = "SELECT 1 FROM shows JOIN users ON users.id = owner WHERE owner = ? AND shows.id = ? AND status = 'active'";
    Ok((show.owner == *user && db.prepare_cached(sql)?.exists(params![show.owner, show.show])?)
        .then_some(Role::Owner))
}

/// The person's newest show, and its title.
fn current(db: &Connection, user: &UserId) -> rusqlite::Result<Option<(ShowKey, String)>> {
    let sql = "SELECT id, title FROM shows WHERE owner = ? ORDER BY rowid DESC LIMIT 1";
    db.query_row(sql, [user], |row| {
        Ok((ShowKey { owner: user.clone(), show: row.get(0)? }, row.get(1)?))
    })
    .optional()
}

impl Auth {
    /// The row comes last: until it is there, the next visit runs the job again over what it left.
    async fn make_demo(&self, user: &User, credential: &Credential) -> Outcome<(ShowKey, String)> {
        let show = ShowKey { owner: user.id.clone(), show: DEMO_ID.parse()? };
        let job = self.supervisor.call(StartInit(show.clone())).await?;
        let mut link = Link::<InitTask, String>::new(job.link, JOB_LIMIT)?;
        let work = async {
            link.send(&InitTask { show: show.show.clone(), author: users::person(user) }).await?;
            link.receive().await
        };
        let Ok(Ok(title)) = tokio::time::timeout(TIME_TO_INIT, work).await else {
            return Err(RefusalKind::Unavailable.because(
                "unavailable",
                "Your show could not be made. The service's log says why.",
            ));
        };
        let now = Timestamp::now();
        self.store.transact(|db| {
            let values = params![show.owner, show.show, title, now.as_second()];
            db.execute(
                "INSERT INTO shows (owner, id, title, created_at) VALUES (?, ?, ?, ?)",
                values,
            )?;
            let (actor, target, ip) = (Some(&user.id), &show.to_string(), Some(credential.ip));
            Entry { actor, action: "show.created", target, detail: "demo", ip }.record(db, now)
        })?;
        Ok((show, title))
    }

    /// Tells the daemon who is coming, and returns the other end of their link.
    async fn admit(&self, daemon: &Daemon, credential: &Credential, role: Role) -> Outcome<Fd> {
        let (user, session) = self.identify(credential)?;
        let (theirs, link) = Fd::pair()?;
        let admitted = daemon
            .client
            .call(Admit { guest: Guest { person: users::person(&user), role, session }, link })
            .await;
        admitted.map_err(|_| {
            RefusalKind::Unavailable
                .because("unavailable", "The show did not answer. Try again in a moment.")
        })?;
        // A sign-out in the meantime would have found no socket to close.
        self.identify(credential)?;
        Ok(theirs)
    }
}

impl Handle<OpenSession> for Auth {
    async fn handle(self: Arc<Self>, OpenSession(credential): OpenSession) -> Outcome<Session> {
        let _turn = self.turns.take(&self.identify(&credential)?.0.id).await;
        // Asked again, since the account may have been deleted during the wait.
        let (user, _) = self.identify(&credential)?;
        let existing = self.store.transact(|db| current(db, &user.id))?;
        let first = existing.is_none();
        let (show, title) = match existing {
            Some(existing) => existing,
            None => self.make_demo(&user, &credential).await?,
        };
        self.wake(&show).await?;
        let owner = ShowOwner { id: user.id.clone(), name: user.name.clone() };
        Ok(Session {
            user,
            show: ShowSummary { id: show.show, title, role: Role::Owner, owner },
            first,
        })
    }
}

impl Handle<JoinShow> for Auth {
    async fn handle(self: Arc<Self>, JoinShow(credential): JoinShow) -> Outcome<Fd> {
        let (user, _) = self.identify(&credential)?;
        let not_running = || {
            RefusalKind::Conflict
                .because("no_daemon", "No show is open. Ask for /api/session first.")
        };
        let (show, _) = self.store.transact(|db| current(db, &user.id))?.ok_or_else(not_running)?;
        let role =
            self.store.transact(|db| role_in(db, &user.id, &show))?.ok_or_else(not_running)?;
        let daemon = self.daemons.running(&show).ok_or_else(not_running)?;
        self.admit(&daemon, &credential, role).await
    }
}

impl Handle<FindFile> for Auth {
    async fn handle(self: Arc<Self>, FindFile { credential, path }: FindFile) -> Outcome<FileAt> {
        let (user, _) = self.identify(&credential)?;
        let outside = || {
            RefusalKind::Forbidden.because("forbidden", "That file is not in one of your shows.")
        };
        let (show, within_show) = ShowKey::of_path(&self.site.data, &path).ok_or_else(outside)?;
        let role = self.store.transact(|db| role_in(db, &user.id, &show))?.ok_or_else(outside)?;
        if !within_show.components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(outside());
        }
        let daemon = {
            let _turn = self.turns.take(&show.owner).await;
            self.wake(&show).await?
        };
        Ok(FileAt {
            link: self.admit(&daemon, &credential, role).await?,
            within_show: within_show.into(),
        })
    }
}

impl Handle<MayRender> for Auth {
    async fn handle(self: Arc<Self>, MayRender { person, show }: MayRender) -> Outcome<()> {
        match self.store.transact(|db| role_in(db, &person, &show))? {
            Some(role) if role >= Role::Editor => Ok(()),
            _ => Err(RefusalKind::Forbidden
                .because("forbidden", "Only a show's owner and editors may render it.")),
        }
    }
}
