//! Small reference pictures. After a change to the art, redraw them with `UPDATE_REFERENCES=1 cargo test -p rw-cast pictures`, and look at them.

use std::{fs, io::Cursor, path::Path};

use kurbo::{Affine, Point, Rect};
use rw_cast::{Action, Expression, Figure, Gait, Pose, Stance, View};
use rw_ink::{Colour, Drawing};
use serde_json::json;

use crate::figure;

const SIDE: u16 = 192;
/// Vector units differ by a level or so between processors; a moved line differs by dozens.
const TOLERANCE: u8 = 12;

fn assert_matches(name: &str, figure: &Figure, pose: &Pose, centre: Point, scale: f64) {
    let (mut drawing, page) = (Drawing::new(), Rect::new(0.0, 0.0, SIDE.into(), SIDE.into()));
    drawing.fill(page, Colour::CREAM);
    let place =
        Affine::translate(page.center().to_vec2()) * Affine::scale(scale) * Affine::translate(-centre.to_vec2());
    drawing.place(&figure.draw(pose, &View::at_scale(0.7)), place);
    let (drawn, file) = (
        drawing.rasterise(SIDE, SIDE),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.png")),
    );
    if std::env::var_os("UPDATE_REFERENCES").is_some() {
        fs::write(&file, drawn.to_png().unwrap()).unwrap();
    }
    let mut reference = vec![0; drawn.rgba().len()];
    png::Decoder::new(Cursor::new(fs::read(&file).unwrap())).read_info().unwrap().next_frame(&mut reference).unwrap();
    let changed = drawn.rgba().iter().zip(reference).filter(|(now, then)| now.abs_diff(*then) > TOLERANCE).count();
    assert!(changed <= 8, "{changed} values differ from {}", file.display());
}

#[test]
fn a_face() {
    let figure = figure(
        json!({"head": "heart", "hair": "long", "lashes": true, "lipstick": "#c24a4e", "glasses": "round", "hat": "beret"}),
    );
    let pose = figure.stance(Stance::Relaxed).feeling(&Expression::Happy.face());
    assert_matches("face", &figure, &pose, figure.landmarks(&pose).head.center(), 0.6);
}

#[test]
fn a_walk() {
    let figure =
        figure(json!({"build": "round", "outfit": "coat", "hair": "bald", "facialHair": "beard", "top": "#4c8a5a"}));
    assert_matches(
        "walk",
        &figure,
        &figure.travel(&figure.stance(Stance::Relaxed), Gait::Walk, 260.0, 700.0),
        Point::new(0.0, -400.0),
        0.22,
    );
}

#[test]
fn a_seated_wave() {
    let figure = figure(
        json!({"build": "child", "head": "fox", "hair": "none", "skin": "#ec7a38", "outfit": "dress", "top": "#3d63b0"}),
    );
    assert_matches(
        "wave",
        &figure,
        &figure.act(&figure.seated(Stance::Relaxed, 176.0), Action::Wave, 0.7, 1.7),
        Point::new(-60.0, -360.0),
        0.28,
    );
}
