//! Running the service: its settings, its quotas, and who may join.

pub mod settings;
pub mod waitlist;

mod operator;
mod quotas;
mod removal;
mod room;
mod storage;
