//! Reads one sentence of action, clause by clause, into beats, sounds and pauses.

mod beats;
mod clauses;
mod people;

use crate::company::Company;
use crate::lexicon::{Class, Classes, Form, Lexicon};
use crate::mentions::{Finder, Mention, is_unknown_verb};
use crate::predicate::{Clause, is_negated};
use crate::roster::{self, Roster};
use crate::tokens::{Token, typed};
use crate::{Beat, Event, Gender, Mood, Verb, Weather, Who};

/// The characters and the scene so far, which every sentence both draws on and adds to.
#[derive(Default)]
pub struct Stage {
    pub roster: Roster,
    pub company: Company,
    pub weather: Option<Weather>,
    /// The words of the scene's heading.
    pub place: Vec<String>,
}

#[derive(Default)]
pub struct Outcome {
    pub events: Vec<Event>,
    /// Something in it was staged, if only the weather.
    pub staged: bool,
    /// The first clause that was not, as typed.
    pub missed: Option<String>,
}

impl Stage {
    pub fn mark(&mut self, text: &str, mut tokens: Vec<Token>, lexicon: &Lexicon) -> Vec<Token> {
        lexicon.classify(&mut tokens);
        let mut marked = Finder { text, lexicon, roster: &self.roster, company: &self.company }.mark(&tokens);
        (0..marked.len()).for_each(|at| settle_joiner(&mut marked[at..]));
        for token in marked.iter().filter(|token| token.has_capital()) {
            if let Some(Mention::Known(who)) = token.mention {
                self.roster.learn_name(who, &text[token.range.clone()], lexicon);
            }
        }
        marked
    }

    /// `implied` does whatever has no subject: the speaker in a parenthetical, or the subject of the sentence before.
    pub fn read(&mut self, text: &str, tokens: &[Token], lexicon: &'static Lexicon, implied: Vec<Who>) -> Outcome {
        let names = |gender| tokens.iter().any(|it| matches!(it.mention, Some(Mention::Pronoun(of)) if of == gender));
        if names(Gender::Female) && names(Gender::Male) {
            self.company.tell_apart(&mut self.roster);
        }
        let is_question = tokens.last().is_some_and(|last| last.word == "?");
        if is_question || lexicon.elsewhere.at(tokens, 0).is_some() {
            return Outcome::default();
        }
        let (subject, outer, named, early, fresh, last_beats, outcome) = Default::default();
        let mut sentence = Sentence {
            stage: self,
            text,
            lexicon,
            implied,
            subject,
            outer,
            named,
            early,
            fresh,
            last_beats,
            last_named: None,
            blocked: false,
            outcome,
        };
        let (mut joint, mut start) = (None, 0);
        for end in 0..=tokens.len() {
            let divides = tokens.get(end).is_none_or(|token| {
                token.is_mark()
                    || token.is(Class::Joiner)
                        && !is_inside_phrase(tokens, end, lexicon)
                        && !is_demonstrative(&tokens[end..])
            });
            if divides {
                if start < end {
                    sentence.clause(&tokens[start..end], joint.take());
                }
                if tokens.get(end).is_some_and(Token::is_mark) {
                    sentence.close_subordinate();
                }
                joint = [joint, tokens.get(end)].into_iter().flatten().max_by_key(|joint| weight(joint));
                start = end + 1;
            }
        }
        sentence.finish()
    }
}

/// "Can't help but laugh", "looks as if" and "setenta y dos" are not two clauses.
fn is_inside_phrase(tokens: &[Token], at: usize, lexicon: &Lexicon) -> bool {
    let is_number = |token: &Token| lexicon.number(&token.word).is_some();
    if at > 0 && is_number(&tokens[at - 1]) && tokens.get(at + 1).is_some_and(is_number) {
        return true;
    }
    let mut phrases = (at.saturating_sub(3)..at)
        .flat_map(|start| [lexicon.actions.at(tokens, start), lexicon.leads.at(tokens, start)]);
    phrases.any(|phrase| phrase.is_some_and(|phrase| phrase.range.end > at))
}

/// "After" joins clauses in "after Ivy leaves", but is a preposition in "stares after her".
fn settle_joiner(tokens: &mut [Token]) {
    if let [word, person, rest @ ..] = tokens
        && word.is(Class::Sequence)
        && person.person().is_some()
        && !person.is(Class::Nominative)
        && rest.first().is_none_or(|next| next.is_grammar() && !next.is(Class::Adverb))
    {
        word.classes = Classes::of(Class::Preposition).with(Class::Place);
    }
}

