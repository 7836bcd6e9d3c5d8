//! Making lines and chunks for an appliance on another machine: as its `worker`, or as a person's `runner`.

pub mod easel;
pub mod runner;
pub mod worker;

mod sandbox;

use std::cell::Cell;
use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::Result;
use rw_sandbox::Level;
use rw_wire::errand::{Errand, MAX_SLOTS, PULSE, Report};
use tokio::signal::unix::{SignalKind, signal};

use self::sandbox::{Sandbox, Sandboxes};

#[derive(clap::Args)]
struct Machine {
    /// What to call this machine [default: its host name, and for a worker its process id too]
    #[arg(long)]
    name: Option<String>,
    /// How many chunks to draw at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SLOTS)))]
    slots: Option<u32>,
    /// full, uid, rootless, landlock or none [default: the strongest that this machine can build]
    #[arg(long, value_name = "LEVEL")]
    isolation: Option<Level>,
}

impl Machine {
    fn slots(&self) -> u32 {
        self.slots.unwrap_or_else(|| {
            std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32).min(MAX_SLOTS)
        })
    }
}

fn host_name() -> String {
    std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default().trim().into()
}

/// Where errands come from.
trait Source {
    /// Waits a few seconds for one.
    async fn take(&self) -> Result<Option<Errand>>;
    async fn fetch(&self, errand: &Errand, parcel: File) -> Result<()>;
    async fn deliver(&self, errand: &Errand, result: File) -> Result<()>;
    /// Says whether the errand is still wanted, as far as is known.
    async fn report(&self, errand: &Errand, report: Report) -> bool;
}

/// What a machine's slots have done, together.
struct Tally {
    busy: Cell<u32>,
    made: Cell<u64>,
    last_worked: Cell<Instant>,
}

impl Tally {
    fn new() -> Tally {
        Tally { busy: Cell::new(0), made: Cell::new(0), last_worked: Cell::new(Instant::now()) }
    }

    fn idle_for(&self) -> Duration {
        if self.busy.get() > 0 { Duration::ZERO } else { self.last_worked.get().elapsed() }
    }
}

/// Runs errands one after another, until the source fails.
async fn run_slot(source: &impl Source, sandboxes: &Sandboxes, slot: u32, tally: &Tally) -> anyhow::Error {
    // Kept from one errand of a render to the next, and never for another render.
    let mut kept: Option<Sandbox> = None;
    loop {
        let errand = match source.take().await {
            Ok(Some(errand)) => errand,
            Ok(None) => {
                kept = None;
                continue;
            }
            Err(error) => return error,
        };
        let (warm, began) = (kept.take().filter(|sandbox| sandbox.render == errand.render), Instant::now());
        let is_delivering = Cell::new(false);
        let run = async {
            let mut sandbox = warm.map_or_else(|| sandboxes.start(slot, errand.render.clone()), Ok)?;
            let (parcel, result) = (sandboxes.file()?, sandboxes.file()?);
            source.fetch(&errand, parcel.try_clone()?).await?;
            let result = sandbox.make(parcel, result).await?;
            is_delivering.set(true);
            source.deliver(&errand, result).await?;
            anyhow::Ok(sandbox)
        };
        let withdrawn = async {
            while source.report(&errand, Report::Working).await {
                tokio::time::sleep(PULSE).await;
            }
            // An errand that has just been delivered is no longer wanted either.
            if is_delivering.get() {
                std::future::pending().await
            }
        };
        tally.busy.update(|busy| busy + 1);
        let outcome = tokio::select! {
            biased;
            outcome = run => Some(outcome),
            () = withdrawn => None,
        };
        tally.busy.update(|busy| busy - 1);
        tally.last_worked.set(Instant::now());
        match outcome {
            Some(Ok(sandbox)) => {
                kept = Some(sandbox);
                tally.made.update(|made| made + 1);
                eprintln!("Made a piece of {} in {:.1} s.", errand.render, began.elapsed().as_secs_f64());
            }
            Some(Err(error)) => {
                // A sandbox's words are not to drive the terminal.
                let why = format!("{error:#}").replace(char::is_control, " ");
                eprintln!("A piece of {} failed: {why}", errand.render);
                source.report(&errand, Report::Failed(why)).await;
            }
            None => {}
        }
    }
}

/// On this thread alone, since a sandbox ends with the thread that started it.
fn block_on(work: impl Future<Output = Result<()>>) -> Result<()> {
    rw_tls::choose_provider();
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}

/// Listens from the call, not from the first poll.
fn told_to_stop() -> Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Says something once, however often it is so.
#[derive(Default)]
struct Commentary(String);

impl Commentary {
    fn say(&mut self, words: String) {
        if self.0 != words {
            eprintln!("{words}");
            self.0 = words;
        }
    }
}
