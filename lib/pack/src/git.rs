//! git, run as a program, with no hook and none of the machine's settings.
//!
//! Nothing is ever checked out: files go from the folder into git, and come back as bytes. So a link or a
//! `.gitattributes` in an old commit never reaches the disk.

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fmt, fs};

use anyhow::{Context, Result, ensure};
use rw_wire::show::Person;

/// The most that git may say, which is also the largest file that a show may hold.
pub(crate) const MAX_OUTPUT_BYTES: u64 = 64 << 20;
const MAX_COMPLAINT_BYTES: u64 = 16 << 10;
/// Loose objects take a disk block each, and are spread evenly over 256 folders: this many in one stands for a thousand.
const LOOSE_IN_ONE_FOLDER: usize = 4;

const SETTINGS: [&str; 8] = [
    "core.hooksPath=/dev/null",
    "core.attributesFile=/dev/null",
    "core.fsmonitor=false",
    "core.fsync=all",
    "gc.auto=0",
    "maintenance.auto=false",
    "pack.threads=1",
    "pack.windowMemory=64m",
];

/// Names a commit or a file's content. It cannot be taken for an option or a revision expression.
#[derive(Debug, Clone, PartialEq)]
pub struct Hash(String);

impl Hash {
    pub fn new(text: &str) -> Option<Hash> {
        let is_hash = text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_hash.then(|| Hash(text.to_ascii_lowercase()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One file, in two commits.
#[derive(Debug, Clone, PartialEq)]
pub struct Difference {
    pub file: String,
    pub before: Option<Hash>,
    pub after: Option<Hash>,
    pub(crate) mode_after: String,
}

impl Difference {
    /// From the two fields that `--raw -z --no-abbrev --no-renames` gives a file.
    pub fn parse(facts: &str, file: &str) -> Option<Difference> {
        let facts: Vec<_> = facts.trim_start().strip_prefix(':')?.split(' ').collect();
        let [_, mode_after, before, after, _] = facts[..] else { return None };
        let present = |hash: &str| Hash::new(hash).filter(|_| hash.contains(|digit| digit != '0'));
        Some(Difference {
            file: file.into(),
            before: present(before),
            after: present(after),
            mode_after: mode_after.into(),
        })
    }

    pub fn parse_all(raw: &str) -> Vec<Difference> {
        let fields: Vec<_> = raw.split('\0').collect();
        fields.chunks_exact(2).filter_map(|pair| Difference::parse(pair[0], pair[1])).collect()
    }
}

/// The repository at the top of a folder.
#[derive(Clone, Copy)]
pub struct Git<'a>(pub &'a Path);

impl Git<'_> {
    fn command(self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(self.0)
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .env("GIT_ALLOC_LIMIT", (4 * MAX_OUTPUT_BYTES).to_string())
            .env("LC_ALL", "C");
        git.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).arg("--git-dir=.git");
        git
    }

    /// What git prints.
    pub fn run(self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<String> {
        Ok(String::from_utf8_lossy(&output(self.command().args(arguments))?).into())
    }

    pub fn init(self) -> Result<()> {
        self.run(["init", "--quiet", "--template=", "--initial-branch=main"]).map(drop)
    }

    /// A git that was killed leaves its locks behind. Call this only while no other can be writing.
    pub fn clear_locks(self) {
        for lock in ["index", "HEAD", "config", "refs/heads/main"] {
            let _ = fs::remove_file(self.0.join(format!(".git/{lock}.lock")));
        }
    }

    /// Commits the whole folder, unless the last commit has it already.
    pub fn commit_all(self, author: &Person, message: &str) -> Result<()> {
        fs::write(self.0.join(".gitignore"), "/.reelwright/\n")?;
        self.run(["add", "--all"])?;
        self.commit_staged(author, message)
    }

    /// Commits these files as they now are, or their absence, if that changes anything.
    pub fn commit(self, files: &[&str], author: &Person, message: &str) -> Result<()> {
        self.run(["update-index", "--add", "--remove", "--replace", "--"].iter().chain(files))?;
        self.commit_staged(author, message)
    }

    fn commit_staged(self, author: &Person, message: &str) -> Result<()> {
        if self.run(["diff", "--cached", "--name-only", "--no-renames"])?.is_empty() {
            return Ok(());
        }
        // git refuses a name that is all punctuation.
        let has_letters = author.name.contains(char::is_alphanumeric);
        let name = if has_letters { &author.name } else { author.email.local_part() };
        let name = if name.contains(char::is_alphanumeric) { name } else { author.id.as_str() };
        let mut commit = self.command();
        for role in ["AUTHOR", "COMMITTER"] {
            commit.env(format!("GIT_{role}_NAME"), name).env(format!("GIT_{role}_EMAIL"), author.email.as_str());
        }
        output(commit.args(["commit", "--quiet", "--message", message])).map(drop)
    }

    /// Packs the latest commits once there are enough of them, so that a script saved all day takes little room.
    pub fn tidy(self) -> Result<()> {
        let loose = fs::read_dir(self.0.join(".git/objects/00")).map_or(0, Iterator::count);
        if loose >= LOOSE_IN_ONE_FOLDER {
            self.run(["repack", "-d", "-n", "--quiet", "--geometric=2", "--max-pack-size=128m"])?;
        }
        Ok(())
    }

    /// Names the file's present content, which [`Git::content`] can then always give back.
    pub fn revision(self, file: &str) -> Result<Hash> {
        let hash = self.run(["hash-object", "-w", "--no-filters", "--", file])?;
        Hash::new(hash.trim()).context("git gave no hash")
    }

    pub fn content(self, revision: &Hash) -> Result<Vec<u8>> {
        output(self.command().args(["cat-file", "blob", revision.as_str()]))
    }
}

fn output(git: &mut Command) -> Result<Vec<u8>> {
    fn drain(pipe: Option<impl Read>, limit: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        pipe.context("git has no pipe")?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
    git.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = git.spawn().context("cannot run git; is it installed?")?;
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    // A pipe that is closed early ends git.
    let (said, complaint) = std::thread::scope(|scope| {
        let complaint = scope.spawn(|| drain(stderr, MAX_COMPLAINT_BYTES));
        (drain(stdout, MAX_OUTPUT_BYTES + 1), complaint.join().expect("reading does not panic"))
    });
    let (status, said, complaint) = (child.wait()?, said?, complaint?);
    ensure!(said.len() as u64 <= MAX_OUTPUT_BYTES, "there is too much of it to read");
    let complaint = String::from_utf8_lossy(&complaint);
    ensure!(status.success(), "git says “{:.300}”", complaint.lines().next().unwrap_or(&status.to_string()));
    Ok(said)
}
