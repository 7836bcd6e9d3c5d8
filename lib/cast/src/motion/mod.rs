//! Motions: pure functions from a base pose and a time to a pose.

mod action;
mod feeling;
mod gesture;
mod handling;
mod life;
mod signal;
mod stance;
mod travel;
mod tumble;

pub use self::{
    action::Action,
    gesture::Gesture,
    stance::{SIT_SECONDS, Stance},
    travel::{Gait, TURN_SECONDS},
    tumble::SAT_UP,
};
use crate::{
    Pose,
    blend::{Blend, through},
};

/// How long a limb takes to go back to where it was.
const RELEASE: f64 = 0.45;

/// How far into its key pose a move is: it draws back, strikes a little too far, settles, holds and lets go.
fn strike(t: f64, seconds: f64) -> f64 {
    // With too little time, the whole move is played faster.
    let haste = (1.0 / seconds).max(1.0);
    let (t, end) = (t * haste, seconds * haste);
    through(&[(0.0, 0.0), (0.09, -0.06), (Gesture::STROKE, 1.06), (0.53, 1.0), (end - RELEASE, 1.0), (end, 0.0)], t)
}

/// Moves from `base` to `key` and back. The wrists trail the arms, and a hand that carries something stays out of it.
fn play(base: &Pose, key: &Pose, t: f64, seconds: f64) -> Pose {
    let weight = strike(t, seconds);
    let drag = (weight - strike(t - 0.05, seconds - 0.05)) * 0.45;
    let mut pose = base.blend(key, weight);
    pose.near.wrist += drag * (key.near.fore - base.near.fore);
    pose.far.wrist += drag * (key.far.fore - base.far.fore);
    pose.far = pose.far.blend(&base.far, base.carry);
    pose.clock = key.clock;
    pose
}
