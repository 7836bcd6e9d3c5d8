use rustix::process::Signal;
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

#[test]
fn everyone_waits_in_one_line_and_is_told_their_place() {
    let appliance = Appliance::boot();
    let (mut olive, mut ben) = (appliance.sign_in(OWNER).open_show(), appliance.member("ben").open_show());
    let daemons = appliance.units();
    let episode = ben.import(TINY_SCRIPT);

    let running = olive.start_render("tea", "full");
    let job = appliance.process("job@");
    signal(job.0, Signal::STOP); // So that it holds the line for as long as we need.
    let (next, his) = (olive.start_render("tea", "full"), ben.start_render(&episode, "preview"));

    assert_eq!([&olive.event(&next)["place"], &ben.event(&his)["place"]], [1, 2]);
    let job_unit = appliance.unit("job@").unwrap();
    let its_show =
        daemons.iter().find(|unit| text(&job_unit["name"]) == text(&unit["name"]).replace("show@", "job@") + "/render");
    assert_eq!(job.status("Uid"), Some(its_show.unwrap()["uid"].to_string()));
    assert_eq!(ben.refusal("renders.cancel", json!({ "render": running })), "not_found");

    olive.call("renders.cancel", json!({ "render": next }));
    assert_eq!(ben.event(&his)["place"], 1);
    olive.call("renders.cancel", json!({ "render": running }));
    olive.event_in(&running, "cancelled");
    wait_until("the job to end", || job.group().is_empty());
    ben.event_in(&his, "done");
    let states = olive.call("renders.list", json!({}))["renders"].take();
    assert_eq!([&states[0]["state"], &states[1]["state"]], ["cancelled", "cancelled"]);
}

#[test]
fn a_render_goes_on_after_the_queue_crashes() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let episode = socket.import(TINY_SCRIPT);
    let render = socket.start_render(&episode, "preview");
    socket.event_in(&render, "voicing");

    appliance.crash("render");

    assert!(socket.event_in(&render, "done")["path"].is_string());
}

#[test]
fn a_render_that_cannot_finish_says_why_and_blocks_nobody() {
    let appliance = Appliance::boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    let (empty, fine) = (socket.import("\n"), socket.import(TINY_SCRIPT));

    let killed = socket.start_render("tea", "full");
    signal(appliance.process("job@").0, Signal::KILL);
    let (hopeless, last) = (socket.start_render(&empty, "preview"), socket.start_render(&fine, "preview"));

    assert!(text(&socket.event_in(&killed, "failed")["message"]).contains("killed"));
    assert!(text(&socket.event_in(&hopeless, "failed")["message"]).contains("nothing to film"));
    socket.event_in(&last, "done");
}
