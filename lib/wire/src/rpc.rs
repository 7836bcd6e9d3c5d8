//! Requests and replies over links, with the check of who may ask.

use std::marker::PhantomData;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;

use crate::fd::Packet;
use crate::link::Socket;
use crate::protocol::{Answer, Call, Protocol, Route};
use crate::{Door, Fd, Link, LinkError, Outcome, Peer, Refusal, RefusalKind};

/// Connections one caller may hold at a service. More wait at the door.
const MAX_CONNECTIONS: usize = 64;
pub(crate) const MAX_REQUEST_BYTES: usize = 256 * 1024;
const PATIENCE: Duration = Duration::from_secs(30);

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
async fn converse<P: Route<S>, S: Send + Sync>(connection: Fd, caller: Peer, uid: Option<u32>, service: Arc<S>) {
    let maker = connection.try_clone().and_then(Socket::new).and_then(|socket| socket.peer_uid());
    if uid.is_some() && maker.ok() != uid {
        return tracing::warn!("refused a connection at {caller}'s door: it was made by another user");
    }
    let talk = async {
        let mut requests = Link::<(), P>::new(connection.try_clone()?, MAX_REQUEST_BYTES)?.receiver;
        let mut replies = Link::<(), ()>::new(connection, P::REPLY_LIMIT)?.sender;
        loop {
            let request = requests.receive_packet().await?;
            // The number alone is judged, so a wrong caller never reaches the parser.
            let (number, _) = postcard::take_from_bytes::<usize>(&request.bytes)?;
            let Answer(reply) = match P::REQUESTS.get(number) {
                Some((name, callers)) if !callers.contains(&caller) => {
                    Answer::of(&Outcome::<()>::Err(Refusal::wrong_caller(caller, name)))
                }
                _ => request.decode::<P>()?.route(service.clone()).await,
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
        self.call_within(PATIENCE, call).await
    }

    pub async fn call_within<C: Call<Protocol = P>>(&self, patience: Duration, call: C) -> Outcome<C::Reply> {
        let request = Packet::encode(&call.into())?;
        if request.bytes.len() > MAX_REQUEST_BYTES {
            return Err(RefusalKind::TooLarge.because("too_large", "That request is too large."));
        }
        match tokio::time::timeout(patience, self.exchange(request)).await {
            Ok(Ok(reply)) => reply.decode()?,
            Ok(Err(error)) => Err(Self::unavailable(error)),
            Err(_) => Err(Self::unavailable("it took too long")),
        }
    }

    async fn exchange(&self, request: Packet) -> Result<Packet, LinkError> {
        let _place = self.room.acquire().await;
        let mut link = loop {
            let Some(mut kept) = self.idle.lock().expect("no panic holds this lock").pop() else {
                let mut fresh = Link::new(self.door.knock().await?, P::REPLY_LIMIT)?;
                fresh.sender.send_packet(&request).await?;
                break fresh;
            };
            // A kept connection fails here, before the request is seen, if the service has restarted.
            if kept.sender.send_packet(&request).await.is_ok() {
                break kept;
            }
        };
        // Our copies of its descriptors would keep their other ends from seeing them close.
        drop(request);
        let reply = link.receiver.receive_packet().await?;
        self.idle.lock().expect("no panic holds this lock").push(link);
        Ok(reply)
    }

    fn unavailable(why: impl std::fmt::Display) -> Refusal {
        let message = format!("The {} service did not answer ({why}). Try again in a moment.", P::SERVICE);
        RefusalKind::Unavailable.because("unavailable", message)
    }
}
