//! `mail`.

use anyhow::Result;
use clap::Subcommand;
use rw_wire::Email;
use rw_wire::auth::TestMail;
use rw_wire::mail::{ListStuck, StuckMail};

use crate::appliance::Appliance;
use crate::table::{minute, print, print_list};

#[derive(Subcommand)]
pub enum Command {
    /// Send a mail, and say whether the carrier took it
    Test {
        /// [default: an owner's address]
        to: Option<Email>,
    },
    /// List the mails that have not gone, with why
    Stuck,
}

pub async fn run(appliance: &Appliance, command: Command, json: bool) -> Result<()> {
    match command {
        Command::Test { to } => {
            print(format_args!("A test mail has gone to {}.", appliance.order(TestMail(to)).await?))
        }
        Command::Stuck => {
            let row = |StuckMail { to, since, attempts, why, still_trying }| {
                let state = if still_trying { "trying" } else { "given up" };
                [to.to_string(), minute(since), attempts.to_string(), state.into(), why]
            };
            print_list(json, appliance.call(ListStuck).await?, ["TO", "SINCE (UTC)", "ATTEMPTS", "STATE", "WHY"], row)
        }
    }
}
