//! The things that action lines ask for.

use kurbo::{Point, Vec2};
use rw_ink::curve::turn;
use serde::{Deserialize, Serialize};

use super::play;
use crate::{
    Expression, Face, Figure, Mouth, Pose,
    blend::{Blend, ease, through, wave},
    hand::Hand,
    pose::{Arm, Side},
};

/// Where a drinker's lip meets a vessel, from its grip.
const RIM: Vec2 = Vec2::new(66.0, -25.0);

/// Points are in the figure's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Point {
        at: Point,
    },
    Wave,
    Nod,
    ShakeHead,
    Shrug,
    Laugh,
    Cry,
    Jump,
    /// Slips, lies there, and gets up in the last second and a half.
    Fall,
    /// To take, give or put down: the grip is at `to` halfway through, if the figure can bend that far.
    Reach {
        to: Point,
    },
    Drink,
    /// `partner` is midway between the other's shoulders.
    Hug {
        partner: Point,
    },
    Dance,
    Sleep,
}

impl Action {
    /// Its natural length. Given longer, it holds or repeats; given less, it hurries.
    pub fn seconds(self) -> f64 {
        match self {
            Self::Nod => 0.9,
            Self::ShakeHead | Self::Jump => 1.1,
            Self::Reach { .. } => 1.3,
            Self::Shrug => 1.4,
            Self::Point { .. } | Self::Wave => 1.7,
            Self::Laugh => 2.0,
            Self::Drink => 2.2,
            Self::Hug { .. } | Self::Cry => 2.6,
            Self::Fall | Self::Dance => 3.2,
            Self::Sleep => 4.0,
        }
    }
}

/// 1 in the middle of a move and 0 at its ends, with `edge` seconds to come and go.
pub(super) fn during(t: f64, seconds: f64, edge: f64) -> f64 {
    ease(0.0, edge.min(seconds / 2.0), t.min(seconds - t))
}

impl Figure {
    /// The pose `t` seconds into an action that lasts `seconds`.
    pub fn act(&self, base: &Pose, action: Action, t: f64, seconds: f64) -> Pose {
        if t <= 0.0 || t >= seconds {
            return *base;
        }
        match action {
            Action::Point { at } => play(base, &self.pointing(base, at), t, seconds),
            Action::Wave => play(base, &self.waving(base, t), t, seconds),
            Action::Shrug => play(base, &self.shrugging(base), t, seconds),
            Action::Laugh => play(base, &self.laughing(base, t), t, seconds),
            Action::Cry => play(base, &self.crying(base, t), t, seconds),
            Action::Nod => nod(base, t, seconds),
            Action::ShakeHead => shake_head(base, t, seconds),
            Action::Reach { to } => {
                let weight =
                    through(&[(0.0, 0.0), (0.44, 1.0), (0.56, 1.0), (1.0, 0.0)], t / seconds);
                base.blend(&self.reaching(base, to, ease(0.36, 0.5, t / seconds)), weight)
            }
            Action::Drink => base.blend(
                &self.drinking(base, during(t - 0.4, seconds - 0.8, 0.45)),
                during(t, seconds, 0.55),
            ),
            Action::Hug { partner } => {
                base.blend(&self.hugging(base, partner, t), during(t, seconds, 0.55))
            }
            Action::Sleep => Pose {
                clock: t,
                ..base.blend(
                    &sleeping(base, t),
                    ease(0.0, (seconds / 2.0).min(1.1), t) * ease(0.0, 0.35, seconds - t),
                )
            },
            Action::Jump => self.jump(base, t, seconds),
            Action::Fall => self.fall(base, t, seconds),
            Action::Dance => base.blend(&self.dancing(base, t), during(t, seconds, 0.4)),
        }
    }

