//! The nouns after a verb: each is the prop, the place, or a sign that the verb is only a figure of speech.

use super::{Clause, Predicate, Prop, goes_along, handles, leads_to_target};
use crate::lexicon::{Class, Form, is_in_noun};
use crate::mentions::is_abstract;
use crate::tokens::{Token, typed};
use crate::{Target, Verb};
use std::ops::Range;

/// The most words kept of a prop's or a place's name.
const LONGEST_NOUN: usize = 8;

impl Clause<'_> {
    pub(super) fn noun_length(&self, at: usize) -> usize {
        let goes_on = |&next: &usize| {
            let (before, token) = (&self.tokens[next - 1], &self.tokens[next]);
            let is_expected = before.opens_noun() || before.is(Class::Of);
            let is_new = token.opens_noun()
                || token.person().is_some()
                || token.form == Some(Form::Gerund) && self.verb_at(next).is_some();
            let is_noun = is_in_noun(token) && !token.is(Class::Adjective)
                || token.is(Class::Adjective) && self.tokens.get(next + 1).is_some_and(|noun| !noun.is_grammar());
            if is_expected {
                is_noun || !token.is(Class::Preposition)
            } else {
                is_noun && !is_new && !before.is(Class::It)
            }
        };
        1 + (at + 1..self.tokens.len()).take(LONGEST_NOUN).take_while(goes_on).count()
    }

    /// Files a noun phrase under the prop or the place, and says whether it was either. `None` if it makes the verb figurative.
    pub(super) fn take_noun(
        &self,
        predicate: &mut Predicate,
        does: Verb,
        preposition: Option<&Token>,
        range: Range<usize>,
    ) -> Option<bool> {
        let noun = &self.tokens[range.clone()];
        let is_object = preposition.is_none_or(|word| !word.is(Class::Place) && word.is(Class::Particle));
        if matches!(does, Verb::React | Verb::Enter | Verb::Exit)
            && is_object
            && (does == Verb::React || !self.head(noun).is_some_and(is_abstract))
        {
            return Some(false);
        }
        let is_unreal = self.head(noun).is_some_and(is_abstract);
        // "Slips off her shoes", "rolls out the pastry".
        let is_moved = noun[0].possessive
            || self.head(noun).is_some_and(|head| head.is(Class::Prop))
            || preposition.is_some_and(|word| word.word == "out");
        if matches!(does, Verb::Walk | Verb::Run) && is_object && is_moved {
            return None;
        }
        // "Runs out of patience".
        if is_unreal && does == Verb::Exit && preposition.is_some_and(|word| word.is(Class::Of)) {
            return None;
        }
        if preposition.is_some_and(|word| word.is(Class::With)) {
            let carried = self.name(noun).filter(|_| self.head(noun).is_some_and(|head| head.is(Class::Prop)));
            predicate.carried = predicate.carried.take().or(carried);
            return Some(false);
        }
        // "Gives the dog a biscuit", but "gives the door a kick".
        if does == Verb::Give && preposition.is_none() && predicate.prop.is_some() && noun[0].opens_noun() {
            predicate.prop = self.name(noun).map(Prop::Named);
            return self.head(noun).is_some_and(|head| head.is(Class::Prop)).then_some(true);
        }
        let has_object = predicate.prop.is_some() || predicate.person.is_some() && !handles(does);
        if (is_object || matches!(does, Verb::Drink | Verb::Eat | Verb::Read)) && !has_object {
            if is_unreal && !(handles(does) && is_object) {
                // "Hugs her knees".
                let before = &self.tokens[range.start - 1];
                let is_the_object = matches!(does, Verb::Hug | Verb::Enter | Verb::Exit | Verb::Run)
                    && !before.is_grammar()
                    && range.end == self.tokens.len();
                return (!is_the_object).then_some(false);
            }
            return self.take_object(predicate, does, range).map(|()| true);
        }
        let Some(preposition) = preposition.filter(|word| leads_to_target(word, does)) else {
            return Some(false);
        };
        if is_unreal {
            // "Jumps to conclusions" is no jump, but "sits in silence" is still sitting.
            let is_figure = preposition.is(Class::Toward)
                && predicate.place.is_none()
                && does != Verb::Exit
                && (goes_along(does) || matches!(does, Verb::Jump | Verb::Fall));
            let is_figure = is_figure
                || preposition.word == "on" && matches!(does, Verb::Sit | Verb::Sleep | Verb::Stand | Verb::Jump);
            let is_body = self.head(noun).is_some_and(|head| head.is(Class::Body));
            return ((!is_figure || is_body) && does != Verb::Wait).then_some(false);
        }
        let name = self.name(noun).map(Target::Thing);
        if !matches!(predicate.place, Some(Target::Thing(_))) && name.is_some() {
            predicate.place = name;
        }
        Some(true)
    }

    pub(super) fn take_object(&self, predicate: &mut Predicate, does: Verb, range: Range<usize>) -> Option<()> {
        let noun = &self.tokens[range];
        let Some(head) = self.head(noun) else { return Some(()) };
        if !handles(does) {
            predicate.place = self.name(noun).map(Target::Thing).or(predicate.place.take());
            return (!is_abstract(head)).then_some(());
        }
        if head.is(Class::It) {
            predicate.prop = Some(Prop::It);
            return Some(());
        }
        // A noun with no article that we do not know as a prop: "takes offence", "gives chase".
        let is_bare = noun.get(1).is_none_or(|next| next.is(Class::Of))
            && !head.is(Class::Prop)
            && !head.word.ends_with('s')
            && !matches!(does, Verb::Drink | Verb::Eat | Verb::Read);
        // A verb used as a noun: "takes a hop".
        let is_deed = head.form == Some(Form::Plural) && !head.is(Class::Prop) && noun[0].is(Class::Indefinite);
        // "The benefit of the doubt".
        let is_of_nothing = !head.is(Class::Prop) && noun.last().is_some_and(is_abstract);
        let is_furniture = head.is(Class::Thing) && !head.is(Class::Prop) && does != Verb::Read;
        predicate.prop = self.name(noun).map(Prop::Named);
        (!is_abstract(head)
            && !is_of_nothing
            && !is_deed
            && !is_furniture
            && !is_bare
            && !head.is(Class::Negation)
            && !noun[0].is(Class::Negation))
        .then_some(())
    }

    /// The word that says what the thing is: "cup" in "a big cup of tea" and in "una taza grande".
    pub(super) fn head<'t>(&self, noun: &'t [Token]) -> Option<&'t Token> {
        let start = noun
            .iter()
            .position(|token| !token.opens_noun() && !token.is(Class::Of) || token.is(Class::It) && noun.len() == 1)?;
        let mut words = noun[start..].iter().take_while(|token| !token.is(Class::Of));
        if self.lexicon.language == crate::lexicon::Language::Spanish { words.next() } else { words.last() }
    }

    pub(super) fn name(&self, noun: &[Token]) -> Option<String> {
        let start = noun.iter().position(|token| !token.opens_noun() && !token.is(Class::Of))?;
        let end =
            noun.iter().rposition(|token| !token.is(Class::Of) && !token.opens_noun() && token.mention.is_none())?;
        let words = noun.get(start..=end).filter(|words| !words.is_empty() && !words[0].is(Class::Pronoun))?;
        Some(typed(self.text, words).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase())
    }
}
