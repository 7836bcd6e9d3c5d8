//! `rwd-auth`: accounts, sessions, who is in which show, and which daemons run.
//!
//! Runs as its own user, with `reelwright.db` and no network. Called by the web front, the render
//! queue, shows' daemons and the operator. Broken into, it can act as anyone; it still reads no
//! show's folder by itself.

mod accounts;
mod audit;
mod codes;
mod daemons;
mod invites;
mod limits;
mod mails;
mod operator;
mod sessions;
mod shows;
mod sign_in;
mod turns;
mod users;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use rw_store::Store;
use rw_wire::auth::{AccountRole, AuthRequest};
use rw_wire::mail::MailRequest;
use rw_wire::render::RenderRequest;
use rw_wire::supervisor::SupervisorRequest;
use rw_wire::unit::{Site, Unit};
use rw_wire::{Client, Email, PublicAddress, UserId};

use crate::daemons::Daemons;
use crate::mails::Mails;
use crate::turns::Turns;
use crate::users::Owners;

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../migrations/auth");
const SWEEP_EVERY: Duration = Duration::from_secs(10 * 60);

struct Auth {
    site: Site,
    store: Store,
    owners: Owners,
    mails: Mails,
    daemons: Daemons,
    /// Making, opening and deleting one person's shows happen one at a time.
    turns: Turns<UserId>,
    supervisor: Client<SupervisorRequest>,
    mail: Client<MailRequest>,
    render: Client<RenderRequest>,
}

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let auth = Arc::new(Auth::open(&mut unit)?);
        unit.serve::<AuthRequest, _>(&auth);
        unit.ready().await?;
        tokio::spawn(auth.sweep());
        unit.told_to_stop().await;
        Ok(())
    })
}

impl Auth {
    fn open(unit: &mut Unit) -> Result<Auth> {
        let site = unit.boot.site.clone();
        let store = Store::open(&unit.folder()?.join("reelwright.db"), &MIGRATIONS)?;
        let listed = unit
            .setting("ADMIN_EMAILS")
            .unwrap_or_default()
            .split(',')
            .filter(|entry| !entry.trim().is_empty());
        let listed = listed.map(|entry| {
            entry.parse().with_context(|| format!("ADMIN_EMAILS lists {:?}", entry.trim()))
        });
        let mut owners = Owners(listed.collect::<Result<_>>()?);
        if site.dev {
            let owner: Email = Site::DEV_OWNER.parse()?;
            store.transact(|db| match users::by_email(db, &owner)? {
                Some(existing) => Ok(existing),
                None => users::create(db, &owner, AccountRole::Admin, Timestamp::now()),
            })?;
            owners.0.insert(owner);
        } else if owners.0.is_empty() {
            tracing::warn!("ADMIN_EMAILS is not set, so this service has no owner");
        }
        Ok(Auth {
            site,
            store,
            owners,
            mails: Mails::new(PublicAddress::of(unit)?)?,
            daemons: Daemons::default(),
            turns: Turns::default(),
            supervisor: unit.client()?,
            mail: unit.client()?,
            render: unit.client()?,
        })
    }

    /// Finishes what a crash interrupted, and forgets what has expired.
    async fn sweep(self: Arc<Self>) {
        loop {
            let now = Timestamp::now();
            let forget = self.store.transact(|db| {
                sessions::forget_expired(db, now)?;
                invites::forget_expired(db, now)?;
                codes::forget_expired(db, now)?;
                limits::forget_expired(db, now)
            });
            if let Err(error) = forget {
                tracing::warn!("cannot forget what has expired: {error}");
            }
            if let Err(refusal) = self.finish_deletions().await {
                tracing::warn!("cannot finish deleting an account: {refusal}");
            }
            tokio::time::sleep(SWEEP_EVERY).await;
        }
    }
}

#[cfg(test)]
fn test_store() -> Store {
    Store::open(":memory:".as_ref(), &MIGRATIONS).unwrap()
}
