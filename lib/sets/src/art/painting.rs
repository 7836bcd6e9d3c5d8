//! What goes into painting an art file, and what comes out.

use std::collections::BTreeMap;

use rw_ink::kurbo::{Affine, Point, Rect, Vec2};
use rw_ink::{Colour, Pen};

use super::Dice;
use crate::Flat;
use crate::catalogue::Palette;
use crate::light::Grade;

/// The circumstances in which a file is painted.
#[derive(Default)]
pub(crate) struct Brief {
    pub palette: Palette,
    /// The words that `when` and `unless` find true.
    pub conditions: Vec<String>,
    pub dice: Dice,
    pub transform: Affine,
    /// The light on the set itself, and on what its windows show.
    pub here: Grade,
    pub outside: Grade,
    /// The light on what stands near a lamp, as every piece does.
    pub lamplit: Grade,
    /// Props are outlined like people; sets are not.
    pub pen: Option<Pen>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Far,
    Back,
    Middle,
    Piece(usize),
    /// The bedclothes of a berth.
    Cover(usize),
    Wash,
    Front,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum MarkerKind {
    Seat,
    Berth,
    Surface,
    Thing,
    Doorway,
    Pane,
    Rim,
    Grip,
    Piece,
}

pub(crate) struct Marker {
    pub kind: MarkerKind,
    pub name: String,
    pub transform: Affine,
    pub size: Vec2,
    pub fill: Option<Colour>,
    pub layer: Layer,
}

impl Marker {
    pub fn at(&self) -> Point {
        self.transform * Point::ZERO
    }

    pub fn area(&self) -> Rect {
        self.transform.transform_rect_bbox(self.size.to_size().to_rect())
    }
}

#[derive(Default)]
pub(crate) struct Painting {
    pub(super) layers: BTreeMap<Layer, Flat>,
    pub(super) markers: Vec<Marker>,
}

impl Painting {
    pub fn take(&mut self, layer: Layer) -> Flat {
        self.layers.remove(&layer).unwrap_or_default()
    }

    pub fn markers(&self, kind: MarkerKind) -> impl Iterator<Item = &Marker> {
        self.markers.iter().filter(move |marker| marker.kind == kind)
    }
}
