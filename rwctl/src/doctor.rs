//! `doctor`: what is wrong with a running appliance, and how to mend it.

use std::process::Command;

use anyhow::{Result, ensure};
use rw_wire::auth::{Alerts, ReadAlerts, ReadOverview};
use rw_wire::fetch::{AddressCheck, CheckAddress, CheckVoices, Voices};
use rw_wire::figures::bytes;
use rw_wire::keys::{Ledger, ReadLedger};
use rw_wire::mail::{CheckMail, MailHealth};
use rw_wire::supervisor::{CheckFolders, GetStatus, Status, UnitState};
use rw_wire::unit::PATH;
use serde::Serialize;

use crate::appliance::Appliance;
use crate::table::{print, print_json};

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    verdict: Verdict,
    message: String,
}

#[derive(Serialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Ok,
    Warning,
    Problem,
}

type Judged = (Verdict, String);

pub async fn run(appliance: &Appliance, json: bool) -> Result<()> {
    let status = appliance.call(GetStatus).await?;
    let is_up = |name| status.units.iter().any(|unit| unit.name == name && unit.state == UnitState::Running);
    let mut judged = vec![
        ("isolation", isolation(&status)),
        ("units", units(&status)),
        ("folders", folders(appliance.call(CheckFolders).await?)),
        ("ffmpeg", program("ffmpeg", &["-hide_banner", "-encoders"], "libx264")),
        ("espeak-ng", program("espeak-ng", &["--voices=en"], "en-us")),
        ("git", program("git", &["--version"], "git version")),
    ];
    if is_up("mail") {
        judged.push(("mail", mail(appliance.call(CheckMail).await?)));
    }
    if is_up("fetch") {
        judged.push(("voices", voices(appliance.call(CheckVoices).await?)));
        judged.push(("address", address(appliance.call(CheckAddress).await?, &status)));
    }
    if is_up("keys") {
        judged.push(("keys", keys(appliance.call(ReadLedger).await?)));
    }
    if is_up("auth") {
        judged.push(("accounts", accounts(appliance.order(ReadOverview).await?.census.active)));
        judged.push(("disk", disk(appliance.order(ReadAlerts).await?)));
    }

    let findings: Vec<_> =
        judged.into_iter().map(|(check, (verdict, message))| Finding { check, verdict, message }).collect();
    if json {
        print_json(&findings)?;
    }
    for Finding { check, verdict, message } in findings.iter().filter(|_| !json) {
        let mark = match verdict {
            Verdict::Ok => "ok",
            Verdict::Warning => "warning",
            Verdict::Problem => "PROBLEM",
        };
        print(format_args!("{mark:8} {check:10} {message}"))?;
    }
    let problems: Vec<_> =
        findings.iter().filter(|found| found.verdict == Verdict::Problem).map(|found| found.check).collect();
    ensure!(problems.is_empty(), "these need mending: {}", problems.join(", "));
    Ok(())
}

fn isolation(status: &Status) -> Judged {
    let level = &status.isolation;
    let why = status.held_back_by.as_ref().map(|why| format!(" (not {why})")).unwrap_or_default();
    match level.as_str() {
        "full" | "uid" => (Verdict::Ok, format!("{level}: every service and show has a user of its own{why}")),
        "none" => (Verdict::Problem, "none: a show can read everything. Start without --isolation none".into()),
        _ => (
            Verdict::Warning,
            format!("{level}: every process has the same user. Run as root to serve other people{why}"),
        ),
    }
}

fn units(status: &Status) -> Judged {
    let down = status.units.iter().filter(|unit| matches!(unit.state, UnitState::Waiting | UnitState::Stopped));
    let down: Vec<_> =
        down.map(|unit| format!("{} {}", unit.name, unit.error.as_deref().unwrap_or("is down"))).collect();
    if down.is_empty() {
        (Verdict::Ok, format!("all {} are running", status.units.len()))
    } else {
        (Verdict::Problem, format!("{}. See `rwctl logs UNIT`", down.join("; ")))
    }
}

