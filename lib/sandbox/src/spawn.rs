//! The parent's side: start the helper and learn what became of the program.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, WaitOptions, waitpid};

use crate::helper::{ENTER, PROBE};
use crate::{Level, Limits, Plan, sys};

/// A running program. It is a child of the thread that spawned it, which must reap it, and it
/// leads a process group that nothing it starts can leave.
pub struct Sandboxed {
    pub pid: Pid,
    _tether: Tether,
}

/// A pipe that has the kernel kill a process group when it closes: when it is dropped, and also when
/// we are killed, at the levels where no PID namespace would end the program's own children.
struct Tether(PipeReader, PipeWriter);

impl Tether {
    fn new(group: Pid) -> io::Result<Tether> {
        let (reader, writer) = io::pipe()?;
        let tether = Tether(reader, writer);
        // Whichever end closes first, the other sends the signal.
        sys::kill_group_on_hangup(&tether.0, group)?;
        sys::kill_group_on_hangup(&tether.1, group)?;
        Ok(tether)
    }
}

/// Returns once the program is running, with `input` as its standard input and `output` as the other two.
pub fn spawn(plan: &Plan, environment: &[(String, OsString)], input: OwnedFd, output: OwnedFd) -> Result<Sandboxed> {
    let mut helper = Command::new("/proc/self/exe")
        .arg0("rwd-sandbox")
        .args([ENTER, &toml::to_string(plan)?])
        .env_clear()
        .envs(environment.iter().cloned())
        .stdin(input)
        .stdout(Stdio::piped())
        .stderr(output)
        .spawn()
        .context("cannot start the sandbox helper")?;
    let mut report = String::new();
    helper.stdout.take().context("the helper has no pipe")?.read_to_string(&mut report)?;
    let helper_status = helper.wait()?;

    let (pids, errors): (Vec<_>, Vec<_>) = report.lines().partition(|line| line.parse::<i32>().is_ok());
    match pids.first().and_then(|pid| Pid::from_raw(pid.parse().ok()?)) {
        Some(pid) if errors.is_empty() => Ok(Sandboxed { pid, _tether: Tether::new(pid)? }),
        Some(pid) => {
            waitpid(Some(pid), WaitOptions::empty())?;
            bail!("{}", errors.join(" "))
        }
        None if errors.is_empty() => bail!("the sandbox helper ended with {helper_status}"),
        None => bail!("{}", errors.join(" ")),
    }
}

/// Finds out whether this machine can build a level, by building a whole sandbox and running in it.
pub fn probe(level: Level, user: u32, workbench: &Path) -> Result<()> {
    let plan = Plan {
        level,
        program: std::env::current_exe()?,
        arguments: vec![PROBE.into()],
        user,
        folder: None,
        reads: Vec::new(),
        network: false,
        limits: Limits { memory_mb: 64, tasks: 64, open_files: 64, file_size_mb: 1, busy: None },
        workbench: workbench.into(),
    };
    let nothing = || std::fs::File::options().read(true).write(true).open("/dev/null").map(OwnedFd::from);
    let trial = spawn(&plan, &[], nothing()?, nothing()?)?;
    let status = waitpid(Some(trial.pid), WaitOptions::empty())?.map(|(_, status)| status);
    ensure!(status.and_then(|status| status.exit_status()) == Some(0), "a trial program failed in it: {status:?}");
    Ok(())
}
