//! Frames on a Unix stream socket: a four-byte little-endian length, then that much postcard.

use std::io::{self, IoSlice, IoSliceMut};
use std::marker::PhantomData;
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::Interest;
use tokio::net::UnixStream;

use crate::fd::{Fd, Packet};

const HEADER: usize = 4;
const MAX_FDS: usize = 32;
/// Memory is taken as bytes arrive, so announcing a long frame costs the receiver nothing.
const READ_STEP: usize = 64 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("the other side has gone")]
    Closed,
    #[error("a frame was cut off")]
    CutOff,
    #[error("a frame of {length} bytes is over the limit of {limit}")]
    TooLong { length: usize, limit: usize },
    #[error("a frame carries more than {MAX_FDS} descriptors")]
    TooManyDescriptors,
    #[error("a frame could not be read: {0}")]
    Garbled(#[from] postcard::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A socket that never blocks, even if the peer, who may share its flags, says otherwise.
pub(crate) struct Socket(UnixStream);

impl Socket {
    pub fn new(fd: Fd) -> io::Result<Socket> {
        let socket = std::os::unix::net::UnixStream::from(fd.0);
        socket.set_nonblocking(true)?;
        UnixStream::from_std(socket).map(Socket)
    }

    pub fn peer_uid(&self) -> io::Result<u32> {
        Ok(self.0.peer_cred()?.uid())
    }

    pub async fn write(&self, bytes: &[u8], fds: &[BorrowedFd<'_>]) -> io::Result<usize> {
        let attempt = || {
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_FDS))];
            let mut beside = SendAncillaryBuffer::new(&mut space);
            if !fds.is_empty() && !beside.push(SendAncillaryMessage::ScmRights(fds)) {
                return Err(io::Error::other(LinkError::TooManyDescriptors));
            }
            let flags = SendFlags::DONTWAIT | SendFlags::NOSIGNAL;
            Ok(rustix::net::sendmsg(&self.0, &[IoSlice::new(bytes)], &mut beside, flags)?)
        };
        self.0.async_io(Interest::WRITABLE, attempt).await
    }

    /// Appends up to `wanted` bytes, and their descriptors, to `packet`. Zero means the peer has gone.
    pub async fn read(&self, packet: &mut Packet, wanted: usize) -> io::Result<usize> {
        let attempt = || {
            let mut bytes = vec![0; wanted.min(READ_STEP)];
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MAX_FDS))];
            let mut beside = RecvAncillaryBuffer::new(&mut space);
            let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
            let count = match rustix::net::recvmsg(&self.0, &mut [IoSliceMut::new(&mut bytes)], &mut beside, flags) {
                Err(rustix::io::Errno::CONNRESET) => return Ok(0),
                received => received?.bytes,
            };
            for message in beside.drain() {
                if let RecvAncillaryMessage::ScmRights(fds) = message {
                    packet.fds.extend(fds);
                }
            }
            packet.bytes.extend_from_slice(&bytes[..count]);
            Ok(count)
        };
        self.0.async_io(Interest::READABLE, attempt).await
    }
}

/// A connection on which we send `Out` and receive `In`.
pub struct Link<Out, In> {
    pub sender: Sender<Out>,
    pub receiver: Receiver<In>,
}

impl<Out: Serialize, In: DeserializeOwned> Link<Out, In> {
    /// `limit` is the longest frame, in bytes, in either direction.
    pub fn new(fd: Fd, limit: usize) -> io::Result<Self> {
        let socket = Arc::new(Socket::new(fd)?);
        Ok(Link {
            sender: Sender { socket: socket.clone(), limit, message: PhantomData },
            receiver: Receiver { socket, limit, partial: Packet::default(), message: PhantomData },
        })
    }

    pub fn send(&mut self, message: &Out) -> impl Future<Output = Result<(), LinkError>> + use<'_, Out, In> {
        self.sender.send(message)
    }

    pub async fn receive(&mut self) -> Result<In, LinkError> {
        self.receiver.receive().await
    }
}

pub struct Sender<Out> {
    socket: Arc<Socket>,
    limit: usize,
    message: PhantomData<fn(Out)>,
}

