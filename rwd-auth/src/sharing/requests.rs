//! Asking for access to a show whose link one has, and the answer.

use std::sync::Arc;

use jiff::SignedDuration;
use rusqlite::{Connection, Params, Row, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::auth::*;
use rw_wire::show::Person;
use rw_wire::{Handle, Outcome, Refusal, RefusalKind};

use super::{members, rights};
use crate::accounts::users;
use crate::gate::Asker;
use crate::limits::{self, Limit};
use crate::notifications::News;
use crate::shows::{Seat, Show, no_such_show, table};
use crate::text;

const REQUESTS: &[Limit] = &[Limit::hourly(10)];
const AFTER_A_DECLINE: SignedDuration = SignedDuration::from_hours(24);

fn open_requests(db: &Connection, condition: &str, values: impl Params) -> rusqlite::Result<Vec<AccessRequest>> {
    let read = |row: &Row| {
        let person = Person { id: row.get("user")?, name: row.get("name")?, email: row.get("email")? };
        Ok(AccessRequest { id: row.get("id")?, person, note: row.get("note")?, created_at: row.time("created_at")? })
    };
    let sql = format!(
        "SELECT asked.*, name, email FROM access_requests asked JOIN users ON users.id = user WHERE declined_at IS NULL AND {condition} ORDER BY asked.rowid"
    );
    db.all(&sql, values, read)
}

impl Asker {
    fn tell_inviters(&self, db: &Connection, show: &Show, request: &AccessRequest) -> Outcome<()> {
        let (note, subject) = (Some(request.note.clone()), Some(request.id.clone()));
        let news = News { by: Some(self.named()), note, subject, ..News::of(Kind::AccessRequest, show) };
        for Member { id, role, .. } in self.people_of(db, show)? {
            if rights(&Seat { show: show.clone(), role }, AccountRole::Member).invite {
                self.notify(db, &id, &news, self.now)?;
            }
        }
        Ok(())
    }
}

impl Handle<AskForAccess> for Asker {
    async fn handle(self: Arc<Self>, AskForAccess { show, note }: AskForAccess) -> Outcome<Asked> {
        self.ensure_sharing_on()?;
        if !self.settings().sharing.requests {
            return Err(
                RefusalKind::Forbidden.because("requests_off", "Asking for access is switched off on this service.")
            );
        }
        self.store.transact(|db| {
            let show = table::by_key(db, &show.as_meant_by(self.id()))?.ok_or_else(no_such_show)?;
            if self.seat_in(db, show.clone(), self.id())?.is_some() {
                return Err(RefusalKind::Conflict.because("already_in", "You are in that show already."));
            }
            let (note, mine) = (text::note(&note)?, params![show.number, self.user.id]);
            if let Some(request) = open_requests(db, "show = ? AND user = ?", mine)?.pop() {
                return Ok(Asked { request, new: false });
            }
            let declined =
                db.first("SELECT declined_at FROM access_requests WHERE show = ? AND user = ?", mine, |row| {
                    row.time("declined_at")
                })?;
            if let Some(again) = declined.map(|at| at + AFTER_A_DECLINE).filter(|again| self.now < *again) {
                return Err(limits::too_many(
                    "Your last request for this show was declined.",
                    self.now.duration_until(again),
                ));
            }
            if let Some(wait) = limits::spend(db, &[(&format!("requests {}", self.id()), REQUESTS)], self.now)? {
                return Err(limits::too_many("You have asked for access too often.", wait));
            }
            let created_at = rw_store::time(self.now.as_second());
            let request = AccessRequest {
                id: format!("q_{}", rw_wire::random_hex::<8>()),
                person: self.person(),
                note,
                created_at,
            };
            let sql = "REPLACE INTO access_requests (id, show, user, note, created_at) VALUES (?, ?, ?, ?, ?)";
            db.run(sql, params![request.id, show.number, self.id(), request.note, created_at.as_second()])?;
            self.tell_inviters(db, &show, &request)?;
            self.audit(db, "request.sent", &show.key, "")?;
            Ok(Asked { request, new: true })
        })
    }
}

impl Handle<ListAccessRequests> for Asker {
    async fn handle(self: Arc<Self>, ListAccessRequests(show): ListAccessRequests) -> Outcome<AccessRequests> {
        self.store.read(|db| {
            Ok(AccessRequests { requests: open_requests(db, "show = ?", [self.as_inviter(db, &show)?.show.number])? })
        })
    }
}

impl Handle<AnswerAccessRequest> for Asker {
    async fn handle(self: Arc<Self>, AnswerAccessRequest { show, id, role }: AnswerAccessRequest) -> Outcome<()> {
        self.store.transact(|db| {
            let Seat { show, .. } = self.as_inviter(db, &show)?;
            let found = open_requests(db, "show = ? AND asked.id = ?", params![show.number, id])?.pop();
            let person =
                found.ok_or_else(|| Refusal::not_found("There is no such request, or it has been answered."))?.person;
            let Some(role) = role else {
                db.run("UPDATE access_requests SET declined_at = ? WHERE id = ?", params![self.now.as_second(), id])?;
                return self.audit(db, "request.declined", &show.key, person.email.as_str());
            };
            self.ensure_sharing_on()?;
            let role = text::role(&role)?;
            if users::by_id(db, &person.id)?.is_none_or(|user| user.status != users::Status::Active) {
                return Err(RefusalKind::Forbidden.because("disabled", "That person's account is disabled."));
            }
            self.ensure_place_for(db, &show, &person.email, self.now)?;
            members::add(db, show.number, &person.id, role, self.now)?;
            self.notify(
                db,
                &person.id,
                &News { by: Some(self.named()), role: Some(role), ..News::of(Kind::AccessGranted, &show) },
                self.now,
            )?;
            self.audit(db, "request.approved", &show.key, &format!("{} {}", person.email, Word(role).text()))
        })
    }
}
