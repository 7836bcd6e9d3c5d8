//! How the appliance's processes talk: frames, the messages in them, and who may send which.
//!
//! A [`Link`] carries capped frames, with descriptors. A [`Door`] is where one caller opens links
//! to one service. Each module named after a service lists that service's requests.

pub mod auth;
pub mod booking;
pub mod bridge;
pub mod capacity;
pub mod errand;
pub mod fetch;
pub mod figures;
pub mod job;
pub mod keep;
pub mod keys;
pub mod mail;
pub mod model;
pub mod quota;
pub mod render;
pub mod settings;
pub mod show;
pub mod supervisor;
pub mod unit;

mod address;
mod door;
mod fd;
mod household;
mod link;
mod metrics;
mod money;
mod names;
mod protocol;
mod refusal;
mod rpc;
mod secret;

pub use address::PublicAddress;
pub use door::Door;
pub use fd::Fd;
pub use household::household;
pub use link::{Link, LinkError, Receiver, Sender};
pub use metrics::Metrics;
pub use money::{Price, Prices, Tokens, Usd};
pub use names::{Email, ErrandId, Language, NameError, Peer, RenderId, RunnerId, ShowId, ShowKey, ShowName, UserId};
pub use protocol::{Answer, Call, Handle, Protocol, Request, Route};
pub use refusal::{Outcome, Refusal, RefusalKind};
pub use rpc::{Client, Entrance, serve};
pub use secret::{Secret, random_bytes, random_hex};
