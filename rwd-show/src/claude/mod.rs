//! Claude, on the key of whoever asks. docs/claude.md describes the methods.
//!
//! The daemon never has a key. For an editor who has one it holds a [`Grant`], a door to `rwd-keys`, while their socket is open.

pub mod briefing;
pub mod chat;
pub mod directing;
pub mod learning;
pub mod writing;

mod conversation;
mod corner;
mod plan;
mod turn;

use std::fs;
use std::time::{Duration, Instant};

use rw_tools::show::CRAFT;
use rw_wire::keys::{self, AskModel, GrantRequest, Vendor};
use rw_wire::model::*;
use rw_wire::{Client, Link, LinkError, Outcome, Refusal, RefusalKind, Usd};
use serde::de::DeserializeOwned;

pub use self::corner::{Corner, Corners};
use crate::about::{self, AboutFile};
use crate::change::Change;
use crate::failure::Answer;
use crate::methods::Context;

/// Text arrives a few letters at a time, and is passed on in fewer pieces.
const TEXT_EVERY: Duration = Duration::from_millis(60);

pub struct Grant {
    door: Client<GrantRequest>,
    pub claude: bool,
    pub voices: bool,
}

impl Grant {
    pub fn new(keys::Grant { door, claude, voices }: keys::Grant) -> std::io::Result<Grant> {
        Ok(Grant { door: Client::new(door)?, claude, voices })
    }
}

/// A call that stands alone.
struct Question<'a> {
    model: Model,
    instructions: &'a [&'a str],
    words: String,
    max_tokens: u32,
    format: Option<&'a str>,
    episode: Option<&'a str>,
}

fn stopped() -> Refusal {
    RefusalKind::Conflict.because("stopped", "You stopped it.")
}

/// Refuses a reply that ended badly.
fn ensure_whole(stop: Stop) -> Outcome<()> {
    match stop {
        Stop::Done | Stop::Paused => Ok(()),
        Stop::Declined => Err(RefusalKind::Unusable.because("claude_declined", "Claude would not answer that.")),
        Stop::OutOfRoom => Err(RefusalKind::Unusable
            .because("claude_cut_short", "Claude ran out of room before it had finished. Ask for less at a time.")),
    }
}

impl Context {
    pub fn door_to(&self, vendor: Vendor) -> Outcome<&Client<GrantRequest>> {
        let has_key = |grant: &&Grant| if vendor == Vendor::Anthropic { grant.claude } else { grant.voices };
        self.grant.as_deref().filter(has_key).map(|grant| &grant.door).ok_or_else(|| vendor.not_connected())
    }

    /// A budget that cannot be read allows nothing.
    fn budget(&self) -> Answer<Budget> {
        Ok(AboutFile::parse(&fs::read(self.daemon.folder.0.join(about::FILE))?)?.budget.unwrap_or_default())
    }

    /// Dropping the future ends the call.
    async fn call_model(&self, prompt: &Prompt, mut wrote: impl FnMut(String)) -> Answer<Reply> {
        let lost = |error| match error {
            LinkError::TooLong { .. } => {
                RefusalKind::TooLarge.because("too_large", "That is too much to send to Claude.")
            }
            _ => RefusalKind::Unavailable.because("claude_failed", "The call to Claude was cut off. Try again."),
        };
        let mut link =
            Link::<&Prompt, ModelNews>::new(self.door_to(Vendor::Anthropic)?.call(AskModel).await?, PROMPT_LIMIT)?;
        link.send(&prompt).await.map_err(lost)?;
        let (mut unsent, mut next) = (String::new(), Instant::now());
        loop {
            let news = tokio::select! {
                news = link.receive() => Some(news.unwrap_or_else(|error| ModelNews::Ended(Err(lost(error))))),
                () = tokio::time::sleep_until(next.into()), if !unsent.is_empty() => None,
            };
            if let Some(ModelNews::Text(text)) = &news {
                unsent += text;
            } else if !unsent.is_empty() {
                wrote(std::mem::take(&mut unsent));
                next = Instant::now() + TEXT_EVERY;
            }
            if let Some(ModelNews::Ended(outcome)) = news {
                return Ok(outcome?);
            }
        }
    }

    async fn ask(&self, question: Question<'_>, wrote: impl FnMut(String)) -> Answer<(String, Usd)> {
        let Question { model, instructions, words, max_tokens, format, episode } = question;
        let prompt = Prompt {
            model,
            system: instructions.join("\n"),
            tools: Vec::new(),
            messages: vec![Message { role: Speaker::User, content: vec![Block::Text(words)] }],
            max_tokens,
            format: format.map(Into::into),
            goes_on: false,
            episode: episode.map(Into::into),
            budget: self.budget()?,
        };
        let Reply { content, stop, cost } = self.call_model(&prompt, wrote).await?;
        ensure_whole(stop)?;
        let text =
            content.into_iter().filter_map(|block| if let Block::Text(text) = block { Some(text) } else { None });
        Ok((text.collect(), cost))
    }

    async fn ask_for<T: DeserializeOwned>(&self, question: Question<'_>) -> Answer<(T, Usd)> {
        let (text, cost) = self.ask(question, drop).await?;
        let unreadable =
            |_| RefusalKind::Upstream.because("claude_failed", "Claude's answer could not be read. Try again.");
        Ok((serde_json::from_str(&text).map_err(unreadable)?, cost))
    }

    /// Gives `work` up if the person says stop from now on, or leaves.
    fn unless_stopped<T, Work>(&self, work: Work) -> impl Future<Output = Answer<T>> + use<T, Work>
    where
        Work: Future<Output = Answer<T>>,
    {
        let (mut told, mut visit) = (self.corner.stop.subscribe(), self.visit.clone());
        async move {
            tokio::select! {
                biased;
                _ = told.changed() => Err(stopped().into()),
                _ = visit.changed() => Err(stopped().into()),
                outcome = work => outcome,
            }
        }
    }

    /// Commits what `make` makes with the pen in hand. Once begun it goes on, though a slow request may be dropped.
    pub async fn conclude<T: Send + 'static, Making>(
        &self,
        make: impl FnOnce(Context) -> Making + Send + 'static,
    ) -> Answer<T>
    where
        Making: Future<Output = Answer<(Option<Change>, T)>> + Send,
    {
        let context = self.detached();
        let concluding = tokio::spawn(async move {
            let pen = context.take_pen().await;
            let (change, result) = make(context.detached()).await?;
            if let Some(change) = change {
                pen.commit(change).await?;
            }
            Ok(result)
        });
        concluding.await?
    }
}
