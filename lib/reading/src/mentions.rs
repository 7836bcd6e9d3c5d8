//! Finds the people in a sentence, and turns each mention of one into a single token.

use crate::company::Company;
use crate::lexicon::{self, Class, Form, Group, Language, Lexicon};
use crate::roster::{self, Evidence, Roster};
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
            let candidate = self
                .name(rest, before, is_shouted)
                .or_else(|| self.group(rest))
                .or_else(|| self.noun_phrase(rest, before));
            let Some(Found { mention, length, mut about }) = candidate
                .or_else(|| pronoun(rest))
                .or_else(|| self.unlisted(rest, before, is_shouted))
            else {
                marked.push(Token {
                    possessive: first.possessive || first.is(Class::Their),
                    ..first.clone()
                });
                at += 1;
                continue;
            };
            let last = &rest[length - 1];
            at += length;
            let next = tokens.get(at);
            let owns = match mention {
                Mention::Pronoun(_) => {
                    first.is(Class::His) || first.is(Class::Her) && starts_noun(&tokens[at..])
                }
                // "Otto's sitting" is short for "Otto is sitting".
                _ => {
                    last.possessive
                        && next.is_some_and(|next| {
                            next.form != Some(Form::Gerund) && !next.is(Class::Preposition)
                        })
                }
            };
            if let Some(length) = next
                .filter(|next| next.word == "(")
                .and_then(|_| tokens::closing_bracket(&tokens[at..]))
            {
                let inside = &self.text[tokens[at].range.end..tokens[at + length].range.start];
                about = Some(
                    about.map_or_else(|| inside.to_owned(), |about| format!("{about}, {inside}")),
                );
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
                ..Token::default()
            });
        }
        marked
    }

    /// The longest name on the roster that starts here.
    fn listed(&self, tokens: &[Token]) -> Option<(Who, usize)> {
        let words = tokens.iter().take(LONGEST_NAME).take_while(|token| !token.is_mark()).count();
        (1..=words).rev().find_map(|length| {
            self.roster.named(&roster::key(&tokens[..length])).map(|who| (who, length))
        })
    }

    fn name(&self, tokens: &[Token], before: Option<&Token>, is_shouted: bool) -> Option<Found> {
        let (who, length) = self.listed(tokens)?;
        let first = &tokens[0];
        let is_other_word = first.is_grammar() && !first.is(Class::Adverb) && length == 1
            || first.form.is_some() && !is_person_noun(first);
        let is_noun = before.is_some_and(Token::opens_noun);
        // With a cue WAVE or ALL, "They wave" and "All is well" name nobody.
        let is_name = if first.has_capital() {
            !(is_other_word && first.is(Class::Determiner))
        } else {
            !is_other_word && !is_noun
        };
        let surnames = if is_shouted || !first.has_capital() {
            0
        } else {
            self.name_length(&tokens[length - 1..]) - 1
        };
        is_name.then(|| found(Mention::Known(who), length + surnames))
    }

    /// How many words make up the name that starts with the first: "BRICK BRADDOCK", "Mrs. Plum".
    fn name_length(&self, tokens: &[Token]) -> usize {
        let goes_on = |pair: &[Token]| {
            let (last, next) = (&pair[0], &pair[1]);
            let is_word = next.is_grammar()
                || next.form.is_some()
                || self.roster.named(&next.word).is_some()
                    && self.roster.named(&last.word).is_some();
            !last.possessive
                && next.has_capital()
                && (last.is(Class::Title) && !next.is_grammar()
                    || next.case == last.case && !is_word)
        };
        1 + tokens.windows(2).take(LONGEST_NAME).take_while(|pair| goes_on(pair)).count()
    }

    fn group(&self, tokens: &[Token]) -> Option<Found> {
        let phrase = self.lexicon.groups.at(tokens, 0)?;
        let is_determiner = tokens[phrase.range.end - 1].is(Class::Determiner)
            && tokens.get(phrase.range.end).is_some_and(|next| !self.ends_noun(next));
        phrase
            .sense
            .group
            .filter(|_| !is_determiner)
            .map(|group| found(Mention::Group(group), phrase.range.end))
    }

    fn ends_noun(&self, next: &Token) -> bool {
        let is_verb = next.form.is_some() && !next.is(Class::Prop)
            || next.word.ends_with('s') && next.form == Some(Form::Singular);
        is_verb
            || next.is_grammar() && !next.is(Class::Determiner)
            || self.lexicon.leads.knows(&next.word)
    }

    /// "The waiter", "an old woman", "her brother Otto", "a DOG".
    fn noun_phrase(&self, tokens: &[Token], before: Option<&Token>) -> Option<Found> {
        let article = &tokens[0];
        let is_comparison =
            before.is_some_and(|before| before.is(Class::Unreal) || before.is(Class::Negation));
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
                let is_proper = lexicon::first_name(&word.word).is_some()
                    || word.form.is_some()
                    || word.is(Class::Prop);
                let follows_article =
                    at == 1 && !article.is(Class::Her) && (word.has_capital() || !is_proper);
                let follows_role = at > 1
                    && word.has_capital()
                    && (is_person_noun(&tokens[at - 1]) || self.is_description(&tokens[at - 1]));
                if is_common
                    || follows_article
                    || follows_role && !tokens[at + length - 1].possessive
                {
                    let about =
                        if is_common { about(at + length) } else { about(at).filter(|_| at > 1) };
                    let surnames = if word.has_capital() {
                        self.name_length(&tokens[at + length - 1..]) - 1
                    } else {
                        0
                    };
                    return Some(Found {
                        about,
                        ..found(Mention::Known(who), at + length + surnames)
                    });
                }
            }
            let next = tokens.get(at + 1);
            let is_head = word.possessive
                || self.lexicon.language == Language::Spanish
                || next.is_none_or(|next| self.ends_noun(next) || is_unknown_verb(next));
            if is_head && is_person_noun(word) && !next.is_some_and(is_person_noun) {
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
        !token.is(Class::Prop)
            && (token.is(Class::Looks) || self.lexicon.manners.knows(&token.word))
    }

    /// Whom "the baker" means: someone already known as one, else someone new.
    fn by_role(&self, phrase: &[Token]) -> Option<Mention> {
        let (article, noun) = (&phrase[0], &phrase[phrase.len() - 1]);
        let bearers = self.roster.called(&noun.word);
        let is_new = article.is(Class::Indefinite);
        // "A TALL MAN enters" introduces the one whose cue is MAN IN HAT.
        let awaited = bearers.iter().copied().find(|&who| {
            !self.company.has_seen(who)
                && self.roster.get(who).key.split('-').any(|word| word == noun.word)
        });
        let known = self
            .company
            .candidates()
            .find(|who| bearers.contains(who))
            .or(bearers.first().copied());
        let anybody = noun
            .classes
            .gender()
            .filter(|_| noun.is(Class::Anybody) && noun.case != Case::Capitals)
            .and_then(|gender| {
                self.company.candidates().find(|&who| {
                    self.company.is_present(who)
                        && self.roster.may_be(who, gender, Evidence::FirstName)
                })
            });
        if let Some(who) = if is_new {
            awaited.filter(|&who| self.roster.get(who).description.is_empty())
        } else {
            known.or(anybody)
        } {
            return Some(Mention::Known(who));
        }
        let capitals =
            phrase[1..].iter().rev().take_while(|token| token.case == Case::Capitals).count();
        // An animal joins the cast only when the script introduces it in capitals.
        let is_vague = noun.is(Class::Anybody)
            && phrase.len() > 2
            && phrase[phrase.len() - 2].is(Class::Looks);
        let words = if capitals > 0 { capitals } else { 1 + usize::from(is_vague) };
        (capitals > 0 || noun.is(Class::Person))
            .then(|| self.stranger(&phrase[phrase.len() - words..], true))
    }

    fn stranger(&self, name: &[Token], sure: bool) -> Mention {
        let typed = typed(self.text, name);
        let name = if name.last().is_some_and(|last| last.possessive) {
            typed.rsplit_once(['\'', '’']).map_or(typed, |(name, _)| name)
        } else {
            typed
        };
        Mention::Stranger {
            name: name.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase(),
            sure,
        }
    }

    /// Whether an age or a description follows, in brackets or after a comma.
    fn is_introduced(&self, after: &[Token]) -> bool {
        let inside = match after.first().map(|mark| mark.word.as_str()) {
            Some("(") => &after[..tokens::closing_bracket(after).unwrap_or(0)],
            Some(",") => {
                &after[..after.iter().skip(1).take(8).take_while(|token| !token.is_mark()).count()
                    + 1]
            }
            _ => return false,
        };
        let is_about_someone =
            |token: &Token| is_person_noun(token) || after[0].word == "(" && token.is(Class::Looks);
        roster::age(inside, self.lexicon.language).is_some() || inside.iter().any(is_about_someone)
    }

    /// A name with a capital that is not a cue as it stands: a surname alone, a fuller name, or somebody new.
    fn unlisted(
        &self,
        tokens: &[Token],
        before: Option<&Token>,
        is_shouted: bool,
    ) -> Option<Found> {
        let first = &tokens[0];
        if !first.has_capital()
            || first.is_grammar() && !self.is_introduced(&tokens[1..])
            || before.is_some_and(|before| before.is(Class::Determiner))
        {
            return None;
        }
        let name = self.unlisted_name(tokens, false)?;
        let Mention::Stranger { sure: false, .. } = name.mention else { return Some(name) };
        let is_word = |token: &Token| {
            self.lexicon.knows(&token.word) || is_abstract(token) || token.word.ends_with("ing")
        };
        let opens_clause = before.is_none_or(|before| {
            before.is_mark()
                || before.is(Class::Joiner)
                || before.is(Class::Adverb)
                || before.form.is_some()
        });
        (opens_clause
            && !tokens[..name.length].iter().any(is_word)
            && (!is_shouted || name.length == 1))
            .then_some(name)
    }

    fn unlisted_name(&self, tokens: &[Token], sure: bool) -> Option<Found> {
        let name = &tokens[..self.name_length(tokens)];
        let (first, last) = (&name[0], &name[name.len() - 1]);
        let is_titled = name.len() > 1 && lexicon::classes(&first.word).has(Class::Title);
        let has_first_name = lexicon::first_name(&first.word).is_some()
            && !first.is(Class::Thing)
            && first.form.is_none();
        let is_described = name.len() > 1 && self.is_description(first);
        if first.case == Case::Capitalised
            && name.len() > 1
            && !is_titled
            && !has_first_name
            && !is_described
            && self.listed(&tokens[1..]).is_some()
        {
            return None;
        }
        let gender = lexicon::classes(&first.word).gender().filter(|_| is_titled);
        let words = name.iter().skip(usize::from(is_titled)).filter(|token| {
            !self.lexicon.knows(&token.word) || is_person_noun(token) && name.len() == 1
        });
        let mut bearers = words.flat_map(|token| self.roster.called(&token.word)).copied();
        // "Mr. Plum" is not MRS. PLUM, and "Ada Plum" is not TOM PLUM.
        let is_same = |&who: &Who| {
            let key = &self.roster.get(who).key;
            let other_first_name = key
                .split('-')
                .any(|word| word != first.word && lexicon::first_name(word).is_some())
                && key.contains('-');
            gender.is_none_or(|gender| self.roster.may_be(who, gender, Evidence::FirstName))
                && !(has_first_name && name.len() > 1 && other_first_name)
        };
        let mention = bearers
            .find(is_same)
            .or_else(|| self.roster.named(&last.word).filter(|_| name.len() > 1))
            .map_or_else(
                || {
                    let is_role = last.is(Class::Person)
                        || last.case == Case::Capitals && last.is(Class::Creature);
                    self.stranger(
                        name,
                        sure || is_titled
                            || has_first_name
                            || is_role
                            || self.is_introduced(&tokens[name.len()..]) && !last.is(Class::Thing),
                    )
                },
                Mention::Known,
            );
        Some(found(mention, name.len()))
    }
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
    noun.is_some_and(|noun| !noun.is_grammar() && noun.word != "go")
}

fn is_person_noun(token: &Token) -> bool {
    token.is(Class::Person) || token.is(Class::Creature)
}

/// An English word we do not know that ends as a verb does.
pub fn is_unknown_verb(token: &Token) -> bool {
    let is_noun = [Class::Prop, Class::Thing, Class::Looks, Class::Abstract]
        .into_iter()
        .any(|class| token.is(class));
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
            || has_ending && token.word.len() > 6 && !token.is(Class::Thing))
}

impl Mention {
    /// Whether it is surely a person.
    pub fn is_certain(&self) -> bool {
        !matches!(self, Mention::Stranger { sure: false, .. })
    }
}
