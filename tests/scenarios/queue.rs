//! The queue: fairness, minutes, estimates, and what a render outlives.

use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::harness::*;

fn job_of(appliance: &Appliance, render: &str) -> Process {
    let is_its = |unit: &Value| text(&unit["name"]).ends_with(render);
    Process(wait_for("its job", || appliance.units().into_iter().find(is_its)?["pid"].as_i64()) as i32)
}

fn estimate(person: &Visitor, query: &str) -> Response {
    person.get(&format!("/api/renders/estimate?{query}"))
}

#[test]
fn a_preview_passes_someone_elses_long_render_and_each_person_is_told_their_place() {
    let appliance = Appliance::boot();
    let (mut olive, mut ben) = (appliance.sign_in(OWNER).open_show(), appliance.member("ben").open_show());
    let (hour, episode) = (olive.import(&scenes(300, "Again")), ben.import(TINY_SCRIPT));

    let [long, second, third] = [&hour, "tea", "tea"].map(|episode| olive.start_render(episode, "preview"));
    olive.event_where(&third, |event| event["place"] == 2);
    let his = ben.start_render(&episode, "preview");

    assert_eq!(ben.event(&his)["place"], 1);
    ben.event_in(&his, "done");
    let hers = olive.call("renders.list", json!({}))["renders"].take();
    assert_eq!([&hers[0]["place"], &hers[1]["place"]], [2, 1]);
    assert!(["voicing", "drawing"].contains(&text(&hers[2]["state"]).as_str()));
    assert_eq!(each(&appliance.rwctl_json(&["renders"]), "progress")[1..], ["queued, number 1", "queued, number 2"]);

    let job = job_of(&appliance, &long);
    let show = appliance.units().into_iter().find(|unit| Some(unit["uid"].to_string()) == job.status("Uid"));
    assert!(!is_root() || text(&show.unwrap()["name"]).contains("~marigold"));
    assert_eq!(ben.refusal("renders.cancel", json!({ "render": long })), "not_found");
    for render in [&third, &second, &long] {
        olive.call("renders.cancel", json!({ "render": render }));
        olive.event_in(render, "cancelled");
    }
    wait_until("the job to end", || job.group().is_empty());
    wait_until("its cores to be free", || appliance.rwctl_json(&["workers"])["busy"] == 0);
}

#[test]
fn waiting_for_a_core_costs_no_minutes_and_studios_voices_do_not_wait_for_one() {
    let appliance = Appliance::boot();
    appliance.set("workers.cores", "1");
    let ben = appliance.admit("ben");
    let (mut olive, mut his) = (appliance.sign_in(OWNER).open_show(), ben.open_show());
    let [long, episode, other] =
        [olive.import(&scenes(20, "Again")), his.import(TINY_SCRIPT), his.import(SHORT_SCRIPT)];
    let charged = || {
        let queue = rusqlite::Connection::open(appliance.data().join("render/render.db")).unwrap();
        let sql = "SELECT milliseconds FROM usage WHERE person = ?";
        queue.query_row(sql, [ben.id()], |row| row.get::<_, u32>(0)).unwrap()
    };
    let holding = olive.start_render(&long, "preview");
    olive.event_in(&holding, "drawing");
    signal(job_of(&appliance, &holding).0, Signal::STOP);

    let waiting = his.start_render(&episode, "preview");
    his.event_where(&waiting, |event| event["total"] == 1);
    assert_eq!(his.call("playback.voice", json!({ "episode": other }))["spoken"], 2);

    // The queue writes down what it has counted once a second.
    let before = wait_for("the charge to stand still", || {
        let before = charged();
        std::thread::sleep(Duration::from_millis(2200));
        (charged() == before).then_some(before)
    });
    assert_eq!(his.call("renders.list", json!({}))["renders"][0]["lines"], 0);
    olive.call("renders.cancel", json!({ "render": holding }));
    his.event_in(&waiting, "done");
    assert!(charged() > before);
}

