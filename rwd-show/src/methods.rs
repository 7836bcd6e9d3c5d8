//! Every method of a show's socket, with the least role that may call it.

use std::sync::Arc;

use rw_wire::show::{Guest, Role};
use rw_wire::{Outcome, RefusalKind, ShowId, UserId};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::daemon::Daemon;
use crate::jsonrpc::{Nothing, Request};
use crate::{episodes, previews, renders};

pub const PREVIEW: &str = "previews.get";

/// What a method works with.
pub struct Context {
    pub daemon: Arc<Daemon>,
    pub guest: Guest,
}

macro_rules! methods {
    ($($name:literal needs $role:ident => $method:path,)+) => {
        const METHODS: &[(&str, Role)] = &[$(($name, Role::$role),)+];

        async fn dispatch(context: &Context, request: &Request) -> Outcome<Box<RawValue>> {
            match request.method.as_str() {
                $($name if context.guest.role >= Role::$role => Ok(to_raw_value(&$method(context, request.params()?).await?)?),)+
                $($name)|+ => Err(RefusalKind::Forbidden.because("forbidden", "Your role in this show does not allow that.")),
                other => Err(RefusalKind::Missing.because("no_method", format!("There is no method called {other:.80}."))),
            }
        }
    };
}

methods! {
    "session.hello" needs Viewer => hello,
    "episodes.status" needs Viewer => episodes::status,
    "screenplays.read" needs Viewer => episodes::read,
    "screenplays.check" needs Viewer => episodes::check,
    "screenplays.export" needs Viewer => episodes::export,
    "screenplays.import" needs Editor => episodes::import,
    "screenplays.save" needs Editor => episodes::save,
    "previews.get" needs Viewer => previews::get,
    "renders.list" needs Viewer => renders::list,
    "renders.start" needs Editor => renders::start,
    "renders.cancel" needs Editor => renders::cancel,
}

/// The response, unless the request was a notification.
pub async fn answer(daemon: Arc<Daemon>, guest: Guest, request: Request) -> Option<String> {
    request.respond(dispatch(&Context { daemon, guest }, &request).await)
}

#[derive(Serialize)]
struct Hello {
    show: About,
    you: You,
    /// The methods that this person may call.
    capabilities: Vec<&'static str>,
}

#[derive(Serialize)]
struct About {
    id: ShowId,
    title: String,
    logline: String,
}

#[derive(Serialize)]
struct You {
    id: UserId,
    name: String,
    role: Role,
}

async fn hello(Context { daemon, guest }: &Context, _: Nothing) -> Outcome<Hello> {
    let about = daemon.work(|folder| Ok(folder.show()?.about)).await?;
    Ok(Hello {
        show: About { id: daemon.id.clone(), title: about.title, logline: about.logline },
        you: You { id: guest.person.id.clone(), name: guest.person.name.clone(), role: guest.role },
        capabilities: METHODS
            .iter()
            .filter(|(_, role)| guest.role >= *role)
            .map(|(name, _)| *name)
            .collect(),
    })
}
