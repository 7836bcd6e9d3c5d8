//! Keeping the services running.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rw_wire::Peer;
use rw_wire::supervisor::UnitState;
use tokio::sync::{Notify, watch};

use crate::Supervisor;
use crate::process::{Instance, Process};
use crate::units::RestartPolicy;

const SHORTEST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// A service that ran this long is forgiven its earlier crashes.
const STEADY: Duration = Duration::from_secs(10);

fn wait_before_restart(last_wait: Duration, ran_for: Duration) -> Duration {
    if ran_for >= STEADY { SHORTEST_WAIT } else { (last_wait * 2).clamp(SHORTEST_WAIT, LONGEST_WAIT) }
}

pub struct Service {
    pub name: Peer,
    pub record: watch::Sender<Record>,
    restart_asked: Notify,
    retired: watch::Sender<bool>,
}

#[derive(Clone)]
pub struct Record {
    pub state: UnitState,
    pub restarts: u32,
    pub error: Option<String>,
}

impl Service {
    pub fn new(name: Peer) -> Service {
        let record = watch::Sender::new(Record { state: UnitState::Starting, restarts: 0, error: None });
        Service { name, record, restart_asked: Notify::new(), retired: watch::Sender::new(false) }
    }

    /// Waits until it is ready again, or fails with its error.
    pub async fn restart(&self) -> Result<(), String> {
        let mut record = self.record.subscribe();
        let before = record.borrow().restarts;
        self.restart_asked.notify_one();
        match record.wait_for(|now| now.restarts > before && now.state != UnitState::Starting).await.as_deref() {
            Ok(Record { state: UnitState::Waiting | UnitState::Stopped, error: Some(error), .. }) => Err(error.clone()),
            _ => Ok(()),
        }
    }
}

impl Supervisor {
    /// One at a time, each ready before the next. A failure now is a mistake to mend, so it is not retried.
    pub async fn start_services(self: &Arc<Self>) -> Result<()> {
        for service in &self.services {
            let process =
                self.start(service).await.with_context(|| format!("the unit {} could not start", service.name))?;
            let (supervisor, service) = (self.clone(), service.clone());
            tokio::spawn(async move {
                let mut retired = service.retired.subscribe();
                tokio::select! {
                    biased;
                    _ = retired.wait_for(|retired| *retired) => {}
                    () = supervisor.keep(&service, process) => {}
                }
            });
        }
        Ok(())
    }

    pub async fn stop_services(&self) {
        self.services.iter().for_each(|service| service.retired.send_modify(|retired| *retired = true));
        for service in self.services.iter().rev() {
            self.processes.stop_all(|process| process.unit == service.name).await;
        }
    }

    async fn start(self: &Arc<Self>, service: &Service) -> Result<Arc<Process>> {
        let unit = self.units.service(service.name).context("it has no unit file")?;
        let instance = Instance {
            name: unit.name.to_string(),
            uid: self.data.service_uid(unit),
            folder: unit.file.folder.as_ref().map(|folder| self.data.root.join(folder)),
            show: None,
            task: None,
            socket: unit.file.listens.then(|| self.listener.try_clone()).transpose()?,
        };
        let process = self.launch(unit, instance)?;
        process.ready().await.map_err(|how| anyhow!("it {how}"))?;
        service.record.send_modify(|record| record.state = UnitState::Running);
        Ok(process)
    }

    async fn keep(self: &Arc<Self>, service: &Service, first: Arc<Process>) {
        let always = self.units.service(service.name).is_some_and(|unit| unit.file.restart == RestartPolicy::Always);
        let (mut attempt, mut wait) = (Ok(first), Duration::ZERO);
        loop {
            let since = Instant::now();
            let error = match attempt {
                Err(error) => Some(format!("could not start: {error:#}")),
                Ok(process) => tokio::select! {
                    how = process.ended() => Some(how),
                    () = service.restart_asked.notified() => {
                        self.log.say(&format!("restarting {}, as the operator asked", service.name));
                        process.stop().await;
                        None
                    }
                },
            };
            if let Some(error) = error {
                wait = wait_before_restart(wait, since.elapsed());
                let next = if always { format!("starting it again in {wait:?}") } else { "leaving it stopped".into() };
                self.log.say(&format!("{} {error}; {next}", service.name));
                let state = if always { UnitState::Waiting } else { UnitState::Stopped };
                service.record.send_modify(|record| (record.state, record.error) = (state, Some(error)));
                tokio::select! {
                    () = tokio::time::sleep(wait), if always => {}
                    () = service.restart_asked.notified() => {}
                }
            }
            service
                .record
                .send_modify(|record| (record.state, record.restarts) = (UnitState::Starting, record.restarts + 1));
            attempt = self.start(service).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_to_a_ceiling_and_reset_after_a_steady_run() {
        let crash_at_once = |wait: &Duration| Some(wait_before_restart(*wait, Duration::ZERO));
        let waits = std::iter::successors(Some(Duration::ZERO), crash_at_once).skip(1).take(9);
        let waits: Vec<_> = waits.map(|wait| wait.as_millis()).collect();
        assert_eq!(waits, [100, 200, 400, 800, 1600, 3200, 6400, 10_000, 10_000]);
        assert_eq!(wait_before_restart(LONGEST_WAIT, STEADY), SHORTEST_WAIT);
    }
}
