//! How long a render would take, from the measured rates. It supposes that no chunk is in the cache.

use std::collections::HashMap;
use std::sync::Arc;

use rw_wire::capacity::{Forecast, Forecasted};
use rw_wire::render::{Active, Quality, Stage};
use rw_wire::{Handle, Outcome, UserId};

use crate::floor::{Place, Room};
use crate::rates::{Measure, Rates};
use crate::{Queue, locked, renders};

/// As in the benchmark episode.
const LETTERS_A_FRAME: f64 = 0.3;
const FRAMES_A_LINE: u32 = 126;
const FRAMES_A_CHUNK: f64 = 140.0;
const SECONDS_TO_START: f64 = 0.5;

#[derive(Clone, Copy)]
struct Load {
    frames: u32,
    quality: Quality,
    /// The kind of voice that its lines are still to be spoken in.
    voices: Option<Measure>,
}

/// With all of `room` to itself. Given a runner's place and slots, that draws it.
fn seconds(Load { frames, quality, voices }: Load, rates: &Rates, room: &Room, runner: Option<(Place, u32)>) -> f64 {
    let (frames, drawing) = (f64::from(frames), Measure::of_drawing(quality));
    let here = |measure| rates.of(&Place::Here, measure);
    let cores = f64::from(if room.drawing_cores == 0 && room.workers == 0 { room.cores } else { room.drawing_cores });
    // In this machine's cores, each as much as it is quicker.
    let worth = |place: &Place, slots: u32| f64::from(slots) * here(drawing) / rates.of(place, drawing);
    let service = cores + worth(&Place::Workers, room.workers);

    let voicing = voices.map_or(0.0, |voices| frames * LETTERS_A_FRAME * here(voices));
    let (sound, picture) = (voicing + frames * here(Measure::Mix), frames * here(drawing));
    let shared = match &runner {
        Some((place, slots)) => (sound / service).max(picture / worth(place, *slots)),
        None => (sound + picture) / service,
    };
    // What cannot be spread over more cores.
    let one_chunk =
        frames.min(FRAMES_A_CHUNK) * rates.of(runner.as_ref().map_or(&Place::Here, |(place, _)| place), drawing);
    let in_turn = if voices == Some(Measure::Natural) { voicing / f64::from(1 + room.natural_workers) } else { 0.0 };
    let alone = in_turn + one_chunk.max(frames * here(Measure::Mix));
    SECONDS_TO_START + shared.max(alone) + frames * here(Measure::Join)
}

/// What others' work adds to a render that takes `own` seconds. The person's earlier renders come first, and all that while
/// each other person has an equal share.
fn wait(person: &UserId, own: f64, others: impl Iterator<Item = (UserId, f64)>) -> f64 {
    let mut backlogs = HashMap::<UserId, f64>::new();
    others.for_each(|(whose, seconds)| *backlogs.entry(whose).or_default() += seconds);
    let earlier = backlogs.remove(person).unwrap_or_default();
    earlier + backlogs.values().map(|backlog| backlog.min(earlier + own)).sum::<f64>()
}

impl Handle<Forecast> for Queue {
    async fn handle(
        self: Arc<Self>,
        Forecast { person, show, episode, quality, frames }: Forecast,
    ) -> Outcome<Forecasted> {
        let last_frames = |show, episode| self.store.read(|db| renders::last_frames(db, show, episode));
        let voice = if self.natural_voices { Measure::Natural } else { Measure::Draft };
        // An episode that has been rendered has most of its lines in the cache.
        let load = Load { frames, quality, voices: last_frames(&show, &episode)?.is_none().then_some(voice) };
        let (active, room) = (self.active()?, self.room());

        let mut ahead = Vec::new();
        for Active { show, person, render, .. } in active.iter().filter(|active| active.runner.is_none()) {
            let before = last_frames(show, &render.episode)?;
            let (frames, is_voiced) = match render.stage {
                Stage::Drawing { frames, total } => (total.saturating_sub(frames), true),
                Stage::Voicing { total: lines @ 1.., .. } => {
                    (before.unwrap_or(lines.saturating_mul(FRAMES_A_LINE)), false)
                }
                _ => (before.unwrap_or(frames), before.is_some()),
            };
            ahead.push((
                person.clone(),
                Load { frames, quality: render.quality, voices: (!is_voiced).then_some(voice) },
            ));
        }
        let rates = locked(&self.rates);
        let (own, count) = (seconds(load, &rates, &room, None), ahead.len() as u32);
        let others = ahead.into_iter().map(|(whose, load)| (whose, seconds(load, &rates, &room, None)));
        let runners = self.runners.of(&person).into_iter().map(|(runner, slots)| {
            (runner.clone(), seconds(load, &rates, &room, Some((Place::Runner(runner), slots))).ceil() as u32)
        });
        Ok(Forecasted {
            seconds: own.ceil() as u32,
            wait_seconds: wait(&person, own, others).ceil() as u32,
            ahead: count,
            runners: runners.collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_cores_help_until_one_chunk_or_the_voices_are_all_that_is_left() {
        let took = |frames, voices, workers| {
            let room = Room { cores: 2, drawing_cores: 2, workers, ..Room::default() };
            seconds(Load { frames, quality: Quality::Full, voices }, &Rates::default(), &room, None).round()
        };
        assert_eq!([0, 2, 1000].map(|workers| took(4400, None, workers)), [75.0, 38.0, 6.0]);
        assert_eq!([0, 1000].map(|workers| took(4400, Some(Measure::Natural), workers)), [105.0, 65.0]);
    }

    #[test]
    fn someone_elses_hour_costs_a_preview_only_its_own_length() {
        let [ada, ben] = [(); 2].map(|()| UserId::random());
        assert_eq!(wait(&ben, 10.0, [(ada.clone(), 3600.0)].into_iter()), 10.0);
        assert_eq!(wait(&ada, 10.0, [(ada.clone(), 3600.0), (ben, 5.0)].into_iter()), 3605.0);
    }
}
