//! The waitlist. An address on it is one row here: it goes into no log, no audit entry and no mail until it is let in.

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::{Connection, params};
use rw_store::{Queries, Word};
use rw_wire::auth::{JoinWaitlist, Place, Standing};
use rw_wire::settings::Signups;
use rw_wire::{Email, Handle, Language, Outcome, Refusal, RefusalKind};

use crate::accounts::{invites, users};
use crate::gate::Line;
use crate::limits::{self, Limit};

const MAX_WAITING: u32 = 10_000;
const VISITS: &[Limit] = &[Limit::hourly(5), Limit::daily(20)];

pub fn held() -> Refusal {
    RefusalKind::Forbidden
        .because("signups_held", "New accounts are paused until there is more room. Your address is on the waitlist.")
}

pub fn count(db: &Connection) -> rusqlite::Result<u32> {
    db.value("SELECT count(*) FROM waitlist", [])
}

pub fn place(db: &Connection, email: &Email) -> rusqlite::Result<Option<Place>> {
    let sql =
        "SELECT (SELECT count(*) FROM waitlist ahead WHERE ahead.turn <= waitlist.turn) FROM waitlist WHERE email = ?";
    db.first(sql, [email], |row| Ok(Place { position: row.get(0)?, waiting: count(db)? }))
}

pub fn join(db: &Connection, email: &Email, language: Option<Language>, now: Timestamp) -> Outcome<Place> {
    match (place(db, email)?, count(db)?) {
        (Some(place), _) => Ok(place),
        (None, MAX_WAITING..) => {
            Err(RefusalKind::Unavailable
                .because("waitlist_full", "The waitlist is full. Please try again another day."))
        }
        (None, ahead) => {
            db.run(
                "INSERT INTO waitlist (email, language, joined_at) VALUES (?, ?, ?)",
                params![email, language.map(Word), now.as_second()],
            )?;
            Ok(Place { position: ahead + 1, waiting: ahead + 1 })
        }
    }
}

impl Handle<JoinWaitlist> for Line {
    async fn handle(self: Arc<Self>, JoinWaitlist { email, ip, language }: JoinWaitlist) -> Outcome<Standing> {
        let (held, now) = (self.check_room().await?, Timestamp::now());
        if self.settings().access.signups != Signups::Waitlist && !held {
            return Err(RefusalKind::Forbidden.because("no_waitlist", "This service has no waitlist at the moment."));
        }
        let visits = [(&*format!("waitlist {}", rw_wire::household(ip)), VISITS)];
        if let Some(wait) = self.store.transact(|db| limits::spend(db, &visits, now))?.filter(|_| !self.site.dev) {
            return Err(limits::too_many("The waitlist has been asked too often from your network.", wait));
        }
        self.store.transact(|db| {
            Ok(if self.owners.include(&email) || users::by_email(db, &email)?.is_some() {
                Standing::Account
            } else if invites::role_offered(db, &email, now)?.is_some() {
                Standing::Invited
            } else {
                Standing::Waiting(join(db, &email, language, now)?)
            })
        })
    }
}
