//! Walking, running and turning round.

use serde::{Deserialize, Serialize};

use crate::{
    Figure, Pose,
    blend::{Blend, arch, ease, through, wave},
    hand::Hand,
    pose::{Arm, Foot, Side},
};

pub const TURN_SECONDS: f64 = 0.42;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gait {
    Walk,
    Run,
}

impl Gait {
    fn choose<T>(self, walk: T, run: T) -> T {
        if self == Self::Walk { walk } else { run }
    }
}

/// A journey cut into equal steps. Swing `k` of a foot is centred on the moment the body has covered `k` steps;
/// the first and last are half swings, from and to standing.
struct Steps {
    gait: Gait,
    count: f64,
    length: f64,
    /// In steps.
    covered: f64,
}

impl Steps {
    /// Half the time that a foot is in the air, in steps. Above a half, both are.
    fn half_swing(&self) -> f64 {
        self.gait.choose(0.44, 0.66)
    }

    /// The far foot leads off. `stand` is its place at both ends of the journey, and `track` its place in between.
    fn foot(&self, side: Side, stand: Foot, track: f64, leg: f64) -> Foot {
        let first = if side == Side::Far { 0.0 } else { 1.0 };
        let landing = |swing: f64| match swing + 1.0 {
            step if step <= 0.0 => stand.x,
            step if step >= self.count => self.count * self.length + stand.x,
            step => step * self.length + track,
        };
        let last = first + 2.0 * ((self.count - first) / 2.0).floor();
        let swing = (first + 2.0 * ((self.covered - first) / 2.0).round()).clamp(first, last);
        let (start, end) = ((swing - self.half_swing()).max(0.0), (swing + self.half_swing()).min(self.count));
        let along = ((self.covered - start) / (end - start)).clamp(0.0, 1.0);
        let (from, to) = (landing(swing - 2.0), landing(swing));
        let effort = (self.length / (leg * 0.5)).min(1.0);
        // The heel peels off before the swing and the toe comes down after it, except where the journey starts and ends.
        let (push, strike) = (
            self.gait.choose(34.0, 52.0) * effort * swing.min(1.0),
            -20.0 * effort * (self.count - 1.0 - swing).clamp(0.0, 1.0),
        );
        let pitch =
            through(&[(start - 0.3, 0.0), (start + 0.12, push), (end - 0.04, strike), (end + 0.22, 0.0)], self.covered);
        let lift = self.gait.choose(0.075 * arch(along), 0.26 * arch(along.powf(0.75))) * leg * effort * (end - start)
            / (2.0 * self.half_swing());
        let travelled = self.gait.choose(along.blend(&ease(0.0, 1.0, along), 0.6), ease(0.0, 1.0, along));
        Foot {
            x: from.blend(&to, travelled) - self.covered * self.length,
            lift,
            pitch: pitch * ease(0.0, 0.1, self.count - self.covered),
        }
    }
}

impl Figure {
    pub(crate) fn step_length(&self, gait: Gait) -> f64 {
        self.build.leg * gait.choose(0.64, 1.15) * (1.0 - self.build.stoop * 0.012)
    }

    /// Short legs take quicker steps, as a short pendulum swings faster.
    pub(crate) fn speed(&self, gait: Gait) -> f64 {
        self.step_length(gait)
            * gait.choose(2.0, 3.1)
            * (365.0 / self.build.leg).sqrt()
            * (1.0 - self.build.stoop * 0.012)
    }

    fn steps(&self, gait: Gait, covered: f64, total: f64) -> Steps {
        let count = (total / self.step_length(gait) - 0.15).ceil().max(1.0);
        Steps { gait, count, length: total / count, covered: covered / total * count }
    }

    /// How much of a journey of `total` units has been covered each time a foot lands.
    pub fn footfalls(&self, gait: Gait, total: f64) -> impl Iterator<Item = f64> + use<> {
        let steps = self.steps(gait, 0.0, total);
        (0..=steps.count as u32)
            .map(move |swing| (f64::from(swing) + steps.half_swing()).min(steps.count) * steps.length)
    }

