//! The gates: from a credential to a person, from a token to a program of theirs, and from an authority to someone who
//! runs the service.

use std::net::IpAddr;
use std::ops::Deref;
use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::Connection;
use rw_wire::auth::{Authority, Bearer, Credential, Delegated, Named, Ordered, SessionKind, Signed, User};
use rw_wire::show::Person;
use rw_wire::{Handle, Language, Outcome, Peer, Refusal, RefusalKind, Request, UserId};

use crate::Auth;
use crate::accounts::sessions::{self, Held, LiveSession};
use crate::accounts::users;
use crate::audit::Entry;
use crate::connections;

/// Answers one caller's door.
pub(crate) struct Line {
    pub auth: Arc<Auth>,
    pub caller: Peer,
}

/// Answers one request from someone who is signed in.
pub(crate) struct Asker {
    auth: Arc<Auth>,
    pub user: User,
    pub session: LiveSession,
    pub ip: IpAddr,
    pub language: Language,
    pub now: Timestamp,
}

/// Answers one request from a program that someone has connected.
pub(crate) struct Agent(pub Arc<Asker>);

/// Answers one request from an owner at the console, or from the operator.
pub(crate) struct Warden {
    auth: Arc<Auth>,
    pub actor: Option<User>,
    /// Says how, in the audit log, when it was not from the console.
    pub remark: Option<String>,
    ip: Option<IpAddr>,
    pub now: Timestamp,
}

macro_rules! stands_for_auth {
    ($($service:ty),+) => {
        $(impl Deref for $service {
            type Target = Arc<Auth>;

            fn deref(&self) -> &Arc<Auth> {
                &self.auth
            }
        })+
    };
}
stands_for_auth!(Line, Asker, Warden);

impl Auth {
    pub fn identify(self: &Arc<Self>, credential: &Credential) -> Outcome<Asker> {
        let now = Timestamp::now();
        let held = self.store.read(|db| sessions::find(db, &credential.proof, now))?.ok_or_else(Refusal::signed_out)?;
        self.asker(held, credential.ip, credential.language, now)
    }

    pub fn identify_program(self: &Arc<Self>, bearer: &Bearer) -> Outcome<Asker> {
        let now = Timestamp::now();
        let held = self.store.read(|db| connections::find(db, bearer, now))?.ok_or_else(|| {
            RefusalKind::SignedOut.because("invalid_token", "That token is unknown, or has expired or been ended.")
        })?;
        self.asker(held, bearer.ip, None, now)
    }

    fn asker(
        self: &Arc<Self>,
        (user, session): Held,
        ip: IpAddr,
        asked: Option<Language>,
        now: Timestamp,
    ) -> Outcome<Asker> {
        // On a full disk, people can still read.
        if session.is_due_a_note(now)
            && let Err(error) = self.store.transact(|db| sessions::note_use(db, &session, &user.id, ip, now))
        {
            tracing::warn!("cannot note a session's use: {error}");
        }
        let language = user.language.or(asked).or(user.usual_language).unwrap_or_default();
        Ok(Asker { auth: self.clone(), user: self.owners.describe(user), session, ip, language, now })
    }

    pub fn ensure_open_to(&self, is_owner: bool) -> Outcome<()> {
        match self.settings().maintenance_message() {
            Some(message) if !is_owner => Err(RefusalKind::Unavailable.because("maintenance", message)),
            _ => Ok(()),
        }
    }
}

impl<R: Request> Handle<Signed<R>> for Line
where
    Asker: Handle<R>,
{
    async fn handle(self: Arc<Self>, Signed { credential, request }: Signed<R>) -> Outcome<R::Reply> {
        let asker = self.identify(&credential)?;
        self.ensure_open_to(asker.user.owner)?;
        Arc::new(asker).handle(request).await
    }
}

impl<R: Request> Handle<Delegated<R>> for Line
where
    Agent: Handle<R>,
{
    async fn handle(self: Arc<Self>, Delegated { bearer, request }: Delegated<R>) -> Outcome<R::Reply> {
        let asker = self.identify_program(&bearer)?;
        self.ensure_open_to(asker.user.owner)?;
        Arc::new(Agent(Arc::new(asker))).handle(request).await
    }
}

impl<R: Request> Handle<Ordered<R>> for Line
where
    Warden: Handle<R>,
{
    async fn handle(self: Arc<Self>, Ordered { authority, request }: Ordered<R>) -> Outcome<R::Reply> {
        Arc::new(self.authorise(authority)?).handle(request).await
    }
}

impl Line {
    fn authorise(&self, authority: Authority) -> Outcome<Warden> {
        let warden = |actor, remark, ip| Warden { auth: self.auth.clone(), actor, remark, ip, now: Timestamp::now() };
        match authority {
            Authority::Shell { .. } if self.caller != Peer::Operator => {
                Err(Refusal::wrong_caller(self.caller, "the operator's authority"))
            }
            Authority::Shell { by } => {
                let named = by.as_ref().and_then(|by| by.parse().ok());
                let account =
                    named.map(|email| self.store.read(|db| users::by_email(db, &email))).transpose()?.flatten();
                let remark = by.map_or("from the command line".into(), |by| {
                    format!("from the command line, by {}", crate::text::clipped(&by, 80))
                });
                Ok(warden(account.map(|user| self.owners.describe(user)), Some(remark), None))
            }
            Authority::Console(credential) => match self.identify(&credential)? {
                asker if !asker.user.owner => Err(Refusal::not_found("There is nothing at this address.")),
                asker if asker.session.kind != SessionKind::Browser => Err(RefusalKind::Forbidden
                    .because("browser_only", "The console opens only in a browser that is signed in.")),
                asker => Ok(warden(Some(asker.user), None, Some(asker.ip))),
            },
        }
    }
}

impl Asker {
    pub fn id(&self) -> &UserId {
        &self.user.id
    }

    pub fn named(&self) -> Named {
        Named { id: self.user.id.clone(), name: self.user.name.clone() }
    }

    pub fn person(&self) -> Person {
        Person { id: self.user.id.clone(), name: self.user.name.clone(), email: self.user.email.clone() }
    }

    pub fn audit(&self, db: &Connection, action: &str, target: impl ToString, detail: &str) -> Outcome<()> {
        let through = if self.session.kind.is_connection() { " (over MCP)" } else { "" };
        let detail = &format!("{detail}{through}");
        Ok(Entry { actor: Some(self.id()), action, target: &target.to_string(), detail, ip: Some(self.ip) }
            .record(db, self.now)?)
    }
}

impl Warden {
    /// Ends a sentence such as "It was changed …".
    pub fn signature(&self) -> String {
        match (&self.actor, &self.remark) {
            (Some(actor), _) => format!("by {}", actor.email),
            (None, remark) => remark.clone().unwrap_or_default(),
        }
    }

    pub fn is_at_console(&self) -> bool {
        self.remark.is_none()
    }

    pub fn audit(&self, db: &Connection, action: &str, target: impl ToString, detail: &str) -> Outcome<()> {
        let detail = match &self.remark {
            Some(remark) if detail.is_empty() => remark.clone(),
            Some(remark) => format!("{detail} ({remark})"),
            None => detail.into(),
        };
        let actor = self.actor.as_ref().map(|actor| &actor.id);
        Ok(Entry { actor, action, target: &target.to_string(), detail: &detail, ip: self.ip }.record(db, self.now)?)
    }
}
