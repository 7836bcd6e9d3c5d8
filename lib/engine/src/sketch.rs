//! Small pictures of things that need not be saved yet: a look, a set, a prop, a style. They are drawn fresh each time.

use rw_cast::{Action, Expression, Facing, Figure, Look, Mouth, Pose, Stance, View};
use rw_ink::kurbo::{Affine, Point, Rect, Size};
use rw_ink::{Bitmap, Drawing, Pen};
use rw_sets::{Place, PropDocument, SetDocument, Style, Time};
use serde::{Deserialize, Serialize};

use crate::direct::direct;
use crate::frame::painter::Painter;
use crate::picture::{appeal, telling_frame};
use crate::{Error, Player, PropArt, Script, Shot, Show, demo};

const WIDTHS: (u16, u16) = (32, 1920);
/// In figure units. Everyone who fits is drawn at one scale, so that builds and heights can be compared.
const FULL_LENGTH: f64 = 1080.0;

#[derive(Serialize, Deserialize)]
#[serde(tag = "of", rename_all = "snake_case")]
pub enum Sketch {
    /// On a clear ground.
    Character {
        look: Box<Look>,
        crop: Crop,
        #[serde(default)]
        mood: Expression,
        #[serde(default)]
        doing: Doing,
        /// A lip-sync shape, in place of the mood's own.
        mouth: Option<Mouth>,
        holding: Option<PropDocument>,
    },
    /// At its own size.
    Sheet {
        name: String,
        look: Box<Look>,
    },
    /// What `heading` looks like under the document `set`, or with no heading, the set's kind as it is first drawn.
    Set {
        heading: Option<String>,
        set: SetDocument,
        time: Option<Time>,
    },
    Prop {
        prop: String,
    },
    OwnProp {
        prop: PropDocument,
    },
    /// A moment of the show's first episode.
    Style {
        style: Style,
    },
}

/// All are square but the first, which is three wide to four high.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Crop {
    Figure,
    Clothes,
    Collar,
    Head,
    Face,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doing {
    #[default]
    Standing,
    Waving,
}

impl Sketch {
    pub fn png(&self, show: &Show, width: u16) -> Result<Vec<u8>, Error> {
        let (width, style) = (width.clamp(WIDTHS.0, WIDTHS.1), show.style());
        let bitmap = match self {
            Self::Character { look, crop, mood, doing, mouth, holding } => {
                let figure = Figure::new(look).map_err(unfit)?;
                let held = holding.as_ref().map(|prop| own_prop(show, prop)).transpose()?;
                let mut pose = doing.pose(&figure, *mood);
                pose.face.mouth = mouth.unwrap_or(pose.face.mouth);
                if held.is_some() {
                    pose = figure.carrying(&pose, 1.0);
                }
                let area = crop.of(&figure);
                let held = held.map(|prop| prop.drawing.transformed(Affine::translate(-prop.grip.to_vec2())));
                let view = View { held: held.as_ref(), ..View::at_scale(line_scale(area)) };
                let mut drawing = figure.shadow(&pose, Facing::Right);
                drawing.append(&figure.draw(&pose, &view));
                part_of(&style.apply(&drawing), area, width)
            }
            Self::Sheet { name, look } => {
                let sheet = rw_cast::model_sheet(name, look).map_err(unfit)?;
                style.apply(&sheet.drawing).rasterise(sheet.width, sheet.height)
            }
            Self::Set { heading, set, time } => {
                let set = SetDocument::parse(&json(set)).map_err(unfit)?;
                set.backdrop.iter().try_for_each(|file| show.uploads().load(file).map(drop)).map_err(unfit)?;
                let plain = || Place::of_kind(set.kind.as_deref().unwrap_or("generic"), Time::Day);
                let place = heading.as_ref().map_or_else(plain, |heading| rw_sets::place(heading, None));
                let scenery = show.dress_as(Some(&set), Place { time: time.unwrap_or(place.time), ..place });
                frame(show, &Shot::of(Some(scenery), style), width)?
            }
            Self::Prop { prop } => {
                let built_in = |pen| show.uploads().prop(&PropArt::BuiltIn(prop.clone()), pen).map(|prop| prop.drawing);
                let area = around(&built_in(Pen::for_scale(1.0))?);
                part_of(&style.apply(&built_in(Pen::for_scale(line_scale(area)))?), area, width)
            }
            Self::OwnProp { prop } => {
                let drawing = own_prop(show, prop)?.drawing;
                part_of(&style.apply(&drawing), around(&drawing), width)
            }
            Self::Style { style } => frame(show, &Shot { style: *style, ..sample_shot(show)? }, width)?,
        };
        bitmap.to_png().map_err(Error::drawing)
    }
}

