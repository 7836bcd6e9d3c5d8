use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How much of the sandbox a machine lets us build.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Level {
    /// UIDs, namespaces, seccomp, and Landlock where the kernel has it.
    Full,
    /// UIDs, Landlock and seccomp.
    Uid,
    /// Namespaces inside a user namespace, Landlock and seccomp.
    Rootless,
    /// Landlock and seccomp.
    Landlock,
    None,
}

impl Level {
    pub const STRONGEST_FIRST: [Level; 5] = [Level::Full, Level::Uid, Level::Rootless, Level::Landlock, Level::None];

    pub fn has_uids(self) -> bool {
        matches!(self, Level::Full | Level::Uid)
    }

    pub fn has_namespaces(self) -> bool {
        matches!(self, Level::Full | Level::Rootless)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Level, Self::Err> {
        let named = Level::STRONGEST_FIRST.into_iter().find(|level| level.to_string() == text);
        named.ok_or("the levels are full, uid, rootless, landlock and none")
    }
}
