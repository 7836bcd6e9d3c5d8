//! What the console and `rwctl` ask for. Every request here has passed the gate as a [`Warden`](crate::gate::Warden).

mod accounts;
mod activity;
mod admission;
mod changes;
mod daemons;
mod metrics;
mod operations;
mod overview;
mod shows;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::Connection;
use rw_store::Store;
use rw_wire::Outcome;
use rw_wire::auth::Window;
use tokio::sync::Mutex;

pub use self::operations::MailHealthMemo;

/// How long a page waits for another service, before it is drawn without that service's part.
pub const GLANCE: Duration = Duration::from_secs(3);
const MAX_ROWS: u32 = 10_000;

/// Runs queries over whole tables, one at a time on another thread, so that nobody's sign-in waits for a search.
pub struct Survey(Arc<Mutex<Store>>);

impl Survey {
    pub fn open(path: &Path) -> anyhow::Result<Survey> {
        Ok(Survey(Arc::new(Mutex::new(Store::open_to_read(path)?))))
    }

    pub async fn ask<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Outcome<T> {
        let store = self.0.clone().lock_owned().await;
        Ok(tokio::task::spawn_blocking(move || store.transact(|db| query(db))).await??)
    }
}

fn limit(Window { skip, take }: Window) -> String {
    format!("LIMIT {} OFFSET {skip}", take.min(MAX_ROWS))
}

fn direction(descending: bool) -> &'static str {
    if descending { "DESC" } else { "ASC" }
}

/// A pattern for `GLOB` that finds this text anywhere, in either case. `LIKE` knows only ASCII's cases.
fn containing(text: &str) -> String {
    let any_case = |c: char| match (c.to_lowercase().next(), c.to_uppercase().next()) {
        (Some(small), Some(capital)) if small != capital => format!("[{c}{small}{capital}]"),
        _ if "*?[".contains(c) => format!("[{c}]"),
        _ => c.into(),
    };
    format!("*{}*", crate::text::clipped(text, 254).chars().map(any_case).collect::<String>())
}
