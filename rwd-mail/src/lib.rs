//! `rwd-mail`: a durable outbox, delivered over Resend or SMTP, or to the log.
//!
//! Runs as its own user, with `mail.db`, the carrier's credentials and a network. Called by
//! `rwd-auth` and the operator. Broken into, it can read the sign-in codes that pass through it,
//! and send mail in the service's name.

mod carrier;
mod outbox;
mod resend;
mod smtp;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use rw_store::Store;
use rw_wire::mail::{CheckMail, Delivery, ListStuck, MailHealth, MailRequest, SendMail, StuckMail};
use rw_wire::{Handle, Outcome};
use tokio::sync::{Semaphore, oneshot};

use crate::carrier::{Carrier, Failure};
use crate::outbox::{Mail, State};

static MIGRATIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../migrations/mail");
const ATTEMPTS_AT_ONCE: usize = 4;
/// How long a caller is kept waiting for the first attempt.
const FIRST_ATTEMPT: Duration = Duration::from_secs(5);

struct Post {
    store: Store,
    carrier: Carrier,
    attempts: Semaphore,
}

pub fn main() -> ExitCode {
    rw_wire::unit::run(async |mut unit| {
        let carrier = Carrier::choose(&unit)?;
        let store = Store::open(&unit.folder()?.join("mail.db"), &MIGRATIONS)?;
        let post = Arc::new(Post { store, carrier, attempts: Semaphore::new(ATTEMPTS_AT_ONCE) });
        for mail in post.store.read(outbox::waiting)? {
            tokio::spawn(post.clone().deliver(mail, None));
        }
        tracing::info!("mail goes to {}", post.carrier);
        unit.serve::<MailRequest, _>(&post);
        unit.ready().await?;
        unit.told_to_stop().await;
        Ok(())
    })
}

/// Doubles from a second. Codes last ten minutes, so only an old mail waits long.
fn wait_after(failures: u32, carrier_asks: Option<Duration>) -> Duration {
    let ceiling = if failures < 30 { 30 } else { 900 };
    let seconds = 2u64.saturating_pow(failures - 1).min(ceiling);
    Duration::from_secs(seconds).max(carrier_asks.unwrap_or_default().min(Duration::from_secs(900)))
}

impl Post {
    /// Tries until the mail is sent, refused or expired.
    async fn deliver(self: Arc<Self>, mail: Mail, mut first_attempt: Option<oneshot::Sender<Delivery>>) {
        for attempt in 1.. {
            let place = self.attempts.acquire().await;
            if Timestamp::now() >= mail.expires {
                tracing::warn!("gave up on mail {}: it has expired", mail.id);
                return self.record(&mail, State::Expired, None);
            }
            let (state, delivery, wait) = match self.carrier.send(&mail).await {
                Ok(()) => (State::Sent, Delivery::Sent, None),
                Err(Failure::Permanent(why)) => (State::Refused, Delivery::Refused(why), None),
                Err(Failure::Passing { why, retry_after }) => {
                    (State::Waiting, Delivery::Delayed(why), Some(wait_after(attempt, retry_after)))
                }
            };
            drop(place);
            let problem = match &delivery {
                Delivery::Sent => None,
                Delivery::Delayed(why) | Delivery::Refused(why) => Some(why.as_str()),
            };
            if let Some(why) = problem {
                let next = wait.map_or("giving up".into(), |wait| format!("trying again in {wait:?}"));
                tracing::warn!("mail {} was not sent: {why}; {next}", mail.id);
            }
            self.record(&mail, state, problem);
            first_attempt.take().map(|caller| caller.send(delivery));
            let Some(wait) = wait else { return };
            tokio::time::sleep(wait).await;
        }
    }

    fn record(&self, mail: &Mail, state: State, problem: Option<&str>) {
        let recorded = self.store.transact(|db| outbox::record(db, mail, state, problem, Timestamp::now()));
        if let Err(error) = recorded.and_then(|()| self.store.scrub()) {
            tracing::error!("cannot record what became of mail {}: {error}", mail.id);
        }
    }
}

impl Handle<SendMail> for Post {
    async fn handle(self: Arc<Self>, mail: SendMail) -> Outcome<Delivery> {
        if !self.store.transact(|db| outbox::add(db, &mail, Timestamp::now()))? {
            return Ok(Delivery::Delayed("it is in the outbox already".into()));
        }
        let (tell, told) = oneshot::channel();
        tokio::spawn(self.deliver(mail, Some(tell)));
        let delivery = tokio::time::timeout(FIRST_ATTEMPT, told).await.ok().and_then(Result::ok);
        Ok(delivery.unwrap_or_else(|| Delivery::Delayed("the carrier has not answered yet".into())))
    }
}

impl Handle<CheckMail> for Post {
    async fn handle(self: Arc<Self>, _: CheckMail) -> Outcome<MailHealth> {
        let problem = self.carrier.check().await.err().map(Failure::into_reason);
        let waiting = self.store.read(outbox::count_waiting)?;
        Ok(MailHealth { carrier: self.carrier.to_string(), problem, waiting })
    }
}

impl Handle<ListStuck> for Post {
    async fn handle(self: Arc<Self>, _: ListStuck) -> Outcome<Vec<StuckMail>> {
        Ok(self.store.read(outbox::stuck)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_slow_down_and_heed_the_carrier() {
        assert_eq!(
            [1, 2, 3, 6, 29, 30, 500].map(|failures| wait_after(failures, None).as_secs()),
            [1, 2, 4, 30, 30, 900, 900]
        );
        assert_eq!(wait_after(1, Some(Duration::from_secs(7))).as_secs(), 7);
        assert_eq!(wait_after(1, Some(Duration::MAX)).as_secs(), 900);
    }
}
