//! `rwd-keys`: people's own keys, sealed, and every call that is made with one.
//!
//! Runs as its own user, with `keys.db`, the sealing secret and a network. Called by `rwd-auth`, the operator, and shows'
//! daemons through grants. Broken into, it gives away every key, and what passes through it; it reads no show and no account.

mod anthropic;
mod connecting;
mod eleven_labs;
mod grant;
mod ledger;
mod seal;
mod vault;
mod vendor;

use std::process::ExitCode;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use rw_store::Store;
use rw_wire::auth::AuthRequest;
use rw_wire::keys::*;
use rw_wire::{Client, Handle, Outcome};

use crate::grant::UnderWay;
use crate::seal::Seal;
use crate::vault::Vault;
use crate::vendor::Api;

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../migrations/keys");

struct Keys {
    store: Store,
    vault: Vault,
    anthropic: Api,
    eleven_labs: Api,
    under_way: UnderWay,
    auth: Client<AuthRequest>,
}

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        rw_tls::choose_provider();
        let seal = unit.secret("KEY_ENCRYPTION_KEY").map(Seal::new).transpose()?;
        if seal.is_none() {
            tracing::warn!("KEY_ENCRYPTION_KEY is not set, so nobody can connect Claude or ElevenLabs");
        }
        let keys = Arc::new(Keys {
            store: Store::open(&unit.folder()?.join("keys.db"), &MIGRATIONS)?,
            vault: Vault::new(seal),
            anthropic: Api::new(&unit, "REELWRIGHT_ANTHROPIC_URL", "https://api.anthropic.com")?,
            eleven_labs: Api::new(&unit, "REELWRIGHT_ELEVENLABS_URL", "https://api.elevenlabs.io")?,
            under_way: UnderWay::default(),
            auth: unit.client()?,
        });
        keys.store.transact(|db| keys.vault.drop_older_seals(db).and_then(|()| ledger::release_all(db)))?;
        keys.store.scrub()?;
        unit.serve::<KeysRequest, _>(&keys);
        unit.ready().await?;
        unit.told_to_stop().await;
        Ok(())
    })
}

impl Handle<ReadKeyring> for Keys {
    async fn handle(self: Arc<Self>, ReadKeyring(person): ReadKeyring) -> Outcome<Keyring> {
        self.store.read(|db| {
            Ok(Keyring {
                can_keep: self.vault.can_keep(),
                anthropic: self.vault.describe(db, &person, Vendor::Anthropic)?,
                eleven_labs: self.vault.describe(db, &person, Vendor::ElevenLabs)?,
                spent: ledger::spent_by(db, &person, Timestamp::now())?,
            })
        })
    }
}

impl Handle<ReadLedger> for Keys {
    async fn handle(self: Arc<Self>, _: ReadLedger) -> Outcome<Ledger> {
        self.store.read(|db| {
            let spent = ledger::spent_by_all(db, Timestamp::now())?;
            Ok(Ledger { can_keep: self.vault.can_keep(), unopenable: self.vault.count_unopenable(db)?, spent })
        })
    }
}

impl Handle<ListSpenders> for Keys {
    async fn handle(self: Arc<Self>, _: ListSpenders) -> Outcome<Vec<Spender>> {
        Ok(self.store.read(|db| ledger::spenders(db, Timestamp::now()))?)
    }
}

impl Handle<ForgetKey> for Keys {
    async fn handle(self: Arc<Self>, ForgetKey(person, vendor): ForgetKey) -> Outcome<bool> {
        let had_one = self.store.transact(|db| vault::forget(db, &person, vendor))?;
        self.store.scrub()?;
        Ok(had_one)
    }
}

impl Handle<Reseal> for Keys {
    async fn handle(self: Arc<Self>, Reseal(secret): Reseal) -> Outcome<Resealed> {
        let keys = self.store.transact(|db| self.vault.reseal(db, &secret))?;
        tracing::info!("{keys} keys are sealed under a new secret too; start again with it as KEY_ENCRYPTION_KEY");
        Ok(Resealed { keys })
    }
}

#[cfg(test)]
fn test_store() -> Store {
    Store::open(":memory:".as_ref(), &MIGRATIONS).unwrap()
}
