//! The part of a clause from its verb on: what is done, with what, towards whom or what, and how.

use crate::lexicon::{Class, Form, Lexicon, Match, Sense, is_in_noun};
use crate::mentions::is_abstract;
use crate::tokens::{Token, typed};
use crate::{Mood, Pace, Side, Target, Verb};
use std::ops::Range;

/// The most words kept of a prop's or a place's name.
const LONGEST_NOUN: usize = 8;

pub struct Predicate<'a> {
    pub sense: &'a Sense,
    pub form: Form,
    pub prop: Option<Prop>,
    pub place: Option<Target>,
    /// The token of the person it is done to.
    pub person: Option<usize>,
    /// The token of someone who does it too: "enters with Ivy".
    pub companion: Option<usize>,
    /// "Enters with a tray".
    pub carried: Option<String>,
    /// It is done to someone who is not named: "exchange a glance", "la mira".
    pub to_partner: bool,
    pub side: Option<Side>,
    pub mood: Option<Mood>,
    pub pace: Option<Pace>,
    /// Where a second verb starts: "sits reading", "turns to look".
    pub sequel: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Prop {
    It,
    Named(String),
}

pub struct Clause<'a> {
    pub text: &'a str,
    pub lexicon: &'static Lexicon,
    pub tokens: &'a [Token],
}

