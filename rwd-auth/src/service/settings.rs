//! The settings: kept as text, read through their bounds, and applied the moment they change.

use std::sync::Arc;

use rusqlite::{Connection, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::auth::*;
use rw_wire::capacity::NoteSettings;
use rw_wire::settings::{Announcement, Section, Settings};
use rw_wire::show::{Dismiss, Goodbye, Role, Whom};
use rw_wire::{Handle, Outcome, RefusalKind};
use sha2::{Digest, Sha256};

use crate::Auth;
use crate::console::GLANCE;
use crate::gate::{Line, Warden};
use crate::sharing::members;
use crate::shows::table;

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

impl Handle<ReadSettings> for Warden {
    async fn handle(self: Arc<Self>, _: ReadSettings) -> Outcome<SettingsInForce> {
        // SQLite takes the other columns from the row that has the maximum.
        let sql = "SELECT section, changed_by, max(changed_at) AS at FROM settings GROUP BY section";
        let read =
            |row: &rusqlite::Row| Ok(SectionChange { section: row.get(0)?, by: row.get(1)?, at: row.time("at")? });
        let changes = self.store.read(|db| db.all(sql, [], read))?;
        Ok(SettingsInForce { settings: Settings::clone(&self.settings()), changes })
    }
}

impl Handle<ChangeSettings> for Warden {
    async fn handle(self: Arc<Self>, ChangeSettings { section, values }: ChangeSettings) -> Outcome<String> {
        let refuse = |why| RefusalKind::Invalid.because("bad_setting", why);
        let (section, old) = (Section::named(&section).map_err(refuse)?, self.settings());
        let mut new = Settings::clone(&old);
        values.iter().try_for_each(|(field, value)| section.set(&mut new, field, value)).map_err(refuse)?;

        let mut changes = Vec::new();
        self.store.transact(|db| {
            for field in section.fields {
                let (was, is) = (field.read(&old), field.read(&new));
                if was != is {
                    let row = params![section.name, field.name, is, self.now.as_second(), self.signature()];
                    db.run("REPLACE INTO settings VALUES (?, ?, ?, ?, ?)", row)?;
                    changes.push(format!("{} {was:?}→{is:?}", field.name));
                }
            }
            let action = format!("settings.{}", section.name);
            if changes.is_empty() { Ok(()) } else { self.audit(db, &action, "", &changes.join(", ")) }
        })?;
        self.settings.send_replace(Arc::new(new.clone()));
        self.apply(&old, &new).await?;
        Ok(changes.join(", "))
    }
}

impl Auth {
    /// Most settings are read where they act. These also change what is already under way.
    async fn apply(&self, old: &Settings, new: &Settings) -> Outcome<()> {
        self.pool.apply(new.daemons);
        if new.workers != old.workers {
            // A queue that is not running reads them when it starts.
            let _ = self.render.call_within(GLANCE, NoteSettings(new.workers)).await;
        }
        if new.maintenance.on && !old.maintenance.on {
            self.clear_for_maintenance().await?;
        }
        if old.sharing.on && !new.sharing.on {
            self.end_sharing().await?;
        }
        for daemon in self.pool.all().iter().filter(|_| old.claude.on != new.claude.on) {
            self.pool.dismiss(daemon.show, Dismiss(Whom::Everyone, Goodbye::Restarting)).await;
        }
        self.check_room().await.map(drop)
    }

    async fn clear_for_maintenance(&self) -> Outcome<()> {
        let owners = self.store.read(|db| self.owners.accounts(db))?;
        for daemon in self.pool.all() {
            let Some(show) = self.store.read(|db| table::by_number(db, daemon.show))? else { continue };
            let people = self.store.read(|db| self.people_of(db, &show))?;
            for Member { id, role, .. } in people.into_iter().filter(|member| !owners.contains(&member.id)) {
                match role {
                    Role::Owner => self.pool.stop(show.number),
                    _ => self.pool.dismiss(show.number, Dismiss(Whom::Person(id), Goodbye::Restarting)).await,
                }
            }
        }
        self.cancel_renders(|render| !owners.contains(&render.show.owner)).await.map(drop)
    }

    async fn end_sharing(&self) -> Outcome<()> {
        for daemon in self.pool.all() {
            let Some(show) = self.store.read(|db| table::by_number(db, daemon.show))? else { continue };
            for member in self.store.read(|db| members::of(db, show.number))? {
                self.show_out(&show, &member.id, "Sharing has been switched off on this service".into()).await;
            }
        }
        Ok(())
    }
}
