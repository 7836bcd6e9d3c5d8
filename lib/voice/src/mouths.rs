//! From timed phones to mouth shapes that read well at 24 frames a second.

use crate::phones::{Phone, Sound};
use crate::{Mouth, MouthCue};

/// The unit of time here, in seconds.
pub(crate) const TICK: f32 = 0.01;
/// Below this share of a line's strongest tick, nothing is heard.
pub(crate) const SILENCE: f32 = 0.012;

/// A shape is held at least this many ticks.
const HOLD: usize = 7;
/// The mouth keeps its shape through a pause shorter than this, and closes in a longer one.
const SHORT_PAUSE: usize = 12;
/// From this length, a pause is spent at rest.
const LONG_PAUSE: usize = 35;
/// A p or a b ends with a puff of this many ticks, for which the lips have already parted.
const PUFF: usize = 3;

/// The shape a tick asks for, and how much it matters that it is seen. None in silence.
type Wish = Option<(Mouth, u32)>;

pub(crate) fn tick(seconds: f32) -> usize {
    (seconds / TICK).round() as usize
}

/// `levels` is the sound's strength in each tick, and may be empty.
pub(crate) fn track(phones: &[Phone], levels: &[f32]) -> Vec<MouthCue> {
    let mut wishes = wishes(phones);
    let floor = levels.iter().copied().fold(0.0, f32::max) * SILENCE;
    for (wish, &level) in wishes.iter_mut().zip(levels) {
        // Lips closing for a p, or set for an f, are seen while little or nothing is heard.
        if level < floor && !matches!(wish, Some((Mouth::A | Mouth::G, _))) {
            *wish = None;
        }
    }
    let mut shapes = hold(&fill_pauses(&wishes));
    shapes.extend([Mouth::X; HOLD]);
    ease_closings(&mut shapes);

    let mut now = 0;
    let cue = |run: &[Mouth]| {
        now += run.len();
        MouthCue { at: (now - run.len()) as f32 * TICK, mouth: run[0] }
    };
    shapes.chunk_by(|a, b| a == b).map(cue).collect()
}

fn wishes(phones: &[Phone]) -> Vec<Wish> {
    let mut wishes = Vec::new();
    let mut now = 0.0;
    for phone in phones {
        now += phone.seconds;
        let puff = if phone.sound == Sound::Plosive { PUFF } else { 0 };
        let length = tick(now).saturating_sub(wishes.len());
        let end = wishes.len() + length - puff.min(length.saturating_sub(1));
        wishes.resize(end, wish(phone));
        if matches!(phone.sound, Sound::Plosive | Sound::Hum) {
            // Close early, so that the lips part on the sound.
            wishes[end.saturating_sub(HOLD)..].fill(wish(phone));
        }
    }
    wishes
}

fn wish(phone: &Phone) -> Wish {
    let vowel = if phone.stressed { 6 } else { 3 };
    Some(match phone.sound {
        Sound::Plosive | Sound::Hum => (Mouth::A, 30),
        Sound::Bite => (Mouth::G, 8),
        Sound::W => (Mouth::F, 6),
        Sound::Wide if phone.stressed || phone.seconds > 0.1 => (Mouth::D, vowel),
        Sound::Wide | Sound::Open => (Mouth::C, vowel),
        Sound::Round => (Mouth::E, vowel),
        Sound::Pucker => (Mouth::F, vowel),
        Sound::Narrow => (Mouth::B, vowel),
        Sound::L if phone.seconds >= 0.09 => (Mouth::H, 3),
        Sound::Breath => (Mouth::C, 1),
        Sound::L | Sound::Stop | Sound::Hiss | Sound::Murmur => (Mouth::B, 2),
        Sound::Pause => return None,
    })
}

fn fill_pauses(wishes: &[Wish]) -> Vec<(Mouth, u32)> {
    let mut filled: Vec<(Mouth, u32)> = Vec::with_capacity(wishes.len());
    for run in wishes.chunk_by(|a, b| a == b) {
        let wish = run[0].unwrap_or_else(|| match filled.last() {
            Some(&(mouth, _)) if run.len() < SHORT_PAUSE => (mouth, 1),
            Some(_) if run.len() < LONG_PAUSE => (Mouth::A, 4),
            Some(_) => (Mouth::X, 4),
            None => (Mouth::X, 0),
        });
        filled.resize(filled.len() + run.len(), wish);
    }
    filled
}

