use crate::{LINE, events, in_the_shop, read};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rw_reading::What;

/// Words that each mean something to the reader, in any order.
fn words() -> impl Strategy<Value = String> {
    let words = "Otto Ivy IVY Pip ZED Mrs. Otto's he she they them her his it everyone each other a the that and but as who not to of into on \
        up out with , , . ( ) : \" - … 40 old woman cup door is sits enters exits gives takes hugs looks follows turns laughing sit gone \
        slowly close shot rain knock se la le y a sale da mira sentarse él";
    let word = prop::sample::select(words.split(' ').collect::<Vec<_>>());
    prop::collection::vec(word, 1..14).prop_map(|words| words.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_action_line_is_staged_or_reported(words in words()) {
        let reading = in_the_shop(&format!("!Ivy {words}"));
        let events = events(&reading, LINE);
        prop_assert!(!events.is_empty() || reading.scenes[0].weather.is_some());
        let is_captioned = events.iter().any(|what| matches!(what, What::Unstaged(_)));
        prop_assert_eq!(is_captioned, reading.problems.iter().any(|problem| problem.line == LINE));
    }

    #[test]
    fn whoever_acts_is_in_the_scene(first in words(), aside in words(), note in words(), last in words()) {
        let reading = read(&format!("INT. SHOP - DAY\n\n{first}\n\nOTTO\n({aside})\nHi.\n\n[[{note}]]\n\n{last}"));
        for scene in &reading.scenes {
            for event in &scene.events {
                if let What::Beat(beat) = &event.what {
                    prop_assert!(scene.cast.contains(&beat.who));
                }
            }
        }
    }
}