fn folders(differences: Vec<String>) -> Judged {
    if differences.is_empty() {
        (Verdict::Ok, "owners and modes are as the unit files say".into())
    } else {
        (Verdict::Problem, format!("{}. Restarting the supervisor puts them right", differences.join("; ")))
    }
}

/// Looks where a sandbox would, not on our own PATH.
fn program(name: &str, arguments: &[&str], expected: &str) -> Judged {
    match Command::new(name).args(arguments).env("PATH", PATH).output() {
        Ok(output) if String::from_utf8_lossy(&output.stdout).contains(expected) => (Verdict::Ok, "installed".into()),
        Ok(_) => (Verdict::Problem, format!("it lacks {expected}. Install your system's own: `apt install {name}`")),
        Err(_) => (Verdict::Problem, format!("not found in {PATH}. Install it: `apt install {name}`")),
    }
}

fn mail(MailHealth { carrier, problem, waiting }: MailHealth) -> Judged {
    match problem {
        Some(problem) => {
            (Verdict::Problem, format!("{carrier} takes no mail: {problem}. Check RESEND_API_KEY or SMTP_URL"))
        }
        None if waiting > 0 => {
            (Verdict::Warning, format!("{waiting} waiting for {carrier}. `rwctl mail stuck` says why"))
        }
        None => (Verdict::Ok, format!("it goes to {carrier}")),
    }
}

fn voices(voices: Voices) -> Judged {
    match voices {
        Voices::Ready => (Verdict::Ok, "the natural voices are ready".into()),
        Voices::NotWanted => (Verdict::Ok, "draft only, as REELWRIGHT_VOICES says".into()),
        Voices::Fetching { .. } => {
            (Verdict::Warning, "still being fetched. `rwctl voices prepare` waits for them".into())
        }
        Voices::Failed(why) => {
            (Verdict::Warning, format!("draft only: {why}. Try `rwctl voices prepare`, or add --from DIR"))
        }
    }
}

fn address(check: AddressCheck, status: &Status) -> Judged {
    let here = status.address;
    match check {
        AddressCheck::Answers(url) => (Verdict::Ok, format!("{url} answers")),
        AddressCheck::NotSet => (
            Verdict::Warning,
            format!("links in mails lead to http://{here}. Set PUBLIC_URL to the address that people use"),
        ),
        // Some networks do not let a machine reach its own public address.
        AddressCheck::Unreachable { url, why } => (
            Verdict::Warning,
            format!(
                "{url} cannot be reached from here: {why}. Check its DNS, its certificate, and the proxy to {here}"
            ),
        ),
        AddressCheck::SomethingElse { url, status } => (
            Verdict::Problem,
            format!(
                "{url}/healthz answers {status}, and not as Reelwright does. Point the proxy at {here}, and set BASE_PATH to the path that it passes on"
            ),
        ),
    }
}

fn keys(ledger: Ledger) -> Judged {
    match ledger {
        Ledger { can_keep: false, .. } => (
            Verdict::Warning,
            "none can be kept. Set KEY_ENCRYPTION_KEY to the output of `openssl rand -base64 32`".into(),
        ),
        Ledger { unopenable: 0, .. } => (Verdict::Ok, "they are sealed under KEY_ENCRYPTION_KEY".into()),
        Ledger { unopenable, .. } => (
            Verdict::Warning,
            format!(
                "{unopenable} were sealed under another KEY_ENCRYPTION_KEY. Put it back, and use `rwctl keys rotate`"
            ),
        ),
    }
}

fn disk(Alerts { volume, kept_free_gb, .. }: Alerts) -> Judged {
    let free = format!("{} free of {}", bytes(volume.free), bytes(volume.size));
    match kept_free_gb {
        Some(kept) if volume.free >> 30 < kept.into() => (
            Verdict::Warning,
            format!("{free}, which is under the {kept} GB kept. Grow the volume, or see `rwctl shows` for the largest"),
        ),
        _ => (Verdict::Ok, free),
    }
}

fn accounts(count: u32) -> Judged {
    match count {
        0 => (
            Verdict::Warning,
            "none yet. Sign in with an address in ADMIN_EMAILS, or run `rwctl users add EMAIL`".into(),
        ),
        count => (Verdict::Ok, count.to_string()),
    }
}
