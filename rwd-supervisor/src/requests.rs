//! The operator's socket, and the answers to every request.

use std::os::unix::net::UnixListener;
use std::sync::Arc;

use anyhow::{Context, Result};
use rw_wire::supervisor::*;
use rw_wire::unit::CONTROL_LIMIT;
use rw_wire::{Fd, Handle, Link, Outcome, Peer, Refusal, RefusalKind, ShowKey};

use crate::Supervisor;
use crate::process::Process;

impl Supervisor {
    pub fn answer_callers(self: &Arc<Self>) -> Result<()> {
        for entrance in self.doors.of_service(Peer::Supervisor, |caller| self.uid_of(caller))? {
            tokio::spawn(rw_wire::serve::<SupervisorRequest, _>(entrance, self.clone()));
        }
        let listener = operator_socket(&self.data.root, |path| {
            let _ = std::fs::remove_file(path);
            UnixListener::bind(path)
        });
        let listener = listener.context("cannot make the operator's socket")?;
        listener.set_nonblocking(true)?;
        let (listener, supervisor) = (tokio::net::UnixListener::from_std(listener)?, self.clone());
        tokio::spawn(async move {
            loop {
                if let Err(error) = supervisor.greet_operator(&listener).await {
                    supervisor.log.say(&format!("at the operator's socket: {error:#}"));
                    tokio::time::sleep(std::time::Duration::from_millis(100)).await;
                }
            }
        });
        Ok(())
    }

    async fn greet_operator(&self, listener: &tokio::net::UnixListener) -> Result<()> {
        let (stream, _) = listener.accept().await?;
        let uid = stream.peer_cred()?.uid();
        anyhow::ensure!(uid == self.uid_of(Peer::Operator), "UID {uid} is not the user we run as");
        let mut link = Link::<OperatorDoors, ()>::new(Fd(stream.into_std()?.into()), CONTROL_LIMIT)?;
        Ok(link.send(&self.doors.of_caller(Peer::Operator)?).await?)
    }

    async fn start_or_refuse(self: Arc<Self>, show: ShowKey, task: Option<&'static str>) -> Outcome<Started> {
        self.start_for_show(show, task).await.map_err(|error| self.refusal(error))
    }

    /// The cause goes to the log, since it may name paths and limits that are the operator's business.
    fn refusal(&self, error: anyhow::Error) -> Refusal {
        self.log.say(&format!("{error:#}"));
        Refusal::unavailable("The show could not be opened. The service's log says why.")
    }
}

impl Handle<GetStatus> for Supervisor {
    async fn handle(self: Arc<Self>, _: GetStatus) -> Outcome<Status> {
        let mut processes = self.processes.matching(|_| true);
        processes.sort_by(|a, b| a.name.cmp(&b.name));
        let usage = rw_sandbox::measure(|group| processes.iter().any(|process| process.pid.as_raw_pid() == group));
        let memory = |process: &Process| usage.get(&process.pid.as_raw_pid()).map_or(0, |usage| usage.memory);

        let services = self.services.iter().map(|service| {
            let process = processes.iter().find(|process| process.unit == service.name);
            let record = service.record.borrow().clone();
            UnitStatus {
                name: service.name.to_string(),
                pid: process.map(|process| process.pid.as_raw_pid()),
                uid: self.uid_of(service.name),
                state: record.state,
                restarts: record.restarts,
                memory: process.map_or(0, |process| memory(process)),
                error: record.error,
            }
        });
        let instances = processes.iter().filter(|process| matches!(process.unit, Peer::Show | Peer::Job));
        let instances = instances.map(|process| UnitStatus {
            name: process.name.clone(),
            pid: Some(process.pid.as_raw_pid()),
            uid: process.uid,
            state: if process.is_ready() { UnitState::Running } else { UnitState::Starting },
            restarts: 0,
            memory: memory(process),
            error: None,
        });
        Ok(Status {
            isolation: self.level.to_string(),
            held_back_by: self.held_back_by.clone(),
            address: self.site.address,
            metrics: self.site.metrics,
            since: self.since,
            machine: crate::measure::machine()?,
            units: services.chain(instances).collect(),
        })
    }
}

