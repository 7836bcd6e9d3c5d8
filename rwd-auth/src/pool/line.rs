//! What a show's daemon may ask of us. It can speak only for its own show, and only of the people who are in it.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::Timestamp;
use rw_wire::auth::{CheckRoom, Kind, ListMembers, Member, Named, NoteChange, ReachQueue, TellOfComment};
use rw_wire::render::OpenQueue;
use rw_wire::show::{MAX_TITLE_CHARS, Role};
use rw_wire::{Fd, Handle, Outcome, Refusal};

use crate::Auth;
use crate::limits::{self, Limit};
use crate::notifications::News;
use crate::shows::{Show, no_such_show, table};
use crate::text::clipped;

const COMMENTS_TOLD: &[Limit] = &[Limit::hourly(200)];
const MAX_EXCERPT_CHARS: usize = 500;

pub struct DaemonLine {
    pub auth: Arc<Auth>,
    /// As it was when the daemon started. Its key stays the same while the daemon runs.
    pub show: Show,
}

impl Handle<ReachQueue> for DaemonLine {
    async fn handle(self: Arc<Self>, _: ReachQueue) -> Outcome<Fd> {
        self.auth.render.call(OpenQueue(self.show.key.clone())).await
    }
}

impl Handle<NoteChange> for DaemonLine {
    async fn handle(self: Arc<Self>, NoteChange { title }: NoteChange) -> Outcome<()> {
        let title = title.map(|title| clipped(&title, MAX_TITLE_CHARS)).filter(|title| !title.is_empty());
        Ok(self
            .auth
            .store
            .transact(|db| table::note_change(db, self.show.number, title.as_deref(), Timestamp::now()))?)
    }
}

impl Handle<ListMembers> for DaemonLine {
    async fn handle(self: Arc<Self>, _: ListMembers) -> Outcome<Vec<Member>> {
        let people = self.auth.store.read(|db| self.auth.people_of(db, &self.show))?;
        Ok(people.into_iter().map(|member| Member { email: None, ..member }).collect())
    }
}

impl Handle<TellOfComment> for DaemonLine {
    async fn handle(self: Arc<Self>, told: TellOfComment) -> Outcome<()> {
        let (auth, now) = (&self.auth, Timestamp::now());
        auth.store.transact(|db| {
            let show = table::by_number(db, self.show.number)?.ok_or_else(no_such_show)?;
            let people = auth.people_of(db, &show)?;
            let author = people.iter().find(|member| member.id == told.by && member.role >= Role::Reviewer);
            let author = author.ok_or_else(|| Refusal::forbidden("That person may not comment on this show."))?;
            if let Some(wait) = limits::spend(db, &[(&format!("comments {}", show.number), COMMENTS_TOLD)], now)? {
                return Err(limits::too_many("This show has sent too many notifications.", wait));
            }
            let concerned: BTreeSet<_> =
                told.mentioned.iter().chain(&told.following).chain([&show.key.owner]).collect();
            for member in people.iter().filter(|member| concerned.contains(&member.id)) {
                let news = News {
                    by: Some(Named { id: author.id.clone(), name: author.name.clone() }),
                    text: Some(clipped(&told.text, MAX_EXCERPT_CHARS)),
                    episode: Some(clipped(&told.episode, 200)),
                    subject: Some(clipped(&told.comment, 64)),
                    ..News::of(if told.mentioned.contains(&member.id) { Kind::Mention } else { Kind::Comment }, &show)
                };
                auth.notify(db, &member.id, &news, now)?;
            }
            Ok(())
        })
    }
}

impl Handle<CheckRoom> for DaemonLine {
    async fn handle(self: Arc<Self>, CheckRoom(bytes): CheckRoom) -> Outcome<()> {
        self.auth.room_of(&self.show.key.owner, bytes, "quota.storage").await.map(drop)
    }
}
