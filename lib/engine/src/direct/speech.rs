//! Dialogue: who is spoken to, how the others take it, and which shot suits the line.
//!
//! Nothing that outlasts a line (a mood, a stance, the rhythm of the cutting) depends on its words, only on who says it and
//! how. That is why rewriting one line leaves the plans of later shots as they were.

use rw_cast::{Expression, Gait};
use rw_reading::{Beat, Loudness, Mood, Pace, Phrase, Presence, Speech, Verb, Who};
use rw_voice::Line;

use super::blocking::{Blocking, Step, pause_seconds};
use super::framing::{Size, View};
use crate::frame::Act;

/// A longer speech is said in pieces of about this many words, so that the camera can cut between them.
const PIECE_WORDS: usize = 18;
/// People further apart than this get a shot each.
const TWO_SHOT_SPAN: f64 = 640.0;

/// A stretch of one person's speech, voiced in one go.
#[derive(Clone, Debug)]
pub(crate) struct Utterance {
    /// The line of the script on which the cue stands.
    pub cue_line: usize,
    pub who: Who,
    pub line: Line,
    pub presence: Presence,
    pub mood: Expression,
    /// Seconds of silence first.
    pub lead: f64,
    /// Words that the writer underlined, by their number.
    pub stressed: Vec<usize>,
    pub hands_free: bool,
    pub listener: Option<Who>,
}

