//! What is one person's alone in a shared show.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use rw_wire::UserId;
use tokio::sync::{broadcast, watch};

use super::chat::Entry;
use crate::jsonrpc::notification;
use crate::news::News;

const NEWS_KEPT: usize = 512;

pub struct Corner {
    /// To every socket of theirs, and no other.
    pub news: broadcast::Sender<Arc<str>>,
    pub stop: watch::Sender<()>,
    /// Held while their proposals are changed.
    pub proposing: tokio::sync::Mutex<()>,
    turn: Mutex<Option<LiveTurn>>,
}

pub struct LiveTurn {
    pub id: String,
    /// The whole chat, with what the turn has added.
    pub entries: Vec<Entry>,
}

impl Corner {
    pub fn tell(&self, news: News) {
        // It fails only when they have gone.
        let _ = self.news.send(notification(news).into());
    }

    pub fn turn(&self) -> MutexGuard<'_, Option<LiveTurn>> {
        self.turn.lock().expect("no panic holds this lock")
    }
}

#[derive(Default)]
pub struct Corners(Mutex<HashMap<UserId, Weak<Corner>>>);

impl Corners {
    pub fn of(&self, person: &UserId) -> Arc<Corner> {
        let mut corners = self.0.lock().expect("no panic holds this lock");
        corners.retain(|_, corner| corner.strong_count() > 0);
        let corner = corners.get(person).and_then(Weak::upgrade).unwrap_or_else(|| {
            let (news, stop) = (broadcast::Sender::new(NEWS_KEPT), watch::Sender::new(()));
            Arc::new(Corner { news, stop, proposing: Default::default(), turn: Mutex::default() })
        });
        corners.insert(person.clone(), Arc::downgrade(&corner));
        corner
    }
}
