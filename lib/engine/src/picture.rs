//! Single pictures, made without voicing anything: stills, line-ups, model sheets and sets.

use rw_cast::{Look, Sheet};
use rw_ink::Bitmap;
use rw_sets::{Place, Style, Time};
use serde::Serialize;

use crate::cache::content_key;
use crate::direct::casting::company;
use crate::direct::framing::Size;
use crate::direct::{Take, direct};
use crate::frame::painter::Painter;
use crate::{Act, Error, FPS, Player, Quality, Script, Shot, Show, seconds_of};

/// More than these would be too small to know.
const MAX_IN_LINEUP: usize = 16;
const SMALL_JPEG_QUALITY: u8 = 85;

/// A picture that is planned but not yet drawn.
pub struct Picture<'a> {
    show: &'a Show,
    subject: Subject,
}

#[derive(Serialize)]
enum Subject {
    Frame(Box<Shot>, u32),
    /// The shot's most telling frame.
    Shot(Box<Shot>),
    Lineup(Vec<(String, Look)>, Style),
    Sheet(String, Box<Look>, Style),
}

impl<'a> Picture<'a> {
    /// A frame of an episode, timed as [`status`](crate::status) has it; or, with no `frame`, one that shows the episode well.
    pub fn still(show: &'a Show, script: &Script, frame: Option<u32>) -> Result<Self, Error> {
        let takes = direct(show, script).takes;
        let Some(frame) = frame else {
            let best = takes.iter().take(40).filter(|take| take.tone.is_some()).min_by_key(|take| -appeal(take));
            return Ok(Self { show, subject: Subject::Shot(best.ok_or(Error::EmptyScript)?.estimated().shot.into()) });
        };
        let mut frames = 0;
        for shot in takes.iter().map(|take| take.estimated().shot) {
            if frame - frames < shot.frames {
                return Ok(Self { show, subject: Subject::Frame(shot.into(), frame - frames) });
            }
            frames += shot.frames;
        }
        Err(if frames == 0 { Error::EmptyScript } else { Error::NoSuchFrame { frame, frames } })
    }

    /// The shot in which a line of the script plays, or the next after it.
    pub fn at_line(show: &'a Show, script: &Script, line: usize) -> Result<Self, Error> {
        // A speech goes by the line of its cue.
        let blanks = (1..line).zip(rw_screenplay::typed_lines(&script.text)).filter(|(_, row)| row.trim().is_empty());
        let line = blanks.last().map_or(1, |(number, _)| number + 1);
        let takes = direct(show, script).takes;
        let scenes = || takes.iter().filter(|take| take.tone.is_some());
        let take = scenes().find(|take| take.steps.iter().any(|step| step.line >= line)).or(scenes().next_back());
        Ok(Self { show, subject: Subject::Shot(take.ok_or(Error::EmptyScript)?.estimated().shot.into()) })
    }

    /// The show's own characters side by side, and then those who are only in its scripts.
    pub fn lineup(show: &'a Show) -> Result<Self, Error> {
        let cast = company(show).take(MAX_IN_LINEUP).map(|role| (role.billing, role.look)).collect();
        Ok(Self { show, subject: Subject::Lineup(cast, show.style()) })
    }

    /// The expressions, mouths and poses of a character, named by id (`char.otto`) or as in a script.
    pub fn sheet(show: &'a Show, character: &str) -> Result<Self, Error> {
        let found = company(show).find(|role| role.is_called(character));
        let role = found.ok_or_else(|| Error::NoSuch { kind: "character", name: character.into() })?;
        Ok(Self { show, subject: Subject::Sheet(role.billing, role.look.into(), show.style()) })
    }

    /// An empty set, named by the id of one of the show's own, by a built-in kind (`cafe`) or by a scene heading.
    pub fn set(show: &'a Show, set: &str) -> Result<Self, Error> {
        let bare = set.trim_start_matches("set.");
        let own = [set, bare, &format!("set.{bare}")].into_iter().find_map(|id| show.sets.get(id));
        let scenery = match own {
            Some(document) => show.dress_as(own, rw_sets::place(&document.places[0], None)),
            None if rw_sets::kinds().any(|kind| kind == bare) => show.dress_as(None, Place::of_kind(bare, Time::Day)),
            None if rw_screenplay::parse(set).headings().next().is_some() => show.dress(rw_sets::place(set, None)),
            None => return Err(Error::NoSuch { kind: "set", name: set.into() }),
        };
        Ok(Self { show, subject: Subject::Frame(Shot::of(Some(scenery), show.style()).into(), 0) })
    }

