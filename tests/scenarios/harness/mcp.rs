//! The MCP endpoint, spoken to by hand. Official clients are in `tests/browser`.

use serde_json::{Value, json};

use super::{Response, Visitor, each, text};

#[derive(Clone)]
pub struct Mcp {
    pub visitor: Visitor,
    pub token: String,
}

impl Visitor {
    /// With a new personal token.
    #[track_caller]
    pub fn mcp(&self) -> Mcp {
        self.mcp_with(json!({ "name": "Test" }))
    }

    #[track_caller]
    pub fn mcp_with(&self, wishes: Value) -> Mcp {
        Mcp::new(&self.url, &text(&self.act("POST", "/api/mcp/tokens", wishes)["token"]))
    }
}

impl Mcp {
    pub fn new(url: &str, token: &str) -> Mcp {
        Mcp { visitor: Visitor::new(url.into()).with("authorization", &format!("Bearer {token}")), token: token.into() }
    }

    pub fn send(&self, method: &str, params: Value) -> Response {
        let visitor = self.visitor.with("accept", "application/json, text/event-stream");
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        visitor.with("mcp-protocol-version", "2025-11-25").post("/mcp", request)
    }

    pub fn status(&self) -> u16 {
        self.send("ping", json!({})).status
    }

    #[track_caller]
    pub fn tools(&self) -> Value {
        self.send("tools/list", json!({})).json()["result"]["tools"].take()
    }

    #[track_caller]
    pub fn tool_names(&self) -> Vec<String> {
        each(&self.tools(), "name")
    }

    /// The result, or the code and message that it was refused with.
    #[track_caller]
    pub fn try_tool(&self, name: &str, arguments: Value) -> Result<Value, (String, String)> {
        let mut answer = self.send("tools/call", json!({ "name": name, "arguments": arguments })).json();
        assert!(answer["result"].is_object(), "{name}: {answer}");
        let result = answer["result"].take();
        if result["isError"] != true {
            return Ok(result);
        }
        // Some clients show only the text.
        let told: Value = serde_json::from_str(&text(&result["content"][0]["text"])).unwrap();
        Err((text(&told["error"]), text(&told["message"])))
    }

    #[track_caller]
    pub fn words(&self, name: &str, arguments: Value) -> String {
        text(&self.try_tool(name, arguments).unwrap()["content"][0]["text"])
    }

    #[track_caller]
    pub fn json(&self, name: &str, arguments: Value) -> Value {
        let mut result = self.try_tool(name, arguments).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&text(&result["content"][0]["text"])).unwrap(),
            result["structuredContent"]
        );
        result["structuredContent"].take()
    }

    #[track_caller]
    pub fn refusal(&self, name: &str, arguments: Value) -> String {
        self.try_tool(name, arguments).unwrap_err().0
    }
}
