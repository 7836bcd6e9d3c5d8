//! What the hands do in talk.

use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};

use super::play;
use crate::{
    Expression, Figure, Pose,
    blend::{Blend, ease, through, wave},
    chance::Chance,
    hand::Hand,
    pose::{Arm, Side},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// One open palm.
    Offer,
    /// Both palms.
    Explain,
    /// Arms wide.
    Spread,
    Chop,
    /// One finger up.
    Idea,
    Accuse,
    Fist,
    /// A hand on the chest.
    Heart,
    /// Palms out.
    Whoa,
    /// A flick of the hand.
    Dismiss,
    /// Hands together.
    Plead,
    ThumbsUp,
    /// A hand to the cheek.
    Fret,
}

impl Gesture {
    pub const ALL: [Self; 13] = {
        use Gesture::*;
        [Offer, Explain, Spread, Chop, Idea, Accuse, Fist, Heart, Whoa, Dismiss, Plead, ThumbsUp, Fret]
    };

    /// The seconds from a gesture's start to its stroke, which belongs on a stressed syllable.
    pub const STROKE: f64 = 0.34;

    /// Consecutive seeds give different gestures. Those that say something of their own, such as a thumb up, are never chosen.
    pub fn for_mood(mood: Expression, seed: u64) -> Self {
        use Gesture::*;
        let choices: &[Self] = match mood {
            Expression::Neutral => &[Offer, Explain, Chop, Idea, Offer, Explain],
            Expression::Happy | Expression::Laugh => &[Spread, Offer, Idea, Explain],
            Expression::Sad => &[Heart, Offer],
            Expression::Angry => &[Accuse, Fist, Chop, Spread],
            Expression::Surprised => &[Whoa, Spread, Heart, Fret],
            Expression::Worried => &[Plead, Whoa, Fret, Explain],
            Expression::Sceptical => &[Offer, Dismiss, Chop, Idea],
            Expression::Smug => &[Heart, Idea, Offer, Dismiss],
            Expression::Tired => &[Dismiss, Offer],
        };
        // Even seeds draw from the even places and odd seeds from the odd ones.
        let pairs: Vec<&[Self]> = choices.chunks(2).collect();
        Chance::new(seed).pick(&pairs)[(seed % 2) as usize]
    }
}

impl Figure {
    /// The pose `t` seconds into a gesture that lasts `seconds`.
    pub fn gesture(&self, base: &Pose, gesture: Gesture, t: f64, seconds: f64) -> Pose {
        if t <= 0.0 || t >= seconds {
            return *base;
        }
        let (lean, head_tilt, shrug) = match gesture {
            Gesture::Offer | Gesture::Chop => (2.0, -2.0, 0.0),
            Gesture::Explain | Gesture::Plead => (3.0, -4.0, 4.0),
            Gesture::Spread => (-3.0, -2.0, 6.0),
            Gesture::Idea | Gesture::ThumbsUp => (-1.0, -3.0, 1.0),
            Gesture::Accuse | Gesture::Fist => (6.0, -3.0, 4.0),
            Gesture::Heart | Gesture::Fret => (-2.0, 3.0, 3.0),
            Gesture::Whoa => (-6.0, 2.0, 8.0),
            Gesture::Dismiss => (-3.0, -3.0, 0.0),
        };
        let body =
            Pose { lean: base.lean + lean, head_tilt: base.head_tilt + head_tilt, shrug: base.shrug + shrug, ..*base };
        let (near, far) = self.gesturing_arms(&body, gesture, t - Gesture::STROKE);
        // With a prop in the far hand, the near one says it instead.
        let stand_in =
            Arm { upper: far.map_or(0.0, |far| far.upper) - 26.0, ..Arm::new(0.0, 92.0, Hand::OFFER).shortened(0.85) };
        let near = near.unwrap_or_else(|| base.near.blend(&stand_in, base.carry));
        play(base, &Pose { near, far: far.unwrap_or(base.far), ..body }, t, seconds)
    }

