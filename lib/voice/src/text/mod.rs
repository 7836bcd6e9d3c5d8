//! From a line as typed to the phrases that are spoken, each a sentence or less.

mod english;
mod numbers;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::Language;

/// A word as typed, and how it is read.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Token {
    /// With its punctuation, for captions.
    pub written: String,
    /// One or more plain words.
    pub spoken: String,
    /// The punctuation that follows, reduced to one of `, ; : — … . ! ?`.
    pub mark: Option<char>,
    /// Typed in capitals.
    pub emphatic: bool,
    /// Typed with a letter repeated, as in "noooo".
    pub drawn_out: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Phrase {
    pub tokens: Vec<Token>,
    /// Its sentence goes on in the next phrase.
    pub runs_on: bool,
}

/// A "word" longer than this is cut up: some scripts have no spaces.
const LONGEST_WORD: usize = 40;

/// The most characters in a phrase at ordinary speed. The natural voice's memory grows with a phrase's length.
const LONGEST_PHRASE: f32 = 100.0;

impl Token {
    /// About how many letters it takes to say, in any script.
    fn length(&self) -> usize {
        deunicode::deunicode(&self.spoken).len() + 1
    }
}

impl Phrase {
    /// Plain words and simple punctuation: nothing that either engine would take as markup.
    pub fn spoken(&self) -> String {
        let words: Vec<String> =
            self.tokens.iter().map(|token| token.spoken.chars().chain(token.mark).collect()).collect();
        words.join(" ")
    }

    /// Seconds of silence before the next phrase, at ordinary speed.
    pub fn pause(&self) -> f32 {
        match self.tokens.last().and_then(|token| token.mark) {
            Some('…') => 0.5,
            Some('.' | '?' | '!') => 0.36,
            Some(_) => 0.2,
            None => 0.06,
        }
    }

    /// Whether a word is picked out in capitals. In a shout, none is.
    pub fn stresses(&self, word: usize) -> bool {
        let emphatic = self.tokens.iter().filter(|token| token.emphatic).count();
        self.tokens[word].emphatic && 2 * emphatic <= self.tokens.len()
    }
}

/// Empty when the text has nothing to say. `speed` is that at which the engine will read.
pub(crate) fn phrases(text: &str, language: Language, speed: f32) -> Vec<Phrase> {
    let tokens = tokens(text, language);
    let mut phrases = Vec::new();
    for sentence in tokens.split_inclusive(|token| matches!(token.mark, Some('.' | '!' | '?' | '…'))) {
        divide(sentence, (LONGEST_PHRASE * speed) as usize, &mut phrases);
        phrases.last_mut().expect("a sentence makes a phrase").runs_on = false;
    }
    phrases
}

/// Halves a sentence until it fits, where a reader would breathe.
fn divide(tokens: &[Token], limit: usize, phrases: &mut Vec<Phrase>) {
    let total: usize = tokens.iter().map(Token::length).sum();
    if total <= limit || tokens.len() == 1 {
        return phrases.push(Phrase { tokens: tokens.to_vec(), runs_on: true });
    }
    let mut before = 0;
    let awkwardness = |&cut: &usize| {
        before += tokens[cut - 1].length();
        let joins = english::CONJUNCTIONS.contains(&tokens[cut].spoken.as_str());
        let penalty = if tokens[cut - 1].mark.is_some() { 0 } else { total / if joins { 4 } else { 3 } };
        before.abs_diff(total / 2) + penalty
    };
    let (head, tail) = tokens.split_at((1..tokens.len()).min_by_key(awkwardness).unwrap_or(1));
    divide(head, limit, phrases);
    divide(tail, limit, phrases);
}

fn tokens(text: &str, language: Language) -> Vec<Token> {
    let words = written_words(text);
    let mut tokens: Vec<Token> = Vec::new();
    let mut opening = String::new();
    for (index, &written) in words.iter().enumerate() {
        let plain = plain(written);
        let (core, trailing) = peel(&plain);
        if core.is_empty() {
            // A dash or an emoji on its own belongs to its neighbour.
            match tokens.last_mut() {
                Some(last) => {
                    last.written = format!("{} {written}", last.written);
                    last.mark = mark(&plain).or(last.mark);
                }
                None => opening = format!("{opening}{written} "),
            }
            continue;
        }
        let mut token = Token {
            written: std::mem::take(&mut opening) + written,
            spoken: core.to_owned(),
            mark: mark(trailing),
            emphatic: core.chars().filter(|c| c.is_uppercase()).count() > 1 && !core.chars().any(char::is_lowercase),
            drawn_out: false,
        };
        if language.is_english() {
            english::read(&mut token, tokens.last_mut(), words.get(index + 1).copied());
        } else {
            read_abroad(&mut token);
        }
        tokens.push(token);
    }
    tokens
}

