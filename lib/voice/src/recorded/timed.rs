//! A reading that comes with the time of each letter, as a cloud voice's does.

use super::align::Guide;
use super::{BadTake, MAX_TAKE_SECONDS, file};
use crate::dsp::{self, seconds_of};
use crate::phones::{Phone, Sound};
use crate::{Line, Timing, level, wav};

const SHORTEST_PHONE: f32 = 0.001;

/// Makes a take's file from 16-bit samples at our rate, and when each character of `line` begins and ends.
pub fn from_timestamps(pcm: &[u8], line: &Line, times: &[(f32, f32)]) -> Result<Vec<u8>, BadTake> {
    let mut samples: Vec<f32> =
        pcm.as_chunks().0.iter().map(|bytes| wav::from_pcm(i16::from_le_bytes(*bytes))).collect();
    let seconds = seconds_of(samples.len());
    if samples.is_empty() {
        return Err(BadTake::Damaged("PCM"));
    } else if seconds > MAX_TAKE_SECONDS as f32 {
        return Err(BadTake::TooLong);
    }
    let guide = Guide::read(line)?;
    let mut letters = letter_times(&line.text, times, seconds).into_iter();
    let (mut phones, mut now) = (Vec::new(), 0.0);
    for (word, token) in guide.tokens().into_iter().enumerate() {
        let own: Vec<_> =
            letters.by_ref().take(token.written.chars().filter(|c| c.is_alphanumeric()).count()).collect();
        let Some(((start, _), (_, end))) = own.first().zip(own.last()) else { continue };
        let start = start.max(now).min(seconds);
        let end = end.max(start).min(seconds);
        // The draft voice knows the word's sounds and their proportions; the timestamps say where it lies.
        let sounds = guide.phones().iter().filter(|phone| phone.word == word && phone.sound != Sound::Pause);
        let usual: f32 = sounds.clone().map(|phone| phone.seconds).sum();
        if usual > SHORTEST_PHONE && end > start {
            phones.extend((start > now).then(|| Phone::pause(start - now)));
            phones.extend(sounds.map(|phone| Phone { seconds: phone.seconds * (end - start) / usual, ..*phone }));
            now = end;
        }
    }
    phones.push(Phone::pause((seconds - now).max(SHORTEST_PHONE)));
    let timing = Timing { seconds, ..Timing::new(&guide.tokens(), &phones, &dsp::levels(&samples)) };
    level::level_line(&mut samples, 0.0);
    Ok(file::write(&samples, &timing))
}

/// Without a time for every character, the pace is taken to be even.
fn letter_times(text: &str, times: &[(f32, f32)], seconds: f32) -> Vec<(f32, f32)> {
    let count = text.chars().count();
    let even = |index: usize| index as f32 * seconds / count as f32;
    let time = |index: usize| if times.len() == count { times[index] } else { (even(index), even(index + 1)) };
    text.chars().enumerate().filter(|(_, letter)| letter.is_alphanumeric()).map(|(index, _)| time(index)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Mouth, Voice, replay};

    #[test]
    fn words_and_lips_fall_where_the_timestamps_say() {
        let line = Line::new("Oh, mama", Voice::default());
        let times = [(0.1, 0.2), (0.2, 0.4), (0.4, 0.5), (0.5, 1.0), (1.0, 1.2), (1.2, 1.4), (1.4, 1.6), (1.6, 1.9)];
        let hum: Vec<f32> = (0..dsp::length_of(2.0)).map(|index| 0.3 * (index as f32 / 20.0).sin()).collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, from_timestamps(&wav::pcm(&hum), &line, &times).unwrap()).unwrap();

        let timing = replay(file.path(), &[(&line, 0.0)]).unwrap().remove(0).timing;

        let tenths: Vec<_> =
            timing.words.iter().flat_map(|word| [word.start, word.end]).map(|at| (at * 10.0).round()).collect();
        assert_eq!((tenths, timing.seconds), (vec![1.0, 4.0, 10.0, 19.0], 2.0));
        assert_eq!([0.7, 1.03].map(|at| timing.mouth_at(at)), [Mouth::X, Mouth::A]);
    }
}
