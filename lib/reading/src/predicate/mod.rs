//! The part of a clause from its verb on: what is done, with what, towards whom or what, and how.

mod nouns;

use crate::lexicon::{Class, Form, Lexicon, Match, Sense, is_in_noun};
use crate::mentions::is_abstract;
use crate::tokens::Token;
use crate::{Mood, Pace, Side, Target, Verb};
use std::ops::Range;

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
                // "Starts to leave" is known as a whole, and is no exit.
                let is_covered = best.as_ref().is_some_and(|(longer, _): &(Match, Form)| {
                    longer.sense.does.is_none() && longer.range.end >= phrase.range.end
                });
                if !is_covered {
                    best = Some((phrase, lead.filter(|&lead| lead != Form::Infinitive).unwrap_or(form)));
                }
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
        let has_pronoun = self.tokens[at..phrase.range.start].iter().any(|token| token.is(Class::Clitic));
        let to_partner =
            sense.group.is_some() || has_pronoun && matches!(sense.does, Some(Verb::Look | Verb::Wave | Verb::Point));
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
        // "Creeps out from behind a tree" is not on the way to the tree.
        if does == Verb::Enter && self.tokens[phrase.range.clone()].iter().any(|token| token.is(Class::From)) {
            predicate.place = None;
        }
        if handles(does) && self.has_object_pronoun(at, phrase.range.start) {
            predicate.prop.get_or_insert(Prop::It);
        }
        let end = predicate.sequel.unwrap_or(self.tokens.len());
        for manner in self.lexicon.manners.within(&self.tokens[..end]) {
            let is_elsewhere =
                manner.range.start == phrase.range.start || nouns.iter().any(|noun| noun.contains(&manner.range.start));
            if !is_elsewhere && !is_negated(self.tokens, manner.range.start) {
                predicate.mood = predicate.mood.or(manner.sense.mood);
                predicate.pace = predicate.pace.or(manner.sense.pace);
            }
        }
        predicate.mood = predicate.mood.or(sense.mood);
        predicate.pace = predicate.pace.or(sense.pace);
        let is_complete = match does {
            Verb::React => predicate.mood.is_some(),
            Verb::Hug => predicate.person.is_some() || !nouns.iter().any(|noun| noun.start == phrase.range.end),
            Verb::Take | Verb::Hold | Verb::PutDown => predicate.prop.is_some(),
            Verb::Give => {
                let is_for_nobody = predicate.person.is_none()
                    && !has_pronoun
                    && matches!(predicate.place, Some(Target::Thing(_)))
                    && phrase.range.len() == 1;
                predicate.prop.is_some() && !is_for_nobody || predicate.person.is_some() && phrase.range.len() > 1
            }
            _ => true,
        };
        is_complete.then_some(predicate)
    }

    /// "Lo coge", "se la da", "dejándolo".
    fn has_object_pronoun(&self, start: usize, verb: usize) -> bool {
        let is_attached = !self.tokens[verb].is_finite_verb()
            && ["lo", "la", "los", "las"].iter().any(|ending| self.tokens[verb].word.ends_with(ending));
        is_attached || self.tokens[start..verb].iter().any(|token| token.is(Class::Accusative))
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
        // In "hands over the money" and "helps himself to a scone" the prop is still to come.
        if (matches!(does, Verb::Take | Verb::Give) || handles(does) && tokens[at - 1].is(Class::Of))
            && predicate.prop.is_none()
            && phrase.person.is_none()
        {
            preposition = None;
        }
        predicate.place = predicate.place.take().or_else(|| direction(&tokens[at - 1], does));
        while let Some(token) = tokens.get(at) {
            if self.starts_sequel(at, does, predicate.person) {
                predicate.sequel = Some(at);
                break;
            }
            // What follows "the photo she holds" or "a mug sitting there" is about the photo or the mug.
            if token.is(Class::Nominative) || self.is_participle(at) {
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
                        if !leads_to_target(other, does) && !other.is(Class::With) && !other.is(Class::Particle) => {}
                    // "Looks behind her" is behind herself.
                    Some(other) if other.word == "behind" && does == Verb::Look && !token.has_capital() => {
                        predicate.place = Some(Target::Away)
                    }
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
        let is_watched =
            does == Verb::Look && person == Some(at - 1) && token.form == Some(Form::Plural) && !token.is_grammar();
        // "Signals Ivy to sit", "is too tired to stand".
        let is_undone = matches!(does, Verb::Point | Verb::Wave | Verb::Nod | Verb::Wait | Verb::React);
        let is_purpose = before.is(Class::To) && token.is_infinitive() && !is_undone;
        let is_meanwhile = self.is_participle(at)
            && match does {
                Verb::Think => false,
                Verb::Look => person == Some(at - 1) || before.is_grammar(),
                _ => !handles(does) || before.is_grammar(),
            };
        (is_watched || is_purpose || is_meanwhile) && self.verb_at(at).is_some()
    }

    fn is_participle(&self, at: usize) -> bool {
        let before = &self.tokens[at - 1];
        let is_in_name = self.tokens.get(at + 1).is_some_and(|next| next.is(Class::Room));
        self.tokens[at].form == Some(Form::Gerund)
            && !before.opens_noun()
            && !is_in_name
            && (!before.is(Class::Preposition) || before.is(Class::Particle))
    }
}

/// Whether the verb's object is a prop rather than a place.
pub fn handles(does: Verb) -> bool {
    matches!(does, Verb::Take | Verb::Give | Verb::PutDown | Verb::Hold | Verb::Drink | Verb::Eat | Verb::Read)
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
    ways.into_iter().find_map(|(class, applies, target)| (applies && token.is(class)).then_some(target))
}

/// "Left" as a place, not as in "her left hand" or "right up to him".
fn side(tokens: &[Token]) -> Option<Side> {
    let side = [(Class::Left, Side::Left), (Class::Right, Side::Right)]
        .into_iter()
        .find_map(|(class, side)| tokens[0].is(class).then_some(side))?;
    tokens
        .get(1)
        .is_none_or(|next| next.is(Class::With) || next.is(Class::Adverb) || next.form == Some(Form::Gerund))
        .then_some(side)
}

/// What someone moves or looks "from" is where they are not going; what they take "from" is where they reach.
fn leads_to_target(preposition: &Token, does: Verb) -> bool {
    preposition.is(Class::Place) && (!preposition.is(Class::From) || does == Verb::Take)
}
