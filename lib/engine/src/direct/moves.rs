//! Getting about: walking, sitting, lying down and falling.

use rw_cast::{Expression, Facing, Gait, SIT_SECONDS};
use rw_ink::kurbo::{Point, Rect};
use rw_reading::{Beat, Pace, Target, Who};
use rw_sets::{ACTOR_SCALE, Bed, Seat, thing_name};
use rw_voice::Effect;

use super::blocking::Blocking;
use super::framing::Size;
use crate::frame::acting::{FALL_SECONDS, RISE_SECONDS, path_length, scale_at, time_to_cover};
use crate::frame::fixtures::STOOL_HEIGHT;
use crate::frame::{Act, Posture, State, facing_towards};

/// The lane in front of everybody, for getting past.
const PASSING_LANE: f64 = 34.0;
/// Nobody turns round to go less far than this: they step back.
const BACKWARD_STEP: f64 = 110.0;
/// A walk that would take more seconds than this is taken more briskly, up to a point.
const LONG_WALK: f64 = 2.6;
const BRISKEST: f64 = 1.35;
/// How far across the stage it is natural to go while coming down it from a door.
const EASY_SLANT: f64 = 380.0;
const LIE_SECONDS: f64 = 2.2;

impl<'a> Blocking<'a> {
    pub fn stand_up(&mut self, who: Who, pace: Pace) {
        self.wake(who);

        let seconds = match self.people[&who].posture {
            Posture::Standing => return,
            Posture::Seated(_) | Posture::Crouched => SIT_SECONDS,
            Posture::Lying(_) | Posture::SatUp(_) | Posture::Down => RISE_SECONDS,
        };
        self.cue(who, seconds * slowness(pace), Act::Take(Posture::Standing));
        self.show(Size::Full, &[who]);
    }

    /// Gets far enough up to use the hands.
    pub fn sit_up(&mut self, who: Who, pace: Pace) {
        match self.people[&who].posture {
            Posture::Lying(height) => {
                self.wake(who);
                self.cue(who, SIT_SECONDS * slowness(pace), Act::Take(Posture::SatUp(height)));
                self.show(Size::Full, &[who]);
            }
            Posture::Down => self.stand_up(who, pace),
            _ => {}
        }
    }

    pub fn crouch(&mut self, who: Who, pace: Pace) {
        self.stand_up(who, pace);
        self.unfold(who);
        self.cue(who, SIT_SECONDS * slowness(pace), Act::Take(Posture::Crouched));
        self.clear_ground(who);
        self.linger(who, 0.3, Size::Full);
    }

    pub fn wake(&mut self, who: Who) {
        if self.people[&who].asleep {
            self.cue(who, 0.4, Act::Sleep(false));
        }
    }

    pub fn walk(&mut self, who: Who, to: Point, gait: Gait, pace: Pace) {
        self.stand_up(who, Pace::Normal);
        if self.people[&who].at.distance(to) > 0.5 {
            let path = self.route(who, self.people[&who].at, to);
            self.travel(who, path, gait, pace);
        }
    }

    /// From a door in the back wall to `to`, at an easy slant and between the furniture.
    pub fn route_from_door(&self, who: Who, door: Point, to: Point) -> Vec<Point> {
        let crosses = |aisle: Point, piece: &Rect| {
            let along = (piece.y1 - door.y) / (aisle.y - door.y);
            (0.0..1.0).contains(&along) && (piece.x0 - 25.0..piece.x1 + 25.0).contains(&door.lerp(aisle, along).x)
        };
        let is_taken =
            |aisle: Point| self.others(who).iter().any(|other| (self.people[other].at.x - aisle.x).abs() < 170.0);
        let cost = |aisle: &Point| {
            let collisions = self.venue.furniture.iter().filter(|piece| crosses(*aisle, piece)).count()
                + usize::from(is_taken(*aisle));
            collisions * 1000 + ((aisle.x - door.x).abs() - EASY_SLANT).abs() as usize
        };
        let aisles = (0..=20).map(|step| Point::new(door.lerp(to, f64::from(step) / 20.0).x, self.stage.floor - 12.0));
        let aisle = aisles.min_by_key(cost).unwrap_or(to);
        [aisle].into_iter().chain(self.route(who, aisle, to)).collect()
    }

    /// Straight there, or round the front of whoever and whatever is in the way.
    pub fn route(&self, who: Who, from: Point, to: Point) -> Vec<Point> {
        let between = |x: f64| (from.x.min(to.x) + 20.0..from.x.max(to.x) - 20.0).contains(&x);
        let people = self.others(who).into_iter().map(|other| self.people[&other].at);
        let tables = self.stage.surfaces.iter().map(|surface| Point::new(surface.at.x, surface.floor));
        let obstacles = people.chain(tables).chain(self.stage.seats.iter().map(|seat| seat.at));
        if !obstacles.into_iter().any(|at| between(at.x) && at.y > from.y.min(to.y) - 8.0) {
            return vec![to];
        }
        let (lane, swerve) = (self.stage.floor + PASSING_LANE, (to.x - from.x) / 3.0);
        let swerve = |y: f64| swerve.clamp(-110.0 - (lane - y), 110.0 + (lane - y));
        vec![Point::new(from.x + swerve(from.y), lane), Point::new(to.x - swerve(to.y), lane), to]
    }

