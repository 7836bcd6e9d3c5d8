//! From an actor's cues and a moment to a pose. Nothing is remembered between frames.

use rw_cast::{Action, Blend, Facing, Figure, Mouth, Pose, SAT_UP, SIT_SECONDS};
use rw_ink::kurbo::{Affine, Point, Rect, Vec2};
use rw_sets::ACTOR_SCALE;

use super::PropArt;
use super::plan::{Act, Actor, Cue, Posture, State};

/// How long a fall takes, and getting up from one.
pub(crate) const FALL_SECONDS: f64 = 1.2;
pub(crate) const RISE_SECONDS: f64 = 1.5;
/// A stress begins this long before its syllable.
pub(crate) const STRESS_LEAD: f64 = 0.15;
/// How long the eyes and the head take to find a new mark.
pub(crate) const GLANCE_SECONDS: f64 = 0.22;
/// Seconds to reach a walking pace, and to lose it.
const SETTING_OFF: f64 = 0.25;
/// Long enough for a held action never to reach its end.
const HELD: f64 = 600.0;
/// People shrink as they go up the stage from here to a door in the back wall.
pub(super) const FULL_SIZE_FROM_Y: f64 = 930.0;

/// Someone as they are in one frame.
#[derive(PartialEq)]
pub(crate) struct Performance {
    pub at: Point,
    pub facing: Facing,
    pub pose: Pose,
    pub held: Option<PropArt>,
    pub hugging: bool,
    /// The height of the bed that they are in, and how far its covers are drawn up.
    pub tucked_in: Option<(f64, f64)>,
    /// Their arms are out, and so go in front of a neighbour.
    pub busy: bool,
}

/// Stage pixels to a figure unit, for feet at `at`.
pub(crate) fn scale_at(at: Point) -> f64 {
    ACTOR_SCALE * (1.0 - (FULL_SIZE_FROM_Y - at.y).clamp(0.0, 200.0) * 0.002)
}

