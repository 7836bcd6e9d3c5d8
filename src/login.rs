//! `reelwright login`, and signing in with a mailed code for the other commands.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use reqwest::Method;
use rw_wire::{Email, Secret};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::service::{Address, Refused, Service, TokenKind};

#[derive(clap::Args)]
pub struct Arguments {
    /// Your address on the service, where it will mail a code
    email: Email,
    #[command(flatten)]
    address: Address,
}

#[derive(Deserialize)]
pub struct SignedIn {
    pub token: Secret,
    pub user: User,
}

#[derive(Serialize, Deserialize)]
pub struct User {
    email: String,
    name: String,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (service, email) = (Service::at(&self.address)?, self.email);
        let token = service.sign_in_at_terminal(&email, TokenKind::Device, "Command line")?;
        let file = service.keep_token(TokenKind::Device, token)?;
        Ok(writeln!(io::stdout(), "Signed in to {} as {email}. The token is in {}.", service.url, file.display())?)
    }
}

impl Service {
    pub fn request_code(&self, email: &Email) -> Result<()> {
        let request = self.request(Method::POST, "/api/auth/request").json(&json!({ "email": email }));
        self.send::<IgnoredAny>(request).map(drop)
    }

    pub fn verify_code(&self, email: &Email, code: &str, kind: TokenKind, label: &str) -> Result<SignedIn> {
        let client = match kind {
            TokenKind::Device => "studio",
            TokenKind::Personal => "mcp",
            TokenKind::Runner => anyhow::bail!("a runner is paired with a code from Studio"),
        };
        let body = json!({ "email": email, "code": code, "client": client, "device": label });
        self.send(self.request(Method::POST, "/api/auth/verify").json(&body))
    }

    pub fn sign_in_at_terminal(&self, email: &Email, kind: TokenKind, label: &str) -> Result<Secret> {
        self.request_code(email)?;
        eprintln!("A code is on its way to {email}.");
        loop {
            match self.verify_code(email, &ask_for("Code")?, kind, label) {
                // Asking for another code would spend one of the few that an address is allowed.
                Err(error) if io::stdin().is_terminal() && is_refusal(&error, "wrong_code") => eprintln!("{error}"),
                answer => return Ok(answer?.token),
            }
        }
    }
}

pub fn ask_for(what: &str) -> Result<String> {
    eprint!("{what}: ");
    let mut line = String::new();
    ensure!(io::stdin().read_line(&mut line)? > 0, "no {} was given", what.to_lowercase());
    Ok(line.split_whitespace().collect())
}

pub fn is_refusal(error: &anyhow::Error, code: &str) -> bool {
    error.downcast_ref::<Refused>().is_some_and(|refused| refused.error == code)
}
