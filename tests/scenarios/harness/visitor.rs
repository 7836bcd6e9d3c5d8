//! Someone at a browser, without the browser.

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

use super::{DEADLINE, Socket};

#[derive(Clone)]
pub struct Visitor {
    /// With the base path.
    pub url: String,
    pub headers: Vec<(String, String)>,
}

pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Response {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body)
            .unwrap_or_else(|_| panic!("{} is not JSON: {}", self.status, self.text()))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Like `403 no_account`.
    #[track_caller]
    pub fn refusal(&self) -> String {
        format!("{} {}", self.status, super::text(&self.json()["error"]))
    }
}

impl Visitor {
    pub fn new(url: String) -> Visitor {
        Visitor { url, headers: Vec::new() }
    }

    pub fn with(&self, name: &str, value: &str) -> Visitor {
        let mut changed = self.clone();
        changed.headers.retain(|(other, _)| other != name);
        changed.headers.push((name.into(), value.into()));
        changed
    }

    /// `path` is under the base path, or a whole address.
    pub fn send(&self, method: &str, path: &str, body: &str) -> Response {
        let url =
            if path.starts_with("http://") { path.into() } else { format!("{}{path}", self.url) };
        let request = self
            .headers
            .iter()
            .fold(Request::builder(), |request, (name, value)| request.header(name, value));
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = config.timeout_global(Some(DEADLINE)).build().new_agent();
        let request = request.method(method).uri(url);
        let sent = if body.is_empty() {
            agent.run(request.body(()).unwrap())
        } else {
            agent.run(request.body(body).unwrap())
        };
        let (head, mut body) = sent.unwrap().into_parts();
        Response {
            status: head.status.as_u16(),
            headers: head.headers,
            body: body.read_to_vec().unwrap(),
        }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        self.with("content-type", "application/json").send("POST", path, &body.to_string())
    }

    pub fn request_code(&self, email: &str) -> Response {
        self.post("/api/auth/request", json!({ "email": email }))
    }

    /// Keeps the cookie, if there is one.
    pub fn verify_code(&mut self, email: &str, code: &str) -> Response {
        let response = self.post("/api/auth/verify", json!({ "email": email, "code": code }));
        if let Some((cookie, _)) = response.header("set-cookie").split_once(';') {
            *self = self.with("cookie", cookie);
        }
        response
    }

    pub fn file(&self, path: impl AsRef<std::path::Path>) -> Response {
        let path: String =
            form_urlencoded::byte_serialize(path.as_ref().as_os_str().as_encoded_bytes()).collect();
        self.get(&format!("/api/file?path={path}"))
    }

    /// Does what Studio does on arrival: asks for the session, opens the socket and says hello.
    pub fn open_show(&self) -> Socket {
        let session = self.get("/api/session");
        assert_eq!(session.status, 200, "{}", session.text());
        let mut socket = Socket::open(self).unwrap();
        socket.call("session.hello", json!({ "token": session.json()["token"] }));
        socket
    }
}
