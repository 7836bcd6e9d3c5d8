//! OAuth's first half: a client says who it is, and a person lets it in.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use rusqlite::{Connection, params};
use rw_store::Queries;
use rw_wire::auth::*;
use rw_wire::{Handle, Outcome, Refusal, RefusalKind, Secret};
use url::Url;

use super::redirects;
use crate::gate::{Asker, Line};
use crate::limits::{self, Limit};
use crate::text::{clipped, hash};

const REGISTRATIONS: &[Limit] = &[Limit::hourly(60), Limit::daily(300)];
const MAX_REDIRECTS: usize = 10;
const MAX_NAME_CHARS: usize = 80;
/// Anyone can register, so a client that nobody lets in is soon forgotten.
const UNUSED_CLIENT_LIFETIME: SignedDuration = SignedDuration::from_hours(7 * 24);
const CLIENT_LIFETIME: SignedDuration = SignedDuration::from_hours(365 * 24);
const CODE_LIFETIME: SignedDuration = SignedDuration::from_mins(5);

pub fn invalid(code: &str, message: impl Into<String>) -> Refusal {
    RefusalKind::Invalid.because(code, message)
}

pub fn is_same_resource(asked: &str, ours: &str) -> bool {
    asked.is_empty() || Url::parse(asked.trim_end_matches('/')).is_ok_and(|asked| Ok(asked) == Url::parse(ours))
}

pub fn keep_client(db: &Connection, id: &str, now: Timestamp) -> rusqlite::Result<()> {
    db.run("UPDATE oauth_clients SET expires_at = ? WHERE id = ?", params![(now + CLIENT_LIFETIME).as_second(), id])
}

fn registered(db: &Connection, id: &str) -> rusqlite::Result<Option<ClientCard>> {
    db.first("SELECT name, redirect_uris FROM oauth_clients WHERE id = ?", [id], |row| {
        let redirect_uris = row.get::<_, String>(1)?.lines().map(Into::into).collect();
        Ok(ClientCard { client_name: row.get(0)?, redirect_uris })
    })
}

impl Handle<RegisterClient> for Line {
    async fn handle(self: Arc<Self>, RegisterClient { card, ip }: RegisterClient) -> Outcome<String> {
        let (ClientCard { client_name, redirect_uris }, now) = (card, Timestamp::now());
        if !(1..=MAX_REDIRECTS).contains(&redirect_uris.len()) {
            return Err(invalid(
                "invalid_redirect_uri",
                format!("redirect_uris must list 1 to {MAX_REDIRECTS} addresses."),
            ));
        }
        if let Some(uri) = redirect_uris.iter().find(|uri| redirects::parse(uri).is_none()) {
            let why =
                format!("{uri:.200} must be https, http on this computer, or an app's own scheme, with no fragment.");
            return Err(invalid("invalid_redirect_uri", why));
        }
        let id = format!("client_{}", rw_wire::random_hex::<16>());
        self.store.transact(|db| {
            if let Some(wait) =
                limits::spend(db, &[(&format!("register {}", rw_wire::household(ip)), REGISTRATIONS)], now)?
            {
                return Err(limits::too_many("Too many clients have registered from this address.", wait));
            }
            let (name, ends) = (client_name.map(|name| clipped(&name, MAX_NAME_CHARS)), now + UNUSED_CLIENT_LIFETIME);
            let values = params![id, name, redirect_uris.join("\n"), ends.as_second()];
            Ok(db.run("INSERT INTO oauth_clients VALUES (?, ?, ?, ?)", values)?)
        })?;
        Ok(id)
    }
}

fn vet(petition: &Petition, endpoint: &str) -> Outcome<()> {
    let is_a_hash =
        |text: &str| text.len() == 43 && text.bytes().all(|c| c.is_ascii_alphanumeric() || b"-_".contains(&c));
    if petition.response_type != "code" {
        Err(invalid("unsupported_response_type", "response_type must be code."))
    } else if petition.code_challenge_method != "S256" || !is_a_hash(&petition.code_challenge) {
        Err(invalid("invalid_request", "PKCE is required: send a code_challenge, with code_challenge_method=S256."))
    } else if !is_same_resource(&petition.resource, endpoint) {
        Err(invalid("invalid_target", format!("The only resource here is {endpoint}.")))
    } else {
        Ok(())
    }
}

/// Clients ask for scopes of their own invention too, and those mean nothing.
fn wants_to_write(scope: &str) -> bool {
    let has = |name| scope.split(' ').any(|word| word == name);
    has("write") || !has("read")
}

impl Handle<Authorize> for Asker {
    async fn handle(
        self: Arc<Self>,
        Authorize { petition, published, endpoint, consent }: Authorize,
    ) -> Outcome<Authorized> {
        if self.session.kind != SessionKind::Browser {
            return Err(RefusalKind::Forbidden.because("browser_only", "An app is let in only from a browser."));
        }
        let publisher = Url::parse(&petition.client_id).ok().map(|url| redirects::place(&url));
        let card =
            if publisher.is_some() { published } else { self.store.read(|db| registered(db, &petition.client_id))? };
        let card = card.ok_or_else(|| {
            invalid("invalid_client", "That app is not known here. Remove Reelwright from it, and add it again.")
        })?;
        let back = redirects::choose(&card.redirect_uris, &petition.redirect_uri).ok_or_else(|| {
            invalid("invalid_redirect_uri", "That app asked to return to an address that is not one of its own.")
        })?;
        let name = card.client_name.map(|name| clipped(&name, MAX_NAME_CHARS)).filter(|name| !name.is_empty());
        let question = Question {
            client: name.unwrap_or_else(|| redirects::place(&back)),
            publisher,
            returns_to: redirects::place(&back),
            returns_to_this_computer: redirects::is_loopback(&back),
            wants_to_write: wants_to_write(&petition.scope),
        };
        let code = match (vet(&petition, &endpoint), consent) {
            (Err(refusal), _) => Err(refusal),
            (Ok(()), None) => return Ok(Authorized::Ask(question)),
            (Ok(()), Some(Consent::Deny)) => Err(invalid("access_denied", "The person said no.")),
            (Ok(()), Some(consent)) => {
                let read_only = consent == Consent::Read || !question.wants_to_write;
                let code = Secret::new(rw_wire::random_hex::<32>());
                self.store.transact(|db| {
                    super::ensure_room(db, self.id(), self.now)?;
                    let (Petition { client_id, code_challenge, .. }, ends) = (&petition, self.now + CODE_LIFETIME);
                    let (label, to, ends) = (&question.client, back.as_str(), ends.as_second());
                    let values = params![
                        hash(&code),
                        self.id(),
                        client_id,
                        label,
                        to,
                        code_challenge,
                        endpoint,
                        read_only,
                        ends
                    ];
                    Outcome::Ok(db.run("INSERT INTO oauth_codes VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, ?)", values)?)
                })?;
                Ok(code)
            }
        };
        Ok(Authorized::Return { to: back.into(), code })
    }
}
