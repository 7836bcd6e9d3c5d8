//! What calls to both vendors share: the client, retries, and keeping the key out of what they say.

use std::time::Duration;

use anyhow::Context;
use reqwest::header::HeaderValue;
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode};
use rw_wire::Secret;
use rw_wire::unit::Unit;
use serde::de::DeserializeOwned;
use url::Url;

const TO_CONNECT: Duration = Duration::from_secs(10);
const SILENCE: Duration = Duration::from_secs(90);
const ATTEMPTS: u32 = 3;
const FIRST_WAIT: Duration = Duration::from_millis(500);
/// Someone is waiting, and would rather be told.
const LONGEST_WAIT: Duration = Duration::from_secs(30);
const MAX_BODY_BYTES: usize = 16 << 20;
const MAX_WORDS_CHARS: usize = 400;

pub struct Api {
    http: Client,
    base: String,
}

/// Why one attempt failed.
#[derive(Debug)]
pub struct Fault {
    /// `None` if nothing answered.
    pub status: Option<StatusCode>,
    /// The vendor's name for it.
    pub kind: String,
    /// Not yet fit to show: see [`Fault::words`].
    pub message: String,
    pub retry: Retry,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Retry {
    Never,
    Soon,
    After(Duration),
}

impl Api {
    pub fn new(unit: &Unit, variable: &str, usual: &str) -> anyhow::Result<Api> {
        let base = unit.setting(variable).unwrap_or(usual).trim_end_matches('/');
        Url::parse(base).with_context(|| format!("{variable} is not an address"))?;
        let http = Client::builder().user_agent(concat!("reelwright/", env!("CARGO_PKG_VERSION")));
        // A redirect would carry a key somewhere else.
        let http = http.redirect(reqwest::redirect::Policy::none()).connect_timeout(TO_CONNECT).read_timeout(SILENCE);
        Ok(Api { http: http.build()?, base: base.into() })
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.base))
    }
}

pub fn secret_header(text: &str) -> HeaderValue {
    let mut value = HeaderValue::from_str(text).expect("a key's letters were checked when it was pasted");
    value.set_sensitive(true);
    value
}

impl Fault {
    pub fn broken(message: impl ToString) -> Fault {
        Fault { status: None, kind: String::new(), message: message.to_string(), retry: Retry::Never }
    }

    pub fn unanswered(error: reqwest::Error) -> Fault {
        // Once it has arrived, a request may be charged for whether or not we hear the answer.
        let retry = if error.is_connect() { Retry::Soon } else { Retry::Never };
        let cause =
            if error.is_timeout() { "it timed out".into() } else { anyhow::Error::new(error).root_cause().to_string() };
        Fault { retry, ..Fault::broken(cause) }
    }

    /// With the key, and anything else shaped like one, cut out.
    pub fn words(&self, key: &Secret) -> String {
        let is_part = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let is_key = |word: &str| word.contains("sk-ant-") || word.starts_with("sk_") || word.len() >= 32;
        let message = self.message.replace(key.expose(), "[key]").replace(char::is_control, " ");
        let pieces = message.split_inclusive(|letter| !is_part(letter)).map(|piece| {
            let word = piece.trim_end_matches(|letter| !is_part(letter));
            if is_key(word) { piece.replacen(word, "[key]", 1) } else { piece.into() }
        });
        let words: String = pieces.collect::<String>().chars().take(MAX_WORDS_CHARS).collect();
        match self.status {
            Some(status) if words.is_empty() => status.to_string(),
            _ => words.trim_end_matches('.').into(),
        }
    }
}

pub fn retry_after(response: &Response) -> Option<Retry> {
    let seconds = response.headers().get("retry-after")?.to_str().ok()?.trim().parse().ok()?;
    Duration::try_from_secs_f64(seconds).ok().map(Retry::After)
}

/// How long to wait after this many failures, if another attempt is to be made.
pub fn wait_after(failures: u32, retry: Retry) -> Option<Duration> {
    let wait = match retry {
        Retry::Never => return None,
        Retry::Soon => FIRST_WAIT * 2u32.pow(failures - 1),
        Retry::After(wait) => wait,
    };
    (failures < ATTEMPTS && wait <= LONGEST_WAIT).then_some(wait)
}

pub async fn persist<T, Attempt: Future<Output = Result<T, Fault>>>(attempt: impl Fn() -> Attempt) -> Result<T, Fault> {
    let mut failures = 0;
    loop {
        let fault = match attempt().await {
            Ok(answer) => return Ok(answer),
            Err(fault) => fault,
        };
        failures += 1;
        tokio::time::sleep(wait_after(failures, fault.retry).ok_or(fault)?).await;
    }
}

pub async fn json<T: DeserializeOwned>(mut response: Response) -> Result<T, Fault> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(Fault::unanswered)? {
        body.extend_from_slice(&chunk);
        if body.len() > MAX_BODY_BYTES {
            return Err(Fault::broken("its answer was too long"));
        }
    }
    serde_json::from_slice(&body).map_err(|_| Fault::broken("its answer could not be read"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vendors_words_lose_every_key() {
        let fault =
            Fault::broken("Bad key “kettle99”,sk-ant-api03-Ab_c… or (sk_12)\n0123456789abcdef0123456789abcdef.");
        assert_eq!(fault.words(&Secret::new("kettle99")), "Bad key “[key]”,[key]… or ([key]) [key]");
    }

    #[test]
    fn three_attempts_are_made_unless_the_wait_is_long() {
        assert_eq!(
            [1, 2, 3].map(|failures| wait_after(failures, Retry::Soon)),
            [Some(FIRST_WAIT), Some(FIRST_WAIT * 2), None]
        );
        assert_eq!(
            [30, 31].map(|seconds| wait_after(1, Retry::After(Duration::from_secs(seconds)))),
            [Some(LONGEST_WAIT), None]
        );
    }
}
