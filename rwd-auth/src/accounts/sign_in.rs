//! Signing in with a mailed code, and who may.

use std::sync::Arc;

use jiff::Timestamp;
use rusqlite::Connection;
use rw_wire::auth::{AccountRole, Applicant, CodeMail, InvitationState, Place, RequestCode, SignedIn, VerifyCode};
use rw_wire::mail::Delivery;
use rw_wire::settings::Signups;
use rw_wire::unit::Site;
use rw_wire::{Handle, Outcome, Refusal, RefusalKind, Secret};

use super::codes::{self, Verdict};
use super::users::{self, Status, StoredUser};
use super::{invites, sessions};
use crate::Auth;
use crate::audit::Entry;
use crate::gate::Line;
use crate::keys::set_cap;
use crate::limits::{self, Limit};
use crate::mails::Reader;
use crate::service::waitlist;
use crate::sharing::invitations::{self, StoredInvitation};

const SIGN_UPS: &[Limit] = &[Limit::hourly(5), Limit::daily(20)];

/// A refusal is a result here, not an error: the guess it counts and its audit entry must be committed.
type Decision<T> = rusqlite::Result<Outcome<T>>;

enum Standing {
    Account(StoredUser),
    Invited(AccountRole),
    /// Anyone may make a free account.
    SigningUp,
    /// They could, but for want of room.
    Held,
    Refused(Refusal),
}

/// One try at getting in.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    auth: &'a Auth,
    db: &'a Connection,
    applicant: &'a Applicant,
    short_of_room: bool,
    now: Timestamp,
}

impl Attempt<'_> {
    /// The invitation to a show that they carry, if it is open and theirs.
    fn invitation(&self) -> rusqlite::Result<Option<StoredInvitation>> {
        let Some(token) = self.applicant.invitation.as_ref().filter(|_| self.auth.settings().sharing.on) else {
            return Ok(None);
        };
        let found = invitations::by_token(self.db, token, self.now)?;
        Ok(found
            .filter(|found| found.card.state == InvitationState::Pending && found.card.email == self.applicant.email))
    }

    fn standing(&self) -> rusqlite::Result<Standing> {
        let (email, settings) = (&self.applicant.email, self.auth.settings());
        let is_owner = self.auth.owners.include(email);
        let refused = |code, message| Standing::Refused(RefusalKind::Forbidden.because(code, message));
        if let Err(refusal) = self.auth.ensure_open_to(is_owner) {
            return Ok(Standing::Refused(refusal));
        }
        Ok(match (users::by_email(self.db, email)?, settings.access.signups) {
            (Some(user), _) if user.status == Status::Active || (is_owner && user.status == Status::Disabled) => {
                Standing::Account(user)
            }
            (Some(_), _) => refused("disabled", "That account is disabled. Ask whoever runs this service."),
            (None, _) if is_owner => Standing::Invited(AccountRole::Admin),
            (None, Signups::Closed) => {
                refused("signups_closed", "Sign-ups are closed: nobody new is joining at the moment.")
            }
            (None, signups) => match invites::role_offered(self.db, email, self.now)? {
                Some(role) => Standing::Invited(role),
                None if settings.invitations_bring_new_people() && self.invitation()?.is_some() => {
                    Standing::Invited(AccountRole::Member)
                }
                None if signups == Signups::Open && self.short_of_room => Standing::Held,
                None if signups == Signups::Open => Standing::SigningUp,
                None => refused(
                    "no_account",
                    "There is no account for that address. Ask whoever runs this service for an invite.",
                ),
            },
        })
    }

    /// While there is a waitlist, an address that has no account is left out of the log.
    fn refusal_entry<'a>(&'a self, why: &'a str) -> rusqlite::Result<Entry<'a>> {
        let (email, signups) = (&self.applicant.email, self.auth.settings().access.signups);
        let listing = signups == Signups::Waitlist || self.short_of_room || waitlist::place(self.db, email)?.is_some();
        let target = if listing && users::by_email(self.db, email)?.is_none() { "" } else { email.as_str() };
        Ok(Entry { actor: None, action: "auth.refused", target, detail: why, ip: Some(self.applicant.ip) })
    }

    fn refuse<T>(&self, refusal: Refusal) -> Decision<T> {
        let entry = self.refusal_entry(&refusal.code)?;
        // Nothing limits how often the others can be drawn.
        match refusal.code.as_str() {
            "rate_limited" | "no_code" | "code_used" | "code_expired" => {
                entry.record_once_a_minute(self.db, self.now)?
            }
            _ => entry.record(self.db, self.now)?,
        }
        Ok(Err(refusal))
    }

    fn over_limit(&self, counted: &[(&str, &[Limit])]) -> rusqlite::Result<Option<Refusal>> {
        let wait = if self.auth.site.dev { None } else { limits::spend(self.db, counted, self.now)? };
        Ok(wait.map(|wait| limits::too_many("Too many codes have been asked for.", wait)))
    }

    fn issue_code(&self) -> Decision<Result<Secret, Place>> {
        let (Applicant { email, ip, language, .. }, rules) = (self.applicant, self.auth.settings().sign_in.clone());
        let visitor = rw_wire::household(*ip);
        let by_address = [Limit { count: rules.per_address, minutes: rules.address_minutes }];
        let by_visitor = [Limit { count: rules.per_ip, minutes: rules.ip_minutes }];
        if let Some(refusal) = self.over_limit(&[(email.as_str(), &by_address), (&visitor, &by_visitor)])? {
            return self.refuse(refusal);
        }
        let standing = self.standing()?;
        if matches!(standing, Standing::SigningUp | Standing::Held)
            && let Some(refusal) = self.over_limit(&[(&format!("sign-up {visitor}"), SIGN_UPS)])?
        {
            return self.refuse(refusal);
        }
        match standing {
            Standing::Refused(refusal) => self.refuse(refusal),
            Standing::Held => Ok(waitlist::join(self.db, email, *language, self.now).map(Err)),
            Standing::Account(_) | Standing::Invited(_) | Standing::SigningUp => {
                Entry { action: "auth.code_sent", target: email.as_str(), ip: Some(*ip), ..Entry::default() }
                    .record(self.db, self.now)?;
                Ok(Ok(Ok(codes::issue(self.db, email, self.now)?)))
            }
        }
    }

    fn accept_code(&self, VerifyCode { code, kind, name, .. }: &VerifyCode) -> Decision<SignedIn> {
        let (Attempt { auth, db, now, .. }, Applicant { email, ip, language, .. }) = (*self, self.applicant);
        let code: String = code.expose().split_whitespace().collect();
        let verdict =
            if auth.site.dev && code == Site::DEV_CODE { Verdict::Right } else { codes::guess(db, email, &code, now)? };
        if let Some(refusal) = refusal_for(&verdict) {
            return self.refuse(refusal);
        }
        let audit = |user: &StoredUser, action| {
            Entry { actor: Some(&user.id), action, target: email.as_str(), ip: Some(*ip), detail: "" }.record(db, now)
        };
        let user = match self.standing()? {
            Standing::Refused(refusal) => return self.refuse(refusal),
            Standing::Held => {
                return self
                    .refuse(waitlist::join(db, email, *language, now).map_or_else(|full| full, |_| waitlist::held()));
            }
            Standing::Account(user) => user,
            Standing::Invited(role) => {
                let action = if invites::close(db, email)? { "invite.accepted" } else { "user.created" };
                let user = users::create(db, email, role, now)?;
                set_cap(db, &user.id, auth.settings().claude.new_account_cap)?;
                audit(&user, action)?;
                user
            }
            Standing::SigningUp => {
                let user = users::create(db, email, AccountRole::Member, now)?;
                users::set_free_tier(db, &user.id, true)?;
                let claude = &auth.settings().claude;
                set_cap(db, &user.id, claude.free_tier_cap.or(claude.new_account_cap))?;
                audit(&user, "user.signed_up")?;
                user
            }
        };
        audit(&user, "auth.signed_in")?;
        let user = auth.owners.describe(user);
        users::note_sign_in(db, &user, *language, now)?;
        let joined =
            self.invitation()?.map(|invitation| auth.accept_invitation(db, invitation, &user, *ip, now)).transpose()?;
        let (secret, session) = sessions::begin(db, &user.id, *kind, name, Some(*ip), now)?;
        Ok(Ok(SignedIn { joined: joined.map(|show| show.key.as_named_by(&user.id)), user, secret, session }))
    }
}

