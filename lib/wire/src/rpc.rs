//! Requests and replies over links, with the check of who may ask.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use crate::fd::Packet;
use crate::link::Socket;
use crate::{Door, Fd, Link, LinkError, Outcome, Peer, Refusal, RefusalKind};

/// Connections one caller may hold at a service. More wait at the door.
const MAX_CONNECTIONS: usize = 64;
const MAX_REQUEST_BYTES: usize = 256 * 1024;
const MAX_REPLY_BYTES: usize = 32 * 1024 * 1024;
const PATIENCE: Duration = Duration::from_secs(30);

/// All the requests of one service. Declared with `protocol!`.
pub trait Protocol: Serialize + DeserializeOwned + Send + 'static {
    const SERVICE: Peer;
    const NAMES: &'static [&'static str];
    /// The longest reply that a caller will read.
    const REPLY_LIMIT: usize =
        if matches!(Self::SERVICE, Peer::Show) { MAX_REQUEST_BYTES } else { MAX_REPLY_BYTES };

    fn name(&self) -> &'static str;
    fn admits(&self, caller: Peer) -> bool;
}

/// One request, and the type of its reply.
pub trait Call: Into<Self::Protocol> + Send {
    type Protocol: Protocol;
    type Reply: Serialize + DeserializeOwned + Send;
}

/// What a service does about one request, once the caller has been admitted.
pub trait Handle<C: Call> {
    fn handle(self: Arc<Self>, call: C) -> impl Future<Output = Outcome<C::Reply>> + Send;
}

/// Holds for a protocol when `Service` handles every request in it.
pub trait Route<Service>: Protocol {
    fn route(self, service: Arc<Service>) -> impl Future<Output = Answer> + Send;
}

/// An encoded reply.
pub struct Answer(postcard::Result<Packet>);

pub async fn answer<C: Call>(service: Arc<impl Handle<C>>, call: C) -> Answer {
    Answer(Packet::encode(&service.handle(call).await))
}

/// Lists a service's requests as `Request -> Reply, from Caller | Caller;`.
/// Only append: postcard numbers them by position.
macro_rules! protocol {
    ($(#[$doc:meta])* $protocol:ident at $service:ident { $($call:ident -> $reply:ty, from $($caller:ident)|+;)+ }) => {
        $(#[$doc])*
        #[derive(Debug, serde::Serialize, serde::Deserialize)]
        pub enum $protocol {
            $($call($call),)+
        }

        impl $crate::Protocol for $protocol {
            const SERVICE: $crate::Peer = $crate::Peer::$service;
            const NAMES: &'static [&'static str] = &[$(stringify!($call),)+];

            fn name(&self) -> &'static str {
                match self {
                    $(Self::$call(_) => stringify!($call),)+
                }
            }

            fn admits(&self, caller: $crate::Peer) -> bool {
                match self {
                    $(Self::$call(_) => matches!(caller, $($crate::Peer::$caller)|+),)+
                }
            }
        }

        impl<Service: Send + Sync $(+ $crate::Handle<$call>)+> $crate::Route<Service> for $protocol {
            async fn route(self, service: std::sync::Arc<Service>) -> $crate::Answer {
                match self {
                    $(Self::$call(call) => $crate::answer(service, call).await,)+
                }
            }
        }

        $(
            impl From<$call> for $protocol {
                fn from(call: $call) -> Self {
                    Self::$call(call)
                }
            }

            impl $crate::Call for $call {
                type Protocol = $protocol;
                type Reply = $reply;
            }
        )+
    };
}
pub(crate) use protocol;

/// A service's end of one caller's door.
#[derive(Debug, Serialize, serde::Deserialize)]
pub struct Entrance {
    pub caller: Peer,
    /// The UID that the caller's connections must have been made by, where it is known.
    pub uid: Option<u32>,
    pub door: Fd,
}

