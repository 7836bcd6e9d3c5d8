//! Contact sheets for whoever draws a part or a motion: `cargo run -p rw-cast --example contact -- OUT.png WHAT...`
//!
//! - `parts FIELD [FIELD] [LOOK]`: every choice of one field, or of two against each other
//! - `motion NAME[,NAME...] [LOOK]`: frames through each motion; `stances` and `gestures` show one of each
//! - `sheet [LOOK]`, and `cast "NAME: introduction"...`
//!
//! `LOOK` is a look's JSON. `--seated`, `--holding`, `--twin`, `--scale=N`, `--frames=N` and `--only=NAME,NAME` change what is shown.

use std::error::Error;

use kurbo::{Affine, Point, Rect, Size};
use rw_cast::{
    Action, Expression, Figure, Gait, Gesture, Look, Pose, Role, SIT_SECONDS, Sheet, Stance,
    TURN_SECONDS, View,
};
use rw_ink::{Colour, Drawing, Pen, Text, curve};
use serde_json::{Value, json};

type Outcome<T> = Result<T, Box<dyn Error>>;
const SEAT: f64 = 176.0;
const HUG: f64 = 170.0;

struct Options {
    words: Vec<String>,
    flags: Vec<String>,
    look: Value,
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
        let pose = if self.flag("seated").is_some() {
            figure.seated(stance, SEAT)
        } else {
            figure.stance(stance)
        };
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

/// Labelled drawings, each cropped to the same `window`, in rows.
fn grid(cells: &[(String, Drawing)], window: Rect, scale: f64, columns: usize) -> Sheet {
    let cell = window.size() * scale + Size::new(0.0, 18.0);
    let page = Size::new(
        cell.width * columns.min(cells.len()) as f64,
        cell.height * cells.len().div_ceil(columns) as f64,
    );
    let mut drawing = Drawing::new();
    drawing.fill(page.to_rect(), Colour::hex(0xe9dfcf));
    for (index, (label, picture)) in cells.iter().enumerate() {
        drawing.group(
            Affine::translate((
                (index % columns) as f64 * cell.width,
                (index / columns) as f64 * cell.height,
            )),
            |drawing| {
                let place = Affine::scale(scale) * Affine::translate(-window.origin().to_vec2());
                drawing.clip((window.size() * scale).to_rect(), |drawing| {
                    drawing.place(picture, place)
                });
                let text = Text::new(label, 13.0, cell.width);
                drawing
                    .group(Affine::translate((cell.width / 2.0, cell.height - 18.0)), |drawing| {
                        drawing.fill(text.path, Colour::PLUM)
                    });
            },
        );
    }
    Sheet { drawing, width: page.width as u16, height: page.height as u16 }
}

fn whole(cells: &[(String, Drawing)]) -> Rect {
    cells
        .iter()
        .filter_map(|cell| cell.1.bounds())
        .fold(Rect::ZERO, |all, one| all.union(one))
        .inflate(4.0, 4.0)
}

fn parts(options: &Options) -> Outcome<Sheet> {
    let fields = &options.words[2..];
    let mut documents = vec![(String::new(), options.look.clone())];
    let mut columns = 0;
    for (index, field) in fields.iter().enumerate() {
        let (_, mut names) =
            Look::choices().into_iter().find(|choice| choice.0 == field).ok_or("no such field")?;
        names.retain(|name| {
            index > 0
                || options
                    .flag("only")
                    .is_none_or(|only| only.split(',').any(|wanted| wanted == *name))
        });
        let with = |(label, document): &(String, Value), name: &str| {
            let mut document = document.clone();
            document[field] = json!(name);
            (format!("{label} {name}"), document)
        };
        documents = documents
            .iter()
            .flat_map(|document| names.iter().map(move |name| with(document, name)))
            .collect();
        columns = names.len();
    }
    let bodies =
        fields.iter().any(|field| ["build", "outfit", "neckwear"].contains(&field.as_str()));
    let scale = options.number("scale", if bodies { 0.4 } else { 0.55 });
    let mut cells = Vec::new();
    for (label, document) in documents {
        let figure = Figure::new(&Look::from_json(&document.to_string())?)?;
        let pose = options.resting(&figure, Stance::Relaxed);
        let centre = if bodies { Point::ZERO } else { figure.landmarks(&pose).eyes };
        cells.push((
            label,
            options.draw(&figure, &pose, scale).transformed(Affine::translate(-centre.to_vec2())),
        ));
    }
    let window = if bodies { whole(&cells) } else { Rect::new(-215.0, -250.0, 155.0, 200.0) };
    Ok(grid(&cells, window, scale, columns.min((1920.0 / (window.width() * scale)) as usize)))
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
            return Ok(figure.sit_down(
                base,
                &figure.seated(Stance::Relaxed, SEAT),
                along * SIT_SECONDS,
            ));
        }
        "point" => Action::Point { at: Point::new(900.0, -700.0) },
        "take" => reach(figure.measures().reach + 40.0, -300.0),
        "lift" => reach(170.0, -30.0),
        "hug" => Action::Hug { partner: Point::new(HUG, -figure.measures().shoulder_height) },
        _ => match (serde_json::from_value(json!(name)), serde_json::from_value(json!(name))) {
            (Ok(gesture), _) => return Ok(figure.gesture(base, gesture, along * 1.2, 1.2)),
            (_, Ok(stance)) => {
                return Ok(rw_cast::Blend::blend(base, &figure.stance(stance), along));
            }
            _ => serde_json::from_value(json!(name))?,
        },
    };
    Ok(figure.act(base, action, along * action.seconds(), action.seconds()))
}

