//! Phrases with gaps, and finding the one that fits best. `data/README.md` gives their notation.

use super::{Class, Form, Sense};
use crate::tokens::Token;
use std::collections::HashMap;
use std::ops::Range;

/// The most words a gap takes.
const LONGEST_GAP: usize = 7;
const MOST_SKIPPED_ADVERBS: usize = 3;

pub enum Slot {
    /// One of these words, which are sorted.
    Words { words: Vec<String>, optional: bool },
    /// `<own>`: "his", "Otto's".
    Owner,
    /// `<who>`
    Person,
    /// `<prop>`
    Prop,
    /// `<verb>`: an infinitive.
    Verb,
    /// `<doing>`
    Gerund,
    /// `<se>`: the verb is reflexive. It takes no word.
    Reflexive,
    /// `..`: any few words of one noun phrase, or none.
    Gap,
    /// `$`: no object follows.
    Intransitive,
    /// `.`: nothing but adverbs follows.
    End,
}

/// Patterns, filed under each word that can start them.
#[derive(Default)]
pub struct Book {
    patterns: Vec<(Vec<Slot>, Sense)>,
    starting_with: HashMap<String, Vec<usize>>,
}

pub struct Match<'a> {
    pub sense: &'a Sense,
    pub range: Range<usize>,
    pub prop: Option<Range<usize>>,
    pub person: Option<usize>,
    /// How much of the pattern was fixed rather than a gap.
    score: usize,
}

impl Book {
    pub fn add(&mut self, first: Vec<String>, rest: Vec<Slot>, sense: Sense) {
        for word in first {
            self.starting_with.entry(word).or_default().push(self.patterns.len());
        }
        self.patterns.push((rest, sense));
    }

    pub fn knows(&self, word: &str) -> bool {
        self.starting_with.contains_key(word)
    }

    /// The most exact pattern that starts at a token. Of equals, the first in the file.
    pub fn at(&self, tokens: &[Token], at: usize) -> Option<Match<'_>> {
        let candidates = self.starting_with.get(&tokens.get(at)?.word)?.iter().map(|&index| &self.patterns[index]);
        let fits = candidates.filter_map(|(slots, sense)| {
            let mut found = Match { sense, range: at..at + 1, prop: None, person: None, score: 0 };
            fit(slots, tokens, at + 1, &mut found).then_some(found)
        });
        fits.min_by_key(|found| std::cmp::Reverse(found.score))
    }

    /// Every pattern in the tokens, from left to right, without overlaps.
    pub fn within<'a>(&'a self, tokens: &[Token]) -> impl Iterator<Item = Match<'a>> {
        let mut from = 0;
        std::iter::from_fn(move || {
            let found = (from..tokens.len()).find_map(|at| self.at(tokens, at))?;
            from = found.range.end;
            Some(found)
        })
    }
}

/// Whether the slots fit from `at` on. `found` is filled in only if they do.
fn fit(slots: &[Slot], tokens: &[Token], at: usize, found: &mut Match) -> bool {
    let Some((slot, later)) = slots.split_first() else {
        found.range.end = at;
        return true;
    };
    let adverbs = tokens[at..].iter().take(MOST_SKIPPED_ADVERBS).take_while(|token| token.is(Class::Adverb)).count();
    let mut one = |fits: &dyn Fn(&Token) -> bool| {
        (at..=at + adverbs).find(|&at| tokens.get(at).is_some_and(fits) && fit(later, tokens, at + 1, found))
    };
    let next = tokens.get(at + adverbs).filter(|next| !next.is_mark());
    let score = match slot {
        Slot::Words { words, optional } => match one(&|token| words.binary_search(&token.word).is_ok()) {
            Some(_) => Some(3),
            None => (*optional && fit(later, tokens, at, found)).then_some(0),
        },
        Slot::Owner => one(&|token| token.possessive).map(|_| 2),
        Slot::Person => one(&|token| token.person().is_some()).map(|person| {
            found.person = Some(person);
            2
        }),
        Slot::Verb => one(&Token::is_infinitive).map(|_| 2),
        Slot::Gerund => one(&|token| token.form == Some(Form::Gerund)).map(|_| 2),
        Slot::Reflexive => {
            let verb = found.range.start;
            let is_reflexive = tokens[verb].word.ends_with("se")
                || tokens[..verb].iter().rev().take(4).any(|token| token.is(Class::Reflexive));
            (is_reflexive && fit(later, tokens, at, found)).then_some(3)
        }
        Slot::Prop => {
            let start = at + adverbs;
            let words = tokens[start..]
                .iter()
                .take(LONGEST_GAP)
                .take_while(|token| is_in_noun(token) && token.person().is_none())
                .count();
            // "Stands staring at the phone" stands nothing anywhere.
            let words = if words > 0 && tokens[start].form == Some(Form::Gerund) { 0 } else { words };
            (start + 1..=start + words).rev().find(|&end| fit(later, tokens, end, found)).map(|end| {
                found.prop = Some(start..end);
                1
            })
        }
        Slot::Gap => {
            let words = tokens[at..]
                .iter()
                .take(LONGEST_GAP)
                .take_while(|token| is_in_noun(token) || token.is(Class::Adverb))
                .count();
            (at..=at + words).any(|end| fit(later, tokens, end, found)).then_some(0)
        }
        Slot::Intransitive => {
            let is_no_object = |next: &Token| {
                next.is(Class::Preposition) || next.is(Class::Particle) || next.form == Some(Form::Gerund)
            };
            (next.is_none_or(is_no_object) && fit(later, tokens, at, found)).then_some(1)
        }
        Slot::End => (next.is_none() && fit(later, tokens, at, found)).then_some(2),
    };
    found.score += score.unwrap_or(0);
    score.is_some()
}

/// Whether a noun phrase can go on through this token.
pub fn is_in_noun(token: &Token) -> bool {
    token.is(Class::Of)
        || token.is(Class::Determiner)
        || token.is(Class::It)
        || token.is(Class::Adjective)
        || !token.is_grammar()
}
