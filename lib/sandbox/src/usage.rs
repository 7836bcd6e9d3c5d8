//! The limits that no rlimit can hold: memory, spinning, and tasks where the UID is shared.

use std::collections::HashMap;
use std::time::Duration;

use crate::{Busy, Limits};

/// What one process group holds.
#[derive(Default, Clone, Copy)]
pub struct Usage {
    pub memory: u64,
    tasks: u64,
    processor_time: Duration,
}

/// Processor time that a group has used beyond its share. Quiet pays it off, so only endless work adds up.
#[derive(Default, Clone, Copy)]
pub struct Strain {
    processor_time: Duration,
    excess: Duration,
}

impl Strain {
    pub fn after(self, elapsed: Duration, Usage { processor_time, .. }: Usage, busy: Busy) -> Strain {
        let used = processor_time.saturating_sub(self.processor_time);
        Strain { processor_time, excess: (self.excess + used).saturating_sub(elapsed * busy.beyond_percent / 100) }
    }

    /// Why it must be stopped, if it must.
    pub fn judge(self, busy: Busy) -> Option<String> {
        let limit = Duration::from_secs(busy.seconds);
        (self.excess > limit).then(|| "was stopped for keeping the processor busy without rest".into())
    }
}

/// Usage by process group, which for a sandbox is its first process's PID.
pub fn measure(is_ours: impl Fn(i32) -> bool) -> HashMap<i32, Usage> {
    let mut groups = HashMap::<i32, Usage>::new();
    for process in procfs::process::all_processes().into_iter().flatten().flatten() {
        if let Ok(stat) = process.stat()
            && is_ours(stat.pgrp)
            && let Ok(status) = process.status()
        {
            // Pages of files, such as a library's, can be dropped at any time, so they are not charged.
            let kilobytes: u64 = [status.rssanon, status.rssshmem, status.vmswap].into_iter().flatten().sum();
            let usage = groups.entry(stat.pgrp).or_default();
            usage.memory += kilobytes << 10;
            usage.tasks += status.threads;
            let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
            usage.processor_time += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        }
    }
    groups
}

/// Why it must be stopped, if it must.
pub fn judge(usage: Usage, limits: Limits) -> Option<String> {
    if usage.memory > limits.memory_mb << 20 {
        Some(format!("was stopped for using more than {} MB of memory", limits.memory_mb))
    } else if usage.tasks > limits.tasks {
        Some(format!("was stopped for running more than {} tasks", limits.tasks))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second in which it is stopped, if it works for so many seconds of every hundred.
    fn stopped_at(busy: u64) -> Option<u64> {
        let limit = Busy { seconds: 60, beyond_percent: 50 };
        let (mut strain, mut usage) = (Strain::default(), Usage::default());
        (0..100_000).find(|second| {
            usage.processor_time += Duration::from_secs((second % 100 < busy).into());
            strain = strain.after(Duration::from_secs(1), usage, limit);
            strain.judge(limit).is_some()
        })
    }

    #[test]
    fn spinning_is_stopped_and_bursts_of_work_are_not() {
        assert_eq!((stopped_at(100), stopped_at(50)), (Some(120), None));
    }
}
