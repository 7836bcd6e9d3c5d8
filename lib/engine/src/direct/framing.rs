//! From what a shot should show to where the camera goes, and who is in the picture.

use std::collections::{BTreeMap, BTreeSet};

use rw_cast::Action;
use rw_ink::kurbo::{Point, Rect};
use rw_reading::{Framing, Who};
use rw_sets::{BLEED, STAGE};

use super::blocking::Step;
use super::casting::Role;
use crate::frame::{Act, Camera, Posture, State};

/// From tight to loose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    Close,
    /// One person from the waist up.
    Medium,
    /// Several from the hips up.
    Two,
    /// Head to foot.
    Full,
    Wide,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub size: Size,
    pub on: Vec<Who>,
    pub pushes_in: bool,
    /// Asked for by a person, and so not to be improved on.
    pub is_fixed: bool,
}

impl View {
    pub fn new(size: Size, mut on: Vec<Who>) -> Self {
        on.sort();
        on.dedup();
        let size = if on.len() > 1 { size.max(Size::Two) } else { size };
        Self { size, on, pushes_in: false, is_fixed: false }
    }

    pub fn wide() -> Self {
        Self::new(Size::Wide, Vec::new())
    }

    pub fn noted(framing: Framing, on: Vec<Who>) -> Self {
        let size = match framing {
            Framing::Close => Size::Close,
            Framing::Medium => Size::Medium,
            Framing::Two => Size::Two,
            Framing::Wide => Size::Wide,
        };
        Self { is_fixed: true, ..Self::new(size, on) }
    }

    /// A note that names nobody is about those whom the step would have shown, with the speaker first.
    pub fn about(&self, step: &Step) -> Self {
        let speakers = step
            .utterances
            .iter()
            .flat_map(|utterance| [Some(utterance.who), utterance.listener])
            .flatten();
        let shown = step.view.iter().flat_map(|view| view.on.iter().copied());
        let mut on = self.on.clone();
        for who in speakers
            .chain(shown)
            .chain(step.after.keys().copied())
            .filter(|who| step.after.contains_key(who))
        {
            if on.len() < if self.size == Size::Two { 2 } else { 1 } && !on.contains(&who) {
                on.push(who);
            }
        }
        Self { is_fixed: true, ..Self::new(self.size, on) }
    }

    /// A view that serves for both.
    pub fn with(&self, other: &Self) -> Self {
        Self::new(self.size.max(other.size), [&self.on[..], &other.on[..]].concat())
    }
}

/// Everywhere that one person's head and body get to during a shot.
#[derive(Clone, Copy)]
struct Extent {
    head: Rect,
    body: Rect,
    /// Which way they mostly look: -1 is left and 1 is right.
    looks: f64,
    needs_floor: bool,
}

fn extents(steps: &[Step], roles: &[Role]) -> BTreeMap<Who, Extent> {
    let mut extents = BTreeMap::<Who, Extent>::new();
    let mut take_in = |who: Who, state: &State, headroom: f64| {
        let figure = &roles[who.0].figure;
        let calm = State { posture: state.posture, ..State::standing(state.at, state.facing) };
        let (head, body) = (calm.head(figure), calm.body(figure));
        let head = Rect { y0: head.y0 - headroom, ..head };
        let looks = state.gaze.map_or(state.ahead(), |gaze| (gaze.x - head.center().x).signum());
        let needs_floor = state.posture == Posture::Down;
        let so_far =
            extents.get(&who).copied().unwrap_or(Extent { head, body, looks, needs_floor });
        let needs_floor = needs_floor || so_far.needs_floor;
        extents.insert(
            who,
            Extent {
                head: so_far.head.union(head),
                body: so_far.body.union(body),
                looks,
                needs_floor,
            },
        );
    };
    for step in steps {
        for (&who, state) in &step.before {
            let mut state = state.clone();
            take_in(who, &state, 0.0);
            for (_, cue) in step.cues.iter().filter(|(other, _)| *other == who) {
                state.apply(&cue.act);
                match cue.act {
                    Act::Do(Action::Jump | Action::Dance) => take_in(who, &state, 130.0),
                    Act::Travel(..) | Act::Turn | Act::Take(_) | Act::Look(_) => {
                        take_in(who, &state, 0.0)
                    }
                    _ => {}
                }
            }
        }
    }
    extents
}

