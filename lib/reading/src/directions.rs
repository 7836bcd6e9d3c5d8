//! What the writer says to the camera and the editor: shots, transitions and titles.

use crate::action::Stage;
use crate::lexicon::{Book, Class, Language, Lexicon, Match};
use crate::mentions::{Mention, is_unknown_verb};
use crate::tokens::{self, Token, typed};
use crate::{Framing, Shot, Transition};

/// In words.
const LONGEST_SUBJECT: usize = 16;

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

/// The words after "SUPER:" and the like, or a line such as "THE END".
pub fn title(text: &str) -> Option<&str> {
    if let Some((phrase, tokens, _)) = opening(text, |lexicon| &lexicon.cards) {
        return tokens[phrase.range.end..].iter().all(Token::is_mark).then_some(text);
    }
    let (phrase, tokens, _) = opening(text, |lexicon| &lexicon.titles)?;
    let colon = tokens.get(phrase.range.end).filter(|mark| mark.word == ":" || mark.word == "-")?;
    Some(text[colon.range.end..].trim_matches(|c: char| c.is_whitespace() || "\"“”-".contains(c)))
        .filter(|title| !title.is_empty())
}

pub enum Request<'a> {
    /// With the action that follows it on the line: "CLOSE ON IVY as she laughs".
    Shot(Shot, &'a str),
    /// It asks for someone or something that is not a character.
    Unknown(String),
}

/// "Close on Otto", "WIDE SHOT", "two-shot: Otto and Ivy".
pub fn shot<'a>(text: &'a str, stage: &mut Stage) -> Option<Request<'a>> {
    let is_label = |label: &str| ["camera", "camara", "shot"].contains(&tokens::fold(label.trim()).as_str());
    let text = text.split_once(':').filter(|(label, _)| is_label(label)).map_or(text, |(_, rest)| rest);
    let (phrase, tokens, lexicon) = opening(text, |lexicon| &lexicon.shots)?;
    let (framing, end) = (phrase.sense.framing?, phrase.range.end);
    let is_aimed = phrase.range.len() > 1 && tokens[end - 1].word == "on"
        || tokens.get(end).is_some_and(|next| next.is(Class::Preposition) && !next.is(Class::To) || next.is_mark());
    let rest = stage.mark(text, tokens[end..].to_vec(), lexicon);
    let start = rest.iter().take_while(|token| token.is_mark() || token.is(Class::Preposition)).count();
    let (subject, action) = rest[start..].split_at(subject_length(&rest[start..]));
    let is_listed =
        |token: &&Token| token.mention.as_ref().is_some_and(|mention| !matches!(mention, Mention::Stranger { .. }));
    let mut on = Vec::new();
    for mention in subject.iter().filter(is_listed).filter_map(|token| token.mention.as_ref()) {
        let people = stage.company.resolve(mention, &on, &mut stage.roster);
        on.extend(people);
    }
    let action = action.iter().find(|token| !token.is_mark()).map_or("", |first| &text[first.range.start..]);
    // "Back to his desk" is no shot of him.
    let names_somebody = subject.first().is_some_and(|first| is_listed(&first) && (is_aimed || !first.possessive));
    // "Close on Otto, who nods" is a shot, and so is "CLOSE ON: Otto nods"; "Close to Otto, Ivy sits" is not.
    let is_clear = is_aimed && tokens.get(end).is_none_or(|next| next.word != ",") || action.is_empty();
    if is_clear && (subject.is_empty() || names_somebody || framing == Framing::Wide && is_aimed) {
        return Some(Request::Shot(Shot { framing, on }, action));
    }
    is_aimed.then(|| Request::Unknown(typed(text, subject).to_owned()))
}

/// How many tokens say what the camera is on, before any that say what happens there.
fn subject_length(tokens: &[Token]) -> usize {
    let goes_on = |&at: &usize| {
        let token = &tokens[at];
        let is_verb = at > 0 && tokens[at - 1].person().is_some() && (token.form.is_some() || is_unknown_verb(token));
        let lists_another =
            [",", "&"].contains(&token.word.as_str()) && tokens.get(at + 1).is_some_and(|next| next.person().is_some());
        !is_verb && !token.is(Class::Subordinate) && (!token.is_mark() || lists_another)
    };
    (0..tokens.len().min(LONGEST_SUBJECT)).take_while(goes_on).count()
}
