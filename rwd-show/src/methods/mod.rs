//! Every method of a show's socket, with the least role that may call it. docs/socket.md describes them.

mod comments;
pub mod documents;
pub mod episodes;
pub mod history;
pub mod people;
pub mod pictures;
pub mod previews;
pub mod renders;
pub mod show;
pub mod takes;
pub mod world;

use std::sync::Arc;

use rw_wire::bridge::PlanRequest;
use rw_wire::show::{Guest, Role};
use rw_wire::{Client, Refusal, RefusalKind};
use serde_json::value::{RawValue, to_raw_value};
use tempfile::NamedTempFile;
use tokio::sync::{Mutex, watch};

use crate::claude::{Corner, Grant, chat, directing, learning, writing};
use crate::daemon::Daemon;
use crate::failure::{Answer, Failure};
use crate::house::SeatNumber;
use crate::jsonrpc::Request;
use crate::playback::{Reel, editing, plan, showing, voicing};
use crate::{cloud, proposals};

/// These are answered out of turn, and given up if the socket closes. One that changes the show does so at its end, in a task of its own.
pub const SLOW: &[&str] = &[
    "assist.write",
    "cast.audition",
    "director.stage",
    "memory.learn",
    "playback.plan",
    "playback.frames",
    "playback.sound",
    "playback.waves",
    "playback.thumbnail",
    "playback.still",
    "playback.draft",
    "playback.voice",
    "previews.get",
    "proposals.picture",
    "screenplays.export",
    "sketches.draw",
    "voices.audition",
    "voices.list",
    "voices.pending",
    "voices.speak",
];

/// What a method works with. There is one for each socket.
pub struct Context {
    pub daemon: Arc<Daemon>,
    pub guest: Guest,
    pub seat: SeatNumber,
    /// A picture or a take that is arriving in parts.
    pub upload: Mutex<Option<NamedTempFile>>,
    pub reel: Reel,
    pub grant: Option<Arc<Grant>>,
    /// To their bridge, if their chat runs on their own plan.
    pub plan: Option<Arc<Client<PlanRequest>>>,
    pub corner: Arc<Corner>,
    /// Closes when the socket does.
    pub visit: watch::Receiver<()>,
}

impl Context {
    /// For work that outlives the request.
    pub fn detached(&self) -> Context {
        let Context { daemon, guest, seat, grant, corner, visit, .. } = self;
        let (daemon, guest, grant, corner) = (daemon.clone(), guest.clone(), grant.clone(), corner.clone());
        let (upload, reel) = Default::default();
        Context {
            daemon,
            guest,
            seat: *seat,
            upload,
            reel,
            grant,
            plan: self.plan.clone(),
            corner,
            visit: visit.clone(),
        }
    }
}

pub fn not_allowed() -> Failure {
    Refusal::forbidden("Your role in this show does not allow that.").into()
}

macro_rules! methods {
    ($($name:literal needs $role:ident => $method:path,)+) => {
        const METHODS: &[(&str, Role)] = &[$(($name, Role::$role),)+];

        async fn dispatch(context: &Context, request: &Request) -> Answer<Box<RawValue>> {
            match request.method.as_str() {
                $($name if context.guest.role >= Role::$role => Ok(to_raw_value(&$method(context, request.params()?).await?)?),)+
                $($name)|+ => Err(not_allowed()),
                other => Err(RefusalKind::Missing.because("no_method", format!("There is no method called {other:.80}.")).into()),
            }
        }
    };
}

