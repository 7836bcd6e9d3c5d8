//! Which shot suits a line: by who says it, how they feel, and how far the exchange has gone.

use rw_cast::Expression;
use rw_reading::{Loudness, Mood, Phrase, Presence, Speech, What, Who};

use super::blocking::Blocking;
use super::framing::{Size, View};
use crate::frame::Act;

/// People further apart than this get a shot each.
const TWO_SHOT_SPAN: f64 = 720.0;
/// Seats closer than this are on one bench, or in one car.
const SIDE_BY_SIDE: f64 = 420.0;
/// The cutting comes back to a two-shot after this many speeches.
const ROUND: usize = 6;

impl Blocking<'_> {
    /// The view for a speech, or for the first piece of a long one.
    pub fn view_for(&self, speech: &Speech, listener: Option<Who>, pieces: &[Phrase]) -> View {
        let who = speech.who;
        let single = |size| View::new(size, vec![who]);
        if speech.presence != Presence::OnScreen || !self.is_present(who) {
            if let Some(hearer) = self.others(who).into_iter().find(|other| self.people[other].phoning) {
                return View::new(Size::Close, vec![hearer]);
            }
            return match speech.presence {
                Presence::VoiceOver if self.is_present(who) => View { pushes_in: true, ..single(Size::Medium) },
                Presence::OffScreen if listener.is_some() => View::new(Size::Two, self.others(who)),
                _ => View::wide(),
            };
        }
        if !speech.chorus.is_empty() {
            return View::new(Size::Two, speech.chorus.iter().copied().chain([who]).collect());
        }
        let pair = listener.filter(|other| (self.eyes(*other).x - self.eyes(who).x).abs() <= TWO_SHOT_SPAN);
        let together = pair.map_or(single(Size::Medium), |other| View::new(Size::Two, vec![who, other]));
        let felt = |piece: &Phrase| {
            matches!(piece.mood, Mood::Sad | Mood::Angry | Mood::Surprised | Mood::Sceptical)
                || piece.loudness == Loudness::Soft
        };
        let words: usize = pieces.iter().map(|piece| piece.text.split_whitespace().count()).sum();
        match self.exchange % ROUND {
            _ if pieces.iter().any(|piece| piece.loudness == Loudness::Whisper) => together,
            _ if pieces.iter().any(|piece| piece.mood == Mood::Sad) => View { pushes_in: true, ..single(Size::Close) },
            0 => together,
            _ if pieces.iter().any(felt) => single(Size::Close),
            1 if words <= 6 => together,
            // A short answer is usually the joke.
            _ if words <= 4 => single(Size::Close),
            _ if pair.is_some_and(|other| self.share_a_seat(who, other)) => together,
            _ => single(Size::Medium),
        }
    }

    /// A medium shot of one would show the other's place empty.
    fn share_a_seat(&self, who: Who, other: Who) -> bool {
        let seat = |who: Who| self.people[&who].seat(&self.role(who).figure);
        seat(who).zip(seat(other)).is_some_and(|(a, b)| a.distance(b) < SIDE_BY_SIDE)
    }

    /// After a strong line, a silent look at someone who will not get to answer it.
    pub fn reaction_shot(&mut self, line: usize, speaker: Who, mood: Mood) {
        let answer = match mood {
            Mood::Angry | Mood::Sad => Expression::Worried,
            Mood::Smug => Expression::Sceptical,
            Mood::Surprised => Expression::Surprised,
            _ => return,
        };
        let talk_goes_on = self.ahead.first().is_some_and(|next| matches!(next.what, What::Speech(_)));
        let is_silent = |other: &Who| {
            Some(*other) != self.next_speaker(speaker) && !self.people[other].asleep && !self.has_fallen(*other)
        };
        // Whoever has most lately had their say has most at stake.
        let concerned = self
            .last_speaker
            .filter(|last| *last != speaker && self.is_present(*last))
            .into_iter()
            .chain(self.others(speaker))
            .find(is_silent);
        let Some(who) = concerned.filter(|_| talk_goes_on && self.exchange % 3 != 1) else {
            return;
        };
        self.next_step(line);
        self.step.shares_chunk = true;
        self.catch(who, 0.25, answer);
        self.cue_at(who, 0.25, 0.6, Act::Stress);
        self.linger(who, 1.2, Size::Close);
    }

    /// The next person other than `who` to speak in this exchange.
    pub fn next_speaker(&self, who: Who) -> Option<Who> {
        let mut speakers = self.ahead.iter().take(6).filter_map(|event| match &event.what {
            What::Speech(speech) => Some(speech.who),
            _ => None,
        });
        speakers.find(|other| *other != who && self.is_present(*other))
    }
}

/// The view for a later piece of a long speech by `who`, which began on `first`: closer and further by turns.
pub(super) fn later_view(first: &View, who: Who, piece: usize) -> View {
    let closer = (piece % 2 == 1) == (first.size == Size::Medium);
    View::new(if closer { Size::Close } else { Size::Medium }, vec![who])
}
