//! `shows`, `daemons` and `renders`.

use anyhow::Result;
use clap::Subcommand;
use jiff::Timestamp;
use rw_wire::auth::*;
use rw_wire::figures::{bytes, span};
use rw_wire::{RenderId, ShowKey};

use crate::appliance::Appliance;
use crate::table::{minute, or_dash, print, print_list, word};

#[derive(Subcommand)]
pub enum Shows {
    /// List the shows, the largest first
    List {
        /// Part of a title, an id, or the owner's name or address
        search: Option<String>,
    },
}

#[derive(Subcommand)]
pub enum Daemons {
    /// List those that are running
    List,
    /// Stop one, until its show is next opened
    Stop {
        /// As `daemons list` names it
        #[arg(value_name = "OWNER~SHOW")]
        show: ShowKey,
    },
}

#[derive(Subcommand)]
pub enum Renders {
    /// List those under way and waiting
    List,
    /// Cancel one
    Cancel { render: RenderId },
}

fn since(time: Timestamp) -> String {
    span(time.duration_until(Timestamp::now()))
}

pub async fn shows(appliance: &Appliance, command: Option<Shows>, json: bool) -> Result<()> {
    let search = command.and_then(|Shows::List { search }| search).unwrap_or_default();
    let page = |window| ListAllShows { search: search.clone(), order: ShowOrder::Size, descending: true, window };
    let row = |KeptShow { key, title, owner_email, bytes: size, changed_at, people, daemon, .. }| {
        [
            key.to_string(),
            title,
            owner_email.to_string(),
            bytes(size),
            minute(changed_at),
            people.to_string(),
            word(daemon),
        ]
    };
    let heading = ["KEY", "TITLE", "OWNER", "SIZE", "CHANGED (UTC)", "SHARED WITH", "DAEMON"];
    print_list(json, appliance.list(page).await?, heading, row)
}

pub async fn daemons(appliance: &Appliance, command: Option<Daemons>, json: bool) -> Result<()> {
    if let Some(Daemons::Stop { show }) = command {
        appliance.order(StopDaemon(show.clone())).await?;
        return print(format_args!("Stopped the daemon of {show}."));
    }
    let row = |daemon: RunningDaemon| {
        let connected: Vec<_> = daemon.connected.into_iter().map(|connected| connected.person.name).collect();
        [
            daemon.show.key.to_string(),
            daemon.show.owner_email.to_string(),
            word(daemon.show.daemon),
            or_dash(daemon.pid),
            bytes(daemon.memory),
            since(daemon.since),
            or_dash(daemon.last_traffic.map(since)),
            connected.join(", "),
        ]
    };
    let heading = ["SHOW", "OWNER", "STATE", "PID", "MEMORY", "UP", "IDLE", "CONNECTED"];
    print_list(json, appliance.order(ListDaemons).await?, heading, row)
}

pub async fn renders(appliance: &Appliance, command: Option<Renders>, json: bool) -> Result<()> {
    if let Some(Renders::Cancel { render }) = command {
        appliance.order(StopRender(render.clone())).await?;
        return print(format_args!("Cancelled {render}."));
    }
    let row = |RenderUnderWay { render, progress, show, by, started_at, .. }| {
        let time = or_dash(started_at.map(since));
        [render.id.to_string(), show.to_string(), render.episode, word(render.quality), by.name, time, progress]
    };
    let heading = ["RENDER", "SHOW", "EPISODE", "QUALITY", "BY", "FOR", "STAGE"];
    print_list(json, appliance.order(ListRendersUnderWay).await?, heading, row)
}
