//! A stand-in for Resend, strict about the shape of what it is sent.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use axum::{Json, Router};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::server::Server;
use super::wait_for;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mail {
    pub from: String,
    pub to: Vec<String>,
    pub reply_to: String,
    pub subject: String,
    pub text: String,
    pub html: String,
    #[serde(default)]
    pub headers: BTreeMap<String, String>,
    #[serde(default)]
    pub attachments: Vec<Attachment>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attachment {
    pub filename: String,
    pub content_type: String,
    /// In base64.
    pub content: String,
}

impl Mail {
    pub fn attachment(&self, name: &str) -> Option<Vec<u8>> {
        self.attachments.iter().find(|file| file.filename == name).map(|file| STANDARD.decode(&file.content).unwrap())
    }

    /// The first address in its text that holds these words.
    #[track_caller]
    pub fn link(&self, words: &str) -> String {
        let mut links = self.text.split_whitespace().filter(|word| word.starts_with("http"));
        links.find(|link| link.contains(words)).unwrap_or_else(|| panic!("no {words} in {}", self.text)).into()
    }

    pub fn code(&self) -> String {
        let mut numbers = self.text.split(|c: char| !c.is_ascii_digit());
        numbers.find(|number| number.len() == 6).expect("the mail holds a code").into()
    }
}

#[derive(Clone, Default)]
pub struct Inbox(Arc<Mutex<Vec<Mail>>>);

impl Inbox {
    pub fn deliver(&self, mail: Mail) {
        self.0.lock().unwrap().push(mail);
    }

    /// Waits for the oldest unread mail to an address.
    #[track_caller]
    pub fn take(&self, to: &str) -> Mail {
        self.take_about(to, "")
    }

    /// As `take`, of those whose subject holds these words.
    #[track_caller]
    pub fn take_about(&self, to: &str, words: &str) -> Mail {
        wait_for(&format!("a mail to {to} about {words:?}"), || {
            let mut mails = self.0.lock().unwrap();
            mails
                .iter()
                .position(|mail| mail.to == [to] && mail.subject.contains(words))
                .map(|place| mails.remove(place))
        })
    }

    pub fn unread(&self) -> Vec<Mail> {
        self.0.lock().unwrap().clone()
    }
}

#[derive(Default)]
struct Behaviour {
    failure: Option<(u16, &'static str)>,
    idempotency_keys: Vec<String>,
}

/// `GET /inbox` is not Resend's: it lets a browser test read the mail.
pub struct Resend {
    pub server: Server,
    pub inbox: Inbox,
    behaviour: Arc<Mutex<Behaviour>>,
}

type Shared = State<(Inbox, Arc<Mutex<Behaviour>>)>;
type Answer = (StatusCode, Json<Value>);

impl Resend {
    pub const KEY: &str = "re_StandIn_0123456789abcdef";

    pub fn start() -> Resend {
        let (inbox, behaviour) = (Inbox::default(), Arc::default());
        let routes = Router::new()
            .route("/emails", post(send))
            .route("/domains", get(domains))
            .route("/inbox", get(async |State((inbox, _)): Shared| Json(inbox.unread())))
            .with_state((inbox.clone(), Arc::clone(&behaviour)));
        Resend { server: Server::start(routes), inbox, behaviour }
    }

    pub fn fail_with(&self, status: u16, name: &'static str) {
        self.behaviour.lock().unwrap().failure = Some((status, name));
    }

    pub fn recover(&self) {
        self.behaviour.lock().unwrap().failure = None;
    }

    /// One for each attempt to send, failed or not.
    pub fn idempotency_keys(&self) -> Vec<String> {
        self.behaviour.lock().unwrap().idempotency_keys.clone()
    }
}

fn problem(status: u16, name: &str) -> Answer {
    (
        StatusCode::from_u16(status).unwrap(),
        Json(json!({ "statusCode": status, "name": name, "message": "So says the stand-in." })),
    )
}

fn refusal(headers: &HeaderMap) -> Option<Answer> {
    if !headers.contains_key("user-agent") {
        return Some(problem(403, "1010"));
    }
    headers
        .get("authorization")
        .is_none_or(|key| *key != format!("Bearer {}", Resend::KEY))
        .then(|| problem(403, "invalid_api_key"))
}

async fn send(State((inbox, behaviour)): Shared, headers: HeaderMap, Json(mail): Json<Mail>) -> Answer {
    let mut behaviour = behaviour.lock().unwrap();
    behaviour.idempotency_keys.push(headers["idempotency-key"].to_str().unwrap().into());
    refusal(&headers).or(behaviour.failure.map(|(status, name)| problem(status, name))).unwrap_or_else(|| {
        inbox.deliver(mail);
        (StatusCode::OK, Json(json!({ "id": "stand-in" })))
    })
}

/// Answers as Resend does for a key that may only send.
async fn domains(headers: HeaderMap) -> Answer {
    refusal(&headers).unwrap_or_else(|| problem(401, "restricted_api_key"))
}
