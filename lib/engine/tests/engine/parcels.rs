//! Steps that are sent away as parcels, and what is taken back.

use rw_engine::{Bench, Options, Production, Quality, Script, Show, Step, Voices, Work, make_parcel};

use super::*;

const SQUARE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="teal"/></svg>"#;

fn options(cache: &Path) -> Options {
    Options { quality: Quality::Preview, voices: Voices::Draft, model: None, cache: cache.into(), workers: 2 }
}

fn made_elsewhere(bench: &Bench, step: &Step) -> Vec<u8> {
    let (mut parcel, mut result, elsewhere) = (Vec::new(), Vec::new(), TempDir::new().unwrap());
    bench.pack(step, &mut parcel).unwrap();
    make_parcel(&parcel[..], None, elsewhere.path(), &mut result).unwrap();
    let cut_short = make_parcel(&parcel[..parcel.len() - 1], None, elsewhere.path(), Vec::new());
    assert!(cut_short.unwrap_err().to_string().contains("the plan could not be sent or read"));
    result
}

#[test]
fn a_film_made_of_parcels_is_the_same_film_and_a_wrong_result_is_refused() {
    let (folder, scratch) = (demo_folder(), TempDir::new().unwrap());
    write(folder.path(), "sets/moon.json", r#"{"places": ["the moon"], "backdrop": "sets/moon.svg"}"#);
    write(folder.path(), "props/theremin.json", r#"{"words": ["theremin"], "picture": "props/theremin.svg"}"#);
    ["sets/moon.svg", "props/theremin.svg"].into_iter().for_each(|file| write(folder.path(), file, SQUARE));
    let (show, at) = (Show::open(folder.path()).unwrap(), |name| scratch.path().join(name));
    let script = Script::new("", "EXT. THE MOON - DAY\n\nOTTO stands, holding a theremin.\n\nOTTO\nTea?\n");
    rw_engine::render(&show, &script, &options(&at("own")), &at("here.mp4"), &|_| {}).unwrap();

    let bench = Bench::open(&show, &options(&at("other"))).unwrap();
    let mut production = Production::begin(&show, &script, &bench, &at("away.mp4")).unwrap();
    let (mut steps, mut last_chunk, mut complaints) = (production.new_steps(), None::<Vec<u8>>, Vec::new());
    while let Some(step) = steps.pop() {
        let made = if matches!(step.work(), Work::Mix { .. } | Work::Join { .. }) {
            bench.make(&step)
        } else {
            let result = made_elsewhere(&bench, &step);
            let mut wrong = vec![result[..result.len() / 2].to_vec()];
            if matches!(step.work(), Work::Chunk { .. }) {
                let mut damaged = result.clone();
                damaged[result.len() / 4..result.len() / 2].fill(0);
                wrong.extend([damaged].into_iter().chain(last_chunk.replace(result.clone())));
            }
            complaints.extend(wrong.iter().map(|wrong| bench.accept(&step, &wrong[..]).err().unwrap().to_string()));
            bench.accept(&step, &result[..])
        };
        production.record(&step, made.unwrap());
        steps.extend(production.new_steps());
    }

    assert!(fs::read(at("away.mp4")).unwrap() == fs::read(at("here.mp4")).unwrap());
    for why in ["not a reading of this line", "it does not play", "frames, not"] {
        assert!(complaints.iter().any(|complaint| complaint.contains(why)), "{why}: {complaints:?}");
    }
}
