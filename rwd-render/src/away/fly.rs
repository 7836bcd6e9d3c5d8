//! Fly's Machines API: listing, making and destroying the machines that run our workers.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, Url};
use rw_bus::{Address, CREDS_VARIABLE, URL_VARIABLE};
use rw_wire::Secret;
use rw_wire::capacity::FlyMachine;
use rw_wire::settings::Workers;
use rw_wire::unit::Unit;
use serde::{Deserialize, Serialize};

use super::plain;

/// No machine is touched unless its name begins this way.
const PREFIX: &str = "reelwright-worker-";
const PATIENCE: Duration = Duration::from_secs(60);
/// The least that Fly gives a performance core.
const MEGABYTES_A_CORE: u32 = 2048;
/// A worker leaves by itself this long after we would have stopped it, in case we are gone.
const MINUTES_OF_GRACE: u32 = 10;

pub struct Fly {
    http: Client,
    /// Of the app's machines.
    url: String,
    token: Secret,
    image: String,
    region: Option<String>,
    nats: Address,
}

#[derive(Serialize)]
struct Launch<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<&'a str>,
    config: Config<'a>,
}

#[derive(Serialize)]
struct Config<'a> {
    image: &'a str,
    env: BTreeMap<&'static str, &'a Secret>,
    guest: Guest,
    processes: [Process; 1],
    auto_destroy: bool,
    restart: Restart,
}

#[derive(Serialize)]
struct Guest {
    cpu_kind: &'static str,
    cpus: u32,
    memory_mb: u32,
}

#[derive(Serialize)]
struct Process {
    exec: Vec<String>,
    /// Otherwise every machine of an app is given all its secrets.
    ignore_app_secrets: bool,
}

#[derive(Serialize)]
struct Restart {
    policy: &'static str,
}

impl Fly {
    /// Fails with what is missing.
    pub fn of(unit: &Unit, token: &Secret, nats: Option<&Address>) -> Result<Fly> {
        let nats = nats.with_context(|| format!("{URL_VARIABLE} is not set, and workers need it"))?.clone();
        let app = unit.setting("REELWRIGHT_FLY_APP").or(unit.setting("FLY_APP_NAME"));
        let app = app.context("REELWRIGHT_FLY_APP does not name the app to start workers in")?;
        let image = unit.setting("FLY_IMAGE_REF").context("FLY_IMAGE_REF does not name the image that workers run")?;
        let base = unit.setting("REELWRIGHT_FLY_URL").unwrap_or("https://api.machines.dev").trim_end_matches('/');
        let url =
            Url::parse(&format!("{base}/v1/apps/{app}/machines")).context("REELWRIGHT_FLY_URL is not an address")?;
        // A redirect would carry the token somewhere else.
        let http = Client::builder().redirect(reqwest::redirect::Policy::none()).timeout(PATIENCE);
        Ok(Fly {
            http: http.user_agent(concat!("reelwright/", env!("CARGO_PKG_VERSION"))).build()?,
            url: url.into(),
            token: token.clone(),
            image: image.into(),
            region: unit.setting("FLY_REGION").map(Into::into),
            nats,
        })
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url)).bearer_auth(self.token.expose())
    }

    /// Ours, but for those that are on their way out.
    pub async fn list(&self) -> Result<Vec<FlyMachine>> {
        let mut machines: Vec<FlyMachine> = self.send(self.request(Method::GET, ""), None).await?.json().await?;
        machines.retain(|machine| machine.name.starts_with(PREFIX) && !machine.state.starts_with("destroy"));
        Ok(machines)
    }

    pub async fn launch(&self, settings: Workers) -> Result<FlyMachine> {
        let (name, cpus) = (format!("{PREFIX}{}", rw_wire::random_hex::<4>()), settings.size.cpus());
        let command =
            format!("reelwright worker --name {name} --leave-after {}", settings.idle_minutes + MINUTES_OF_GRACE);
        let creds = self.nats.creds.as_ref().map(|creds| (CREDS_VARIABLE, creds));
        let config = Config {
            image: &self.image,
            env: [(URL_VARIABLE, &self.nats.url)].into_iter().chain(creds).collect(),
            guest: Guest { cpu_kind: "performance", cpus, memory_mb: cpus * MEGABYTES_A_CORE },
            processes: [Process { exec: command.split(' ').map(Into::into).collect(), ignore_app_secrets: true }],
            auto_destroy: true,
            restart: Restart { policy: "no" },
        };
        let launch = Launch { name: &name, region: self.region.as_deref(), config };
        Ok(self.send(self.request(Method::POST, "").json(&launch), None).await?.json().await?)
    }

    pub async fn destroy(&self, id: &str) -> Result<()> {
        self.send(self.request(Method::DELETE, &format!("/{id}?force=true")), Some(StatusCode::NOT_FOUND))
            .await
            .map(drop)
    }

    async fn send(&self, request: RequestBuilder, as_good: Option<StatusCode>) -> Result<Response> {
        #[derive(Deserialize)]
        struct Refused {
            error: String,
        }
        let unreached = |error| anyhow!("cannot reach Fly: {}", anyhow::Error::new(error).root_cause());
        let response = request.send().await.map_err(unreached)?;
        let status = response.status();
        if status.is_success() || Some(status) == as_good {
            return Ok(response);
        }
        let said = response.json().await.map(|Refused { error }| error).unwrap_or_default();
        let secrets = [&self.token, &self.nats.url].into_iter().chain(&self.nats.creds);
        bail!("Fly answered {status}: {}", plain(&secrets.fold(said, |said, it| said.replace(it.expose(), "…")), 300))
    }
}
