//! `rwd-booking`: recording studios, their bookings and sessions, and who performed what.
//!
//! Runs as its own user, with `booking.db` and no network. Called by the web front and the operator; it asks `rwd-auth` who is
//! calling. Broken into, it can read and change every booking, send mail, and read the lines of the parts that were booked
//! for. It reads nothing else of any show.

mod booking;
mod calendar;
mod call;
mod founding;
mod input;
mod lifecycle;
mod mails;
mod money;
mod owed;
mod permission;
mod studio;
mod tools;
mod views;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use rw_letter::Stationery;
use rw_store::Store;
use rw_wire::auth::AuthRequest;
use rw_wire::booking::BookingRequest;
use rw_wire::mail::MailRequest;
use rw_wire::{Client, Peer, PublicAddress};
use tokio::sync::{Mutex, Notify};

use crate::tools::directory::Visits;

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../migrations/booking");
const SWEEP_EVERY: Duration = Duration::from_secs(15);

struct Desk {
    store: Store,
    auth: Client<AuthRequest>,
    mail: Client<MailRequest>,
    paper: Stationery,
    mail_owed: Notify,
    /// Held while `rwd-auth` is told what it is owed.
    telling: Mutex<()>,
    visits: Visits,
}

/// Answers one caller's door.
struct Line {
    desk: Arc<Desk>,
    caller: Peer,
}

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let desk = Arc::new(Desk {
            store: Store::open(&unit.folder()?.join("booking.db"), &MIGRATIONS)?,
            auth: unit.client()?,
            mail: unit.client()?,
            paper: Stationery::new(PublicAddress::of(&unit)?)?,
            mail_owed: Notify::new(),
            telling: Mutex::default(),
            visits: Visits::default(),
        });
        if unit.boot.site.dev {
            desk.store.transact(|db| founding::seed_examples(db)).map_err(|refusal| anyhow::anyhow!("{refusal}"))?;
        }
        for entrance in unit.boot.entrances.drain(..) {
            let line = Line { desk: desk.clone(), caller: entrance.caller };
            tokio::spawn(rw_wire::serve::<BookingRequest, _>(entrance, Arc::new(line)));
        }
        unit.ready().await?;
        tokio::spawn(desk.sweep());
        unit.told_to_stop().await;
        Ok(())
    })
}

impl Desk {
    /// Does what a crash interrupted, and what time has made due.
    async fn sweep(self: Arc<Self>) {
        loop {
            let completed = self.store.transact(|db| booking::complete_overdue(db, Timestamp::now()));
            let outcomes = [completed.map_err(Into::into), self.tell_auth().await, self.send_mails().await];
            for refusal in outcomes.into_iter().filter_map(Result::err) {
                tracing::warn!("will try again: {refusal}");
            }
            let _ = tokio::time::timeout(SWEEP_EVERY, self.mail_owed.notified()).await;
        }
    }
}

fn new_id(prefix: &str) -> String {
    format!("{prefix}_{}", rw_wire::random_hex::<8>())
}
