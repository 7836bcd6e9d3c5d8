//! A grant: the calls that one show's daemon may make on one person's keys, for as long as `rwd-auth` holds its leash.

mod model;

use std::sync::{Arc, Mutex};

use rw_wire::auth::MaySpend;
use rw_wire::keys::*;
use rw_wire::{Entrance, Fd, Handle, Link, Outcome, Peer, RefusalKind, UserId};
use tokio::task::JoinSet;

use crate::vault::Key;
use crate::{Keys, eleven_labs};

const MAX_CALLS_EACH: usize = 8;
const MAX_CALLS: usize = 64;
const MAX_SPOKEN_CHARS: usize = 1500;

struct Granted {
    keys: Arc<Keys>,
    holder: Holder,
    /// Emptying it ends them.
    calls: Mutex<JoinSet<()>>,
}

/// Whose calls are being made. Each counts for as long as it is held.
#[derive(Default)]
pub struct UnderWay(Mutex<Vec<Arc<UserId>>>);

impl UnderWay {
    fn join(&self, person: &UserId) -> Outcome<Arc<UserId>> {
        let mut calls = self.0.lock().expect("no panic holds this lock");
        calls.retain(|call| Arc::strong_count(call) > 1);
        if calls.len() >= MAX_CALLS || calls.iter().filter(|call| ***call == *person).count() >= MAX_CALLS_EACH {
            let why = "Too many calls are under way at once. Try again in a moment.";
            return Err(RefusalKind::TooMany { retry_in_seconds: 10 }.because("busy", why));
        }
        let place = Arc::new(person.clone());
        calls.push(place.clone());
        Ok(place)
    }
}

impl Handle<OpenGrant> for Keys {
    async fn handle(self: Arc<Self>, OpenGrant { holder, claude_is_on, leash }: OpenGrant) -> Outcome<Option<Grant>> {
        let has = |vendor| self.store.read(|db| self.vault.open(db, &holder.person, vendor)).map(|key| key.is_some());
        let (claude, voices) = (claude_is_on && has(Vendor::Anthropic)?, has(Vendor::ElevenLabs)?);
        if !claude && !voices {
            return Ok(None);
        }
        let ((outside, door), mut leash) = (Fd::pair()?, Link::<(), ()>::new(leash, 0)?);
        let granted = Arc::new(Granted { keys: self, holder, calls: Mutex::default() });
        let serving =
            rw_wire::serve::<GrantRequest, _>(Entrance { caller: Peer::Show, uid: None, door }, granted.clone());
        tokio::spawn(async move {
            // The leash is kept whatever the daemon does, since `rwd-auth` takes its closing to mean that we have restarted.
            let serving = tokio::spawn(serving);
            let _ = leash.receive().await;
            serving.abort();
            granted.calls.lock().expect("no panic holds this lock").abort_all();
        });
        Ok(Some(Grant { door: outside, claude, voices }))
    }
}

impl Granted {
    /// Asked at every call, so that no change of a limit, a role or a key is missed.
    async fn authorise(&self, vendor: Vendor) -> Outcome<(Key, Terms)> {
        let Keys { auth, store, vault, .. } = &*self.keys;
        let terms = auth.call(MaySpend(self.holder.clone())).await?;
        let key = store.read(|db| vault.open(db, &self.holder.person, vendor))?;
        let key = key.filter(|_| terms.settings.on || vendor != Vendor::Anthropic);
        Ok((key.ok_or_else(|| vendor.not_connected())?, terms))
    }
}

impl Handle<AskModel> for Granted {
    async fn handle(self: Arc<Self>, _: AskModel) -> Outcome<Fd> {
        let (place, (theirs, ours)) = (self.keys.under_way.join(&self.holder.person)?, Fd::pair()?);
        let call = self.clone().attend(Link::new(ours, rw_wire::model::PROMPT_LIMIT)?);
        let mut calls = self.calls.lock().expect("no panic holds this lock");
        while calls.try_join_next().is_some() {}
        calls.spawn(async move {
            call.await;
            drop(place);
        });
        Ok(theirs)
    }
}

impl Handle<ListVoices> for Granted {
    async fn handle(self: Arc<Self>, _: ListVoices) -> Outcome<Vec<CloudVoice>> {
        let _place = self.keys.under_way.join(&self.holder.person)?;
        let (key, _) = self.authorise(Vendor::ElevenLabs).await?;
        eleven_labs::voices(&self.keys.eleven_labs, &key).await.map_err(|fault| eleven_labs::refusal(&fault, &key))
    }
}

impl Handle<Speak> for Granted {
    async fn handle(self: Arc<Self>, wanted: Speak) -> Outcome<Spoken> {
        let refuse = |why: String| Err(RefusalKind::Invalid.because("bad_params", why));
        // It becomes part of an address.
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        if !(1..=64).contains(&wanted.voice.len()) || !wanted.voice.bytes().all(is_plain) {
            return refuse("That is not the id of an ElevenLabs voice.".into());
        }
        if wanted.text.chars().count() > MAX_SPOKEN_CHARS {
            return refuse(format!("A cloud voice speaks at most {MAX_SPOKEN_CHARS} characters at a time."));
        }
        let _place = self.keys.under_way.join(&self.holder.person)?;
        let (key, terms) = self.authorise(Vendor::ElevenLabs).await?;
        let spoken = eleven_labs::speak(&self.keys.eleven_labs, &key, &wanted, &terms.settings.voice_model).await;
        spoken.map_err(|fault| eleven_labs::refusal(&fault, &key))
    }
}