impl Clause<'_> {
    /// The action phrase at a token, past any adverbs and lead-ins such as "is" and "starts to", and the form of its first verb.
    pub fn verb_at(&self, mut at: usize) -> Option<(Match<'static>, Form)> {
        let mut best = None;
        let mut lead: Option<Form> = None;
        for _ in 0..6 {
            let Some(token) = self.tokens.get(at) else { break };
            // After a lead-in a past form is passive: in "is hugged" somebody else acts.
            let form = token.form.filter(|&form| lead.is_none() || form != Form::Past);
            if let Some((phrase, form)) = self.lexicon.actions.at(self.tokens, at).zip(form) {
                best =
                    Some((phrase, lead.filter(|&lead| lead != Form::Infinitive).unwrap_or(form)));
            }
            if let Some(phrase) = self.lexicon.leads.at(self.tokens, at) {
                lead = lead.or(Some(token.form.unwrap_or(Form::Infinitive)));
                at = phrase.range.end;
            } else if token.is(Class::Adverb) {
                at += 1;
            } else {
                break;
            }
        }
        best
    }

    /// `None` when there is no verb we know here, or only a figure of speech.
    pub fn predicate(&self, at: usize) -> Option<Predicate<'static>> {
        let (phrase, form) = self.verb_at(at)?;
        let sense = phrase.sense;
        let (prop, place) = (sense.prop.clone().map(Prop::Named), sense.target.clone());
        let (companion, carried, side, mood, pace, sequel) = Default::default();
        let has_pronoun =
            self.tokens[at..phrase.range.start].iter().any(|token| token.is(Class::Clitic));
        let to_partner = sense.group.is_some()
            || has_pronoun && matches!(sense.does, Some(Verb::Look | Verb::Wave | Verb::Point));
        let mut predicate = Predicate {
            sense,
            form,
            to_partner,
            prop,
            place,
            person: phrase.person,
            companion,
            carried,
            side,
            mood,
            pace,
            sequel,
        };
        let Some(does) = sense.does else {
            return (*sense != Sense::default()).then_some(predicate);
        };

        let last = phrase.range.end - 1..phrase.range.end;
        if matches!(does, Verb::Sit | Verb::Lie) && self.tokens[last.start].is(Class::Seat) {
            predicate.place = self.name(&self.tokens[last]).map(Target::Thing);
        }
        let mut nouns = Vec::new();
        if let Some(range) = phrase.prop.clone() {
            self.take_object(&mut predicate, does, range.clone())?;
            nouns.push(range);
        }
        self.complements(&mut predicate, does, &phrase, &mut nouns)?;
        let end = predicate.sequel.unwrap_or(self.tokens.len());
        for manner in self.lexicon.manners.within(&self.tokens[..end]) {
            let is_elsewhere = manner.range.start == phrase.range.start
                || nouns.iter().any(|noun| noun.contains(&manner.range.start));
            if !is_elsewhere && !is_negated(self.tokens, manner.range.start) {
                predicate.mood = predicate.mood.or(manner.sense.mood);
                predicate.pace = predicate.pace.or(manner.sense.pace);
            }
        }
        predicate.mood = predicate.mood.or(sense.mood);
        predicate.pace = predicate.pace.or(sense.pace);
        let is_complete = match does {
            Verb::React => predicate.mood.is_some(),
            Verb::Hug => {
                predicate.person.is_some()
                    || !nouns.iter().any(|noun| noun.start == phrase.range.end)
            }
            Verb::Take | Verb::Hold | Verb::PutDown => predicate.prop.is_some(),
            Verb::Give => {
                predicate.prop.is_some() || predicate.person.is_some() && phrase.range.len() > 1
            }
            _ => true,
        };
        is_complete.then_some(predicate)
    }

    /// Reads objects and phrases that start with a preposition, up to the end or a second verb.
    fn complements(
        &self,
        predicate: &mut Predicate,
        does: Verb,
        phrase: &Match,
        nouns: &mut Vec<Range<usize>>,
    ) -> Option<()> {
        let tokens = self.tokens;
        let mut at = phrase.range.end;
        let mut preposition = Some(&tokens[at - 1]).filter(|last| last.is(Class::Preposition));
        predicate.place = predicate.place.take().or_else(|| direction(&tokens[at - 1], does));
        while let Some(token) = tokens.get(at) {
            if self.starts_sequel(at, does, predicate.person) {
                predicate.sequel = Some(at);
                break;
            }
            let mut length = 1;
            if let Some(side) = side(&tokens[at..]) {
                predicate.side = Some(side);
                preposition = None;
            } else if token.person().is_some() {
                match preposition {
                    Some(with) if with.is(Class::With) && goes_along(does) => {
                        predicate.companion = predicate.companion.or(Some(at))
                    }
                    Some(other)
                        if !leads_to_target(other, does)
                            && !other.is(Class::With)
                            && !other.is(Class::Particle) => {}
                    // "Puts it on the table beside Ivy" is done to the table.
                    Some(other)
                        if !other.is(Class::Toward)
                            && matches!(predicate.place, Some(Target::Thing(_)))
                            && does != Verb::Give => {}
                    _ => predicate.person = predicate.person.or(Some(at)),
                }
                preposition = None;
            } else if token.is(Class::Preposition) || token.is(Class::Particle) {
                predicate.place = predicate.place.take().or_else(|| direction(token, does));
                // In "in front of the door" the first word says what kind of phrase it is.
                preposition = preposition.filter(|_| token.is(Class::Of)).or(Some(token));
            } else if is_in_noun(token) && !(token.is(Class::Adverb) && preposition.is_none()) {
                length = self.noun_length(at);
                if let Some(side) = side(&tokens[at + length - 1..]).filter(|_| length > 1) {
                    predicate.side = Some(side);
                } else if self.take_noun(predicate, does, preposition, at..at + length)? {
                    nouns.push(at..at + length);
                }
                preposition = None;
            }
            at += length.max(1);
        }
        Some(())
    }

    /// The place in words such as "at the counter".
    pub fn place(&self) -> Option<Target> {
        let start = self
            .tokens
            .iter()
            .position(|token| !token.is(Class::Preposition))
            .filter(|_| self.tokens[0].is(Class::Place))?;
        let noun = &self.tokens[start..start + self.noun_length(start)];
        self.head(noun)
            .filter(|head| !is_abstract(head) && !head.is(Class::Looks))
            .and_then(|_| self.name(noun))
            .map(Target::Thing)
    }

    fn starts_sequel(&self, at: usize, does: Verb, person: Option<usize>) -> bool {
        let (before, token) = (&self.tokens[at - 1], &self.tokens[at]);
        let is_watched = does == Verb::Look
            && person == Some(at - 1)
            && token.form == Some(Form::Plural)
            && !token.is_grammar();
        let is_purpose = before.is(Class::To)
            && matches!(token.form, Some(Form::Plural | Form::Infinitive))
            && !token.is(Class::Thing);
        let is_meanwhile = token.form == Some(Form::Gerund)
            && !before.opens_noun()
            && (!before.is(Class::Preposition) || before.is(Class::Particle));
        (is_watched || is_purpose || is_meanwhile) && self.verb_at(at).is_some()
    }

    fn noun_length(&self, at: usize) -> usize {
        let goes_on = |&next: &usize| {
            let (before, token) = (&self.tokens[next - 1], &self.tokens[next]);
            let is_expected = before.opens_noun() || before.is(Class::Of);
            let is_new = token.opens_noun()
                || token.person().is_some()
                || token.form == Some(Form::Gerund) && self.verb_at(next).is_some();
            let is_noun = is_in_noun(token) && !token.is(Class::Adjective)
                || token.is(Class::Adjective)
                    && self.tokens.get(next + 1).is_some_and(|noun| !noun.is_grammar());
            if is_expected {
                is_noun || !token.is(Class::Preposition)
            } else {
                is_noun && !is_new && !before.is(Class::It)
            }
        };
        1 + (at + 1..self.tokens.len()).take(LONGEST_NOUN).take_while(goes_on).count()
    }

    /// Files a noun phrase under the prop or the place, and says whether it was either. `None` if it makes the verb figurative.
    fn take_noun(
        &self,
        predicate: &mut Predicate,
        does: Verb,
        preposition: Option<&Token>,
        range: Range<usize>,
    ) -> Option<bool> {
        let noun = &self.tokens[range.clone()];
        let is_object =
            preposition.is_none_or(|word| !word.is(Class::Place) && word.is(Class::Particle));
        if matches!(does, Verb::React | Verb::Enter | Verb::Exit)
            && is_object
            && (does == Verb::React || !self.head(noun).is_some_and(is_abstract))
        {
            return Some(false);
        }
        let is_unreal = self.head(noun).is_some_and(is_abstract);
        if preposition.is_some_and(|word| word.is(Class::With)) {
            let carried = self
                .name(noun)
                .filter(|_| self.head(noun).is_some_and(|head| head.is(Class::Prop)));
            predicate.carried = predicate.carried.take().or(carried);
            return Some(false);
        }
        let has_object = predicate.prop.is_some() || predicate.person.is_some() && !handles(does);
        if (is_object || matches!(does, Verb::Drink | Verb::Eat | Verb::Read)) && !has_object {
            if is_unreal && !handles(does) || is_unreal && !is_object {
                return Some(false);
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
                && (goes_along(does) || matches!(does, Verb::Jump | Verb::Fall));
            return (!is_figure && does != Verb::Wait).then_some(false);
        }
        let name = self.name(noun).map(Target::Thing);
        if !matches!(predicate.place, Some(Target::Thing(_))) && name.is_some() {
            predicate.place = name;
        }
        Some(true)
    }

    fn take_object(
        &self,
        predicate: &mut Predicate,
        does: Verb,
        range: Range<usize>,
    ) -> Option<()> {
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
        let is_bare = noun.len() == 1
            && !head.is(Class::Prop)
            && !head.word.ends_with('s')
            && !matches!(does, Verb::Drink | Verb::Eat | Verb::Read);
        predicate.prop = self.name(noun).map(Prop::Named);
        (!is_abstract(head)
            && !is_bare
            && !head.is(Class::Negation)
            && !noun[0].is(Class::Negation))
        .then_some(())
    }

    /// The word that says what the thing is: "cup" in "a big cup of tea" and in "una taza grande".
    fn head<'t>(&self, noun: &'t [Token]) -> Option<&'t Token> {
        let start = noun.iter().position(|token| {
            !token.opens_noun() && !token.is(Class::Of) || token.is(Class::It) && noun.len() == 1
        })?;
        let mut words = noun[start..].iter().take_while(|token| !token.is(Class::Of));
        if self.lexicon.language == crate::lexicon::Language::Spanish {
            words.next()
        } else {
            words.last()
        }
    }

    fn name(&self, noun: &[Token]) -> Option<String> {
        let start = noun.iter().position(|token| !token.opens_noun() && !token.is(Class::Of))?;
        let end = noun.iter().rposition(|token| {
            !token.is(Class::Of) && !token.opens_noun() && token.mention.is_none()
        })?;
        let words = noun
            .get(start..=end)
            .filter(|words| !words.is_empty() && !words[0].is(Class::Pronoun))?;
        Some(
            typed(self.text, words).split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase(),
        )
    }
}

