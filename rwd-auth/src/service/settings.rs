//! The settings: kept as text, read through their bounds, and applied the moment they change.

use std::sync::Arc;

use rusqlite::Connection;
use rw_store::{Queries, Word};
use rw_wire::auth::{Banner, Notices, ReadNotices};
use rw_wire::settings::{Announcement, Section, Settings};
use rw_wire::{Handle, Outcome};
use sha2::{Digest, Sha256};

use crate::gate::Line;

/// A value that no longer reads is its default.
pub fn load(db: &Connection) -> rusqlite::Result<Settings> {
    let mut settings = Settings::default();
    for (section, field, value) in
        db.all("SELECT section, field, value FROM settings", [], |row| <(String, String, String)>::try_from(row))?
    {
        if let Err(why) = Section::named(&section).and_then(|section| section.set(&mut settings, &field, &value)) {
            tracing::warn!("a stored setting is passed over: {why}");
        }
    }
    Ok(settings)
}

pub fn banner(settings: &Settings) -> Option<Banner> {
    let Announcement { on, level, text } = &settings.announcement;
    let id = || hex::encode(&Sha256::digest(format!("{} {text}", Word(level).text()))[..8]);
    (*on && !text.is_empty()).then(|| Banner { id: id(), level: *level, text: text.clone() })
}

impl Handle<ReadNotices> for Line {
    async fn handle(self: Arc<Self>, _: ReadNotices) -> Outcome<Notices> {
        let (held, settings) = (self.check_room().await?, self.settings());
        Ok(Notices {
            signups: settings.access.signups,
            held,
            maintenance: settings.maintenance_message().map(Into::into),
            announcement: banner(&settings),
        })
    }
}
