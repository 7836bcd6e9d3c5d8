//! The two programs that touch a show's folder: `rwd-show`, its daemon, and `rwd-job`, one task.
//!
//! Both run as the show's own user, with its folder and no network. They parse what people write,
//! so nobody believes them. Broken into, either can read and change that one show, and ask for
//! renders in the name of the people who are in it. A daemon can also spend on the keys of the editors who are connected.

pub mod daemon;
pub mod job;

mod about;
mod arrival;
mod change;
mod claude;
mod cloud;
mod errands;
mod failure;
mod folder;
mod house;
mod jsonrpc;
mod memory;
mod merge;
mod methods;
mod news;
mod parts;
mod playback;
mod proposals;
mod room;
mod threads;
mod tools;
mod visit;
mod workshop;

use rw_wire::{Refusal, RefusalKind};

/// The engine's errors are written for the person who made the show.
fn refusal(error: rw_engine::Error) -> Refusal {
    use rw_engine::Error::*;
    let message = error.to_string();
    match error {
        NoSuch { .. } | NoSuchFrame { .. } => Refusal::not_found(message),
        Script { .. } | EmptyScript | TooManyPanels { .. } | Paper(_) => {
            RefusalKind::Invalid.because("bad_script", message)
        }
        Unfit(_) => RefusalKind::Invalid.because("bad_params", message),
        _ => RefusalKind::Internal.because("engine", message),
    }
}
