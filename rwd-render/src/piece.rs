//! One piece of a render, from being wanted to being made: here, or elsewhere and then checked here.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rw_bus::Lane;
use rw_wire::job::{Piece, PieceKind, PieceNews, RenderOrder};
use rw_wire::render::Render;
use rw_wire::{Outcome, Refusal, RefusalKind};
use tokio::sync::mpsc;
use tokio::time::timeout;

use crate::away::Files;
use crate::floor::{Claim, Party, Place};
use crate::job::unruly;
use crate::rates::Measure;
use crate::{Queue, locked};

/// Here, before the render fails.
pub const ATTEMPTS: u32 = 3;
/// On other machines, before the piece stays here.
const ATTEMPTS_AWAY: u32 = 2;
/// Nothing honest takes this long.
pub const STALL: Duration = Duration::from_secs(10 * 60);

pub fn stalled() -> Refusal {
    RefusalKind::Internal.because("stalled", "The render stopped making progress.")
}

pub struct Journey {
    pub queue: Arc<Queue>,
    pub party: Arc<Party>,
    pub render: Render,
    pub number: u32,
    pub piece: Piece,
    pub orders: mpsc::UnboundedSender<RenderOrder>,
    pub heard: mpsc::Receiver<PieceNews>,
}

impl Journey {
    /// The piece joins the floor at once, before the future is first polled.
    pub fn begin(mut self) -> impl Future<Output = Outcome<()>> {
        let mut claim = self.party.claim(self.piece, true);
        async move {
            let (mut failures, mut failures_away) = (0, 0);
            loop {
                let place = claim.granted().await;
                if place == Place::Here {
                    match self.order(RenderOrder::Make).await? {
                        PieceNews::Made => {
                            self.note_made(place, claim.held_for());
                            return Ok(());
                        }
                        PieceNews::Spoiled(why) if failures + 1 >= ATTEMPTS => {
                            let message = format!("It was tried {ATTEMPTS} times: {why}");
                            return Err(RefusalKind::Internal.because("engine", message));
                        }
                        PieceNews::Spoiled(_) => failures += 1,
                        PieceNews::Packed { .. } => return Err(unruly()),
                    }
                } else {
                    let Err(why) = self.have_made_at(place, &mut claim).await else { return Ok(()) };
                    tracing::warn!("a piece of {} came to nothing on another machine: {why:#}", self.render.id);
                    failures_away += 1;
                }
                claim = self.party.claim(self.piece, failures_away < ATTEMPTS_AWAY);
            }
        }
    }

    async fn order(&mut self, order: fn(u32) -> RenderOrder) -> Outcome<PieceNews> {
        // It fails only when the job has ended, and then so does this journey.
        let _ = self.orders.send(order(self.number));
        timeout(STALL, self.heard.recv()).await.ok().flatten().ok_or_else(stalled)
    }

    async fn have_made_at(&mut self, place: Place, claim: &mut Claim) -> Result<()> {
        let files = match self.order(RenderOrder::Pack).await.map_err(|refusal| anyhow!(refusal.message))? {
            PieceNews::Packed { parcel, result } => Files::new(parcel, result)?,
            PieceNews::Spoiled(why) => bail!(why),
            PieceNews::Made => bail!(unruly().message),
        };
        let lane = if self.piece.kind == PieceKind::NaturalLine { Lane::Natural } else { Lane::General };
        let errand = async {
            match &place {
                Place::Runner(runner) => self.queue.runners.send(runner, &self.render.id, files).await,
                _ => self.queue.pool.send(lane, &self.render.id, files).await,
            }
        };
        timeout(STALL, errand).await.context("it took too long")??;

        // The other machine is free for its next while this one waits for a core.
        let took = claim.held_for();
        *claim = self.party.claim(Piece { kind: PieceKind::Check, ..self.piece }, false);
        claim.granted().await;
        match self.order(RenderOrder::Check).await.map_err(|refusal| anyhow!(refusal.message))? {
            PieceNews::Made => {}
            PieceNews::Spoiled(why) => bail!(why),
            PieceNews::Packed { .. } => bail!(unruly().message),
        }
        if place == Place::Workers {
            self.party.charge(took);
        }
        self.note_made(place, took);
        Ok(())
    }

    fn note_made(&self, place: Place, took: Duration) {
        if self.piece.kind != PieceKind::Mix {
            self.party.note_progress();
        }
        if let Some(measure) = Measure::of(self.piece.kind, self.render.quality) {
            locked(&self.queue.rates).note(place, measure, self.piece.size, took);
        }
    }
}
