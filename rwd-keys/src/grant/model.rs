//! One call to a model: held for, made, passed on as it arrives, and settled.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use jiff::Timestamp;
use rw_store::Store;
use rw_wire::keys::Vendor;
use rw_wire::model::{Model, ModelNews, Prompt, Reply, Stop};
use rw_wire::{Link, Outcome, Price, Refusal, RefusalKind, Sender, Tokens, Usd};
use tokio::time::timeout;

use super::Granted;
use crate::anthropic::{self, Assembly, Event};
use crate::ledger::{self, Claim};
use crate::vault::Key;
use crate::vendor::{Fault, wait_after};

const TIME_FOR_PROMPT: Duration = Duration::from_secs(30);
const TIME_FOR_CALL: Duration = Duration::from_secs(15 * 60);
const MAX_OUTPUT_TOKENS: u32 = 32_000;
const MAX_EPISODE_BYTES: usize = 255;

/// One attempt's hold. However the attempt ends, dropping this settles it from what had been reported.
struct Held<'a> {
    store: &'a Store,
    call: i64,
    price: &'a Price,
    assembly: Assembly,
}

impl Held<'_> {
    fn cost(&self) -> Usd {
        self.price.of(self.assembly.tokens())
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        if let Err(error) = self.store.transact(|db| ledger::settle(db, self.call, self.cost())) {
            tracing::error!("cannot settle a call, so its worst case stays held until the next start: {error}");
        }
    }
}

fn bad_prompt(why: impl std::fmt::Display) -> Refusal {
    RefusalKind::Invalid.because("bad_prompt", format!("That cannot be sent to Claude: {why}."))
}

impl Granted {
    pub async fn attend(self: Arc<Self>, Link { mut sender, mut receiver }: Link<ModelNews, Prompt>) {
        let Ok(Ok(prompt)) = timeout(TIME_FOR_PROMPT, receiver.receive()).await else { return };
        let call = async {
            let outcome = self.call(&prompt, &mut sender).await;
            sender.send(&ModelNews::Ended(outcome)).await
        };
        tokio::select! {
            _ = timeout(TIME_FOR_CALL, call) => {}
            // The daemon has hung up.
            _ = receiver.receive() => {}
        }
    }

    async fn call(&self, prompt: &Prompt, daemon: &mut Sender<ModelNews>) -> Outcome<Reply> {
        let (episode, store) = (prompt.episode.as_deref(), &self.keys.store);
        if prompt.max_tokens > MAX_OUTPUT_TOKENS || episode.is_some_and(|episode| episode.len() > MAX_EPISODE_BYTES) {
            return Err(bad_prompt("it asks for too much"));
        }
        let (key, terms) = self.authorise(Vendor::Anthropic).await?;
        let model = match prompt.model {
            Model::Writer => &terms.settings.model,
            Model::Quick => &terms.settings.quick_model,
        };
        let price = terms.settings.prices.of(model).ok_or_else(|| {
            let why = format!(
                "This service has no price for the model “{model}”, so it is not called. Tell whoever runs it."
            );
            RefusalKind::Forbidden.because("no_price", why)
        })?;
        let body = anthropic::body(prompt, model).map_err(bad_prompt)?;
        let cached_for_minutes = anthropic::most_tokens(prompt, &body);
        let worst = price.of(Tokens { cached_for_minutes, output: prompt.max_tokens, ..Tokens::default() });
        let (budget, cap, ceiling) = (prompt.budget, terms.cap, terms.settings.ceiling);
        let claim = Claim { holder: &self.holder, episode, model, worst, budget, cap, ceiling };

        let mut failures = 0;
        loop {
            let call = store.transact(|db| ledger::hold(db, &claim, Timestamp::now()))?;
            let mut held = Held { store, call, price, assembly: Assembly::default() };
            let fault = match self.attempt(&key, body.clone(), &mut held, daemon).await {
                Ok(stop) => return Ok(Reply { cost: held.cost(), content: held.assembly.finished.split_off(0), stop }),
                Err(fault) => fault,
            };
            drop(held);
            failures += 1;
            tokio::time::sleep(wait_after(failures, fault.retry).ok_or_else(|| anthropic::refusal(&fault, &key))?)
                .await;
        }
    }

    async fn attempt(
        &self,
        key: &Key,
        body: Vec<u8>,
        held: &mut Held<'_>,
        daemon: &mut Sender<ModelNews>,
    ) -> Result<Stop, Fault> {
        let mut events = pin!(anthropic::events(&self.keys.anthropic, key, body).await?);
        loop {
            let event = events.next().await.ok_or_else(|| Fault::broken("its answer broke off"))??;
            let is_first = matches!(event, Event::MessageStart { .. });
            if let Some(text) = held.assembly.take(event)? {
                daemon.send(&ModelNews::Text(text)).await.map_err(Fault::broken)?;
            }
            if is_first {
                held.store.transact(|db| ledger::note(db, held.call, held.cost())).map_err(Fault::broken)?;
            }
            if let Some(stop) = held.assembly.ending() {
                return Ok(stop);
            }
        }
    }
}
