//! Shapes from a few points: smooth curves, tapered strokes, ovals and clouds.

use std::f64::consts::TAU;

use kurbo::{Arc, BezPath, CubicBez, Ellipse, ParamCurve, Point, Shape, SvgArc, Vec2};

const TOLERANCE: f64 = 0.05;

/// A point that a curve passes through, smoothly unless it is a corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub at: Point,
    pub corner: bool,
}

impl From<Point> for Knot {
    fn from(at: Point) -> Self {
        Self { at, corner: false }
    }
}

impl From<(f64, f64)> for Knot {
    fn from(at: (f64, f64)) -> Self {
        Point::from(at).into()
    }
}

pub fn corner(at: impl Into<Point>) -> Knot {
    Knot { at: at.into(), corner: true }
}

/// `vector` turned clockwise by `degrees`.
pub fn turn(vector: impl Into<Vec2>, degrees: f64) -> Vec2 {
    let (vector, (sin, cos)) = (vector.into(), degrees.to_radians().sin_cos());
    Vec2::new(vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos)
}

/// The direction from one point to another, or zero if they coincide.
pub fn unit(from: Point, to: Point) -> Vec2 {
    let length = (to - from).length();
    if length > 1e-9 { (to - from) / length } else { Vec2::ZERO }
}

/// Looks `t` up among `(t, value)` stops joined by straight lines; the end values carry on beyond them.
pub fn ramp(stops: &[(f64, f64)], t: f64) -> f64 {
    match stops.iter().position(|stop| t < stop.0) {
        Some(0) => stops[0].1,
        Some(next) => {
            let ((t0, from), (t1, to)) = (stops[next - 1], stops[next]);
            from + (to - from) * (t - t0) / (t1 - t0)
        }
        None => stops.last().map_or(0.0, |stop| stop.1),
    }
}

fn segments<K: Into<Knot> + Copy>(knots: &[K], closed: bool) -> impl Iterator<Item = CubicBez> {
    let count = knots.len();
    let knot = move |i: usize| -> Knot { knots[i % count].into() };
    let tangent = move |i: usize| {
        let free = knot(i).corner || (!closed && (i == 0 || i == count - 1));
        (!free).then(|| {
            unit(Point::ZERO, (unit(knot(i + count - 1).at, knot(i).at) + unit(knot(i).at, knot(i + 1).at)).to_point())
        })
    };
    (0..if closed { count } else { count.saturating_sub(1) }).map(move |i| {
        let (from, to) = (knot(i).at, knot(i + 1).at);
        let (leaving, arriving, chord) = (tangent(i), tangent(i + 1), unit(from, to));
        // A free end mirrors the other end, which gives an arc.
        let mirrored = |other: Option<Vec2>| other.map_or(chord, |t| chord * (2.0 * t.dot(chord)) - t);
        let handle = (to - from).length() * 0.35;
        let (leaving, arriving) =
            (leaving.unwrap_or_else(|| mirrored(arriving)), arriving.unwrap_or_else(|| mirrored(leaving)));
        CubicBez::new(from, from + leaving * handle, to - arriving * handle, to)
    })
}

fn trace<K: Into<Knot> + Copy>(path: &mut BezPath, knots: &[K], closed: bool) {
    for segment in segments(knots, closed) {
        if path.elements().is_empty() {
            path.move_to(segment.p0);
        }
        path.curve_to(segment.p1, segment.p2, segment.p3);
    }
}

/// A closed curve through the knots.
pub fn closed<K: Into<Knot> + Copy>(knots: &[K]) -> BezPath {
    let mut path = BezPath::with_capacity(knots.len() + 2);
    trace(&mut path, knots, true);
    if !knots.is_empty() {
        path.close_path();
    }
    path
}

/// An open curve through the knots.
pub fn open<K: Into<Knot> + Copy>(knots: &[K]) -> BezPath {
    let mut path = BezPath::with_capacity(knots.len());
    trace(&mut path, knots, false);
    path
}

pub fn polygon(points: &[Point]) -> BezPath {
    let mut path = BezPath::with_capacity(points.len() + 1);
    if let [first, rest @ ..] = points {
        path.move_to(*first);
        rest.iter().for_each(|point| path.line_to(*point));
        path.close_path();
    }
    path
}

pub fn oval(centre: impl Into<Point>, rx: f64, ry: f64) -> BezPath {
    let mut path = Ellipse::new(centre, (rx, ry), 0.0).to_path(TOLERANCE);
    path.close_path();
    path
}

fn arc_to(path: &mut BezPath, from: Point, to: Point, radius: f64) {
    let arc = SvgArc { from, to, radii: Vec2::new(radius, radius), x_rotation: 0.0, large_arc: false, sweep: true };
    match Arc::from_svg_arc(&arc) {
        Some(arc) => arc.to_cubic_beziers(TOLERANCE, |a, b, c| path.curve_to(a, b, c)),
        None => path.line_to(to),
    }
}

