//! `reelwright upload`.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use reqwest::Method;
use reqwest::header::CONTENT_TYPE;
use rw_pack::Layout;
use rw_wire::Secret;
use serde::{Deserialize, Serialize};

use crate::pack::{Measure, Source};
use crate::service::{Address, Refused, Service, TokenKind};

const TIME_TO_SEND: Duration = Duration::from_secs(60 * 60);

#[derive(clap::Args)]
#[command(
    after_help = "The device token is the first line of standard input if that is piped, else REELWRIGHT_TOKEN, else the one that `reelwright login` kept."
)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    address: Address,
}

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "snake_case")]
enum Step<'a> {
    Packed(&'a Measure),
    Sending { to: &'a str, user: &'a User },
    Done(Uploaded),
    Failed { error: &'a str, message: String },
}

#[derive(Deserialize)]
struct Me {
    user: User,
}

#[derive(Serialize, Deserialize)]
struct User {
    email: String,
}

#[derive(Serialize, Deserialize)]
struct Uploaded {
    show: NewShow,
}

#[derive(Serialize, Deserialize)]
struct NewShow {
    id: String,
    title: String,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        self.upload().or_else(|failure| {
            let error = failure.downcast_ref::<Refused>().map_or("not_sent", |refused| &refused.error);
            say(Step::Failed { error, message: format!("{failure:#}") }).and(Err(failure))
        })
    }

    fn upload(&self) -> Result<()> {
        let service = Service::at(&self.address)?;
        let token = token(&service)?;
        let mut pack = self.pack()?;
        let measure = Measure::of(&pack)?;
        say(Step::Packed(&measure))?;

        // A bad token is better learnt of before the pack is sent than after.
        let signed = |method, path| service.request(method, path).bearer_auth(token.expose());
        let Me { user } = service.send(signed(Method::GET, "/api/me"))?;
        say(Step::Sending { to: &service.url, user: &user })?;
        let request = signed(Method::POST, "/api/uploads")
            .header(CONTENT_TYPE, "application/zip")
            .header("X-Reelwright-SHA256", measure.sha256)
            .timeout(TIME_TO_SEND);
        // Sent from a file, a refusal that came before the last byte would be reported as a broken connection.
        let mut bytes = Vec::new();
        pack.read_to_end(&mut bytes)?;
        say(Step::Done(service.send(request.body(bytes))?))
    }

    /// A pack that is already made goes as it is.
    fn pack(&self) -> Result<File> {
        let path = &self.source.folder;
        if path.is_file() {
            return File::open(path).with_context(|| path.display().to_string());
        }
        let file = tempfile::tempfile()?;
        self.source.gather()?.0.write(Layout::Upload, &file)?;
        Ok(file)
    }
}

fn token(service: &Service) -> Result<Secret> {
    let mut piped = String::new();
    if !io::stdin().is_terminal() {
        io::stdin().read_line(&mut piped).context("cannot read a token from standard input")?;
    }
    let variable = std::env::var("REELWRIGHT_TOKEN").unwrap_or_default();
    match [piped, variable]
        .iter()
        .map(|token| token.trim_start_matches('\u{feff}').trim())
        .find(|token| !token.is_empty())
    {
        Some(token) => Ok(Secret::new(token)),
        None => service
            .kept_token(TokenKind::Device)?
            .with_context(|| format!("sign in first: reelwright login --to {} EMAIL", service.url)),
    }
}

fn say(step: Step) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&step)?)?)
}
