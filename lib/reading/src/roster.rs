//! The characters of a script, and the names they answer to.

use crate::lexicon::{self, Class, Language, Lexicon};
use crate::tokens::{self, Token};
use crate::{Character, Gender, Who};
use std::collections::HashMap;

/// Past this many bytes, nothing more is added to a description.
const LONGEST_DESCRIPTION: usize = 300;
const MOST_WORDS: usize = 60;
const OLDEST: u32 = 120;

/// A name in a form that ignores case, accents and punctuation: `Mrs. Okafor` and `MRS OKAFOR` are both `mrs-okafor`.
pub fn identity(name: &str) -> String {
    let key = key(&tokens::tokenise(name, 0));
    if key.is_empty() { name.trim().to_owned() } else { key }
}

pub fn key(tokens: &[Token]) -> String {
    let words = tokens
        .iter()
        .filter(|token| !token.is_mark())
        .map(|token| if token.word == "él" { "el" } else { token.word.as_str() });
    words.collect::<Vec<_>>().join("-")
}

/// How we came to believe a character's gender, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    FirstName,
    Pronoun,
    Stated,
}

#[derive(Default)]
pub struct Roster {
    characters: Vec<(Character, Evidence)>,
    by_key: HashMap<String, Who>,
    /// Single words that stand for someone: "okafor" for MRS. OKAFOR, "baker" for one introduced as a baker.
    by_word: HashMap<String, Vec<Who>>,
}

impl Roster {
    /// The character of this name, who is added if new.
    pub fn admit(&mut self, name: &str) -> Who {
        let key = identity(name);
        if let Some(&who) = self.by_key.get(&key) {
            return who;
        }
        let who = Who(self.characters.len());
        let character =
            Character { key: key.clone(), name: name.to_owned(), description: String::new(), age: None, gender: None };
        self.characters.push((character, Evidence::None));
        for word in key.split('-').filter(|word| word.len() > 2) {
            self.call(who, word);
        }
        // In "OTTO'S MOTHER" the last word tells.
        if let Some(gender) = key.rsplit('-').find_map(|word| lexicon::classes(word).gender()) {
            self.learn_gender(who, gender, Evidence::Stated);
        } else if let Some(gender) = key.split('-').find_map(lexicon::first_name).flatten() {
            self.learn_gender(who, gender, Evidence::FirstName);
        }
        self.by_key.insert(key, who);
        who
    }

    /// Lets one word stand for a character. Only the first few who share a word are kept.
    pub fn call(&mut self, who: Who, word: &str) {
        let bearers = self.by_word.entry(word.to_owned()).or_default();
        if bearers.len() < 8 && !bearers.contains(&who) {
            bearers.push(who);
        }
    }

    /// Learns from a fuller name than the cue: after "CAPTAIN ADA LANG", both "Ada" and "the captain" are LANG.
    pub fn learn_name(&mut self, who: Who, name: &str, lexicon: &Lexicon) {
        for token in tokens::tokenise(name, 0).iter().take_while(|token| token.word != "(") {
            let word = lexicon.spelt_out(&token.word);
            let classes = lexicon::classes(word);
            if !token.has_capital() || lexicon.knows(word) && !classes.has(Class::Title) {
                continue;
            }
            if let Some(gender) = classes.gender() {
                self.learn_gender(who, gender, Evidence::Stated);
            } else if let Some(gender) = lexicon::first_name(word).flatten() {
                self.learn_gender(who, gender, Evidence::FirstName);
            }
            if word.len() > 2 {
                self.call(who, word);
            }
        }
    }

    /// Whether a cue names a machine, which is never "he" or "she" unless the script says so.
    pub fn is_device(&self, who: Who) -> bool {
        let (character, evidence) = &self.characters[who.0];
        *evidence == Evidence::None
            && character.key.rsplit('-').next().is_some_and(|word| lexicon::classes(word).has(Class::Device))
    }

    pub fn is_old(&self, who: Who) -> bool {
        let Character { age, key, description, .. } = self.get(who);
        let words = tokens::tokenise(&format!("{key} {description}"), 0);
        let is_aged = |token: &Token| lexicon::classes(&token.word).has(Class::Aged);
        age.map_or_else(|| words.iter().any(is_aged), |age| age >= 60)
    }

    pub fn is_empty(&self) -> bool {
        self.characters.is_empty()
    }

