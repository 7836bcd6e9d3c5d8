//! The directory of studios, which needs no sign-in.

use reqwest::{Method, Url};
use rmcp::model::{CallToolRequestParams, CallToolResult};
use rw_tools::desk::booking::Search;
use rw_tools::{Card, desk, mcp};
use rw_wire::Outcome;
use serde_json::Value;

use super::Server;

pub const TOOLS: [&str; 2] = ["find_studio", "list_all_studios"];

impl Server {
    async fn directory(&self, Search { name, paging }: Search) -> Outcome<Value> {
        let fields = [("name", name)].into_iter().chain(paging.cursor.map(|cursor| ("cursor", cursor)));
        let fields = fields.chain(paging.limit.map(|limit| ("limit", limit.to_string())));
        let query = Url::parse_with_params(&self.service.url, fields)?.query().unwrap_or_default().to_owned();
        self.visit(move |service| service.send(service.request(Method::GET, &format!("/api/studios?{query}")))).await
    }

    pub async fn read_directory(&self, call: CallToolRequestParams) -> Outcome<CallToolResult> {
        self.directory(mcp::read(call.arguments.unwrap_or_default())?).await.map(CallToolResult::structured)
    }

    /// For someone who is signed out. Where there is no studio, there are none.
    pub async fn desk_tools(&self) -> Vec<Card> {
        let everything = Search { name: String::new(), paging: Default::default() };
        let has_studios = self.directory(everything).await.is_ok_and(|directory| directory["studios"][0].is_object());
        desk::NAMES
            .iter()
            .filter(|name| has_studios && !desk::is_for_running_a_studio(name))
            .filter_map(|name| desk::card(name))
            .collect()
    }
}
