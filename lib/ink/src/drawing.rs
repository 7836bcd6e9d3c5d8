//! The display list. Every item maps onto a Canvas 2D call, so a browser can play what the renderer draws.

use std::{ops::Deref, sync::Arc};

use kurbo::{Affine, BezPath, Point, Rect, Shape};

use crate::{Bitmap, Colour};

/// A shared path that knows its bounds. Clones compare equal without a look at their points.
#[derive(Clone, Debug)]
pub struct Path(Arc<(BezPath, Rect)>);

impl Path {
    pub fn bounds(&self) -> Rect {
        self.0.1
    }
}

impl From<BezPath> for Path {
    fn from(path: BezPath) -> Self {
        let bounds = path.bounding_box();
        Self(Arc::new((path, bounds)))
    }
}

impl From<Rect> for Path {
    fn from(rect: Rect) -> Self {
        rect.to_path(0.1).into()
    }
}

impl From<&Path> for Path {
    fn from(path: &Path) -> Self {
        path.clone()
    }
}

impl Deref for Path {
    type Target = BezPath;

    fn deref(&self) -> &BezPath {
        &self.0.0
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    Solid(Colour),
    Gradient(Arc<Gradient>),
}

/// A gradient in its path's own coordinates. The end colours carry on beyond it.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub shape: GradientShape,
    pub stops: Vec<Stop>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    Linear { from: Point, to: Point },
    Radial { centre: Point, radius: f64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub offset: f32,
    pub colour: Colour,
}

impl Paint {
    pub fn linear(from: impl Into<Point>, to: impl Into<Point>, stops: &[(f32, Colour)]) -> Self {
        Self::gradient(GradientShape::Linear { from: from.into(), to: to.into() }, stops)
    }

    pub fn radial(centre: impl Into<Point>, radius: f64, stops: &[(f32, Colour)]) -> Self {
        Self::gradient(GradientShape::Radial { centre: centre.into(), radius }, stops)
    }

    fn gradient(shape: GradientShape, stops: &[(f32, Colour)]) -> Self {
        Self::Gradient(Arc::new(Gradient {
            shape,
            stops: stops.iter().map(|&(offset, colour)| Stop { offset, colour }).collect(),
        }))
    }

    fn recolour(&mut self, rule: &impl Fn(Colour) -> Colour) {
        match self {
            Self::Solid(colour) => *colour = rule(*colour),
            Self::Gradient(gradient) => {
                Arc::make_mut(gradient).stops.iter_mut().for_each(|stop| stop.colour = rule(stop.colour))
            }
        }
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self::Solid(colour)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Fill {
        path: Path,
        transform: Affine,
        paint: Paint,
        even_odd: bool,
    },
    /// Joins and caps are round, and `width` is in the path's own units.
    Stroke {
        path: Path,
        transform: Affine,
        paint: Paint,
        width: f64,
    },
    /// Confines the items up to the matching `PopClip` to the inside of `path`.
    PushClip {
        path: Path,
        transform: Affine,
    },
    PopClip,
    /// One unit to a pixel, with the top left corner at the origin.
    Image {
        bitmap: Bitmap,
        transform: Affine,
    },
}

impl Item {
    /// A box around all that this item can touch, whatever clips it.
    pub fn bounds(&self) -> Option<Rect> {
        let (local, transform) = match self {
            Self::Fill { path, transform, .. } | Self::PushClip { path, transform } => (path.bounds(), transform),
            Self::Stroke { path, transform, width, .. } => (path.bounds().inflate(width / 2.0, width / 2.0), transform),
            Self::Image { bitmap, transform } => {
                (Rect::new(0.0, 0.0, bitmap.width().into(), bitmap.height().into()), transform)
            }
            Self::PopClip => return None,
        };
        Some(transform.transform_rect_bbox(local))
    }

