//! Booting the real supervisor, and operating it with the real `rwctl`.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Anthropic, ElevenLabs, Inbox, Process, Resend, Visitor, signal, text, wait_for, wait_until};

pub const OWNER: &str = "olive@example.test";

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

pub fn probe_program() -> PathBuf {
    let path = Path::new(env!("CARGO_BIN_EXE_rwctl")).with_file_name("examples/probe");
    assert!(path.exists(), "build the probe first: cargo build --example probe");
    path
}

/// The isolation levels that this machine can build for this user, strongest first.
pub fn levels_here() -> &'static [&'static str] {
    static LEVELS: OnceLock<Vec<&str>> = OnceLock::new();
    LEVELS.get_or_init(|| {
        let can_build = |level: &&str| match Setup::new().flags(&["--isolation", level]).try_boot() {
            Ok(_) => true,
            Err(log) if log.contains("cannot build the isolation level") => false,
            Err(log) => panic!("{log}"),
        };
        let levels: Vec<_> = ["full", "uid", "rootless", "landlock"].into_iter().filter(can_build).collect();
        assert!(!levels.is_empty(), "this machine can build no sandbox");
        levels
    })
}

/// A range that no other appliance of this test run, or of another, has.
fn fresh_uid_range(count: u32) -> String {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let first = 1_000_000_000 + std::process::id() % 8000 * 100_000 + TAKEN.fetch_add(count, Ordering::Relaxed);
    format!("{first}-{}", first + count - 1)
}

pub struct Setup {
    pub folder: TempDir,
    pub resend: Resend,
    pub anthropic: Anthropic,
    pub eleven_labs: ElevenLabs,
    variables: BTreeMap<String, String>,
    flags: Vec<String>,
    uid_range: String,
}

impl Setup {
    pub const SECRET: &str = "U3RhbmQtaW4gc2VjcmV0LCBmb3IgdGVzdHMgb25seSE=";

    pub fn new() -> Setup {
        let folder = tempfile::Builder::new().prefix("reelwright-").tempdir().unwrap();
        fs::set_permissions(folder.path(), Permissions::from_mode(0o755)).unwrap();
        fs::create_dir(folder.path().join("units")).unwrap();
        let (resend, anthropic, eleven_labs) = (Resend::start(), Anthropic::start(), ElevenLabs::start());
        let urls = [&resend.server, &anthropic.server, &eleven_labs.server].map(|server| server.url.clone());
        Setup {
            folder,
            resend,
            anthropic,
            eleven_labs,
            variables: BTreeMap::new(),
            flags: Vec::new(),
            uid_range: fresh_uid_range(100),
        }
        .variable("ADMIN_EMAILS", OWNER)
        .variable("RESEND_API_KEY", Resend::KEY)
        .variable("REELWRIGHT_RESEND_URL", &urls[0])
        .variable("REELWRIGHT_ANTHROPIC_URL", &urls[1])
        .variable("REELWRIGHT_ELEVENLABS_URL", &urls[2])
        .variable("KEY_ENCRYPTION_KEY", Setup::SECRET)
        .variable("REELWRIGHT_VOICES", "draft")
    }

    pub fn variable(mut self, name: &str, value: &str) -> Setup {
        self.variables.insert(name.into(), value.into());
        self
    }

    pub fn without(mut self, name: &str) -> Setup {
        self.variables.remove(name);
        self
    }

    pub fn flags(mut self, flags: &[&str]) -> Setup {
        self.flags.extend(flags.iter().map(|flag| flag.to_string()));
        self
    }

    /// Another range, of this many.
    pub fn with_uids(self, count: u32) -> Setup {
        Setup { uid_range: fresh_uid_range(count), ..self }
    }

