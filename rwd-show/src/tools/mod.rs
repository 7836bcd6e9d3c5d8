//! Running the showrunner's tools, which [`rw_tools::show`] describes, for Studio's chat and for MCP.

mod reading;
mod rendering;
mod writing;

use rw_tools::Effect;
use rw_tools::show::ShowTool;
use rw_wire::model::Tool;
use rw_wire::show::{Role, ToolCall, ToolNews, Used};
use rw_wire::{Outcome, Refusal, UserId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::change::Change;
use crate::failure::Answer;
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::methods::{Context, not_allowed};
use crate::news::News;
use crate::parts::parse;
use crate::proposals::Draft;
use crate::workshop::Task;

fn read<T: DeserializeOwned>(input: &str) -> Answer<T> {
    parse(input.as_bytes())
}

pub fn all() -> Vec<Tool> {
    ShowTool::ALL.iter().map(|tool| tool.card().into()).collect()
}

fn find(name: &str) -> Outcome<ShowTool> {
    ShowTool::named(name).ok_or_else(|| Refusal::not_found(format!("There is no tool called {name:.64}.")))
}

/// In the chat, tools see the person's proposals as if accepted, and only add to those.
pub async fn run_in_chat(context: &Context, call: ToolCall) -> Answer<Used> {
    if let Some(render) = rendering::act(context, find(&call.tool)?, &call.input).await? {
        return rendering::mention(context, &render).await;
    }
    let _turn = context.corner.proposing.lock().await;
    let (used, changed) = context.daemon.easel.run(Use(Some(context.guest.person.id.clone()), call)).await?;
    if !changed.is_empty() {
        context.corner.tell(News::ProposalsChanged(Nothing {}));
    }
    Ok(used)
}

/// An MCP client asks its person before each change, so changes are saved at once.
pub async fn run_for_client(context: &Context, call: ToolCall, progress: &mpsc::Sender<ToolNews>) -> Answer<ToolNews> {
    let tool = find(&call.tool)?;
    let card = tool.card();
    if card.effect != Effect::Reads && context.guest.role < Role::Editor {
        return Err(not_allowed());
    }
    if let Some(render) = rendering::act(context, tool, &call.input).await? {
        return rendering::follow(context, &render, progress).await;
    }
    if card.effect == Effect::Reads {
        return Ok(ToolNews::Used(context.daemon.easel.run(Use(None, call)).await?.0));
    }
    let saving = context.conclude(async move |context| {
        let (used, changed) = context.daemon.desk.run(Use(None, call)).await?;
        let change = Change::new(format!("{}, over MCP", card.title));
        let change = (!changed.is_empty())
            .then(|| changed.into_iter().fold(change, |change, (file, text)| change.writing(file, text)));
        Ok((change, ToolNews::Used(used)))
    });
    saving.await
}

/// With whose proposals, if any.
#[derive(Serialize, Deserialize)]
pub struct Use(Option<UserId>, ToolCall);

impl Task for Use {
    /// With each file that the tool wrote, and its text.
    type Done = (Used, Vec<(String, String)>);

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        let Use(person, ToolCall { tool, input }) = &self;
        let draft = &mut Draft::open(folder, person.as_ref())?;
        let used = match find(tool)? {
            ShowTool::ReadShow => reading::read_show(draft, read(input)?),
            ShowTool::ReadScript => reading::read_script(draft, read(input)?),
            ShowTool::CheckScript => reading::check_script(draft, read(input)?),
            ShowTool::ListChoices => reading::list_choices(draft, read(input)?),
            ShowTool::Look => reading::look(draft, read(input)?),
            ShowTool::WriteScript => writing::write_script(draft, read(input)?),
            ShowTool::EditScript => writing::edit_script(draft, read(input)?),
            ShowTool::CastCharacter => writing::cast_character(draft, read(input)?),
            ShowTool::ChooseSet => writing::choose_set(draft, read(input)?),
            ShowTool::DirectShot => writing::direct_shot(draft, read(input)?),
            ShowTool::Remember => writing::remember(draft, read(input)?),
            ShowTool::StartRender | ShowTool::GetRender | ShowTool::CancelRender => {
                unreachable!("the daemon itself talks to the queue")
            }
        }?;
        if let Some(person) = person.as_ref().filter(|_| !draft.written.is_empty()) {
            draft.proposals.save(folder, person)?;
        }
        Ok((used, std::mem::take(&mut draft.written)))
    }
}

/// What a call is about, whichever the tool.
#[derive(Default, Deserialize)]
pub struct About {
    pub episode: Option<String>,
    #[serde(alias = "character", alias = "heading", alias = "about")]
    name: Option<String>,
}

pub fn about(input: &str) -> About {
    read(input).unwrap_or_default()
}

impl About {
    pub fn subject(&self) -> String {
        format!("{:.80}", self.episode.as_ref().or(self.name.as_ref()).map_or("", String::as_str))
    }
}
