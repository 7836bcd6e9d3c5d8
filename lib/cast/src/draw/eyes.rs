//! Eyes, brows and tears.

use std::f64::consts::PI;

use kurbo::{Point, Vec2};
use rw_ink::{
    Colour, Drawing, Path,
    curve::{self, Knot, corner},
};

use super::{Artist, EYES};
use crate::{
    art::{EyeStyle, Kind},
    blend::arch,
};

const EYE_WHITE: Colour = Colour::hex(0xfffcf5);
const TEAR: Colour = Colour::hex(0xa9defa);
const LID_POINTS: usize = 13;

#[derive(Clone, Copy)]
struct Eye {
    centre: Point,
    /// 1 when the nose is to its right.
    inward: f64,
    /// The far eye is foreshortened.
    squeeze: f64,
    radii: Vec2,
}

impl Artist<'_> {
    fn pair(self) -> [Eye; 2] {
        let (look, (rx, ry)) = (self.painter.look, self.figure.eyes.size);
        let apart = look.eye_spacing - 1.0;
        [(-34.5 - apart * 45.0, 1.0, 1.0), (34.5 + apart * 22.0, -1.0, 0.84)].map(|(x, inward, squeeze)| Eye {
            centre: EYES + Vec2::new(x, 0.0),
            inward,
            squeeze,
            radii: Vec2::new(rx * squeeze, ry) * look.eye_size,
        })
    }

    pub(super) fn eyes(self, drawing: &mut Drawing) {
        let face = &self.rig.pose.face;
        for eye in self.pair() {
            // A sliver of eye reads as a glitch, so it snaps shut.
            if face.lid + face.cheek >= 0.8 {
                self.shut_eye(drawing, eye);
            } else if matches!(self.figure.eyes.style, EyeStyle::Bead | EyeStyle::Lamp) {
                self.solid_eye(drawing, eye);
            } else {
                self.open_eye(drawing, eye);
            }
        }
    }

    /// A robot's features glow on its screen.
    pub(super) fn eye_ink(self) -> Colour {
        let (lit, colour) = (
            self.figure.eyes.style == EyeStyle::Lamp || self.figure.head.kind == Kind::Robot,
            self.painter.look.eye_colour,
        );
        if lit { colour.mix(Colour::WHITE, (0.6 - colour.luma()).max(0.0) * 1.6) } else { Colour::PLUM }
    }

    fn shut_eye(self, drawing: &mut Drawing, eye: Eye) {
        let face = &self.rig.pose.face;
        let (half, bow) =
            (eye.radii.x.max(15.0 * eye.squeeze), if face.smile > 0.6 && face.cheek > 0.1 { -13.0 } else { 9.0 });
        let end = |side: f64| eye.centre + Vec2::new(side * half, 6.0 + side * eye.inward * face.slant * 4.0);
        drawing.fill(
            curve::taper(&[end(-1.0), eye.centre + Vec2::new(0.0, 5.0 + bow), end(1.0)], [3.5, 7.5, 3.5]),
            self.eye_ink(),
        );
    }

    /// The upper and lower edge of what the lids leave open, each from the outer corner to the inner one.
    fn lids(self, eye: Eye) -> [[Point; LID_POINTS]; 2] {
        let (face, design) = (&self.rig.pose.face, self.figure.eyes);
        let closed = face.lid + design.lid * (1.0 - face.lid * 1.6).max(0.0) * (face.lid * 5.0 + 0.4).min(1.0);
        let edges = |u: f64| {
            let round = (1.0 - u * u).max(0.0).sqrt();
            let lid = -1.0 + 2.0 * closed + (0.42 - closed * 0.6) * u * u + face.slant * u * 0.3;
            let cheek = 1.0 - 2.0 * face.cheek - (0.26 - face.cheek * 1.1) * u * u - 0.3 * u.powi(4) * (1.0 - closed);
            [lid.max(-round), cheek.min(round)]
        };
        let [outer, inner] = [-1.0, 1.0].map(|limit: f64| {
            let open = |u: f64| edges(u)[0] <= edges(u)[1];
            (1..=10).fold(0.0, |u, halvings| {
                Some(u + limit / f64::from(1 << halvings)).filter(|&next| open(next)).unwrap_or(u)
            })
        });
        [0, 1].map(|edge| {
            std::array::from_fn(|i| {
                let u = outer + (inner - outer) * (1.0 - (i as f64 * PI / (LID_POINTS - 1) as f64).cos()) / 2.0;
                eye.centre + Vec2::new(u * eye.inward * eye.radii.x, edges(u)[edge] * eye.radii.y + u * design.tilt)
            })
        })
    }

    fn opening([top, bottom]: &[[Point; LID_POINTS]; 2]) -> Path {
        let edge =
            |points: &[Point]| points[1..LID_POINTS - 1].iter().map(|&point| Knot::from(point)).collect::<Vec<_>>();
        let mut knots = [vec![corner(top[0])], edge(top), vec![corner(top[LID_POINTS - 1])]].concat();
        knots.extend(edge(bottom).into_iter().rev());
        curve::closed(&knots).into()
    }

    fn open_eye(self, drawing: &mut Drawing, eye: Eye) {
        let (face, look, design) = (&self.rig.pose.face, self.painter.look, self.figure.eyes);
        let lids = self.lids(eye);
        let (top, opening) = (lids[0], Self::opening(&lids));
        let socket = [
            corner(top[0]),
            (eye.centre - Vec2::new(0.0, eye.radii.y + 2.0)).into(),
            corner(top[LID_POINTS - 1]),
            top[LID_POINTS / 2].into(),
        ];
        drawing.fill(curve::closed(&socket), look.skin.skin_shade().opacity(0.7));
        drawing.stroke(&opening, look.skin.outline().opacity(0.7), self.painter.pen.width * 0.9);
        drawing.fill(&opening, EYE_WHITE);
        drawing.clip(opening, |drawing| {
            let centre = eye.centre
                + Vec2::new(
                    face.gaze.x * eye.radii.x * 0.46,
                    (face.gaze.y * 0.4 + face.lid.min(0.12) * 0.6) * eye.radii.y,
                );
            let radius = design.iris * face.pupil * look.eye_size;
            let pupil = if design.style == EyeStyle::Slit { (0.34, 0.92) } else { (0.68, 0.76) };
            drawing
                .fill(curve::oval(centre, radius * eye.squeeze, radius * 1.1), look.eye_colour.mix(Colour::PLUM, 0.2));
            drawing.fill(
                curve::oval(centre - Vec2::new(0.0, 1.0), radius * eye.squeeze * pupil.0, radius * pupil.1),
                Colour::PLUM,
            );
            drawing.stroke(curve::open(&top), Colour::hex(0x5a3a6a).opacity(0.16), 11.0);
            drawing.fill(
                curve::oval(centre + Vec2::new(0.36, -0.36) * radius, radius * 0.27, radius * 0.27),
                Colour::WHITE,
            );
        });
        drawing.fill(curve::taper(&top, [2.0, if look.lashes { 6.0 } else { 4.6 }, 1.0]), Colour::PLUM);
        self.lashes(drawing, eye, &top);
    }

    fn solid_eye(self, drawing: &mut Drawing, eye: Eye) {
        let face = &self.rig.pose.face;
        let eye =
            Eye { centre: eye.centre + face.gaze * 6.0, radii: eye.radii * (1.0 + (1.0 - face.pupil) * 0.5), ..eye };
        let lids = self.lids(eye);
        let opening = Self::opening(&lids);
        if self.figure.eyes.style == EyeStyle::Lamp {
            drawing.stroke(&opening, self.eye_ink().opacity(0.25), 9.0);
        }
        drawing.stroke(&opening, self.eye_ink(), 2.5);
        drawing.shaded_fill(opening, self.eye_ink(), self.eye_ink(), Vec2::ZERO, |drawing| {
            let (glint, size) = (eye.centre + Vec2::new(eye.radii.x * 0.3, -eye.radii.y * 0.28), eye.radii.y * 0.22);
            drawing.fill(curve::oval(glint, size, size), Colour::WHITE);
        });
        self.lashes(drawing, eye, &lids[0]);
    }

    fn lashes(self, drawing: &mut Drawing, eye: Eye, top: &[Point; LID_POINTS]) {
        if self.painter.look.lashes {
            let (root, along, out) = (top[0], top[4], -eye.inward);
            let middle = root.midpoint(along).y;
            let tip = Point::new(root.x + out * 9.0, (root.y - 7.0).min(middle - 6.0));
            let under = Point::new(root.x + out * 5.0, (root.y + tip.y) / 2.0 + 1.0);
            let over = Point::new(root.x - out * 2.0, middle - 4.0);
            drawing.fill(
                curve::closed(&[corner(root), under.into(), corner(tip), over.into(), corner(along)]),
                self.eye_ink(),
            );
        }
    }

    pub(super) fn brows(self, drawing: &mut Drawing) {
        let (face, look) = (&self.rig.pose.face, self.painter.look);
        let colour = match self.figure.head.kind {
            Kind::Person => {
                // Grey brows are darkened to show on pale skin, and left pale on dark skin.
                let shows = |colour: Colour| (colour.luma() - look.skin.luma()).abs();
                let dark = look.hair_colour.mix(Colour::PLUM, 0.5);
                if shows(dark) < 0.16 && shows(look.hair_colour) > 0.2 {
                    look.hair_colour
                } else if shows(dark) < 0.16 {
                    dark.mix(Colour::PLUM, 0.55)
                } else {
                    dark
                }
            }
            Kind::Animal => look.skin.outline(),
            Kind::Robot => self.eye_ink(),
        };
        let clearance = if self.figure.glasses.is_some() { 5.0 } else { 0.0 };
        for (i, eye) in self.pair().into_iter().enumerate() {
            let (lift, knit, half) = (face.brows[i], face.knit[i], 22.0 * eye.squeeze * eye.inward);
            let rest = EYES.y - 14.0 - eye.radii.y.max(19.0) - clearance;
            let (x, y) = (eye.centre.x - eye.inward, (rest - lift).max(-52.0));
            let bow = 6.0 - knit.abs() * 0.5 + lift.max(0.0) * 0.15;
            let line = [
                (x + half, y - knit * 0.7),
                (x - eye.inward * 2.0, y - bow - knit * 0.15),
                (x - half, y + 2.0 + knit * 0.3),
            ];
            drawing.fill(curve::taper(&line, [8.0, 8.4, 3.6].map(|width| width * look.brow_weight)), colour);
        }
    }

    pub(super) fn tears(self, drawing: &mut Drawing) {
        let pose = self.rig.pose;
        if pose.face.tears <= 0.0 {
            return;
        }
        for (eye, delay) in self.pair().into_iter().zip([0.0, 0.45]) {
            let along = |t: f64| {
                eye.centre
                    + Vec2::new(-eye.inward * (10.0 + 9.0 * arch(t * 0.7)) * eye.squeeze, 17.0 + 62.0 * t * eye.squeeze)
            };
            let track = [0.0, 0.5, 1.0].map(|t| along(t * pose.face.tears));
            drawing
                .fill(curve::taper(&track, [9.0, 6.0, 3.0].map(|width| width * pose.face.tears)), TEAR.opacity(0.75));
            let age = (pose.clock * 1.3 + delay).rem_euclid(1.0);
            let (at, size) = (along(age * age), 8.0 * pose.face.tears * arch(age).sqrt());
            let drop = [
                corner(at - Vec2::new(0.0, size * 1.9)),
                (at + Vec2::new(size, 0.0)).into(),
                (at + Vec2::new(0.0, size)).into(),
                (at - Vec2::new(size, 0.0)).into(),
            ];
            drawing.fill(curve::closed(&drop), TEAR.mix(Colour::WHITE, 0.45));
        }
    }
}
