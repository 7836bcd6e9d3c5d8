//! Tells what kind of clause each is, and finds its subject and verb.

use super::{Sentence, is_description, mood_in};
use crate::Verb;
use crate::company::LARGEST_GROUP;
use crate::lexicon::{Class, Form, Group, Language};
use crate::mentions::{Mention, is_unknown_verb};
use crate::predicate::{Clause, is_negated};
use crate::tokens::{Token, typed};

/// A longer run of words with no comma or "and" is not a clause that anyone could act.
const LONGEST_CLAUSE: usize = 60;

impl<'a> Sentence<'a> {
    pub(super) fn clause(&mut self, tokens: &'a [Token], joint: Option<&Token>) {
        let is = |class| joint.is_some_and(|joint| joint.is(class));
        if tokens.len() > LONGEST_CLAUSE {
            return self.miss(tokens);
        }
        if is(Class::Unreal) {
            self.blocked = true;
            return;
        }
        let opener = self.lexicon.openers.at(tokens, 0).map_or(0, |opener| opener.range.end);
        if opener > 1 {
            self.implied.clear();
        }
        let tokens = &tokens[opener..];
        if is(Class::Subordinate) && self.outer.is_none() {
            self.outer = self.subject.clone().filter(|subject| !subject.is_empty());
        }
        if is(Class::Relative) && self.named.is_empty() {
            let named = self.last_named.map(|name| self.meet(name, &[]));
            self.subject = named.or_else(|| Some(self.stage.company.object.clone()));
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
        let is_in_introduction = !tokens.iter().any(Token::is_finite_verb) && is_description(tokens, self.lexicon);
        let named = tokens.last().filter(|last| last.person().is_some() && last.has_capital());
        self.last_named = named.or(self.last_named.filter(|_| is_in_introduction));
    }

    fn with_subject(&mut self, tokens: &'a [Token], at: usize, after_and: bool, together: bool) {
        let (person, clause) = (&tokens[at], self.over(tokens));
        let verb = self.verb_after(tokens, at);
        // "A photo of Otto and Ivy dancing".
        if after_and
            && self.subject.is_some()
            && self.named.is_empty()
            && verb.is_some_and(|verb| tokens[verb].form == Some(Form::Gerund))
        {
            return;
        }
        let is_role = |token: &Token| {
            token.about.is_some() && !token.has_capital()
                || !token.has_capital() && matches!(token.mention, Some(Mention::Stranger { .. }))
        };
        // "IVY, a tall woman, …" and "A tall woman, IVY, …" are each one person.
        let just_named = self.last_named.filter(|_| is_role(person));
        match self.named.last().or(just_named.as_ref()) {
            Some(&name) if !after_and && verb.is_none() && (is_role(person) || !person.has_capital()) => {
                return self.describe(name, tokens);
            }
            Some(&role) if !after_and && is_role(role) && person.has_capital() => {
                self.named.pop();
                self.describe(person, std::slice::from_ref(role));
            }
            _ => {}
        }
        let has_own_verb = verb.is_some() && !after_and && !self.named.is_empty();
        if has_own_verb && tokens[verb.unwrap_or(at)].form != Some(Form::Plural) || self.named.len() >= LARGEST_GROUP {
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
                if clause.verb_at(verb).is_some_and(|(_, form)| form == Form::Singular) && self.subject.is_some() {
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
        let at = (subject + 1..tokens.len()).find(|&at| !matches!(tokens[at].mention, Some(Mention::Group(_))))?;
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
        let is_continued = !self.named.is_empty() || self.subject.as_ref().is_some_and(|subject| !subject.is_empty());
        let together = joint.is_some_and(|joint| joint.is(Class::Meanwhile));
        let form = clause.verb_at(0).map(|(_, form)| form);
        let has_verb = form.is_some()
            || tokens[0].is(Class::Clitic) && tokens[0].is(Class::Pronoun)
            || is_unknown_verb(&tokens[0])
                && tokens.get(1).is_none_or(|next| next.is_grammar() || next.mention.is_some());
        let is_aside = matches!(form, Some(Form::Gerund | Form::Past | Form::Infinitive));
        let is_bare = form == Some(Form::Plural) && self.lexicon.language == Language::English;
        match self.subject.clone() {
            _ if is_aside && self.subject.is_none() => self.aside(tokens),
            // "Turns round, startled."
            _ if form == Some(Form::Past)
                && joint.is_some_and(Token::is_mark)
                && mood_in(&tokens[..1], self.lexicon).is_some() =>
            {
                self.aside(tokens)
            }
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
            _ if form == Some(Form::Singular) && !is_description(tokens, self.lexicon) => self.miss(tokens),
            _ => self.aside(tokens),
        }
    }

    /// "Enter Otto", "In walks Otto", "Behind the counter sits Otto", "Entra Otto".
    fn inverted(&self, tokens: &'a [Token]) -> Option<(usize, usize)> {
        let person = tokens
            .iter()
            .position(|token| token.person().is_some_and(|person| !matches!(person, Mention::Pronoun(_))))
            .filter(|_| self.named.is_empty())?;
        let verb = (0..person).find(|&at| tokens[at].is_finite_verb() && (at == 0 || !tokens[at - 1].opens_noun()))?;
        let opens_well = verb == 0
            || tokens[0].is_grammar() && !tokens[0].is(Class::Determiner)
            || self.lexicon.leads.knows(&tokens[0].word);
        let is_adjacent =
            tokens[verb + 1..person].iter().all(|token| token.is(Class::Adverb) || token.form == Some(Form::Gerund));
        let is_intransitive =
            self.over(&tokens[..person]).verb_at(verb).and_then(|(phrase, _)| phrase.sense.does).is_none_or(|does| {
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
                        | Verb::React
                )
            });
        let is_free = self.subject.as_ref().is_none_or(Vec::is_empty)
            || verb > 0 && tokens[verb - 1].is(Class::Particle)
            || self.lexicon.language == Language::Spanish;
        (opens_well
            && is_adjacent
            && is_intransitive
            && is_free
            && !tokens[..verb].iter().any(|token| token.is(Class::Nominative))
            && !is_negated(tokens, verb))
        .then_some((verb, person))
    }

    /// Reads an inverted clause in the usual order. Names that follow it ("Enter Otto and Ivy") do the same.
    fn perform_inverted(&mut self, tokens: &'a [Token], verb: usize, person: usize) {
        let lead = tokens[..verb].iter().filter(|token| !self.lexicon.leads.knows(&token.word));
        let usual: Vec<Token> = tokens[verb..person].iter().chain(lead).chain(&tokens[person + 1..]).cloned().collect();
        let clause = Clause { text: self.text, lexicon: self.lexicon, tokens: &usual };
        let does = clause.predicate(0).and_then(|predicate| predicate.sense.does);
        let people = self.take_named(does);
        // "With her is MR. BLOOM."
        if does.is_none() && self.lexicon.leads.knows(&tokens[verb].word) && person == verb + 1 && verb > 0 {
            self.appear(&people, None, tokens[verb].line);
        } else if !self.act(&people, &clause, 0, false) {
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
            (Language::Spanish, Some(Form::Plural)) => {
                self.stage.company.resolve(&Mention::Group(Group::They), &[], &mut self.stage.roster)
            }
            (Language::Spanish, _) if self.implied.is_empty() => {
                self.stage.company.subject.iter().take(1).copied().collect()
            }
            _ => self.implied.clone(),
        };
        let is_happening =
            self.lexicon.happenings.within(tokens).any(|found| found.range.len() > 1 || self.implied.is_empty());
        !is_noun && !is_happening && self.act(&people, &self.over(tokens), 0, false)
    }

    /// Words with no verb of their own: a description, a manner, or something done meanwhile.
    fn aside(&mut self, tokens: &'a [Token]) {
        let manner = mood_in(tokens, self.lexicon);
        let is_action = self.over(tokens).predicate(0).is_some();
        if let Some(&person) = self.named.last().filter(|_| !is_action && (manner.is_none() || tokens.len() > 2)) {
            self.describe(person, tokens);
        } else if let Some(&[who]) = self.subject.as_deref().filter(|_| is_description(tokens, self.lexicon)) {
            self.stage.roster.describe(who, typed(self.text, tokens), self.lexicon.language);
        }
        if self.subject.is_none() && self.early.len() < LARGEST_GROUP {
            self.early.push(tokens);
        }
        self.colour(manner);
    }

    fn is_about_a_thing(&self, tokens: &[Token]) -> bool {
        let opens_with_noun = tokens[0].opens_noun()
            || tokens[0].is(Class::Pronoun)
            || !tokens[0].is_grammar() && tokens[0].form.is_none();
        let is_verb = |token: &Token| {
            token.form == Some(Form::Singular) && !token.is(Class::Looks)
                || is_unknown_verb(token) && self.lexicon.language == Language::English
        };
        let before_preposition =
            tokens.windows(2).take_while(|pair| self.named.is_empty() || !pair[0].is(Class::Preposition));
        opens_with_noun && { before_preposition }.any(|pair| {
            is_verb(&pair[1]) && !pair[0].opens_noun() && !pair[0].is(Class::Preposition) && !pair[0].is(Class::Looks)
        })
    }
}

/// The person a clause opens with, perhaps after "slowly" or "at the door".
fn subject_at(tokens: &[Token]) -> Option<usize> {
    let at = tokens.iter().position(|token| !token.is(Class::Adverb))?;
    if tokens[at].person().is_some() {
        return Some(at);
    }
    let is_subject = |&at: &usize| {
        tokens[at].person().is_some() && !tokens[at - 1].is(Class::Preposition) && tokens[at + 1].is_finite_verb()
    };
    let opens_with_place = tokens[at].is(Class::Preposition)
        || tokens[at].is(Class::Particle)
        || tokens[at].is(Class::Quality)
        || tokens[at].form == Some(Form::Gerund);
    let after_time = |&at: &usize| {
        opens_with_place || tokens[at - 1].is(Class::Adverb) && !tokens[..at].iter().any(Token::is_finite_verb)
    };
    (at + 1..tokens.len().saturating_sub(1)).find(is_subject).filter(after_time)
}