impl Doing {
    fn pose(self, figure: &Figure, mood: Expression) -> Pose {
        let still = figure.stance(Stance::Relaxed).feeling(&mood.face());
        match self {
            Self::Standing => still,
            Self::Waving => figure.act(&still, Action::Wave, 0.75, Action::Wave.seconds()),
        }
    }
}

impl Crop {
    fn of(self, figure: &Figure) -> Rect {
        let marks = figure.landmarks(&figure.stance(Stance::Relaxed));
        let square = |middle: Point, side: f64| Rect::from_center_size(middle, (side, side));
        match self {
            Self::Figure => {
                let height = FULL_LENGTH.max(figure.measures().height * 1.12);
                Rect::from_center_size((marks.hips.x + 15.0, -0.44 * height), Size::new(0.75 * height, height))
            }
            Self::Clothes => {
                let (top, bottom) = (marks.mouth.y + 40.0, 0.3 * marks.hips.y);
                square(Point::new(marks.hips.x, (top + bottom) / 2.0), bottom - top)
            }
            Self::Collar => square(Point::new(marks.mouth.x - 25.0, marks.mouth.y + 110.0), 330.0),
            Self::Head => {
                let bust = Rect { y1: marks.mouth.y + 120.0, ..marks.head };
                square(Point::new(marks.eyes.x - 26.0, bust.center().y - 12.0), (bust.height() + 24.0).max(370.0))
            }
            Self::Face => square(Point::new(marks.eyes.x - 10.0, marks.eyes.y + 32.0), 230.0),
        }
    }
}

/// Lines are drawn as in a shot that this area is a fair part of, however few pixels it gets.
fn line_scale(area: Rect) -> f64 {
    (600.0 / area.height()).min(1.6)
}

fn around(drawing: &Drawing) -> Rect {
    let bounds = drawing.bounds().unwrap_or_default();
    let side = bounds.size().max_side().max(100.0) * 1.4;
    Rect::from_center_size(bounds.center(), (side, side))
}

fn part_of(drawing: &Drawing, area: Rect, width: u16) -> Bitmap {
    let scale = f64::from(width) / area.width();
    let placed = drawing.clone().transformed(Affine::scale(scale) * Affine::translate(-area.origin().to_vec2()));
    placed.rasterise(width, (area.height() * scale).round() as u16)
}

fn frame(show: &Show, shot: &Shot, width: u16) -> Result<Bitmap, Error> {
    let (player, sixteenth) = (Player::new(shot, show.uploads())?, width.div_ceil(32) * 2);
    Ok(Painter::new((16 * sixteenth, 9 * sixteenth)).bitmap(&player.pose(telling_frame(shot, &player))))
}

/// A show with nothing to film yet borrows the demo's script.
fn sample_shot(show: &Show) -> Result<Shot, Error> {
    let own = show.episodes().into_iter().filter_map(|id| show.script(&id).ok()).take(1);
    let borrowed = demo::files()
        .iter()
        .filter_map(|(path, bytes)| path.ends_with(".fountain").then(|| Script::import(path, bytes).ok())?);
    let best = |script: Script| {
        let takes = direct(show, &script).takes;
        let peopled = takes.iter().take(40).filter(|take| take.tone.is_some() && !take.shown.is_empty());
        Some(peopled.min_by_key(|take| -appeal(take))?.estimated().shot)
    };
    own.chain(borrowed).find_map(best).ok_or(Error::EmptyScript)
}

fn own_prop(show: &Show, prop: &PropDocument) -> Result<rw_sets::Prop, Error> {
    let prop = PropDocument::parse(&json(prop)).map_err(unfit)?;
    Ok(rw_sets::Prop::from_picture(&show.uploads().load(&prop.picture).map_err(unfit)?.1, &prop))
}

/// Documents are checked as they are parsed.
fn json(document: &impl Serialize) -> String {
    serde_json::to_string(document).expect("a document is plain data")
}

fn unfit(cause: impl ToString) -> Error {
    Error::Unfit(cause.to_string())
}