methods! {
    "session.hello" needs Viewer => show::hello,
    "show.read" needs Viewer => show::read,
    "show.update" needs Editor => show::update,
    "people.list" needs Viewer => people::members,
    "presence.list" needs Viewer => people::present,
    "presence.set" needs Viewer => people::move_to,
    "episodes.status" needs Viewer => episodes::status,
    "episodes.rename" needs Editor => episodes::rename,
    "episodes.delete" needs Editor => episodes::delete,
    "screenplays.read" needs Viewer => episodes::read,
    "screenplays.check" needs Viewer => episodes::check,
    "screenplays.export" needs Viewer => previews::export,
    "screenplays.import" needs Editor => episodes::import,
    "screenplays.save" needs Editor => episodes::save,
    "documents.list" needs Viewer => documents::list,
    "documents.read" needs Viewer => documents::read,
    "documents.save" needs Editor => documents::save,
    "documents.delete" needs Editor => documents::delete,
    "pictures.upload" needs Editor => pictures::upload,
    "world.catalogue" needs Viewer => world::catalogue,
    "cast.list" needs Viewer => world::cast,
    "cast.shuffle" needs Editor => world::shuffle,
    "cast.audition" needs Viewer => previews::audition,
    "sets.list" needs Viewer => world::sets,
    "sets.options" needs Viewer => world::set_options,
    "props.list" needs Viewer => world::props,
    "sketches.draw" needs Viewer => world::sketch,
    "takes.list" needs Viewer => takes::list,
    "takes.lips" needs Viewer => takes::lips,
    "takes.upload" needs Editor => takes::upload,
    "takes.pick" needs Editor => takes::pick,
    "takes.move" needs Editor => takes::move_to,
    "takes.delete" needs Editor => takes::delete,
    "history.list" needs Viewer => history::list,
    "history.read" needs Viewer => history::read,
    "history.compare" needs Viewer => history::compare,
    "history.restore" needs Editor => history::restore,
    "comments.list" needs Viewer => comments::list,
    "comments.add" needs Reviewer => comments::add,
    "comments.reply" needs Reviewer => comments::reply,
    "comments.resolve" needs Reviewer => comments::resolve,
    "comments.delete" needs Reviewer => comments::delete,
    "previews.get" needs Viewer => previews::get,
    "playback.plan" needs Viewer => plan::plan,
    "playback.frames" needs Viewer => showing::frames,
    "playback.sound" needs Viewer => showing::sound,
    "playback.waves" needs Viewer => showing::waves,
    "playback.thumbnail" needs Viewer => showing::thumbnail,
    "playback.still" needs Viewer => showing::still,
    "playback.draft" needs Viewer => voicing::draft,
    "playback.voice" needs Editor => voicing::voice,
    "timeline.edit" needs Editor => editing::edit,
    "timeline.tidy" needs Editor => editing::tidy,
    "renders.list" needs Viewer => renders::list,
    "renders.start" needs Editor => renders::start,
    "renders.cancel" needs Editor => renders::cancel,
    "renders.delete" needs Editor => renders::delete,
    "chat.send" needs Editor => chat::send,
    "chat.read" needs Editor => chat::read,
    "chat.stop" needs Editor => chat::stop,
    "chat.clear" needs Editor => chat::clear,
    "proposals.list" needs Editor => proposals::list,
    "proposals.picture" needs Editor => proposals::picture,
    "proposals.accept" needs Editor => proposals::accept,
    "proposals.reject" needs Editor => proposals::reject,
    "assist.write" needs Editor => writing::write,
    "director.stage" needs Editor => directing::stage,
    "memory.learn" needs Editor => learning::learn,
    "voices.list" needs Editor => cloud::list,
    "voices.audition" needs Editor => cloud::audition,
    "voices.pending" needs Editor => cloud::pending,
    "voices.speak" needs Editor => cloud::speak,
}

fn capabilities(Context { guest, grant, plan, .. }: &Context) -> Vec<&'static str> {
    let (claude, voices) = grant.as_ref().map_or((false, false), |grant| (grant.claude, grant.voices));
    let open = METHODS.iter().filter(|(_, least)| guest.role >= *least).map(|(name, _)| *name);
    let has_its_key = |name: &&str| match name.split('.').next() {
        Some("chat") => claude || plan.is_some(),
        Some("plan-chat") => plan.is_some(),
        Some("assist" | "director" | "memory") => claude,
        Some("voices" | "cloud-voices") => voices,
        _ => true,
    };
    open.chain(["chat", "cloud-voices", "plan-chat"]).filter(has_its_key).collect()
}

/// The response, unless the request was a notification.
pub async fn answer(context: Arc<Context>, request: Request) -> Option<String> {
    request.respond(dispatch(&context, &request).await)
}
