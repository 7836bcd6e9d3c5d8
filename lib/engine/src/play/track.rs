//! One layer of a shot from frame to frame. Each item is told by how it differs from a model, an item of the frame before.
//!
//! The writer keeps what the reader will have made of every item, so that rounding never adds up.

use std::collections::HashMap;
use std::hash::BuildHasher;

use rw_ink::kurbo::{Affine, Point, Rect};
use rw_ink::{Bitmap, Colour, Drawing, GradientShape, Item, Paint, Path};
use rw_sets::STAGE;

use super::block::{Block, Bytes};
use super::shape::{Exact, Guess, Shape, grain_for};

/// In the pixels of the player: the step of a path's grid, and how far a transform may put a point out.
const GRID: f64 = 0.5;
const DRIFT: f64 = 0.15;
/// The units in which a transform's matrix and its offset are written.
const MATRIX_UNIT: f64 = 1.0 / 65536.0;
const OFFSET_UNIT: f64 = 1.0 / 16.0;
/// How many of a frame's latest transforms are tried before a new one is written.
const TRANSFORMS_TRIED: usize = 48;

/// An item's order is one of each group, added together.
mod order {
    pub const SAME_SHAPE: u8 = 0;
    pub const LAST_SHAPE: u8 = 1;
    pub const KNOWN_SHAPE: u8 = 2;
    pub const NEW_SHAPE: u8 = 3;
    pub const BENT: u8 = 4;
    pub const BENT_IN_STEP: u8 = 5;

    pub const SAME_PLACE: u8 = 0;
    pub const MOVED: u8 = 8;
    pub const PLACED: u8 = 16;

    pub const RESTYLED: u8 = 32;
    pub const JUMP: u8 = 64;
}

/// An item, and what the reader has for it.
struct Sent {
    item: Item,
    style: usize,
    shape: usize,
    transform: Affine,
}

/// The model where there is none.
const BLANK: Sent = Sent { item: Item::PopClip, style: 0, shape: 0, transform: Affine::IDENTITY };

pub(super) struct Track {
    /// The player's pixels to one of the frame's.
    scale: f64,
    last: Vec<Sent>,
    styles: HashMap<Bytes, usize>,
    shapes: Vec<Shape>,
    /// By the hash of the path, rounded.
    shape_numbers: HashMap<u64, usize>,
    last_known: usize,
    /// Those written in this frame.
    transforms: Vec<Affine>,
}

/// Gives the key under which a picture's pixels are sent.
pub(super) type NamePicture<'a> = &'a mut dyn FnMut(&Bitmap) -> String;

impl Track {
    pub fn new(width: u16) -> Self {
        Self {
            scale: f64::from(width) / STAGE.width(),
            last: Vec::new(),
            styles: HashMap::from([(style(&Item::PopClip, &mut |_| String::new()), 0)]),
            shapes: vec![Shape::default()],
            shape_numbers: HashMap::new(),
            last_known: 0,
            transforms: Vec::new(),
        }
    }

