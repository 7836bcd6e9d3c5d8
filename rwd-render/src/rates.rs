//! How long work takes, as measured piece by piece: seconds of one core for a frame, or for a letter.

use std::collections::HashMap;
use std::time::Duration;

use rusqlite::{Connection, Result, params};
use rw_store::{Columns, Queries, Word};
use rw_wire::job::PieceKind;
use rw_wire::render::Quality;
use serde::{Deserialize, Serialize};

use crate::floor::Place;

/// A rate follows about the last this many frames or letters.
const MEMORY: f64 = 5000.0;
/// What a rate is taken to be before it has been measured counts as this many.
const WEIGHT_OF_GUESS: f64 = 100.0;
/// A job names its pieces' sizes and may lie, so no one piece counts for more.
const MOST_FROM_A_PIECE: f64 = 1000.0;
const STORED: [(Place, &str); 2] = [(Place::Here, "here"), (Place::Workers, "workers")];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Preview,
    Full,
    Natural,
    Draft,
    Mix,
    Join,
}

impl Measure {
    pub fn of(kind: PieceKind, quality: Quality) -> Option<Measure> {
        match kind {
            PieceKind::Chunk => Some(Measure::of_drawing(quality)),
            PieceKind::NaturalLine => Some(Measure::Natural),
            PieceKind::DraftLine => Some(Measure::Draft),
            PieceKind::Mix => Some(Measure::Mix),
            PieceKind::Join => Some(Measure::Join),
            PieceKind::Check => None,
        }
    }

    pub fn of_drawing(quality: Quality) -> Measure {
        if quality == Quality::Preview { Measure::Preview } else { Measure::Full }
    }

    /// As on the machine of docs/performance.md.
    fn guess(self) -> f64 {
        match self {
            Measure::Preview => 0.009,
            Measure::Full => 0.033,
            Measure::Natural => 0.045,
            Measure::Draft => 0.002,
            Measure::Mix => 0.0005,
            Measure::Join => 0.0002,
        }
    }
}

#[derive(Default)]
pub struct Rates {
    /// Seconds, and the units that took them.
    sums: HashMap<(Place, Measure), (f64, f64)>,
    pub is_unsaved: bool,
}

impl Rates {
    /// Another machine is taken to be like this one until it has been measured.
    pub fn of(&self, place: &Place, measure: Measure) -> f64 {
        let measured = |place: &Place| self.sums.get(&(place.clone(), measure)).map(|(seconds, units)| seconds / units);
        measured(place).or_else(|| measured(&Place::Here)).unwrap_or(measure.guess())
    }

    pub fn note(&mut self, place: Place, measure: Measure, size: u32, took: Duration) {
        let (before, size) = (self.of(&place, measure), f64::from(size.max(1)));
        let (rate, weight) = ((took.as_secs_f64() / size).min(100.0 * before), size.min(MOST_FROM_A_PIECE));
        let (seconds, units) = self.sums.entry((place, measure)).or_insert((before * WEIGHT_OF_GUESS, WEIGHT_OF_GUESS));
        let kept = (MEMORY / (*units + weight)).min(1.0);
        (*seconds, *units) = ((*seconds + rate * weight) * kept, (*units + weight) * kept);
        self.is_unsaved = true;
    }

    pub fn load(db: &Connection) -> Result<Rates> {
        let mut rates = Rates::default();
        for (place, name) in STORED {
            rates.sums.extend(db.all("SELECT * FROM rates WHERE place = ?", [name], |row| {
                Ok(((place.clone(), row.word("measure")?), (row.get("seconds")?, row.get("units")?)))
            })?);
        }
        Ok(rates)
    }

    /// Runners' are measured afresh after a restart.
    pub fn save(&mut self, db: &Connection) -> Result<()> {
        for ((place, measure), (seconds, units)) in &self.sums {
            if let Some((_, name)) = STORED.iter().find(|(stored, _)| stored == place) {
                db.run("REPLACE INTO rates VALUES (?, ?, ?, ?)", params![name, Word(measure), seconds, units])?;
            }
        }
        self.is_unsaved = false;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_follows_what_is_measured_and_outlives_a_restart() {
        let (mut rates, store) =
            (Rates::default(), rw_store::Store::open(":memory:".as_ref(), &crate::MIGRATIONS).unwrap());
        let mut after = |pieces, seconds| {
            (0..pieces).for_each(|_| rates.note(Place::Here, Measure::Full, 100, Duration::from_secs(seconds)));
            rates.of(&Place::Workers, Measure::Full)
        };
        assert!((after(20, 10) - 0.1).abs() < 0.005);
        let slower = after(200, 20);
        assert!((slower - 0.2).abs() < 0.005);

        store.transact(|db| rates.save(db)).unwrap();

        assert_eq!(store.read(Rates::load).unwrap().of(&Place::Here, Measure::Full), slower);
    }
}
