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
