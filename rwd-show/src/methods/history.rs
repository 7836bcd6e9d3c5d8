//! Looking back: commits, what they changed, and bringing an old version back as a new commit.

use jiff::Timestamp;
use rw_pack::{Difference, Git, Hash, is_show_file};
use rw_wire::{Refusal, RefusalKind};
use serde::{Deserialize, Serialize};

use super::Context;
use crate::about;
use crate::change::Change;
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Base64;
use crate::parts::{Part, Reference};
use crate::workshop::Task;

const USUAL_PAGE: usize = 50;
const MAX_PAGE: usize = 200;
const MAX_FILES_OF_A_COMMIT: usize = 50;
const MAX_PATCHES: usize = 100;
const MAX_PATCH_BYTES: usize = 3 << 20;
const MAX_RESTORED_BYTES: usize = 128 << 20;

const RAW: [&str; 6] = ["-r", "--raw", "-z", "--no-abbrev", "--no-renames", "--root"];
/// Comments are about the show, not versions of it. This also keeps a deleted one from being read.
const NO_COMMENTS: &str = ":(exclude,glob)episodes/*/*.comments.json";
/// git's name for a folder with nothing in it.
const NOTHING: &str = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";

#[derive(Serialize)]
pub struct FileChange {
    file: String,
    change: &'static str,
    /// Unified hunks. Absent for a picture, and past the limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    patch: Option<String>,
}

impl From<&Difference> for FileChange {
    fn from(Difference { file, before, after, .. }: &Difference) -> FileChange {
        let change = match (before, after) {
            (None, _) => "added",
            (_, None) => "deleted",
            _ => "changed",
        };
        FileChange { file: file.clone(), change, patch: None }
    }
}

/// Only this show's own past can be named.
fn commit_named(git: Git, commit: &str) -> Answer<String> {
    let is_past = |hash: &Hash| git.run(["merge-base", "--is-ancestor", hash.as_str(), "HEAD"]).is_ok();
    let found = Hash::new(commit).filter(is_past).map(|hash| hash.to_string());
    Ok(found.ok_or_else(|| Refusal::not_found(format!("This show's history has no commit “{commit:.40}”.")))?)
}

fn commit_or_latest(git: Git, commit: Option<String>) -> Answer<String> {
    commit.map_or(Ok("HEAD".into()), |commit| commit_named(git, &commit))
}

/// The end of a command line that keeps to one file or folder, or else to the whole show.
fn within(file: Option<&str>) -> Answer<[String; 3]> {
    if let Some(file) = file.filter(|file| !is_show_file(file)) {
        return Err(Failure::in_field("bad_params", "file", format!("“{file:.80}” is not a path inside a show.")));
    }
    Ok(["--".into(), format!(":(literal){}", file.unwrap_or(".")), NO_COMMENTS.into()])
}

fn differences(git: Git, from: &str, to: &str, paths: &[String]) -> Answer<Vec<Difference>> {
    let command = ["diff-tree"].into_iter().chain(RAW).chain([from, to]).chain(paths.iter().map(String::as_str));
    Ok(Difference::parse_all(&git.run(command)?).into_iter().filter(|one| is_show_file(&one.file)).collect())
}

#[derive(Deserialize)]
pub struct Query {
    file: Option<String>,
    /// An earlier page's `next`.
    from: Option<String>,
    limit: Option<usize>,
}

#[derive(Serialize)]
pub struct Page {
    commits: Vec<Commit>,
    next: Option<String>,
}

#[derive(Serialize)]
struct Commit {
    commit: String,
    /// Only the name: addresses are not for everyone in a show to see.
    author: String,
    at: Timestamp,
    message: String,
    files: Vec<FileChange>,
}

