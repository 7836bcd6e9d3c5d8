//! The engine runs in a child of the daemon, which stays while there is work and then ends.
//!
//! So an idle daemon holds none of the engine's memory, and a script or picture that crashes or stalls the engine costs
//! one request and nobody's socket.

use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitCode};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use rw_wire::show::VISIT_LIMIT;
use rw_wire::{Fd, Link, LinkError, RefusalKind};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;

use crate::claude::{briefing, directing, writing};
use crate::failure::Answer;
use crate::folder::Folder;
use crate::methods::{documents, episodes, history, pictures, previews, takes, world};
use crate::playback::{editing, plan, showing, voicing};
use crate::{cloud, errands, proposals, tools};

/// Its `argv[0]`, by which the program knows which part to play.
const NAME: &str = "rwd-workshop";
const LINGER: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(180);

pub trait Task: Into<Order> {
    type Done: Serialize + DeserializeOwned;

    fn run(self, folder: &Folder) -> Answer<Self::Done>;
}

macro_rules! tasks {
    ($($module:ident::$task:ident,)+) => {
        #[derive(Serialize, Deserialize)]
        pub enum Order {
            $($task($module::$task),)+
        }

        $(impl From<$module::$task> for Order {
            fn from(task: $module::$task) -> Order {
                Order::$task(task)
            }
        })+

        impl Order {
            /// What it gives is JSON, as most of it is about to be sent on.
            fn run(self, folder: &Folder) -> Answer<String> {
                match self {
                    $(Order::$task(task) => Ok(serde_json::to_string(&task.run(folder)?)?),)+
                }
            }
        }
    };
}

tasks! {
    documents::Judge,
    documents::Survey,
    episodes::Draft,
    episodes::Import,
    episodes::Measure,
    history::Vet,
    pictures::Identify,
    previews::Export,
    previews::Tryout,
    previews::Wanted,
    takes::Gather,
    takes::Prepare,
    world::Browse,
    world::Draw,
    world::Dress,
    world::Inventory,
    world::Muster,
    world::Scout,
    world::Shuffle,
    editing::Edits,
    editing::Tidying,
    plan::Planning,
    showing::Measuring,
    showing::Painting,
    showing::Posing,
    showing::Sketching,
    showing::Sounding,
    voicing::Drafting,
    briefing::Brief,
    cloud::Keep,
    cloud::Prune,
    cloud::Want,
    directing::Gaps,
    directing::Restate,
    errands::Consult,
    proposals::Merge,
    proposals::Portray,
    tools::Use,
    writing::Proof,
}

pub struct Workshop {
    folder: Folder,
    worker: Arc<Mutex<Option<Worker>>>,
    linger: Duration,
}

struct Worker {
    process: Child,
    link: Link<Order, Answer<String>>,
    idle_since: Instant,
}

impl Workshop {
    pub fn new(folder: &Folder) -> Workshop {
        Workshop { folder: folder.clone(), worker: Arc::default(), linger: LINGER }
    }

    pub fn lingering(self, linger: Duration) -> Workshop {
        Workshop { linger, ..self }
    }

    /// Tasks run one at a time, in the order asked. Dropping the future ends the task.
    pub async fn run<T: Task>(&self, task: T) -> Answer<T::Done> {
        let mut place = self.worker.lock().await;
        let mut worker = place.take().map_or_else(|| Worker::start(&self.folder), Ok)?;
        let exchange = async {
            worker.link.send(&task.into()).await?;
            worker.link.receive().await
        };
        let stopped = |why| {
            RefusalKind::Internal.because("engine", format!("The engine {why}. Nothing in the show was changed."))
        };
        let done = match tokio::time::timeout(PATIENCE, exchange).await {
            Ok(Ok(done)) => done,
            Ok(Err(_)) => return Err(stopped("crashed over this").into()),
            Err(_) => return Err(stopped("took too long over this").into()),
        };
        worker.idle_since = Instant::now();
        *place = Some(worker);
        tokio::spawn(end_if_idle(self.worker.clone(), self.linger));
        Ok(serde_json::from_str(&done?)?)
    }
}

async fn end_if_idle(place: Arc<Mutex<Option<Worker>>>, linger: Duration) {
    tokio::time::sleep(linger).await;
    place.lock().await.take_if(|worker| worker.idle_since.elapsed() >= linger);
}

impl Worker {
    fn start(folder: &Folder) -> anyhow::Result<Worker> {
        let (near, far) = Fd::pair()?;
        let link = Link::new(near, VISIT_LIMIT)?;
        let process = this_program()?.arg0(NAME).arg(&folder.0).stdin(far.0).spawn();
        Ok(Worker { process: process.context("cannot start the engine")?, link, idle_since: Instant::now() })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

pub fn this_program() -> anyhow::Result<Command> {
    // A sandbox with its own root has no /proc. One without may be shut out of the folders above the program.
    let program = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
    program.or_else(|| std::env::args_os().next().map(Into::into)).map(Command::new).context("it has no argv[0]")
}

/// The show's folder, if this process was started as a workshop.
pub fn folder_in_arguments() -> Option<Folder> {
    let mut arguments = std::env::args_os();
    arguments.next().filter(|name| name == NAME).and(arguments.next()).map(|path| Folder(path.into()))
}

pub fn main(folder: &Folder) -> ExitCode {
    tracing_subscriber::fmt().without_time().with_target(false).with_level(false).init();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build();
    match runtime.map_err(LinkError::from).and_then(|runtime| runtime.block_on(serve(folder))) {
        Ok(()) | Err(LinkError::Closed) => ExitCode::SUCCESS,
        Err(error) => {
            tracing::error!("the workshop lost its daemon: {error}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(folder: &Folder) -> Result<(), LinkError> {
    let socket = Fd(std::io::stdin().as_fd().try_clone_to_owned()?);
    let mut link = Link::<Answer<String>, Order>::new(socket, VISIT_LIMIT)?;
    loop {
        let done = link.receive().await?.run(folder);
        match link.send(&done).await {
            Err(LinkError::TooLong { .. }) => link.send(&Err(crate::jsonrpc::too_large())).await?,
            sent => sent?,
        }
    }
}
