//! How each element of a screenplay is set, before it is known which page it falls on.

use rw_screenplay::{Element, Heading, Kind, Part, Run, Speech, Style, Text};

use super::Row;
use super::flow::{Align, Column, Flow};
use crate::typeset::{Typesetter, bold, plain};

pub const BODY: Column = Column::new(1.5, 60);
const SCENE_NUMBERS: [Column; 2] = [Column::new(0.4, 8).aligned(Align::Right), Column::new(7.7, 6)];
/// A longer cue may be broken between pages, and is not repeated in full.
const LONGEST_CUE: usize = 80;

struct SpeechColumns {
    cue: Column,
    parenthetical: Column,
    words: Column,
}

const ALONE: SpeechColumns = SpeechColumns {
    cue: Column::new(3.7, 38).aligned(Align::Left),
    parenthetical: Column::new(3.1, 24).aligned(Align::Hanging),
    words: Column::new(2.5, 35),
};
const DUAL: [SpeechColumns; 2] = [half_from(1.5), half_from(4.7)];

const fn half_from(inches: f32) -> SpeechColumns {
    SpeechColumns {
        cue: Column::new(inches + 0.8, 20).aligned(Align::Left),
        parenthetical: Column::new(inches + 0.3, 22).aligned(Align::Hanging),
        words: Column::new(inches, 28),
    }
}

/// What stands together between two blank lines.
pub struct Block {
    pub blank_lines_before: usize,
    /// Side by side.
    pub strands: Vec<Strand>,
    /// A page never ends on it.
    pub leads_on: bool,
}

#[derive(Default)]
pub struct Strand {
    pub cue: Vec<Row>,
    pub flow: Flow,
    /// For a speech: `(MORE)`, and its cue for the next page.
    pub more: Vec<Row>,
    pub cue_again: Vec<Row>,
}

/// Sets elements one after another.
pub struct Compositor<'a> {
    pub typesetter: &'a mut Typesetter,
    /// Who spoke last in this scene, if they spoke alone.
    pub last_speaker: Option<String>,
}

impl Compositor<'_> {
    /// One element, or two speeches that are said together. `None` for what is not printed.
    pub fn block(&mut self, elements: &[&Element]) -> Option<Block> {
        let kinds: Vec<&Kind> = elements.iter().map(|element| &element.kind).collect();
        let strands = match kinds[..] {
            [Kind::Speech(left), Kind::Speech(right)] => {
                self.last_speaker = None;
                vec![self.speech(left, &DUAL[0], false), self.speech(right, &DUAL[1], false)]
            }
            [Kind::Speech(speech)] => {
                let last = self.last_speaker.replace(voice(speech));
                vec![self.speech(speech, &ALONE, last == self.last_speaker)]
            }
            [Kind::Heading(heading)] => return Some(self.heading(heading)),
            [Kind::Action(lines)] => {
                vec![self.lines(lines.iter().map(|line| line.runs.clone()), BODY)]
            }
            [Kind::Centered(lines)] => {
                vec![self.lines(lines.iter().map(|line| line.runs.clone()), BODY.aligned(Align::Centre))]
            }
            [Kind::Lyrics(lines)] => vec![self.lines(lines.iter().map(sung), ALONE.words)],
            [Kind::Transition(text)] => {
                vec![self.lines([vec![plain(text.plain().to_uppercase())]], BODY.aligned(Align::Right))]
            }
            _ => return None,
        };
        Some(Block { blank_lines_before: 1, strands, leads_on: false })
    }

    fn heading(&mut self, heading: &Heading) -> Block {
        self.last_speaker = None;
        let mut strands = vec![self.lines([vec![bold(heading.text.to_uppercase())]], BODY)];
        if let Some(number) = &heading.number {
            let [left, right] = SCENE_NUMBERS.map(|column| self.lines([vec![bold(number)]], column));
            strands.insert(0, left);
            strands.push(right);
        }
        Block { blank_lines_before: 2, strands, leads_on: true }
    }

    fn lines(&mut self, lines: impl IntoIterator<Item = Vec<Run>>, column: Column) -> Strand {
        let mut strand = Strand::default();
        for runs in lines {
            strand.flow.push(runs, column, self.typesetter);
        }
        strand
    }

    fn speech(&mut self, speech: &Speech, columns: &SpeechColumns, resumes: bool) -> Strand {
        let mut flow = Flow::default();
        let mark = if speech.extensions.iter().any(|words| says_continued(words)) { "" } else { " (CONT’D)" };
        let name: String = speech.cue().chars().take(LONGEST_CUE).collect();
        let mut cue = vec![plain(speech.cue() + if resumes { mark } else { "" })];
        if name != speech.cue() {
            flow.push(std::mem::take(&mut cue), columns.cue, self.typesetter);
        }
        for part in &speech.parts {
            let (runs, column) = match part {
                Part::Parenthetical(text) => {
                    ([&[plain("(")], &text.runs[..], &[plain(")")]].concat(), columns.parenthetical)
                }
                Part::Words(text) => (text.runs.clone(), columns.words),
                Part::Lyric(text) => (sung(text), columns.words),
            };
            flow.push(runs, column, self.typesetter);
        }
        let mut rows = |runs: &[Run]| columns.cue.rows(runs, self.typesetter);
        Strand {
            cue: if cue.is_empty() { Vec::new() } else { rows(&cue) },
            flow,
            more: rows(&[plain("(MORE)")]),
            cue_again: rows(&[plain(name + mark)]),
        }
    }
}

fn says_continued(extension: &str) -> bool {
    extension.to_uppercase().starts_with("CONT")
}

/// The cue less any (CONT'D): a voice-over does not continue a speech on screen.
fn voice(speech: &Speech) -> String {
    let places = speech.extensions.iter().filter(|words| !says_continued(words));
    places.fold(speech.character.clone(), |voice, place| voice + place)
}

fn sung(text: &Text) -> Vec<Run> {
    let italic = |run: &Run| Run { text: run.text.clone(), style: Style { italic: true, ..run.style } };
    text.runs.iter().map(italic).collect()
}
