//! A program that scenarios put in a unit's place, to see what that unit's sandbox and doors allow.
//!
//! As a show's daemon, it tries what its folder's orders say. As a service, it opens connections
//! in that service's name and hands them to the scenario.

mod orders;

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, anyhow};
use rustix::process::{Pid, PidfdFlags};
use rw_wire::auth::{DaemonRequest, ReachQueue};
use rw_wire::render::{Enqueue, Quality, QueueRequest};
use rw_wire::show::Welcome;
use rw_wire::unit::{CONTROL_LIMIT, Ready, Unit};
use rw_wire::{Client, Door, Fd, Link, Peer};

use crate::orders::{Attempt, FINDINGS_FILE, Findings, ORDERS_FILE, Orders};

fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        unit.ready().await?;
        match unit.boot.entrances.iter().position(|entrance| entrance.caller == Peer::Operator) {
            Some(place) => {
                let door = Door::new(unit.boot.entrances.remove(place).door)?;
                tokio::spawn(relay(door, std::mem::take(&mut unit.boot.doors)));
                unit.told_to_stop().await;
                Ok(())
            }
            None => try_orders(unit).await,
        }
    })
}

/// Answers a service's name with a connection to it, and with the door that was used.
async fn relay(operator: Door, doors: std::collections::BTreeMap<Peer, Fd>) -> Result<()> {
    while let Some(connection) = operator.answer().await {
        let mut link = Link::<(Fd, Fd), Peer>::new(connection, CONTROL_LIMIT)?;
        let door = &doors[&link.receive().await?];
        link.send(&(Door::new(door.try_clone()?)?.knock().await?, door.try_clone()?)).await?;
    }
    Ok(())
}

async fn try_orders(mut unit: Unit) -> Result<()> {
    let mut link = Link::<Ready, Welcome>::new(unit.socket()?, CONTROL_LIMIT)?;
    let Welcome { auth, entrance: _kept_open, .. } = link.receive().await?;
    link.send(&Ready).await?;
    let auth = Client::new(auth)?;

    let orders: Orders = fs::read(ORDERS_FILE).map_or(Ok(Orders::new()), |bytes| serde_json::from_slice(&bytes))?;
    let mut findings = Findings::new();
    for (name, order) in orders {
        findings.insert(name, attempt(order, &auth).await.map_err(|error| format!("{error:#}")));
    }
    fs::write("draft", serde_json::to_vec(&findings)?)?;
    fs::rename("draft", FINDINGS_FILE)?;
    unit.told_to_stop().await;
    Ok(())
}

async fn attempt(attempt: Attempt, auth: &Client<DaemonRequest>) -> Result<()> {
    let pid = |raw| Pid::from_raw(raw).context("not a PID");
    match attempt {
        Attempt::Read(path) => drop(fs::File::open(path)?),
        Attempt::List(path) => drop(fs::read_dir(path)?),
        Attempt::Write(path) => fs::write(path, "the probe was here")?,
        Attempt::Signal(raw) => rustix::process::test_kill_process(pid(raw)?)?,
        Attempt::OpenProcess(raw) => drop(rustix::process::pidfd_open(pid(raw)?, PidfdFlags::empty())?),
        Attempt::Tcp(address) => drop(std::net::TcpStream::connect(address)?),
        Attempt::Udp => drop(std::net::UdpSocket::bind("127.0.0.1:0")?),
        Attempt::Unix(path) => drop(std::os::unix::net::UnixStream::connect(path)?),
        Attempt::LeaveGroup => drop(Command::new("true").process_group(0).status()?),
        Attempt::LeaveChild => drop(Command::new("sleep").arg("600").spawn()?),
        Attempt::HoldMegabytes(count) => std::mem::forget(std::hint::black_box(vec![1u8; count << 20])),
        Attempt::Fork(count) => (0..count).try_for_each(|_| Command::new("sleep").arg("600").spawn().map(drop))?,
        Attempt::Spin => (0..12).for_each(|_| {
            drop(std::thread::spawn(|| {
                loop {
                    std::hint::spin_loop()
                }
            }))
        }),
        Attempt::Say(text) => println!("{text}"),
        Attempt::RenderAs(person) => {
            let queue =
                Client::<QueueRequest>::new(auth.call(ReachQueue).await.map_err(|refusal| anyhow!(refusal.code))?)?;
            let order =
                Enqueue { person: person.parse()?, episode: "none".into(), quality: Quality::Preview, runner: None };
            queue.call(order).await.map_err(|refusal| anyhow!(refusal.code))?;
        }
    }
    Ok(())
}
