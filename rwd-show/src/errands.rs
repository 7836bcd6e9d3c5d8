//! What the booking desk may have of the show: some characters' lines, and who recorded them.

use std::collections::BTreeMap;
use std::sync::Arc;

use rw_engine::{Performer, Recordings, StudioSession};
use rw_reading::identity;
use rw_wire::show::{BookedSession, Errand, ErrandDone, Parts, RunErrand, Voicing};
use rw_wire::{Handle, Outcome, Refusal, RefusalKind};
use serde::{Deserialize, Serialize};

use crate::change::Change;
use crate::daemon::Daemon;
use crate::failure::Answer;
use crate::folder::Folder;
use crate::methods::Context;
use crate::methods::takes::{EpisodeTakes, dialogue};
use crate::refusal;
use crate::workshop::Task;

/// It must fit in a frame, with its mail.
const MAX_PDF_BYTES: usize = 220 * 1024;

fn has(parts: &Parts, character: &str) -> bool {
    parts.characters.iter().any(|part| identity(part) == identity(character))
}

impl Handle<RunErrand> for Daemon {
    async fn handle(self: Arc<Self>, RunErrand { guest, parts, errand }: RunErrand) -> Outcome<ErrandDone> {
        let done = match errand {
            Errand::Announce { booking, session } => {
                let (context, _goodbye, _lasting) = self.seat(guest, None, None);
                let seat = context.seat;
                // In a task of its own, so that the save never stops half way.
                let announced = tokio::spawn(announce(context, parts, booking, session)).await;
                self.house.leave(seat);
                announced?
            }
            errand => self.easel.run(Consult(parts, errand)).await,
        };
        done.map_err(|failure| failure.refusal)
    }
}

async fn announce(context: Context, parts: Parts, id: String, session: Option<BookedSession>) -> Answer<ErrandDone> {
    let pen = context.take_pen().await;
    let mut stored = EpisodeTakes::of(&context.daemon.folder, &parts.episode)?;
    let Recordings { lines, sessions } = &mut stored.recordings;
    sessions.retain(|other| other.id != id);
    if let Some(BookedSession { studio, start, end, cast }) = session {
        // A name that is corrected is corrected in the credits.
        for take in lines.iter_mut().flat_map(|line| &mut line.takes) {
            if let Some(part) =
                cast.iter().find(|part| take.credit.as_ref().is_some_and(|it| it.performer == part.participant))
            {
                take.by.clone_from(&part.name);
            }
        }
        let cast = cast.into_iter().filter(|part| has(&parts, &part.character));
        let cast = cast.map(|part| (part.character, Performer { id: part.participant, name: part.name })).collect();
        sessions.push(StudioSession { id, studio, start, end, cast });
    }
    sessions.sort_by(|one, other| (&one.start, &one.id).cmp(&(&other.start, &other.id)));
    pen.commit(stored.added_to(Change::new(format!("Note a studio session for {}", parts.episode)))?).await?;
    Ok(ErrandDone::Announced)
}

#[derive(Serialize, Deserialize)]
pub struct Consult(Parts, Errand);

impl Task for Consult {
    type Done = ErrandDone;

    fn run(self, folder: &Folder) -> Answer<ErrandDone> {
        let (Consult(parts, errand), show) = (self, folder.show()?);
        let script = show.script(&parts.episode).map_err(refusal)?;
        match errand {
            Errand::PrintLines(mut characters) => {
                characters.retain(|character| has(&parts, character));
                let pdf = rw_engine::sides(&script, &characters).map_err(refusal)?;
                let too_long = || {
                    RefusalKind::TooLarge.because("too_large", "These lines are too many to send. Export the script.")
                };
                Ok((pdf.len() <= MAX_PDF_BYTES).then_some(ErrandDone::Printed(pdf)).ok_or_else(too_long)?)
            }
            Errand::ReadCredits { booking } => credits(folder, &parts, &booking).map(ErrandDone::Credits),
            Errand::Describe | Errand::Announce { .. } => {
                let speeches = dialogue(folder, &parts.episode)?;
                let as_written = |name: &String| {
                    let speech = speeches
                        .iter()
                        .find(|speech| identity(&speech.character) == identity(name.trim_start_matches("char.")));
                    let absent =
                        || Refusal::not_found(format!("{name:.80} has no lines in the episode {}.", parts.episode));
                    speech.map(|speech| speech.character.clone()).ok_or_else(absent)
                };
                let characters = parts.characters.iter().map(as_written).collect::<Outcome<_>>()?;
                Ok(ErrandDone::Described { title: rw_engine::status(&show, &script).title, characters })
            }
        }
    }
}

fn credits(folder: &Folder, parts: &Parts, booking: &str) -> Answer<Vec<Voicing>> {
    let (recordings, mut counts) =
        (EpisodeTakes::of(folder, &parts.episode)?.recordings, BTreeMap::<_, (u32, u32)>::new());
    let places = recordings.places(&dialogue(folder, &parts.episode)?);
    for (line, place) in recordings.lines.iter().zip(places) {
        let Some(part) = parts.characters.iter().find(|part| identity(part) == identity(&line.character)) else {
            continue;
        };
        for take in &line.takes {
            let Some(credit) = take.credit.as_ref().filter(|credit| credit.session == booking) else { continue };
            let (takes, heard) = counts.entry((part.clone(), credit.performer.clone())).or_default();
            *takes += 1;
            *heard += u32::from(place.is_some() && line.picked.as_ref() == Some(&take.id));
        }
    }
    Ok(counts
        .into_iter()
        .map(|((character, participant), (takes, heard))| Voicing { character, participant, takes, heard })
        .collect())
}
