//! Ways to stand, sit and lie at rest. Hands that touch the body are pinned to it, so each fits every build.

use kurbo::{Point, Vec2};
use rw_ink::curve::ramp;
use serde::{Deserialize, Serialize};

use crate::{
    Expression, Face, Figure, Pose,
    blend::{Blend, arch, ease},
    chance::Chance,
    hand::Hand,
    pose::{Arm, Foot, Side},
    rig::ANKLE,
};

/// How long it takes to sit down or to stand up.
pub const SIT_SECONDS: f64 = 0.9;

/// The feet are in the same place in all of them, so one blends into another without a slide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    #[default]
    Relaxed,
    /// With the weight on the other leg.
    Easy,
    Hips,
    OneHip,
    Crossed,
    Clasped,
    Thinking,
    Slumped,
}

impl Stance {
    pub const ALL: [Self; 8] = [
        Self::Relaxed,
        Self::Easy,
        Self::Hips,
        Self::OneHip,
        Self::Crossed,
        Self::Clasped,
        Self::Thinking,
        Self::Slumped,
    ];

    pub fn for_mood(mood: Expression, seed: u64) -> Self {
        use Stance::*;
        *Chance::new(seed).pick(match mood {
            Expression::Neutral => &[Relaxed, Easy, Relaxed, Easy, OneHip, Clasped],
            Expression::Happy | Expression::Laugh => &[Relaxed, Easy, OneHip, Hips],
            Expression::Sad => &[Slumped, Clasped],
            Expression::Angry => &[Hips, Crossed],
            Expression::Surprised => &[Relaxed, Easy],
            Expression::Worried => &[Clasped, Clasped, Relaxed, Thinking],
            Expression::Sceptical => &[Crossed, Crossed, OneHip, Thinking],
            Expression::Smug => &[Crossed, Hips, OneHip],
            Expression::Tired => &[Slumped],
        })
    }
}

impl Figure {
    pub fn stance(&self, stance: Stance) -> Pose {
        let build = &self.build;
        // The hips' shift and drop in leg lengths, then the tilts of hips and chest, the lean, the head's tilt and the shrug.
        let [shift, drop, hip_tilt, chest_tilt, lean, head_tilt, shrug] = match stance {
            Stance::Relaxed => [-0.03, 0.008, 5.0, -6.0, 2.0, 1.0, 0.0],
            Stance::Easy => [0.05, 0.01, -4.0, 3.0, -2.0, 0.0, 0.0],
            Stance::Hips => [0.05, 0.012, -4.0, 3.0, -4.0, -1.0, 2.0],
            Stance::OneHip => [-0.04, 0.01, 6.0, -7.0, 2.0, -2.0, 0.0],
            Stance::Crossed => [0.04, 0.008, -4.0, 2.0, -4.0, 1.0, 5.0],
            Stance::Clasped => [0.0, 0.006, 2.0, -2.0, 1.0, 2.0, 2.0],
            Stance::Thinking => [-0.02, 0.008, 5.0, -5.0, 2.0, -4.0, 0.0],
            Stance::Slumped => [0.0, 0.018, 2.0, -1.0, 6.0, 2.0, -3.0],
        };
        let foot =
            |side: Side, ahead: f64| Foot { x: side.sign() * build.hip * 0.42 + ahead * build.leg, ..Foot::default() };
        let pose = Pose {
            face: Face::default(),
            hips: Point::new(shift * build.leg, -build.leg * (1.0 - drop)),
            // Wide hips on short legs tilt less, or one knee would buckle.
            hip_tilt: hip_tilt * (build.leg / build.hip / 5.4).min(1.0),
            chest_tilt,
            lean,
            topple: 0.0,
            shrug,
            head_tilt,
            head_turn: 1.0,
            body_turn: 1.0,
            head_pitch: 0.0,
            trail: 0.0,
            near: Arm::new(0.0, 0.0, Hand::RELAXED),
            far: Arm::new(0.0, 0.0, Hand::RELAXED),
            feet: [foot(Side::Near, -0.05), foot(Side::Far, 0.09)],
            seated: 0.0,
            carry: 0.0,
            prop_tilt: 0.0,
            at_lips: 0.0,
            asleep: 0.0,
            clock: 0.0,
        };
        self.with_arms_of(stance, pose)
    }

