//! Reads one sentence of action, clause by clause, into beats, sounds and pauses.

use crate::company::{Company, LARGEST_GROUP};
use crate::lexicon::{Class, Form, Group, Language, Lexicon, Sense};
use crate::mentions::{Finder, Mention, is_unknown_verb};
use crate::predicate::{Clause, Predicate, Prop, handles, is_negated};
use crate::roster::{self, Evidence, Roster};
use crate::tokens::{Token, typed};
use crate::{Beat, Event, Mood, Target, Verb, Weather, What, Who};

/// A longer run of words with no comma or "and" is not a clause that anyone could act.
const LONGEST_CLAUSE: usize = 60;

/// The characters and the scene so far, which every sentence both draws on and adds to.
#[derive(Default)]
pub struct Stage {
    pub roster: Roster,
    pub company: Company,
    pub weather: Option<Weather>,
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
    pub fn mark(&self, text: &str, mut tokens: Vec<Token>, lexicon: &Lexicon) -> Vec<Token> {
        lexicon.classify(&mut tokens);
        Finder { text, lexicon, roster: &self.roster, company: &self.company }.mark(&tokens)
    }

    /// `implied` does whatever has no subject: the speaker in a parenthetical, or the subject of the sentence before.
    pub fn read(
        &mut self,
        text: &str,
        tokens: &[Token],
        lexicon: &'static Lexicon,
        implied: Vec<Who>,
    ) -> Outcome {
        let (subject, named, early, fresh, last_beats, outcome) = Default::default();
        let mut sentence = Sentence {
            stage: self,
            text,
            lexicon,
            implied,
            subject,
            named,
            early,
            fresh,
            last_beats,
            blocked: false,
            outcome,
        };
        let (mut joint, mut start) = (None, 0);
        for end in 0..=tokens.len() {
            let divides = tokens.get(end).is_none_or(|token| {
                token.is_mark()
                    || token.is(Class::Joiner) && !is_inside_phrase(tokens, end, lexicon)
            });
            if divides {
                if start < end {
                    sentence.clause(&tokens[start..end], joint.take());
                }
                joint = [joint, tokens.get(end)]
                    .into_iter()
                    .flatten()
                    .max_by_key(|joint| weight(joint));
                start = end + 1;
            }
        }
        sentence.finish()
    }
}