/// The camera for a run of steps, and those whom it shows. No head is ever cut by the edge of the picture: the camera slides
/// or loosens, and from a tight shot a bystander who would still be cut is left out, as a crew would ask them to step aside.
pub(super) fn frame(view: &View, steps: &[Step], roles: &[Role]) -> (Camera, Vec<Who>) {
    let extents = extents(steps, roles);
    let mut on: BTreeSet<Who> =
        view.on.iter().copied().filter(|who| extents.contains_key(who)).collect();
    let span = on.iter().map(|who| extents[who].head).reduce(|a, b| a.union(b));
    on.extend(
        extents
            .iter()
            .filter(|(_, extent)| {
                span.is_some_and(|span| on_between(span, extent.head)) && view.size >= Size::Two
            })
            .map(|(who, _)| *who),
    );

    let subjects: Vec<Extent> = on.iter().map(|who| extents[who]).collect();
    let sizes = [Size::Close, Size::Medium, Size::Two, Size::Full]
        .into_iter()
        .filter(|size| *size >= view.size && !subjects.is_empty());
    for size in sizes {
        let Some(ideal) = ideal(size, &subjects) else { continue };
        let loosenings: &[f64] = if size == Size::Full { &[1.0, 0.93, 0.86, 0.8] } else { &[1.0] };
        let candidates = loosenings
            .iter()
            .flat_map(|loosen| (-6..=6).map(move |slide| (*loosen, f64::from(slide) * 0.02)));
        let scored = candidates.filter_map(|(loosen, slide)| {
            let centre = Point::new(ideal.centre.x + slide * ideal.view().width(), ideal.centre.y);
            let camera = Camera { centre, zoom: ideal.zoom * loosen }
                .within(if size == Size::Full { STAGE } else { BLEED });
            let picture = camera.view();
            let safe = picture.inflate(-picture.width() * 0.03, -picture.height() * 0.02);
            let mut cost = slide.abs() + (1.0 - loosen);
            for (who, extent) in &extents {
                let (whole, glimpsed) = (
                    safe.contains_rect(extent.head),
                    extent.body.union(extent.head).intersect(picture).width(),
                );
                match (on.contains(who), whole) {
                    (true, false) => return None,
                    (false, false) if glimpsed > 0.0 && size == Size::Full => return None,
                    (false, false) => cost += glimpsed / picture.width(),
                    (false, true) if size < Size::Two => cost += 0.15,
                    _ => {}
                }
            }
            let shown = extents.iter().filter(|(who, extent)| {
                safe.contains_rect(extent.head) && (size > Size::Close || on.contains(who))
            });
            (camera.zoom > 1.14).then(|| (cost, camera, shown.map(|(who, _)| *who).collect()))
        });
        if let Some((_, camera, shown)) =
            scored.min_by(|a: &(f64, Camera, Vec<Who>), b| a.0.total_cmp(&b.0))
        {
            return (camera, shown);
        }
    }
    (Camera::WIDE, extents.into_keys().collect())
}

fn on_between(span: Rect, head: Rect) -> bool {
    (span.x0..span.x1).contains(&head.center().x)
}

/// The textbook shot of this size, if these people can be shown in one.
fn ideal(size: Size, subjects: &[Extent]) -> Option<Camera> {
    let heads = subjects.iter().map(|subject| subject.head).reduce(|a, b| a.union(b))?;
    let bodies = subjects.iter().fold(heads, |all, subject| all.union(subject.body));
    let fit = |width: f64, height: f64, most: f64| {
        (STAGE.width() / width).min(STAGE.height() / height).min(most)
    };
    let (zoom, headroom) = match size {
        Size::Close => (fit(heads.width() * 2.0, heads.height() / 0.66, 3.4), 0.075),
        Size::Medium => (fit(heads.width() + 440.0, heads.height() + 230.0, 2.35), 0.08),
        Size::Two => (fit(heads.width() + 250.0, heads.height() + 200.0, 2.1), 0.09),
        Size::Full | Size::Wide => {
            let zoom = fit(bodies.width() + 360.0, bodies.height() + 150.0, 1.45);
            let centre =
                Point::new(bodies.center().x, bodies.y1 + 62.0 - STAGE.height() / zoom / 2.0);
            return Some(Camera { centre, zoom });
        }
    };
    let (width, height) = (STAGE.width() / zoom, STAGE.height() / zoom);
    let room_to_look = if let [one] = subjects { one.looks * width * 0.11 } else { 0.0 };
    let camera = Camera {
        centre: Point::new(heads.center().x + room_to_look, heads.y0 + height * (0.5 - headroom)),
        zoom,
    };
    // A picture that ends at the ankles looks like a mistake, and so does half of someone lying down.
    let at_the_ankles =
        (bodies.y1 - 45.0..bodies.y1 + 25.0).contains(&camera.view().y1) && size == Size::Two;
    let lying = subjects.iter().any(|subject| subject.needs_floor) && size > Size::Close;
    (zoom >= 1.55 && !at_the_ankles && !lying).then_some(camera)
}
