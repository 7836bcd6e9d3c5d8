//! JSON-RPC 2.0's envelopes.

use std::marker::PhantomData;

use rw_wire::show::MESSAGE_LIMIT;
use rw_wire::{Refusal, RefusalKind};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::failure::{Answer, Conflict, Failure};
use crate::news::News;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    #[serde(flatten)]
    conflict: Option<Box<Conflict>>,
}

impl Request {
    /// Fails with the response to send.
    pub fn parse(text: &str) -> Result<Request, String> {
        let (code, message) = match serde_json::from_str(text) {
            _ if text.trim_start().starts_with('[') => {
                ("session.batch", "Send requests one at a time, not in a batch.".into())
            }
            Ok(request) => return Ok(request),
            Err(error) if error.is_data() => ("bad_request", format!("That is not a JSON-RPC request: {error}.")),
            Err(error) => ("bad_json", format!("That is not JSON: {error}.")),
        };
        Err(respond(None, Err(RefusalKind::Invalid.because(code, message).into())))
    }

    pub fn params<P: DeserializeOwned>(&self) -> Answer<P> {
        let mut reader = serde_json::Deserializer::from_str(self.params.as_ref().map_or("{}", |params| params.get()));
        serde_path_to_error::deserialize(&mut reader).map_err(|error| {
            let message = format!("The params of {} are wrong: {:.300}.", self.method, error.to_string());
            Failure::in_field(
                "bad_params",
                &format!("{:.100}", error.path().to_string().trim_matches(['.', '?'])),
                message,
            )
        })
    }

    pub fn respond(&self, outcome: Answer<Box<RawValue>>) -> Option<String> {
        let response = respond(Some(self.id.as_ref()?), outcome);
        Some(if response.len() <= MESSAGE_LIMIT { response } else { respond(self.id.as_ref(), Err(too_large())) })
    }
}

fn respond(id: Option<&Id>, outcome: Answer<Box<RawValue>>) -> String {
    let body = outcome.map_or_else(error, Body::Result);
    serde_json::to_string(&Response { jsonrpc: VERSION, id, body }).expect("a response is plain data")
}

pub fn too_large() -> Failure {
    RefusalKind::TooLarge.because("too_large", "The answer is too large to send.").into()
}

fn error(Failure { refusal, field, conflict }: Failure) -> Body {
    let Refusal { kind, code, message } = refusal;
    let number = match code.as_str() {
        "bad_json" => -32700,
        "bad_request" | "session.batch" => -32600,
        "no_method" => -32601,
        "bad_params" => -32602,
        _ if kind == RefusalKind::Internal => -32603,
        _ => -32000,
    };
    Body::Error { code: number, message, data: Data { code, field, conflict } }
}

pub fn notification(news: News) -> String {
    #[derive(Serialize)]
    struct Notification {
        jsonrpc: &'static str,
        #[serde(flatten)]
        news: News,
    }
    serde_json::to_string(&Notification { jsonrpc: VERSION, news }).expect("a notification is plain data")
}

/// A `T` that is JSON already, and is passed on without being read.
pub struct Encoded<T>(Box<RawValue>, PhantomData<fn() -> T>);

impl<T: Serialize> Encoded<T> {
    pub fn new(value: &T) -> Answer<Encoded<T>> {
        Ok(Encoded(serde_json::value::to_raw_value(value)?, PhantomData))
    }
}

impl<T> Serialize for Encoded<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Encoded<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Encoded(Box::deserialize(deserializer)?, PhantomData))
    }
}

/// Bytes, which travel as base64.
pub struct Base64(pub Vec<u8>);

impl Serialize for Base64 {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_str(&base64::display::Base64Display::new(&self.0, &base64::engine::general_purpose::STANDARD))
    }
}

impl<'de> Deserialize<'de> for Base64 {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes =
            base64::Engine::decode(&base64::engine::general_purpose::STANDARD, String::deserialize(deserializer)?);
        bytes.map(Base64).map_err(|_| serde::de::Error::custom("bytes must be base64"))
    }
}

/// The params or result of a method that has none.
#[derive(Serialize, Deserialize)]
pub struct Nothing {}
