//! Small pictures of what the art should look like. `UPDATE_REFERENCES=1` rewrites them; look at each one that changes.

use std::path::Path;

use rw_ink::Drawing;
use rw_ink::kurbo::Affine;
use rw_sets::{Place, Prop, Set, Time, place, prop_sheet, style_swatch};

use crate::staging::flattened;

/// Instruction sets round differently, by a level or so.
const TOLERANCE: u8 = 4;

fn assert_looks_like(name: &str, stage: Drawing) {
    let drawn = stage.transformed(Affine::scale(0.2)).rasterise(384, 216);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.png"));
    if std::env::var_os("UPDATE_REFERENCES").is_some() {
        image::load_from_memory(&drawn.to_png().unwrap()).unwrap().into_rgb8().save(&path).unwrap();
    }
    let expected = image::open(&path).unwrap().into_rgba8();
    assert_eq!(expected.dimensions(), (384, 216));
    let changed = expected.iter().zip(drawn.rgba()).filter(|(a, b)| a.abs_diff(**b) > TOLERANCE).count();
    assert!(changed < 20, "{changed} values differ from {}", path.display());
}

#[test]
fn the_cafe_in_each_style() {
    let cafe = flattened(&Set::build(&Place::of_kind("cafe", Time::Day)).unwrap());
    let teapot = Prop::built_in("teapot", 2.0)
        .unwrap()
        .drawing
        .transformed(Affine::translate((960.0, 900.0)) * Affine::scale(4.0));
    assert_looks_like("styles", style_swatch(&cafe, &teapot));
}

#[test]
fn a_street_on_a_wet_night() {
    let set = Set::build(&place("EXT. HIGH STREET - NIGHT - RAIN", None)).unwrap();
    let mut picture = flattened(&set);
    picture.append(&set.weather(12));
    assert_looks_like("street", picture);
}

#[test]
fn the_sheet_of_props() {
    assert_looks_like("props", prop_sheet());
}
