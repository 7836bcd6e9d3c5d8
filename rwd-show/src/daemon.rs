//! `rwd-show`: one show's daemon, shared by everyone who has the show open.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use rw_wire::auth::{DaemonRequest, NoteChange};
use rw_wire::bridge::PlanRequest;
use rw_wire::show::{Activity, Admit, Dismiss, Goodbye, Guest, Report, ShowRequest, VISIT_LIMIT, Welcome, Whom};
use rw_wire::unit::{CONTROL_LIMIT, Ready};
use rw_wire::{Client, Entrance, Handle, Link, Outcome, Peer, RefusalKind, ShowId};
use tokio::sync::{Mutex, Semaphore, broadcast, oneshot, watch};

use crate::claude::{Corners, Grant};
use crate::failure::Answer;
use crate::folder::Folder;
use crate::house::House;
use crate::jsonrpc::notification;
use crate::methods::Context;
use crate::methods::renders::Queue;
use crate::news::News;
use crate::visit;
use crate::workshop::{self, Workshop};

const MAX_VISITS: u32 = 256;
const NEWS_KEPT: usize = 256;
/// Outlasts a pause in typing, and the gaps between a player's requests.
const PROJECTOR_LINGER: Duration = Duration::from_secs(5);
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);

pub(crate) struct Daemon {
    pub id: ShowId,
    pub folder: Folder,
    pub auth: Client<DaemonRequest>,
    pub queue: Queue,
    pub house: House,
    /// Held while the show's files are changed, or read together with their revision.
    pub pen: Mutex<()>,
    /// For what someone is waiting on as they type.
    pub desk: Workshop,
    /// For pictures, sounds and exports. One at a time keeps memory low.
    pub easel: Workshop,
    /// For live playback: its plans, frames and sounds, and apart from those, its draft voices.
    pub projector: Workshop,
    pub prompter: Workshop,
    /// Held while cloud voices are fetched, so that two people do not pay for one line.
    pub fetching: Mutex<()>,
    corners: Corners,
    news: broadcast::Sender<Arc<str>>,
    visits: Arc<Semaphore>,
}

pub fn main() -> ExitCode {
    if let Some(folder) = workshop::folder_in_arguments() {
        return workshop::main(&folder);
    }
    rw_wire::unit::run(async |mut unit| {
        let mut link = Link::<Ready, Welcome>::new(unit.socket()?, CONTROL_LIMIT)?;
        let Welcome { show, entrance, auth } = link.receive().await?;
        let folder = Folder(unit.folder()?.into());
        let about = crate::about::AboutFile::of(&folder).about;
        anyhow::ensure!(!about.is_of_later_format(), "a newer Reelwright wrote this show, in format {}", about.format);
        folder.git().clear_locks();
        let daemon = Arc::new(Daemon {
            id: show,
            auth: Client::new(auth)?,
            queue: Queue::default(),
            house: House::default(),
            pen: Mutex::default(),
            desk: Workshop::new(&folder),
            easel: Workshop::new(&folder),
            projector: Workshop::new(&folder).lingering(PROJECTOR_LINGER),
            prompter: Workshop::new(&folder),
            fetching: Mutex::default(),
            corners: Corners::default(),
            folder,
            news: broadcast::Sender::new(NEWS_KEPT),
            visits: Arc::new(Semaphore::new(MAX_VISITS as usize)),
        });
        unit.ready().await?;
        link.send(&Ready).await?;

        let entrance = Entrance { caller: Peer::Auth, uid: None, door: entrance };
        tokio::select! {
            // Without rwd-auth we could miss a revocation.
            () = rw_wire::serve::<ShowRequest, _>(entrance, daemon.clone()) => {}
            () = daemon.relay_render_events() => {}
            () = unit.told_to_stop() => {}
        }
        daemon.close().await;
        Ok(())
    })
}

impl Daemon {
    pub fn tell_everyone(&self, news: News) {
        self.house.note_traffic();
        // It fails only when nobody is here.
        let _ = self.news.send(notification(news).into());
    }

    /// The change has been made by now, so it stands whether or not `rwd-auth` hears of it.
    pub async fn note_change(&self, title: Option<String>) {
        if let Err(refusal) = self.auth.call(NoteChange { title }).await {
            tracing::warn!("could not report a change: {refusal}");
        }
    }

    /// Works on the show's files without holding up the sockets. The engine's work goes to a [`Workshop`] instead.
    pub async fn work<T: Send + 'static>(&self, work: impl FnOnce(&Folder) -> Answer<T> + Send + 'static) -> Answer<T> {
        let folder = self.folder.clone();
        tokio::task::spawn_blocking(move || work(&folder)).await?
    }

    /// Also gives what says that they must go, and what their visit lasts as long as.
    pub fn seat(
        self: &Arc<Self>,
        guest: Guest,
        grant: Option<Grant>,
        plan: Option<Client<PlanRequest>>,
    ) -> (Context, oneshot::Receiver<Goodbye>, watch::Sender<()>) {
        let ((lasting, visit), (seat, goodbye)) = (watch::channel(()), self.house.admit(guest.clone()));
        let (corner, (upload, reel)) = (self.corners.of(&guest.person.id), Default::default());
        let (grant, plan) = (grant.map(Arc::new), plan.map(Arc::new));
        (Context { daemon: self.clone(), guest, seat, upload, reel, grant, plan, corner, visit }, goodbye, lasting)
    }

    /// Lets the goodbyes go out, and a save finish.
    async fn close(&self) {
        self.house.dismiss(Dismiss(Whom::Everyone, Goodbye::Restarting));
        let quiet = async { tokio::join!(self.visits.acquire_many(MAX_VISITS), self.pen.lock()) };
        let _ = tokio::time::timeout(TIME_TO_CLOSE, quiet).await;
    }
}

impl Handle<Admit> for Daemon {
    async fn handle(self: Arc<Self>, Admit { guest, link, grant, plan }: Admit) -> Outcome<()> {
        let full = |_| RefusalKind::Unavailable.because("show_full", "This show has too many connections open.");
        let permit = self.visits.clone().try_acquire_owned().map_err(full)?;
        let (link, news) = (Link::new(link, VISIT_LIMIT)?, self.news.subscribe());
        let (grant, plan) = (grant.map(Grant::new).transpose()?, plan.map(Client::new).transpose()?);
        let (context, goodbye, lasting) = self.seat(guest, grant, plan);
        let seat = context.seat;
        tokio::spawn(async move {
            // However the link ended, there is nobody left to tell.
            let _ = visit::host(Arc::new(context), link, news, goodbye).await;
            self.house.leave(seat);
            drop((permit, lasting));
        });
        Ok(())
    }
}

impl Handle<Dismiss> for Daemon {
    async fn handle(self: Arc<Self>, dismiss: Dismiss) -> Outcome<()> {
        self.house.dismiss(dismiss);
        Ok(())
    }
}

impl Handle<Report> for Daemon {
    async fn handle(self: Arc<Self>, _: Report) -> Outcome<Activity> {
        Ok(self.house.activity())
    }
}
