//! The shape that a blanket takes over someone in bed.

use kurbo::{BezPath, Point};
use rw_ink::curve;

use crate::{Figure, Pose, blend::ease, pose::Side};

/// How far the cloth stands off the body, and how far down the side of the bed it hangs.
const LOFT: f64 = 16.0;
const OVERHANG: f64 = 70.0;
/// Cloth falls away from a knee or a toe like a circle of this radius.
const DRAPE: f64 = 75.0;
const SAMPLES: u32 = 14;

/// In figure units, facing right.
pub struct Bedclothes {
    pub shape: BezPath,
    /// Where the edge nearest the head is, at the foot of which the sheet is turned down.
    pub hem: f64,
}

impl Figure {
    /// Over a pose on a bed of this `height`. As `drawn_up` goes to 0 they sink back onto the mattress.
    pub fn bedclothes(&self, pose: &Pose, height: f64, drawn_up: f64) -> Bedclothes {
        let rig = self.rig(pose);
        // They reach the chest of someone lying down, and the lap of someone sitting up.
        let covered = 0.62 * ease(25.0, 75.0, -pose.topple);
        let mut peaks: Vec<Point> = [0.0, 0.5, 1.0].map(|share| rig.torso(1.0, covered * share)).into();
        for side in Side::BOTH {
            let leg = rig.leg(side);
            peaks.extend([0.15, 0.3, 0.5, 0.7, 1.0].map(|along| leg.at(along) - (0.0, leg.radius(along))));
            peaks.push(rig.soles(side)[1] - (0.0, 14.0));
        }
        let hem = rig.torso(-1.0, covered).x - 10.0;
        let foot = peaks.iter().map(|peak| peak.x).fold(hem, f64::max) + 130.0;
        let top = |x: f64| {
            let over = |peak: &Point| peak.y - LOFT + (x - peak.x).powi(2) / (2.0 * DRAPE);
            let highest = peaks.iter().map(over).fold(-height, f64::min);
            Point::new(x, -height + (highest + height) * drawn_up)
        };
        let ridge = (0..=SAMPLES).map(|sample| top(hem + (foot - hem) * f64::from(sample) / f64::from(SAMPLES)));
        let mut outline: Vec<curve::Knot> = ridge.map(Into::into).collect();
        outline.extend([foot, hem - 8.0].map(|x| curve::corner(Point::new(x, OVERHANG - height))));
        Bedclothes { shape: curve::closed(&outline), hem }
    }
}
