//! One process's life: launched in its sandbox, booted, watched, stopped and reaped.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use anyhow::Result;
use rustix::process::{Pid, Signal, WaitOptions, WaitStatus};
use rw_sandbox::{Limits, Plan, Sandboxed};
use rw_wire::unit::{Boot, CONTROL_LIMIT, Health, PATH, Ready, ToUnit};
use rw_wire::{Fd, Link, LinkError, Peer, ShowKey};
use tokio::net::unix::pipe;
use tokio::sync::{Notify, oneshot, watch};
use tokio::time::timeout;

use crate::Supervisor;
use crate::units::Unit;

const TIME_TO_START: Duration = Duration::from_secs(60);
const TIME_TO_STOP: Duration = Duration::from_secs(2);
/// Keeps a show from flooding the log.
const SHOW_LOG_PAUSE: Duration = Duration::from_millis(5);

/// What sets one process apart from another of the same unit.
pub struct Instance {
    pub name: String,
    pub uid: u32,
    pub folder: Option<PathBuf>,
    pub show: Option<ShowKey>,
    pub task: Option<&'static str>,
    pub socket: Option<Fd>,
}

pub struct Process {
    pub name: String,
    pub unit: Peer,
    pub show: Option<ShowKey>,
    pub pid: Pid,
    pub uid: u32,
    pub limits: Limits,
    phase: watch::Sender<Phase>,
    told_to_stop: Notify,
    /// Why we killed it.
    verdict: OnceLock<String>,
}

#[derive(Clone, PartialEq)]
enum Phase {
    Starting,
    Ready,
    Ended(String),
}

impl Process {
    pub fn is_ready(&self) -> bool {
        *self.phase.borrow() == Phase::Ready
    }

    /// Fails with how it ended, if it ends first.
    pub async fn ready(&self) -> Result<(), String> {
        match self.phase.subscribe().wait_for(|phase| *phase != Phase::Starting).await.as_deref() {
            Ok(Phase::Ended(how)) => Err(how.clone()),
            _ => Ok(()),
        }
    }

    pub async fn ended(&self) -> String {
        match self.phase.subscribe().wait_for(|phase| matches!(phase, Phase::Ended(_))).await.as_deref() {
            Ok(Phase::Ended(how)) => how.clone(),
            _ => String::new(),
        }
    }

    pub async fn stop(&self) {
        self.told_to_stop.notify_one();
        self.ended().await;
    }
}

/// The processes that have not been reaped, whose PIDs are therefore still theirs.
#[derive(Default)]
pub struct Processes {
    living: Mutex<HashMap<Pid, Living>>,
    health: watch::Sender<Health>,
}

type Living = (Arc<Process>, oneshot::Sender<WaitStatus>);

impl Processes {
    fn living(&self) -> MutexGuard<'_, HashMap<Pid, Living>> {
        self.living.lock().expect("no panic holds this lock")
    }

    pub fn matching(&self, wanted: impl Fn(&Process) -> bool) -> Vec<Arc<Process>> {
        self.living().values().map(|(process, _)| process).filter(|process| wanted(process)).cloned().collect()
    }

    /// Returns only when none is left, so the caller may then start another in its place.
    pub async fn stop_all(&self, wanted: impl Fn(&Process) -> bool) {
        while let stopping @ [_, ..] = &self.matching(&wanted)[..] {
            stopping.iter().for_each(|process| process.told_to_stop.notify_one());
            for process in stopping {
                process.ended().await;
            }
        }
    }

    pub fn kill(&self, process: &Process, verdict: String) {
        if self.living().contains_key(&process.pid) {
            process.verdict.get_or_init(|| verdict);
            let _ = rustix::process::kill_process_group(process.pid, Signal::KILL);
        }
    }
}

impl Supervisor {
    pub fn launch(self: &Arc<Self>, unit: &Unit, instance: Instance) -> Result<Arc<Process>> {
        let Instance { name, uid, folder, show, task, socket } = instance;
        let file = &unit.file;
        let read_path = |read: &String| match read.strip_prefix('$') {
            Some(variable) => self.variables.get(variable).map(PathBuf::from),
            None => Some(self.data.root.join(read)),
        };
        let plan = Plan {
            level: self.level,
            program: std::env::current_exe()?.with_file_name("").join(&file.program),
            arguments: task.into_iter().map(Into::into).collect(),
            user: uid,
            folder: folder.clone(),
            reads: file.reads.iter().filter_map(read_path).collect(),
            network: file.network,
            limits: file.limits,
            workbench: self.data.run(),
        };
        let mut environment = vec![("PATH".to_owned(), OsString::from(PATH))];
        environment
            .extend(self.variables.settings(&file.environment).into_iter().map(|(name, value)| (name, value.into())));
        if let Some((folder, scratch)) = folder.as_ref().zip(file.scratch.as_ref()) {
            environment.extend(["HOME", "TMPDIR"].map(|name| (name.into(), folder.join(scratch).into())));
        }
        let boot = Boot {
            site: self.site.clone(),
            folder,
            settings: self.variables.settings(&file.settings),
            secrets: self.variables.secrets(&file.secrets),
            entrances: self.doors.of_service(unit.name, |caller| self.uid_of(caller))?,
            doors: self.doors.of_caller(unit.name)?,
            socket,
            metrics: self.metrics_listener.as_ref().filter(|_| file.listens).map(Fd::try_clone).transpose()?,
        };

        let (control, input) = Fd::pair()?;
        let (output, output_writer) = std::io::pipe()?;
        let (control, output) = (Link::new(control, CONTROL_LIMIT)?, pipe::Receiver::from_owned_fd(output.into())?);
        let sandboxed = rw_sandbox::spawn(&plan, &environment, input.0, output_writer.into())?;
        let process = Arc::new(Process {
            name,
            unit: unit.name,
            show,
            pid: sandboxed.pid,
            uid,
            limits: file.limits,
            phase: watch::Sender::new(Phase::Starting),
            told_to_stop: Notify::new(),
            verdict: OnceLock::new(),
        });
        let (reaped, exit) = oneshot::channel();
        self.processes.living().insert(process.pid, (process.clone(), reaped));
        tokio::spawn(self.clone().control(process.clone(), control, boot));
        tokio::spawn(self.clone().attend(process.clone(), sandboxed, output, exit));
        Ok(process)
    }

