//! One shape of a part and how it is painted.

use kurbo::{BezPath, ParamCurve, PathEl, Point, Vec2};
use rw_ink::{Drawing, Path, Pen};
use serde::Deserialize;

use super::{Locate, Shape, Tint};
use crate::Look;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub shape: Shape,
    colour: Tint,
    #[serde(default, rename = "as")]
    manner: Manner,
    /// Of a line; the outline's weight if not given.
    width: Option<f64>,
    /// The shadow is whatever a copy moved this far leaves bare.
    #[serde(default)]
    shift: (f64, f64),
    /// Painted within the shape.
    #[serde(default)]
    inside: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Manner {
    /// Outlined and filled.
    #[default]
    Cel,
    Fill,
    Line,
}

/// Paints marks in one character's colours.
#[derive(Clone, Copy)]
pub struct Painter<'a> {
    pub look: &'a Look,
    pub pen: Pen,
}

impl Painter<'_> {
    pub fn paint(self, drawing: &mut Drawing, marks: &[Mark]) {
        self.paint_fitted(drawing, marks, &|_, point| point);
    }

    pub fn paint_fitted(self, drawing: &mut Drawing, marks: &[Mark], locate: Locate) {
        for mark in marks {
            let (path, colour) = (mark.shape.path(locate), mark.colour.on(self.look));
            if mark.manner == Manner::Line {
                drawing.stroke(path, colour, mark.width.unwrap_or(self.pen.width));
                continue;
            }
            if mark.manner == Manner::Cel {
                self.pen.under(drawing, &path, colour);
            }
            drawing.shaded_fill(path, colour, colour.shade(1.0), Vec2::from(mark.shift), |drawing| {
                self.paint_fitted(drawing, &mark.inside, locate)
            });
        }
    }

    /// For a part that will be enlarged by `scale`, so that its outline matches the rest.
    pub fn at_scale(self, scale: f64) -> Self {
        Self { pen: Pen { width: self.pen.width / scale }, ..self }
    }
}

impl Mark {
    /// A copy with every point moved. Its curves are split first, so that they can follow a sharp change.
    pub fn reshaped(&self, moved: &impl Fn(Point) -> Point) -> Self {
        let path = self.shape.plain();
        let mut split = BezPath::new();
        for (index, element) in path.iter().enumerate() {
            match (element, path.get_seg(index)) {
                (PathEl::ClosePath, _) | (_, None) => split.push(element),
                (_, Some(segment)) => split
                    .extend((0..3).map(f64::from).map(|i| segment.subsegment(i / 3.0..(i + 1.0) / 3.0).as_path_el())),
            }
        }
        let inside = self.inside.iter().map(|mark| mark.reshaped(moved)).collect();
        Self { shape: Shape::Rigid(warp(&split, moved)), inside, ..self.clone() }
    }
}

/// Moves every point of a path, control points included.
pub fn warp(path: &BezPath, moved: impl Fn(Point) -> Point) -> Path {
    let elements = path.iter().map(|element| match element {
        PathEl::MoveTo(a) => PathEl::MoveTo(moved(a)),
        PathEl::LineTo(a) => PathEl::LineTo(moved(a)),
        PathEl::QuadTo(a, b) => PathEl::QuadTo(moved(a), moved(b)),
        PathEl::CurveTo(a, b, c) => PathEl::CurveTo(moved(a), moved(b), moved(c)),
        PathEl::ClosePath => PathEl::ClosePath,
    });
    elements.collect::<BezPath>().into()
}