pub(crate) fn ease(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

impl State {
    /// From a figure that faces right at the origin to the stage.
    pub(crate) fn placement(&self) -> Affine {
        let scale = scale_at(self.at);
        Affine::translate(self.at.to_vec2()) * Affine::scale_non_uniform(scale * self.ahead(), scale)
    }

    pub(crate) fn eyes(&self, figure: &Figure) -> Point {
        self.placement() * figure.landmarks(&self.rest(figure)).eyes
    }

    /// The floor under the hips of someone who is seated.
    pub(crate) fn seat(&self, figure: &Figure) -> Option<Point> {
        matches!(self.posture, Posture::Seated(_))
            .then(|| self.placement() * Point::new(-figure.measures().seat_offset, 0.0))
    }

    /// The room that the body takes up on the stage. It does not change with the mood, or a frown could push into a neighbour.
    pub fn body(&self, figure: &Figure) -> Rect {
        let calm = self.calm();
        let (landmarks, half) = (figure.landmarks(&calm.rest(figure)), figure.measures().half_width);
        let trunk = Rect::new(landmarks.hips.x - half, landmarks.hips.y, landmarks.hips.x + half, 0.0);
        let trunk = if self.posture.is_flat() || self.posture.bed().is_some() {
            landmarks.soles.as_flattened().iter().fold(trunk, |trunk, sole| trunk.union_pt(*sole))
        } else {
            trunk
        };
        self.placement().transform_rect_bbox(trunk.union(landmarks.head).union_pt(Point::ZERO))
    }

    pub(crate) fn rest(&self, figure: &Figure) -> Pose {
        let pose = self.upright(figure, self.posture);
        match self.posture {
            Posture::Down => figure.act(&pose, Action::Fall, FALL_SECONDS, HELD),
            Posture::Lying(height) | Posture::SatUp(height) => figure.lie_down(&pose, height, reclined(self.posture)),
            Posture::Standing | Posture::Seated(_) | Posture::Crouched => pose,
        }
    }

    fn upright(&self, figure: &Figure, posture: Posture) -> Pose {
        let body = match posture {
            Posture::Seated(height) => figure.seated(self.stance, height),
            Posture::Crouched => figure.squatting(&figure.stance(self.stance)),
            Posture::Standing | Posture::Down | Posture::Lying(_) | Posture::SatUp(_) => figure.stance(self.stance),
        };
        body.feeling(&self.mood.face().resting())
    }
}

/// How far through lying down a posture is.
fn reclined(posture: Posture) -> f64 {
    match posture {
        Posture::Lying(_) => 1.0,
        Posture::SatUp(_) => SAT_UP,
        _ => 0.0,
    }
}

/// The posture being taken, and how much of the change is done.
fn change_of_posture(running: &[Running<'_>]) -> Option<(Posture, f64)> {
    running.iter().find_map(|now| match now.cue.act {
        Act::Take(posture) => Some((posture, now.t / now.cue.seconds)),
        _ => None,
    })
}

/// For someone on a bed, or getting on or off one: its height, and how far through lying down they are.
fn reclining(state: &State, running: &[Running<'_>]) -> Option<(f64, f64)> {
    let (next, done) = change_of_posture(running).unwrap_or((state.posture, 0.0));
    Some((state.posture.bed().or(next.bed())?, reclined(state.posture).blend(&reclined(next), done)))
}

/// A cue under way.
#[derive(Clone, Copy)]
struct Running<'a> {
    cue: &'a Cue,
    t: f64,
}

impl Running<'_> {
    fn eased(self) -> f64 {
        ease(self.t / self.cue.seconds)
    }
}

/// `t` is the second in the shot, and `idle` the clock for breathing and blinking. None while the actor is off stage.
pub(crate) fn perform(actor: &Actor, figure: &Figure, t: f64, idle: f64, zoom: f64) -> Option<Performance> {
    let mut state = actor.start.clone();
    let mut running = Vec::new();
    for cue in actor.cues.iter().take_while(|cue| cue.at <= t) {
        if t >= cue.at + cue.seconds {
            state.apply(&cue.act);
        } else {
            running.push(Running { cue, t: t - cue.at });
        }
    }
    if !state.seen {
        return None;
    }

    let (mut held, mut carrying) = (state.held.clone(), f64::from(state.held.is_some()));
    let (mut asleep, mut phoning) = (f64::from(state.asleep), f64::from(state.phoning));
    for now in &running {
        match &now.cue.act {
            Act::Hold(prop) => {
                held.clone_from(prop);
                carrying += (f64::from(prop.is_some()) - carrying) * now.eased();
            }
            Act::Phone(phones) => phoning += (f64::from(*phones) - phoning) * now.eased(),
            Act::Sleep(sleeps) => asleep += (f64::from(*sleeps) - asleep) * now.eased(),
            _ => {}
        }
    }

    let held_up = held.as_ref().or(state.held.as_ref()).is_some_and(PropArt::is_held_up);
    let carry = |pose: &Pose| {
        if held_up { figure.carrying(pose, carrying) } else { figure.carrying_low(pose, carrying) }
    };
    let mut pose = body(&state, figure, &running, carry);
    for now in &running {
        if let Act::Travel(gait, path) = &now.cue.act {
            let scale = scale_at(state.at);
            let total = path_length(state.at, path);
            let backwards = path.last().is_some_and(|end| (end.x - state.at.x) * state.ahead() < 0.0);
            let covered = total * set_off_and_stop(now.t, now.cue.seconds);
            state.at = along(state.at, path, covered);
            // A step back is a step forward in reverse.
            let stepped = if backwards { total - covered } else { covered };
            pose = figure.travel(&pose, *gait, stepped / scale, total / scale);
        }
    }
    if !state.posture.is_flat() {
        pose = with_gaze(pose, &state, figure, &running, 1.0 - asleep);
    }
    if phoning > 0.0 {
        pose = figure.phoning(&pose, phoning);
    }
    for now in &running {
        pose = match &now.cue.act {
            Act::Do(action) => figure.act(&pose, *action, now.t, now.cue.seconds),
            Act::Gesture(gesture) => figure.gesture(&pose, *gesture, now.t, now.cue.seconds),
            Act::Stress => pose.stressing(now.t - STRESS_LEAD),
            _ => pose,
        };
    }
    if asleep > 0.0 {
        pose = pose.blend(&figure.act(&pose, Action::Sleep, HELD / 2.0 + idle % 60.0, HELD), asleep);
    }
    // A breath is taken in steps of under a pixel, so that most frames redraw only the face.
    let steps = (zoom * 3.0).min(8.0);
    pose = pose.breathing((idle * steps).floor() / steps, actor.seed).blinking(idle, actor.seed);
    for now in &running {
        match &now.cue.act {
            Act::Turn => pose = pose.turning(now.t),
            Act::Say(shapes) => {
                if let Some((_, shape)) = shapes.iter().rev().find(|(at, _)| f64::from(*at) <= now.t) {
                    pose.face.mouth = drawn(*shape);
                }
            }
            _ => {}
        }
    }
    let hugging = running.iter().any(|now| matches!(now.cue.act, Act::Do(Action::Hug { .. })));
    let busy = running.iter().any(|now| matches!(now.cue.act, Act::Do(_) | Act::Say(_) | Act::Gesture(_)));
    let tucked_in = reclining(&state, &running).map(|(height, along)| (height, ease((along - SAT_UP) / 0.14 + 1.0)));
    Some(Performance { at: state.at, facing: state.facing, pose, held, hugging, tucked_in, busy })
}

fn drawn(shape: rw_voice::Mouth) -> Mouth {
    use rw_voice::Mouth::*;
    match shape {
        A => Mouth::A,
        B => Mouth::B,
        C => Mouth::C,
        D => Mouth::D,
        E => Mouth::E,
        F => Mouth::F,
        G => Mouth::G,
        H => Mouth::H,
        X => Mouth::X,
    }
}

/// Posture, stance and mood, with whatever change to them is under way.
fn body(state: &State, figure: &Figure, running: &[Running<'_>], carry: impl Fn(&Pose) -> Pose) -> Pose {
    let upright = |posture| {
        let mut pose = state.upright(figure, posture);
        for now in running {
            if let Act::Feel(mood, stance) = now.cue.act {
                let next = State { mood, stance, ..state.clone() }.upright(figure, posture);
                // The face knows before the arms do.
                let face = pose.face.blend(&next.face, ease(now.t / now.cue.seconds * 2.5));
                pose = pose.blend(&next, now.eased());
                pose.face = face;
            }
        }
        carry(&pose)
    };
    let pose = upright(state.posture);
    if let Some((height, along)) = reclining(state, running) {
        return figure.lie_down(&pose, height, along);
    }
    match (state.posture, change_of_posture(running)) {
        (Posture::Crouched, Some((next, done))) | (_, Some((next @ Posture::Crouched, done))) => {
            pose.blend(&upright(next), ease(done))
        }
        (Posture::Down, None) => figure.act(&pose, Action::Fall, FALL_SECONDS, HELD),
        (Posture::Down, Some((_, done))) => figure.act(&pose, Action::Fall, HELD - RISE_SECONDS * (1.0 - done), HELD),
        (_, Some((Posture::Down, done))) => figure.act(&pose, Action::Fall, FALL_SECONDS * done, HELD),
        (_, Some((Posture::Standing, done))) => figure.stand_up(&pose, &upright(Posture::Standing), SIT_SECONDS * done),
        (_, Some((seated, done))) => figure.sit_down(&pose, &upright(seated), SIT_SECONDS * done),
        (_, None) => pose,
    }
}

fn with_gaze(pose: Pose, state: &State, figure: &Figure, running: &[Running<'_>], weight: f64) -> Pose {
    let eyes = figure.landmarks(&pose).eyes;
    let to_figure = state.placement().inverse();
    // A turn ends as the mirror image, so what is behind at its start is ahead by its end.
    let turned = running.iter().find(|now| now.cue.act == Act::Turn).map_or(0.0, |now| now.eased());
    let strayed = running.iter().find_map(|now| match now.cue.act {
        Act::Glance(degrees) => {
            Some(degrees.to_radians().tan() * ease(now.t.min(now.cue.seconds - now.t) / GLANCE_SECONDS))
        }
        _ => None,
    });
    let looking = |gaze: Option<Point>| {
        let Some(mut target) = gaze.map(|target| to_figure * target) else { return pose };
        target.y += strayed.unwrap_or(0.0) * (target.x - eyes.x).abs();
        let from = |side: f64| pose.looking(Vec2::new(target.x * side - eyes.x, target.y - eyes.y), weight);
        if turned > 0.0 { from(1.0).blend(&from(-1.0), turned) } else { from(1.0) }
    };
    running.iter().fold(looking(state.gaze), |so_far, now| match now.cue.act {
        Act::Look(gaze) => so_far.blend(&looking(gaze), now.eased()),
        _ => so_far,
    })
}

pub(crate) fn path_length(from: Point, path: &[Point]) -> f64 {
    path.iter().fold((from, 0.0), |(at, length), next| (*next, length + at.distance(*next))).1
}

fn along(mut at: Point, path: &[Point], mut distance: f64) -> Point {
    for next in path {
        let leg = at.distance(*next);
        if distance < leg {
            return at.lerp(*next, distance / leg);
        }
        (at, distance) = (*next, distance - leg);
    }
    at
}

/// When a walk of `seconds` has covered `share` of its length, but for the first and last few inches.
pub(crate) fn time_to_cover(share: f64, seconds: f64) -> f64 {
    let ramp = (seconds / 2.0).min(SETTING_OFF);
    ramp / 2.0 + share * (seconds - ramp)
}

/// The share of a walk covered after `t` of its `seconds`: an even pace, quickly reached and lost.
fn set_off_and_stop(t: f64, seconds: f64) -> f64 {
    let ramp = (seconds / 2.0).min(SETTING_OFF);
    let gathering = |t: f64| if t < ramp { t * t / (2.0 * ramp) } else { t - ramp / 2.0 };
    let whole = seconds - ramp;
    if t < seconds / 2.0 { gathering(t) / whole } else { 1.0 - gathering(seconds - t) / whole }
}
