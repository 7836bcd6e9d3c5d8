//! `rwctl`.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use rustix::process::Signal;
use serde_json::json;

use crate::harness::*;

#[test]
fn the_operator_adds_a_person_and_signs_in_as_them_while_mail_is_down() {
    let appliance = Appliance::boot();
    appliance.setup.resend.fail_with(500, "internal_server_error");

    appliance.rwctl(&["users", "add", " Ben@Example.test", "--role", "admin"]).unwrap();
    let cookie = appliance.rwctl(&["session", "BEN@example.test"]).unwrap();

    assert!(cookie.starts_with("rw_session=") && cookie.lines().count() == 1);
    let ben = appliance.stranger().with("cookie", cookie.trim()).get("/api/me").json()["user"].take();
    assert_eq!([&ben["email"], &ben["role"]], ["ben@example.test", "admin"]);
    assert_eq!(appliance.rwctl_json(&["users", "list"])[0]["id"], ben["id"]);
    assert!(appliance.rwctl(&["users", "list"]).unwrap().contains("ben@example.test"));
    assert!(appliance.rwctl(&["users", "add", "ben@example.test"]).unwrap_err().contains("already has an account"));
    assert!(appliance.rwctl(&["users", "add", "ben"]).unwrap_err().contains("email address"));
    assert!(appliance.rwctl(&["session", "cy@example.test"]).unwrap_err().contains("has no account"));
}

#[test]
fn removing_a_person_ends_their_sessions_renders_and_shows() {
    let appliance = Appliance::boot();
    let (olive, ben) = (appliance.sign_in(OWNER), appliance.member("ben"));
    let (mut socket, show) = (ben.open_show(), appliance.show_folder(&ben));
    socket.start_render("tea", "full");
    let job = appliance.process("job@");

    appliance.rwctl(&["users", "remove", "ben@example.test"]).unwrap();

    assert_eq!(socket.close_code(), 1008);
    assert_eq!(ben.get("/api/session").status, 401);
    assert_eq!(ben.request_code("ben@example.test").status, 403);
    assert!(!job.is_alive() && !show.ancestors().nth(2).unwrap().exists());
    assert_eq!(appliance.data().join("trash").read_dir().unwrap().count(), 0);
    assert_eq!(olive.open_show().call("renders.list", json!({}))["renders"], json!([]));
}

#[test]
fn restart_and_logs_name_one_unit() {
    let appliance = Appliance::boot();
    let before = appliance.process("mail");

    appliance.rwctl(&["restart", "rwd-mail"]).unwrap();

    let mail = appliance.unit("mail").unwrap();
    assert!(mail["state"] == "running" && mail["restarts"] == 1 && mail["pid"] != before.0);
    let logs = || appliance.rwctl(&["logs", "mail"]).unwrap();
    wait_until("both starts in the log", || logs().matches("[mail] mail goes to Resend").count() == 2);
    assert!(!logs().contains("[supervisor]"));
    assert_eq!(appliance.rwctl(&["logs", "-n", "1"]).unwrap().lines().count(), 1);
    assert!(appliance.rwctl(&["restart", "kettle"]).unwrap_err().contains("No unit is called kettle"));
}

#[test]
fn doctor_finds_an_open_folder_and_a_bad_key() {
    let appliance = Appliance::boot();
    assert!(appliance.rwctl(&["doctor"]).unwrap().contains("it goes to Resend"));

    let appliance = appliance.end(Signal::TERM).1.variable("RESEND_API_KEY", "re_Wrong_0123456789abcdef").boot();
    std::fs::set_permissions(appliance.data().join("auth"), std::fs::Permissions::from_mode(0o755)).unwrap();

    assert_eq!(appliance.rwctl(&["doctor"]).unwrap_err(), "rwctl: these need mending: folders, mail\n");
}

#[test]
fn the_data_folder_comes_from_a_flag_anywhere_or_a_variable() {
    let appliance = Appliance::boot();
    let data = appliance.data();
    let rwctl = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rwctl"));
        command.env_clear();
        command
    };
    assert!(rwctl().arg("--data").arg(&data).arg("status").output().unwrap().status.success());
    assert!(rwctl().env("REELWRIGHT_DATA", &data).arg("status").output().unwrap().status.success());

    let _stopped = appliance.end(Signal::TERM);

    let refused = rwctl().arg("status").arg("--data").arg(&data).output().unwrap();
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("no appliance is running"));
}

#[test]
fn doctor_tries_the_public_address() {
    let doctor = |url: &str| {
        let appliance = Setup::new().variable("PUBLIC_URL", url).boot();
        appliance.rwctl(&["doctor"]).unwrap_or_else(|refusal| refusal)
    };
    let (other, closed) =
        (Appliance::boot(), std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());

    assert!(other.rwctl(&["doctor"]).unwrap().contains("Set PUBLIC_URL"));
    assert!(doctor(&other.origin).contains(&format!("{} answers", other.origin)));
    assert_eq!(doctor(&format!("{}/app", other.origin)), "rwctl: these need mending: address\n");
    assert!(doctor(&format!("http://{closed}")).contains("cannot be reached from here"));
}

#[test]
fn metrics_have_a_port_of_their_own_and_name_nobody() {
    let appliance = Setup::new().flags(&["--metrics", "127.0.0.1:0"]).boot();
    let (ben, port) = (appliance.admit("ben"), text(&appliance.status()["metrics"]));
    let _socket = ben.open_show();
    assert_eq!([ben.get("/metrics").status, ben.get(&format!("http://{port}/api/me")).status], [404, 404]);

    let metrics = appliance.stranger().get(&format!("http://{port}/metrics")).text();

    for line in [
        r#"reelwright_accounts{status="active"} 1"#,
        r#"reelwright_daemons{state="open"} 1"#,
        r#"reelwright_unit_up{unit="mail"} 1"#,
        r#"reelwright_http_responses_total{status="4xx"} 1"#,
        "# TYPE reelwright_renders_started_total counter",
    ] {
        assert!(metrics.lines().any(|found| found == line), "{line} in {metrics}");
    }
    assert!(!metrics.contains(&ben.id()) && !metrics.contains("ben@"));
    assert!(appliance.rwctl(&["metrics"]).unwrap().contains("reelwright_shows 1\n"));
}

#[test]
fn rwctl_works_without_the_web_front_and_completes_without_an_appliance() {
    let appliance =
        Setup::new().unit("web.toml", |unit| unit["program"] = probe_program().to_str().unwrap().into()).boot();
    appliance.set("quotas.rendersPerDay", "3");
    assert_eq!(appliance.rwctl(&["settings", "get", "quotas.rendersPerDay"]).unwrap(), "3\n");
    assert!(appliance.rwctl(&["settings", "list"]).unwrap().contains("Quotas: Renders a day"));

    let script = Command::new(env!("CARGO_BIN_EXE_rwctl")).env_clear().args(["completions", "bash"]).output().unwrap();
    assert!(script.status.success() && String::from_utf8_lossy(&script.stdout).contains("waitlist"));
}
