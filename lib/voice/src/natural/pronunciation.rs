//! From an English phrase to Kokoro's phoneme symbols.
//!
//! Most words come from misaki, the dictionary the model was trained with, which tells "I read it" from "to read".
//! Our own short list comes before it, and espeak-ng after.

use std::ops::Range;

use deunicode::deunicode;
use misaki_rs::fallback::{Fallback, FallbackError};
use misaki_rs::{G2P, Lexicon};

use super::model;
use crate::catalogue::Accent;
use crate::text::{Phrase, Token};
use crate::{Error, espeak};

const OWN_WORDS: &str = include_str!("words.txt");

/// misaki's degree of stress that makes even a small word stand out.
const STRONGEST: f64 = 2.0;
/// That of Latin America, whose names English speakers do not lisp.
const SPANISH: &str = "es-419";

/// Accented letters, and espeak-ng's name for the language they suggest. The first that a word has decides.
const ACCENTS: [(&str, &str); 7] = [
    ("łńśźżąęć", "pl"),
    ("čřšžěů", "cs"),
    ("ãõ", "pt-br"),
    ("áíóúñ", SPANISH),
    ("äöüß", "de"),
    ("åø", "nb"),
    ("éèêàâîôûç", "fr-fr"),
];

/// From the IPA, of any language, to the nearest sounds of the model's American English. In order.
#[rustfmt::skip]
const NEAREST: &[(&str, &str)] = &[
    ("aɪ", "I"), ("aʊ", "W"), ("eɪ", "A"), ("oʊ", "O"), ("ɔɪ", "Y"), ("dʒ", "ʤ"), ("tʃ", "ʧ"), ("ɜːɹ", "ɜɹ"), ("ɜː", "ɜɹ"), ("ɚ", "əɹ"),
    ("oːɹ", "ɔɹ"), ("ː", ""), ("\u{303}", "n"), ("a", "ɑ"), ("ɐ", "ə"), ("e", "A"), ("o", "O"), ("y", "u"), ("ø", "ɜ"), ("œ", "ɜ"),
    ("ɨ", "ɪ"), ("r", "ɹ"), ("ʁ", "ɹ"), ("ɹɹ", "ɹ"), ("x", "h"), ("ç", "h"), ("ɲ", "nj"), ("ʎ", "j"), ("ʝ", "j"), ("β", "b"), ("ɣ", "ɡ"),
    ("ɕ", "ʃ"), ("ʔ", "t"), ("ʲ", ""), ("\n", " "),
];

/// Only symbols that the model knows, with a space between words and punctuation at the end.
#[derive(Default)]
pub(super) struct Transcription {
    pub symbols: Vec<char>,
    /// For each symbol, the index of the token it belongs to.
    pub tokens: Vec<usize>,
}

impl Transcription {
    /// Cut near the middle: after punctuation or between words, if that is possible.
    pub fn halves(&self) -> (Self, Self) {
        let length = self.symbols.len();
        let awkwardness = |&cut: &usize| {
            let penalty = match self.symbols[..cut] {
                [.., mark, ' '] if !mark.is_alphabetic() => 0,
                [.., ' '] => length / 4,
                _ => length / 2,
            };
            cut.abs_diff(length / 2) + penalty
        };
        let cut = (1..length).min_by_key(awkwardness).unwrap_or(1);
        let part = |range: Range<usize>| Self {
            symbols: self.symbols[range.clone()].to_vec(),
            tokens: self.tokens[range].to_vec(),
        };
        (part(0..cut), part(cut..length))
    }
}

pub(super) struct Pronouncer {
    dictionary: G2P,
    accent: Accent,
    /// The other accent's words, once they have been needed.
    spare: Option<Lexicon>,
}

impl Pronouncer {
    pub fn new() -> Self {
        let dictionary = G2P::with_fallback(misaki_rs::Language::EnglishUS, Some(Box::new(Espeak)));
        Self { dictionary, accent: Accent::American, spare: None }
    }

