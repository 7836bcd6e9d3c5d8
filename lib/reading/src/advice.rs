//! What to tell a writer about action that cannot be staged.

use crate::lexicon::{Class, Form};
use crate::roster::Roster;
use crate::tokens::{Case, Token};

/// The most characters of a line that a message quotes.
const LONGEST_QUOTE: usize = 60;

const IF_DIALOGUE: &str = "If it is dialogue, put the name in capitals on a line of its own, and the words under it.";

/// `words` is the part that could not be staged; `tokens` its whole sentence, with the people marked.
pub fn unstaged(words: &str, tokens: &[Token], roster: &Roster) -> String {
    let is_person = |token: &Token| token.person().is_some_and(|mention| mention.is_certain());
    let is_shouted = tokens.iter().all(|token| token.case != Case::Lower);
    let why = match tokens {
        [name, colon, _, ..] if name.has_capital() && colon.word == ":" => IF_DIALOGUE,
        _ if is_shouted && words.contains([' ']) && words.contains(['-', '–', '—']) => {
            "If it is a scene heading, start it with INT., EXT. or a full stop."
        }
        _ if tokens.iter().any(|token| token.is(Class::Negation)) => {
            "It says what does not happen. Write what we see instead."
        }
        [first, ..] if matches!(first.mention, Some(crate::mentions::Mention::Pronoun(_))) && roster.is_empty() => {
            "Name the person who acts."
        }
        _ if tokens.iter().take(3).any(is_person) => {
            "Characters can do such things as enter, sit, look, point, take, give, laugh and hug."
        }
        _ if tokens.iter().any(|token| token.form == Some(Form::Singular)) => {
            "No character acts in it. Start with a name, in capitals if it is somebody new."
        }
        _ => "To keep it off the screen, make it a [[note]].",
    };
    format!("“{}” cannot be staged, so it is shown as a caption. {why}", quote(words))
}

pub fn dialogue_on_one_line(words: &str) -> String {
    format!("“{}” is read as action and shown as a caption. {IF_DIALOGUE}", quote(words))
}

pub fn cue_not_in_capitals(name: &str) -> String {
    format!(
        "“{}” is read as action and shown as a caption. If it names who speaks, write it in capitals or start it with @.",
        quote(name)
    )
}

pub fn cue_without_words(name: &str) -> String {
    format!("“{}” has no words under it. If it names who speaks, remove the blank line that follows it.", quote(name))
}

pub fn nobody_to_frame(name: &str) -> String {
    format!(
        "The camera is asked to show “{}”, but no character has that name, so the director chooses the shot.",
        quote(name)
    )
}

fn quote(words: &str) -> String {
    let mut quoted: String = words.chars().take(LONGEST_QUOTE).collect();
    if quoted.len() < words.len() {
        quoted.truncate(quoted.rfind(' ').unwrap_or(quoted.len()));
        quoted.push('…');
    }
    quoted
}
