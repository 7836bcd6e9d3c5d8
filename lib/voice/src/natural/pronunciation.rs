//! From an English phrase to Kokoro's phoneme symbols.
//!
//! Our own short list of words comes first, then the dictionary, then espeak-ng.

use std::ops::Range;

use deunicode::deunicode;
use misaki_rs::Lexicon;
use misaki_rs::lexicon::TokenContext;

use super::dictionary::{self, Dictionary};
use super::model;
use crate::catalogue::Accent;
use crate::text::Phrase;
use crate::{Error, espeak};

const OWN_WORDS: &str = include_str!("words.txt");

/// misaki's degrees of stress: for a word with a capital, and to make even a small word stand out.
const CAPITALISED: f64 = 0.5;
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

/// One of the words that a token is read as.
struct Word {
    text: String,
    token: usize,
    mark: Option<char>,
}

pub(super) fn pronounce(phrase: &Phrase, dictionary: &mut Dictionary, accent: Accent) -> Result<Transcription, Error> {
    let words = words_of(phrase);
    let written: Vec<String> = words.iter().map(|word| word.text.chars().chain(word.mark).collect()).collect();
    let tags = dictionary.tags(&written.join(" "));
    let lexicon = dictionary.words(accent);

    // Backwards, because a word's sound may depend on the next.
    let mut sounds = vec![String::new(); words.len()];
    for (index, word) in words.iter().enumerate().rev() {
        let next = words.get(index + 1).filter(|_| word.mark.is_none());
        let context = dictionary::context(next.map(|next| (&*next.text, &*sounds[index + 1])));
        let tag = if word.text == "A" && word.mark.is_some() { "NN" } else { &tags[index] };
        let stressed = phrase.tokens[word.token].drawn_out || phrase.stresses(word.token);
        let plain = sounds_of(&word.text, tag, &context, lexicon)?;
        sounds[index] = lexicon.apply_stress(&plain, stressed.then_some(STRONGEST));
    }

    let mut transcription = Transcription::default();
    for (index, (word, sounds)) in words.iter().zip(sounds).enumerate() {
        let known = sounds.chars().filter(|&symbol| model::is_sound(symbol));
        let space = (index + 1 < words.len()).then_some(' ');
        transcription.symbols.extend(known.chain(word.mark).chain(space));
        transcription.tokens.resize(transcription.symbols.len(), word.token);
    }
    Ok(transcription)
}

/// At least one for each token, and the last has a mark.
fn words_of(phrase: &Phrase) -> Vec<Word> {
    let mut words = Vec::new();
    for (index, token) in phrase.tokens.iter().enumerate() {
        let mut own: Vec<&str> = token.spoken.split_whitespace().collect();
        let last = own.pop().unwrap_or("-");
        let word = |text: &str, mark| Word { text: text.to_owned(), token: index, mark };
        // There are commas within a telephone number or a stammer.
        words.extend(own.into_iter().map(|text| match text.strip_suffix(',') {
            Some(text) => word(text, Some(',')),
            None => word(text, None),
        }));
        let closing = (index + 1 == phrase.tokens.len()).then_some(if phrase.runs_on { ',' } else { '.' });
        words.push(word(last, token.mark.or(closing)));
    }
    words
}

fn sounds_of(word: &str, tag: &str, context: &TokenContext, lexicon: &Lexicon) -> Result<String, Error> {
    let is_plural = word.starts_with(char::is_lowercase) && word.ends_with("és");
    let stem = word.strip_suffix("'s").or(word.strip_suffix('s').filter(|_| is_plural));
    if let Some(sounds) = listed_or_foreign(stem.unwrap_or(word))? {
        return Ok(if stem.is_some() { lexicon.append_s(&sounds) } else { sounds });
    }
    let plain = deunicode(word);
    if !plain.contains(char::is_alphanumeric) {
        return Ok(String::new());
    }
    let stress = plain.starts_with(char::is_uppercase).then_some(CAPITALISED);
    if let Some((sounds, _)) = lexicon.get_word(&plain, tag, stress, Some(context)) {
        return Ok(sounds);
    }
    if plain.contains('-') {
        let tag_of = |part: &str| if part.len() == 1 && part != "a" { "NN" } else { tag };
        return plain.split('-').map(|part| sounds_of(part, tag_of(part), context, lexicon)).collect();
    }
    Ok(nearest(&espeak::transcribe(&plain.replace(['[', ']'], ""), "en-us")?).replace('ɾ', "T"))
}

