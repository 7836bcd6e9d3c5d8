//! Finding room on the floor: where to stand, and who has to make way.

use rw_cast::Gait;
use rw_ink::kurbo::{Point, Rect};
use rw_reading::{Pace, Target, Who};

use super::blocking::{Blocking, MAX_ON_STAGE};
use crate::frame::{Posture, State, facing_towards};

/// The least space that is left between people who have had to make way.
const SHOULDER_GAP: f64 = 6.0;

/// Closer than this, two people look about to kiss. A cast of more than `CLOSE_COMPANY` has to put up with it.
const PERSONAL_SPACE: f64 = 36.0;
const CLOSE_COMPANY: usize = 4;
/// How far those who open a scene stand over from the middle, for each who is still to come in.
const ROOM_FOR_A_LATECOMER: f64 = 140.0;

/// A stretch of floor, from left to right.
type Ground = (f64, f64);

/// A place to stand, and where others must go to leave it clear.
struct Opening {
    x: f64,
    shifts: Vec<(Who, f64)>,
    /// How far they go in all.
    bother: f64,
}

impl Blocking<'_> {
    pub fn is_standing(&self, who: Who) -> bool {
        self.people[&who].posture == Posture::Standing
    }

    pub fn body(&self, who: Who) -> Rect {
        self.people[&who].body(&self.role(who).figure)
    }

    /// The floor that is someone's own. One who lies in front of the others keeps only a place to stand up in.
    fn ground(&self, who: Who) -> Ground {
        let (at, half) = (self.people[&who].at, self.role(who).half_width);
        if self.is_standing(who) || self.people[&who].lies_in_front_of(self.stage.floor) {
            return (at.x - half, at.x + half);
        }
        let body = self.body(who);
        // Someone seated keeps most of the room that they need to get up in.
        (body.x0.min(at.x - half * 0.7), body.x1.max(at.x + half * 0.7))
    }

    /// The space that people like between them, which a crowd cannot have.
    pub fn elbow_room(&self) -> f64 {
        let by_cast = [190.0, 190.0, 190.0, 160.0, 130.0, 90.0, 80.0, 50.0];
        by_cast.get(self.scene.cast.len()).copied().unwrap_or(30.0)
    }

    fn standing_places(&self) -> impl Iterator<Item = f64> + use<> {
        let (left, right) = self.walk;
        (0..=((right - left) / 5.0) as u32).map(move |step| left + f64::from(step) * 5.0)
    }

    /// The best place to stand near `wanted`: never on anybody, and by choice `room` away from them and clear of the furniture.
    pub fn free_spot(&mut self, who: Who, wanted: f64, room: f64) -> Point {
        let half = self.role(who).half_width;
        let taken: Vec<_> = self.others(who).into_iter().map(|other| self.ground(other)).collect();
        let furniture = self.clutter();
        let gap = |x: f64, (from, to): Ground| (from - x - half).max(x - half - to);
        let cost = |x: f64| {
            let crowding: f64 = taken.iter().map(|ground| (room - gap(x, *ground)).max(0.0) * 4.0).sum();
            let clutter: f64 = furniture.iter().map(|ground| (-gap(x, *ground)).clamp(0.0, 160.0) * 2.0).sum();
            (x - wanted).abs() + crowding + clutter
        };
        let free = self.standing_places().filter(|x| taken.iter().all(|ground| gap(*x, *ground) >= 0.0));
        let best = free.map(|x| (cost(x), x)).min_by(|a, b| a.0.total_cmp(&b.0));
        let x = best.map_or_else(|| self.squeeze_in(who, wanted), |(_, x)| x);
        Point::new(x, self.stage.floor)
    }

    fn clutter(&self) -> Vec<Ground> {
        let seats = self.stage.seats.iter().map(|seat| seat.at).chain(self.stools.iter().copied());
        let tables = self.stage.surfaces.iter().filter(|surface| surface.floor > self.stage.floor - 60.0);
        let tables = tables.map(|table| (table.at.x - table.width / 2.0, table.at.x + table.width / 2.0));
        let fires =
            self.stage.things.iter().filter(|thing| thing.name == "fire" && thing.at.y > self.stage.floor - 140.0);
        seats.chain(fires.map(|fire| fire.at)).map(|at| (at.x - 70.0, at.x + 70.0)).chain(tables).collect()
    }

    /// What it would take for `who` to stand at `x`. Only people on their feet make way, and never `partner`.
    fn opening_at(&self, who: Who, x: f64, partner: Option<Who>) -> Option<Opening> {
        self.opening_with(who, x, partner, self.personal_space() + SHOULDER_GAP)
            .or_else(|| self.opening_with(who, x, partner, SHOULDER_GAP))
    }

    fn personal_space(&self) -> f64 {
        if self.scene.cast.len() <= CLOSE_COMPANY { PERSONAL_SPACE } else { 0.0 }
    }

    fn opening_with(&self, who: Who, x: f64, partner: Option<Who>, gap: f64) -> Option<Opening> {
        let (movable, fixed): (Vec<Who>, Vec<Who>) =
            self.others(who).into_iter().partition(|other| self.is_standing(*other) && Some(*other) != partner);
        let fixed: Vec<Ground> = fixed.into_iter().map(|other| self.ground(other)).collect();
        let in_the_way =
            |x: f64, half: f64| fixed.iter().find(|(from, to)| x + half > from + 0.01 && x - half < to - 0.01);
        let on_stage = |x: f64| (self.walk.0..=self.walk.1).contains(&x);
        if !on_stage(x) || in_the_way(x, self.role(who).half_width).is_some() {
            return None;
        }
        let mut opening = Opening { x, shifts: Vec::new(), bother: 0.0 };
        let own_x = |other: &Who| self.people[other].at.x;
        for side in [-1.0, 1.0] {
            let mut row: Vec<&Who> = movable.iter().filter(|other| (own_x(other) - x).signum() == side).collect();
            row.sort_by(|a, b| (own_x(a) * side).total_cmp(&(own_x(b) * side)));
            let mut edge = x + side * self.role(who).half_width;
            for other in row {
                let half = self.role(*other).half_width;
                let mut to = edge + side * (half + gap);
                if (own_x(other) - to) * side >= -SHOULDER_GAP {
                    break;
                }
                while let Some((left, right)) = in_the_way(to, half) {
                    to = if side < 0.0 { left - half } else { right + half };
                }
                on_stage(to).then_some(())?;
                opening.shifts.push((*other, to));
                opening.bother += (to - own_x(other)).abs();
                edge = to + side * half;
            }
        }
        Some(opening)
    }

    fn make_way(&mut self, shifts: Vec<(Who, f64)>) {
        for &(other, x) in &shifts {
            self.walk(other, Point::new(x, self.stage.floor), Gait::Walk, Pace::Normal);
        }
        shifts.into_iter().for_each(|(other, _)| self.face_company(other));
    }

    /// A place that a person has chosen, whatever furniture is behind it. Others make way.
    pub fn on_mark(&mut self, who: Who, x: f64) -> Point {
        let Some(Opening { x, shifts, .. }) = self.opening_at(who, x.clamp(self.walk.0, self.walk.1), None) else {
            return self.free_spot(who, x, 0.0);
        };
        self.make_way(shifts);
        Point::new(x, self.stage.floor)
    }

    /// No gap is wide enough, so the fewest steps are taken that open one.
    fn squeeze_in(&mut self, who: Who, wanted: f64) -> f64 {
        let cost = |opening: &Opening| opening.bother + (opening.x - wanted).abs();
        let openings = self.standing_places().step_by(4).filter_map(|x| self.opening_at(who, x, None));
        let Some(Opening { x, shifts, .. }) = openings.min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
            return self.close_ranks(who, wanted);
        };
        self.make_way(shifts);
        x
    }

    /// Even that is not enough, so everyone gets up and stands in an even row, with a place in it for `newcomer`.
    fn close_ranks(&mut self, newcomer: Who, wanted: f64) -> f64 {
        let mut row: Vec<(f64, Who)> =
            self.others(newcomer).into_iter().map(|who| (self.people[&who].at.x, who)).collect();
        row.push((wanted, newcomer));
        row.sort_by(|a, b| a.0.total_cmp(&b.0));
        let picture = self.wide.view().inflate(-50.0, 0.0);
        let bodies: f64 = row.iter().map(|(_, who)| 2.0 * self.role(*who).half_width).sum();
        let gap = (picture.width() - bodies) / row.len() as f64;
        let (mut edge, mut own, mut shifts) = (picture.x0 + gap / 2.0, wanted, Vec::new());
        for (_, who) in row {
            let half = self.role(who).half_width;
            if who == newcomer {
                own = edge + half;
            } else {
                shifts.push((who, edge + half));
            }
            edge += 2.0 * half + gap;
        }
        self.make_way(shifts);
        own
    }

    /// Moves anyone who stands on the ground that `who` has just taken, or uncomfortably near it.
    pub fn clear_ground(&mut self, who: Who) {
        for other in self.others(who) {
            let (own, theirs) = (self.ground(who), self.ground(other));
            let gap = (own.0 - theirs.1).max(theirs.0 - own.1);
            if self.is_standing(other) && gap < self.elbow_room() * 0.3 - 15.0 {
                let spot = self.free_spot(other, self.people[&other].at.x, self.elbow_room() * 0.7);
                self.make_way(vec![(other, spot.x)]);
            }
        }
    }

    /// Has someone who got up too near a neighbour step aside.
    pub fn step_clear(&mut self, who: Who) {
        let own = self.ground(who);
        let touches = |other: Who| {
            let theirs = self.ground(other);
            (theirs.0 - own.1).max(own.0 - theirs.1) + 0.5
                < if self.is_standing(other) { self.personal_space() } else { 0.0 }
        };
        if self.is_standing(who) && self.others(who).into_iter().any(touches) {
            let spot = self.free_spot(who, self.people[&who].at.x, self.elbow_room() * 0.3);
            self.make_way(vec![(who, spot.x)]);
        }
    }

    /// The two places `gap` away from `other`, with the side that suits someone coming from `from_x` first.
    fn sides_of(&self, who: Who, other: Who, from_x: f64, gap: f64) -> [f64; 2] {
        let ((left, right), half) = (self.ground(other), self.role(who).half_width);
        let state = &self.people[&other];
        // Nobody likes to be spoken to from behind their chair.
        let side = if self.is_standing(other) { from_x - state.at.x } else { state.ahead() };
        let places = [left - gap - half, right + gap + half];
        if side < 0.0 { places } else { [places[1], places[0]] }
    }

    /// Where `who` would stand to talk to `other`.
    pub fn beside(&mut self, who: Who, other: Who, from_x: f64, room: f64) -> Point {
        let [first, second] = self.sides_of(who, other, from_x, room);
        // Standing a little closer is better than walking round.
        let fits = (self.walk.0 - room * 0.5..=self.walk.1 + room * 0.5).contains(&first);
        self.free_spot(who, if fits { first } else { second }, room)
    }

    /// A place within `gap` of `other`, with nobody in between. Bystanders make way.
    pub fn next_to(&mut self, who: Who, other: Who, gap: f64) -> Point {
        let from = self.people[&who].at.x;
        let places = [gap, gap * 0.5, 0.0]
            .into_iter()
            .flat_map(|gap| self.sides_of(who, other, from, gap).into_iter().zip([0.0, 350.0]));
        let openings = places.filter_map(|(x, detour)| {
            let opening = self.opening_at(who, x, Some(other))?;
            Some(((opening.bother + detour) as i64, opening))
        });
        let Some((_, Opening { x, shifts, .. })) = openings.min_by_key(|(cost, _)| *cost) else {
            return self.beside(who, other, from, gap);
        };
        self.make_way(shifts);
        Point::new(x, self.stage.floor)
    }

    pub fn has_room_for(&mut self, who: Who) -> bool {
        let room = self.present().len() < MAX_ON_STAGE;
        if !room {
            let name = &self.role(who).name;
            self.problem(format!("The stage holds {MAX_ON_STAGE} people at once, so {name} is heard but not seen."));
        }
        room
    }

    /// Puts someone on stage as the scene opens, if they are not there already. False if it is full.
    pub fn place(&mut self, who: Who, mark: Option<f64>) -> bool {
        if !self.is_present(who) && self.has_room_for(who) {
            let (room, half) = (self.elbow_room(), self.role(who).half_width);
            let latecomers = (self.scene.cast.len() - self.scene.opening.len()).min(3) as f64;
            let door = self.door_for(None, false).map_or(0.0, |door| door.opening.center().x);
            let middle = 960.0 + (latecomers * ROOM_FOR_A_LATECOMER).copysign(960.0 - door);
            let first_of_a_row = middle - (self.scene.opening.len() as f64 - 1.0) * (half + room / 2.0);
            let at = match (mark, self.present().last()) {
                (Some(x), _) => self.on_mark(who, x),
                (None, Some(&other)) => {
                    let from_x = if self.people[&other].at.x > 1300.0 { self.walk.0 } else { self.walk.1 };
                    self.beside(who, other, from_x, room)
                }
                (None, None) => self.free_spot(who, first_of_a_row, room),
            };
            let held = self.first_prop(who);
            self.people.insert(who, State { held, ..State::standing(at, facing_towards(960.0 - at.x)) });
            self.feel(who, 0.0, rw_cast::Expression::Neutral);
        }
        self.is_present(who)
    }

    /// Where a target says to stand, if it says anything about that.
    pub fn destination(&mut self, who: Who, target: Option<&Target>, from_x: f64) -> Option<Point> {
        let room = self.elbow_room();
        match target? {
            Target::Person(other) if *other == who || !self.is_present(*other) => None,
            Target::Person(other) if self.is_present(who) => Some(self.next_to(who, *other, room * 0.7)),
            Target::Person(other) => Some(self.beside(who, *other, from_x, room * 0.7)),
            Target::Thing(words) => self.stage.thing(words).map(|thing| self.free_spot(who, thing.stand.x, room * 0.6)),
            _ => None,
        }
    }
}
