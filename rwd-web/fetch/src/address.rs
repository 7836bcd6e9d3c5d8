//! Whether the public address leads to a Reelwright.

use std::sync::Arc;
use std::time::Duration;

use rw_wire::fetch::{AddressCheck, CheckAddress};
use rw_wire::{Handle, Outcome};
use serde::Deserialize;

use crate::{Fetch, body_within};

const PATIENCE: Duration = Duration::from_secs(8);
const MAX_HEALTH_BYTES: usize = 1024;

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
        let body = body_within(response, MAX_HEALTH_BYTES).await.unwrap_or_default();
        let is_healthy = serde_json::from_slice(&body).is_ok_and(|Health { ok }| ok);
        Ok(if is_healthy { AddressCheck::Answers(url) } else { AddressCheck::SomethingElse { url, status } })
    }
}
