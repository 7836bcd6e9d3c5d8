//! A take on disk: an ordinary WAV with one more chunk, `lips`, which holds its timing as JSON.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use super::MAX_TAKE_SECONDS;
use crate::dsp::{length_of, seconds_of};
use crate::{Clip, Line, Mouth, MouthCue, Speech, Timing, Word, estimate, wav};

/// The length of a WAV's header before the first chunk that is not its format, and of a chunk's own header.
const FORMAT_END: usize = 36;
const CHUNK_HEADER: usize = 8;
const LIPS: &[u8] = b"lips";
const MAX_TIMING_BYTES: usize = 1 << 20;
/// Seconds of an actor's pause that stay on each side of a cut.
const BREATH: f32 = 0.1;

pub(super) fn write(samples: &[f32], timing: &Timing) -> Vec<u8> {
    let mut json = serde_json::to_vec(timing).expect("plain data always serializes");
    json.resize(json.len().next_multiple_of(2), b' ');
    let mut bytes = wav::file(samples);
    bytes.splice(FORMAT_END..FORMAT_END, [LIPS, &(json.len() as u32).to_le_bytes(), &json].concat());
    let length = (bytes.len() - CHUNK_HEADER) as u32;
    bytes[4..CHUNK_HEADER].copy_from_slice(&length.to_le_bytes());
    bytes
}

/// The timing, and where the samples begin. The file may have come in anybody's pack.
fn read(path: &Path) -> io::Result<(Timing, usize)> {
    let not_a_take = || io::Error::other("it is not a take's file");
    let (mut file, mut header) = (File::open(path)?, [0; FORMAT_END + CHUNK_HEADER]);
    file.read_exact(&mut header).map_err(|_| not_a_take())?;
    let size = u32::from_le_bytes(*header.last_chunk().expect("the header is longer than that")) as usize;
    if !header[FORMAT_END..].starts_with(LIPS) || size > MAX_TIMING_BYTES {
        return Err(not_a_take());
    }
    let mut json = vec![0; size];
    file.read_exact(&mut json).map_err(|_| not_a_take())?;
    let timing: Timing = serde_json::from_slice(&json).map_err(|_| not_a_take())?;

    let start = header.len() + size + CHUNK_HEADER;
    let is_whole = (1..=length_of(MAX_TAKE_SECONDS as f32 + 1.0)).contains(&length_of(timing.seconds))
        && file.metadata()?.len() == (start + 2 * length_of(timing.seconds)) as u64;
    let word_times = timing.words.iter().flat_map(|word| [word.start, word.accent, word.end]);
    let is_in_order = [0.0].into_iter().chain(word_times).chain([timing.seconds + BREATH]).is_sorted()
        && timing.mouths.is_sorted_by_key(|cue| cue.at);
    if is_whole && is_in_order && !timing.words.is_empty() { Ok((timing, start)) } else { Err(not_a_take()) }
}

pub fn timing_of_take(path: &Path) -> io::Result<Timing> {
    Ok(read(path)?.0)
}

/// The take at `path`, cut into a speech for each of the `parts` in which its line is staged.
///
/// A part comes with the seconds that the director leaves before it, and as much is dropped from the actor's own pause there.
pub fn replay(path: &Path, parts: &[(&Line, f32)]) -> io::Result<Vec<Speech>> {
    let (whole, first_byte) = read(path)?;
    let written: Vec<Vec<Word>> = parts.iter().map(|(line, _)| estimate(line).words).collect();
    let mut timed = as_now_written(&whole.words, written.concat()).into_iter();
    let words: Vec<Vec<Word>> = written.iter().map(|part| timed.by_ref().take(part.len()).collect()).collect();

    let (mut speeches, mut start) = (Vec::new(), 0.0);
    for (index, own) in words.iter().enumerate() {
        let said = own.last().map_or(start, |word| word.end.max(start));
        let (end, next_start) = match words[index + 1..].iter().flatten().next() {
            Some(next) => {
                let (middle, gap) = ((said + next.start.max(said)) / 2.0, next.start - said);
                let dropped = (gap - 2.0 * BREATH).clamp(0.0, parts[index + 1].1);
                (middle - dropped / 2.0, middle + dropped / 2.0)
            }
            None => (whole.seconds, whole.seconds),
        };
        let samples = length_of(start.min(whole.seconds))..length_of(end.min(whole.seconds));
        let clip = Clip::within(path, first_byte + 2 * samples.start, samples.len());
        let timing = excerpt(&whole, own, seconds_of(samples.start)..seconds_of(samples.end));
        speeches.push(Speech { timing, clip, fallback: None });
        start = next_start;
    }
    Ok(speeches)
}

/// Gives today's words, whose punctuation may have changed, the times of the recorded words that have their letters.
fn as_now_written(recorded: &[Word], written: Vec<Word>) -> Vec<Word> {
    let ends = |words: &[Word]| -> Vec<usize> {
        let letters =
            words.iter().map(|word| word.text.chars().filter(|letter| letter.is_alphanumeric()).count().max(1));
        let run_on = |total: &mut usize, letters| {
            *total += letters;
            Some(*total)
        };
        letters.scan(0, run_on).collect()
    };
    let (then, now) = (ends(recorded), ends(&written));
    let holding = |letter: usize| &recorded[then.partition_point(|&end| end <= letter).min(recorded.len() - 1)];
    let starts = [0].into_iter().chain(now.iter().copied());
    let retimed = |((word, start), &end): ((Word, usize), &usize)| Word {
        text: word.text,
        end: holding(end - 1).end,
        ..holding(start).clone()
    };
    written.into_iter().zip(starts).zip(&now).map(retimed).collect()
}

fn excerpt(whole: &Timing, words: &[Word], span: Range<f32>) -> Timing {
    let (seconds, moved) = (span.end - span.start, |at: f32| at.clamp(span.start, span.end) - span.start);
    let inside = whole.mouths.iter().filter(|cue| span.start < cue.at && cue.at < span.end);
    let mut mouths = vec![MouthCue { at: 0.0, mouth: whole.mouth_at(span.start) }];
    mouths.extend(inside.map(|cue| MouthCue { at: moved(cue.at), ..*cue }));
    mouths.push(MouthCue { at: seconds, mouth: Mouth::X });
    mouths.dedup_by_key(|cue| cue.mouth);
    let word = |word: &Word| Word {
        text: word.text.clone(),
        start: moved(word.start),
        end: moved(word.end),
        stress: word.stress.clamp(0.0, 1.0),
        accent: moved(word.accent),
    };
    Timing { seconds, mouths, words: words.iter().map(word).collect() }
}