    pub fn journey_seconds(&self, who: Who, path: &[Point], gait: Gait, pace: Pace) -> f64 {
        let measures = self.role(who).figure.measures();
        let speed = if gait == Gait::Run { measures.run_speed } else { measures.walk_speed };
        let seconds = path_length(self.people[&who].at, path) / (speed * ACTOR_SCALE);
        seconds / (seconds / LONG_WALK).clamp(1.0, BRISKEST) * slowness(pace) + 0.3
    }

    pub fn travel(&mut self, who: Who, path: Vec<Point>, gait: Gait, pace: Pace) {
        let (from, to) = (self.people[&who].at, path[path.len() - 1]);
        let seconds = self.journey_seconds(who, &path, gait, pace);
        if from.distance(to) < BACKWARD_STEP {
            self.cue(who, seconds, Act::Travel(Gait::Walk, path));
            return self.show(Size::Two, &[who]);
        }
        self.look(who, self.clock(who), None);
        self.unfold(who);
        self.face(who, to.x);
        let (length, figure) = (path_length(from, &path) / scale_at(from), &self.role(who).figure);
        let start = self.cue(who, seconds, Act::Travel(gait, path));
        let footfalls = figure.footfalls(gait, length).map(|covered| start + time_to_cover(covered / length, seconds));
        self.step.sounds.extend(footfalls.map(|at| (at, Effect::Step)));
        self.show(Size::Full, &[who]);

        let eyes = self.eyes(who);
        for other in self.others(who) {
            if self.clock(other) == 0.0 && !self.people[&other].asleep {
                self.look(other, start + 0.3, Some(Point::new(from.x, eyes.y)));
                let passes = (self.people[&other].at.x - from.x) / (to.x - from.x);
                self.look(other, start + seconds * if (0.0..1.0).contains(&passes) { passes } else { 0.6 }, Some(eyes));
            }
        }
    }

    pub fn sit(&mut self, who: Who, beat: Option<&Beat>) {
        let target = beat.and_then(|beat| beat.target.as_ref());
        let posture = self.people[&who].posture;
        let goes_elsewhere = matches!(target, Some(Target::Thing(words)) if thing_name(words) != Some("bed"));
        if matches!(posture, Posture::Seated(_)) || posture.bed().is_some() && !goes_elsewhere {
            return self.sit_up(who, beat.map_or(Pace::Normal, |beat| beat.pace));
        }
        self.stand_up(who, Pace::Normal);
        let (spot, way, height) = match self.free_seat(who, target) {
            Some(seat) => (self.before_seat(who, seat), facing(seat.facing), seat.height / ACTOR_SCALE),
            None => {
                let spot = self.free_spot(who, self.people[&who].at.x, 60.0);
                let state = State::standing(
                    spot,
                    facing_towards(self.nearest(who).map_or(960.0, |other| self.people[&other].at.x) - spot.x),
                );
                let stool = Point::new(
                    spot.x - state.ahead() * self.role(who).figure.measures().seat_offset * ACTOR_SCALE,
                    spot.y,
                );
                self.stools.retain(|other| other.distance(stool) > 1.0);
                self.stools.push(stool);
                (spot, state.facing, STOOL_HEIGHT)
            }
        };
        self.walk(who, spot, Gait::Walk, Pace::Normal);
        self.look(who, self.clock(who), None);
        self.face(who, spot.x + 100.0 * way.sign());
        self.cue(
            who,
            SIT_SECONDS * slowness(beat.map_or(Pace::Normal, |beat| beat.pace)),
            Act::Take(Posture::Seated(height)),
        );
        self.clear_ground(who);
        self.face_company(who);
        self.show(Size::Full, &[who]);
    }

    /// Where the feet go for the hips to land on `seat`.
    fn before_seat(&self, who: Who, seat: &Seat) -> Point {
        let offset = self.role(who).figure.measures().seat_offset * scale_at(seat.at);
        Point::new(seat.at.x + offset * facing(seat.facing).sign(), seat.at.y)
    }

    /// The seat that is named, or is at the thing or beside the person named, or else the nearest.
    fn free_seat(&self, who: Who, target: Option<&Target>) -> Option<&Seat> {
        let (name, near) = match target {
            Some(Target::Thing(words)) => (thing_name(words), self.stage.thing(words).map(|thing| thing.at.x)),
            Some(Target::Person(other)) => (None, self.people.get(other).map(|state| state.at.x)),
            _ => (None, None),
        };
        let near = near.unwrap_or(self.people[&who].at.x);
        let is_free = |seat: &&Seat| {
            let posture = Posture::Seated(seat.height / ACTOR_SCALE);
            let body = State { posture, ..State::standing(self.before_seat(who, seat), facing(seat.facing)) }
                .body(&self.role(who).figure);
            // Neighbours on a bench may touch, and knees may go behind the next person.
            let mut settled = self.others(who).into_iter().filter(|other| !self.is_standing(*other));
            settled.all(|other| {
                let apart = if matches!(self.people[&other].posture, Posture::Seated(_)) { 0.4 } else { 0.5 };
                (self.body(other).center().x - body.center().x).abs()
                    > apart * (self.body(other).width() + body.width())
            })
        };
        let rank = |seat: &&Seat| {
            (name != Some(seat.name.as_str()), if self.stage.seated { 0 } else { (seat.at.x - near).abs() as i64 })
        };
        self.stage.seats.iter().filter(is_free).min_by_key(rank)
    }

