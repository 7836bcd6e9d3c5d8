//! Walks a screenplay from start to end, and gathers what each element means into scenes.

use crate::action::Stage;
use crate::company::LARGEST_GROUP;
use crate::directions::{self, Request};
use crate::lexicon::Language;
use crate::tokens::{self, Case};
use crate::{Event, Mood, Presence, Problem, Reading, Scene, Transition, Verb, What, Who, advice, speech};
use rw_screenplay::{Element, Kind, Note, Part, Screenplay, Slip, Text};
use std::collections::{HashMap, HashSet};

/// How many elements are sampled to tell the script's language.
const LANGUAGE_SAMPLE: usize = 200;
/// In words.
const LONGEST_HEADING: usize = 30;

/// Reads a whole screenplay. It cannot fail: what it does not understand is among the problems.
pub fn read(screenplay: &Screenplay) -> Reading {
    let crowded = screenplay
        .warnings
        .iter()
        .filter(|warning| warning.slip == Slip::CrowdedHeading)
        .map(|warning| warning.line)
        .collect();
    let problems = screenplay
        .warnings
        .iter()
        .map(|warning| Problem { line: warning.line, message: warning.slip.to_string() })
        .collect();
    let mut reader = Reader { language: language(screenplay), crowded, problems, ..Reader::default() };
    for element in &screenplay.elements {
        reader.speakers(element);
    }
    reader.open_scene(None, 1, &screenplay.elements);
    let mut notes = screenplay.notes.iter().peekable();
    for (at, element) in screenplay.elements.iter().enumerate() {
        // A note on a heading's line belongs to the new scene.
        let before = if matches!(element.kind, Kind::Heading(_)) { element.span.start } else { element.span.end };
        while let Some(note) = notes.next_if(|note| note.span.start < before) {
            reader.note(note);
        }
        reader.element(element, &screenplay.elements[at + 1..]);
    }
    notes.for_each(|note| reader.note(note));
    reader.close_scene(Vec::new());
    reader.problems.sort_by_key(|problem| problem.line);
    Reading { characters: reader.stage.roster.finish(), scenes: reader.scenes, problems: reader.problems }
}

fn language(screenplay: &Screenplay) -> Language {
    let sample = screenplay.elements.iter().take(LANGUAGE_SAMPLE).flat_map(|element| match &element.kind {
        Kind::Action(lines) => lines.iter().flat_map(|line| tokens::tokenise(&line.plain(), 0)).collect(),
        Kind::Speech(speech) => tokens::tokenise(&speech.spoken(), 0),
        _ => Vec::new(),
    });
    Language::English.or_that_of(&sample.collect::<Vec<_>>())
}

#[derive(Default)]
struct Reader {
    language: Language,
    /// Lines where a heading was typed with no blank line beside it.
    crowded: HashSet<usize>,
    stage: Stage,
    scene: Scene,
    scenes: Vec<Scene>,
    problems: Vec<Problem>,
}

