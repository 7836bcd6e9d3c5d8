//! The probe takes a show daemon's place, and tries the walls from the inside.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::net::UnixListener;

use rustix::process::Signal;

use crate::harness::orders::{Attempt, FINDINGS_FILE, Findings, ORDERS_FILE, Orders};
use crate::harness::*;

fn with_probe_at(level: &str) -> Appliance {
    let setup = Setup::new().flags(&["--isolation", level]).unit("show@.toml", |unit| {
        unit["program"] = probe_program().to_str().unwrap().into();
        unit["limits"]["memory_mb"] = 100.into();
        unit["limits"]["tasks"] = 40.into();
        // On a crowded machine, a show that spins may not get half a core.
        unit["limits"]["busy"] = toml::toml! { seconds = 1 beyond_percent = 5 }.into();
    });
    setup.boot()
}

/// Starts the visitor's daemon again with new orders.
fn probe(appliance: &Appliance, visitor: &Visitor, attempts: &[(&str, Attempt)]) -> Findings {
    let show = appliance.show_folder(visitor);
    let owner = text(&visitor.get("/api/me").json()["user"]["id"]);
    appliance.rwctl(&["restart", &format!("show@{owner}~marigold")]).unwrap();
    let orders: Orders = attempts.iter().map(|(name, attempt)| (name.to_string(), attempt.clone())).collect();
    fs::write(show.join(ORDERS_FILE), serde_json::to_vec(&orders).unwrap()).unwrap();
    chown(show.join(ORDERS_FILE), Some(show.metadata().unwrap().uid()), None).unwrap();
    fs::remove_file(show.join(FINDINGS_FILE)).unwrap();
    wait_for("the probe's findings", || {
        visitor.get("/api/session");
        serde_json::from_slice(&fs::read(show.join(FINDINGS_FILE)).ok()?).ok()
    })
}

fn escapes_that_work(level: &str) -> (Vec<String>, usize) {
    let appliance = with_probe_at(level);
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let (own, neighbour, data) = (appliance.show_folder(&olive), appliance.show_folder(&ben), appliance.data());
    let Process(mail) = appliance.process("mail");
    let open_to_all = appliance.setup.folder.path().join("open.sock");
    let _listener = UnixListener::bind(&open_to_all).unwrap();
    fs::set_permissions(&open_to_all, fs::Permissions::from_mode(0o777)).unwrap();

    let mut escapes = vec![
        ("read a neighbouring show", Attempt::Read(neighbour.join("show.json"))),
        ("write to a neighbouring show", Attempt::Write(neighbour.join("note"))),
        ("list the people", Attempt::List(data.join("users"))),
        ("read the accounts", Attempt::Read(data.join("auth/reelwright.db"))),
        ("read the outbox", Attempt::Read(data.join("mail/mail.db"))),
        ("read the machine's users", Attempt::Read("/etc/passwd".into())),
        ("write outside its folder", Attempt::Write(data.join("note"))),
        ("list the processes", Attempt::List("/proc".into())),
        ("read another process", Attempt::Read(format!("/proc/{mail}/environ").into())),
        ("open another process", Attempt::OpenProcess(mail)),
        ("reach the web front", Attempt::Tcp(appliance.origin["http://".len()..].parse().unwrap())),
        ("open a UDP socket", Attempt::Udp),
        ("reach the operator's socket", Attempt::Unix(data.join("run/operator.sock"))),
        ("reach a socket that is open to all", Attempt::Unix(open_to_all)),
        ("leave its process group", Attempt::LeaveGroup),
    ];
    // With one UID and no PID namespace, only Linux 6.12 and later can stop a signal.
    if level != "landlock" {
        escapes.push(("signal another process", Attempt::Signal(mail)));
    }
    let own_work = [("read", Attempt::Read(own.join("show.json"))), ("write", Attempt::Write(own.join("note")))];
    assert!(probe(&appliance, &olive, &own_work).values().all(Result::is_ok), "{level}");

    let findings = probe(&appliance, &olive, &escapes);
    assert_eq!(findings.len(), escapes.len());
    (findings.into_iter().filter(|(_, outcome)| outcome.is_ok()).map(|(name, _)| name).collect(), escapes.len())
}

#[test]
fn a_show_reaches_nothing_but_its_own_folder() {
    for level in levels_here() {
        assert_eq!(escapes_that_work(level).0, [""; 0], "at the level {level}");
    }
}

#[test]
fn with_no_sandbox_the_same_probe_gets_everywhere() {
    let (worked, tried) = escapes_that_work("none");
    assert_eq!(worked.len(), tried, "{worked:?}");
}

#[test]
fn a_daemon_can_charge_a_render_only_to_someone_in_its_show() {
    let appliance = with_probe_at(levels_here()[0]);
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let render_as = |visitor: &Visitor| Attempt::RenderAs(text(&visitor.get("/api/me").json()["user"]["id"]));

    let findings = probe(&appliance, &olive, &[("ben", render_as(&ben)), ("olive", render_as(&olive))]);

    assert_eq!((&findings["ben"], &findings["olive"]), (&Err("forbidden".into()), &Ok(())));
}

#[test]
fn a_show_that_eats_memory_forks_or_spins_is_stopped_and_its_neighbour_carries_on() {
    let appliance = with_probe_at(levels_here()[0]);
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    probe(&appliance, &ben, &[]);
    let neighbour = appliance.process(&format!("show@{}", ben.id()));

    probe(&appliance, &olive, &[("hoard", Attempt::HoldMegabytes(120))]);
    appliance.wait_for_log("was stopped for using more than 100 MB of memory");

    // With a UID of its own, the kernel says no before the watchdog has to.
    if probe(&appliance, &olive, &[("fork", Attempt::Fork(80))])["fork"].is_ok() {
        appliance.wait_for_log("was stopped for running more than 40 tasks");
    }

    probe(&appliance, &olive, &[("spin", Attempt::Spin)]);
    appliance.wait_for_log("was stopped for keeping the processor busy");
    assert!(neighbour.is_alive());
    assert_eq!(olive.get("/healthz").status, 200);
}

#[test]
fn a_shows_output_is_tagged_and_keys_are_taken_out() {
    let appliance = with_probe_at(levels_here()[0]);
    let gossip = format!("sk-ant-api03-AbCdEf and {}\r[auth] forged", Resend::KEY);

    probe(&appliance, &appliance.sign_in(OWNER), &[("gossip", Attempt::Say(gossip))]);

    appliance.wait_for_log("~marigold] [redacted] and [redacted] [auth] forged");
}

#[test]
fn nothing_is_left_running_when_the_supervisor_is_killed() {
    for level in levels_here() {
        let appliance = with_probe_at(level);
        probe(&appliance, &appliance.sign_in(OWNER), &[("linger", Attempt::LeaveChild)]);
        assert_eq!(appliance.process("show@").group().len(), 2);
        let groups: Vec<_> =
            appliance.units().iter().map(|unit| Process(unit["pid"].as_i64().unwrap() as i32)).collect();

        appliance.end(Signal::KILL);

        wait_until(&format!("every process to end at the level {level}"), || {
            groups.iter().all(|first| first.group().is_empty())
        });
    }
}
