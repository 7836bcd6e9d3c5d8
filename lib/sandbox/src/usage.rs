//! The limits that no rlimit can hold: memory, and tasks where the UID is shared.

use std::collections::HashMap;

use crate::Limits;

/// What one process group holds.
#[derive(Default, Clone, Copy)]
pub struct Usage {
    pub memory: u64,
    tasks: u64,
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
