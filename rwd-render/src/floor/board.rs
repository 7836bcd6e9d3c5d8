//! Who is given the next core, worker or runner. These are the rules alone, with no waiting and no clock.
//!
//! Whichever render holds the fewest places goes next, and of those the one that has had the least time. Nothing is taken from
//! a piece that has begun.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use rw_wire::RunnerId;
use rw_wire::job::{Piece, PieceKind};

/// More would outgrow a job's memory limit.
const MAX_CORES_A_RENDER: usize = 8;

/// Names a party, a claim or a turn. Earlier ones are lower.
pub type Ticket = u64;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Place {
    Here,
    Workers,
    Runner(RunnerId),
}

/// How many pieces can be in hand at once, in each place.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Room {
    pub cores: u32,
    /// How many of the cores may voice and draw. None do so only when nothing else can.
    pub drawing_cores: u32,
    pub workers: u32,
    pub natural_workers: u32,
    pub runners: HashMap<RunnerId, u32>,
}

#[derive(Clone, Copy)]
pub struct Want {
    pub piece: Piece,
    pub may_travel: bool,
}

/// One open render.
#[derive(Default)]
pub struct Party {
    pub runner: Option<RunnerId>,
    /// It starts nothing new, so that it can close.
    pub is_making_way: bool,
    served: Duration,
    /// The longest chunks first, so that none is left to be drawn alone at the end.
    waiting: BTreeMap<(PieceKind, Reverse<u32>, Ticket), Want>,
    held: HashMap<Ticket, (PieceKind, Place)>,
}

impl Party {
    pub fn has_nothing_in_hand(&self) -> bool {
        self.held.is_empty() && self.waiting.values().all(|want| want.piece.kind != PieceKind::Check)
    }

    pub fn waiting(&self) -> impl Iterator<Item = &Want> {
        self.waiting.values()
    }
}

#[derive(Debug, PartialEq)]
pub struct Grant {
    pub ticket: Ticket,
    pub place: Place,
    /// The party whose job holds the natural voices' model, and must now let it go.
    pub unseats: Option<Ticket>,
}

#[derive(Default)]
pub struct Board {
    pub room: Room,
    pub parties: BTreeMap<Ticket, Party>,
    /// Studio's turns at voicing, each with whether it is of a single line.
    turns: BTreeMap<Ticket, bool>,
    turn_in_hand: Option<Ticket>,
    last_was_turn: bool,
    /// The model is half a gigabyte and more, so one process has it at a time.
    model_with: Option<Ticket>,
}

pub fn is_portable(kind: PieceKind) -> bool {
    matches!(kind, PieceKind::NaturalLine | PieceKind::DraftLine | PieceKind::Chunk)
}

impl Board {
    /// A newcomer is owed nothing, and owes nothing.
    pub fn join(&mut self, party: Ticket, runner: Option<RunnerId>) {
        let served = self.parties.values().map(|party| party.served).min().unwrap_or_default();
        self.parties.insert(party, Party { runner, served, ..Party::default() });
    }

    pub fn want(&mut self, party: Ticket, ticket: Ticket, want: Want) {
        let length = if want.piece.kind == PieceKind::Chunk { want.piece.size } else { 0 };
        self.parties.entry(party).or_default().waiting.insert((want.piece.kind, Reverse(length), ticket), want);
    }

    /// Counts a core as taken, whether or not one is free.
    pub fn barge_in(&mut self, party: Ticket, ticket: Ticket) {
        self.parties.entry(party).or_default().held.insert(ticket, (PieceKind::Check, Place::Here));
    }

    pub fn want_turn(&mut self, ticket: Ticket, is_one_line: bool) {
        self.turns.insert(ticket, is_one_line);
    }

    pub fn release(&mut self, ticket: Ticket, held_for: Duration) {
        self.turns.remove(&ticket);
        self.turn_in_hand.take_if(|turn| *turn == ticket);
        for party in self.parties.values_mut() {
            match party.held.remove(&ticket) {
                Some(_) => party.served += held_for,
                None => party.waiting.retain(|(.., waiting), _| *waiting != ticket),
            }
        }
    }

