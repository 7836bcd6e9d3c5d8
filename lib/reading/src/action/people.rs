//! Turns the names in a sentence into the people who act, and notes how they are described.

use super::{Sentence, Stage, beat, is_description, mood_in};
use crate::company::LARGEST_GROUP;
use crate::lexicon::{Class, Form, Group};
use crate::mentions::Mention;
use crate::roster::Evidence;
use crate::tokens::{Case, Token, typed};
use crate::{Beat, Target, Verb, What, Who};

impl<'a> Sentence<'a> {
    /// The people a token names, who are given any description it carries.
    pub(super) fn meet(&mut self, token: &Token, acting: &[Who]) -> Vec<Who> {
        let Stage { roster, company, .. } = &mut *self.stage;
        let people = token.mention.as_ref().map(|mention| company.resolve(mention, acting, roster)).unwrap_or_default();
        if let (&[who], Some(about)) = (people.as_slice(), &token.about)
            && (roster.get(who).description.is_empty() || !company.has_seen(who))
        {
            roster.describe(who, about, self.lexicon.language);
        }
        people
    }

    pub(super) fn describe(&mut self, person: &Token, words: &[Token]) {
        let is_doubtful = matches!(person.mention, Some(Mention::Stranger { sure: false, .. }));
        let is_introduction =
            person.case == Case::Capitals || words.iter().any(|word| word.mention.is_some() && !word.has_capital());
        if !is_doubtful
            && (is_introduction || is_description(words, self.lexicon))
            && let &[who] = self.meet(person, &[]).as_slice()
        {
            self.stage.roster.describe(who, typed(self.text, words), self.lexicon.language);
        }
    }

    /// The people named so far. A doubtful name counts only if it does something that things do not.
    pub(super) fn take_named(&mut self, does: Option<Verb>) -> Vec<Who> {
        use Verb::*;
        let is_human = does.is_some_and(|does| {
            !matches!(does, Run | Fall | Turn | Stand | Jump | Dance | Hold | Lie | Wait | Reach | Point | Read)
        });
        let mut people = Vec::new();
        for token in std::mem::take(&mut self.named) {
            let is_pair = matches!(token.mention, Some(Mention::Group(Group::They | Group::Both)));
            let arrivals =
                Some(self.stage.company.absent()).filter(|absent| is_pair && does == Some(Enter) && !absent.is_empty());
            if let Some(arrivals) = arrivals {
                people.extend(arrivals);
            } else if is_human
                || !matches!(token.mention, Some(Mention::Stranger { sure: false, .. }))
                || token.case == Case::Capitals && does.is_some()
            {
                let named = self.meet(token, &people);
                people.extend(named);
            }
        }
        people.truncate(LARGEST_GROUP);
        people
    }

    pub(super) fn act_named(&mut self, tokens: &'a [Token], verb: usize, together: bool) {
        let clause = self.over(tokens);
        let does = clause.predicate(verb).and_then(|predicate| predicate.sense.does);
        let rest = &tokens[verb..];
        if matches!(does, Some(Verb::Take | Verb::Drink | Verb::Eat | Verb::Read))
            || rest.iter().any(|token| token.is(Class::It) || token.is(Class::Accusative))
        {
            self.stage.company.turn_to_receiver();
        }
        // "Trains come and go" opens with a capital, but with no name.
        if let [name] = self.named[..]
            && (rest[0].form == Some(Form::Plural)
                || rest[0].form != Some(Form::Singular) && self.text[name.range.clone()].ends_with('s'))
        {
            self.named.retain(|_| name.person().is_some_and(Mention::is_certain));
        }
        let people = self.take_named(does);
        self.act_beforehand(&people);
        let says_looks =
            rest[0].is(Class::Looks) || self.lexicon.leads.knows(&rest[0].word) && is_description(rest, self.lexicon);
        if let (&[who], true) = (
            people.as_slice(),
            says_looks
                && clause
                    .verb_at(verb)
                    .is_none_or(|(phrase, _)| matches!(phrase.sense.does, Some(Verb::React | Verb::Wait))),
        ) {
            self.stage.roster.describe(who, typed(self.text, &rest[1..]), self.lexicon.language);
            self.appear(&people, None, rest[0].line);
        } else if !self.act(&people, &clause, verb, together) {
            self.stage.company.subject.clone_from(&people);
            self.miss(tokens);
            if !self.blocked && !self.lexicon.leads.knows(&rest[0].word) {
                people.iter().for_each(|&who| self.stage.company.see(who));
            }
        }
        self.act_early(&people);
        self.subject = Some(people);
    }

