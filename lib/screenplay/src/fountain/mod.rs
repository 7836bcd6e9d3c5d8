//! The Fountain 1.1 parser: lines are gathered into paragraphs, and each paragraph becomes elements.

pub(crate) mod emphasis;
mod lines;
pub(crate) mod shapes;
mod title_page;

use crate::{Element, Kind, Part, Screenplay, Slip, Span, Speech, Text, Warning};
pub use lines::typed_lines;
use lines::{Gap, Line};

/// A parenthetical that was wrapped by hand may take this many lines.
const LONGEST_PARENTHETICAL: usize = 4;

/// Parses Fountain text. Any text is a screenplay: whatever is nothing else is action.
pub fn parse(source: &str) -> Screenplay {
    let scan = lines::scan(source);
    let (title_page, taken) = title_page::read(&scan.lines);
    let mut screenplay = Screenplay { title_page, elements: Vec::new(), notes: scan.notes, warnings: scan.warnings };
    let mut rest = &scan.lines[taken..];
    while !rest.is_empty() {
        let (kind, taken) = element(rest, screenplay.elements.last());
        let (lines, later) = rest.split_at(taken);
        if matches!(kind, Kind::Action(_) | Kind::Speech(_)) {
            let crowded =
                lines.iter().filter(|line| line.text.contains('.') && shapes::heading(line.text.trim()).is_some());
            screenplay
                .warnings
                .extend(crowded.map(|line| Warning { line: line.span.line, slip: Slip::CrowdedHeading }));
        }
        screenplay.elements.push(Element { kind, span: lines[0].span.to(lines[taken - 1].span) });
        rest = later;
    }
    screenplay.warnings.sort_by_key(|warning| warning.line);
    screenplay
}

/// The element that starts at the first of `lines`, and how many lines it takes.
fn element(lines: &[Line], previous: Option<&Element>) -> (Kind, usize) {
    let first = &lines[0];
    let text = first.text.trim();
    let next = lines.get(1);
    let stands_alone = next.is_none_or(|next| next.gap != Gap::None || shapes::outline(next.text.trim()).is_some());
    let before_heading = next.is_some_and(|next| shapes::heading(next.text.trim()).is_some());

    if let Some(kind) = shapes::outline(text) {
        return (kind, 1);
    }
    if shapes::centered(text).is_some() {
        let lines = marked(lines, shapes::centered);
        let taken = lines.len();
        return (Kind::Centered(lines), taken);
    }
    if text.starts_with('~') {
        let lines = marked(lines, |line| line.strip_prefix('~').map(str::trim));
        let taken = lines.len();
        return (Kind::Lyrics(lines), taken);
    }
    if let Some(transition) = text.strip_prefix('>') {
        return (Kind::Transition(styled(transition.trim(), first.span)), 1);
    }
    if let Some(heading) = shapes::forced_heading(text).or_else(|| shapes::heading(text).filter(|_| stands_alone)) {
        return (Kind::Heading(heading), 1);
    }
    // A space after the colon is Fountain's way to keep such a line as action.
    if !text.starts_with(['!', '@'])
        && shapes::is_transition(first.text.trim_start())
        && (stands_alone || before_heading)
    {
        return (Kind::Transition(styled(text, first.span)), 1);
    }
    if let Some(cue) = cue(lines) {
        let taken = 2 + (2..lines.len()).take_while(|&at| continues_speech(&lines[at..])).count();
        let dual = cue.dual && previous.is_some_and(|previous| matches!(previous.kind, Kind::Speech(_)));
        return (Kind::Speech(Speech { dual, parts: parts(&lines[1..taken]), ..cue }), taken);
    }
    let is_alone = shapes::is_fade(text) || shapes::is_transition(text) && before_heading;
    let taken =
        if is_alone { 1 } else { 1 + (1..lines.len()).take_while(|&at| continues_action(&lines[at..])).count() };
    (Kind::Action(lines[..taken].iter().map(action_line).collect()), taken)
}

/// The cue at the first of `lines`, if something follows directly for it to say.
fn cue(lines: &[Line]) -> Option<Speech> {
    lines.get(1).filter(|next| next.gap <= Gap::Hidden).and_then(|_| shapes::cue(lines[0].text.trim()))
}

/// After a gap that may or may not end a paragraph, a line that clearly starts something new settles it.
fn starts_afresh(lines: &[Line]) -> bool {
    let text = lines[0].text.trim();
    shapes::heading(text).is_some()
        || shapes::forced_heading(text).is_some()
        || shapes::is_transition(text)
        || shapes::is_fade(text)
        || cue(lines).is_some()
}

fn continues_speech(lines: &[Line]) -> bool {
    match lines[0].gap {
        Gap::None => shapes::outline(lines[0].text.trim()) != Some(Kind::PageBreak),
        Gap::Hidden | Gap::TwoSpaces => !starts_afresh(lines),
        Gap::Blank => false,
    }
}

fn continues_action(lines: &[Line]) -> bool {
    let text = lines[0].text.trim();
    let is_marked = text.starts_with(['~', '>', '='])
        || text.starts_with("# ")
        || text.starts_with("##")
        || text.starts_with('@') && cue(lines).is_some();
    match lines[0].gap {
        Gap::None => !is_marked,
        Gap::Hidden => !is_marked && !starts_afresh(lines),
        Gap::TwoSpaces | Gap::Blank => false,
    }
}

/// The unbroken run of lines that carry the same mark, without it.
fn marked(lines: &[Line], unmark: impl Fn(&str) -> Option<&str>) -> Vec<Text> {
    let paragraph = lines.iter().enumerate().take_while(|(at, line)| *at == 0 || line.gap <= Gap::Hidden);
    paragraph.map_while(|(_, line)| unmark(line.text.trim()).map(|text| styled(text, line.span))).collect()
}

fn action_line(line: &Line) -> Text {
    let text = line.text.trim_start().strip_prefix('!').unwrap_or(&line.text);
    styled(&text.trim_end().replace('\t', "    "), line.span)
}

fn parts(mut lines: &[Line]) -> Vec<Part> {
    let mut parts = Vec::new();
    while let Some(line) = lines.first() {
        if line.gap == Gap::TwoSpaces {
            parts.push(Part::Words(Text { runs: Vec::new(), span: Span { end: line.span.start, ..line.span } }));
        }
        let text = line.text.trim();
        let (part, taken) = parenthetical(lines).unwrap_or_else(|| match text.strip_prefix('~') {
            Some(lyric) => (Part::Lyric(styled(lyric.trim(), line.span)), 1),
            None => (Part::Words(styled(text, line.span)), 1),
        });
        parts.push(part);
        lines = &lines[taken..];
    }
    parts
}

fn parenthetical(lines: &[Line]) -> Option<(Part, usize)> {
    if !lines[0].text.trim_start().starts_with(['(', '（']) {
        return None;
    }
    let taken = 1 + lines.iter().take(LONGEST_PARENTHETICAL).position(|line| line.text.contains([')', '）']))?;
    let joined = lines[..taken].iter().map(|line| line.text.trim()).collect::<Vec<_>>().join(" ");
    let inside = shapes::parenthetical(&joined)?;
    Some((Part::Parenthetical(styled(inside, lines[0].span.to(lines[taken - 1].span))), taken))
}

fn styled(text: &str, span: Span) -> Text {
    Text { runs: emphasis::runs(text), span }
}
