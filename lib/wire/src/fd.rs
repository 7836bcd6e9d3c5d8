//! Descriptors as fields of messages.
//!
//! A descriptor travels beside a frame's bytes, not in them. Serde offers no context to put it in,
//! so encoding and decoding, which never wait, go through a list that belongs to the thread.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

thread_local! {
    static BESIDE: RefCell<VecDeque<OwnedFd>> = const { RefCell::new(VecDeque::new()) };
}

#[derive(Debug)]
pub struct Fd(pub OwnedFd);

impl Fd {
    /// The two ends of a new connection.
    pub fn pair() -> io::Result<(Fd, Fd)> {
        let (near, far) = UnixStream::pair()?;
        Ok((Fd(near.into()), Fd(far.into())))
    }

    pub fn try_clone(&self) -> io::Result<Fd> {
        self.0.try_clone().map(Fd)
    }
}

impl AsFd for Fd {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl Serialize for Fd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let copy = self.0.try_clone().map_err(serde::ser::Error::custom)?;
        BESIDE.with_borrow_mut(|beside| beside.push_back(copy));
        serializer.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for Fd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <()>::deserialize(deserializer)?;
        let next = BESIDE.with_borrow_mut(VecDeque::pop_front);
        next.map(Fd).ok_or_else(|| serde::de::Error::custom("a descriptor is missing"))
    }
}

/// A message's bytes and the descriptors that go with them.
#[derive(Default)]
pub(crate) struct Packet {
    pub bytes: Vec<u8>,
    pub fds: Vec<OwnedFd>,
}

impl Packet {
    pub fn encode(message: &impl Serialize) -> postcard::Result<Packet> {
        let bytes = postcard::to_stdvec(message);
        let fds = BESIDE.take().into();
        Ok(Packet { bytes: bytes?, fds })
    }

    /// Descriptors that the message has no field for are closed.
    pub fn decode<T: DeserializeOwned>(self) -> postcard::Result<T> {
        BESIDE.set(self.fds.into());
        let decoded = postcard::take_from_bytes(&self.bytes);
        BESIDE.take();
        match decoded? {
            (message, []) => Ok(message),
            _ => Err(postcard::Error::DeserializeBadEncoding),
        }
    }
}