    /// In "Grabbing his coat, Otto leaves" the first is over before the second begins.
    fn act_beforehand(&mut self, people: &[Who]) {
        use Verb::*;
        for tokens in std::mem::take(&mut self.early) {
            let clause = self.over(tokens);
            let comes_first = clause.predicate(0).is_some_and(|it| {
                it.form != Form::Past
                    && matches!(
                        it.sense.does,
                        Some(Enter | Stand | Turn | Take | Give | PutDown | Reach | Drink | Wake | Walk | Run)
                    )
            });
            if !comes_first || !self.act(people, &clause, 0, false) {
                self.early.push(tokens);
            }
        }
    }

    pub(super) fn act_early(&mut self, people: &[Who]) {
        for tokens in std::mem::take(&mut self.early) {
            let beats = self.last_beats;
            // "Seated" says what someone does; "moved" and "shaken" say what was done to them.
            let clause = self.over(tokens);
            let is_passive = clause
                .predicate(0)
                .is_some_and(|it| it.form == Form::Past && !matches!(it.sense.does, Some(Verb::Sit | Verb::Lie)));
            if is_passive || !self.act(people, &clause, 0, true) {
                self.colour(mood_in(tokens, self.lexicon));
            }
            self.last_beats = beats;
        }
    }

    /// "Shakes her head" says that she is a she.
    pub(super) fn learn_from_possessive(&mut self, people: &[Who], predicate: &[Token], object: Option<usize>) {
        let owner = predicate
            .iter()
            .take(object.unwrap_or(3))
            .find(|token| token.possessive)
            .and_then(|token| token.mention.as_ref());
        if let (&[who], Some(&Mention::Pronoun(gender))) = (people, owner) {
            let roster = &mut self.stage.roster;
            let is_anothers =
                self.stage.company.candidates().any(|other| other != who && roster.get(other).gender == Some(gender));
            if !is_anothers || roster.may_be(who, gender, Evidence::FirstName) {
                roster.learn_gender(who, gender, Evidence::Pronoun);
            }
        }
    }

    /// People who are only said to be there.
    pub(super) fn appear(&mut self, people: &[Who], target: Option<Target>, line: usize) {
        self.last_beats = self.outcome.events.len();
        for (rank, &who) in people.iter().enumerate() {
            self.push(
                line,
                Beat {
                    target: target.clone(),
                    state: !self.stage.company.has_seen(who),
                    together: rank > 0,
                    ..beat(who, Verb::Wait)
                },
            );
        }
        self.stage.company.subject = people.to_vec();
    }

    /// Names that no verb came for. After a verb they join in ("Enter Otto and Ivy") or are more of its objects.
    pub(super) fn settle_named(&mut self) {
        let Some(line) = self.named.first().map(|token| token.line) else { return };
        let people = self.take_named(None);
        let last = self.outcome.events[self.last_beats..].iter().take(2).find_map(|event| match &event.what {
            What::Beat(beat) => Some(beat.clone()),
            _ => None,
        });
        match last {
            Some(last) if matches!(last.does, Verb::Enter | Verb::Exit) && self.subject.is_some() => {
                people
                    .iter()
                    .filter(|&&who| who != last.who)
                    .for_each(|&who| self.push(line, Beat { who, together: true, ..last.clone() }));
            }
            // "A photo of Otto, Ivy and Pip" brings nobody on.
            _ if self.subject.as_ref().is_some_and(Vec::is_empty) => {}
            _ if self.subject.is_some() => people.iter().for_each(|&who| self.stage.company.see(who)),
            _ => {
                let beats = self.outcome.events.len();
                let early = self.early.clone();
                self.act_early(&people);
                if self.outcome.events.len() == beats {
                    let place = early.iter().find_map(|tokens| self.over(tokens).place());
                    self.appear(&people, place, line);
                    self.colour(early.iter().find_map(|tokens| mood_in(tokens, self.lexicon)));
                }
            }
        }
    }
}