    fn with_arms_of(&self, stance: Stance, pose: Pose) -> Pose {
        let (rig, build) = (self.rig(&pose), &self.build);
        let hanging = |side: Side, upper: f64, fore: f64| {
            self.clear_of_body(side, Arm::new(upper, fore, Hand::RELAXED).wrist(7.0))
        };
        let on_chest =
            |u: f64, v: f64| rig.spine(u * (build.shoulder * 0.8).max(build.waist * 0.85) + build.belly * 0.6, v);
        let on_hip = |side: Side| {
            let wrist = rig.torso(side.sign(), 0.3) + Vec2::new(side.sign() * 29.0 * build.hand, -12.0);
            let elbow = rig.shoulder(side).lerp(wrist, 0.56) + Vec2::new(side.sign() * build.arm_length() * 0.27, 0.0);
            Arm { roll: -side.sign(), ..rig.arm_through(side, elbow, wrist, Hand::FIST).wrist(side.sign() * 14.0) }
        };
        // Folded arms rest on top of a belly.
        let fold = 0.38 + 0.1 * ease(0.9, 1.25, build.waist / build.shoulder);
        let across = |rise: f64| {
            let elbow = rig.elbow_beside(Side::Near, fold);
            rig.arm_through(Side::Near, elbow, on_chest(0.45, fold + rise), Hand::REST).wrist(-14.0)
        };
        let (near, far) = match stance {
            Stance::Relaxed => (hanging(Side::Near, -12.0, 7.0), hanging(Side::Far, 5.0, 17.0)),
            Stance::Easy => (hanging(Side::Near, -9.0, 3.0), hanging(Side::Far, 4.0, 14.0)),
            Stance::Slumped => (hanging(Side::Near, 1.0, 7.0), hanging(Side::Far, 7.0, 11.0)),
            Stance::Hips => (on_hip(Side::Near), on_hip(Side::Far).in_front()),
            Stance::OneHip => (on_hip(Side::Near), hanging(Side::Far, 5.0, 16.0)),
            Stance::Crossed => {
                // The far hand ends under the near upper arm.
                let wrist = rig.shoulder(Side::Near).lerp(rig.elbow_beside(Side::Near, fold), 0.42);
                let far = rig.arm_through(Side::Far, rig.elbow_beside(Side::Far, fold), wrist, Hand::TUCKED);
                (across(0.07), far.turned_over().in_front())
            }
            Stance::Clasped => {
                let hands = rig.torso(0.25, 0.27);
                let arm = |side: Side| {
                    let wrist = hands + Vec2::new(side.sign() * 32.0, -6.0) * build.hand;
                    rig.arm_through(side, rig.elbow_beside(side, 0.4), wrist, Hand::REST)
                };
                (arm(Side::Near), arm(Side::Far).turned_over().in_front())
            }
            Stance::Thinking => {
                let chin = rig.head() * Point::new(52.0, self.head.outline.plain().bounds().y1);
                let wrist = chin + Vec2::new(16.0, 36.0) * build.hand;
                (
                    across(0.32 - fold),
                    rig.arm_through(Side::Far, rig.elbow_beside(Side::Far, 0.36), wrist, Hand::FIST)
                        .wrist(-10.0)
                        .in_front(),
                )
            }
        };
        Pose { near, far, ..pose }
    }

    /// Swings a lowered arm out past a waist or hips that are wider than the shoulders.
    pub(super) fn clear_of_body(&self, side: Side, arm: Arm) -> Arm {
        let build = &self.build;
        let bulge = (build.waist.max(build.hip - 6.0) - build.shoulder).max(0.0) + side.sign() * build.belly * 0.5;
        let swing = side.sign() * bulge.max(0.0) * 0.5 * ramp(&[(20.0, 1.0), (60.0, 0.0)], side.sign() * arm.upper);
        Arm { upper: arm.upper + swing, fore: arm.fore + swing * 0.3, ..arm }
    }

    pub(crate) fn seat_offset(&self) -> f64 {
        self.build.leg_length() * 0.44
    }

