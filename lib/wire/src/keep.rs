//! Backups, and the marks in a data folder that say whether it may be used.

use serde::{Deserialize, Serialize};

use crate::{Fd, Peer, ShowKey};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Holds the last version that ran on the data folder.
pub const VERSION_FILE: &str = "supervisor/version";
/// `rwctl restore` works in this folder. While it is there, the restore is unfinished.
pub const RESTORING: &str = ".restoring";
/// Where a restored show waits, as `<owner>~<show>.tar`, until a job has unpacked it as the show's own user.
pub const ARRIVALS: &str = "arrivals";

/// Whether this build may use what `version` wrote: not if that is later, or is no version at all.
pub fn can_read(version: &str) -> bool {
    is_at_most(version, VERSION)
}

fn is_at_most(version: &str, ours: &str) -> bool {
    let numbers = |version: &str| -> Option<Vec<u64>> {
        version.trim().split(['-', '+']).next()?.split('.').map(|part| part.parse().ok()).collect()
    };
    numbers(version).is_some_and(|theirs| Some(theirs) <= numbers(ours))
}

/// The show whose archive has this name.
pub fn show_of_archive(name: &str) -> Option<ShowKey> {
    name.strip_suffix(".tar")?.parse().ok()
}

/// Keeps every show's folder where it is, for as long as [`Hold::leash`] is open.
#[derive(Debug, Serialize, Deserialize)]
pub struct BeginBackup;

#[derive(Debug, Serialize, Deserialize)]
pub struct Hold {
    pub leash: Fd,
    /// Each service that has a private folder, with that folder's path in the data folder.
    pub services: Vec<(Peer, String)>,
}

/// Starts a job as that service's user, which answers with an `Outcome<Vec<Snapshot>>`.
#[derive(Debug, Serialize, Deserialize)]
pub struct StartSnapshot(pub Peer);

/// One of a service's databases, at one moment.
#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub name: String,
    pub file: Fd,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListShowFolders;

/// Starts a job that is sent an empty file, writes the show into it as a tar, and answers with an `Outcome<()>`.
#[derive(Debug, Serialize, Deserialize)]
pub struct StartArchive(pub ShowKey);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        let versions = ["0.9.0", "0.10.1\n", "0.10.1-rc.1", "0.10.2", "1.0.0", "", "soon"];
        assert_eq!(
            versions.map(|version| is_at_most(version, "0.10.1")),
            [true, true, true, false, false, false, false]
        );
    }
}