impl Blocking<'_> {
    pub fn speech(&mut self, line: usize, speech: &Speech) {
        let speakers: Vec<Who> =
            [speech.who].into_iter().chain(speech.chorus.iter().copied()).collect();
        let joins_in = speech.dual && !self.step.utterances.is_empty();
        if !joins_in {
            self.next_step(line);
            for &who in speakers.iter().filter(|_| speech.presence == Presence::OnScreen) {
                if self.enter(who, None, Gait::Walk) && self.has_fallen(who) {
                    self.stand_up(who, Pace::Normal);
                }
            }
        }
        let is_dual = speech.dual
            || self.ahead.first().is_some_and(
                |next| matches!(&next.what, rw_reading::What::Speech(next) if next.dual),
            );
        let mut pieces: Vec<Phrase> = if is_dual {
            vec![in_one_breath(&speech.phrases)]
        } else {
            speech.phrases.iter().flat_map(pieces).collect()
        };
        let direction = self.production.directions.line(line);
        if let Some(mood) = direction.and_then(|direction| direction.mood) {
            pieces.iter_mut().for_each(|piece| piece.mood = mood);
        }
        let listener = self.listener(speech.who, pieces.iter().find_map(|piece| piece.to));
        let usual = self.view_for(speech, listener, &pieces);

        for (index, piece) in pieces.iter().enumerate() {
            if !joins_in {
                self.next_step(line);
            }
            let listener =
                piece.to.filter(|to| *to != speech.who && self.is_present(*to)).or(listener);
            let pause = direction
                .and_then(|direction| direction.pause)
                .filter(|_| index == 0)
                .or(piece.pause.map(pause_seconds));
            let (leaving, beats): (Vec<&Beat>, Vec<&Beat>) =
                piece.beats.iter().partition(|beat| beat.does == Verb::Exit);
            self.say(
                line,
                speech,
                &speakers,
                piece,
                listener,
                pause.unwrap_or(0.0) + if beats.is_empty() { 0.0 } else { 0.4 },
            );

            // Only the middle of a long speech is shot differently, so that it begins and ends as a short one would.
            let in_the_middle = index > 0
                && index + 1 < pieces.len()
                && index % 2 == 1
                && speech.presence == Presence::OnScreen;
            let other_size = if usual.size == Size::Close { Size::Medium } else { Size::Close };
            let view = if in_the_middle && speakers.len() == 1 {
                View::new(other_size, vec![speech.who])
            } else {
                usual.clone()
            };
            self.step.view =
                Some(self.step.view.take().map_or(view.clone(), |earlier| earlier.with(&view)));
            for beat in beats.iter().filter(|_| speech.presence == Presence::OnScreen) {
                self.perform(beat);
                self.step.utterances.iter_mut().for_each(|utterance| utterance.hands_free = false);
            }
            if let Some((framing, on)) = direction.and_then(|direction| {
                direction.framing.map(|framing| (framing, direction.on.clone()))
            }) {
                self.step.view = Some(
                    View::noted(framing, on)
                        .about(&Step { after: self.people.clone(), ..self.step.clone() }),
                );
            }
            for beat in leaving {
                self.next_step(line);
                self.perform(beat);
            }
        }
        if !is_dual && speech.presence == Presence::OnScreen {
            self.reaction_shot(
                line,
                speech.who,
                pieces.last().map_or(Mood::Neutral, |piece| piece.mood),
            );
        }
        self.exchange += 1;
        self.last_speaker = Some(speech.who);
    }

    /// The one who is named, or who spoke last, or who answers, or who is nearest.
    fn listener(&self, who: Who, named: Option<Who>) -> Option<Who> {
        let candidates = [
            named,
            self.last_speaker.filter(|_| self.exchange > 0),
            self.next_speaker(who),
            self.last_speaker,
        ];
        let found =
            candidates.into_iter().flatten().find(|other| *other != who && self.is_present(*other));
        found.or_else(|| {
            if self.is_present(who) { self.nearest(who) } else { self.present().first().copied() }
        })
    }

    fn say(
        &mut self,
        line: usize,
        speech: &Speech,
        speakers: &[Who],
        piece: &Phrase,
        listener: Option<Who>,
        silence: f64,
    ) {
        let mood = expression(piece.mood);
        let heard_aloud = speech.presence != Presence::VoiceOver;
        for &who in speakers {
            if self.is_present(who) {
                self.wake(who);
                self.feel(who, 0.0, mood, self.exchange as u64 / 3);
                if let Some(listener) = listener.filter(|listener| heard_aloud && *listener != who)
                {
                    self.attend(who, self.eyes(listener));
                }
            }
            if !piece.text.trim().is_empty() {
                let spoken = Line {
                    pace: voice_pace(piece),
                    loudness: loudness(piece.loudness),
                    ..Line::new(piece.text.clone(), self.role(who).voice.clone())
                };
                self.step.utterances.push(Utterance {
                    cue_line: line,
                    who,
                    line: Line { language: self.production.language, ..spoken },
                    presence: speech.presence,
                    mood,
                    lead: silence,
                    stressed: piece.stressed.clone(),
                    hands_free: true,
                    listener,
                });
            }
        }
        self.step.seconds = self.step.seconds.max(silence + 0.3);
        if !heard_aloud {
            return;
        }
        let voice = if self.is_present(speech.who) { self.eyes(speech.who) } else { self.way_in() };
        for (order, other) in self.present().into_iter().enumerate() {
            let is_speaking = speakers.contains(&other)
                || self.step.utterances.iter().any(|utterance| utterance.who == other);
            if is_speaking || self.people[&other].asleep {
                continue;
            }
            self.wait_until(other, 0.12 + 0.07 * order as f64);
            self.attend(other, voice);
            let own = self.people[&other].mood;
            let passing = matches!(own, Expression::Surprised | Expression::Laugh)
                .then_some(Expression::Neutral);
            if let Some(answer) = reaction(piece.mood)
                .filter(|_| Some(other) == listener)
                .or(passing)
                .filter(|answer| *answer != own)
            {
                self.feel(other, 0.55, answer, 0);
            }
        }
    }

    fn view_for(&self, speech: &Speech, listener: Option<Who>, pieces: &[Phrase]) -> View {
        let who = speech.who;
        let single = |size| View::new(size, vec![who]);
        if speech.presence != Presence::OnScreen || !self.is_present(who) {
            return match listener {
                _ if speech.presence == Presence::VoiceOver && self.is_present(who) => {
                    single(Size::Close)
                }
                Some(_) if speech.presence == Presence::OffScreen => {
                    View::new(Size::Two, self.others(who))
                }
                _ => View::wide(),
            };
        }
        if !speech.chorus.is_empty() {
            return View::new(Size::Two, speech.chorus.iter().copied().chain([who]).collect());
        }
        let pair = listener.filter(|other| {
            (self.people[other].at.x - self.people[&who].at.x).abs() <= TWO_SHOT_SPAN
        });
        let together =
            pair.map_or(single(Size::Medium), |other| View::new(Size::Two, vec![who, other]));
        let felt = |piece: &Phrase| {
            matches!(piece.mood, Mood::Sad | Mood::Angry | Mood::Surprised | Mood::Sceptical)
                || piece.loudness == Loudness::Soft
        };
        let words: usize = pieces.iter().map(|piece| piece.text.split_whitespace().count()).sum();
        match self.exchange % 7 {
            _ if pieces.iter().any(|piece| piece.loudness == Loudness::Whisper) => together,
            1.. if pieces.iter().any(felt) => View {
                pushes_in: pieces.iter().any(|piece| piece.mood == Mood::Sad),
                ..single(Size::Close)
            },
            0 | 1 => together,
            // A short answer is usually the joke.
            _ if words <= 4 => single(Size::Close),
            _ => single(Size::Medium),
        }
    }

    /// After a strong line, a silent look at someone who will not get to answer it.
    fn reaction_shot(&mut self, line: usize, speaker: Who, mood: Mood) {
        let answer = match mood {
            Mood::Angry | Mood::Sad => Expression::Worried,
            Mood::Smug => Expression::Sceptical,
            _ => return,
        };
        let talk_goes_on =
            self.ahead.first().is_some_and(|next| matches!(next.what, rw_reading::What::Speech(_)));
        let is_silent = |other: &Who| {
            Some(*other) != self.next_speaker(speaker)
                && !self.people[other].asleep
                && !self.has_fallen(*other)
        };
        let Some(who) = self
            .others(speaker)
            .into_iter()
            .find(is_silent)
            .filter(|_| talk_goes_on && self.exchange % 3 != 1)
        else {
            return;
        };
        self.next_step(line);
        self.feel(who, 0.15, answer, 1);
        self.cue_at(who, 0.15, 0.6, Act::Stress);
        self.linger(who, 1.2, Size::Close);
    }
}

