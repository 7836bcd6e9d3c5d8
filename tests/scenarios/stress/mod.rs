//! The appliance under faults. `make stress` tells the same stories at greater length.

mod crowds;
mod full_disk;
mod kills;

use std::io::Write;
use std::process::Command;

use rustix::process::Signal;

use crate::harness::*;

fn number(variable: &str, usual: usize) -> usize {
    std::env::var(variable).map_or(usual, |value| value.parse().unwrap())
}

#[expect(clippy::explicit_write, reason = "`eprintln` is shown only when a test fails")]
fn report(words: String) {
    writeln!(std::io::stderr(), "{words}").unwrap();
}

/// Stops the appliance, and has SQLite and git check what it stored.
fn assert_nothing_is_damaged(appliance: Appliance) -> Setup {
    let (_, setup) = appliance.end(Signal::TERM);
    let (mut databases, mut histories) = (0, 0);
    for path in walkdir::WalkDir::new(setup.data()).into_iter().map(|entry| entry.unwrap().into_path()) {
        if path.extension().is_some_and(|extension| extension == "db") {
            let db = rusqlite::Connection::open(&path).unwrap();
            assert_eq!(db.query_one("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()), "{path:?}");
            assert_eq!(db.prepare("PRAGMA foreign_key_check").unwrap().exists([]), Ok(false), "{path:?}");
            databases += 1;
        } else if path.ends_with(".git") && path.with_file_name("show.json").exists() {
            let checked = Command::new("git").env_clear().arg("--git-dir").arg(&path).arg("fsck").output().unwrap();
            assert!(checked.status.success(), "{path:?}: {checked:?}");
            histories += 1;
        }
    }
    assert!(databases >= 5 && histories > 0, "{databases} databases, {histories} histories");
    setup
}
