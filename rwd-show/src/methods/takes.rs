//! Lines read by people. docs/takes.md describes what is done to a recording.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::{Timestamp, Unit};
use rw_engine::{Credit, Dialogue, Performer, RecordedLine, Recording, Recordings, StudioSession};
use rw_voice::BadTake;
use rw_wire::{Refusal, RefusalKind};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::Context;
use super::episodes::Episode;
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::{Base64, Nothing};
use crate::parts::{self, Part, invalid, pretty};
use crate::refusal;
use crate::workshop::Task;

const MAX_FILE_BYTES: u64 = 40 << 20;
const MAX_TAKES_OF_A_LINE: usize = 12;

#[derive(Serialize, Deserialize)]
pub struct Booth {
    /// Every speech that has words, recorded or not.
    lines: Vec<BoothLine>,
    /// Takes of lines that have since been reworded or cut.
    strays: Vec<StrayLine>,
    sessions: Vec<StudioSession>,
}

#[derive(Serialize, Deserialize)]
struct BoothLine {
    line: usize,
    character: String,
    text: String,
    scene: String,
    directions: Vec<String>,
    mood: rw_engine::Expression,
    takes: Vec<Take>,
}

#[derive(Serialize, Deserialize)]
struct StrayLine {
    character: String,
    text: String,
    takes: Vec<Take>,
}

#[derive(Serialize, Deserialize)]
pub struct Take {
    take: String,
    number: u32,
    seconds: f32,
    by: String,
    at: String,
    flaw: Option<rw_voice::Flaw>,
    credit: Option<Credit>,
    picked: bool,
    path: PathBuf,
}

pub struct EpisodeTakes {
    episode: String,
    pub recordings: Recordings,
}

impl EpisodeTakes {
    pub fn of(folder: &Folder, episode: &str) -> Answer<EpisodeTakes> {
        let recordings = Recordings::beside(&folder.script_path(episode)?).map_err(|why| invalid("", why))?;
        Ok(EpisodeTakes { episode: episode.into(), recordings })
    }

    /// By its path in the show.
    fn sound(&self, take: &Recording) -> Option<String> {
        Some(take.file(Path::new(&Part::Script(self.episode.clone()).file()))?.to_str()?.into())
    }

    fn describe(&self, folder: &Folder, line: &RecordedLine) -> Vec<Take> {
        let one = |take: &Recording| {
            let (path, picked) = (folder.0.join(self.sound(take)?), line.picked.as_ref() == Some(&take.id));
            let Recording { id, number, seconds, by, at, flaw, credit } = take.clone();
            Some(Take { take: id, number, seconds, by, at, flaw, credit, picked, path })
        };
        line.takes.iter().filter_map(one).collect()
    }

    fn find(&mut self, id: &str) -> Answer<(&mut RecordedLine, Recording)> {
        let found = self.recordings.lines.iter_mut().find_map(|line| {
            let take = line.takes.iter().find(|take| take.id == id)?.clone();
            Some((line, take))
        });
        Ok(found.ok_or_else(|| Refusal::not_found("There is no such take. It may have been deleted."))?)
    }

    fn performer(&self, session: &str, character: &str) -> Answer<Performer> {
        let session = self.recordings.sessions.iter().find(|booked| booked.id == session);
        session.and_then(|session| session.performer_of(character)).cloned().ok_or_else(|| {
            Failure::in_field(
                "no_performer",
                "session",
                format!("Nobody is booked to play {character:.40} at that session."),
            )
        })
    }

    /// If it was the one that is heard, the character's own voice speaks again.
    fn remove(&mut self, id: &str) -> Answer<Recording> {
        let (line, take) = self.find(id)?;
        line.takes.retain(|other| other.id != id);
        line.picked.take_if(|picked| picked == id);
        self.recordings.lines.retain(|line| !line.takes.is_empty());
        Ok(take)
    }

    pub fn added_to(&self, change: Change) -> Answer<Change> {
        let file = Part::Takes(self.episode.clone()).file();
        if self.recordings == Recordings::default() {
            return Ok(change.removing([file]));
        }
        let full =
            |_| too_many("This episode has all the takes that it can hold. Delete some that are not picked.".into());
        Ok(change.writing(file, parts::text(pretty(&self.recordings).as_bytes()).map_err(full)?))
    }
}

fn too_many(message: String) -> Failure {
    RefusalKind::Conflict.because("too_many_takes", message).into()
}

pub fn dialogue(folder: &Folder, episode: &str) -> Answer<Vec<Dialogue>> {
    let show = folder.show()?;
    Ok(rw_engine::dialogue(&show, &show.script(episode).map_err(refusal)?))
}

#[derive(Serialize, Deserialize)]
pub struct Gather(String);

impl Task for Gather {
    type Done = Booth;

