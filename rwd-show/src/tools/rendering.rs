//! The tools that start, follow and cancel a render.

use std::time::{Duration, Instant};

use rw_tools::show::ShowTool;
use rw_wire::render::{ListRenders, Stage};
use rw_wire::show::{ToolNews, Used};
use rw_wire::{Refusal, RefusalKind, RenderId};
use tokio::sync::mpsc;

use super::read;
use crate::failure::Answer;
use crate::methods::Context;
use crate::methods::renders::{self, Ticket};

/// Many clients give a call up after a minute.
const LONGEST_WAIT: Duration = Duration::from_secs(50);
const LOOK_EVERY: Duration = Duration::from_millis(400);
/// Of the whole, as progress is told.
const VOICING_PERCENT: f64 = 30.0;

/// Returns the render that the call is about, or nothing if it is for another kind of tool.
pub async fn act(context: &Context, tool: ShowTool, input: &str) -> Answer<Option<RenderId>> {
    Ok(Some(match tool {
        ShowTool::StartRender => renders::start(context, read(input)?).await?.render,
        ShowTool::GetRender => read::<Ticket>(input)?.render,
        ShowTool::CancelRender => {
            renders::cancel(context, read(input)?).await?;
            read::<Ticket>(input)?.render
        }
        _ => return Ok(None),
    }))
}

async fn stage_of(context: &Context, id: &RenderId) -> Answer<Stage> {
    let render =
        context.daemon.queue.door().await?.call(ListRenders).await?.into_iter().find(|render| render.id == *id);
    Ok(render.ok_or_else(|| Refusal::not_found(format!("This show has no render {id}.")))?.stage)
}

/// How far it is, out of 100, and in words.
fn describe(id: &RenderId, stage: &Stage) -> Answer<(f64, String)> {
    let share = |done: &u32, total: &u32| f64::from(*done) / f64::from((*total).max(1));
    let (percent, words) = match stage {
        Stage::Queued { place } => (0.0, format!("is queued, at place {place}.")),
        Stage::Voicing { lines, total } => {
            (VOICING_PERCENT * share(lines, total), format!("is being voiced: {lines} of {total} lines."))
        }
        Stage::Drawing { frames, total } => (
            VOICING_PERCENT + (99.0 - VOICING_PERCENT) * share(frames, total),
            format!("is being drawn: {frames} of {total} frames."),
        ),
        Stage::Done(finished) => (100.0, format!("is done. {}", finished.notice.as_deref().unwrap_or_default())),
        Stage::Cancelled => (100.0, "was cancelled.".into()),
        Stage::Failed { why } => {
            return Err(RefusalKind::Unusable
                .because("render_failed", format!("The render {id} failed: {why}"))
                .into());
        }
    };
    Ok((percent, format!("The render {id} {}", words.trim_end())))
}

/// The chat does not wait: Studio shows how a render goes.
pub async fn mention(context: &Context, id: &RenderId) -> Answer<Used> {
    let (_, words) = describe(id, &stage_of(context, id).await?)?;
    Ok(Used::text(format!("{words} The person has it on the Show page.")))
}

pub async fn follow(context: &Context, id: &RenderId, progress: &mpsc::Sender<ToolNews>) -> Answer<ToolNews> {
    let (began, folder, mut told) = (Instant::now(), &context.daemon.folder, -1.0);
    loop {
        let stage = stage_of(context, id).await?;
        let (percent, words) = describe(id, &stage)?;
        if percent > told {
            told = percent;
            let _ = progress.try_send(ToolNews::Progress { percent, words: words.clone() });
        }
        let text = match stage {
            Stage::Done(_) if folder.video(id).exists() => {
                return Ok(ToolNews::Rendered { text: words, video: folder.video(id).strip_prefix(&folder.0)?.into() });
            }
            Stage::Done(_) => format!("{words} Its file has made way for newer ones: render the episode again."),
            Stage::Cancelled => words,
            _ if began.elapsed() > LONGEST_WAIT => {
                format!("{words} It is still under way: call get_render to go on waiting.")
            }
            _ => {
                tokio::time::sleep(LOOK_EVERY).await;
                continue;
            }
        };
        return Ok(ToolNews::Used(Used::text(text)));
    }
}
