//! Making shows: from a recipe, from another show, or from an upload. A job, as the show's user, does the work.

use std::sync::Arc;
use std::time::Duration;

use rw_store::{Queries, Word};
use rw_wire::auth::{DownloadShow, DuplicateShow, MakeShow, OneShow, Pack, UploadShow};
use rw_wire::job::{Filled, InitTask, JOB_LIMIT, PackTask, Recipe, Start, UnpackTask};
use rw_wire::show::{MAX_LOGLINE_CHARS, MAX_TITLE_CHARS, Role};
use rw_wire::supervisor::{StartJob, Task};
use rw_wire::{Fd, Handle, Link, Outcome, Refusal, RefusalKind, ShowKey};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::chores::Chore;
use super::{Seat, ShowNumber, no_such_show, table};
use crate::Auth;
use crate::gate::Asker;
use crate::text;

const DEMO_ID: &str = "marigold";

impl Auth {
    async fn run_job<T: DeserializeOwned>(
        &self,
        show: &ShowKey,
        task: Task,
        details: impl Serialize + Send,
    ) -> Outcome<T> {
        let patience = Duration::from_secs(match task {
            Task::Init => 25,
            Task::Pack => 5 * 60,
            Task::Unpack => 55 * 60,
        });
        let job = self.supervisor.call(StartJob(show.clone(), task)).await?;
        let mut link = Link::<_, Outcome<T>>::new(job.link, JOB_LIMIT)?;
        let work = async {
            let sending = link.send(&details);
            // With our copy of an upload's socket closed, the web front notices when the job stops reading.
            drop(details);
            sending.await?;
            link.receive().await
        };
        let answer = tokio::time::timeout(patience, work).await.ok();
        use RefusalKind::*;
        match answer {
            // A job is not believed, so it may not sign anyone out, for one.
            Some(Ok(outcome @ (Ok(_) | Err(Refusal { kind: Invalid | TooLarge | Unusable | Forbidden, .. })))) => {
                outcome
            }
            _ => Err(Refusal::unavailable("That could not be done. The service's log says why.")),
        }
    }
}

/// Where a new show's id comes from.
enum Naming<'a> {
    After(&'a str),
    /// Its title, once the job has found it.
    Later,
}

impl Asker {
    /// The row comes first, so parallel requests cannot pass a quota together, and a crash leaves no stray folder.
    async fn create<Details: Serialize + Send>(
        &self,
        naming: Naming<'_>,
        task: Task,
        details: impl FnOnce(&ShowKey, Option<u64>) -> Details,
        (action, detail): (&str, &str),
    ) -> Outcome<ShowNumber> {
        let room = self.room_of(self.id(), 0, "quota_storage").await?;
        let (number, key) = self.store.transact(|db| {
            self.quotas_of(db, self.id())?.allow_another_show(table::count_owned(db, self.id())?)?;
            let name = if let Naming::After(name) = naming {
                name.into()
            } else {
                format!("incoming-{}", rw_wire::random_hex::<8>())
            };
            Outcome::Ok(table::begin(db, self.id(), &name, self.now)?)
        })?;
        let filled = self.run_job(&key, task, details(&key, room)).await.and_then(|Filled { title }| {
            let title = text::clipped(&title, MAX_TITLE_CHARS);
            self.store.transact(|db| {
                if !table::finish(db, number, &title)? {
                    return Err(no_such_show());
                }
                let key = if let Naming::Later = naming { table::rekey(db, number, self.id(), &title)? } else { key };
                self.audit(db, action, key, detail)
            })
        });
        if filled.is_err() {
            self.store.transact(|db| table::condemn(db, number))?;
        }
        self.settle(number).await?;
        filled.map(|()| number)
    }

    async fn make(&self, recipe: Recipe) -> Outcome<ShowNumber> {
        let (name, start) = (recipe.title.clone().unwrap_or(DEMO_ID.into()), Word(recipe.start).text());
        let details = |key: &ShowKey, _| InitTask { show: key.show.clone(), author: self.person(), recipe };
        self.create(Naming::After(&name), Task::Init, details, ("show.created", &start)).await
    }

