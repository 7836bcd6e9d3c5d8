//! Actions that say something to someone: pointing, waving, nodding and the like.

use kurbo::{Point, Vec2};

use super::action::during;
use crate::{
    Expression, Face, Figure, Mouth, Pose,
    blend::{Blend, wave},
    hand::Hand,
    pose::{Arm, Side},
};

impl Figure {
    pub(super) fn pointing(&self, base: &Pose, at: Point) -> Pose {
        let behind = at.x < base.hips.x;
        let body = Pose { lean: base.lean + if behind { -4.0 } else { 6.0 }, ..*base }
            .looking(at - self.landmarks(base).eyes, 1.0);
        let rig = self.rig(&body);
        let arm = |side: Side| {
            let aim = at - rig.shoulder(side);
            // The head is in the way of anything steeper.
            let angle = (90.0 - aim.y.atan2(aim.x.abs()).to_degrees()).clamp(30.0, 128.0);
            let (sign, frame) = (if behind { -1.0 } else { 1.0 }, rig.arm_frame());
            Arm {
                roll: sign,
                ..Arm::new(sign * (angle - 12.0) + frame, sign * (angle + 6.0) + frame, Hand::POINT).wrist(sign * 8.0)
            }
        };
        let near = base.near.blend(&arm(Side::Near), if behind { 1.0 } else { base.carry });
        Pose { near, far: if behind { base.far } else { arm(Side::Far) }, ..body }
    }

    pub(super) fn waving(&self, base: &Pose, t: f64) -> Pose {
        let arm = |sign: f64| {
            let (fore, wrist) = (148.0 + 15.0 * wave(t * 2.6), -14.0 - 16.0 * wave(t * 2.6 - 0.14));
            Arm { roll: sign, ..Arm::new(sign * 70.0, sign * fore, Hand::OPEN).wrist(sign * wrist) }
        };
        let face = Face {
            brows: base.face.brows.map(|brow| brow + 4.0),
            smile: (base.face.smile + 0.5).min(1.0),
            ..base.face
        };
        let near = base.near.blend(&arm(-1.0), base.carry);
        Pose {
            face,
            near,
            far: arm(1.0),
            chest_tilt: base.chest_tilt - 4.0,
            lean: base.lean - 3.0,
            head_tilt: base.head_tilt - 3.0,
            ..*base
        }
    }

    pub(super) fn shrugging(&self, base: &Pose) -> Pose {
        Pose {
            face: Face { brows: [11.0; 2], knit: [9.0; 2], lid: 0.2, smile: -0.45, smirk: 0.4, ..base.face },
            near: self.clear_of_body(
                Side::Near,
                Arm::new(-16.0, -118.0, Hand::OFFER).shortened(0.76).wrist(-24.0).turned_over(),
            ),
            far: self.clear_of_body(Side::Far, Arm::new(20.0, 128.0, Hand::OFFER).shortened(0.8).wrist(30.0)),
            lean: base.lean - 4.0,
            head_tilt: base.head_tilt + 8.0,
            shrug: base.shrug + 17.0,
            ..*base
        }
    }

    pub(super) fn clapping(&self, base: &Pose, t: f64) -> Pose {
        let apart = wave(t * 1.75).abs();
        let face = Face { gaze: base.face.gaze, mouth: base.face.mouth, ..Expression::Happy.face() };
        let body = Pose { face, shrug: base.shrug + 2.0 + 2.0 * apart, ..*base };
        let (rig, build) = (self.rig(&body), &self.build);
        let arm = |side: Side| {
            let wrist = rig.torso(0.35, 0.5) + Vec2::new(side.sign() * (13.0 + 26.0 * apart) * build.hand, 0.0);
            let arm = rig.arm_through(side, rig.elbow_beside(side, 0.32), wrist, Hand::FLAT).raised();
            arm.wrist((arm.fore - 170.0 - side.sign() * (12.0 - 20.0 * apart)).clamp(-65.0, 65.0))
        };
        Pose { near: arm(Side::Near), far: arm(Side::Far).turned_over().in_front(), ..body }
    }

    pub(super) fn bowing(&self, base: &Pose) -> Pose {
        let hips = base.hips + Vec2::new(-0.1, 0.012) * (self.build.leg * (1.0 - base.seated));
        let face = Face { lid: 1.0, brows: [5.0; 2], ..base.face };
        let body = Pose { face, hips, lean: base.lean + 8.0, topple: base.topple + 24.0, head_pitch: 0.4, ..*base };
        let rig = self.rig(&body);
        let elbow = rig.torso(-1.0, 0.42) - Vec2::new(self.build.arm, 0.0);
        let far = Arm::new(20.0, 34.0, Hand::RELAXED).blend(&base.far, base.carry);
        Pose {
            near: rig.arm_through(Side::Near, elbow, rig.torso(0.1, 0.42), Hand::FLAT),
            far,
            prop_tilt: -24.0,
            ..body
        }
    }

    pub(super) fn hugging(&self, base: &Pose, partner: Point, t: f64) -> Pose {
        let face =
            Face { lid: 1.0, cheek: 0.2, smile: 1.0, brows: [5.0; 2], knit: [7.0; 2], mouth: Mouth::X, ..base.face };
        // Someone much taller crouches, and heads lean apart so that both faces show.
        let crouch = ((partner.y - self.rig(base).shoulder(Side::Far).y - 60.0) * 0.7)
            .clamp(0.0, self.build.leg * 0.42)
            * (1.0 - base.seated);
        let hips = base.hips + Vec2::new(self.build.leg * 0.06 - crouch * 0.3, crouch + 3.0) * (1.0 - base.seated);
        let body = Pose {
            face,
            hips,
            lean: base.lean + 3.0 + wave(t * 0.7),
            head_tilt: base.head_tilt - 9.0,
            head_turn: 0.6,
            shrug: 6.0,
            ..*base
        };
        let rig = self.rig(&body);
        let pat = 8.0 * wave(t * 2.0).max(0.0);
        // Arms go round the back, or round the waist of someone taller.
        let back = Point::new(partner.x, (partner.y + 70.0).max(rig.shoulder(Side::Far).y + 30.0));
        let near = rig.arm_to(Side::Near, back, -1.0, Hand::FLAT).wrist(-10.0 - pat);
        Pose {
            near,
            far: rig.arm_to(Side::Far, back - Vec2::new(20.0, 10.0), -1.0, Hand::REST).blend(&base.far, base.carry),
            ..body
        }
    }
}

pub(super) fn nod(base: &Pose, t: f64, seconds: f64) -> Pose {
    let dip = (0.35 - wave(t * 2.3 + 0.12)) * during(t, seconds, 0.16) * (1.0 - 0.4 * t / seconds);
    let face = Face { lid: base.face.lid + 0.14 * dip.max(0.0), ..base.face };
    Pose {
        face,
        head_tilt: base.head_tilt + 5.5 * dip,
        head_pitch: base.head_pitch + 0.7 * dip,
        lean: base.lean + 0.8 * dip,
        ..*base
    }
}

pub(super) fn shake_head(base: &Pose, t: f64, seconds: f64) -> Pose {
    let strength = during(t, seconds, 0.18);
    let away = (0.3 + 0.52 * wave(t * 2.6)) * strength;
    let face = Face {
        lid: base.face.lid.blend(&0.9, strength),
        smile: base.face.smile.min(base.face.smile.blend(&-0.3, strength)),
        ..base.face
    };
    Pose {
        face,
        head_turn: base.head_turn * (1.0 - away),
        head_tilt: base.head_tilt + 2.0 * strength,
        trail: base.trail + 4.0 * away,
        ..*base
    }
}
