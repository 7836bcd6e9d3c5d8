//! `*italic*`, `**bold**` and `_underline_` within one line. A mark without a partner is ordinary text.

use crate::{Run, Style};

#[derive(Clone, Copy)]
enum Mark {
    Bold,
    Italic,
    Underline,
}

impl Mark {
    fn typed(self) -> &'static str {
        ["**", "*", "_"][self as usize]
    }

    fn of(self, style: &mut Style) -> &mut bool {
        match self {
            Mark::Bold => &mut style.bold,
            Mark::Italic => &mut style.italic,
            Mark::Underline => &mut style.underline,
        }
    }
}

enum Piece<'a> {
    Literal(&'a str),
    Toggle(Mark),
}

pub fn runs(line: &str) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let mut style = Style::default();
    for piece in pieces(line) {
        match (piece, runs.last_mut()) {
            (Piece::Toggle(mark), _) => *mark.of(&mut style) ^= true,
            (Piece::Literal(""), _) => {}
            (Piece::Literal(text), Some(last)) if last.style == style => last.text.push_str(text),
            (Piece::Literal(text), _) => runs.push(Run { text: text.to_owned(), style }),
        }
    }
    runs
}

pub fn plain(line: &str) -> String {
    runs(line).into_iter().map(|run| run.text).collect()
}

/// An opening mark goes in as a literal, and becomes a toggle once its partner is found.
fn pieces(line: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut open: [Option<usize>; 3] = [None; 3];
    let mut at = 0;
    while let Some(found) = line[at..].find(['*', '_', '\\']) {
        pieces.push(Piece::Literal(&line[at..at + found]));
        let start = at + found;
        let sign = line.as_bytes()[start];
        if sign == b'\\' {
            let escapes = line[start + 1..].starts_with(['*', '_', '\\']);
            at = start + 1 + usize::from(escapes);
            pieces.push(Piece::Literal(&line[at - 1..at]));
            continue;
        }
        at = start + line[start..].bytes().take_while(|&byte| byte == sign).count();
        let marks: &[Mark] = match &line[start..at] {
            "*" => &[Mark::Italic],
            "**" => &[Mark::Bold],
            "***" => &[Mark::Bold, Mark::Italic],
            "_" => &[Mark::Underline],
            rule => {
                pieces.push(Piece::Literal(rule));
                continue;
            }
        };
        let can_close = line[..start].ends_with(|c: char| !c.is_whitespace());
        let can_open = line[at..].starts_with(|c: char| !c.is_whitespace());
        for &mark in marks {
            if can_close && let Some(opening) = open[mark as usize].take() {
                pieces[opening] = Piece::Toggle(mark);
                pieces.push(Piece::Toggle(mark));
                continue;
            }
            if can_open {
                open[mark as usize] = Some(pieces.len());
            }
            pieces.push(Piece::Literal(mark.typed()));
        }
    }
    pieces.push(Piece::Literal(&line[at..]));
    pieces
}

/// The line that [`runs`] reads back as these. Spaces at the edge of a style go outside its marks, as Fountain needs.
pub fn marked(runs: &[Run]) -> String {
    let (mut line, mut spaces) = (String::new(), String::new());
    let mut open = Style::default();
    for (c, style) in runs.iter().flat_map(|run| run.text.chars().map(|c| (c, run.style))) {
        if c.is_whitespace() {
            spaces.push(c);
            continue;
        }
        line.extend([marks(open, style).chars().rev().collect(), std::mem::take(&mut spaces), marks(style, open)]);
        open = style;
        if matches!(c, '*' | '_' | '\\') {
            line.push('\\');
        }
        line.push(c);
    }
    line + &marks(open, Style::default()).chars().rev().collect::<String>()
}

/// The opening marks of what one style has and the other lacks.
fn marks(mut style: Style, mut other: Style) -> String {
    let marks = [Mark::Underline, Mark::Bold, Mark::Italic].into_iter();
    marks.filter(|mark| *mark.of(&mut style) && !*mark.of(&mut other)).map(Mark::typed).collect()
}