    /// Also says whether it is their first.
    pub(super) async fn make_demo(&self) -> Outcome<(ShowNumber, bool)> {
        let show = self.make(Recipe { start: Start::Demo, ..Recipe::default() }).await?;
        let first = self.store.transact(|db| {
            db.any("UPDATE users SET had_demo = 1 WHERE id = ? AND NOT had_demo RETURNING 1", [self.id()])
        })?;
        Ok((show, first))
    }

    async fn pack(&self, show: ShowNumber, history: bool) -> Outcome<Pack> {
        let key = self.settle(show).await?.ok_or_else(no_such_show)?.key;
        let file: Fd = self.run_job(&key, Task::Pack, PackTask { show: key.show.clone(), history }).await?;
        Ok(Pack { show: key.show, file })
    }
}

impl Handle<MakeShow> for Asker {
    async fn handle(self: Arc<Self>, MakeShow(recipe): MakeShow) -> Outcome<OneShow> {
        let title = match recipe.title.as_deref().unwrap_or_default() {
            "" if recipe.start == Start::Demo => None,
            title => Some(text::title(title)?),
        };
        for (field, value) in [("logline", &recipe.logline), ("setting", &recipe.setting), ("style", &recipe.style)] {
            if value.as_ref().is_some_and(|value| value.chars().count() > MAX_LOGLINE_CHARS) {
                return Err(RefusalKind::Invalid.because(
                    "bad_request",
                    format!("The {field} is too long: the limit is {MAX_LOGLINE_CHARS} characters."),
                ));
            }
        }
        Ok(OneShow { show: self.listed_by_number(self.make(Recipe { title, ..recipe }).await?)? })
    }
}

impl Handle<DuplicateShow> for Asker {
    async fn handle(self: Arc<Self>, DuplicateShow { show, title }: DuplicateShow) -> Outcome<OneShow> {
        const SUFFIX: &str = " (copy)";
        let Seat { show, .. } = self.store.read(|db| self.seat(db, &show))?;
        let title =
            text::title(&title.unwrap_or_else(|| text::clipped(&show.title, MAX_TITLE_CHARS - SUFFIX.len()) + SUFFIX))?;
        let _claim = self.chores.claim(self.id(), Chore::Copy)?;
        let pack = self.pack(show.number, false).await?.file;
        let details = |_: &ShowKey, room| UnpackTask {
            pack,
            sha256: None,
            limit: u64::from(u32::MAX),
            room,
            author: self.person(),
            title: Some(title.clone()),
        };
        let copy = self
            .create(Naming::After(&title), Task::Unpack, details, ("show.duplicated", &show.key.to_string()))
            .await?;
        Ok(OneShow { show: self.listed_by_number(copy)? })
    }
}

impl Handle<UploadShow> for Asker {
    async fn handle(self: Arc<Self>, UploadShow { pack, sha256 }: UploadShow) -> Outcome<OneShow> {
        let sha256 = sha256.trim().to_lowercase();
        if sha256.len() != 64 || hex::decode(&sha256).is_err() {
            return Err(RefusalKind::Invalid
                .because("no_checksum", "Send the pack's SHA-256, in hexadecimal, as X-Reelwright-SHA256."));
        }
        let _claim = self.chores.claim(self.id(), Chore::Upload)?;
        let details = |_: &ShowKey, room| UnpackTask {
            pack,
            sha256: Some(sha256),
            limit: self.upload_limit,
            room,
            author: self.person(),
            title: None,
        };
        Ok(OneShow {
            show: self
                .listed_by_number(self.create(Naming::Later, Task::Unpack, details, ("show.uploaded", "")).await?)?,
        })
    }
}

impl Handle<DownloadShow> for Asker {
    async fn handle(self: Arc<Self>, DownloadShow(show): DownloadShow) -> Outcome<Pack> {
        let Seat { show, role } = self.store.read(|db| self.seat(db, &show))?;
        let _claim = self.chores.claim(self.id(), Chore::Copy)?;
        let pack = self.pack(show.number, role == Role::Owner).await?;
        self.store.transact(|db| self.audit(db, "show.downloaded", &show.key, ""))?;
        Ok(pack)
    }
}
