//! What the Cast, Sets and World pages are made from.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::harness::*;

fn draw(socket: &mut Socket, sketch: Value) -> Vec<u8> {
    let drawn = socket.call("sketches.draw", json!({ "sketch": sketch, "width": 64 }));
    let png = STANDARD.decode(text(&drawn["png"])).unwrap();
    assert!(png.starts_with(b"\x89PNG") && png[16..20] == 64u32.to_be_bytes());
    png
}

#[test]
fn a_character_cast_from_a_script_is_listed_tried_out_and_kept_as_they_were() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let mut socket = olive.open_show();
    let episode = socket.import(
        "EXT. PARK - DAY\n\nIVY (9, a red hat) waits.\n\nIVY\nMind the bench, it has just been painted.\n\nOTTO\nOh.\n",
    );

    let cast = socket.call("cast.list", json!({}))["characters"].take();
    assert_eq!(each(&cast, "name"), ["Edie", "Mina", "Otto", "Ivy"]);
    assert_eq!((&cast[2]["id"], &cast[2]["episodes"]), (&json!("char.otto"), &json!([episode, "tea"])));
    let ivy = &cast[3];
    assert_eq!([&ivy["id"], &ivy["speeches"], &ivy["look"]["build"]], [&Value::Null, &json!(1), &json!("child")]);

    let sheet = |socket: &mut Socket| socket.call("previews.get", json!({ "kind": "sheet", "target": "Ivy" }));
    let before = sheet(&mut socket);
    let document = json!({ "name": "Ivy", "look": ivy["look"], "voice": ivy["voice"] });
    socket.call("documents.save", json!({ "kind": "cast", "id": "char.ivy", "document": document }));
    assert_eq!(sheet(&mut socket), before);

    let shuffle =
        |seed| socket.call("cast.shuffle", json!({ "name": "Ivy", "description": "a girl of 9", "seed": seed }));
    let others: Vec<Value> = (0..5).map(shuffle).collect();
    assert!(others.iter().all(|other| other["look"]["build"] == "child" && other["voice"]["age"] == "child"));
    let portrait =
        |other: &Value| draw(&mut socket, json!({ "of": "character", "look": other["look"], "crop": "head" }));
    assert_eq!(others.iter().map(portrait).collect::<BTreeSet<_>>().len(), 5);

    let mut hear = |name| socket.call("cast.audition", json!({ "voice": { "name": name }, "text": ivy["sample"] }));
    let (oak, amber) = (hear("oak"), hear("amber"));
    assert!(oak["draft"] == true && oak["path"] != amber["path"]);
    assert!(olive.file(text(&oak["path"])).body.len() > 48_000);
    assert_eq!(socket.refusal("cast.audition", json!({ "voice": {}, "text": "a".repeat(201) })), "bad_params");
    for kind in ["sheet", "set", "sound"] {
        assert!(socket.call("previews.get", json!({ "kind": kind }))["path"].is_string());
    }
}

#[test]
fn a_place_is_offered_the_sets_that_fit_it_and_is_drawn_before_it_is_saved() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let mut socket = olive.open(&olive.make_show("Wet Paint"));
    socket.import("EXT. PARK - NIGHT\n\nRain.\n\nINT. DEN - DAY\n\nQuiet.\n\nEXT. PARK - DAY\n\nSun.\n");
    let den = json!({ "places": ["Den"], "kind": "cave" });
    socket.call("documents.save", json!({ "kind": "set", "id": "den", "document": den }));

    let places = socket.call("sets.list", json!({}))["locations"].take();
    assert_eq!(each(&places, "heading"), ["INT. DEN - DAY", "EXT. PARK - NIGHT"]);
    assert_eq!([&places[0]["set"], &places[1]["id"], &places[1]["scenes"]], [&den, &Value::Null, &json!(2)]);
    let options = socket.call("sets.options", json!({ "heading": "EXT. PARK - DAY" }));
    let offers = |kind| options["kinds"].as_array().unwrap().contains(&json!(kind));
    assert!(options["kind"] == "park" && offers("beach") && !offers("bathroom"), "{options}");

    let park = |colours: &Value| json!({ "of": "set", "heading": "EXT. PARK - DAY", "set": { "places": ["Park"], "colours": colours } });
    let usual = draw(&mut socket, park(&json!({})));
    assert_eq!(draw(&mut socket, park(&options["colours"])), usual);
    assert_ne!(draw(&mut socket, park(&json!({ "grass": "#c33" }))), usual);

    let catalogue = socket.call("world.catalogue", json!({}));
    let styled = |style| draw(&mut socket, json!({ "of": "style", "style": style }));
    assert_eq!(catalogue["styles"].as_array().unwrap().iter().map(styled).collect::<BTreeSet<_>>().len(), 4);
    for (sketch, code) in [
        (json!({ "of": "character", "look": { "hat": "fez" }, "crop": "head" }), "bad_params"),
        (json!({ "of": "set", "set": { "places": ["a"], "kind": "moon" } }), "bad_params"),
        (json!({ "of": "set", "set": { "places": ["a"], "backdrop": "../other.png" } }), "bad_params"),
        (json!({ "of": "own_prop", "prop": { "words": ["a"], "picture": "show.json" } }), "bad_params"),
        (json!({ "of": "prop", "prop": "anvil" }), "not_found"),
    ] {
        assert_eq!(socket.refusal("sketches.draw", json!({ "sketch": sketch, "width": 64 })), code);
    }
}
