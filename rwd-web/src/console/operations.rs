//! Operations.

use rw_wire::RenderId;
use rw_wire::auth::*;
use rw_wire::capacity::Capacity;
use rw_wire::supervisor::UnitStatus;
use serde::Serialize;

use super::Console;
use super::flash::Flash;
use crate::Build;
use crate::reply::{Path, Reply};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts<'a> {
    #[serde(flatten)]
    operations: &'a Operations,
    build: Build,
    memory_used: u64,
    own_memory: u64,
    /// Daemons have a table of their own.
    units: Vec<&'a UnitStatus>,
    daemons: Vec<RunningDaemon>,
    /// `None` while the queue does not answer.
    renders: Option<Vec<RenderUnderWay>>,
    capacity: Option<Capacity>,
}

pub async fn page(console: Console) -> Reply {
    let (operations, daemons) = (console.order(ReadOperations), console.order(ListDaemons));
    let (operations, daemons, renders, capacity) =
        tokio::join!(operations, daemons, console.order(ListRendersUnderWay), console.order(ListWorkers));
    let operations = &operations?;
    let (machine, units) = (&operations.status.machine, &operations.status.units);
    let facts = Facts {
        operations,
        build: console.web.build,
        memory_used: machine.memory.saturating_sub(machine.available),
        own_memory: units.iter().map(|unit| unit.memory).sum(),
        units: units.iter().filter(|unit| !unit.name.starts_with("show@")).collect(),
        daemons: daemons?,
        renders: renders.ok(),
        capacity: capacity.ok(),
    };
    console.draw("operations", "Operations", facts)
}

pub async fn test_mail(console: Console) -> Reply<Flash> {
    Ok(Flash::done(format!("A test mail has gone to {}.", console.order(TestMail(None)).await?)))
}

pub async fn cancel_render(console: Console, Path(render): Path<RenderId>) -> Reply<Flash> {
    console.order(StopRender(render)).await?;
    Ok(Flash::done("The render is cancelled."))
}
