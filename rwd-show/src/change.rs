//! The one way that a show's files change: room is asked for, they are written and committed, and everyone is told.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;

use rw_wire::show::Person;
use rw_wire::{Refusal, RefusalKind};
use tokio::sync::MutexGuard;

use crate::about::AboutFile;
use crate::failure::Answer;
use crate::folder::Folder;
use crate::methods::Context;
use crate::methods::episodes::Episode;
use crate::methods::show::Described;
use crate::news::News;
use crate::parts::{Part, script_text};
use crate::threads::Threads;

pub struct Change {
    message: String,
    /// Each with its new content, or none if it is to go.
    files: BTreeMap<String, Option<Vec<u8>>>,
    needs_room: bool,
}

impl Change {
    pub fn new(message: impl Into<String>) -> Change {
        Change { message: message.into(), files: BTreeMap::new(), needs_room: true }
    }

    /// One that is allowed in a show that is full.
    pub fn removal(message: impl Into<String>) -> Change {
        Change { needs_room: false, ..Change::new(message) }
    }

    pub fn writing(mut self, file: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Change {
        self.files.insert(file.into(), Some(bytes.into()));
        self
    }

    pub fn removing(mut self, files: impl IntoIterator<Item = String>) -> Change {
        self.files.extend(files.into_iter().map(|file| (file, None)));
        self
    }

    /// Keeps comments on their lines, in the same commit as the script that moves them.
    fn carry_comments(&mut self, folder: &Folder) {
        let carried = self.files.iter().filter_map(|(file, bytes)| {
            let Part::Script(episode) = Part::of(file)? else { return None };
            let old = folder.script(&episode).ok()?;
            let mut threads = Threads::of(folder, &episode, &old).ok().filter(Threads::has_lines)?;
            threads.follow(&old, &script_text(&episode, bytes.as_ref()?).ok()?);
            Some((Part::Comments(episode).file(), Some(threads.to_json().into_bytes())))
        });
        for (file, bytes) in carried.collect::<Vec<_>>() {
            self.files.entry(file).or_insert(bytes);
        }
    }

    /// Returns the files that are not as they were.
    fn apply(mut self, folder: &Folder, author: &Person) -> Answer<Vec<String>> {
        self.carry_comments(folder);
        let mut changed: Vec<_> =
            self.files.iter().filter(|(file, bytes)| fs::read(folder.0.join(file)).ok() != **bytes).collect();
        // Removals first, in case a file is to stand where a folder was.
        changed.sort_by_key(|(_, bytes)| bytes.is_some());
        for (file, bytes) in &changed {
            let done = bytes.as_ref().map_or_else(|| folder.remove(file), |bytes| folder.write(file, bytes));
            done.map_err(|error| match error.kind() {
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Refusal::from(error),
                _ => RefusalKind::Unavailable.because("not_saved", format!("{file} was not saved: {error}.")),
            })?;
        }
        let files: Vec<_> = self.files.keys().map(String::as_str).collect();
        folder.git().commit(&files, author, &self.message)?;
        if let Err(error) = folder.git().tidy() {
            tracing::warn!("could not pack the history: {error}");
        }
        Ok(changed.into_iter().map(|(file, _)| file.clone()).collect())
    }
}

/// The right to change the show. What its holder reads stays true until they commit.
pub struct Pen<'a> {
    context: &'a Context,
    _held: MutexGuard<'a, ()>,
}

impl Context {
    pub async fn take_pen(&self) -> Pen<'_> {
        Pen { context: self, _held: self.daemon.pen.lock().await }
    }
}

impl Pen<'_> {
    /// Returns the files that are not as they were.
    pub async fn commit(&self, change: Change) -> Answer<Vec<String>> {
        let Context { daemon, guest, .. } = self.context;
        if change.needs_room {
            daemon.ensure_room(change.files.values().flatten().map(|bytes| bytes.len() as u64).sum()).await?;
        }
        let author = guest.person.clone();
        let changed = daemon.work(move |folder| change.apply(folder, &author)).await?;
        let mut title = None;
        for part in changed.iter().filter_map(|file| Part::of(file)) {
            match part {
                Part::About => {
                    let show = Described::new(&daemon.id, AboutFile::of(&daemon.folder));
                    title = Some(show.title.clone());
                    daemon.tell_everyone(News::ShowChanged(show));
                }
                Part::Script(episode) => daemon.tell_everyone(News::EpisodeChanged(Episode { episode })),
                Part::Comments(episode) => daemon.tell_everyone(News::CommentsChanged(Episode { episode })),
                Part::Takes(episode) => {
                    daemon.tell_everyone(News::TakesChanged(Episode { episode: episode.clone() }));
                    // Its length is another now.
                    daemon.tell_everyone(News::EpisodeChanged(Episode { episode }));
                }
                Part::Document(name) => daemon.tell_everyone(News::DocumentChanged(name)),
            }
        }
        if !changed.is_empty() {
            daemon.note_change(title).await;
        }
        Ok(changed)
    }
}
