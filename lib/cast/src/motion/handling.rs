//! Actions with a prop: reaching, drinking, eating and reading.

use kurbo::{Point, Vec2};
use rw_ink::curve::turn;

use super::action::during;
use crate::{
    Face, Figure, Mouth, Pose,
    blend::{Blend, ease, through, wave},
    hand::Hand,
    pose::{Arm, RIM, Side},
};

impl Figure {
    /// Bends, and squats for something low, just as far as it takes. The fingers close as `grasp` goes to 1.
    pub(super) fn reaching(&self, base: &Pose, to: Point, grasp: f64) -> Pose {
        let (build, standing) = (&self.build, 1.0 - base.seated);
        let low = ease(-0.2, 0.7, (to.y - base.hips.y) / build.leg);
        let bent = |amount: f64| Pose {
            hips: base.hips + Vec2::new(0.1 - 0.3 * low, 0.02 + 0.52 * low) * (build.leg * amount * standing),
            lean: base.lean + 2.0 + 16.0 * amount,
            topple: base.topple + (14.0 + 22.0 * low) * amount,
            head_tilt: base.head_tilt - (12.0 + 18.0 * low) * amount,
            ..*base
        };
        let reach = build.arm_length() * 0.95 + build.grip_length();
        let short = |amount: f64| self.rig(&bent(amount)).shoulder(Side::Far).distance(to) > reach;
        let amount = (1..=12).fold(0.0, |amount, halvings| {
            Some(amount + 0.5f64.powi(halvings)).filter(|&more| short(more)).unwrap_or(amount)
        });
        let body = bent(amount).looking(to - self.landmarks(&bent(amount)).eyes, 0.8);
        let hand = Hand::OFFER.blend(&Hand::GRIP, grasp.max(base.carry));
        let aim = (to - self.rig(&body).shoulder(Side::Far)).angle().to_degrees().clamp(-60.0, 100.0);
        let near = Arm {
            upper: body.near.upper + body.topple - base.topple,
            fore: body.near.fore + body.topple - base.topple,
            ..body.near
        };
        Pose { far: self.gripping(&body, to, aim - 14.0, hand), near, prop_tilt: base.prop_tilt - body.topple, ..body }
    }

    /// The far arm with its grip at `grip` and its fingers pointing at `angle`, clockwise from ahead.
    fn gripping(&self, body: &Pose, grip: Point, angle: f64, hand: Hand) -> Arm {
        let rig = self.rig(body);
        let arm = rig.arm_to(Side::Far, grip - turn((self.build.grip_length(), 0.0), angle), -1.0, hand);
        arm.wrist(angle - 90.0 - rig.arm_frame() + arm.fore)
    }

    /// With the prop turned to the face, tilted, and its rim at the lips.
    fn at_lips(&self, body: &Pose, tilt: f64) -> Pose {
        let (rig, angle) = (self.rig(body), -128.0 + tilt * 0.3);
        let grip =
            rig.head() * (self.mouth_centre() + Vec2::new(-3.0, 4.0)) - turn((-RIM.x, RIM.y), tilt + body.topple);
        let arm = rig.arm_to_face(grip - turn((self.build.grip_length(), 0.0), angle), Hand::GRIP);
        let far = arm.wrist(angle - 90.0 - rig.arm_frame() + arm.fore).turned_over();
        Pose { far, prop_tilt: tilt, at_lips: 1.0, ..*body }
    }

    pub(super) fn drinking(&self, base: &Pose, sip: f64) -> Pose {
        let face = Face {
            mouth: Mouth::F,
            lid: base.face.lid.blend(&1.0, sip),
            cheek: 0.0,
            brows: [5.0; 2],
            gaze: Vec2::new(0.4, 0.6),
            ..base.face
        };
        self.at_lips(
            &Pose { face, head_tilt: base.head_tilt - 9.0 * sip, lean: base.lean - 2.0 * sip, ..*base },
            -12.0 - 30.0 * sip,
        )
    }

    /// One bite, and then chewing.
    pub(super) fn eat(&self, base: &Pose, t: f64, seconds: f64) -> Pose {
        let bite = (seconds * 0.6).min(1.3);
        let mouth = match t / bite {
            ..0.15 => base.face.mouth,
            ..0.5 => Mouth::D,
            _ if seconds - t < 0.15 => base.face.mouth,
            _ => [Mouth::A, Mouth::X][usize::from(wave(t * 3.0) > 0.0)],
        };
        let body = Pose {
            face: Face { mouth, ..base.face },
            head_tilt: base.head_tilt + wave(t * 3.0) * during(t - bite / 2.0, seconds - bite / 2.0, 0.3),
            ..*base
        };
        body.blend(&self.at_lips(&body, -8.0), during(t, bite, 0.5))
    }

    /// Head down over the hands, of which one keeps any prop steady and the other is never still.
    pub(super) fn working(&self, base: &Pose, t: f64) -> Pose {
        let face = Face { gaze: Vec2::new(0.5, 0.8), lid: base.face.lid.max(0.3), ..base.face };
        let (quick, slow) = (wave(t * 3.6), wave(t * 0.9));
        let far = Arm::new(14.0, 92.0 - 6.0 * quick * (1.0 - base.carry), Hand::RELAXED.blend(&Hand::GRIP, base.carry));
        let near = Arm::new(34.0 + 4.0 * slow, 94.0 + 7.0 * quick, Hand::RELAXED).wrist(10.0 * quick);
        let (far, lean) = (self.clear_of_body(Side::Far, far.shortened(0.75)), base.lean + 4.0);
        Pose { face, near, far, lean, head_turn: 1.0, head_tilt: base.head_tilt + 7.0, head_pitch: 0.4, ..*base }
    }

    /// With the prop in hand held to the far ear.
    pub fn phoning(&self, base: &Pose, weight: f64) -> Pose {
        let body = Pose { head_tilt: base.head_tilt + 3.0, ..*base };
        let (rig, angle) = (self.rig(&body), -100.0);
        let cheek = rig.head() * Point::new(104.0 * rig.head_turn().signum(), 58.0);
        let arm = rig.arm_to_face(cheek - turn((self.build.grip_length(), 0.0), angle), Hand::GRIP);
        let far = Arm { front: 0.0, ..arm.wrist(angle - 90.0 - rig.arm_frame() + arm.fore) };
        base.blend(&Pose { far: far.turned_over(), prop_tilt: 14.0, ..body }, weight)
    }

    /// The prop comes up, and the eyes run along its lines.
    pub(super) fn reading(&self, base: &Pose, t: f64) -> Pose {
        let scan = through(&[(0.0, 0.2), (0.85, 0.9), (1.0, 0.2)], (t * 1.1).fract());
        let face = Face { gaze: Vec2::new(scan, 0.65), lid: base.face.lid.max(0.26), ..base.face };
        let far = self.clear_of_body(Side::Far, Arm::new(22.0, 116.0, Hand::GRIP).shortened(0.8));
        Pose { face, far, head_tilt: base.head_tilt + 6.0, head_pitch: 0.3, prop_tilt: 8.0, ..*base }
    }
}
