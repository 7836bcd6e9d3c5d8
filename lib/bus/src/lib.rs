//! What the queue and its workers share on NATS JetStream: a work queue of errands, an object store for their parcels and
//! results, and two plain subjects to talk on.
//!
//! An errand is delivered once. The queue notices a worker's silence and decides what happens next, so nothing here is
//! needed after a restart, and whatever is left behind expires.

mod address;

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use async_nats::jetstream::consumer::{PullConsumer, pull};
use async_nats::jetstream::object_store::{self, ObjectStore};
use async_nats::jetstream::{self, stream};
use async_nats::{Client, Event};
use futures_util::{Stream, StreamExt};
use rw_wire::ErrandId;
use rw_wire::capacity::Worker;
use rw_wire::errand::{Errand, MAX_BYTES, Report};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::watch;
use tokio::time::timeout;

pub use address::{Address, CREDS_VARIABLE, URL_VARIABLE};

pub const STREAM: &str = "REELWRIGHT_ERRANDS";
pub const BUCKET: &str = "reelwright";
const ERRANDS: &str = "reelwright.errands";

const KEPT_AT_MOST: Duration = Duration::from_secs(60 * 60);
const PING_EVERY: Duration = Duration::from_secs(10);
const WAIT_FOR_ERRAND: Duration = Duration::from_secs(5);
const TIME_TO_DOWNLOAD: Duration = Duration::from_secs(120);

/// Lines in the natural voices wait apart, as not every worker has the model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Lane {
    General,
    Natural,
}

#[derive(Debug, Clone, Copy)]
pub enum Object {
    Parcel,
    Result,
}

/// What is said on one subject, as JSON.
pub trait Word: Serialize + DeserializeOwned {
    const SUBJECT: &str;
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ToQueue {
    Present(Worker),
    Report(ErrandId, Report),
}

impl Word for ToQueue {
    const SUBJECT: &str = "reelwright.queue";
}

/// To the workers: this errand is no longer wanted.
#[derive(Debug, Serialize, Deserialize)]
pub struct Withdrawn(pub ErrandId);

impl Word for Withdrawn {
    const SUBJECT: &str = "reelwright.withdrawn";
}

/// One connection. When it is lost, make another: the server may have come back empty.
pub struct Bus {
    client: Client,
    jetstream: jetstream::Context,
    errands: stream::Stream,
    objects: ObjectStore,
    /// In the order of [`Lane`], each with its subject.
    lanes: Vec<(String, PullConsumer)>,
    is_lost: watch::Receiver<bool>,
}

impl Bus {
    /// Only those who name the same `edition` see each other's errands.
    pub async fn connect(address: &Address, edition: &str) -> Result<Bus> {
        let ((server, options), (lose, is_lost)) = (address.open()?, watch::channel(false));
        let options = options.max_reconnects(1).ping_interval(PING_EVERY).event_callback(move |event| {
            if matches!(event, Event::Disconnected | Event::Closed) {
                lose.send_replace(true);
            }
            async {}
        });
        let client = options.connect(server).await.map_err(|error| anyhow!("cannot reach NATS: {error}"))?;
        let jetstream = jetstream::new(client.clone());
        let errands = jetstream.get_or_create_stream(stream::Config {
            name: STREAM.into(),
            subjects: vec![format!("{ERRANDS}.>")],
            retention: stream::RetentionPolicy::WorkQueue,
            max_age: KEPT_AT_MOST,
            ..Default::default()
        });
        let errands = errands.await.map_err(|error| anyhow!("NATS made no stream; is JetStream on? ({error})"))?;
        let objects = match jetstream.get_object_store(BUCKET).await {
            Ok(objects) => objects,
            Err(_) => {
                let config =
                    object_store::Config { bucket: BUCKET.into(), max_age: KEPT_AT_MOST, ..Default::default() };
                jetstream.create_object_store(config).await.context("NATS made no object store")?
            }
        };
        let mut lanes = Vec::new();
        for lane in ["general", "natural"] {
            let (name, subject) = (format!("{lane}-{edition}"), format!("{ERRANDS}.{edition}.{lane}"));
            let config = pull::Config {
                durable_name: Some(name.clone()),
                filter_subject: subject.clone(),
                max_deliver: 1,
                max_waiting: 4096,
                ..Default::default()
            };
            lanes
                .push((subject, errands.get_or_create_consumer(&name, config).await.context("NATS made no consumer")?));
        }
        Ok(Bus { client, jetstream, errands, objects, lanes, is_lost })
    }

    pub async fn lost(&self) {
        let _ = self.is_lost.clone().wait_for(|is_lost| *is_lost).await;
    }

    /// Drops every errand, parcel and result.
    pub async fn clear(&self) -> Result<()> {
        self.errands.purge().await?;
        self.jetstream.get_stream(format!("OBJ_{BUCKET}")).await?.purge().await?;
        Ok(())
    }

    pub async fn say<W: Word>(&self, word: &W) -> Result<()> {
        Ok(self.client.publish(W::SUBJECT, serde_json::to_vec(word)?.into()).await?)
    }

    /// Returns once all that was said has left.
    pub async fn flush(&self) -> Result<()> {
        Ok(self.client.flush().await?)
    }

    /// What cannot be read is passed over.
    pub async fn listen<W: Word>(&self) -> Result<impl Stream<Item = W> + Unpin + use<W>> {
        let messages = self.client.subscribe(W::SUBJECT).await?;
        Ok(messages.filter_map(|message| std::future::ready(serde_json::from_slice(&message.payload).ok())))
    }

    /// Returns its number in the stream.
    pub async fn post(&self, lane: Lane, errand: &Errand) -> Result<u64> {
        let subject = self.lanes[lane as usize].0.clone();
        Ok(self.jetstream.publish(subject, serde_json::to_vec(errand)?.into()).await?.await?.sequence)
    }

    pub async fn unpost(&self, number: u64) {
        // It fails when a worker has taken it.
        let _ = self.errands.delete_message(number).await;
    }

    /// Waits a few seconds for one.
    pub async fn take(&self, lane: Lane) -> Result<Option<Errand>> {
        let mut batch = self.lanes[lane as usize].1.batch().max_messages(1).expires(WAIT_FOR_ERRAND).messages().await?;
        let Some(message) = batch.next().await else { return Ok(None) };
        let message = message.map_err(|error| anyhow!(error))?;
        message.ack().await.map_err(|error| anyhow!(error))?;
        Ok(serde_json::from_slice(&message.payload).ok())
    }

    pub async fn upload(&self, errand: &ErrandId, object: Object, from: impl AsyncRead + Unpin) -> Result<()> {
        Ok(self.objects.put(name_of(errand, object).as_str(), &mut from.take(MAX_BYTES)).await.map(drop)?)
    }

    pub async fn download(&self, errand: &ErrandId, object: Object, mut to: impl AsyncWrite + Unpin) -> Result<()> {
        let download = async {
            let mut from = self.objects.get(name_of(errand, object)).await?.take(MAX_BYTES + 1);
            ensure!(tokio::io::copy(&mut from, &mut to).await? <= MAX_BYTES, "it is over {} MB", MAX_BYTES >> 20);
            Ok(to.flush().await?)
        };
        timeout(TIME_TO_DOWNLOAD, download).await.context("the download took too long")?
    }

    pub async fn discard(&self, errand: &ErrandId) {
        for object in [Object::Parcel, Object::Result] {
            // It fails when there is none.
            let _ = self.objects.delete(name_of(errand, object)).await;
        }
    }
}

fn name_of(errand: &ErrandId, object: Object) -> String {
    format!("{errand}.{object:?}").to_lowercase()
}
