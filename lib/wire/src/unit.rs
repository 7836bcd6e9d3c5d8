//! What the supervisor says to a process it starts, and that process's side of it.
//!
//! Standard input is a socket to the supervisor. Its first frame holds everything the process is
//! given, secrets included; the process answers once it is ready, and stops when the socket closes.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tracing_subscriber::filter::filter_fn;
use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::prelude::*;

use crate::{Client, Entrance, Fd, Link, Peer, Protocol, Receiver, Route, Secret, Sender};

pub const CONTROL_LIMIT: usize = 256 * 1024;
/// Where a sandboxed process looks for programs.
pub const PATH: &str = "/usr/local/bin:/usr/bin:/bin";

#[derive(Debug, Serialize, Deserialize)]
pub enum ToUnit {
    Boot(Box<Boot>),
    Health(Health),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Ready;

#[derive(Debug, Serialize, Deserialize)]
pub struct Boot {
    pub site: Site,
    /// The one folder it may write to.
    pub folder: Option<PathBuf>,
    pub settings: BTreeMap<String, String>,
    pub secrets: BTreeMap<String, Secret>,
    pub entrances: Vec<Entrance>,
    /// To the services it may call.
    pub doors: BTreeMap<Peer, Fd>,
    /// The HTTP port for the web front; for a show's daemon or job, a link to whoever asked for it.
    pub socket: Option<Fd>,
    /// The port for metrics, which goes with the HTTP port.
    pub metrics: Option<Fd>,
}

/// What holds for the whole appliance.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Site {
    pub data: PathBuf,
    pub address: SocketAddr,
    pub metrics: Option<SocketAddr>,
    pub dev: bool,
    pub mail_to_log: bool,
}

impl Site {
    /// With `--dev`, the owner who exists from the start, and the code that always works.
    pub const DEV_OWNER: &str = "owner@example.test";
    pub const DEV_CODE: &str = "000000";
}

pub fn models_folder(data: &Path) -> PathBuf {
    data.join("cache/models")
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// Whether every service is ready.
    pub ok: bool,
    pub daemons: usize,
}

/// A running process's view of the supervisor.
pub struct Unit {
    pub boot: Boot,
    /// Closes when the process should stop.
    pub health: watch::Receiver<Health>,
    control: Sender<Ready>,
}

impl Unit {
    /// A variable that the unit file lists, unless it is unset or blank.
    pub fn setting(&self, name: &str) -> Option<&str> {
        self.boot.settings.get(name).map(String::as_str)
    }

    pub fn switch(&self, name: &str) -> Result<bool> {
        self.setting(name).map_or(Some(false), switch).with_context(|| format!("{name} must be 1 or 0"))
    }

    pub fn wants_natural_voices(&self) -> Result<bool> {
        match self.setting("REELWRIGHT_VOICES") {
            None | Some("natural") => Ok(true),
            Some("draft") => Ok(false),
            Some(other) => bail!("REELWRIGHT_VOICES must be natural or draft, not {other:?}"),
        }
    }

    /// The longest Show Pack that may be uploaded, in bytes.
    pub fn upload_limit(&self) -> Result<u64> {
        let megabytes =
            self.setting("MAX_UPLOAD_MB").map_or(Some(256), |text| text.parse::<u32>().ok().filter(|size| *size > 0));
        Ok(u64::from(megabytes.context("MAX_UPLOAD_MB must be a whole number of megabytes, 1 or more")?) << 20)
    }

    pub fn secret(&self, name: &str) -> Option<&Secret> {
        self.boot.secrets.get(name)
    }

    pub fn folder(&self) -> Result<&Path> {
        self.boot.folder.as_deref().context("its unit file gives it no folder")
    }

    pub fn socket(&mut self) -> Result<Fd> {
        self.boot.socket.take().context("the supervisor passed it no socket")
    }

    pub fn client<P: Protocol>(&mut self) -> Result<Client<P>> {
        let door = self.boot.doors.remove(&P::SERVICE);
        Ok(Client::new(door.with_context(|| format!("its unit file does not let it call {}", P::SERVICE))?)?)
    }

    /// Starts answering all its callers.
    pub fn serve<P: Route<S>, S: Send + Sync + 'static>(&mut self, service: &Arc<S>) {
        for entrance in self.boot.entrances.drain(..) {
            tokio::spawn(crate::serve::<P, S>(entrance, service.clone()));
        }
    }

    pub async fn ready(&mut self) -> Result<()> {
        Ok(self.control.send(&Ready).await?)
    }

    pub async fn told_to_stop(&mut self) {
        while self.health.changed().await.is_ok() {}
    }
}

/// Reads a variable's value as on or off.
pub fn switch(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "0" | "false" | "no" | "off" => Some(false),
        "1" | "true" | "yes" | "on" => Some(true),
        _ => None,
    }
}

/// Bare lines: the supervisor's log adds the time and the unit.
pub fn log_to(output: impl for<'a> MakeWriter<'a> + Send + Sync + 'static) {
    let lines = tracing_subscriber::fmt().without_time().with_target(false).with_level(false).with_writer(output);
    // The queue says in its own words how it stands with NATS.
    lines.finish().with(filter_fn(|about| !about.target().starts_with("async_nats"))).init();
}

/// The `main` of every supervised process. An error is its last line, which the supervisor reports.
pub fn run(main: impl AsyncFnOnce(Unit) -> Result<()>) -> ExitCode {
    log_to(std::io::stdout);
    let outcome =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Into::into).and_then(|runtime| {
            let outcome = runtime.block_on(async { main(join().await?).await });
            runtime.shutdown_background();
            outcome
        });
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}", format!("{error:#}").replace('\n', " "));
            ExitCode::FAILURE
        }
    }
}

async fn join() -> Result<Unit> {
    let control = Fd(std::io::stdin().as_fd().try_clone_to_owned()?);
    if rustix::net::sockopt::socket_type(&control).is_err() {
        bail!("this program is part of the Reelwright appliance: start it with rwd-supervisor");
    }
    // Programs that this one starts must not inherit the socket.
    rustix::stdio::dup2_stdin(std::fs::File::open("/dev/null")?)?;
    let Link { sender, mut receiver } = Link::new(control, CONTROL_LIMIT)?;
    let ToUnit::Boot(boot) = receiver.receive().await? else {
        bail!("the supervisor did not begin with a boot message")
    };
    if let Some(scratch) = std::env::var_os("TMPDIR") {
        std::fs::create_dir_all(scratch).context("cannot make its scratch folder")?;
    }
    let (news, health) = watch::channel(Health::default());
    // The first process of a PID namespace ignores any signal it has no handler for.
    let mut terminate = signal(SignalKind::terminate())?;
    tokio::spawn(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            () = follow(receiver, news) => {}
        }
    });
    Ok(Unit { boot: *boot, health, control: sender })
}

async fn follow(mut control: Receiver<ToUnit>, news: watch::Sender<Health>) {
    while let Ok(ToUnit::Health(health)) = control.receive().await {
        news.send_replace(health);
    }
}