    pub fn transform(&mut self, by: Affine) {
        match self {
            Self::Fill { transform, .. }
            | Self::Stroke { transform, .. }
            | Self::PushClip { transform, .. }
            | Self::Image { transform, .. } => {
                *transform = by * *transform;
            }
            Self::PopClip => {}
        }
    }
}

/// A picture as a flat list of items, painted in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub items: Vec<Item>,
}

impl Drawing {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn fill(&mut self, path: impl Into<Path>, paint: impl Into<Paint>) {
        self.items.push(Item::Fill {
            path: path.into(),
            transform: Affine::IDENTITY,
            paint: paint.into(),
            even_odd: false,
        });
    }

    pub fn stroke(&mut self, path: impl Into<Path>, paint: impl Into<Paint>, width: f64) {
        self.items.push(Item::Stroke { path: path.into(), transform: Affine::IDENTITY, paint: paint.into(), width });
    }

    pub fn image(&mut self, bitmap: Bitmap, transform: Affine) {
        self.items.push(Item::Image { bitmap, transform });
    }

    /// Confines what `inside` draws to `path`.
    pub fn clip(&mut self, path: impl Into<Path>, inside: impl FnOnce(&mut Self)) {
        self.items.push(Item::PushClip { path: path.into(), transform: Affine::IDENTITY });
        let start = self.items.len();
        inside(self);
        if self.items.len() == start {
            self.items.pop();
        } else {
            self.items.push(Item::PopClip);
        }
    }

    /// Moves what `inside` draws by `transform`.
    pub fn group(&mut self, transform: Affine, inside: impl FnOnce(&mut Self)) {
        let start = self.items.len();
        inside(self);
        self.items[start..].iter_mut().for_each(|item| item.transform(transform));
    }

    /// Paints `other` on top, sharing its paths.
    pub fn append(&mut self, other: &Self) {
        self.items.extend_from_slice(&other.items);
    }

    /// Paints `other` on top, moved by `transform`.
    pub fn place(&mut self, other: &Self, transform: Affine) {
        self.group(transform, |drawing| drawing.append(other));
    }

    #[must_use]
    pub fn transformed(mut self, transform: Affine) -> Self {
        self.items.iter_mut().for_each(|item| item.transform(transform));
        self
    }

    /// Passes every colour through `rule`. Images are left as they are.
    #[must_use]
    pub fn recoloured(mut self, rule: impl Fn(Colour) -> Colour) -> Self {
        for item in &mut self.items {
            if let Item::Fill { paint, .. } | Item::Stroke { paint, .. } = item {
                paint.recolour(&rule);
            }
        }
        self
    }

    /// Lights the drawing: multiplies it by `tint`, then fades it `amount` of the way into `haze`.
    #[must_use]
    pub fn graded(self, tint: Colour, haze: Colour, amount: f64) -> Self {
        self.recoloured(|colour| colour.multiply(tint).mix(haze, amount))
    }

    /// A box around all that is painted, if anything is.
    pub fn bounds(&self) -> Option<Rect> {
        let mut clips: Vec<Rect> = Vec::new();
        let mut all: Option<Rect> = None;
        for item in &self.items {
            let visible = item.bounds().map(|bounds| clips.last().map_or(bounds, |clip| clip.intersect(bounds)));
            match (item, visible) {
                (_, None) => drop(clips.pop()),
                (Item::PushClip { .. }, Some(visible)) => clips.push(visible),
                (_, Some(visible)) if visible.is_zero_area() => {}
                (_, Some(visible)) => all = Some(all.map_or(visible, |all| all.union(visible))),
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_follow_transforms_strokes_and_clips() {
        let mut drawing = Drawing::new();
        assert_eq!(drawing.bounds(), None);
        drawing.group(Affine::scale(2.0), |d| {
            d.clip(Rect::new(0.0, 0.0, 10.0, 10.0), |d| d.fill(Rect::new(5.0, 5.0, 99.0, 99.0), Colour::PLUM));
            d.stroke(Rect::new(2.0, 6.0, 3.0, 7.0), Colour::PLUM, 2.0);
        });
        assert_eq!(drawing.bounds(), Some(Rect::new(2.0, 10.0, 20.0, 20.0)));
    }
}
