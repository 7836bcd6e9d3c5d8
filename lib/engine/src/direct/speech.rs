//! Dialogue: who is spoken to, how the others take it, and which shot suits the line.
//!
//! Nothing that outlasts a line (a mood, a stance, the rhythm of the cutting) depends on its words, only on who says it and
//! how. That is why rewriting one line leaves the plans of later shots as they were.

use rw_cast::{Expression, Gait};
use rw_reading::{Beat, Loudness, Mood, Pace, Phrase, Presence, Speech, Verb, Who};
use rw_voice::Line;

use super::blocking::{Blocking, pause_seconds};
use super::coverage::later_view;
use super::manner::{expression, in_one_breath, loudness, pieces, voice_pace};
use crate::frame::{Posture, State};

/// With less clear space than this in front of them, people keep their gestures close to the body.
const GESTURE_ROOM: f64 = 75.0;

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
    pub cramped: bool,
    pub listener: Option<Who>,
}

impl Utterance {
    pub fn presence_in_mix(&self) -> rw_voice::Presence {
        match self.presence {
            Presence::OnScreen => rw_voice::Presence::OnScreen,
            Presence::OffScreen => rw_voice::Presence::OffScreen,
            Presence::VoiceOver => rw_voice::Presence::VoiceOver,
        }
    }
}

