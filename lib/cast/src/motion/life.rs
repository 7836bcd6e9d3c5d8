//! The small movements that keep a figure alive, and its attention.

use kurbo::Vec2;

use crate::{
    Face, Pose,
    blend::{Blend, ease, through, wave},
    chance::Chance,
};

/// Someone blinks once in each stretch of this many seconds, at any point in it.
const BLINK_EVERY: f64 = 3.4;

impl Pose {
    /// With this face, and the set of the back that goes with it.
    #[must_use]
    pub fn feeling(&self, face: &Face) -> Self {
        Self { face: *face, ..*self }
    }

    /// Aims the eyes, and then the head, along `towards`, which runs from the figure's own eyes with +x ahead.
    #[must_use]
    pub fn looking(&self, towards: Vec2, weight: f64) -> Self {
        let dip = towards.y.atan2(towards.x.abs().max(60.0)).to_degrees().clamp(-50.0, 50.0);
        let side = if towards.x < -60.0 { -1.0 } else { 1.0 };
        let mut pose = *self;
        pose.head_turn = self.head_turn.blend(&side, weight);
        pose.head_tilt += dip * 0.25 * weight;
        // Small angles are left to the eyes and the tilt.
        pose.head_pitch += (dip - dip.clamp(-12.0, 12.0)) / 50.0 * weight;
        let gaze = Vec2::new(0.55 * side * pose.head_turn.signum(), (dip / 40.0).clamp(-0.9, 0.9));
        pose.face.gaze = self.face.gaze.blend(&gaze, ease(0.0, 0.5, weight));
        pose
    }

    /// A beat of the head and brows on a stressed syllable, which falls at `t` = 0.
    #[must_use]
    pub fn stressing(&self, t: f64) -> Self {
        let nod = through(&[(-0.15, 0.0), (-0.06, -0.5), (0.08, 1.0), (0.45, 0.0)], t);
        let lift = through(&[(-0.15, 0.0), (0.0, 1.0), (0.2, 1.0), (0.45, 0.0)], t);
        let mut pose = *self;
        pose.head_tilt += 3.2 * nod;
        // Angry brows bite down, and all others jump.
        let jump = if self.face.knit[0] < -8.0 { -2.5 } else { 5.0 };
        pose.face.brows = self.face.brows.map(|brow| brow + jump * lift);
        pose
    }

    /// `seed` gives each character a rate and a phase of their own.
    #[must_use]
    pub fn breathing(&self, t: f64, seed: u64) -> Self {
        let chance = Chance::new(seed);
        let breath = wave(t / chance.between(3.4, 4.4) + chance.of("phase").between(0.0, 1.0));
        Self { shrug: self.shrug + 1.3 * breath, lean: self.lean - 0.35 * breath, ..*self }
    }

    #[must_use]
    pub fn blinking(&self, t: f64, seed: u64) -> Self {
        let stretch = (t / BLINK_EVERY).floor();
        let start =
            stretch * BLINK_EVERY + Chance::new(seed).nth(stretch as i64 as u64).between(0.3, BLINK_EVERY - 0.5);
        let shut = through(&[(0.0, 0.0), (0.06, 1.0), (0.11, 1.0), (0.21, 0.0)], t - start);
        let mut pose = *self;
        pose.face.lid = self.face.lid.blend(&1.0, shut);
        pose
    }
}
