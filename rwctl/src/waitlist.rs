//! `waitlist`.

use anyhow::Result;
use clap::Subcommand;
use rw_wire::Email;
use rw_wire::auth::{LetIn, ListWaiting, TakeOffWaitlist, Waiting};

use crate::appliance::Appliance;
use crate::table::{minute, print, print_json, print_list};

#[derive(Subcommand)]
pub enum Command {
    /// List those who wait, the longest waiting first
    List,
    /// Mail people an invite, and take them off the list
    Admit {
        #[arg(required_unless_present = "first", conflicts_with = "first")]
        emails: Vec<Email>,
        /// This many from the head of the list
        #[arg(long, value_name = "N")]
        first: Option<u32>,
    },
    /// Take an address off the list, and send no mail
    Remove { email: Email },
}

pub async fn run(appliance: &Appliance, command: Command, json: bool) -> Result<()> {
    match command {
        Command::List => {
            let row = |one: Waiting| [one.position.to_string(), one.email.to_string(), minute(one.joined_at)];
            print_list(json, appliance.list(ListWaiting).await?, ["PLACE", "EMAIL", "JOINED (UTC)"], row)
        }
        Command::Admit { emails, first } => {
            match &appliance.order(first.map_or(LetIn::These(emails), LetIn::First)).await?[..] {
                admitted if json => print_json(&admitted),
                [] => print("Nobody is waiting."),
                admitted => admitted.iter().try_for_each(|email| print(format_args!("Let in {email}."))),
            }
        }
        Command::Remove { email } => {
            appliance.order(TakeOffWaitlist(email.clone())).await?;
            print(format_args!("Took {email} off the waitlist."))
        }
    }
}
