//! A stand-in for Anthropic. It is strict about what it is sent, and answers as a scenario has told it to.

mod rules;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::server::Server;
use super::text;

/// What every whole answer costs from the default model, at its default price: see [`opening`] and [`closing`].
pub const CALL_USD: f64 = 0.0084;

#[derive(Clone)]
pub enum Play {
    Says(String),
    Uses(Vec<(&'static str, Value)>),
    /// An empty answer, with this reason for stopping.
    Stops(&'static str),
    /// A status, its type, and the seconds of `retry-after`.
    Refuses(u16, &'static str, Option<u32>),
    /// These three say some words first.
    FailsMidStream,
    IsCutOff,
    Stalls,
}

pub fn says(words: impl ToString) -> Play {
    Play::Says(words.to_string())
}

pub fn uses(tool: &'static str, input: Value) -> Play {
    Play::Uses(vec![(tool, input)])
}

#[derive(Clone)]
pub struct Call {
    pub key: String,
    pub request: Value,
}

impl Call {
    pub fn mentions(&self, words: &str) -> bool {
        self.request["messages"].to_string().contains(words)
    }

    /// The blocks of its last message, such as what tools gave.
    pub fn last_blocks(&self) -> &[Value] {
        self.request["messages"].as_array().unwrap().last().unwrap()["content"].as_array().unwrap()
    }
}

#[derive(Default)]
struct Stage {
    plays: VecDeque<Play>,
    calls: Vec<Call>,
    checks: usize,
    revoked: Vec<String>,
    /// Each stalled answer holds a copy, until its caller hangs up.
    stalling: Arc<()>,
}

type Shared = State<Arc<Mutex<Stage>>>;

pub struct Anthropic {
    pub server: Server,
    stage: Arc<Mutex<Stage>>,
}

impl Anthropic {
    pub fn start() -> Anthropic {
        let stage = Arc::default();
        let routes = Router::new().route("/v1/models", get(models)).route("/v1/messages", post(messages));
        Anthropic { server: Server::start(routes.with_state(Arc::clone(&stage))), stage }
    }

    /// `wrong` is nobody's, `restricted` may not list models, and `linked` needs a workspace.
    pub fn key_of(name: &str) -> String {
        format!("sk-ant-api03-{name}_StandIn0123456789-wxyz")
    }

    fn stage(&self) -> MutexGuard<'_, Stage> {
        self.stage.lock().unwrap()
    }

    /// One for each of the next calls. After them it says "Hello."
    pub fn will(&self, plays: impl IntoIterator<Item = Play>) {
        self.stage().plays.extend(plays);
    }

    pub fn revoke(&self, name: &str) {
        self.stage().revoked.push(Anthropic::key_of(name));
    }

    /// Those since this was last asked.
    pub fn take_calls(&self) -> Vec<Call> {
        std::mem::take(&mut self.stage().calls)
    }

    pub fn checks(&self) -> usize {
        self.stage().checks
    }

    pub fn stalled(&self) -> usize {
        Arc::strong_count(&self.stage().stalling) - 1
    }
}

struct Problem(u16, &'static str, String);

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let Problem(status, kind, message) = self;
        let body = json!({ "type": "error", "error": { "type": kind, "message": message }, "request_id": "req_1" });
        (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
    }
}

/// A refusal quotes the key, which the appliance must then cut out.
fn authenticate(stage: &Stage, headers: &HeaderMap) -> Result<String, Problem> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap());
    let key = header("authorization").and_then(|value| value.strip_prefix("Bearer ")).or(header("x-api-key"));
    let key = key.unwrap_or_default().to_owned();
    if !matches!(header("anthropic-version"), Some("2026-10-21" | "2023-06-01")) {
        Err(Problem(400, "invalid_request_error", "anthropic-version is required".into()))
    } else if !key.contains("_StandIn") || key == Anthropic::key_of("wrong") || stage.revoked.contains(&key) {
        Err(Problem(401, "authentication_error", format!("invalid key {key}")))
    } else if key == Anthropic::key_of("linked") && header("anthropic-workspace-id").is_none() {
        Err(Problem(400, "invalid_request_error", "anthropic-workspace-id is required".into()))
    } else {
        Ok(key)
    }
}

async fn models(State(stage): Shared, headers: HeaderMap) -> Result<Json<Value>, Problem> {
    let mut stage = stage.lock().unwrap();
    stage.checks += 1;
    if authenticate(&stage, &headers)? == Anthropic::key_of("restricted") {
        return Err(Problem(403, "permission_error", "this key may not list models".into()));
    }
    Ok(Json(json!({ "data": [{ "type": "model", "id": "claude-opus-5-6" }], "has_more": true })))
}

fn block(index: usize, start: Value, deltas: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let mut events = vec![json!({ "type": "content_block_start", "index": index, "content_block": start })];
    events.extend(
        deltas.into_iter().map(|delta| json!({ "type": "content_block_delta", "index": index, "delta": delta })),
    );
    events.extend([json!({ "type": "ping" }), json!({ "type": "content_block_stop", "index": index })]);
    events
}

fn in_pieces(kind: &str, field: &str, whole: &str) -> Vec<Value> {
    let letters: Vec<_> = whole.chars().collect();
    letters.chunks(7).map(|piece| json!({ "type": kind, field: String::from_iter(piece) })).collect()
}

fn words(whole: &str) -> Vec<Value> {
    block(1, json!({ "type": "text", "text": "" }), in_pieces("text_delta", "text", whole))
}

fn tool_use(index: usize, turn: usize, (name, input): &(&str, Value)) -> Vec<Value> {
    let start = json!({ "type": "tool_use", "id": format!("toolu_{turn}_{index}"), "name": name, "input": {} });
    block(index, start, in_pieces("input_json_delta", "partial_json", &input.to_string()))
}

fn opening(signature: String) -> Vec<Value> {
    let usage = json!({ "input_tokens": 1000, "output_tokens": 1, "cache_read_input_tokens": 2000, "cache_creation_input_tokens": 400 });
    let thought = [
        json!({ "type": "thinking_delta", "thinking": "Hm." }),
        json!({ "type": "signature_delta", "signature": signature }),
    ];
    let start = json!({ "type": "message_start", "message": { "id": "msg_1", "role": "assistant", "content": [], "usage": usage } });
    [vec![start], block(0, json!({ "type": "thinking", "thinking": "" }), thought)].concat()
}

fn closing(reason: &str) -> Vec<Value> {
    let usage = json!({ "output_tokens": 500, "cache_read_input_tokens": null });
    vec![
        json!({ "type": "message_delta", "delta": { "stop_reason": reason }, "usage": usage }),
        json!({ "type": "message_stop" }),
    ]
}

async fn messages(State(stage): Shared, headers: HeaderMap, Json(request): Json<Value>) -> Result<Response, Problem> {
    let mut stage = stage.lock().unwrap();
    let key = authenticate(&stage, &headers)?;
    rules::vet(&request).map_err(|complaint| Problem(400, "invalid_request_error", complaint))?;
    let turn = request["messages"].as_array().unwrap().len();
    let mut events = opening(rules::signature(&request, turn));
    stage.calls.push(Call { key, request });

    let play = stage.plays.pop_front().unwrap_or(says("Hello."));
    events.extend(match &play {
        Play::Says(whole) => [words(whole), closing("end_turn")].concat(),
        Play::Uses(tools) => {
            (1..).zip(tools).flat_map(|(index, tool)| tool_use(index, turn, tool)).chain(closing("tool_use")).collect()
        }
        Play::Stops(reason) => closing(reason),
        Play::Refuses(status, kind, seconds) => {
            let wait = seconds.map(|seconds| [("retry-after", seconds.to_string())]);
            return Ok((wait, Problem(*status, kind, "So says the stand-in".into())).into_response());
        }
        Play::FailsMidStream => [
            words("Once upon"),
            vec![json!({ "type": "error", "error": { "type": "overloaded_error", "message": "Overloaded" } })],
        ]
        .concat(),
        Play::IsCutOff | Play::Stalls => words("Once upon"),
    });

    let stall = matches!(play, Play::Stalls).then(|| stage.stalling.clone());
    let sent = stream::iter(events).map(|event| Ok(format!("event: {}\ndata: {event}\n\n", text(&event["type"]))));
    // A stall keeps pinging, so that no time-out ends it. The pause also lets what went before a cut leave.
    let beats = stream::repeat(()).take(if stall.is_some() { usize::MAX } else { 1 });
    let ending = beats.then(|()| tokio::time::sleep(Duration::from_millis(20))).map(move |()| match (&play, &stall) {
        (Play::IsCutOff, _) => Err("cut off"),
        _ => Ok("event: ping\ndata: {\"type\":\"ping\"}\n\n".into()),
    });
    Ok(([("content-type", "text/event-stream")], Body::from_stream(sent.chain(ending))).into_response())
}
