//! Sets with people standing and sitting in them, for whoever draws one: `cargo run -p rw-sets --example scout -- OUT.png WHAT...`
//!
//! Each `WHAT` is a scene heading, or `props`. Add `:comic` or another style to either.

use std::error::Error;

use rw_cast::{Casting, Figure, Role, Stance, View};
use rw_ink::Drawing;
use rw_ink::kurbo::{Affine, Point};
use rw_sets::{ACTOR_SCALE, Facing, STAGE, Set, Style};

type Outcome<T> = Result<T, Box<dyn Error>>;

const COMPANY: [(&str, &str); 4] = [
    ("EDIE", "80, a small old woman with a white bun and glasses"),
    ("OTTO", "60s, a round, bald man with a grey moustache"),
    ("MINA", "a tall young woman with long dark hair"),
    ("PIP", "9, red hair, green hoodie"),
];

fn company() -> Outcome<Vec<Figure>> {
    let mut cast: Vec<Casting> = Vec::new();
    for (name, introduction) in COMPANY {
        cast.push(rw_cast::cast(&Role { name, introduction, ..Role::default() }, &cast));
    }
    Ok(cast.iter().map(|casting| Figure::new(&casting.look)).collect::<Result<_, _>>()?)
}

/// Two people in the best seats, or one in bed, and two on marks clear of them, each with the y that sorts them among the furniture.
fn people(set: &Set) -> Outcome<Vec<(f64, Drawing)>> {
    let seats = &set.stage.seats[..set.stage.seats.len().min(2)];
    let clear = |mark: &&Point| seats.iter().all(|seat| (seat.at.x - mark.x).abs() > 260.0);
    let mut marks = set.stage.marks.iter().filter(clear).filter(|_| !set.stage.seated);
    let mut people = Vec::new();
    for (index, figure) in company()?.iter().enumerate() {
        let (pose, at, left, offset) = if let Some(bed) = set.stage.beds.get(index) {
            (figure.lying(bed.height / ACTOR_SCALE), bed.at, bed.facing == Facing::Left, 0.0)
        } else if index == 1 && !set.stage.beds.is_empty() {
            continue;
        } else if let Some(seat) = seats.get(index) {
            let pose = figure.seated(Stance::Relaxed, seat.height / ACTOR_SCALE);
            (pose, seat.at, seat.facing == Facing::Left, figure.measures().seat_offset)
        } else if let Some(&mark) = marks.next() {
            (figure.stance(Stance::OneHip), mark, mark.x > STAGE.center().x, 0.0)
        } else {
            break;
        };
        let mut drawing = figure.shadow(&pose, rw_cast::Facing::Right);
        drawing.append(&figure.draw(&pose, &View::at_scale(ACTOR_SCALE)));
        let place = Affine::translate(at.to_vec2())
            * Affine::scale_non_uniform(if left { -ACTOR_SCALE } else { ACTOR_SCALE }, ACTOR_SCALE)
            * Affine::translate((offset, 0.0));
        people.push((at.y, drawing.graded(set.light.tint, set.light.haze, 0.0).transformed(place)));
    }
    Ok(people)
}

fn shot(what: &str) -> Outcome<Drawing> {
    let named = |style: Style| Some((what.strip_suffix(style.name())?.strip_suffix(':')?, style));
    let (heading, style) = Style::ALL.into_iter().find_map(named).unwrap_or((what, Style::default()));
    if heading == "props" {
        return Ok(style.apply(&rw_sets::prop_sheet()));
    }
    let place = rw_sets::place(heading, None);
    let set = Set::build(&place)?;
    let furniture = set.pieces.iter().map(|piece| (piece.floor, style.apply_to_scenery(&piece.drawing)));
    let people = people(&set)?.into_iter().map(|(floor, person)| (floor, style.apply(&person)));
    let mut on_stage: Vec<_> = furniture.chain(people).collect();
    on_stage.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut shot = Drawing::new();
    [&set.far, &set.back, &set.middle].into_iter().for_each(|layer| shot.append(&style.apply_to_scenery(layer)));
    if !place.outdoors {
        shot.append(&set.weather(12));
    }
    on_stage.iter().for_each(|(_, drawing)| shot.append(drawing));
    if place.outdoors {
        shot.append(&set.weather(12));
    }
    [&set.wash, &set.front].into_iter().for_each(|layer| shot.append(&style.apply_to_scenery(layer)));
    Ok(shot)
}

fn main() -> Outcome<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let Some((file, shots @ [_, ..])) = arguments.split_first() else {
        return Err("usage: scout OUT.png HEADING[:STYLE]...".into());
    };
    let columns = (shots.len() as f64).sqrt().ceil() as usize;
    let mut page = Drawing::new();
    for (index, what) in shots.iter().enumerate() {
        let (shot, cell) = (shot(what)?, ((index % columns) as f64, (index / columns) as f64));
        let place =
            Affine::scale(1.0 / columns as f64) * Affine::translate((cell.0 * STAGE.width(), cell.1 * STAGE.height()));
        page.group(place, |page| page.clip(STAGE, |page| page.append(&shot)));
    }
    let height = STAGE.height() as usize * shots.len().div_ceil(columns) / columns;
    Ok(std::fs::write(file, page.rasterise(STAGE.width() as u16, height as u16).to_png()?)?)
}
