//! Who has a socket open, and when anything last happened.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use rw_wire::UserId;
use rw_wire::show::{Activity, Guest};

pub struct House(Mutex<State>);

struct State {
    last_traffic: Instant,
    sockets: BTreeMap<UserId, u32>,
}

pub struct Seat<'a>(&'a House, UserId);

impl Default for House {
    fn default() -> House {
        House(Mutex::new(State { last_traffic: Instant::now(), sockets: BTreeMap::new() }))
    }
}

impl House {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().expect("no panic holds this lock")
    }

    pub fn note_traffic(&self) {
        self.state().last_traffic = Instant::now();
    }

    pub fn seat(&self, guest: &Guest) -> Seat<'_> {
        *self.state().sockets.entry(guest.person.id.clone()).or_default() += 1;
        Seat(self, guest.person.id.clone())
    }

    pub fn activity(&self) -> Activity {
        let state = self.state();
        let guests = state.sockets.clone().into_iter().filter(|(_, count)| *count > 0).collect();
        Activity { idle: state.last_traffic.elapsed(), guests }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.state().sockets.entry(self.1.clone()).and_modify(|count| *count -= 1);
    }
}
