//! A lock for each key, which exists only while someone holds or awaits it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

pub struct Turns<Key>(Mutex<HashMap<Key, Weak<AsyncMutex<()>>>>);

impl<Key> Default for Turns<Key> {
    fn default() -> Self {
        Turns(Mutex::default())
    }
}

impl<Key: Hash + Eq + Clone> Turns<Key> {
    pub fn is_taken(&self, key: &Key) -> bool {
        self.0.lock().expect("no panic holds this lock").get(key).is_some_and(|lock| lock.strong_count() > 0)
    }

    pub async fn take(&self, key: &Key) -> OwnedMutexGuard<()> {
        let lock = {
            let mut locks = self.0.lock().expect("no panic holds this lock");
            locks.retain(|_, lock| lock.strong_count() > 0);
            let lock = locks.get(key).and_then(Weak::upgrade).unwrap_or_default();
            locks.insert(key.clone(), Arc::downgrade(&lock));
            lock
        };
        lock.lock_owned().await
    }
}
