//! What the kernel says of the processes that a scenario has started.

use std::fs;
use std::os::unix::fs::FileExt;

use rustix::process::{Pid, Signal};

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

    /// It, and everything it has started.
    pub fn group(self) -> Vec<Process> {
        let all = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        all.map(Process)
            .filter(|other| other.status("NSpgid") == Some(self.0.to_string()) && other.is_alive())
            .collect()
    }
}
