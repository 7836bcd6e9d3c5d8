//! The appliance without the voice model, which tests never fetch.

use crate::harness::*;

#[test]
fn until_the_model_can_be_had_the_draft_voice_speaks_and_everyone_is_told() {
    let setup = Setup::new().without("REELWRIGHT_VOICES");
    let nowhere = format!("{}/no-model-here", setup.resend.url);
    let appliance =
        setup.variable("REELWRIGHT_VOICE_MODEL_URL", &nowhere).variable("REELWRIGHT_VOICE_PACK_URL", &nowhere).boot();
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
