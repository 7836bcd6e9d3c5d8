//! What a name and an introduction say about a character, in English or Spanish.

use std::sync::LazyLock;

use rw_ink::Colour;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Gender, Role, age::age_in};

/// Some of a look's fields, as they are written in its document.
pub(super) type Fields = Map<String, Value>;

/// An introduction is a phrase; nothing past this many words is about the character.
const MOST_WORDS: usize = 80;
/// What follows one of these is worn, held or related to the character, and is not the character.
const LINKS: [&str; 14] =
    ["with", "in", "wearing", "of", "who", "holding", "carrying", "like", "to", "for", "con", "de", "en", "que"];
const JOINS: [&str; 3] = ["and", "y", "but"];
const DENIALS: [&str; 5] = ["no", "not", "without", "never", "sin"];
const TITLES: [&str; 8] = ["mr", "mrs", "ms", "miss", "dr", "agent", "detective", "officer"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vocabulary {
    /// Terms that are only a surname when they follow a title or a given name: MRS BAKER, SAM FOX.
    surnames: String,
    colours: Vec<ColourName>,
    terms: Vec<Term>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ColourName {
    words: String,
    colour: Colour,
    /// Red hair is not the red of a coat.
    hair: Option<Colour>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Term {
    words: String,
    sort: Sort,
    look: Fields,
    /// In place of `look` for a child, and for a woman or girl.
    child: Option<Fields>,
    female: Option<Fields>,
    /// In place of `look` in a castle.
    castle: Option<Fields>,
    /// The field that a colour beside this term sets.
    colours: Option<String>,
    gender: Option<Gender>,
    years: Option<u32>,
    pitch: Option<f64>,
}

/// Later sorts overrule earlier ones: a nurse in a red coat wears the coat.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sort {
    Machine,
    Animal,
    /// Says who the character is, so it counts in a name too.
    Who,
    /// Counts only beside a word for hair.
    Hair,
    #[default]
    Feature,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../art/words.json")).expect("the built-in casting words are valid")
});

#[derive(Default)]
pub(super) struct Brief {
    pub gender: Option<Gender>,
    pub years: Option<u32>,
    pub pitch: Option<f64>,
    pub machine: bool,
    pub animal: bool,
    /// What the look must have.
    pub fields: Fields,
}

#[derive(Default)]
struct Findings {
    terms: Vec<&'static Term>,
    /// Colours and denials, which overrule every term.
    outright: Fields,
    years: Option<u32>,
}

/// Lower-case words without accents (a tilde stays, to tell niña from Nina), with a comma wherever a clause ends.
pub(super) fn words(text: &str) -> Vec<String> {
    let plain = |letter: char| match "áàäâéèëêíìïîóòöôúùüû".chars().position(|accented| accented == letter)
    {
        Some(index) => char::from(b"aeiou"[index / 4]),
        None => letter,
    };
    let text: String = text.chars().take(MOST_WORDS * 12).flat_map(char::to_lowercase).map(plain).collect();
    let text = text.replace("n\u{303}", "ñ").replace(['\u{300}', '\u{301}', '\u{302}', '\u{308}'], "");
    let text = text.replace([',', ';', ':', '(', ')', '—'], " , ");
    text.split(|c: char| !c.is_alphanumeric() && c != ',')
        .filter(|word| !word.is_empty())
        .take(MOST_WORDS)
        .map(str::to_owned)
        .collect()
}

/// The length in words of the longest of `phrases` that `words` starts with.
fn matched(phrases: &str, words: &[String]) -> usize {
    let length = |phrase: &str| {
        let count = phrase.split(' ').count();
        if words.len() >= count && phrase.split(' ').eq(&words[..count]) { count } else { 0 }
    };
    phrases.split(", ").filter(|phrase| phrase.starts_with(&words[0])).map(length).max().unwrap_or(0)
}

fn colour_named(word: &String) -> Option<&'static ColourName> {
    VOCABULARY.colours.iter().find(|colour| matched(&colour.words, std::slice::from_ref(word)) > 0)
}

impl Findings {
    /// Reads one clause, a phrase at a time. A phrase ends at a linking or joining word.
    fn read(&mut self, clause: &[String], is_name: bool) {
        if !is_name {
            self.years = self.years.or(age_in(clause));
        }
        // In "the doctor's daughter", only what follows the owner is the character.
        let own = clause
            .iter()
            .position(|word| word == "s")
            .filter(|&at| at > 0 && !clause[..at].iter().any(|word| LINKS.contains(&&**word)));
        let clause = &clause[own.map_or(0, |at| at + 1)..];
        let about_hair = |from: usize| {
            let rest =
                clause[from..].iter().take_while(|word| !LINKS.contains(&&***word) && !JOINS.contains(&&***word));
            rest.chain(clause[..from].last())
                .any(|word| ["hair", "haired", "curls", "pelo", "cabello"].contains(&&**word))
        };
        let (mut is_subject, mut denied, mut dressed_in) = (true, false, false);
        let (mut colour, mut coloured): (Option<&ColourName>, Option<&str>) = (None, None);
        let (mut at, mut named) = (0, false);
        while at < clause.len() {
            let (word, rest) = (clause[at].as_str(), &clause[at..]);
            let applies = |term: &Term, length: usize| match term.sort {
                _ if named && matched(&VOCABULARY.surnames, rest) > 0 => false,
                Sort::Feature | Sort::Hair if is_name => false,
                Sort::Feature => true,
                Sort::Hair => about_hair(at),
                Sort::Machine => is_subject,
                // The "old" of "nine-year-old" says nothing, nor the "big" of "big coat".
                Sort::Who => {
                    is_subject
                        && !clause[..at].last().is_some_and(|last| last.starts_with("year"))
                        && !describes_a_thing(term, &rest[length..])
                }
                Sort::Animal => is_subject && rest[length..].first().is_none_or(ends_a_subject),
            };
            let found = VOCABULARY.terms.iter().map(|term| (matched(&term.words, rest), term));
            let best = found
                .filter(|&(length, term)| length > 0 && applies(term, length))
                .max_by_key(|&(length, term)| (length, term.sort));
            let is_known = best.is_some() || word == "the" || colour_named(&clause[at]).is_some();
            named |= is_name && (!is_known || TITLES.contains(&word));
            if let Some((length, term)) = best {
                self.note(term, denied);
                coloured = term.colours.as_deref().or(coloured);
                if let (Some(field), Some(name)) = (&term.colours, colour) {
                    self.paint(field, name);
                    colour = None;
                }
                at += length;
                continue;
            }
            if LINKS.contains(&word) || JOINS.contains(&word) {
                self.settle(colour.take(), coloured.take(), dressed_in);
                is_subject &= JOINS.contains(&word);
                (denied, dressed_in) = (false, ["in", "wearing", "de"].contains(&word));
            }
            denied |= DENIALS.contains(&word);
            colour = colour_named(&clause[at]).filter(|_| !is_name || rest.len() > 1).or(colour);
            at += 1;
        }
        self.settle(colour, coloured, dressed_in && clause.last().and_then(colour_named).is_some());
    }

