//! Finds the people in a sentence, and turns each mention of one into a single token.

mod names;

use crate::company::Company;
use crate::lexicon::{self, Class, Classes, Form, Group, Language, Lexicon};
use crate::roster::{Evidence, Roster};
use crate::tokens::{self, Case, Token, typed};
use crate::{Gender, Who};

const LONGEST_NAME: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mention {
    Known(Who),
    /// Someone not on the roster yet. Unless `sure`, it may be a thing that only has a capital for starting its sentence.
    Stranger {
        name: String,
        sure: bool,
    },
    Pronoun(Gender),
    Group(Group),
}

pub struct Finder<'a> {
    pub text: &'a str,
    pub lexicon: &'a Lexicon,
    pub roster: &'a Roster,
    pub company: &'a Company,
}

struct Found {
    mention: Mention,
    length: usize,
    about: Option<String>,
}

fn found(mention: Mention, length: usize) -> Found {
    Found { mention, length, about: None }
}

impl Finder<'_> {
    /// The tokens must be classified.
    pub fn mark(&self, tokens: &[Token]) -> Vec<Token> {
        let is_shouted = tokens.iter().all(|token| token.case != Case::Lower);
        let mut marked: Vec<Token> = Vec::with_capacity(tokens.len());
        let mut at = 0;
        while let Some(first) = tokens.get(at) {
            let rest = &tokens[at..];
            let before = marked.last();
            if is_between_adjectives(&marked, rest, self.lexicon) {
                at += 1;
                continue;
            }
            if first.is(Class::Them) && means_things(&marked, &rest[1..]) {
                marked.push(Token { classes: Classes::of(Class::It), ..first.clone() });
                at += 1;
                continue;
            }
            let candidate = self
                .name(rest, before, is_shouted)
                .or_else(|| self.group(rest).filter(|_| !before.is_some_and(|before| before.is(Class::It))))
                .or_else(|| self.noun_phrase(rest, before));
            let Some(Found { mention, length, mut about }) =
                candidate.or_else(|| pronoun(rest)).or_else(|| self.unlisted(rest, before, is_shouted))
            else {
                marked.push(Token { possessive: first.possessive || first.is(Class::Their), ..first.clone() });
                at += 1;
                continue;
            };
            let last = &rest[length - 1];
            at += length;
            let next = tokens.get(at);
            let owns = match mention {
                Mention::Pronoun(_) => first.is(Class::His) || first.is(Class::Her) && starts_noun(&tokens[at..]),
                // "Otto's sitting" is short for "Otto is sitting".
                _ => {
                    last.possessive
                        && next.is_some_and(|next| {
                            !(next.form == Some(Form::Gerund) && next.word.ends_with("ing")
                                || next.is(Class::Preposition))
                        })
                }
            };
            if let Some(length) =
                next.filter(|next| next.word == "(").and_then(|_| tokens::closing_bracket(&tokens[at..]))
            {
                let inside = &self.text[tokens[at].range.end..tokens[at + length].range.start];
                about = Some(about.map_or_else(|| inside.to_owned(), |about| format!("{about}, {inside}")));
                at += length + 1;
            }
            let range = first.range.start..tokens[at - 1].range.end;
            marked.push(Token {
                range,
                line: first.line,
                case: last.case,
                possessive: owns,
                mention: Some(mention),
                about,
                classes: if first.is(Class::Nominative) { Classes::of(Class::Nominative) } else { Classes::default() },
                ..Token::default()
            });
        }
        marked
    }

    fn group(&self, tokens: &[Token]) -> Option<Found> {
        let phrase = self.lexicon.groups.at(tokens, 0)?;
        let is_determiner = tokens[phrase.range.end - 1].is(Class::Determiner)
            && tokens.get(phrase.range.end).is_some_and(|next| !self.ends_noun(next));
        phrase.sense.group.filter(|_| !is_determiner).map(|group| found(Mention::Group(group), phrase.range.end))
    }

    fn ends_noun(&self, next: &Token) -> bool {
        let is_verb = next.form.is_some() && !next.is(Class::Prop)
            || next.word.ends_with('s') && next.form == Some(Form::Singular);
        is_verb || next.is_grammar() && !next.is(Class::Determiner) || self.lexicon.leads.knows(&next.word)
    }

    /// "The waiter", "an old woman", "her brother Otto", "a DOG".
    fn noun_phrase(&self, tokens: &[Token], before: Option<&Token>) -> Option<Found> {
        let article = &tokens[0];
        let is_comparison = before.is_some_and(|before| before.is(Class::Unreal) || before.is(Class::Negation));
        if !(article.is(Class::Determiner) || article.is(Class::His) || article.is(Class::Her))
            || article.is(Class::Negation)
            || is_comparison
        {
            return None;
        }
        for at in 1..tokens.len().min(LONGEST_NAME) {
            let word = &tokens[at];
            let about = |end: usize| {
                (at > 1 || article.is(Class::Indefinite) && !word.has_capital())
                    .then(|| typed(self.text, &tokens[..end]).to_owned())
            };
            if let Some((who, length)) = self.listed(&tokens[at..]) {
                let is_common = is_person_noun(&tokens[at + length - 1]);
                let is_proper =
                    lexicon::first_name(&word.word).is_some() || word.form.is_some() || word.is(Class::Prop);
                let follows_article = at == 1 && !article.is(Class::Her) && (word.has_capital() || !is_proper);
                let role = &tokens[at - 1];
                // "Her roommate JUNE", where we do not know what a roommate is.
                let is_presented = (word.case == Case::Capitals || !article.is(Class::Determiner))
                    && role.case == Case::Lower
                    && ![Class::Prop, Class::Thing, Class::Body].into_iter().any(|class| role.is(class));
                let follows_role =
                    at > 1 && word.has_capital() && (is_person_noun(role) || self.is_description(role) || is_presented);
                if is_common || follows_article || follows_role && !tokens[at + length - 1].possessive {
                    let about = if is_common { about(at + length) } else { about(at).filter(|_| at > 1) };
                    let surnames =
                        if word.has_capital() { self.name_length(&tokens[at + length - 1..]) - 1 } else { 0 };
                    return Some(Found { about, ..found(Mention::Known(who), at + length + surnames) });
                }
            }
            let next = tokens.get(at + 1);
            let is_head = word.possessive
                || self.lexicon.language == Language::Spanish && !next.is_some_and(Token::has_capital)
                || next.is_none_or(|next| self.ends_noun(next) || is_unknown_verb(next));
            // "The watchman" is NIGHT WATCHMAN.
            let ends_a_cue = !word.is(Class::Thing)
                && !word.is(Class::Prop)
                && word.form.is_none()
                && !article.is(Class::Indefinite)
                && self
                    .roster
                    .called(&word.word)
                    .iter()
                    .any(|&who| self.roster.get(who).key.ends_with(&format!("-{}", word.word)));
            if is_head && (is_person_noun(word) || ends_a_cue) && !next.is_some_and(is_person_noun) {
                return self
                    .by_role(&tokens[..=at])
                    .map(|mention| Found { about: about(at + 1), ..found(mention, at + 1) });
            }
            if word.case == Case::Capitals && self.is_introduced(&tokens[at + 1..]) {
                return self.by_role(&tokens[..=at]).map(|mention| found(mention, at + 1));
            }
            if word.has_capital()
                && at > 1
                && is_person_noun(&tokens[at - 1])
                && !is_person_noun(word)
                && word.form.is_none()
            {
                return self.unlisted_name(&tokens[at..], true).map(|name| Found {
                    about: about(at),
                    length: at + name.length,
                    ..name
                });
            }
            let is_list_of_adjectives = word.word == "," && self.is_description(&tokens[at - 1]);
            if word.possessive
                || word.is_grammar() && !is_list_of_adjectives && !word.is(Class::Adverb)
                || word.form == Some(Form::Singular)
            {
                return None;
            }
        }
        None
    }

    fn is_description(&self, token: &Token) -> bool {
        !token.is(Class::Prop) && (token.is(Class::Looks) || self.lexicon.manners.knows(&token.word))
    }

    /// Whom "the baker" means: someone already known as one, else someone new.
    fn by_role(&self, phrase: &[Token]) -> Option<Mention> {
        let (article, noun) = (&phrase[0], &phrase[phrase.len() - 1]);
        let bearers = self.roster.called(&noun.word);
        let is_new = article.is(Class::Indefinite);
        // "A TALL MAN enters" introduces the one whose cue is MAN IN HAT.
        let awaited = bearers.iter().copied().find(|&who| {
            !self.company.has_seen(who) && self.roster.get(who).key.split('-').any(|word| word == noun.word)
        });
        let known = self.company.candidates().find(|who| bearers.contains(who)).or(bearers.first().copied());
        let anybody =
            noun.classes.gender().filter(|_| noun.is(Class::Anybody) && noun.case != Case::Capitals).and_then(
                |gender| {
                    let is_old = phrase.iter().any(|token| token.is(Class::Aged));
                    let fitting = self.company.candidates().filter(|&who| {
                        self.company.is_present(who) && self.roster.may_be(who, gender, Evidence::FirstName)
                    });
                    fitting.min_by_key(|&who| is_old && !self.roster.is_old(who))
                },
            );
        if let Some(who) =
            if is_new { awaited.filter(|&who| self.roster.get(who).description.is_empty()) } else { known.or(anybody) }
        {
            return Some(Mention::Known(who));
        }
        let capitals = phrase[1..].iter().rev().take_while(|token| token.case == Case::Capitals).count();
        // An animal joins the cast only when the script introduces it in capitals.
        let is_vague = noun.is(Class::Anybody) && phrase.len() > 2 && phrase[phrase.len() - 2].is(Class::Looks);
        let words = if capitals > 0 { capitals } else { 1 + usize::from(is_vague) };
        (capitals > 0 || noun.is(Class::Person)).then(|| self.stranger(&phrase[phrase.len() - words..], true))
    }
}

