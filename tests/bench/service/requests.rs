//! What it costs to ask `rwd-auth` who someone is, against a request that asks nobody.

use std::time::{Duration, Instant};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

use crate::harness::*;
use crate::{medians, row};

const ROUNDS: usize = 41;
const BURST: Duration = Duration::from_millis(150);
/// Each is another person's.
const CONNECTIONS: usize = 32;

/// Each with a session.
const MANY_ACCOUNTS: &str = "
    WITH RECURSIVE numbers (number) AS (VALUES (1) UNION ALL SELECT number + 1 FROM numbers WHERE number < 100000)
    INSERT INTO users (id, email, name, admin, created_at)
        SELECT 'u_' || lower(hex(randomblob(8))), 'crowd' || number || '@example.test', 'crowd', 0, unixepoch() FROM numbers;
    INSERT INTO sessions (hash, user, kind, name, created_at, expires_at)
        SELECT randomblob(32), id, 'browser', 'A browser', unixepoch(), unixepoch() + 86400 FROM users;";

pub fn rates() {
    let (small, large) = (Appliance::boot(), Appliance::boot().after(MANY_ACCOUNTS));
    let (health, me, me_among_many) =
        (Load::new(&small, "/healthz"), Load::new(&small, "/api/me"), Load::new(&large, "/api/me"));

    let [health, me, me_among_many] = medians(ROUNDS, || [health.rate(), me.rate(), me_among_many.rate()]);

    let share = format!("{:.0}% ({me:.0} of {health:.0})", 100.0 * me / health);
    row("Signed-in `/api/me`'s requests a second, over `/healthz`'s", "40% or more", share);
    let kept = format!("{:.0}% ({me_among_many:.0})", 100.0 * me_among_many / me);
    row("That rate with 100,000 accounts, over the rate with few", "80% or more", kept);
}

pub fn request(person: &Visitor, address: &str, path: &str) -> String {
    let headers: String = person.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    format!("GET {path} HTTP/1.1\r\nhost: {address}\r\n{headers}\r\n")
}

struct Load {
    address: String,
    /// One for each connection.
    requests: Vec<String>,
}

impl Load {
    fn new(appliance: &Appliance, path: &str) -> Load {
        let address = appliance.origin.trim_start_matches("http://").to_owned();
        let request = |number| request(&appliance.admit(&format!("{}{number}", path.replace('/', ""))), &address, path);
        Load { requests: (0..CONNECTIONS).map(request).collect(), address }
    }

    /// Answers a second.
    fn rate(&self) -> f64 {
        tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap().block_on(async {
            let (mut connections, started) = (JoinSet::new(), Instant::now());
            for request in &self.requests {
                connections.spawn(ask_until(started + BURST, self.address.clone(), request.clone()));
            }
            connections.join_all().await.iter().sum::<f64>() / started.elapsed().as_secs_f64()
        })
    }
}

/// How many times it was answered.
async fn ask_until(end: Instant, address: String, request: String) -> f64 {
    let mut stream = TcpStream::connect(address).await.unwrap();
    let (mut answer, mut answered) = (Vec::with_capacity(4096), 0.0);
    while Instant::now() < end {
        stream.write_all(request.as_bytes()).await.unwrap();
        answer.clear();
        // Each answer is a small JSON object.
        while !answer.ends_with(b"}") {
            assert_ne!(stream.read_buf(&mut answer).await.unwrap(), 0, "the connection was closed");
        }
        assert!(answer.starts_with(b"HTTP/1.1 200"), "{}", String::from_utf8_lossy(&answer));
        answered += 1.0;
    }
    answered
}
