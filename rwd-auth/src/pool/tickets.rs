//! One-time tickets, which open a socket on an origin that the cookie does not reach.

use std::collections::HashMap;
use std::sync::{Mutex, Weak};
use std::time::{Duration, Instant};

use rw_wire::show::SessionTag;
use rw_wire::{Secret, UserId};

use super::Daemon;
use crate::shows::ShowNumber;
use crate::text::hash;

const LIFETIME: Duration = Duration::from_secs(60);
const MAX_EACH: usize = 64;

pub struct Ticket {
    pub user: UserId,
    pub session: SessionTag,
    pub show: ShowNumber,
    pub daemon: Weak<Daemon>,
    pub issued: Instant,
}

/// In memory only, by hash.
#[derive(Default)]
pub struct Tickets(Mutex<HashMap<[u8; 32], Ticket>>);

impl Tickets {
    pub fn issue(&self, ticket: Ticket) -> Secret {
        let mut tickets = self.0.lock().expect("no panic holds this lock");
        tickets.retain(|_, other| ticket.issued < other.issued + LIFETIME);
        let theirs = tickets.iter().filter(|(_, other)| other.user == ticket.user);
        if theirs.clone().count() >= MAX_EACH
            && let Some(oldest) = theirs.min_by_key(|(_, other)| other.issued).map(|(hash, _)| *hash)
        {
            tickets.remove(&oldest);
        }
        let secret = Secret::new(rw_wire::random_hex::<32>());
        tickets.insert(hash(&secret), ticket);
        secret
    }

    pub fn redeem(&self, secret: &Secret, now: Instant) -> Option<Ticket> {
        self.0
            .lock()
            .expect("no panic holds this lock")
            .remove(&hash(secret))
            .filter(|ticket| now < ticket.issued + LIFETIME)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_works_once_within_a_minute() {
        let (tickets, issued) = (Tickets::default(), Instant::now());
        let issue = || {
            tickets.issue(Ticket {
                user: "ada".parse().unwrap(),
                session: SessionTag(1),
                show: 1,
                daemon: Weak::new(),
                issued,
            })
        };
        let works = |ticket, seconds| tickets.redeem(ticket, issued + Duration::from_secs(seconds)).is_some();
        let (first, second) = (issue(), issue());
        assert_eq!([works(&first, 59), works(&first, 59), works(&second, 60)], [true, false, false]);
    }
}
