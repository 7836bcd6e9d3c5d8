//! A build in a pose, worked out into joints.

use kurbo::{Affine, Point, Vec2};
use rw_ink::curve::{ramp, turn};

use crate::{
    Pose,
    art::{Build, Space},
    blend::ease,
    hand::Hand,
    limb::{Limb, joint_between},
    pose::{Arm, Side},
};

/// The ankle's height, and how far the toe and heel are from it.
pub(crate) const ANKLE: f64 = 30.0;
const TOE: f64 = 52.0;
const HEEL: f64 = -19.0;
/// The far foot stands a little up the picture.
const FAR_FOOT_RISE: f64 = 6.0;
/// From the wrist to where the fingers close.
const GRIP: f64 = 46.0;
const UPPER_ARM_SHARE: f64 = 0.52;

impl Build {
    pub(crate) fn arm_length(&self) -> f64 {
        self.torso * 0.66 + self.leg * 0.23
    }

    /// From hip to ankle.
    pub(crate) fn leg_length(&self) -> f64 {
        self.leg * 0.988 - ANKLE
    }

    pub(crate) fn shoe_length(&self) -> f64 {
        0.5 + self.hand * 0.5
    }

    pub(crate) fn grip_length(&self) -> f64 {
        GRIP * self.hand
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rig<'a> {
    pub build: &'a Build,
    pub pose: &'a Pose,
    /// How far the thighs have come up, from 0 to 1.
    pub lap: f64,
}

impl<'a> Rig<'a> {
    pub fn new(build: &'a Build, pose: &'a Pose) -> Self {
        let rig = Self { build, pose, lap: 0.0 };
        let [near, far] = Side::BOTH
            .map(|side| rig.leg(side))
            .map(|leg| -turn(leg.joint - leg.root, -pose.topple - 90.0).angle().to_degrees());
        Self { lap: ease(25.0, 80.0, near.min(far)), ..rig }
    }

    /// 0 in the usual view, and 1 square to the camera in the middle of a turn.
    pub fn frontal(self) -> f64 {
        1.0 - self.pose.body_turn.abs()
    }

    fn lean(self) -> f64 {
        self.pose.lean + self.pose.face.slump * 3.5 * (1.0 - self.frontal())
    }

    fn stoop(self) -> f64 {
        self.build.stoop * (1.0 - self.frontal())
    }

    fn shrug(self) -> f64 {
        self.pose.shrug - self.pose.face.slump * 3.0
    }

    /// `x` units ahead of the spine at height `v`, from the hips (0) to the neck (1).
    pub fn spine(self, x: f64, v: f64) -> Point {
        let (pose, up) = (self.pose, v.clamp(0.0, 1.0));
        // What is below the hips hangs down, however far a standing figure bends.
        let bend = if v < 0.0 { -pose.topple * (1.0 - pose.seated) } else { (self.lean() + self.stoop()) * up };
        let centre = turn((0.0, -v * self.build.torso), bend);
        let across = turn((x, 0.0), pose.hip_tilt + (pose.chest_tilt + self.lean() * 0.6 - pose.hip_tilt) * up);
        pose.hips + turn(centre + across, pose.topple)
    }

    /// A point on the torso; `u` runs from its back edge (-1) to its front edge (1).
    pub fn torso(self, u: f64, v: f64) -> Point {
        let Build { shoulder, waist, hip, belly, .. } = *self.build;
        // What hangs below the hips gathers in the lap.
        let v = if v < 0.0 { v * (1.0 - 0.72 * self.lap) } else { v };
        let low = self.lap * ease(0.0, 0.3, 0.3 - v);
        let (u, v) = (u * (1.0 - 0.05 * low), v + low * 0.07 * (u + 0.4).max(0.0));
        let width = ramp(
            &[
                (-0.6, hip * (1.3 - 0.6 * self.lap)),
                (0.0, hip + 3.0),
                (0.36, waist),
                (0.66, (shoulder * 2.0 + waist) / 3.0 + 2.0),
                (0.86, shoulder),
            ],
            v,
        );
        let u = u - 0.25 * self.frontal() * (1.0 - u * u).max(0.0);
        self.spine(u * width + belly * (1.0 - self.frontal()) * (1.0 - (v - 0.35).abs() * 2.0).max(0.0), v)
    }

    /// A point near the neck; `x` is in neck radii.
    pub fn collar(self, x: f64, down: f64) -> Point {
        let x = x - 0.3 * self.frontal() * (1.0 - x * x).max(0.0);
        self.spine(x * self.build.throat + 4.0 * (1.0 - self.frontal()), 1.0 - down / self.build.torso)
    }

    pub fn locate(self, space: Space, point: Point) -> Point {
        match space {
            Space::Plain => point,
            Space::Torso => self.torso(point.x, point.y),
            Space::Neck => self.collar(point.x, point.y),
        }
    }

    /// The top of the neck, where the head pivots.
    pub fn skull(self) -> Point {
        let neck =
            turn((3.0, -self.build.neck), self.lean() + self.stoop() * 2.0) + Vec2::new(0.0, self.pose.shrug * 0.5);
        self.collar(0.0, 0.0) + turn(neck, self.pose.topple)
    }

    /// The head's turn against the body's.
    pub fn head_turn(self) -> f64 {
        self.pose.head_turn * self.pose.body_turn.signum()
    }

    pub fn head_angle(self) -> f64 {
        let pose = self.pose;
        (pose.head_tilt + pose.face.tilt) * self.head_turn().clamp(-1.0, 1.0) + self.lean() * 0.5 + pose.topple
    }

