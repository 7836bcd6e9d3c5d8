//! The outline that a shape element's `d` describes.

use rw_ink::curve;
use rw_ink::kurbo::{BezPath, Rect, Shape};

use super::scope::Scope;
use super::{Fault, number};

pub(super) const SHAPES: [&str; 5] = ["path", "rect", "oval", "cloud", "brush"];

/// `path` takes SVG path data. The others take numbers, with commas between several shapes that are painted as one.
pub(super) fn outline(shape: &str, d: &str, scope: &Scope) -> Result<BezPath, Fault> {
    if shape == "path" {
        return BezPath::from_svg(&number::interpolate(d, &|name| scope.variable(name))?)
            .map_err(|error| error.to_string());
    }
    let mut all = BezPath::new();
    for numbers in d.split(',') {
        all.extend(match (shape, &scope.numbers(numbers)?[..]) {
            ("rect", &[x, y, w, h]) => Rect::new(x, y, x + w, y + h).to_path(0.1),
            ("rect", &[x, y, w, h, radius]) => Rect::new(x, y, x + w, y + h).to_rounded_rect(radius).to_path(0.1),
            ("oval", &[x, y, radius]) => curve::oval((x, y), radius, radius),
            ("oval", &[x, y, rx, ry]) => curve::oval((x, y), rx, ry),
            ("cloud", &[x, y, rx, ry, bumps]) => curve::cloud((x, y), rx, ry, bumps as u32),
            ("brush", [width, points @ ..]) if points.len() >= 4 && points.len() % 2 == 0 => {
                curve::brush(&points.chunks(2).map(|xy| (xy[0], xy[1])).collect::<Vec<_>>(), *width)
            }
            _ => return Err(format!("`{numbers}` is the wrong count of numbers")),
        });
    }
    Ok(all)
}