pub async fn list(context: &Context, Query { file, from, limit }: Query) -> Answer<Page> {
    let limit = limit.unwrap_or(USUAL_PAGE).clamp(1, MAX_PAGE);
    let work = move |folder: &Folder| {
        let ending = [format!("--max-count={}", limit + 1), commit_or_latest(folder.git(), from)?];
        let log = ["log", "--first-parent", "--format=%H%x00%an%x00%at%x00%s"].into_iter().chain(RAW).map(String::from);
        let mut commits = parse_log(&folder.git().run(log.chain(ending).chain(within(file.as_deref())?))?);
        let next = commits.drain(limit.min(commits.len())..).next().map(|first| first.commit);
        Ok(Page { commits, next })
    };
    context.daemon.work(work).await
}

fn parse_log(log: &str) -> Vec<Commit> {
    let (mut fields, mut commits) = (log.split('\0'), Vec::<Commit>::new());
    while let (Some(first), Some(second)) = (fields.next(), fields.next()) {
        match (Difference::parse(first, second), commits.last_mut()) {
            (Some(difference), Some(Commit { files, .. })) => {
                if is_show_file(&difference.file) && files.len() < MAX_FILES_OF_A_COMMIT {
                    files.push((&difference).into());
                }
            }
            _ => commits.push(Commit {
                commit: first.trim().into(),
                author: format!("{second:.120}"),
                at: fields.next().and_then(|at| Timestamp::from_second(at.parse().ok()?).ok()).unwrap_or_default(),
                message: format!("{:.200}", fields.next().unwrap_or_default()),
                files: Vec::new(),
            }),
        }
    }
    commits
}

#[derive(Deserialize)]
pub struct Version {
    commit: String,
    file: String,
}

#[derive(Serialize)]
pub struct Text {
    text: String,
}

fn content_at(git: Git, commit: &str, file: &str) -> Answer<Hash> {
    let found = differences(git, NOTHING, commit, &within(Some(file))?)?.into_iter().find(|one| one.file == file);
    Ok(found
        .and_then(|one| one.after)
        .ok_or_else(|| Refusal::not_found(format!("There was no {file} in that commit.")))?)
}

pub async fn read(context: &Context, Version { commit, file }: Version) -> Answer<Text> {
    let work = move |folder: &Folder| {
        let git = folder.git();
        let bytes = git.content(&content_at(git, &commit_named(git, &commit)?, &file)?)?;
        let not_text = |_| RefusalKind::Unusable.because("not_text", format!("{file} is not text."));
        Ok(Text { text: rw_screenplay::decode(&bytes).map_err(not_text)? })
    };
    context.daemon.work(work).await
}

#[derive(Deserialize)]
pub struct Span {
    /// By default, the commit before `to`.
    from: Option<String>,
    /// By default, the latest.
    to: Option<String>,
    file: Option<String>,
}

#[derive(Serialize)]
pub struct Changes {
    files: Vec<FileChange>,
}

pub async fn compare(context: &Context, span: Span) -> Answer<Changes> {
    context.daemon.work(|folder| compared(folder.git(), span)).await
}

fn compared(git: Git, Span { from, to, file }: Span) -> Answer<Changes> {
    let to = commit_or_latest(git, to)?;
    let from = match from {
        Some(from) => commit_named(git, &from)?,
        None => git.run(["rev-parse", &format!("{to}^@")])?.lines().next().unwrap_or(NOTHING).into(),
    };
    let mut files: Vec<FileChange> =
        differences(git, &from, &to, &within(file.as_deref())?)?.iter().map(Into::into).collect();
    let mut room = MAX_PATCH_BYTES;
    for change in files.iter_mut().take(MAX_PATCHES) {
        let command = ["diff-tree", "--patch", &from, &to].map(String::from);
        let patch = git.run(command.into_iter().chain(within(Some(&change.file))?))?;
        let hunks = patch.find("\n@@ ").map(|start| &patch[start + 1..]).filter(|hunks| hunks.len() <= room);
        room -= hunks.map_or(0, str::len);
        change.patch = hunks.map(String::from);
    }
    Ok(Changes { files })
}