    pub fn pronounce(&mut self, phrase: &Phrase, accent: Accent) -> Result<Transcription, Error> {
        self.take_accent(accent);
        let mut found = self.look_up(phrase)?.into_iter();
        let mut transcription = Transcription::default();
        for (index, token) in phrase.tokens.iter().enumerate() {
            let mut words = Vec::new();
            for (word, found) in token.spoken.split_whitespace().zip(&mut found) {
                let sounds = self.own_sounds(word, token)?.unwrap_or(found);
                let stress = (token.drawn_out || phrase.stresses(index)).then_some(STRONGEST);
                let mut sounds = self.dictionary.lexicon.apply_stress(&sounds, stress);
                sounds.retain(model::is_sound);
                // As within a telephone number or a stammer.
                sounds.extend(word.ends_with(',').then_some(','));
                words.push(sounds);
            }
            let is_last = index + 1 == phrase.tokens.len();
            let mark = token.mark.or(is_last.then_some(if phrase.runs_on { ',' } else { '.' }));
            transcription
                .symbols
                .extend(words.join(" ").chars().chain(mark).chain((!is_last).then_some(' ')));
            transcription.tokens.resize(transcription.symbols.len(), index);
        }
        Ok(transcription)
    }

    fn take_accent(&mut self, accent: Accent) {
        if accent != self.accent {
            let british = || Lexicon::new(misaki_rs::Language::EnglishGB);
            let words = self.spare.take().unwrap_or_else(british);
            self.spare = Some(std::mem::replace(&mut self.dictionary.lexicon, words));
            self.accent = accent;
        }
    }

    /// The dictionary's sounds for each spoken word. It sees the whole phrase, to tell a noun from a verb.
    fn look_up(&self, phrase: &Phrase) -> Result<Vec<String>, Error> {
        let plain = |word| {
            Some(deunicode(word).replace([' ', '[', ']'], "")).filter(|plain| !plain.is_empty())
        };
        let words: Vec<String> = phrase
            .spoken()
            .split_whitespace()
            .map(|word| plain(word).unwrap_or("-".into()))
            .collect();
        let (_, pieces) = self
            .dictionary
            .g2p(&words.join(" "))
            .map_err(|cause| Error::Espeak(cause.to_string()))?;
        let words = pieces.split_inclusive(|piece| !piece.whitespace.is_empty());
        Ok(words
            .map(|pieces| pieces.iter().filter_map(|piece| piece.phonemes.as_deref()).collect())
            .collect())
    }

    /// How a word goes, where we know better than the dictionary.
    fn own_sounds(&self, word: &str, token: &Token) -> Result<Option<String>, Error> {
        let is_plural = word.starts_with(char::is_lowercase) && word.ends_with("és");
        let stem = word.strip_suffix("'s").or(word.strip_suffix('s').filter(|_| is_plural));
        match stem {
            Some(stem) => {
                Ok(listed_or_foreign(stem)?.map(|sounds| self.dictionary.lexicon.append_s(&sounds)))
            }
            None if word == "A" && token.mark.is_some() => Ok(Some("ˈA".to_owned())),
            None => listed_or_foreign(word),
        }
    }
}

/// How a word goes if it is on our list, or if its accents tell where it is from.
fn listed_or_foreign(word: &str) -> Result<Option<String>, Error> {
    let word = word.to_lowercase();
    let entry = deunicode(&word) + " ";
    if let Some(sounds) = OWN_WORDS.lines().find_map(|line| line.strip_prefix(&entry)) {
        return Ok(Some(sounds.to_owned()));
    }
    let language = match ACCENTS.iter().find(|(letters, _)| word.contains(|c| letters.contains(c)))
    {
        None => return Ok(None),
        // Andrés, Belén and Pérez have only an accent that French has too.
        Some((_, "fr-fr")) if ["és", "én", "ez"].iter().any(|end| word.ends_with(end)) => SPANISH,
        Some((_, language)) => language,
    };
    // The flap is an r in these languages, though a t in English.
    Ok(Some(nearest(&espeak::transcribe(&word, language)?.replace('ɾ', "r").replace('ð', "d"))))
}

struct Espeak;

impl Fallback for Espeak {
    fn phonemize(&self, word: &str) -> Result<String, FallbackError> {
        let failed = |cause: Error| FallbackError::Espeak {
            word: word.to_owned(),
            error: cause.to_string(),
        };
        Ok(nearest(&espeak::transcribe(word, "en-us").map_err(failed)?).replace('ɾ', "T"))
    }
}

fn nearest(ipa: &str) -> String {
    NEAREST.iter().fold(ipa.trim().to_owned(), |ipa, (from, to)| ipa.replace(from, to))
}
