//! The floor: waiting for the [`board`]'s decisions, giving places back, and counting the time that they were held.

mod board;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rw_wire::job::Piece;
use rw_wire::{RunnerId, UserId};
use tokio::sync::{Notify, oneshot};

use self::board::{Board, Grant, Ticket, Want, is_portable};
pub use self::board::{Place, Room};
use crate::locked;

/// The system and the services, the open renders' plans, and the natural voices at their largest.
const MEMORY_SET_ASIDE: u64 = 2560 << 20;
/// A painter and an ffmpeg, at 1080p.
const MEMORY_A_CORE: u64 = 300 << 20;

/// How many cores a machine with this much memory can keep at work.
pub fn cores_within(cpus: u32, memory: u64) -> u32 {
    cpus.min((memory.saturating_sub(MEMORY_SET_ASIDE) / MEMORY_A_CORE) as u32).max(1)
}

#[derive(Default)]
pub struct Floor(Mutex<State>);

#[derive(Default)]
struct State {
    board: Board,
    last_ticket: Ticket,
    waiting: HashMap<Ticket, oneshot::Sender<Place>>,
    signals: HashMap<Ticket, Arc<Signals>>,
    /// Time on one core, not yet in the database.
    unbilled: HashMap<UserId, Duration>,
}

#[derive(Default)]
struct Signals {
    lost_model: Notify,
    made_way: Notify,
}

impl State {
    fn ticket(&mut self) -> Ticket {
        self.last_ticket += 1;
        self.last_ticket
    }
}

impl Floor {
    /// Every change may let something begin.
    fn change<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let state = &mut *locked(&self.0);
        let outcome = change(state);
        while let Some(Grant { ticket, place, unseats }) = state.board.next() {
            if let Some(signals) = unseats.and_then(|party| state.signals.get(&party)) {
                signals.lost_model.notify_one();
            }
            state.waiting.remove(&ticket).map(|claim| claim.send(place));
        }
        for (ticket, party) in &state.board.parties {
            if party.is_making_way && party.has_nothing_in_hand() {
                state.signals[ticket].made_way.notify_one();
            }
        }
        outcome
    }

    pub fn set_room(&self, room: Room) {
        if self.room() != room {
            self.change(|state| state.board.room = room);
        }
    }

    pub fn room(&self) -> Room {
        locked(&self.0).board.room.clone()
    }

    pub fn busy_cores(&self) -> u32 {
        locked(&self.0).board.busy_cores()
    }

    pub fn charge(&self, person: UserId, time: Duration) {
        *locked(&self.0).unbilled.entry(person).or_default() += time;
    }

    pub fn take_unbilled(&self) -> HashMap<UserId, Duration> {
        std::mem::take(&mut locked(&self.0).unbilled)
    }

    pub fn join(self: &Arc<Self>, person: UserId, runner: Option<RunnerId>) -> Arc<Party> {
        self.change(|state| {
            let (ticket, signals) = (state.ticket(), Arc::<Signals>::default());
            state.board.join(ticket, runner);
            state.signals.insert(ticket, signals.clone());
            Arc::new(Party { floor: self.clone(), ticket, person, signals, got_further: AtomicBool::new(false) })
        })
    }

    /// For voicing in Studio.
    pub fn claim_turn(self: &Arc<Self>, is_one_line: bool) -> Claim {
        self.claim(None, |board, ticket| board.want_turn(ticket, is_one_line))
    }

    fn claim(self: &Arc<Self>, party: Option<Arc<Party>>, enter: impl FnOnce(&mut Board, Ticket)) -> Claim {
        let (grant, answer) = oneshot::channel();
        let ticket = self.change(|state| {
            let ticket = state.ticket();
            state.waiting.insert(ticket, grant);
            enter(&mut state.board, ticket);
            ticket
        });
        Claim { floor: self.clone(), party, ticket, answer, held: None }
    }
}

/// An open render's standing on the floor.
pub struct Party {
    floor: Arc<Floor>,
    ticket: Ticket,
    person: UserId,
    signals: Arc<Signals>,
    got_further: AtomicBool,
}

impl Party {
    pub fn claim(self: &Arc<Self>, piece: Piece, may_travel: bool) -> Claim {
        self.floor
            .claim(Some(self.clone()), |board, ticket| board.want(self.ticket, ticket, Want { piece, may_travel }))
    }

    /// Holds a core without waiting for one.
    pub fn barge_in(self: &Arc<Self>) -> Claim {
        let mut claim = self.floor.claim(Some(self.clone()), |board, ticket| board.barge_in(self.ticket, ticket));
        claim.held = Some((Place::Here, Instant::now()));
        claim
    }

    /// Its pieces that wait for a place, and that a new worker could take.
    pub fn backlog(&self) -> Vec<Piece> {
        let board = &locked(&self.floor.0).board;
        let has_runner =
            |runner: &Option<RunnerId>| runner.as_ref().is_some_and(|it| board.room.runners.contains_key(it));
        let wants = board
            .parties
            .get(&self.ticket)
            .filter(|party| !has_runner(&party.runner))
            .into_iter()
            .flat_map(|it| it.waiting());
        wants.filter(|want| want.may_travel && is_portable(want.piece.kind)).map(|want| want.piece).collect()
    }

    pub fn charge(&self, time: Duration) {
        self.floor.charge(self.person.clone(), time);
    }

    /// Says that it has made something that a later job will find in the cache.
    pub fn note_progress(&self) {
        self.got_further.store(true, Ordering::Relaxed);
    }

    /// It will not if that would undo all that it has done since it opened, or if it is nearly finished.
    pub fn ask_to_make_way(&self) -> bool {
        self.floor.change(|state| {
            let Some(party) = state.board.parties.get_mut(&self.ticket) else { return false };
            let has_far_to_go = party.waiting().any(|want| is_portable(want.piece.kind));
            party.is_making_way |= has_far_to_go && self.got_further.load(Ordering::Relaxed);
            party.is_making_way
        })
    }

    pub async fn has_made_way(&self) {
        self.signals.made_way.notified().await;
    }

    pub async fn lost_model(&self) {
        self.signals.lost_model.notified().await;
    }
}

impl Drop for Party {
    fn drop(&mut self) {
        self.floor.change(|state| {
            state.board.parties.remove(&self.ticket);
            state.signals.remove(&self.ticket);
        });
    }
}

/// A wait for a place, and then the place. Dropping it gives up either, and charges a render for its time here.
pub struct Claim {
    floor: Arc<Floor>,
    party: Option<Arc<Party>>,
    ticket: Ticket,
    answer: oneshot::Receiver<Place>,
    held: Option<(Place, Instant)>,
}

impl Claim {
    pub async fn granted(&mut self) -> Place {
        let place = (&mut self.answer).await.expect("the floor keeps a claim until it is dropped");
        self.held = Some((place.clone(), Instant::now()));
        place
    }

    pub fn held_for(&self) -> Duration {
        self.held.as_ref().map_or(Duration::ZERO, |(_, since)| since.elapsed())
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let time = self.held_for();
        if let (Some(party), Some((Place::Here, _))) = (&self.party, &self.held) {
            party.charge(time);
        }
        self.floor.change(|state| {
            state.waiting.remove(&self.ticket);
            state.board.release(self.ticket, time);
        });
    }
}
