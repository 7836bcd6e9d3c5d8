//! The words we know, in each language. They are loaded from `data/` on first use.

mod inflect;
mod load;
mod pattern;

pub use inflect::Form;
pub use pattern::{Book, Match, is_in_noun};

use crate::tokens::Token;
use crate::{Framing, Gender, Loudness, Mood, Pace, Pause, Presence, Sound, Target, Transition, Verb, Weather};
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Spanish,
}

static ENGLISH: LazyLock<Lexicon> = LazyLock::new(|| {
    let files = [
        include_str!("../../data/en/words.txt"),
        include_str!("../../data/en/actions.txt"),
        include_str!("../../data/en/phrases.txt"),
    ];
    load::lexicon(Language::English, &files)
});

static SPANISH: LazyLock<Lexicon> = LazyLock::new(|| {
    let files = [
        include_str!("../../data/es/words.txt"),
        include_str!("../../data/es/actions.txt"),
        include_str!("../../data/es/phrases.txt"),
    ];
    load::lexicon(Language::Spanish, &files)
});

static FIRST_NAMES: LazyLock<HashMap<String, Option<Gender>>> =
    LazyLock::new(|| load::first_names(include_str!("../../data/names.txt")));

macro_rules! classes {
    ($($class:ident)+) => {
        /// A list in `words.txt`, where each is explained.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Class { $($class),+ }

        const CLASSES: &[(&str, Class)] = &[$((stringify!($class), Class::$class)),+];
    };
}

classes! {
    Determiner Indefinite Preposition Place Toward From Of With To Particle Adverb Adjective Negation Left Right Up Down Away Around
    Joiner And Meanwhile Relative Unreal Pronoun Nominative He She They Them That His Her Their It
    Title Abbreviation Female Male Person Anybody Creature Looks Prop Abstract Thing Seat Clitic
    Subordinate Sequence Aged Body Quality Handling Room Here Device Years Reflexive Accusative
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Classes(u64);

impl Classes {
    pub fn has(self, class: Class) -> bool {
        self.0 >> class as u32 & 1 == 1
    }

    pub fn of(class: Class) -> Self {
        Self(1 << class as u32)
    }

    pub fn with(mut self, class: Class) -> Self {
        self.add(class);
        self
    }

    fn add(&mut self, class: Class) {
        self.0 |= 1 << class as u32;
    }

    pub fn gender(self) -> Option<Gender> {
        [(Class::Female, Gender::Female), (Class::Male, Gender::Male)]
            .into_iter()
            .find_map(|(class, gender)| self.has(class).then_some(gender))
    }
}

/// What a phrase means. With nothing set, it is a figure of speech that only looks like one of the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sense {
    pub does: Option<Verb>,
    pub target: Option<Target>,
    pub prop: Option<String>,
    /// It is a movement even when it is the first we see of someone.
    pub moves: bool,
    /// Whether it is an entrance, an exit or neither depends on where the scene is and who is in it.
    pub way: Option<Way>,
    pub mood: Option<Mood>,
    pub pace: Option<Pace>,
    pub loudness: Option<Loudness>,
    pub pause: Option<Pause>,
    pub presence: Option<Presence>,
    pub sound: Option<Sound>,
    pub weather: Option<Weather>,
    pub framing: Option<Framing>,
    pub transition: Option<Transition>,
    pub group: Option<Group>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// "Walks into the kitchen", "goes inside".
    Into,
    /// "Follows her".
    After,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    They,
    Both,
    Everyone,
    Others,
    EachOther,
}

#[derive(Default)]
pub struct Lexicon {
    pub language: Language,
    words: HashMap<String, (Classes, Option<Form>)>,
    /// Words for ages: "nine" is 9, "thirties" 35.
    numbers: HashMap<String, u32>,
    /// "Dr" is "doctor".
    spelt_out: HashMap<String, String>,
    /// What a person does: "sits down".
    pub actions: Book,
    /// What may stand before the verb: "starts to".
    pub leads: Book,
    /// What may stand before the subject: "we see".
    pub openers: Book,
    /// What opens a sentence about another time or place: "in the photo", "yesterday".
    pub elsewhere: Book,
    /// What needs no person: "a knock", "silence", "her face falls".
    pub happenings: Book,
    /// How a thing is said or done: "wearily".
    pub manners: Book,
    /// Spoken words that give a mood away: "oh no".
    pub sayings: Book,
    pub groups: Book,
    pub shots: Book,
    pub transitions: Book,
    /// What opens words meant for the screen: "SUPER".
    pub titles: Book,
    /// Lines that are themselves meant for the screen: "THE END".
    pub cards: Book,
}

