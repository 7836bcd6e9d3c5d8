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
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("{} is not JSON: {}", self.status, self.text()))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn cookies(&self) -> Vec<&str> {
        self.headers.get_all("set-cookie").iter().map(|cookie| cookie.to_str().unwrap()).collect()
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
    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Response {
        let body = body.as_ref();
        let url = if path.starts_with("http://") { path.into() } else { format!("{}{path}", self.url) };
        let request =
            self.headers.iter().fold(Request::builder(), |request, (name, value)| request.header(name, value));
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
        let agent = config.timeout_global(Some(DEADLINE)).build().new_agent();
        let request = request.method(method).uri(url);
        let sent =
            if body.is_empty() { agent.run(request.body(()).unwrap()) } else { agent.run(request.body(body).unwrap()) };
        let (head, mut body) = sent.unwrap().into_parts();
        Response { status: head.status.as_u16(), headers: head.headers, body: body.read_to_vec().unwrap() }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Response {
        self.with("content-type", "application/json").send("POST", path, body.to_string())
    }

    /// A request as Studio sends it.
    pub fn write(&self, method: &str, path: &str, body: Value) -> Response {
        self.with("x-reelwright-studio", "1").with("content-type", "application/json").send(
            method,
            path,
            body.to_string(),
        )
    }

    /// As `write`, for what must succeed.
    #[track_caller]
    pub fn act(&self, method: &str, path: &str, body: Value) -> Value {
        let response = if method == "GET" { self.get(path) } else { self.write(method, path, body) };
        assert!(response.status < 300, "{method} {path}: {} {}", response.status, response.text());
        response.json()
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> Value {
        self.act("GET", path, Value::Null)
    }

    pub fn submit(&self, path: &str, fields: &[(&str, &str)]) -> Response {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.with("content-type", "application/x-www-form-urlencoded").send("POST", path, body)
    }

    /// Posts one of the console's forms, and returns what the next page is told: `done: …` or `problem: …`.
    #[track_caller]
    pub fn operate(&self, path: &str, fields: &[(&str, &str)]) -> String {
        let response = self.submit(&format!("/admin{path}"), fields);
        assert_eq!(response.status, 303, "{}", response.text());
        let cookie = response.header("set-cookie").strip_prefix("rw_flash=").unwrap().split(';').next().unwrap();
        form_urlencoded::parse(cookie.as_bytes()).map(|(kind, text)| format!("{kind}: {text}")).collect()
    }

    /// What one of the console's pages holds, below its styles.
    #[track_caller]
    pub fn console(&self, path: &str) -> String {
        let response = self.get(&format!("/admin{path}"));
        assert_eq!(response.status, 200, "{path}");
        response.text().split_once("<main>").unwrap().1.into()
    }

    pub fn id(&self) -> String {
        super::text(&self.read("/api/me")["user"]["id"])
    }

    pub fn email(&self) -> String {
        super::text(&self.read("/api/me")["user"]["email"])
    }

    /// Makes a blank show, and returns the key that anyone can name it by.
    #[track_caller]
    pub fn make_show(&self, title: &str) -> String {
        format!(
            "{}~{}",
            self.id(),
            super::text(&self.act("POST", "/api/shows", json!({ "title": title }))["show"]["id"])
        )
    }

    /// Opens a new person's copy of the demo, and returns its key.
    pub fn demo(&self) -> String {
        format!("{}~{}", self.id(), super::text(&self.read("/api/session")["show"]["id"]))
    }

    /// Invites someone, and returns the invitation's id.
    #[track_caller]
    pub fn invite(&self, show: &str, email: &str, role: &str) -> String {
        super::text(
            &self.act("POST", &format!("/api/shows/{show}/invitations"), json!({ "email": email, "role": role }))["invitations"]
                [0]["id"],
        )
    }

    /// Invites someone, who accepts.
    #[track_caller]
    pub fn share(&self, show: &str, with: &Visitor, role: &str) {
        with.act("POST", &format!("/api/invitations/{}/accept", self.invite(show, &with.email(), role)), json!({}));
    }

    /// As `open_show`, for one of several.
    #[track_caller]
    pub fn open(&self, show: &str) -> Socket {
        self.act("POST", &format!("/api/shows/{show}/open"), json!({}));
        let mut socket = Socket::open(self).unwrap();
        socket.call("session.hello", json!({ "token": "service" }));
        socket
    }

    /// The kinds of their notifications, newest first.
    pub fn news(&self) -> Vec<String> {
        super::each(&self.read("/api/notifications")["notifications"], "kind")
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
        let path: String = form_urlencoded::byte_serialize(path.as_ref().as_os_str().as_encoded_bytes()).collect();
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
