//! From a shot's plan and a frame number to a display list, and from display lists to pixels.

pub(crate) mod acting;
mod camera;
pub(crate) mod fixtures;
pub(crate) mod labels;
pub(crate) mod painter;
mod plan;
mod uploads;

use std::cell::RefCell;
use std::sync::Arc;

use rw_cast::{Figure, View};
use rw_ink::kurbo::{Affine, Point, Vec2};
use rw_ink::{Colour, Drawing, Item, Pen};
use rw_sets::{ACTOR_SCALE, Flat, Prop, STAGE, Set};

use acting::{Performance, ease, perform};
pub use camera::Camera;
pub(crate) use plan::facing_towards;
pub use plan::{Act, Actor, Chunk, Cue, Label, LabelKind, OpenDoor, Opening, Posture, Resting, Scenery, Shot, State};
pub use uploads::{PropArt, Upload, Uploads};

use crate::{Error, seconds_of};

pub(crate) const FADE_SECONDS: f64 = 0.7;
const DISSOLVE_SECONDS: f64 = 0.7;
const PUSH_SECONDS: f64 = 2.2;
/// Flames and clouds move on twos, as drawn animation does, and so cost half as much to paint and to encode.
const SCENERY_STEP: u32 = 2;
const LABEL_FADE_SECONDS: f64 = 0.15;
/// Closer than this, the dark corners of the foreground would cover people.
const FOREGROUND_UP_TO_ZOOM: f64 = 1.1;
/// On the stage. Anything smaller, such as an eye or a button, is inside the silhouette.
const SMALLEST_RIM_LIT: f64 = 70.0;

/// One 1920×1080 picture, in the order in which it is painted. Frames share `backdrop` while nothing in it moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub backdrop: Arc<Drawing>,
    /// People, furniture, props, weather and the foreground, from the back forwards.
    pub action: Vec<Drawing>,
    /// Words, and the dark of a fade.
    pub overlay: Drawing,
    /// During a dissolve, the picture that is going, to lay over all of this with the given opacity.
    pub ghost: Option<(Arc<Drawing>, f64)>,
}

impl Frame {
    /// Everything but the ghost as one list.
    pub fn flattened(&self) -> Drawing {
        let mut all = Drawing::clone(&self.backdrop);
        self.action.iter().chain([&self.overlay]).for_each(|layer| all.append(layer));
        all
    }
}

/// A shot with its set built and its figures rigged, ready to give any of its frames.
pub struct Player<'a> {
    shot: &'a Shot,
    set: Option<Set>,
    figures: Vec<Figure>,
    /// Listeners keep a pose for several frames, and need not be drawn again.
    last_drawn: RefCell<Vec<Drawn>>,
    props: Vec<(&'a PropArt, Prop)>,
    labels: Vec<Drawing>,
    /// Furniture by its depth, lit and styled, on the stage. Only what something passes behind needs painting again and again.
    furniture: Vec<(f64, Flat)>,
    /// The set behind the furniture, and the furniture behind everything else.
    far: Flat,
    near: Flat,
    foreground: Drawing,
    /// The backdrop once the camera has come to rest, and as it last was, with the second at which that was.
    held: Flat,
    last_held: RefCell<Option<(f64, Arc<Drawing>)>>,
    ghost: Option<Arc<Drawing>>,
}

#[derive(Default)]
struct Drawn {
    performance: Option<Performance>,
    layers: Vec<(f64, Drawing)>,
}