#[derive(Deserialize)]
pub struct Restoring {
    commit: String,
    /// Without one, the whole show.
    file: Option<String>,
}

#[derive(Serialize)]
pub struct Restored {
    files: Vec<String>,
}

pub async fn restore(context: &Context, Restoring { commit, file }: Restoring) -> Answer<Restored> {
    let (pen, daemon) = (context.take_pen().await, &context.daemon);
    let mut change = Change::new(format!("Restore {} to {commit:.8}", file.as_deref().unwrap_or("the show")));
    let only = file.clone();
    let all = daemon.work(move |folder| way_back(folder.git(), &commit, only.as_deref())).await?;
    let (mut wanted, mut size) = (chosen(&all, file.as_deref()), 0);
    while let Some(Difference { file, after, .. }) = wanted.pop() {
        let Some(hash) = after.clone() else {
            change = change.removing([file.clone()]);
            continue;
        };
        let bytes = daemon.work(move |folder| Ok(folder.git().content(&hash)?)).await?;
        size += bytes.len();
        if size > MAX_RESTORED_BYTES {
            return Err(RefusalKind::TooLarge
                .because("too_large", "That is too much to restore at once. Restore a file at a time.")
                .into());
        }
        if Part::of(file).is_some() {
            // One byte past the longest script is enough to be refused for.
            let start = bytes.iter().take(rw_screenplay::MAX_BYTES + 1).copied().collect();
            let picture = daemon.desk.run(Vet { file: file.clone(), bytes: Base64(start) }).await?;
            let is_missed =
                |one: &&Difference| one.before.is_none() && picture.as_ref().is_some_and(|it| it.file == one.file);
            wanted.extend(all.iter().filter(is_missed).filter(|one| Part::of(&one.file).is_none()));
        }
        change = change.writing(file, bytes);
    }
    Ok(Restored { files: pen.commit(change).await? })
}

/// Everything that differs between now (`before`) and then (`after`).
fn way_back(git: Git, commit: &str, file: Option<&str>) -> Answer<Vec<Difference>> {
    let commit = commit_named(git, commit)?;
    file.map(|file| content_at(git, &commit, file)).transpose()?;
    differences(git, "HEAD", &commit, &[])
}

/// An episode comes and goes whole, and its list of takes with their sounds. Otherwise its comments stay as they are.
fn chosen<'a>(all: &'a [Difference], file: Option<&str>) -> Vec<&'a Difference> {
    let is_asked_for = |one: &&Difference| file.is_none_or(|file| one.file == file);
    let whole = all.iter().filter(is_asked_for).filter(|one| one.before.is_none() || one.after.is_none());
    let sounds = file.and_then(|file| file.strip_suffix(".takes.json")).map(|stem| format!("{stem}.takes/"));
    let folders: Vec<_> = whole
        .filter_map(|one| {
            if let Part::Script(episode) = Part::of(&one.file)? { Some(format!("episodes/{episode}/")) } else { None }
        })
        .chain(sounds)
        .collect();
    let stays = |one: &Difference| {
        matches!(Part::of(&one.file), Some(Part::Comments(_))) || (one.file == about::FILE && one.after.is_none())
    };
    all.iter()
        .filter(|one| folders.iter().any(|folder| one.file.starts_with(folder)) || (is_asked_for(one) && !stays(one)))
        .collect()
}

/// An uploaded history may hold versions that were never checked.
#[derive(Serialize, Deserialize)]
pub struct Vet {
    file: String,
    bytes: Base64,
}

impl Task for Vet {
    type Done = Option<Reference>;

    fn run(self, _: &Folder) -> Answer<Option<Reference>> {
        Part::of(&self.file).map_or(Ok(None), |part| part.vet(&self.bytes.0)).map_err(|mut failure| {
            failure.refusal.message =
                format!("{} cannot be used as it was then: {}", self.file, failure.refusal.message);
            failure
        })
    }
}
