//! Paths on a grid that is as fine as the screen needs, written whole or as a bend of an earlier one.

use rw_ink::kurbo::{BezPath, PathEl, Point};

use super::block::Bytes;

/// Sums and differences of coordinates up to this still fit in 32 bits.
const FURTHEST: f64 = (1 << 27) as f64;
/// A coordinate that is guessed to within this many steps is left at the guess.
const SLACK: f64 = 0.8;

/// The grid's step is 2 to the power of a quarter of this.
pub(super) type Grain = i32;

pub(super) fn grain_for(step: f64) -> Grain {
    (step.log2() * 4.0).floor().clamp(-120.0, 120.0) as Grain
}

#[derive(Clone, Default, Hash)]
pub(super) struct Shape {
    pub grain: Grain,
    /// 0 to 4: move, line, quadratic, cubic, close.
    pub verbs: Vec<u8>,
    /// Each x and then its y.
    pub coordinates: Vec<i32>,
}

/// A path in steps of a grid, but not yet rounded to it.
pub(super) struct Exact {
    pub rounded: Shape,
    coordinates: Vec<f64>,
}

/// How a bend guesses each coordinate.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guess {
    Still,
    /// It has moved as the point before it has.
    InStep,
}

impl Exact {
    pub fn of(path: &BezPath, grain: Grain) -> Self {
        let scale = (-f64::from(grain) / 4.0).exp2();
        let (mut verbs, mut coordinates) = (Vec::new(), Vec::with_capacity(path.elements().len() * 6));
        for element in path.elements() {
            let (verb, points): (u8, &[Point]) = match *element {
                PathEl::MoveTo(to) => (0, &[to]),
                PathEl::LineTo(to) => (1, &[to]),
                PathEl::QuadTo(by, to) => (2, &[by, to]),
                PathEl::CurveTo(first, second, to) => (3, &[first, second, to]),
                PathEl::ClosePath => (4, &[]),
            };
            verbs.push(verb);
            let on_grid = |value: f64| (value * scale).clamp(-FURTHEST, FURTHEST);
            coordinates.extend(points.iter().flat_map(|point| [on_grid(point.x), on_grid(point.y)]));
        }
        let rounded =
            Shape { grain, verbs, coordinates: coordinates.iter().map(|value| value.round() as i32).collect() };
        Self { rounded, coordinates }
    }

    pub fn can_bend_from(&self, model: &Shape) -> bool {
        self.rounded.grain == model.grain && self.rounded.verbs == model.verbs
    }

    pub fn is_as_good_as(&self, model: &Shape) -> bool {
        let mut pairs = self.coordinates.iter().zip(&model.coordinates);
        self.can_bend_from(model) && pairs.all(|(exact, old)| (exact - f64::from(*old)).abs() <= SLACK)
    }

    /// Writes the cheaper of the two bends, and gives the shape that a reader will make of it.
    pub fn write_bend(&self, model: &Shape, out: &mut Bytes) -> (Guess, Shape) {
        let bits = |misses: &[i32]| misses.iter().map(|miss| 32 - miss.unsigned_abs().leading_zeros()).sum::<u32>();
        let [still, in_step] = [Guess::Still, Guess::InStep].map(|guess| (guess, self.bend(model, guess)));
        let (guess, (misses, coordinates)) = if bits(&still.1.0) <= bits(&in_step.1.0) { still } else { in_step };
        misses.into_iter().for_each(|miss| out.signed(miss));
        (guess, Shape { grain: model.grain, verbs: model.verbs.clone(), coordinates })
    }

    /// By how much each guess misses, and where that leaves each coordinate.
    fn bend(&self, model: &Shape, guess: Guess) -> (Vec<i32>, Vec<i32>) {
        let mut moved = [0, 0];
        let follow = |(index, (exact, old)): (usize, (&f64, &i32))| {
            let guessed = old + if guess == Guess::InStep { moved[index % 2] } else { 0 };
            let off = exact - f64::from(guessed);
            let miss = if off.abs() <= SLACK { 0 } else { off.round() as i32 };
            moved[index % 2] = guessed + miss - old;
            (miss, guessed + miss)
        };
        self.coordinates.iter().zip(&model.coordinates).enumerate().map(follow).unzip()
    }
}

impl Shape {
    /// Each point counts from the one before it.
    pub fn write(&self, orders: &mut Bytes, numbers: &mut Bytes) {
        orders.signed(self.grain);
        orders.count(self.verbs.len());
        orders.0.extend(&self.verbs);
        let mut last = [0, 0];
        for (index, coordinate) in self.coordinates.iter().enumerate() {
            numbers.signed(coordinate - std::mem::replace(&mut last[index % 2], *coordinate));
        }
    }
}
