//! Speech sounds, grouped by what the mouth does and what the signal looks like.

use crate::text::Phrase;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sound {
    /// The vowel of "father".
    Wide,
    /// The vowels of "bed" and "cup".
    Open,
    /// The vowels of "see" and "sit".
    Narrow,
    /// The vowels of "law" and "her".
    Round,
    /// The vowel of "too".
    Pucker,
    /// p, b
    Plosive,
    /// m
    Hum,
    /// f, v
    Bite,
    /// t, d, k, g
    Stop,
    /// s, z, sh, ch, th
    Hiss,
    /// h
    Breath,
    /// n, ng, r, y
    Murmur,
    L,
    W,
    Pause,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Phone {
    pub sound: Sound,
    pub stressed: bool,
    /// The index of the token it belongs to.
    pub word: usize,
    pub seconds: f32,
}

impl Phone {
    /// It belongs to no word, whatever its `word` says.
    pub fn pause(seconds: f32) -> Self {
        Self { sound: Sound::Pause, stressed: false, word: 0, seconds }
    }
}

impl Sound {
    pub fn is_vowel(self) -> bool {
        matches!(self, Self::Wide | Self::Open | Self::Narrow | Self::Round | Self::Pucker)
    }

    /// The sounds of one symbol of the IPA, or of Kokoro's shorthand for diphthongs. None for a diacritic.
    pub fn of_symbol(symbol: char) -> &'static [Self] {
        use Sound::*;
        match symbol {
            'a' | 'ɑ' | 'æ' => &[Wide],
            'e' | 'ɛ' | 'ʌ' | 'ə' | 'ɐ' | 'ɤ' => &[Open],
            'i' | 'ɪ' | 'ɨ' | 'ᵻ' | 'ɯ' | 'ᵊ' => &[Narrow],
            'o' | 'ɔ' | 'ɒ' | 'ɜ' | 'ɚ' | 'ø' | 'œ' | 'ɵ' => &[Round],
            'u' | 'ʊ' | 'y' | 'ʉ' | 'ʏ' => &[Pucker],
            'A' => &[Open, Narrow],
            'I' => &[Wide, Narrow],
            'W' => &[Wide, Pucker],
            'Y' => &[Round, Narrow],
            'O' | 'Q' => &[Round, Pucker],
            'p' | 'b' | 'β' => &[Plosive],
            'm' | 'ɱ' => &[Hum],
            'f' | 'v' | 'ʋ' | 'ɸ' => &[Bite],
            't' | 'd' | 'k' | 'g' | 'ɡ' | 'c' | 'q' | 'ʔ' | 'ʈ' | 'ɖ' | 'ɟ' => &[Stop],
            's' | 'z' | 'ʃ' | 'ʒ' | 'θ' | 'ʧ' | 'ʤ' | 'ɕ' | 'ʑ' | 'ʂ' | 'ʐ' | 'ç' | 'ʦ' | 'ʣ' | 'S' => {
                &[Hiss]
            }
            'h' | 'x' | 'χ' | 'ħ' | 'ɦ' => &[Breath],
            'n' | 'ŋ' | 'ɲ' | 'ɳ' | 'ɴ' | 'r' | 'ɹ' | 'ɾ' | 'ɻ' | 'ʁ' | 'ʀ' | 'j' | 'ʝ' | 'ð' | 'ɣ' | 'T' => {
                &[Murmur]
            }
            'l' | 'ɫ' | 'ɭ' | 'ʎ' | 'ɬ' => &[L],
            'w' | 'ɥ' => &[W],
            ',' | ';' | ':' | '—' | '…' | '.' | '!' | '?' => &[Pause],
            _ => &[],
        }
    }

    /// Seconds, in ordinary speech.
    fn usual_length(self, stressed: bool) -> f32 {
        match self {
            Self::Pause => 0.16,
            Self::Hiss | Self::Bite => 0.085,
            _ if self.is_vowel() && stressed => 0.125,
            _ => 0.065,
        }
    }
}

/// The phones of a transcription, at their usual lengths. Each line of it is a clause, with a pause before the next.
pub(crate) fn from_ipa(ipa: &str) -> Vec<Phone> {
    from_symbols(&ipa.trim().replace('\n', ", ").chars().collect::<Vec<_>>()).0
}

/// The phones, numbered by the transcription's own words, and the index of the symbol that each comes from.
pub(crate) fn from_symbols(symbols: &[char]) -> (Vec<Phone>, Vec<usize>) {
    let (mut phones, mut owners) = (Vec::<Phone>::new(), Vec::new());
    let (mut stress_ahead, mut word) = (false, 0);
    for (index, &symbol) in symbols.iter().enumerate() {
        match (symbol, phones.last_mut()) {
            ('ˈ', _) => stress_ahead = true,
            ('ː', Some(last)) => last.seconds *= 1.25,
            (' ', Some(last)) => word = last.word + 1,
            _ => {}
        }
        for &sound in Sound::of_symbol(symbol) {
            let stressed = sound.is_vowel() && std::mem::take(&mut stress_ahead);
            phones.push(Phone { sound, stressed, word, seconds: sound.usual_length(stressed) });
            owners.push(index);
        }
    }
    (phones, owners)
}

