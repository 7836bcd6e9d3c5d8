//! Opening a show, and letting people through to its daemon.

use std::path::Component;
use std::sync::Arc;
use std::time::Instant;

use jiff::Timestamp;
use rw_wire::auth::{FileAt, FindFile, JoinShow, Joined, OpenSession, Session};
use rw_wire::show::{Admit, Guest, Person, Role, SessionTag};
use rw_wire::{Fd, Handle, Outcome, Refusal, RefusalKind, ShowKey, ShowName};

use super::{ShowNumber, no_such_show, table};
use crate::Auth;
use crate::accounts::sessions;
use crate::gate::{Asker, Line};
use crate::pool::{Daemon, Ticket};

enum Errand {
    Socket,
    /// A file, or a tool. It spends on nobody's key or plan.
    OneThing,
}

impl Auth {
    fn guest(&self, session: SessionTag, show: ShowNumber) -> Outcome<Guest> {
        self.store.read(|db| {
            let (user, live) = sessions::by_tag(db, session, Timestamp::now())?.ok_or_else(Refusal::signed_out)?;
            self.ensure_open_to(self.owners.include(&user.email))?;
            let seat = self
                .seat_by_number(db, show, &user.id)?
                .ok_or_else(|| Refusal::forbidden("You are no longer in that show."))?;
            let role = if live.read_only { Role::Viewer } else { seat.role };
            Ok(Guest { person: Person { id: user.id, name: user.name, email: user.email }, role, session })
        })
    }

    /// Tells the daemon who is coming, and returns the other end of their link.
    async fn admit(self: &Arc<Self>, daemon: &Daemon, session: SessionTag, errand: Errand) -> Outcome<Joined> {
        loop {
            let (guest, (theirs, link)) = (self.guest(session, daemon.show)?, Fd::pair()?);
            let (keys, plan) = match errand {
                Errand::Socket => (self.grant(daemon, &guest).await?, self.open_plan(daemon, &guest)?),
                Errand::OneThing => (None, None),
            };
            let (role, (grant, for_keys), (plan, for_plan)) = (guest.role, keys.unzip(), plan.unzip());
            daemon
                .client
                .call(Admit { guest, link, grant, plan })
                .await
                .map_err(|_| Refusal::unavailable("The show did not answer. Try again in a moment."))?;
            // A sign-out or a change of role in the meantime would have found no socket to close.
            if self.guest(session, daemon.show)?.role == role {
                return Ok(Joined { link: theirs, presence: for_keys.into_iter().chain(for_plan).collect() });
            }
        }
    }

    /// Wakes the show if need be, and puts nobody's other shows away for it.
    pub async fn call_in(self: &Arc<Self>, show: ShowNumber, session: SessionTag) -> Outcome<Fd> {
        self.guest(session, show)?;
        Ok(self.admit(&*self.wake(show).await?, session, Errand::OneThing).await?.link)
    }
}

impl Asker {
    /// The show that they opened last, else their newest, and whether it is their first demo.
    async fn usual_show(&self) -> Outcome<Option<(ShowNumber, bool)>> {
        let _turn = self.demo_turns.take(self.id()).await;
        let existing = self.store.read(|db| {
            let last =
                table::last_opened(db, self.id())?.map_or(Ok(None), |show| self.seat_by_number(db, show, self.id()))?;
            let seats = match last {
                Some(seat) => vec![seat],
                None => self.seats_of(db, self.id())?,
            };
            let shows = seats.into_iter().map(|seat| seat.show.number);
            Outcome::Ok(shows.min_by_key(|show| table::is_archived(db, *show, self.id()) == Ok(true)))
        })?;
        match existing {
            Some(show) => Ok(Some((show, false))),
            None if !self.settings().accounts.demo => Ok(None),
            None => match self.make_demo().await {
                Err(refusal) if refusal.code.starts_with("quota") => Ok(None),
                made => made.map(Some),
            },
        }
    }
}

