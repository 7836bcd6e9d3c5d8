//! How the appliance's processes talk: frames, the messages in them, and who may send which.
//!
//! A [`Link`] carries capped frames, with descriptors. A [`Door`] is where one caller opens links
//! to one service. Each module named after a service lists that service's requests.

pub mod auth;
pub mod fetch;
pub mod job;
pub mod mail;
pub mod render;
pub mod show;
pub mod supervisor;
pub mod unit;

mod address;
mod door;
mod fd;
mod link;
mod names;
mod refusal;
mod rpc;
mod secret;

pub use address::PublicAddress;
pub use door::Door;
pub use fd::Fd;
pub use link::{Link, LinkError, Receiver, Sender};
pub use names::{Email, NameError, Peer, RenderId, ShowId, ShowKey, UserId};
pub use refusal::{Outcome, Refusal, RefusalKind};
pub use rpc::{Answer, Call, Client, Entrance, Handle, Protocol, Route, answer, serve};
pub use secret::{Secret, random_bytes, random_hex};
