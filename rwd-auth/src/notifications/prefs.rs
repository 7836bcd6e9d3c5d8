//! When each kind of notification is mailed to an address.

use std::sync::Arc;

use rusqlite::{Connection, Result, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::auth::{ChangePrefs, Kind, Mode, Prefs};
use rw_wire::{Email, Handle, Outcome, RefusalKind};

use crate::gate::Asker;

fn usual(kind: Kind) -> Mode {
    match kind {
        Kind::RenderFinished => Mode::Off,
        Kind::Comment | Kind::InvitationAccepted => Mode::Daily,
        _ => Mode::Immediate,
    }
}

/// Someone is waiting for the answer to these.
fn cannot_wait(kind: Kind) -> bool {
    matches!(kind, Kind::Invitation | Kind::AccessRequest | Kind::OwnershipOffer)
}

pub fn mode(db: &Connection, email: &Email, kind: Kind) -> Result<Mode> {
    let chosen =
        db.first("SELECT mode FROM mail_prefs WHERE email = ? AND kind = ?", params![email, Word(kind)], |row| {
            row.word("mode")
        })?;
    Ok(chosen.unwrap_or(usual(kind)))
}

/// Switching a kind off also drops its mails that are still owed.
pub fn set(db: &Connection, email: &Email, kind: Kind, mode: Mode) -> Result<()> {
    db.run("REPLACE INTO mail_prefs (email, kind, mode) VALUES (?, ?, ?)", params![email, Word(kind), Word(mode)])?;
    let sql = "UPDATE notifications SET mail = NULL WHERE user = (SELECT id FROM users WHERE email = ?) AND kind = ? AND mail IS NOT NULL";
    if mode == Mode::Off { db.run(sql, params![email, Word(kind)]) } else { Ok(()) }
}

impl Handle<ChangePrefs> for Asker {
    async fn handle(self: Arc<Self>, ChangePrefs(changes): ChangePrefs) -> Outcome<Prefs> {
        let email = &self.user.email;
        self.store.transact(|db| {
            for (kind, mode) in changes {
                let change = format!("{} {}", Word(kind).text(), Word(mode).text());
                if mode == Mode::Daily && cannot_wait(kind) {
                    return Err(RefusalKind::Invalid.because(
                        "invalid_mode",
                        format!("{} is mailed at once or not at all, never daily.", Word(kind).text()),
                    ));
                }
                set(db, email, kind, mode)?;
                self.audit(db, "notifications.prefs", email, &change)?;
            }
            Ok(Prefs {
                prefs: Kind::ALL.into_iter().map(|kind| Ok((kind, mode(db, email, kind)?))).collect::<Result<_>>()?,
            })
        })
    }
}
