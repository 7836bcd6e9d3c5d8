//! Proper names: a cue as it stands, a part or a fuller form of one, or somebody new.

use super::{Finder, Found, LONGEST_NAME, Mention, found, is_abstract, is_person_noun};
use crate::Who;
use crate::lexicon::{self, Class};
use crate::roster::{self, Evidence};
use crate::tokens::{self, Case, Token, typed};

impl Finder<'_> {
    /// The longest name on the roster that starts here.
    pub(super) fn listed(&self, tokens: &[Token]) -> Option<(Who, usize)> {
        let words = tokens.iter().take(LONGEST_NAME).take_while(|token| !token.is_mark()).count();
        (1..=words).rev().find_map(|length| self.roster.named(&roster::key(&tokens[..length])).map(|who| (who, length)))
    }

    pub(super) fn name(&self, tokens: &[Token], before: Option<&Token>, is_shouted: bool) -> Option<Found> {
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
        let surnames = if is_shouted || !first.has_capital() { 0 } else { self.name_length(&tokens[length - 1..]) - 1 };
        let length = length + surnames;
        // "FIG THE FOX"
        let epithet = tokens
            .get(length..length + 2)
            .filter(|words| words[0].is(Class::Determiner) && words[1].has_capital() && is_person_noun(&words[1]));
        is_name.then(|| Found {
            about: epithet.map(|words| typed(self.text, words).to_lowercase()),
            ..found(Mention::Known(who), length + epithet.map_or(0, <[Token]>::len))
        })
    }

    /// How many words make up the name that starts with the first: "BRICK BRADDOCK", "Mrs. Plum".
    pub(super) fn name_length(&self, tokens: &[Token]) -> usize {
        let goes_on = |pair: &[Token]| {
            let (last, next) = (&pair[0], &pair[1]);
            let is_word = next.is_grammar()
                || next.form.is_some()
                || self.roster.named(&next.word).is_some() && self.roster.named(&last.word).is_some();
            let is_model_number = last.case == Case::Capitals
                && next.range.start == last.range.end + 1
                && next.word.parse::<u32>().is_ok();
            is_model_number
                || !last.possessive
                    && next.has_capital()
                    && (last.is(Class::Title) && !next.is_grammar() || next.case == last.case && !is_word)
        };
        1 + tokens.windows(2).take(LONGEST_NAME).take_while(|pair| goes_on(pair)).count()
    }

    pub(super) fn stranger(&self, name: &[Token], sure: bool) -> Mention {
        let typed = typed(self.text, name);
        let name = if name.last().is_some_and(|last| last.possessive) {
            typed.rsplit_once(['\'', '’']).map_or(typed, |(name, _)| name)
        } else {
            typed
        };
        Mention::Stranger { name: name.split_whitespace().collect::<Vec<_>>().join(" ").to_uppercase(), sure }
    }

    /// Whether an age or a description follows, in brackets or after a comma.
    pub(super) fn is_introduced(&self, after: &[Token]) -> bool {
        let inside = match after.first().map(|mark| mark.word.as_str()) {
            Some("(") => &after[..tokens::closing_bracket(after).unwrap_or(0)],
            Some(",") => &after[..after.iter().skip(1).take(8).take_while(|token| !token.is_mark()).count() + 1],
            _ => return false,
        };
        let is_about_someone = |token: &Token| is_person_noun(token) || after[0].word == "(" && token.is(Class::Looks);
        roster::age(inside, self.lexicon.language).is_some() || inside.iter().any(is_about_someone)
    }

    /// A name with a capital that is not a cue as it stands: a surname alone, a fuller name, or somebody new.
    pub(super) fn unlisted(&self, tokens: &[Token], before: Option<&Token>, is_shouted: bool) -> Option<Found> {
        let first = &tokens[0];
        if !first.has_capital()
            || first.is_grammar() && !(first.case == Case::Capitals && self.is_introduced(&tokens[1..]))
            || before.is_some_and(|before| before.is(Class::Determiner))
        {
            return None;
        }
        let name = self.unlisted_name(tokens, false)?;
        let Mention::Stranger { sure: false, .. } = name.mention else { return Some(name) };
        let is_word =
            |token: &Token| self.lexicon.knows(&token.word) || is_abstract(token) || token.word.ends_with("ing");
        let opens_clause = before.is_none_or(|before| {
            before.is_mark() || before.is(Class::Joiner) || before.is(Class::Adverb) || before.form.is_some()
        });
        (opens_clause && !tokens[..name.length].iter().any(is_word) && (!is_shouted || name.length == 1))
            .then_some(name)
    }

    pub(super) fn unlisted_name(&self, tokens: &[Token], sure: bool) -> Option<Found> {
        let name = &tokens[..self.name_length(tokens)];
        let (first, last) = (&name[0], &name[name.len() - 1]);
        let is_titled = name.len() > 1 && lexicon::classes(&first.word).has(Class::Title);
        let has_first_name =
            lexicon::first_name(&first.word).is_some() && !first.is(Class::Thing) && first.form.is_none();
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
        let words = name
            .iter()
            .skip(usize::from(is_titled))
            .filter(|token| !self.lexicon.knows(&token.word) || is_person_noun(token) && name.len() == 1);
        let mut bearers = words.flat_map(|token| self.roster.called(&token.word)).copied();
        // "Mr. Plum" is not MRS. PLUM, and "Ada Plum" is not TOM PLUM.
        let is_same = |&who: &Who| {
            let key = &self.roster.get(who).key;
            let other_first_name = key.split('-').any(|word| word != first.word && lexicon::first_name(word).is_some())
                && key.contains('-');
            gender.is_none_or(|gender| self.roster.may_be(who, gender, Evidence::FirstName))
                && !(has_first_name && name.len() > 1 && other_first_name)
        };
        let mention =
            bearers.find(is_same).or_else(|| self.roster.named(&last.word).filter(|_| name.len() > 1)).map_or_else(
                || {
                    let is_role = last.is(Class::Person) || last.case == Case::Capitals && last.is(Class::Creature);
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
