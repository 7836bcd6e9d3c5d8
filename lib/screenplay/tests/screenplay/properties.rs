use crate::outline;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rw_screenplay::{parse, read, to_fdx};

/// Text thick with everything that means something in Fountain.
fn script() -> impl Strategy<Value = String> {
    let marks = "\n|\n|\n\n|\n\n|  | |\t|[[|]]|/*|*/|*|**|_|\\|(|)|^|@|!|.|~|>|<|#|=|===|:|&|Title:|INT. |CUT TO:|WREN\n|É|word|字|\u{FEFF}";
    prop::collection::vec(prop::sample::select(marks.split('|').collect::<Vec<_>>()), 0..60)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn spans_are_in_order_and_on_their_lines(source in script()) {
        let mut end = 0;
        for span in parse(&source).elements.iter().map(|element| element.span) {
            prop_assert!(end <= span.start && source.get(span.start..span.end).is_some_and(|typed| !typed.is_empty()));
            prop_assert_eq!(span.line, 1 + source[..span.start].matches('\n').count());
            end = span.end;
        }
    }

    #[test]
    fn line_endings_change_nothing(source in script(), ending in prop::sample::select(&["\r\n", "\r"][..])) {
        prop_assert_eq!(outline(&parse(&source.replace('\n', ending))), outline(&parse(&source)));
    }

    #[test]
    fn no_word_is_lost(source in script()) {
        let source = source.replace("/*", "/ *");
        prop_assert_eq!(format!("{:?}", parse(&source)).matches("word").count(), source.matches("word").count());
    }

    #[test]
    fn final_draft_keeps_every_word(source in script()) {
        let original = parse(&source);
        let copy = parse(&read("a.fdx", to_fdx(&original).as_bytes()).unwrap());
        let words = |outline: Vec<String>| outline.concat().to_lowercase().matches("word").count();
        prop_assert_eq!(words(outline(&copy)), words(outline(&original)));
    }

    #[test]
    fn any_bytes_are_decoded_as_they_are_or_refused(bytes in prop::collection::vec(any::<u8>(), 0..12)) {
        if let (Ok(text), Some(0..0xEF)) = (rw_screenplay::decode(&bytes), bytes.first()) {
            prop_assert_eq!(text.as_bytes(), bytes);
        }
    }
}
