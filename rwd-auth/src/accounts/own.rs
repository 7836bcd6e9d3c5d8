//! What a signed-in person does with their own account.

use std::sync::Arc;

use rw_wire::auth::*;
use rw_wire::show::{Dismiss, Goodbye, SessionTag, Whom};
use rw_wire::{Handle, Outcome, Refusal};

use super::{sessions, users};
use crate::gate::{Asker, Line};
use crate::service::settings::banner;
use crate::text;

impl Asker {
    pub fn me(&self) -> Me {
        Me { user: self.user.clone(), session_ends: self.session.ends, announcement: banner(&self.settings()) }
    }

    pub async fn end_session(&self, session: SessionTag, action: &str, name: &str) -> Outcome<()> {
        self.store.transact(|db| {
            sessions::end(db, session)?;
            self.audit(db, action, &self.user.email, name)
        })?;
        self.dismiss_everywhere(self.id(), Dismiss(Whom::Session(session), Goodbye::SignedOut)).await
    }
}

impl Handle<WhoAmI> for Asker {
    async fn handle(self: Arc<Self>, _: WhoAmI) -> Outcome<Me> {
        Ok(self.me())
    }
}

impl Handle<Rename> for Asker {
    async fn handle(self: Arc<Self>, Rename { name }: Rename) -> Outcome<User> {
        let name = text::name(&name)?;
        self.store.transact(|db| {
            users::rename(db, self.id(), &name)?;
            self.audit(db, "user.renamed", &self.user.email, &name)
        })?;
        Ok(User { name, ..self.user.clone() })
    }
}

impl Handle<ChooseLanguage> for Asker {
    async fn handle(self: Arc<Self>, ChooseLanguage(language): ChooseLanguage) -> Outcome<()> {
        Ok(self.store.transact(|db| users::set_language(db, self.id(), language))?)
    }
}

/// Not behind the gate, since it works during maintenance too.
impl Handle<SignOut> for Line {
    async fn handle(self: Arc<Self>, SignOut(credential): SignOut) -> Outcome<()> {
        let asker = self.identify(&credential)?;
        asker.end_session(asker.session.tag, "auth.signed_out", "").await
    }
}

impl Handle<ListSessions> for Asker {
    async fn handle(self: Arc<Self>, _: ListSessions) -> Outcome<Sessions> {
        let all = self.store.read(|db| sessions::of_user(db, self.id(), self.now))?.into_iter();
        let all = all.filter(|(_, session)| !session.kind.is_connection());
        Ok(Sessions {
            sessions: all.map(|(tag, session)| ListedSession { current: tag == self.session.tag, ..session }).collect(),
        })
    }
}

impl Handle<EndSession> for Asker {
    async fn handle(self: Arc<Self>, EndSession(id): EndSession) -> Outcome<()> {
        let mut all = self.store.read(|db| sessions::of_user(db, self.id(), self.now))?.into_iter();
        let (tag, session) =
            all.find(|(_, session)| session.id == id).ok_or_else(|| Refusal::not_found("You have no such session."))?;
        self.end_session(tag, sessions::action_of_ending(session.kind), &session.name).await
    }
}