impl Blocking<'_> {
    pub fn speech(&mut self, line: usize, speech: &Speech) {
        let joins = |who: &Who| {
            let out_cold = self.is_present(*who) && (self.people[who].asleep || self.has_fallen(*who));
            !out_cold && speech.phrases.iter().all(|phrase| phrase.to != Some(*who))
        };
        let mut speakers: Vec<Who> =
            [speech.who].into_iter().chain(speech.chorus.iter().copied()).filter(joins).collect();
        if speakers.is_empty() {
            speakers.push(speech.who);
        }
        let speech = &Speech { who: speakers[0], chorus: speakers[1..].to_vec(), ..speech.clone() };
        let joins_in = speech.dual && !self.step.utterances.is_empty();
        if !joins_in {
            self.next_step(line);
            for &who in speakers.iter().filter(|_| speech.presence == Presence::OnScreen) {
                let is_stiff = |state: &State| state.posture == Posture::Crouched && self.exchange >= 3;
                let gets_up = self.people.get(&who).is_some_and(is_stiff);
                if self.enter(who, None, Gait::Walk) && (gets_up || self.has_fallen(who)) {
                    self.stand_up(who, Pace::Normal);
                    self.step_clear(who);
                }
            }
            self.mind_the_phones(speech);
        }
        let is_dual = speech.dual
            || self.ahead.first().is_some_and(|next| matches!(&next.what, rw_reading::What::Speech(next) if next.dual));
        let mut pieces: Vec<Phrase> = if is_dual {
            vec![in_one_breath(&speech.phrases)]
        } else {
            speech.phrases.iter().flat_map(pieces).collect()
        };
        let direction = self.production.directions.line(line);
        if let Some(mood) = direction.and_then(|direction| direction.mood) {
            pieces.iter_mut().for_each(|piece| piece.mood = mood);
        }
        let whispers = self.is_present(speech.who) && pieces.iter().any(|piece| piece.loudness == Loudness::Whisper);
        let named = pieces.iter().find_map(|piece| piece.to).or_else(|| whispers.then(|| self.nearest(speech.who))?);
        let listener = self.listener(speech.who, named);
        let usual = self.view_for(speech, listener, &pieces);

        for (index, piece) in pieces.iter().enumerate() {
            if !joins_in {
                self.next_step(line);
                self.step.shares_chunk = index == 0 && self.exchange.is_multiple_of(2);
            }
            let listener = piece.to.filter(|to| *to != speech.who && self.is_present(*to)).or(listener);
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

            let alone = speakers.len() == 1 && speech.presence == Presence::OnScreen && self.is_present(speech.who);
            let view = if index > 0 && alone { later_view(&usual, speech.who, index) } else { usual.clone() };
            self.step.view = Some(self.step.view.take().map_or(view.clone(), |earlier| earlier.with(&view)));
            for beat in beats.iter().filter(|_| speech.presence == Presence::OnScreen) {
                self.perform(beat);
                self.step.utterances.iter_mut().for_each(|utterance| utterance.hands_free = false);
            }
            for beat in leaving {
                self.next_step(line);
                self.perform(beat);
            }
        }
        if !is_dual && speech.presence == Presence::OnScreen {
            self.reaction_shot(line, speech.who, pieces.last().map_or(Mood::Neutral, |piece| piece.mood));
        }
        self.exchange += 1;
        self.speeches += 1;
        self.last_speaker = Some(speech.who);
    }

    /// The one who is named, or who spoke last, or who answers, or who is nearest.
    fn listener(&self, who: Who, named: Option<Who>) -> Option<Who> {
        let candidates =
            [named, self.last_speaker.filter(|_| self.exchange > 0), self.next_speaker(who), self.last_speaker];
        let found = candidates.into_iter().flatten().find(|other| *other != who && self.is_present(*other));
        found.or_else(|| if self.is_present(who) { self.nearest(who) } else { self.present().first().copied() })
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
        // A line with no manner of its own is said in the mood that the speaker is still in.
        let carried = self.lingering_mood(speech.who).filter(|_| piece.mood == Mood::Neutral);
        let shouts = piece.mood == Mood::Neutral && piece.loudness == Loudness::Shout;
        let carried = carried.filter(|mood| !(shouts && *mood == Expression::Neutral));
        let mood = carried.unwrap_or(if shouts { Expression::Angry } else { expression(piece.mood) });
        let heard_aloud = speech.presence != Presence::VoiceOver;
        for &who in speakers {
            if self.is_present(who) && (heard_aloud || !self.people[&who].asleep) {
                self.wake(who);
                if carried.is_none() {
                    self.feel(who, 0.0, mood);
                }
                if let Some(listener) = listener.filter(|listener| heard_aloud && *listener != who) {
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
                    hands_free: self.people.get(&who).is_some_and(|state| !state.posture.is_flat()),
                    cramped: self.is_cramped(who),
                    listener,
                });
            }
        }
        self.step.seconds = self.step.seconds.max(silence + 0.3);
        if heard_aloud {
            self.listen(speech.who, speakers, listener, expression(piece.mood));
        }
    }

    /// The one spoken to turns to the speaker and takes the line to heart. The rest turn their heads, and now and then shift their weight.
    fn listen(&mut self, speaker: Who, speakers: &[Who], listener: Option<Who>, said: Expression) {
        for (order, other) in self.present().into_iter().enumerate() {
            let is_speaking =
                speakers.contains(&other) || self.step.utterances.iter().any(|utterance| utterance.who == other);
            if is_speaking || self.people[&other].asleep {
                continue;
            }
            let voice = if self.is_present(speaker) { self.eyes(speaker) } else { self.way_in(other) };
            self.wait_until(other, 0.12 + 0.05 * order as f64);
            let addressed = Some(other) == listener;
            if addressed {
                self.attend(other, voice);
            } else {
                self.look(other, self.clock(other), Some(voice));
            }
            let own = self.lingering_mood(other);
            let catching = addressed
                || matches!(said, Expression::Happy | Expression::Laugh | Expression::Angry | Expression::Sad);
            match reaction(said, own.unwrap_or(Expression::Neutral)).filter(|answer| catching && Some(*answer) != own) {
                Some(answer) => self.catch(other, 0.4, answer),
                None if own.is_none() => self.feel(other, 0.4, Expression::Neutral),
                None => {}
            }
        }
    }

    fn is_cramped(&self, who: Who) -> bool {
        let reach = || self.body(who).inflate(GESTURE_ROOM, 0.0);
        self.is_present(who) && self.others(who).into_iter().any(|other| self.body(other).overlaps(reach()))
    }
}

/// How someone who feels `own` takes a line that is said to them in the mood `said`.
fn reaction(said: Expression, own: Expression) -> Option<Expression> {
    use Expression::*;
    match (said, own) {
        (Happy | Laugh, Angry) | (Smug, _) => Some(Sceptical),
        (_, Angry | Sad) | (Happy, Worried) => None,
        (Angry | Sad, _) | (Worried, Neutral) => Some(Worried),
        (Happy | Laugh, _) => Some(Happy),
        _ => None,
    }
}
