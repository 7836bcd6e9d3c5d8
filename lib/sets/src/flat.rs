//! A painted layer of a set, and the things in it that move by themselves: flames, clouds, waves, a road going by.

use std::f64::consts::TAU;
use std::ops::{Deref, Range};

use rw_ink::Drawing;
use rw_ink::kurbo::{Affine, Rect};

/// Each roadside thing is this many times the size of the one before it. The art must agree, for the loop to be seamless.
const RECESSION: f64 = 0.6;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Motion {
    Flicker,
    Drift,
    Bob,
    Lap,
    Sway,
    Flap,
    Hover,
    Twinkle,
    Blink,
    Waft,
    Recede,
}

impl Motion {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "flicker" => Self::Flicker,
            "drift" => Self::Drift,
            "bob" => Self::Bob,
            "lap" => Self::Lap,
            "sway" => Self::Sway,
            "flap" => Self::Flap,
            "hover" => Self::Hover,
            "twinkle" => Self::Twinkle,
            "blink" => Self::Blink,
            "waft" => Self::Waft,
            "recede" => Self::Recede,
            _ => return None,
        })
    }

    /// In the thing's own coordinates. `phase`, from 0 to 1, keeps neighbours out of step.
    fn at(self, seconds: f64, phase: f64) -> Affine {
        let wave = |period: f64| (TAU * (seconds / period + phase * period.recip().max(1.0))).sin();
        match self {
            Self::Flicker => {
                let height = 0.09 * wave(0.53) + 0.06 * wave(0.29);
                Affine::skew(0.07 * wave(0.77), 0.0) * Affine::scale_non_uniform(1.0 - height / 2.0, 1.0 + height)
            }
            Self::Drift => Affine::translate((36.0 * wave(60.0), 0.0)),
            Self::Bob => Affine::translate((7.0 * wave(5.3), 2.5 * wave(3.1))) * Affine::rotate(0.04 * wave(3.7)),
            Self::Lap => Affine::translate((14.0 * wave(9.0), 9.0 * wave(5.0))),
            Self::Sway => Affine::rotate(0.035 * wave(4.3)),
            Self::Flap => Affine::scale_non_uniform(1.0, 0.55 + 0.45 * wave(0.6)),
            Self::Hover => Affine::translate((26.0 * wave(7.1), 14.0 * wave(4.3))),
            Self::Twinkle => Affine::scale(0.8 + 0.3 * wave(2.3)),
            Self::Blink => Affine::scale(if wave(1.5 + phase) > -0.5 { 1.0 } else { 0.45 }),
            Self::Waft => Affine::skew(0.16 * wave(2.9), 0.0) * Affine::scale_non_uniform(1.0, 1.0 + 0.12 * wave(1.9)),
            Self::Recede => Affine::scale(RECESSION.powf((seconds * 1.5).fract())),
        }
    }
}

/// A run of items that move together.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stir {
    pub items: Range<usize>,
    pub motion: Motion,
    /// From the thing's own coordinates to the layer's.
    pub origin: Affine,
    pub phase: f64,
}

/// It dereferences to its drawing, with everything at rest.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Flat {
    pub(crate) drawing: Drawing,
    /// One that is part of another comes before it.
    pub(crate) stirs: Vec<Stir>,
}

impl Deref for Flat {
    type Target = Drawing;

    fn deref(&self) -> &Drawing {
        &self.drawing
    }
}

impl From<Drawing> for Flat {
    fn from(drawing: Drawing) -> Self {
        Self { drawing, stirs: Vec::new() }
    }
}

impl Flat {
    pub fn is_still(&self) -> bool {
        self.stirs.is_empty()
    }

    pub fn at(&self, seconds: f64) -> Drawing {
        let mut drawing = self.drawing.clone();
        for Stir { items, motion, origin, phase } in &self.stirs {
            let moved = *origin * motion.at(seconds, *phase) * origin.inverse();
            drawing.items[items.clone()].iter_mut().for_each(|item| item.transform(moved));
        }
        drawing
    }

    /// Paints `other` on top.
    pub fn add(&mut self, other: &Self) {
        let offset = self.drawing.items.len();
        let later = |stir: &Stir| Stir { items: stir.items.start + offset..stir.items.end + offset, ..stir.clone() };
        self.stirs.extend(other.stirs.iter().map(later));
        self.drawing.append(other);
    }

    /// As a camera sees it: moved by `transform`, and with nothing stirring far outside `picture`.
    #[must_use]
    pub fn seen(&self, transform: Affine, picture: Rect) -> Self {
        let drawing = self.drawing.clone().transformed(transform);
        let near = picture.inflate(120.0, 120.0);
        let shows = |stir: &&Stir| {
            drawing.items[stir.items.clone()]
                .iter()
                .filter_map(|item| item.bounds())
                .any(|bounds| bounds.overlaps(near))
        };
        let stirs =
            self.stirs.iter().filter(shows).map(|stir| Stir { origin: transform * stir.origin, ..stir.clone() });
        Self { stirs: stirs.collect(), drawing }
    }

    /// Passes the drawing through `rule`, which may add items, a stretch at a time.
    #[must_use]
    pub fn restyled(&self, rule: impl Fn(Drawing) -> Drawing) -> Self {
        let ends = self.stirs.iter().flat_map(|stir| [stir.items.start, stir.items.end]);
        let mut cuts: Vec<usize> = ends.chain([0, self.items.len()]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let (mut drawing, mut new_cuts) = (Drawing::new(), vec![0]);
        for stretch in cuts.windows(2) {
            drawing.items.extend(rule(Drawing { items: self.items[stretch[0]..stretch[1]].to_vec() }).items);
            new_cuts.push(drawing.items.len());
        }
        let moved = |cut: usize| new_cuts[cuts.partition_point(|&other| other < cut)];
        let stir = |stir: &Stir| Stir { items: moved(stir.items.start)..moved(stir.items.end), ..stir.clone() };
        Self { drawing, stirs: self.stirs.iter().map(stir).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Place, Set, Style, Time};

    #[test]
    fn the_same_things_move_in_a_style_that_adds_lines() {
        let room = Set::build(&Place::of_kind("living_room", Time::Night)).unwrap().back;
        let ink = |drawing: Drawing| Style::Comic.apply_to_scenery(&drawing);
        let moving = |flat: &Flat| {
            let changed = flat.at(0.4).items.into_iter().zip(&flat.items).filter(|(now, at_rest)| now != *at_rest);
            let fills = changed.filter(|(item, _)| matches!(item, rw_ink::Item::Fill { .. }));
            fills.map(|(item, _)| item.bounds()).collect::<Vec<_>>()
        };
        let inked = room.restyled(ink);
        assert!(inked.items.len() > room.items.len() && !moving(&room).is_empty());
        assert_eq!(moving(&inked), moving(&room));
    }
}
