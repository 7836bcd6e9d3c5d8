//! `reelwright bridge`: Studio's chat, run by the person's own Claude Code on their own computer.

mod claude;
mod socket;
mod tools;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use reqwest::Method;
use rw_wire::Secret;
use rw_wire::bridge::{FromBridge, ToBridge};
use serde::Deserialize;
use tokio::sync::mpsc;

use self::socket::{Lost, Socket};
use crate::login::{ask_for, is_refusal};
use crate::service::{Address, Service, TokenKind};

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(
    after_help = "It signs in with REELWRIGHT_TOKEN, else with the token that it kept, else asks for your address and a mailed code. \
                  Check that your plan's terms allow this use."
)]
pub struct Arguments {
    /// The Claude Code program
    #[arg(long, value_name = "PATH", default_value = "claude")]
    claude: PathBuf,
    #[command(flatten)]
    address: Address,
}

#[derive(Deserialize)]
struct Where {
    ws: String,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        // It is run in a folder of its own.
        let program =
            if self.claude.components().count() > 1 { std::path::absolute(&self.claude)? } else { self.claude };
        let (service, version) = (Service::at(&self.address)?, claude::version(&program)?);
        let mut token = service.personal_token()?.map_or_else(|| sign_in(&service), Ok)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (client, mut wait) = (service.streaming_client()?, FIRST_WAIT);
        loop {
            let lost = match service.send(service.request(Method::GET, "/bridge").bearer_auth(token.expose())) {
                Ok(Where { ws }) => runtime.block_on(async {
                    let mut socket = Socket::open(&client, &ws, &token, &version).await?;
                    eprintln!("Connected to {}. Switch “Chat on my plan” on in Studio, under Account.", service.url);
                    wait = FIRST_WAIT;
                    serve(&mut socket, &program).await
                }),
                Err(error)
                    if is_refusal(&error, "invalid_token") && std::io::IsTerminal::is_terminal(&std::io::stdin()) =>
                {
                    eprintln!("{error}");
                    token = sign_in(&service)?;
                    continue;
                }
                Err(error)
                    if ["invalid_token", "token_only", "unknown_host"].iter().any(|code| is_refusal(&error, code)) =>
                {
                    return Err(error);
                }
                Err(error) => Err(Lost::Connection(error)),
            };
            match lost {
                Err(Lost::Replaced) => bail!("another bridge of yours has connected, so this one stops"),
                Err(Lost::Connection(why)) => eprintln!("Not connected: {why:#}. Trying again in {wait:?}."),
            }
            std::thread::sleep(wait);
            wait = (wait * 2).min(LONGEST_WAIT);
        }
    }
}

fn sign_in(service: &Service) -> Result<Secret> {
    let email =
        ask_for("Email address").context("there is no token: set REELWRIGHT_TOKEN, or run this in a terminal")?;
    let token = service.sign_in_at_terminal(&email.parse()?, TokenKind::Personal, "Plan bridge")?;
    service.keep_token(TokenKind::Personal, token.clone()).map(|_| token)
}

async fn serve(socket: &mut Socket, program: &Path) -> Result<std::convert::Infallible, Lost> {
    loop {
        let ToBridge::Turn { system, tools, text } = socket.hear().await? else { continue };
        let ((news, mut outgoing), (answers, incoming)) = (mpsc::unbounded_channel(), mpsc::channel(1));
        let mut turn = Box::pin(async {
            let server = tools::Server::start(tools, news.clone(), incoming).await?;
            claude::run(program, &system, &text, &server, &news).await
        });
        let outcome = loop {
            tokio::select! {
                biased;
                Some(message) = outgoing.recv() => socket.say(&message).await?,
                outcome = &mut turn => break outcome,
                heard = socket.hear() => match heard? {
                    ToBridge::Used(used) => drop(answers.try_send(used)),
                    _ => break Ok(()),
                },
            }
        };
        // This ends Claude Code, if it still runs.
        drop(turn);
        while let Ok(message @ FromBridge::Text(_)) = outgoing.try_recv() {
            socket.say(&message).await?;
        }
        socket.say(&FromBridge::Ended { failure: outcome.err().map(|error| format!("{error:#}")) }).await?;
    }
}
