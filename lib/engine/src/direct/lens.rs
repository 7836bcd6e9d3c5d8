//! From what a shot should show to where the camera goes, and who is in the picture.

use std::collections::{BTreeMap, BTreeSet};

use rw_cast::Action;
use rw_ink::kurbo::{Point, Rect};
use rw_reading::Who;
use rw_sets::{BLEED, STAGE};

use super::blocking::Step;
use super::casting::Role;
use super::framing::{Size, View};
use crate::frame::{Act, Camera, State};

/// How far, on the stage, a head moves as its owner breathes, nods, leans and gestures.
const HEAD_PLAY: (f64, f64) = (26.0, 18.0);
/// Any looser than this, and the shot may as well be the wide one.
const LOOSEST: f64 = 1.14;

/// A single that can do no better than this gives way to a looser shot.
const WORST_FAULT: f64 = 0.6;

/// Everywhere that one person gets to during a shot.
#[derive(Clone, Copy)]
struct Extent {
    head: Rect,
    body: Rect,
    /// The lowest that the hips get, or a hand that picks something up.
    hips: f64,
    /// Which way they look at the end: -1 is left and 1 is right.
    looks: f64,
    lies_down: bool,
}

impl Extent {
    fn of(state: &State, role: &Role) -> Self {
        let calm = state.calm();
        let landmarks = role.figure.landmarks(&calm.rest(&role.figure));
        let head = calm.placement().transform_rect_bbox(landmarks.head);
        // A head on its side nods up and down the picture.
        let head = if state.posture.is_flat() { head.inflate(0.0, HEAD_PLAY.0) } else { head };
        Self {
            head,
            body: calm.body(&role.figure),
            hips: (calm.placement() * landmarks.hips).y,
            looks: state.gaze.map_or(state.ahead(), |gaze| (gaze.x - head.center().x).signum()),
            lies_down: state.posture.is_flat(),
        }
    }

    fn then(self, later: Self) -> Self {
        Self {
            head: self.head.union(later.head),
            body: self.body.union(later.body),
            hips: self.hips.max(later.hips),
            looks: later.looks,
            lies_down: self.lies_down || later.lies_down,
        }
    }

    /// At the furthest points of an action.
    fn doing(self, action: Action, state: &State, role: &Role) -> Self {
        let (figure, seconds) = (&role.figure, action.seconds());
        let rest = state.calm().rest(figure);
        let moments =
            [0.22, 0.5, 0.72].map(|share| figure.landmarks(&figure.act(&rest, action, seconds * share, seconds)));
        moments.into_iter().fold(self, |extent, landmarks| Self {
            head: extent.head.union(state.placement().transform_rect_bbox(landmarks.head)),
            hips: if matches!(action, Action::Reach { .. }) {
                extent.hips.max((state.placement() * landmarks.grip).y)
            } else {
                extent.hips
            },
            ..extent
        })
    }
}

fn extents(steps: &[Step], roles: &[Role]) -> BTreeMap<Who, Extent> {
    let mut extents = BTreeMap::<Who, Extent>::new();
    for step in steps {
        for (&who, state) in &step.before {
            let (mut state, role) = (state.clone(), &roles[who.0]);
            let mut extent = Extent::of(&state, role);
            if state.asleep {
                extent = extent.doing(Action::Sleep, &state, role);
            }
            for (_, cue) in step.cues.iter().filter(|(other, _)| *other == who) {
                state.apply(&cue.act);
                extent = match cue.act {
                    Act::Do(action) => extent.doing(action, &state, role),
                    Act::Sleep(true) => extent.doing(Action::Sleep, &state, role),
                    // Getting up or down leans the head well forward.
                    Act::Take(_) => extent.then(Extent::of(&state, role)).doing(Action::Bow, &state, role),
                    Act::Travel(..) | Act::Turn | Act::Look(_) => extent.then(Extent::of(&state, role)),
                    _ => extent,
                };
            }
            extents.entry(who).and_modify(|so_far| *so_far = so_far.then(extent)).or_insert(extent);
        }
    }
    extents
}

/// The camera for a run of steps, and those whom it shows. No head is ever cut by the edge of the picture: the camera slides
/// or changes its size, and from a tight shot a bystander who would still be cut is left out, as a crew would ask them to step aside.
pub(super) fn frame(view: &View, steps: &[Step], roles: &[Role], wide: Camera) -> (Camera, Vec<Who>) {
    let mut extents = extents(steps, roles);
    let everybody = (wide, extents.keys().copied().collect());
    let comes_or_goes = |who: &Who| steps.iter().any(|step| step.comes_or_goes(*who));
    // A door lines up with those who use it only in the wide shot.
    if view.on.iter().any(comes_or_goes) {
        return everybody;
    }
    extents.retain(|who, _| !comes_or_goes(who));
    let span = view.on.iter().filter_map(|who| Some(extents.get(who)?.head)).reduce(|a, b| a.union(b));
    let Some(span) = span else { return everybody };
    let in_between = |extent: &Extent| view.on.len() > 1 && (span.x0..span.x1).contains(&extent.head.center().x);
    let on: BTreeSet<Who> = extents
        .iter()
        .filter(|(who, extent)| view.on.contains(who) || in_between(extent))
        .map(|(who, _)| *who)
        .collect();
    let subjects: Vec<Extent> = on.iter().map(|who| extents[who]).collect();

    let best = |size: Size| {
        let tries = variations(size, ideal(size, &subjects)?, wide);
        let judged = tries.filter_map(|(camera, departure)| {
            let (fault, shown) = judge(camera, size, &on, &extents)?;
            Some((departure + fault, camera, shown))
        });
        let (fault, camera, shown) = judged.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (fault < WORST_FAULT || size != Size::Medium || view.is_fixed).then_some((camera, shown))
    };
    [Size::Close, Size::Medium, Size::Two, Size::Full]
        .into_iter()
        .filter(|size| *size >= view.size)
        .find_map(best)
        .unwrap_or(everybody)
}

