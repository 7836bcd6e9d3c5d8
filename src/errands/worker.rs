//! `reelwright worker`.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;
use std::pin::{Pin, pin};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::StreamExt;
use futures_util::future::select_all;
use rw_bus::{Address, Bus, CREDS_VARIABLE, Lane, Object, ToQueue, URL_VARIABLE, Withdrawn};
use rw_wire::capacity::Worker;
use rw_wire::errand::{Errand, PULSE, Report};
use rw_wire::quota::count;
use rw_wire::{ErrandId, Secret};
use tokio::time::{sleep, timeout};

use super::sandbox::Sandboxes;
use super::{Commentary, Machine, Source, Tally, block_on, host_name, run_slot, told_to_stop};

const RECONNECT_AFTER: Duration = Duration::from_secs(1);
const TIME_FOR_GOODBYE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(
    after_help = "REELWRIGHT_NATS_URL says where NATS is, and REELWRIGHT_NATS_CREDS may hold a .creds file's text. \
                        Either may come from the file that NAME_FILE names."
)]
pub struct Arguments {
    #[command(flatten)]
    machine: Machine,
    /// The natural voices [default: those of `reelwright voices prepare`, if they are here]
    #[arg(long, value_name = "DIR", env = "REELWRIGHT_VOICE_FOLDER")]
    model: Option<PathBuf>,
    /// End after this long without work
    #[arg(long, value_name = "MINUTES")]
    leave_after: Option<u32>,
}

/// Not an argument, which any user of the machine could read.
fn secret(name: &str) -> Result<Option<Secret>> {
    let file = std::env::var_os(format!("{name}_FILE")).map(std::fs::read_to_string).transpose();
    let value =
        file.with_context(|| format!("cannot read the file that {name}_FILE names"))?.or(std::env::var(name).ok());
    Ok(value.as_deref().map(str::trim).filter(|value| !value.is_empty()).map(Secret::new))
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let url =
            secret(URL_VARIABLE)?.with_context(|| format!("set {URL_VARIABLE} as it is set for the appliance"))?;
        let address = Address::new(url, secret(CREDS_VARIABLE)?)?;
        if let Some(model) = &self.model {
            ensure!(rw_voice::is_installed(model), "{} does not hold the natural voices", model.display());
        }
        let model = self.model.or_else(rw_voice::default_model_folder).filter(|model| rw_voice::is_installed(model));
        let sandboxes = Sandboxes::prepare(self.machine.isolation, model.map(std::fs::canonicalize).transpose()?)?;
        let worker = Worker {
            slots: self.machine.slots(),
            name: self.machine.name.unwrap_or_else(|| format!("{}-{}", host_name(), std::process::id())),
            edition: rw_engine::edition(),
            natural: sandboxes.model.is_some(),
            busy: 0,
            made: 0,
        };
        let patience = self.leave_after.map_or(Duration::MAX, |minutes| Duration::from_secs(60 * u64::from(minutes)));
        block_on(serve(&address, &worker, &sandboxes, patience))
    }
}

async fn serve(address: &Address, worker: &Worker, sandboxes: &Sandboxes, patience: Duration) -> Result<()> {
    let (tally, mut commentary, told_to_stop) = (Tally::new(), Commentary::default(), told_to_stop()?);
    let mut stop = pin!(async {
        let idle = async {
            while tally.idle_for() < patience {
                sleep(PULSE).await;
            }
        };
        tokio::select! {
            () = told_to_stop => {}
            () = idle => eprintln!("Leaving, as there has been no work."),
        }
    });
    loop {
        let bus = tokio::select! {
            bus = Bus::connect(address, &worker.edition) => bus,
            () = &mut stop => return Ok(()),
        };
        let outcome = match bus {
            Ok(bus) => {
                let (slots, voices) = (count(worker.slots, "slot"), if worker.natural { "natural" } else { "draft" });
                commentary
                    .say(format!("{} is ready: {slots}, {voices} voices, isolation {}.", worker.name, sandboxes.level));
                work(&Connection { bus, in_hand: RefCell::default() }, worker, sandboxes, &tally, stop.as_mut()).await
            }
            Err(error) => Err(error),
        };
        let Err(error) = outcome else { return Ok(()) };
        commentary.say(format!("Trying again, after this: {error:#}"));
        tally.busy.set(0);
        sleep(RECONNECT_AFTER).await;
    }
}

/// Until it is told to stop, or the connection fails.
async fn work(
    connection: &Connection,
    worker: &Worker,
    sandboxes: &Sandboxes,
    tally: &Tally,
    stop: Pin<&mut impl Future<Output = ()>>,
) -> Result<()> {
    let Connection { bus, in_hand } = connection;
    let mut withdrawn = bus.listen::<Withdrawn>().await?;
    let listen = async {
        while let Some(Withdrawn(errand)) = withdrawn.next().await {
            in_hand.borrow_mut().remove(&errand);
        }
    };
    let present =
        |slots| ToQueue::Present(Worker { slots, busy: tally.busy.get(), made: tally.made.get(), ..worker.clone() });
    let pulse = async {
        while bus.say(&present(worker.slots)).await.is_ok() {
            sleep(PULSE).await;
        }
    };
    let lanes = (0..worker.slots).map(|_| Lane::General).chain(worker.natural.then_some(Lane::Natural));
    let slots = lanes.zip(0..).map(|(lane, slot)| {
        Box::pin(async move { run_slot(&Slot { connection, lane }, sandboxes, slot, tally).await })
    });
    let lost = || anyhow!("the connection to NATS was lost");
    tokio::select! {
        (error, ..) = select_all(slots) => return Err(error),
        () = listen => return Err(lost()),
        () = pulse => return Err(lost()),
        () = bus.lost() => return Err(lost()),
        () = stop => {}
    }
    let goodbye = async {
        bus.say(&present(0)).await?;
        for errand in in_hand.take() {
            bus.say(&ToQueue::Report(errand, Report::Failed("the worker was stopped".into()))).await?;
        }
        bus.flush().await
    };
    // Otherwise the queue finds out from the silence.
    let _ = timeout(TIME_FOR_GOODBYE, goodbye).await;
    Ok(())
}

struct Connection {
    bus: Bus,
    /// Those that have been taken, and are still wanted.
    in_hand: RefCell<HashSet<ErrandId>>,
}

struct Slot<'a> {
    connection: &'a Connection,
    lane: Lane,
}

impl Source for Slot<'_> {
    async fn take(&self) -> Result<Option<Errand>> {
        let errand = self.connection.bus.take(self.lane).await?;
        self.connection.in_hand.borrow_mut().extend(errand.iter().map(|errand| errand.id.clone()));
        Ok(errand)
    }

    async fn fetch(&self, errand: &Errand, parcel: File) -> Result<()> {
        self.connection.bus.download(&errand.id, Object::Parcel, tokio::fs::File::from_std(parcel)).await
    }

    async fn deliver(&self, errand: &Errand, result: File) -> Result<()> {
        self.connection.bus.upload(&errand.id, Object::Result, tokio::fs::File::from_std(result)).await?;
        self.report(errand, Report::Done).await;
        Ok(())
    }

    async fn report(&self, errand: &Errand, report: Report) -> bool {
        let Connection { bus, in_hand } = self.connection;
        let is_last = report != Report::Working;
        let is_heard = bus.say(&ToQueue::Report(errand.id.clone(), report)).await.is_ok();
        if is_last {
            in_hand.borrow_mut().remove(&errand.id)
        } else {
            is_heard && in_hand.borrow().contains(&errand.id)
        }
    }
}
