//! Shows, and one show's page.

use rw_wire::ShowKey;
use rw_wire::auth::{InspectShow, KeptShow, ListAllShows, ShowOrder, StopDaemon};
use serde::Serialize;

use super::Console;
use super::flash::Flash;
use super::listing::{Column, Heading, Paged, Sorting, column};
use crate::reply::{Path, Reply};

const COLUMNS: [Column<ShowOrder>; 6] = [
    column(ShowOrder::Title, "title", "Show", false),
    column(ShowOrder::Owner, "owner", "Owner", false),
    column(ShowOrder::Size, "size", "Size", true),
    column(ShowOrder::Changed, "changed", "Last change", true),
    column(ShowOrder::People, "people", "Shared with", true),
    column(ShowOrder::Daemon, "daemon", "Daemon", true),
];

#[derive(Serialize)]
struct Facts<'a> {
    search: &'a str,
    headings: Vec<Heading>,
    shows: Paged<KeptShow>,
}

pub async fn list(console: Console) -> Reply {
    let (Sorting { order, descending, headings }, search) =
        (console.sorting(&COLUMNS, "-changed"), console.query.get("q"));
    let wanted = ListAllShows { search: search.into(), order, descending, window: console.window("page") };
    let shows = console.paged("page", console.order(wanted).await?, "");
    console.draw("shows", "Shows", Facts { search, headings, shows })
}

pub async fn page(console: Console, Path(key): Path<ShowKey>) -> Reply {
    let inspected = console.order(InspectShow(key)).await?;
    console.draw("show", &inspected.show.title, &inspected)
}

pub async fn stop(console: Console, Path(key): Path<ShowKey>) -> Reply<Flash> {
    console.order(StopDaemon(key)).await?;
    Ok(Flash::done("The daemon is stopped. It starts again when someone opens the show."))
}
