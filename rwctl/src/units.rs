//! `status`, `restart` and `logs`.

use std::time::Duration;

use anyhow::Result;
use rw_wire::figures::bytes;
use rw_wire::supervisor::{GetStatus, ReadLog, Restart, UnitStatus};

use crate::appliance::Appliance;
use crate::table::{or_dash, print, print_json, print_table, word};

pub async fn status(appliance: &Appliance, json: bool) -> Result<()> {
    let status = appliance.call(GetStatus).await?;
    if json {
        return print_json(&status);
    }
    print(format_args!("Listening on {}, with isolation {}.\n", status.address, status.isolation))?;
    let row = |unit: UnitStatus| {
        let UnitStatus { name, pid, uid, state, restarts, memory, error } = unit;
        [name, word(state), or_dash(pid), uid.to_string(), bytes(memory), restarts.to_string(), or_dash(error)]
    };
    print_table(
        ["UNIT", "STATE", "PID", "UID", "MEMORY", "RESTARTS", "LAST TROUBLE"],
        status.units.into_iter().map(row),
    )
}

pub async fn restart(appliance: &Appliance, unit: String) -> Result<()> {
    appliance.call(Restart { unit: unit.clone() }).await?;
    print(if unit.contains('@') { format!("Stopped {unit}.") } else { format!("Restarted {unit}.") })
}

pub async fn logs(appliance: &Appliance, unit: Option<String>, lines: usize, follow: bool, json: bool) -> Result<()> {
    let unit = unit.map(|unit| unit.trim_start_matches("rwd-").to_owned());
    // Even when none is wanted, the last line says where to follow from.
    let (mut after, mut count, mut is_shown) = (0, lines.max(1), lines > 0);
    loop {
        for line in appliance.call(ReadLog { unit: unit.clone(), after, count }).await? {
            if is_shown {
                if json { print_json(&line) } else { print(&line) }?;
            }
            after = line.number;
        }
        if !follow {
            return Ok(());
        }
        (count, is_shown) = (usize::MAX, true);
        tokio::time::sleep(Duration::from_millis(250)).await;
    }
}
