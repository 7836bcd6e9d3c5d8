//! Random processes are killed while people work. Whatever anyone was told is done must still be so.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{assert_nothing_is_damaged, number, report};
use crate::harness::*;

/// After so many, everyone must get something done before the next.
const KILLS_IN_A_ROUND: usize = 10;
const PAUSE_BETWEEN_TRIES: Duration = Duration::from_millis(300);

/// Does it for the nth time, and returns a receipt. Like the harness, it panics at anything but success.
type Attempt = Box<dyn Fn(&str, usize) -> String + Sync>;
/// Asserts that the receipts still hold.
type Audit = Box<dyn Fn(&Appliance, &[String]) + Sync>;

struct Work {
    name: &'static str,
    attempt: Attempt,
    audit: Audit,
}

fn at(url: &str, person: &Visitor) -> Visitor {
    Visitor { url: url.into(), ..person.clone() }
}

fn saving(appliance: &Appliance) -> Work {
    let writer = appliance.admit("writer");
    let script = json!({ "episode": writer.open_show().import(TINY_SCRIPT) });
    let (reader, same) = (writer.clone(), script.clone());
    let attempt = move |url: &str, n| {
        let (mut socket, line) = (at(url, &writer).open_show(), format!("\nIvy counts to {n}.\n"));
        let mut draft = socket.call("screenplays.read", script.clone());
        (draft["text"], draft["episode"]) = ((text(&draft["text"]) + &line).into(), script["episode"].clone());
        socket.call("screenplays.save", draft);
        line
    };
    let audit = move |appliance: &Appliance, lines: &[String]| {
        let script = text(&appliance.again(&reader).open_show().call("screenplays.read", same.clone())["text"]);
        lines.iter().for_each(|line| assert!(script.contains(line), "{line:?} was lost"));
    };
    Work { name: "saves", attempt: Box::new(attempt), audit: Box::new(audit) }
}

/// Several hosts take turns, since one may invite only so many in a day.
fn sharing(appliance: &Appliance, hosts: usize) -> Work {
    let host = |n| appliance.admit(&format!("host{n}"));
    let hosts: Vec<_> = (0..hosts).map(host).map(|host| (host.make_show("Open House"), host)).collect();
    let same = hosts.clone();
    let attempt = move |url: &str, n: usize| {
        let ((show, host), guest) = (&hosts[n % hosts.len()], format!("guest{n}@example.test"));
        at(url, host).invite(show, &guest, "viewer");
        guest
    };
    let audit = move |appliance: &Appliance, guests: &[String]| {
        let list = |(show, host): &(_, _)| appliance.again(host).read(&format!("/api/shows/{show}/invitations"));
        let invited: Vec<_> = same.iter().flat_map(|host| each(&list(host)["invitations"], "email")).collect();
        for guest in guests {
            assert!(invited.contains(guest), "{guest} is no longer invited");
            appliance.inbox().take(guest);
        }
    };
    Work { name: "invitations", attempt: Box::new(attempt), audit: Box::new(audit) }
}

fn booking(appliance: &Appliance) -> Work {
    let token = appliance.admit("sam").mcp().token;
    let (studio, same) = (appliance.add_studio("Ocean Way", "sam@example.test", "08:00-22:00"), token.clone());
    let attempt = move |url: &str, n: usize| {
        let (date, hour, email) = (in_days(2 + n as i64 / 12), 10 + n % 12, format!("band{n}@example.test"));
        let (start, end) = (format!("{hour}:00"), format!("{}:00", hour + 1));
        let order =
            json!({ "studioId": studio, "date": date, "start": start, "end": end, "name": "Band", "email": email });
        format!("{} {email}", text(&Mcp::new(url, &token).json("create_booking", order)["bookingId"]))
    };
    let audit = move |appliance: &Appliance, receipts: &[String]| {
        for (id, email) in receipts.iter().map(|receipt| receipt.split_once(' ').unwrap()) {
            assert!(
                Mcp::new(&appliance.origin, &same).words("get_session", json!({ "sessionId": id })).contains(email)
            );
            appliance.inbox().take(email);
        }
    };
    Work { name: "bookings", attempt: Box::new(attempt), audit: Box::new(audit) }
}

fn uploading(appliance: &Appliance) -> Work {
    let uploader = appliance.admit("uploader");
    let show = uploader.make_show("Wet Paint");
    let episode = uploader.open(&show).import(SHORT_SCRIPT);
    let (pack, same) = (uploader.get(&format!("/api/shows/{show}/pack")).body, uploader.clone());
    let checksum: String = Sha256::digest(&pack).iter().map(|byte| format!("{byte:02x}")).collect();
    let attempt = move |url: &str, _| {
        let zip = at(url, &uploader).with("x-reelwright-studio", "1").with("content-type", "application/zip");
        text(&zip.with("x-reelwright-sha256", &checksum).send("POST", "/api/uploads", &pack).json()["show"]["id"])
    };
    let audit = move |appliance: &Appliance, shows: &[String]| {
        for show in shows {
            let script = appliance.again(&same).open(show).call("screenplays.read", json!({ "episode": episode }));
            assert_eq!(script["text"], SHORT_SCRIPT);
        }
    };
    Work { name: "uploads", attempt: Box::new(attempt), audit: Box::new(audit) }
}

