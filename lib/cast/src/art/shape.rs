//! The notation for shapes in the art files: SVG path data, or a curve tool followed by its numbers and points.

use kurbo::{BezPath, Point, RoundedRect, Shape as _};
use rw_ink::{
    Path,
    curve::{self, Knot},
};
use serde::Deserialize;

/// What a point's coordinates measure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    /// Figure units from the part's origin.
    Plain,
    /// `t`: from the back of the torso (-1) to its front (1), and from the hips (0) to the neck (1).
    Torso,
    /// `n`: neck radii from the middle of the neck, and units down from its base.
    Neck,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Shape {
    /// Built once, and shared by every frame.
    Rigid(Path),
    /// Built afresh on the posed body.
    Fitted(Vec<Piece>),
}

#[derive(Clone, Debug)]
pub struct Piece {
    tool: Tool,
    knots: Vec<(Space, Knot)>,
}

#[derive(Clone, Debug)]
enum Tool {
    Svg(BezPath),
    Closed,
    Open,
    Oval(f64, f64),
    Box(f64, f64, f64),
    Cloud(f64, f64, u32),
    Scallop(f64),
    Taper([f64; 3]),
}

/// Finds a point of the given space in the drawing.
pub type Locate<'a> = &'a dyn Fn(Space, Point) -> Point;

impl Shape {
    pub fn path(&self, locate: Locate) -> Path {
        match self {
            Self::Rigid(path) => path.clone(),
            Self::Fitted(pieces) => pieces.iter().flat_map(|piece| piece.path(locate)).collect::<BezPath>().into(),
        }
    }

    /// The shape as it is written, for parts that are not fitted to the body.
    pub fn plain(&self) -> Path {
        self.path(&|_, point| point)
    }
}

impl TryFrom<String> for Shape {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read = |piece: &str| Piece::read(piece.trim()).ok_or_else(|| format!("cannot read the shape {piece:?}"));
        let pieces = text.split(';').map(read).collect::<Result<Vec<_>, _>>()?;
        let rigid = pieces.iter().flat_map(|piece| &piece.knots).all(|(space, _)| *space == Space::Plain);
        let shape = Self::Fitted(pieces);
        Ok(if rigid { Self::Rigid(shape.plain()) } else { shape })
    }
}

impl Piece {
    fn read(text: &str) -> Option<Self> {
        if text.starts_with('M') {
            return Some(Self { tool: Tool::Svg(BezPath::from_svg(text).ok()?), knots: Vec::new() });
        }
        let (points, words): (Vec<&str>, Vec<&str>) = text.split_whitespace().partition(|token| token.contains(','));
        let knots = points.into_iter().map(read_knot).collect::<Option<Vec<_>>>()?;
        let numbers = words.iter().skip(1).map(|word| word.parse().ok()).collect::<Option<Vec<f64>>>()?;
        let tool = match (words.first().copied(), &numbers[..], knots.len()) {
            (None, [], 3..) => Tool::Closed,
            (Some("open"), [], 2..) => Tool::Open,
            (Some("oval"), &[radius], 1..) => Tool::Oval(radius, radius),
            (Some("oval"), &[rx, ry], 1..) => Tool::Oval(rx, ry),
            (Some("box"), &[width, height, radius], 1..) => Tool::Box(width, height, radius),
            (Some("cloud"), &[rx, ry, bumps], 1..) => Tool::Cloud(rx, ry, bumps as u32),
            (Some("scallop"), &[puff], 3..) => Tool::Scallop(puff),
            (Some("taper"), &[start, middle, end], 2..) => Tool::Taper([start, middle, end]),
            (Some("brush"), &[width], 2..) => Tool::Taper([width * 0.3, width, width * 0.3]),
            _ => return None,
        };
        Some(Self { tool, knots })
    }

    fn path(&self, locate: Locate) -> BezPath {
        let knots: Vec<Knot> =
            self.knots.iter().map(|&(space, knot)| Knot { at: locate(space, knot.at), ..knot }).collect();
        let points = knots.iter().map(|knot| knot.at);
        match self.tool {
            Tool::Svg(ref path) => path.clone(),
            Tool::Closed => curve::closed(&knots),
            Tool::Open => curve::open(&knots),
            Tool::Oval(rx, ry) => points.flat_map(|centre| curve::oval(centre, rx, ry)).collect(),
            Tool::Box(width, height, radius) => points
                .flat_map(|centre| {
                    RoundedRect::from_rect(kurbo::Rect::from_center_size(centre, (width, height)), radius).to_path(0.05)
                })
                .collect(),
            Tool::Cloud(rx, ry, bumps) => points.flat_map(|centre| curve::cloud(centre, rx, ry, bumps)).collect(),
            Tool::Scallop(puff) => curve::scallop(&points.collect::<Vec<_>>(), puff),
            Tool::Taper(widths) => curve::taper(&knots, widths),
        }
    }
}

fn read_knot(token: &str) -> Option<(Space, Knot)> {
    let (space, rest) = match token.split_at_checked(1)? {
        ("t", rest) => (Space::Torso, rest),
        ("n", rest) => (Space::Neck, rest),
        _ => (Space::Plain, token),
    };
    let (x, y) = rest.trim_end_matches('!').split_once(',')?;
    Some((space, Knot { at: Point::new(x.parse().ok()?, y.parse().ok()?), corner: rest.ends_with('!') }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn svg_data_and_corner_points_describe_the_same_square() {
        let [svg, knots] = ["M0 0h10v10h-10Z", "0,0! 10,0! 10,10! 0,10!"]
            .map(|text| Shape::try_from(text.to_owned()).unwrap().plain());
        assert!((svg.area() - knots.area()).abs() < 1e-6 && svg.bounds() == knots.bounds());
    }

    #[test]
    fn a_slip_is_quoted_back() {
        for text in ["oval 0,0", "blob 1,1 2,2 3,3", "0,0 1,x 2,2", "taper 1 2 0,0 5,5", ""] {
            assert!(Shape::try_from(text.to_owned()).unwrap_err().contains(text));
        }
    }
}
