//! Short ways to ask for rows and read them.

use jiff::Timestamp;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// An enum with no fields, kept under its serde name.
pub struct Word<T>(pub T);

impl<T: Serialize> Word<T> {
    pub fn text(&self) -> String {
        serde_plain::to_string(&self.0).expect("a word is an enum with no fields")
    }
}

impl<T: Serialize> ToSql for Word<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.text().into())
    }
}

impl<T: DeserializeOwned> FromSql for Word<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_plain::from_str(value.as_str()?).map(Word).map_err(FromSqlError::other)
    }
}

/// Columns as the types that they stand for.
pub trait Columns {
    fn word<T: DeserializeOwned>(&self, column: &str) -> rusqlite::Result<T>;
    fn optional_word<T: DeserializeOwned>(&self, column: &str) -> rusqlite::Result<Option<T>>;
    fn bytes(&self, column: &str) -> rusqlite::Result<u64>;
    fn time(&self, column: &str) -> rusqlite::Result<Timestamp>;
    fn optional_time(&self, column: &str) -> rusqlite::Result<Option<Timestamp>>;
}

impl Columns for Row<'_> {
    fn word<T: DeserializeOwned>(&self, column: &str) -> rusqlite::Result<T> {
        self.get(column).map(|Word(word)| word)
    }

    fn optional_word<T: DeserializeOwned>(&self, column: &str) -> rusqlite::Result<Option<T>> {
        Ok(self.get::<_, Option<Word<T>>>(column)?.map(|Word(word)| word))
    }

    fn bytes(&self, column: &str) -> rusqlite::Result<u64> {
        self.get(column).map(i64::unsigned_abs)
    }

    fn time(&self, column: &str) -> rusqlite::Result<Timestamp> {
        self.get(column).map(time)
    }

    fn optional_time(&self, column: &str) -> rusqlite::Result<Option<Timestamp>> {
        Ok(self.get::<_, Option<i64>>(column)?.map(time))
    }
}

/// Queries, prepared once.
pub trait Queries {
    fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<Vec<T>>;
    fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<Option<T>>;
    /// The first column of a query that always has a row.
    fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> rusqlite::Result<T>;
    fn any(&self, sql: &str, values: impl Params) -> rusqlite::Result<bool>;
    fn run(&self, sql: &str, values: impl Params) -> rusqlite::Result<()>;
}

impl Queries for Connection {
    fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<Vec<T>> {
        self.prepare_cached(sql)?.query_map(values, read)?.collect()
    }

    fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<Option<T>> {
        self.prepare_cached(sql)?.query_row(values, read).optional()
    }

    fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> rusqlite::Result<T> {
        self.prepare_cached(sql)?.query_row(values, |row| row.get(0))
    }

    fn any(&self, sql: &str, values: impl Params) -> rusqlite::Result<bool> {
        self.prepare_cached(sql)?.exists(values)
    }

    fn run(&self, sql: &str, values: impl Params) -> rusqlite::Result<()> {
        self.prepare_cached(sql)?.execute(values).map(drop)
    }
}

/// Times are stored as Unix seconds.
pub fn time(seconds: i64) -> Timestamp {
    Timestamp::from_second(seconds).unwrap_or(Timestamp::UNIX_EPOCH)
}
