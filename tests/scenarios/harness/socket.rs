//! A show's socket, as a client sees it.

use std::collections::VecDeque;
use std::io::Write;
use std::net::TcpStream;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use tungstenite::client::ClientRequestBuilder;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use super::{DEADLINE, Visitor, text};

pub struct Socket {
    socket: WebSocket<TcpStream>,
    notifications: VecDeque<Value>,
    last_id: u64,
    /// The words that it closed with.
    pub reason: String,
}

impl Socket {
    /// Fails with the HTTP status of a refusal.
    pub fn open(visitor: &Visitor) -> Result<Socket, u16> {
        Socket::open_at(&format!("{}/ws", visitor.url.replacen("http", "ws", 1)), visitor)
    }

    pub fn open_at(address: &str, visitor: &Visitor) -> Result<Socket, u16> {
        let uri: tungstenite::http::Uri = address.parse().unwrap();
        let stream = TcpStream::connect(uri.authority().unwrap().as_str()).unwrap();
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
        let request = ClientRequestBuilder::new(uri);
        let request = visitor.headers.iter().fold(request, |request, (name, value)| request.with_header(name, value));
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket { socket, notifications: VecDeque::new(), last_id: 0, reason: String::new() }),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    pub fn send(&mut self, text: &str) {
        self.socket.send(Message::text(text)).unwrap();
    }

    /// Bytes that need not be a whole frame.
    pub fn send_raw(&mut self, bytes: &[u8]) {
        self.socket.get_mut().write_all(bytes).unwrap();
    }

    /// The next message, or the code that the socket closed with.
    pub fn receive(&mut self) -> Result<Value, u16> {
        loop {
            match self.socket.read().unwrap() {
                Message::Text(text) => return Ok(serde_json::from_str(&text).unwrap()),
                Message::Close(frame) => {
                    let frame = frame.unwrap();
                    self.reason = frame.reason.to_string();
                    return Err(frame.code.into());
                }
                _ => {}
            }
        }
    }

    pub fn close_code(&mut self) -> u16 {
        loop {
            if let Err(code) = self.receive() {
                return code;
            }
        }
    }

    /// The result, or the error.
    pub fn try_call(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.last_id += 1;
        self.send(&json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }).to_string());
        loop {
            let mut message = self.receive().unwrap();
            if message["id"] != self.last_id {
                self.notifications.push_back(message);
            } else if message.get("error").is_some() {
                return Err(message["error"].take());
            } else {
                return Ok(message["result"].take());
            }
        }
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.try_call(method, params).unwrap()
    }

    /// The refusal's code.
    #[track_caller]
    pub fn refusal(&mut self, method: &str, params: Value) -> String {
        text(&self.try_call(method, params).unwrap_err()["data"]["code"])
    }

    pub fn try_import(&mut self, name: &str, bytes: impl AsRef<[u8]>) -> Result<String, Value> {
        let imported = self.try_call("screenplays.import", json!({ "name": name, "bytes": STANDARD.encode(bytes) }))?;
        Ok(text(&imported["episode"]))
    }

    #[track_caller]
    pub fn import(&mut self, script: &str) -> String {
        self.try_import("script.fountain", script).unwrap()
    }

    #[track_caller]
    pub fn export(&mut self, episode: &str, format: &str) -> Vec<u8> {
        let file = self.call("screenplays.export", json!({ "episode": episode, "format": format }));
        STANDARD.decode(text(&file["bytes"])).unwrap()
    }

    #[track_caller]
    pub fn start_render(&mut self, episode: &str, quality: &str) -> String {
        text(&self.call("renders.start", json!({ "episode": episode, "quality": quality }))["render"])
    }

    /// Says something to the showrunner, and returns the turn's events.
    #[track_caller]
    pub fn chat(&mut self, words: &str) -> Vec<Value> {
        self.call("chat.send", json!({ "text": words }));
        self.chat_until(&["done", "failed"])
    }

    /// How a turn ends: `done`, or the code that it failed with.
    #[track_caller]
    pub fn chat_ending(&mut self) -> String {
        let last = self.chat("Hello?").pop().unwrap();
        text(last.get("code").unwrap_or(&last["state"]))
    }

    pub fn chat_until(&mut self, states: &[&str]) -> Vec<Value> {
        let mut events = vec![self.notification("chat.event")];
        while !states.iter().any(|state| events[events.len() - 1]["state"] == *state) {
            events.push(self.notification("chat.event"));
        }
        events
    }

    /// Whether a notification of this kind has arrived, and not been read, by the time that a request is answered.
    pub fn has_heard(&mut self, method: &str) -> bool {
        self.call("show.read", json!({}));
        self.notifications.iter().any(|message| message["method"] == method)
    }

    /// The params of the next notification of this kind. Others are kept for later.
    pub fn notification(&mut self, method: &str) -> Value {
        self.next_where(|message| message["method"] == method)
    }

    /// The render's next event. Other renders' events are kept for later.
    pub fn event(&mut self, render: &str) -> Value {
        self.next_where(|message| message["method"] == "render.event" && message["params"]["render"] == render)
    }

    fn next_where(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            match self.notifications.iter().position(&is_wanted) {
                Some(place) => return self.notifications.remove(place).unwrap()["params"].take(),
                None => {
                    let message = self.receive().unwrap();
                    self.notifications.push_back(message);
                }
            }
        }
    }

    /// Fails if the render ends first.
    #[track_caller]
    pub fn event_where(&mut self, render: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let event = self.event(render);
            if wanted(&event) {
                return event;
            }
            assert!(!["done", "failed", "cancelled"].contains(&text(&event["state"]).as_str()), "{event}");
        }
    }

    #[track_caller]
    pub fn event_in(&mut self, render: &str, state: &str) -> Value {
        self.event_where(render, |event| event["state"] == state)
    }
}
