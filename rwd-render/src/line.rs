//! The order of the line. A person has one render open on the service at a time, and one on each of their runners, so
//! everyone's first comes before anyone's second.

use std::collections::HashMap;

use rw_wire::render::{Active, Stage};

/// Each open render is a process, which holds its episode's plans.
pub const MAX_OPEN: usize = 8;

pub fn is_waiting(active: &Active) -> bool {
    matches!(active.render.stage, Stage::Queued { .. })
}

/// Given those under way and then those that wait, as they came, puts the waiting in their order and numbers their places.
pub fn arrange(active: Vec<Active>) -> Vec<Active> {
    let mut counts = HashMap::<_, u32>::new();
    let round = |active: Active| {
        let count = counts.entry((active.person.clone(), active.runner.clone())).or_default();
        *count += 1;
        ((is_waiting(&active), *count), active)
    };
    let mut line: Vec<_> = active.into_iter().map(round).collect();
    line.sort_by_key(|(order, _)| *order);
    for ((_, active), place) in line.iter_mut().filter(|(_, active)| is_waiting(active)).zip(1..) {
        active.render.stage = Stage::Queued { place };
    }
    line.into_iter().map(|(_, active)| active).collect()
}

/// Of an arranged line, those that wait only for room.
pub fn ready(line: &[Active]) -> impl Iterator<Item = &Active> {
    let is_first =
        |at: usize| !line[..at].iter().any(|it| (&it.person, &it.runner) == (&line[at].person, &line[at].runner));
    (0..line.len()).filter(|at| is_waiting(&line[*at])).take_while(move |at| is_first(*at)).map(|at| &line[at])
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;
    use rw_wire::render::{Quality, Render};
    use rw_wire::{ShowId, ShowKey, UserId};

    use super::*;

    /// Each is named for its person and a number. `+` marks one that is open, and `@` one for a runner.
    fn line(names: &str) -> Vec<Active> {
        let active = |name: &str| Active {
            show: ShowKey { owner: UserId::random(), show: ShowId::of_title("Tea", 1) },
            person: name[..3].parse().unwrap(),
            render: Render {
                id: name[..4].parse().unwrap(),
                episode: "tea".into(),
                quality: Quality::Full,
                created_at: Timestamp::UNIX_EPOCH,
                stage: if name.contains('+') { crate::renders::STARTING } else { Stage::Queued { place: 0 } },
            },
            runner: name.contains('@').then(|| "laptop".parse().unwrap()),
            started_at: None,
        };
        arrange(names.split(' ').map(active).collect())
    }

    fn names<'a>(some: impl IntoIterator<Item = &'a Active>) -> String {
        some.into_iter().map(|active| active.render.id.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn everyones_first_comes_before_anyones_second() {
        let line = line("ada1+ ada2 ada3 ben1 ben2 cyd1 ada4@");
        assert_eq!(names(&line), "ada1 ben1 cyd1 ada4 ada2 ben2 ada3");
        assert_eq!(names(ready(&line)), "ben1 cyd1 ada4");
        assert_eq!([&line[1], &line[6]].map(|it| it.render.stage.clone()), [1, 6].map(|place| Stage::Queued { place }));
    }
}
