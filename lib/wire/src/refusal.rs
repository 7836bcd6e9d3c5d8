//! The one way a request fails, from a database to a browser.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Peer;

pub type Outcome<T> = Result<T, Refusal>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub kind: RefusalKind,
    /// What a program matches on, such as `no_account`.
    pub code: String,
    /// What a person reads.
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum RefusalKind {
    Invalid,
    SignedOut,
    Forbidden,
    Missing,
    Conflict,
    /// It was there, and no longer works.
    Gone,
    TooLarge,
    WrongKindOfBody,
    /// Well formed, but not usable.
    Unusable,
    TooMany {
        retry_in_seconds: u64,
    },
    /// An outside service said no.
    Upstream,
    Unavailable,
    Internal,
}

impl RefusalKind {
    pub fn because(self, code: &str, message: impl Into<String>) -> Refusal {
        Refusal { kind: self, code: code.into(), message: message.into() }
    }
}

impl Refusal {
    pub fn signed_out() -> Refusal {
        RefusalKind::SignedOut.because("signed_out", "Sign in first.")
    }

    pub fn wrong_caller(caller: Peer, request: &str) -> Refusal {
        let message = format!("{caller} may not ask for {request}");
        tracing::warn!("{message}");
        RefusalKind::Forbidden.because("wrong_caller", message)
    }

    pub fn forbidden(message: impl Into<String>) -> Refusal {
        RefusalKind::Forbidden.because("forbidden", message)
    }

    pub fn unavailable(message: impl Into<String>) -> Refusal {
        RefusalKind::Unavailable.because("unavailable", message)
    }

    pub fn not_found(message: impl Into<String>) -> Refusal {
        RefusalKind::Missing.because("not_found", message)
    }
}

/// An error nobody planned for goes to the log; its details are not for the caller.
impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        let cause = format!("{:#}", error.into());
        tracing::error!("{cause}");
        // By its words, because git and SQLite pass on no error number.
        if ["No space left on device", "Disk quota exceeded", "disk is full"].iter().any(|words| cause.contains(words))
        {
            let message =
                "The service's disk is full, so this was not stored. Try again once its owners have made room.";
            return RefusalKind::Unavailable.because("disk_full", message);
        }
        RefusalKind::Internal.because("internal", "Something went wrong on our side. The service's log says what.")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}
