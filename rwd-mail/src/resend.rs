//! Resend's HTTP API.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use reqwest::{RequestBuilder, StatusCode};
use rw_wire::Secret;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::carrier::{Failure, Letterhead};
use crate::outbox::{Mail, extra_headers};

pub struct Resend {
    http: reqwest::Client,
    api: Url,
    key: Secret,
    from: String,
    reply_to: String,
}

#[derive(Serialize)]
struct Email<'a> {
    from: &'a str,
    to: [&'a str; 1],
    reply_to: &'a str,
    subject: &'a Secret,
    text: &'a Secret,
    html: &'a Secret,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    headers: BTreeMap<&'a str, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attachments: Vec<File<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    filename: &'a str,
    content_type: &'a str,
    content: String,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Problem {
    name: String,
    message: String,
}

impl Resend {
    pub fn new(key: &Secret, api: Option<&str>, letterhead: Letterhead) -> Result<Resend> {
        let api = format!("{}/", api.unwrap_or("https://api.resend.com").trim_end_matches('/'));
        Ok(Resend {
            // Resend refuses a request that has no User-Agent.
            http: reqwest::Client::builder().user_agent(concat!("reelwright/", env!("CARGO_PKG_VERSION"))).build()?,
            api: api.parse().context("REELWRIGHT_RESEND_URL is not an address")?,
            key: key.clone(),
            from: letterhead.from.to_string(),
            reply_to: letterhead.reply_to.to_string(),
        })
    }

    pub async fn send(&self, mail: &Mail) -> Result<(), Failure> {
        let Mail { subject, text, html, .. } = mail;
        let email = Email {
            from: &self.from,
            to: [mail.to.as_str()],
            reply_to: &self.reply_to,
            subject,
            text,
            html,
            headers: extra_headers(mail).collect(),
            attachments: mail
                .attachments
                .iter()
                .map(|it| File { filename: &it.name, content_type: &it.kind, content: BASE64.encode(&it.bytes) })
                .collect(),
        };
        self.ask(self.http.post(format!("{}emails", self.api)).header("Idempotency-Key", &mail.id).json(&email)).await
    }

    pub async fn check(&self) -> Result<(), Failure> {
        match self.ask(self.http.get(format!("{}domains", self.api))).await {
            // A key that may only send cannot list domains, and is fine.
            Err(Failure::Permanent(why)) if why.contains("restricted_api_key") => Ok(()),
            answer => answer,
        }
    }

    async fn ask(&self, request: RequestBuilder) -> Result<(), Failure> {
        let response = request.bearer_auth(self.key.expose()).send().await.map_err(Failure::passing)?;
        let status = response.status();
        if status.is_success() {
            return Ok(());
        }
        let retry_after = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
        let Problem { name, message } = response.json().await.unwrap_or_default();
        let why = format!("Resend answered {} {name}: {message}", status.as_u16());
        if is_worth_retrying(status, &name) {
            Err(Failure::Passing { why, retry_after: retry_after.map(Duration::from_secs) })
        } else {
            Err(Failure::Permanent(why))
        }
    }
}

fn is_worth_retrying(status: StatusCode, name: &str) -> bool {
    match status {
        StatusCode::TOO_MANY_REQUESTS => !name.ends_with("quota_exceeded"),
        StatusCode::CONFLICT => name == "concurrent_idempotent_requests",
        _ => status == StatusCode::REQUEST_TIMEOUT || status.is_server_error(),
    }
}