/// Cameras near the ideal one, each with how far it departs from that.
fn variations(size: Size, ideal: Camera, wide: Camera) -> impl Iterator<Item = (Camera, f64)> {
    let scales: &[f64] = match size {
        Size::Close => &[1.0],
        Size::Medium => &[1.0, 1.1, 1.2],
        Size::Two => &[1.0, 0.92, 0.84],
        Size::Full | Size::Wide => &[1.0, 0.93, 0.86, 0.8],
    };
    let cameras = scales.iter().flat_map(|scale| (-8..=8).map(move |slide| (*scale, f64::from(slide) * 0.02))).map(
        move |(scale, slide)| {
            let size_change = (ideal.view().height() / scale - ideal.view().height()) / 2.0;
            // A full shot keeps its floor, and the others keep their headroom.
            let down = if size == Size::Full { -size_change } else { size_change * 0.7 };
            let camera =
                Camera { centre: ideal.centre + (slide * ideal.view().width(), down), zoom: ideal.zoom * scale };
            (
                camera.within(if size == Size::Full { wide.view() } else { BLEED }),
                slide.abs() * 1.5 + (1.0 - scale).abs(),
            )
        },
    );
    cameras.filter(|(camera, _)| camera.zoom > LOOSEST)
}

/// How bad a picture is, and who is in it. None if it will not do at all.
fn judge(camera: Camera, size: Size, on: &BTreeSet<Who>, extents: &BTreeMap<Who, Extent>) -> Option<(f64, Vec<Who>)> {
    let picture = camera.view();
    let safe = picture.inflate(-HEAD_PLAY.0 - picture.width() * 0.02, -HEAD_PLAY.1);
    let (mut fault, mut shown) = (0.0, Vec::new());
    for (who, extent) in extents {
        let whole = safe.contains_rect(extent.head);
        let has_shoulders = size == Size::Full || extent.head.y1 < picture.y1 - picture.height() * 0.14;
        let glimpse = extent.body.intersect(picture);
        if on.contains(who) {
            (whole && (has_shoulders || size == Size::Close)).then_some(())?;
            shown.push(*who);
        } else if whole && has_shoulders && size > Size::Close {
            fault += if size == Size::Medium { 0.25 } else { 0.02 };
            shown.push(*who);
        } else if size == Size::Full && glimpse.width() > extent.body.width() * 0.3 {
            return None;
        } else {
            // Someone left out is missed by how much of the picture they would fill, and how near its middle.
            let inwards = 1.0 - (glimpse.center().x - picture.center().x).abs() / (picture.width() / 2.0);
            fault += glimpse.area() / picture.area() * inwards * [1.0, 7.0, 9.0, 9.0][size as usize];
        }
    }
    Some((fault, shown))
}

/// The textbook shot of this size, if these people can be shown in one.
fn ideal(size: Size, subjects: &[Extent]) -> Option<Camera> {
    let all = subjects.iter().copied().reduce(Extent::then)?;
    let (heads, to_the_hips) = (all.head, all.hips - all.head.y0);
    let fit = |width: f64, height: f64, most: f64| (STAGE.width() / width).min(STAGE.height() / height).min(most);
    let (zoom, headroom) = match size {
        Size::Close => (fit(heads.width() * 1.9, (heads.height() / 0.64).min(heads.height() + 115.0), 3.9), 0.075),
        Size::Medium => (fit(heads.width() + 400.0, (heads.height() + 170.0).max(to_the_hips + 20.0), 2.85), 0.075),
        Size::Two => (fit(heads.width() + 250.0, (heads.height() + 180.0).max(to_the_hips + 40.0), 2.2), 0.085),
        Size::Full | Size::Wide => {
            let bodies = all.body.union(heads);
            let zoom = fit(bodies.width() + 320.0, bodies.height() + 145.0, 1.5);
            let centre = Point::new(bodies.center().x, bodies.y1 + 62.0 - STAGE.height() / zoom / 2.0);
            return Some(Camera { centre, zoom });
        }
    };
    let (width, height) = (STAGE.width() / zoom, STAGE.height() / zoom);
    let room_to_look = if subjects.len() == 1 { all.looks * width * 0.1 } else { 0.0 };
    let bottom = heads.y0 + height * (1.0 - headroom);
    // A picture that ends at the ankles looks like a mistake, and so does half of someone lying down.
    let bottom = if (all.body.y1 - 70.0..all.body.y1 + 20.0).contains(&bottom) && !all.lies_down {
        all.body.y1 - 70.0
    } else {
        bottom
    };
    let centre = Point::new(heads.center().x + room_to_look, bottom - height / 2.0);
    (zoom >= 1.55 && !(all.lies_down && size > Size::Medium)).then_some(Camera { centre, zoom })
}
