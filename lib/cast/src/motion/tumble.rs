//! Moves of the whole body: jumping, falling, lying down and dancing.

use kurbo::Vec2;

use crate::{
    Action, Expression, Face, Figure, Mouth, Pose, SIT_SECONDS, Stance,
    blend::{Blend, arch, ease, through, wave},
    hand::Hand,
    pose::{Arm, Foot, Side},
};

/// How far through [`Figure::lie_down`] someone is sitting up with their legs out.
pub const SAT_UP: f64 = 0.62;

impl Figure {
    /// With the hips lowered by `depth` leg lengths and the chest over the feet.
    fn crouching(&self, base: &Pose, depth: f64) -> Pose {
        let hips = base.hips + Vec2::new(-0.45, 1.0) * (depth * self.build.leg * (1.0 - base.seated));
        Pose {
            hips,
            lean: base.lean + 36.0 * depth,
            topple: base.topple + 36.0 * depth,
            head_tilt: base.head_tilt - 40.0 * depth,
            ..*base
        }
    }

    fn with_free_arms(&self, pose: Pose, near: Arm, far: Arm) -> Pose {
        Pose {
            near: self.clear_of_body(Side::Near, near),
            far: self.clear_of_body(Side::Far, far).blend(&pose.far, pose.carry),
            ..pose
        }
    }

    /// Down on the haunches.
    pub fn squatting(&self, base: &Pose) -> Pose {
        let (near, far) = (Arm::new(20.0, 56.0, Hand::RELAXED), Arm::new(44.0, 76.0, Hand::RELAXED));
        self.with_free_arms(self.crouching(base, 0.45), near, far)
    }

    /// [`Figure::lying`], with the face of `base` and whatever it carries.
    fn lying_as(&self, base: &Pose, height: f64) -> Pose {
        let lying = self.lying(height);
        let far = Arm { hand: lying.far.hand.blend(&Hand::GRIP, base.carry), ..lying.far };
        Pose { face: base.face, far, carry: base.carry, ..lying }
    }

    /// Sitting up from `lying`, with the legs out and one hand behind.
    fn on_the_floor(&self, lying: &Pose) -> Pose {
        let (build, height) = (&self.build, lying.feet[0].lift);
        let foot = |x: f64, pitch: f64| Foot { x: x * build.leg, lift: height, pitch };
        let pose = Pose {
            hips: (-build.leg * 0.22, -height - build.thigh - 6.0).into(),
            topple: -6.0,
            lean: 6.0,
            head_tilt: 0.0,
            feet: [foot(0.46, -30.0), foot(0.56 + 0.4 * build.hip / build.leg, -35.0)],
            ..*lying
        };
        let propped = Arm::new(-34.0, -14.0, Hand::FLAT).shortened(0.8).wrist(66.0);
        self.with_free_arms(pose, propped, Arm::new(14.0, 52.0, Hand::RELAXED))
    }

    /// Sits on something `height` high, or on the floor, brings the legs up and lies back, as `along` goes from 0 to 1.
    pub fn lie_down(&self, standing: &Pose, height: f64, along: f64) -> Pose {
        let lying = self.lying_as(standing, height);
        let legs_up = self.on_the_floor(&Pose { far: standing.far, ..lying });
        if height < self.build.thigh {
            let squatting = self.squatting(standing);
            return through(
                &[(0.0, *standing), (0.3, squatting), (0.56, legs_up), (SAT_UP, legs_up), (1.0, lying)],
                along,
            );
        }
        let seated = self.seated(Stance::Relaxed, height);
        let far = seated.far.blend(&standing.far, standing.carry);
        let seated = Pose { face: standing.face, far, carry: standing.carry, ..seated };
        match along {
            ..0.4 => self.sit_down(standing, &seated, along / 0.4 * SIT_SECONDS),
            _ => through(&[(0.4, seated), (SAT_UP, legs_up), (1.0, lying)], along),
        }
    }

    /// As many jumps as fit. Someone seated bounces in the seat.
    pub(super) fn jump(&self, base: &Pose, t: f64, seconds: f64) -> Pose {
        let along = (t / seconds * (seconds / Action::Jump.seconds()).round().max(1.0)).fract();
        let wound = self.with_free_arms(
            self.crouching(base, 0.2),
            Arm::new(-34.0, -12.0, Hand::FIST),
            Arm::new(-16.0, 8.0, Hand::FIST),
        );
        let face = Face { brows: [12.0; 2], lid: 0.03, mouth: Mouth::C, ..base.face };
        let (near, far) = (Arm::new(-78.0, -128.0, Hand::OPEN).turned_over(), Arm::new(84.0, 140.0, Hand::OPEN));
        let stretched = self.with_free_arms(Pose { face, lean: base.lean - 5.0, shrug: 8.0, ..*base }, near, far);
        let landed = self.with_free_arms(
            self.crouching(base, 0.17),
            Arm::new(-22.0, 10.0, Hand::RELAXED),
            Arm::new(30.0, 60.0, Hand::RELAXED),
        );
        let mut pose = through(
            &[(0.0, *base), (0.22, wound), (0.42, stretched), (0.56, stretched), (0.77, landed), (1.0, *base)],
            along,
        );
        // The legs straighten before the feet leave the floor, and bend only once they are back on it.
        let bend = through(&[(0.0, 0.0), (0.22, 1.0), (0.32, 0.0), (0.67, 0.0), (0.77, 0.85), (1.0, 0.0)], along);
        let flight = arch((along - 0.29) / 0.4);
        let rise = flight * (70.0 + self.build.leg * 0.16) * (1.0 - 0.7 * base.seated);
        pose.hips = base.hips.blend(&wound.hips, bend) - Vec2::new(0.0, rise);
        pose.trail += 8.0 * flight;
        for (foot, tuck) in pose.feet.iter_mut().zip([0.16, 0.1]) {
            foot.lift += rise + tuck * self.build.leg * flight * flight * (1.0 - base.seated);
            foot.pitch += 30.0 * flight.sqrt();
        }
        pose
    }

