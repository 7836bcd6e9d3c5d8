//! A stand-in for ElevenLabs, strict about the shape of what it is sent.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};

use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use axum::{Json, Router};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};

use super::server::Server;

const VOICES: [(&str, &str); 2] = [("v1Marigold", "Marigold"), ("v2Basil", "Basil")];
const RATE: f32 = 24_000.0;

#[derive(Default)]
struct Account {
    failures: VecDeque<(u16, &'static str)>,
    spoken: Vec<(String, String)>,
}

type Shared = State<Arc<Mutex<Account>>>;
type Problem = (StatusCode, Json<Value>);
type Fields = Query<BTreeMap<String, String>>;

pub struct ElevenLabs {
    pub server: Server,
    account: Arc<Mutex<Account>>,
}

impl ElevenLabs {
    /// It hums each letter for this long, and is silent for [`ElevenLabs::LEAD_SECONDS`] first.
    pub const LETTER_SECONDS: f32 = 0.1;
    pub const LEAD_SECONDS: f32 = 1.0;

    pub fn start() -> ElevenLabs {
        let account = Arc::default();
        let routes = Router::new()
            .route("/v1/user/subscription", get(subscription))
            .route("/v2/voices", get(voices))
            .route("/v1/text-to-speech/{voice}/with-timestamps", post(speak));
        ElevenLabs { server: Server::start(routes.with_state(Arc::clone(&account))), account }
    }

    /// `wrong` is nobody's, and `restricted` may not read its account.
    pub fn key_of(name: &str) -> String {
        format!("sk_{name}StandIn0123456789abcdef4321")
    }

    pub fn fail_once(&self, status: u16, name: &'static str) {
        self.account.lock().unwrap().failures.push_back((status, name));
    }

    /// The key and the text of each line that was paid for since this was last asked.
    pub fn take_spoken(&self) -> Vec<(String, String)> {
        std::mem::take(&mut self.account.lock().unwrap().spoken)
    }
}

fn problem(status: u16, name: &str, message: &str) -> Problem {
    (StatusCode::from_u16(status).unwrap(), Json(json!({ "detail": { "status": name, "message": message } })))
}

fn authenticate(headers: &HeaderMap) -> Result<String, Problem> {
    let key = headers.get("xi-api-key").map_or("", |key| key.to_str().unwrap());
    let is_known = key.contains("StandIn") && key != ElevenLabs::key_of("wrong");
    is_known.then(|| key.into()).ok_or(problem(401, "invalid_api_key", &format!("Invalid API key {key}")))
}

async fn subscription(headers: HeaderMap) -> Result<Json<Value>, Problem> {
    if authenticate(&headers)? == ElevenLabs::key_of("restricted") {
        return Err(problem(401, "missing_permissions", "The key lacks user_read"));
    }
    Ok(Json(json!({ "tier": "starter", "status": "active", "character_count": 0, "character_limit": 30000 })))
}

/// One to a page.
async fn voices(headers: HeaderMap, Query(query): Fields) -> Result<Json<Value>, Problem> {
    authenticate(&headers)?;
    let is_first = query.get("next_page_token").is_none_or(|token| token != "page+2");
    let (id, name) = VOICES[usize::from(!is_first)];
    let voices = [json!({ "voice_id": id, "name": name, "labels": { "age": "middle_aged" } })];
    Ok(Json(
        json!({ "voices": voices, "has_more": is_first, "total_count": 2, "next_page_token": is_first.then_some("page+2") }),
    ))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    text: String,
    model_id: String,
}

async fn speak(
    State(account): Shared,
    Path(voice): Path<String>,
    Query(query): Fields,
    headers: HeaderMap,
    Json(Wanted { text, model_id }): Json<Wanted>,
) -> Result<Json<Value>, Problem> {
    let (key, mut account) = (authenticate(&headers)?, account.lock().unwrap());
    if query.get("output_format").is_none_or(|format| format != "pcm_24000") || !model_id.starts_with("eleven_") {
        return Err(problem(422, "invalid_request", "Unknown format or model"));
    } else if !VOICES.iter().any(|(id, _)| *id == voice) {
        return Err(problem(400, "voice_not_found", "There is no such voice"));
    } else if let Some((status, name)) = account.failures.pop_front() {
        return Err(problem(status, name, "So says the stand-in"));
    }
    let letters: Vec<char> = text.chars().collect();
    account.spoken.push((key, text));

    let times: Vec<_> =
        (0..=letters.len()).map(|at| ElevenLabs::LEAD_SECONDS + at as f32 * ElevenLabs::LETTER_SECONDS).collect();
    let seconds = (0..(times[letters.len()] * RATE) as usize).map(|sample| sample as f32 / RATE);
    let hum = seconds
        .map(|second| if second < ElevenLabs::LEAD_SECONDS { 0 } else { ((second * 1100.0).sin() * 8000.0) as i16 });
    let alignment = json!({
        "characters": letters,
        "character_start_times_seconds": times[..letters.len()],
        "character_end_times_seconds": times[1..],
    });
    let sound = STANDARD.encode(hum.flat_map(i16::to_le_bytes).collect::<Vec<_>>());
    Ok(Json(json!({ "audio_base64": sound, "alignment": alignment, "normalized_alignment": null })))
}