impl Handle<Restart> for Supervisor {
    async fn handle(self: Arc<Self>, Restart { unit }: Restart) -> Outcome<()> {
        let name = unit.strip_prefix("rwd-").unwrap_or(&unit);
        if let Some(service) = self.services.iter().find(|service| service.name.to_string() == name) {
            let failed = |error| RefusalKind::Unavailable.because("unit_failed", format!("{name} {error}"));
            return service.restart().await.map_err(failed);
        }
        let process = self.processes.matching(|process| process.name == name).pop();
        process
            .ok_or_else(|| Refusal::not_found(format!("No unit is called {unit}. `rwctl status` lists them.")))?
            .stop()
            .await;
        Ok(())
    }
}

impl Handle<ReadLog> for Supervisor {
    async fn handle(self: Arc<Self>, wanted: ReadLog) -> Outcome<Vec<LogLine>> {
        Ok(self.log.read(&wanted))
    }
}

impl Handle<CheckFolders> for Supervisor {
    async fn handle(self: Arc<Self>, _: CheckFolders) -> Outcome<Vec<String>> {
        Ok(self.data.check(&self.units))
    }
}

impl Handle<StartDaemon> for Supervisor {
    async fn handle(self: Arc<Self>, StartDaemon(show): StartDaemon) -> Outcome<Started> {
        self.start_or_refuse(show, None).await
    }
}

impl Handle<StartJob> for Supervisor {
    async fn handle(self: Arc<Self>, StartJob(show, task): StartJob) -> Outcome<Started> {
        let (name, fills) = match task {
            Task::Init => ("init", true),
            Task::Unpack => ("unpack", true),
            Task::Pack => ("pack", false),
        };
        if fills {
            self.data.make_show(&show).map_err(|error| self.refusal(error))?;
        }
        self.start_or_refuse(show, Some(name)).await
    }
}

impl Handle<StartRender> for Supervisor {
    async fn handle(self: Arc<Self>, StartRender(show, render): StartRender) -> Outcome<Started> {
        let name = format!("job@{show}/render-{render}");
        self.start_named(name, show, Some("render")).await.map_err(|error| self.refusal(error))
    }
}

impl Handle<ReadMachine> for Supervisor {
    async fn handle(self: Arc<Self>, _: ReadMachine) -> Outcome<Machine> {
        Ok(crate::measure::machine()?)
    }
}

impl Handle<StartVoicing> for Supervisor {
    async fn handle(self: Arc<Self>, StartVoicing(show): StartVoicing) -> Outcome<Started> {
        self.start_or_refuse(show, Some("voice")).await
    }
}

impl Handle<DiscardShow> for Supervisor {
    async fn handle(self: Arc<Self>, DiscardShow(show): DiscardShow) -> Outcome<()> {
        let hold = self.hold_folders().await?;
        self.processes.stop_all(|process| process.show.as_ref() == Some(&show)).await;
        self.data.discard_show(&show).map_err(|error| self.refusal(error.into()))?;
        drop(hold);
        self.empty_trash().await;
        Ok(())
    }
}

impl Handle<MoveShow> for Supervisor {
    async fn handle(self: Arc<Self>, MoveShow { from, to }: MoveShow) -> Outcome<()> {
        let _hold = self.hold_folders().await?;
        self.processes.stop_all(|process| process.show.as_ref() == Some(&from)).await;
        self.data.move_show(&from, &to.folder(&self.data.root)).map_err(|error| self.refusal(error.into()))
    }
}

impl Handle<MeasureShow> for Supervisor {
    async fn handle(self: Arc<Self>, MeasureShow(show): MeasureShow) -> Outcome<Size> {
        let folder = show.folder(&self.data.root);
        Ok(tokio::task::spawn_blocking(move || crate::measure::size_of(&folder)).await?)
    }
}
