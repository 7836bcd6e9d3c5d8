//! The appliance without the voice model, which tests never fetch.

use serde_json::json;

use crate::harness::*;

fn without_a_model() -> Appliance {
    let setup = Setup::new().without("REELWRIGHT_VOICES");
    let nowhere = format!("{}/no-model-here", setup.resend.server.url);
    setup.variable("REELWRIGHT_VOICE_MODEL_URL", &nowhere).variable("REELWRIGHT_VOICE_PACK_URL", &nowhere).boot()
}

#[test]
fn a_new_account_finds_the_demo_drawn_and_voiced() {
    let appliance = without_a_model();
    appliance.wait_for_log("[demo] the demo is ready");
    let demo = appliance.process("demo");
    wait_until("the rehearsal to give its memory back", || demo.group() == [demo]);
    let owner = appliance.sign_in(OWNER);
    let mut socket = owner.open_show();
    let previews = appliance.show_folder(&owner).join(".reelwright/previews").read_dir().unwrap();
    let ready: Vec<_> = previews.map(|file| file.unwrap().path()).collect();

    for wanted in [json!({ "kind": "lineup" }), json!({ "kind": "still", "target": "tea", "small": true })] {
        assert!(ready.contains(&text(&socket.call("previews.get", wanted)["path"]).into()));
    }
    let plan = socket.call("playback.plan", json!({ "episode": "tea" }));
    let scenes = plan["scenes"].as_array().unwrap().iter();
    let voices: Vec<_> = scenes.flat_map(|placed| each(&placed["scene"]["lines"], "voice")).collect();
    assert!(voices.len() > 10 && voices.iter().all(|voice| voice == "draft"), "{voices:?}");
}

#[test]
fn until_the_model_can_be_had_the_draft_voice_speaks_and_everyone_is_told() {
    let appliance = without_a_model();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let episode = socket.import(TINY_SCRIPT);

    let render = socket.start_render(&episode, "preview");

    assert!(text(&socket.event_in(&render, "done")["message"]).contains("draft voice"));
    appliance.wait_for_log("[fetch] the draft voice speaks for now");
    assert!(appliance.rwctl(&["voices", "prepare"]).unwrap_err().contains("no-model-here"));
    assert!(appliance.rwctl(&["doctor"]).unwrap().contains("rwctl voices prepare"));
    let empty = appliance.setup.folder.path().to_str().unwrap();
    assert!(appliance.rwctl(&["voices", "prepare", "--from", empty]).unwrap_err().contains("voices/"));
}
