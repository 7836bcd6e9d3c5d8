//! A service's SQLite database: opened durably, brought up to date from `migrations/`, used in transactions.

mod copies;
mod rows;

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use include_dir::Dir;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, Transaction};
use rusqlite_migration::Migrations;

pub use crate::rows::{Columns, Queries, Word, time};

pub struct Store(Mutex<Connection>);

impl Store {
    pub fn open(path: &Path, migrations: &'static Dir<'static>) -> Result<Store> {
        let open = || {
            let migrations = Migrations::from_directory(migrations)?;
            let mut connection = Connection::open(path)?;
            let pending = migrations.pending_migrations(&connection)?;
            ensure!(pending >= 0, "a newer Reelwright wrote it");
            // FULL: what was acknowledged survives a power cut. secure_delete: what was erased is gone.
            connection.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
                 PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;",
            )?;
            // Otherwise SQLite plans a statement afresh whenever its values change.
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
            connection.set_prepared_statement_cache_capacity(128);
            if pending > 0 {
                copies::keep_before_upgrade(&connection, path).context("cannot copy it before its upgrade")?;
            }
            // All in one transaction, so an upgrade that is interrupted has not begun.
            migrations.to_latest(&mut connection)?;
            copies::forget_old(path, SystemTime::now());
            Ok(Store(Mutex::new(connection)))
        };
        open().with_context(|| format!("cannot open {}", path.display()))
    }

    /// A second connection to a database that is open already, for queries that should hold up no write.
    pub fn open_to_read(path: &Path) -> Result<Store> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.execute_batch("PRAGMA temp_store = MEMORY")?;
        Ok(Store(Mutex::new(connection)))
    }

    /// Writes the database as it is at one moment into a new or empty file. Its writers are not held up.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        self.read(|db| copies::write(db, path))
    }

    /// Runs `work` in a transaction, which is committed only if it succeeds.
    pub fn transact<T, E: From<rusqlite::Error>>(
        &self,
        work: impl FnOnce(&Transaction) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut connection = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let transaction = connection.transaction()?;
        let value = work(&transaction)?;
        transaction.commit()?;
        Ok(value)
    }

    /// For queries, which need no transaction: nothing else writes meanwhile.
    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> T) -> T {
        query(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Empties the write-ahead log, which still holds the old values of erased rows.
    pub fn scrub(&self) -> rusqlite::Result<()> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static MIGRATIONS: Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/../../migrations/mail");

    #[test]
    fn a_database_from_a_newer_version_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("future.db");
        Connection::open(&path).unwrap().execute_batch("PRAGMA user_version = 999").unwrap();
        let before = std::fs::read(&path).unwrap();

        let error = Store::open(&path, &MIGRATIONS).err().unwrap();

        assert!(format!("{error:#}").contains("a newer Reelwright wrote it"), "{error:#}");
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
