//! What a scenario asks the probe to try, and what it reports.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub const ORDERS_FILE: &str = "orders.json";
pub const FINDINGS_FILE: &str = "findings.json";

pub type Orders = BTreeMap<String, Attempt>;
/// For each attempt, why it failed, if it did.
pub type Findings = BTreeMap<String, Result<(), String>>;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Attempt {
    Read(PathBuf),
    List(PathBuf),
    Write(PathBuf),
    /// Asks whether a signal would be allowed, and sends none.
    Signal(i32),
    OpenProcess(i32),
    Tcp(SocketAddr),
    Udp,
    Unix(PathBuf),
    /// Starts a program in a process group of its own.
    LeaveGroup,
    /// Starts a program that sleeps on.
    LeaveChild,
    HoldMegabytes(usize),
    /// Starts this many programs that sleep on, or as many as it may.
    Fork(usize),
    /// Leaves threads that never rest.
    Spin,
    Say(String),
    RenderAs(String),
}