/// Whether `rest` opens with the comma of "a long, hard look", which divides no clauses.
fn is_between_adjectives(before: &[Token], rest: &[Token], lexicon: &Lexicon) -> bool {
    let is_quality = |token: &Token| {
        [Class::Quality, Class::Adjective, Class::Looks].into_iter().any(|class| token.is(class))
            && !token.is(Class::Prop)
            || lexicon.manners.knows(&token.word) && token.form.is_none() && !token.is_grammar()
    };
    let qualities = before.iter().rev().take(4).take_while(|token| is_quality(token)).count();
    let has_article = before.iter().rev().nth(qualities).is_some_and(Token::opens_noun);
    let [comma, next, noun, ..] = rest else { return false };
    let is_noun = !noun.is_mark() && !noun.is(Class::Preposition) && noun.form != Some(Form::Singular);
    qualities > 0 && has_article && comma.word == "," && is_noun && (is_quality(next) || next.word.ends_with("ly"))
}

/// "Them" is things in "picks them up" and "hands them to Ivy", but people in "hands them a map".
fn means_things(before: &[Token], after: &[Token]) -> bool {
    before.last().is_some_and(|verb| verb.is(Class::Handling))
        && after.first().is_none_or(|next| next.is_grammar() && !next.is(Class::Determiner))
}

