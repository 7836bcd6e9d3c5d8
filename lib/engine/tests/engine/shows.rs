use rw_engine::{Error, Picture, Script, Show, check, status};

use crate::{demo_folder, shots, write};

#[test]
fn the_demo_is_a_minute_of_clean_script() {
    let folder = demo_folder();
    let show = Show::open(folder.path()).unwrap();
    assert_eq!(
        (show.about.title.as_str(), show.episodes(), show.problems()),
        ("The Marigold", vec!["tea".into()], &[][..])
    );
    assert!(show.cast.contains_key("char.otto"));
    let status = status(&show, &show.script("tea").unwrap());
    assert_eq!(status.problems, []);
    assert!((50.0..95.0).contains(&status.seconds), "{}", status.seconds);
}

#[test]
fn a_broken_document_is_named_with_its_field_and_the_show_goes_on() {
    let folder = demo_folder();
    write(folder.path(), "show.json", r#"{"title": "Tea", "style": "cubist"}"#);
    write(folder.path(), "cast/char.otto.json", r#"{"look": {"height": "tall"}}"#);
    write(folder.path(), "cast/char.mina.json", r#"{"look": {"hair": "snakes"}}"#);
    write(folder.path(), "sets/shop.json", r#"{"places": ["tea shop"], "backdrop": "sets/gone.png"}"#);
    write(folder.path(), "props/._tin.json", [0, 5, 22, 7]);
    let show = Show::open(folder.path()).unwrap();

    let problems: Vec<String> =
        show.problems().iter().map(|problem| format!("{}: {}", problem.file, problem.message)).collect();
    let beginnings = [
        "show.json: style:",
        "cast/char.mina.json: look: hair:",
        "cast/char.otto.json: look: height:",
        "sets/shop.json: backdrop:",
    ];
    assert_eq!(problems.len(), beginnings.len(), "{problems:#?}");
    problems
        .iter()
        .zip(beginnings)
        .for_each(|(problem, beginning)| assert!(problem.starts_with(beginning), "{problem}"));
    assert!(check(&show, &show.script("tea").unwrap()).seconds > 30.0);
}

#[test]
fn a_document_saved_by_notepad_reads_like_any_other() {
    let folder = demo_folder();
    write(folder.path(), "cast/char.old-tom.json", "\u{feff}{\r\n\"aliases\": [\"Tommy\"]\r\n}\r\n");
    let show = Show::open(folder.path()).unwrap();
    assert_eq!(show.cast["char.old-tom"].name, "Old Tom");
    let look = |cue: &str| {
        shots(&show, &Script::new("", format!("INT. BAR - DAY\n\n{cue}\nHello."))).remove(0).actors.remove(0).look
    };
    assert_eq!(look("TOMMY"), look("OLD TOM"));
    assert_ne!(look("TOMMY"), look("YOUNG TOM"));
}

#[test]
fn episode_ids_are_plain_new_and_never_a_way_out_of_the_show() {
    let folder = demo_folder();
    let show = Show::open(folder.path()).unwrap();
    let named = [
        ("Wet Paint.fountain", "wet-paint"),
        ("C:\\drafts\\TEA.FDX", "tea-2"),
        ("¿Qué pasó, Mr. O'Hara?", "que-paso-mr-ohara"),
        ("../..", "episode"),
    ];
    named.into_iter().for_each(|(name, id)| assert_eq!(show.new_episode_id(name), id));
    for id in ["", "..", "../tea", "tea/../tea", "-o", "coffee"] {
        assert!(matches!(show.script(id), Err(Error::NoSuch { kind: "episode", .. })), "{id}");
    }
}

#[test]
fn a_script_inside_a_show_finds_it() {
    let folder = demo_folder();
    assert_eq!(Show::around(&folder.path().join(Show::script_file("tea").unwrap())).unwrap().about.id, "marigold");
}

#[test]
fn own_pictures_are_used_and_a_changed_one_changes_the_key() {
    let folder = demo_folder();
    let square = |colour: &str| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9" fill="{colour}"/></svg>"#
        )
    };
    write(folder.path(), "sets/moon.json", r#"{"places": ["the moon"], "backdrop": "sets/moon.svg"}"#);
    write(folder.path(), "props/theremin.json", r#"{"words": ["theremin"], "picture": "props/theremin.svg"}"#);
    let script = Script::new("", "EXT. THE MOON - DAY\n\nOTTO stands, holding a theremin.\n");
    let key = |moon, theremin| {
        write(folder.path(), "sets/moon.svg", square(moon));
        write(folder.path(), "props/theremin.svg", square(theremin));
        let show = Show::open(folder.path()).unwrap();
        assert_eq!(check(&show, &script).problems, []);
        Picture::still(&show, &script, Some(0)).unwrap().key()
    };
    assert_eq!(key("grey", "red"), key("grey", "red"));
    assert_ne!(key("grey", "red"), key("blue", "red"));
    assert_ne!(key("grey", "red"), key("grey", "blue"));
}

#[test]
fn line_endings_and_a_terminals_colours_change_neither_the_timeline_nor_a_lines_picture() {
    let (show, cache) = (Show::default(), tempfile::tempdir().unwrap());
    let seen = |text: &str| {
        let script = Script::new("", text);
        let scenes = rw_engine::play::programme(&show, &script, cache.path()).unwrap().scenes;
        (scenes, Picture::at_line(&show, &script, 9).unwrap().key())
    };
    let clean = "INT. BAR - DAY\n\nOTTO enters.\n\nOTTO\nAnybody in?\n\nOTTO\n(sad)\nNobody at all.\n";
    let expected = seen(clean);
    assert_eq!(expected.0[0].2.beats[0].text, "OTTO enters.");
    assert_eq!(seen(&clean.replace('\n', "\r")), expected);
    assert_eq!(seen(&clean.replace("OTTO", "\x1b[1mOTTO\x1b[0m")), expected);
}