    /// Boots with an edited copy of one of the built-in unit files.
    pub fn unit(self, file: &str, edit: impl FnOnce(&mut toml::Table)) -> Setup {
        let original = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("units").join(file)).unwrap();
        let mut unit = original.parse().unwrap();
        edit(&mut unit);
        fs::write(self.folder.path().join("units").join(file), unit.to_string()).unwrap();
        self
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join("data")
    }

    /// Its standard output, or its standard error if it refused.
    pub fn rwctl(&self, arguments: &[&str]) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rwctl"));
        let output = command.env_clear().args(arguments).arg("--data").arg(self.data()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rwd-supervisor"));
        command.env_clear().envs(&self.variables).stdin(Stdio::null());
        command.arg("--data").arg(self.data()).arg("--units").arg(self.folder.path().join("units"));
        command.args(["--port", "0", "--uid-range", &self.uid_range]).args(&self.flags);
        if !is_root() && !self.flags.iter().any(|flag| flag == "--isolation") {
            command.args(["--isolation", levels_here()[0]]);
        }
        command
    }

    #[track_caller]
    pub fn boot(self) -> Appliance {
        self.try_boot().unwrap_or_else(|log| panic!("the appliance did not start:\n{log}"))
    }

    /// Fails with the log if the supervisor gives up.
    pub fn try_boot(self) -> Result<Appliance, String> {
        let log_file = self.folder.path().join("log");
        let log = File::create(&log_file).unwrap();
        let child = self.command().stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        let mut supervisor = Supervisor { child, log_file: log_file.clone() };
        let ending = wait_for("the appliance to start or give up", || {
            let ready = fs::read_to_string(&log_file).unwrap().contains("every service is ready");
            if ready { Some(None) } else { supervisor.child.try_wait().unwrap().map(Some) }
        });
        if let Some(status) = ending {
            assert!(!status.success());
            return Err(fs::read_to_string(log_file).unwrap());
        }
        let base = self.variables.get("BASE_PATH").cloned().unwrap_or_default();
        let mut appliance = Appliance { supervisor, origin: String::new(), base, setup: self };
        appliance.origin = format!("http://{}", text(&appliance.status()["address"]));
        appliance.wait_until_healthy();
        Ok(appliance)
    }
}

struct Supervisor {
    child: Child,
    log_file: PathBuf,
}

impl Supervisor {
    fn end(&mut self, with: Signal) -> ExitStatus {
        if self.child.try_wait().unwrap().is_none() {
            signal(self.child.id() as i32, with);
        }
        self.child.wait().unwrap()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the appliance's log:\n{}", fs::read_to_string(&self.log_file).unwrap_or_default());
        }
        self.end(Signal::TERM);
    }
}

pub struct Appliance {
    supervisor: Supervisor,
    pub origin: String,
    pub base: String,
    pub setup: Setup,
}

impl Appliance {
    #[track_caller]
    pub fn boot() -> Appliance {
        Setup::new().boot()
    }

    /// Signals the supervisor and waits for it. The setup can boot again, on the same data.
    pub fn end(mut self, with: Signal) -> (ExitStatus, Setup) {
        (self.supervisor.end(with), self.setup)
    }

