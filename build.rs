//! Stamps the programs with the commit that they were built from, and the day.

use std::env;
use std::process::Command;

fn output(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().into())
}

fn main() {
    println!("cargo::rerun-if-env-changed=REELWRIGHT_COMMIT");
    println!("cargo::rerun-if-env-changed=SOURCE_DATE_EPOCH");
    // A development build is not worth linking again at every commit.
    if env::var("PROFILE").is_ok_and(|profile| profile == "release")
        && let Some(log) = output("git", &["rev-parse", "--git-path", "logs/HEAD"])
    {
        println!("cargo::rerun-if-changed={log}");
    }
    let commit = env::var("REELWRIGHT_COMMIT").ok().or_else(|| output("git", &["rev-parse", "--short=12", "HEAD"]));
    let when = env::var("SOURCE_DATE_EPOCH").map_or("now".into(), |seconds| format!("@{seconds}"));
    println!("cargo::rustc-env=COMMIT={}", commit.unwrap_or_default());
    println!("cargo::rustc-env=BUILT_ON={}", output("date", &["--utc", "--date", &when, "+%F"]).unwrap_or_default());
}
