//! In-betweens and easing.

use kurbo::{Point, Vec2};

/// A value with in-betweens. A weight a little outside 0 to 1 gives anticipation or overshoot.
pub trait Blend: Copy {
    #[must_use]
    fn blend(&self, other: &Self, weight: f64) -> Self;
}

impl Blend for f64 {
    fn blend(&self, other: &Self, weight: f64) -> Self {
        self + (other - self) * weight
    }
}

impl Blend for Point {
    fn blend(&self, other: &Self, weight: f64) -> Self {
        self.lerp(*other, weight)
    }
}

impl Blend for Vec2 {
    fn blend(&self, other: &Self, weight: f64) -> Self {
        self.lerp(*other, weight)
    }
}

impl<T: Blend, const N: usize> Blend for [T; N] {
    fn blend(&self, other: &Self, weight: f64) -> Self {
        std::array::from_fn(|i| self[i].blend(&other[i], weight))
    }
}

/// Implements [`Blend`] field by field. Those after the semicolon never overshoot.
macro_rules! blend_fields {
    ($type:ty: $($free:ident),* $(; $($bounded:ident),*)?) => {
        impl $crate::blend::Blend for $type {
            fn blend(&self, other: &Self, weight: f64) -> Self {
                Self {
                    $($free: self.$free.blend(&other.$free, weight),)*
                    $($($bounded: self.$bounded.blend(&other.$bounded, weight.clamp(0.0, 1.0)),)*)?
                }
            }
        }
    };
}
pub(crate) use blend_fields;

/// From 0 to 1 as `t` goes from `start` to `end`, slow at both.
pub(crate) fn ease(start: f64, end: f64, t: f64) -> f64 {
    if t >= end {
        return 1.0;
    }
    let along = ((t - start) / (end - start).max(1e-9)).max(0.0);
    along * along * (3.0 - 2.0 * along)
}

/// Eases through `(time, value)` keys, holding the first before them and the last after.
pub(crate) fn through<T: Blend>(keys: &[(f64, T)], t: f64) -> T {
    match keys.iter().position(|key| t < key.0) {
        Some(0) => keys[0].1,
        Some(next) => keys[next - 1].1.blend(&keys[next].1, ease(keys[next - 1].0, keys[next].0, t)),
        None => keys[keys.len() - 1].1,
    }
}

/// 0 at both ends of 0 to 1 and beyond them, and 1 in the middle.
pub(crate) fn arch(t: f64) -> f64 {
    (4.0 * t * (1.0 - t)).max(0.0)
}

/// A sine wave with one cycle to a unit.
pub(crate) fn wave(cycles: f64) -> f64 {
    (cycles * std::f64::consts::TAU).sin()
}