    pub fn data(&self) -> PathBuf {
        self.setup.data()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.supervisor.log_file).unwrap()
    }

    #[track_caller]
    pub fn wait_for_log(&self, words: &str) {
        wait_until(&format!("{words:?} in the log"), || self.log().contains(words));
    }

    pub fn wait_until_healthy(&self) {
        let url = format!("{}/healthz", self.origin);
        let web_is_real = !self.setup.folder.path().join("units/web.toml").exists();
        wait_until("/healthz", || !web_is_real || self.stranger().get(&url).status == 200);
    }

    pub fn rwctl(&self, arguments: &[&str]) -> Result<String, String> {
        self.setup.rwctl(arguments)
    }

    #[track_caller]
    pub fn rwctl_json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.rwctl(&[arguments, &["--json"]].concat()).unwrap()).unwrap()
    }

    #[track_caller]
    pub fn set(&self, setting: &str, value: &str) {
        self.rwctl(&["settings", "set", setting, value]).unwrap();
    }

    pub fn status(&self) -> Value {
        self.rwctl_json(&["status"])
    }

    pub fn units(&self) -> Vec<Value> {
        self.status()["units"].as_array().unwrap().clone()
    }

    /// The first unit whose name starts this way.
    pub fn unit(&self, name: &str) -> Option<Value> {
        self.units().into_iter().find(|unit| text(&unit["name"]).starts_with(name))
    }

    #[track_caller]
    pub fn process(&self, name: &str) -> Process {
        Process(wait_for(name, || self.unit(name)?["pid"].as_i64()) as i32)
    }

    /// Kills a service, and waits until its successor is ready.
    pub fn crash(&self, service: &str) {
        let Process(pid) = self.process(service);
        signal(pid, Signal::KILL);
        wait_until("a restart", || {
            self.unit(service).is_some_and(|unit| unit["state"] == "running" && unit["pid"] != pid)
        });
    }

    pub fn stranger(&self) -> Visitor {
        Visitor::new(format!("{}{}", self.origin, self.base))
    }

    /// Signs in with a mailed code.
    pub fn sign_in(&self, email: &str) -> Visitor {
        let mut visitor = self.stranger();
        assert_eq!(visitor.request_code(email).status, 200);
        assert_eq!(visitor.verify_code(email, &self.setup.resend.inbox.take_about(email, "code").code()).status, 200);
        visitor
    }

    /// A new account, signed in.
    pub fn member(&self, name: &str) -> Visitor {
        let email = format!("{name}@example.test");
        self.rwctl(&["users", "add", &email]).unwrap();
        self.sign_in(&email)
    }

    /// As `member`, without a mail and outside the limits on codes.
    pub fn admit(&self, name: &str) -> Visitor {
        let email = format!("{name}@example.test");
        self.rwctl(&["users", "add", &email]).unwrap();
        self.stranger().with("cookie", self.rwctl(&["session", &email]).unwrap().trim())
    }

    /// A new account that has connected the Anthropic key of its name.
    pub fn with_claude(&self, name: &str) -> Visitor {
        let person = self.admit(name);
        person.act("POST", "/api/claude/key", json!({ "key": Anthropic::key_of(name) }));
        person
    }

    /// With one room, Studio A, at 40 an hour. Returns its id.
    #[track_caller]
    pub fn add_studio(&self, name: &str, owner: &str, hours: &str) -> String {
        let rest = ["--timezone", "UTC", "--room", "Studio A", "--hours", hours, "--rate", "40"];
        text(&self.rwctl_json(&[&["studios", "add", name, "--owner", owner], &rest[..]].concat())["id"])
    }

    pub fn anthropic(&self) -> &Anthropic {
        &self.setup.anthropic
    }

    pub fn inbox(&self) -> &Inbox {
        &self.setup.resend.inbox
    }

    /// The ids of the shows whose daemons run, sorted.
    pub fn daemons(&self) -> Vec<String> {
        let names = self.units().into_iter().map(|unit| text(&unit["name"])).filter(|name| name.starts_with("show@"));
        let mut ids: Vec<_> = names.filter_map(|name| Some(name.split_once('~')?.1.to_owned())).collect();
        ids.sort();
        ids
    }

    /// The audit log's actions, oldest first.
    pub fn audited(&self) -> Vec<String> {
        super::each(&self.rwctl_json(&["audit", "-n", "1000"]), "action").into_iter().rev().collect()
    }

    /// Changes a stopped appliance's accounts database, as time or a crash would have, and boots it again.
    pub fn after(self, sql: &str) -> Appliance {
        let (_, setup) = self.end(Signal::TERM);
        rusqlite::Connection::open(setup.data().join("auth/reelwright.db")).unwrap().execute_batch(sql).unwrap();
        setup.boot()
    }

    /// The same person, after a restart on another port.
    pub fn again(&self, visitor: &Visitor) -> Visitor {
        Visitor { url: self.stranger().url, ..visitor.clone() }
    }

    /// Opens the visitor's show, and says where it is kept.
    pub fn show_folder(&self, visitor: &Visitor) -> PathBuf {
        let session = visitor.get("/api/session").json();
        self.data().join("users").join(text(&session["user"]["id"])).join("shows").join(text(&session["show"]["id"]))
    }
}