    pub fn uid_of(&self, caller: Peer) -> u32 {
        self.units.service(caller).map_or(crate::folders::own_uid(), |unit| self.data.service_uid(unit))
    }

    /// Boots the process and keeps it informed. Closing the link is how it is told to stop.
    async fn control(self: Arc<Self>, process: Arc<Process>, mut link: Link<ToUnit, Ready>, boot: Boot) {
        let converse = async {
            link.send(&ToUnit::Boot(Box::new(boot))).await?;
            let Ok(ready) = timeout(TIME_TO_START, link.receive()).await else {
                self.processes.kill(&process, format!("was not ready after {} seconds", TIME_TO_START.as_secs()));
                return Ok(());
            };
            ready?;
            if *process.phase.borrow() == Phase::Starting {
                process.phase.send_replace(Phase::Ready);
            }
            self.publish_health();
            let mut health = self.processes.health.subscribe();
            health.mark_changed();
            while process.show.is_none() && health.changed().await.is_ok() {
                let news = ToUnit::Health(*health.borrow_and_update());
                link.send(&news).await?;
            }
            Ok::<(), LinkError>(())
        };
        tokio::select! {
            _ = async { (converse.await, process.ended().await) } => {}
            _ = process.ended() => {}
            () = process.told_to_stop.notified() => {}
        }
        drop(link);
        if timeout(TIME_TO_STOP, process.ended()).await.is_err() {
            self.processes.kill(&process, "did not stop when told to".into());
        }
    }

    /// Logs the process's output, and says how it ended.
    async fn attend(
        self: Arc<Self>,
        process: Arc<Process>,
        sandboxed: Sandboxed,
        output: pipe::Receiver,
        exit: oneshot::Receiver<WaitStatus>,
    ) {
        let (log, name) = (self.log.clone(), process.name.clone());
        let pause = if process.show.is_some() { SHOW_LOG_PAUSE } else { Duration::ZERO };
        let mut logging = tokio::spawn(async move { log.follow(&name, output, pause).await });
        let status = exit.await.ok();
        self.publish_health();
        drop(sandboxed); // This ends whatever it left running.
        let last_line = timeout(TIME_TO_STOP, &mut logging).await.ok().and_then(|line| line.ok()?);
        logging.abort();

        let (code, signal) = status.map_or((None, None), |status| (status.exit_status(), status.terminating_signal()));
        let how = match (process.verdict.get(), signal, code.unwrap_or_default(), last_line) {
            (Some(verdict), ..) => verdict.clone(),
            (_, Some(signal), ..) => format!("was killed by signal {signal}"),
            (_, _, 0, _) => "stopped".into(),
            (_, _, _, Some(line)) => format!("failed: {line}"),
            (_, _, code, None) => format!("failed with status {code}"),
        };
        if process.show.is_some() && code != Some(0) {
            self.log.say(&format!("{} {how}", process.name));
        }
        process.phase.send_replace(Phase::Ended(how));
    }

    /// Reaps every child, and the orphans that come to us.
    pub async fn reap(self: Arc<Self>, mut child_ended: tokio::signal::unix::Signal) {
        while child_ended.recv().await.is_some() {
            while let Ok(Some((pid, status))) = rustix::process::wait(WaitOptions::NOHANG) {
                if let Some((_, reaped)) = self.processes.living().remove(&pid) {
                    let _ = reaped.send(status);
                }
            }
        }
    }

    fn publish_health(&self) {
        let ready = self.processes.matching(Process::is_ready);
        let health = Health {
            ok: self.units.services.iter().all(|unit| ready.iter().any(|process| process.unit == unit.name)),
            daemons: ready.iter().filter(|process| process.unit == Peer::Show).count(),
        };
        self.processes.health.send_if_modified(|old| std::mem::replace(old, health) != health);
    }
}
