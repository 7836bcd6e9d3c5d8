//! Actions that a feeling takes over: laughing, crying, yawning and the like.

use kurbo::{Point, Vec2};

use crate::{
    Expression, Face, Figure, Mouth, Pose,
    blend::{Blend, ease, through, wave},
    hand::Hand,
    pose::{Arm, Side},
};

impl Figure {
    pub(super) fn laughing(&self, base: &Pose, t: f64) -> Pose {
        let (heave, rock) = (wave(t * 4.0), wave(t * 0.55));
        let face = Face { mouth: if heave > -0.3 { Mouth::D } else { Mouth::C }, ..Expression::Laugh.face() };
        let lean = base.lean - 1.0 - 4.0 * rock + 0.8 * heave;
        let body = Pose {
            face,
            lean,
            shrug: base.shrug + 5.0 + 4.0 * heave,
            head_tilt: base.head_tilt - 1.6 * heave,
            ..*base
        };
        let rig = self.rig(&body);
        let (elbow, belly) = (rig.torso(-1.0, 0.42) - Vec2::new(self.build.arm * 1.5, 0.0), rig.torso(-0.15, 0.27));
        Pose { near: rig.arm_through(Side::Near, elbow, belly, Hand::FLAT).wrist(-8.0), ..body }
    }

    pub(super) fn crying(&self, base: &Pose, t: f64) -> Pose {
        let sob = wave(t * 3.0) * (0.6 + 0.4 * wave(t * 0.7));
        let face = Face {
            lid: 1.0,
            tears: 1.0,
            smile: -1.0,
            mouth: if sob > 0.0 { Mouth::C } else { Mouth::B },
            ..Expression::Sad.face()
        };
        let body = Pose {
            face,
            lean: base.lean + 3.0,
            shrug: base.shrug + 8.0 + 4.0 * sob,
            head_tilt: base.head_tilt + sob,
            clock: t,
            ..*base
        };
        let rig = self.rig(&body);
        let wrist = rig.head() * Point::new(92.0, 40.0 + 4.0 * wave(t * 1.5)) + Vec2::new(14.0, 34.0) * self.build.hand;
        let arm = rig.arm_to_face(wrist, Hand::FIST);
        Pose { far: arm.wrist((arm.fore - 205.0).clamp(-50.0, 50.0)), ..body }
    }

    pub(super) fn cheering(&self, base: &Pose, t: f64) -> Pose {
        let pump = wave(t * 2.4);
        let arm = |sign: f64| Arm {
            roll: sign,
            ..Arm::new(sign * (88.0 + 10.0 * pump), sign * (150.0 - 4.0 * pump), Hand::FIST)
        };
        let face = Face { slump: -1.0, ..Expression::Laugh.face() };
        Pose {
            face,
            near: arm(-1.0),
            far: arm(1.0),
            lean: base.lean - 1.0,
            head_tilt: base.head_tilt + 4.0,
            shrug: base.shrug + 7.0 + 3.0 * pump,
            ..*base
        }
    }

    /// A hand over the eyes, and a slow shake of the head.
    pub(super) fn despairing(&self, base: &Pose, t: f64) -> Pose {
        let face = Face { lid: 1.0, smile: -0.7, ..Expression::Tired.face() };
        let body = Pose { face, head_tilt: base.head_tilt + 6.0 + 1.5 * wave(t * 1.2), head_pitch: 0.4, ..*base };
        let rig = self.rig(&body);
        let arm =
            rig.arm_to_face(rig.head() * Point::new(66.0, 0.0) + Vec2::new(22.0, 36.0) * self.build.hand, Hand::OPEN);
        Pose { far: arm.wrist((arm.fore - 215.0).clamp(-50.0, 50.0)).turned_over(), ..body }
    }

    /// `along` runs from 0 to 1.
    pub(super) fn yawning(&self, base: &Pose, along: f64) -> Pose {
        let mouth = if (0.24..0.7).contains(&along) { Mouth::D } else { Mouth::E };
        let face = Face { lid: 1.0, smile: -0.2, brows: [9.0; 2], knit: [9.0; 2], mouth, ..Face::default() };
        let body =
            Pose { face, head_tilt: base.head_tilt - 9.0, lean: base.lean - 5.0, shrug: base.shrug + 9.0, ..*base };
        let rig = self.rig(&body);
        let arm =
            rig.arm_to_face(rig.head() * self.mouth_centre() + Vec2::new(62.0, 56.0) * self.build.hand, Hand::FLAT);
        let far = arm.wrist((arm.fore - 205.0).clamp(-50.0, 50.0)).turned_over().blend(&base.far, base.carry);
        Pose { far, ..body }
    }
}

/// A breath in, and a long one out. `along` runs from 0 to 1.
pub(super) fn sigh(base: &Pose, along: f64) -> Pose {
    let full = Pose {
        face: Face { brows: [6.0; 2], knit: [8.0; 2], slump: -0.8, tilt: -4.0, ..base.face },
        shrug: base.shrug + 9.0,
        ..*base
    };
    let spent = Pose {
        face: Face { lid: 1.0, mouth: Mouth::F, slump: 1.3, ..Expression::Tired.face() },
        shrug: base.shrug - 2.0,
        ..*base
    };
    through(&[(0.0, *base), (0.3, full), (0.6, spent), (0.74, spent), (1.0, *base)], along)
}

pub(super) fn sleeping(base: &Pose, t: f64) -> Pose {
    let (breath, upright) = (wave(t / 2.7), 1.0 - ease(20.0, 60.0, base.topple.abs()));
    let face = Face {
        lid: 1.0,
        smile: 0.1,
        brows: [3.0; 2],
        knit: [3.0; 2],
        mouth: if breath > 0.0 { Mouth::F } else { Mouth::X },
        ..Face::default()
    };
    Pose {
        face,
        lean: base.lean + (6.0 - 1.2 * breath) * upright,
        head_tilt: base.head_tilt + (13.0 - 2.0 * breath) * upright,
        head_pitch: 0.5 * upright,
        shrug: base.shrug + 3.0 * breath,
        asleep: 1.0,
        ..*base
    }
}
