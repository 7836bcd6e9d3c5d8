//! From a phrase to Kokoro's phoneme symbols.
//!
//! English comes from misaki, the dictionary the model was trained with, which tells "I read it" from "to read".
//! Words it lacks, and the other languages, come from espeak-ng.

use misaki_rs::G2P;
use misaki_rs::fallback::{Fallback, FallbackError};

use super::model;
use crate::text::Phrase;
use crate::{Error, Language, espeak};

/// espeak-ng's pairs of symbols that Kokoro writes as one.
const LIGATURES: [(&str, &str); 8] = [
    ("aɪ", "I"),
    ("aʊ", "W"),
    ("eɪ", "A"),
    ("oʊ", "O"),
    ("ɔɪ", "Y"),
    ("dʒ", "ʤ"),
    ("tʃ", "ʧ"),
    ("\n", ", "),
];

/// What else differs in the model's American English.
#[rustfmt::skip]
const AMERICAN: [(&str, &str); 12] = [
    ("ɜːɹ", "ɜɹ"), ("ɜː", "ɜɹ"), ("ɚ", "əɹ"), ("ː", ""), ("ɐ", "ə"), ("e", "A"), ("o", "ɔ"), ("r", "ɹ"), ("x", "k"), ("ɾ", "T"), ("ʔ", "t"),
    ("ʲ", ""),
];

pub(crate) fn speaks(language: Language) -> bool {
    ["en-us", "es", "fr-fr", "it", "pt-br"].contains(&language.espeak_name())
}

pub(crate) struct Pronouncer(G2P);

impl Pronouncer {
    pub fn new() -> Self {
        Self(G2P::with_fallback(misaki_rs::Language::EnglishUS, Some(Box::new(Espeak))))
    }

    /// Only symbols that the model knows, with a space between words and punctuation at the end.
    pub fn pronounce(&self, phrase: &Phrase, language: Language) -> Result<Vec<char>, Error> {
        let mut symbols = if language.is_english() {
            self.0.g2p(&phrase.spoken()).map_err(|cause| Error::Espeak(cause.to_string()))?.0
        } else {
            rewritten(
                espeak::transcribe(&phrase.spoken(), language.espeak_name())?.trim(),
                &LIGATURES,
            )
        };
        symbols.truncate(symbols.trim_end().len());
        if !symbols.ends_with(['.', '!', '?', '…', ',', ';', ':', '—']) {
            symbols.push(phrase.tokens.last().and_then(|token| token.mark).unwrap_or(','));
        }
        Ok(symbols.chars().filter(|&symbol| model::symbol_id(symbol).is_some()).collect())
    }
}

struct Espeak;

impl Fallback for Espeak {
    fn phonemize(&self, word: &str) -> Result<String, FallbackError> {
        let ipa = espeak::transcribe(word, "en-us").map_err(|cause| FallbackError::Espeak {
            word: word.to_owned(),
            error: cause.to_string(),
        })?;
        Ok(rewritten(&rewritten(ipa.trim(), &LIGATURES), &AMERICAN))
    }
}

fn rewritten(ipa: &str, rules: &[(&str, &str)]) -> String {
    rules.iter().fold(ipa.to_owned(), |ipa, (from, to)| ipa.replace(from, to))
}
