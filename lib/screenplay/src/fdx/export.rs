//! A screenplay as a Final Draft file.

use crate::{Element, Kind, Note, Part, Run, Screenplay, Speech, Style, Text};
use quick_xml::escape::escape;

/// Blank lines above the title, and between the credits and the contact details, as Final Draft's own title page has them.
const TITLE_PAGE_GAP: usize = 16;

/// The text of an `.fdx` file, with dual dialogue, emphasis, scene numbers, notes, the outline and the title page.
pub fn to_fdx(screenplay: &Screenplay) -> String {
    let mut writer = Writer { xml: String::new(), notes: &screenplay.notes, due: &[], starts_page: false };
    writer.xml += "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?>\n";
    writer.xml += "<FinalDraft DocumentType=\"Script\" Template=\"No\" Version=\"1\">\n<Content>\n";
    let is_dual = |element: &Element| matches!(&element.kind, Kind::Speech(speech) if speech.dual);
    for together in screenplay.elements.chunk_by(|_, next| is_dual(next)) {
        let (open, close) = if together.len() > 1 {
            ("<Paragraph><DualDialogue>\n", "</DualDialogue></Paragraph>\n")
        } else {
            ("", "")
        };
        writer.xml += open;
        together.iter().for_each(|element| writer.element(element));
        writer.xml += close;
    }
    if !writer.notes.is_empty() {
        writer.due = writer.notes;
        writer.paragraph("Type=\"Action\"", &[]);
    }
    writer.xml += "</Content>\n";
    writer.title_page(screenplay);
    writer.xml + "</FinalDraft>\n"
}

struct Writer<'a> {
    xml: String,
    /// The notes not yet reached, and those that go on the next paragraph.
    notes: &'a [Note],
    due: &'a [Note],
    starts_page: bool,
}

impl Writer<'_> {
    fn element(&mut self, element: &Element) {
        if element.kind != Kind::PageBreak {
            (self.due, self.notes) =
                self.notes.split_at(self.notes.partition_point(|note| note.span.start < element.span.end));
        }
        match &element.kind {
            Kind::Heading(heading) => {
                let number = heading
                    .number
                    .as_ref()
                    .map_or_else(String::new, |number| format!(" Number=\"{}\"", escape(number)));
                self.paragraph(&format!("Type=\"Scene Heading\"{number}"), &[plain(&heading.text)]);
            }
            Kind::Action(lines) => self.paragraph("Type=\"Action\"", &joined(lines)),
            Kind::Speech(speech) => self.speech(speech),
            Kind::Transition(text) => self.paragraph("Type=\"Transition\"", &text.runs),
            Kind::Centered(lines) => self.paragraph("Type=\"Action\" Alignment=\"Center\"", &joined(lines)),
            Kind::Lyrics(lines) => {
                // An empty action ends any speech above, which would otherwise seem to sing these.
                self.xml += "<Paragraph Type=\"Action\"><Text></Text></Paragraph>\n";
                self.paragraph("Type=\"Lyrics\"", &joined(lines));
            }
            Kind::Section { depth, title } => {
                self.paragraph(&format!("Type=\"Outline {}\"", depth.min(&3)), &[plain(title)])
            }
            Kind::Synopsis(words) => self.paragraph("Type=\"Outline Body\"", &[plain(words)]),
            Kind::PageBreak => self.starts_page = true,
        }
    }

    fn speech(&mut self, speech: &Speech) {
        self.paragraph("Type=\"Character\"", &[plain(&speech.cue())]);
        for part in &speech.parts {
            match part {
                Part::Parenthetical(text) => {
                    self.paragraph("Type=\"Parenthetical\"", &[&[plain("(")], &text.runs[..], &[plain(")")]].concat())
                }
                Part::Words(text) => self.paragraph("Type=\"Dialogue\"", &text.runs),
                Part::Lyric(text) => self.paragraph("Type=\"Lyrics\"", &text.runs),
            }
        }
    }

    fn title_page(&mut self, screenplay: &Screenplay) {
        if screenplay.title_page.is_empty() {
            return;
        }
        self.due = &[];
        self.starts_page = false;
        self.xml += "<TitlePage>\n<Content>\n";
        let centre = ["title", "credit", "author", "source"];
        for (field, gap) in centre.into_iter().zip([TITLE_PAGE_GAP, 3, 1, 3]) {
            for entry in screenplay.title_page.iter().filter(|entry| entry.field() == field) {
                self.title_lines("Center", gap, &entry.lines);
            }
        }
        for (at, entry) in
            screenplay.title_page.iter().filter(|entry| !centre.contains(&entry.field().as_str())).enumerate()
        {
            self.title_lines(
                if entry.field() == "draft date" { "Right" } else { "Left" },
                if at == 0 { TITLE_PAGE_GAP } else { 1 },
                &entry.lines,
            );
        }
        self.xml += "</Content>\n</TitlePage>\n";
    }

    fn title_lines(&mut self, alignment: &str, gap: usize, lines: &[Text]) {
        let attributes = format!("Alignment=\"{alignment}\"");
        (0..gap).for_each(|_| self.paragraph(&attributes, &[]));
        lines.iter().for_each(|line| self.paragraph(&attributes, &line.runs));
    }

    fn paragraph(&mut self, attributes: &str, runs: &[Run]) {
        let new_page = if std::mem::take(&mut self.starts_page) { " StartsNewPage=\"Yes\"" } else { "" };
        self.xml += &format!("<Paragraph {attributes}{new_page}>");
        for note in std::mem::take(&mut self.due) {
            self.xml += &format!("<ScriptNote><Paragraph>{}</Paragraph></ScriptNote>", text(&plain(&note.text)));
        }
        self.xml.extend(runs.iter().map(text));
        self.xml += "</Paragraph>\n";
    }
}

fn text(run: &Run) -> String {
    let styles = [(run.style.bold, "Bold"), (run.style.italic, "Italic"), (run.style.underline, "Underline")];
    let styles: Vec<&str> = styles.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect();
    let style = if styles.is_empty() { String::new() } else { format!(" Style=\"{}\"", styles.join("+")) };
    let is_barred_from_xml = |c: char| matches!(c, '\u{B}' | '\u{C}' | '\u{FFFE}' | '\u{FFFF}');
    format!("<Text{style}>{}</Text>", escape(run.text.replace(is_barred_from_xml, " ")))
}

fn plain(text: &str) -> Run {
    Run { text: text.to_owned(), style: Style::default() }
}

fn joined(lines: &[Text]) -> Vec<Run> {
    lines.iter().map(|line| line.runs.clone()).collect::<Vec<_>>().join(&plain("\n"))
}