impl Reader {
    /// The speech in an element, unless its cue is really a heading or a shot ("CLOSE ON OTTO") with action under it.
    fn speech<'a>(&self, element: &'a Element) -> Option<&'a rw_screenplay::Speech> {
        let Kind::Speech(speech) = &element.kind else { return None };
        let is_direction =
            speech.character.contains(' ') && directions::shot(&speech.character, &mut Stage::default()).is_some();
        (!is_direction && !self.crowded.contains(&element.span.line)).then_some(speech)
    }

    /// Those whom an element's cue names, who join the roster.
    fn speakers(&mut self, element: &Element) -> Vec<Who> {
        let speech = self.speech(element).filter(|speech| speech::group(&speech.character).is_none());
        speech
            .iter()
            .flat_map(|speech| speech::names(&speech.character).0)
            .map(|name| self.stage.roster.admit(name))
            .collect()
    }

    fn open_scene(&mut self, heading: Option<String>, line: usize, elements: &[Element]) {
        let mut expected = Vec::new();
        for element in elements.iter().take_while(|element| !matches!(element.kind, Kind::Heading(_))) {
            if self.speech(element).is_some_and(|speech| speech::presence(speech) == Presence::OnScreen) {
                for who in self.speakers(element) {
                    if expected.len() < LARGEST_GROUP && !expected.contains(&who) {
                        expected.push(who);
                    }
                }
            }
        }
        let events = self.close_scene(expected);
        self.stage.place = tokens::tokenise(heading.as_deref().unwrap_or_default(), 0)
            .into_iter()
            .take(LONGEST_HEADING)
            .map(|token| token.word)
            .collect();
        self.scene = Scene { heading, line, events, ..Scene::default() };
    }

    /// Files the scene, and gives back its last events if they are really the next one's first.
    fn close_scene(&mut self, expected: Vec<Who>) -> Vec<Event> {
        let mut scene = std::mem::take(&mut self.scene);
        scene.cast = self.stage.company.next_scene(expected);
        scene.weather = self.stage.weather.take();
        scene.opening = opening(&scene);
        let looks_ahead = |event: &&Event| match event.what {
            What::Transition(transition) => transition == Transition::FadeIn || scene.heading.is_none(),
            What::Camera(_) => true,
            _ => false,
        };
        let kept = scene.events.len() - scene.events.iter().rev().take_while(looks_ahead).count();
        let ahead = scene.events.split_off(kept);
        if scene.heading.is_some() || !scene.events.is_empty() {
            self.scenes.push(scene);
        }
        ahead
    }

    fn push(&mut self, line: usize, what: What) {
        self.scene.events.push(Event { line, what });
    }

    fn note(&mut self, note: &Note) {
        match directions::shot(&note.text, &mut self.stage) {
            Some(Request::Shot(shot, _)) => self.push(note.span.line, What::Camera(shot)),
            Some(Request::Unknown(name)) => {
                self.problems.push(Problem { line: note.span.line, message: advice::nobody_to_frame(&name) })
            }
            None => {}
        }
    }

    fn element(&mut self, element: &Element, later: &[Element]) {
        let line = element.span.line;
        match &element.kind {
            Kind::Heading(heading) => self.open_scene(Some(heading.text.clone()), line, later),
            Kind::Action(lines) => self.action(lines.iter().map(|text| (text.span.line, text.plain())).collect()),
            Kind::Speech(speech) if self.speech(element).is_some() => {
                let mood = self.lingering_mood();
                let speech = speech::read(speech, &mut self.stage, self.language, mood);
                self.push(line, What::Speech(speech));
            }
            Kind::Speech(speech) => {
                let cue = (!self.crowded.contains(&line)).then(|| (line, speech.cue()));
                let under =
                    speech.parts.iter().map(|(Part::Words(text) | Part::Lyric(text) | Part::Parenthetical(text))| {
                        (text.span.line, text.plain())
                    });
                self.action(cue.into_iter().chain(under).collect());
            }
            Kind::Transition(text) => self.push(line, What::Transition(directions::any_transition(&text.plain()))),
            Kind::Centered(lines) | Kind::Lyrics(lines) => {
                let words = lines.iter().map(Text::plain).collect::<Vec<_>>().join(" ");
                if !words.trim().is_empty() {
                    self.push(line, directions::transition(&words).map_or(What::Title(words), What::Transition));
                }
            }
            Kind::Section { .. } | Kind::Synopsis(_) | Kind::PageBreak => {}
        }
    }

    /// "Otto scowls." sets the mood of a line of his that comes straight after.
    fn lingering_mood(&self) -> Option<(Who, Mood)> {
        let What::Beat(beat) = &self.scene.events.last()?.what else { return None };
        let mood = beat.mood.map(|mood| if mood == Mood::Laugh { Mood::Happy } else { mood })?;
        Some((beat.who, mood))
    }

    /// Lines that are directions stand alone. The others run together, since a sentence may be wrapped over several.
    fn action(&mut self, lines: Vec<(usize, String)>) {
        if let [(line, name), _, ..] = lines.as_slice()
            && self.is_cue(name)
        {
            let words = lines.iter().map(|(_, text)| text.trim()).collect::<Vec<_>>().join(" ");
            return self.caption(*line, &words, advice::cue_not_in_capitals(name.trim()));
        }
        let is_alone = lines.len() == 1;
        let (mut text, mut tokens, mut framed) = (String::new(), Vec::new(), Vec::new());
        for (line, words) in lines {
            let mut words = words.trim();
            if is_alone
                && self.stage.roster.named(&crate::identity(words)).is_some()
                && words.ends_with(char::is_uppercase)
            {
                return self.caption(line, words, advice::cue_without_words(words));
            }
            if let Some((what, action)) = self.direction(words) {
                self.prose(&std::mem::take(&mut text), std::mem::take(&mut tokens), std::mem::take(&mut framed));
                if let What::Camera(shot) = &what {
                    framed.clone_from(&shot.on);
                }
                self.push(line, what);
                words = action;
            }
            if words.split_once(": ").is_some_and(|(name, _)| self.is_speaker(name)) {
                self.caption(line, words, advice::dialogue_on_one_line(words));
                continue;
            }
            let (start, count) = (text.len(), tokens.len());
            text = text + words + " ";
            tokens::append(&mut tokens, &text, start, line);
            if tokens.len() == count && !words.is_empty() && words.chars().any(|c| !c.is_ascii_punctuation()) {
                self.caption(line, words, advice::unstaged(words, &[], &self.stage.roster));
            }
        }
        self.prose(&text, tokens, framed);
    }

    /// Whether a line is only a name, as a cue would be if it were in capitals.
    fn is_cue(&self, line: &str) -> bool {
        let name = line.split('(').next().unwrap_or(line);
        let tokens = tokens::tokenise(name, 0);
        let is_word = |word: &str| self.language.lexicon().knows(word);
        let is_new_name = tokens.len() <= 2
            && tokens.iter().all(|token| token.case != Case::Lower && !token.is_mark() && !is_word(&token.word));
        let is_listed =
            self.stage.roster.named(&crate::identity(name)).is_some() && !name.trim_end().ends_with(['.', ',', '!']);
        !tokens.is_empty() && (is_new_name || is_listed) && (name.len() == line.len() || line.trim_end().ends_with(')'))
    }

    /// Whether what stands before a colon is somebody's name, as in a stage play.
    fn is_speaker(&self, name: &str) -> bool {
        let name = crate::identity(name.split('(').next().unwrap_or(name));
        self.stage.roster.named(&name).is_some() || crate::lexicon::first_name(&name).is_some()
    }

    /// What a line asks of the camera or the editor, and any action left on it.
    fn direction<'a>(&mut self, words: &'a str) -> Option<(What, &'a str)> {
        let title = || directions::title(words).map(|title| What::Title(title.to_owned()));
        let whole_line = directions::transition(words).map(What::Transition).or_else(title);
        whole_line.map(|what| (what, "")).or_else(|| match directions::shot(words, &mut self.stage)? {
            Request::Shot(shot, action) => Some((What::Camera(shot), action)),
            Request::Unknown(_) => None,
        })
    }

    /// `implied` are those whom the camera has just been put on.
    fn prose(&mut self, text: &str, mut tokens: Vec<tokens::Token>, mut implied: Vec<Who>) {
        tokens::blank_quotations(text, &mut tokens);
        if !implied.is_empty() && !tokens.is_empty() {
            self.stage.company.subject.clone_from(&implied);
            self.stage.company.object.clone_from(&implied);
        }
        let mut sentences = tokens::sentences(tokens).into_iter().peekable();
        let mut start = 0;
        while let Some(sentence) = sentences.next() {
            // Quotation marks are not tokens, so a sentence runs up to the space before the next.
            let end = sentences.peek().map_or(text.len(), |next| {
                text[start..next[0].range.start].rfind(' ').map_or(next[0].range.start, |space| start + space)
            });
            let (line, words) = (sentence[0].line, text[start..end].trim());
            start = end;
            if sentence.iter().all(tokens::Token::is_mark) {
                continue;
            }
            let lexicon = self.language.or_that_of(&sentence).lexicon();
            let sentence = self.stage.mark(text, sentence, lexicon);
            let outcome = self.stage.read(text, &sentence, lexicon, implied);
            if !outcome.staged || outcome.missed.is_some() {
                let missed = outcome.missed.as_deref().filter(|_| outcome.staged).unwrap_or(words);
                self.caption(line, words, advice::unstaged(missed, &sentence, &self.stage.roster));
            }
            implied = if sentence.iter().any(|token| token.mention.is_some()) || outcome.staged {
                self.stage.company.subject.clone()
            } else {
                Vec::new()
            };
            self.scene.events.extend(outcome.events);
        }
    }

    /// Sentences that follow one another on a line make one caption and one problem.
    fn caption(&mut self, line: usize, words: &str, message: String) {
        match self.scene.events.last_mut() {
            Some(Event { line: last, what: What::Unstaged(caption) }) if *last == line => caption.extend([" ", words]),
            _ => {
                self.push(line, What::Unstaged(words.to_owned()));
                self.problems.push(Problem { line, message });
            }
        }
    }
}

/// Those whose first deed or word in the scene is not to enter it.
fn opening(scene: &Scene) -> Vec<Who> {
    let mut enters: HashMap<Who, bool> = HashMap::new();
    for event in &scene.events {
        let (beats, speakers): (Vec<_>, Vec<_>) = match &event.what {
            What::Beat(beat) => (vec![beat], Vec::new()),
            What::Speech(speech) if speech.presence == Presence::OnScreen => (
                speech.phrases.iter().take(1).flat_map(|phrase| &phrase.beats).collect(),
                speech.chorus.iter().chain([&speech.who]).collect(),
            ),
            _ => continue,
        };
        let firsts = beats
            .iter()
            .map(|beat| (beat.who, beat.does == Verb::Enter))
            .chain(speakers.into_iter().map(|&who| (who, false)));
        for (who, is_entrance) in firsts {
            enters.entry(who).or_insert(is_entrance);
        }
    }
    scene.cast.iter().copied().filter(|who| enters.get(who) != Some(&true)).collect()
}
