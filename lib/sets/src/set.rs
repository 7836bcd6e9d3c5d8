//! A set, painted and lit for one place.

use std::collections::BTreeMap;

use rw_ink::kurbo::{Affine, Point, Rect};
use rw_ink::{Bitmap, Colour, Drawing};

use crate::art::{self, Brief, Dice, Layer, Marker, MarkerKind, Painting};
use crate::catalogue::{GENERIC, KINDS, Kind};
use crate::light::COLOURS;
use crate::words::Words;
use crate::{BLEED, Error, Flat, Light, Picture, Place, Rim, STAGE, Stage, Time, Weather, style, weather};

/// Furniture that people use. It is drawn at the actors' zoom, and sorted among them by `floor`.
#[derive(Debug, Clone, PartialEq)]
pub struct Piece {
    pub drawing: Flat,
    pub floor: f64,
}

/// The cloth of a bed's blanket, laid out flat over the bed and above it, to be cut to the shape of whoever lies there.
#[derive(Debug, Clone, PartialEq)]
pub struct Cover {
    /// The [`Bed::at`](crate::Bed::at) of its bed.
    pub at: Point,
    pub cloth: Drawing,
}

/// The layers are in stage coordinates, and listed in the order in which they are painted.
#[derive(Debug, Clone, PartialEq)]
pub struct Set {
    /// The sky and the distance, or a room's wall and floor.
    pub far: Flat,
    pub back: Flat,
    /// Lamps and the light they throw, behind the actors so that it does not grey their hair.
    pub middle: Flat,
    /// From the back forwards.
    pub pieces: Vec<Piece>,
    pub covers: Vec<Cover>,
    pub wash: Drawing,
    /// Dark corners, for wide shots only.
    pub front: Drawing,
    pub stage: Stage,
    pub light: Light,
    /// The colours that cover most of the picture, as lit.
    pub colours: Vec<Colour>,
    /// The background sound: `room`, `kitchen`, `office`, `crowd`, `hall`, `machine`, `car`, `street`, `birds`, `crickets`,
    /// `waves`, `wind` or `rain`.
    pub tone: String,
    falling: Weather,
    /// Where rain and snow can be seen.
    open_air: Vec<Rect>,
}

impl Set {
    pub fn build(place: &Place) -> Result<Self, Error> {
        let kind = kind_of(place)?;
        let brief = brief(place, kind);
        let painting = art::paint(art::xml(&format!("sets/{}.xml", place.kind)).root_element(), &brief)?;
        let lit = |name: &String| {
            art::colour(name, &brief.palette).map(|colour| brief.here.apply(colour)).map_err(Error::Art)
        };
        let colours = kind.dominant.iter().map(lit).collect::<Result<_, _>>()?;
        Ok(Self::assemble(painting, colours, place, kind))
    }

    /// A person's own picture, with a bare floor to stand on. It is dimmed only gently at night, as it may show night already.
    pub fn from_picture(picture: &Picture, place: &Place) -> Self {
        let mut far = Drawing::new();
        far.fill(BLEED, Colour::CREAM);
        let wide = picture.covering(STAGE);
        // A larger copy behind fills the bleed, unless it would show through.
        if thumbnail(&wide).rgba().chunks(4).all(|pixel| pixel[3] > 250) {
            far.append(&picture.covering(BLEED));
        }
        far.append(&wide);
        if place.time != Time::Day {
            let gloom = if place.time == Time::Night { 0.16 } else { 0.0 };
            let grade = COLOURS.grade(place, false).hazed(NIGHT_AIR, gloom);
            far = style::recoloured(far, |colour| grade.apply(colour));
        }
        let small = thumbnail(&far);
        let mean = |channel: usize| {
            let values = small.rgba().iter().skip(channel).step_by(4);
            (values.clone().map(|value| usize::from(*value)).sum::<usize>() / values.count()) as u8
        };
        let kind = KINDS.get(place.kind.as_str()).unwrap_or(&KINDS[GENERIC]);
        let bare = Self::assemble(
            Painting::default(),
            vec![Colour { r: mean(0), g: mean(1), b: mean(2), a: 255 }],
            place,
            kind,
        );
        Self { far: far.into(), stage: Stage::of(&Painting::default(), &KINDS[GENERIC]), ..bare }
    }

    /// The rain or snow at one frame. Outdoors it covers the stage; indoors it keeps to the window panes.
    pub fn weather(&self, frame: u32) -> Drawing {
        weather::draw(self.falling, &self.open_air, frame)
    }

