//! `rwd-auth`: accounts, sessions, who is in which show, settings and quotas, and which daemons run.
//!
//! Runs as its own user, with `reelwright.db` and no network. Called by the web front, the render
//! queue, shows' daemons and the operator. Broken into, it can act as anyone; it still reads no
//! show's folder by itself.

mod accounts;
mod audit;
mod connections;
mod console;
mod desk;
mod gate;
mod keys;
mod limits;
mod mails;
mod notifications;
mod pool;
mod presence;
mod service;
mod sharing;
mod shows;
mod signing;
mod text;
mod turns;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use rw_store::Store;
use rw_wire::auth::AuthRequest;
use rw_wire::keys::KeysRequest;
use rw_wire::mail::MailRequest;
use rw_wire::render::RenderRequest;
use rw_wire::settings::Settings;
use rw_wire::supervisor::SupervisorRequest;
use rw_wire::unit::{Site, Unit};
use rw_wire::{Client, Outcome, PublicAddress, UserId};
use tokio::sync::{Notify, watch};

use crate::accounts::users::Owners;
use crate::connections::Bridges;
use crate::console::{MailHealthMemo, Survey};
use crate::gate::Line;
use crate::mails::Mails;
use crate::pool::{Pool, Tickets};
use crate::shows::{Chores, ShowNumber};
use crate::signing::Signer;
use crate::turns::Turns;

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../migrations/auth");
const SWEEP_EVERY: Duration = Duration::from_secs(60);

pub(crate) struct Auth {
    site: Site,
    folder: PathBuf,
    upload_limit: u64,
    store: Store,
    survey: Survey,
    mail_health: MailHealthMemo,
    settings: watch::Sender<Arc<Settings>>,
    owners: Owners,
    mails: Mails,
    mail_owed: Notify,
    pool: Pool,
    bridges: Bridges,
    signer: Signer,
    tickets: Tickets,
    chores: Chores,
    /// Starting a show's daemon, moving its folder and deleting it happen one at a time.
    show_turns: Turns<ShowNumber>,
    /// So that several tabs, opened at once, make one demo.
    demo_turns: Turns<UserId>,
    supervisor: Client<SupervisorRequest>,
    mail: Client<MailRequest>,
    render: Client<RenderRequest>,
    keys: Client<KeysRequest>,
}

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let auth = Arc::new(Auth::open(&mut unit)?);
        for entrance in unit.boot.entrances.drain(..) {
            let line = Line { auth: auth.clone(), caller: entrance.caller };
            tokio::spawn(rw_wire::serve::<AuthRequest, _>(entrance, Arc::new(line)));
        }
        unit.ready().await?;
        tokio::spawn(auth.clone().mail_notifications());
        tokio::spawn(auth.sweep());
        unit.told_to_stop().await;
        Ok(())
    })
}

impl Auth {
    fn open(unit: &mut Unit) -> Result<Auth> {
        let path = unit.folder()?.join("reelwright.db");
        let store = Store::open(&path, &MIGRATIONS)?;
        store.transact(|db| shows::table::abandon_unfinished(db))?;
        let signer = store.transact(|db| Signer::load(db))?;
        Ok(Auth {
            site: unit.boot.site.clone(),
            folder: unit.folder()?.into(),
            upload_limit: unit.upload_limit()?,
            settings: watch::Sender::new(Arc::new(store.read(service::settings::load)?)),
            owners: Owners::of(unit, &store)?,
            mails: Mails::new(PublicAddress::of(unit)?, signer)?,
            signer,
            bridges: Bridges::default(),
            store,
            survey: Survey::open(&path)?,
            mail_health: MailHealthMemo::default(),
            mail_owed: Notify::new(),
            pool: Pool::default(),
            tickets: Tickets::default(),
            chores: Chores::default(),
            show_turns: Turns::default(),
            demo_turns: Turns::default(),
            supervisor: unit.client()?,
            mail: unit.client()?,
            render: unit.client()?,
            keys: unit.client()?,
        })
    }

    fn settings(&self) -> Arc<Settings> {
        self.settings.borrow().clone()
    }

    /// Finishes what a crash interrupted, and does what time has made due.
    async fn sweep(self: Arc<Self>) {
        let note =
            |chore, outcome: Outcome<()>| outcome.unwrap_or_else(|refusal| tracing::warn!("cannot {chore}: {refusal}"));
        loop {
            note("finish moving or deleting a show", self.settle_all().await);
            note("finish deleting an account", self.finish_deletions().await);
            note("stop idle daemons", self.stop_idle().await);
            note("measure shows", self.measure_changed().await);
            note("record the day's storage", self.record_storage(Timestamp::now()).await);
            note("check the free space", self.check_room().await.map(drop));
            note("forget what has expired", self.forget_expired(Timestamp::now()));
            self.mail_owed.notify_one();
            tokio::time::sleep(SWEEP_EVERY).await;
        }
    }

    fn forget_expired(&self, now: Timestamp) -> Outcome<()> {
        Ok(self.store.transact(|db| {
            accounts::sessions::forget_expired(db, now)?;
            accounts::invites::forget_expired(db, now)?;
            accounts::codes::forget_expired(db, now)?;
            sharing::invitations::forget_expired(db, now)?;
            connections::forget_expired(db, now)?;
            limits::forget_expired(db, now)
        })?)
    }
}

#[cfg(test)]
fn test_store() -> Store {
    Store::open(":memory:".as_ref(), &MIGRATIONS).unwrap()
}
