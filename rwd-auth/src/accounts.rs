//! What a signed-in person does with their own account.

use std::sync::Arc;

use jiff::Timestamp;
use rw_wire::auth::{Credential, Rename, SignOut, User, WhoIs};
use rw_wire::show::SessionTag;
use rw_wire::{Handle, Outcome, Refusal, RefusalKind};

use crate::audit::Entry;
use crate::{Auth, sessions, users};

const MAX_NAME_CHARS: usize = 80;

impl Auth {
    /// The one gate from a credential to a person.
    pub fn identify(&self, credential: &Credential) -> Outcome<(User, SessionTag)> {
        let found =
            self.store.transact(|db| sessions::find(db, &credential.session, Timestamp::now()))?;
        found.map(|(user, tag)| (self.owners.describe(user), tag)).ok_or_else(Refusal::signed_out)
    }
}

impl Handle<WhoIs> for Auth {
    async fn handle(self: Arc<Self>, WhoIs(credential): WhoIs) -> Outcome<User> {
        Ok(self.identify(&credential)?.0)
    }
}

impl Handle<Rename> for Auth {
    async fn handle(self: Arc<Self>, Rename { credential, name }: Rename) -> Outcome<User> {
        let (user, _) = self.identify(&credential)?;
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control)
        {
            return Err(RefusalKind::Invalid.because(
                "bad_name",
                format!("A name is 1 to {MAX_NAME_CHARS} characters of text."),
            ));
        }
        self.store.transact(|db| {
            users::rename(db, &user.id, &name)?;
            let (actor, target, ip) = (Some(&user.id), user.email.as_str(), Some(credential.ip));
            Entry { actor, action: "user.renamed", target, detail: &name, ip }
                .record(db, Timestamp::now())
        })?;
        Ok(User { name, ..user })
    }
}

impl Handle<SignOut> for Auth {
    async fn handle(self: Arc<Self>, SignOut(credential): SignOut) -> Outcome<()> {
        let (user, session) = self.identify(&credential)?;
        self.store.transact(|db| {
            sessions::end(db, session)?;
            let (actor, target, ip) = (Some(&user.id), user.email.as_str(), Some(credential.ip));
            Entry { actor, action: "auth.signed_out", target, detail: "", ip }
                .record(db, Timestamp::now())
        })?;
        self.daemons.dismiss(&user.id, session).await;
        Ok(())
    }
}