impl<Out: Serialize> Sender<Out> {
    /// Dropping the future may leave half a frame sent: drop the link with it.
    pub fn send(&mut self, message: &Out) -> impl Future<Output = Result<(), LinkError>> + use<'_, Out> {
        let packet = Packet::encode(message);
        async move { self.send_packet(&packet?).await }
    }

    pub(crate) async fn send_packet(&mut self, packet: &Packet) -> Result<(), LinkError> {
        let length = packet.bytes.len();
        if length > self.limit {
            return Err(LinkError::TooLong { length, limit: self.limit });
        }
        let frame = [&(length as u32).to_le_bytes()[..], &packet.bytes].concat();
        let mut fds: Vec<_> = packet.fds.iter().map(AsFd::as_fd).collect();
        let mut sent = 0;
        while sent < frame.len() {
            sent += match self.socket.write(&frame[sent..], &mem::take(&mut fds)).await {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                    return Err(LinkError::Closed);
                }
                written => written?,
            };
        }
        Ok(())
    }
}

pub struct Receiver<In> {
    socket: Arc<Socket>,
    limit: usize,
    partial: Packet,
    message: PhantomData<fn() -> In>,
}

impl<In: DeserializeOwned> Receiver<In> {
    /// Safe to use in `select!`: half a frame is kept for the next call.
    pub async fn receive(&mut self) -> Result<In, LinkError> {
        Ok(self.receive_packet().await?.decode()?)
    }

    pub(crate) async fn receive_packet(&mut self) -> Result<Packet, LinkError> {
        loop {
            let length = self.partial.bytes.first_chunk().map_or(0, |header| u32::from_le_bytes(*header) as usize);
            if length > self.limit {
                return Err(LinkError::TooLong { length, limit: self.limit });
            }
            if self.partial.fds.len() > MAX_FDS {
                return Err(LinkError::TooManyDescriptors);
            }
            let missing = HEADER + length - self.partial.bytes.len();
            if missing == 0 {
                self.partial.bytes.drain(..HEADER);
                return Ok(mem::take(&mut self.partial));
            }
            if self.socket.read(&mut self.partial, missing).await? == 0 {
                return Err(if self.partial.bytes.is_empty() { LinkError::Closed } else { LinkError::CutOff });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::os::unix::net::UnixStream;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const LIMIT: usize = 1 << 20;

    async fn receive_after_writing<In: DeserializeOwned>(bytes: &[u8]) -> Result<In, LinkError> {
        let (near, far) = Fd::pair().unwrap();
        UnixStream::from(far.0).write_all(bytes).unwrap();
        Link::<(), In>::new(near, LIMIT).unwrap().receive().await
    }

    #[tokio::test]
    async fn a_long_message_arrives_whole_with_its_descriptor() {
        let (near, far) = Fd::pair().unwrap();
        let mut from = Link::<(String, Fd), ()>::new(near, LIMIT).unwrap();
        let mut to = Link::<(), (String, Fd)>::new(far, LIMIT).unwrap();
        let (kept, passed) = Fd::pair().unwrap();
        let text = "tea ".repeat(200_000);

        let (sent, received) = tokio::join!(from.send(&(text.clone(), passed)), to.receive());
        sent.unwrap();
        let (arrived, passed) = received.unwrap();
        assert_eq!(arrived, text);

        UnixStream::from(kept.0).write_all(b"still joined").unwrap();
        let mut heard = String::new();
        UnixStream::from(passed.0).read_to_string(&mut heard).unwrap();
        assert_eq!(heard, "still joined");
    }

    #[tokio::test]
    async fn bad_frames_are_told_apart() {
        let receive = receive_after_writing::<String>;
        assert!(matches!(receive(b"").await, Err(LinkError::Closed)));
        assert!(matches!(receive(b"\x05\0").await, Err(LinkError::CutOff)));
        assert!(matches!(receive(b"\x05\0\0\0\x04te").await, Err(LinkError::CutOff)));
        assert!(matches!(receive(b"\x01\0\x10\0").await, Err(LinkError::TooLong { length: 0x10_0001, .. })));
        assert!(matches!(receive(b"\x05\0\0\0\x03tea!").await, Err(LinkError::Garbled(_))));
        assert_eq!(receive(b"\x04\0\0\0\x03tea").await.unwrap(), "tea");
        assert!(matches!(receive_after_writing::<Fd>(b"\0\0\0\0").await, Err(LinkError::Garbled(_))));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn whatever_decodes_as_a_request_encodes_again(variant in 0..16u8, rest in prop::collection::vec(0..8u8, 0..12)) {
            let packet = Packet { bytes: [vec![variant], rest].concat(), fds: Vec::new() };
            if let Ok(request) = packet.decode::<crate::auth::AuthRequest>() {
                prop_assert_eq!(Packet::encode(&request).unwrap().bytes[0], variant);
            }
        }
    }
}
