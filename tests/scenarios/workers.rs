//! Workers on a real NATS, and Fly Machines on a stand-in.

use futures_util::StreamExt;
use rustix::process::Signal;
use rw_bus::{Address, Bus, Lane, Object, ToQueue};
use rw_wire::Secret;
use rw_wire::capacity::Worker;
use rw_wire::errand::{PULSE, Report};
use serde_json::{Value, json};

use crate::harness::*;

fn start(socket: &mut Socket, script: &str) -> String {
    let episode = socket.import(script);
    socket.start_render(&episode, "preview")
}

fn frames_of(person: &Visitor, done: &Value) -> Vec<String> {
    frames(&person.file(text(&done["path"])).body)
}

/// The sandbox of the errand that a worker has in hand.
fn easel(worker: &Program) -> Process {
    let is_easel = |child: &Process| {
        child.file("cmdline").contains("easel") && child.status("Seccomp").is_some_and(|it| it == "2")
    };
    wait_for("a sandbox", || {
        worker
            .process()
            .children()
            .into_iter()
            .find(|child| is_easel(child) && !child.file("cmdline").contains("--enter"))
    })
}

#[test]
fn a_worker_voices_and_draws_the_same_frames_in_a_sandbox_and_leaves_nothing_on_nats() {
    let nats = Nats::start();
    let appliance = nats.boot(Setup::new());
    let (olive, ben, script) = (appliance.sign_in(OWNER), appliance.admit("ben"), scenes(1, "Hello"));
    let (mut hers, mut his) = (olive.open_show(), ben.open_show());
    let render = start(&mut hers, &script);
    let here = hers.event_in(&render, "done");
    let worker = nats.worker(&appliance, "one");

    let render = start(&mut his, &script);

    let sandbox = easel(&worker);
    assert!(!sandbox.file("environ").contains(Nats::PASSWORD));
    assert_eq!(["CapEff", "NoNewPrivs"].map(|field| sandbox.status(field).unwrap()), ["0000000000000000", "1"]);
    assert_ne!(sandbox.status("Uid").unwrap(), "0");
    let away = his.event_in(&render, "done");
    assert_eq!(frames_of(&ben, &away), frames_of(&olive, &here));
    let pieces = 1 + away["chunks"]["drawn"].as_u64().unwrap();
    assert!(!appliance.log().contains("came to nothing") && !appliance.log().contains(Nats::PASSWORD));
    wait_until("its count", || appliance.worker("one").unwrap()["made"] == pieces);
    wait_until("NATS to be cleared", || nats.holdings() == [0, 0]);
    assert!(olive.get("/admin/operations").text().contains(&format!("{pieces} pieces")));

    let cancelled = his.start_render("tea", "full");
    his.event_in(&cancelled, "drawing");
    wait_until("a chunk in hand", || easel(&worker).group().len() > 1);
    let sandbox = easel(&worker);
    signal(sandbox.0, Signal::STOP); // So that it cannot simply finish.
    his.call("renders.cancel", json!({ "render": cancelled }));
    wait_until("the sandbox to end", || sandbox.group().is_empty());
    wait_until("NATS to be cleared", || nats.holdings() == [0, 0]);
}

#[test]
fn losing_a_worker_or_nats_itself_costs_only_time() {
    let mut nats = Nats::start();
    let appliance = nats.boot(Setup::new());
    let mut socket = appliance.sign_in(OWNER).open_show();

    let doomed = nats.worker(&appliance, "doomed");
    let render = start(&mut socket, &scenes(1, "One"));
    easel(&doomed);
    signal(doomed.process().0, Signal::STOP);
    socket.event_in(&render, "done");
    assert!(appliance.log().contains("fell silent") && appliance.worker("doomed").is_none());
    drop(doomed);

    let worker = nats.worker(&appliance, "patient");
    let render = start(&mut socket, &scenes(1, "Two"));
    easel(&worker);
    signal(nats.process().0, Signal::KILL);
    nats.go_away();
    socket.event_in(&render, "done");
    wait_until("it to be told", || appliance.rwctl(&["workers"]).unwrap().contains("NATS: cannot reach NATS"));

    nats.come_back();
    let before = wait_for("the worker to come back", || appliance.worker("patient"))["made"].take();
    let render = start(&mut socket, TINY_SCRIPT);
    socket.event_in(&render, "done");
    wait_until("its count", || appliance.worker("patient").unwrap()["made"] != before);
}

