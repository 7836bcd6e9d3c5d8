//! Comments on a line of a script or a moment of its cartoon.

use std::collections::BTreeSet;

use jiff::Timestamp;
use rw_wire::auth::{ListMembers, Named, TellOfComment};
use rw_wire::show::Role;
use rw_wire::{Refusal, RefusalKind, UserId};
use serde::{Deserialize, Serialize};

use super::Context;
use super::episodes::Episode;
use crate::change::{Change, Pen};
use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::jsonrpc::Nothing;
use crate::parts::{Part, script_text};
use crate::threads::{Anchor, Comment, Signature, Thread, Threads, Trail, mentioned};

const MAX_TEXT_CHARS: usize = 4000;
const MAX_SECONDS: f64 = 24.0 * 60.0 * 60.0;
const MAX_THREADS: usize = 500;
/// It leaves room under the limit on a document for every quote to grow.
const MAX_FILE_BYTES: usize = 640 << 10;

async fn load(context: &Context, episode: &str) -> Answer<Threads> {
    let episode = episode.to_owned();
    context.daemon.work(move |folder| Threads::of(folder, &episode, &folder.script(&episode)?)).await
}

async fn store(pen: Pen<'_>, change: Change, episode: &str, threads: &Threads) -> Answer<()> {
    let file = Part::Comments(episode.into()).file();
    let change =
        if threads.threads.is_empty() { change.removing([file]) } else { change.writing(file, threads.to_json()) };
    pen.commit(change).await.map(drop)
}

fn find<'a>(threads: &'a mut Threads, id: &str) -> Answer<&'a mut Thread> {
    let thread = threads.threads.iter_mut().find(|thread| thread.id == id);
    Ok(thread.ok_or_else(|| Refusal::not_found("There is no such thread. It may have been deleted."))?)
}

fn signature(Context { guest, .. }: &Context) -> Signature {
    Signature { by: Named { id: guest.person.id.clone(), name: guest.person.name.clone() }, at: Timestamp::now() }
}

pub async fn list(context: &Context, Episode { episode }: Episode) -> Answer<Threads> {
    let _pen = context.take_pen().await;
    load(context, &episode).await
}

#[derive(Deserialize)]
struct Words {
    text: String,
    /// Besides those whom the text names with an `@`.
    #[serde(default)]
    mentions: BTreeSet<UserId>,
}

#[derive(Deserialize)]
pub struct Opening {
    episode: String,
    line: Option<usize>,
    /// Of the script that `line` was counted in, if that may not be the latest.
    revision: Option<String>,
    seconds: Option<f64>,
    #[serde(flatten)]
    words: Words,
}

#[derive(Serialize)]
pub struct OneThread {
    thread: Thread,
}

pub async fn add(context: &Context, Opening { episode, line, revision, seconds, words }: Opening) -> Answer<OneThread> {
    if line.is_some() == seconds.is_some() {
        return Err(Failure::in_field(
            "bad_params",
            "line",
            "A comment is on either a line or a moment: give line or seconds.",
        ));
    }
    if seconds.is_some_and(|seconds| !(0.0..=MAX_SECONDS).contains(&seconds)) {
        return Err(Failure::in_field(
            "bad_params",
            "seconds",
            format!("A moment is from 0 to {MAX_SECONDS} seconds."),
        ));
    }
    let comment = compose(context, words).await?;
    let pen = context.take_pen().await;
    let (mut threads, id) = (load(context, &episode).await?, episode.clone());
    let line =
        context.daemon.work(move |folder| line.map(|line| anchor(folder, &id, line, revision)).transpose()).await?;
    let thread = comment.id.clone();
    threads.threads.push(Thread { id: thread.clone(), line, seconds, resolved: None, comments: Vec::new() });
    post(context, pen, episode, threads, &thread, comment).await
}

fn anchor(folder: &Folder, episode: &str, line: usize, revision: Option<String>) -> Answer<Anchor> {
    let now = folder.script(episode)?;
    let seen = revision.and_then(|revision| script_text(episode, &folder.at_revision(&revision)?).ok());
    let seen = seen.as_ref().unwrap_or(&now);
    let mut anchor = Anchor::at(seen, line)
        .ok_or_else(|| Failure::in_field("bad_params", "line", format!("The script has no line {line}.")))?;
    Trail::between(seen, &now).carry(&mut anchor);
    Ok(anchor)
}

