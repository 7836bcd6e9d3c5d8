//! Running the service: its settings, its quotas, and who may join.

mod estimates;
pub mod quotas;
mod runners;
pub mod settings;
pub mod waitlist;

mod removal;
mod room;
mod storage;
