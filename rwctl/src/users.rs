//! `users`, `session` and `audit`.

use anyhow::Result;
use clap::{Subcommand, ValueEnum};
use rw_wire::Email;
use rw_wire::auth::*;

use crate::appliance::Appliance;
use crate::table::{minute, or_dash, print, print_json, print_table};

#[derive(Subcommand)]
pub enum Command {
    /// List the accounts
    List,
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
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Role {
    Member,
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
    match command {
        Command::List if json => print_json(&appliance.order(ListUsers).await?),
        Command::List => {
            let row = |user: Account| {
                let role = if user.owner { "owner".into() } else { format!("{:?}", user.role).to_lowercase() };
                let last_sign_in = or_dash(user.last_sign_in_at.map(minute));
                [user.email.to_string(), user.name, role, user.id.to_string(), minute(user.created_at), last_sign_in]
            };
            let heading = ["EMAIL", "NAME", "ROLE", "ID", "CREATED (UTC)", "LAST SIGN-IN"];
            print_table(heading, appliance.order(ListUsers).await?.into_iter().map(row))
        }
        Command::Add { email, role } => {
            let user = appliance.order(AddUser { email, role: role.into() }).await?;
            if json { print_json(&user) } else { print(format_args!("Added {}, who can now sign in.", user.email)) }
        }
        Command::Invite { email, role } => {
            appliance.order(InviteUser { email: email.clone(), role: role.into() }).await?;
            print(format_args!("Invited {email}."))
        }
        Command::Remove { email } => {
            appliance.order(RemoveUser(email.clone())).await?;
            print(format_args!("Removed {email}."))
        }
    }
}

pub async fn session(appliance: &Appliance, email: Email) -> Result<()> {
    print(format_args!("{SESSION_COOKIE}={}", appliance.order(MintSession(email)).await?.expose()))
}

pub async fn audit(appliance: &Appliance, count: u32, json: bool) -> Result<()> {
    let entries = appliance.order(ReadAudit { count }).await?;
    if json {
        return print_json(&entries);
    }
    let row = |entry: AuditEntry| {
        [minute(entry.time), or_dash(entry.actor), entry.action, entry.target, or_dash(entry.ip), entry.detail]
    };
    print_table(["TIME (UTC)", "WHO", "WHAT", "TARGET", "FROM", "DETAIL"], entries.into_iter().map(row))
}
