//! What a parsed screenplay is made of.

use std::fmt;

/// A place in the Fountain text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// Offset of the first byte.
    pub start: usize,
    /// Offset just past the last byte.
    pub end: usize,
    /// The line on which it starts, counting from 1.
    pub line: usize,
}

impl Span {
    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Screenplay {
    pub title_page: Vec<TitleEntry>,
    pub elements: Vec<Element>,
    /// Every `[[note]]`, in order. A note's span says which element it stands in or before.
    pub notes: Vec<Note>,
    /// Places where Fountain's rules probably give something the writer did not mean, in order.
    pub warnings: Vec<Warning>,
}

impl Screenplay {
    /// The title on one line, without emphasis.
    pub fn title(&self) -> Option<String> {
        self.title_field("title")
    }

    /// A title page field on one line, by its [`TitleEntry::field`] name, such as `author` or `draft date`.
    pub fn title_field(&self, field: &str) -> Option<String> {
        let entry = self.title_page.iter().find(|entry| entry.field() == field)?;
        Some(on_one_line(&entry.lines)).filter(|value| !value.is_empty())
    }

    pub fn headings(&self) -> impl Iterator<Item = &Heading> {
        self.elements.iter().filter_map(|element| match &element.kind {
            Kind::Heading(heading) => Some(heading),
            _ => None,
        })
    }

    pub fn speeches(&self) -> impl Iterator<Item = &Speech> {
        self.elements.iter().filter_map(|element| match &element.kind {
            Kind::Speech(speech) => Some(speech),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TitleEntry {
    /// As typed, without the colon.
    pub key: String,
    pub lines: Vec<Text>,
    pub span: Span,
}

impl TitleEntry {
    /// The key in lower case, with other spellings (`Authors`, `Título`) brought to the usual English one.
    pub fn field(&self) -> String {
        let key = self.key.to_lowercase();
        let usual = match key.as_str() {
            "título" | "titulo" => "title",
            "authors" | "autor" | "autora" | "autores" | "writer" => "author",
            "crédito" | "credito" => "credit",
            "date" | "fecha" => "draft date",
            "contact info" | "contacto" => "contact",
            _ => return key,
        };
        usual.to_owned()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading(Heading),
    /// A paragraph of action, a [`Text`] for each line, with its indentation kept.
    Action(Vec<Text>),
    Speech(Speech),
    Transition(Text),
    /// `> THE END <`
    Centered(Vec<Text>),
    /// `~` lines outside a speech.
    Lyrics(Vec<Text>),
    /// `## Act One`, for the writer's outline only.
    Section {
        depth: usize,
        title: String,
    },
    /// `= What happens`, for the writer's outline only.
    Synopsis(String),
    PageBreak,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// As typed, less a forcing dot and the scene number.
    pub text: String,
    pub number: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speech {
    /// The name in the cue, without extensions, `^` or `@`.
    pub character: String,
    /// Without their brackets: `V.O.`, `CONT'D`.
    pub extensions: Vec<String>,
    /// Spoken at the same time as the element before it, which is always a speech.
    pub dual: bool,
    pub parts: Vec<Part>,
}

impl Speech {
    /// The spoken and sung words only, joined by single spaces.
    pub fn spoken(&self) -> String {
        on_one_line(self.parts.iter().filter_map(|part| match part {
            Part::Words(text) | Part::Lyric(text) => Some(text),
            Part::Parenthetical(_) => None,
        }))
    }

    /// The name with its extensions, as it is printed.
    pub fn cue(&self) -> String {
        self.extensions.iter().fold(self.character.clone(), |cue, extension| cue + " (" + extension + ")")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Without its brackets.
    Parenthetical(Text),
    /// One line of dialogue. It is empty where the writer kept a blank line with two spaces.
    Words(Text),
    Lyric(Text),
}

/// One line of styled text, with notes, boneyards and emphasis marks taken out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub runs: Vec<Run>,
    pub span: Span,
}

impl Text {
    pub fn plain(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// What stands between the brackets, on one line.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    pub line: usize,
    pub slip: Slip,
}

/// A likely typing mistake. Its `Display` tells the writer what happened and how to mend it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    UnclosedNote,
    UnclosedBoneyard,
    CrowdedHeading,
}

impl fmt::Display for Slip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Slip::UnclosedNote => "This [[ has no ]] before the next blank line, so the note is read as part of the script. Close it with ]].",
            Slip::UnclosedBoneyard => "This /* has no */ after it, so nothing is left out of the script. Close it with */.",
            Slip::CrowdedHeading => "This looks like a scene heading but does not start a scene. Leave a blank line before it and after it.",
        })
    }
}

fn on_one_line<'a>(lines: impl IntoIterator<Item = &'a Text>) -> String {
    let lines: Vec<String> = lines.into_iter().map(Text::plain).collect();
    lines.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ")
}
