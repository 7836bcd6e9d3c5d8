//! `rwd-supervisor`: starts every other process in its sandbox, and keeps it running.
//!
//! Runs as root. Called by `rwd-auth`, `rwd-render` and the operator, with checked names only: it
//! never speaks to the network and never opens a file inside a show. A fault here is a fault of
//! the whole machine, so it stays small. Everything runs on one thread, because the kernel ties a
//! child's life to the thread that started it.

mod doors;
mod folders;
mod isolation;
mod keep;
mod log;
mod measure;
mod options;
mod process;
mod requests;
mod services;
mod shows;
mod uids;
mod units;
mod variables;
mod watchdog;

use std::net::{SocketAddr, TcpListener};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use rw_sandbox::Level;
use rw_wire::Fd;
use rw_wire::unit::Site;
use tokio::signal::unix::{SignalKind, signal};

use crate::doors::Doors;
use crate::folders::DataFolder;
use crate::log::Log;
use crate::options::Options;
use crate::process::Processes;
use crate::services::Service;
use crate::units::Units;
use crate::variables::Variables;

struct Supervisor {
    site: Site,
    level: Level,
    held_back_by: Option<String>,
    units: Units,
    variables: Variables,
    data: DataFolder,
    doors: Doors,
    listener: Fd,
    metrics_listener: Option<Fd>,
    since: jiff::Timestamp,
    log: Arc<Log>,
    processes: Processes,
    folders_in_place: Arc<tokio::sync::Mutex<()>>,
    /// In start order.
    services: Vec<Arc<Service>>,
}

pub fn main() -> ExitCode {
    if let Some(code) = rw_sandbox::run_helper() {
        return code;
    }
    let run = |options| {
        let supervisor = Arc::new(Supervisor::prepare(options)?);
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(supervisor.run())
    };
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("rwd-supervisor: {error:#}");
            ExitCode::FAILURE
        }
    }
}

impl Supervisor {
    /// Everything that can be refused before a process is started.
    fn prepare(options: Options) -> Result<Supervisor> {
        let units = Units::load(options.units.as_deref())?;
        let variables = Variables::read(&units, |name| std::env::var(name))?;
        options.check(&variables)?;
        prepare_own_process()?;

        keep::ensure_usable(&options.data)?;
        let mut data = DataFolder::claim(&options.data)?;
        let (level, held_back_by) = isolation::choose(&options, &data.run())?;
        data.lay_out(level, options.uid_range, &units)?;
        let variables = if options.dev { variables.with_sealing_secret(&data.dev_secret())? } else { variables };

        let (listener, address) = listen(SocketAddr::new(options.listen, options.port))?;
        let (metrics_listener, metrics) = options.metrics.map(listen).transpose()?.unzip();
        Ok(Supervisor {
            site: Site {
                data: data.root.clone(),
                address,
                metrics,
                dev: options.dev,
                mail_to_log: options.dev || options.dev_mail,
            },
            level,
            held_back_by,
            doors: Doors::make(&units)?,
            listener,
            metrics_listener,
            since: jiff::Timestamp::now(),
            log: Arc::new(Log::new(variables.secret_values())),
            processes: Processes::default(),
            folders_in_place: Arc::default(),
            services: units.services.iter().map(|unit| Arc::new(Service::new(unit.name))).collect(),
            units,
            variables,
            data,
        })
    }

    async fn run(self: Arc<Self>) -> Result<()> {
        let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        rw_wire::unit::log_to(self.log.clone());
        tokio::spawn(self.clone().reap(signal(SignalKind::child())?));
        tokio::spawn(self.clone().watch_limits());
        self.answer_callers()?;
        self.log.say(&format!("isolation: {}", self.level));

        let work = async {
            self.unpack_arrivals().await?;
            self.start_services().await?;
            self.log.say("every service is ready");
            self.empty_trash().await;
            std::future::pending().await
        };
        let outcome = tokio::select! {
            failure = work => failure,
            _ = terminate.recv() => Ok(()),
            _ = interrupt.recv() => Ok(()),
        };
        self.stop_services().await;
        self.processes.stop_all(|_| true).await;
        self.log.say("stopped");
        outcome
    }
}

fn listen(address: SocketAddr) -> Result<(Fd, SocketAddr)> {
    let listener = TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
    rustix::net::listen(&listener, 4096)?;
    let bound = listener.local_addr()?;
    Ok((Fd(listener.into()), bound))
}

fn prepare_own_process() -> Result<()> {
    use rustix::process::{self, DumpableBehavior, Resource, Rlimit};
    process::umask(rustix::fs::Mode::from_raw_mode(0o077));
    // Secrets stay in our environment for good, so no other process of our user may read it.
    process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    process::set_child_subreaper(Some(process::getpid()))?;
    let most = process::getrlimit(Resource::Nofile).maximum;
    Ok(process::setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most })?)
}
