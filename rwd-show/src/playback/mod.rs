//! Live playback and the timeline. docs/playback.md describes the methods.
//!
//! The daemon only passes these on. What one socket last planned is kept in a file, its [`Reel`], so any workshop can give a
//! shot or a sound of it without directing the script again, and no memory is held between requests.

pub mod editing;
pub mod plan;
mod reel;
pub mod showing;
pub mod voicing;

use std::time::{Duration, Instant};

use rw_engine::{Script, Show};
use rw_wire::Refusal;
use rw_wire::show::Role;

use crate::failure::Answer;
use crate::methods::Context;
use crate::parts::script_text;
use crate::refusal;
pub use reel::Reel;

/// Emptying a full show's caches at every request would take each line's voice away as the next was given one.
const SHED_EVERY: Duration = Duration::from_secs(60);

async fn shed_now_and_then(Context { daemon, reel, .. }: &Context) {
    let mut last = reel.last_shed.lock().await;
    if last.is_none_or(|last| last.elapsed() >= SHED_EVERY) {
        *last = Some(Instant::now());
        daemon.shed_if_full().await;
    }
}

/// The episode's script and overrides, with `text` in place of what is saved.
fn script(show: &Show, episode: &str, text: Option<&str>) -> Answer<Script> {
    let mut script = show.script(episode).map_err(refusal)?;
    if let Some(text) = text {
        script.text = script_text(episode, text.as_bytes())?;
    }
    Ok(script)
}

/// Unsaved text gets spoken into the show's cache, which takes room.
fn admit_text(context: &Context, text: Option<&str>) -> Answer<()> {
    if text.is_some() && context.guest.role < Role::Editor {
        return Err(Refusal::forbidden("Your role may play only the saved script.").into());
    }
    Ok(())
}