impl Language {
    pub fn lexicon(self) -> &'static Lexicon {
        match self {
            Language::English => &ENGLISH,
            Language::Spanish => &SPANISH,
        }
    }

    /// The language that knows more of the words, or this one if neither does.
    pub fn or_that_of(self, tokens: &[Token]) -> Language {
        let known = |language: Language| tokens.iter().filter(|token| language.lexicon().knows(&token.word)).count();
        let other = if self == Language::English { Language::Spanish } else { Language::English };
        if known(other) > known(self) { other } else { self }
    }
}

impl Lexicon {
    pub fn classify(&self, tokens: &mut [Token]) {
        let mut before = Token::default();
        for token in tokens {
            match self.words.get(&token.word) {
                Some(&known) => (token.classes, token.form) = known,
                None => (token.classes, token.form) = self.guess(&token.word, &before),
            }
            // "Un sobre" is an envelope, not "a on".
            if before.is(Class::Determiner) && token.is(Class::Prop) && token.is_grammar() {
                token.classes = Classes::of(Class::Prop);
            }
            (before.classes, before.possessive) = (token.classes, token.possessive);
        }
    }

    /// What the ending of a word that is in no list says about it.
    fn guess(&self, word: &str, before: &Token) -> (Classes, Option<Form>) {
        let ends_in =
            |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending) && word.len() > ending.len() + 2);
        let is_noun = before.opens_noun() || before.is(Class::His) || before.is(Class::Her);
        let none = Classes::default();
        match self.language {
            _ if first_name(word).is_some() => (none, None),
            Language::English if ends_in(&["ly"]) => (Classes::of(Class::Adverb), None),
            Language::English if ends_in(&["ing"]) && !is_noun => (none, Some(Form::Gerund)),
            Language::English if ends_in(&["y", "ed", "ing", "ful", "ous", "ish", "ive", "less"]) => {
                (Classes::of(Class::Quality), None)
            }
            Language::Spanish if ends_in(&["mente"]) => (Classes::of(Class::Adverb), None),
            Language::Spanish if ends_in(&["ando", "iendo", "ndose"]) => (none, Some(Form::Gerund)),
            Language::Spanish if before.is(Class::To) && ends_in(&["ar", "er", "ir", "rse", "rle", "rlo"]) => {
                (none, Some(Form::Infinitive))
            }
            _ => (none, None),
        }
    }

    pub fn knows(&self, word: &str) -> bool {
        self.words.contains_key(word)
            || [&self.manners, &self.happenings, &self.shots, &self.transitions].iter().any(|book| book.knows(word))
    }

    pub fn number(&self, word: &str) -> Option<u32> {
        self.numbers.get(word).copied()
    }

    pub fn spelt_out<'a>(&'a self, word: &'a str) -> &'a str {
        self.spelt_out.get(word).map_or(word, String::as_str)
    }
}

/// A word's classes in any language. Names and titles cross languages.
pub fn classes(word: &str) -> Classes {
    Classes(
        [&ENGLISH, &SPANISH]
            .iter()
            .filter_map(|lexicon| lexicon.words.get(word))
            .fold(0, |all, (classes, _)| all | classes.0),
    )
}

/// `Some` for a common first name, with the gender it usually has.
pub fn first_name(word: &str) -> Option<Option<Gender>> {
    FIRST_NAMES.get(word).copied()
}

pub fn is_abbreviation(word: &str) -> bool {
    classes(word).has(Class::Abbreviation)
}

/// Whether a sentence cannot well end on this word.
pub fn leads_on(word: &str) -> bool {
    let classes = classes(word);
    [Class::Determiner, Class::Preposition, Class::Joiner, Class::Title].into_iter().any(|class| classes.has(class))
        && !classes.has(Class::Particle)
}

/// Whether this word can be a sentence by itself, as "Silence" can.
pub fn is_stock_phrase(word: &str) -> bool {
    ENGLISH.happenings.knows(word) || SPANISH.happenings.knows(word)
}
