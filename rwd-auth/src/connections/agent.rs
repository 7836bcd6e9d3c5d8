//! What an MCP client may do with its person's shows.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rw_wire::auth::*;
use rw_wire::show::SessionTag;
use rw_wire::{Fd, Handle, Outcome, RefusalKind, Secret};

use crate::gate::{Agent, Line};
use crate::shows::ShowNumber;

impl Agent {
    pub fn ensure_may_write(&self) -> Outcome<()> {
        match self.0.session.read_only {
            true => Err(RefusalKind::Forbidden.because("insufficient_scope", "This connection may only read.")),
            false => Ok(()),
        }
    }
}

impl Handle<CheckConnection> for Agent {
    async fn handle(self: Arc<Self>, _: CheckConnection) -> Outcome<Access> {
        Ok(Access { kind: self.0.session.kind, read_only: self.0.session.read_only })
    }
}

impl Handle<ListShowsForAgent> for Agent {
    async fn handle(self: Arc<Self>, _: ListShowsForAgent) -> Outcome<Shows> {
        self.0.clone().handle(ListShows).await
    }
}

impl Handle<MakeShowForAgent> for Agent {
    async fn handle(self: Arc<Self>, MakeShowForAgent(recipe): MakeShowForAgent) -> Outcome<OneShow> {
        self.ensure_may_write()?;
        self.0.clone().handle(MakeShow(recipe)).await
    }
}

impl Handle<ReachShow> for Agent {
    async fn handle(self: Arc<Self>, ReachShow(show): ReachShow) -> Outcome<Fd> {
        let Agent(asker) = &*self;
        asker.call_in(asker.store.read(|db| asker.seat(db, &show))?.show.number, asker.session.tag).await
    }
}

#[derive(Debug, PartialEq)]
struct FileLink {
    session: SessionTag,
    show: ShowNumber,
    path: String,
}

impl FileLink {
    fn claim(&self, now: Timestamp) -> String {
        let ends = now + SignedDuration::from_mins(LINK_MINUTES);
        format!("file {} {} {} {}", ends.as_second(), self.session.0, self.show, self.path)
    }

    fn of_claim(claim: &str, now: Timestamp) -> Option<FileLink> {
        let mut words = claim.strip_prefix("file ")?.splitn(4, ' ');
        let mut number = || words.next()?.parse::<i64>().ok();
        let (ends, session, show) = (number()?, SessionTag(number()?), number()?);
        (now.as_second() < ends).then_some(FileLink { session, show, path: words.next()?.into() })
    }
}

impl Handle<MakeLink> for Agent {
    async fn handle(self: Arc<Self>, MakeLink { show, within_show }: MakeLink) -> Outcome<Secret> {
        let Agent(asker) = &*self;
        let show = asker.store.read(|db| asker.seat(db, &show))?.show.number;
        let link = FileLink { session: asker.session.tag, show, path: within_show.to_string_lossy().into() };
        Ok(Secret::new(asker.signer.sign(&link.claim(asker.now))))
    }
}

impl Handle<FollowLink> for Line {
    async fn handle(self: Arc<Self>, FollowLink(token): FollowLink) -> Outcome<FileAt> {
        let gone = || {
            let why = format!("This link no longer works: one lasts {LINK_MINUTES} minutes. Ask for the render again.");
            RefusalKind::Gone.because("link_expired", why)
        };
        let link = self.signer.open(token.expose()).and_then(|claim| FileLink::of_claim(&claim, Timestamp::now()));
        let FileLink { session, show, path } = link.ok_or_else(gone)?;
        let link = self.call_in(show, session).await.map_err(|refusal| match refusal.kind {
            RefusalKind::SignedOut | RefusalKind::Forbidden => gone(),
            _ => refusal,
        })?;
        Ok(FileAt { link, within_show: path.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_lasts_a_quarter_of_an_hour() {
        let link = FileLink { session: SessionTag(3), show: 7, path: "a b.mp4".into() };
        let claim = link.claim(Timestamp::UNIX_EPOCH);
        let after = |seconds| FileLink::of_claim(&claim, Timestamp::from_second(seconds).unwrap());
        assert_eq!([after(899), after(900)], [Some(link), None]);
    }
}
