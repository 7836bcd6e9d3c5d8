//! Running the service: its settings, its quotas, and who may join.

pub mod quotas;
pub mod settings;
pub mod waitlist;

mod removal;
mod room;
mod storage;
