//! Why a method failed: a refusal, and what a program needs in order to put it right.

use rw_wire::{Refusal, RefusalKind};
use serde::{Deserialize, Serialize};

pub type Answer<T> = Result<T, Failure>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Failure {
    pub refusal: Refusal,
    /// The field at fault, such as `look.hair`.
    pub field: Option<String>,
    pub conflict: Option<Box<Conflict>>,
}

/// Both sides of an edit that could not be merged.
#[derive(Debug, Serialize, Deserialize)]
pub struct Conflict {
    pub mine: String,
    /// Absent when it has been deleted, as is the revision.
    pub theirs: Option<String>,
    pub revision: Option<String>,
}

impl Failure {
    pub fn in_field(code: &str, field: &str, message: impl Into<String>) -> Failure {
        let refusal = RefusalKind::Invalid.because(code, message);
        Failure { refusal, field: (!field.is_empty()).then(|| field.into()), conflict: None }
    }

    pub fn conflict(field: &str, mine: String, theirs: Option<String>, revision: Option<String>) -> Failure {
        let message = match (&theirs, field) {
            (None, _) => "This was deleted while you were editing it.".into(),
            (_, "") => "These lines were changed elsewhere while you were editing them.".into(),
            _ => format!("“{field}” was changed elsewhere while you were editing it."),
        };
        Failure {
            refusal: RefusalKind::Conflict.because("conflict", message),
            field: (!field.is_empty()).then(|| field.into()),
            conflict: Some(Box::new(Conflict { mine, theirs, revision })),
        }
    }
}

impl<E: Into<Refusal>> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure { refusal: error.into(), field: None, conflict: None }
    }
}