impl<'a> Player<'a> {
    pub fn new(shot: &'a Shot, uploads: &Uploads) -> Result<Self, Error> {
        let set = shot.scenery.as_ref().map(|scenery| uploads.set(scenery)).transpose()?;
        let figures = shot
            .actors
            .iter()
            .map(|actor| Figure::new(&actor.look).map_err(Error::drawing))
            .collect::<Result<_, _>>()?;

        let mut props: Vec<(&PropArt, Prop)> = Vec::new();
        for art in shot.prop_art() {
            if props.iter().all(|(known, _)| *known != art) {
                props.push((art, uploads.prop(art, Pen::for_scale(ACTOR_SCALE * shot.camera.zoom))?));
            }
        }

        let ghost = match &shot.opening {
            Opening::Dissolve(from) => Some(Arc::new(Player::new(from, uploads)?.pose(0).flattened())),
            Opening::Cut | Opening::FadeIn => None,
        };
        let labels = shot.labels.iter().map(|label| shot.style.apply(&labels::draw(label))).collect();
        let mut player = Self {
            shot,
            set,
            figures,
            last_drawn: RefCell::new(shot.actors.iter().map(|_| Drawn::default()).collect()),
            props,
            labels,
            furniture: Vec::new(),
            far: Flat::default(),
            near: Flat::default(),
            foreground: Drawing::new(),
            held: Flat::default(),
            last_held: RefCell::default(),
            ghost,
        };
        player.dress();
        Ok(player)
    }

    /// The display list of a frame, counted from the shot's first. It depends on nothing but the plan and the number.
    pub fn pose(&self, frame: u32) -> Frame {
        let shot = self.shot;
        let t = seconds_of(frame);
        let push = ease(t / PUSH_SECONDS.min(self.seconds()));
        let moving = shot.push != 1.0 && push < 1.0;
        let camera =
            Camera { zoom: shot.camera.zoom * if moving { shot.push.powf(1.0 - push) } else { 1.0 }, ..shot.camera };
        let stirring = seconds_of(self.idle_frame(frame) / SCENERY_STEP * SCENERY_STEP);
        let backdrop = if moving { Arc::new(self.backdrop(camera).at(stirring)) } else { self.held_backdrop(stirring) };

        let mut layers: Vec<_> = self.furniture.iter().map(|(floor, piece)| (*floor, piece.at(stirring))).collect();
        layers.push((f64::INFINITY, self.foreground.clone()));
        layers.extend(self.resting_props(t));
        for ((performance, figure), last) in
            self.performances(frame).zip(&self.figures).zip(&mut *self.last_drawn.borrow_mut())
        {
            if performance != last.performance {
                let layers = performance.iter().flat_map(|performance| self.actor(performance, figure)).collect();
                *last = Drawn { performance, layers };
            }
            layers.extend_from_slice(&last.layers);
        }
        layers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut action: Vec<_> =
            layers.into_iter().map(|(_, drawing)| drawing.transformed(camera.transform())).collect();

        if let (Some(set), Some(scenery)) = (&self.set, &shot.scenery) {
            let far = camera.for_backdrop().transform();
            let weather = shot.style.apply(&set.weather(self.idle_frame(frame))).transformed(far);
            action.insert(if scenery.place.outdoors { action.len() } else { 0 }, weather);
            let doors = fixtures::open_doors(&shot.doors, &self.far, shot.style, t);
            action.insert(0, doors.transformed(far));
        }
        let ghost =
            self.ghost.clone().filter(|_| t < DISSOLVE_SECONDS).map(|ghost| (ghost, 1.0 - ease(t / DISSOLVE_SECONDS)));
        Frame { backdrop, action, overlay: self.overlay(t), ghost }
    }

    /// Each actor's pose, or None for one who is off stage.
    pub(crate) fn performances(&self, frame: u32) -> impl Iterator<Item = Option<Performance>> {
        let (t, idle) = (seconds_of(frame), seconds_of(self.idle_frame(frame)));
        self.shot
            .actors
            .iter()
            .zip(&self.figures)
            .map(move |(actor, figure)| perform(actor, figure, t, idle, self.shot.camera.zoom))
    }

    /// The clock of breath, blinks and weather. It reads the same at a shot's last frame however long the shot is, so that a
    /// dissolve's still matches it.
    fn idle_frame(&self, frame: u32) -> u32 {
        let at_the_end = 100_000 + (self.shot.seed % 1000) as u32 * 37;
        (at_the_end + frame).saturating_sub(self.shot.frames)
    }

    fn seconds(&self) -> f64 {
        seconds_of(self.shot.frames.saturating_sub(1))
    }

