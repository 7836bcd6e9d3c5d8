//! What the writer says to the camera and the editor: shots, transitions and titles.

use crate::action::Stage;
use crate::lexicon::{Book, Class, Language, Lexicon, Match};
use crate::mentions::Mention;
use crate::tokens::{self, Token, typed};
use crate::{Framing, Shot, Transition};

/// A longer line is a remark, whatever it starts with.
const LONGEST_DIRECTION: usize = 16;

/// The phrase from a book that opens the text, in either language.
fn opening(
    text: &str,
    book: fn(&'static Lexicon) -> &'static Book,
) -> Option<(Match<'static>, Vec<Token>, &'static Lexicon)> {
    let mut tokens = tokens::tokenise(text, 0);
    [Language::English, Language::Spanish].into_iter().find_map(|language| {
        let lexicon = language.lexicon();
        lexicon.classify(&mut tokens);
        book(lexicon).at(&tokens, 0).map(|phrase| (phrase, std::mem::take(&mut tokens), lexicon))
    })
}

/// A line that is a transition and nothing else: "FADE IN:", "Cut to black."
pub fn transition(text: &str) -> Option<Transition> {
    let (phrase, tokens, _) = opening(text, |lexicon| &lexicon.transitions)?;
    phrase.sense.transition.filter(|_| tokens[phrase.range.end..].iter().all(Token::is_mark))
}

/// What a line that is known to be a transition asks for. Wipes and the like become cuts.
pub fn any_transition(text: &str) -> Transition {
    let tokens = tokens::tokenise(text, 0);
    let mut phrases = [Language::English, Language::Spanish]
        .into_iter()
        .flat_map(|language| language.lexicon().transitions.within(&tokens));
    phrases.find_map(|phrase| phrase.sense.transition).unwrap_or(Transition::Cut)
}

/// The words after "SUPER:" and the like.
pub fn title(text: &str) -> Option<&str> {
    let (phrase, tokens, _) = opening(text, |lexicon| &lexicon.titles)?;
    let colon = tokens.get(phrase.range.end).filter(|mark| mark.word == ":" || mark.word == "-")?;
    Some(text[colon.range.end..].trim_matches(|c: char| c.is_whitespace() || "\"“”-".contains(c)))
        .filter(|title| !title.is_empty())
}

pub enum Request {
    Shot(Shot),
    /// It asks for someone or something that is not a character.
    Unknown(String),
}

/// "Close on Otto", "WIDE SHOT", "two-shot: Otto and Ivy".
pub fn shot(text: &str, stage: &mut Stage) -> Option<Request> {
    let text = text
        .split_once(':')
        .filter(|(label, _)| {
            ["camera", "camara", "shot"].contains(&tokens::fold(label.trim()).as_str())
        })
        .map_or(text, |(_, rest)| rest);
    let (phrase, tokens, lexicon) = opening(text, |lexicon| &lexicon.shots)
        .filter(|(_, tokens, _)| tokens.len() <= LONGEST_DIRECTION)?;
    let framing = phrase.sense.framing?;
    let is_aimed = tokens
        .get(phrase.range.end)
        .is_some_and(|next| next.is(Class::Preposition) || next.is_mark());
    let rest = stage.mark(text, tokens[phrase.range.end..].to_vec(), lexicon);
    let subject = &rest
        [rest.iter().take_while(|token| token.is_mark() || token.is(Class::Preposition)).count()..];
    let is_listed = |token: &&Token| {
        token.mention.as_ref().is_some_and(|mention| !matches!(mention, Mention::Stranger { .. }))
    };
    let mut on = Vec::new();
    for mention in subject.iter().filter(is_listed).filter_map(|token| token.mention.as_ref()) {
        let people = stage.company.resolve(mention, &on, &mut stage.roster);
        on.extend(people);
    }
    if subject.is_empty()
        || subject.first().is_some_and(|first| is_listed(&first))
            && (is_aimed || !subject.iter().any(Token::is_finite_verb))
        || framing == Framing::Wide && is_aimed
    {
        return Some(Request::Shot(Shot { framing, on }));
    }
    is_aimed.then(|| Request::Unknown(typed(text, subject).trim_end_matches('.').to_owned()))
}
