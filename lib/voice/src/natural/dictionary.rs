//! misaki's word lists, which the model was trained with, and the tagger that tells "I read it" from "to read".
//!
//! Its `G2P` would join these for us, but it also holds a second, unused tagger, of some 40 MB.

use misaki_rs::lexicon::TokenContext;
use misaki_rs::spacy_tagger::{Tagger, hash_string};
use misaki_rs::spacy_tokenizer::{SpacyTokenizer, Token};
use misaki_rs::{Language, Lexicon, norms};

use crate::catalogue::Accent;

pub(super) struct Dictionary {
    tokenizer: SpacyTokenizer,
    tagger: Tagger,
    /// Of one accent only: a list takes 40 MB to keep, and a moment to load.
    words: Option<(Accent, Lexicon)>,
}

impl Dictionary {
    pub fn new() -> Self {
        Self { tokenizer: SpacyTokenizer::new(), tagger: Tagger::load(), words: None }
    }

    pub fn words(&mut self, accent: Accent) -> &Lexicon {
        let language = match accent {
            Accent::American => Language::EnglishUS,
            Accent::British => Language::EnglishGB,
        };
        self.words.take_if(|(loaded, _)| *loaded != accent);
        &self.words.get_or_insert_with(|| (accent, Lexicon::new(language))).1
    }

    /// The part of speech of each word between spaces.
    pub fn tags(&self, text: &str) -> Vec<String> {
        let pieces = self.tokenizer.tokenize(text);
        let describe = |piece: &Token| {
            let norm = piece.norm.clone().unwrap_or_else(|| norms::norm_of(&piece.text, hash_string));
            (piece.text.clone(), norm, !piece.whitespace.is_empty())
        };
        let tags = self.tagger.tag(&pieces.iter().map(describe).collect::<Vec<_>>());
        let begins_a_word = |index: usize| index == 0 || !pieces[index - 1].whitespace.is_empty();
        (0..pieces.len()).filter(|&index| begins_a_word(index)).map(|index| tags[index].to_owned()).collect()
    }
}

/// What a word needs to know of the next, as in "thee apple" and "I yoost to". There is no next word before punctuation.
pub(super) fn context(next: Option<(&str, &str)>) -> TokenContext {
    const VOWELS: &str = "AIOQWYaiuæɑɒɔəɛɜɪʊʌᵻɐᵊ";
    let first_sound = next.and_then(|(_, sounds)| sounds.chars().find(|sound| !"ˈˌ".contains(*sound)));
    TokenContext {
        future_vowel: first_sound.map(|sound| VOWELS.contains(sound)),
        future_to: next.is_some_and(|(word, _)| word == "to"),
    }
}
