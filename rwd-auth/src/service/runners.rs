//! People's own computers: pairing one with a code from Studio, and letting it through to the queue.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rusqlite::params;
use rw_store::{Columns, Queries};
use rw_wire::auth::*;
use rw_wire::capacity::{FindRunners, OpenRunnerDoor};
use rw_wire::{Fd, Handle, Outcome, Refusal, RefusalKind, RunnerId, Secret, UserId};

use crate::Auth;
use crate::audit::Entry;
use crate::gate::{Asker, Line};
use crate::text::{clipped, hash};

const MAX_RUNNERS: u32 = 10;
const CODE_MINUTES: u32 = 15;

struct Holder {
    runner: RunnerId,
    person: UserId,
    email: rw_wire::Email,
}

impl Auth {
    fn ensure_runners_on(&self) -> Outcome<()> {
        let off =
            || RefusalKind::Forbidden.because("runners_off", "This service does not draw on people's own computers.");
        self.settings().workers.runners.then_some(()).ok_or_else(off)
    }

    /// Newest first.
    pub(super) fn runners_of(&self, person: &UserId, is_online: impl Fn(&RunnerId) -> bool) -> Outcome<Runners> {
        let (enabled, sql) = (
            self.settings().workers.runners,
            "SELECT * FROM runners WHERE user = ? AND paired_at NOT NULL ORDER BY rowid DESC",
        );
        let read = |row: &rusqlite::Row| {
            let id = row.get("id")?;
            Ok(ListedRunner {
                online: enabled && is_online(&id),
                id,
                name: row.get("name")?,
                paired_at: row.time("paired_at")?,
            })
        };
        Ok(Runners { enabled, runners: self.store.read(|db| db.all(sql, [person], read))? })
    }

    /// A token opens nothing but this. A code does only if it was made `since`.
    fn holder_of(&self, secret: &Secret, since: Option<Timestamp>) -> Outcome<Option<Holder>> {
        let sql = "SELECT runners.id, user, email FROM runners JOIN users ON users.id = user
                   WHERE hash = ?1 AND status = 'active'
                     AND iif(?2 IS NULL, paired_at NOT NULL, paired_at IS NULL AND runners.created_at > ?2)";
        let read = |row: &rusqlite::Row| Ok(Holder { runner: row.get(0)?, person: row.get(1)?, email: row.get(2)? });
        let holder =
            self.store.read(|db| db.first(sql, params![hash(secret), since.map(|it| it.as_second())], read))?;
        if let Some(holder) = &holder {
            self.ensure_open_to(self.owners.include(&holder.email))?;
            self.ensure_runners_on()?;
        }
        Ok(holder)
    }
}

impl Handle<ListRunners> for Asker {
    async fn handle(self: Arc<Self>, _: ListRunners) -> Outcome<Runners> {
        let online = self.render.call(FindRunners(self.id().clone())).await?;
        self.runners_of(self.id(), |runner| online.contains(runner))
    }
}

impl Handle<BeginPairing> for Asker {
    async fn handle(self: Arc<Self>, _: BeginPairing) -> Outcome<PairingCode> {
        self.ensure_runners_on()?;
        // Too long to guess, so wrong guesses need no limit.
        let code = rw_wire::random_hex::<12>();
        self.store.transact(|db| {
            db.run("DELETE FROM runners WHERE user = ? AND paired_at IS NULL", [self.id()])?;
            if db.value::<u32>("SELECT count(*) FROM runners WHERE user = ?", [self.id()])? >= MAX_RUNNERS {
                let message = format!("You have paired {MAX_RUNNERS} computers, which is the most. Remove one first.");
                return Err(RefusalKind::Conflict.because("too_many_runners", message));
            }
            let row = params![RunnerId::random(), self.id(), hash(&Secret::new(&code)), self.now.as_second()];
            Ok(db.run("INSERT INTO runners (id, user, hash, created_at) VALUES (?, ?, ?, ?)", row)?)
        })?;
        Ok(PairingCode { code, minutes: CODE_MINUTES })
    }
}

impl Handle<PairRunner> for Line {
    async fn handle(self: Arc<Self>, PairRunner { code, name }: PairRunner) -> Outcome<Paired> {
        let now = Timestamp::now();
        let Holder { runner, person, email } =
            self.holder_of(&code, Some(now - SignedDuration::from_mins(CODE_MINUTES.into())))?.ok_or_else(|| {
                let message =
                    "That code is wrong, used or too old. Make another in Studio, under Account and Computers.";
                RefusalKind::Invalid.because("bad_code", message)
            })?;
        let token = Secret::new(format!("rwc_{}", rw_wire::random_hex::<32>()));
        let name = Some(clipped(&name, 80)).filter(|name| !name.is_empty()).unwrap_or("My computer".into());
        self.store.transact(|db| {
            let row = params![hash(&token), name, now.as_second(), runner];
            db.run("UPDATE runners SET hash = ?, name = ?, paired_at = ? WHERE id = ?", row)?;
            Entry { actor: Some(&person), action: "runner.paired", target: email.as_str(), detail: &name, ip: None }
                .record(db, now)
        })?;
        Ok(Paired { token, email: email.to_string() })
    }
}

impl Handle<UnpairRunner> for Asker {
    async fn handle(self: Arc<Self>, UnpairRunner(runner): UnpairRunner) -> Outcome<()> {
        self.store.transact(|db| {
            let sql = "DELETE FROM runners WHERE id = ? AND user = ? RETURNING name";
            let name: Option<String> = db.first(sql, params![runner, self.id()], |row| row.get(0))?;
            let name = name.ok_or_else(|| Refusal::not_found("You have no such computer."))?;
            self.audit(db, "runner.removed", &self.user.email, &name)
        })
    }
}

impl Handle<ReachErrands> for Line {
    async fn handle(self: Arc<Self>, ReachErrands(token): ReachErrands) -> Outcome<Fd> {
        let unpaired = || RefusalKind::SignedOut.because("signed_out", "This computer is not paired with an account.");
        let Holder { runner, person, .. } = self.holder_of(&token, None)?.ok_or_else(unpaired)?;
        self.render.call(OpenRunnerDoor { runner, person }).await
    }
}
