//! Staying within the owner's storage. What can be made again goes before anyone is refused.

use std::fs;
use std::time::Duration;

use rw_wire::auth::CheckRoom;

use crate::cloud::Prune;
use crate::daemon::Daemon;
use crate::failure::Answer;
use crate::folder::{Folder, PREVIEWS, files_under};

/// A preview this new may have been handed out and not yet fetched.
const IN_HAND: Duration = Duration::from_secs(30);

impl Daemon {
    /// Refused, with `quota.storage`, unless there is room for this many more bytes.
    pub async fn ensure_room(&self, bytes: u64) -> Answer<()> {
        match self.auth.call(CheckRoom(bytes)).await {
            Err(refusal) if refusal.code == "quota.storage" => {}
            verdict => return Ok(verdict?),
        }
        let is_rendering = self.queue.has_work().await?;
        self.work(move |folder| {
            drop_caches(folder, is_rendering);
            Answer::Ok(())
        })
        .await?;
        if !is_rendering && self.folder.0.join(rw_engine::cloud::FOLDER).exists() {
            self.desk.run(Prune).await?;
        }
        Ok(self.auth.call(CheckRoom(bytes)).await?)
    }

    /// For what goes ahead in a full show too.
    pub async fn shed_if_full(&self) {
        let _ = self.ensure_room(0).await;
    }
}

/// A render under way still needs its chunks and voices.
fn drop_caches(folder: &Folder, is_rendering: bool) {
    let is_old =
        |facts: &fs::Metadata| facts.modified().is_ok_and(|made| made.elapsed().is_ok_and(|age| age > IN_HAND));
    let previews = files_under(&folder.shelf(PREVIEWS)).filter(|(_, facts)| is_old(facts));
    for (path, _) in previews.chain(files_under(&folder.cache()).filter(|_| !is_rendering)) {
        let _ = fs::remove_file(path);
    }
}