/// Whether the verb's object is a prop rather than a place.
pub fn handles(does: Verb) -> bool {
    matches!(
        does,
        Verb::Take | Verb::Give | Verb::PutDown | Verb::Hold | Verb::Drink | Verb::Eat | Verb::Read
    )
}

fn goes_along(does: Verb) -> bool {
    matches!(does, Verb::Enter | Verb::Exit | Verb::Walk | Verb::Run | Verb::Dance)
}

pub fn is_negated(tokens: &[Token], at: usize) -> bool {
    tokens[..at]
        .iter()
        .rev()
        .take(3)
        .take_while(|token| !token.is_mark() && !token.is(Class::Joiner))
        .any(|token| token.is(Class::Negation))
}

fn direction(token: &Token, does: Verb) -> Option<Target> {
    let is_aimed = matches!(does, Verb::Look | Verb::Point);
    let is_steered = is_aimed || matches!(does, Verb::Walk | Verb::Run | Verb::Turn);
    let ways = [
        (Class::Up, is_aimed, Target::Up),
        (Class::Down, is_aimed, Target::Down),
        (Class::Away, is_steered, Target::Away),
        (Class::Around, is_steered, Target::Around),
    ];
    ways.into_iter()
        .find_map(|(class, applies, target)| (applies && token.is(class)).then_some(target))
}

/// "Left" as a place, not as in "her left hand" or "right up to him".
fn side(tokens: &[Token]) -> Option<Side> {
    let side = [(Class::Left, Side::Left), (Class::Right, Side::Right)]
        .into_iter()
        .find_map(|(class, side)| tokens[0].is(class).then_some(side))?;
    tokens
        .get(1)
        .is_none_or(|next| {
            next.is(Class::With) || next.is(Class::Adverb) || next.form == Some(Form::Gerund)
        })
        .then_some(side)
}

/// What someone moves or looks "from" is where they are not going; what they take "from" is where they reach.
fn leads_to_target(preposition: &Token, does: Verb) -> bool {
    preposition.is(Class::Place) && (!preposition.is(Class::From) || does == Verb::Take)
}
