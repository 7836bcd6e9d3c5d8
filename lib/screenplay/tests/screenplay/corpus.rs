//! Scripts kept outside the repository, in `../shared`. These tests are skipped where it is absent.

use serde_json::{Value, json};
use std::path::{Path, PathBuf};

fn folder(name: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/screenplays").join(name);
    if !folder.is_dir() {
        eprintln!("skipped: ../shared/screenplays/{name} is absent");
    }
    folder.is_dir().then_some(folder)
}

fn open(path: &Path) -> rw_screenplay::Screenplay {
    let text = rw_screenplay::read(&path.to_string_lossy(), &std::fs::read(path).unwrap());
    rw_screenplay::parse(&text.unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect();
    assert!(!paths.is_empty());
    paths
}

fn summary(screenplay: &rw_screenplay::Screenplay) -> Value {
    json!({
        "title": screenplay.title(),
        "scenes": screenplay.headings().map(|heading| &heading.text).collect::<Vec<_>>(),
        "lines": screenplay.speeches().map(|speech| json!({"character": speech.character, "text": speech.spoken()})).collect::<Vec<_>>(),
    })
}

#[test]
fn every_case_gives_its_stated_result() {
    let Some(cases) = folder("cases") else { return };
    for path in files(&cases, "fountain") {
        let stated: Value = serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
        assert_eq!(summary(&open(&path)), stated, "{}", path.display());
    }
}

#[test]
fn other_parsers_files_give_the_counts_they_agree_on() {
    let Some(public) = folder("public") else { return };
    for row in std::fs::read_to_string(public.join("SOURCES.tsv")).unwrap().lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let screenplay = open(&public.join(cells[0]));
        if let (Ok(scenes), Ok(cues)) = (cells[4].parse(), cells[5].parse()) {
            assert_eq!((screenplay.headings().count(), screenplay.speeches().count()), (scenes, cues), "{}", cells[0]);
        }
    }
}

#[test]
fn final_draft_files_say_what_their_fountain_twins_say() {
    let Some(public) = folder("public") else { return };
    for path in files(&public, "fdx") {
        let (imported, twin) = (summary(&open(&path)), summary(&open(&path.with_extension("fountain"))));
        assert_eq!((&imported["scenes"], &imported["lines"]), (&twin["scenes"], &twin["lines"]), "{}", path.display());
    }
}
