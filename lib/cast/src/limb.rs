//! An arm or a leg: one tapered ribbon over two bones, rounded at the joint.

use kurbo::{BezPath, ParamCurve, Point, QuadBez};
use rw_ink::curve::{self, ramp, unit};

/// Where the ribbon is sampled: closest together round the joint.
const STATIONS: [f64; 17] =
    [0.06, 0.13, 0.21, 0.3, 0.36, 0.4, 0.44, 0.47, 0.5, 0.53, 0.56, 0.6, 0.64, 0.7, 0.77, 0.85, 0.93];
const BEND_START: f64 = 0.36;
const BEND_END: f64 = 0.64;

/// Places along a limb run from 0 at its root to 1 at its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limb {
    pub root: Point,
    pub joint: Point,
    pub end: Point,
    /// At the root, the joint, just past the joint, and the end.
    pub radii: [f64; 4],
}

/// The joint between two equal bones of total `length` from `root` to `end`; `bend` is 1 for a knee and -1 for an elbow.
pub(crate) fn joint_between(root: Point, end: Point, length: f64, bend: f64) -> Point {
    let height = (length * length - (end - root).hypot2()).max(0.0).sqrt() / 2.0;
    root.midpoint(end) - unit(root, end).turn_90() * (height * bend)
}

impl Limb {
    pub fn at(&self, t: f64) -> Point {
        let bone = |t: f64| {
            if t < 0.5 { self.root.lerp(self.joint, t * 2.0) } else { self.joint.lerp(self.end, t * 2.0 - 1.0) }
        };
        if (BEND_START..BEND_END).contains(&t) {
            QuadBez::new(bone(BEND_START), self.joint, bone(BEND_END)).eval((t - BEND_START) / (BEND_END - BEND_START))
        } else {
            bone(t)
        }
    }

    pub fn radius(&self, t: f64) -> f64 {
        let [root, joint, swell, end] = self.radii;
        ramp(&[(0.0, root), (0.5, joint), (0.68, swell), (1.0, end)], t)
    }

    /// A point `pad` outside the limb; `side` is 1 for the front of a limb that hangs down.
    pub fn edge(&self, t: f64, side: f64, pad: f64) -> Point {
        self.at(t) - unit(self.at(t - 0.01), self.at(t + 0.01)).turn_90() * (side * (self.radius(t) + pad))
    }

    /// The centre line of a stretch of the limb, with its radius widened at each place by `pad`.
    pub fn spine(&self, from: f64, to: f64, pad: impl Fn(f64) -> f64) -> Vec<(Point, f64)> {
        let between = STATIONS.into_iter().filter(|t| (from + 0.015..to - 0.015).contains(t));
        [from].into_iter().chain(between).chain([to]).map(|t| (self.at(t), self.radius(t) + pad(t))).collect()
    }

    /// The outline round [`Self::spine`].
    pub fn shape(&self, from: f64, to: f64, pad: impl Fn(f64) -> f64, round_ends: [bool; 2]) -> BezPath {
        curve::ribbon(&self.spine(from, to, pad), round_ends)
    }

    /// Whether the second bone lies back over the first.
    pub fn is_folded(&self) -> bool {
        unit(self.root, self.joint).dot(unit(self.joint, self.end)) < 0.0
    }
}