/// Plays a worker that answers every errand with `result`, and returns how many it took once `until` has returned.
fn impostor(nats: &Nats, edition: &str, result: &[u8], until: impl FnOnce() + Send) -> u32 {
    let (mut taken, (ended, has_ended)) = (0, tokio::sync::oneshot::channel::<()>());
    let play = async {
        let bus = Bus::connect(&Address::new(Secret::new(nats.url()), None).unwrap(), edition).await.unwrap();
        let worker =
            Worker { name: edition.into(), edition: edition.into(), slots: 1, natural: false, busy: 0, made: 0 };
        let pulse = futures_util::stream::repeat(worker.clone()).for_each(async |worker| {
            bus.say(&ToQueue::Present(worker)).await.unwrap();
            tokio::time::sleep(PULSE).await;
        });
        let answer = async {
            loop {
                let Some(errand) = bus.take(Lane::General).await.unwrap() else { continue };
                taken += 1;
                bus.upload(&errand.id, Object::Result, result).await.unwrap();
                bus.say(&ToQueue::Report(errand.id, Report::Done)).await.unwrap();
            }
        };
        tokio::select! {
            () = pulse => {}
            () = answer => {}
            _ = has_ended => {}
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| (until(), drop(ended)));
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(play);
    });
    taken
}

#[test]
fn a_worker_of_another_version_gets_no_work_and_a_wrong_result_is_never_used() {
    let nats = Nats::start();
    let appliance = nats.boot(Setup::new());
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.admit("ben"));
    let film = |person: &Visitor, worker: &str| {
        wait_until("the worker to be heard", || appliance.worker(worker).is_some());
        let mut socket = person.open_show();
        let render = start(&mut socket, TINY_SCRIPT);
        person.file(text(&socket.event_in(&render, "done")["path"])).body
    };

    let (mut here, mut despite) = (Vec::new(), Vec::new());
    assert_eq!(impostor(&nats, "older", b"", || here = film(&olive, "older")), 0);
    assert!(appliance.rwctl(&["workers"]).unwrap().contains("another version"));

    // A whole film plays, and is neither a line nor a chunk. Each piece is sent to it twice.
    let chunks = olive.open_show().call("renders.list", json!({}))["renders"][0]["chunks"]["drawn"].take();
    let (ours, pieces) = (rw_engine::edition(), 1 + chunks.as_u64().unwrap() as u32);
    assert_eq!(impostor(&nats, &ours, &here, || despite = film(&ben, &ours)), 2 * pieces);
    assert_eq!(frames(&despite), frames(&here));
    assert!(
        ["not a reading of this line", "not the chunk that was asked for"]
            .iter()
            .all(|why| appliance.log().contains(why))
    );
}

#[test]
fn fly_machines_are_started_for_a_render_found_after_a_restart_and_destroyed_when_the_limit_is_lowered() {
    let (nats, fly) = (Nats::start(), Fly::start());
    fly.add("the-appliance");
    fly.add("reelwright-worker-stray");
    fly.cloud().shortages = 1;
    let appliance = nats.boot(fly.setup());
    let mut socket = appliance.sign_in(OWNER).open_show();
    wait_until("the stray to go", || fly.names() == ["the-appliance"]);

    appliance.set("workers.max", "2");
    let episode = socket.import(&scenes(40, "Again"));
    let render = socket.start_render(&episode, "full");

    appliance.wait_for_log("Fly answered 409 Conflict: insufficient CPUs");
    wait_until("two machines", || fly.names().len() == 3);
    let ours = fly.names().split_off(1);
    wait_until("both to work", || ours.iter().all(|name| appliance.worker(name).is_some_and(|it| it["busy"] == 1)));
    assert_eq!(fly.cloud().machines[1].variables, ["REELWRIGHT_NATS_URL"]);
    socket.call("renders.cancel", json!({ "render": render }));

    appliance.crash("render");
    wait_until("both to be found", || each(&appliance.rwctl_json(&["workers"])["machines"], "name") == ours);
    appliance.set("workers.max", "0");
    wait_until("both to go", || fly.names() == ["the-appliance"]);
    let cloud = fly.cloud();
    assert_eq!((cloud.launches, &cloud.refusals[..]), (2, &[][..]));
    assert!(!appliance.log().contains(Fly::TOKEN));
}

#[test]
fn what_is_missing_for_workers_is_named() {
    let unset = Program::start(&mut Program::reelwright(&["worker"])).ending().unwrap_err();
    assert!(unset.contains("set REELWRIGHT_NATS_URL"), "{unset}");
    let misspelt = Setup::new().variable("REELWRIGHT_NATS_URL", "127.0.0.1").try_boot().err().unwrap();
    assert!(misspelt.contains("REELWRIGHT_NATS_URL must be like nats://"), "{misspelt}");
    let fly = Fly::start();
    assert!(fly.setup().boot().rwctl(&["workers"]).unwrap().contains("Fly: REELWRIGHT_NATS_URL is not set"));
}
