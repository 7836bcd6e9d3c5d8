//! Which language a script, or one line of it, is in.

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use whatlang::Lang::{self, *};
use whatlang::{Detector, Script};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&str", from = "String")]
pub struct Language(Lang);

/// By its ISO 639-3 code.
impl From<Language> for &str {
    fn from(language: Language) -> Self {
        language.0.code()
    }
}

impl From<String> for Language {
    fn from(code: String) -> Self {
        Lang::from_code(code).map_or_else(Self::default, Self)
    }
}

/// The languages we speak, with espeak-ng's name for each.
#[rustfmt::skip]
const SPOKEN: &[(Lang, &str)] = &[
    (Eng, "en-us"), (Spa, "es"), (Fra, "fr-fr"), (Deu, "de"), (Ita, "it"), (Por, "pt-br"), (Rus, "ru"), (Ukr, "uk"), (Afr, "af"),
    (Amh, "am"), (Ara, "ar"), (Aze, "az"), (Bel, "be"), (Ben, "bn"), (Bul, "bg"), (Cat, "ca"), (Ces, "cs"), (Cmn, "cmn"), (Cym, "cy"),
    (Dan, "da"), (Ell, "el"), (Epo, "eo"), (Est, "et"), (Fin, "fi"), (Guj, "gu"), (Heb, "he"), (Hin, "hi"), (Hrv, "hr"), (Hun, "hu"),
    (Hye, "hy"), (Ind, "id"), (Jpn, "ja"), (Kan, "kn"), (Kat, "ka"), (Kor, "ko"), (Lat, "la"), (Lav, "lv"), (Lit, "lt"), (Mal, "ml"),
    (Mar, "mr"), (Mkd, "mk"), (Mya, "my"), (Nep, "ne"), (Nld, "nl"), (Nob, "nb"), (Ori, "or"), (Pan, "pa"), (Pes, "fa"), (Pol, "pl"),
    (Ron, "ro"), (Sin, "si"), (Slk, "sk"), (Slv, "sl"), (Srp, "sr"), (Swe, "sv"), (Tam, "ta"), (Tel, "te"), (Tha, "th"), (Tur, "tr"),
    (Urd, "ur"), (Uzb, "uz"), (Vie, "vi"),
];

/// A line of dialogue is too short for letter statistics, but it is full of words like these.
const TELLTALES: &[(Lang, &str)] = &[
    (
        Eng,
        "the you i it is and to of that what this not are have we my your for with he she they yes be do don't it's i'm hello how",
    ),
    (
        Spa,
        "el los las qué por favor sí está estás estoy hola gracias pero muy yo usted cómo dónde buenos buenas días señor aquí una y es",
    ),
    (Fra, "je vous nous est les et pas oui bonjour merci c'est une suis avec pour très mais où ça ne"),
    (Deu, "ich und nicht das ist der sie wir ein eine nein danke bitte guten bist mit wie haben"),
    (Ita, "che sono è ciao grazie buongiorno perché questo molto cosa sei gli della di stai"),
    (Por, "não você obrigado obrigada olá é eu uma muito isso bom tudo bem são"),
];

/// More text than this changes no verdict.
const SAMPLE_CHARACTERS: usize = 20_000;

impl Default for Language {
    fn default() -> Self {
        Self(Eng)
    }
}

impl Language {
    /// The language of a script, from all its dialogue. English when the text does not tell.
    pub fn of(dialogue: &str) -> Self {
        let sample: String = dialogue.nfkc().take(SAMPLE_CHARACTERS).collect();
        let detector = Detector::with_allowlist(SPOKEN.iter().map(|&(lang, _)| lang).collect());
        let Some(guess) = detector.detect(&sample) else { return Self::default() };
        let telltale = telltale(&sample, 1);
        Self(match guess.script() {
            Script::Latin if guess.is_reliable() && sample.len() > 200 => guess.lang(),
            Script::Latin => telltale.or(guess.is_reliable().then(|| guess.lang())).unwrap_or(Eng),
            _ if guess.is_reliable() => guess.lang(),
            Script::Cyrillic if sample.contains(['і', 'ї', 'є']) => Ukr,
            Script::Cyrillic => Rus,
            Script::Arabic => Ara,
            Script::Devanagari => Hin,
            _ => guess.lang(),
        })
    }

    /// This language, unless the line is plainly in another.
    pub(crate) fn for_line(self, text: &str) -> Self {
        match whatlang::detect_script(&text.nfkc().collect::<String>()) {
            Some(Script::Mandarin) if self.0 == Jpn => self,
            Some(script) if !script.langs().contains(&self.0) => Self::of(text),
            Some(Script::Latin) if TELLTALES.iter().any(|&(lang, _)| lang == self.0) => {
                telltale(text, 2).map_or(self, Self)
            }
            _ => self,
        }
    }

    pub(crate) fn is_english(self) -> bool {
        self.0 == Eng
    }

    pub(crate) fn espeak_name(self) -> &'static str {
        SPOKEN.iter().find(|&&(lang, _)| lang == self.0).map_or("en-us", |&(_, name)| name)
    }
}

/// The language whose telltale words lead by `margin` and make up a fifth of the text.
fn telltale(text: &str, margin: usize) -> Option<Lang> {
    let text = text.to_lowercase().replace('’', "'");
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphabetic() && c != '\'').filter(|word| !word.is_empty()).collect();
    let votes = |lang, list: &str| {
        let marks = if lang == Spa { 2 * text.matches(['¿', '¡']).count() } else { 0 };
        marks + words.iter().filter(|&word| list.split(' ').any(|known| known == *word)).count()
    };
    let mut tally: Vec<(usize, Lang)> = TELLTALES.iter().map(|&(lang, list)| (votes(lang, list), lang)).collect();
    tally.sort_by_key(|&(votes, _)| std::cmp::Reverse(votes));
    let (most, leader) = tally[0];
    (most >= tally[1].0 + margin && most * 5 >= words.len()).then_some(leader)
}

/// The language's name in English.
impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.eng_name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_scripts_are_recognised() {
        for (dialogue, name) in [
            ("Panic. A canal. Four tiers.", "English"),
            ("Pip.", "English"),
            ("...", "English"),
            ("Hola, ¿qué tal?", "Spanish"),
            ("Buenos días, señora.", "Spanish"),
            ("Bonjour, je suis en retard.", "French"),
            ("Ich habe den Schlüssel nicht.", "German"),
            ("Привет!", "Russian"),
            ("こんにちは", "Japanese"),
            ("Nie wiem, gdzie są moje klucze, ale myślę, że zostawiłem je wczoraj w samochodzie.", "Polish"),
        ] {
            assert_eq!(Language::of(dialogue).to_string(), name, "{dialogue}");
        }
    }

    #[test]
    fn a_line_leaves_the_scripts_language_only_when_it_is_plainly_in_another() {
        let (english, spanish) = (Language(Eng), Language(Spa));
        assert_eq!(spanish.for_line("No."), spanish);
        assert_eq!(english.for_line("Gracias, Otto."), english);
        assert_eq!(english.for_line("We met in Los Angeles, then Las Vegas."), english);
        assert_eq!(english.for_line("¿Dónde está la llave?"), spanish);
        assert_eq!(english.for_line("Спасибо."), Language(Rus));
        assert_eq!(spanish.for_line("What is this?"), english);
    }
}
