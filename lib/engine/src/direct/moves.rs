//! Getting about: finding room to stand, walking, coming and going, sitting and falling.

use rw_cast::{Facing, Gait, SIT_SECONDS, Stance};
use rw_ink::kurbo::{Point, Rect};
use rw_reading::{Beat, Pace, Side, Target, What, Who};
use rw_sets::{ACTOR_SCALE, Doorway, STAGE, Seat, thing_name};
use rw_voice::Effect;

use super::blocking::{Blocking, MAX_ON_STAGE};
use super::framing::Size;
use crate::frame::acting::{FALL_SECONDS, RISE_SECONDS, path_length, scale_at};
use crate::frame::fixtures::{DOOR_SWING_SECONDS, STOOL_HEIGHT};
use crate::frame::{Act, OpenDoor, Posture, State, facing_towards};

/// How far beyond the picture's edge, or a door's jamb, a person is out of sight.
const OUT_OF_SIGHT: f64 = 190.0;
/// The lane in front of everybody, for getting past.
const PASSING_LANE: f64 = 34.0;
/// Seconds between people who use the same way in or out.
const FILE_GAP: f64 = 0.75;

impl Blocking<'_> {
    pub fn is_standing(&self, who: Who) -> bool {
        self.people[&who].posture == Posture::Standing
    }

    pub fn body(&self, who: Who) -> Rect {
        self.people[&who].body(&self.role(who).figure)
    }

    /// Half the width that someone standing needs, whichever way they turn.
    fn half_width(&self, who: Who) -> f64 {
        let body = State::standing(Point::new(0.0, self.stage.floor), Facing::Right)
            .body(&self.role(who).figure);
        body.x1.max(-body.x0)
    }

    /// The stretch of floor that is someone's own.
    fn ground(&self, who: Who) -> (f64, f64) {
        let (x, half, body) = (self.people[&who].at.x, self.half_width(who), self.body(who));
        if self.is_standing(who) { (x - half, x + half) } else { (body.x0, body.x1) }
    }

    /// The space that people like between them, which a crowd cannot have.
    pub fn elbow_room(&self) -> f64 {
        [190.0, 190.0, 190.0, 150.0, 120.0, 80.0, 50.0]
            .get(self.scene.cast.len())
            .copied()
            .unwrap_or(16.0)
    }

    /// The best place to stand near `wanted`: never on anybody, and by choice `room` away from them and clear of the furniture.
    pub fn free_spot(&mut self, who: Who, wanted: f64, room: f64) -> Point {
        let half = self.half_width(who);
        let taken: Vec<_> = self.others(who).into_iter().map(|other| self.ground(other)).collect();
        let seats = self
            .stage
            .seats
            .iter()
            .map(|seat| seat.at)
            .chain(self.stools.iter().copied())
            .map(|at| (at.x - 70.0, at.x + 70.0));
        let tables =
            self.stage.surfaces.iter().filter(|surface| surface.floor > self.stage.floor - 60.0);
        let furniture: Vec<_> = seats
            .chain(
                tables
                    .map(|table| (table.at.x - table.width / 2.0, table.at.x + table.width / 2.0)),
            )
            .collect();
        let gap = |x: f64, (from, to): (f64, f64)| (from - x - half).max(x - half - to);
        let cost = |x: f64| {
            let crowding: f64 =
                taken.iter().map(|ground| (room - gap(x, *ground)).max(0.0) * 4.0).sum();
            let clutter: f64 =
                furniture.iter().map(|ground| (-gap(x, *ground)).clamp(0.0, 120.0) * 2.0).sum();
            (x - wanted).abs() + crowding + clutter
        };
        let (left, right) = self.stage.walk;
        let spots = (0..=((right - left) / 5.0) as u32).map(|step| left + f64::from(step) * 5.0);
        let free = spots.filter(|x| taken.iter().all(|ground| gap(*x, *ground) >= 0.0));
        let x = free
            .min_by(|a, b| cost(*a).total_cmp(&cost(*b)))
            .unwrap_or_else(|| self.close_ranks(who, wanted));
        Point::new(x, self.stage.floor)
    }

    /// No gap is wide enough, so everyone gets up and stands in an even row, with a place in it for `newcomer`.
    fn close_ranks(&mut self, newcomer: Who, wanted: f64) -> f64 {
        let mut row: Vec<(f64, Who)> =
            self.others(newcomer).into_iter().map(|who| (self.people[&who].at.x, who)).collect();
        row.push((wanted, newcomer));
        row.sort_by(|a, b| a.0.total_cmp(&b.0));
        let bodies: f64 = row.iter().map(|(_, who)| 2.0 * self.half_width(*who)).sum();
        let gap = (STAGE.width() - 40.0 - bodies) / row.len() as f64;
        let (mut edge, mut own) = (20.0 + gap / 2.0, wanted);
        for (_, who) in row {
            let half = self.half_width(who);
            if who == newcomer {
                own = edge + half;
            } else {
                self.walk(who, Point::new(edge + half, self.stage.floor), Gait::Walk, Pace::Normal);
            }
            edge += 2.0 * half + gap;
        }
        own
    }

    /// Moves anyone standing on the ground that `who` has just taken.
    fn clear_ground(&mut self, who: Who) {
        for other in self.others(who) {
            let (own, theirs) = (self.ground(who), self.ground(other));
            if own.0 < theirs.1 && theirs.0 < own.1 {
                let spot = self.free_spot(other, self.people[&other].at.x, 30.0);
                self.walk(other, spot, Gait::Walk, Pace::Normal);
                self.face_company(other);
            }
        }
    }

    /// Where `who` would stand to talk to `other`, on the side that they come from.
    pub fn beside(&mut self, who: Who, other: Who, from_x: f64, room: f64) -> Point {
        let ((left, right), half) = (self.ground(other), self.half_width(who));
        let (on_the_left, on_the_right) = (left - room - half, right + room + half);
        // Nobody likes to be spoken to from behind their chair.
        let side = if self.is_standing(other) {
            from_x - self.people[&other].at.x
        } else {
            self.people[&other].ahead()
        };
        let fits_left = on_the_left >= self.stage.walk.0;
        self.free_spot(
            who,
            if (side < 0.0 && fits_left) || on_the_right > self.stage.walk.1 {
                on_the_left
            } else {
                on_the_right
            },
            room,
        )
    }

    fn has_room_for(&mut self, who: Who) -> bool {
        let room = self.present().len() < MAX_ON_STAGE;
        if !room {
            self.problem(format!(
                "The stage holds {MAX_ON_STAGE} people at once, so {} is heard but not seen.",
                self.role(who).name
            ));
        }
        room
    }

    /// Puts someone on stage as the scene opens, if they are not there already. False if it is full.
    pub fn place(&mut self, who: Who, mark: Option<f64>) -> bool {
        if !self.is_present(who) && self.has_room_for(who) {
            let (room, half) = (self.elbow_room(), self.half_width(who));
            let at = match (mark, self.present().last()) {
                (Some(x), _) => self.free_spot(who, x, 0.0),
                (None, Some(&other)) => self.beside(
                    who,
                    other,
                    if self.people[&other].at.x > 1300.0 { 0.0 } else { STAGE.x1 },
                    room,
                ),
                (None, None) => self.free_spot(
                    who,
                    960.0 - (self.scene.opening.len() as f64 - 1.0) * (half + room / 2.0),
                    room,
                ),
            };
            let held = self.first_prop(who);
            self.people
                .insert(who, State { held, ..State::standing(at, facing_towards(960.0 - at.x)) });
            self.feel(who, 0.0, rw_cast::Expression::Neutral, 0);
        }
        self.is_present(who)
    }

    /// Where a target says to stand, if it says anything about that.
    pub fn destination(&mut self, who: Who, target: Option<&Target>, from_x: f64) -> Option<Point> {
        let room = self.elbow_room();
        match target? {
            Target::Person(other) if *other != who && self.is_present(*other) => {
                Some(self.beside(who, *other, from_x, room * 0.7))
            }
            Target::Thing(words) => {
                self.stage.thing(words).map(|thing| self.free_spot(who, thing.stand.x, room * 0.4))
            }
            _ => None,
        }
    }

    pub fn stand_up(&mut self, who: Who, pace: Pace) {
        self.wake(who);
        self.lying.retain(|other| *other != who);
        let seconds = match self.people[&who].posture {
            Posture::Standing => return,
            Posture::Seated(_) => SIT_SECONDS,
            Posture::Down => RISE_SECONDS,
        };
        self.cue(who, seconds * slowness(pace), Act::Take(Posture::Standing));
        self.show(Size::Full, &[who]);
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

    /// Straight there, or round the front of whoever and whatever is in the way.
    fn route(&self, who: Who, from: Point, to: Point) -> Vec<Point> {
        let between = |x: f64| (from.x.min(to.x) + 20.0..from.x.max(to.x) - 20.0).contains(&x);
        let people = self.others(who).into_iter().map(|other| self.people[&other].at);
        let tables =
            self.stage.surfaces.iter().map(|surface| Point::new(surface.at.x, surface.floor));
        let obstacles = people.chain(tables).chain(self.stage.seats.iter().map(|seat| seat.at));
        if !obstacles.into_iter().any(|at| between(at.x) && at.y > from.y.min(to.y) - 8.0) {
            return vec![to];
        }
        let (lane, swerve) = (self.stage.floor + PASSING_LANE, (to.x - from.x) / 3.0);
        let swerve = |y: f64| swerve.clamp(-110.0 - (lane - y), 110.0 + (lane - y));
        vec![Point::new(from.x + swerve(from.y), lane), Point::new(to.x - swerve(to.y), lane), to]
    }

    fn travel(&mut self, who: Who, path: Vec<Point>, gait: Gait, pace: Pace) {
        let (from, to) = (self.people[&who].at, path[path.len() - 1]);
        self.look(who, self.clock(who), None);
        self.stand_like(who, self.clock(who), self.people[&who].mood, Stance::Relaxed);
        self.face(who, to.x);
        let measures = self.role(who).figure.measures();
        let speed = if gait == Gait::Run { measures.run_speed } else { measures.walk_speed }
            * ACTOR_SCALE
            / slowness(pace);
        let seconds = path_length(from, &path) / speed + 0.3;
        let start = self.cue(who, seconds, Act::Travel(gait, path));
        self.show(Size::Full, &[who]);

        let eyes = self.eyes(who);
        for other in self.others(who) {
            if self.clock(other) == 0.0 && !self.people[&other].asleep {
                self.look(other, start + 0.3, Some(Point::new(from.x, eyes.y)));
                let passes = (self.people[&other].at.x - from.x) / (to.x - from.x);
                self.look(
                    other,
                    start + seconds * if (0.0..1.0).contains(&passes) { passes } else { 0.6 },
                    Some(eyes),
                );
            }
        }
    }

    /// The door, if someone can use it: the writer names no side, and they fit through.
    fn door_for(&self, who: Who, side: Option<Side>) -> Option<Doorway> {
        let door =
            self.stage.exits.iter().find_map(|exit| exit.doorway).filter(|_| side.is_none())?;
        let height =
            self.role(who).figure.measures().height * scale_at(Point::new(0.0, door.opening.y1));
        (height <= door.opening.height() + 12.0).then_some(door)
    }

    /// Holds the door open from `from` to `until`, along with whoever else uses it in this step.
    fn open_door(&mut self, door: Doorway, from: f64, until: f64) {
        let from = from.max(0.0);
        if self.step.door.is_none() {
            self.step.sounds.push((from, Effect::Door));
        }
        let during =
            self.step.door.as_ref().map_or(from..until, |open| {
                open.during.start.min(from)..open.during.end.max(until)
            });
        self.step.seconds = self.step.seconds.max(during.end);
        self.step.door = Some(OpenDoor { opening: door.opening, leaf: door.leaf, during });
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
        let door = self.door_for(who, side);
        let earlier: Vec<f64> =
            self.step.before.values().filter(|state| !state.seen).map(|state| state.at.x).collect();
        let crowd: f64 = self.present().iter().map(|other| self.people[other].at.x - 960.0).sum();
        let from_left = side.map_or(earlier.first().map_or(crowd >= 0.0, |x| *x < 960.0), |side| {
            side == Side::Left
        });
        let wing = if from_left { -OUT_OF_SIGHT } else { STAGE.x1 + OUT_OF_SIGHT };
        let from_x = door.map_or(wing, |door| door.opening.center().x);

        let room = self.elbow_room();
        let mark = self
            .production
            .directions
            .mark(self.scene.line, who)
            .map(|x| self.free_spot(who, x, 0.0));
        let to = mark
            .or_else(|| self.destination(who, beat.and_then(|beat| beat.target.as_ref()), from_x))
            .unwrap_or_else(|| {
                let nearest = self
                    .present()
                    .into_iter()
                    .min_by_key(|other| (self.people[other].at.x - from_x).abs() as i64);
                match nearest {
                    Some(other) => self.beside(who, other, from_x, room),
                    None => self.free_spot(
                        who,
                        960.0
                            + if self.scene.cast.len() > 1 {
                                150.0_f64.copysign(960.0 - from_x)
                            } else {
                                0.0
                            },
                        room,
                    ),
                }
            });

        let ahead = if to.x < from_x { -1.0 } else { 1.0 };
        let threshold = door.map(|door| Point::new(from_x, door.opening.y1));
        let start = door.map_or(Point::new(wing, self.stage.floor), |door| {
            Point::new(
                from_x - ahead * (door.opening.width() / 2.0 + OUT_OF_SIGHT * 0.7),
                door.opening.y1,
            )
        });
        let state = State {
            seen: false,
            held: self.first_prop(who),
            ..State::standing(start, facing_towards(ahead))
        };
        self.step.before.insert(who, state.clone());
        self.people.insert(who, state);
        self.wait_until(
            who,
            earlier.len() as f64 * FILE_GAP + if door.is_some() { 0.15 } else { 0.0 },
        );
        let appears = self.cue(who, 0.0, Act::Appear);
        if let Some(mood) = beat.and_then(|beat| beat.mood) {
            self.stand_like(who, appears, super::speech::expression(mood), Stance::Relaxed);
        }
        let path =
            threshold.into_iter().chain(self.route(who, threshold.unwrap_or(start), to)).collect();
        self.travel(who, path, gait, pace);
        match door {
            Some(door) => self.open_door(
                door,
                appears - 0.15,
                self.clock(who).min(appears + 2.2) + DOOR_SWING_SECONDS,
            ),
            None if earlier.is_empty() => self.step.sounds.push((appears + 0.2, Effect::Steps)),
            None => {}
        }
        self.face_company(who);
        self.show(Size::Wide, &[]);
        if self.stage.seated {
            self.sit(who, None);
        }
        true
    }

    pub fn exit(&mut self, who: Who, beat: &Beat, gait: Gait) {
        self.stand_up(who, beat.pace);
        let from = self.people[&who].at;
        let earlier: Vec<f64> =
            self.people.values().filter(|state| !state.seen).map(|state| state.at.x).collect();
        if let Some(door) = self.door_for(who, beat.side) {
            let threshold = Point::new(door.opening.center().x, door.opening.y1);
            let ahead = if threshold.x < from.x { -1.0 } else { 1.0 };
            let mut path = self.route(who, from, threshold);
            path.push(Point::new(
                threshold.x + ahead * (door.opening.width() / 2.0 + OUT_OF_SIGHT * 0.7),
                threshold.y,
            ));
            self.wait_until(who, earlier.len() as f64 * FILE_GAP);
            self.travel(who, path, gait, beat.pace);
            self.open_door(door, self.clock(who) - 2.0, self.clock(who) + DOOR_SWING_SECONDS);
        } else {
            let left =
                beat.side.map_or(earlier.first().copied().unwrap_or(from.x) < 960.0, |side| {
                    side == Side::Left
                });
            let wing = Point::new(
                if left { -OUT_OF_SIGHT } else { STAGE.x1 + OUT_OF_SIGHT },
                self.stage.floor,
            );
            // Those who leave together are already past, so nobody swerves round them.
            let path = self.route(who, from, wing);
            if earlier.is_empty() {
                self.step.sounds.push((self.clock(who) + 0.3, Effect::Steps));
            }
            self.travel(who, path, gait, beat.pace);
        }
        self.cue(who, 0.0, Act::Vanish);
        self.show(Size::Wide, &[]);
    }

    pub fn sit(&mut self, who: Who, beat: Option<&Beat>) {
        let target = beat.and_then(|beat| beat.target.as_ref());
        if matches!(self.people[&who].posture, Posture::Seated(_)) {
            return;
        }
        self.stand_up(who, Pace::Normal);
        let (spot, facing, height) = match self.free_seat(who, target) {
            Some(seat) => {
                (self.before_seat(who, seat), seat_facing(seat), seat.height / ACTOR_SCALE)
            }
            None => {
                let spot = self.free_spot(who, self.people[&who].at.x, 60.0);
                let state = State::standing(
                    spot,
                    facing_towards(
                        self.nearest(who).map_or(960.0, |other| self.people[&other].at.x) - spot.x,
                    ),
                );
                let stool = Point::new(
                    spot.x
                        - state.ahead()
                            * self.role(who).figure.measures().seat_offset
                            * ACTOR_SCALE,
                    spot.y,
                );
                self.stools.retain(|other| other.distance(stool) > 1.0);
                self.stools.push(stool);
                (spot, state.facing, STOOL_HEIGHT)
            }
        };
        self.walk(who, spot, Gait::Walk, Pace::Normal);
        self.face(who, spot.x + 100.0 * State::standing(spot, facing).ahead());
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
        Point::new(
            seat.at.x + offset * State::standing(seat.at, seat_facing(seat)).ahead(),
            seat.at.y,
        )
    }

    /// The seat that is named, or is at the thing or beside the person named, or else the nearest.
    fn free_seat(&self, who: Who, target: Option<&Target>) -> Option<&Seat> {
        let (name, near) = match target {
            Some(Target::Thing(words)) => {
                (thing_name(words), self.stage.thing(words).map(|thing| thing.at.x))
            }
            Some(Target::Person(other)) => (None, self.people.get(other).map(|state| state.at.x)),
            _ => (None, None),
        };
        let near = near.unwrap_or(self.people[&who].at.x);
        let is_free = |seat: &&Seat| {
            let posture = Posture::Seated(seat.height / ACTOR_SCALE);
            let body = State {
                posture,
                ..State::standing(self.before_seat(who, seat), seat_facing(seat))
            }
            .body(&self.role(who).figure);
            // Neighbours on a bench may touch, and knees may go behind the next person.
            let mut settled =
                self.others(who).into_iter().filter(|other| !self.is_standing(*other));
            settled.all(|other| {
                (self.body(other).center().x - body.center().x).abs()
                    > 0.4 * (self.body(other).width() + body.width())
            })
        };
        let rank = |seat: &&Seat| {
            (
                name != Some(seat.name.as_str()),
                if self.stage.seated { 0 } else { (seat.at.x - near).abs() as i64 },
            )
        };
        self.stage.seats.iter().filter(is_free).min_by_key(rank)
    }

    /// Goes down on whichever side has more clear floor.
    pub fn fall(&mut self, who: Who, pace: Pace) {
        if self.people[&who].posture == Posture::Down {
            return;
        }
        self.stand_up(who, Pace::Fast);
        let State { at, facing, .. } = self.people[&who];
        let trouble = |facing| {
            let body = State { posture: Posture::Down, ..State::standing(at, facing) }
                .body(&self.role(who).figure);
            let trodden = self
                .others(who)
                .into_iter()
                .map(|other| self.body(other).intersect(body).width())
                .sum::<f64>();
            trodden + (body.width() - body.intersect(STAGE.inflate(-30.0, 0.0)).width()) * 50.0
        };
        let turned = facing_towards(-self.people[&who].ahead());
        if trouble(turned) < trouble(facing) {
            self.cue(who, rw_cast::TURN_SECONDS, Act::Turn);
        }
        self.look(who, self.clock(who), None);
        let start = self.cue(who, FALL_SECONDS * slowness(pace), Act::Take(Posture::Down));
        if pace != Pace::Slow {
            self.step.sounds.push((start + FALL_SECONDS * 0.5, Effect::Thud));
        }
        self.wait_until(who, self.clock(who) + 0.5);
        let eyes = self.eyes(who);
        self.others(who).into_iter().for_each(|other| self.look(other, start + 0.6, Some(eyes)));
        self.clear_ground(who);
        self.show(Size::Full, &[who]);
    }

    /// The next person other than `who` to speak in this exchange.
    pub fn next_speaker(&self, who: Who) -> Option<Who> {
        let speakers = self.ahead.iter().take(6).filter_map(|event| match &event.what {
            What::Speech(speech) => Some(speech.who),
            _ => None,
        });
        speakers.into_iter().find(|other| *other != who && self.is_present(*other))
    }
}

fn seat_facing(seat: &Seat) -> Facing {
    if seat.facing == rw_sets::Facing::Left { Facing::Left } else { Facing::Right }
}

/// How many times as long a movement takes.
pub(super) fn slowness(pace: Pace) -> f64 {
    match pace {
        Pace::Slow => 1.35,
        Pace::Normal => 1.0,
        Pace::Fast => 0.75,
    }
}
