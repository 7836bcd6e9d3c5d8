//! `studios`.

use anyhow::Result;
use clap::{Subcommand, ValueEnum};
use rw_wire::Email;
use rw_wire::booking::*;

use crate::appliance::Appliance;
use crate::table::{or_dash, print, print_json, print_list, word};

#[derive(Subcommand)]
pub enum Command {
    /// Add a recording studio, which its owner then runs
    Add {
        name: String,
        /// They need an account, which `users add` or `users invite` gives
        #[arg(long, value_name = "EMAIL")]
        owner: String,
        /// Such as Europe/Madrid
        #[arg(long, value_name = "ZONE")]
        timezone: String,
        /// Repeat it for more rooms
        #[arg(long, value_name = "NAME", default_value = "Studio A")]
        room: Vec<String>,
        /// Every day. They may run past midnight
        #[arg(long, default_value = "09:00-18:00")]
        hours: String,
        /// For an hour, as a price is written: 40 is 4000 cents
        #[arg(long, value_name = "AMOUNT", default_value = "0")]
        rate: String,
        #[arg(long, value_name = "CODE", default_value = "USD")]
        currency: String,
    },
    /// List the studios
    List,
    /// Give a studio another owner
    AddOwner { studio: String, email: Email },
    /// Take a studio out of the directory. Its sessions and credits stay
    Close { studio: String },
    /// Give someone a user type
    SetType {
        email: Email,
        #[arg(value_enum)]
        kind: Kind,
        /// The studio whose kiosk it is
        #[arg(long, value_name = "ID")]
        studio: Option<String>,
    },
    /// List the people who have a user type
    Types,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Kind {
    Ordinary,
    GlobalAdmin,
    ReadOnly,
    Kiosk,
}

pub async fn run(appliance: &Appliance, command: Command, json: bool) -> Result<()> {
    match command {
        Command::Add { name, owner, timezone, room, hours, rate, currency } => {
            let added = appliance
                .order(AddStudio { name, owner, time_zone: timezone, rooms: room, hours, rate, currency })
                .await?;
            if json {
                print_json(&added)
            } else {
                print(format_args!("Added the studio {}, and mailed its owner.", added.id))
            }
        }
        Command::List => {
            let row = |it: KeptStudio| {
                let owners: Vec<_> = it.owners.iter().map(Email::as_str).collect();
                [it.id.clone(), it.name.clone(), it.time_zone.clone(), it.rooms.to_string(), owners.join(", ")]
            };
            print_list(
                json,
                appliance.order(ListStudios).await?.studios,
                ["ID", "NAME", "ZONE", "ROOMS", "OWNERS"],
                row,
            )
        }
        Command::AddOwner { studio, email } => {
            appliance.order(AddStudioOwner { studio, email: email.clone() }).await?;
            print(format_args!("{email} is an owner of it now."))
        }
        Command::Close { studio } => {
            appliance.order(CloseStudio(studio)).await?;
            print("It is closed.")
        }
        Command::SetType { email, kind, studio } => {
            let user_type = match kind {
                Kind::Ordinary => UserType::Ordinary,
                Kind::GlobalAdmin => UserType::GlobalAdmin,
                Kind::ReadOnly => UserType::ReadOnly,
                Kind::Kiosk => UserType::Kiosk,
            };
            appliance.order(SetUserType { email, user_type, studio }).await?;
            print("Their user type is saved.")
        }
        Command::Types => {
            let row = |it: SetUserType| [it.email.to_string(), word(it.user_type), or_dash(it.studio)];
            print_list(json, appliance.order(ListStudios).await?.user_types, ["EMAIL", "TYPE", "STUDIO"], row)
        }
    }
}
