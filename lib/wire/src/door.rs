//! Doors: listening sockets that have no name.
//!
//! A door is a socket pair. The caller holds one end and the service the other; to connect, the
//! caller makes a new pair and passes half of it through. There is no path to guess and nobody needs
//! `connect`, so a caller's identity holds even where every process has the same UID. Whoever made
//! the door keeps both ends, so callers queue while a service restarts.

use std::io;
use std::os::fd::AsFd;

use crate::fd::{Fd, Packet};
use crate::link::Socket;

pub struct Door(Socket);

impl Door {
    pub fn new(end: Fd) -> io::Result<Door> {
        Socket::new(end).map(Door)
    }

    /// Opens a connection to whoever holds the other end.
    pub async fn knock(&self) -> io::Result<Fd> {
        let (near, far) = Fd::pair()?;
        self.0.write(&[0], &[far.as_fd()]).await?;
        Ok(near)
    }

    /// The next connection, or `None` once nobody holds the other end.
    pub async fn answer(&self) -> Option<Fd> {
        loop {
            let mut knock = Packet::default();
            if self.0.read(&mut knock, 1).await.ok()? == 0 {
                return None;
            }
            if let Some(connection) = knock.fds.pop() {
                return Some(Fd(connection));
            }
            tokio::task::yield_now().await;
        }
    }
}
