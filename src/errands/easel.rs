//! The inside of a sandbox: it makes what each parcel holds, and has nothing else.

use std::fs::File;
use std::os::fd::AsFd;
use std::path::PathBuf;

use anyhow::Result;
use rw_voice::{Speaker, Voices};
use rw_wire::job::JOB_LIMIT;
use rw_wire::{Fd, Link};
use serde::{Deserialize, Serialize};

const MAX_MESSAGE_CHARS: usize = 1000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of the natural voices
    model: Option<PathBuf>,
}

/// Comes on standard input, which is a socket, and is answered with a [`Verdict`].
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub parcel: Fd,
    pub result: Fd,
}

pub type Verdict = Result<(), String>;

impl Arguments {
    pub fn run(self) -> Result<()> {
        let folder = std::env::current_dir()?;
        let natural = self.model.map(|model| Speaker::new(&folder, Voices::Natural(model)));
        tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(async {
            let mut link = Link::<Verdict, Order>::new(Fd(std::io::stdin().as_fd().try_clone_to_owned()?), JOB_LIMIT)?;
            while let Ok(Order { parcel, result }) = link.receive().await {
                let made =
                    rw_engine::make_parcel(File::from(parcel.0), natural.as_ref(), &folder, File::from(result.0));
                link.send(&made.map_err(|error| error.to_string().chars().take(MAX_MESSAGE_CHARS).collect())).await?;
            }
            Ok(())
        })
    }
}