/// "Can't help but laugh" and "looks as if" are not two clauses.
fn is_inside_phrase(tokens: &[Token], at: usize, lexicon: &Lexicon) -> bool {
    let mut phrases = (at.saturating_sub(3)..at)
        .flat_map(|start| [lexicon.actions.at(tokens, start), lexicon.leads.at(tokens, start)]);
    phrases.any(|phrase| phrase.is_some_and(|phrase| phrase.range.end > at))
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
    /// People named since, who wait for a verb: "OTTO, 60, and Ivy…".
    named: Vec<&'a Token>,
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

    fn clause(&mut self, tokens: &'a [Token], joint: Option<&Token>) {
        let is = |class| joint.is_some_and(|joint| joint.is(class));
        if tokens.len() > LONGEST_CLAUSE {
            return self.miss(tokens);
        }
        if is(Class::Unreal) {
            self.blocked = true;
            return;
        }
        let tokens =
            &tokens[self.lexicon.openers.at(tokens, 0).map_or(0, |opener| opener.range.end)..];
        if is(Class::Relative) && self.named.is_empty() {
            self.subject = Some(self.stage.company.object.clone());
        }
        let weather = self
            .lexicon
            .happenings
            .within(tokens)
            .find(|found| !is_negated(tokens, found.range.start))
            .and_then(|found| found.sense.weather);
        self.stage.weather = self.stage.weather.or(weather);
        match subject_at(tokens) {
            Some(at) => self.with_subject(
                tokens,
                at,
                is(Class::And) || joint.is_some_and(|joint| joint.word == "&"),
                is(Class::Meanwhile),
            ),
            None if !tokens.is_empty() => self.without_subject(tokens, joint),
            None => {}
        }
        for token in tokens.iter().filter(|token| token.about.is_some() && token.has_capital()) {
            self.meet(token, &[]);
        }
    }

    fn with_subject(&mut self, tokens: &'a [Token], at: usize, after_and: bool, together: bool) {
        let (person, clause) = (&tokens[at], self.over(tokens));
        let verb = self.verb_after(tokens, at);
        let is_role = |token: &Token| {
            token.about.is_some() && !token.has_capital()
                || !token.has_capital() && matches!(token.mention, Some(Mention::Stranger { .. }))
        };
        // "IVY, a tall woman, …" and "A tall woman, IVY, …" are each one person.
        match self.named.last() {
            Some(&name)
                if !after_and && verb.is_none() && (is_role(person) || !person.has_capital()) =>
            {
                return self.describe(name, tokens);
            }
            Some(&role) if !after_and && is_role(role) && person.has_capital() => {
                self.named.pop();
                self.describe(person, std::slice::from_ref(role));
            }
            _ => {}
        }
        let has_own_verb = verb.is_some() && !after_and && !self.named.is_empty();
        if has_own_verb && tokens[verb.unwrap_or(at)].form != Some(Form::Plural)
            || self.named.len() >= LARGEST_GROUP
        {
            self.settle_named();
        }
        self.named.push(person);
        let modifiers = &tokens[at + 1..verb.unwrap_or(tokens.len())];
        if is_description(modifiers, self.lexicon) {
            self.describe(person, modifiers);
        }
        match verb {
            Some(verb) => {
                // "Otto looks at Ivy and Pip, and she nods": a singular verb has only the last name for its subject.
                if clause.verb_at(verb).is_some_and(|(_, form)| form == Form::Singular)
                    && self.subject.is_some()
                {
                    self.named.drain(..self.named.len() - 1);
                }
                self.act_named(tokens, verb, together);
            }
            None if self.subject.is_none() && !modifiers.is_empty() => self.early.push(modifiers),
            None => {}
        }
    }

    /// Where the verb starts, past "in a red coat". It may be one we do not know.
    fn verb_after(&self, tokens: &'a [Token], subject: usize) -> Option<usize> {
        let clause = self.over(tokens);
        let at = (subject + 1..tokens.len())
            .find(|&at| !matches!(tokens[at].mention, Some(Mention::Group(_))))?;
        let next = tokens[at..].iter().find(|token| !token.is(Class::Adverb))?;
        let has_adjectives = self.lexicon.language == Language::Spanish
            && (next.is(Class::Looks) || self.lexicon.manners.knows(&next.word));
        let is_modified = next.is(Class::Preposition)
            || next.is(Class::Looks) && !next.is_finite_verb()
            || has_adjectives
            || next.word.starts_with(char::is_numeric);
        if clause.verb_at(at).is_some() || !is_modified {
            return Some(at);
        }
        (at + 1..tokens.len()).find(|&at| {
            let is_verb = clause.verb_at(at).is_some_and(|(_, form)| form != Form::Past)
                && !tokens[at].is(Class::Looks)
                || is_unknown_verb(&tokens[at]);
            is_verb && !tokens[at - 1].opens_noun() && !tokens[at - 1].is(Class::Preposition)
        })
    }

    fn without_subject(&mut self, tokens: &'a [Token], joint: Option<&Token>) {
        let clause = self.over(tokens);
        if let Some((verb, person)) = self.inverted(tokens) {
            self.named.push(&tokens[person]);
            self.perform_inverted(tokens, verb, person);
            return;
        }
        let is_continued = !self.named.is_empty()
            || self.subject.as_ref().is_some_and(|subject| !subject.is_empty());
        let together = joint.is_some_and(|joint| joint.is(Class::Meanwhile));
        let form = clause.verb_at(0).map(|(_, form)| form);
        let has_verb = form.is_some()
            || is_unknown_verb(&tokens[0])
                && tokens.get(1).is_none_or(|next| next.is_grammar() || next.mention.is_some());
        let is_aside = matches!(form, Some(Form::Gerund | Form::Past | Form::Infinitive));
        let is_bare = form == Some(Form::Plural) && self.lexicon.language == Language::English;
        match self.subject.clone() {
            _ if is_aside && self.subject.is_none() => self.aside(tokens),
            _ if has_verb
                && !is_aside
                && !self.named.is_empty()
                && (self.subject.is_none() || !joint.is_some_and(|joint| joint.is(Class::And))) =>
            {
                self.act_named(tokens, 0, together);
            }
            Some(subject) if has_verb && is_continued => {
                if !(is_bare && (self.blocked || subject.len() == 1))
                    && !self.act(&subject, &clause, 0, together || form == Some(Form::Gerund))
                    && !is_aside
                {
                    self.miss(tokens);
                }
            }
            None if form.is_some() && !is_bare && self.act_implied(tokens, form) => {}
            _ if !is_description(tokens, self.lexicon) && self.happen(tokens) => {}
            _ if self.is_about_a_thing(tokens) => {
                self.settle_named();
                self.subject = Some(Vec::new());
                self.miss(tokens);
            }
            _ => self.aside(tokens),
        }
    }

    /// "Enter Otto", "In walks Otto", "Behind the counter sits Otto", "Entra Otto".
    fn inverted(&self, tokens: &'a [Token]) -> Option<(usize, usize)> {
        let person = tokens
            .iter()
            .position(|token| token.person().is_some())
            .filter(|_| self.named.is_empty())?;
        let verb = (0..person)
            .find(|&at| tokens[at].is_finite_verb() && (at == 0 || !tokens[at - 1].opens_noun()))?;
        let opens_well = verb == 0
            || tokens[0].is_grammar() && !tokens[0].is(Class::Determiner)
            || self.lexicon.leads.knows(&tokens[0].word);
        let is_adjacent = tokens[verb + 1..person]
            .iter()
            .all(|token| token.is(Class::Adverb) || token.form == Some(Form::Gerund));
        let is_intransitive = self
            .over(&tokens[..person])
            .verb_at(verb)
            .and_then(|(phrase, _)| phrase.sense.does)
            .is_none_or(|does| {
                matches!(
                    does,
                    Verb::Enter
                        | Verb::Exit
                        | Verb::Walk
                        | Verb::Run
                        | Verb::Sit
                        | Verb::Stand
                        | Verb::Sleep
                        | Verb::Lie
                        | Verb::Wait
                )
            });
        let is_pronoun = matches!(tokens[person].mention, Some(Mention::Pronoun(_)));
        let is_free = self.subject.as_ref().is_none_or(Vec::is_empty)
            || verb > 0 && tokens[verb - 1].is(Class::Particle)
            || self.lexicon.language == Language::Spanish;
        (opens_well
            && is_adjacent
            && is_intransitive
            && is_free
            && !is_pronoun
            && !is_negated(tokens, verb))
        .then_some((verb, person))
    }

    /// Reads an inverted clause in the usual order. Names that follow it ("Enter Otto and Ivy") do the same.
    fn perform_inverted(&mut self, tokens: &'a [Token], verb: usize, person: usize) {
        let lead = tokens[..verb].iter().filter(|token| !self.lexicon.leads.knows(&token.word));
        let usual: Vec<Token> =
            tokens[verb..person].iter().chain(lead).chain(&tokens[person + 1..]).cloned().collect();
        let clause = Clause { text: self.text, lexicon: self.lexicon, tokens: &usual };
        let people = clause
            .predicate(0)
            .map(|predicate| self.take_named(predicate.sense.does))
            .unwrap_or_default();
        if !self.act(&people, &clause, 0, false) {
            self.miss(tokens);
        }
        self.subject = Some(people);
    }

    /// "Sits." after a sentence about someone, and Spanish, which leaves its subjects out.
    fn act_implied(&mut self, tokens: &'a [Token], form: Option<Form>) -> bool {
        let is_noun = self.lexicon.language == Language::English
            && tokens.get(1).is_some_and(|next| {
                !next.is_grammar()
                    && next.mention.is_none()
                    && next.form != Some(Form::Gerund)
                    && !next.is(Class::Prop)
                    && !next.is(Class::Thing)
            });
        let people = match (self.lexicon.language, form) {
            (Language::Spanish, Some(Form::Plural)) => self.stage.company.resolve(
                &Mention::Group(Group::They),
                &[],
                &mut self.stage.roster,
            ),
            (Language::Spanish, _) if self.implied.is_empty() => {
                self.stage.company.subject.iter().take(1).copied().collect()
            }
            _ => self.implied.clone(),
        };
        let is_happening = self
            .lexicon
            .happenings
            .within(tokens)
            .any(|found| found.range.len() > 1 || self.implied.is_empty());
        !is_noun && !is_happening && self.act(&people, &self.over(tokens), 0, false)
    }

    /// Words with no verb of their own: a description, a manner, or something done meanwhile.
    fn aside(&mut self, tokens: &'a [Token]) {
        let manner = mood_in(tokens, self.lexicon);
        let is_action = self.over(tokens).predicate(0).is_some();
        if let Some(&person) =
            self.named.last().filter(|_| !is_action && (manner.is_none() || tokens.len() > 2))
        {
            self.describe(person, tokens);
        } else if let Some(&[who]) =
            self.subject.as_deref().filter(|_| is_description(tokens, self.lexicon))
        {
            self.stage.roster.describe(who, typed(self.text, tokens), self.lexicon.language);
        }
        if self.subject.is_none() && self.early.len() < LARGEST_GROUP {
            self.early.push(tokens);
        }
        self.colour(manner);
    }

    /// Gives the last verb's beats a mood that was written beside them.
    fn colour(&mut self, mood: Option<Mood>) {
        for event in self.outcome.events[self.last_beats..].iter_mut().take(2 * LARGEST_GROUP) {
            if let What::Beat(beat) = &mut event.what {
                beat.mood = beat.mood.or(mood);
            }
        }
    }

    fn is_about_a_thing(&self, tokens: &[Token]) -> bool {
        let opens_with_noun = tokens[0].opens_noun()
            || tokens[0].is(Class::Pronoun)
            || !tokens[0].is_grammar() && tokens[0].form.is_none();
        let is_verb = |token: &Token| {
            token.form == Some(Form::Singular) && !token.is(Class::Looks)
                || is_unknown_verb(token) && self.lexicon.language == Language::English
        };
        let before_preposition = tokens
            .windows(2)
            .take_while(|pair| self.named.is_empty() || !pair[0].is(Class::Preposition));
        opens_with_noun && { before_preposition }.any(|pair| {
            is_verb(&pair[1])
                && !pair[0].opens_noun()
                && !pair[0].is(Class::Preposition)
                && !pair[0].is(Class::Looks)
        })
    }

    /// Sounds, weather, silences, and what a face or a hand does by itself.
    fn happen(&mut self, tokens: &'a [Token]) -> bool {
        let Some(found) = self
            .lexicon
            .happenings
            .within(tokens)
            .next()
            .filter(|found| *found.sense != Sense::default())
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
            self.stage.company.subject.clone_from(&people);
            self.subject = Some(people);
        } else if self.named.is_empty()
            && found.sense.pause.is_none()
            && !tokens[0].is(Class::Preposition)
        {
            self.subject =
                self.subject.take().filter(|subject| !subject.is_empty()).or(Some(Vec::new()));
        }
        self.echo(found.sense, tokens[0].line);
        self.outcome.staged |= found.sense.weather.is_some();
        self.outcome.staged
    }

    fn echo(&mut self, sense: &Sense, line: usize) {
        for what in
            [sense.sound.map(What::Sound), sense.pause.map(What::Pause)].into_iter().flatten()
        {
            self.outcome.events.push(Event { line, what });
            self.outcome.staged = true;
        }
    }

    /// The people a token names, who are given any description it carries.
    fn meet(&mut self, token: &Token, acting: &[Who]) -> Vec<Who> {
        let Stage { roster, company, .. } = &mut *self.stage;
        let people = token
            .mention
            .as_ref()
            .map(|mention| company.resolve(mention, acting, roster))
            .unwrap_or_default();
        if let (&[who], Some(about)) = (people.as_slice(), &token.about)
            && (roster.get(who).description.is_empty() || !company.has_seen(who))
        {
            roster.describe(who, about, self.lexicon.language);
        }
        people
    }

    fn describe(&mut self, person: &Token, words: &[Token]) {
        let is_doubtful = matches!(person.mention, Some(Mention::Stranger { sure: false, .. }));
        let is_introduction = person.case == crate::tokens::Case::Capitals
            || words.iter().any(|word| word.mention.is_some() && !word.has_capital());
        if !is_doubtful
            && (is_introduction || is_description(words, self.lexicon))
            && let &[who] = self.meet(person, &[]).as_slice()
        {
            self.stage.roster.describe(who, typed(self.text, words), self.lexicon.language);
        }
    }

    /// The people named so far. A doubtful name counts only if it does something that things do not.
    fn take_named(&mut self, does: Option<Verb>) -> Vec<Who> {
        use Verb::*;
        let is_human = does.is_some_and(|does| {
            !matches!(
                does,
                Run | Fall | Turn | Stand | Jump | Dance | Hold | Lie | Wait | Reach | Point | Read
            )
        });
        let mut people = Vec::new();
        for token in std::mem::take(&mut self.named) {
            if is_human
                || !matches!(token.mention, Some(Mention::Stranger { sure: false, .. }))
                || token.case == crate::tokens::Case::Capitals && does.is_some()
            {
                let named = self.meet(token, &people);
                people.extend(named);
            }
        }
        people.truncate(LARGEST_GROUP);
        people
    }

    fn act_named(&mut self, tokens: &'a [Token], verb: usize, together: bool) {
        let clause = self.over(tokens);
        let people =
            self.take_named(clause.predicate(verb).and_then(|predicate| predicate.sense.does));
        let rest = &tokens[verb..];
        let says_looks = rest[0].is(Class::Looks)
            || self.lexicon.leads.knows(&rest[0].word) && is_description(rest, self.lexicon);
        if let (&[who], true) = (
            people.as_slice(),
            says_looks
                && clause.verb_at(verb).is_none_or(|(phrase, _)| {
                    matches!(phrase.sense.does, Some(Verb::React | Verb::Wait))
                }),
        ) {
            self.stage.roster.describe(who, typed(self.text, &rest[1..]), self.lexicon.language);
            self.appear(&people, None, rest[0].line);
        } else if !self.act(&people, &clause, verb, together) {
            self.miss(tokens);
            if !self.blocked && !self.lexicon.leads.knows(&rest[0].word) {
                people.iter().for_each(|&who| self.stage.company.see(who));
            }
            self.stage.company.subject.clone_from(&people);
            self.stage.company.object.clear();
        }
        self.act_early(&people);
        self.subject = Some(people);
    }

    fn act_early(&mut self, people: &[Who]) {
        for tokens in std::mem::take(&mut self.early) {
            let beats = self.last_beats;
            // "Seated" says what someone does; "moved" and "shaken" say what was done to them.
            let clause = self.over(tokens);
            let is_passive = clause.predicate(0).is_some_and(|it| {
                it.form == Form::Past && !matches!(it.sense.does, Some(Verb::Sit | Verb::Lie))
            });
            if is_passive || !self.act(people, &clause, 0, true) {
                self.colour(mood_in(tokens, self.lexicon));
            }
            self.last_beats = beats;
        }
    }

    /// Stages the predicate at a token, and any that follow from it. False if it cannot be staged.
    fn act(&mut self, people: &[Who], clause: &Clause, verb: usize, together: bool) -> bool {
        let Some(predicate) = clause.predicate(verb).filter(|_| !people.is_empty()) else {
            return false;
        };
        let line = clause.tokens[verb].line;
        let mut people = people.to_vec();
        let companions = predicate
            .companion
            .map(|at| self.meet(&clause.tokens[at], &people))
            .unwrap_or_default();
        people.extend(companions);
        // "Turns to look at Otto" turns to him.
        let purpose = predicate
            .sequel
            .filter(|&at| clause.tokens[at - 1].is(Class::To) && predicate.place.is_none())
            .and_then(|at| clause.predicate(at));
        let object = predicate
            .person
            .or(purpose.and_then(|purpose| purpose.person))
            .map(|at| &clause.tokens[at]);
        // In "everyone looks at Otto" he does not.
        if let Some(Mention::Known(who)) =
            object.and_then(Token::person).filter(|_| people.len() > 1)
        {
            people.retain(|other| other != who);
        }
        let others = object.map(|token| self.meet(token, &people)).unwrap_or_default();
        let together = together && self.outcome.staged;
        self.learn_from_possessive(
            &people,
            &clause.tokens[verb..],
            predicate.person.map(|at| at - verb),
        );
        self.last_beats = self.outcome.events.len();
        self.echo(predicate.sense, line);
        if let Some(does) = predicate.sense.does {
            for &other in
                others.iter().filter(|_| !matches!(does, Verb::Think | Verb::Enter | Verb::Exit))
            {
                self.stage.company.see(other);
            }
            for (rank, &who) in people.iter().enumerate() {
                let beat = Beat {
                    together: together || rank > 0,
                    ..self.beat(who, does, &predicate, &people, &others)
                };
                self.push(line, beat);
            }
            if let (Some(prop), false) = (&predicate.carried, handles(does)) {
                self.push(
                    line,
                    Beat {
                        prop: Some(prop.clone()),
                        together: true,
                        ..beat(people[0], Verb::Hold)
                    },
                );
            }
        }
        (self.stage.company.subject, self.stage.company.object) = (people.clone(), others.clone());
        (self.subject, self.blocked) = (Some(people.clone()), false);
        if let Some(at) = predicate.sequel {
            let is_purpose = clause.tokens[at - 1].is(Class::To);
            // "Turns to go" has not gone yet.
            let is_intent = is_purpose
                && clause.predicate(at).is_none_or(|next| {
                    matches!(next.sense.does, Some(Verb::Exit | Verb::Walk | Verb::Enter))
                });
            let is_theirs =
                predicate.person == Some(at - 1) && predicate.sense.does == Some(Verb::Look);
            let _ = !is_intent
                && self.act(if is_theirs { &others } else { &people }, clause, at, !is_purpose);
            self.subject = Some(people);
        }
        true
    }

    /// "Shakes her head" says that she is a she.
    fn learn_from_possessive(
        &mut self,
        people: &[Who],
        predicate: &[Token],
        object: Option<usize>,
    ) {
        let owner = predicate
            .iter()
            .take(object.unwrap_or(3))
            .find(|token| token.possessive)
            .and_then(|token| token.mention.as_ref());
        if let (&[who], Some(&Mention::Pronoun(gender))) = (people, owner) {
            let roster = &mut self.stage.roster;
            let is_anothers = self
                .stage
                .company
                .candidates()
                .any(|other| other != who && roster.get(other).gender == Some(gender));
            if !is_anothers || roster.may_be(who, gender, Evidence::FirstName) {
                roster.learn_gender(who, gender, Evidence::Pronoun);
            }
        }
    }

    fn beat(
        &self,
        who: Who,
        does: Verb,
        predicate: &Predicate,
        people: &[Who],
        others: &[Who],
    ) -> Beat {
        let company = &self.stage.company;
        let person = others.iter().copied().find(|&other| other != who).or_else(|| match does {
            _ if predicate.place.is_some() => None,
            Verb::Give => company.partner(people),
            _ if does == Verb::Hug || predicate.to_partner => people
                .iter()
                .copied()
                .find(|&other| other != who)
                .or_else(|| company.partner(people)),
            _ => None,
        });
        let prop = match &predicate.prop {
            Some(Prop::Named(name)) => Some(name.clone()),
            Some(Prop::It) if does == Verb::Take => company.last_prop(),
            _ if handles(does) => company
                .held_by(who)
                .or_else(|| company.last_prop().filter(|_| predicate.prop.is_some())),
            _ => None,
        };
        let is_posture = matches!(
            does,
            Verb::Sit
                | Verb::Stand
                | Verb::Sleep
                | Verb::Lie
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
            state: is_posture
                && !predicate.sense.moves
                && (!company.has_seen(who) || self.fresh.contains(&who)),
            ..beat(who, does)
        }
    }

    fn push(&mut self, line: usize, beat: Beat) {
        let company = &mut self.stage.company;
        let has_left =
            company.has_seen(beat.who) && !company.is_present(beat.who) && self.outcome.staged;
        let is_repeat = self.outcome.events.last().is_some_and(|last| matches!(&last.what, What::Beat(last) if (last.who, last.does) == (beat.who, beat.does)));
        // "Storms out and slams the door" and "trips and falls" are each one movement.
        if has_left && beat.does == Verb::Reach
            || is_repeat
                && matches!(
                    beat.does,
                    Verb::Fall | Verb::Enter | Verb::Exit | Verb::Sit | Verb::Stand
                )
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
            (Verb::Exit, ..) => company.leave(beat.who),
            (Verb::Give, Some(prop), &Some(Target::Person(other))) => {
                company.handle(prop, Some(other))
            }
            (Verb::Give | Verb::PutDown, Some(prop), _)
            | (Verb::Look | Verb::Point, _, Some(Target::Thing(prop))) => {
                company.handle(prop, None)
            }
            (_, Some(prop), _) => company.handle(prop, Some(beat.who)),
            _ => {}
        }
        self.outcome.events.push(Event { line, what: What::Beat(beat) });
        self.outcome.staged = true;
    }

    /// People who are only said to be there.
    fn appear(&mut self, people: &[Who], target: Option<Target>, line: usize) {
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
    fn settle_named(&mut self) {
        let Some(line) = self.named.first().map(|token| token.line) else { return };
        let people = self.take_named(None);
        let last = self.outcome.events[self.last_beats..].iter().take(2).find_map(|event| {
            match &event.what {
                What::Beat(beat) => Some(beat.clone()),
                _ => None,
            }
        });
        match last {
            Some(last)
                if matches!(last.does, Verb::Enter | Verb::Exit) && self.subject.is_some() =>
            {
                people
                    .iter()
                    .filter(|&&who| who != last.who)
                    .for_each(|&who| self.push(line, Beat { who, together: true, ..last.clone() }));
            }
            _ if self.subject.is_some() => {
                people.iter().for_each(|&who| self.stage.company.see(who))
            }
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

    fn miss(&mut self, tokens: &[Token]) {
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

fn beat(who: Who, does: Verb) -> Beat {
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

/// The person a clause opens with, perhaps after "slowly" or "at the door".
fn subject_at(tokens: &[Token]) -> Option<usize> {
    let at = tokens.iter().position(|token| !token.is(Class::Adverb))?;
    if tokens[at].person().is_some() {
        return Some(at);
    }
    let is_subject = |&at: &usize| {
        tokens[at].person().is_some()
            && !tokens[at - 1].is(Class::Preposition)
            && tokens[at + 1].is_finite_verb()
    };
    let opens_with_place = tokens[at].is(Class::Preposition)
        || tokens[at].is(Class::Particle)
        || tokens[at].form == Some(Form::Gerund);
    let after_time = |&at: &usize| {
        opens_with_place
            || tokens[at - 1].is(Class::Adverb) && !tokens[..at].iter().any(Token::is_finite_verb)
    };
    (at + 1..tokens.len().saturating_sub(1)).find(is_subject).filter(after_time)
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
    let is_clause = tokens
        .iter()
        .skip(1)
        .any(|token| token.form == Some(Form::Singular) && !token.is(Class::Looks));
    let is_about_looks = tokens.iter().any(|token| token.is(Class::Looks) || is_role(token))
        || roster::age(tokens, lexicon.language).is_some();
    is_about_looks && !is_clause && lexicon.happenings.within(tokens).next().is_none()
}
