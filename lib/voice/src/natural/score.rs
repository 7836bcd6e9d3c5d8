//! How the model means to speak a phrase, which we may change before it does.
//!
//! It is given a silence, the symbols, and another silence, and returns a length for each. What is heard runs one
//! place ahead of that: a symbol sounds during the length before its own. So here, span `n` is where symbol `n` is heard,
//! the first sound comes at the end of a long first span, and two spans of silence are left over.

use super::pronunciation::Transcription;
use crate::phones::{self, Phone, Sound};

/// The unit of the model's lengths: 600 samples.
pub(super) const FRAME_SECONDS: f32 = 0.025;
/// Moments in a frame.
pub(super) const MOMENTS: usize = 2;
/// Frames at the end of the first span in which the first sound is heard.
const FIRST_SOUND: usize = 3;
/// Frames at the start of a punctuation mark's span in which the sound before it dies away.
const DYING_AWAY: usize = 4;
/// Frames at the end of a space's span in which the next word's first consonant begins.
const RUN_UP: usize = 2;

pub(super) struct Score {
    pub spans: Vec<Span>,
}

/// A whole number of frames.
pub(super) type Span = Vec<Moment>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Moment {
    /// Near 0 where the voice is not sounding.
    pub hertz: f32,
    pub energy: f32,
}

impl Score {
    /// `frames` are the spans' lengths, over which the moments are dealt out.
    pub fn new(frames: &[f32], mut moments: impl Iterator<Item = Moment>) -> Self {
        let span = |&frames: &f32| moments.by_ref().take(frames as usize * MOMENTS).collect();
        Self { spans: frames.iter().map(span).collect() }
    }

    pub fn frames(&self, span: usize) -> usize {
        self.spans[span].len() / MOMENTS
    }

    pub fn seconds(&self) -> f32 {
        (0..self.spans.len()).map(|span| self.frames(span)).sum::<usize>() as f32 * FRAME_SECONDS
    }

    /// Plays a span more slowly, so that it lasts `more` frames longer.
    pub fn stretch(&mut self, span: usize, more: usize) {
        let old = &self.spans[span];
        let length = old.len() + more * MOMENTS;
        let moment = |index: usize| {
            let place = (index * (old.len() - 1)) as f32 / (length - 1) as f32;
            let (before, after, share) = (old[place as usize], old[place.ceil() as usize], place.fract());
            Moment {
                hertz: before.hertz + (after.hertz - before.hertz) * share,
                energy: before.energy + (after.energy - before.energy) * share,
            }
        };
        self.spans[span] = (0..length).map(moment).collect();
    }

    /// The phones with their times, from the score's first frame to its last.
    pub fn phones(&self, transcription: &Transcription) -> Vec<Phone> {
        let (mut phones, owners) = phones::from_symbols(&transcription.symbols);
        for (phone, &owner) in phones.iter_mut().zip(&owners) {
            (phone.word, phone.seconds) = (transcription.tokens[owner], 0.0);
        }
        let pause = Phone::pause(0.0);
        let mut phones = [&[pause][..], &phones, &[pause]].concat();

        for span in 0..self.spans.len() {
            // Among the phones: this symbol's own, or if it has none, where they would stand.
            let (first, end) =
                (1 + owners.partition_point(|&owner| owner < span), 1 + owners.partition_point(|&owner| owner <= span));
            let (before, own) = phones.split_at_mut(first);
            let before = &mut before[first - 1];
            let frames = self.frames(span);
            let earlier = match transcription.symbols.get(span) {
                _ if span == 0 => frames.saturating_sub(FIRST_SOUND),
                Some('ː') => frames,
                Some(' ') if own[0].sound.is_vowel() => frames,
                Some(' ') => frames.saturating_sub(RUN_UP),
                Some(_) if end > first && own[0].sound == Sound::Pause => frames.min(DYING_AWAY),
                _ => 0,
            };
            before.seconds += earlier as f32 * FRAME_SECONDS;
            let rest = (frames - earlier) as f32 * FRAME_SECONDS;
            if end - first == 2 {
                // A diphthong, which may already have its stress mark's time.
                let whole = own[0].seconds + rest;
                (own[0].seconds, own[1].seconds) = (0.6 * whole, 0.4 * whole);
            } else {
                own[0].seconds += rest;
            }
        }
        phones
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::phones::Sound::*;

    pub fn steady(frames: &[f32], hertz: f32) -> Score {
        Score::new(frames, std::iter::repeat(Moment { hertz, energy: 1.0 }))
    }

    /// With a token for each word.
    pub fn transcription(text: &str) -> Transcription {
        let words = text.split_inclusive(' ').enumerate();
        let tokens = words.flat_map(|(index, word)| word.chars().map(move |_| index)).collect();
        Transcription { symbols: text.chars().collect(), tokens }
    }

    #[test]
    fn each_sound_is_timed_by_the_length_before_its_own() {
        let score = steady(&[14., 2., 3., 2., 9., 3., 2., 3., 12., 6., 1.], 200.0);
        let phones = score.phones(&transcription("bˈɑb sˈO."));
        let timed: Vec<_> = phones
            .iter()
            .map(|phone| (phone.sound, phone.word, (phone.seconds / FRAME_SECONDS).round() as u32))
            .collect();
        assert_eq!(
            timed,
            [
                (Pause, 0, 11),
                (Plosive, 0, 3),
                (Wide, 0, 5),
                (Plosive, 0, 9),
                (Hiss, 1, 5),
                (Round, 1, 3),
                (Pucker, 1, 6),
                (Pause, 1, 8),
                (Pause, 0, 7)
            ]
        );
    }

    #[test]
    fn phones_last_as_long_as_the_score_wherever_it_was_cut() {
        for text in [".", " ", "ˈ", "ːI", "ˈɑ ", " ˌA, ʃ ˈ"] {
            let score = steady(&vec![5.0; text.chars().count() + 2], 0.0);
            let seconds: f32 = score.phones(&transcription(text)).iter().map(|phone| phone.seconds).sum();
            assert!((seconds - score.seconds()).abs() < 1e-4, "{text}");
        }
    }

    #[test]
    fn a_stretched_span_keeps_its_melody() {
        let mut score = Score::new(&[1.0], [100.0, 130.0].into_iter().map(|hertz| Moment { hertz, energy: 0.0 }));
        score.stretch(0, 1);
        assert_eq!(
            score.spans[0].iter().map(|moment| moment.hertz.round()).collect::<Vec<_>>(),
            [100.0, 110.0, 120.0, 130.0]
        );
    }
}
