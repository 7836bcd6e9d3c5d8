//! Contact sheets for whoever draws a part or a motion: `cargo run -p rw-cast --example contact -- OUT.png WHAT...`
//!
//! - `parts FIELD [FIELD] [LOOK]`: every choice of one field, or of two against each other
//! - `motion NAME[,NAME...] [LOOK]`: frames through each motion; `stances` and `gestures` show one of each
//! - `sheet [LOOK]`, and `cast "NAME: introduction"...`
//!
//! `LOOK` is a look's JSON, and `motion` takes several. `--seated`, `--holding`, `--twin`, `--scale=N`, `--frames=N` and `--only=NAME,NAME`
//! change what is shown.

use std::error::Error;

use kurbo::{Affine, Point, Rect, Size};
use rw_cast::{
    Action, Expression, Figure, Gait, Gesture, Look, Pose, Role, SIT_SECONDS, Sheet, Stance, TURN_SECONDS, View,
};
use rw_ink::{Colour, Drawing, Pen, Text, curve};
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;
const SEAT: f64 = 176.0;
const PAGE_WIDTH: f64 = 1920.0;
const HUG: f64 = 170.0;

struct Options {
    words: Vec<String>,
    flags: Vec<String>,
    looks: Vec<Value>,
}

impl Options {
    fn flag(&self, name: &str) -> Option<&str> {
        self.flags
            .iter()
            .find_map(|flag| flag.strip_prefix("--")?.strip_prefix(name))
            .map(|rest| rest.trim_start_matches('='))
    }

    fn number(&self, name: &str, default: f64) -> f64 {
        self.flag(name).and_then(|text| text.parse().ok()).unwrap_or(default)
    }

    fn resting(&self, figure: &Figure, stance: Stance) -> Pose {
        let pose = if self.flag("seated").is_some() { figure.seated(stance, SEAT) } else { figure.stance(stance) };
        figure.carrying(&pose, if self.flag("holding").is_some() { 1.0 } else { 0.0 })
    }

    fn draw(&self, figure: &Figure, pose: &Pose, scale: f64) -> Drawing {
        let mut mug = Drawing::new();
        mug.stroke(curve::oval((4.0, 0.0), 14.0, 14.0), Colour::PLUM, 7.0);
        Pen::for_scale(scale).cel(&mut mug, Rect::new(10.0, -26.0, 68.0, 34.0), Colour::CREAM);
        let view = View { held: self.flag("holding").map(|_| &mug), ..View::at_scale(scale) };
        let (layers, mut drawing) = (figure.draw_layers(pose, &view), Drawing::new());
        for layer in &layers {
            if self.flag("twin").is_some() {
                drawing.place(layer, Affine::translate((HUG, 0.0)) * Affine::FLIP_X);
            }
            drawing.append(layer);
        }
        drawing
    }
}

/// Labelled drawings, each cropped to its window, in rows.
fn grid(cells: &[(String, Drawing, Rect)], scale: f64, columns: usize) -> Sheet {
    let (mut drawing, mut at, mut page) = (Drawing::new(), Point::ZERO, Size::ZERO);
    drawing.fill(Rect::new(0.0, 0.0, PAGE_WIDTH, u16::MAX.into()), Colour::hex(0xe9dfcf));
    for (index, (label, picture, window)) in cells.iter().enumerate() {
        let size = window.size() * scale;
        if index % columns == 0 || at.x + size.width > PAGE_WIDTH {
            at = Point::new(0.0, page.height);
        }
        let place =
            Affine::translate(at.to_vec2()) * Affine::scale(scale) * Affine::translate(-window.origin().to_vec2());
        drawing.clip(Rect::from_origin_size(at, size), |drawing| drawing.place(picture, place));
        drawing.group(Affine::translate((at.x + size.width / 2.0, at.y + size.height)), |drawing| {
            drawing.fill(Text::new(label, 13.0, size.width).path, Colour::PLUM)
        });
        at.x += size.width;
        page = page.max(Size::new(at.x, at.y + size.height + 18.0));
    }
    Sheet { drawing, width: page.width as u16, height: page.height as u16 }
}

/// Each drawing keeps its own width, and all share one top and one `bottom`.
fn aligned(cells: Vec<(String, Drawing)>, bottom: f64) -> Vec<(String, Drawing, Rect)> {
    let bounds = |drawing: &Drawing| drawing.bounds().unwrap_or_default().inflate(6.0, 6.0);
    let top = cells.iter().map(|(_, drawing)| bounds(drawing).y0).fold(0.0, f64::min);
    let windowed = |(label, drawing): (String, Drawing)| {
        let window = Rect { y0: top, y1: bottom, ..bounds(&drawing) };
        (label, drawing, window)
    };
    cells.into_iter().map(windowed).collect()
}

fn parts(options: &Options) -> Outcome<Sheet> {
    let fields = &options.words[2..];
    let mut documents = vec![(String::new(), options.looks[0].clone())];
    let mut columns = 0;
    for (index, field) in fields.iter().enumerate() {
        let (_, mut names) = Look::choices().into_iter().find(|choice| choice.0 == field).ok_or("no such field")?;
        names.retain(|name| {
            index > 0 || options.flag("only").is_none_or(|only| only.split(',').any(|wanted| wanted == *name))
        });
        let with = |(label, document): &(String, Value), name: &str| {
            let mut document = document.clone();
            document[field] = json!(name);
            (format!("{label} {name}"), document)
        };
        documents = documents.iter().flat_map(|document| names.iter().map(move |name| with(document, name))).collect();
        columns = names.len();
    }
    let bodies = fields.iter().any(|field| ["build", "outfit", "neckwear"].contains(&field.as_str()));
    let scale = options.number("scale", if bodies { 0.4 } else { 0.55 });
    let mut cells = Vec::new();
    for (label, document) in documents {
        let figure = Figure::new(&Look::from_json(&document.to_string())?)?;
        let pose = options.resting(&figure, Stance::Relaxed);
        let centre = if bodies { Point::ZERO } else { figure.landmarks(&pose).eyes };
        cells.push((label, options.draw(&figure, &pose, scale).transformed(Affine::translate(-centre.to_vec2()))));
    }
    let head = |(label, drawing)| (label, drawing, Rect::new(-215.0, -250.0, 155.0, 200.0));
    let cells = if bodies { aligned(cells, 10.0) } else { cells.into_iter().map(head).collect() };
    Ok(grid(&cells, scale, columns))
}

