//! A turn of the chat on the person's own plan: their Claude Code thinks, and we run its tools.

use std::time::Duration;

use rw_wire::bridge::{BeginTurn, FromBridge, PlanRequest, TURN_LIMIT, ToBridge};
use rw_wire::{Client, Link, RefusalKind};

use super::chat::State;
use super::turn::{tell, use_tool};
use crate::failure::Answer;
use crate::methods::Context;

const LONGEST_SILENCE: Duration = Duration::from_secs(10 * 60);
const MAX_TEXT_BYTES: usize = 500_000;
const MAX_TOOL_CALLS: usize = 200;

pub async fn run(context: &Context, door: &Client<PlanRequest>, turn: ToBridge) -> Answer<()> {
    let lost = || RefusalKind::Unavailable.because("bridge_offline", "Your bridge went away before it had answered.");
    let mut bridge = Link::<ToBridge, FromBridge>::new(door.call(BeginTurn).await?, TURN_LIMIT)?;
    bridge.send(&turn).await.map_err(|_| lost())?;
    let (mut bytes, mut calls) = (0, 0);
    while bytes < MAX_TEXT_BYTES && calls < MAX_TOOL_CALLS {
        let Ok(Ok(news)) = tokio::time::timeout(LONGEST_SILENCE, bridge.receive()).await else {
            return Err(lost().into());
        };
        match news {
            FromBridge::Text(text) => {
                bytes += text.len();
                tell(context, State::Text { text });
            }
            FromBridge::UseTool(call) => {
                calls += 1;
                bridge.send(&ToBridge::Used(use_tool(context, call).await)).await.map_err(|_| lost())?;
            }
            FromBridge::Ended { failure: None } => return Ok(()),
            FromBridge::Ended { failure: Some(why) } => {
                return Err(RefusalKind::Upstream.because("bridge_failed", format!("{why:.500}")).into());
            }
            FromBridge::Hello(_) => {}
        }
    }
    let why = "The showrunner has done a great deal in this turn. Tell it to go on, if you want more.";
    Err(RefusalKind::Conflict.because("claude_cut_short", why).into())
}
