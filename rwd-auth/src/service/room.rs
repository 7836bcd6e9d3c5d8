//! Holding open sign-ups while the disk is short.

use jiff::Timestamp;
use rw_store::Queries;
use rw_wire::Outcome;
use rw_wire::auth::Volume;
use rw_wire::settings::{Access, Signups};

use crate::Auth;
use crate::accounts::users;
use crate::audit::Entry;

const GIGABYTE: f64 = (1 << 30) as f64;

fn must_hold(access: &Access, free_bytes: u64) -> bool {
    access.signups == Signups::Open
        && access.min_free_gb.is_some_and(|kept| (free_bytes as f64) < f64::from(kept) * GIGABYTE)
}

impl Auth {
    pub fn volume(&self) -> Outcome<Volume> {
        let volume = rustix::fs::statvfs(&self.folder)?;
        let [free, used] = [volume.f_bavail, volume.f_blocks - volume.f_bfree].map(|blocks| blocks * volume.f_frsize);
        // As `df` has it: the blocks kept for root are no use to us.
        Ok(Volume { free, used, size: free + used })
    }

    /// Whether sign-ups are held. Each turn is audited, and the owners are told when they begin to be.
    pub async fn check_room(&self) -> Outcome<bool> {
        let (access, free, now) = (self.settings().access.clone(), self.volume()?.free, Timestamp::now());
        let held = must_hold(&access, free);
        if held == self.store.read(|db| db.any("SELECT 1 FROM signups_held", []))? {
            return Ok(held);
        }
        let (free, kept) =
            (format!("{:.1}", free as f64 / GIGABYTE), access.min_free_gb.unwrap_or_default().to_string());
        self.store.transact(|db| {
            db.run("DELETE FROM signups_held", [])?;
            db.run("INSERT INTO signups_held SELECT ? WHERE ?", (now.as_second(), held))?;
            let action = if held { "service.signups_held" } else { "service.signups_resumed" };
            Entry { action, detail: &format!("{free} GB free"), ..Entry::default() }.record(db, now)
        })?;
        for owner in self.owners.0.iter().filter(|_| held) {
            let reader = self.store.read(|db| users::reader(db, owner, Default::default()))?;
            if let Err(refusal) =
                self.mail.call(self.mails.to_owner("held", &reader, &[("free", &free), ("kept", &kept)], now)?).await
            {
                tracing::warn!("cannot tell an owner that sign-ups are held: {refusal}");
            }
        }
        Ok(held)
    }
}
