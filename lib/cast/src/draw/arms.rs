//! Arms, hands and what they hold.

use kurbo::{Affine, Point};
use rw_ink::{Drawing, Path, curve};

use super::{Artist, CLOTH};
use crate::pose::Side;

const PALM: [(f64, f64); 7] = [
    (3.0, -11.5),
    (18.0, -15.0),
    (33.0, -13.0),
    (36.0, 2.0),
    (31.0, 17.0),
    (16.0, 16.5),
    (3.0, 11.5),
];
/// Just past the elbow.
const FOREARM: f64 = 0.55;

impl Artist<'_> {
    /// The outline of the shoulders, which the torso and the sleeves then cover from the inside.
    pub(super) fn shoulders(self, drawing: &mut Drawing) {
        let colour = self.figure.outfit.sleeves.colour.on(self.painter.look);
        for side in Side::BOTH {
            self.painter.pen.cel(
                drawing,
                self.rig.arm(side).shape(0.0, 0.16, |_| CLOTH, [true, false]),
                colour,
            );
            if self.rig.pose.far.front <= 0.3 {
                break;
            }
        }
    }

    pub(super) fn arm(self, drawing: &mut Drawing, side: Side, held: Option<&Drawing>) {
        let (limb, sleeves, skin) =
            (self.rig.arm(side), &self.figure.outfit.sleeves, self.painter.look.skin);
        let bare = |drawing: &mut Drawing, from: f64| {
            self.stretch(
                drawing,
                &limb,
                [from, 1.0],
                0.0,
                [skin, skin.mix(skin.skin_shade(), 0.8)],
                |_| (),
            )
        };
        if side == Side::Far && self.rig.pose.far.front <= 0.3 {
            self.painter.pen.under(
                drawing,
                limb.shape(0.0, 0.16, |_| CLOTH, [true, false]),
                sleeves.colour.on(self.painter.look),
            );
        }
        // A folded arm is painted twice, so that the forearm's outline crosses the upper arm.
        if limb.is_folded() {
            bare(drawing, sleeves.length - 0.12);
            self.tube(drawing, &limb, sleeves, 0.0, 0.0);
        }
        let from = if limb.is_folded() { FOREARM } else { 0.0 };
        if let Some(prop) = held {
            self.prop(drawing, prop);
        }
        bare(drawing, (sleeves.length - 0.12).max(from));
        self.hand(drawing, side, limb.end);
        if sleeves.length > from {
            self.tube(drawing, &limb, sleeves, from, 0.0);
        }
    }

    /// A prop stays upright whatever the forearm does, and passes to the hand's other side as the hand turns over.
    fn prop(self, drawing: &mut Drawing, prop: &Drawing) {
        let (pose, middle) = (self.rig.pose, prop.bounds().map_or(0.0, |bounds| bounds.center().x));
        let place = Affine::translate(self.rig.grip(Side::Far).to_vec2())
            * Affine::rotate((pose.prop_tilt + pose.topple).to_radians())
            * Affine::scale_non_uniform(pose.far.roll.signum(), 1.0)
            * Affine::translate((middle * (pose.far.roll.abs() - 1.0), 0.0));
        drawing.place(prop, place);
    }

    fn hand(self, drawing: &mut Drawing, side: Side, wrist: Point) {
        let (arm, size, look) = (self.rig.pose.arm(side), self.rig.build.hand, self.painter.look);
        let pen = self.painter.at_scale(size).pen;
        let colour = self.figure.outfit.gloves.as_ref().map_or(look.skin, |gloves| gloves.on(look));
        // Seen edge on as it turns over, the hand is narrow and the thumb lies along it.
        let digits = arm.hand.digits.map(|digit| {
            digit.map(|p| {
                Point::new(p.x, p.y * curve::ramp(&[(0.0, 0.55), (0.8, 1.0)], arm.roll.abs()))
            })
        });
        let [fingers @ .., thumb] =
            digits.map(|digit| Path::from(curve::taper(&digit, [15.0, 13.5, 12.0])));
        let place = Affine::translate(wrist.to_vec2())
            * Affine::rotate(self.rig.hand_angle(side).to_radians())
            * Affine::scale_non_uniform(size, size * arm.roll.signum());
        drawing.group(place, |drawing| {
            pen.under(drawing, curve::open(&PALM), colour);
            fingers.iter().chain([&thumb]).for_each(|digit| pen.under(drawing, digit, colour));
            for finger in &fingers {
                drawing.stroke(finger, colour.outline(), pen.width * 1.2);
                drawing.fill(finger, colour);
            }
            drawing.fill(curve::closed(&PALM), colour);
            let [base, joint, tip] = digits[3];
            drawing.stroke(
                curve::taper(&[base.lerp(joint, 0.8), joint, tip], [9.0, 13.0, 12.0]),
                colour.outline(),
                pen.width * 1.2,
            );
            drawing.fill(thumb, colour);
            drawing.fill(curve::oval(Point::ZERO, 11.4, 11.4), colour);
        });
    }
}
