//! How long a guest is in a show, learnt without asking its daemon.

use rw_wire::show::Guest;
use rw_wire::{Fd, Link, Outcome};

use crate::pool::Daemon;

impl Daemon {
    /// What the web front must hold while the guest is there, and what ends when it lets go or they are dismissed.
    pub fn watch(&self, guest: &Guest) -> Outcome<(Fd, impl Future<Output = ()> + use<>)> {
        let (mut dismissals, (watched, presence), guest) = (self.dismissals.subscribe(), Fd::pair()?, guest.clone());
        let mut visitor = Link::<(), ()>::new(watched, 0)?;
        Ok((presence, async move {
            tokio::select! {
                _ = visitor.receive() => {}
                () = async { while dismissals.recv().await.is_ok_and(|whom| !whom.includes(&guest)) {} } => {}
            }
        }))
    }
}
