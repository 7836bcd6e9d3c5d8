//! Gathers a scene's steps into shots.

use std::ops::Range;

use rw_reading::{Transition, Who};

use super::blocking::{Blocking, Placed, Step};
use super::casting::Role;
use super::framing::{Size, View};
use super::lens::frame;
use super::{Take, seed_of};
use crate::frame::{Actor, Camera, Opening, Shot};

const ESTABLISHING_PUSH: f64 = 0.96;
const DRAMATIC_PUSH: f64 = 0.93;

struct Setup {
    steps: Range<usize>,
    view: View,
    camera: Camera,
    shown: Vec<Who>,
}

/// `empty` is a shot of the scene's set with nobody on it.
pub(super) fn cut(blocking: Blocking<'_>, empty: &Shot, tone: &str) -> Vec<Take> {
    let Blocking { steps, props, production, scene, wide, .. } = blocking;
    let setups = setups(&steps, production.roles, wide);
    let mut steps = steps.into_iter();
    let take = |Setup { steps: range, view, camera, shown }: Setup| {
        let steps: Vec<Step> = steps.by_ref().take(range.len()).collect();
        let actor = |who: &Who| {
            let Role { look, seed, .. } = &production.roles[who.0];
            let start = steps.iter().find_map(|step| step.before.get(who))?.clone();
            Some(Actor { look: look.clone(), seed: *seed, start, cues: Vec::new() })
        };
        let opening = if steps[0].transition == Some(Transition::FadeIn) { Opening::FadeIn } else { Opening::Cut };
        let push = match (range.start, view.pushes_in) {
            (0, _) => ESTABLISHING_PUSH,
            (_, true) => DRAMATIC_PUSH,
            (_, false) => 1.0,
        };
        let seed = seed_of(&format!("{:?} {} {}", scene.heading, camera.centre.x.round(), steps[0].before.len()));
        let fades_out = steps.last().is_some_and(|step| step.fades_out);
        let left_out = steps[0].before.iter().filter(|(who, _)| !shown.contains(who));
        let seats = left_out.filter_map(|(who, state)| state.seat(&production.roles[who.0].figure));
        let shot = Shot {
            struck_seats: seats
                .filter(|seat| (camera.view().x0 - 150.0..camera.view().x1 + 150.0).contains(&seat.x))
                .collect(),
            seed,
            camera,
            push,
            actors: shown.iter().filter_map(actor).collect(),
            opening,
            fades_out,
            ..empty.clone()
        };
        let is_there = |placed: &&Placed| {
            placed.from_step.is_none_or(|step| step < range.end)
                && placed.until_step.is_none_or(|step| step >= range.start)
        };
        let within = |step: Option<usize>| step.filter(|step| range.contains(step)).map(|step| step - range.start);
        let props = props.iter().filter(is_there).map(|placed| Placed {
            resting: placed.resting.clone(),
            from_step: within(placed.from_step),
            until_step: within(placed.until_step),
        });
        Take { shot, shown, props: props.collect(), tone: Some(tone.into()), size: view.size, steps }
    };
    setups.into_iter().map(take).collect()
}

fn setups(steps: &[Step], roles: &[Role], wide: Camera) -> Vec<Setup> {
    let set_up = |range: Range<usize>, view: View| {
        let (camera, shown) = frame(&view, &steps[range.clone()], roles, wide);
        Setup { steps: range, view, camera, shown }
    };
    let mut runs: Vec<(Range<usize>, View)> = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let joined = runs.last().and_then(|(range, view)| continuation(view, &steps[range.clone()], step));
        match (joined, runs.last_mut()) {
            (Some(joined), Some((range, view))) => (range.end, *view) = (index + 1, joined),
            _ => runs.push((index..index + 1, step.view.clone().unwrap_or_else(View::wide))),
        }
    }
    let mut setups: Vec<Setup> = Vec::new();
    for (range, view) in runs {
        let next = set_up(range, view);
        let step = &steps[next.steps.start];
        match setups.pop_if(|last| can_hold(&steps[last.steps.clone()], step) && would_jump(last, &next)) {
            Some(last) => setups.push(set_up(last.steps.start..next.steps.end, last.view.with(&next.view))),
            None => setups.push(next),
        }
    }
    setups
}

/// No shot holds over more steps than this, so that a chunk stays quick to redraw.
const MAX_STEPS: usize = 6;
/// In seconds. Between two actions as long as this, the camera moves in from the wide shot.
const LONG_ACTION: f64 = 2.5;

fn can_hold(so_far: &[Step], step: &Step) -> bool {
    let returns = step
        .before
        .iter()
        .any(|(who, state)| !state.seen && so_far.iter().any(|earlier| earlier.before.contains_key(who)));
    step.transition.is_none() && !returns && so_far.len() < MAX_STEPS
}

/// The view that serves a shot once it has taken in `step` too, or None to cut.
fn continuation(view: &View, so_far: &[Step], step: &Step) -> Option<View> {
    let (last, wanted) = (so_far.last()?, step.view.as_ref().unwrap_or(view));
    if !can_hold(so_far, step) {
        return None;
    }
    let all_action = last.utterances.is_empty() && step.utterances.is_empty() && !view.is_fixed && !wanted.is_fixed;
    // One short movement of several is too little to cut to.
    let earns_its_own =
        view.size == Size::Wide && wanted.size == Size::Full && step.seconds.min(last.seconds) > LONG_ACTION;
    let flows_on = all_action
        && !earns_its_own
        && (view.size.min(wanted.size) >= Size::Full || (view.on == wanted.on && last.line == step.line));
    if wanted == view { Some(view.clone()) } else { flows_on.then(|| view.with(wanted)) }
}

/// A cut between two nearly equal pictures looks like a fault in the film.
fn would_jump(a: &Setup, b: &Setup) -> bool {
    let alike_in_size = (a.camera.zoom / b.camera.zoom).ln().abs() < 0.2;
    let alike_in_place = a.camera.centre.distance(b.camera.centre) < 0.2 * a.camera.view().width();
    let share_somebody = a.shown.is_empty() || b.shown.is_empty() || a.shown.iter().any(|who| b.shown.contains(who));
    a.camera == b.camera || (alike_in_size && alike_in_place && share_somebody && !a.view.is_fixed && !b.view.is_fixed)
}