/// Answers requests until nobody holds the other end of the door. Its connections end with it.
pub async fn serve<P: Route<S>, S: Send + Sync + 'static>(entrance: Entrance, service: Arc<S>) {
    let Entrance { caller, uid, door } = entrance;
    let Ok(door) = Door::new(door) else { return };
    let mut conversations = JoinSet::new();
    loop {
        tokio::select! {
            knock = door.answer(), if conversations.len() < MAX_CONNECTIONS => {
                let Some(connection) = knock else { return };
                conversations.spawn(converse::<P, S>(connection, caller, uid, service.clone()));
            }
            Some(_) = conversations.join_next() => {}
        }
    }
}

/// Answers the requests on one connection. A bad frame ends it.
async fn converse<P: Route<S>, S: Send + Sync>(
    connection: Fd,
    caller: Peer,
    uid: Option<u32>,
    service: Arc<S>,
) {
    let maker = connection.try_clone().and_then(Socket::new).and_then(|socket| socket.peer_uid());
    if uid.is_some() && maker.ok() != uid {
        return tracing::warn!(
            "refused a connection at {caller}'s door: it was made by another user"
        );
    }
    let talk = async {
        let mut requests = Link::<(), P>::new(connection.try_clone()?, MAX_REQUEST_BYTES)?.receiver;
        let mut replies = Link::<(), ()>::new(connection, P::REPLY_LIMIT)?.sender;
        loop {
            let request = requests.receive().await?;
            let Answer(reply) = if request.admits(caller) {
                request.route(service.clone()).await
            } else {
                let message = format!("{caller} may not ask {} for {}", P::SERVICE, request.name());
                tracing::warn!("{message}");
                Answer(Packet::encode(&Outcome::<()>::Err(
                    RefusalKind::Forbidden.because("wrong_caller", message),
                )))
            };
            replies.send_packet(&reply?).await?;
        }
    };
    let Err(ending): Result<std::convert::Infallible, LinkError> = talk.await;
    if !matches!(ending, LinkError::Closed) {
        tracing::warn!("dropped a connection from {caller}: {ending}");
    }
}

/// A caller's end of a door. Calls run in parallel, on connections that are kept for reuse.
pub struct Client<P> {
    door: Door,
    idle: Mutex<Vec<Link<(), ()>>>,
    room: Semaphore,
    protocol: PhantomData<fn(P)>,
}

impl<P: Protocol> Client<P> {
    pub fn new(door: Fd) -> std::io::Result<Self> {
        let room = Semaphore::new(MAX_CONNECTIONS);
        Ok(Client { door: Door::new(door)?, idle: Mutex::default(), room, protocol: PhantomData })
    }

    pub async fn call<C: Call<Protocol = P>>(&self, call: C) -> Outcome<C::Reply> {
        let request = Packet::encode(&call.into())?;
        if request.bytes.len() > MAX_REQUEST_BYTES {
            return Err(RefusalKind::TooLarge.because("too_large", "That request is too large."));
        }
        match tokio::time::timeout(PATIENCE, self.exchange(&request)).await {
            Ok(Ok(reply)) => reply.decode()?,
            Ok(Err(error)) => Err(Self::unavailable(error)),
            Err(_) => Err(Self::unavailable("it took too long")),
        }
    }

    async fn exchange(&self, request: &Packet) -> Result<Packet, LinkError> {
        let _place = self.room.acquire().await;
        let mut link = loop {
            let Some(mut kept) = self.idle.lock().expect("no panic holds this lock").pop() else {
                let mut fresh = Link::new(self.door.knock().await?, P::REPLY_LIMIT)?;
                fresh.sender.send_packet(request).await?;
                break fresh;
            };
            // A kept connection fails here, before the request is seen, if the service has restarted.
            if kept.sender.send_packet(request).await.is_ok() {
                break kept;
            }
        };
        let reply = link.receiver.receive_packet().await?;
        self.idle.lock().expect("no panic holds this lock").push(link);
        Ok(reply)
    }

    fn unavailable(why: impl std::fmt::Display) -> Refusal {
        let message =
            format!("The {} service did not answer ({why}). Try again in a moment.", P::SERVICE);
        RefusalKind::Unavailable.because("unavailable", message)
    }
}
