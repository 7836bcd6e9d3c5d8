//! What the time of day and the weather do to colours.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rw_ink::Colour;
use rw_ink::kurbo::Point;
use serde::Deserialize;

use crate::catalogue::Palette;
use crate::{Place, Time, Weather};

/// How to light the people in a set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    /// Multiplies every colour of an actor or a prop.
    pub tint: Colour,
    /// What the set fades towards as the camera closes in.
    pub haze: Colour,
    pub rim: Option<Rim>,
}

/// After dark, a copy of each actor in this colour slips out from behind them, towards the lamp.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rim {
    pub colour: Colour,
    pub lamp: Point,
}

/// Multiplies a colour by `tint`, puts back the `richness` that this takes out, then fades it `amount` of the way into `haze`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Grade {
    pub tint: Colour,
    pub richness: f64,
    pub haze: Colour,
    pub amount: f64,
}

impl Default for Grade {
    fn default() -> Self {
        Self { tint: Colour::WHITE, richness: 0.0, haze: Colour::WHITE, amount: 0.0 }
    }
}

impl Grade {
    pub fn apply(self, colour: Colour) -> Colour {
        let lit = colour.multiply(self.tint);
        lit.mix(Colour::WHITE.brighten(lit.luma()), -self.richness).mix(self.haze, self.amount)
    }

    /// This grade followed by a further fade into `air`.
    pub fn hazed(self, air: Colour, amount: f64) -> Self {
        let total = 1.0 - (1.0 - self.amount) * (1.0 - amount);
        Self { haze: if total > 0.0 { self.haze.mix(air, amount / total) } else { air }, amount: total, ..self }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Side {
    set: Grade,
    lamplit: Option<Grade>,
    actors: Colour,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hour {
    inside: Side,
    outside: Side,
    palette: Palette,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sky {
    tint: Colour,
    palette: Palette,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Colours {
    pub palette: Palette,
    times: BTreeMap<Time, Hour>,
    weather: BTreeMap<Weather, Sky>,
}

pub(crate) static COLOURS: LazyLock<Colours> = LazyLock::new(|| crate::art::json("colours.json"));

impl Colours {
    /// The shared palette at this hour, under the set's `own`, under the weather's, under the show's.
    pub fn palette_for(&self, place: &Place, own: &[&Palette]) -> Palette {
        let (hour, sky) = (&self.times[&place.time], &self.weather[&place.weather]);
        [&[&self.palette, &hour.palette], own, &[&sky.palette, &place.colours]]
            .concat()
            .into_iter()
            .flat_map(Palette::clone)
            .collect()
    }

    pub fn grade(&self, place: &Place, outdoors: bool) -> Grade {
        let hour = &self.times[&place.time];
        let open_air =
            Grade { tint: hour.outside.set.tint.multiply(self.weather[&place.weather].tint), ..hour.outside.set };
        if outdoors { open_air } else { hour.inside.set }
    }

    pub fn lamplit(&self, place: &Place) -> Grade {
        self.side(place).lamplit.unwrap_or(self.grade(place, place.outdoors))
    }

    pub fn actor_tint(&self, place: &Place) -> Colour {
        self.side(place).actors
    }

    fn side(&self, place: &Place) -> &Side {
        let hour = &self.times[&place.time];
        if place.outdoors { &hour.outside } else { &hour.inside }
    }
}