    fn dress(&mut self) {
        let shot = self.shot;
        let Some(set) = &self.set else {
            self.held = shot.style.apply(&labels::credits_card()).into();
            return;
        };
        let mut far = Flat::default();
        [&set.far, &set.back, &set.middle].into_iter().for_each(|layer| far.add(layer));
        self.far = far.restyled(|drawing| self.distant(drawing));
        self.far.add(&shot.style.apply(&set.wash).into());
        if shot.camera.zoom <= FOREGROUND_UP_TO_ZOOM {
            self.foreground = shot.style.apply_to_scenery(&set.front);
        }
        let mut furniture = self.furniture();
        furniture.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.furniture = furniture.split_off(furniture.partition_point(|(floor, _)| *floor < shot.furthest_action()));
        furniture.iter().for_each(|(_, piece)| self.near.add(piece));
        self.held = self.backdrop(shot.camera);
    }

    fn backdrop(&self, camera: Camera) -> Flat {
        let mut backdrop = self.far.seen(camera.for_backdrop().transform(), STAGE);
        backdrop.add(&self.near.seen(camera.transform(), STAGE));
        backdrop
    }

    fn held_backdrop(&self, second: f64) -> Arc<Drawing> {
        let mut last = self.last_held.borrow_mut();
        last.take_if(|(at, _)| *at != second && !self.held.is_still());
        last.get_or_insert_with(|| (second, Arc::new(self.held.at(second)))).1.clone()
    }

    fn furniture(&self) -> Vec<(f64, Flat)> {
        let (Some(set), Some(scenery)) = (&self.set, &self.shot.scenery) else { return Vec::new() };
        let pieces = set.pieces.iter().map(|piece| (piece.floor, piece.drawing.restyled(|part| self.distant(part))));
        pieces
            .chain(scenery.stools.iter().map(|at| (at.y - 1.0, self.lit(fixtures::stool(*at)).into())))
            .filter(|(floor, piece)| {
                !self.shot.struck_seats.iter().any(|seat| fixtures::is_chair_at(*seat, piece, *floor))
            })
            .collect()
    }

    /// Part of the set, hazed for this shot and in the show's style.
    fn distant(&self, drawing: Drawing) -> Drawing {
        let haze = self.set.as_ref().map_or(Colour::WHITE, |set| set.light.haze);
        self.shot.style.apply_to_scenery(&drawing.graded(Colour::WHITE, haze, self.shot.camera.haze()))
    }

    /// A person or a prop, in the set's light and the show's style.
    fn lit(&self, drawing: Drawing) -> Drawing {
        let tint = self.tint();
        self.shot.style.apply(&drawing.recoloured(|colour| colour.multiply(tint)))
    }

    fn tint(&self) -> Colour {
        self.set.as_ref().map_or(Colour::WHITE, |set| set.light.tint)
    }

    fn prop(&self, art: &PropArt) -> Option<&Prop> {
        self.props.iter().find(|(known, _)| *known == art).map(|(_, prop)| prop)
    }

    /// A prop that is not there at the moment is an empty layer, so that the layers of one frame match those of the next.
    fn resting_props(&self, t: f64) -> impl Iterator<Item = (f64, Drawing)> {
        self.shot.props.iter().map(move |resting| {
            let there = resting.from.is_none_or(|from| t >= from) && resting.until.is_none_or(|until| t < until);
            let drawing = self
                .prop(&resting.art)
                .filter(|_| there)
                .map(|prop| prop.drawing.clone().transformed(resting.art.at_rest(prop)))
                .unwrap_or_default();
            let side = resting.facing.sign();
            let place =
                Affine::translate(resting.at.to_vec2()) * Affine::scale_non_uniform(ACTOR_SCALE * side, ACTOR_SCALE);
            (resting.floor, self.lit(drawing.transformed(place)))
        })
    }

