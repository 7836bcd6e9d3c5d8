//! Finds when each phone of a take is said, by warping a draft reading, whose phones are known, onto it.
//!
//! Pauses are taken out of both first, so an actor may stop where the draft voice does not.

use super::listen;
use super::timbre::{self, Timbre};
use crate::dsp::{self, length_of};
use crate::mouths::{TICK, tick};
use crate::performance::Direction;
use crate::phones::{Phone, Sound};
use crate::text::Token;
use crate::{Error, Line, Voice, VoiceName, draft};

/// How far, in ticks, the take may run ahead of an even pace or behind it.
const REACH: usize = 500;
/// The cost of moving on through the guide by no tick, one, two or three, for one tick of the take.
const STRAIN: [f32; 4] = [0.7, 0.0, 0.7, 2.0];
/// In ticks, the most of a phone that is handed to its neighbour when a pause falls inside it.
const STRAY: usize = 12;

/// The line as the draft voice reads it.
pub(super) struct Guide {
    samples: Vec<f32>,
    tokens: Vec<Token>,
    phones: Vec<Phone>,
    /// Each tick in which it speaks, and the number of the phone.
    spoken: Vec<(usize, usize)>,
}

impl Guide {
    /// A low voice and a high one, as nobody knows who will play the part.
    pub fn all(line: &Line) -> Result<[Self; 2], Error> {
        let by = |name| Line { language: line.language, ..Line::new(&line.text, Voice { name, ..Voice::default() }) };
        Ok([Self::read(&by(VoiceName::Alder))?, Self::read(&by(VoiceName::Amber))?])
    }

    pub fn read(line: &Line) -> Result<Self, Error> {
        let direction = Direction::new(line);
        let (mut samples, mut tokens, mut phones, mut owners) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for phrase in direction.phrases() {
            let (reading, mut now) = (draft::say(&phrase, &direction)?, owners.len() as f32 * TICK);
            for phone in reading.phones {
                now += phone.seconds;
                owners.resize(tick(now), phones.len());
                phones.push(Phone { word: tokens.len() + phone.word, ..phone });
            }
            samples.extend(reading.samples);
            samples.resize(owners.len() * length_of(TICK), 0.0);
            tokens.extend(phrase.tokens);
        }
        let ticks = listen::sounds(&dsp::levels(&samples)).into_iter().flatten();
        let spoken: Vec<_> =
            ticks.map(|tick| (tick, owners[tick])).filter(|&(_, phone)| phones[phone].sound != Sound::Pause).collect();
        if spoken.is_empty() {
            return Err(Error::Espeak("it finds nothing to say in this line".into()));
        }
        Ok(Self { samples, tokens, phones, spoken })
    }

    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    pub fn phones(&self) -> &[Phone] {
        &self.phones
    }

    pub fn tokens(&self) -> Vec<&Token> {
        self.tokens.iter().collect()
    }

    pub fn seconds_spoken(&self) -> f32 {
        self.spoken.len() as f32 * TICK
    }

    /// How unlike the take it is at best, and the phone of each of the take's ticks on that path.
    fn follow(&self, take: &[Timbre]) -> (f32, Vec<usize>) {
        let own = timbre::of(&self.samples, &self.spoken.iter().map(|&(tick, _)| tick).collect::<Vec<_>>());
        // Stretched to the take's length, so that an even pace costs nothing.
        let source = |index: usize| index * own.len() / take.len();
        let (cost, path) = warp(take, &(0..take.len()).map(|index| own[source(index)]).collect::<Vec<_>>());
        (cost, path.into_iter().map(|index| self.spoken[source(index)].1).collect())
    }
}

pub(super) fn seconds_spoken(speaking: &[bool]) -> f32 {
    speaking.iter().filter(|&&on| on).count() as f32 * TICK
}

/// The take's phones and pauses, end to end.
pub(super) fn phones(samples: &[f32], speaking: &[bool], guides: &[Guide; 2]) -> Vec<Phone> {
    let ticks: Vec<usize> = (0..speaking.len()).filter(|&tick| speaking[tick]).collect();
    let take = timbre::of(samples, &ticks);
    let [low, high] = guides.each_ref().map(|guide| (guide, guide.follow(&take)));
    let (guide, (_, mut path)) = if low.1.0 <= high.1.0 { low } else { high };
    (1..ticks.len()).filter(|&at| ticks[at] > ticks[at - 1] + 1).for_each(|at| part_at(&mut path, at, &guide.phones));

    let mut owners = vec![None; speaking.len()];
    ticks.iter().zip(path).for_each(|(&tick, phone)| owners[tick] = Some(phone));
    let pause = Phone::pause(0.0);
    let phone = |run: &[Option<usize>]| Phone {
        seconds: run.len() as f32 * TICK,
        ..run[0].map_or(pause, |number| guide.phones[number])
    };
    owners.chunk_by(|a, b| a == b).map(phone).collect()
}

/// People pause between words. A scrap of a word that the path left on the wrong side goes to its neighbour there.
fn part_at(path: &mut [usize], at: usize, phones: &[Phone]) {
    let is_of_the_word = |phone: &&usize| phones[**phone].word == phones[path[at]].word;
    let before = path[..at].iter().rev().take_while(is_of_the_word).count();
    let after = path[at..].iter().take_while(is_of_the_word).count();
    let (scrap, neighbour) = match before <= after {
        true => (at - before..at, path[..at - before].last().copied()),
        false => (at..at + after, path.get(at + after).copied()),
    };
    if let Some(neighbour) = neighbour.filter(|_| scrap.len() <= STRAY) {
        path[scrap].fill(neighbour);
    }
}

/// Dynamic time warping of two equally long sounds: the least cost, and for each tick of `take` its tick of `guide`.
fn warp(take: &[Timbre], guide: &[Timbre]) -> (f32, Vec<usize>) {
    let band = |tick: usize| tick.saturating_sub(REACH)..(tick + REACH).min(guide.len());
    let mut costs = vec![f32::INFINITY; guide.len()];
    costs[0] = 0.0;
    let mut steps: Vec<Vec<u8>> = Vec::with_capacity(take.len());
    for (tick, heard) in take.iter().enumerate() {
        let mut taken = vec![0; band(tick).len()];
        // From the end, so that each cost is replaced only once nothing needs it.
        for (at, taken) in band(tick).zip(&mut taken).rev() {
            let mut best = f32::INFINITY;
            for (step, strain) in STRAIN.iter().enumerate().take(at + 1) {
                if costs[at - step] + strain < best {
                    (best, *taken) = (costs[at - step] + strain, step as u8);
                }
            }
            costs[at] = best + timbre::distance(heard, &guide[at]);
        }
        if let Some(left_behind) = band(tick).start.checked_sub(1) {
            costs[left_behind] = f32::INFINITY;
        }
        steps.push(taken);
    }
    let (mut at, mut path) = (guide.len() - 1, vec![0; take.len()]);
    for (tick, taken) in steps.iter().enumerate().rev() {
        path[tick] = at;
        at -= usize::from(taken[at - band(tick).start]);
    }
    (costs[guide.len() - 1], path)
}