fn motions(options: &Options) -> Outcome<Sheet> {
    let figure = Figure::new(&Look::from_json(&options.look.to_string())?)?;
    let (base, scale, frames) = (
        options.resting(&figure, Stance::Relaxed),
        options.number("scale", 0.3),
        options.number("frames", 12.0) as u32,
    );
    let mut poses = Vec::new();
    for name in options.words.get(2).ok_or("name a motion")?.split(',') {
        match name {
            "stances" => poses.extend(
                Stance::ALL.map(|stance| (format!("{stance:?}"), options.resting(&figure, stance))),
            ),
            "gestures" => {
                poses.extend(Gesture::ALL.map(|gesture| {
                    (format!("{gesture:?}"), figure.gesture(&base, gesture, 0.7, 2.0))
                }))
            }
            "moods" => poses.extend(
                Expression::ALL.map(|mood| (format!("{mood:?}"), base.feeling(&mood.face()))),
            ),
            _ => {
                for frame in 1..=frames {
                    poses.push((
                        format!("{name} {frame}"),
                        moment(&figure, &base, name, f64::from(frame) / f64::from(frames + 1))?,
                    ));
                }
            }
        }
    }
    let cells: Vec<_> = poses
        .into_iter()
        .map(|(label, pose)| (label, options.draw(&figure, &pose, scale)))
        .collect();
    // At a close-up's scale, only the top half fits.
    let window = Rect {
        y1: if scale > 0.75 { figure.landmarks(&base).hips.y + 70.0 } else { 10.0 },
        ..whole(&cells)
    };
    Ok(grid(&cells, window, scale, (1920.0 / (window.width() * scale)) as usize))
}

fn company(roles: &[String]) -> Outcome<Sheet> {
    let (mut names, mut castmates) = (Vec::new(), Vec::new());
    for role in roles {
        let (name, introduction) = role.split_once(':').unwrap_or((role, ""));
        castmates.push(rw_cast::cast(&Role { name, introduction, pronouns: None }, &castmates));
        names.push(name);
    }
    Ok(rw_cast::line_up(
        &names.into_iter().zip(castmates.iter().map(|casting| &casting.look)).collect::<Vec<_>>(),
    )?)
}

fn main() -> Outcome<()> {
    let (flags, rest): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let (looks, words): (Vec<_>, Vec<_>) =
        rest.into_iter().partition(|argument| argument.starts_with('{'));
    let options = Options {
        words,
        flags,
        look: serde_json::from_str(looks.first().map_or("{}", String::as_str))?,
    };
    let sheet = match options.words.get(1).map(String::as_str) {
        Some("parts") => parts(&options)?,
        Some("motion") => motions(&options)?,
        Some("sheet") => {
            rw_cast::model_sheet("Model sheet", &Look::from_json(&options.look.to_string())?)?
        }
        Some("cast") => company(&options.words[2..])?,
        _ => return Err("usage: contact OUT.png parts|motion|sheet|cast ...".into()),
    };
    Ok(std::fs::write(
        &options.words[0],
        sheet.drawing.rasterise(sheet.width, sheet.height).to_png()?,
    )?)
}