impl Handle<OpenSession> for Asker {
    async fn handle(self: Arc<Self>, OpenSession { show, wants_ticket }: OpenSession) -> Outcome<Session> {
        let chosen = match show {
            Some(name) => Some((self.store.read(|db| self.seat(db, &name))?.show.number, false)),
            None => self.usual_show().await?,
        };
        let Some((show, first)) = chosen else {
            return Ok(Session { me: self.me(), show: None, first: false, ticket: None });
        };
        // Before it starts, so that a socket that drops meanwhile is not sent back to the show it left.
        if let Err(error) = self.store.transact(|db| table::note_opened(db, show, self.id())) {
            tracing::warn!("cannot note which show is open: {error}");
        }
        self.pool.hold(self.id(), show, self.settings().daemons);
        let daemon = self.wake(show).await?;
        let ticket = || Ticket {
            user: self.id().clone(),
            session: self.session.tag,
            show,
            daemon: Arc::downgrade(&daemon),
            issued: Instant::now(),
        };
        Ok(Session {
            me: self.me(),
            show: Some(self.listed_by_number(show)?),
            first,
            ticket: wants_ticket.then(|| self.tickets.issue(ticket())),
        })
    }
}

fn not_running() -> Refusal {
    RefusalKind::Conflict.because("no_daemon", "That show is not running. Ask for /api/session first.")
}

impl Asker {
    fn running_show(&self, name: Option<ShowName>) -> Outcome<Arc<Daemon>> {
        self.ensure_open_to(self.user.owner)?;
        let seat =
            self.store.read(|db| match name {
                Some(name) => self.seat(db, &name).map(Some),
                None => Ok(table::last_opened(db, self.id())?
                    .map_or(Ok(None), |show| self.seat_by_number(db, show, self.id()))?),
            })?;
        seat.and_then(|seat| self.pool.running(seat.show.number)).ok_or_else(not_running)
    }
}

impl Handle<JoinShow> for Line {
    async fn handle(self: Arc<Self>, JoinShow { credential, ticket, show }: JoinShow) -> Outcome<Joined> {
        let asker = credential.ok_or_else(Refusal::signed_out).and_then(|credential| self.identify(&credential));
        let Some(ticket) = ticket else {
            let asker = asker?;
            return self.admit(&*asker.running_show(show)?, asker.session.tag, Errand::Socket).await;
        };
        let spent = || {
            RefusalKind::SignedOut
                .because("bad_ticket", "That ticket is unknown, used or expired. Ask for /api/session again.")
        };
        let ticket = self.tickets.redeem(&ticket, Instant::now()).ok_or_else(spent)?;
        if asker.is_ok_and(|asker| *asker.id() != ticket.user) {
            return Err(Refusal::forbidden("That ticket is someone else's."));
        }
        self.guest(ticket.session, ticket.show)?;
        let same = self.pool.running(ticket.show).filter(|daemon| Arc::as_ptr(daemon) == ticket.daemon.as_ptr());
        self.admit(&*same.ok_or_else(not_running)?, ticket.session, Errand::Socket).await
    }
}

impl Handle<FindFile> for Asker {
    async fn handle(self: Arc<Self>, FindFile(path): FindFile) -> Outcome<FileAt> {
        let is_plain = !path.components().any(|part| part == Component::ParentDir);
        let outside = || match is_plain && path.starts_with(self.site.data.join("users").join(self.id().as_str())) {
            true => Refusal::not_found("There is no such file."),
            false => Refusal::forbidden("That file is not in one of your shows."),
        };
        let (key, within_show) = ShowKey::of_path(&self.site.data, &path).ok_or_else(outside)?;
        let seat = self
            .store
            .read(|db| self.seat(db, &key.into()))
            .map_err(|refusal| if refusal == no_such_show() { outside() } else { refusal })?;
        if !is_plain {
            return Err(outside());
        }
        Ok(FileAt { link: self.call_in(seat.show.number, self.session.tag).await?, within_show: within_show.into() })
    }
}
