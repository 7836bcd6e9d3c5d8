//! The `voice` task: one turn at speaking lines into the show's cache.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Context, Result};
use rw_engine::Options;
use rw_engine::play::voice;
use rw_wire::job::{JOB_LIMIT, VOICE_TURN, VoiceNews, VoiceTask, Voiced};
use rw_wire::unit::Unit;
use rw_wire::{Link, Outcome, RefusalKind};
use tokio::sync::mpsc;

use crate::folder::Folder;
use crate::refusal;

pub async fn speak(folder: Folder, unit: &mut Unit) -> Result<()> {
    let mut link = Link::<VoiceNews, VoiceTask>::new(unit.socket()?, JOB_LIMIT)?;
    let task = link.receive().await?;
    let options = super::render::options(&folder, unit, rw_engine::Quality::Preview)?;
    let (tell, mut news) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let outcome = take_turn(&folder, task, &options, || drop(tell.send(VoiceNews::Spoke)));
        let _ = tell.send(VoiceNews::Ended(outcome));
    });
    let relay = async {
        loop {
            let next = news.recv().await.context("the engine crashed")?;
            link.send(&next).await?;
            if matches!(next, VoiceNews::Ended(_)) {
                return Ok(());
            }
        }
    };
    tokio::select! {
        outcome = relay => outcome,
        () = unit.told_to_stop() => Ok(()),
    }
}

fn take_turn(folder: &Folder, task: VoiceTask, options: &Options, spoke: impl Fn()) -> Outcome<Voiced> {
    let (show, began) = (folder.show()?, Instant::now());
    match task {
        VoiceTask::Episode { episode, line: first } => {
            let turn = |line| Some((line < first as usize, line));
            let go_on = || {
                spoke();
                if began.elapsed() < VOICE_TURN { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let voiced = show.script(&episode).and_then(|script| voice(&show, &script, options, turn, go_on));
            voiced
                .map(|voiced| Voiced { spoken: voiced.spoken, left: voiced.left, natural: voiced.natural })
                .map_err(refusal)
        }
        VoiceTask::Words { text, voice } => {
            let unknown = |error| RefusalKind::Invalid.because("bad_params", format!("That is not a voice: {error}."));
            let voice = serde_json::from_str(&voice).map_err(unknown)?;
            let natural = rw_engine::play::say(text, voice, options).map_err(refusal)?;
            Ok(Voiced { spoken: 1, left: 0, natural })
        }
    }
}
