//! `reelwright runner`.

use std::fs::File;
use std::io::{Read, Write};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use futures_util::future::select_all;
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode};
use rw_wire::Secret;
use rw_wire::auth::{PairRunner, Paired};
use rw_wire::errand::{Errand, MAX_BYTES, Offer, Report};
use rw_wire::quota::count;
use tokio::time::{sleep, timeout};

use super::sandbox::Sandboxes;
use super::{Commentary, Machine, Source, Tally, block_on, host_name, run_slot, told_to_stop};
use crate::service::{Address, Refused, Service, TokenKind};

const TRY_AGAIN_AFTER: Duration = Duration::from_secs(2);
const SILENCE: Duration = Duration::from_secs(30);
const TIME_TO_DELIVER: Duration = Duration::from_secs(10 * 60);
const TIME_FOR_GOODBYE: Duration = Duration::from_secs(2);
/// Trying again would not help.
const FINAL: [&str; 3] = ["signed_out", "runners_off", "other_edition"];
const HOW_TO_PAIR: &str = "In Studio, open Account and then Computers, for the command that pairs it.";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    address: Address,
    /// Pair this computer first, with the code from Studio's Account page
    #[arg(long, value_name = "CODE")]
    pair: Option<String>,
    #[command(flatten)]
    machine: Machine,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (service, slots) = (Service::at(&self.address)?, self.machine.slots());
        // Before the code is spent.
        let sandboxes = Sandboxes::prepare(self.machine.isolation, None)?;
        let url = format!("{}/api/runner", service.url);
        if let Some(code) = self.pair {
            let pairing = PairRunner { code: Secret::new(code), name: self.machine.name.unwrap_or_else(host_name) };
            let Paired { token, email } =
                service.send(service.request(Method::POST, "/api/runner/pair").json(&pairing))?;
            let file = service.keep_token(TokenKind::Runner, token)?;
            eprintln!("Paired with {email}. The token is in {}, so next time leave out --pair.", file.display());
        }
        let token = service.kept_token(TokenKind::Runner)?;
        let token =
            token.with_context(|| format!("this computer is not paired with {}. {HOW_TO_PAIR}", service.url))?;
        let http = service.streaming_client()?;
        let (slots_in_words, level) = (count(slots, "chunk"), sandboxes.level);
        eprintln!(
            "Drawing your renders for {}, {slots_in_words} at a time, isolation {level}. Ctrl-C stops.",
            service.url
        );
        block_on(serve(&Hatch { http, url, token, slots }, &sandboxes))
    }
}

async fn serve(hatch: &Hatch, sandboxes: &Sandboxes) -> Result<()> {
    let (tally, mut commentary) = (Tally::new(), Commentary::default());
    let work = async {
        loop {
            let slots = (0..hatch.slots).map(|slot| Box::pin(run_slot(hatch, sandboxes, slot, &tally)));
            let error = select_all(slots).await.0;
            match error.downcast_ref::<Refused>().map(|refused| refused.error.as_str()) {
                Some("signed_out") => return anyhow!("{error} {HOW_TO_PAIR}"),
                Some(code) if FINAL.contains(&code) => return error,
                _ => commentary.say(format!("Trying again, after this: {error:#}")),
            }
            sleep(TRY_AGAIN_AFTER).await;
        }
    };
    let told_to_stop = told_to_stop()?;
    tokio::select! {
        error = work => return Err(error),
        () = told_to_stop => {}
    }
    // Otherwise the service finds out from the silence.
    let _ = timeout(TIME_FOR_GOODBYE, hatch.offer(0)).await;
    Ok(())
}

/// The service's routes for runners.
struct Hatch {
    http: Client,
    url: String,
    token: Secret,
    slots: u32,
}

impl Hatch {
    fn request(&self, method: Method, errand: Option<&Errand>) -> RequestBuilder {
        let path = errand.map(|errand| format!("/{}", errand.id)).unwrap_or_default();
        self.http
            .request(method, format!("{}/errands{path}", self.url))
            .bearer_auth(self.token.expose())
            .timeout(SILENCE)
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response> {
        let unreached = |error| anyhow!("cannot reach the service: {}", anyhow::Error::new(error).root_cause());
        let response = request.send().await.map_err(unreached)?;
        match response.status() {
            StatusCode::OK => Ok(response),
            status => {
                Err(response.json::<Refused>().await.map_or(anyhow!("the service answered {status}"), Into::into))
            }
        }
    }

    async fn offer(&self, slots: u32) -> Result<Option<Errand>> {
        let offer = self.request(Method::POST, None).json(&Offer { edition: rw_engine::edition(), slots });
        Ok(self.send(offer).await?.json().await?)
    }
}

impl Source for Hatch {
    async fn take(&self) -> Result<Option<Errand>> {
        self.offer(self.slots).await
    }

    async fn fetch(&self, errand: &Errand, mut parcel: File) -> Result<()> {
        let (mut response, mut length) =
            (self.send(self.request(Method::GET, Some(errand)).timeout(TIME_TO_DELIVER)).await?, 0);
        while let Some(bytes) = response.chunk().await? {
            length += bytes.len() as u64;
            ensure!(length <= MAX_BYTES, "the parcel is over {} MB", MAX_BYTES >> 20);
            parcel.write_all(&bytes)?;
        }
        Ok(())
    }

    async fn deliver(&self, errand: &Errand, result: File) -> Result<()> {
        let mut bytes = Vec::new();
        result.take(MAX_BYTES).read_to_end(&mut bytes)?;
        self.send(self.request(Method::PUT, Some(errand)).timeout(TIME_TO_DELIVER).body(bytes)).await.map(drop)
    }

    async fn report(&self, errand: &Errand, report: Report) -> bool {
        let answer = self.send(self.request(Method::POST, Some(errand)).json(&report)).await;
        let is_unwanted = |refused: Refused| refused.error == "withdrawn" || FINAL.contains(&refused.error.as_str());
        !answer.is_err_and(|error| error.downcast().is_ok_and(is_unwanted))
    }
}