    fn note(&mut self, term: &'static Term, denied: bool) {
        if !denied {
            return self.terms.push(term);
        }
        let removable =
            term.look.keys().filter(|field| ["glasses", "hat", "facialHair", "neckwear"].contains(&field.as_str()));
        self.outright.extend(removable.map(|field| (field.clone(), Value::Null)));
    }

    /// A colour with no noun after it belongs to the one before ("abrigo rojo"), or else to the clothes ("in red").
    fn settle(&mut self, colour: Option<&ColourName>, last_field: Option<&str>, dressed_in: bool) {
        if let (Some(name), Some(field)) = (colour, last_field.or(dressed_in.then_some("top"))) {
            self.paint(field, name);
        }
    }

    fn paint(&mut self, field: &str, name: &ColourName) {
        let colour = name.hair.filter(|_| field == "hairColour").unwrap_or(name.colour);
        // Plum features would vanish into black fur.
        let colour = if field == "skin" && colour.luma() < 0.3 { colour.mix(Colour::WHITE, 0.2) } else { colour };
        self.outright.entry(field).or_insert(colour.to_string().into());
    }
}

fn ends_a_subject(word: &String) -> bool {
    LINKS.contains(&&**word) || colour_named(word).is_some() || word.parse::<u32>().is_ok()
}

/// Whether an adjective of size or age is followed by something worn.
fn describes_a_thing(term: &Term, rest: &[String]) -> bool {
    let rest = &rest[rest.iter().take_while(|word| colour_named(word).is_some()).count()..];
    let is_thing = |next: &Term| {
        next.sort == Sort::Feature
            && next.colours.is_some()
            && !next.look.contains_key("hair")
            && matched(&next.words, rest) > 0
    };
    term.gender.is_none() && !rest.is_empty() && !rest[0].ends_with("ed") && VOCABULARY.terms.iter().any(is_thing)
}

impl Brief {
    pub fn colour(&self, field: &str) -> Option<Colour> {
        Colour::deserialize(self.fields.get(field)?).ok()
    }

    pub fn of(role: &Role) -> Self {
        let mut found = Findings::default();
        for (text, is_name) in [(role.introduction, false), (role.name, true)] {
            words(text).split(|word| word == ",").for_each(|clause| found.read(clause, is_name));
        }
        let Findings { mut terms, outright, years } = found;
        let gender = role.pronouns.or_else(|| terms.iter().find_map(|term| term.gender));
        let whiskers = terms.iter().any(|term| term.look.get("facialHair").is_some_and(Value::is_string));
        let gender = gender.or(whiskers.then_some(Gender::Male));
        let years = years.or_else(|| terms.iter().find_map(|term| term.years));
        let pitch = terms.iter().find_map(|term| term.pitch);
        let is = |sort| terms.iter().any(|term| term.sort == sort);
        let (machine, animal) = (is(Sort::Machine), is(Sort::Animal));
        // Within a sort, what is said first wins.
        terms.reverse();
        terms.sort_by_key(|term| term.sort);
        let mut fields = Fields::new();
        for term in terms {
            let for_child = term.child.as_ref().filter(|_| years.is_some_and(|years| years < super::TEENAGE));
            fields.extend(
                for_child
                    .or(term.castle.as_ref().filter(|_| role.setting == "castle"))
                    .or(term.female.as_ref().filter(|_| gender == Some(Gender::Female)))
                    .unwrap_or(&term.look)
                    .clone(),
            );
        }
        fields.extend(outright);
        Self { gender, years, pitch, machine, animal, fields }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Look;

    #[test]
    fn every_term_asks_for_a_valid_look() {
        for term in &VOCABULARY.terms {
            let tinted = term.colours.iter().map(|field| (field.clone(), "#123456".into())).collect();
            for fields in [&term.child, &term.female, &term.castle].into_iter().flatten().chain([&term.look, &tinted]) {
                let look = Look::from_json(&Value::Object(fields.clone()).to_string());
                assert!(look.is_ok(), "{}: {look:?}", term.words);
            }
        }
    }
}
