//! What a daemon says without being asked. docs/socket.md says when.

use serde::Serialize;

use crate::claude::{chat, writing};
use crate::house::Present;
use crate::jsonrpc::Nothing;
use crate::methods::episodes::Episode;
use crate::methods::people::People;
use crate::methods::{renders, show};
use crate::parts::Name;

#[derive(Serialize)]
#[serde(tag = "method", content = "params")]
pub enum News {
    #[serde(rename = "show.changed")]
    ShowChanged(show::Described),
    #[serde(rename = "episodes.changed")]
    EpisodeChanged(Episode),
    #[serde(rename = "documents.changed")]
    DocumentChanged(Name),
    #[serde(rename = "comments.changed")]
    CommentsChanged(Episode),
    #[serde(rename = "takes.changed")]
    TakesChanged(Episode),
    #[serde(rename = "presence.changed")]
    PresenceChanged(People<Present>),
    #[serde(rename = "playback.voiced")]
    LinesVoiced(Episode),
    #[serde(rename = "render.event")]
    RenderMoved(renders::Described),
    #[serde(rename = "render.deleted")]
    RenderDeleted(renders::Ticket),
    #[serde(rename = "chat.event")]
    ChatMoved(chat::Event),
    #[serde(rename = "assist.event")]
    AssistWrote(writing::More),
    #[serde(rename = "proposals.changed")]
    ProposalsChanged(Nothing),
}