    /// The pose after `covered` of a journey of `total` units. It starts and ends as `base`, and a foot on the floor stays put
    /// if the figure's origin is moved by `covered`.
    pub fn travel(&self, base: &Pose, gait: Gait, covered: f64, total: f64) -> Pose {
        if covered <= 0.0 || covered >= total {
            return *base;
        }
        let (build, steps) = (&self.build, self.steps(gait, covered, total));
        let count = steps.count;
        let effort = (steps.length / self.step_length(gait)).min(1.0);
        // 1 when the far foot is ahead, and the near arm with it.
        let swing = wave(steps.covered / 2.0) * effort;
        let passing = wave(steps.covered + 0.25) * 0.5 + 0.5;
        let drop = gait.choose(0.012 + 0.034 * (1.0 - passing), 0.02 + 0.075 * passing) * effort;
        let arm = |side: Side| {
            let (ahead, late) = (-side.sign() * swing, -side.sign() * wave(steps.covered / 2.0 - 0.06) * effort);
            // Each arm swings about its own side of the body, or it would vanish behind it.
            let walking = Arm::new(
                side.sign() * 9.0 - 1.0 + 13.0 * ahead,
                12.0 + side.sign() * 10.0 + 21.0 * late,
                Hand::RELAXED,
            )
            .wrist(6.0);
            let running =
                Arm::new(side.sign() * 14.0 - 4.0 + 36.0 * ahead, 94.0 + side.sign() * 12.0 + 34.0 * late, Hand::FIST)
                    .shortened(0.9);
            self.clear_of_body(side, gait.choose(walking, running))
        };
        let moving = Pose {
            hips: (gait.choose(0.0, 0.04) * build.leg, -build.leg * (1.0 - drop)).into(),
            hip_tilt: -2.0 * swing,
            chest_tilt: 2.0 * swing - 2.0,
            lean: gait.choose(4.0, 9.0),
            topple: gait.choose(0.0, 6.0),
            head_tilt: gait.choose(-2.0, -9.0) + 1.2 * wave(steps.covered - 0.1),
            trail: gait.choose(3.0, 11.0) + gait.choose(2.0, 4.0) * wave(steps.covered - 0.2),
            near: arm(Side::Near),
            far: arm(Side::Far).blend(&base.far, base.carry),
            ..*base
        };
        let under_way = ease(0.0, 0.55, steps.covered.min(count - steps.covered)) * ease(0.0, 0.5, effort);
        let feet = Side::BOTH
            .map(|side| steps.foot(side, base.feet[side as usize], side.sign() * build.hip * 0.16 - 8.0, build.leg));
        Pose { feet, ..base.blend(&moving, under_way) }
    }
}

impl Pose {
    /// Turns a standing figure round through the camera's direction, head first, over [`TURN_SECONDS`]. It ends as its own mirror image.
    #[must_use]
    pub fn turning(&self, t: f64) -> Self {
        let along = t / TURN_SECONDS;
        let body = ease(0.12, 1.0, along);
        let stride = (self.feet[1].x - self.feet[0].x) / 2.0;
        let spread = (self.far.upper - self.near.upper).clamp(16.0, 44.0) / 2.0;
        let square = Self {
            hips: (0.0, self.hips.y * 0.985).into(),
            hip_tilt: 0.0,
            chest_tilt: 0.0,
            lean: 0.0,
            near: Arm::new(-spread, -3.0, Hand::RELAXED),
            far: Arm::new(spread, 3.0, Hand::RELAXED)
                .turned_over()
                .blend(&Arm::new(-22.0, 90.0, Hand::GRIP).shortened(0.15).in_front(), self.carry),
            feet: [-stride, stride].map(|x| Foot { x, ..Foot::default() }),
            ..*self
        };
        let mut pose = self.blend(&square, arch(body));
        pose.body_turn = self.body_turn * (1.0 - 2.0 * body);
        pose.head_turn = self.head_turn * (1.0 - 2.0 * ease(0.0, 0.75, along));
        // A blink hides the moment at which the face changes sides.
        pose.face.lid = pose.face.lid.max(through(&[(0.1, 0.0), (0.28, 1.0), (0.48, 1.0), (0.7, 0.0)], along));
        pose
    }
}
