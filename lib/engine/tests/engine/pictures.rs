//! Small reference images. To accept a change to them, run with `UPDATE_REFERENCES=1` and look at the new ones.

use std::io::Cursor;
use std::path::Path;
use std::{env, fs};

use rw_engine::{Error, Picture, Player, Script, Show, status};
use rw_ink::kurbo::Affine;

use crate::{demo_folder, shots};

fn pixels(png: &[u8]) -> (u32, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width, pixels)
}

#[test]
fn the_demo_looks_as_it_did() {
    let folder = demo_folder();
    let show = Show::open(folder.path()).unwrap();
    let plan = shots(&show, &show.script("tea").unwrap());
    let two_shot = plan.iter().position(|shot| shot.actors.len() == 2 && shot.camera.zoom > 1.5).unwrap();
    for (name, shot) in
        [("title", 0), ("wide", 1), ("two-shot", two_shot), ("close", plan.len() - 2), ("credits", plan.len() - 1)]
    {
        let frame = Player::new(&plan[shot], show.uploads()).unwrap().pose(30);
        let drawn = frame.flattened().transformed(Affine::scale(0.125)).rasterise(240, 135);
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/references/{name}.png"));
        if env::var_os("UPDATE_REFERENCES").is_some() {
            fs::write(&path, drawn.to_png().unwrap()).unwrap();
        }
        let (_, reference) = pixels(&fs::read(&path).unwrap());
        let off = drawn.rgba().iter().zip(&reference).filter(|(a, b)| a.abs_diff(**b) > 24).count();
        assert!(off < reference.len() / 200, "{name}: {off} values differ from {}", path.display());
    }
}

#[test]
fn pictures_are_pngs_with_keys_that_follow_their_content() {
    let folder = demo_folder();
    let show = Show::open(folder.path()).unwrap();
    let script = show.script("tea").unwrap();
    let still = Picture::still(&show, &script, None).unwrap();
    let pictures =
        [Picture::lineup(&show), Picture::sheet(&show, "char.otto"), Picture::set(&show, "cafe")].map(Result::unwrap);
    for picture in pictures.iter().chain([&still]) {
        assert!(pixels(&picture.png().unwrap()).0 >= 960);
    }
    let with = |from, to| Picture::still(&show, &Script::new("", script.text.replace(from, to)), None).unwrap().key();
    assert_eq!(with("we are closed", "we have moved"), still.key());
    assert_ne!(with("- DAY", "- NIGHT"), still.key());
}

#[test]
fn asking_for_what_is_not_there_says_so() {
    let (show, script) = (Show::default(), Script::new("", "EXT. PARK - DAY\n"));
    let frames = status(&show, &script).frames;
    assert!(Picture::still(&show, &script, Some(frames - 1)).is_ok());
    assert!(matches!(Picture::still(&show, &script, Some(frames)), Err(Error::NoSuchFrame { .. })));
    assert!(matches!(Picture::still(&show, &Script::default(), None), Err(Error::EmptyScript)));
    assert!(matches!(Picture::sheet(&show, "char.otto"), Err(Error::NoSuch { kind: "character", .. })));
    assert!(matches!(Picture::set(&show, "volcano"), Err(Error::NoSuch { kind: "set", .. })));
}