    /// On the bed or sofa that is named or free, or else on the floor.
    pub fn lie_down(&mut self, who: Who, beat: &Beat) {
        if self.people[&who].posture.is_flat() {
            return;
        }
        self.hang_up(who);
        if let Posture::SatUp(height) = self.people[&who].posture {
            self.cue(who, SIT_SECONDS * slowness(beat.pace), Act::Take(Posture::Lying(height)));
            return self.linger(who, 0.3, Size::Full);
        }
        self.stand_up(who, Pace::Normal);
        self.unfold(who);
        let height = match self.free_bed(who, beat) {
            Some(bed) => {
                self.walk(who, bed.at, Gait::Walk, Pace::Normal);
                self.face(who, bed.at.x + 100.0 * facing(bed.facing).sign());
                bed.height / ACTOR_SCALE
            }
            None => {
                self.find_floor(who);
                0.0
            }
        };
        self.look(who, self.clock(who), None);
        self.cue(who, LIE_SECONDS * slowness(beat.pace), Act::Take(Posture::Lying(height)));
        self.clear_ground(who);
        self.linger(who, 0.3, Size::Full);
    }

    pub fn free_bed(&self, who: Who, beat: &Beat) -> Option<&'a Bed> {
        let named = match &beat.target {
            Some(Target::Thing(words)) => Some(thing_name(words)?),
            Some(Target::Down) => return None,
            _ => None,
        };
        let is_free = |bed: &&Bed| {
            self.others(who)
                .into_iter()
                .all(|other| self.is_standing(other) || (self.people[&other].at.x - bed.at.x).abs() > 480.0)
        };
        self.stage.beds.iter().filter(is_free).find(|bed| named.is_none_or(|name| name == bed.name))
    }

    /// Turns to lie on whichever side has more clear floor, and steps in front of the others if neither has enough.
    fn find_floor(&mut self, who: Who) {
        let State { at, facing, .. } = self.people[&who];
        let picture = self.wide.view().inflate(-70.0, 0.0);
        let lying =
            |facing| State { posture: Posture::Down, ..State::standing(at, facing) }.body(&self.role(who).figure);
        let trodden = |facing| {
            self.others(who).into_iter().map(|other| self.body(other).intersect(lying(facing)).width()).sum::<f64>()
        };
        let inwards = |facing| (picture.x0 - lying(facing).x0).max(0.0) - (lying(facing).x1 - picture.x1).max(0.0);
        let turned = facing_towards(-facing.sign());
        let trouble = |facing| trodden(facing) + inwards(facing).abs() * 50.0;
        let best = if trouble(turned) < trouble(facing) { turned } else { facing };
        if trouble(best) > 0.0 || at.y < self.stage.floor {
            let spot = Point::new(at.x + inwards(best), self.stage.floor + PASSING_LANE * 0.6);
            self.walk(who, spot, Gait::Walk, Pace::Fast);
        }
        self.face(who, self.people[&who].at.x + 100.0 * best.sign());
    }

    pub fn fall(&mut self, who: Who, pace: Pace) {
        if self.people[&who].posture == Posture::Down {
            return;
        }
        self.hang_up(who);
        self.stand_up(who, Pace::Fast);
        self.find_floor(who);
        self.look(who, self.clock(who), None);
        self.wait_until(who, 0.3);
        let start = self.cue(who, FALL_SECONDS * slowness(pace), Act::Take(Posture::Down));
        let lands = start + FALL_SECONDS * 0.5;
        let eyes = self.eyes(who);
        for other in self.others(who) {
            if !self.people[&other].asleep {
                self.look(other, lands, Some(eyes));
                if pace != Pace::Slow {
                    self.feel(other, lands, Expression::Surprised);
                }
            }
        }
        if pace != Pace::Slow {
            self.step.sounds.push((lands, Effect::Thud));
        }
        self.linger(who, 0.6, Size::Full);
    }
}

fn facing(of_furniture: rw_sets::Facing) -> Facing {
    if of_furniture == rw_sets::Facing::Left { Facing::Left } else { Facing::Right }
}

/// How many times as long a movement takes.
pub(super) fn slowness(pace: Pace) -> f64 {
    match pace {
        Pace::Slow => 1.35,
        Pace::Normal => 1.0,
        Pace::Fast => 0.75,
    }
}
