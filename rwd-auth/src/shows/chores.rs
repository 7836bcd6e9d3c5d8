//! How much packing and unpacking may be under way. Each holds a process, and one of the web front's connections.

use std::sync::{Arc, Mutex};

use rw_wire::{Outcome, RefusalKind, UserId};

const MAX_IN_ALL: usize = 32;
const MAX_COPIES_EACH: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Chore {
    Upload,
    /// A download or a duplicate.
    Copy,
}

#[derive(Default)]
pub struct Chores(Mutex<Vec<Claim>>);

/// Counts for as long as it is held.
pub type Claim = Arc<(UserId, Chore)>;

impl Chores {
    pub fn claim(&self, user: &UserId, chore: Chore) -> Outcome<Claim> {
        let mut claims = self.0.lock().expect("no panic holds this lock");
        claims.retain(|claim| Arc::strong_count(claim) > 1);
        let claim = Arc::new((user.clone(), chore));
        let theirs = claims.iter().filter(|other| **other == claim).count();
        if chore == Chore::Upload && theirs > 0 {
            return Err(RefusalKind::Conflict.because("upload_busy", "Another upload of yours is still under way."));
        }
        if theirs >= MAX_COPIES_EACH || claims.len() >= MAX_IN_ALL {
            return Err(RefusalKind::TooMany { retry_in_seconds: 10 }
                .because("busy", "Too many shows are being copied at once. Try again in a moment."));
        }
        claims.push(claim.clone());
        Ok(claim)
    }
}