    pub fn write<'a>(&mut self, layers: impl IntoIterator<Item = &'a Drawing>, out: &mut Block, name: NamePicture) {
        let items = in_view(layers.into_iter().flat_map(|layer| &layer.items));
        if items.iter().copied().eq(self.last.iter().map(|sent| &sent.item)) {
            return out.orders.count(0);
        }
        out.orders.count(items.len() + 1);
        self.transforms.clear();
        let last = std::mem::take(&mut self.last);
        let mut alike = HashMap::<_, Vec<usize>>::new();
        for (index, sent) in last.iter().enumerate() {
            alike.entry((sent.style, length(&sent.item))).or_default().push(index);
        }
        let mut cursor = 0;
        for item in items {
            if let Some(same) = last.get(cursor).filter(|model| model.item == *item) {
                out.orders.0.push(0);
                self.last.push(Sent { item: item.clone(), ..*same });
                cursor += 1;
                continue;
            }
            let order_at = out.orders.0.len();
            out.orders.0.push(0);
            let (mut order, described) = (0, style(item, name));
            let number = self.styles.get(&described).copied().unwrap_or(self.styles.len());
            let nearest = alike.get(&(number, length(item))).and_then(|places| nearest(places, cursor));
            if let Some(place) = nearest.filter(|place| *place != cursor) {
                order |= order::JUMP;
                out.orders.signed(place as i32 - cursor as i32);
                cursor = place;
            }
            let model = last.get(cursor).unwrap_or(&BLANK);
            if number != model.style {
                order |= order::RESTYLED;
                out.orders.count(number);
                if number == self.styles.len() {
                    out.numbers.0.extend(&described.0);
                    self.styles.insert(described, number);
                }
            }
            let (shaping, shape) = self.shape(item, model, out);
            let (placing, transform) = self.place(item, model, out);
            out.orders.0[order_at] = order | shaping | placing;
            self.last.push(Sent { item: item.clone(), style: number, shape, transform });
            cursor += 1;
        }
    }

    fn shape(&mut self, item: &Item, model: &Sent, out: &mut Block) -> (u8, usize) {
        let (Some(path), Some(transform)) = (path(item), transform(item)) else {
            return (order::SAME_SHAPE, model.shape);
        };
        let [a, b, c, d, ..] = transform.as_coeffs();
        let wanted = grain_for(GRID / (self.scale * a.hypot(b).max(c.hypot(d))));
        let will_do = |shape: usize| (wanted - 4..=wanted + 1).contains(&self.shapes[shape].grain);
        let has_it = |sent: &&Sent| self::path(&sent.item) == Some(path) && will_do(sent.shape);
        if has_it(&model) {
            return (order::SAME_SHAPE, model.shape);
        }
        if let Some(last) = self.last.last().filter(has_it) {
            return (order::LAST_SHAPE, last.shape);
        }
        let old = &self.shapes[model.shape];
        let exact = Exact::of(path, if will_do(model.shape) { old.grain } else { wanted });
        if exact.is_as_good_as(old) {
            return (order::SAME_SHAPE, model.shape);
        }
        let hash = self.shape_numbers.hasher().hash_one(&exact.rounded);
        if let Some(&known) = self.shape_numbers.get(&hash) {
            out.orders.signed(known as i32 - std::mem::replace(&mut self.last_known, known) as i32);
            return (order::KNOWN_SHAPE, known);
        }
        let (order, shape) = if exact.can_bend_from(old) {
            let (guess, shape) = exact.write_bend(old, &mut out.bends);
            (if guess == Guess::Still { order::BENT } else { order::BENT_IN_STEP }, shape)
        } else {
            exact.rounded.write(&mut out.orders, &mut out.numbers);
            (order::NEW_SHAPE, exact.rounded)
        };
        self.shape_numbers.insert(hash, self.shapes.len());
        self.shapes.push(shape);
        (order, self.shapes.len() - 1)
    }

    /// All of a head, or of a set, moves alike however its parts are placed, so a move is written once for many items.
    fn place(&mut self, item: &Item, model: &Sent, out: &mut Block) -> (u8, Affine) {
        let Some(wanted) = transform(item) else { return (order::SAME_PLACE, model.transform) };
        let Rect { x0, y0, x1, y1 } = extent(item).inflate(4.0, 4.0);
        let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(Point::from);
        let reach = (DRIFT / self.scale).powi(2);
        let fits = |tried: Affine| corners.iter().all(|at| (tried * *at).distance_squared(wanted * *at) <= reach);
        if fits(model.transform) {
            return (order::SAME_PLACE, model.transform);
        }
        for (back, known) in self.transforms.iter().rev().take(TRANSFORMS_TRIED).enumerate() {
            let ways = [(order::MOVED, *known * model.transform), (order::PLACED, *known)];
            if let Some(way) = ways.into_iter().find(|(_, tried)| fits(*tried)) {
                out.orders.count(back + 1);
                return way;
            }
        }
        let (mut units, mut written) = in_units(wanted * model.transform.inverse());
        let mut way = (order::MOVED, written * model.transform);
        if !fits(way.1) {
            (units, written) = in_units(wanted);
            way = (order::PLACED, written);
        }
        out.orders.count(0);
        units.into_iter().for_each(|value| out.numbers.signed(value));
        self.transforms.push(written);
        way
    }
}

