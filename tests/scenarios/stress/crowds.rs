//! Many clients, slow ones, and ones that send too much.

use std::io::{Read, Write};
use std::net::TcpStream;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::json;

use super::report;
use crate::harness::*;

const MEGABYTE: usize = 1 << 20;

fn peak_megabytes(appliance: &Appliance, unit: &str) -> usize {
    appliance.process(unit).status("VmHWM").unwrap().parse::<usize>().unwrap() >> 10
}

fn connect(appliance: &Appliance, sent: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(appliance.origin.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(DEADLINE)).unwrap();
    // The other side may stop listening before all is said.
    let _ = stream.write_all(sent);
    stream
}

fn status_line(mut stream: TcpStream) -> String {
    let mut start = [0; 12];
    stream.read_exact(&mut start).unwrap();
    String::from_utf8_lossy(&start).into()
}

/// The head of a text message of this length, masked with zeroes.
fn frame_head(length: usize) -> Vec<u8> {
    [&[0x81, 0xff][..], &(length as u64).to_be_bytes(), &[0; 4]].concat()
}

#[test]
fn a_thousand_sockets_and_a_thousand_stalled_requests_hold_up_nobody() {
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most }).unwrap();
    let appliance = Appliance::boot();
    let people: Vec<_> = (0..5).map(|n| appliance.admit(&format!("fan{n}"))).collect();
    let mut sockets: Vec<_> = (0..1000).map(|n| people[n % 5].open_show()).collect();
    let halves = [
        "GET /login HTTP/1.1\r\nHost: x\r\nAcc",
        "POST /api/auth/request HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
    ];
    let _stalled: Vec<_> = (0..1000).map(|n| connect(&appliance, halves[n % 2].as_bytes())).collect();

    appliance.sign_in(OWNER).open_show().import(TINY_SCRIPT);
    sockets[0].import(TINY_SCRIPT);

    sockets.iter_mut().for_each(|socket| assert_eq!(socket.call("renders.list", json!({}))["renders"], json!([])));
    let peak = peak_megabytes(&appliance, "web");
    assert!(peak < 200, "{peak} MB");
    report(format!("1,000 sockets and 1,000 stalled requests took the web front to {peak} MB"));
}

#[test]
fn large_messages_that_never_end_cannot_fill_the_memory_or_keep_out_the_next() {
    let appliance = Appliance::boot();
    let (hog, mut neighbour) = (appliance.admit("hog"), appliance.admit("ben").open_show());
    let most_of_one = [frame_head(8 * MEGABYTE), vec![b' '; 7 * MEGABYTE]].concat();
    let stall = |_| {
        let mut socket = hog.open_show();
        socket.send_raw(&most_of_one);
        socket
    };

    let mut stalled: Vec<_> = (0..100).map(stall).collect();

    assert_eq!(stalled[0].close_code(), 1013);
    neighbour.send(&format!(
        "{}{}",
        json!({ "jsonrpc": "2.0", "id": "big", "method": "show.read" }),
        " ".repeat(7 * MEGABYTE)
    ));
    wait_until("an answer", || neighbour.receive().unwrap()["id"] == "big");
    let peak = peak_megabytes(&appliance, "web");
    assert!(peak < 350, "{peak} MB");
    report(format!("700 MB of unfinished messages took the web front to {peak} MB"));
}

#[test]
fn what_is_too_long_or_too_deep_is_refused_and_nothing_restarts() {
    let appliance = Appliance::boot();
    let olive = appliance.sign_in(OWNER);
    let nested = format!("{}{}", "[".repeat(30_000), "]".repeat(30_000));
    let studio = olive.with("x-reelwright-studio", "1").with("content-type", "application/json");
    let mcp = olive.mcp().visitor.with("content-type", "application/json");

    let long_header = format!("GET / HTTP/1.1\r\nHost: x\r\nX-Long: {}\r\n\r\n", "a".repeat(300_000));
    assert_eq!(status_line(connect(&appliance, long_header.as_bytes())), "HTTP/1.1 431");
    assert_eq!(studio.send("POST", "/api/shows", vec![b' '; MEGABYTE]).refusal(), "413 too_large");
    assert_eq!(studio.send("POST", "/api/shows", format!("{{\"title\":{nested}}}")).status, 400);
    assert_eq!(mcp.send("POST", "/mcp", vec![b' '; 5 * MEGABYTE]).refusal(), "413 too_large");
    assert_eq!(mcp.send("POST", "/mcp", &nested).status / 100, 4);

    let mut socket = olive.open_show();
    socket.send(&format!(r#"{{"jsonrpc":"2.0","id":0,"method":"show.update","params":{{"title":{nested}}}}}"#));
    wait_until("a refusal", || socket.receive().unwrap()["error"].is_object());
    let deep_script = format!("<?xml version=\"1.0\"?><FinalDraft>{}", "<Content>".repeat(30_000));
    assert!(text(&socket.try_import("deep.fdx", deep_script).unwrap_err()["message"]).contains("deep"));
    // Its length alone is enough.
    socket.send_raw(&frame_head(1 << 40));
    assert_eq!(socket.close_code(), 1009);

    assert!(appliance.units().iter().all(|unit| unit["restarts"] == 0), "{}", appliance.status());
}
