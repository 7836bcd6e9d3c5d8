//! `rwd-show`: one show's daemon, shared by everyone who has the show open.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use rw_wire::show::{
    Activity, Admit, Dismiss, Goodbye, Report, ShowRequest, VISIT_LIMIT, Welcome, Whom,
};
use rw_wire::unit::{CONTROL_LIMIT, Ready};
use rw_wire::{Client, Entrance, Handle, Link, Outcome, Peer, RefusalKind, ShowId};
use tokio::sync::{Mutex, Semaphore, broadcast};

use crate::folder::Folder;
use crate::house::House;
use crate::renders::Queue;
use crate::visit;

const MAX_VISITS: u32 = 256;

pub(crate) struct Daemon {
    pub id: ShowId,
    pub folder: Folder,
    pub queue: Queue,
    /// Held while the show's files are changed.
    pub pen: Mutex<()>,
    /// Held while a picture is drawn: one at a time keeps memory low.
    pub easel: Mutex<()>,
    pub news: broadcast::Sender<News>,
    pub house: House,
    visits: Arc<Semaphore>,
}

/// What every open socket hears.
#[derive(Clone)]
pub(crate) enum News {
    Notification(Arc<str>),
    Goodbye(Dismiss),
}

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let mut link = Link::<Ready, Welcome>::new(unit.socket()?, CONTROL_LIMIT)?;
        let Welcome { show, entrance, auth } = link.receive().await?;
        let daemon = Arc::new(Daemon {
            id: show,
            folder: Folder(unit.folder()?.into()),
            queue: Queue::new(Client::new(auth)?),
            pen: Mutex::default(),
            easel: Mutex::default(),
            news: broadcast::Sender::new(256),
            house: House::default(),
            visits: Arc::new(Semaphore::new(MAX_VISITS as usize)),
        });
        daemon.folder.git().clear_locks();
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
        let _ = self.news.send(news);
    }

    /// Runs slow work on the show's files without holding up the sockets.
    pub async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Folder) -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let folder = self.folder.clone();
        tokio::task::spawn_blocking(move || work(&folder)).await?
    }

    /// Lets a save finish, and the goodbyes go out.
    async fn close(&self) {
        self.tell_everyone(News::Goodbye(Dismiss(Whom::Everyone, Goodbye::Restarting)));
        let _ = tokio::time::timeout(Duration::from_secs(1), self.visits.acquire_many(MAX_VISITS))
            .await;
    }
}

impl Handle<Admit> for Daemon {
    async fn handle(self: Arc<Self>, Admit { guest, link }: Admit) -> Outcome<()> {
        let full = |_| {
            RefusalKind::Unavailable
                .because("show_full", "This show has too many connections open.")
        };
        let place = self.visits.clone().try_acquire_owned().map_err(full)?;
        let visit =
            visit::host(self.clone(), guest, Link::new(link, VISIT_LIMIT)?, self.news.subscribe());
        tokio::spawn(async move { (visit.await, place) });
        Ok(())
    }
}

impl Handle<Dismiss> for Daemon {
    async fn handle(self: Arc<Self>, dismiss: Dismiss) -> Outcome<()> {
        self.tell_everyone(News::Goodbye(dismiss));
        Ok(())
    }
}

impl Handle<Report> for Daemon {
    async fn handle(self: Arc<Self>, _: Report) -> Outcome<Activity> {
        Ok(self.house.activity())
    }
}
