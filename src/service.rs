//! Talking to a Reelwright service, and the tokens kept for doing so.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use reqwest::blocking::{Client, RequestBuilder};
use reqwest::redirect::Policy;
use reqwest::{Method, Url};
use rw_wire::Secret;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const TO_CONNECT: Duration = Duration::from_secs(20);
const USER_AGENT: &str = concat!("reelwright/", env!("CARGO_PKG_VERSION"));
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Address {
    /// The service's address, with its base path if it has one
    #[arg(long, value_name = "URL", env = "REELWRIGHT_URL", default_value = "http://127.0.0.1:8080", global = true)]
    to: String,
}

#[derive(Clone, Copy)]
pub enum TokenKind {
    Device,
    /// It opens only MCP and the bridge.
    Personal,
    /// It opens only the runners' routes.
    Runner,
}

pub struct Service {
    /// With no slash at its end.
    pub url: String,
    client: Client,
}

/// The service's own words for saying no.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refused {
    pub error: String,
    pub message: String,
}

impl Service {
    pub fn at(Address { to }: &Address) -> Result<Service> {
        let url = Url::parse(to.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.with_context(|| format!("“{to}” is not an address: it must begin with https:// or http://"))?;
        ensure!(url.query().or(url.fragment()).is_none(), "“{to}” is the address of a page: give only the service's");
        rw_tls::choose_provider();
        let client = Client::builder()
            .user_agent(USER_AGENT)
            .redirect(Policy::none())
            .connect_timeout(TO_CONNECT)
            .timeout(PATIENCE);
        Ok(Service { url: url.as_str().trim_end_matches('/').into(), client: client.build()? })
    }

    /// For answers that stream, and sockets.
    pub fn streaming_client(&self) -> Result<reqwest::Client> {
        Ok(reqwest::Client::builder()
            .user_agent(USER_AGENT)
            .redirect(Policy::none())
            .connect_timeout(TO_CONNECT)
            .build()?)
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}{path}", self.url)).header("X-Reelwright-Studio", "1")
    }

    pub fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        let response = request.send().map_err(|error| {
            anyhow::anyhow!("cannot reach {}: {}", self.url, anyhow::Error::new(error).root_cause())
        })?;
        let (status, body) = (response.status(), response.bytes()?);
        match (serde_json::from_slice(&body), serde_json::from_slice::<Refused>(&body)) {
            (Ok(answer), _) if status.is_success() => Ok(answer),
            (_, Ok(refused)) if refused.error != "not_found" => Err(refused.into()),
            _ => bail!(
                "{} answered {status}, and not as Reelwright would; check the address and its base path",
                self.url
            ),
        }
    }

    /// A token is only ever sent to the address that it came from.
    pub fn kept_token(&self, kind: TokenKind) -> Result<Option<Secret>> {
        Ok(kept_tokens(kind)?.remove(&self.url))
    }

    /// From the environment, else as it was kept.
    pub fn personal_token(&self) -> Result<Option<Secret>> {
        let given = ["REELWRIGHT_TOKEN", "SA_MCP_TOKEN"].into_iter().filter_map(|name| std::env::var(name).ok());
        let given = given.map(|token| Secret::new(token.trim())).find(|token| !token.expose().is_empty());
        given.map_or_else(|| self.kept_token(TokenKind::Personal), |token| Ok(Some(token)))
    }

    /// Returns the file that it is kept in, which only this user can read.
    pub fn keep_token(&self, kind: TokenKind, token: Secret) -> Result<PathBuf> {
        let (mut tokens, file) = (kept_tokens(kind)?, tokens_file(kind)?);
        tokens.insert(self.url.clone(), token);
        let write = || -> Result<()> {
            let folder = file.parent().context("it has no folder")?;
            DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            writeln!(draft, "{}", serde_json::to_string_pretty(&tokens)?)?;
            Ok(draft.persist(&file).map(drop)?)
        };
        write().with_context(|| format!("cannot write {}", file.display()))?;
        Ok(file)
    }
}

pub fn settings_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    chosen.or_else(|| Some(std::env::home_dir()?.join(".config")))
}

fn tokens_file(kind: TokenKind) -> Result<PathBuf> {
    let folder = settings_folder().context("there is no home folder to keep a token in: set XDG_CONFIG_HOME")?;
    Ok(folder.join(match kind {
        TokenKind::Device => "reelwright/tokens.json",
        TokenKind::Personal => "reelwright/mcp-tokens.json",
        TokenKind::Runner => "reelwright/runner-tokens.json",
    }))
}

/// By the service's address.
fn kept_tokens(kind: TokenKind) -> Result<BTreeMap<String, Secret>> {
    let file = tokens_file(kind)?;
    match fs::read(&file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
        bytes => {
            let bytes = bytes.with_context(|| file.display().to_string())?;
            // The parser's own words could quote a token.
            serde_json::from_slice(&bytes)
                .ok()
                .with_context(|| format!("{} is damaged: delete it and sign in again", file.display()))
        }
    }
}