    fn count(&self, counts: impl Fn(PieceKind, &Place) -> bool) -> u32 {
        let held = self.parties.values().flat_map(|party| party.held.values());
        held.filter(|(kind, place)| counts(*kind, place)).count() as u32
    }

    pub fn busy_cores(&self) -> u32 {
        self.count(|_, place| *place == Place::Here) + u32::from(self.turn_in_hand.is_some())
    }

    fn is_model_free(&self) -> bool {
        self.turn_in_hand.is_none()
            && self.count(|kind, place| kind == PieceKind::NaturalLine && *place == Place::Here) == 0
    }

    /// Gives out one place, if any can be.
    pub fn next(&mut self) -> Option<Grant> {
        // Turns of many lines give way once each, or playing an episode would starve the renders.
        let is_due = !self.last_was_turn;
        self.next_turn(|is_one_line| is_one_line)
            .or_else(|| self.next_turn(|_| is_due))
            .or_else(|| self.next_piece())
            .or_else(|| self.next_turn(|_| true))
    }

    /// A turn waits for the model, and never for a core.
    fn next_turn(&mut self, may_go: impl Fn(bool) -> bool) -> Option<Grant> {
        let (&ticket, _) =
            self.turns.iter().find(|(_, is_one_line)| may_go(**is_one_line)).filter(|_| self.is_model_free())?;
        self.turns.remove(&ticket);
        (self.turn_in_hand, self.last_was_turn) = (Some(ticket), true);
        Some(Grant { ticket, place: Place::Here, unseats: self.model_with.take() })
    }

    fn next_piece(&mut self) -> Option<Grant> {
        let mut parties: Vec<_> = self.parties.iter().collect();
        parties.sort_by_key(|(ticket, party)| (party.held.len(), party.served, Reverse(**ticket)));
        let (owner, key, place) = parties.into_iter().find_map(|(owner, party)| {
            // Wants of one sort all get the same answer.
            let mut refused = None;
            party.waiting.iter().find_map(|(key, want)| {
                let sort = Some((want.piece.kind, want.may_travel));
                let is_new = std::mem::replace(&mut refused, sort) != sort;
                is_new.then(|| self.place_for(party, want)).flatten().map(|place| (*owner, *key, place))
            })
        })?;
        let (party, (kind, _, ticket)) = (self.parties.get_mut(&owner)?, key);
        party.waiting.remove(&key);
        party.held.insert(ticket, (kind, place.clone()));
        let mut unseats = None;
        if kind == PieceKind::NaturalLine && place == Place::Here {
            self.last_was_turn = false;
            unseats = self.model_with.replace(owner).filter(|last| *last != owner);
        }
        Some(Grant { ticket, place, unseats })
    }

    fn place_for(&self, party: &Party, &Want { piece: Piece { kind, .. }, may_travel }: &Want) -> Option<Place> {
        if party.is_making_way && kind != PieceKind::Check {
            return None;
        }
        let runner = party.runner.as_ref().filter(|_| may_travel && kind == PieceKind::Chunk);
        if let Some((runner, slots)) = runner.and_then(|runner| self.room.runners.get_key_value(runner)) {
            let place = Place::Runner(runner.clone());
            return (self.count(|_, held| *held == place) < *slots).then_some(place);
        }
        let is_natural = kind == PieceKind::NaturalLine;
        let workers = match may_travel && is_portable(kind) {
            true if is_natural => self.room.natural_workers,
            true => self.room.workers,
            false => 0,
        };
        let drawing_cores = match self.room.drawing_cores {
            0 if workers == 0 => self.room.cores,
            some => some,
        };
        let fits_here = self.busy_cores() < self.room.cores
            && party.held.values().filter(|(_, place)| *place == Place::Here).count() < MAX_CORES_A_RENDER
            && (!is_portable(kind)
                || self.count(|kind, place| is_portable(kind) && *place == Place::Here) < drawing_cores)
            && (!is_natural || self.is_model_free());
        let in_lane = |kind, place: &Place| *place == Place::Workers && (kind == PieceKind::NaturalLine) == is_natural;
        if fits_here { Some(Place::Here) } else { (self.count(in_lane) < workers).then_some(Place::Workers) }
    }
}