    /// The feet shoot out, and the figure lands on its back, sits up and climbs to its feet.
    pub(super) fn fall(&self, base: &Pose, t: f64, seconds: f64) -> Pose {
        let haste = (2.7 / seconds).max(1.0);
        let (t, end, leg) = (t * haste, seconds * haste, self.build.leg);
        let shock = Face { mouth: Mouth::D, smile: -0.5, ..Expression::Surprised.face() };
        let wince = Face { lid: 1.0, mouth: Mouth::B, ..Expression::Worried.face() };
        let foot = |x: f64, lift: f64, pitch: f64| Foot { x: x * leg, lift: lift * leg, pitch };
        let flailing = |pose: Pose| {
            self.with_free_arms(
                pose,
                Arm::new(-64.0, -112.0, Hand::OPEN).turned_over(),
                Arm::new(80.0, 132.0, Hand::OPEN),
            )
        };
        let dazed = Face { lid: 1.0, mouth: Mouth::F, knit: [8.0; 2], smile: -0.2, ..Face::default() };
        let lying = self.lying_as(base, 0.0).feeling(&dazed);
        let slipping =
            flailing(Pose { face: shock, topple: -13.0, feet: [base.feet[0], foot(0.62, 0.2, -45.0)], ..*base });
        let aloft = [foot(0.8, 0.62, -70.0), foot(0.66, 0.98, -100.0)];
        let flying = flailing(Pose {
            face: shock,
            hips: (0.0, -leg * 0.82).into(),
            topple: -56.0,
            feet: aloft,
            trail: -12.0,
            ..lying
        });
        let (near, far) = (Arm::new(36.0, 60.0, Hand::OPEN), Arm::new(56.0, 84.0, Hand::OPEN));
        let landed = self.with_free_arms(
            Pose { face: wince, feet: [foot(0.72, 0.45, -90.0), foot(0.55, 0.72, -110.0)], ..lying },
            near,
            far,
        );
        let sitting = self.on_the_floor(&lying).feeling(&Expression::Worried.face());
        let squatting = self.squatting(base);
        let rising =
            [(end - 1.5, lying), (end - 1.08, sitting), (end - 0.92, sitting), (end - 0.48, squatting), (end, *base)];
        match t {
            ..0.4 => through(&[(0.0, *base), (0.18, slipping), (0.4, flying)], t),
            // It gathers speed all the way down.
            ..0.6 => flying.blend(&landed, ((t - 0.4) / 0.2).powi(2)),
            ..0.95 => {
                let pose = landed.blend(&lying, ease(0.62, 0.95, t));
                Pose { hips: pose.hips - Vec2::new(0.0, 16.0 * arch((t - 0.6) / 0.2)), ..pose }
            }
            _ => through(&rising, t),
        }
    }

    /// Hips swing and knees bounce at 120 beats a minute, while the arms take turns to go up.
    pub(super) fn dancing(&self, base: &Pose, t: f64) -> Pose {
        let (sway, late, bounce) = (wave(t), wave(t - 0.1), wave(t * 2.0 - 0.25) * 0.5 + 0.5);
        let standing = 1.0 - base.seated;
        let arm = |sign: f64| {
            let raised = ease(-0.8, 0.8, late * sign);
            let hand = Hand::FIST.blend(&Hand::POINT, raised);
            Arm {
                roll: sign,
                ..Arm::new(sign * (24.0 + 48.0 * raised), sign * (84.0 + 62.0 * raised), hand)
                    .shortened(0.7 + 0.25 * raised)
            }
        };
        let heel = |side: Side| Foot { pitch: 22.0 * (-sway * side.sign()).max(0.0), ..base.feet[side as usize] };
        let pose = Pose {
            face: Face { mouth: Mouth::C, gaze: base.face.gaze, ..Expression::Happy.face() },
            hips: base.hips.blend(
                &(self.build.leg * Vec2::new(0.1 * sway + 0.01, 0.03 + 0.06 * bounce - 1.0)).to_point(),
                standing,
            ),
            hip_tilt: -9.0 * sway * standing,
            chest_tilt: -5.0 * late,
            lean: 1.0 - 7.0 * sway,
            head_tilt: 7.0 * late,
            shrug: 4.0 * bounce,
            trail: 7.0 * wave(t + 0.1),
            feet: Side::BOTH.map(heel),
            ..*base
        };
        self.with_free_arms(pose, arm(-1.0), arm(1.0))
    }
}