    fn assemble(mut painting: Painting, colours: Vec<Colour>, place: &Place, kind: &Kind) -> Self {
        let floors: Vec<_> = painting.markers(MarkerKind::Piece).map(|piece| piece.at().y).collect();
        let mut pieces: Vec<_> = floors
            .into_iter()
            .enumerate()
            .map(|(i, floor)| Piece { drawing: painting.take(Layer::Piece(i)), floor })
            .collect();
        pieces.sort_by(|a, b| a.floor.total_cmp(&b.floor));
        let beds: Vec<_> = painting.markers(MarkerKind::Berth).map(Marker::at).collect();
        let cover = |(i, at)| Cover { at, cloth: painting.take(Layer::Cover(i)).drawing };
        let covers = beds.into_iter().enumerate().map(cover).filter(|cover| !cover.cloth.is_empty()).collect();
        let open_air =
            if place.outdoors { vec![BLEED] } else { painting.markers(MarkerKind::Pane).map(Marker::area).collect() };
        let lamp = painting.markers(MarkerKind::Rim).next().filter(|_| place.time == Time::Night);
        let rim = lamp.map(|lamp| Rim { colour: RIM_LIGHT, lamp: lamp.at() });
        let gloom = if place.outdoors { 0.6 } else { 0.2 };
        let haze = if place.time == Time::Night { colours[0].mix(NIGHT_AIR, gloom) } else { colours[0] };
        Self {
            stage: Stage::of(&painting, kind),
            light: Light { tint: COLOURS.actor_tint(place), haze, rim },
            far: painting.take(Layer::Far),
            back: painting.take(Layer::Back),
            middle: painting.take(Layer::Middle),
            wash: painting.take(Layer::Wash).drawing,
            front: painting.take(Layer::Front).drawing,
            tone: tone(place, kind).into(),
            falling: place.weather,
            pieces,
            covers,
            colours,
            open_air,
        }
    }
}

/// What [`Place::colours`] can repaint, each as the place has it before it is lit.
pub fn colours_of(place: &Place) -> BTreeMap<String, Colour> {
    let Ok(kind) = kind_of(place) else { return BTreeMap::new() };
    let palette = brief(place, kind).palette;
    kind.palettes[0].keys().filter_map(|name| Some((name.clone(), art::colour(name, &palette).ok()?))).collect()
}

const NIGHT_AIR: Colour = Colour::hex(0x3a3270);
const RIM_LIGHT: Colour = Colour::hex(0xffd98a);

fn thumbnail(stage: &Drawing) -> Bitmap {
    stage.clone().transformed(Affine::scale(32.0 / STAGE.width())).rasterise(32, 18)
}

fn kind_of(place: &Place) -> Result<&'static Kind, Error> {
    KINDS.get(place.kind.as_str()).ok_or_else(|| Error::UnknownKind(place.kind.clone()))
}

/// An unnamed place gets the first palette, unmirrored.
fn brief(place: &Place, kind: &Kind) -> Brief {
    let name = Words::of(&place.name);
    let dice = Dice::from_words(&name.0);
    let named = !name.0.is_empty();
    let palette = &kind.palettes[if named { dice.then(0).below(kind.palettes.len()) } else { 0 }];
    let mirrored = named && !kind.one_way && dice.then(1).below(2) == 1;
    let dressings =
        kind.dressings.iter().filter(|(_, words)| words.are_in(&name)).map(|(dressing, _)| dressing.as_str());
    Brief {
        palette: COLOURS.palette_for(place, &[&kind.palettes[0], palette]),
        conditions: conditions(place).chain(dressings).map(String::from).collect(),
        dice,
        transform: if mirrored { Affine::new([-1.0, 0.0, 0.0, 1.0, STAGE.width(), 0.0]) } else { Affine::IDENTITY },
        here: COLOURS.grade(place, place.outdoors),
        outside: COLOURS.grade(place, true),
        lamplit: COLOURS.lamplit(place),
        pen: None,
    }
}

fn conditions<'a>(place: &Place) -> impl Iterator<Item = &'a str> {
    let all = [
        (place.time.name(), true),
        ("dark", matches!(place.time, Time::Dusk | Time::Night)),
        ("sunny", place.time != Time::Night && place.weather == Weather::Clear),
        ("clear", place.weather == Weather::Clear),
        ("rain", place.weather == Weather::Rain),
        ("snow", place.weather == Weather::Snow),
        ("outdoors", place.outdoors),
        ("indoors", !place.outdoors),
    ];
    all.into_iter().filter_map(|(word, holds)| holds.then_some(word))
}

fn tone<'a>(place: &Place, kind: &'a Kind) -> &'a str {
    let (own, other) = if place.outdoors { (&kind.outside, &kind.inside) } else { (&kind.inside, &kind.outside) };
    match (own.as_ref().or(other.as_ref()).map_or("room", String::as_str), place.weather) {
        (_, Weather::Rain) if place.outdoors => "rain",
        (_, Weather::Snow) if place.outdoors => "wind",
        ("birds", _) if place.time == Time::Night => "crickets",
        (usual, _) => usual,
    }
}
