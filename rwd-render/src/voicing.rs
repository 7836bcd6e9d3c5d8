//! Turns at voicing, for live playback. They go ahead of the renders and are charged as render minutes, but nothing
//! is stored of them: one whose daemon hangs up is dropped.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rw_wire::auth::{Allowance, MayRender};
use rw_wire::job::{JOB_LIMIT, VoiceNews, VoiceTask, Voiced};
use rw_wire::render::AskVoices;
use rw_wire::supervisor::{Leash, StartVoicing};
use rw_wire::{Fd, Link, Outcome, RefusalKind, Sender, ShowKey, UserId};
use tokio::time::timeout;

use crate::{Queue, locked, usage};

const MAX_TURNS: usize = 32;
const MAX_TURNS_PER_SHOW: usize = 2;
const MAX_TASK_BYTES: usize = 2048;
/// A job ends its own turn. This is for one that does not.
const LONGEST_TURN: Duration = Duration::from_secs(120);

/// How many turns each show has, waiting or under way.
#[derive(Default)]
pub struct Turns(Mutex<HashMap<ShowKey, usize>>);

impl Turns {
    fn join(&self, show: &ShowKey) -> Outcome<()> {
        let mut turns = locked(&self.0);
        if turns.values().sum::<usize>() >= MAX_TURNS || turns.get(show) >= Some(&MAX_TURNS_PER_SHOW) {
            return Err(RefusalKind::Conflict.because("queue_full", "The voices are busy. Try again in a moment."));
        }
        *turns.entry(show.clone()).or_default() += 1;
        Ok(())
    }

    fn leave(&self, show: &ShowKey) {
        let mut turns = locked(&self.0);
        turns.entry(show.clone()).and_modify(|count| *count -= 1);
        turns.retain(|_, count| *count > 0);
    }
}

impl Queue {
    pub async fn ask_voices(self: Arc<Self>, show: ShowKey, AskVoices { person, task }: AskVoices) -> Outcome<Fd> {
        let bytes = match &task {
            VoiceTask::Episode { episode, .. } => episode.len(),
            VoiceTask::Words { text, voice } => text.len() + voice.len(),
        };
        if bytes > MAX_TASK_BYTES {
            return Err(RefusalKind::TooLarge.because("too_large", "That is too much to say at once."));
        }
        self.allow_voicing(&show, &person).await?;
        let (theirs, ours) = Fd::pair()?;
        let Link { mut sender, mut receiver } = Link::<VoiceNews, ()>::new(ours, JOB_LIMIT)?;
        self.turns.join(&show)?;
        tokio::spawn(async move {
            let mut began = None;
            let turn = async {
                let mut claim = self.floor.claim_turn(matches!(task, VoiceTask::Words { .. }));
                claim.granted().await;
                // Asked again, since the wait may have been long.
                self.allow_voicing(&show, &person).await?;
                began = Some(Instant::now());
                let stalled = |_| RefusalKind::Internal.because("stalled", "The voices took too long.");
                timeout(LONGEST_TURN, self.attend_voices(&show, &task, &mut sender)).await.map_err(stalled)?
            };
            let outcome = tokio::select! {
                outcome = turn => Some(outcome),
                _ = receiver.receive() => None,
            };
            self.turns.leave(&show);
            if let Some(began) = began
                && let Err(error) =
                    self.store.transact(|db| usage::add(db, &person, 0, began.elapsed(), Timestamp::now()))
            {
                tracing::warn!("could not charge for voicing: {error}");
            }
            if let Some(outcome) = outcome {
                // It fails only when they have gone.
                let _ = timeout(Duration::from_secs(5), sender.send(&VoiceNews::Ended(outcome))).await;
            }
        });
        Ok(theirs)
    }

    async fn allow_voicing(&self, show: &ShowKey, person: &UserId) -> Outcome<()> {
        let Allowance { quotas, .. } =
            self.auth.call(MayRender { person: person.clone(), show: show.clone(), has_begun: false }).await?;
        let now = Timestamp::now();
        quotas.allow_work(&self.store.read(|db| usage::of(db, person, now))?, now)
    }

    /// Dropping this future drops the leash, which stops the job.
    async fn attend_voices(&self, show: &ShowKey, task: &VoiceTask, daemon: &mut Sender<VoiceNews>) -> Outcome<Voiced> {
        let job = self.supervisor.call(StartVoicing(show.clone())).await?;
        let _leash = Leash::new(job.leash)?;
        let mut link = Link::<VoiceTask, VoiceNews>::new(job.link, JOB_LIMIT)?;
        let broke_off = |_| RefusalKind::Internal.because("engine", "The voices stopped before they had finished.");
        link.send(task).await.map_err(broke_off)?;
        loop {
            match link.receive().await.map_err(broke_off)? {
                VoiceNews::Spoke => daemon.send(&VoiceNews::Spoke).await.map_err(broke_off)?,
                VoiceNews::Ended(outcome) => return outcome,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rw_wire::ShowId;

    use super::*;

    #[test]
    fn a_show_has_only_so_many_turns_and_gets_them_back() {
        let (turns, owner) = (Turns::default(), UserId::random());
        let show = |number| ShowKey { owner: owner.clone(), show: ShowId::of_title("Tea", number) };

        assert_eq!([1, 1, 1, 2].map(|number| turns.join(&show(number)).is_ok()), [true, true, false, true]);
        turns.leave(&show(1));
        assert!(turns.join(&show(1)).is_ok());
        assert_eq!((3..100).filter(|number| turns.join(&show(*number)).is_ok()).count(), MAX_TURNS - 3);
    }
}