    fn pointing(&self, base: &Pose, at: Point) -> Pose {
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
                ..Arm::new(sign * (angle - 12.0) + frame, sign * (angle + 6.0) + frame, Hand::POINT)
                    .wrist(sign * 8.0)
            }
        };
        let near = base.near.blend(&arm(Side::Near), if behind { 1.0 } else { base.carry });
        Pose { near, far: if behind { base.far } else { arm(Side::Far) }, ..body }
    }

    fn waving(&self, base: &Pose, t: f64) -> Pose {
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

    fn shrugging(&self, base: &Pose) -> Pose {
        Pose {
            face: Face {
                brows: [11.0; 2],
                knit: [9.0; 2],
                lid: 0.2,
                smile: -0.45,
                smirk: 0.4,
                ..base.face
            },
            near: self.clear_of_body(
                Side::Near,
                Arm::new(-16.0, -118.0, Hand::OFFER).shortened(0.76).wrist(-24.0).turned_over(),
            ),
            far: self.clear_of_body(
                Side::Far,
                Arm::new(20.0, 128.0, Hand::OFFER).shortened(0.8).wrist(30.0),
            ),
            lean: base.lean - 4.0,
            head_tilt: base.head_tilt + 8.0,
            shrug: base.shrug + 17.0,
            ..*base
        }
    }

    fn laughing(&self, base: &Pose, t: f64) -> Pose {
        let (heave, rock) = (wave(t * 4.0), wave(t * 0.55));
        let face = Face {
            mouth: if heave > -0.3 { Mouth::D } else { Mouth::C },
            ..Expression::Laugh.face()
        };
        let lean = base.lean - 1.0 - 4.0 * rock + 0.8 * heave;
        let body = Pose {
            face,
            lean,
            shrug: base.shrug + 5.0 + 4.0 * heave,
            head_tilt: base.head_tilt - 1.6 * heave,
            ..*base
        };
        let rig = self.rig(&body);
        let (elbow, belly) =
            (rig.torso(-1.0, 0.42) - Vec2::new(self.build.arm * 1.5, 0.0), rig.torso(-0.15, 0.27));
        Pose { near: rig.arm_through(Side::Near, elbow, belly, Hand::FLAT).wrist(-8.0), ..body }
    }

    fn crying(&self, base: &Pose, t: f64) -> Pose {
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
        let wrist = rig.head() * Point::new(92.0, 40.0 + 4.0 * wave(t * 1.5))
            + Vec2::new(14.0, 34.0) * self.build.hand;
        let arm = rig.arm_to(Side::Far, wrist, -1.0, Hand::FIST);
        Pose { far: arm.wrist((arm.fore - 205.0).clamp(-50.0, 50.0)).in_front(), ..body }
    }

    /// Bends, and squats for something low, just as far as it takes. The fingers close as `grasp` goes to 1.
    fn reaching(&self, base: &Pose, to: Point, grasp: f64) -> Pose {
        let (build, standing) = (&self.build, 1.0 - base.seated);
        let low = ease(-0.2, 0.7, (to.y - base.hips.y) / build.leg);
        let bent = |amount: f64| Pose {
            hips: base.hips
                + Vec2::new(0.1 - 0.3 * low, 0.02 + 0.52 * low) * (build.leg * amount * standing),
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
        let aim =
            (to - self.rig(&body).shoulder(Side::Far)).angle().to_degrees().clamp(-60.0, 100.0);
        let near = Arm {
            upper: body.near.upper + body.topple - base.topple,
            fore: body.near.fore + body.topple - base.topple,
            ..body.near
        };
        Pose {
            far: self.gripping(&body, to, aim - 14.0, hand),
            near,
            prop_tilt: base.prop_tilt - body.topple,
            ..body
        }
    }

    /// The far arm with its grip at `grip` and its fingers pointing at `angle`, clockwise from ahead.
    fn gripping(&self, body: &Pose, grip: Point, angle: f64, hand: Hand) -> Arm {
        let rig = self.rig(body);
        let arm =
            rig.arm_to(Side::Far, grip - turn((self.build.grip_length(), 0.0), angle), -1.0, hand);
        arm.wrist(angle - 90.0 - rig.arm_frame() + arm.fore)
    }

    fn drinking(&self, base: &Pose, sip: f64) -> Pose {
        let face = Face {
            mouth: Mouth::F,
            lid: base.face.lid.blend(&1.0, sip),
            cheek: 0.0,
            brows: [5.0; 2],
            gaze: Vec2::new(0.4, 0.6),
            ..base.face
        };
        let tilt = -12.0 - 30.0 * sip;
        let body = Pose {
            face,
            head_tilt: base.head_tilt - 9.0 * sip,
            lean: base.lean - 2.0 * sip,
            prop_tilt: tilt,
            ..*base
        };
        let lip = self.rig(&body).head() * (self.mouth_centre() + Vec2::new(2.0, 4.0));
        let grip = lip - turn((-RIM.x, RIM.y), tilt + body.topple);
        Pose {
            far: self
                .gripping(&body, grip, -128.0 + tilt * 0.3, Hand::GRIP)
                .turned_over()
                .in_front(),
            ..body
        }
    }

    fn hugging(&self, base: &Pose, partner: Point, t: f64) -> Pose {
        let face = Face {
            lid: 1.0,
            cheek: 0.2,
            smile: 1.0,
            brows: [5.0; 2],
            knit: [7.0; 2],
            mouth: Mouth::X,
            ..base.face
        };
        // Someone much taller crouches, and heads lean apart so that both faces show.
        let crouch = ((partner.y - self.rig(base).shoulder(Side::Far).y - 60.0) * 0.7)
            .clamp(0.0, self.build.leg * 0.42)
            * (1.0 - base.seated);
        let hips = base.hips
            + Vec2::new(self.build.leg * 0.06 - crouch * 0.3, crouch + 3.0) * (1.0 - base.seated);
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
        let near = rig
            .arm_to(Side::Near, partner + Vec2::new(0.0, 70.0), -1.0, Hand::FLAT)
            .wrist(-10.0 - pat);
        Pose {
            near,
            far: rig
                .arm_to(Side::Far, partner + Vec2::new(-10.0, 50.0), -1.0, Hand::REST)
                .blend(&base.far, base.carry),
            ..body
        }
    }
}

fn nod(base: &Pose, t: f64, seconds: f64) -> Pose {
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

fn shake_head(base: &Pose, t: f64, seconds: f64) -> Pose {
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

fn sleeping(base: &Pose, t: f64) -> Pose {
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
