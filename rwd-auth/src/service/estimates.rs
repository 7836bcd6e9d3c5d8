//! How long a render would take, in figures from the queue and in words; and the queue's workers.

use std::sync::Arc;

use jiff::SignedDuration;
use rw_wire::auth::*;
use rw_wire::capacity::{Capacity, Forecast, Forecasted, ReadCapacity};
use rw_wire::figures::span;
use rw_wire::settings::Workers;
use rw_wire::{Handle, Outcome, RefusalKind};

use crate::console::GLANCE;
use crate::gate::{Asker, Line, Warden};

/// A day of video.
const MAX_FRAMES: u32 = 24 * 60 * 60 * 24;

fn about(seconds: u32) -> String {
    span(SignedDuration::from_secs(if seconds < 60 { seconds.into() } else { i64::from(seconds) + 30 }))
}

impl Handle<EstimateRender> for Asker {
    async fn handle(
        self: Arc<Self>,
        EstimateRender { show, episode, quality, frames }: EstimateRender,
    ) -> Outcome<OneEstimate> {
        let show = self.store.read(|db| self.seat(db, &show))?.show.key;
        let refuse = |message: String| Err(RefusalKind::Invalid.because("bad_request", message));
        if !(1..=MAX_FRAMES).contains(&frames) {
            return refuse(format!("`frames` must be from 1 to {MAX_FRAMES}."));
        }
        if !(1..=255).contains(&episode.len()) || episode.contains(|letter: char| letter == '/' || letter.is_control())
        {
            return refuse("`episode` must be an episode's id.".into());
        }
        let forecast = Forecast { person: self.id().clone(), show, episode, quality, frames };
        let Forecasted { seconds, wait_seconds, ahead, runners: online } = self.render.call(forecast).await?;

        let text = match ahead {
            0 => format!("About {} on the service.", about(seconds)),
            1 => format!(
                "About {} on the service, shared with 1 other render.",
                about(seconds.saturating_add(wait_seconds))
            ),
            _ => format!(
                "About {} on the service, shared with {ahead} other renders.",
                about(seconds.saturating_add(wait_seconds))
            ),
        };
        let seconds_on = |runner: &_| online.iter().find(|(id, _)| id == runner).map(|(_, seconds)| *seconds);
        let Runners { enabled, runners } = self.runners_of(self.id(), |runner| seconds_on(runner).is_some())?;
        let paired = !runners.is_empty();
        let best =
            runners.into_iter().filter(|_| enabled).min_by_key(|runner| seconds_on(&runner.id).unwrap_or(u32::MAX));
        let runner = best.map(|ListedRunner { id, name, online, .. }| {
            let seconds = seconds_on(&id);
            let text =
                seconds.map_or(format!("{name} is not connected."), |it| format!("About {} on {name}.", about(it)));
            OnRunner { id, name, online, seconds, text }
        });
        let ((width, height), here) = (quality.size(), OnService { seconds, wait_sec: wait_seconds, ahead, text });
        let runners = RunnerStanding { enabled, paired, route: "/api/runners".into() };
        Ok(OneEstimate { estimate: Estimate { frames, width, height, quality, here, runner, runners } })
    }
}

impl Handle<ReadWorkerSettings> for Line {
    async fn handle(self: Arc<Self>, _: ReadWorkerSettings) -> Outcome<Workers> {
        Ok(self.settings().workers)
    }
}

impl Handle<ListWorkers> for Warden {
    async fn handle(self: Arc<Self>, _: ListWorkers) -> Outcome<Capacity> {
        self.render.call_within(GLANCE, ReadCapacity).await
    }
}
