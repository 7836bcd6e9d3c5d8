//! `audit`.

use anyhow::Result;
use jiff::civil::Date;
use rw_wire::auth::{AuditEntry, AuditFilter, AuditPlace, ReadAudit};

use crate::appliance::Appliance;
use crate::table::{minute, or_dash, print_list};

#[derive(clap::Args)]
pub struct Options {
    /// How many entries to go back
    #[arg(short = 'n', long, default_value_t = 50)]
    entries: u32,
    /// An account's address or id, or `service`
    #[arg(long)]
    who: Option<String>,
    /// An action or the start of one, such as `user.`
    #[arg(long)]
    what: Option<String>,
    /// Text in the target or the detail
    #[arg(long)]
    target: Option<String>,
    /// The first day, in UTC
    #[arg(long, value_name = "YYYY-MM-DD")]
    from: Option<Date>,
    /// The last day
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Option<Date>,
}

pub async fn run(appliance: &Appliance, options: Options, json: bool) -> Result<()> {
    let Options { entries: wanted, who, what, target, from, to } = options;
    let [who, what, target] = [who, what, target].map(Option::unwrap_or_default);
    let (filter, mut entries) = (AuditFilter { who, what, target, from, to }, Vec::<AuditEntry>::new());
    while let count @ 1.. = wanted - entries.len() as u32 {
        let start = entries.last().map_or(AuditPlace::Newest, |last| AuditPlace::Before(last.id));
        match appliance.order(ReadAudit { filter: filter.clone(), start, count }).await? {
            none if none.is_empty() => break,
            more => entries.extend(more),
        }
    }
    let row = |entry: AuditEntry| {
        let who = entry.actor_email.map_or(or_dash(entry.actor), |email| email.to_string());
        [minute(entry.time), who, entry.action, entry.target, or_dash(entry.ip), entry.detail]
    };
    print_list(json, entries, ["TIME (UTC)", "WHO", "WHAT", "TARGET", "FROM", "DETAIL"], row)
}
