use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;

use rustix::process::Signal;

use crate::harness::*;

#[test]
fn every_process_has_its_own_user_no_privileges_and_a_bare_environment() {
    let appliance = Setup::new().variable("UNRELATED", "canary").boot();
    let _open = [appliance.sign_in(OWNER).open_show(), appliance.member("ben").open_show()];
    let units: Vec<_> = appliance.units().into_iter().filter(|unit| !text(&unit["name"]).starts_with("job@")).collect();

    for unit in &units {
        let (process, name) = (Process(unit["pid"].as_i64().unwrap() as i32), text(&unit["name"]));
        let program = format!("/rwd-{}", name.split('@').next().unwrap().replace("demo", "job"));
        assert!(process.file("cmdline").split('\0').next().unwrap().ends_with(&program), "{name}");
        assert_eq!(process.status("Uid"), Some(unit["uid"].to_string()));
        let confinement = ["CapEff", "CapPrm", "NoNewPrivs", "Seccomp"].map(|field| process.status(field).unwrap());
        assert_eq!(confinement, ["0000000000000000", "0000000000000000", "1", "2"], "{name}");
        let environment = process.file("environ");
        let names: Vec<_> = environment.split_terminator('\0').map(|entry| entry.split('=').next().unwrap()).collect();
        assert!(
            names.contains(&"PATH") && names.iter().all(|name| ["PATH", "HOME", "TMPDIR"].contains(name)),
            "{names:?}"
        );
        let core = process.file("limits").lines().find(|line| line.starts_with("Max core")).unwrap().to_owned();
        assert_eq!(core.split_whitespace().skip(4).take(2).collect::<Vec<_>>(), ["0", "0"]);
    }
    let users: BTreeSet<_> = units.iter().map(|unit| unit["uid"].as_u64().unwrap()).collect();
    assert_eq!(users.len(), if is_root() { units.len() } else { 1 });
    assert!(!users.contains(&0));
}

#[test]
fn a_crashed_service_comes_back_and_drops_no_new_connection() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);

    for service in ["web", "auth"] {
        let process = appliance.process(service);
        signal(process.0, Signal::KILL);
        // Its first thread can be dead while another still holds its sockets.
        wait_until("it to be gone", || process.status("State").is_none());

        assert_eq!(olive.get("/api/me").status, 200);
        assert_eq!(appliance.unit(service).unwrap()["restarts"], 1);
    }
    appliance.wait_for_log("web was killed by signal 9");
}

#[test]
fn a_service_that_keeps_failing_is_retried_ever_more_slowly_and_health_says_so() {
    let appliance = Appliance::boot();
    let database = appliance.data().join("render/render.db");
    let aside = database.with_extension("aside");
    std::fs::rename(&database, &aside).unwrap();
    std::fs::create_dir(&database).unwrap();

    assert!(appliance.rwctl(&["restart", "render"]).unwrap_err().contains("render.db"));

    appliance.wait_for_log("starting it again in 400ms");
    assert_eq!(appliance.stranger().get("/healthz").status, 503);
    std::fs::remove_dir(&database).unwrap();
    std::fs::rename(aside, database).unwrap();
    appliance.wait_until_healthy();
}

#[test]
fn it_stops_cleanly_and_says_goodbye() {
    for how in [Signal::TERM, Signal::INT] {
        let appliance = Appliance::boot();
        let mut socket = appliance.sign_in(OWNER).open_show();
        socket.start_render("tea", "full");
        appliance.process("job@");
        let processes: Vec<_> =
            appliance.units().iter().map(|unit| Process(unit["pid"].as_i64().unwrap() as i32)).collect();

        let (status, setup) = appliance.end(how);

        assert!(status.success());
        assert_eq!(socket.close_code(), 1012);
        assert!(processes.iter().all(|process| !process.is_alive()));
        let log = std::fs::read_to_string(setup.folder.path().join("log")).unwrap();
        assert!(log.ends_with("[supervisor] stopped\n") && !log.contains("did not stop"), "{log}");
    }
}

#[test]
fn one_supervisor_to_a_data_folder() {
    let appliance = Appliance::boot();

    let second = appliance.setup.command().output().unwrap();

    assert!(!second.status.success());
    assert!(String::from_utf8_lossy(&second.stderr).contains("already running"));
    assert_eq!(appliance.unit("web").unwrap()["state"], "running");
}

#[test]
fn what_cannot_start_is_reported_with_its_own_error() {
    let missing_program = Setup::new().unit("render.toml", |unit| unit["program"] = "rwd-nothing".into());
    for (setup, words) in [
        (
            Setup::new().without("RESEND_API_KEY"),
            "the unit mail could not start: it failed: there is no way to send mail",
        ),
        (Setup::new().variable("ADMIN_EMAILS", "olive at home"), "auth could not start: it failed: ADMIN_EMAILS lists"),
        (Setup::new().variable("EDGE_SECRET", "short"), "web could not start: it failed: each value of EDGE_SECRET"),
        (Setup::new().variable("KEY_ENCRYPTION_KEY", "c2hvcnQ="), "KEY_ENCRYPTION_KEY must be 32 bytes"),
        (missing_program, "rwd-nothing: No such file"),
        (Setup::new().flags(&["--dev", "--listen", "0.0.0.0"]), "only on loopback"),
        (Setup::new().flags(&["--dev"]).variable("HOST_TRUST_PROXY", "1"), "trusted proxy"),
    ] {
        let log = setup.try_boot().err().unwrap();
        assert!(log.lines().last().unwrap().contains(words), "{log}");
    }
}

#[test]
fn a_secret_may_come_from_a_file() {
    let setup = Setup::new();
    let file = setup.folder.path().join("key");
    std::fs::write(&file, format!("{}\r\n", Resend::KEY)).unwrap();

    let appliance = setup.without("RESEND_API_KEY").variable("RESEND_API_KEY_FILE", file.to_str().unwrap()).boot();

    assert_eq!(appliance.sign_in(OWNER).get("/api/me").status, 200);
}

#[test]
fn a_uid_is_never_reused_and_data_follows_a_new_range() {
    let appliance = Appliance::boot();
    let uid_of = |appliance: &Appliance, visitor| appliance.show_folder(&visitor).metadata().unwrap().uid();
    let episode = appliance.sign_in(OWNER).open_show().import(SHORT_SCRIPT);
    let bens = uid_of(&appliance, appliance.member("ben"));
    appliance.rwctl(&["users", "remove", "ben@example.test"]).unwrap();

    let appliance = appliance.end(Signal::TERM).1.boot();
    assert_eq!(uid_of(&appliance, appliance.member("cy")), bens + u32::from(is_root()));

    let appliance = appliance.end(Signal::TERM).1.with_uids(100).boot();
    let mut socket = appliance.sign_in(OWNER).open_show();
    assert_eq!(socket.export(&episode, "fountain"), SHORT_SCRIPT.as_bytes());
    socket.import(SHORT_SCRIPT);
}
