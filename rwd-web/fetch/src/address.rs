//! Whether the public address leads to a Reelwright.

use std::sync::Arc;
use std::time::Duration;

use rw_wire::fetch::{AddressCheck, CheckAddress};
use rw_wire::{Handle, Outcome};
use serde::Deserialize;

use crate::Fetch;

const PATIENCE: Duration = Duration::from_secs(8);
const MAX_HEALTH_BYTES: u64 = 1024;

#[derive(Deserialize)]
struct Health {
    ok: bool,
}

impl Handle<CheckAddress> for Fetch {
    async fn handle(self: Arc<Self>, _: CheckAddress) -> Outcome<AddressCheck> {
        let Some(url) = self.public_url.clone() else { return Ok(AddressCheck::NotSet) };
        let client = reqwest::Client::builder().timeout(PATIENCE).redirect(reqwest::redirect::Policy::none());
        let response = match async { client.build()?.get(format!("{url}/healthz")).send().await }.await {
            Ok(response) => response,
            Err(error) => {
                return Ok(AddressCheck::Unreachable { url, why: anyhow::Error::new(error).root_cause().to_string() });
            }
        };
        let status = response.status().as_u16();
        let is_short = response.content_length().is_none_or(|length| length <= MAX_HEALTH_BYTES);
        let is_healthy = is_short && response.json().await.is_ok_and(|Health { ok }| ok);
        Ok(if is_healthy { AddressCheck::Answers(url) } else { AddressCheck::SomethingElse { url, status } })
    }
}
