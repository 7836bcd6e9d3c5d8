//! One turn of the chat: the model and its tools, in alternation, until it has no more to ask.

use std::io;

use rw_wire::bridge::ToBridge;
use rw_wire::model::{Block, Message, Model, Prompt, Speaker, Stop};
use rw_wire::show::{ToolCall, Used};
use rw_wire::{RefusalKind, Usd};

use super::briefing::Brief;
use super::chat::{Entry, Event, Saying, State};
use super::conversation::Conversation;
use super::{CRAFT, ensure_whole, plan, stopped};
use crate::failure::Answer;
use crate::methods::Context;
use crate::news::News;
use crate::tools;

const SHOWRUNNER: &str = include_str!("prompts/showrunner.md");
const MAX_CALLS: usize = 24;
/// Room for a whole episode in one tool call, and for thinking about it.
const MAX_TOKENS: u32 = 16_000;

struct Turn<'a> {
    context: &'a Context,
    conversation: Conversation,
    cost: Usd,
}

pub fn begin(context: Context, conversation: Conversation, saying: Saying) {
    // From now, so that a stop which comes before the task has begun is not missed.
    let until_stopped = context.unless_stopped(std::future::pending::<Answer<()>>());
    tokio::spawn(async move {
        let mut turn = Turn { context: &context, conversation, cost: Usd::default() };
        tell(&context, State::Started { text: saying.text.clone() });
        let outcome = tokio::select! {
            outcome = until_stopped => outcome,
            outcome = turn.run(saying) => outcome,
        };
        turn.end(outcome);
    });
}

/// Adds to what the person is shown, and tells their sockets.
pub fn tell(context: &Context, state: State) {
    let Some(live) = &mut *context.corner.turn() else { return };
    match (&state, live.entries.last_mut()) {
        (State::Text { text: more }, Some(Entry::Claude { text })) => *text += more,
        _ => live.entries.extend(entry(&state)),
    }
    context.corner.tell(News::ChatMoved(Event { turn: live.id.clone(), state }));
}

/// Fails with what the model is to be told.
pub async fn use_tool(context: &Context, call: ToolCall) -> Result<Used, String> {
    let (tool, subject) = (format!("{:.64}", call.tool), tools::about(&call.input).subject());
    let outcome = tools::run_in_chat(context, call).await;
    tell(context, State::Tool { tool, subject, failed: outcome.is_err() });
    outcome.map_err(|failure| failure.refusal.message)
}

fn entry(state: &State) -> Option<Entry> {
    Some(match state {
        State::Started { text } => Entry::You { text: text.clone() },
        State::Text { text } => Entry::Claude { text: text.clone() },
        State::Tool { tool, subject, failed } => {
            Entry::Tool { tool: tool.clone(), subject: subject.clone(), failed: *failed }
        }
        State::Failed { code, message } => Entry::Failure { code: code.clone(), message: message.clone() },
        State::Done { stopped, .. } => stopped.then_some(Entry::Stopped)?,
    })
}

impl Turn<'_> {
    async fn run(&mut self, Saying { text, mut episode }: Saying) -> Answer<()> {
        let context = self.context;
        let (system, tools) = ([SHOWRUNNER, CRAFT].join("\n"), tools::all());
        let (_, setup) = rw_pack::copy_and_hash(&serde_json::to_vec(&(&system, &tools))?[..], io::sink())?;
        let briefing = context.daemon.desk.run(Brief { proposals_of: Some(context.guest.person.id.clone()) }).await?;
        let looking_at =
            episode.as_ref().map(|episode| format!("<looking_at>{episode}</looking_at>\n")).unwrap_or_default();
        if let Some(door) = &context.plan {
            let text = self.conversation.retell(briefing, looking_at + &text);
            return plan::run(context, door, ToBridge::Turn { system, tools, text }).await;
        }
        self.conversation.hear(setup, briefing, looking_at + &text);

        for _ in 0..MAX_CALLS {
            let prompt = Prompt {
                model: Model::Writer,
                system: system.clone(),
                tools: tools.clone(),
                messages: self.conversation.messages.clone(),
                max_tokens: MAX_TOKENS,
                format: None,
                goes_on: true,
                episode: episode.clone(),
                budget: context.budget()?,
            };
            let reply = context.call_model(&prompt, |text| tell(context, State::Text { text })).await?;
            self.cost.0 += reply.cost.0;
            ensure_whole(reply.stop)?;
            let calls = reply
                .content
                .iter()
                .filter(|block| matches!(block, Block::ToolUse { .. }))
                .cloned()
                .collect::<Vec<_>>();
            let messages = &mut self.conversation.messages;
            messages.extend(
                (!reply.content.is_empty()).then_some(Message { role: Speaker::Assistant, content: reply.content }),
            );
            if !calls.is_empty() {
                episode = self.use_tools(calls).await.or(episode);
            } else if reply.stop != Stop::Paused {
                return Ok(());
            }
        }
        let why =
            format!("The showrunner has made {MAX_CALLS} calls in this turn. Tell it to go on, if you want more.");
        Err(RefusalKind::Conflict.because("claude_cut_short", why).into())
    }

    /// Returns the last episode that they were about.
    async fn use_tools(&mut self, calls: Vec<Block>) -> Option<String> {
        let (messages, mut episode) = (&mut self.conversation.messages, None);
        messages.push(Message { role: Speaker::User, content: Vec::new() });
        for call in calls {
            let Block::ToolUse { id, name, input } = call else { continue };
            let about = tools::about(&input);
            let (Used { text, png }, failed) = match use_tool(self.context, ToolCall { tool: name, input }).await {
                Ok(used) => (used, false),
                Err(why) => (Used::text(why), true),
            };
            messages.last_mut()?.content.push(Block::ToolResult { id, text, png, failed });
            episode = about.episode.filter(|_| !failed).or(episode);
        }
        episode
    }

    /// The last event goes out only once the chat is on disk, and another turn may begin.
    fn end(mut self, outcome: Answer<()>) {
        let Context { daemon, guest, corner, .. } = self.context;
        let ending = |outcome: Answer<()>| match outcome.map_err(|failure| failure.refusal) {
            Err(refusal) if refusal != stopped() => State::Failed { code: refusal.code, message: refusal.message },
            outcome => State::Done { usd: self.cost, stopped: outcome.is_err() },
        };
        let (mut state, mut turn) = (ending(outcome), corner.turn());
        let Some(live) = turn.take() else { return };
        self.conversation.entries = live.entries.into_iter().chain(entry(&state)).collect();
        self.conversation.answer_the_rest();
        if let Err(failure) = self.conversation.save(&daemon.folder, &guest.person.id) {
            state = ending(Err(failure));
        }
        corner.tell(News::ChatMoved(Event { turn: live.id, state }));
    }
}
