//! Signing in with a mailed code.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;
use rw_wire::auth::{AccountRole, CodeMail, RequestCode, SignedIn, VerifyCode};
use rw_wire::mail::Delivery;
use rw_wire::unit::Site;
use rw_wire::{Email, Handle, Outcome, Refusal, RefusalKind, Secret};

use crate::audit::Entry;
use crate::codes::{self, Verdict};
use crate::limits::{self, CODES_PER_ADDRESS, CODES_PER_VISITOR};
use crate::users::{self, StoredUser};
use crate::{Auth, invites, sessions};

/// A refusal is a result here, not an error: the guess it counts and its audit entry must be committed.
type Decision<T> = rusqlite::Result<Outcome<T>>;

enum Standing {
    Account(StoredUser),
    Welcome(AccountRole),
    Stranger,
}

impl Auth {
    fn standing(
        &self,
        db: &Connection,
        email: &Email,
        now: Timestamp,
    ) -> rusqlite::Result<Standing> {
        Ok(match users::by_email(db, email)? {
            Some(user) if user.active => Standing::Account(user),
            Some(_) => Standing::Stranger,
            None if self.owners.include(email) => Standing::Welcome(AccountRole::Admin),
            None => {
                invites::role_offered(db, email, now)?.map_or(Standing::Stranger, Standing::Welcome)
            }
        })
    }

    fn issue_code(
        &self,
        db: &Connection,
        RequestCode { email, ip }: &RequestCode,
        now: Timestamp,
    ) -> Decision<Secret> {
        let entry = |action, detail| Entry {
            action,
            detail,
            target: email.as_str(),
            ip: Some(*ip),
            actor: None,
        };
        let counted =
            [(email.as_str(), CODES_PER_ADDRESS), (&limits::visitor(*ip), CODES_PER_VISITOR)];
        if !self.site.dev
            && let Some(wait) = limits::spend(db, &counted, now)?
        {
            entry("auth.refused", "rate_limited").record_once_a_minute(db, now)?;
            return Ok(Err(too_many(wait)));
        }
        if let Standing::Stranger = self.standing(db, email, now)? {
            entry("auth.refused", "no_account").record(db, now)?;
            return Ok(Err(no_account()));
        }
        entry("auth.code_sent", "").record(db, now)?;
        codes::issue(db, email, now).map(Ok)
    }

    fn accept_code(
        &self,
        db: &Connection,
        call: &VerifyCode,
        now: Timestamp,
    ) -> Decision<SignedIn> {
        let (email, ip) = (&call.email, Some(call.ip));
        let code: String = call.code.expose().split_whitespace().collect();
        let verdict = if self.site.dev && code == Site::DEV_CODE {
            Verdict::Right
        } else {
            codes::guess(db, email, &code, now)?
        };
        let refuse = |refusal: Refusal| {
            let entry = Entry {
                action: "auth.refused",
                target: email.as_str(),
                detail: &refusal.code,
                ip,
                actor: None,
            };
            let limited = matches!(verdict, Verdict::Wrong { .. } | Verdict::Right);
            if limited { entry.record(db, now) } else { entry.record_once_a_minute(db, now) }?;
            Ok(Err(refusal))
        };
        if let Some(refusal) = refusal_for(&verdict) {
            return refuse(refusal);
        }

        let user = match self.standing(db, email, now)? {
            Standing::Stranger => return refuse(no_account()),
            Standing::Account(user) => user,
            Standing::Welcome(role) => {
                let user = users::create(db, email, role, now)?;
                let action =
                    if invites::close(db, email)? { "invite.accepted" } else { "user.created" };
                Entry { actor: Some(&user.id), action, target: email.as_str(), ip, detail: "" }
                    .record(db, now)?;
                user
            }
        };
        let user = self.owners.describe(user);
        users::note_sign_in(db, &user, now)?;
        Entry {
            actor: Some(&user.id),
            action: "auth.signed_in",
            target: email.as_str(),
            ip,
            detail: "",
        }
        .record(db, now)?;
        Ok(Ok(SignedIn { session: sessions::begin(db, &user.id, &call.browser, ip, now)?, user }))
    }
}

impl Handle<RequestCode> for Auth {
    async fn handle(self: Arc<Self>, call: RequestCode) -> Outcome<CodeMail> {
        let now = Timestamp::now();
        let code = self.store.transact(|db| self.issue_code(db, &call, now))??;
        match self.mail.call(self.mails.code(&call.email, &code, now)?).await? {
            Delivery::Sent => Ok(CodeMail::Sent),
            Delivery::Delayed(_) => Ok(CodeMail::Delayed),
            Delivery::Refused(_) => Err(RefusalKind::Upstream.because(
                "mail_failed",
                "The code could not be mailed. Check the address, or tell whoever runs this service.",
            )),
        }
    }
}

impl Handle<VerifyCode> for Auth {
    async fn handle(self: Arc<Self>, call: VerifyCode) -> Outcome<SignedIn> {
        self.store.transact(|db| self.accept_code(db, &call, Timestamp::now()))?
    }
}

fn refusal_for(verdict: &Verdict) -> Option<Refusal> {
    let (code, message) = match verdict {
        Verdict::Right => return None,
        Verdict::Wrong { guesses_left: 0 } => {
            ("wrong_code", "That is not the code, and it was the last try. Ask for a new one.")
        }
        Verdict::Wrong { .. } => {
            ("wrong_code", "That is not the code. Check the newest mail and try again.")
        }
        Verdict::Expired => ("code_expired", "That code has expired. Ask for a new one."),
        Verdict::UsedUp => ("code_used", "That code is used up. Ask for a new one."),
        Verdict::NeverSent => {
            ("no_code", "No code is waiting for that address. Ask for one first.")
        }
    };
    Some(RefusalKind::Invalid.because(code, message))
}

fn no_account() -> Refusal {
    let message =
        "There is no account for that address. Ask whoever runs this service for an invite.";
    RefusalKind::Forbidden.because("no_account", message)
}

fn too_many(wait: SignedDuration) -> Refusal {
    let seconds = wait.as_secs().unsigned_abs() + 1;
    let when = match seconds.div_ceil(60) {
        1 => "a minute".into(),
        minutes => format!("{minutes} minutes"),
    };
    let message = format!("Too many codes have been asked for. Try again in {when}.");
    RefusalKind::TooMany { retry_in_seconds: seconds }.because("rate_limited", message)
}