    fn run(self, folder: &Folder) -> Answer<Booth> {
        let (stored, dialogue) = (EpisodeTakes::of(folder, &self.0)?, dialogue(folder, &self.0)?);
        let places = stored.recordings.places(&dialogue);
        let bare = |Dialogue { line, character, text, scene, directions, mood, .. }| BoothLine {
            line,
            character,
            text,
            scene,
            directions,
            mood,
            takes: Vec::new(),
        };
        let mut booth = Booth {
            lines: dialogue.into_iter().map(bare).collect(),
            strays: Vec::new(),
            sessions: stored.recordings.sessions.clone(),
        };
        for (recorded, place) in stored.recordings.lines.iter().zip(places) {
            let takes = stored.describe(folder, recorded);
            match place {
                Some(index) => booth.lines[index].takes = takes,
                None => booth.strays.push(StrayLine {
                    character: recorded.character.clone(),
                    text: recorded.says.clone(),
                    takes,
                }),
            }
        }
        Ok(booth)
    }
}

pub async fn list(context: &Context, Episode { episode }: Episode) -> Answer<Booth> {
    context.daemon.desk.run(Gather(episode)).await
}

#[derive(Deserialize)]
pub struct TakeUpload {
    episode: String,
    line: usize,
    /// As `takes.list` gave it. With it, the line is found even if the script has shifted since.
    text: Option<String>,
    /// The studio session that it is for. It is then credited to whoever plays the part there.
    session: Option<String>,
    bytes: Base64,
    #[serde(default)]
    offset: u64,
    #[serde(default)]
    more: bool,
}

#[derive(Serialize)]
pub struct Kept {
    /// Null until the last part.
    take: Option<Take>,
}

pub async fn upload(context: &Context, upload: TakeUpload) -> Answer<Kept> {
    let TakeUpload { episode, line, text, session, bytes, offset, more } = upload;
    context.daemon.folder.script_path(&episode)?;
    if offset.saturating_add(bytes.0.len() as u64) > MAX_FILE_BYTES {
        let message = format!("That file is over {} MB. A take is one line of the script.", MAX_FILE_BYTES >> 20);
        return Err(RefusalKind::TooLarge.because("take.too_large", message).into());
    }
    let Some(file) = context.receive(&bytes.0, offset, more).await? else { return Ok(Kept { take: None }) };
    let source = Source::New { by: context.guest.person.name.clone(), session };
    keep(context, Prepare { episode, line, text, source, file: file.path().into() }).await
}

#[derive(Deserialize)]
pub struct TakeMove {
    episode: String,
    take: String,
    line: usize,
    text: Option<String>,
}

/// For a line that has been reworded. The take is aligned afresh to the new words.
pub async fn move_to(context: &Context, TakeMove { episode, take, line, text }: TakeMove) -> Answer<Kept> {
    let file = NamedTempFile::new()?;
    keep(context, Prepare { episode, line, text, source: Source::Moved(take), file: file.path().into() }).await
}

async fn keep(context: &Context, prepare: Prepare) -> Answer<Kept> {
    let (pen, folder) = (context.take_pen().await, &context.daemon.folder);
    let (episode, file) = (prepare.episode.clone(), prepare.file.clone());
    let Prepared { recordings, id, replaces } = context.daemon.desk.run(prepare).await?;
    let mut stored = EpisodeTakes { episode, recordings };
    let (line, take) = stored.find(&id).map(|(line, take)| (line.clone(), take))?;
    let change = Change::new(format!("Record take {} of {:.40} in {}", take.number, line.character, stored.episode));
    let change = change.writing(stored.sound(&take).unwrap_or_default(), fs::read(file)?).removing(replaces);
    pen.commit(stored.added_to(change)?).await?;
    Ok(Kept { take: stored.describe(folder, &line).pop() })
}

/// Makes a take and adds it to its line, picked. Nothing in the show is written: the take's sound is left in `file`.
#[derive(Serialize, Deserialize)]
pub struct Prepare {
    episode: String,
    line: usize,
    text: Option<String>,
    source: Source,
    file: PathBuf,
}

#[derive(Serialize, Deserialize)]
enum Source {
    /// What `file` holds.
    New { by: String, session: Option<String> },
    /// The take of this id.
    Moved(String),
}

#[derive(Serialize, Deserialize)]
pub struct Prepared {
    recordings: Recordings,
    id: String,
    /// The sound that it was made from, if that was in the show.
    replaces: Option<String>,
}

impl Task for Prepare {
    type Done = Prepared;

