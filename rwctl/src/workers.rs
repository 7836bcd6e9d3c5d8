//! `workers`.

use anyhow::Result;
use rw_wire::auth::ListWorkers;
use rw_wire::capacity::{Outside, Worker};

use crate::appliance::Appliance;
use crate::table::{print, print_json, print_table};

fn standing(Outside { configured, problem }: &Outside) -> &str {
    problem.as_deref().unwrap_or(if *configured { "working" } else { "off" })
}

pub async fn list(appliance: &Appliance, json: bool) -> Result<()> {
    let capacity = appliance.order(ListWorkers).await?;
    if json {
        return print_json(&capacity);
    }
    let (nats, fly, runners) = (standing(&capacity.nats), standing(&capacity.fly), capacity.runners_online);
    print(format_args!("NATS: {nats}\nFly: {fly}\nPeople's computers: {runners} connected\n"))?;

    let none = || "-".to_owned();
    let here = ["(this machine)".into(), none(), capacity.cores.to_string(), capacity.busy.to_string(), none()];
    let workers = capacity.workers.iter().map(|Worker { name, edition, slots, busy, made, .. }| {
        let state = if *edition == capacity.edition { "connected" } else { "another version" };
        [name.clone(), state.into(), slots.to_string(), busy.to_string(), made.to_string()]
    });
    let unheard = capacity.machines.iter().filter(|machine| capacity.workers.iter().all(|it| it.name != machine.name));
    let unheard =
        unheard.map(|machine| [machine.name.clone(), format!("{} on Fly", machine.state), none(), none(), none()]);
    print_table(["WORKER", "STATE", "SLOTS", "IN HAND", "MADE"], [here].into_iter().chain(workers).chain(unheard))
}
