use proptest::prelude::*;

use super::*;

/// The phrases of a line, with `|` between them.
fn read(text: &str) -> String {
    let phrases: Vec<String> = phrases(text, Language::of(text), 1.0).iter().map(Phrase::spoken).collect();
    phrases.join(" | ")
}

fn assert_readings(cases: &[(&str, &str)]) {
    let wrong: Vec<_> =
        cases.iter().map(|&(text, right)| (read(text), right)).filter(|(reading, right)| reading != right).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn figures_are_read_as_people_say_them() {
    assert_readings(&[
        ("It's $3.50.", "It's three dollars and fifty cents."),
        ("£1, or €0.05", "one pound, or five cents"),
        ("$2.5 million!", "two point five million dollars!"),
        ("$1999 or $40k", "one thousand nine hundred and ninety-nine dollars or forty thousand dollars"),
        ("At 3:45, 3:05 or 3:00?", "At three forty-five, three oh five or three o'clock?"),
        ("7pm or 6:30 a.m. sharp", "seven P-M or six thirty A-M sharp"),
        ("In 1984, the '80s, on the 21st", "In nineteen eighty-four, the eighties, on the twenty-first"),
        ("1,250,000 and 3.14", "one million two hundred fifty thousand and three point one four"),
        ("Call 555-0123 or 911.", "Call five five five, oh one two three or nine one one."),
        ("50% at -5°C", "fifty percent at minus five degrees Celsius"),
        ("3/4 of 2 kg, 10-12 times", "three quarters of two kilograms, ten to twelve times"),
        ("R2-D2 is in 221B, No. 7", "R two D two is in two hundred twenty-one B, number seven"),
        ("a 9-year-old", "a nine year old"),
        (
            "June 5, Dec. 21 or 25/12/2026",
            "June fifth, December twenty-first or December twenty-fifth, twenty twenty-six",
        ),
        ("1999-03-01, not 3/4/2020", "March first, nineteen ninety-nine, not three, four, twenty twenty"),
        ("Room 101, Flight 370, Apt. 4B", "Room one oh one, Flight three seventy, Apartment four B"),
        ("1½ or ¾ of a 2x4", "one and a half or three quarters of a two by four"),
        ("5'10\" and 3 x 4", "five foot ten and three times four"),
        ("$5-$10, or 20p", "five to ten dollars, or twenty pence"),
        ("Henry VIII in World War II", "Henry the eighth in World War two"),
    ]);
}

#[test]
fn an_abbreviations_full_stop_ends_no_sentence() {
    assert_readings(&[
        ("Mrs. Okafor met Dr. Lee. They left.", "Missus Okafor met Doctor Lee. | They left."),
        ("St. Paul lives on Baker St. He is in.", "Saint Paul lives on Baker Street. | He is in."),
        ("Cats vs. Dogs, etc. and so on", "Cats versus Dogs, et cetera and so on"),
        ("J. Smith left the U.S. in May.", "J Smith left the U-S in May."),
        ("Plan B. It works.", "Plan B. | It works."),
        ("OK. fine", "okay. | fine"),
    ]);
}

#[test]
fn shouts_are_words_and_initials_are_letters() {
    assert_readings(&[
        ("NOOOO!", "no!"),
        ("STOP IT, I'M WITH THE FBI!", "stop it, I'm with the F-B-I!"),
        ("Sooooo goooood. Heeeelp!", "so good. | help!"),
        ("SHHHH, the BBC", "shh, the B-B-C"),
        ("¡NOOOO, Sr. Díaz!", "no, sr díaz!"),
    ]);
    let token = &phrases("NOOOO!", Language::default(), 1.0)[0].tokens[0];
    assert!(token.emphatic && token.drawn_out);
}

#[test]
fn a_stammer_is_sounds_and_not_letters() {
    assert_readings(&[
        ("W-w-what? I-I'm st-stuck.", "wuh, wuh, what? | I, I'm stuh, stuck."),
        ("A T-shirt, a re-read, a no-no", "A T-shirt, a re-read, a no-no"),
    ]);
}

#[test]
fn capitals_stress_a_word_unless_the_whole_phrase_is_shouted() {
    let stressed = |text| {
        let phrase = &phrases(text, Language::default(), 1.0)[0];
        (0..phrase.tokens.len()).filter(|&word| phrase.stresses(word)).collect::<Vec<_>>()
    };
    assert_eq!(stressed("Not THAT one, the BBC one"), [1]);
    assert_eq!(stressed("NOT THAT ONE, I SAID"), [0; 0]);
}

#[test]
fn typography_makes_no_difference() {
    assert_eq!(read("Zoe\u{308}'s ﬁne 𝐛𝐨𝐥𝐝\u{a0}cafe\u{301} ４"), "Zoë's fine bold café four");
    assert_eq!(read("“Don’t…” she said—twice."), read("\"Don't...\" she said--twice."));
    assert_eq!(read("Wait...what?!"), "Wait… | what?");
}

#[test]
fn markup_for_the_engines_is_only_text() {
    assert_eq!(read("[[h@l'oU]]"), "h at l'oU");
    assert!(!read("[cat](/dɔɡ/) <break/> \u{1}90S").contains(['[', '(', '/', '<', '\u{1}']));
}

#[test]
fn punctuation_alone_says_nothing() {
    for text in ["", "...", " -- ", "?!", "🙂", "***"] {
        assert_eq!(read(text), "", "{text}");
    }
}

#[test]
fn a_long_sentence_is_divided_where_a_reader_would_breathe() {
    let text = "When the last of the guests had finally gone home through the rain, we sat down on the kitchen floor and ate the cake.";
    assert!(read(text).contains("the rain, | we sat"), "{}", read(text));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn captions_lose_no_character(text in "[a-cA-C0-9$£%.,:/'é語… -]{0,80}x\\PC{0,20}") {
        let written: String = phrases(&text, Language::default(), 1.0).into_iter().flat_map(|p| p.tokens).map(|t| t.written).collect();
        prop_assert_eq!(written.replace(char::is_whitespace, ""), text.replace(char::is_whitespace, ""));
    }
}