impl Handle<RequestCode> for Line {
    async fn handle(self: Arc<Self>, RequestCode(applicant): RequestCode) -> Outcome<CodeMail> {
        let (short_of_room, now) = (self.check_room().await?, Timestamp::now());
        let code = match self
            .store
            .transact(|db| Attempt { auth: &self, db, applicant: &applicant, short_of_room, now }.issue_code())??
        {
            Ok(code) => code,
            Err(place) => return Ok(CodeMail::Held(place)),
        };
        let chosen = self
            .store
            .read(|db| users::by_email(db, &applicant.email))?
            .and_then(|user| user.language.or(applicant.language).or(user.usual_language));
        let reader = Reader { language: chosen.or(applicant.language).unwrap_or_default(), email: applicant.email };
        match self.mail.call(self.mails.code(&reader, &code, now)?).await? {
            Delivery::Sent => Ok(CodeMail::Sent),
            Delivery::Delayed(_) => Ok(CodeMail::Delayed),
            Delivery::Refused(_) => Err(RefusalKind::Upstream.because(
                "mail_failed",
                "The code could not be mailed. Check the address, or tell whoever runs this service.",
            )),
        }
    }
}

impl Handle<VerifyCode> for Line {
    async fn handle(self: Arc<Self>, call: VerifyCode) -> Outcome<SignedIn> {
        let (short_of_room, now) = (self.check_room().await?, Timestamp::now());
        self.store.transact(|db| {
            Attempt { auth: &self, db, applicant: &call.applicant, short_of_room, now }.accept_code(&call)
        })?
    }
}

fn refusal_for(verdict: &Verdict) -> Option<Refusal> {
    let (code, message) = match verdict {
        Verdict::Right => return None,
        Verdict::Wrong { guesses_left: 0 } => {
            ("wrong_code", "That is not the code, and it was the last try. Ask for a new one.")
        }
        Verdict::Wrong { .. } => ("wrong_code", "That is not the code. Check the newest mail and try again."),
        Verdict::Expired => ("code_expired", "That code has expired. Ask for a new one."),
        Verdict::UsedUp => ("code_used", "That code is used up. Ask for a new one."),
        Verdict::NeverSent => ("no_code", "No code is waiting for that address. Ask for one first."),
    };
    Some(RefusalKind::Invalid.because(code, message))
}