/// Whether the first word is the "that" of "takes that cup", rather than of "a box that holds" or "sees that he".
fn is_demonstrative(tokens: &[Token]) -> bool {
    tokens[0].is(Class::That)
        && tokens.get(1).is_none_or(|next| {
            next.is_mark()
                || next.is(Class::Prop)
                || !next.is_grammar() && next.mention.is_none() && next.form.is_none() && !is_unknown_verb(next)
        })
}

/// Of ", as if" the last word decides how the clause is read.
fn weight(joint: &Token) -> usize {
    [Class::Joiner, Class::And, Class::Meanwhile, Class::Relative, Class::Unreal]
        .iter()
        .rposition(|&class| joint.is(class))
        .map_or(0, |rank| rank + 1)
}

struct Sentence<'a> {
    stage: &'a mut Stage,
    text: &'a str,
    lexicon: &'static Lexicon,
    implied: Vec<Who>,
    /// Of the last clause with a verb. It is empty when that was a thing.
    subject: Option<Vec<Who>>,
    /// The main clause's, while that of "until Otto has left" is read.
    outer: Option<Vec<Who>>,
    /// People named since, who wait for a verb: "OTTO, 60, and Ivy…".
    named: Vec<&'a Token>,
    /// Whoever ended the clause before, and so is the one described by "Enter IVY, a tall woman".
    last_named: Option<&'a Token>,
    /// Clauses that came before their subject's verb: "Laughing, Otto sits".
    early: Vec<&'a [Token]>,
    /// Those first seen in this sentence.
    fresh: Vec<Who>,
    /// Where the last verb's beats start among the events.
    last_beats: usize,
    /// The last clause was negated or only intended, and so is a bare verb after it: "tries to stand and walk".
    blocked: bool,
    outcome: Outcome,
}

impl<'a> Sentence<'a> {
    fn over(&self, tokens: &'a [Token]) -> Clause<'a> {
        Clause { text: self.text, lexicon: self.lexicon, tokens }
    }

    fn close_subordinate(&mut self) {
        if let Some(outer) = self.outer.take_if(|_| self.named.is_empty()) {
            self.stage.company.subject.clone_from(&outer);
            self.subject = Some(outer);
        }
    }

    fn miss(&mut self, tokens: &[Token]) {
        // Whoever it was done to can still be meant by the next "he" or "she".
        let object =
            tokens[1..].iter().rfind(|token| matches!(token.person(), Some(Mention::Known(_) | Mention::Pronoun(_))));
        let acting = self.stage.company.subject.clone();
        self.stage.company.object = object.map(|token| self.meet(token, &acting)).unwrap_or_default();
        self.blocked = tokens.iter().any(|token| token.is(Class::Negation) || token.is(Class::To));
        self.outcome.missed.get_or_insert_with(|| typed(self.text, tokens).to_owned());
    }

    fn finish(mut self) -> Outcome {
        self.settle_named();
        if self.subject.is_none() {
            let implied = std::mem::take(&mut self.implied);
            self.act_early(&implied);
        }
        self.outcome
    }
}

pub fn beat(who: Who, does: Verb) -> Beat {
    Beat {
        who,
        does,
        target: None,
        prop: None,
        side: None,
        pace: Default::default(),
        mood: None,
        state: false,
        together: false,
    }
}

fn mood_in(tokens: &[Token], lexicon: &Lexicon) -> Option<Mood> {
    lexicon
        .manners
        .within(tokens)
        .filter(|found| !is_negated(tokens, found.range.start))
        .find_map(|found| found.sense.mood)
}

/// Whether the words tell how someone looks: an age, a build, hair, clothes.
fn is_description(tokens: &[Token], lexicon: &Lexicon) -> bool {
    let is_role = |token: &Token| token.about.is_some() && !token.has_capital();
    let is_clause = tokens.iter().skip(1).any(|token| token.form == Some(Form::Singular) && !token.is(Class::Looks));
    let is_about_looks = tokens.iter().any(|token| token.is(Class::Looks) || is_role(token))
        || roster::age(tokens, lexicon.language).is_some();
    is_about_looks && !is_clause && lexicon.happenings.within(tokens).next().is_none()
}
