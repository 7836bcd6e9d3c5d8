//! Painting a posed figure, back to front.

mod arms;
mod eyes;
mod head;
mod legs;
mod mouth;
mod torso;

use kurbo::{Affine, Vec2};
use rw_ink::{
    Colour, Drawing, Path,
    curve::{self, ramp},
};

pub(crate) use self::head::{EYES, swivel};
use crate::{
    Figure, View,
    art::{Mark, Painter, Tube},
    limb::Limb,
    pose::Side,
    rig::Rig,
};

/// How far cloth stands off the limb inside it.
const CLOTH: f64 = 3.0;
/// Where the part of an arm that can cross the collar and the face begins.
const BELOW_SHOULDER: f64 = 0.15;
/// Where the part of the far arm that can come in front of the body begins.
const ABOVE_ELBOW: f64 = 0.41;

#[derive(Clone, Copy)]
pub(crate) struct Artist<'a> {
    pub figure: &'a Figure,
    pub rig: Rig<'a>,
    pub painter: Painter<'a>,
}

impl Artist<'_> {
    /// Everything but the near arm. Of the far arm, only the forearm ever comes in front.
    pub fn body(self, view: &View) -> Drawing {
        let mut drawing = Drawing::new();
        let far_arm_in_front = self.rig.pose.far.front > 0.3;
        self.behind_head(&mut drawing);
        self.behind_torso(&mut drawing);
        self.shoulder(&mut drawing, Side::Far);
        if far_arm_in_front {
            self.limb(&mut drawing, Side::Far, 0.0);
        } else {
            self.arm(&mut drawing, Side::Far, 0.0, view.held);
        }
        self.shoulder(&mut drawing, Side::Near);
        self.legs(&mut drawing);
        self.torso(&mut drawing);
        self.sleeve_top(&mut drawing);
        self.fitted(&mut drawing, &self.figure.outfit.over);
        self.neck(&mut drawing);
        self.head(&mut drawing);
        if far_arm_in_front {
            self.arm(&mut drawing, Side::Far, ABOVE_ELBOW, view.held);
        }
        self.snores(&mut drawing, view.facing);
        drawing
    }

    pub fn near_arm(self) -> Drawing {
        let mut drawing = Drawing::new();
        self.arm(&mut drawing, Side::Near, BELOW_SHOULDER, None);
        drawing
    }

    fn fitted(self, drawing: &mut Drawing, marks: &[Mark]) {
        self.painter.paint_fitted(drawing, marks, &|space, point| self.rig.locate(space, point));
    }

    /// A stretch of limb whose outline grows in from nothing, so that it joins what it starts from without a seam.
    fn stretch(
        self,
        drawing: &mut Drawing,
        limb: &Limb,
        [from, to]: [f64; 2],
        pad: f64,
        [lit, dark]: [Colour; 2],
        inside: impl FnOnce(&mut Drawing),
    ) {
        let (pen, is_root) = (self.painter.pen, from == 0.0);
        let [hidden, shown] = if is_root { [0.02, 0.13] } else { [from + 0.035, from + 0.07] };
        let emerging = |t: f64| pad - ramp(&[(hidden, pen.width + 1.0), (shown, 0.0)], t);
        pen.under(drawing, curve::rails(&limb.spine(hidden, to, emerging)), lit);
        // The shadow starts inside the lit shape, or its edge would show through as a hairline.
        let shadow = |t: f64| pad - ramp(&[(0.0, 1.5), (0.06, 0.0)], t);
        drawing.fill(limb.shape(if is_root { 0.0 } else { from + 0.012 }, to, shadow, [is_root, false]), dark);
        let shape = Path::from(limb.shape(from, to, |_| pad, [is_root, false]));
        drawing.clip(shape, |drawing| {
            let towards_light = Affine::translate(Vec2::new(0.3, -0.16) * limb.radii[1]);
            drawing.group(towards_light, |drawing| drawing.fill(limb.shape(0.0, 1.0, |_| pad, [true; 2]), lit));
            inside(drawing);
        });
    }

    /// A sleeve or a trouser leg, from `from` to its cuff.
    fn tube(self, drawing: &mut Drawing, limb: &Limb, tube: &Tube, from: f64, depth: f64) {
        if from >= tube.length {
            return;
        }
        let Painter { look, pen } = self.painter;
        let colour = tube.colour.on(look).shade(depth);
        let ring = |from: f64, to: f64, pad: f64| limb.shape(from, to, |_| pad, [false; 2]);
        if tube.cuff.is_none() {
            pen.under(drawing, ring(tube.length - 0.04, tube.length, CLOTH), colour);
        }
        self.stretch(drawing, limb, [from, tube.length], CLOTH, [colour, colour.shade(0.9)], |drawing| {
            for (at, tint) in tube.bands.iter().filter(|(at, _)| *at > from) {
                let across = |t: f64, side: f64| {
                    let end = |side: f64| curve::corner(limb.edge(t, side, CLOTH + 2.0));
                    [end(side), limb.at(t + 0.012).into(), end(-side)]
                };
                let band = [across(at - 0.028, 1.0), across(at + 0.028, -1.0)].concat();
                drawing.fill(curve::closed(&band), tint.on(look).shade(depth));
            }
        });
        if let Some(cuff) = &tube.cuff {
            pen.cel(drawing, ring(tube.length - 0.05, tube.length, CLOTH + 0.6), cuff.on(look).shade(depth));
        }
    }
}
