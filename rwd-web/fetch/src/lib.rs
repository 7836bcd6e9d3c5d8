//! `rwd-fetch`: fetches the natural voices' model in the background, and OAuth clients' descriptions.
//!
//! Runs as its own user, with `cache/models/` and a network. Called by the operator and the web front. It
//! holds no secret and no user's data; broken into, it can replace the model that jobs load in their sandboxes, and lie
//! about a client on the consent page.

mod address;
mod clients;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use rw_models::{Addresses, Progress, Source};
use rw_wire::fetch::{CheckVoices, FetchRequest, PrepareVoices, Voices};
use rw_wire::{Handle, Outcome, PublicAddress};
use tokio::sync::{Notify, Semaphore, watch};

const FIRST_WAIT: Duration = Duration::from_secs(15);
const LONGEST_WAIT: Duration = Duration::from_secs(60 * 60);
const STARTING: Voices = Voices::Fetching { done: 0, total: 0 };

struct Fetch {
    voices: watch::Sender<Voices>,
    asked: Notify,
    public_url: Option<String>,
    /// Where an OAuth client may publish its description, though the address is private.
    private_hosts: Vec<String>,
    client_turns: Semaphore,
}

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let wanted = unit.wants_natural_voices()?;
        let voices = watch::Sender::new(if wanted { STARTING } else { Voices::NotWanted });
        let address = PublicAddress::of(&unit)?;
        let private_hosts = unit.setting("OAUTH_PRIVATE_HOSTS").unwrap_or_default().split(',');
        let fetch = Arc::new(Fetch {
            voices,
            asked: Notify::new(),
            public_url: address.origin.and(Some(address.url)),
            private_hosts: private_hosts.map(|host| host.trim().to_lowercase()).collect(),
            client_turns: Semaphore::new(clients::AT_ONCE),
        });
        rw_tls::choose_provider();
        let source = Source::Internet(Addresses::from_settings(|name| unit.setting(name).map(Into::into)));
        let folder = unit.folder()?.to_owned();
        unit.serve::<FetchRequest, _>(&fetch);
        unit.ready().await?;
        tokio::select! {
            failure = fetch.keep_voices(folder, source), if wanted => failure,
            () = unit.told_to_stop() => Ok(()),
        }
    })
}

async fn body_within(mut response: reqwest::Response, limit: usize) -> Result<Vec<u8>> {
    let mut body = Vec::new();
    while let Some(more) = response.chunk().await? {
        body.extend(more);
        ensure!(body.len() <= limit, "it is over {} kB", limit >> 10);
    }
    Ok(body)
}

impl Fetch {
    async fn keep_voices(&self, folder: PathBuf, source: Source) -> Result<()> {
        let mut wait = FIRST_WAIT;
        loop {
            let (folder, source, voices) = (folder.clone(), source.clone(), self.voices.clone());
            let report = move |Progress { done, total }| {
                if voices.send_replace(Voices::Fetching { done, total }) == STARTING {
                    tracing::info!("fetching the natural voices; until they are here, the draft voice speaks");
                }
            };
            self.voices.send_replace(STARTING);
            match tokio::task::spawn_blocking(move || rw_models::prepare(&folder, &source, report)).await? {
                Ok(_) => {
                    tracing::info!("the natural voices are ready");
                    self.voices.send_replace(Voices::Ready);
                    self.asked.notified().await;
                }
                Err(error) => {
                    tracing::warn!("the draft voice speaks for now: {error}; trying again in {wait:?}");
                    self.voices.send_replace(Voices::Failed(error.to_string()));
                    let _ = tokio::time::timeout(wait, self.asked.notified()).await;
                    wait = (wait * 2).min(LONGEST_WAIT);
                }
            }
        }
    }
}

impl Handle<CheckVoices> for Fetch {
    async fn handle(self: Arc<Self>, _: CheckVoices) -> Outcome<Voices> {
        Ok(self.voices.borrow().clone())
    }
}

impl Handle<PrepareVoices> for Fetch {
    async fn handle(self: Arc<Self>, _: PrepareVoices) -> Outcome<()> {
        if matches!(*self.voices.borrow(), Voices::Ready | Voices::Failed(_)) {
            self.voices.send_replace(STARTING);
            self.asked.notify_one();
        }
        Ok(())
    }
}
