//! Painting a posed figure, back to front.

mod arms;
mod eyes;
mod head;
mod legs;
mod mouth;
mod torso;

use kurbo::{Affine, Vec2};
use rw_ink::{Colour, Drawing, Path, curve::ramp};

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

#[derive(Clone, Copy)]
pub(crate) struct Artist<'a> {
    pub figure: &'a Figure,
    pub rig: Rig<'a>,
    pub painter: Painter<'a>,
}

impl Artist<'_> {
    /// Everything but the near arm.
    pub fn body(self, view: &View) -> Drawing {
        let mut drawing = Drawing::new();
        let far_arm_in_front = self.rig.pose.far.front > 0.3;
        self.behind_head(&mut drawing);
        self.behind_torso(&mut drawing);
        if !far_arm_in_front {
            self.arm(&mut drawing, Side::Far, view.held);
        }
        self.shoulders(&mut drawing);
        self.legs(&mut drawing);
        self.torso(&mut drawing);
        self.head(&mut drawing);
        if far_arm_in_front {
            self.arm(&mut drawing, Side::Far, view.held);
        }
        self.snores(&mut drawing, view.facing);
        drawing
    }

    pub fn near_arm(self) -> Drawing {
        let mut drawing = Drawing::new();
        self.arm(&mut drawing, Side::Near, None);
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
        let line = self.painter.pen.width;
        let fade = if from == 0.0 { 0.13 } else { 0.05 };
        drawing.fill(
            limb.shape(
                from + 0.02,
                to,
                |t| pad + ramp(&[(from, -2.0), (from + fade, line)], t),
                [false; 2],
            ),
            lit.outline(),
        );
        let shape = Path::from(limb.shape(from, to, |_| pad, [from == 0.0, false]));
        drawing.fill(&shape, dark);
        drawing.clip(shape, |drawing| {
            let towards_light = Affine::translate(Vec2::new(0.3, -0.16) * limb.radii[1]);
            drawing.group(towards_light, |drawing| {
                drawing.fill(limb.shape(0.0, 1.0, |_| pad, [true; 2]), lit)
            });
            inside(drawing);
        });
    }

    /// A sleeve or a trouser leg, from `from` to its cuff.
    fn tube(self, drawing: &mut Drawing, limb: &Limb, tube: &Tube, from: f64, depth: f64) {
        let Painter { look, pen } = self.painter;
        let colour = tube.colour.on(look).shade(depth);
        let ring = |from: f64, to: f64, pad: f64| limb.shape(from, to, |_| pad, [false; 2]);
        if tube.cuff.is_none() {
            pen.under(drawing, ring(tube.length - 0.04, tube.length, CLOTH), colour);
        }
        self.stretch(
            drawing,
            limb,
            [from, tube.length],
            CLOTH,
            [colour, colour.shade(0.9)],
            |drawing| {
                for (at, tint) in &tube.bands {
                    let across =
                        [limb.edge(*at, 1.0, 6.0), limb.at(at + 0.012), limb.edge(*at, -1.0, 6.0)];
                    drawing.stroke(
                        rw_ink::curve::open(&across),
                        tint.on(look).shade(depth),
                        self.rig.build.torso * 0.052,
                    );
                }
            },
        );
        if let Some(cuff) = &tube.cuff {
            pen.cel(
                drawing,
                ring(tube.length - 0.05, tube.length, CLOTH + 0.6),
                cuff.on(look).shade(depth),
            );
        }
    }
}
