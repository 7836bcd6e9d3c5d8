//! A character in an ElevenLabs voice.

use serde_json::json;

use crate::harness::*;

const SCRIPT: &str =
    "INT. CAFE - DAY\n\nOTTO\nMore tea, Mina?\n\nMINA\nNo.\n\nOTTO\nMore tea, Mina?\n\nOTTO\nA pity.\n";

fn with_voices(appliance: &Appliance, name: &str) -> Visitor {
    let person = appliance.admit(name);
    person.act("POST", "/api/voices/key", json!({ "key": ElevenLabs::key_of(name) }));
    person
}

fn give_otto(socket: &mut Socket, voice: &str) {
    let mut otto = socket.call("documents.read", json!({ "kind": "cast", "id": "char.otto" }));
    otto["document"]["cloudVoice"] = json!({ "id": voice, "name": "Basil" });
    socket.call(
        "documents.save",
        json!({ "kind": "cast", "id": "char.otto", "document": otto["document"], "revision": otto["revision"] }),
    );
}

#[test]
fn a_line_is_paid_for_once_by_whoever_asks_and_the_lips_follow_its_timestamps() {
    let appliance = Appliance::boot();
    let (ada, ben, cleo) = (with_voices(&appliance, "ada"), with_voices(&appliance, "ben"), appliance.admit("cleo"));
    let (show, vendor) = (ada.demo(), &appliance.setup.eleven_labs);
    [&ben, &cleo].iter().for_each(|person| ada.share(&show, person, "editor"));
    let (mut ada_there, mut ben_there, mut cleo_there) = (ada.open(&show), ben.open(&show), cleo.open(&show));
    let voices = ada_there.call("voices.list", json!({}))["voices"].take();
    assert_eq!(voices[1], json!({ "id": "v2Basil", "name": "Basil", "description": "middle aged" }));
    give_otto(&mut ada_there, "v2Basil");
    let episode = ada_there.import(SCRIPT);
    let render = |socket: &mut Socket| {
        let render = socket.start_render(&episode, "preview");
        socket.event_in(&render, "done")
    };

    assert!(render(&mut cleo_there).to_string().contains("not been fetched in their cloud voices"));
    assert_eq!(
        ben_there.call("voices.pending", json!({ "episode": episode })),
        json!({ "lines": 2, "characters": 22 })
    );
    assert_eq!(vendor.take_spoken(), []);
    vendor.fail_once(429, "too_many_concurrent_requests");
    assert!(!render(&mut ben_there).to_string().contains("not been fetched"));

    let mut spoken = vendor.take_spoken();
    spoken.sort();
    assert_eq!(spoken, ["A pity.", "More tea, Mina?"].map(|line| (ElevenLabs::key_of("ben"), line.to_owned())));
    assert_eq!([render(&mut ada_there), render(&mut cleo_there)].map(|done| done["chunks"]["drawn"].clone()), [0, 0]);
    assert_eq!(vendor.take_spoken(), []);

    let files = appliance.show_folder(&ada).join(".reelwright/cloud").read_dir().unwrap();
    let timings = files.map(|file| rw_voice::timing_of_take(&file.unwrap().path()).unwrap());
    let words = timings.map(|timing| timing.words).find(|words| words.len() == 3).unwrap();
    let letters =
        words.iter().map(|word| ((word.start - ElevenLabs::LEAD_SECONDS) / ElevenLabs::LETTER_SECONDS).round());
    assert_eq!(letters.collect::<Vec<_>>(), [0.0, 5.0, 10.0], "where each word of “More tea, Mina?” begins");
}

#[test]
fn a_failure_is_told_in_the_vendors_words_and_what_was_fetched_is_kept() {
    let appliance = Appliance::boot();
    let (ada, vendor) = (with_voices(&appliance, "ada"), &appliance.setup.eleven_labs);
    let mut socket = ada.open_show();
    let episode = json!({ "episode": socket.import(SCRIPT) });
    give_otto(&mut socket, "v9Retired");
    assert!(
        socket.try_call("voices.speak", episode.clone()).unwrap_err().to_string().contains("There is no such voice")
    );
    assert_eq!(socket.refusal("voices.audition", json!({ "voice": "../../v1/user", "text": "Hi." })), "bad_params");

    give_otto(&mut socket, "v2Basil");
    let heard = socket.call("voices.audition", json!({ "voice": "v2Basil", "text": "A pity." }));
    assert!(ada.file(text(&heard["path"])).body.starts_with(b"RIFF"));
    vendor.fail_once(401, "quota_exceeded");
    assert_eq!(socket.refusal("voices.speak", episode.clone()), "voices_failed");
    socket.call("renders.start", json!({ "episode": episode["episode"], "quality": "preview", "fetch": false }));

    assert_eq!(socket.call("voices.speak", episode)["lines"], 1);
    assert_eq!(vendor.take_spoken().len(), 2);
}
