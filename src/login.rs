//! `reelwright login`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Result, ensure};
use reqwest::Method;
use rw_wire::{Email, Secret};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use crate::service::{Address, Refused, Service};

#[derive(clap::Args)]
pub struct Arguments {
    /// Your address on the service, where it will mail a code
    email: Email,
    #[command(flatten)]
    address: Address,
}

#[derive(Deserialize)]
struct SignedIn {
    token: Secret,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let (service, email) = (Service::at(&self.address)?, self.email);
        let post = |path, body| service.request(Method::POST, path).json(&body);
        service.send::<IgnoredAny>(post("/api/auth/request", json!({ "email": email })))?;
        eprintln!("A code is on its way to {email}.");

        let SignedIn { token } = loop {
            let body = json!({ "email": email, "code": ask_for_code()?, "client": "studio", "device": "Command line" });
            match service.send(post("/api/auth/verify", body)) {
                // Asking for another code would spend one of the few that an address is allowed.
                Err(error) if io::stdin().is_terminal() && is_mistyped(&error) => {
                    eprintln!("{error}")
                }
                answer => break answer?,
            }
        };
        let file = service.keep_token(token)?;
        Ok(writeln!(io::stdout(), "Signed in to {} as {email}. The token is in {}.", service.url, file.display())?)
    }
}

fn ask_for_code() -> Result<String> {
    eprint!("Code: ");
    let mut code = String::new();
    ensure!(io::stdin().read_line(&mut code)? > 0, "no code was given");
    Ok(code.split_whitespace().collect())
}

fn is_mistyped(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Refused>().is_some_and(|refused| refused.error == "wrong_code")
}
