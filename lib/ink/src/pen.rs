//! Outlined, cel-shaded painting.

use kurbo::{Affine, Vec2};

use crate::{Colour, Drawing, Path};

/// The weight of outlines, in the units of what is being drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f64,
}

impl Pen {
    /// The pen for something shown at `scale` in a 1080-line frame. On screen its line is 2.9 px × scale^0.45.
    pub fn for_scale(scale: f64) -> Self {
        Self { width: 2.9 * scale.powf(-0.55) }
    }

    /// The outline for a shape of `colour`. It goes down before the fill, at double width, so that overlapping parts weld.
    pub fn under(self, drawing: &mut Drawing, path: impl Into<Path>, colour: Colour) {
        drawing.stroke(path, colour.outline(), self.width * 2.0);
    }

    /// An outline and a flat fill.
    pub fn cel(self, drawing: &mut Drawing, path: impl Into<Path>, colour: Colour) {
        let path = path.into();
        self.under(drawing, &path, colour);
        drawing.fill(path, colour);
    }

    /// An outline, a fill with one hard shadow, and whatever `inside` paints within the shape.
    pub fn shaded_cel(
        self,
        drawing: &mut Drawing,
        path: impl Into<Path>,
        colour: Colour,
        shift: Vec2,
        inside: impl FnOnce(&mut Drawing),
    ) {
        let path = path.into();
        self.under(drawing, &path, colour);
        drawing.shaded_fill(path, colour, colour.shade(1.0), shift, inside);
    }
}

impl Drawing {
    /// Fills `path`, leaving in `shadow` whatever a copy moved by `shift` does not cover, then paints `inside` within it.
    pub fn shaded_fill(
        &mut self,
        path: impl Into<Path>,
        colour: Colour,
        shadow: Colour,
        shift: Vec2,
        inside: impl FnOnce(&mut Self),
    ) {
        let path = path.into();
        let lit_all_over = shift == Vec2::ZERO;
        self.fill(&path, if lit_all_over { colour } else { shadow });
        self.clip(&path, |drawing| {
            if !lit_all_over {
                drawing.group(Affine::translate(shift), |drawing| drawing.fill(&path, colour));
            }
            inside(drawing);
        });
    }
}
