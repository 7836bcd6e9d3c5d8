//! What other services must be told. It is written with the change that made it due, and stays until they have it.

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, params};
use rw_store::Queries;
use rw_wire::auth::{NoteAtDesk, UsePass};
use rw_wire::show::{BookedSession, Casting, Errand};
use rw_wire::{Outcome, RefusalKind};
use serde::{Deserialize, Serialize};

use crate::Desk;
use crate::booking::Booking;
use crate::lifecycle::holds_its_slot;
use crate::mails::Notice;
use crate::studio::Studio;

const WORTH_SENDING: SignedDuration = SignedDuration::from_hours(3 * 24);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Owed {
    Mail(Box<Notice>),
    Audit(NoteAtDesk),
    /// This booking's show must hear what it now is.
    Show(String),
}

impl Owed {
    pub fn record(&self, db: &Connection) -> Outcome<()> {
        Ok(db.run(
            "INSERT INTO owed VALUES (NULL, ?, ?)",
            params![matches!(self, Owed::Mail(_)), serde_json::to_string(self)?],
        )?)
    }
}

/// Whether asking again could go differently.
pub fn is_passing(kind: RefusalKind) -> bool {
    matches!(kind, RefusalKind::Unavailable | RefusalKind::Internal)
}

impl Desk {
    /// A caller waits for this, so that the audit log and the show are up to date when it is answered.
    pub async fn tell_auth(&self) -> Outcome<()> {
        let _turn = self.telling.lock().await;
        self.pay(false).await
    }

    pub async fn send_mails(&self) -> Outcome<()> {
        self.pay(true).await
    }

    async fn pay(&self, mails: bool) -> Outcome<()> {
        let sql = "SELECT id, what FROM owed WHERE is_mail = ? ORDER BY id";
        let mut outcome = Ok(());
        for (id, what) in
            self.store.read(|db| db.all(sql, [mails], |row| Ok((row.get::<_, i64>(0)?, row.get::<_, String>(1)?))))?
        {
            let paid = match serde_json::from_str(&what)? {
                Owed::Mail(notice) => self.post(*notice, Timestamp::now() + WORTH_SENDING).await,
                Owed::Audit(entry) => self.auth.call(entry).await,
                Owed::Show(booking) => self.announce(booking).await,
            };
            match paid {
                Err(refusal) if is_passing(refusal.kind) => outcome = Err(refusal),
                paid => {
                    paid.unwrap_or_else(|refusal| tracing::warn!("gave up telling another service: {refusal}"));
                    self.store.transact(|db| db.run("DELETE FROM owed WHERE id = ?", [id]))?;
                }
            }
        }
        outcome
    }

    async fn announce(&self, id: String) -> Outcome<()> {
        let (booking, studio, people) = self.store.read(|db| {
            let booking = Booking::load(db, &id)?;
            let (studio, people) = (Studio::load(db, &booking.studio)?, booking.participants(db)?);
            Outcome::Ok((booking, studio, people))
        })?;
        let session = holds_its_slot(booking.status).then(|| BookedSession {
            start: studio.moment(booking.span.start),
            end: studio.moment(booking.span.end),
            studio: studio.name,
            cast: people
                .iter()
                .flat_map(|person| {
                    person.characters.iter().map(|part| Casting {
                        character: part.clone(),
                        participant: person.id.clone(),
                        name: person.name.clone(),
                    })
                })
                .collect(),
        });
        let Some(pass) = booking.pass else { return Ok(()) };
        self.auth.call(UsePass(pass.token, Errand::Announce { booking: id, session })).await.map(drop)
    }
}
