//! The show's history. git is run as a program, with no hook and none of the machine's settings.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rw_wire::show::Person;

use crate::folder::Folder;

const SETTINGS: [&str; 5] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "core.fsync=all",
    "gc.auto=0",
    "maintenance.auto=false",
];

pub struct Git<'a>(pub &'a Folder);

impl Git<'_> {
    fn command(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.0.0)
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", "/dev/null");
        git.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).arg("--literal-pathspecs");
        git
    }

    pub fn init(&self) -> Result<()> {
        output(self.command().args(["init", "--quiet", "--template=", "--initial-branch=main"]))
            .map(drop)
    }

    /// A git that was killed leaves its locks behind. Call this only while no other can be running.
    pub fn clear_locks(&self) {
        for lock in ["index", "HEAD", "config", "refs/heads/main"] {
            let _ = std::fs::remove_file(self.0.0.join(format!(".git/{lock}.lock")));
        }
    }

    /// Commits what has changed under `path`, if anything has.
    pub fn commit(&self, path: &Path, author: &Person, message: &str) -> Result<()> {
        output(self.command().args(["add", "--all", "--"]).arg(path))?;
        if output(self.command().args(["diff", "--cached", "--name-only"]))?.is_empty() {
            return Ok(());
        }
        // git refuses a name that is all punctuation.
        let name = if author.name.contains(char::is_alphanumeric) {
            &author.name
        } else {
            author.id.as_str()
        };
        let mut commit = self.command();
        for role in ["AUTHOR", "COMMITTER"] {
            commit
                .env(format!("GIT_{role}_NAME"), name)
                .env(format!("GIT_{role}_EMAIL"), author.email.as_str());
        }
        output(commit.args(["commit", "--quiet", "--message", message])).map(drop)
    }

    /// Names the file's present content, which [`Git::content`] can then always give back.
    pub fn revision(&self, path: &Path) -> Result<String> {
        Ok(output(self.command().args(["hash-object", "-w", "--"]).arg(path))?.trim().into())
    }

    pub fn content(&self, revision: &str) -> Option<String> {
        let is_hash = revision.len() == 40 && revision.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hash.then(|| output(self.command().args(["cat-file", "blob", revision])).ok())?
    }
}

fn output(git: &mut Command) -> Result<String> {
    let output = git.output().context("cannot run git")?;
    ensure!(
        output.status.success(),
        "git failed: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8(output.stdout)?)
}