/// One at a time: each try starts a render, or sees how the last has ended.
fn rendering(appliance: &Appliance) -> Work {
    let director = appliance.admit("director");
    let (episode, same) = (director.open_show().import(TINY_SCRIPT), director.clone());
    let renders = |socket: &mut Socket| socket.call("renders.list", json!({}))["renders"].as_array().unwrap().clone();
    let has_ended = |render: &Value| render["state"] == "done" || render["state"] == "failed";
    let attempt = move |url: &str, _| {
        let mut socket = at(url, &director).open_show();
        assert!(renders(&mut socket).iter().all(has_ended));
        socket.start_render(&episode, "preview")
    };
    let audit = move |appliance: &Appliance, started: &[String]| {
        let director = appliance.again(&same);
        let mut socket = director.open_show();
        let ended = wait_for("the last render", || Some(renders(&mut socket)).filter(|all| all.iter().all(has_ended)));
        // A show lists only its latest hundred.
        let find = |id: &String| ended.iter().find(|render| render["render"] == *id).expect("a render was lost");
        let (done, failed): (Vec<_>, Vec<_>) =
            started.iter().rev().take(50).map(find).partition(|render| render["state"] == "done");
        done.iter()
            .for_each(|render| assert_eq!(streams(&director.file(text(&render["path"])).body)[1]["codec_name"], "aac"));
        // A piece that is killed again and again is taken for one that cannot be drawn.
        assert!(
            failed.len() * 5 <= done.len() && failed.iter().all(|render| render["message"].is_string()),
            "{failed:?}"
        );
    };
    Work { name: "renders", attempt: Box::new(attempt), audit: Box::new(audit) }
}

/// Kills the supervisor, a service, a daemon, a job, or something that one of those has started.
fn kill_one(appliance: Appliance, dice: &mut fastrand::Rng) -> Appliance {
    let units = appliance.units();
    let victims: Vec<_> =
        units.iter().filter_map(|unit| unit["pid"].as_i64()).flat_map(|pid| Process(pid as i32).group()).collect();
    match victims.get(dice.usize(..=victims.len())) {
        // It may have ended by itself meanwhile.
        Some(&Process(pid)) => _ = kill_process(Pid::from_raw(pid).unwrap(), Signal::KILL),
        None => return appliance.end(Signal::KILL).1.boot(),
    }
    appliance
}

/// Sends the workers home, also when the story fails.
struct Closing<'a>(&'a AtomicBool);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[test]
fn nothing_acknowledged_is_lost_when_random_processes_are_killed() {
    let (kills, seed) = (number("STRESS_KILLS", 20), number("STRESS_SEED", 1));
    let mut dice = fastrand::Rng::with_seed(seed as u64);
    let mut appliance = Setup::new().with_uids(5000).boot();
    let works = [
        saving(&appliance),
        sharing(&appliance, 3 + kills / 8),
        booking(&appliance),
        uploading(&appliance),
        rendering(&appliance),
    ];
    let works = works.map(|work| (work, Mutex::new(Vec::new())));
    let counts = || works.each_ref().map(|(_, receipts)| receipts.lock().unwrap().len());
    let (url, is_over) = (RwLock::new(appliance.origin.clone()), AtomicBool::new(false));

    let appliance = std::thread::scope(|scope| {
        let _closing = Closing(&is_over);
        for (work, receipts) in &works {
            scope.spawn(|| {
                for n in (0..).take_while(|_| !is_over.load(Relaxed)) {
                    let url = url.read().unwrap().clone();
                    let receipt = catch_unwind(AssertUnwindSafe(|| (work.attempt)(&url, n)));
                    receipts.lock().unwrap().extend(receipt);
                    sleep(PAUSE_BETWEEN_TRIES);
                }
            });
        }
        for kill in 1..=kills {
            sleep(Duration::from_millis(dice.u64(..300)));
            // The supervisor's turn is not left to chance alone.
            appliance = if kill == 5 { appliance.end(Signal::KILL).1.boot() } else { kill_one(appliance, &mut dice) };
            *url.write().unwrap() = appliance.origin.clone();
            if kill % KILLS_IN_A_ROUND == 0 {
                for (place, before) in counts().into_iter().enumerate() {
                    wait_until(&format!("{} to work again", works[place].0.name), || counts()[place] > before);
                }
            }
        }
        appliance
    });

    works.iter().for_each(|(work, receipts)| (work.audit)(&appliance, &receipts.lock().unwrap()));
    assert_nothing_is_damaged(appliance);
    let kept: Vec<_> = works.iter().zip(counts()).map(|((work, _), count)| format!("{count} {}", work.name)).collect();
    report(format!("{kills} kills, seed {seed}, lost none of {}", kept.join(", ")));
}