    pub fn named(&self, key: &str) -> Option<Who> {
        self.by_key.get(key).copied()
    }

    pub fn called(&self, word: &str) -> &[Who] {
        self.by_word.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn get(&self, who: Who) -> &Character {
        &self.characters[who.0].0
    }

    /// Whether they could be of this gender, unless a reason at least as strong as `doubting` says otherwise.
    pub fn may_be(&self, who: Who, gender: Gender, doubting: Evidence) -> bool {
        let (character, evidence) = &self.characters[who.0];
        *evidence < doubting || character.gender == Some(gender)
    }

    pub fn learn_gender(&mut self, who: Who, gender: Gender, evidence: Evidence) {
        let (character, known) = &mut self.characters[who.0];
        if evidence > *known {
            (character.gender, *known) = (Some(gender), evidence);
        }
    }

    pub fn describe(&mut self, who: Who, words: &str, language: Language) {
        let character = &mut self.characters[who.0].0;
        let words = words.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>().join(" ");
        if character.description.len() >= LONGEST_DESCRIPTION || character.description.contains(&words) {
            return;
        }
        if !character.description.is_empty() {
            let goes_on = words.split(' ').next().is_some_and(|first| lexicon::classes(first).has(Class::Preposition));
            character.description += if goes_on { " " } else { ", " };
        }
        character.description += &words;

        let mut tokens = tokens::tokenise(&words, 0);
        language.lexicon().classify(&mut tokens);
        character.age = character.age.or_else(|| age(&tokens, language));
        // The nouns of "a woman with her son" and "her father's daughter" are not all about her.
        for phrase in tokens.split(Token::is_mark) {
            for token in
                phrase.iter().take_while(|token| !token.is(Class::Preposition)).filter(|token| !token.possessive)
            {
                if let Some(gender) = token.classes.gender() {
                    self.learn_gender(who, gender, Evidence::Stated);
                }
                if token.is(Class::Person) || token.is(Class::Creature) {
                    self.call(who, &token.word);
                }
            }
        }
    }

    pub fn finish(self) -> Vec<Character> {
        self.characters.into_iter().map(|(character, _)| character).collect()
    }
}

/// "70", "30s", "late 40's", "in her sixties", "9-year-old", but not "2 hats".
pub fn age(tokens: &[Token], language: Language) -> Option<u32> {
    tokens.iter().enumerate().find_map(|(at, token)| {
        let number = token.word.trim_end_matches(char::is_alphabetic);
        let Some(years) = number.parse::<u32>().ok().filter(|&years| years <= OLDEST) else {
            return age_in_words(tokens, at, language.lexicon());
        };
        let counts_years = |next: &Token| {
            next.is_grammar() || next.is(Class::Looks) || next.is(Class::Person) || next.case != tokens::Case::Lower
        };
        match &token.word[number.len()..] {
            "s" => Some(within_decade(years + 5, &tokens[..at])),
            "" if token.possessive => Some(within_decade(years + 5, &tokens[..at])),
            "" | "ish" | "yo" => tokens.get(at + 1).is_none_or(counts_years).then_some(years),
            _ => None,
        }
    })
}

/// "Forty-two", "nine years old", "sixties", "setenta y dos años", but not "three days of stubble".
fn age_in_words(tokens: &[Token], at: usize, lexicon: &Lexicon) -> Option<u32> {
    let first = lexicon.number(&tokens[at].word)?;
    if tokens[at].is(Class::Years) {
        return Some(within_decade(first, &tokens[..at]));
    }
    let mut rest = tokens[at + 1..].iter().filter(|token| token.word != "y").peekable();
    let units = rest.peek().and_then(|next| lexicon.number(&next.word)).filter(|&units| units < 10);
    let is_alone = at == 0 || tokens[at - 1].is_mark() || first >= 20;
    let is_age = match rest.nth(usize::from(units.is_some())) {
        Some(next) => next.is(Class::Years) || next.is_mark() && is_alone,
        None => is_alone,
    };
    is_age.then_some(first + units.unwrap_or(0))
}

fn within_decade(middle: u32, before: &[Token]) -> u32 {
    match before.last().map(|token| token.word.as_str()) {
        Some("early") => middle - 3,
        Some("late") => middle + 3,
        _ => middle,
    }
}
