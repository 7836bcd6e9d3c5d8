//! The machine, and whether mail goes out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rw_wire::auth::{Operations, ReadOperations, TestMail};
use rw_wire::mail::{CheckMail, Delivery, ListStuck, MailHealth};
use rw_wire::supervisor::GetStatus;
use rw_wire::{Email, Handle, Outcome, RefusalKind};
use tokio::sync::Mutex;

use super::GLANCE;
use crate::accounts::users;
use crate::gate::Warden;

const CARRIER_ASKED_EVERY: Duration = Duration::from_secs(5 * 60);

/// The carrier's last answer, so that reloading a page does not ask again.
pub type MailHealthMemo = Mutex<Option<(Instant, MailHealth)>>;

pub fn ensure_sent(delivery: Outcome<Delivery>) -> Outcome<()> {
    let problem = match delivery {
        Ok(Delivery::Sent) => return Ok(()),
        Ok(Delivery::Delayed(why)) => format!("has not gone yet, and will be tried again: {why}"),
        Ok(Delivery::Refused(why)) => format!("was refused: {why}"),
        Err(refusal) => format!("was not sent: {refusal}"),
    };
    Err(RefusalKind::Upstream.because("mail_failed", format!("The mail {problem}")))
}

impl Warden {
    async fn mail_health(&self) -> Option<MailHealth> {
        let mut memo = self.mail_health.lock().await;
        if memo.as_ref().is_none_or(|(asked, _)| asked.elapsed() >= CARRIER_ASKED_EVERY) {
            *memo = self.mail.call_within(GLANCE, CheckMail).await.ok().map(|health| (Instant::now(), health));
        }
        memo.as_ref().map(|(_, health)| health.clone())
    }
}

impl Handle<ReadOperations> for Warden {
    async fn handle(self: Arc<Self>, _: ReadOperations) -> Outcome<Operations> {
        let (mail, stuck) = tokio::join!(self.mail_health(), self.mail.call_within(GLANCE, ListStuck));
        Ok(Operations {
            status: self.supervisor.call(GetStatus).await?,
            limits: self.settings().daemons,
            mail: mail.filter(|_| stuck.is_ok()),
            stuck: stuck.unwrap_or_default(),
        })
    }
}

impl Handle<TestMail> for Warden {
    async fn handle(self: Arc<Self>, TestMail(to): TestMail) -> Outcome<Email> {
        let own = self.actor.as_ref().map(|actor| &actor.email).or(self.owners.0.first()).cloned();
        let to = to.filter(|_| !self.is_at_console()).or(own);
        let to =
            to.ok_or_else(|| RefusalKind::Invalid.because("no_address", "ADMIN_EMAILS is not set: name an address."))?;
        let reader = self.store.transact(|db| {
            self.audit(db, "mail.test", &to, "")?;
            Outcome::Ok(users::reader(db, &to, Default::default())?)
        })?;
        ensure_sent(self.mail.call(self.mails.to_owner("test", &reader, &[], self.now)?).await).map(|()| to)
    }
}
