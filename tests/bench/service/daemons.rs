//! What the appliance and a show's daemon cost to keep, and to start.

use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use crate::harness::*;
use crate::{medians, milliseconds, row};

const ROUNDS: usize = 21;
const CROWD: usize = 200;

pub fn whole_appliance() {
    let mut stopped = Some(Setup::new());
    let [start] = medians(5, || {
        let mut appliance = None;
        let time = milliseconds(|| appliance = stopped.take().map(Setup::boot));
        stopped = appliance.map(|appliance| appliance.end(Signal::TERM).1);
        [time]
    });
    row("From starting to a healthy `/healthz`", "about a second", format!("{start:.0} ms"));

    let appliance = stopped.unwrap().boot();
    appliance.sign_in(OWNER).console("");
    let units = appliance.units().into_iter().filter_map(|unit| unit["pid"].as_i64());
    let mut all: Vec<_> = units.flat_map(|pid| Process(pid as i32).group()).collect();
    all.push(Process(all[0].status("PPid").unwrap().parse().unwrap()));
    let megabytes = |field: &str| {
        let kilobytes = |process: &Process| {
            process.file("smaps_rollup").split_once(field)?.1.split_whitespace().next()?.parse::<f64>().ok()
        };
        all.iter().map(|process| kilobytes(process).unwrap()).sum::<f64>() * 1024.0 / 1e6
    };
    let (once, each) = (megabytes("\nPss:"), megabytes("\nRss:"));
    let held = format!("{once:.0} MB in {} processes; {each:.0} MB with shared pages counted in each", all.len());
    row("The whole idle appliance, after a sign-in", "60 MB or less", held);
}

pub fn idle_memory() {
    let appliance = Appliance::boot();
    let mut socket = appliance.admit("olive").open_show();
    socket.call("episodes.status", json!({}));
    for (kind, target) in [("still", "tea"), ("lineup", ""), ("sheet", "char.otto"), ("set", "cafe")] {
        socket.call("previews.get", json!({ "kind": kind, "target": target }));
    }
    let daemon = appliance.process("show@");
    wait_until("the daemon to be idle", || daemon.group() == [daemon]);

    let megabytes = |field| daemon.status(field).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6;
    let held = format!("{:.1} MB resident, {:.1} MB of it its own", megabytes("VmRSS"), megabytes("RssAnon"));
    row("A daemon that has drawn its pictures and gone idle", "15 MB or less", held);
}

pub fn opening() {
    let (quiet, crowded) = (Appliance::boot(), Setup::new().with_uids(2 * CROWD as u32).boot());
    let open_another = |number| {
        let person = crowded.admit(&format!("person{number}"));
        person.open(&person.make_show("Tea Time"))
    };
    let _sockets: Vec<_> = (0..CROWD).map(open_another).collect();
    let (alone, last) = (Opener::new(&quiet), Opener::new(&crowded));
    assert_eq!(crowded.daemons().len(), CROWD + 1);
    let node =
        || assert!(Command::new("node").args(["-e", "0"]).env_remove("NODE_OPTIONS").status().unwrap().success());

    let [node, first, last] = medians(ROUNDS, || [milliseconds(node), alone.reopen(), last.reopen()]);

    let against_node = format!("{:.2} ({first:.1} ms; Node: {node:.1} ms)", first / node);
    row("Opening a stopped show, to the hello's answer, over `node -e 0`", "under 1", against_node);
    row("Opening the 201st show, over the first", "2 or less", format!("{:.2} ({last:.1} ms)", last / first));
}

/// Someone with a copy of the demo.
struct Opener<'a> {
    appliance: &'a Appliance,
    person: Visitor,
    show: String,
}

impl Opener<'_> {
    fn new(appliance: &Appliance) -> Opener<'_> {
        let person = appliance.admit("olive");
        Opener { show: person.demo(), appliance, person }
    }

    /// Stops the show's daemon, and says how many milliseconds it takes to be back in the show.
    fn reopen(&self) -> f64 {
        self.appliance.rwctl(&["restart", &format!("show@{}", self.show)]).unwrap();
        // The kernel takes the old sandbox apart in the background.
        std::thread::sleep(Duration::from_millis(100));
        milliseconds(|| self.person.open(&self.show))
    }
}
