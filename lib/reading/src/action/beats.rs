//! Turns predicates into beats, and keeps track of who is on stage and what they hold.

use super::{Sentence, Stage, beat};
use crate::company::LARGEST_GROUP;
use crate::lexicon::{self, Class, Group, Language, Sense, Way};
use crate::mentions::Mention;
use crate::predicate::{Clause, Predicate, Prop, handles, is_negated};
use crate::tokens::{Token, fold};
use crate::{Beat, Event, Mood, Pace, Target, Verb, What, Who};

impl<'a> Sentence<'a> {
    /// Stages the predicate at a token, and any that follow from it. False if it cannot be staged.
    pub(super) fn act(&mut self, people: &[Who], clause: &Clause, verb: usize, together: bool) -> bool {
        let Some(predicate) = clause.predicate(verb).filter(|_| !people.is_empty()) else {
            return false;
        };
        let line = clause.tokens[verb].line;
        let mut people = people.to_vec();
        let companions = predicate.companion.map(|at| self.meet(&clause.tokens[at], &people)).unwrap_or_default();
        people.extend(companions);
        // "Turns to look at Otto" turns to him.
        let purpose = predicate
            .sequel
            .filter(|&at| clause.tokens[at - 1].is(Class::To) && predicate.place.is_none())
            .and_then(|at| clause.predicate(at));
        let object = predicate.person.or(purpose.and_then(|purpose| purpose.person)).map(|at| &clause.tokens[at]);
        // In "everyone looks at Otto" he does not.
        if let Some(Mention::Known(who)) = object.and_then(Token::person).filter(|_| people.len() > 1) {
            people.retain(|other| other != who);
        }
        if people.is_empty() {
            return false;
        }
        let others = object.map(|token| self.meet(token, &people)).unwrap_or_default();
        let together = together && self.outcome.staged;
        self.learn_from_possessive(&people, &clause.tokens[verb..], predicate.person.map(|at| at - verb));
        self.last_beats = self.outcome.events.len();
        self.echo(predicate.sense, line);
        self.stage.company.receiver = None;
        if people.len() == 2 {
            self.stage.company.pair.clone_from(&people);
        }
        if let Some(does) = self.verb(&predicate, people[0], &others) {
            for &other in others.iter().filter(|_| !matches!(does, Verb::Think | Verb::Enter | Verb::Exit)) {
                // Someone who has gone is not brought back by being looked or waved after.
                if !self.stage.company.has_seen(other) || self.stage.company.is_present(other) {
                    self.stage.company.see(other);
                }
            }
            for (rank, &who) in people.iter().enumerate() {
                let beat =
                    Beat { together: together || rank > 0, ..self.beat(who, does, &predicate, &people, &others) };
                self.push(line, beat);
            }
            if let (Some(prop), false) = (&predicate.carried, handles(does)) {
                self.push(line, Beat { prop: Some(prop.clone()), together: true, ..beat(people[0], Verb::Hold) });
            }
        }
        (self.stage.company.subject, self.stage.company.object) = (people.clone(), others.clone());
        (self.subject, self.blocked) = (Some(people.clone()), false);
        if let Some(at) = predicate.sequel {
            let is_purpose = clause.tokens[at - 1].is(Class::To);
            // "Turns to go" has not gone yet.
            let is_intent = is_purpose
                && clause
                    .predicate(at)
                    .is_none_or(|next| matches!(next.sense.does, Some(Verb::Exit | Verb::Walk | Verb::Enter)));
            // "Enters running" is one movement.
            let is_manner = matches!(predicate.sense.does, Some(Verb::Enter | Verb::Exit))
                && clause.predicate(at).is_some_and(|next| matches!(next.sense.does, Some(Verb::Run | Verb::Walk)));
            let is_theirs = predicate.person == Some(at - 1) && predicate.sense.does == Some(Verb::Look);
            if !is_intent && !is_manner {
                self.act(if is_theirs { &others } else { &people }, clause, at, !is_purpose);
            }
            self.subject = Some(people);
        }
        true
    }

    /// What a predicate comes to here: "walks into the kitchen" is an entrance there, and an exit anywhere else.
    fn verb(&self, predicate: &Predicate, who: Who, others: &[Who]) -> Option<Verb> {
        let (company, does) = (&self.stage.company, predicate.sense.does);
        let has_left = |who: Who| company.has_seen(who) && !company.is_present(who);
        let place = match &predicate.place {
            Some(Target::Thing(name)) => name.rsplit(' ').next().map(fold),
            _ => None,
        };
        let is = |class| place.as_ref().is_some_and(|word| lexicon::classes(word).has(class));
        let is_here = is(Class::Here) || place.as_ref().is_some_and(|word| self.stage.place.contains(word));
        let is_leaving = has_left(who) && company.has_just_parted && self.outcome.staged;
        match predicate.sense.way {
            Some(Way::Into) if is_leaving => Some(Verb::Exit),
            Some(Way::Into) if is_here || !company.is_present(who) => Some(Verb::Enter),
            Some(Way::Into) if place.is_none() || is(Class::Room) => Some(Verb::Exit),
            Some(Way::Into) if predicate.sense.pace == Some(Pace::Fast) => Some(Verb::Run),
            Some(Way::After) if company.has_just_parted && others.iter().all(|&other| has_left(other)) => {
                Some(Verb::Exit)
            }
            _ => does,
        }
    }

