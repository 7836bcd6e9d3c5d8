//! JSON-RPC 2.0's envelopes.

use rw_wire::show::MESSAGE_LIMIT;
use rw_wire::{Outcome, Refusal, RefusalKind};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

const VERSION: &str = "2.0";

#[derive(Deserialize)]
pub struct Request {
    /// Absent in a notification, which gets no answer.
    id: Option<Id>,
    pub method: String,
    params: Option<Box<RawValue>>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Id {
    Number(serde_json::Number),
    Text(String),
}

#[derive(Serialize)]
struct Response<'a> {
    jsonrpc: &'static str,
    id: Option<&'a Id>,
    #[serde(flatten)]
    body: Body,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Body {
    Result(Box<RawValue>),
    Error { code: i32, message: String, data: Data },
}

#[derive(Serialize)]
struct Data {
    code: String,
}

impl Request {
    /// Fails with the response to send.
    pub fn parse(text: &str) -> Result<Request, String> {
        let (code, message) = match serde_json::from_str(text) {
            _ if text.trim_start().starts_with('[') => {
                ("session.batch", "Send requests one at a time, not in a batch.".into())
            }
            Ok(request) => return Ok(request),
            Err(error) if error.is_data() => {
                ("bad_request", format!("That is not a JSON-RPC request: {error}."))
            }
            Err(error) => ("bad_json", format!("That is not JSON: {error}.")),
        };
        Err(respond(None, Err(RefusalKind::Invalid.because(code, message))))
    }

    pub fn params<P: DeserializeOwned>(&self) -> Outcome<P> {
        serde_json::from_str(self.params.as_ref().map_or("{}", |params| params.get())).map_err(
            |error| {
                RefusalKind::Invalid.because(
                    "bad_params",
                    format!("The params of {} are wrong: {error}.", self.method),
                )
            },
        )
    }

    pub fn respond(&self, outcome: Outcome<Box<RawValue>>) -> Option<String> {
        let response = respond(Some(self.id.as_ref()?), outcome);
        let too_large =
            || Err(RefusalKind::TooLarge.because("too_large", "The answer is too large to send."));
        Some(if response.len() <= MESSAGE_LIMIT {
            response
        } else {
            respond(self.id.as_ref(), too_large())
        })
    }
}

fn respond(id: Option<&Id>, outcome: Outcome<Box<RawValue>>) -> String {
    let body = outcome.map_or_else(error, Body::Result);
    serde_json::to_string(&Response { jsonrpc: VERSION, id, body })
        .expect("a response is plain data")
}

fn error(Refusal { kind, code, message }: Refusal) -> Body {
    let number = match code.as_str() {
        "bad_json" => -32700,
        "bad_request" | "session.batch" => -32600,
        "no_method" => -32601,
        "bad_params" => -32602,
        _ if kind == RefusalKind::Internal => -32603,
        _ => -32000,
    };
    Body::Error { code: number, message, data: Data { code } }
}

pub fn notification(method: &str, params: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Notification<'a, P> {
        jsonrpc: &'static str,
        method: &'a str,
        params: P,
    }
    serde_json::to_string(&Notification { jsonrpc: VERSION, method, params })
        .expect("a notification is plain data")
}

/// Bytes, which travel as base64.
pub struct Base64(pub Vec<u8>);

impl Serialize for Base64 {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&base64::display::Base64Display::new(
            &self.0,
            &base64::engine::general_purpose::STANDARD,
        ))
    }
}

impl<'de> Deserialize<'de> for Base64 {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = base64::Engine::decode(
            &base64::engine::general_purpose::STANDARD,
            String::deserialize(deserializer)?,
        );
        bytes.map(Base64).map_err(|_| serde::de::Error::custom("bytes must be base64"))
    }
}

/// The params or result of a method that has none.
#[derive(Serialize, Deserialize)]
pub struct Nothing {}
