//! Who is in the show and where, and when anything last happened.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use rw_wire::UserId;
use rw_wire::show::{Activity, Dismiss, Goodbye, Guest, Role};
use serde::{Deserialize, Serialize};
use tokio::sync::{oneshot, watch};

pub struct House {
    state: Mutex<State>,
    /// Someone who falls behind skips to the latest.
    pub people: watch::Sender<Vec<Present>>,
}

struct State {
    last_traffic: Instant,
    next: SeatNumber,
    seats: BTreeMap<SeatNumber, Seat>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeatNumber(u64);

/// One link.
struct Seat {
    guest: Guest,
    /// A link that only fetches a file never does.
    has_greeted: bool,
    place: Option<Place>,
    goodbye: oneshot::Sender<Goodbye>,
}

/// Where in Studio someone is. The words are Studio's own.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub section: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Present {
    pub id: UserId,
    name: String,
    role: Role,
    sockets: u32,
    places: Vec<Place>,
}

impl Default for House {
    fn default() -> House {
        let state = State { last_traffic: Instant::now(), next: SeatNumber(0), seats: BTreeMap::new() };
        House { state: Mutex::new(state), people: watch::Sender::default() }
    }
}

impl House {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no panic holds this lock")
    }

    pub fn note_traffic(&self) {
        self.state().last_traffic = Instant::now();
    }

    pub fn admit(&self, guest: Guest) -> (SeatNumber, oneshot::Receiver<Goodbye>) {
        let (mut state, (goodbye, told)) = (self.state(), oneshot::channel());
        let number = state.next;
        state.next.0 += 1;
        state.seats.insert(number, Seat { guest, has_greeted: false, place: None, goodbye });
        (number, told)
    }

    pub fn greet(&self, number: SeatNumber) {
        self.rearrange(|seats| seats.get_mut(&number).into_iter().for_each(|seat| seat.has_greeted = true));
    }

    pub fn move_to(&self, number: SeatNumber, place: Place) {
        self.rearrange(|seats| _ = seats.entry(number).and_modify(|seat| seat.place = Some(place)));
    }

    pub fn leave(&self, number: SeatNumber) {
        self.rearrange(|seats| drop(seats.remove(&number)));
    }

    pub fn dismiss(&self, Dismiss(whom, why): Dismiss) {
        self.rearrange(|seats| {
            for (_, seat) in seats.extract_if(.., |_, seat| whom.includes(&seat.guest)) {
                // It fails only when they are leaving anyway.
                let _ = seat.goodbye.send(why.clone());
            }
        });
    }

    fn rearrange(&self, change: impl FnOnce(&mut BTreeMap<SeatNumber, Seat>)) {
        let mut state = self.state();
        change(&mut state.seats);
        let mut people = BTreeMap::new();
        for Seat { guest, place, .. } in state.seats.values().filter(|seat| seat.has_greeted) {
            let (id, name) = (guest.person.id.clone(), guest.person.name.clone());
            let newcomer = Present { id: id.clone(), name, role: guest.role, sockets: 0, places: Vec::new() };
            let person = people.entry(id).or_insert(newcomer);
            person.sockets += 1;
            person.places.extend(place.clone());
        }
        self.people.send_replace(people.into_values().collect());
    }

    pub fn activity(&self) -> Activity {
        let guests = self.people.borrow().iter().map(|person| (person.id.clone(), person.sockets)).collect();
        Activity { idle: self.state().last_traffic.elapsed(), guests }
    }
}