/// The pose a fraction `along` through the named motion.
fn moment(figure: &Figure, base: &Pose, name: &str, along: f64) -> Outcome<Pose> {
    let reach = |x, y| Action::Reach { to: Point::new(x, y) };
    let action = match name {
        "walk" => return Ok(figure.travel(base, Gait::Walk, along * 700.0, 700.0)),
        "run" => return Ok(figure.travel(base, Gait::Run, 700.0 + along * 750.0, 3000.0)),
        "turn" => return Ok(base.turning(along * TURN_SECONDS)),
        "look" => return Ok(base.looking((-300.0, -200.0).into(), along)),
        "sit" => {
            return Ok(figure.sit_down(base, &figure.seated(Stance::Relaxed, SEAT), along * SIT_SECONDS));
        }
        "lie" => return Ok(figure.lie_down(base, 0.0, along)),
        "bed" => return Ok(figure.lie_down(base, SEAT, along)),
        "point" => Action::Point { at: Point::new(900.0, -700.0) },
        "take" => reach(figure.measures().reach + 40.0, -300.0),
        "lift" => reach(170.0, -30.0),
        "hug" => Action::Hug { partner: Point::new(HUG, -figure.measures().shoulder_height) },
        _ => match (serde_json::from_value(json!(name)), serde_json::from_value(json!(name))) {
            (Ok(gesture), _) => return Ok(figure.gesture(base, gesture, along * 1.2, 1.2)),
            (_, Ok(stance)) => {
                let settled = (along * 2.0).min(1.0);
                return Ok(rw_cast::Blend::blend(base, &figure.stance(stance), settled));
            }
            _ => serde_json::from_value(json!(name))?,
        },
    };
    Ok(figure.act(base, action, along * action.seconds(), action.seconds()))
}

fn motions(options: &Options) -> Outcome<Sheet> {
    let (scale, mut cells) = (options.number("scale", 0.3), Vec::new());
    for look in &options.looks {
        cells.extend(frames(options, &Figure::new(&Look::from_json(&look.to_string())?)?, scale)?);
    }
    Ok(grid(&cells, scale, usize::MAX))
}

fn frames(options: &Options, figure: &Figure, scale: f64) -> Outcome<Vec<(String, Drawing, Rect)>> {
    let (base, frames) = (options.resting(figure, Stance::Relaxed), options.number("frames", 12.0) as u32);
    let mut poses = Vec::new();
    for name in options.words.get(2).ok_or("name a motion")?.split(',') {
        match name {
            "stances" => {
                poses.extend(Stance::ALL.map(|stance| (format!("{stance:?}"), options.resting(figure, stance))))
            }
            "gestures" => poses
                .extend(Gesture::ALL.map(|gesture| (format!("{gesture:?}"), figure.gesture(&base, gesture, 0.7, 2.0)))),
            "moods" => poses.extend(Expression::ALL.map(|mood| (format!("{mood:?}"), base.feeling(&mood.face())))),
            _ => {
                for frame in 1..=frames {
                    poses.push((
                        format!("{name} {frame}"),
                        moment(figure, &base, name, f64::from(frame) / f64::from(frames + 1))?,
                    ));
                }
            }
        }
    }
    let cells: Vec<_> = poses.into_iter().map(|(label, pose)| (label, options.draw(figure, &pose, scale))).collect();
    // At a close-up's scale, only the top half fits.
    let waist_up = scale > 0.75 && options.flag("seated").is_none();
    Ok(aligned(cells, if waist_up { figure.landmarks(&base).hips.y + 130.0 } else { 10.0 }))
}

fn company(roles: &[String]) -> Outcome<Sheet> {
    let (mut names, mut castmates) = (Vec::new(), Vec::new());
    for role in roles {
        let (name, introduction) = role.split_once(':').unwrap_or((role, ""));
        castmates.push(rw_cast::cast(&Role { name, introduction, ..Role::default() }, &castmates));
        names.push(name);
    }
    Ok(rw_cast::line_up(&names.into_iter().zip(castmates.iter().map(|casting| &casting.look)).collect::<Vec<_>>())?)
}

fn main() -> Outcome<()> {
    let (flags, rest): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let (looks, words): (Vec<_>, Vec<_>) = rest.into_iter().partition(|argument| argument.starts_with('{'));
    let looks = if looks.is_empty() { vec!["{}".into()] } else { looks };
    let looks = looks.iter().map(|look| serde_json::from_str(look)).collect::<Result<_, _>>()?;
    let options = Options { words, flags, looks };
    let sheet = match options.words.get(1).map(String::as_str) {
        Some("parts") => parts(&options)?,
        Some("motion") => motions(&options)?,
        Some("sheet") => rw_cast::model_sheet("Model sheet", &Look::from_json(&options.looks[0].to_string())?)?,
        Some("cast") => company(&options.words[2..])?,
        _ => return Err("usage: contact OUT.png parts|motion|sheet|cast ...".into()),
    };
    Ok(std::fs::write(&options.words[0], sheet.drawing.rasterise(sheet.width, sheet.height).to_png()?)?)
}
