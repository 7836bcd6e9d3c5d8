//! What the booking desk may ask. It reaches a show only with a pass that one of the show's editors had us sign.

use std::sync::Arc;

use jiff::Timestamp;
use rw_wire::auth::*;
use rw_wire::show::{Errand, ErrandDone, Guest, Parts, Person, Role, RunErrand, SessionTag};
use rw_wire::{Handle, Outcome, Refusal, Secret, UserId};

use crate::audit::Entry;
use crate::gate::{Asker, Line};
use crate::shows::ShowNumber;
use crate::text::{clipped, one_line};

const MAX_NAME_CHARS: usize = 120;

struct Claim {
    show: ShowNumber,
    editor: UserId,
    parts: Parts,
}

impl Claim {
    fn text(&self) -> String {
        let Claim { show, editor, parts } = self;
        let names = [&parts.episode].into_iter().chain(&parts.characters).map(|name| format!("\n{}", one_line(name)));
        format!("desk {show} {editor}{}", names.collect::<String>())
    }

    fn of_text(text: &str) -> Option<Claim> {
        let mut lines = text.strip_prefix("desk ")?.lines();
        let ((show, editor), episode) = (lines.next()?.split_once(' ')?, lines.next()?.into());
        let parts = Parts { episode, characters: lines.map(Into::into).collect() };
        Some(Claim { show: show.parse().ok()?, editor: editor.parse().ok()?, parts })
    }
}

impl Line {
    fn customer(&self, caller: &Caller) -> Outcome<Asker> {
        let asker = match caller {
            Caller::Person(credential) => self.identify(credential)?,
            Caller::Program(bearer) => self.identify_program(bearer)?,
        };
        self.ensure_open_to(asker.user.owner).map(|()| asker)
    }

    async fn run_errand(&self, Claim { show, editor, parts }: Claim, errand: Errand) -> Outcome<ErrandDone> {
        let guest = self.store.read(|db| {
            let refusal = || Refusal::forbidden("Whoever booked this does not edit the show.");
            let (user, role) = self.editor_of(db, show, &editor)?.ok_or_else(refusal)?;
            let person = Person { id: user.id, name: user.name, email: user.email };
            // No sign-in has this tag.
            Outcome::Ok(Guest { person, role, session: SessionTag(0) })
        })?;
        self.wake(show).await?.client.call(RunErrand { guest, parts, errand }).await
    }
}

impl Handle<Identify> for Line {
    async fn handle(self: Arc<Self>, Identify(caller): Identify) -> Outcome<Identity> {
        let Asker { user, session, ip, language, .. } = self.customer(&caller)?;
        let may_use_console = user.owner && session.kind == SessionKind::Browser;
        let User { id, email, name, .. } = user;
        Ok(Identity { id, email, name, language, ip, read_only: session.read_only, may_use_console })
    }
}

impl Handle<FindShow> for Line {
    async fn handle(self: Arc<Self>, FindShow(caller, show): FindShow) -> Outcome<i64> {
        let asker = self.customer(&caller)?;
        Ok(self.store.read(|db| asker.seat(db, &show))?.show.number)
    }
}

impl Handle<IssuePass> for Line {
    async fn handle(self: Arc<Self>, IssuePass { caller, show, parts }: IssuePass) -> Outcome<Pass> {
        let asker = self.customer(&caller)?;
        let seat = self.store.read(|db| asker.seat(db, &show))?;
        if seat.role < Role::Editor || asker.session.read_only {
            return Err(Refusal::forbidden("Only the show's owner and its editors can book a studio for it."));
        }
        let claim = |parts| Claim { show: seat.show.number, editor: asker.id().clone(), parts };
        let ErrandDone::Described { title, characters } =
            self.run_errand(claim(parts.clone()), Errand::Describe).await?
        else {
            return Err(Refusal::unavailable("The show did not answer. Try again in a moment."));
        };
        let characters =
            characters.iter().take(parts.characters.len()).map(|name| clipped(name, MAX_NAME_CHARS)).collect();
        let parts = Parts { characters, ..parts };
        let token = Secret::new(self.signer.sign(&claim(parts.clone()).text()));
        Ok(Pass { token, show: seat.show.number, episode_title: clipped(&title, MAX_NAME_CHARS), parts })
    }
}

impl Handle<UsePass> for Line {
    async fn handle(self: Arc<Self>, UsePass(token, errand): UsePass) -> Outcome<ErrandDone> {
        let claim = self.signer.open(token.expose()).and_then(|text| Claim::of_text(&text));
        self.run_errand(claim.ok_or_else(|| Refusal::forbidden("That is no pass to a show."))?, errand).await
    }
}

impl Handle<NoteAtDesk> for Line {
    async fn handle(self: Arc<Self>, NoteAtDesk { actor, action, target, detail, ip }: NoteAtDesk) -> Outcome<()> {
        let (action, target, detail) =
            (&format!("booking.{action:.40}"), &clipped(&target, 300), &clipped(&detail, 500));
        Ok(self
            .store
            .transact(|db| Entry { actor: actor.as_ref(), action, target, detail, ip }.record(db, Timestamp::now()))?)
    }
}
