//! Arms, hands and what they hold.

use kurbo::{Affine, Point, Vec2};
use rw_ink::{Colour, Drawing, Item, Paint, Path, curve};

use super::{Artist, CLOTH};
use crate::pose::{RIM, Side};

const PALM: [(f64, f64); 9] = [
    (0.0, -11.5),
    (9.0, -12.4),
    (20.0, -15.2),
    (32.0, -15.0),
    (36.0, 2.0),
    (31.0, 18.4),
    (19.0, 17.0),
    (8.0, 12.8),
    (0.0, 11.5),
];

/// Just past the elbow.
const FOREARM: f64 = 0.52;

impl Artist<'_> {
    /// The outline of a shoulder, which the torso and the sleeve then cover from the inside.
    pub(super) fn shoulder(self, drawing: &mut Drawing, side: Side) {
        let colour = self.figure.outfit.sleeves.colour.on(self.painter.look);
        self.painter.pen.cel(drawing, self.rig.arm(side).shape(0.0, 0.16, |_| CLOTH, [true, false]), colour);
    }

    /// The part of the near sleeve that lies under collars, beards and long hair.
    pub(super) fn sleeve_top(self, drawing: &mut Drawing) {
        let (look, sleeves, limb) = (self.painter.look, &self.figure.outfit.sleeves, self.rig.arm(Side::Near));
        let colour = sleeves.colour.on(look);
        // A sleeve of another colour is set in with a seam.
        if colour != look.top {
            self.shoulder(drawing, Side::Near);
        }
        self.stretch(drawing, &limb, [0.0, sleeves.length.min(0.33)], CLOTH, [colour, colour.shade(0.9)], |_| ());
    }

    /// An arm and its sleeve, from `from` to the wrist.
    pub(super) fn limb(self, drawing: &mut Drawing, side: Side, from: f64) {
        self.bare_arm(drawing, side, from);
        self.tube(drawing, &self.rig.arm(side), &self.figure.outfit.sleeves, from, 0.0);
    }

    fn bare_arm(self, drawing: &mut Drawing, side: Side, from: f64) {
        let (skin, from) = (self.painter.look.skin, from.max(self.figure.outfit.sleeves.length - 0.11));
        let tones = [skin, skin.mix(skin.skin_shade(), 0.8)];
        self.stretch(drawing, &self.rig.arm(side), [from, 1.0], 0.0, tones, |_| ());
    }

    pub(super) fn arm(self, drawing: &mut Drawing, side: Side, mut from: f64, held: Option<&Drawing>) {
        let (limb, sleeves) = (self.rig.arm(side), &self.figure.outfit.sleeves);
        // A folded arm is painted twice, so that the forearm's outline crosses the upper arm.
        if limb.is_folded() {
            self.limb(drawing, side, from);
            from = FOREARM;
        }
        if let Some(prop) = held {
            self.prop(drawing, prop);
        }
        let wrist = curve::oval(limb.end, limb.radius(1.0), limb.radius(1.0));
        self.painter.pen.under(drawing, wrist, self.painter.look.skin);
        self.bare_arm(drawing, side, from);
        self.hand(drawing, side, limb.end);
        self.tube(drawing, &limb, sleeves, from, 0.0);
    }

    /// A prop stays upright whatever the forearm does, and passes to the hand's other side as the hand turns over.
    fn prop(self, drawing: &mut Drawing, prop: &Drawing) {
        let (pose, middle) = (self.rig.pose, prop.bounds().map_or(0.0, |bounds| bounds.center().x));
        let place = Affine::translate(self.rig.grip(Side::Far).to_vec2())
            * Affine::rotate((pose.prop_tilt + pose.topple).to_radians())
            * Affine::scale_non_uniform(pose.far.roll.signum(), 1.0)
            * Affine::translate((middle * (pose.far.roll.abs() - 1.0), 0.0))
            * Affine::translate(rim(prop).map_or(Vec2::ZERO, |rim| (RIM - rim) * pose.at_lips));
        // Steam would streak the face of whoever drinks.
        let thinned = |colour: Colour| {
            if colour.a == u8::MAX { colour } else { colour.opacity(1.0 - pose.at_lips) }
        };
        drawing.items.extend(prop.clone().recoloured(thinned).transformed(place).items);
    }

    fn hand(self, drawing: &mut Drawing, side: Side, wrist: Point) {
        let (arm, size, look) = (self.rig.pose.arm(side), self.rig.build.hand, self.painter.look);
        let size = size * curve::ramp(&[(0.7, 1.0), (1.0, 0.25)], arm.hand.tucked);
        let pen = self.painter.at_scale(size).pen;
        let colour = self.figure.outfit.gloves.as_ref().map_or(look.skin, |gloves| gloves.on(look));
        // Seen edge on as it turns over, the hand is narrow and the thumb lies along it.
        let digits = arm
            .hand
            .digits
            .map(|digit| digit.map(|p| Point::new(p.x, p.y * curve::ramp(&[(0.0, 0.55), (0.8, 1.0)], arm.roll.abs()))));
        let [fingers @ .., thumb] = digits.map(|digit| Path::from(curve::taper(&digit, [15.0, 13.5, 12.0])));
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

/// The outer corner of a prop's top. Steam and straws are not solid fills, so they do not count.
fn rim(prop: &Drawing) -> Option<Point> {
    let solid = |item: &&Item| matches!(item, Item::Fill { paint: Paint::Solid(colour), .. } if colour.a == u8::MAX);
    let boxes = prop.items.iter().filter(solid).filter_map(Item::bounds);
    let top = boxes.min_by(|a, b| a.y0.total_cmp(&b.y0))?;
    Some(Point::new(top.x1, top.y0 + 4.0))
}
