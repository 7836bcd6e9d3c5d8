//! A stand-in for Fly's Machines API, from its documentation. It refuses what Fly would, holds callers to Fly's rates, and
//! runs each machine's command here as a process.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{delete, get};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::server::Server;
use super::{Program, Setup};

const APP: &str = "reelwright-test";
const IMAGE: &str = "registry.example.test/reelwright:1";
/// For each action: one a second, and this many at once.
const BURST: f64 = 3.0;

type Shared = Arc<Mutex<Cloud>>;
type Answer = Result<Json<Value>, (StatusCode, Json<Value>)>;

pub struct Fly {
    server: Server,
    cloud: Shared,
}

#[derive(Default)]
pub struct Cloud {
    pub machines: Vec<Machine>,
    /// Every request that was our fault.
    pub refusals: Vec<String>,
    /// So many launches will fail for want of capacity.
    pub shortages: u32,
    pub launches: u32,
    allowances: HashMap<&'static str, (f64, Instant)>,
}

pub struct Machine {
    pub name: String,
    pub variables: Vec<String>,
    _program: Option<Program>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Launch {
    name: String,
    region: String,
    config: Config,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    image: String,
    env: BTreeMap<String, String>,
    guest: Guest,
    processes: [Process; 1],
    auto_destroy: bool,
    restart: Value,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Guest {
    cpu_kind: String,
    cpus: u32,
    memory_mb: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Process {
    exec: Vec<String>,
    #[serde(default)]
    ignore_app_secrets: bool,
}

impl Fly {
    pub const TOKEN: &str = "FlyV1 fm2_stand-in-token";

    pub fn start() -> Fly {
        let cloud = Shared::default();
        let routes = Router::new()
            .route(&format!("/v1/apps/{APP}/machines"), get(list).post(launch))
            .route(&format!("/v1/apps/{APP}/machines/{{id}}"), delete(destroy));
        Fly { server: Server::start(routes.with_state(cloud.clone())), cloud }
    }

    pub fn setup(&self) -> Setup {
        let variables =
            [("FLY_APP_NAME", APP), ("FLY_IMAGE_REF", IMAGE), ("FLY_REGION", "ams"), ("FLY_API_TOKEN", Fly::TOKEN)];
        let setup = Setup::new().variable("REELWRIGHT_FLY_URL", &self.server.url);
        variables.into_iter().fold(setup, |setup, (name, value)| setup.variable(name, value))
    }

    pub fn cloud(&self) -> MutexGuard<'_, Cloud> {
        self.cloud.lock().unwrap()
    }

    /// One that runs nothing.
    pub fn add(&self, name: &str) {
        self.cloud().machines.push(Machine { name: name.into(), variables: Vec::new(), _program: None });
    }

    pub fn names(&self) -> Vec<String> {
        self.cloud().machines.iter().map(|machine| machine.name.clone()).collect()
    }
}

impl Cloud {
    fn refuse(&mut self, status: StatusCode, why: &str) -> (StatusCode, Json<Value>) {
        self.refusals.push(why.into());
        (status, Json(json!({ "error": why })))
    }

    fn admit(&mut self, action: &'static str, headers: &HeaderMap) -> Result<(), (StatusCode, Json<Value>)> {
        if headers.get("authorization").is_none_or(|given| *given != format!("Bearer {}", Fly::TOKEN)) {
            return Err(self.refuse(StatusCode::UNAUTHORIZED, "unauthorized"));
        }
        let (left, since) = self.allowances.entry(action).or_insert((BURST, Instant::now()));
        (*left, *since) = ((*left + since.elapsed().as_secs_f64()).min(BURST) - 1.0, Instant::now());
        if *left < 0.0 { Err(self.refuse(StatusCode::TOO_MANY_REQUESTS, "rate limit exceeded")) } else { Ok(()) }
    }
}

fn describe(name: &str, state: &str) -> Value {
    json!({ "id": format!("id-{name}"), "name": name, "state": state, "instance_id": "01J", "private_ip": "fdaa::3" })
}

async fn list(State(cloud): State<Shared>, headers: HeaderMap) -> Answer {
    let mut cloud = cloud.lock().unwrap();
    cloud.admit("list", &headers)?;
    Ok(Json(cloud.machines.iter().map(|machine| describe(&machine.name, "started")).collect()))
}

async fn launch(State(cloud): State<Shared>, headers: HeaderMap, Json(body): Json<Value>) -> Answer {
    let mut cloud = cloud.lock().unwrap();
    cloud.admit("launch", &headers)?;
    let Launch { name, region, config } =
        serde_json::from_value(body).map_err(|error| cloud.refuse(StatusCode::BAD_REQUEST, &error.to_string()))?;
    let Config { image, mut env, guest, processes: [Process { exec, ignore_app_secrets }], auto_destroy, restart } =
        config;
    let fits = guest.cpu_kind == "performance" && (2048..=8192).contains(&(guest.memory_mb / guest.cpus));
    let leaves_nothing = auto_destroy && restart == json!({ "policy": "no" });
    if !(fits && leaves_nothing && image == IMAGE && region == "ams" && exec[0] == "reelwright") {
        return Err(cloud.refuse(StatusCode::UNPROCESSABLE_ENTITY, "invalid config"));
    }
    if cloud.shortages > 0 {
        cloud.shortages -= 1;
        return Err((StatusCode::CONFLICT, Json(json!({ "error": "insufficient CPUs available" }))));
    }
    if !ignore_app_secrets {
        env.insert("FLY_API_TOKEN".into(), Fly::TOKEN.into());
    }
    let program = Program::start(Program::reelwright(&[]).args(&exec[1..]).args(["--slots", "1"]).envs(&env));
    cloud.launches += 1;
    cloud.machines.push(Machine { name: name.clone(), variables: env.into_keys().collect(), _program: Some(program) });
    Ok(Json(describe(&name, "created")))
}

async fn destroy(
    State(cloud): State<Shared>,
    headers: HeaderMap,
    Path(id): Path<String>,
    RawQuery(query): RawQuery,
) -> Answer {
    let mut cloud = cloud.lock().unwrap();
    cloud.admit("destroy", &headers)?;
    match cloud.machines.iter().position(|machine| format!("id-{}", machine.name) == id) {
        None => Err(cloud.refuse(StatusCode::NOT_FOUND, "machine not found")),
        Some(_) if query.as_deref() != Some("force=true") => {
            Err(cloud.refuse(StatusCode::PRECONDITION_FAILED, "it is running"))
        }
        Some(at) => {
            cloud.machines.remove(at);
            Ok(Json(json!({ "ok": true })))
        }
    }
}
