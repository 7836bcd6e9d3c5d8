//! The `keys` table.

use std::sync::{Mutex, MutexGuard};

use jiff::Timestamp;
use rusqlite::{Connection, Result, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::keys::{KeptKey, Vendor};
use rw_wire::{Outcome, Refusal, RefusalKind, Secret, UserId};

use crate::seal::Seal;

pub struct Key {
    pub secret: Secret,
    /// Empty unless Anthropic needs one with this key.
    pub workspace: String,
}

pub struct Vault {
    seal: Option<Seal>,
    /// After a rotation, new keys are sealed under both, so that they open whichever the next start has.
    next: Mutex<Option<Seal>>,
}

pub fn cannot_keep() -> Refusal {
    let why = "This service cannot keep keys: whoever runs it has not set KEY_ENCRYPTION_KEY.";
    RefusalKind::Unavailable.because("keys_unavailable", why)
}

fn owner(person: &UserId, vendor: Vendor) -> String {
    format!("{} {person}", Word(vendor).text())
}

/// Whether there was one.
pub fn forget(db: &Connection, person: &UserId, vendor: Vendor) -> Result<bool> {
    Ok(db.execute("DELETE FROM keys WHERE person = ? AND vendor = ?", params![person, Word(vendor)])? > 0)
}

fn insert(db: &Connection, seal: &Seal, person: &UserId, vendor: Vendor, key: &Key, since: Timestamp) -> Result<()> {
    let (text, sealed) = (key.secret.expose(), seal.close(&key.secret, &owner(person, vendor)));
    let last_four = &text[text.floor_char_boundary(text.len().saturating_sub(4))..];
    let row = params![person, Word(vendor), seal.fingerprint, sealed, last_four, key.workspace, since.as_second()];
    db.run("REPLACE INTO keys VALUES (?, ?, ?, ?, ?, ?, ?)", row)
}

impl Vault {
    pub fn new(seal: Option<Seal>) -> Vault {
        Vault { seal, next: Mutex::default() }
    }

    pub fn can_keep(&self) -> bool {
        self.seal.is_some()
    }

    fn next(&self) -> MutexGuard<'_, Option<Seal>> {
        self.next.lock().expect("no panic holds this lock")
    }

    fn fingerprint(&self) -> &str {
        self.seal.as_ref().map_or("", |seal| &seal.fingerprint)
    }

    pub fn keep(&self, db: &Connection, person: &UserId, vendor: Vendor, key: &Key, now: Timestamp) -> Result<()> {
        forget(db, person, vendor)?;
        self.seal.iter().chain(&*self.next()).try_for_each(|seal| insert(db, seal, person, vendor, key, now))
    }

    pub fn open(&self, db: &Connection, person: &UserId, vendor: Vendor) -> Result<Option<Key>> {
        let sql = "SELECT sealed, workspace FROM keys WHERE person = ? AND vendor = ? AND fingerprint = ?";
        let found = db.first(sql, params![person, Word(vendor), self.fingerprint()], |row| row.try_into())?;
        Ok(found.zip(self.seal.as_ref()).and_then(|((sealed, workspace), seal): ((String, String), _)| {
            Some(Key { secret: seal.open(&sealed, &owner(person, vendor))?, workspace })
        }))
    }

    pub fn describe(&self, db: &Connection, person: &UserId, vendor: Vendor) -> Result<Option<KeptKey>> {
        let opens = self.open(db, person, vendor)?.is_some();
        let sql = "SELECT last_four, connected_at FROM keys WHERE person = ? AND vendor = ?";
        db.first(sql, params![person, Word(vendor)], |row| {
            Ok(KeptKey { last_four: row.get(0)?, since: row.time("connected_at")?, opens })
        })
    }

    pub fn count_unopenable(&self, db: &Connection) -> Result<u32> {
        let sql = "SELECT count(*) FROM (SELECT 1 FROM keys GROUP BY person, vendor HAVING NOT max(fingerprint = ?))";
        db.value(sql, [self.fingerprint()])
    }

    /// Returns how many keys there are.
    pub fn reseal(&self, db: &Connection, secret: &Secret) -> Outcome<u32> {
        let refuse = |why: String| RefusalKind::Invalid.because("bad_secret", why);
        let next = Seal::new(secret).map_err(|error| refuse(error.to_string()))?;
        if self.seal.as_ref().ok_or_else(cannot_keep)?.fingerprint == next.fingerprint {
            return Err(refuse("that is the secret in use".into()));
        }
        let sql = "SELECT person, vendor, connected_at FROM keys WHERE fingerprint = ?";
        let read = |row: &rusqlite::Row| Ok((row.get(0)?, row.word("vendor")?, row.time("connected_at")?));
        let mut count = 0;
        for (person, vendor, since) in db.all(sql, [self.fingerprint()], read)? {
            if let Some(key) = self.open(db, &person, vendor)? {
                insert(db, &next, &person, vendor, &key, since)?;
                count += 1;
            }
        }
        *self.next() = Some(next);
        Ok(count)
    }

    /// A seal that is newer than ours stays: it is waiting for its own secret.
    pub fn drop_older_seals(&self, db: &Connection) -> Result<()> {
        let ours = "SELECT rowid FROM keys ours WHERE (person, vendor, fingerprint) = (keys.person, keys.vendor, ?)";
        db.run(&format!("DELETE FROM keys WHERE rowid < ({ours})"), [self.fingerprint()])
    }
}
