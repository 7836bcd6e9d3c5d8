//! What the engine makes on request: pictures and sounds, kept under the name of their content, and exports.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use rw_engine::{Audition, Format, Options, Picture, Quality, Voices, stock};
use rw_voice::Voice;
use rw_wire::job::{VoiceTask, Voiced};
use rw_wire::show::{MESSAGE_LIMIT, Role};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::failure::{Answer, Failure};
use crate::folder::{Folder, PREVIEWS};
use crate::jsonrpc::Base64;
use crate::playback::voicing::take_turn;
use crate::refusal;
use crate::workshop::Task;

/// What fits in a message, in base64.
const MAX_INLINE_BYTES: usize = (MESSAGE_LIMIT - 4096) / 4 * 3;
pub const MAX_TRYOUT_CHARS: usize = 200;
const TRYOUT_PATIENCE: Duration = Duration::from_secs(20);
const DRAFT_NOTICE: &str = "This is the draft voice. The natural voice has not spoken this line yet.";

#[derive(Serialize, Deserialize)]
pub struct Wanted {
    kind: Kind,
    target: Option<String>,
    frame: Option<u32>,
    /// A JPEG, and half the size if it is of a frame or a set.
    #[serde(default)]
    small: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Still,
    Lineup,
    Sheet,
    Set,
    Sound,
}

#[derive(Serialize, Deserialize)]
pub struct Preview {
    pub path: PathBuf,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

impl Wanted {
    /// The poster and the stills that Studio opens on.
    pub fn on_first_screen(show: &rw_engine::Show) -> impl Iterator<Item = Wanted> {
        let still = |episode| Wanted { kind: Kind::Still, target: Some(episode), frame: None, small: true };
        let poster = Wanted { kind: Kind::Lineup, target: None, frame: None, small: false };
        show.episodes().into_iter().map(still).chain([poster])
    }
}

pub async fn get(context: &Context, wanted: Wanted) -> Answer<Preview> {
    context.daemon.shed_if_full().await;
    context.daemon.easel.run(wanted).await
}

impl Task for Wanted {
    type Done = Preview;

    fn run(self, folder: &Folder) -> Answer<Preview> {
        let show = folder.show()?;
        let needs = |what| Failure::in_field("bad_params", "target", format!("That preview needs a target: {what}."));
        let character = || self.target.clone().or_else(|| Some(stock::characters(&show).into_iter().next()?.name));
        let picture = match self.kind {
            Kind::Still => {
                let episode = self.target.clone().or_else(|| show.episodes().into_iter().next());
                let script = show.script(&episode.ok_or_else(|| needs("an episode"))?);
                script.and_then(|script| Picture::still(&show, &script, self.frame))
            }
            Kind::Lineup => Picture::lineup(&show),
            Kind::Sheet => Picture::sheet(&show, &character().ok_or_else(|| needs("a character"))?),
            Kind::Set => {
                let first =
                    || stock::locations(&show).into_iter().next().map(|first| first.id.unwrap_or(first.heading));
                Picture::set(&show, &self.target.clone().or_else(first).unwrap_or("generic".into()))
            }
            Kind::Sound => {
                let sound = character().unwrap_or("music.sting".into());
                let Audition { wav, notice } =
                    rw_engine::audition(&show, &sound, &without_model(folder)).map_err(refusal)?;
                return Ok(Preview {
                    path: shelve_bytes(folder, wav, "wav")?,
                    message: notice.map(|_| DRAFT_NOTICE.into()),
                });
            }
        };
        let picture = picture.map_err(refusal)?;
        let name = format!("{}.{}", picture.key(), if self.small { "jpg" } else { "png" });
        let draw = || if self.small { picture.small_jpeg() } else { picture.png() };
        let path = shelve(folder, &name, || Ok(draw().map_err(refusal)?))?;
        Ok(Preview { path, message: None })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tryout {
    voice: Voice,
    text: String,
}

#[derive(Serialize, Deserialize)]
pub struct Heard {
    path: PathBuf,
    /// True if the draft voice spoke in place of the natural one.
    draft: bool,
}

pub async fn audition(context: &Context, tryout: Tryout) -> Answer<Heard> {
    if tryout.text.chars().count() > MAX_TRYOUT_CHARS {
        let message = format!("Try a voice on at most {MAX_TRYOUT_CHARS} characters.");
        return Err(Failure::in_field("bad_params", "text", message));
    }
    let heard = context.daemon.easel.run(tryout.clone()).await?;
    if !heard.draft || context.guest.role < Role::Editor {
        return Ok(heard);
    }
    // Behind a render, or past a quota, the draft is better than no answer.
    let task = VoiceTask::Words { text: tryout.text.clone(), voice: serde_json::to_string(&tryout.voice)? };
    match tokio::time::timeout(TRYOUT_PATIENCE, take_turn(context, task, || ())).await {
        Ok(Ok(Voiced { natural: true, .. })) => context.daemon.easel.run(tryout).await,
        _ => Ok(heard),
    }
}

impl Task for Tryout {
    type Done = Heard;

    fn run(self, folder: &Folder) -> Answer<Heard> {
        let Audition { wav, notice } =
            rw_engine::try_voice(&self.text, self.voice, &without_model(folder)).map_err(refusal)?;
        Ok(Heard { path: shelve_bytes(folder, wav, "wav")?, draft: notice.is_some() })
    }
}

/// The model would outgrow a daemon's memory. A line that it has spoken before is still found in the cache.
pub fn without_model(folder: &Folder) -> Options {
    Options { quality: Quality::Preview, voices: Voices::Natural, model: None, cache: folder.cache(), workers: 1 }
}

pub fn shelve(folder: &Folder, name: &str, make: impl FnOnce() -> Answer<Vec<u8>>) -> Answer<PathBuf> {
    let path = folder.shelf(PREVIEWS).join(name);
    if !path.exists() {
        folder.make_room(PREVIEWS)?;
        folder.write(&path, &make()?)?;
    }
    Ok(path)
}

pub fn shelve_bytes(folder: &Folder, bytes: Vec<u8>, extension: &str) -> Answer<PathBuf> {
    let (_, hash) = rw_pack::copy_and_hash(&bytes[..], io::sink())?;
    shelve(folder, &format!("{hash:.32}.{extension}"), || Ok(bytes))
}

#[derive(Serialize, Deserialize)]
pub struct Export {
    episode: String,
    format: Format,
}

#[derive(Serialize, Deserialize)]
pub struct Exported {
    name: String,
    #[serde(flatten)]
    content: Content,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Bytes(Base64),
    /// For a file that is too long to send.
    Path(PathBuf),
}

pub async fn export(context: &Context, export: Export) -> Answer<Exported> {
    context.daemon.easel.run(export).await
}

impl Task for Export {
    type Done = Exported;

    fn run(self, folder: &Folder) -> Answer<Exported> {
        let show = folder.show()?;
        let script = show.script(&self.episode).map_err(refusal)?;
        let rw_engine::Export { name, bytes, warning } =
            rw_engine::export(&show, &script, self.format).map_err(refusal)?;
        let content = if bytes.len() <= MAX_INLINE_BYTES {
            Content::Bytes(Base64(bytes))
        } else {
            Content::Path(shelve_bytes(folder, bytes, name.rsplit('.').next().unwrap_or_default())?)
        };
        Ok(Exported { name, content, message: warning })
    }
}