    /// The arms that take part, `since` seconds after the stroke. Held hands drift down a little, so they never freeze.
    fn gesturing_arms(&self, body: &Pose, gesture: Gesture, since: f64) -> (Option<Arm>, Option<Arm>) {
        let (rig, size) = (self.rig(body), self.build.hand);
        let sink = 7.0 * ease(0.1, 1.6, since);
        let shake = wave(since * 3.2) * ease(-0.1, 0.1, since) * (1.0 - ease(0.3, 0.9, since));
        let near = |arm: Arm| Some(self.clear_of_body(Side::Near, arm));
        let far = |arm: Arm| Some(self.clear_of_body(Side::Far, arm));
        match gesture {
            Gesture::Offer => (None, far(Arm::new(20.0, 112.0 - sink, Hand::OFFER).shortened(0.88).wrist(18.0))),
            Gesture::Explain => (
                near(Arm::new(-16.0, 92.0 - sink, Hand::OFFER).shortened(0.85).wrist(-6.0)),
                far(Arm::new(24.0, 120.0 - sink, Hand::OFFER).shortened(0.88).wrist(20.0)),
            ),
            Gesture::Spread => (
                near(Arm::new(-34.0, -100.0 + sink, Hand::OPEN).shortened(0.8).wrist(-6.0).turned_over()),
                far(Arm::new(40.0, 112.0 - sink, Hand::OPEN).shortened(0.9).wrist(6.0)),
            ),
            Gesture::Chop => {
                let fore = through(&[(-0.12, 165.0), (0.02, 96.0), (0.2, 112.0), (0.36, 98.0)], since);
                (None, far(Arm::new(24.0, fore - sink, Hand::FLAT).shortened(0.9).wrist(4.0)))
            }
            Gesture::Idea => (
                None,
                far(Arm::new(42.0, 146.0 + 5.0 * shake - sink, Hand::POINT).shortened(0.85).wrist(-10.0 + 8.0 * shake)),
            ),
            Gesture::Accuse => {
                (None, far(Arm::new(44.0 + 7.0 * shake, 106.0 - 5.0 * shake, Hand::POINT).shortened(0.9).wrist(10.0)))
            }
            Gesture::Fist => (
                near(Arm::new(-24.0, 14.0, Hand::FIST)),
                far(Arm::new(34.0, 150.0 + 9.0 * shake - sink, Hand::FIST).shortened(0.85).wrist(-14.0)),
            ),
            Gesture::Heart => {
                let wrist = rig.torso(0.15, 0.64) + Vec2::new(-30.0, 16.0) * size;
                (
                    Some(
                        rig.arm_through(
                            Side::Near,
                            rig.torso(-1.0, 0.36) - Vec2::new(self.build.arm, 0.0),
                            wrist,
                            Hand::FLAT,
                        )
                        .wrist(-8.0),
                    ),
                    None,
                )
            }
            Gesture::Whoa => (
                near(Arm::new(-12.0, 112.0 - sink, Hand::OPEN).shortened(0.7).wrist(-46.0)),
                far(Arm::new(30.0, 128.0 - sink, Hand::OPEN).shortened(0.8).wrist(-40.0)),
            ),
            Gesture::Dismiss => {
                let flick = through(&[(-0.1, -34.0), (0.1, 40.0), (0.4, 26.0)], since);
                (None, far(Arm::new(22.0, 132.0 - flick * 0.4 - sink, Hand::RELAXED).shortened(0.82).wrist(flick)))
            }
            Gesture::Plead => {
                let hands = rig.torso(0.3, 0.5) + Vec2::new(0.0, 4.0 * shake + sink * 0.6);
                let arm = |side: Side| {
                    let wrist = hands + Vec2::new(side.sign() * 17.0 * size, 0.0);
                    let arm = rig.arm_through(side, rig.elbow_beside(side, 0.32), wrist, Hand::FIST).raised();
                    arm.wrist((arm.fore - 180.0 - side.sign() * 18.0).clamp(-50.0, 50.0))
                };
                (Some(arm(Side::Near)), Some(arm(Side::Far).turned_over().in_front()))
            }
            Gesture::ThumbsUp => (None, far(Arm::new(30.0, 116.0 - sink, Hand::THUMB).shortened(0.85).wrist(18.0))),
            Gesture::Fret => {
                let wrist = rig.head() * Point::new(96.0, 92.0) + Vec2::new(8.0, 26.0) * size;
                let arm = rig.arm_to_face(wrist, Hand::FLAT);
                (None, Some(arm.wrist((arm.fore - 178.0).clamp(-50.0, 50.0))))
            }
        }
    }
}
