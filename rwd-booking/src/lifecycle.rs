//! The life of a booking: setup, quoted, booked, completed; or declined, or cancelled.

use rw_store::Word;
use rw_tools::desk::booking::Status::{self, *};
use rw_wire::{Outcome, Refusal, RefusalKind};

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Quote,
    Approve,
    Accept,
    Decline {
        by_staff: bool,
    },
    Cancel,
    /// Someone who could not have booked it alone must ask again.
    Move {
        needs_approval: bool,
    },
    Complete,
}

/// `None` if the step has been taken already, so that a retry changes nothing.
pub fn after(status: Status, step: Step) -> Outcome<Option<Status>> {
    Ok(Some(match (status, step) {
        (Booked, Step::Approve | Step::Accept) | (Declined, Step::Decline { .. }) => return Ok(None),
        (Cancelled, Step::Cancel) | (Completed, Step::Complete) => return Ok(None),
        (Setup | Quoted, Step::Quote) => Quoted,
        (Setup | Quoted, Step::Approve) | (Quoted, Step::Accept) => Booked,
        (Setup, Step::Decline { by_staff: true }) | (Quoted, Step::Decline { .. }) => Declined,
        (Setup | Quoted | Booked, Step::Cancel) => Cancelled,
        (Setup | Quoted | Booked, Step::Move { needs_approval }) => {
            if needs_approval {
                Setup
            } else {
                status
            }
        }
        (Booked, Step::Complete) => Completed,
        (Setup, Step::Accept | Step::Decline { .. }) => return Err(wrong_state("That request has no quote yet.")),
        (Booked, Step::Decline { .. }) => return Err(wrong_state("That is booked already. It can be cancelled.")),
        _ => {
            return Err(wrong_state(format!(
                "That cannot be done to a booking whose status is {}.",
                Word(status).text()
            )));
        }
    }))
}

pub fn holds_its_slot(status: Status) -> bool {
    matches!(status, Booked | Completed)
}

pub fn wrong_state(why: impl Into<String>) -> Refusal {
    RefusalKind::Conflict.because("INVALID_STATE", why)
}