    fn beat(&self, who: Who, does: Verb, predicate: &Predicate, people: &[Who], others: &[Who]) -> Beat {
        let company = &self.stage.company;
        let person = others.iter().copied().find(|&other| other != who).or_else(|| match does {
            _ if predicate.place.is_some() => None,
            Verb::Give => company.partner(people),
            _ if does == Verb::Hug || predicate.to_partner => {
                people.iter().copied().find(|&other| other != who).or_else(|| company.partner(people))
            }
            _ => None,
        });
        let prop = match &predicate.prop {
            Some(Prop::Named(name)) => Some(name.clone()),
            Some(Prop::It) if does == Verb::Take => company.last_prop(),
            _ if handles(does) => {
                company.held_by(who).or_else(|| company.last_prop().filter(|_| predicate.prop.is_some()))
            }
            _ => None,
        };
        let is_posture = matches!(
            does,
            Verb::Sit
                | Verb::Stand
                | Verb::Sleep
                | Verb::Lie
                | Verb::Crouch
                | Verb::Wait
                | Verb::Hold
                | Verb::Read
                | Verb::FoldArms
                | Verb::HandsOnHips
        );
        Beat {
            target: person.map(Target::Person).or(predicate.place.clone()),
            prop,
            side: predicate.side,
            pace: predicate.pace.unwrap_or_default(),
            mood: predicate.mood,
            state: is_posture && !predicate.sense.moves && (!company.has_seen(who) || self.fresh.contains(&who)),
            ..beat(who, does)
        }
    }

    pub(super) fn push(&mut self, line: usize, beat: Beat) {
        let company = &mut self.stage.company;
        let has_left = company.has_seen(beat.who) && !company.is_present(beat.who) && self.outcome.staged;
        let is_repeat = self.outcome.events.last().is_some_and(
            |last| matches!(&last.what, What::Beat(last) if (last.who, last.does) == (beat.who, beat.does)),
        );
        // "Storms out and slams the door" and "trips and falls" are each one movement.
        if has_left && beat.does == Verb::Reach
            || is_repeat && matches!(beat.does, Verb::Fall | Verb::Enter | Verb::Exit | Verb::Sit | Verb::Stand)
        {
            return;
        }
        self.fresh.retain(|&who| who != beat.who);
        if beat.state && self.fresh.len() < LARGEST_GROUP {
            self.fresh.push(beat.who);
        }
        if !(has_left && beat.together) || beat.does == Verb::Enter {
            company.see(beat.who);
        }
        if matches!(beat.does, Verb::Give | Verb::PutDown) {
            company.release(beat.who);
        }
        match (beat.does, &beat.prop, &beat.target) {
            (Verb::Enter, ..) => company.has_just_parted = false,
            (Verb::Exit, ..) => {
                company.has_just_parted = true;
                company.leave(beat.who);
            }
            (Verb::Give, Some(prop), &Some(Target::Person(other))) => {
                company.receiver = Some(other);
                company.handle(prop, Some(other))
            }
            (Verb::Give | Verb::PutDown, Some(prop), _) | (Verb::Look | Verb::Point, _, Some(Target::Thing(prop))) => {
                company.handle(prop, None)
            }
            (_, Some(prop), _) => company.handle(prop, Some(beat.who)),
            _ => {}
        }
        self.outcome.events.push(Event { line, what: What::Beat(beat) });
        self.outcome.staged = true;
    }

    /// Sounds, weather, silences, and what a face or a hand does by itself.
    pub(super) fn happen(&mut self, tokens: &'a [Token]) -> bool {
        let Some(found) =
            self.lexicon.happenings.within(tokens).next().filter(|found| *found.sense != Sense::default())
        else {
            return false;
        };
        if is_negated(tokens, found.range.start)
            || tokens[found.range.end..].iter().any(|token| token.is(Class::Negation))
        {
            return false;
        }
        if let Some(does) = found.sense.does {
            let owner = tokens.iter().find(|token| token.mention.is_some());
            let people = match (owner, self.subject.clone()) {
                (Some(owner), _) => self.meet(owner, &[]),
                (None, _) if tokens[0].is(Class::Their) && self.lexicon.language == Language::English => {
                    let Stage { company, roster, .. } = &mut *self.stage;
                    company.resolve(&Mention::Group(Group::They), &[], roster)
                }
                (None, None) if !self.named.is_empty() => self.take_named(None),
                (None, subject) => subject.unwrap_or_else(|| self.stage.company.subject.clone()),
            };
            for (rank, &who) in people.iter().enumerate() {
                let target = found
                    .person
                    .and_then(|at| self.meet(&tokens[at], &people).pop())
                    .map(Target::Person)
                    .or(found.sense.target.clone());
                self.push(
                    tokens[0].line,
                    Beat { target, mood: found.sense.mood, together: rank > 0, ..beat(who, does) },
                );
            }
            // In "Off Ivy's look, she puts it back" the one who acts is still somebody else.
            if !tokens[0].is(Class::Particle) {
                self.stage.company.subject.clone_from(&people);
                self.subject = Some(people);
            }
        } else if self.named.is_empty() && found.sense.pause.is_none() && !tokens[0].is(Class::Preposition) {
            self.subject = self.subject.take().filter(|subject| !subject.is_empty()).or(Some(Vec::new()));
        }
        self.echo(found.sense, tokens[0].line);
        self.outcome.staged |= found.sense.weather.is_some();
        self.outcome.staged
    }

    fn echo(&mut self, sense: &Sense, line: usize) {
        for what in [sense.sound.map(What::Sound), sense.pause.map(What::Pause)].into_iter().flatten() {
            self.outcome.events.push(Event { line, what });
            self.outcome.staged = true;
        }
    }

    /// Gives the last verb's beats a mood that was written beside them.
    pub(super) fn colour(&mut self, mood: Option<Mood>) {
        for event in self.outcome.events[self.last_beats..].iter_mut().take(2 * LARGEST_GROUP) {
            if let What::Beat(beat) = &mut event.what {
                beat.mood = beat.mood.or(mood);
            }
        }
    }
}
