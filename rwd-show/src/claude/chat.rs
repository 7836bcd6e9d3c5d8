//! The chat with the showrunner.

use rw_wire::keys::Vendor;
use rw_wire::{RefusalKind, Usd};
use serde::{Deserialize, Serialize};

use super::conversation::Conversation;
use super::corner::LiveTurn;
use super::turn;
use crate::failure::{Answer, Failure};
use crate::jsonrpc::Nothing;
use crate::methods::Context;

pub const MAX_MESSAGE_CHARS: usize = 20_000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Entry {
    You { text: String },
    Claude { text: String },
    Tool { tool: String, subject: String, failed: bool },
    Failure { code: String, message: String },
    Stopped,
}

impl Entry {
    /// Who spoke, and what they said.
    pub fn words(&self) -> Option<(&str, &str)> {
        match self {
            Entry::You { text } => Some(("Person", text)),
            Entry::Claude { text } => Some(("You", text)),
            Entry::Tool { .. } | Entry::Failure { .. } | Entry::Stopped => None,
        }
    }
}

#[derive(Serialize)]
pub struct Event {
    pub turn: String,
    #[serde(flatten)]
    pub state: State,
}

#[derive(Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub enum State {
    Started { text: String },
    Text { text: String },
    Tool { tool: String, subject: String, failed: bool },
    Done { usd: Usd, stopped: bool },
    Failed { code: String, message: String },
}

#[derive(Deserialize)]
pub struct Saying {
    pub text: String,
    /// The one that they have in view.
    pub episode: Option<String>,
}

#[derive(Serialize)]
pub struct Begun {
    turn: String,
}

fn busy() -> Failure {
    RefusalKind::Conflict.because("chat_busy", "The showrunner is still answering. Wait, or stop it.").into()
}

pub async fn send(context: &Context, mut saying: Saying) -> Answer<Begun> {
    if context.plan.is_none() {
        context.door_to(Vendor::Anthropic)?;
    }
    if saying.text.trim().is_empty() || saying.text.chars().count() > MAX_MESSAGE_CHARS {
        return Err(Failure::in_field(
            "bad_params",
            "text",
            format!("A message has 1 to {MAX_MESSAGE_CHARS} characters."),
        ));
    }
    saying.episode = saying.episode.filter(|episode| context.daemon.folder.script_path(episode).is_ok());
    context.daemon.ensure_room(0).await?;

    // Read with the turn in hand, or one that was just ending could be missed.
    let (id, mut live) = (format!("t_{}", rw_wire::random_hex::<8>()), context.corner.turn());
    if live.is_some() {
        return Err(busy());
    }
    let conversation = Conversation::of(&context.daemon.folder, &context.guest.person.id)?;
    *live = Some(LiveTurn { id: id.clone(), entries: conversation.entries.clone() });
    turn::begin(context.detached(), conversation, saying);
    Ok(Begun { turn: id })
}

#[derive(Serialize)]
pub struct Transcript {
    entries: Vec<Entry>,
    turn: Option<String>,
}

pub async fn read(Context { daemon, guest, corner, .. }: &Context, _: Nothing) -> Answer<Transcript> {
    Ok(match &*corner.turn() {
        Some(LiveTurn { id, entries }) => Transcript { entries: entries.clone(), turn: Some(id.clone()) },
        None => Transcript { entries: Conversation::of(&daemon.folder, &guest.person.id)?.entries, turn: None },
    })
}

pub async fn stop(context: &Context, _: Nothing) -> Answer<Nothing> {
    context.corner.stop.send_replace(());
    Ok(Nothing {})
}

pub async fn clear(Context { daemon, guest, corner, .. }: &Context, _: Nothing) -> Answer<Nothing> {
    match &*corner.turn() {
        Some(_) => Err(busy()),
        None => Conversation::default().save(&daemon.folder, &guest.person.id).map(|()| Nothing {}),
    }
}
