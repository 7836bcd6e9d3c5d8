//! Accounts, and the ways into them.

pub mod codes;
pub mod invites;
pub mod sessions;
pub mod users;

mod own;
mod sign_in;
