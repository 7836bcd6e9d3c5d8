//! The torso with its clothes, the neck, and what hangs behind them.

use kurbo::{Affine, Vec2};
use rw_ink::{
    Drawing, Path,
    curve::{self, Knot, corner, turn},
};

use super::{Artist, CLOTH};
use crate::pose::Side;

impl Artist<'_> {
    pub(super) fn behind_torso(self, drawing: &mut Drawing) {
        let (rig, pose) = (self.rig, self.rig.pose);
        if let Some(neckwear) = self.figure.neckwear {
            self.fitted(drawing, &neckwear.back);
        }
        let wag = pose.topple * 0.3 + pose.hip_tilt - pose.trail * 1.5;
        let tail =
            Affine::translate(rig.torso(rig.frontal() * 0.8 - 0.8, 0.02).to_vec2()) * Affine::rotate(wag.to_radians());
        drawing.group(tail, |drawing| self.painter.paint(drawing, &self.figure.head.tail));
    }

    pub(super) fn torso(self, drawing: &mut Drawing) {
        let (rig, outfit, look, pen) = (self.rig, self.figure.outfit, self.painter.look, self.painter.pen);
        let mut outline = self.flank(Side::Near);
        outline.extend(self.flank(Side::Far).into_iter().rev());
        let shape = if outfit.skirt.as_ref().is_some_and(|skirt| skirt.split) {
            // A long coat's top runs into its tails without a line.
            pen.under(drawing, curve::open(&outline), look.top);
            outline.extend([1.0, -1.0].map(|u| corner(rig.torso(u, outfit.hem - 0.04))));
            Path::from(curve::closed(&outline))
        } else {
            outline.push(rig.torso(0.1, outfit.hem - 0.045).into());
            let shape = Path::from(curve::closed(&outline));
            pen.under(drawing, &shape, look.top);
            shape
        };
        drawing.fill(&shape, look.top);
        drawing.clip(shape, |drawing| {
            let at = |u, v| rig.torso(u, v);
            let shadow = [
                corner(at(-1.4, -0.7)),
                corner(at(-0.72, -0.7)),
                at(-0.76, 0.1).into(),
                at(-0.66, 0.45).into(),
                corner(at(-1.0, 0.78)),
                corner(at(-1.4, 0.72)),
            ];
            drawing.fill(curve::closed(&shadow), look.top.shade(0.9));
            self.fitted(drawing, &outfit.printed);
        });
    }

    /// One side from hem to neck. It wraps the ball of the shoulder, so the arm never makes a bump.
    fn flank(self, side: Side) -> Vec<Knot> {
        let (rig, hem, sign) = (self.rig, self.figure.outfit.hem, side.sign());
        let on_ball = |x: f64, y: f64| {
            rig.shoulder(side) + turn(Vec2::new(sign * x, y) * (rig.build.arm + CLOTH), rig.arm_frame())
        };
        let ribs = [0.0, 0.36, 0.6].into_iter().filter(|&v| v > hem + 0.08).map(|v| rig.torso(sign, v));
        // A top that ends in a skirt does not flare.
        let flare = if self.figure.outfit.skirt.is_some() { 1.0 } else { 1.04 };
        let mut knots = vec![corner(rig.torso(sign * flare, hem))];
        knots.extend(ribs.chain([on_ball(1.0, 0.0), on_ball(0.5, -0.88)]).map(Knot::from));
        knots.push(corner(rig.collar(sign * 1.1, -5.0)));
        knots
    }

    /// The neck, and whatever is worn round it.
    pub(super) fn neck(self, drawing: &mut Drawing) {
        let (rig, skin, radius) = (self.rig, self.painter.look.skin, self.rig.build.throat);
        let from_skull = |x: f64, y: f64| rig.skull() + turn((x, y), rig.arm_frame());
        let base = [rig.collar(1.0, 2.0), rig.collar(0.25, 19.0), rig.collar(-1.0, 2.0)].map(Knot::from);
        let outline =
            [corner(from_skull(-radius, -30.0)), corner(from_skull(radius, -30.0)), base[0], base[1], base[2]];
        self.painter.pen.shaded_cel(drawing, curve::closed(&outline), skin, Vec2::ZERO, |drawing| {
            drawing.fill(curve::oval(from_skull(-8.0, -6.0), radius * 2.0, 30.0), skin.skin_shade());
        });
        self.fitted(drawing, &self.figure.outfit.collar);
        if let Some(neckwear) = self.figure.neckwear {
            self.fitted(drawing, &neckwear.front);
        }
    }
}
