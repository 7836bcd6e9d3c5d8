//! ElevenLabs' API.

use std::collections::BTreeMap;

use reqwest::{Method, RequestBuilder, Response};
use rw_wire::keys::{CloudVoice, Speak, Spoken};
use rw_wire::{Refusal, RefusalKind};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::vault::Key;
use crate::vendor::{self, Api, Fault, Retry, persist, secret_header};

const MAX_PAGES: usize = 10;

#[derive(Deserialize)]
#[serde(untagged)]
enum Detail {
    Problem { status: Option<String>, code: Option<String>, message: String },
    Words(String),
    Other(IgnoredAny),
}

async fn send(request: RequestBuilder, key: &Key) -> Result<Response, Fault> {
    #[derive(Deserialize)]
    struct Body {
        detail: Detail,
    }
    let response = request.header("xi-api-key", secret_header(key.secret.expose())).send().await;
    let response = response.map_err(Fault::unanswered)?;
    let status = response.status();
    let retry = match status.as_u16() {
        200 => return Ok(response),
        429 | 500.. => vendor::retry_after(&response).unwrap_or(Retry::Soon),
        _ => Retry::Never,
    };
    let (kind, message) = match vendor::json(response).await.map(|Body { detail }| detail) {
        Ok(Detail::Problem { status, code, message }) => (status.or(code).unwrap_or_default(), message),
        Ok(Detail::Words(message)) => (String::new(), message),
        Ok(Detail::Other(_)) | Err(_) => Default::default(),
    };
    Err(Fault { status: Some(status), kind, message, retry })
}

pub async fn check(api: &Api, key: &Key) -> Result<(), Fault> {
    match persist(|| send(api.request(Method::GET, "/v1/user/subscription"), key)).await {
        // A key that may not read its account may still speak.
        Err(fault) if fault.kind == "missing_permissions" => Ok(()),
        answer => answer.map(drop),
    }
}

pub async fn voices(api: &Api, key: &Key) -> Result<Vec<CloudVoice>, Fault> {
    #[derive(Deserialize)]
    struct Page {
        voices: Vec<Voice>,
        has_more: bool,
        next_page_token: Option<String>,
    }
    #[derive(Deserialize)]
    struct Voice {
        voice_id: String,
        name: Option<String>,
        labels: Option<BTreeMap<String, Option<String>>>,
    }
    let (mut all, mut path) = (Vec::new(), "/v2/voices?page_size=100".to_owned());
    for _ in 0..MAX_PAGES {
        let page: Page = vendor::json(persist(|| send(api.request(Method::GET, &path), key)).await?).await?;
        all.extend(page.voices.into_iter().map(|Voice { voice_id: id, name, labels }| {
            let labels: Vec<_> = labels.into_iter().flat_map(BTreeMap::into_values).flatten().collect();
            CloudVoice { name: name.unwrap_or(id.clone()), description: labels.join(", ").replace('_', " "), id }
        }));
        let Some(token) = page.next_page_token.filter(|_| page.has_more) else { break };
        let token: String = url::form_urlencoded::byte_serialize(token.as_bytes()).collect();
        path = format!("/v2/voices?page_size=100&next_page_token={token}");
    }
    Ok(all)
}

pub async fn speak(api: &Api, key: &Key, Speak { voice, text }: &Speak, model_id: &str) -> Result<Spoken, Fault> {
    #[derive(Serialize)]
    struct Wanted<'a> {
        text: &'a str,
        model_id: &'a str,
    }
    #[derive(Deserialize)]
    struct Answer {
        audio_base64: String,
        alignment: Option<Alignment>,
    }
    #[derive(Deserialize)]
    struct Alignment {
        character_start_times_seconds: Vec<f32>,
        character_end_times_seconds: Vec<f32>,
    }
    let path = format!("/v1/text-to-speech/{voice}/with-timestamps?output_format=pcm_24000");
    let response = persist(|| send(api.request(Method::POST, &path).json(&Wanted { text, model_id }), key)).await?;
    let Answer { audio_base64: pcm, alignment } = vendor::json(response).await?;
    let times = alignment
        .into_iter()
        .flat_map(|of| of.character_start_times_seconds.into_iter().zip(of.character_end_times_seconds));
    Ok(Spoken { pcm, times: times.collect() })
}

pub fn refusal(fault: &Fault, key: &Key) -> Refusal {
    let words = fault.words(&key.secret);
    let (code, message) = match fault.kind.as_str() {
        "invalid_api_key" => {
            ("key_refused", format!("ElevenLabs no longer takes your key: {words}. Connect it again."))
        }
        _ => ("voices_failed", format!("The call to ElevenLabs failed: {words}.")),
    };
    RefusalKind::Upstream.because(code, message)
}
