//! Coming and going, by the door or by the wings.

use rw_cast::{Gait, Stance};
use rw_ink::kurbo::Point;
use rw_reading::{Beat, Pace, Side, Target, Who};
use rw_sets::{Doorway, thing_name};
use rw_voice::Effect;

use super::blocking::Blocking;
use super::framing::Size;
use super::manner::expression;
use crate::frame::fixtures::DOOR_SWING_SECONDS;
use crate::frame::{Act, OpenDoor, State, facing_towards};

/// How far beyond the picture's edge a person is out of sight, and beyond a door's jamb.
const PAST_THE_EDGE: f64 = 190.0;
const PAST_THE_JAMB: f64 = 120.0;
/// Seconds between people who use the same way in or out.
const FILE_GAP: f64 = 0.9;
/// How long a door stays open for someone who is walking through it.
const HELD_OPEN: f64 = 1.5;

impl Blocking<'_> {
    /// The door, unless the writer names a side. Out of doors it takes a reason: the writer names it, or someone `goes_inside`.
    pub fn door_for(&self, beat: Option<&Beat>, goes_inside: bool) -> Option<Doorway> {
        let named = matches!(beat.and_then(|beat| beat.target.as_ref()), Some(Target::Thing(words)) if thing_name(words) == Some("door"));
        let suits = beat.is_none_or(|beat| beat.side.is_none()) && (!self.venue.outdoors || named || goes_inside);
        self.stage.exits.iter().find_map(|exit| exit.doorway).filter(|_| suits)
    }

    fn wing(&self, left: bool) -> Point {
        let picture = self.wide.view();
        Point::new(if left { picture.x0 - PAST_THE_EDGE } else { picture.x1 + PAST_THE_EDGE }, self.stage.floor)
    }

    /// Holds the door open from `from` to `until`, along with whoever else uses it in this step.
    fn open_door(&mut self, door: Doorway, from: f64, until: f64) {
        let from = from.max(0.0);
        if self.step.door.is_none() {
            self.step.sounds.push((from, Effect::Door));
        }
        let during =
            self.step.door.as_ref().map_or(from..until, |open| open.during.start.min(from)..open.during.end.max(until));
        self.step.seconds = self.step.seconds.max(during.end);
        self.step.door = Some(OpenDoor { opening: door.opening, during });
    }

    /// Brings someone on by the door or from a wing. False if the stage is full.
    pub fn enter(&mut self, who: Who, beat: Option<&Beat>, gait: Gait) -> bool {
        if self.is_present(who) || !self.has_room_for(who) {
            return self.is_present(who);
        }
        if self.people.contains_key(&who) {
            self.next_step(self.step.line);
        }
        let (side, pace) = beat.map_or((None, Pace::Normal), |beat| (beat.side, beat.pace));
        let door = self.door_for(beat, false);
        let earlier: Vec<f64> = self.step.before.values().filter(|state| !state.seen).map(|state| state.at.x).collect();
        let crowd: f64 = self.present().iter().map(|other| self.people[other].at.x - 960.0).sum();
        let wing =
            self.wing(side.map_or(earlier.first().map_or(crowd >= 0.0, |x| *x < 960.0), |side| side == Side::Left));
        let threshold = door.map(threshold);
        let to = self.landing(who, beat, threshold.unwrap_or(wing).x);

        let ahead = (to.x - threshold.unwrap_or(wing).x).signum();
        let start = door.map_or(wing, |door| behind(door, -ahead));
        let state = State { seen: false, held: self.first_prop(who), ..State::standing(start, facing_towards(ahead)) };
        self.step.before.insert(who, state.clone());
        self.people.insert(who, state);
        self.wait_until(who, earlier.len() as f64 * FILE_GAP + if door.is_some() { 0.15 } else { 0.0 });
        let appears = self.cue(who, 0.0, Act::Appear);
        if let Some(mood) = beat.and_then(|beat| beat.mood) {
            self.stand_like(who, appears, expression(mood), Stance::Relaxed);
        }
        let path = match threshold {
            Some(door) => [vec![door], self.route_from_door(who, door, to)].concat(),
            None => self.route(who, start, to),
        };
        self.travel(who, path, gait, pace);
        if let Some(door) = door {
            self.open_door(door, appears - 0.15, self.clock(who).min(appears + HELD_OPEN) + DOOR_SWING_SECONDS);
        }
        self.face_company(who);
        self.linger(who, 0.2, Size::Wide);
        if self.stage.seated {
            self.sit(who, None);
        }
        true
    }

    /// Where someone who comes in at `from_x` stops.
    fn landing(&mut self, who: Who, beat: Option<&Beat>, from_x: f64) -> Point {
        if let Some(x) = self.production.directions.mark(self.scene.line, who) {
            return self.on_mark(who, x);
        }
        if let Some(spot) = self.destination(who, beat.and_then(|beat| beat.target.as_ref()), from_x) {
            return spot;
        }
        let room = self.elbow_room();
        match self.present().into_iter().min_by_key(|other| (self.people[other].at.x - from_x).abs() as i64) {
            Some(other) => self.joining(who, other, from_x, room),
            // The first to come leaves room behind for the rest.
            None => self.free_spot(
                who,
                960.0 + (self.scene.cast.len().min(4) as f64 - 1.0) * 150.0_f64.copysign(960.0 - from_x),
                room,
            ),
        }
    }

    /// Where someone who comes in at `from_x` stands to join the company, of whom `other` is the nearest.
    fn joining(&mut self, who: Who, other: Who, from_x: f64, room: f64) -> Point {
        let spot = self.beside(who, other, from_x, room);
        let is_passed = |person: &&Who| (self.people[person].at.x - from_x).abs() < (spot.x - from_x).abs();
        let (passed, inwards) =
            (self.present().iter().filter(is_passed).count(), (self.people[&other].at.x - from_x).signum());
        let one_over = inwards * (self.role(other).half_width + room + self.role(who).half_width);
        match passed {
            // Two people do not talk at the very edge of an empty picture.
            0 if self.scene.cast.len() == 2 && (spot.x - 960.0).abs() > 720.0 => {
                self.free_spot(who, self.people[&other].at.x + one_over, room)
            }
            0 | 1 => spot,
            // Going round to face someone seated is not worth crossing in front of everybody.
            _ => self.free_spot(who, self.people[&other].at.x - one_over, room),
        }
    }

    pub fn exit(&mut self, who: Who, beat: &Beat, gait: Gait) {
        self.stand_up(who, beat.pace);
        let from = self.people[&who].at;
        let earlier: Vec<f64> = self.people.values().filter(|state| !state.seen).map(|state| state.at.x).collect();
        if let Some(door) = self.door_for(Some(beat), self.bound_indoors.contains(&who)) {
            let mut path: Vec<Point> =
                self.route_from_door(who, threshold(door), from).into_iter().rev().skip(1).collect();
            path.extend([threshold(door), behind(door, (threshold(door).x - from.x).signum())]);
            // Each waits until the one before is through.
            let last_out = self.step.door.as_ref().map_or(0.0, |open| open.during.end - DOOR_SWING_SECONDS + FILE_GAP);
            self.wait_until(who, last_out - self.journey_seconds(who, &path, gait, beat.pace));
            self.travel(who, path, gait, beat.pace);
            self.open_door(
                door,
                self.clock(who) - HELD_OPEN - 2.0 * DOOR_SWING_SECONDS,
                self.clock(who) + DOOR_SWING_SECONDS,
            );
        } else {
            let left = beat.side.map_or(earlier.first().copied().unwrap_or(from.x) < 960.0, |side| side == Side::Left);
            let path = self.route(who, from, self.wing(left));
            self.travel(who, path, gait, beat.pace);
        }
        self.cue(who, 0.0, Act::Vanish);
        self.show(Size::Wide, &[]);
    }
}

fn threshold(door: Doorway) -> Point {
    Point::new(door.opening.center().x, door.opening.y1)
}

/// Out of sight behind the wall, to the left (-1) or right (1) of the door.
fn behind(door: Doorway, side: f64) -> Point {
    threshold(door) + (side * (door.opening.width() / 2.0 + PAST_THE_JAMB), 0.0)
}
