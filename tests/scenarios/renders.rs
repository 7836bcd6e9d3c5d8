use serde_json::json;

use crate::harness::*;

#[test]
fn an_imported_script_becomes_a_voiced_video_at_every_isolation_level() {
    for level in levels_here() {
        let appliance = Setup::new().flags(&["--isolation", level]).boot();
        let olive = appliance.sign_in(OWNER);
        let mut socket = olive.open_show();
        let episode = socket.import(TINY_SCRIPT);

        let render = socket.start_render(&episode, "preview");
        assert_eq!(socket.event(&render)["place"], 1);
        socket.event_in(&render, "voicing");
        let drawing = socket.event_in(&render, "drawing");
        let done = socket.event_in(&render, "done");

        let video = olive.file(text(&done["path"]));
        assert_eq!(video.header("content-type"), "video/mp4");
        let streams = streams(&video.body);
        let (picture, sound) = (&streams[0], &streams[1]);
        assert_eq!(
            [&picture["codec_name"], &picture["r_frame_rate"], &sound["codec_name"]],
            ["h264", "24/1", "aac"],
            "{level}"
        );
        assert_eq!([&picture["width"], &picture["height"]], [960, 540]);
        assert_eq!(picture["nb_frames"], drawing["total"].to_string());
        assert!(olive.file(text(&done["captions"])).text().contains("Mind the bench."));
        assert_eq!(socket.call("renders.list", json!({}))["renders"], json!([done]));
    }
}

#[test]
fn rendering_again_draws_nothing_twice() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let episode = socket.import(TINY_SCRIPT);

    let [first, second] = [(); 2].map(|()| socket.start_render(&episode, "preview"));

    let drawn = socket.event_in(&first, "done")["chunks"]["drawn"].take();
    assert_eq!(socket.event_in(&second, "done")["chunks"], json!({ "drawn": 0, "reused": drawn }));
}
