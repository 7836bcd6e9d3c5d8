//! These run the real ffmpeg and espeak-ng.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;

use rw_engine::{Error, FPS, Options, Progress, Quality, Script, Show, Voices, audition, render};

const SCRIPT: &str = "INT. KITCHEN - DAY\n\nIVY\n-i am not a flag.\n\nROY (O.S.)\nNobody said so.\n";

fn options(folder: &Path, voices: Voices) -> Options {
    Options { quality: Quality::Preview, voices, model: None, cache: folder.join("it's a: cache?"), workers: 2 }
}

fn probe(film: &Path, entries: &str) -> String {
    let output = Command::new("ffprobe")
        .args(["-v", "error", "-count_packets", "-of", "csv=p=0", "-show_entries", entries])
        .arg(film)
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn a_script_becomes_a_captioned_film_and_an_edit_redraws_one_chunk() {
    let folder = tempfile::tempdir().unwrap();
    let (show, film, options) =
        (Show::default(), folder.path().join("-take: 1.mp4"), options(folder.path(), Voices::Natural));
    let heard = Mutex::new(Vec::new());
    let first =
        render(&show, &Script::new("", SCRIPT), &options, &film, &|progress| heard.lock().unwrap().push(progress))
            .unwrap();

    let streams = probe(&film, "stream=codec_name,width,pix_fmt,color_space,avg_frame_rate,nb_read_packets");
    let streams: Vec<&str> = streams.lines().collect();
    assert_eq!(streams[0], format!("h264,960,yuv420p,bt709,24/1,{}", first.frames));
    assert!(streams[1].starts_with("aac") && streams[2].starts_with("mov_text"), "{streams:?}");
    let seconds: f64 = probe(&film, "format=duration").trim().parse().unwrap();
    assert!((seconds - f64::from(first.frames) / f64::from(FPS)).abs() < 0.1);
    let bytes = fs::read(&film).unwrap();
    let place_of = |name: &[u8]| bytes.windows(4).position(|window| window == name);
    assert!(place_of(b"moov") < place_of(b"mdat"));
    assert!(
        ["srt", "vtt"]
            .iter()
            .all(|kind| { fs::read_to_string(film.with_extension(kind)).unwrap().contains("Nobody said so.") })
    );

    assert_eq!(first.lines.iter().map(|line| line.character.as_str()).collect::<Vec<_>>(), ["IVY", "ROY"]);
    assert!(first.lines[0].start_sec < first.lines[0].end_sec && first.lines[0].end_sec < first.lines[1].start_sec);
    assert_eq!(first.notices.len(), 1, "the missing model is mentioned once");
    let heard = heard.into_inner().unwrap();
    assert!(heard.is_sorted_by_key(|progress| matches!(progress, Progress::Drawing { .. })));
    assert_eq!(heard.last(), Some(&Progress::Drawing { frames: first.frames, total: first.frames }));

    let longer = Script::new("", SCRIPT.replace("a flag.", "a flag, nor a pennant."));
    let second = render(&show, &longer, &options, &film, &|_| {}).unwrap();
    assert_eq!((first.chunks.reused, second.chunks.drawn, second.chunks.reused), (0, 1, first.chunks.drawn - 1));
    assert!(second.frames > first.frames);
}

#[test]
fn what_cannot_be_rendered_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let options = options(folder.path(), Voices::Draft);
    let attempt =
        |text: &str, out: &Path| render(&Show::default(), &Script::new("", text), &options, out, &|_| {}).unwrap_err();
    assert!(matches!(attempt("Title: Nothing\n", &folder.path().join("a.mp4")), Error::EmptyScript));
    assert!(attempt(SCRIPT, &folder.path().join("absent/a.mp4")).to_string().contains("absent"));
    assert!(attempt(SCRIPT, folder.path()).to_string().contains("not a file"));
    assert!(!options.cache.exists());
}

#[test]
fn voices_effects_and_rooms_can_be_auditioned() {
    let folder = crate::demo_folder();
    let (show, options) = (Show::open(folder.path()).unwrap(), options(folder.path(), Voices::Draft));
    for sound in ["char.otto", "sfx.knock", "room.rain", "music.sting"] {
        let wav = audition(&show, sound, &options).unwrap().wav;
        assert!(wav.starts_with(b"RIFF") && wav.len() > 10_000, "{sound}");
    }
    assert!(matches!(audition(&show, "sfx.../../show.json", &options), Err(Error::NoSuch { .. })));
}