/// Gives each stretch of [`HOLD`] ticks to the shape that matters most in it. Working backwards makes shapes early, never late.
fn hold(wishes: &[(Mouth, u32)]) -> Vec<Mouth> {
    let mut shapes = vec![Mouth::X; wishes.len()];
    let mut end = wishes.len();
    while end > 0 {
        let mut start = end.saturating_sub(HOLD);
        let window = &wishes[start..end];
        let support = |mouth: &Mouth| window.iter().filter(|wish| wish.0 == *mouth).map(|wish| wish.1).sum::<u32>();
        let winner = window.iter().map(|wish| wish.0).max_by_key(support).unwrap_or(Mouth::X);
        // A shape that only reaches into the window waits for its own turn, if that leaves it a full hold.
        let follower = shapes.get(end).copied();
        let tail = window.iter().rev().take_while(|wish| wish.0 != winner).count();
        let own = wishes[..end - tail].iter().rev().take_while(|wish| wish.0 == winner).count();
        if let Some(follower) = follower.filter(|_| tail > 0 && own >= HOLD) {
            shapes[end - tail..end].fill(follower);
            end -= tail;
            continue;
        }
        while start > 0 && wishes[start - 1].0 == winner {
            start -= 1;
        }
        shapes[start..end].fill(winner);
        end = start;
    }
    shapes
}

/// A wide mouth closes by way of an open one.
fn ease_closings(shapes: &mut [Mouth]) {
    for end in 1..shapes.len() {
        let next = shapes[end];
        if shapes[end - 1] != Mouth::D || !matches!(next, Mouth::A | Mouth::B | Mouth::G | Mouth::X) {
            continue;
        }
        let wide = shapes[..end].iter().rev().take_while(|&&mouth| mouth == Mouth::D).count();
        let following = shapes[end..].iter().take_while(|&&mouth| mouth == next).count();
        let between = match next {
            _ if wide >= 2 * HOLD => end - HOLD..end,
            Mouth::B | Mouth::X if wide + following >= 3 * HOLD && wide >= HOLD => {
                end - wide + HOLD..end - wide + 2 * HOLD
            }
            Mouth::B => end..end + following,
            _ => end - wide..end,
        };
        shapes[between].fill(Mouth::C);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::phones::Sound::*;

    fn phones(sounds: &[(Sound, u32)]) -> Vec<Phone> {
        sounds
            .iter()
            .map(|&(sound, ms)| Phone { sound, stressed: true, word: 0, seconds: ms as f32 / 1000.0 })
            .collect()
    }

    /// Each shape with the millisecond it starts at.
    fn shapes(sounds: &[(Sound, u32)], levels: &[f32]) -> String {
        let cues: Vec<String> =
            track(&phones(sounds), levels).iter().map(|cue| format!("{:?}{}", cue.mouth, tick(cue.at) * 10)).collect();
        cues.join(" ")
    }

    #[test]
    fn lips_close_early_for_a_brief_plosive() {
        assert_eq!(shapes(&[(Open, 200), (Plosive, 20), (Narrow, 100)], &[]), "C0 A140 B210 X320");
    }

    #[test]
    fn a_wide_mouth_closes_by_way_of_an_open_one() {
        assert_eq!(shapes(&[(Wide, 200), (Hum, 100)], &[]), "D0 C130 A200 X300");
    }

    #[test]
    fn a_pause_is_held_through_then_closed_then_rested() {
        let with_pause = |ms| shapes(&[(Round, 100), (Pause, ms), (Narrow, 100)], &[]);
        assert_eq!(with_pause(110), "E0 B210 X310");
        assert_eq!(with_pause(200), "E0 A100 B300 X400");
        assert_eq!(with_pause(400), "E0 X100 B500 X600");
    }

    #[test]
    fn silence_in_the_signal_closes_the_mouth_whatever_the_phones_say() {
        let levels = [[0.5; 20], [0.0; 20], [0.5; 20]].concat();
        assert_eq!(shapes(&[(Round, 600)], &levels), "E0 A200 E400 X600");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn every_track_keeps_the_rules(
            sounds in prop::collection::vec((prop::sample::select(&[Wide, Open, Narrow, Pucker, Plosive, Bite, Stop, L, Pause][..]), 10..250u32), 1..30)
        ) {
            let cues = track(&phones(&sounds), &[]);
            prop_assert_eq!(cues.last().map(|cue| cue.mouth), Some(Mouth::X));
            for pair in cues.windows(2) {
                // The first shape is cut short by the start of the line.
                prop_assert!(pair[0].at == 0.0 || tick(pair[1].at - pair[0].at) >= HOLD, "{cues:?}");
                prop_assert!(pair[0].mouth != Mouth::D || !matches!(pair[1].mouth, Mouth::A | Mouth::B | Mouth::X), "{cues:?}");
            }
            let mut now = 0;
            for &(sound, ms) in &sounds {
                now += ms;
                let closed = |pair: &[MouthCue]| {
                    pair[0].mouth == Mouth::A && pair[0].at * 1000.0 < now as f32 && pair[1].at * 1000.0 > now as f32 - 75.0
                };
                prop_assert!(sound != Plosive || cues.windows(2).any(closed), "no closure before {now} ms in {cues:?}");
            }
        }
    }
}
