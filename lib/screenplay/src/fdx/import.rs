//! Final Draft to Fountain. Whatever Fountain would read as something else is forced or escaped.

use super::xml::{self, Node};
use crate::fountain::{emphasis, shapes};
use crate::{ReadError, Run, Style};

pub fn to_fountain(xml: &str) -> Result<String, ReadError> {
    let document = xml::parse(xml)?;
    let root = document.all("FinalDraft").next().ok_or(ReadError::NotFinalDraft)?;
    let mut writer = Writer::default();
    for page in root.all("TitlePage") {
        writer.text += &title_page(page);
    }
    for paragraph in content(root) {
        writer.paragraph(paragraph, false);
    }
    Ok(writer.text)
}

fn content(node: &Node) -> impl Iterator<Item = &Node> {
    node.all("Content").flat_map(|content| content.all("Paragraph"))
}

#[derive(Default)]
struct Writer {
    text: String,
    /// A cue is written only once something follows it: alone, Fountain would take it for action.
    cue: Option<String>,
    /// The speech being written, whose cue a later stray line of dialogue takes up again.
    speaker: Option<String>,
    in_speech: bool,
}

impl Writer {
    fn paragraph(&mut self, paragraph: &Node, dual: bool) {
        for pair in paragraph.all("DualDialogue") {
            let mut cues = 0;
            for inner in pair.all("Paragraph") {
                cues += usize::from(inner.attribute("Type") == "Character");
                self.paragraph(inner, cues > 1);
            }
        }
        let lines = lines(paragraph);
        let words = plain(paragraph);
        let notes: String = paragraph.all("ScriptNote").map(note).collect();
        let kind = paragraph.attribute("Type");
        if paragraph.attribute("StartsNewPage") == "Yes"
            && !self.text.is_empty()
            && !matches!(kind, "Dialogue" | "Parenthetical")
        {
            self.block("===");
        }
        match kind {
            "Dialogue" | "Parenthetical" | "Lyrics" if self.in_speech || kind != "Lyrics" && self.speaker.is_some() => {
                return self.speak(kind, &lines, &notes);
            }
            "Action" if words.is_empty() && notes.is_empty() && self.cue.is_none() => {
                return self.block("");
            }
            _ if words.is_empty() && notes.is_empty() => return,
            _ if words.is_empty() => return self.block(&notes),
            "Character" => {
                self.block("");
                // Final Draft shows every cue in capitals, however it was typed. "McCOY" is meant as it is.
                let is_meant = words.split('(').next().is_some_and(|name| {
                    name.chars().filter(|c| c.is_uppercase()).count() > name.split_whitespace().count()
                });
                let name = escaped(&if is_meant { words } else { words.to_uppercase() });
                let is_plain = shapes::cue(&name).is_some()
                    && shapes::heading(&name).is_none()
                    && shapes::forced_heading(&name).is_none();
                let name = if is_plain && !name.starts_with('@') { name } else { format!("@{name}") };
                self.cue = Some(format!("{name}{}{notes}", if dual { " ^" } else { "" }));
                (self.speaker, self.in_speech) = (Some(name), true);
                return;
            }
            "Scene Heading" => {
                self.block(&(heading(&words, paragraph.attribute("Number")) + &notes));
                self.speaker = None;
            }
            "Transition"
                if shapes::is_transition(&words)
                    && words.starts_with(char::is_alphabetic)
                    && shapes::heading(&words).is_none() =>
            {
                self.block(&(escaped(&words) + &notes));
            }
            "Transition" => self.block(&format!("> {}{notes}", escaped(words.trim_end_matches('<')))),
            "Lyrics" => self.block(&(each(&lines, |line| format!("~{}", line.trim())) + &notes)),
            "New Act" | "Outline 1" | "Act" => self.block(&format!("# {}{notes}", guarded(&words))),
            "Outline 2" | "Sequence" => self.block(&format!("## {}{notes}", guarded(&words))),
            "Outline 3" => self.block(&format!("### {}{notes}", guarded(&words))),
            "Outline Body" | "Summary" | "Cast List" | "End of Act" => {
                self.block(&format!("= {}{notes}", guarded(&words)))
            }
            _ if paragraph.attribute("Alignment") == "Center" => {
                self.block(&(each(&lines, |line| format!("> {} <", line.trim())) + &notes))
            }
            _ => self.block(&(action(&lines) + &notes)),
        }
        for summary in paragraph
            .all("SceneProperties")
            .flat_map(|scene| scene.all("Summary"))
            .flat_map(|summary| summary.all("Paragraph"))
        {
            let summary = plain(summary);
            if !summary.is_empty() {
                self.block(&format!("= {}", guarded(&summary)));
            }
        }
    }

    /// Starts a new paragraph, after any cue that nothing came under.
    fn block(&mut self, text: &str) {
        self.in_speech = false;
        for text in self
            .cue
            .take()
            .map(|cue| format!("!{}", cue.trim_start_matches('@')))
            .iter()
            .map(String::as_str)
            .chain([text])
        {
            self.write(text);
        }
    }

    fn write(&mut self, paragraph: &str) {
        if !paragraph.is_empty() {
            self.text.extend([if self.text.is_empty() { "" } else { "\n" }, paragraph, "\n"]);
        }
    }

