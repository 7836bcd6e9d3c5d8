//! The booking desk's tools, which `rwd-booking` runs.

use std::time::Duration;

use rmcp::model::CallToolResult;
use rw_tools::{Card, Fields, desk};
use rw_wire::Outcome;
use rw_wire::auth::Caller;
use rw_wire::booking::{OfferTools, UseDesk};

use super::Client;

/// The other tools are listed without the desk's, rather than wait for it.
const TIME_TO_OFFER: Duration = Duration::from_secs(5);

impl Client {
    pub async fn desk_tools(&self) -> Vec<Card> {
        let offered =
            self.web.booking.call_within(TIME_TO_OFFER, OfferTools(Caller::Program(self.bearer.clone()))).await;
        offered.unwrap_or_default().iter().filter_map(|name| desk::card(name)).collect()
    }

    pub async fn use_desk(&self, tool: &str, arguments: Fields) -> Outcome<CallToolResult> {
        let call = UseDesk {
            caller: Caller::Program(self.bearer.clone()),
            tool: tool.into(),
            input: serde_json::to_string(&arguments)?,
        };
        Ok(CallToolResult::structured(serde_json::from_str(&self.web.booking.call(call).await?)?))
    }
}