/// espeak-ng reads other languages' numbers itself, but it would spell out a shout.
fn read_abroad(token: &mut Token) {
    const TITLES: [&str; 8] = ["sr", "sra", "srta", "dr", "dra", "mme", "mlle", "sig"];
    let lower = token.spoken.to_lowercase();
    if token.mark == Some('.') && TITLES.contains(&lower.as_str()) {
        token.mark = None;
    }
    token.spoken = without_repeats(&lower, 1);
    token.drawn_out = token.spoken != lower;
}

/// Cuts each run of three or more of a letter down to `keep`.
fn without_repeats(word: &str, keep: usize) -> String {
    let letters: Vec<char> = word.chars().collect();
    let runs = letters.chunk_by(|a, b| a == b);
    runs.flat_map(|run| if run.len() >= 3 && run[0].is_alphabetic() { &run[..keep] } else { run }).collect()
}

/// Splits at spaces, and after a dash or an ellipsis that has none.
fn written_words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|run| !run.is_empty()) {
        let (mut start, mut length) = (0, 0);
        for (at, c) in run.char_indices() {
            let so_far = &run[start..at];
            let broken = so_far.ends_with(['…', '—', '。', '、', '，', '！', '？'])
                || so_far.ends_with("..")
                || so_far.ends_with("--");
            if length >= LONGEST_WORD || (broken && c.is_alphanumeric() && so_far.contains(char::is_alphanumeric)) {
                words.push(so_far);
                (start, length) = (at, 0);
            }
            length += 1;
        }
        words.push(&run[start..]);
    }
    words
}

/// One spelling for each kind of punctuation, and none of the brackets or signs that an engine reads as markup.
fn plain(written: &str) -> String {
    // A fraction is set apart first, or 1½ would become 11/2.
    let apart = written.chars().flat_map(|c| "¼½¾⅓⅔".contains(c).then_some(' ').into_iter().chain([c]));
    let simplified = apart.nfkc().filter_map(|c| match c {
        '⁄' => Some('/'),
        '’' | '‘' | '`' => Some('\''),
        '。' | '।' => Some('.'),
        '、' | '，' | '،' => Some(','),
        '！' => Some('!'),
        '？' | '؟' => Some('?'),
        '–' | '−' => Some('-'),
        '*' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => None,
        '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>' | '_' | '\\' | '|' | '~' | '^' | '"' => Some(' '),
        _ => Some(c),
    });
    simplified.collect::<String>().replace("--", "—").replace("..", "…")
}

/// The word itself, and the punctuation after it.
fn peel(word: &str) -> (&str, &str) {
    if matches!(word, "&" | "+" | "=" | "@" | "%" | "×") {
        return (word, "");
    }
    let (Some(first), Some((last, letter))) =
        (word.find(char::is_alphanumeric), word.char_indices().rfind(|(_, c)| c.is_alphanumeric()))
    else {
        return ("", word);
    };
    let end = last + letter.len_utf8();
    let is_suffix = |c| matches!(c, '%' | '°' | '€' | '$' | '£' | '¢') || is_combining_mark(c);
    let end = word.len() - word[end..].trim_start_matches(is_suffix).len();
    let numeric = word[first..].starts_with(|c: char| c.is_ascii_digit());
    let start =
        if numeric { word[..first].trim_end_matches(['$', '£', '€', '¥', '#', '-', '.']).len() } else { first };
    (&word[start..end], &word[end..])
}

fn mark(punctuation: &str) -> Option<char> {
    let strongest = ['?', '!', '…', '—', '.', ';', ':', ','].into_iter().find(|&mark| punctuation.contains(mark));
    match strongest {
        Some('.') if punctuation.contains(',') => Some(','),
        None if punctuation == "-" => Some('—'),
        _ => strongest,
    }
}

#[cfg(test)]
mod tests;
