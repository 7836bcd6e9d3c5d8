//! Other machines: workers on NATS, the Fly Machines that run some of them, and people's runners.

mod fleet;
mod fly;
mod pool;
mod runners;

use std::fs::File;
use std::io::Seek;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rw_wire::Fd;
use rw_wire::errand::{MAX_BYTES, Report};
use tokio::sync::watch;
use tokio::time::timeout;

pub use self::fleet::Fleet;
pub use self::pool::Pool;
pub use self::runners::Runners;

/// A job's files for one errand. Nothing here looks inside either.
pub struct Files {
    parcel: File,
    result: File,
}

impl Files {
    pub fn new(parcel: Fd, result: Fd) -> Result<Files> {
        let (mut parcel, result) = (File::from(parcel.0), File::from(result.0));
        // A pipe in a file's place would hold up whoever used it.
        ensure!(parcel.metadata()?.is_file() && result.metadata()?.is_file(), "the job did not send files");
        ensure!(parcel.metadata()?.len() <= MAX_BYTES, "its pictures come to more than {} MB", MAX_BYTES >> 20);
        parcel.rewind()?;
        Ok(Files { parcel, result })
    }
}

/// Waits until a machine has delivered, failed, or said nothing for as long as `silence`.
async fn hear_out(reports: &mut watch::Receiver<Report>, silence: Duration) -> Result<()> {
    loop {
        timeout(silence, reports.changed()).await.ok().and_then(Result::ok).context("the machine fell silent")?;
        match &*reports.borrow_and_update() {
            Report::Working => {}
            Report::Done => return Ok(()),
            Report::Failed(why) => bail!("{}", plain(why, 300)),
        }
    }
}

/// Passes a report on, unless the last has been given.
fn pass_on(reports: &watch::Sender<Report>, report: Report) {
    if *reports.borrow() == Report::Working {
        reports.send_replace(report);
    }
}

/// Another machine's words, fit for a log or a table.
fn plain(text: &str, chars: usize) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(chars).collect()
}