#[test]
fn a_render_resumes_from_its_finished_chunks_after_its_job_the_queue_or_everything_is_killed() {
    let mut appliance = Appliance::boot();
    appliance.set("workers.cores", "1");
    let olive = appliance.sign_in(OWNER);
    let (mut socket, chunks) = (olive.open_show(), appliance.show_folder(&olive).join(".reelwright/cache/chunks"));
    let episode = socket.import(&scenes(4, "Again"));
    let render = socket.start_render(&episode, "preview");
    let finished = || {
        let files = std::fs::read_dir(&chunks).into_iter().flatten().flatten();
        files.filter(|file| file.path().extension().is_some_and(|ending| ending == "mp4")).count()
    };

    for victim in ["job", "queue", "everything"] {
        let before = finished();
        wait_until("another chunk", || finished() > before);
        match victim {
            "job" => signal(job_of(&appliance, &render).0, Signal::KILL),
            "queue" => appliance.crash("render"),
            _ => appliance = appliance.end(Signal::KILL).1.boot(),
        }
    }

    let (olive, mut socket) = (appliance.again(&olive), appliance.again(&olive).open_show());
    let done = wait_for("the render", || {
        Some(socket.call("renders.list", json!({}))["renders"][0].take()).filter(|it| it["path"].is_string())
    });
    let [drawn, reused] = ["drawn", "reused"].map(|count| done["chunks"][count].as_u64().unwrap() as usize);
    assert!(reused >= 3 && drawn > 0 && drawn + reused == finished(), "{done}");
    assert_eq!(done["frames"], frames(&olive.file(text(&done["path"])).body).len());
}

#[test]
fn a_render_that_keeps_failing_says_why_and_blocks_nobody() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let (mut socket, chunks) = (olive.open_show(), appliance.show_folder(&olive).join(".reelwright/cache/chunks"));
    let (empty, fine) = (socket.import("\n"), socket.import(TINY_SCRIPT));
    let failure = |socket: &mut Socket, render: &str| text(&socket.event_in(render, "failed")["message"]);

    let [killed, hopeless, last] = ["tea", &empty, &fine].map(|episode| socket.start_render(episode, "preview"));
    let is_its = |unit: &Value| text(&unit["name"]).ends_with(&killed);
    wait_until("the queue to give up", || {
        let pid = appliance.units().into_iter().find(is_its).and_then(|unit| unit["pid"].as_i64());
        pid.and_then(|pid| rustix::process::Pid::from_raw(pid as i32))
            .map(|it| rustix::process::kill_process(it, Signal::KILL));
        !appliance.rwctl(&["renders"]).unwrap().contains(&killed)
    });

    assert!(failure(&mut socket, &killed).contains("tried 3 times, and the render's job was killed"));
    assert!(failure(&mut socket, &hopeless).contains("nothing to film"));
    socket.event_in(&last, "done");
    std::fs::set_permissions(chunks, std::fs::Permissions::from_mode(0o500)).unwrap();
    let unwritable = socket.start_render(&fine, "full");
    let why = failure(&mut socket, &unwritable);
    std::fs::set_permissions(
        appliance.show_folder(&olive).join(".reelwright/cache/chunks"),
        PermissionsExt::from_mode(0o700),
    )
    .unwrap();
    assert!(why.contains("tried 3 times") && why.contains("Permission denied"), "{why}");
}

#[test]
fn an_estimate_follows_the_measured_rate_and_counts_who_is_ahead() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.admit("ben"));
    let (mut socket, _his) = (olive.open_show(), ben.open_show());
    let hour = |person: &Visitor| {
        estimate(person, "show=marigold&episode=tea&quality=preview&frames=86400").json()["estimate"].take()
    };

    let guessed = hour(&olive);
    assert_eq!([&guessed["frames"], &guessed["width"], &guessed["height"]], [86400, 960, 540]);
    assert_eq!([&guessed["here"]["ahead"], &guessed["here"]["waitSec"]], [0, 0]);
    assert!(text(&guessed["here"]["text"]).ends_with("min on the service.") && guessed.get("runner").is_none());
    assert_eq!(guessed["runners"], json!({ "enabled": true, "paired": false, "route": "/api/runners" }));

    let episode = socket.import(TINY_SCRIPT);
    let render = socket.start_render(&episode, "preview");
    socket.event_in(&render, "done");
    let measured = hour(&olive)["here"]["seconds"].take();
    assert_ne!(measured, guessed["here"]["seconds"]);
    appliance.crash("render");
    assert_eq!(hour(&olive)["here"]["seconds"], measured);

    socket.start_render("tea", "full");
    let shared = hour(&ben)["here"].take();
    assert!(
        shared["ahead"] == 1 && shared["waitSec"].as_u64() > Some(0) && text(&shared["text"]).contains("1 other"),
        "{shared}"
    );

    let theirs = format!("show={}~marigold&episode=tea&quality=full&frames=1", olive.id());
    assert_eq!(estimate(&ben, &theirs).status, 404);
    for wrong in [
        "episode=tea&quality=4k&frames=9",
        "episode=tea&quality=full&frames=0",
        "episode=&quality=full&frames=9",
        "frames=x",
    ] {
        assert_eq!(estimate(&ben, &format!("show=marigold&{wrong}")).status, 400, "{wrong}");
    }
}
