//! Stopping a process that has outgrown its limits.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rw_sandbox::{judge, measure};

use crate::Supervisor;

const ROUND: Duration = Duration::from_millis(500);

impl Supervisor {
    pub async fn watch_limits(self: Arc<Self>) {
        loop {
            tokio::time::sleep(ROUND).await;
            let processes = self.processes.matching(|_| true);
            let by_group: HashMap<_, _> = processes.iter().map(|process| (process.pid.as_raw_pid(), process)).collect();
            for (group, usage) in measure(|group| by_group.contains_key(&group)) {
                if let Some(verdict) = judge(usage, by_group[&group].limits) {
                    self.processes.kill(by_group[&group], verdict);
                }
            }
        }
    }
}
