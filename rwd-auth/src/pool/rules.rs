//! Which daemons may go on running.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use rw_wire::UserId;
use rw_wire::settings::Daemons;

use crate::shows::ShowNumber;

/// For a daemon that nobody holds: one woken only to serve a file, or whose people have been taken out of it.
const UNHELD_IDLE: Duration = Duration::from_secs(60);

/// Each person's shows, the open one first, then those they left.
#[derive(Default)]
pub struct Holds(HashMap<UserId, Vec<ShowNumber>>);

impl Holds {
    /// Returns the show that was open before.
    pub fn open(&mut self, user: &UserId, show: ShowNumber) -> Option<ShowNumber> {
        let held = self.0.entry(user.clone()).or_default();
        let before = held.first().copied();
        held.retain(|other| *other != show);
        held.insert(0, show);
        before
    }

    pub fn release(&mut self, user: &UserId, show: ShowNumber) {
        self.0.get_mut(user).into_iter().for_each(|held| held.retain(|other| *other != show));
    }

    pub fn open_for(&self, show: ShowNumber) -> Vec<UserId> {
        self.0.iter().filter(|(_, held)| held.first() == Some(&show)).map(|(user, _)| user.clone()).collect()
    }

    pub fn open_shows(&self) -> HashSet<ShowNumber> {
        self.0.values().filter_map(|held| held.first().copied()).collect()
    }

    /// Forgets the people who hold only shows that are not running.
    pub fn keep(&mut self, is_running: impl Fn(ShowNumber) -> bool) {
        self.0.retain(|_, held| held.iter().copied().any(&is_running));
    }

    /// Cuts each person's list to its limit, and says which daemons must stop, given when each was last used.
    pub fn trim(&mut self, mut running: Vec<(ShowNumber, Instant)>, limits: Daemons) -> Vec<ShowNumber> {
        let let_go: HashSet<_> =
            self.0.values_mut().flat_map(|held| held.split_off(held.len().min(limits.per_user as usize))).collect();
        let held: HashSet<_> = self.0.values().flatten().collect();
        let open = self.open_shows();
        running.sort_by_key(|(_, used)| std::cmp::Reverse(*used));
        let running = running.iter().map(|(show, _)| show);
        let warm = running.clone().filter(|show| held.contains(show) && !open.contains(show));
        let dropped = running.filter(|show| let_go.contains(show) && !held.contains(show));
        warm.skip(limits.max_warm as usize).chain(dropped).copied().collect()
    }

    pub fn idle_limit(&self, show: ShowNumber, limits: Daemons) -> Duration {
        let held = self.0.values().any(|held| held.contains(&show));
        if held { Duration::from_secs(u64::from(limits.idle_minutes) * 60) } else { UNHELD_IDLE }
    }
}

/// `quiet` is how long its sockets have been silent, if it would say.
pub fn is_idle(unasked_for: Duration, quiet: Option<Duration>, rendering: bool, limit: Duration) -> bool {
    !rendering && unasked_for >= limit && quiet.is_none_or(|quiet| quiet >= limit)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Daemons = Daemons { max_warm: 1, per_user: 2, idle_minutes: 30 };

    /// What stops after these openings, where a higher number was used more recently.
    fn stopped(openings: &[(&str, ShowNumber)]) -> Vec<ShowNumber> {
        let (mut holds, start) = (Holds::default(), Instant::now());
        for (user, show) in openings {
            holds.open(&user.parse().unwrap(), *show);
        }
        let running: HashSet<_> = openings.iter().map(|(_, show)| *show).chain([9]).collect();
        holds.trim(running.into_iter().map(|show| (show, start + Duration::from_secs(show as u64))).collect(), LIMITS)
    }

    #[test]
    fn a_third_show_lets_go_of_the_first_unless_someone_else_has_it() {
        assert_eq!(stopped(&[("ada", 1), ("ada", 2), ("ada", 1)]), [0; 0]);
        assert_eq!(stopped(&[("ada", 1), ("ada", 2), ("ada", 3)]), [1]);
        assert_eq!(stopped(&[("ben", 1), ("ada", 1), ("ada", 2), ("ada", 3)]), [0; 0]);
    }

    #[test]
    fn the_least_recently_used_warm_show_goes_and_never_an_open_one() {
        assert_eq!(stopped(&[("cy", 1), ("ada", 2), ("ada", 3), ("ben", 4), ("ben", 5)]), [2]);
    }

    #[test]
    fn traffic_of_either_kind_or_a_render_keeps_a_daemon() {
        let (short, limit) = (Duration::from_secs(1799), Duration::from_secs(1800));
        assert!(is_idle(limit, Some(limit), false, limit) && is_idle(limit, None, false, limit));
        assert!(!is_idle(short, Some(limit), false, limit) && !is_idle(limit, Some(short), false, limit));
        assert!(!is_idle(limit, Some(limit), true, limit));
    }
}