/// How the one spoken to takes a line.
fn reaction(mood: Mood) -> Option<Expression> {
    match mood {
        Mood::Angry | Mood::Sad => Some(Expression::Worried),
        Mood::Happy | Mood::Laugh => Some(Expression::Happy),
        Mood::Smug => Some(Expression::Sceptical),
        Mood::Neutral | Mood::Surprised | Mood::Worried | Mood::Sceptical | Mood::Tired => None,
    }
}

pub(super) fn expression(mood: Mood) -> Expression {
    match mood {
        Mood::Neutral => Expression::Neutral,
        Mood::Happy => Expression::Happy,
        Mood::Laugh => Expression::Laugh,
        Mood::Sad => Expression::Sad,
        Mood::Angry => Expression::Angry,
        Mood::Surprised => Expression::Surprised,
        Mood::Worried => Expression::Worried,
        Mood::Sceptical => Expression::Sceptical,
        Mood::Smug => Expression::Smug,
        Mood::Tired => Expression::Tired,
    }
}

fn voice_pace(piece: &Phrase) -> f32 {
    match (piece.pace, piece.mood) {
        (Pace::Slow, _) => 0.84,
        (Pace::Fast, _) => 1.15,
        (Pace::Normal, Mood::Sad | Mood::Tired) => 0.92,
        (Pace::Normal, Mood::Angry | Mood::Surprised | Mood::Worried) => 1.05,
        (Pace::Normal, _) => 1.0,
    }
}

fn loudness(loudness: Loudness) -> rw_voice::Loudness {
    match loudness {
        Loudness::Whisper => rw_voice::Loudness::Whisper,
        Loudness::Soft => rw_voice::Loudness::Soft,
        Loudness::Normal => rw_voice::Loudness::Normal,
        Loudness::Loud => rw_voice::Loudness::Loud,
        Loudness::Shout => rw_voice::Loudness::Shout,
    }
}

/// Dual dialogue cannot wait for parentheticals, so each side is said straight through.
fn in_one_breath(phrases: &[Phrase]) -> Phrase {
    let texts: Vec<&str> =
        phrases.iter().map(|phrase| phrase.text.as_str()).filter(|text| !text.is_empty()).collect();
    let beats = phrases
        .iter()
        .flat_map(|phrase| &phrase.beats)
        .filter(|beat| beat.does != Verb::Exit)
        .cloned()
        .collect();
    Phrase { text: texts.join(" "), beats, ..phrases.first().cloned().unwrap_or_default() }
}

/// Cuts a long phrase at the ends of sentences, or failing that of clauses, or failing that anywhere.
fn pieces(phrase: &Phrase) -> Vec<Phrase> {
    let words: Vec<&str> = phrase.text.split_whitespace().collect();
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (index, word) in words.iter().enumerate() {
        let (length, left) = (index + 1 - start, words.len() - index - 1);
        let last = word.trim_end_matches(['"', '”', '’', ')']);
        let is_title = last.len() <= 4 && last.starts_with(char::is_uppercase);
        let ends_sentence = last.ends_with(['!', '?', '…']) || (last.ends_with('.') && !is_title);
        let breaks = (ends_sentence && length >= PIECE_WORDS)
            || (last.ends_with([',', ';']) && length >= 2 * PIECE_WORDS)
            || length >= 4 * PIECE_WORDS;
        if left == 0 || (breaks && left >= PIECE_WORDS / 2) {
            let stressed = phrase
                .stressed
                .iter()
                .filter(|word| (start..=index).contains(word))
                .map(|word| word - start)
                .collect();
            let (pause, beats) =
                if start == 0 { (phrase.pause, phrase.beats.clone()) } else { (None, Vec::new()) };
            let Phrase { mood, pace, loudness, to, .. } = *phrase;
            pieces.push(Phrase {
                text: words[start..=index].join(" "),
                pause,
                mood,
                pace,
                loudness,
                to,
                beats,
                stressed,
            });
            start = index + 1;
        }
    }
    if pieces.is_empty() { vec![phrase.clone()] } else { pieces }
}
