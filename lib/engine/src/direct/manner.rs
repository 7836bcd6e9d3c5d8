//! How a phrase is said: with what face, how fast, how loud, and in how many breaths.

use rw_cast::Expression;
use rw_reading::{Loudness, Mood, Pace, Phrase, Verb};

/// A longer speech is said in pieces of about this many words, so that the camera can cut between them.
const PIECE_WORDS: usize = 14;

pub(super) fn expression(mood: Mood) -> Expression {
    match mood {
        Mood::Neutral => Expression::Neutral,
        Mood::Happy => Expression::Happy,
        Mood::Laugh => Expression::Laugh,
        Mood::Sad => Expression::Sad,
        Mood::Angry => Expression::Angry,
        Mood::Surprised => Expression::Surprised,
        Mood::Worried => Expression::Worried,
        Mood::Sceptical => Expression::Sceptical,
        Mood::Smug => Expression::Smug,
        Mood::Tired => Expression::Tired,
    }
}

pub(super) fn voice_pace(piece: &Phrase) -> f32 {
    match (piece.pace, piece.mood) {
        (Pace::Slow, _) => 0.84,
        (Pace::Fast, _) => 1.15,
        (Pace::Normal, Mood::Sad | Mood::Tired) => 0.92,
        (Pace::Normal, Mood::Angry | Mood::Surprised | Mood::Worried) => 1.05,
        (Pace::Normal, _) => 1.0,
    }
}

pub(super) fn loudness(loudness: Loudness) -> rw_voice::Loudness {
    match loudness {
        Loudness::Whisper => rw_voice::Loudness::Whisper,
        Loudness::Soft => rw_voice::Loudness::Soft,
        Loudness::Normal => rw_voice::Loudness::Normal,
        Loudness::Loud => rw_voice::Loudness::Loud,
        Loudness::Shout => rw_voice::Loudness::Shout,
    }
}

/// Dual dialogue cannot wait for parentheticals, so each side is said straight through.
pub(super) fn in_one_breath(phrases: &[Phrase]) -> Phrase {
    let texts: Vec<&str> = phrases.iter().map(|phrase| phrase.text.as_str()).filter(|text| !text.is_empty()).collect();
    let beats =
        phrases.iter().flat_map(|phrase| &phrase.beats).filter(|beat| beat.does != Verb::Exit).cloned().collect();
    Phrase { text: texts.join(" "), beats, ..phrases.first().cloned().unwrap_or_default() }
}

/// Cuts a long phrase at the ends of sentences, or failing that of clauses, or failing that anywhere.
pub(super) fn pieces(phrase: &Phrase) -> Vec<Phrase> {
    let words: Vec<&str> = phrase.text.split_whitespace().collect();
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (index, word) in words.iter().enumerate() {
        let (length, left) = (index + 1 - start, words.len() - index - 1);
        let last = word.trim_end_matches(['"', '”', '’', ')']);
        let is_title = last.len() <= 4 && last.starts_with(char::is_uppercase);
        let ends_sentence = last.ends_with(['!', '?', '…']) || (last.ends_with('.') && !is_title);
        let breaks = (ends_sentence && length >= PIECE_WORDS)
            || (last.ends_with([',', ';']) && length >= 2 * PIECE_WORDS)
            || length >= 4 * PIECE_WORDS;
        if left == 0 || (breaks && left >= PIECE_WORDS / 2) {
            let stressed =
                phrase.stressed.iter().filter(|word| (start..=index).contains(word)).map(|word| word - start).collect();
            let (pause, beats) = if start == 0 { (phrase.pause, phrase.beats.clone()) } else { (None, Vec::new()) };
            let Phrase { mood, pace, loudness, to, .. } = *phrase;
            pieces.push(Phrase {
                text: words[start..=index].join(" "),
                pause,
                mood,
                pace,
                loudness,
                to,
                beats,
                stressed,
            });
            start = index + 1;
        }
    }
    if pieces.is_empty() { vec![phrase.clone()] } else { pieces }
}
