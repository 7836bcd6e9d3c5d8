//! One allowance for the large messages of all connections, so that together they cannot outgrow this process.
//!
//! When it runs out, those who have held their share longest are sent away. Nobody can keep others out by holding on.

use std::collections::VecDeque;
use std::io;
use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;

/// A message is copied two or three times on its way, so the memory used is a few times this.
const ROOM: usize = 128 << 20;
/// Every connection may have this much, uncounted.
const SMALL: usize = 32 << 10;

#[derive(Default)]
pub struct Allowance {
    /// The longest held first.
    shares: Mutex<VecDeque<Weak<Share>>>,
}

impl Allowance {
    fn make_room(&self, grown: &Arc<Share>) {
        let mut shares = self.shares.lock().unwrap_or_else(PoisonError::into_inner);
        let others = shares.drain(..).filter_map(|share| share.upgrade()).filter(|share| !Arc::ptr_eq(share, grown));
        let others: Vec<_> = others.collect();
        let mut total: usize = others.iter().chain([grown]).map(|share| share.held.load(Relaxed)).sum();
        for share in others {
            if total > ROOM {
                total -= share.held.load(Relaxed);
                share.evicted.notify_one();
            } else {
                shares.push_back(Arc::downgrade(&share));
            }
        }
        shares.push_back(Arc::downgrade(grown));
    }
}

/// What one socket or request holds, until this is dropped. Buffers do not shrink, so it is its largest message.
pub struct Share {
    allowance: Arc<Allowance>,
    arriving: AtomicUsize,
    held: AtomicUsize,
    evicted: Notify,
}

impl Share {
    pub fn hold(self: &Arc<Self>, bytes: usize) {
        if bytes > self.held.fetch_max(bytes, Relaxed).max(SMALL) {
            self.allowance.make_room(self);
        }
    }

    pub fn note_whole_message(&self) {
        self.arriving.store(0, Relaxed);
    }

    pub async fn evicted(&self) {
        self.evicted.notified().await;
    }
}

/// Counts a connection's bytes as they arrive, since half a message takes room too.
#[derive(Clone)]
pub struct Meter {
    allowance: Arc<Allowance>,
    share: Arc<Mutex<Weak<Share>>>,
}

impl Meter {
    pub fn new(allowance: Arc<Allowance>) -> Meter {
        Meter { allowance, share: Arc::default() }
    }

    /// For a route that reads whole messages. What is streamed, as an upload is, needs no share.
    pub fn start(&self) -> Arc<Share> {
        let allowance = self.allowance.clone();
        let share = Arc::new(Share { allowance, arriving: 0.into(), held: 0.into(), evicted: Notify::new() });
        *self.share.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&share);
        share
    }

    fn count(&self, bytes: usize) {
        let share = self.share.lock().unwrap_or_else(PoisonError::into_inner).upgrade();
        if let Some(share) = share {
            share.hold(share.arriving.fetch_add(bytes, Relaxed) + bytes);
        }
    }
}

pub struct Metered(pub TcpStream, pub Meter);

impl AsyncRead for Metered {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let before = buffer.filled().len();
        Pin::new(&mut self.0).poll_read(context, buffer).map_ok(|()| self.1.count(buffer.filled().len() - before))
    }
}

impl AsyncWrite for Metered {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn the_longest_held_make_way_and_what_is_small_or_finished_costs_nothing() {
        let allowance = Arc::new(Allowance::default());
        let holding = |bytes| {
            let meter = Meter::new(allowance.clone());
            let share = meter.start();
            meter.count(bytes);
            share
        };
        let is_evicted = |share: &Arc<Share>| share.evicted().now_or_never().is_some();

        let (small, first) = (holding(SMALL), holding(ROOM / 2));
        drop(holding(ROOM / 2));
        let second = holding(ROOM / 2);
        assert!(!is_evicted(&first));
        let third = holding(SMALL + 1);

        assert_eq!([&small, &first, &second, &third].map(is_evicted), [false, true, false, false]);
    }
}