    fn speak(&mut self, kind: &str, lines: &[String], notes: &str) {
        let words = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
        let text = match kind {
            _ if lines.iter().all(|line| line.trim().is_empty()) && notes.is_empty() => {
                if self.in_speech && self.cue.is_none() && !self.text.ends_with("\n  \n") {
                    self.text += "  \n";
                }
                return;
            }
            "Parenthetical" => {
                let words = words.collect::<Vec<_>>().join(" ");
                format!(
                    "({})",
                    shapes::parenthetical(&words)
                        .map_or_else(|| emphasis::plain(&words).trim_matches(['(', ')']).to_owned(), str::to_owned)
                )
            }
            "Lyrics" => words.map(|line| format!("~{line}")).collect::<Vec<_>>().join("\n"),
            _ => words.collect::<Vec<_>>().join("\n"),
        };
        if let Some(cue) = self.cue.take().or_else(|| self.speaker.clone().filter(|_| !self.in_speech)) {
            self.write(&cue);
        }
        self.in_speech = true;
        self.text.extend([&text, notes, "\n"]);
    }
}

fn each(lines: &[String], mark: impl Fn(&str) -> String) -> String {
    lines.iter().filter(|line| !line.trim().is_empty()).map(|line| mark(line)).collect::<Vec<_>>().join("\n")
}

fn heading(words: &str, number: &str) -> String {
    let words = guarded(words);
    let forced = if shapes::heading(&words).is_some() {
        words
    } else {
        format!(".{}", words.trim_start_matches(|c: char| !c.is_alphanumeric()))
    };
    let number: String = number.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '.').collect();
    if number.is_empty() { forced } else { format!("{forced} #{number}#") }
}

fn action(lines: &[String]) -> String {
    let has_more = lines.len() > 1;
    each(lines, |line| {
        let text = line.trim();
        let is_title_key =
            text.split_once(':').is_some_and(|(key, _)| key.split(' ').count() <= 2 && !shapes::is_fade(key));
        let is_marked = text.starts_with(['!', '@', '~', '>', '#', '=']) || shapes::forced_heading(text).is_some();
        let is_other =
            shapes::heading(text).is_some() || shapes::is_transition(text) || has_more && shapes::cue(text).is_some();
        format!("{}{}", if is_marked || is_other || is_title_key { "!" } else { "" }, line.trim_end())
    })
}

fn note(note: &Node) -> String {
    let words = note.all("Paragraph").map(plain).collect::<Vec<_>>().join(" ");
    let words = words.trim().replace(']', "] ").replace("]  ", "] ");
    if words.is_empty() { words } else { format!("[[{words}]]") }
}

/// A paragraph's words on one line.
fn plain(paragraph: &Node) -> String {
    let text: String = runs(paragraph).map(|run| run.text).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn runs(paragraph: &Node) -> impl Iterator<Item = Run> {
    paragraph.all("Text").map(|text| {
        let has = |style: &str| text.attribute("Style").split('+').any(|found| found == style);
        let style = Style { bold: has("Bold"), italic: has("Italic"), underline: has("Underline") };
        // Final Draft shows these in capitals however they were typed.
        let in_capitals = has("AllCaps") || matches!(paragraph.attribute("Type"), "Transition" | "Shot");
        Run { text: if in_capitals { text.text.to_uppercase() } else { text.text.clone() }, style }
    })
}

/// A paragraph's lines, with their emphasis marked.
fn lines(paragraph: &Node) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    for run in runs(paragraph) {
        for (at, text) in run.text.split(['\n', '\r', '\u{2028}', '\u{2029}']).enumerate() {
            if at > 0 {
                lines.push(std::mem::take(&mut line));
            }
            line.push(Run { text: text.to_owned(), style: run.style });
        }
    }
    lines.iter().chain([&line]).map(|runs| guarded(&emphasis::marked(runs))).collect()
}

fn escaped(words: &str) -> String {
    guarded(&emphasis::marked(&[Run { text: words.to_owned(), style: Style::default() }]))
}

/// Keeps a writer's own `[[` and `/*` from hiding what follows. Fountain has no escape for them, so an invisible joiner goes between.
fn guarded(text: &str) -> String {
    text.replace("[[", "[\u{2060}[\u{2060}").replace("/*", "/\u{2060}*")
}

/// Final Draft's title page is free text: the first centred lines are the title, and "written by" leads to the author.
fn title_page(page: &Node) -> String {
    let mut fields: Vec<(&str, Vec<String>)> = Vec::new();
    let mut after_gap = false;
    for paragraph in content(page) {
        let words = plain(paragraph).to_lowercase();
        if words.is_empty() {
            after_gap = true;
            continue;
        }
        let has = |field: &str| fields.iter().any(|(key, _)| *key == field);
        let last = fields.last().map_or("", |(key, _)| key);
        let is_credit = words == "by" || words.ends_with(" by") || words.ends_with(" por");
        let key = match paragraph.attribute("Alignment") {
            _ if fields.is_empty() => "Title",
            _ if words.starts_with("copyright") || words.starts_with(['©']) || words.starts_with("(c)") => "Copyright",
            "Center" if is_credit && !has("Credit") && !has("Author") => "Credit",
            "Center"
                if last != "Credit" && !after_gap && !words.starts_with("by ") && !words.starts_with("written by ") =>
            {
                last
            }
            "Center" if !has("Author") => "Author",
            "Center" => "Source",
            "Right" => "Draft date",
            _ => "Contact",
        };
        let lines = lines(paragraph).into_iter().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty());
        match fields.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.extend(lines),
            None => fields.push((key, lines.collect())),
        }
        after_gap = false;
    }
    let entries = fields.iter().map(|(key, values)| match values.as_slice() {
        [value] => format!("{key}: {value}\n"),
        _ => format!("{key}:\n    {}\n", values.join("\n    ")),
    });
    entries.collect()
}
