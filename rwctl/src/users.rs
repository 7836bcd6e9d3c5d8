//! `users` and `session`.

use anyhow::Result;
use clap::{Subcommand, ValueEnum};
use rw_wire::auth::*;
use rw_wire::figures::bytes;
use rw_wire::quota::Quota;
use rw_wire::{Email, Usd};

use crate::appliance::Appliance;
use crate::table::{minute, or_dash, print, print_json, print_list, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the accounts, the oldest first
    List {
        /// Part of an address or a name
        search: Option<String>,
    },
    /// Make an account, and send no mail
    Add {
        email: Email,
        #[arg(long, default_value = "member")]
        role: Role,
    },
    /// Mail an invite; signing in within 14 days makes the account
    Invite {
        email: Email,
        #[arg(long, default_value = "member")]
        role: Role,
    },
    /// Delete an account with all its shows, or withdraw an invite
    Remove { email: Email },
    /// List the invites that have not been taken up
    Invites,
    /// Sign an account out, stop its shows, and keep it from signing in
    Disable { email: Email },
    /// Let a disabled account sign in again
    Enable { email: Email },
    /// Set what an account may spend a month on its own Claude key
    Cap {
        email: Email,
        /// Dollars, or none
        #[arg(value_name = "USD")]
        cap: String,
    },
    /// Print an account's quotas and use, after making any changes
    Quotas {
        email: Email,
        /// Such as rendersPerDay=20, storageMb=none or shows=default
        #[arg(value_name = "NAME=VALUE", value_parser = quota_change)]
        changes: Vec<(Quota, String)>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Role {
    Member,
    #[value(alias = "helper")]
    Admin,
}

impl From<Role> for AccountRole {
    fn from(role: Role) -> AccountRole {
        match role {
            Role::Member => AccountRole::Member,
            Role::Admin => AccountRole::Admin,
        }
    }
}

pub async fn run(appliance: &Appliance, command: Command, json: bool) -> Result<()> {
    let change = async |email, change| appliance.order(ChangeUser(Who::Address(email), change)).await;
    match command {
        Command::List { search } => list(appliance, search.unwrap_or_default(), json).await,
        Command::Add { email, role } => {
            let user = appliance.order(AddUser { email, role: role.into() }).await?;
            if json { print_json(&user) } else { print(format_args!("Added {}, who can now sign in.", user.email)) }
        }
        Command::Invite { email, role } => {
            appliance.order(InviteUser { email: email.clone(), role: role.into() }).await?;
            print(format_args!("Invited {email}."))
        }
        Command::Invites => {
            let row = |invite: PendingInvite| [invite.email.to_string(), word(invite.role), minute(invite.expires_at)];
            print_list(json, appliance.list(ListInvites).await?, ["EMAIL", "ROLE", "WORKS UNTIL (UTC)"], row)
        }
        Command::Remove { email } => {
            appliance.order(RemoveUser(email.clone())).await?;
            print(format_args!("Removed {email}."))
        }
        Command::Disable { email } => {
            change(email.clone(), UserChange::Enabled(false)).await?;
            print(format_args!("Disabled {email}, and signed them out."))
        }
        Command::Enable { email } => {
            change(email.clone(), UserChange::Enabled(true)).await?;
            print(format_args!("Enabled {email}."))
        }
        Command::Cap { email, cap } => {
            let cap = Usd::limit(&cap).map_err(|wanted| anyhow::anyhow!("the cap must be {wanted}"))?;
            change(email.clone(), UserChange::ClaudeCap(cap)).await?;
            print(format_args!("The monthly cap of {email} is {}.", cap.map_or("none".into(), |cap| cap.to_string())))
        }
        Command::Quotas { email, changes } => {
            if !changes.is_empty() {
                change(email.clone(), UserChange::Quotas(changes)).await?;
            }
            let row = |QuotaInForce { id, own, limit, used, .. }| {
                let whose = if own.is_empty() { "default" } else { "their own" };
                [word(id), or_dash(used), limit.map_or("none".into(), |limit| limit.to_string()), whose.into()]
            };
            let quotas = appliance.order(ReadUser(Who::Address(email))).await?.quotas;
            print_list(json, quotas, ["QUOTA", "USED", "LIMIT", "SET BY"], row)
        }
    }
}

async fn list(appliance: &Appliance, search: String, json: bool) -> Result<()> {
    let order = UserOrder::Created;
    let page = |window| ListUsers { search: search.clone(), status: None, order, descending: false, window };
    let row = |user: Account| {
        [
            user.email.to_string(),
            user.name,
            if user.owner { "owner".into() } else { word(user.role) },
            word(user.status),
            user.id.to_string(),
            user.shows.to_string(),
            bytes(user.bytes),
            minute(user.created_at),
            or_dash(user.last_active_at.map(minute)),
        ]
    };
    let heading = ["EMAIL", "NAME", "ROLE", "STATUS", "ID", "SHOWS", "STORAGE", "CREATED (UTC)", "LAST ACTIVE"];
    print_list(json, appliance.list(page).await?, heading, row)
}

fn quota_change(text: &str) -> Result<(Quota, String), String> {
    let change = text.split_once('=').and_then(|(name, value)| Some((serde_plain::from_str(name).ok()?, value.into())));
    change.ok_or_else(|| format!("write NAME=VALUE, where NAME is one of {}", Quota::ALL.map(word).join(", ")))
}

pub async fn session(appliance: &Appliance, email: Email) -> Result<()> {
    print(format_args!("{SESSION_COOKIE}={}", appliance.order(MintSession(email)).await?.expose()))
}