#[derive(Deserialize)]
pub struct Reply {
    episode: String,
    thread: String,
    #[serde(flatten)]
    words: Words,
}

pub async fn reply(context: &Context, Reply { episode, thread, words }: Reply) -> Answer<OneThread> {
    let comment = compose(context, words).await?;
    let pen = context.take_pen().await;
    let threads = load(context, &episode).await?;
    post(context, pen, episode, threads, &thread, comment).await
}

async fn compose(context: &Context, Words { text, mentions }: Words) -> Answer<Comment> {
    let text = text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "").trim().to_owned();
    if !(1..=MAX_TEXT_CHARS).contains(&text.chars().count()) {
        return Err(Failure::in_field(
            "bad_comment",
            "text",
            format!("A comment has from 1 to {MAX_TEXT_CHARS} characters."),
        ));
    }
    let members = context.daemon.auth.call(ListMembers).await?;
    let named = mentioned(&text, &members);
    let mentions =
        members.into_iter().map(|member| member.id).filter(|id| named.contains(id) || mentions.contains(id)).collect();
    Ok(Comment { id: format!("c_{}", rw_wire::random_hex::<8>()), signature: signature(context), text, mentions })
}

async fn post(
    context: &Context,
    pen: Pen<'_>,
    episode: String,
    mut threads: Threads,
    thread: &str,
    comment: Comment,
) -> Answer<OneThread> {
    let thread = find(&mut threads, thread)?;
    let writers: BTreeSet<_> = thread.comments.iter().map(|earlier| earlier.signature.by.id.clone()).collect();
    thread.comments.push(comment.clone());
    let thread = thread.clone();
    if threads.threads.len() > MAX_THREADS || threads.to_json().len() > MAX_FILE_BYTES {
        let message = "This episode has as many comments as it can hold. Delete some that are resolved.";
        return Err(RefusalKind::Conflict.because("too_many_comments", message).into());
    }
    store(pen, Change::new(format!("Comment on {episode}")), &episode, &threads).await?;

    let Comment { id, signature, text, mentions } = comment;
    let following = writers.into_iter().filter(|writer| *writer != signature.by.id).collect();
    let notice = TellOfComment { by: signature.by.id, mentioned: mentions, following, comment: id, episode, text };
    if let Err(refusal) = context.daemon.auth.call(notice).await {
        tracing::warn!("a comment was kept, but nobody was told of it: {refusal}");
    }
    Ok(OneThread { thread })
}

#[derive(Deserialize)]
pub struct Resolution {
    episode: String,
    thread: String,
    /// False opens it again.
    resolved: Option<bool>,
}

pub async fn resolve(context: &Context, Resolution { episode, thread, resolved }: Resolution) -> Answer<OneThread> {
    let (pen, resolved) = (context.take_pen().await, resolved.unwrap_or(true));
    let mut threads = load(context, &episode).await?;
    let thread = find(&mut threads, &thread)?;
    thread.resolved = resolved.then(|| thread.resolved.take().unwrap_or_else(|| signature(context)));
    let (thread, verb) = (thread.clone(), if resolved { "Resolve" } else { "Reopen" });
    store(pen, Change::new(format!("{verb} a comment on {episode}")), &episode, &threads).await?;
    Ok(OneThread { thread })
}

#[derive(Deserialize)]
pub struct Deletion {
    episode: String,
    comment: String,
}

/// Others' replies stay. A thread goes with its last comment.
pub async fn delete(context: &Context, Deletion { episode, comment }: Deletion) -> Answer<Nothing> {
    let pen = context.take_pen().await;
    let mut threads = load(context, &episode).await?;
    let deleted =
        threads.threads.iter_mut().find_map(|thread| thread.comments.extract_if(.., |one| one.id == comment).next());
    let deleted = deleted.ok_or_else(|| Refusal::not_found("There is no such comment. It may have been deleted."))?;
    if deleted.signature.by.id != context.guest.person.id && context.guest.role < Role::Owner {
        return Err(RefusalKind::Forbidden
            .because("not_yours", "Only its writer or the show's owner may delete a comment.")
            .into());
    }
    threads.threads.retain(|thread| !thread.comments.is_empty());
    store(pen, Change::removal(format!("Delete a comment on {episode}")), &episode, &threads).await?;
    Ok(Nothing {})
}
