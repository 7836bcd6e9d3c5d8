//! What the kernel says of the processes that a scenario has started.

use std::fs;
use std::os::unix::fs::FileExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};
use tempfile::NamedTempFile;

use super::{wait_for, wait_until};

pub fn signal(pid: i32, signal: Signal) {
    rustix::process::kill_process(Pid::from_raw(pid).unwrap(), signal).unwrap();
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Process(pub i32);

impl Process {
    pub fn file(self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(format!("/proc/{}/{name}", self.0)).unwrap_or_default()).into()
    }

    /// The first word after `field` in its status.
    pub fn status(self, field: &str) -> Option<String> {
        let status = self.file("status");
        let line = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
        line.split_whitespace().next().map(Into::into)
    }

    /// All that it can write to. Only root may read it.
    pub fn memory(self) -> Vec<u8> {
        let (memory, maps) = (fs::File::open(format!("/proc/{}/mem", self.0)).unwrap(), self.file("maps"));
        let read = |line: &str| {
            let (start, end) = line.split_once(" rw")?.0.split_once('-')?;
            let [start, end] = [start, end].map(|address| u64::from_str_radix(address, 16).unwrap());
            let mut bytes = vec![0; (end - start) as usize];
            memory.read_exact_at(&mut bytes, start).ok().map(|()| bytes)
        };
        maps.lines().filter_map(read).collect::<Vec<_>>().concat()
    }

    pub fn is_alive(self) -> bool {
        self.status("State").is_some_and(|state| state != "Z")
    }

    pub fn children(self) -> Vec<Process> {
        let own = self.file(&format!("task/{}/children", self.0));
        own.split_whitespace().map(|pid| Process(pid.parse().unwrap())).collect()
    }

    /// It, and everything it has started.
    pub fn group(self) -> Vec<Process> {
        let all = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        all.map(Process)
            .filter(|other| other.status("NSpgid") == Some(self.0.to_string()) && other.is_alive())
            .collect()
    }
}

/// A program that runs beside the appliance, until this is dropped.
pub struct Program {
    child: Child,
    log: NamedTempFile,
}

impl Program {
    pub fn start(command: &mut Command) -> Program {
        let log = NamedTempFile::new().unwrap();
        let output = || log.as_file().try_clone().unwrap();
        Program { child: command.stdin(Stdio::null()).stdout(output()).stderr(output()).spawn().unwrap(), log }
    }

    /// `reelwright`, with an empty environment, and without any natural voices that this machine has.
    pub fn reelwright(arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reelwright"));
        command.env_clear().env("XDG_CACHE_HOME", "/nonexistent").args(arguments);
        command
    }

    pub fn process(&self) -> Process {
        Process(self.child.id() as i32)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    #[track_caller]
    pub fn wait_for_log(&self, words: &str) {
        wait_until(&format!("{words:?} in a program's log"), || self.log().contains(words));
    }

    /// Waits for it to end by itself, and fails with its log if it did not end well.
    pub fn ending(mut self) -> Result<String, String> {
        let status = wait_for("a program to end", || self.child.try_wait().unwrap());
        if status.success() { Ok(self.log()) } else { Err(self.log()) }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("a program's log:\n{}", self.log());
        }
        if self.child.try_wait().unwrap().is_none() {
            signal(self.process().0, Signal::TERM);
            signal(self.process().0, Signal::CONT);
            let patience = Instant::now() + Duration::from_secs(10);
            while self.child.try_wait().unwrap().is_none() && Instant::now() < patience {
                std::thread::sleep(Duration::from_millis(20));
            }
            self.child.kill().unwrap();
        }
    }
}
