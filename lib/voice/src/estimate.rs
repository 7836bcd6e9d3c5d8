//! A line's timing from its text alone.

use crate::performance::join_phones;
use crate::text::{self, Token};
use crate::{Line, Timing, phones};

/// A close guess at how the line will be spoken. It starts no process and reads no file.
pub fn estimate(line: &Line) -> Timing {
    if let Some(speech) = &line.recorded {
        return speech.timing.clone();
    }
    let (language, speed) = (line.spoken_language(), line.speed());
    let phrases = text::phrases(&line.text, language, speed);
    if phrases.is_empty() {
        return Timing::pause(speed);
    }
    let guesses = phrases.iter().map(|phrase| {
        let mut phones = phones::from_spelling(phrase, language.is_english());
        // Speakers slow down as they finish.
        let slow_from = phones.len().saturating_sub(3);
        for (index, phone) in phones.iter_mut().enumerate() {
            phone.seconds *= if index >= slow_from { 1.5 } else { 0.93 } / speed;
        }
        phones
    });
    let tokens: Vec<&Token> = phrases.iter().flat_map(|phrase| &phrase.tokens).collect();
    Timing::new(&tokens, &join_phones(&phrases, guesses, speed), &[])
}