/// The two sides of a centre line that has a radius at every point: out along the left, and back along the right.
fn sides(spine: &[(Point, f64)]) -> [Vec<Point>; 2] {
    let edge = |i: usize, side: f64| {
        let (before, (here, radius), after) =
            (spine[i.saturating_sub(1)].0, spine[i], spine[(i + 1).min(spine.len() - 1)].0);
        // Inside a tight bend the edge stops at the bend's centre. Any further, it would fold back and leave a hole.
        let curvature = 2.0 * side * unit(before, here).cross(unit(here, after)) / before.distance(after).max(1e-9);
        let reach = if curvature * radius > 1.0 { 1.0 / curvature } else { radius };
        here + unit(before, after).turn_90() * (side * reach)
    };
    let places = 0..spine.len();
    [places.clone().map(|i| edge(i, -1.0)).collect(), places.rev().map(|i| edge(i, 1.0)).collect()]
}

/// A [`ribbon`] without its ends.
pub fn rails(spine: &[(Point, f64)]) -> BezPath {
    sides(spine).iter().flat_map(|side| open(side)).collect()
}

/// The outline of a centre line that has a radius at every point. Each end is round, or else nearly flat, like a cuff.
pub fn ribbon(spine: &[(Point, f64)], round_ends: [bool; 2]) -> BezPath {
    let mut path = BezPath::with_capacity(spine.len() * 2 + 6);
    let Some(last) = spine.len().checked_sub(1).filter(|&last| last > 0) else { return path };
    let [left, right] = sides(spine);
    let cap = |round: bool, radius: f64| if round { radius } else { radius * 3.4 };
    trace(&mut path, &left, false);
    arc_to(&mut path, left[last], right[0], cap(round_ends[1], spine[last].1));
    trace(&mut path, &right, false);
    arc_to(&mut path, right[last], left[0], cap(round_ends[0], spine[0].1));
    path.close_path();
    path
}

/// A stroke through the knots with a width at its start, its middle and its end.
pub fn taper<K: Into<Knot> + Copy>(knots: &[K], [start, middle, end]: [f64; 3]) -> BezPath {
    let steps = match knots.len() {
        0..5 => 3,
        5..9 => 2,
        _ => 1,
    };
    let along =
        segments(knots, false).flat_map(|segment| (1..=steps).map(move |i| segment.eval(i as f64 / steps as f64)));
    let points = knots.first().map(|&first| first.into().at).into_iter().chain(along);
    let (last, bulge) = ((knots.len().max(2) - 1) * steps, middle - (start + end) / 2.0);
    let radius = |t: f64| (start + (end - start) * t + bulge * 4.0 * t * (1.0 - t)) / 2.0;
    let spine: Vec<_> = points.enumerate().map(|(i, point)| (point, radius(i as f64 / last as f64))).collect();
    ribbon(&spine, [true, true])
}

/// A brush stroke, thin at both ends.
pub fn brush<K: Into<Knot> + Copy>(knots: &[K], width: f64) -> BezPath {
    taper(knots, [width * 0.3, width, width * 0.3])
}

/// Joins clockwise points with outward arcs: curls, clouds, foliage. A `puff` of 0.5 gives half circles, and more gives flatter ones.
pub fn scallop(points: &[Point], puff: f64) -> BezPath {
    let mut path = BezPath::new();
    if let Some(&first) = points.first() {
        path.move_to(first);
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
            arc_to(&mut path, from, to, from.distance(to) * puff);
        }
        path.close_path();
    }
    path
}

/// An oval with a bumpy edge.
pub fn cloud(centre: impl Into<Point>, rx: f64, ry: f64, bumps: u32) -> BezPath {
    let centre = centre.into();
    let angles = (0..bumps).map(f64::from).map(|i| (i + 0.2 * (i * 2.4).sin()) * TAU / f64::from(bumps));
    scallop(&angles.map(|angle| centre + (rx * angle.cos(), ry * angle.sin())).collect::<Vec<_>>(), 0.6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_even_taper_is_a_capsule() {
        let area = taper(&[(0.0, 0.0), (100.0, 0.0)], [10.0; 3]).area().abs();
        assert!((area - (1000.0 + TAU * 12.5)).abs() < 1.0, "{area}");
    }

    #[test]
    fn a_ribbon_bent_double_has_no_hole() {
        let bend = [(0.0, 0.0), (60.0, 0.0), (70.0, 2.0), (74.0, 8.0), (70.0, 14.0), (60.0, 16.0), (0.0, 30.0)];
        let path = ribbon(&bend.map(|at| (at.into(), 30.0)), [true; 2]);
        for (x, y) in (20..95).flat_map(|x| (0..16).map(move |y| (x, y))) {
            assert_ne!(path.winding(Point::new(x.into(), f64::from(y) + 0.3)), 0, "{x}, {y}");
        }
    }

    #[test]
    fn corners_give_straight_sides() {
        let square = closed(&[(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)].map(corner));
        assert!((square.area().abs() - 100.0).abs() < 1e-6);
    }

    #[test]
    fn too_few_or_repeated_points_stay_finite() {
        for count in 0..4 {
            let points = vec![Point::new(1.0, 1.0); count];
            assert!(
                [closed(&points), open(&points), brush(&points, 3.0), scallop(&points, 0.6)]
                    .iter()
                    .all(BezPath::is_finite)
            );
        }
    }
}
