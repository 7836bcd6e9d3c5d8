//! One moment of a performance, as plain numbers.

use kurbo::Point;

use crate::{
    Face,
    blend::{Blend, arch, blend_fields},
    hand::Hand,
};

/// Where the lip meets something drunk or eaten, from the grip.
pub(crate) const RIM: Point = Point::new(62.0, -28.0);

/// Which arm or leg. The near one is on the left of a figure that faces right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Near,
    Far,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Near, Self::Far];

    pub fn sign(self) -> f64 {
        if self == Self::Near { -1.0 } else { 1.0 }
    }
}

/// Bone angles against the torso: 0 hangs down and 90 points ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arm {
    pub upper: f64,
    pub fore: f64,
    /// Each bone's length as seen; below 1 it points towards the camera.
    pub lengths: [f64; 2],
    pub wrist: f64,
    /// 1 with the thumb anticlockwise from the fingers, -1 turned over.
    pub roll: f64,
    pub hand: Hand,
    /// For the far arm: 0 behind the body, 1 in front of it.
    pub front: f64,
}

impl Arm {
    pub const fn new(upper: f64, fore: f64, hand: Hand) -> Self {
        Self { upper, fore, lengths: [1.0; 2], wrist: 0.0, roll: 1.0, hand, front: 0.0 }
    }

    pub const fn wrist(self, wrist: f64) -> Self {
        Self { wrist, ..self }
    }

    pub const fn shortened(self, length: f64) -> Self {
        Self { lengths: [(1.0 + length) / 2.0, length], ..self }
    }

    pub const fn turned_over(self) -> Self {
        Self { roll: -1.0, ..self }
    }

    /// With the forearm coming up by the front, however far back it ends.
    pub fn raised(self) -> Self {
        Self { fore: self.fore.rem_euclid(360.0), ..self }
    }

    pub const fn in_front(self) -> Self {
        Self { front: 1.0, ..self }
    }
}

impl Blend for Arm {
    fn blend(&self, other: &Self, weight: f64) -> Self {
        let bounded = weight.clamp(0.0, 1.0);
        let [upper, fore] = self.lengths.blend(&other.lengths, bounded);
        // A forearm with far to go swings through the camera's direction, and not round like a clock's hand.
        let foreshortening = 1.0 - 0.36 * arch(weight) * ((other.fore - self.fore).abs() / 150.0).min(1.0);
        // An arm that changes layer swings clear of the body, where the change cannot be seen.
        let clearing = arch(weight) * (other.front - self.front).abs();
        Self {
            upper: self.upper.blend(&other.upper, weight) + clearing * 10.0,
            fore: self.fore.blend(&other.fore, weight) + clearing * 16.0,
            lengths: [upper, fore * foreshortening],
            wrist: self.wrist.blend(&other.wrist, weight),
            roll: self.roll.blend(&other.roll, bounded),
            hand: self.hand.blend(&other.hand, weight),
            front: self.front.blend(&other.front, bounded),
        }
    }
}

/// Where a foot would stand flat, and how it leaves the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Foot {
    pub x: f64,
    pub lift: f64,
    /// Above 0 it rolls onto the toe, and below 0 onto the heel.
    pub pitch: f64,
}

blend_fields!(Foot: ; x, lift, pitch);

/// A pose of one [`Figure`](crate::Figure), which makes it. Only the face is set by hand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub face: Face,
    pub(crate) hips: Point,
    pub(crate) hip_tilt: f64,
    pub(crate) chest_tilt: f64,
    /// Curves the spine forward.
    pub(crate) lean: f64,
    /// Turns the upper body about the hips in one piece.
    pub(crate) topple: f64,
    pub(crate) shrug: f64,
    pub(crate) head_tilt: f64,
    /// From 1, the usual three-quarter view, through 0, facing the camera, to -1, its mirror image.
    pub(crate) head_turn: f64,
    pub(crate) body_turn: f64,
    /// From -1, chin up, to 1, chin down.
    pub(crate) head_pitch: f64,
    /// How far loose hair and tails trail behind.
    pub(crate) trail: f64,
    pub(crate) near: Arm,
    pub(crate) far: Arm,
    pub(crate) feet: [Foot; 2],
    /// 1 when the weight is off the feet.
    pub(crate) seated: f64,
    /// 1 when the far hand is busy with a prop.
    pub(crate) carry: f64,
    pub(crate) prop_tilt: f64,
    /// 1 when the prop has slid in the hand until its own rim is at [`RIM`].
    pub(crate) at_lips: f64,
    pub(crate) asleep: f64,
    /// Moves tears and snores along.
    pub(crate) clock: f64,
}

blend_fields!(Pose: face, hips, hip_tilt, chest_tilt, lean, topple, shrug, head_tilt, head_pitch, trail, near, far, feet, prop_tilt;
    head_turn, body_turn, seated, carry, at_lips, asleep, clock);

impl Pose {
    pub(crate) fn arm(&self, side: Side) -> &Arm {
        if side == Side::Near { &self.near } else { &self.far }
    }
}
