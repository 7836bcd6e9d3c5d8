//! `playback.plan`: an episode laid out in time.

use std::cell::Cell;
use std::path::PathBuf;

use rw_engine::Show;
use rw_engine::play::{Scene, programme};
use rw_wire::RefusalKind;
use serde::{Deserialize, Serialize};

use super::{admit_text, reel, script};
use crate::failure::Answer;
use crate::folder::Folder;
use crate::jsonrpc::Encoded;
use crate::methods::Context;
use crate::refusal;
use crate::workshop::Task;

/// Some four hours.
const MAX_SHOTS: usize = 5000;

thread_local! {
    static LAST_SHOW: Cell<Option<Show>> = const { Cell::new(None) };
}

/// The show as it now is. Its pictures, which are named by their content, are decoded only once in a workshop's life.
pub(super) fn with_show<T>(folder: &Folder, work: impl FnOnce(&Show) -> Answer<T>) -> Answer<T> {
    let mut show = folder.show()?;
    if let Some(last) = LAST_SHOW.take().filter(|last| last.sets == show.sets && last.props == show.props) {
        show.keep_pictures_of(last);
    }
    let done = work(&show);
    LAST_SHOW.set(Some(show));
    done
}

#[derive(Serialize, Deserialize)]
pub struct Wanted {
    episode: String,
    /// In place of the saved script.
    text: Option<String>,
    /// The keys of scenes that need not be sent again.
    #[serde(default)]
    have: Vec<String>,
}

#[derive(Serialize)]
pub struct Plan {
    scenes: Vec<Placed>,
    /// How many overrides fit nothing in the script.
    unused: usize,
}

#[derive(Serialize)]
struct Placed {
    key: String,
    /// The line of the script that the scene's own lines count from.
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    scene: Option<Scene>,
}

#[derive(Serialize, Deserialize)]
pub struct Planning(Wanted, PathBuf);

pub async fn plan(context: &Context, wanted: Wanted) -> Answer<Encoded<Plan>> {
    admit_text(context, wanted.text.as_deref())?;
    context.daemon.projector.run(Planning(wanted, context.reel.path().await?)).await
}

impl Task for Planning {
    type Done = Encoded<Plan>;

    fn run(self, folder: &Folder) -> Answer<Encoded<Plan>> {
        let Planning(Wanted { episode, text, have }, reel) = self;
        let programme = with_show(folder, |show| {
            Ok(programme(show, &script(show, &episode, text.as_deref())?, &folder.cache()).map_err(refusal)?)
        })?;
        let shots: usize = programme.scenes.iter().map(|(_, _, scene)| scene.shots.len()).sum();
        if shots > MAX_SHOTS {
            let message =
                format!("The script has {shots} shots, and the player takes {MAX_SHOTS}. Split it into episodes.");
            return Err(RefusalKind::TooLarge.because("too_large", message).into());
        }
        reel::write(&reel, &programme)?;
        let place = |(key, line, scene)| Placed { scene: (!have.contains(&key)).then_some(scene), key, line };
        Encoded::new(&Plan { scenes: programme.scenes.into_iter().map(place).collect(), unused: programme.unused })
    }
}
