//! Renders through the queue, of the benchmark episode in full and in the draft voices.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::*;
use crate::{milliseconds, row};

const SCRIPT: &str = include_str!("../night-shift.fountain");
const ASK_EVERY: Duration = Duration::from_millis(10);

/// Its own, and that of the children it has waited for.
fn cpu_seconds(process: Process) -> f64 {
    let stat = process.file("stat");
    let fields = stat.rsplit(") ").next().unwrap().split(' ');
    fields.skip(11).take(4).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

/// Of all its processes, once every job has ended.
fn cpu_of(appliance: &Appliance) -> f64 {
    wait_until("its jobs to end", || appliance.unit("job@").is_none());
    let supervisor = Process(appliance.process("web").status("PPid").unwrap().parse().unwrap());
    supervisor.children().into_iter().chain([supervisor]).map(cpu_seconds).sum()
}

/// A new show that has the episode, and an empty cache.
struct Show {
    person: Visitor,
    socket: Socket,
    episode: String,
}

impl Show {
    fn new(appliance: &Appliance, name: &str) -> Show {
        let person = appliance.admit(name);
        let mut socket = person.open_show();
        Show { episode: socket.import(SCRIPT), person, socket }
    }

    /// The seconds that it took, and its last event.
    fn render(&mut self) -> (f64, Value) {
        let (began, render) = (Instant::now(), self.socket.start_render(&self.episode, "full"));
        let done = self.socket.event_in(&render, "done");
        (began.elapsed().as_secs_f64(), done)
    }
}

fn frames_of(done: &Value) -> Vec<String> {
    frames(&std::fs::read(text(&done["path"])).unwrap())
}

pub fn overhead() {
    let (appliance, ourselves) = (Appliance::boot(), Process(std::process::id() as i32));
    let (mut show, scratch) = (Show::new(&appliance, "ada"), tempfile::tempdir().unwrap());
    let script = appliance.show_folder(&show.person).join(format!("episodes/{0}/{0}.fountain", show.episode));
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelwright"));
    command.current_dir(&scratch).args("render --voices draft --cache cache -o film.mp4".split(' ')).arg(script);
    let (service_before, own_before) = (cpu_of(&appliance), cpu_seconds(ourselves));
    // Side by side, so that whatever else the machine does falls on both alike.
    let alone = std::thread::scope(|scope| {
        scope.spawn(|| show.render());
        assert!(command.output().unwrap().status.success());
        cpu_seconds(ourselves) - own_before
    });
    let through = cpu_of(&appliance) - service_before;
    let ratio = format!("{:.3} ({through:.1} CPU s, and {alone:.1})", through / alone);
    row("CPU through the service, over `reelwright render`'s", "1.05 or less", ratio);
}

/// In milliseconds, on one connection.
fn latency(person: &Visitor, mut goes_on: impl FnMut() -> bool) -> f64 {
    let address = person.url.trim_start_matches("http://");
    let (request, mut answer) = (super::requests::request(person, address, "/api/me"), [0; 4096]);
    let (mut times, mut line) = (Vec::new(), TcpStream::connect(address).unwrap());
    while goes_on() {
        times.push(milliseconds(|| line.write_all(request.as_bytes()).and_then(|()| line.read(&mut answer)).unwrap()));
        assert!(answer.starts_with(b"HTTP/1.1 200"));
        std::thread::sleep(ASK_EVERY);
    }
    times.sort_by(f64::total_cmp);
    times[times.len() * 99 / 100]
}

pub fn under_load() {
    let appliance = Appliance::boot();
    let (mut first, mut second, visitor) =
        (Show::new(&appliance, "first"), Show::new(&appliance, "second"), appliance.admit("visitor"));
    let began = Instant::now();
    let idle = latency(&visitor, || began.elapsed() < Duration::from_secs(20));
    let loaded = std::thread::scope(|scope| {
        let render = scope.spawn(|| first.render());
        latency(&visitor, || !render.is_finished())
    });
    let ratio = format!("{:.1} ({loaded:.2} ms, and {idle:.2})", loaded / idle);
    row("`/api/me`'s 99th percentile during a render, over idle", "5 or less", ratio);

    // As Studio asks: with the length that the script is thought to have.
    let episodes = second.socket.call("episodes.status", json!({}))["episodes"].take();
    let listed = episodes.as_array().unwrap().iter().find(|listed| listed["id"] == second.episode).unwrap();
    let frames = (listed["seconds"].as_f64().unwrap() * 24.0).round();
    let query = format!("/api/renders/estimate?show=marigold&episode={}&quality=full&frames={frames}", second.episode);
    let estimate = second.person.get(&query).json()["estimate"]["here"]["seconds"].as_f64().unwrap();
    let took = second.render().0;
    let error = format!("{:+.0}% ({estimate} s, and it took {took:.0})", 100.0 * (estimate / took - 1.0));
    row("The estimate's error, after one render has been measured", "25% or less", error);
}

pub fn sharing() {
    let appliance = Appliance::boot();
    let (mut long, mut socket) = (Show::new(&appliance, "long"), appliance.admit("short").open_show());
    let mut preview = |script: &str| {
        let episode = socket.import(script);
        let (began, render) = (Instant::now(), socket.start_render(&episode, "preview"));
        socket.event_in(&render, "done");
        began.elapsed().as_secs_f64()
    };
    let alone = preview(&scenes(2, "Hello").replace("ROOM", "KITCHEN"));
    let render = long.socket.start_render(&long.episode, "full");
    long.socket.event_in(&render, "drawing");
    let beside = preview(&scenes(2, "Howdy").replace("ROOM", "KITCHEN").replace("DAY", "NIGHT"));
    row("A ten-second preview beside someone's full render", "", format!("{beside:.1} s ({alone:.1} alone)"));

    let job = appliance.process("job@");
    let freed = milliseconds(|| {
        long.socket.call("renders.cancel", json!({ "render": render }));
        wait_until("the job to end", || job.group().is_empty());
    });
    row("From Cancel until the job and its ffmpegs have ended", "1 s or less", format!("{freed:.0} ms"));
}

pub fn workers() {
    let nats = Nats::start();
    let appliance = nats.boot(Setup::new());
    let mut shows = ["here", "one", "two"].map(|name| Show::new(&appliance, name));
    let (_, here) = shows[0].render();
    let wanted = frames_of(&here);

    let (mut workers, mut same) = (Vec::new(), Vec::new());
    let [(one, _), (two, cpu)] = [0, 1].map(|core| {
        let worker = nats.worker(&appliance, &format!("core-{core}"));
        let pinned =
            Command::new("taskset").args(["-acp", &core.to_string(), &worker.process().0.to_string()]).output();
        assert!(pinned.unwrap().status.success());
        workers.push(worker);
        let (show, before) = (
            &mut shows[1 + core],
            [cpu_of(&appliance), cpu_seconds(appliance.process("render")), cpu_seconds(nats.process())],
        );
        let (took, done) = show.render();
        let after = [cpu_of(&appliance), cpu_seconds(appliance.process("render")), cpu_seconds(nats.process())];
        assert!(!appliance.log().contains("came to nothing"));
        same.push(frames_of(&done).iter().zip(&wanted).filter(|(theirs, ours)| theirs == ours).count());
        (took, [0, 1, 2].map(|part| after[part] - before[part]))
    });
    let ratio = format!("{:.2} ({two:.0} s, and {one:.0})", one / two);
    row("Two one-core workers' speed over one's", "1.7 or more", ratio);
    row("Their frames that match a local render's", "all", format!("{same:?} of {}", wanted.len()));
    let [all, queue, bus] = cpu;
    row("The appliance's own CPU meanwhile", "", format!("{all:.1} s, {queue:.2} of it the queue's; NATS {bus:.2}"));
    let megabytes = std::fs::metadata(text(&here["path"])).unwrap().len() as f64 / 1e6;
    row("The film", "", format!("{} frames, {} chunks, {megabytes:.1} MB", here["frames"], here["chunks"]["drawn"]));
}
