//! A real `nats-server` on loopback, and real workers on it.

use std::path::Path;
use std::process::Command;

use futures_util::TryStreamExt;
use tempfile::TempDir;

use super::{Appliance, Process, Program, Setup, wait_for, wait_until};

pub struct Nats {
    server: Option<Program>,
    port: String,
    folder: TempDir,
}

impl Nats {
    pub const PASSWORD: &str = "stand-in-password";

    pub fn start() -> Nats {
        let mut nats = Nats { server: None, port: "-1".into(), folder: tempfile::tempdir().unwrap() };
        nats.come_back();
        nats
    }

    pub fn go_away(&mut self) {
        self.server = None;
    }

    /// On the same port, with nothing in it.
    pub fn come_back(&mut self) {
        self.folder = tempfile::tempdir().unwrap();
        // Debian keeps it where an ordinary user's PATH does not look.
        let program = Some("/usr/sbin/nats-server").filter(|path| Path::new(path).exists()).unwrap_or("nats-server");
        let mut command = Command::new(program);
        command.args(["-js", "-a", "127.0.0.1", "-p", &self.port, "--user", "reelwright", "--pass", Nats::PASSWORD]);
        let server = Program::start(command.arg("-sd").arg(self.folder.path()));
        server.wait_for_log("Server is ready");
        self.port = wait_for("its port", || {
            Some(server.log().split_once("client connections on 127.0.0.1:")?.1.lines().next()?.to_owned())
        });
        self.server = Some(server);
    }

    pub fn process(&self) -> Process {
        self.server.as_ref().unwrap().process()
    }

    pub fn url(&self) -> String {
        format!("nats://reelwright:{}@127.0.0.1:{}", Nats::PASSWORD, self.port)
    }

    /// An appliance that draws nothing itself while it has a worker.
    pub fn boot(&self, setup: Setup) -> Appliance {
        let appliance = setup.variable("REELWRIGHT_NATS_URL", &self.url()).boot();
        appliance.set("workers.cores", "0");
        appliance.wait_for_log("connected to NATS");
        appliance
    }

    /// With one slot, once the appliance has heard of it.
    pub fn worker(&self, appliance: &Appliance, name: &str) -> Program {
        let mut command = Program::reelwright(&["worker", "--slots", "1", "--name", name]);
        let worker = Program::start(command.env("REELWRIGHT_NATS_URL", self.url()));
        wait_until("the worker to be heard", || appliance.worker(name).is_some());
        worker
    }

    /// How many errands, and how many parts of parcels and results, it holds.
    pub fn holdings(&self) -> [usize; 2] {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let options =
                async_nats::ConnectOptions::with_user_and_password("reelwright".into(), Nats::PASSWORD.into());
            let jetstream =
                async_nats::jetstream::new(options.connect(format!("127.0.0.1:{}", self.port)).await.unwrap());
            let count = async |stream: &str, subjects: &str| {
                let found = jetstream.get_stream(stream).await.unwrap().info_with_subjects(subjects).await.unwrap();
                found.try_collect::<Vec<_>>().await.unwrap().len()
            };
            [count(rw_bus::STREAM, ">").await, count(&format!("OBJ_{}", rw_bus::BUCKET), "$O.*.C.>").await]
        })
    }
}

impl Appliance {
    pub fn worker(&self, name: &str) -> Option<serde_json::Value> {
        self.rwctl_json(&["workers"])["workers"].as_array().unwrap().iter().find(|it| it["name"] == name).cloned()
    }
}