fn pronoun(tokens: &[Token]) -> Option<Found> {
    let is = |class| tokens[0].is(class);
    let mention = match () {
        () if is(Class::He) || is(Class::His) => Mention::Pronoun(Gender::Male),
        () if is(Class::She) || is(Class::Her) => Mention::Pronoun(Gender::Female),
        () if is(Class::They) => Mention::Group(Group::They),
        () => return None,
    };
    Some(found(mention, 1))
}

/// Whether a noun comes next, which makes "her" its owner.
fn starts_noun(tokens: &[Token]) -> bool {
    let noun = tokens.iter().take(3).find(|token| !token.is(Class::Adjective));
    noun.is_some_and(|noun| !noun.is_grammar() && noun.word != "go" && noun.word != "is")
}

fn is_person_noun(token: &Token) -> bool {
    token.is(Class::Person) || token.is(Class::Creature)
}

/// An English word we do not know that ends as a verb does.
pub fn is_unknown_verb(token: &Token) -> bool {
    let is_noun = [Class::Prop, Class::Thing, Class::Looks, Class::Abstract].into_iter().any(|class| token.is(class));
    token.word.ends_with('s')
        && !["ss", "us"].iter().any(|ending| token.word.ends_with(ending))
        && !token.is_grammar()
        && !token.possessive
        && !is_noun
}

/// Something that cannot be picked up or walked to: "patience", "a decision".
pub fn is_abstract(token: &Token) -> bool {
    let has_ending = ["tion", "sion", "ness", "ity", "ence", "ance", "ment", "cion", "dad"]
        .iter()
        .any(|ending| token.word.ends_with(ending));
    !token.is(Class::Prop)
        && (token.is(Class::Abstract)
            || token.is(Class::Body)
            || has_ending && token.word.len() > 6 && !token.is(Class::Thing))
}

impl Mention {
    /// Whether it is surely a person.
    pub fn is_certain(&self) -> bool {
        !matches!(self, Mention::Stranger { sure: false, .. })
    }
}
