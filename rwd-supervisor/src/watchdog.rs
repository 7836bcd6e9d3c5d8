//! Stopping a process that has outgrown its limits.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rw_sandbox::{Strain, judge, measure};

use crate::Supervisor;

const ROUND: Duration = Duration::from_millis(500);

impl Supervisor {
    pub async fn watch_limits(self: Arc<Self>) {
        let mut strains = HashMap::<i32, Strain>::new();
        loop {
            let began = Instant::now();
            tokio::time::sleep(ROUND).await;
            let before = std::mem::take(&mut strains);
            let processes = self.processes.matching(|_| true);
            let by_group: HashMap<_, _> = processes.iter().map(|process| (process.pid.as_raw_pid(), process)).collect();
            for (group, usage) in measure(|group| by_group.contains_key(&group)) {
                let limits = by_group[&group].limits;
                let spinning = limits.busy.and_then(|busy| {
                    let strain = before.get(&group).copied().unwrap_or_default().after(began.elapsed(), usage, busy);
                    strains.insert(group, strain);
                    strain.judge(busy)
                });
                if let Some(verdict) = judge(usage, limits).or(spinning) {
                    self.processes.kill(by_group[&group], verdict);
                }
            }
        }
    }
}