    /// From the head's own coordinates, centred on it, to the figure's.
    pub fn head(self) -> Affine {
        let (size, turn) = (self.build.head, self.head_turn());
        Affine::translate(self.skull().to_vec2())
            * Affine::rotate(self.head_angle().to_radians())
            * Affine::scale_non_uniform(size * turn.signum(), size)
            * Affine::translate((4.0 * turn.abs(), -94.0))
    }

    pub fn shoulder(self, side: Side) -> Point {
        let Build { shoulder, arm, torso, .. } = *self.build;
        self.spine(side.sign() * (shoulder - arm * 0.7), 1.0 - (arm + 12.0 + shoulder * 0.16 - self.shrug()) / torso)
    }

    /// Where an elbow rests against the side of the body, at height `v`.
    pub fn elbow_beside(self, side: Side, v: f64) -> Point {
        let clear = if side == Side::Far { 1.05 } else { 0.4 };
        self.torso(side.sign(), v) + turn((side.sign() * self.build.arm * clear, 0.0), self.arm_frame())
    }

    /// Arms turn with the torso, so a hand laid on it stays there.
    pub fn arm_frame(self) -> f64 {
        self.lean() * 0.8 + self.pose.topple
    }

    pub fn arm(self, side: Side) -> Limb {
        let (arm, build, root) = (self.pose.arm(side), self.build, self.shoulder(side));
        let bone = |length: f64, angle: f64| turn((0.0, length * build.arm_length()), self.arm_frame() - angle);
        let joint = root + bone(UPPER_ARM_SHARE * arm.lengths[0], arm.upper);
        let end = joint + bone((1.0 - UPPER_ARM_SHARE) * arm.lengths[1], arm.fore);
        Limb { root, joint, end, radii: [build.arm, build.arm * 0.84, build.arm * 0.84, 11.6 * build.hand] }
    }

    /// The way the fingers point, clockwise from ahead.
    pub fn hand_angle(self, side: Side) -> f64 {
        let arm = self.pose.arm(side);
        90.0 + self.arm_frame() - arm.fore + arm.wrist
    }

    pub fn grip(self, side: Side) -> Point {
        self.arm(side).end + turn((self.build.grip_length(), 0.0), self.hand_angle(side))
    }

    /// The arm whose elbow and wrist are at these points.
    pub fn arm_through(self, side: Side, elbow: Point, wrist: Point, hand: Hand) -> Arm {
        let (upper, fore, length) = (elbow - self.shoulder(side), wrist - elbow, self.build.arm_length());
        // Each angle has one fixed place where it wraps, behind the figure, so that in-betweens never change direction.
        let angle =
            |bone: Vec2| (90.0 + self.arm_frame() - bone.angle().to_degrees() + 125.0).rem_euclid(360.0) - 125.0;
        let lengths = [upper.length() / length / UPPER_ARM_SHARE, fore.length() / length / (1.0 - UPPER_ARM_SHARE)];
        Arm { lengths, ..Arm::new(angle(upper), angle(fore), hand) }
    }

    /// The arm whose wrist is at `target`, or as near as it gets. The elbow goes down and back, or with a `bend` of 1 the other way.
    pub fn arm_to(self, side: Side, target: Point, bend: f64, hand: Hand) -> Arm {
        let (root, full) = (self.shoulder(side), self.build.arm_length());
        let distance = root.distance(target).max(1.0);
        let wrist = root.lerp(target, (full * 0.99 / distance).min(1.0));
        // A close target foreshortens the arm, so that the elbow does not jut.
        let length = full.min(distance * 0.9 + full * 0.34);
        self.arm_through(side, joint_between(root, wrist, length, bend), wrist, hand)
    }

    /// The far arm with its wrist up by the face and its elbow hanging below it.
    pub fn arm_to_face(self, wrist: Point, hand: Hand) -> Arm {
        let (shoulder, length) = (self.shoulder(Side::Far), self.build.arm_length());
        let elbow = Point::new(
            (wrist.x.max(shoulder.x + length * 0.2) + length * 0.06).max(self.elbow_beside(Side::Far, 0.5).x + 8.0),
            (wrist.y + length * 0.5).max(shoulder.y + length * 0.14),
        );
        self.arm_through(Side::Far, elbow, wrist, hand).in_front()
    }

    /// From a shoe's own coordinates, centred on the ankle, to the figure's. It rolls about its heel or its toe.
    pub fn shoe(self, side: Side) -> Affine {
        let foot = self.pose.feet[side as usize];
        let rise = if side == Side::Far { FAR_FOOT_RISE * (1.0 - self.frontal()) } else { 0.0 };
        let pivot = Point::new(if foot.pitch > 0.0 { TOE } else { HEEL } * self.build.shoe_length(), ANKLE);
        Affine::translate((foot.x, -ANKLE - foot.lift - rise)) * Affine::rotate_about(foot.pitch.to_radians(), pivot)
    }

    pub fn soles(self, side: Side) -> [Point; 2] {
        [HEEL, TOE].map(|x| self.shoe(side) * Point::new(x * self.build.shoe_length(), ANKLE))
    }

    pub fn leg(self, side: Side) -> Limb {
        let Build { hip, thigh, .. } = *self.build;
        let (root, end) = (self.spine(side.sign() * (hip - thigh - 4.0), 0.0), self.shoe(side) * Point::ZERO);
        // A leg stretches a little rather than leave the floor, and eases into being straight rather than lock.
        let (span, full) = (root.distance(end), self.build.leg_length());
        let slack = (full - span).max(0.0);
        let length = span * 1.002 + slack * slack / (slack + full * 0.03) * 1.06;
        let joint = joint_between(root, end, length, 1.0 - self.frontal());
        Limb { root, joint, end, radii: [thigh, thigh * 0.5 + 7.0, thigh * 0.48 + 7.0, thigh * 0.2 + 7.0] }
    }
}