/// How a word goes if it is on our list, or if its accents tell where it is from.
fn listed_or_foreign(word: &str) -> Result<Option<String>, Error> {
    let word = word.to_lowercase();
    let entry = deunicode(&word) + " ";
    if let Some(sounds) = OWN_WORDS.lines().find_map(|line| line.strip_prefix(&entry)) {
        return Ok(Some(sounds.to_owned()));
    }
    let language = match ACCENTS.iter().find(|(letters, _)| word.contains(|c| letters.contains(c))) {
        None => return Ok(None),
        // Andrés, Belén and Pérez have only an accent that French has too.
        Some((_, "fr-fr")) if ["és", "én", "ez"].iter().any(|end| word.ends_with(end)) => SPANISH,
        Some((_, language)) => language,
    };
    // The flap is an r in these languages, though a t in English.
    Ok(Some(nearest(&espeak::transcribe(&word, language)?.replace('ɾ', "r").replace('ð', "d"))))
}

fn nearest(ipa: &str) -> String {
    NEAREST.iter().fold(ipa.trim().to_owned(), |ipa, (from, to)| ipa.replace(from, to))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Language, text};

    /// One test, because the dictionary takes seconds to load unoptimised.
    #[test]
    fn words_are_pronounced_as_a_reader_would() {
        let mut dictionary = Dictionary::new();
        let mut transcribe = |text, accent| {
            let phrases = text::phrases(text, Language::default(), 1.0);
            pronounce(&phrases[0], &mut dictionary, accent).unwrap()
        };
        let wrong: Vec<_> = [
            ("I read it; I will read it", "ˌI ɹˈɛd ɪt; ˌI wɪl ɹˈid ɪt."),
            ("The egg, the hen; I used to.", "ði ˈɛɡ, ðə hˈɛn; ˌI jˈust tu."),
            ("Niamh's résumés, Inés and Dvořák", "nˈivz ɹAzumˈAz, inˈɛs ænd dvˈOɹɑk."),
            ("Plan A: a UFO at 7am?", "plˈæn ˈA: ɐ jˈuˈɛfˈO æt sˈɛvən ˈAˈɛm?"),
            ("It's YOU, Blorvak, ugh!", "ˌɪts jˈu, blˈɔɹvæk, ˈʌɡ!"),
            ("W-what, 555-0100", "wˈʌ, wˌʌt, fˈIv fˈIv fˈIv, ˈO wˈʌn ˈO ˈO."),
            ("[cat](/dog/)", "kˈæt dˈɔɡ."),
        ]
        .into_iter()
        .map(|(text, right)| (String::from_iter(transcribe(text, Accent::American).symbols), right))
        .filter(|(sounds, right)| sounds != right)
        .collect();
        assert!(wrong.is_empty(), "{wrong:#?}");

        for text in ["x ﷽ 語, ٣", "a,,b -1- --x", "ß'S 's's", "q, ,q ² ⑤ ǅ", "\u{345}a ª 0,5"] {
            let odd = transcribe(text, Accent::American);
            assert_eq!(model::ids(&odd.symbols).len(), odd.tokens.len() + 2, "{text}");
        }

        let british = transcribe("Bath, $2", Accent::British);
        assert_eq!(String::from_iter(&british.symbols), "bˈɑːθ, tˈuː dˈɒləz.");
        assert_eq!(british.tokens, [[0; 7].as_slice(), &[1; 12]].concat());
    }

    #[test]
    fn our_own_words_use_only_the_models_symbols() {
        let entries = OWN_WORDS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        for (word, sounds) in entries.map(|entry| entry.split_once(' ').unwrap()) {
            assert!(word.is_ascii() && sounds.chars().all(model::is_sound), "{word}");
        }
    }

    #[test]
    fn a_transcription_is_halved_at_punctuation_or_a_space_if_it_has_any() {
        let head = |text: &str| {
            let symbols: Vec<char> = text.chars().collect();
            String::from_iter(Transcription { tokens: vec![0; symbols.len()], symbols }.halves().0.symbols)
        };
        assert_eq!(head("aa bb, cc dd ee ff"), "aa bb, ");
        assert_eq!(head("aaaa bbbbbbb"), "aaaa ");
        assert_eq!(head("aabb"), "aa");
    }
}
