//! Legs, shoes and skirts.

use kurbo::{Affine, Vec2};
use rw_ink::{
    Drawing,
    curve::{self, Knot, corner, turn, unit},
};

use super::{Artist, CLOTH};
use crate::{
    art::Skirt,
    blend::{Blend, arch, ease},
    limb::Limb,
    pose::Side,
};

impl Artist<'_> {
    pub(super) fn legs(self, drawing: &mut Drawing) {
        let (rig, outfit, look, pen) = (self.rig, self.figure.outfit, self.painter.look, self.painter.pen);
        let legs = Side::BOTH.map(|side| rig.leg(side));
        if let Some(trousers) = &outfit.trousers {
            let (colour, at) = (trousers.colour.on(look), |u, v| rig.torso(u, v));
            let waist = outfit.hem.max(0.0) + 0.1;
            let seat = [
                corner(at(-0.96, waist)),
                corner(at(0.96, waist)),
                corner(at(0.9, -0.02)),
                at(0.1, -0.08).into(),
                corner(at(-0.9, -0.02)),
            ];
            legs.iter().for_each(|leg| pen.under(drawing, leg.shape(0.0, 0.25, |_| CLOTH, [true, false]), colour));
            pen.cel(drawing, curve::closed(&seat), colour);
        }
        for side in [Side::Far, Side::Near] {
            let (leg, depth) =
                (&legs[side as usize], if side == Side::Far { 0.6 * (1.0 - rig.frontal()) } else { 0.0 });
            let covered = outfit
                .trousers
                .as_ref()
                .map(|trousers| trousers.length)
                .or(outfit.skirt.as_ref().map(|skirt| skirt.length.min(0.4)));
            let from = covered.unwrap_or(0.0) - 0.12;
            self.stretch(drawing, leg, [from.max(0.0), 1.0], -1.5, [look.skin, look.skin.skin_shade()], |_| ());
            // A shoe that points at the camera is short, and centred on the ankle.
            let length = Affine::scale_non_uniform(rig.build.shoe_length() * (1.0 - 0.35 * rig.frontal()), 1.0);
            let shoe = rig.shoe(side) * Affine::translate((-12.0 * rig.frontal(), 0.0)) * length;
            drawing.group(shoe, |drawing| self.painter.paint(drawing, self.figure.shoes));
            if let Some(trousers) = &outfit.trousers {
                self.tube(drawing, leg, trousers, 0.0, depth);
            } else {
                // A bare ankle runs into the foot without a line.
                let ankle = rig.shoe(side) * kurbo::Point::new(0.0, -7.0);
                drawing.fill(curve::oval(ankle, leg.radius(1.0) - 2.0, 9.0), look.skin);
            }
        }
        if let Some(skirt) = &outfit.skirt {
            self.skirt(drawing, skirt, &legs);
        }
    }

    /// The cloth lies over whichever leg is ahead and hangs from the hips behind, so one shape serves to stand, walk and sit.
    fn skirt(self, drawing: &mut Drawing, skirt: &Skirt, legs: &[Limb; 2]) {
        let (rig, look, lap) = (self.rig, self.painter.look, self.rig.lap);
        let down = turn((0.0, 1.0), rig.pose.topple * rig.pose.seated);
        let ahead = -down.turn_90();
        // It cannot flare on someone who is lying down.
        let flare = skirt.flare * (1.0 - ease(30.0, 70.0, rig.pose.topple.abs()));
        let drape = |t: f64, side: f64| {
            let pad = CLOTH + 2.0 + flare * t * (1.0 - 0.75 * lap);
            let [near, far] = legs.map(|leg| leg.edge(t, side, pad));
            let outward = ahead.lerp(ahead - down, lap) * side;
            let outer = near.lerp(far, ease(-14.0, 14.0, (far - near).dot(outward)));
            // However close the legs are, it falls no narrower than the hips.
            let hip = rig.torso(side * 1.04, 0.0) + ahead * (side * flare * t * 0.7);
            outer + ahead * (side * ((hip - outer).dot(ahead) * side).max(0.0) * (1.0 - lap))
        };
        // A skirt that reaches the knee is smoothed over it on sitting.
        let length = skirt.length.max(skirt.length + (0.7 - skirt.length) * lap * ease(0.5, 0.55, skirt.length));
        // Below the knee the cloth hangs straight, and does not follow a shin that slopes back.
        let (shin, over_knee) = (drape(length, 1.0), drape(length.min(0.5), 1.0));
        let (front, back) = (shin + ahead * ((over_knee - shin).dot(ahead) + 4.0).max(0.0), drape(length, -1.0));
        let waist = self.figure.outfit.hem.max(0.0) + 0.1;
        let sag = front.midpoint(back) + unit(back, front).turn_90() * 13.0;
        // From hip to hem the cloth is taut, like a tent pitched over whatever leg pushes it out.
        let (top, hip_height) = (self.figure.outfit.hem, (self.figure.outfit.hem - 0.14).min(-0.02).blend(&0.08, lap));
        let hip = rig.torso(1.01, hip_height);
        let (along, span) = (unit(hip, front), hip.distance(front).max(1.0));
        let poles = legs.iter().flat_map(|leg| {
            [0.3, 0.55, 0.7, 0.85].map(|part| leg.edge(length.min(0.7) * part, 1.0, CLOTH + 4.0) - hip)
        });
        let taut = |at: f64| {
            let height = |pole: Vec2| {
                let foot = (pole.dot(along) / span).clamp(0.05, 0.95);
                pole.cross(along) * (at / foot).min((1.0 - at) / (1.0 - foot))
            };
            hip.lerp(front, at) - along.turn_90() * poles.clone().map(height).fold(0.0, f64::max)
        };
        let seat = rig.spine(-rig.build.hip * 0.8, 0.0) + down * (rig.build.thigh + 5.0);
        let behind = rig.torso(-1.02, hip_height.min(-0.04));
        let [slung, thigh] = [seat.lerp(back, 0.55) + down * 2.0, legs[0].edge(length.min(0.36) * 0.7, -1.0, 8.0)];
        let under_thigh = slung + down * (thigh - slung).dot(down).max(0.0);
        let outline: [Knot; 14] = [
            corner(rig.torso(-1.0, top)),
            corner(rig.torso(-0.8, waist + 0.1)),
            corner(rig.torso(0.8, waist + 0.1)),
            corner(rig.torso(1.0, top.max(hip_height + 0.03))),
            hip.into(),
            taut(0.3).into(),
            taut(0.6).into(),
            taut(0.85).into(),
            corner(front),
            sag.into(),
            corner(back),
            behind.lerp(back, 0.62).lerp(under_thigh, lap).into(),
            behind.lerp(back, 0.3).lerp(seat, lap).into(),
            behind.into(),
        ];
        let colour = skirt.colour.on(look);
        let hem = |u: f64| back.lerp(front, u) + (sag - front.midpoint(back)) * (arch(u) + 0.3);
        let fold = |u: f64| {
            let (top, bottom) = (rig.torso(u * 1.6 - 0.8, 0.08), hem(u));
            let over_knee =
                legs[0].edge(length.min(0.5) * 0.85, 1.0, 0.0).lerp(legs[1].edge(length.min(0.5) * 0.85, 1.0, 0.0), u);
            [top, top.midpoint(bottom).lerp(under_thigh.lerp(over_knee, u), lap), bottom]
        };
        self.painter.pen.shaded_cel(
            drawing,
            curve::closed(&outline),
            colour,
            Vec2::new(rig.build.hip * 0.27, -7.0 * lap),
            |drawing| {
                if skirt.pleats {
                    [0.28, 0.55, 0.8]
                        .into_iter()
                        .for_each(|u| drawing.fill(curve::brush(&fold(u), 5.0), colour.shade(1.3)));
                }
                if skirt.split {
                    let [_, middle, bottom] = fold(0.65);
                    let top = rig.torso(0.28, top - 0.1);
                    drawing.stroke(
                        curve::open(&[rig.torso(0.28, waist), top, top.midpoint(bottom).lerp(middle, lap), bottom]),
                        colour.outline(),
                        self.painter.pen.width,
                    );
                }
                if let Some(trim) = &skirt.trim {
                    let up = unit(back, front).turn_90() * -22.0;
                    drawing.stroke(
                        curve::open(&[
                            (hem(-0.1) + up).lerp(seat + down * 4.0, lap),
                            hem(0.2) + up,
                            hem(0.5) + up,
                            hem(1.2) + up,
                        ]),
                        trim.on(look),
                        8.0,
                    );
                }
            },
        );
    }
}