/// A transform as its difference from none, and what a reader makes of that.
fn in_units(transform: Affine) -> ([i32; 6], Affine) {
    let (exact, none) = (transform.as_coeffs(), Affine::IDENTITY.as_coeffs());
    let unit = |index: usize| if index < 4 { MATRIX_UNIT } else { OFFSET_UNIT };
    let units: [i32; 6] = std::array::from_fn(|index| ((exact[index] - none[index]) / unit(index)).round() as i32);
    (units, Affine::new(std::array::from_fn(|index| none[index] + f64::from(units[index]) * unit(index))))
}

/// `places` are in order. Items come and go, but seldom swap, so a tie goes to the later.
fn nearest(places: &[usize], cursor: usize) -> Option<usize> {
    let split = places.partition_point(|place| *place < cursor);
    let either_side = [places.get(split), places[..split].last()].into_iter().flatten();
    either_side.copied().min_by_key(|place| place.abs_diff(cursor))
}

/// Less whatever is outside the picture, and with every clip closed.
fn in_view<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<&'a Item> {
    let (mut seen, mut open_clips, mut hidden_clips) = (Vec::new(), 0, 0);
    for item in items {
        let is_hidden = hidden_clips > 0 || item.bounds().is_some_and(|bounds| !bounds.overlaps(STAGE));
        match item {
            Item::PushClip { .. } if is_hidden => hidden_clips += 1,
            Item::PopClip if is_hidden => hidden_clips -= 1,
            Item::PopClip if open_clips == 0 => {}
            _ if is_hidden => {}
            _ => {
                open_clips += i32::from(matches!(item, Item::PushClip { .. })) - i32::from(*item == Item::PopClip);
                seen.push(item);
            }
        }
    }
    seen.extend((0..open_clips).map(|_| &Item::PopClip));
    seen
}

fn path(item: &Item) -> Option<&Path> {
    match item {
        Item::Fill { path, .. } | Item::Stroke { path, .. } | Item::PushClip { path, .. } => Some(path),
        Item::PopClip | Item::Image { .. } => None,
    }
}

fn length(item: &Item) -> usize {
    path(item).map_or(0, |path| path.elements().len())
}

fn extent(item: &Item) -> Rect {
    match item {
        Item::Image { bitmap, .. } => Rect::new(0.0, 0.0, bitmap.width().into(), bitmap.height().into()),
        _ => path(item).map_or(Rect::ZERO, Path::bounds),
    }
}

fn transform(item: &Item) -> Option<Affine> {
    match item {
        Item::Fill { transform, .. }
        | Item::Stroke { transform, .. }
        | Item::PushClip { transform, .. }
        | Item::Image { transform, .. } => Some(*transform),
        Item::PopClip => None,
    }
}

/// All of an item but its path and its transform.
fn style(item: &Item, name: NamePicture) -> Bytes {
    let mut out = Bytes::default();
    match item {
        Item::PopClip => out.count(0),
        Item::PushClip { .. } => out.count(1),
        Item::Fill { paint, even_odd, .. } => {
            out.count(if *even_odd { 3 } else { 2 });
            write_paint(paint, &mut out);
        }
        Item::Stroke { paint, width, .. } => {
            out.count(4);
            write_paint(paint, &mut out);
            out.float(*width);
        }
        Item::Image { bitmap, .. } => {
            let key = name(bitmap);
            out.count(5);
            out.count(key.len());
            out.0.extend(key.bytes());
        }
    }
    out
}

fn write_paint(paint: &Paint, out: &mut Bytes) {
    let write_colour = |Colour { r, g, b, a }: Colour, out: &mut Bytes| out.0.extend([r, g, b, a]);
    let gradient = match paint {
        Paint::Gradient(gradient) => gradient,
        Paint::Solid(colour) => {
            out.count(0);
            return write_colour(*colour, out);
        }
    };
    let (kind, numbers) = match gradient.shape {
        GradientShape::Linear { from, to } => (1, vec![from.x, from.y, to.x, to.y]),
        GradientShape::Radial { centre, radius } => (2, vec![centre.x, centre.y, radius]),
    };
    out.count(kind);
    numbers.into_iter().for_each(|number| out.float(number));
    out.count(gradient.stops.len());
    for stop in &gradient.stops {
        out.float(stop.offset.into());
        write_colour(stop.colour, out);
    }
}