    /// One layer, or two in a hug, where each one's near arm goes over both bodies, and in bed, where it lies on the covers.
    fn actor(&self, performance: &Performance, figure: &Figure) -> Vec<(f64, Drawing)> {
        let Performance { at, facing, ref pose, ref held, hugging, tucked_in, busy } = *performance;
        let place =
            Affine::translate(at.to_vec2()) * Affine::scale(fixtures::under_the_lintel(at, figure, &self.shot.doors));
        let prop = held.as_ref().and_then(|art| self.prop(art));
        let in_hand = prop.map(|prop| prop.drawing.clone().transformed(Affine::translate(-prop.grip.to_vec2())));
        let view = View { scale: ACTOR_SCALE * self.shot.camera.zoom, facing, held: in_hand.as_ref() };
        let covers = self.set.iter().flat_map(|set| &set.covers);
        let cover =
            tucked_in.filter(|(_, drawn_up)| *drawn_up > 0.0).zip({ covers }.find(|cover| cover.at.distance(at) < 1.0));
        let (body, arm) = if hugging || cover.is_some() {
            let [body, arm] = figure.draw_layers(pose, &view);
            (body, Some(arm))
        } else {
            (figure.draw(pose, &view), None)
        };

        let body = self.lit(body.transformed(place));
        let mut whole = figure.shadow(pose, facing).transformed(place);
        if let Some(rim) = self.set.as_ref().and_then(|set| set.light.rim.as_ref()) {
            whole.append(&rim_light(&body, self.shot.style.colour(rim.colour), at, rim.lamp, self.shot.camera.zoom));
        }
        whole.append(&body);
        if let Some(((height, drawn_up), cover)) = cover {
            let (place, shape) =
                (place * Affine::scale_non_uniform(facing.sign(), 1.0), figure.bedclothes(pose, height, drawn_up));
            let sheet = self.shot.style.colour(Colour::CREAM.multiply(self.tint()));
            whole.append(&fixtures::blanket(shape, &self.distant(cover.cloth.clone()), sheet, place));
        }
        let whole = fixtures::behind_the_wall(whole, at, &self.shot.doors);
        [(at.y + if busy { 0.2 } else { 0.0 }, whole)]
            .into_iter()
            .chain(arm.map(|arm| (at.y + if hugging { 60.0 } else { 0.3 }, self.lit(arm.transformed(place)))))
            .collect()
    }

    fn overlay(&self, t: f64) -> Drawing {
        let mut overlay = Drawing::new();
        for (label, drawing) in self.shot.labels.iter().zip(&self.labels) {
            match label
                .during
                .as_ref()
                .map_or(1.0, |during| ease((t - during.start).min(during.end - t) / LABEL_FADE_SECONDS))
            {
                1.0 => overlay.append(drawing),
                0.0 => {}
                shown => overlay
                    .append(&drawing.clone().recoloured(|colour| colour.opacity(shown * f64::from(colour.a) / 255.0))),
            }
        }
        let since = if self.shot.opening == Opening::FadeIn { t } else { FADE_SECONDS };
        let until = if self.shot.fades_out { self.seconds() - t } else { FADE_SECONDS };
        let dark = 1.0 - ease(since.min(until) / FADE_SECONDS);
        if dark > 0.0 {
            overlay.fill(STAGE, Colour::hex(0x0c0610).opacity(dark));
        }
        overlay
    }
}

/// The figure's silhouette in the lamp's colour, slipped towards the lamp.
fn rim_light(body: &Drawing, colour: Colour, feet: Point, lamp: Point, zoom: f64) -> Drawing {
    let towards = Vec2::new(((lamp.x - feet.x) / 200.0).clamp(-1.0, 1.0) * 3.2, -2.0) / zoom.sqrt();
    // Every shape that makes the silhouette has an outline, and the figure itself covers what is inside those.
    let mut depth = 0;
    let outlines = body.items.iter().filter(|item| {
        depth += i32::from(matches!(item, Item::PushClip { .. })) - i32::from(matches!(item, Item::PopClip));
        let is_large = item.bounds().is_some_and(|bounds| bounds.size().max_side() > SMALLEST_RIM_LIT);
        depth == 0 && is_large && matches!(item, Item::Stroke { .. })
    });
    Drawing { items: outlines.cloned().collect() }.recoloured(|_| colour).transformed(Affine::translate(towards))
}
