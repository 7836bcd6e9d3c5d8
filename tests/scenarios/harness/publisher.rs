//! An HTTPS server on loopback, where an OAuth client publishes its description.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use rustls::{ServerConnection, StreamOwned};

pub struct Publisher {
    pub url: String,
    pub certificate: String,
    answers: Arc<Mutex<BTreeMap<String, String>>>,
    connections: Arc<AtomicU32>,
}

impl Publisher {
    pub fn start() -> Publisher {
        let ((settings, certificate), listener) =
            (super::smtp::tls_settings(), TcpListener::bind("127.0.0.1:0").unwrap());
        let url = format!("https://{}", listener.local_addr().unwrap());
        let publisher = Publisher { url, certificate, answers: Arc::default(), connections: Arc::default() };
        let (answers, connections) = (publisher.answers.clone(), publisher.connections.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                connections.fetch_add(1, Ordering::SeqCst);
                let mut stream = StreamOwned::new(ServerConnection::new(settings.clone()).unwrap(), stream);
                let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let answer = answers.lock().unwrap()[head[0].split(' ').nth(1).unwrap()].clone();
                // A client may hang up on a long answer.
                let _ = stream.write_all(answer.as_bytes());
            }
        });
        publisher
    }

    /// `head` is the status and any headers. Returns the address.
    pub fn publish(&self, path: &str, head: &str, body: &str) -> String {
        let answer = format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        self.answers.lock().unwrap().insert(path.into(), answer);
        format!("{}{path}", self.url)
    }

    pub fn connections(&self) -> u32 {
        self.connections.load(Ordering::SeqCst)
    }
}
