//! Legs, shoes and skirts.

use kurbo::{Affine, Point, Vec2};
use rw_ink::{
    Drawing,
    curve::{self, Knot, corner, turn, unit},
};

use super::{Artist, CLOTH};
use crate::{art::Skirt, limb::Limb, pose::Side};

impl Artist<'_> {
    pub(super) fn legs(self, drawing: &mut Drawing) {
        let (rig, outfit, look, pen) =
            (self.rig, self.figure.outfit, self.painter.look, self.painter.pen);
        let legs = Side::BOTH.map(|side| rig.leg(side));
        if let Some(trousers) = &outfit.trousers {
            let (colour, at) = (trousers.colour.on(look), |u, v| rig.torso(u, v));
            let waist = outfit.hem.max(0.0) + 0.1;
            let seat = [
                corner(at(-0.96, waist)),
                corner(at(0.96, waist)),
                corner(at(0.9, -0.02)),
                at(0.1, -0.17).into(),
                corner(at(-0.9, -0.02)),
            ];
            legs.iter().for_each(|leg| {
                pen.under(drawing, leg.shape(0.0, 0.25, |_| CLOTH, [true, false]), colour)
            });
            pen.cel(drawing, curve::closed(&seat), colour);
        }
        for side in [Side::Far, Side::Near] {
            let (leg, depth) = (
                &legs[side as usize],
                if side == Side::Far { 0.6 * (1.0 - rig.frontal()) } else { 0.0 },
            );
            let covered = outfit
                .trousers
                .as_ref()
                .map(|trousers| trousers.length)
                .or(outfit.skirt.as_ref().map(|skirt| skirt.length.min(0.4)));
            let from = covered.unwrap_or(0.0) - 0.12;
            self.stretch(
                drawing,
                leg,
                [from.max(0.0), 1.0],
                -1.5,
                [look.skin, look.skin.skin_shade()],
                |_| (),
            );
            // A shoe that points at the camera is short, and centred on the ankle.
            let length = Affine::scale_non_uniform(
                rig.build.shoe_length() * (1.0 - 0.35 * rig.frontal()),
                1.0,
            );
            let shoe = rig.shoe(side) * Affine::translate((-12.0 * rig.frontal(), 0.0)) * length;
            drawing.group(shoe, |drawing| self.painter.paint(drawing, self.figure.shoes));
            if let Some(trousers) = &outfit.trousers {
                self.tube(drawing, leg, trousers, 0.0, depth);
            }
        }
        if let Some(skirt) = &outfit.skirt {
            self.skirt(drawing, skirt, &legs);
        }
    }

    /// The cloth lies over whichever leg is ahead and hangs from the hips behind, so one shape serves to stand, walk and sit.
    fn skirt(self, drawing: &mut Drawing, skirt: &Skirt, legs: &[Limb; 2]) {
        let (rig, look, lap) = (self.rig, self.painter.look, self.rig.lap());
        let down = turn((0.0, 1.0), rig.pose.topple);
        let ahead = -down.turn_90();
        let drape = |t: f64, side: f64| {
            let pad = CLOTH + 2.0 + skirt.flare * t * (1.0 - 0.75 * lap);
            let [near, far] = legs.map(|leg| leg.edge(t, side, pad));
            let outward = ahead.lerp(ahead - down, lap) * side;
            let outer = near.lerp(far, crate::blend::ease(-14.0, 14.0, (far - near).dot(outward)));
            // However close the legs are, it falls no narrower than the hips.
            let hip = rig.torso(side * 1.04, 0.0) + ahead * (side * skirt.flare * t * 0.7);
            outer + ahead * (side * ((hip - outer).dot(ahead) * side).max(0.0) * (1.0 - lap))
        };
        let length = skirt.length;
        let (front, back) = (drape(length, 1.0), drape(length, -1.0));
        let sag = front.midpoint(back) + unit(back, front).turn_90() * 13.0;
        let straight = |from: Point, to: Point, t: f64| from.lerp(to, t / length);
        // Between hip and hem the cloth runs straight, unless a knee pushes it out.
        let knee = |t: f64| {
            let (taut, pushed) = (straight(rig.torso(1.05, 0.0), front, t), drape(t, 1.0));
            taut.lerp(
                pushed,
                crate::blend::ease(-8.0, 8.0, (pushed - taut).dot(ahead - down * lap)),
            )
        };
        let seat = rig.spine(-rig.build.hip * 0.8, 0.0) + down * (rig.build.thigh + 5.0);
        let under_thigh = legs[0].edge(length.min(0.36), -1.0, 8.0);
        let outline: [Knot; 11] = [
            corner(rig.torso(-0.98, 0.36)),
            corner(rig.torso(0.98, 0.36)),
            rig.torso(1.05, 0.14 * lap).lerp(rig.torso(1.0, 0.2), lap).into(),
            knee(length.min(0.62) * 0.6).into(),
            knee(length.min(0.62) * 0.82).into(),
            corner(front),
            sag.into(),
            corner(back),
            rig.torso(-1.07, 0.0).lerp(back, 0.62).lerp(under_thigh, lap).into(),
            rig.torso(-1.07, 0.0).lerp(back, 0.3).lerp(seat, lap).into(),
            rig.torso(-1.07, 0.0).into(),
        ];
        let colour = skirt.colour.on(look);
        let hem = |u: f64| {
            back.lerp(front, u) + (sag - front.midpoint(back)) * (crate::blend::arch(u) + 0.3)
        };
        let fold = |u: f64| {
            let (top, bottom) = (rig.torso(u * 1.6 - 0.8, 0.08), hem(u));
            let over_knee = legs[0]
                .edge(length.min(0.5) * 0.85, 1.0, 0.0)
                .lerp(legs[1].edge(length.min(0.5) * 0.85, 1.0, 0.0), u);
            [top, top.midpoint(bottom).lerp(under_thigh.lerp(over_knee, u), lap), bottom]
        };
        self.painter.pen.shaded_cel(
            drawing,
            curve::closed(&outline),
            colour,
            Vec2::new(15.0, -7.0 * lap),
            |drawing| {
                if skirt.pleats {
                    [0.28, 0.55, 0.8]
                        .into_iter()
                        .for_each(|u| drawing.fill(curve::brush(&fold(u), 5.0), colour.shade(1.3)));
                }
                if skirt.split {
                    drawing.stroke(
                        curve::open(&fold(0.68)),
                        colour.outline(),
                        self.painter.pen.width,
                    );
                }
                if let Some(trim) = &skirt.trim {
                    let up = unit(back, front).turn_90() * -22.0;
                    drawing.stroke(
                        curve::open(&[hem(-0.1) + up, hem(0.5) + up, hem(1.1) + up]),
                        trim.on(look),
                        8.0,
                    );
                }
            },
        );
    }
}
