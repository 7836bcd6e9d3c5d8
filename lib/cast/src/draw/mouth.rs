//! The nine mouths, centred on the upper lip, each bent by a smile or a frown.

use std::f64::consts::TAU;

use kurbo::{BezPath, Point, Vec2};
use rw_ink::{
    Colour, Drawing, Path,
    curve::{self, corner},
};

use super::Artist;
use crate::{Face, Mouth, art::Kind};

const TEETH: Colour = Colour::hex(0xfffcf5);
const BETWEEN_TEETH: Colour = Colour::hex(0xc9a9b0);
const TONGUE: Colour = Colour::hex(0xee7078);
const THROAT: Colour = Colour::hex(0x5c1f35);

pub(super) fn jaw_drop(mouth: Mouth) -> f64 {
    proportions(mouth)[6]
}

/// Half width, height above, depth below, roundness, upper teeth, lower teeth and jaw drop.
fn proportions(mouth: Mouth) -> [f64; 7] {
    match mouth {
        Mouth::X => [27.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
        Mouth::A => [23.0, 0.0, 0.0, 0.0, 0.0, 0.0, -2.0],
        Mouth::B => [30.0, 6.0, 11.0, 0.2, 30.0, 0.0, 1.0],
        Mouth::C => [29.0, 5.0, 23.0, 0.15, 8.0, 0.0, 6.0],
        Mouth::D => [32.0, 7.0, 36.0, 0.3, 9.0, 0.0, 15.0],
        Mouth::E => [17.0, 8.0, 24.0, 1.0, 5.0, 0.0, 9.0],
        Mouth::F => [9.0, 6.0, 10.0, 1.0, 0.0, 0.0, 3.0],
        Mouth::G => [25.0, 6.0, 7.0, 0.1, 30.0, 0.0, 0.0],
        Mouth::H => [26.0, 6.0, 27.0, 0.4, 7.0, 5.0, 9.0],
    }
}

struct Lips {
    shape: Mouth,
    half_width: f64,
    above: f64,
    below: f64,
    roundness: f64,
    teeth: [f64; 2],
    bend: f64,
    frown: f64,
    smirk: f64,
}

impl Lips {
    fn new(face: &Face, width: f64) -> Self {
        let [half_width, above, below, roundness, upper_teeth, lower_teeth, _] = proportions(face.mouth);
        let frown = (-face.smile).max(0.0) * (1.0 - roundness);
        Self {
            shape: face.mouth,
            half_width: half_width * width * (1.0 + 0.16 * face.smile.max(0.0) * (1.0 - roundness)),
            above: above + frown * below * 0.25,
            below: below * (1.0 - frown * 0.25),
            roundness,
            teeth: [upper_teeth, lower_teeth],
            bend: face.smile * 11.0 * (1.0 - roundness * 0.85),
            frown,
            smirk: face.smirk * (1.0 - roundness * 0.7),
        }
    }

    /// `u` runs from the near corner (-1) to the far one (1), whose half is foreshortened.
    fn at(&self, u: f64, y: f64) -> Point {
        Point::new(
            u * self.half_width * (0.96 - 0.12 * u),
            y + self.bend * (0.45 - u * u) + self.smirk * u * 6.0 + self.frown * 4.0,
        )
    }

    fn across(&self, y: f64) -> [Point; 5] {
        [-1.25, -0.6, 0.0, 0.6, 1.25].map(|u| self.at(u, y))
    }

    fn seam(&self) -> [Point; 5] {
        [-1.0, -0.5, 0.0, 0.5, 1.0].map(|u| self.at(u, if self.shape == Mouth::X { 3.0 } else { 2.0 + 2.0 * u * u }))
    }

    fn opening(&self) -> BezPath {
        let point = |i: usize| {
            let (sin, cos) = (i as f64 * TAU / 16.0).sin_cos();
            self.at(
                cos,
                if sin > 0.0 { self.below * sin } else { -self.above * (-sin).powf(0.5 + self.roundness * 0.5) },
            )
        };
        curve::closed(&std::array::from_fn::<_, 16, _>(point))
    }
}

impl Artist<'_> {
    pub(super) fn mouth(self, drawing: &mut Drawing) {
        let (look, lips) = (self.painter.look, Lips::new(&self.rig.pose.face, self.painter.look.mouth_width));
        let ink = look.skin.outline().mix(Colour::PLUM, 0.4);
        if self.figure.head.kind == Kind::Robot {
            return lit_mouth(drawing, &lips, self.eye_ink());
        }
        // Lips part a full beard, so that even a small mouth shows.
        match self.figure.facial_hair.is_some_and(|hair| hair.full) {
            true if lips.below == 0.0 => drawing.fill(
                curve::taper(&lips.seam().map(|point| point + Vec2::new(0.0, 2.5)), [13.0, 27.0, 13.0]),
                look.skin,
            ),
            true => drawing.stroke(lips.opening(), look.skin, 17.0),
            false => {}
        }
        if lips.below == 0.0 { self.closed_mouth(drawing, &lips, ink) } else { self.open_mouth(drawing, &lips, ink) }
    }

    fn closed_mouth(self, drawing: &mut Drawing, lips: &Lips, ink: Colour) {
        let (look, pressed) = (self.painter.look, lips.shape == Mouth::A);
        if let Some(lipstick) = look.lipstick {
            let full = if pressed { 0.55 } else { 1.0 };
            let [left, right, low] =
                [(-0.2, -6.0), (0.35, -6.0), (0.05, 10.0)].map(|(u, y)| lips.at(u, 3.0 + y * full).into());
            drawing.fill(
                curve::closed(&[corner(lips.at(-0.9, 3.0)), left, right, corner(lips.at(0.9, 3.0)), low]),
                lipstick,
            );
        } else if !self.figure.facial_hair.is_some_and(|hair| hair.full) {
            drawing.fill(
                curve::brush(&[lips.at(-0.3, 14.0), lips.at(0.0, 15.0), lips.at(0.35, 14.0)], 5.0),
                look.skin.skin_shade(),
            );
        }
        drawing.fill(curve::taper(&lips.seam(), [2.5, if pressed { 6.0 } else { 4.4 }, 2.5]), ink);
        for u in [-1.0, 1.0].into_iter().filter(|&u| pressed || (u < 0.0 && lips.bend.abs() > 3.5)) {
            let (at, slope) = (lips.at(u, 3.0), lips.bend * 0.4);
            let dimple =
                [(-u * (1.0 + slope), -6.0), (u * 1.5, -1.0), (-u * (1.0 - slope), 5.0)].map(|offset| at + offset);
            drawing.fill(curve::brush(&dimple, 3.0), ink);
        }
    }

    fn open_mouth(self, drawing: &mut Drawing, lips: &Lips, ink: Colour) {
        let (look, opening) = (self.painter.look, Path::from(lips.opening()));
        let lip = look.lipstick.unwrap_or(look.skin.skin_shade());
        if lips.shape == Mouth::F {
            drawing.stroke(&opening, lip, 13.0);
        } else if look.lipstick.is_some() {
            drawing.stroke(&opening, lip, 9.0);
        }
        drawing.stroke(&opening, ink, 4.4);
        drawing.fill(&opening, THROAT);
        drawing.clip(opening, |drawing| inside_mouth(drawing, lips));
        if lips.shape == Mouth::G {
            drawing.fill(
                curve::taper(&[lips.at(-0.85, 7.0), lips.at(0.0, 10.0), lips.at(0.85, 7.0)], [3.0, 10.0, 3.0]),
                lip,
            );
            drawing.fill(curve::brush(&[lips.at(-0.5, 15.0), lips.at(0.0, 17.0), lips.at(0.5, 15.0)], 2.6), ink);
        }
    }
}