/// A guess at a phrase's phones from its letters, in any script.
pub(crate) fn from_spelling(phrase: &Phrase, english: bool) -> Vec<Phone> {
    let mut phones = Vec::new();
    for (word, token) in phrase.tokens.iter().enumerate() {
        let latin = deunicode::deunicode(&token.spoken).to_lowercase();
        let mut ipa = String::new();
        for part in latin.split(|c: char| !c.is_ascii_alphabetic() && c != '\'') {
            if part.len() > 3 || token.emphatic || token.mark.is_some() {
                ipa.push('ˈ');
            }
            ipa += &sound_out(part, english);
        }
        ipa.extend(token.mark.filter(|_| word + 1 < phrase.tokens.len()));
        let stretch = |phone: &Phone| if token.drawn_out && phone.stressed { 4.0 } else { 1.0 };
        phones.extend(from_ipa(&ipa).into_iter().map(|phone| Phone {
            word,
            seconds: phone.seconds * stretch(&phone),
            ..phone
        }));
    }
    phones
}

fn sound_out(word: &str, english: bool) -> String {
    #[rustfmt::skip]
    const ENGLISH: &[(&str, &str)] = &[
        ("igh", "I"), ("gh", ""), ("tion", "ʃən"), ("the", "ðe"), ("th", "θ"),
        ("or", "ɔ"), ("ph", "f"), ("wh", "w"), ("ck", "k"), ("ng", "ŋ"), ("qu", "kw"), ("you", "jU"),
        ("ee", "i"), ("ea", "i"), ("oo", "U"), ("ou", "W"), ("ow", "O"), ("ai", "A"), ("ay", "A"), ("er", "ɚ"), ("u", "ʌ"), ("U", "u"),
    ];
    let silent_e = english && word.len() > 3 && word.ends_with('e') && !word.ends_with("ee");
    let mut letters: Vec<char> = word[..word.len() - usize::from(silent_e)].chars().collect();
    letters.dedup_by(|a, b| a == b && !"eo".contains(*a));
    let word = String::from_iter(letters).replace("sh", "ʃ").replace("ch", "ʧ").replace("zh", "ʒ").replace('x', "ks");
    let rules = if english { ENGLISH } else { &[] };
    rules.iter().fold(word, |word, (letters, sound)| word.replace(letters, sound)).replace('y', "i")
}

/// Renumbers phones from a transcription's words to the phrase's tokens.
pub(crate) fn assign_words(phones: &mut [Phone], phrase: &Phrase, english: bool) {
    let tokens = phrase.tokens.iter().enumerate();
    let owners: Vec<usize> =
        tokens.flat_map(|(index, token)| token.spoken.split_whitespace().map(move |_| index)).collect();
    if phones.last().is_some_and(|last| last.word + 1 == owners.len()) {
        phones.iter_mut().for_each(|phone| phone.word = owners[phone.word]);
    } else {
        // espeak-ng runs small words together, and makes several of a number.
        phones.iter_mut().for_each(|phone| phone.word = 0);
        line_up(phones, &from_spelling(phrase, english));
    }
}

/// Gives each phone the word of the guessed phone that it matches, by least edit distance.
fn line_up(phones: &mut [Phone], guessed: &[Phone]) {
    const GAP: u32 = 2;
    let mismatch = |a: Sound, b: Sound| match (a, b) {
        _ if a == b => 0,
        (Sound::Pause, _) | (_, Sound::Pause) => 5,
        _ if a.is_vowel() && b.is_vowel() => 1,
        _ if a.is_vowel() || b.is_vowel() => 4,
        _ => 2,
    };
    let mut cost = vec![vec![0; guessed.len() + 1]; phones.len() + 1];
    for i in 0..=phones.len() {
        for j in 0..=guessed.len() {
            cost[i][j] = match (i, j) {
                (0, _) | (_, 0) => (i + j) as u32 * GAP,
                _ => (cost[i - 1][j - 1] + mismatch(phones[i - 1].sound, guessed[j - 1].sound))
                    .min(cost[i - 1][j].min(cost[i][j - 1]) + GAP),
            };
        }
    }
    let (mut i, mut j) = (phones.len(), guessed.len());
    while i > 0 && j > 0 {
        phones[i - 1].word = guessed[j - 1].word;
        if cost[i][j] == cost[i - 1][j - 1] + mismatch(phones[i - 1].sound, guessed[j - 1].sound) {
            (i, j) = (i - 1, j - 1);
        } else if cost[i][j] == cost[i - 1][j] + GAP {
            i -= 1;
        } else {
            j -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Language, text};

    #[test]
    fn a_stress_mark_falls_on_the_next_vowel_only() {
        let phones: Vec<_> = from_ipa("ˈmaɪ").iter().map(|phone| (phone.sound, phone.stressed)).collect();
        assert_eq!(phones, [(Sound::Hum, false), (Sound::Wide, true), (Sound::Narrow, false)]);
    }

    #[test]
    fn words_run_together_in_a_transcription_are_told_apart() {
        let phrase = &text::phrases("Of the people, for the bees", Language::default(), 1.0)[0];
        let mut phones = from_ipa("ʌvðə pˈiːpəl\nfɚðə bˈiːz");
        assign_words(&mut phones, phrase, true);
        let words: Vec<usize> = phones.iter().map(|phone| phone.word).collect();
        assert_eq!(words, [0, 0, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 5, 5, 5]);
    }
}
