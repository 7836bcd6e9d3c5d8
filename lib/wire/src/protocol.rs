//! Declaring a service's requests: what each is answered with, and who may send it.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::fd::Packet;
use crate::rpc::MAX_REQUEST_BYTES;
use crate::{Outcome, Peer};

const MAX_REPLY_BYTES: usize = 32 * 1024 * 1024;

/// All the requests of one service. Declared with `protocol!`.
pub trait Protocol: Serialize + DeserializeOwned + Send + 'static {
    const SERVICE: Peer;
    /// Each request's name and callers, in the order that numbers them.
    const REQUESTS: &'static [(&'static str, &'static [Peer])];
    /// The longest reply that a caller will read.
    const REPLY_LIMIT: usize = if matches!(Self::SERVICE, Peer::Show) { MAX_REQUEST_BYTES } else { MAX_REPLY_BYTES };
}

pub trait Request: Send {
    type Reply: Serialize + DeserializeOwned + Send;
}

/// A request as it is sent: in its envelope, if it has one.
pub trait Call: Request + Into<Self::Protocol> {
    type Protocol: Protocol;
}

/// What a service does about one request, once the caller has been admitted.
pub trait Handle<R: Request> {
    fn handle(self: Arc<Self>, request: R) -> impl Future<Output = Outcome<R::Reply>> + Send;
}

/// Holds for a protocol when `Service` handles every request in it.
pub trait Route<Service>: Protocol {
    fn route(self, service: Arc<Service>) -> impl Future<Output = Answer> + Send;
}

/// An encoded reply.
pub struct Answer(pub(crate) postcard::Result<Packet>);

impl Answer {
    pub(crate) fn of(outcome: &Outcome<impl Serialize>) -> Answer {
        Answer(Packet::encode(outcome))
    }
}

macro_rules! sent_as {
    ($request:ident) => { $request };
    ($request:ident in $envelope:ident) => { $envelope<$request> };
}

/// Lists a service's requests as `Request -> Reply, from Caller | Caller;`, or `Request in Envelope -> …`.
/// Only append: postcard numbers them by position.
macro_rules! protocol {
    (
        $(#[$doc:meta])*
        $protocol:ident at $service:ident {
            $($request:ident $(in $envelope:ident)? -> $reply:ty, from $($caller:ident)|+;)+
        }
    ) => {
        $(#[$doc])*
        #[derive(Debug, serde::Serialize, serde::Deserialize)]
        pub enum $protocol {
            $($request($crate::protocol::sent_as!($request $(in $envelope)?)),)+
        }

        impl $crate::Protocol for $protocol {
            const SERVICE: $crate::Peer = $crate::Peer::$service;
            const REQUESTS: &'static [(&'static str, &'static [$crate::Peer])] =
                &[$((stringify!($request), &[$($crate::Peer::$caller),+]),)+];
        }

        impl<Service> $crate::Route<Service> for $protocol
        where
            Service: Send + Sync $(+ $crate::Handle<$crate::protocol::sent_as!($request $(in $envelope)?)>)+,
        {
            async fn route(self, service: std::sync::Arc<Service>) -> $crate::Answer {
                match self {
                    // Boxed, so that a connection holds memory only for the request in hand.
                    $(Self::$request(call) => $crate::Answer::of(&Box::pin($crate::Handle::handle(service, call)).await),)+
                }
            }
        }

        $(
            impl $crate::Request for $request {
                type Reply = $reply;
            }

            impl $crate::Call for $crate::protocol::sent_as!($request $(in $envelope)?) {
                type Protocol = $protocol;
            }

            impl From<$crate::protocol::sent_as!($request $(in $envelope)?)> for $protocol {
                fn from(call: $crate::protocol::sent_as!($request $(in $envelope)?)) -> Self {
                    Self::$request(call)
                }
            }
        )+
    };
}
pub(crate) use {protocol, sent_as};