fn inside_mouth(drawing: &mut Drawing, lips: &Lips) {
    let sag = lips.bend * 0.4;
    match lips.shape {
        Mouth::H => drawing.fill(
            curve::taper(&[(-4.0, lips.below + 8.0), (-2.0, lips.below * 0.7), (2.0, 11.0 + sag)], [32.0, 26.0, 19.0]),
            TONGUE,
        ),
        Mouth::C | Mouth::D | Mouth::E => {
            drawing.fill(curve::oval((-5.0, lips.below + sag), lips.half_width * 0.66, lips.below * 0.46), TONGUE)
        }
        _ => {}
    }
    let row = |edge: f64, beyond: f64| {
        let mut path = curve::open(&lips.across(edge));
        path.line_to(lips.at(1.25, beyond));
        path.line_to(lips.at(-1.25, beyond));
        path
    };
    let [upper, lower] = lips.teeth;
    if upper > 0.0 {
        drawing.fill(row(upper - lips.above, -50.0), TEETH);
    }
    if lower > 0.0 {
        drawing.fill(row(lips.below - lower, 70.0), TEETH);
    }
    match lips.shape {
        Mouth::B => drawing.stroke(curve::open(&lips.across(3.5)), BETWEEN_TEETH, 2.0),
        Mouth::G => drawing.stroke(
            [-0.35, 0.1, 0.55]
                .into_iter()
                .flat_map(|u| curve::open(&[lips.at(u, -2.0), lips.at(u, 9.0)]))
                .collect::<BezPath>(),
            BETWEEN_TEETH,
            1.6,
        ),
        _ => {}
    }
}

/// A robot's mouth is a shape on its screen.
fn lit_mouth(drawing: &mut Drawing, lips: &Lips, colour: Colour) {
    let shape = Path::from(if lips.below == 0.0 { curve::open(&lips.seam()) } else { lips.opening() });
    drawing.group(kurbo::Affine::translate((0.0, -12.0)) * kurbo::Affine::scale_non_uniform(1.0, 0.75), |drawing| {
        drawing.stroke(&shape, colour.opacity(0.25), 13.0);
        if lips.below > 0.0 {
            drawing.fill(&shape, colour);
        }
        drawing.stroke(shape, colour, if lips.below > 0.0 { 2.0 } else { 7.0 });
    });
}