    /// On a seat of this height, [`Measures::seat_offset`](crate::Measures::seat_offset) behind the origin. Short legs dangle.
    pub fn seated(&self, stance: Stance, seat_height: f64) -> Pose {
        let (standing, bone) = (self.stance(stance), self.build.leg_length() / 2.0);
        let hips = Point::new(-self.seat_offset(), -seat_height - self.build.thigh * 0.6);
        // Legs that nearly reach the floor stretch the rest of the way.
        let gap = -hips.y - ANKLE - bone * 1.25;
        let lift = if gap > 28.0 { gap } else { 0.0 };
        let feet = standing.feet.map(|foot| Foot { lift, pitch: (lift * 0.5).min(12.0), ..foot });
        let pose = Pose { hips, feet, hip_tilt: 0.0, chest_tilt: standing.chest_tilt * 0.4, seated: 1.0, ..standing };
        if matches!(stance, Stance::Crossed | Stance::Thinking) {
            return self.with_arms_of(stance, pose);
        }
        let rig = self.rig(&pose);
        let in_lap = |side: Side, along: f64| {
            let wrist = rig.leg(side).edge(along, 1.0, if side == Side::Near { -4.0 } else { 12.0 });
            let arm = rig.arm_to(side, wrist, -1.0, Hand::REST);
            arm.wrist((arm.fore - 68.0).max(-40.0))
        };
        Pose { near: in_lap(Side::Near, 0.15), far: in_lap(Side::Far, 0.22), ..pose }
    }

    /// Flat on the back on something of this height, with the hips over the origin and the head behind it.
    pub fn lying(&self, height: f64) -> Pose {
        let (build, standing) = (&self.build, self.stance(Stance::Relaxed));
        let (hip_height, to_head) = (build.hip.max(build.waist) * 0.92, build.torso + build.neck + 94.0 * build.head);
        let topple = ((104.0 * build.head - hip_height) / to_head).asin().to_degrees() - 90.0;
        let foot =
            |along: f64, lift: f64| Foot { x: build.leg_length() * along + 46.0, lift: height + lift, pitch: -72.0 };
        Pose {
            hips: Point::new(0.0, -height - hip_height),
            hip_tilt: 0.0,
            chest_tilt: 0.0,
            lean: -build.stoop * 0.7,
            topple,
            head_tilt: 16.0,
            near: Arm::new(0.0, 14.0, Hand::RELAXED),
            far: Arm::new(-8.0, -4.0, Hand::RELAXED),
            feet: [foot(0.97, 0.0), foot(0.82, 6.0)],
            seated: 1.0,
            ..standing
        }
    }

    /// Leans forward, lowers the hips and settles back, over [`SIT_SECONDS`].
    pub fn sit_down(&self, standing: &Pose, seated: &Pose, t: f64) -> Pose {
        let along = t / SIT_SECONDS;
        let lowered = ease(0.1, 0.74, along);
        let mut pose = standing.blend(seated, lowered);
        let bow = arch(ease(-0.12, 1.0, along).max(0.0)) * ease(0.0, 0.2, along);
        pose.lean += 13.0 * bow;
        pose.topple += 11.0 * bow;
        pose.head_tilt -= 12.0 * bow;
        pose.near.upper += 16.0 * bow;
        pose.far.upper += 16.0 * bow;
        // The hips go back before they go down, and someone small has to hop.
        pose.hips.x = standing.hips.x.blend(&seated.hips.x, ease(0.05, 0.62, along));
        let hop = (seated.feet[0].lift * 0.45).min(30.0) * arch(lowered);
        pose.hips.y -= hop;
        pose.feet.iter_mut().for_each(|foot| foot.lift += hop);
        pose
    }

    pub fn stand_up(&self, seated: &Pose, standing: &Pose, t: f64) -> Pose {
        self.sit_down(standing, seated, SIT_SECONDS - t)
    }

    /// Holds a prop ahead in the far hand, which other motions then leave alone.
    pub fn carrying(&self, base: &Pose, weight: f64) -> Pose {
        self.holding(base, Arm::new(3.0, 94.0, Hand::GRIP).shortened(0.66).wrist(6.0), weight)
    }

    /// As [`Self::carrying`], for what cannot spill: down by the side, or over the knee of someone seated.
    pub fn carrying_low(&self, base: &Pose, weight: f64) -> Pose {
        let (by_the_side, over_the_knee) =
            (Arm::new(6.0, 34.0, Hand::GRIP).wrist(-14.0), Arm::new(8.0, 58.0, Hand::GRIP).shortened(0.8).wrist(-20.0));
        self.holding(base, by_the_side.blend(&over_the_knee, base.seated), weight)
    }

    fn holding(&self, base: &Pose, arm: Arm, weight: f64) -> Pose {
        let arm = self.clear_of_body(Side::Far, arm);
        Pose { far: base.far.blend(&arm, weight), carry: base.carry.blend(&1.0, weight), ..*base }
    }
}
