//! Copies of a database: for a backup, and to go back to after an upgrade.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use rusqlite::Connection;

/// It holds what has since been erased, so it is not kept for good.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub fn write(db: &Connection, to: &Path) -> Result<()> {
    db.execute("VACUUM INTO ?", [to.to_str().context("its path is not UTF-8")?])?;
    Ok(File::open(to)?.sync_all()?)
}

fn before_upgrade(database: &Path) -> PathBuf {
    database.with_added_extension("before-upgrade")
}

/// The copy has its name only when it is whole. A new database needs none.
pub fn keep_before_upgrade(db: &Connection, database: &Path) -> Result<()> {
    if db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? == 0 {
        return Ok(());
    }
    let draft = database.with_added_extension("copying");
    File::create(&draft)?;
    write(db, &draft).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    fs::rename(draft, before_upgrade(database))?;
    Ok(File::open(database.parent().context("it has no folder")?)?.sync_all()?)
}

pub fn forget_old(database: &Path, now: SystemTime) {
    let copy = before_upgrade(database);
    if copy.metadata().and_then(|facts| facts.modified()).is_ok_and(|made| made + KEPT_FOR < now) {
        let _ = fs::remove_file(copy);
    }
}

#[cfg(test)]
mod tests {
    use include_dir::{Dir, DirEntry, File};

    use super::*;
    use crate::{Queries, Store};

    macro_rules! migrations {
        ($($name:literal => $sql:literal),+) => {{
            static ALL: Dir = Dir::new("", &[$(DirEntry::Dir(Dir::new($name, &[DirEntry::File(File::new(concat!($name, "/up.sql"), $sql))]))),+]);
            &ALL
        }};
    }

    /// Its version, and its tables.
    fn state(path: &Path) -> (u32, String) {
        let db = Connection::open(path).unwrap();
        let tables = db.value("SELECT group_concat(name) FROM sqlite_schema", []).unwrap();
        (db.value("PRAGMA user_version", []).unwrap(), tables)
    }

    #[test]
    fn an_upgrade_copies_first_and_is_made_whole_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let (path, copy) = (folder.path().join("tea.db"), folder.path().join("tea.db.before-upgrade"));
        Store::open(&path, migrations!("1-a" => b"CREATE TABLE a (x)")).unwrap();
        assert!(!copy.exists());

        let broken = migrations!("1-a" => b"", "2-b" => b"CREATE TABLE b (x)", "3-c" => b"CREATE TABLE");
        assert!(Store::open(&path, broken).is_err());
        assert_eq!(state(&path), (1, "a".into()));

        fs::write(folder.path().join("tea.db.copying"), "left by a crash").unwrap();
        Store::open(&path, migrations!("1-a" => b"", "2-b" => b"CREATE TABLE b (x)")).unwrap();
        assert_eq!([state(&path), state(&copy)], [(2, "a,b".into()), (1, "a".into())]);

        let is_kept_after = |time| {
            forget_old(&path, SystemTime::now() + time);
            copy.exists()
        };
        assert_eq!([KEPT_FOR / 2, KEPT_FOR * 2].map(is_kept_after), [true, false]);
    }
}
