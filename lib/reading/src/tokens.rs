//! Text as words and marks, cut into sentences.

use crate::lexicon::{self, Class, Classes, Form};
use crate::mentions::Mention;
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, Default)]
pub struct Token {
    /// In lower case and without accents, or a punctuation mark. Empty once the token stands for a person.
    pub word: String,
    /// Where it stands in the text it came from.
    pub range: Range<usize>,
    pub line: usize,
    pub case: Case,
    /// "Otto's", "his".
    pub possessive: bool,
    pub classes: Classes,
    /// Its form, if it can be a verb we know.
    pub form: Option<Form>,
    pub mention: Option<Mention>,
    /// Words that describe the person mentioned.
    pub about: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Case {
    #[default]
    Lower,
    Capitalised,
    Capitals,
    Mark,
}

impl Token {
    pub fn is(&self, class: Class) -> bool {
        self.classes.has(class)
    }

    pub fn is_mark(&self) -> bool {
        self.case == Case::Mark
    }

    pub fn has_capital(&self) -> bool {
        matches!(self.case, Case::Capitalised | Case::Capitals)
    }

    /// The person it names, unless only as the owner of something.
    pub fn person(&self) -> Option<&Mention> {
        self.mention.as_ref().filter(|_| !self.possessive)
    }

    /// "The", "a", "his", "Otto's".
    pub fn opens_noun(&self) -> bool {
        self.possessive || self.is(Class::Determiner)
    }

    /// A word of grammar, which is never part of a name or a noun.
    pub fn is_grammar(&self) -> bool {
        use Class::*;
        self.is_mark()
            || [Determiner, Preposition, Particle, Adverb, Joiner, Negation, Pronoun]
                .into_iter()
                .any(|class| self.is(class))
    }

    pub fn is_infinitive(&self) -> bool {
        matches!(self.form, Some(Form::Plural | Form::Infinitive)) && !self.is(Class::Thing)
    }

    pub fn is_finite_verb(&self) -> bool {
        matches!(self.form, Some(Form::Singular | Form::Plural | Form::Past))
    }
}

/// The words from the first token to the last, as they were typed.
pub fn typed<'a>(text: &'a str, tokens: &[Token]) -> &'a str {
    tokens.first().zip(tokens.last()).map_or("", |(first, last)| &text[first.range.start..last.range.end])
}

pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let mut folded = String::new();
    for c in word.to_lowercase().nfkd().filter(|&c| !is_accent(c)) {
        match c {
            'ł' => folded.push('l'),
            'ø' => folded.push('o'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            _ => folded.push(c),
        }
    }
    // Only its accent tells "he" from "the" in Spanish.
    if folded == "el" { "él".to_owned() } else { folded }
}

fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36F}').contains(&c)
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c)
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`' | '´')
}

pub fn tokenise(text: &str, line: usize) -> Vec<Token> {
    let mut tokens = Vec::new();
    append(&mut tokens, text, 0, line);
    tokens
}

/// Adds the tokens of `text[from..]`.
pub fn append(tokens: &mut Vec<Token>, text: &str, from: usize, line: usize) {
    let mut at = from;
    while let Some(c) = text[at..].chars().next() {
        let start = at;
        at += c.len_utf8();
        if is_letter(c) {
            at = start + word_length(&text[start..]);
            push_word(tokens, &text[start..at], start..at, line);
            continue;
        }
        let touches = tokens.last().is_some_and(|last| last.range.end == start && !last.is_mark());
        let mark = match c {
            '.' if touches && !text[at..].starts_with('.') && tokens.last().is_some_and(is_abbreviation) => {
                continue;
            }
            '.' if touches && text[at..].starts_with(|c: char| c.is_ascii_digit()) => continue,
            '.' if text[at..].starts_with('.') => {
                at += text[at..].bytes().take_while(|&byte| byte == b'.').count();
                "…"
            }
            '-' | '‐' | '‑' if touches && text[at..].starts_with(is_letter) => continue,
            '-' | '–' | '—' => "-",
            '.' | '。' => ".",
            ',' | '/' => ",",
            '&' => "&",
            '!' | '?' | '…' | ';' | ':' | '(' | ')' => &text[start..at],
            _ => {
                if let Some(last) =
                    tokens.last_mut().filter(|last| touches && is_apostrophe(c) && last.word.ends_with('s'))
                {
                    last.possessive = true;
                }
                continue;
            }
        };
        tokens.push(Token { word: mark.to_owned(), range: start..at, line, case: Case::Mark, ..Token::default() });
    }
}

fn word_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| {
        let after = &text[at + c.len_utf8()..];
        let is_in_time = c == ':' && after.starts_with(|c: char| c.is_ascii_digit());
        !(is_letter(c) || is_in_time || is_apostrophe(c) && after.starts_with(is_letter))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

fn is_abbreviation(token: &Token) -> bool {
    let is_initial = token.has_capital() && token.word.len() == 1 && token.word != "i";
    is_initial || lexicon::is_abbreviation(&token.word)
}

/// Contractions become their two words, and a possessive loses its ending.
fn push_word(tokens: &mut Vec<Token>, typed: &str, range: Range<usize>, line: usize) {
    let (stem, ending) =
        typed.rsplit_once(is_apostrophe).map_or((typed, String::new()), |(stem, ending)| (stem, fold(ending)));
    let case = match stem.chars().next() {
        Some(first) if first.is_uppercase() && !stem.chars().any(char::is_lowercase) => Case::Capitals,
        Some(first) if first.is_alphabetic() && !first.is_lowercase() => Case::Capitalised,
        _ => Case::Lower,
    };
    let stem = fold(&stem.replace(is_apostrophe, ""));
    let token = |word: &str| Token { word: word.to_owned(), range: range.clone(), line, case, ..Token::default() };
    match (stem.as_str(), ending.as_str()) {
        ("can", "t") | ("cannot", "") => tokens.extend([token("can"), token("not")]),
        (_, "t") if stem.ends_with('n') => tokens.extend([token(&stem[..stem.len() - 1]), token("not")]),
        ("he" | "she" | "it" | "there" | "here" | "that" | "who" | "everyone", "s") | (_, "re") => {
            tokens.extend([token(&stem), token("is")])
        }
        (_, "ll" | "d") => tokens.extend([token(&stem), token("would")]),
        (_, "s") => tokens.push(Token { possessive: true, ..token(&stem) }),
        _ => tokens.push(token(&(stem + &ending))),
    }
}

/// Blanks the words of what is quoted, which is read or said rather than done. A nickname is too short to count.
pub fn blank_quotations(text: &str, tokens: &mut [Token]) {
    let marks: Vec<usize> = text.match_indices(['"', '“', '”', '«', '»']).map(|(at, _)| at).collect();
    for &[open, close] in marks.as_chunks().0 {
        let [start, end] = [open, close].map(|at| tokens.partition_point(|token| token.range.start < at));
        let closing_marks = tokens[start..end].iter().rev().take_while(|token| token.is_mark()).count();
        if end - start > 1 {
            for token in &mut tokens[start..end - closing_marks] {
                (token.word, token.case) = (String::new(), Case::Lower);
            }
        }
    }
}

/// Cuts a paragraph into sentences, each with its closing marks.
pub fn sentences(tokens: Vec<Token>) -> Vec<Vec<Token>> {
    let mut sentences: Vec<Vec<Token>> = Vec::new();
    let mut bracket_ends_at = 0;
    let mut starts = Vec::with_capacity(tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        let starts_one = at == 0 || at > bracket_ends_at && ends_between(&tokens[at - 1], &tokens[at..]);
        if token.word == "(" && !starts_one {
            bracket_ends_at = closing_bracket(&tokens[at..]).map_or(bracket_ends_at, |length| at + length);
        }
        starts.push(starts_one);
    }
    for (token, starts_one) in tokens.into_iter().zip(starts) {
        match sentences.last_mut() {
            Some(sentence) if !starts_one => sentence.push(token),
            _ => sentences.push(vec![token]),
        }
    }
    sentences
}

/// How far from an opening bracket its partner is. Looking only so far ahead keeps unclosed ones cheap.
pub fn closing_bracket(tokens: &[Token]) -> Option<usize> {
    tokens.iter().take(80).position(|token| token.word == ")")
}

fn ends_between(last: &Token, rest: &[Token]) -> bool {
    let next = &rest[0];
    match last.word.as_str() {
        _ if next.is_mark() && next.word != "(" => next.line != last.line && next.word != ")",
        "." | "!" | "?" => true,
        "…" => next.has_capital(),
        // A new line starts a sentence, unless the old one was only wrapped.
        _ => {
            let is_last_word = rest.get(1).is_none_or(|after| after.word == ".")
                && !last.is_mark()
                && !lexicon::is_stock_phrase(&next.word);
            next.line != last.line
                && next.has_capital()
                && !is_last_word
                && last.word != ","
                && !lexicon::leads_on(&last.word)
        }
    }
}