    /// The same for the same pixels.
    pub fn key(&self) -> String {
        content_key(&self.subject)
    }

    pub fn png(&self) -> Result<Vec<u8>, Error> {
        self.png_in(Quality::Full)
    }

    /// Sheets and line-ups have one size.
    pub fn png_in(&self, quality: Quality) -> Result<Vec<u8>, Error> {
        self.bitmap(quality)?.to_png().map_err(Error::drawing)
    }

    /// Light enough for a page of them: a frame is drawn at a preview's size.
    pub fn small_jpeg(&self) -> Result<Vec<u8>, Error> {
        crate::play::jpeg(&self.bitmap(Quality::Preview)?, SMALL_JPEG_QUALITY)
    }

    fn bitmap(&self, quality: Quality) -> Result<Bitmap, Error> {
        let styled = |sheet: Sheet, style: &Style| style.apply(&sheet.drawing).rasterise(sheet.width, sheet.height);
        Ok(match &self.subject {
            Subject::Frame(shot, frame) => draw(self.show, shot, Some(*frame), quality)?,
            Subject::Shot(shot) => draw(self.show, shot, None, quality)?,
            Subject::Lineup(cast, style) => {
                let cast: Vec<_> = cast.iter().map(|(name, look)| (name.as_str(), look)).collect();
                styled(rw_cast::line_up(&cast).map_err(Error::drawing)?, style)
            }
            Subject::Sheet(name, look, style) => {
                styled(rw_cast::model_sheet(name, look).map_err(Error::drawing)?, style)
            }
        })
    }
}

/// Two or three people talking, with feeling, make the best poster.
pub(crate) fn appeal(take: &Take) -> i32 {
    let feeling = take.utterances().any(|utterance| utterance.mood != rw_cast::Expression::Neutral);
    let talk = take.utterances().any(|utterance| utterance.line.text.len() > 25);
    i32::from(take.size == Size::Two) * 4 + i32::from(talk) * 3 + take.shown.len().min(3) as i32 + i32::from(feeling)
}

/// With no `frame`, the shot's most telling one.
pub(crate) fn draw(show: &Show, shot: &Shot, frame: Option<u32>, quality: Quality) -> Result<Bitmap, Error> {
    let player = Player::new(shot, show.uploads())?;
    let frame = frame.unwrap_or_else(|| telling_frame(shot, &player));
    Ok(Painter::new(quality.size()).bitmap(&player.pose(frame)))
}

/// A frame at the height of a gesture, with every eye open, a mouth caught well, and no fade.
pub(crate) fn telling_frame(shot: &Shot, player: &Player<'_>) -> u32 {
    let cues = || shot.actors.iter().flat_map(|actor| &actor.cues);
    let score = |frame: u32| {
        let t = seconds_of(frame);
        let at_its_height = |cue: &&crate::Cue| (cue.at + 0.45..cue.at + cue.seconds - 0.45).contains(&t);
        let acting = cues().filter(|cue| matches!(cue.act, Act::Gesture(_) | Act::Do(_))).filter(at_its_height).count();
        let changing = cues().filter(|cue| {
            matches!(cue.act, Act::Turn | Act::Look(_) | Act::Feel(..)) && (cue.at..cue.at + cue.seconds).contains(&t)
        });
        let faces = player.performances(frame).flatten().map(|performance| {
            let face = performance.pose.face;
            2.0 - face.lid * 6.0 + f64::from(matches!(face.mouth, rw_cast::Mouth::C | rw_cast::Mouth::D))
        });
        let from_the_ends = f64::from(frame.min(shot.frames - frame).min(18));
        faces.sum::<f64>() + 2.0 * acting.min(2) as f64 - changing.count() as f64 + from_the_ends
    };
    (0..shot.frames.min(20 * FPS))
        .map(|frame| (score(frame), frame))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |(_, frame)| frame)
}