    fn run(self, folder: &Folder) -> Answer<Prepared> {
        let (mut stored, dialogue) = (EpisodeTakes::of(folder, &self.episode)?, dialogue(folder, &self.episode)?);
        let is_meant =
            |speech: &Dialogue| self.text.as_ref().map_or(speech.line == self.line, |text| *text == speech.text);
        let meant = (0..dialogue.len()).filter(|&index| is_meant(&dialogue[index]));
        let index = meant.min_by_key(|&index| dialogue[index].line.abs_diff(self.line)).ok_or_else(|| {
            let message = format!("No such speech begins on line {}. The script may have changed.", self.line);
            Failure::in_field("take.no_line", "line", message)
        })?;
        let (by, at, credit, old) = match self.source {
            Source::New { by, session } => {
                let performer =
                    session.as_ref().map(|id| stored.performer(id, &dialogue[index].character)).transpose()?;
                let credit =
                    session.zip(performer.as_ref()).map(|(session, it)| Credit { session, performer: it.id.clone() });
                (performer.map_or(by, |it| it.name), Timestamp::now().round(Unit::Second)?.to_string(), credit, None)
            }
            Source::Moved(id) => {
                stored.remove(&id).map(|old| (old.by.clone(), old.at.clone(), old.credit.clone(), Some(old)))?
            }
        };
        let replaces = old.as_ref().and_then(|old| stored.sound(old));

        let line = stored.recordings.entry(&dialogue, index);
        if line.takes.len() >= MAX_TAKES_OF_A_LINE {
            return Err(too_many(format!("A line keeps up to {MAX_TAKES_OF_A_LINE} takes. Delete one first.")));
        }
        let source = replaces.as_ref().map_or(self.file.clone(), |file| folder.0.join(file));
        let made = rw_voice::record(&source, &dialogue[index].reading).map_err(bad_take)?;
        fs::write(&self.file, made.wav)?;

        let id = rw_wire::random_hex::<6>();
        let number = line.takes.iter().map(|take| take.number.saturating_add(1)).max().unwrap_or(1);
        let flaw = old.map_or(made.flaw, |old| old.flaw);
        line.takes.push(Recording { id: id.clone(), number, seconds: made.seconds, by, at, flaw, credit });
        line.picked = Some(id.clone());
        Ok(Prepared { recordings: stored.recordings, id, replaces })
    }
}

fn bad_take(error: BadTake) -> Refusal {
    let code = match error {
        BadTake::Format => "take.format",
        BadTake::Damaged(_) => "take.damaged",
        BadTake::TooLong => "take.too_long",
        BadTake::Silent => "take.silent",
        BadTake::Noise => "take.noise",
        BadTake::Voiceless => "take.voiceless",
        BadTake::Mismatch { .. } => "take.mismatch",
        BadTake::Ffmpeg(_) | BadTake::Voice(_) => return RefusalKind::Internal.because("engine", error.to_string()),
    };
    RefusalKind::Invalid.because(code, error.to_string())
}

#[derive(Deserialize)]
pub struct TakePick {
    episode: String,
    take: String,
    /// False gives the line back to the character's own voice.
    picked: Option<bool>,
}

pub async fn pick(context: &Context, TakePick { episode, take, picked }: TakePick) -> Answer<Nothing> {
    let pen = context.take_pen().await;
    let mut stored = EpisodeTakes::of(&context.daemon.folder, &episode)?;
    let (line, Recording { number, .. }) = stored.find(&take)?;
    let verb = if picked == Some(false) {
        line.picked.take_if(|id| *id == take);
        "Set aside"
    } else {
        line.picked = Some(take);
        "Pick"
    };
    let change = Change::new(format!("{verb} take {number} of {:.40} in {episode}", line.character));
    pen.commit(stored.added_to(change)?).await?;
    Ok(Nothing {})
}

#[derive(Deserialize)]
pub struct TakeName {
    episode: String,
    take: String,
}

#[derive(Serialize)]
pub struct Lips {
    mouths: Vec<rw_voice::MouthCue>,
}

pub async fn lips(context: &Context, TakeName { episode, take }: TakeName) -> Answer<Lips> {
    let work = move |folder: &Folder| {
        let mut stored = EpisodeTakes::of(folder, &episode)?;
        let (_, take) = stored.find(&take)?;
        let timing = stored.sound(&take).and_then(|file| rw_voice::timing_of_take(&folder.0.join(file)).ok());
        let damaged = || RefusalKind::Unusable.because("take.damaged", "That take's file is missing or damaged.");
        Ok(Lips { mouths: timing.ok_or_else(damaged)?.mouths })
    };
    context.daemon.work(work).await
}

pub async fn delete(context: &Context, TakeName { episode, take }: TakeName) -> Answer<Nothing> {
    let pen = context.take_pen().await;
    let mut stored = EpisodeTakes::of(&context.daemon.folder, &episode)?;
    let character = stored.find(&take)?.0.character.clone();
    let take = stored.remove(&take)?;
    let change = Change::removal(format!("Delete take {} of {character:.40} in {episode}", take.number));
    pen.commit(stored.added_to(change.removing(stored.sound(&take)))?).await?;
    Ok(Nothing {})
}
