//! Recorded takes in a show's folder, as the command line meets them.

use std::fs;
use std::path::Path;
use std::process::Command;

use rw_engine::{Act, Recording, Recordings, Script, Show, check, dialogue, plan};

const SCRIPT: &str =
    "EXT. PARK - DAY\n\nIvy and Ben wait.\n\nIVY AND BEN\nMind the bench.\n(sadly)\nIt has just been painted.\n";

/// Gives the take's file and its length.
fn record(script: &Path, words: &str) -> (std::path::PathBuf, f64) {
    let said = script.with_extension("wav");
    assert!(Command::new("espeak-ng").args(["-s", "100", "-w"]).arg(&said).arg(words).status().unwrap().success());
    let lines = dialogue(&Show::default(), &Script::read(script).unwrap());
    let made = rw_voice::record(&said, &lines[0].reading).unwrap();
    let take = Recording {
        id: "a1".into(),
        number: 1,
        seconds: made.seconds,
        by: "Ivy".into(),
        at: "".into(),
        flaw: None,
        credit: None,
    };
    let (file, mut recordings) = (take.file(script).unwrap(), Recordings::default());
    let entry = recordings.entry(&lines, 0);
    (entry.picked, entry.takes) = (Some(take.id.clone()), vec![take]);
    fs::write(script.with_extension("takes.json"), serde_json::to_string(&recordings).unwrap()).unwrap();
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, made.wav).unwrap();
    (file, made.seconds.into())
}

/// How long each stretch of moving lips lasts.
fn sayings(script: &Script) -> Vec<f64> {
    let actors = plan(&Show::default(), script).into_iter().flat_map(|chunk| chunk.shots).flat_map(|shot| shot.actors);
    actors.flat_map(|actor| actor.cues).filter(|cue| matches!(cue.act, Act::Say(_))).map(|cue| cue.seconds).collect()
}

#[test]
fn one_take_serves_a_chorus_in_parts_and_a_broken_one_gives_way_to_the_voices() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("paint.fountain");
    fs::write(&path, SCRIPT).unwrap();
    let script = Script::read(&path).unwrap();
    let synthetic = sayings(&script);

    let (file, seconds) = record(&path, "Mind the bench. It has just been painted.");
    let recorded = sayings(&script);
    assert_eq!(recorded.len(), 4);
    assert!((seconds - 0.51..=seconds).contains(&(recorded.iter().sum::<f64>() / 2.0)), "{recorded:?} of {seconds}");

    fs::copy(path.with_extension("wav"), file).unwrap();
    let problem = check(&Show::default(), &script).problems.remove(0);
    assert!(problem.line == 5 && problem.message.contains("not a take's file"), "{problem:?}");
    assert_eq!(sayings(&script), synthetic);
}
