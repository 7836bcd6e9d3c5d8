use crate::outline;
use rw_screenplay::{ReadError, Screenplay, parse, read, to_fdx};

fn import(paragraphs: &[(&str, &str)]) -> Screenplay {
    let content: String = paragraphs
        .iter()
        .map(|(kind, text)| format!("<Paragraph Type=\"{kind}\"><Text>{text}</Text></Paragraph>"))
        .collect();
    parse(&read("a.FDX", format!("<FinalDraft><Content>{content}</Content></FinalDraft>").as_bytes()).unwrap())
}

#[test]
fn everything_survives_an_export_and_an_import() {
    let original = parse(concat!(
        "Title: _Low Tide_\nCredit: Written by\nAuthor: A & B\nSource: From a <true> story\nDraft date: May\nContact:\n    1 Quay\n\n",
        "# One\n\n= They meet.\n\nEXT. QUAY - DAY #1A#\n\n[[close on Wren]]\n\nMud, *lots* of **it**.\n    More mud.\n\n",
        "WREN (V.O.)\n(low)\nOne.\n  \n~Two.\n\n@McGEE ^\nThree \\* four.\n\n~Alone\n\nCUT TO:\n\n===\n\n.THE SEA\n\n> THE END <\n\n> FADE OUT.\n\n[[last]]",
    ));
    let copy = parse(&read("a.fdx", to_fdx(&original).as_bytes()).unwrap());
    assert_eq!(outline(&copy), outline(&original));
    for field in ["title", "credit", "author", "source", "draft date", "contact"] {
        assert_eq!(copy.title_field(field).unwrap(), original.title_field(field).unwrap());
    }
    assert_eq!(copy.notes.iter().map(|note| note.text.as_str()).collect::<Vec<_>>(), ["close on Wren", "last"]);
}

#[test]
fn text_that_looks_like_fountain_stays_text() {
    let actions = [
        "Title: none",
        "INT. IS STAMPED ON IT",
        "# of goats",
        "BOOM\nSoot.",
        "GO TO:",
        "a /* b [[[c]] *d* e_f_ */",
        "> up <",
        ".45 calibre",
    ];
    let escaped = actions.map(|text| text.replace('<', "&lt;"));
    let screenplay = import(&escaped.each_ref().map(|text| ("Action", text.as_str())));
    assert_eq!(outline(&screenplay), actions.map(|text| format!("action {}", text.replace('\n', " / "))));
    assert_eq!(screenplay.title(), None);
}

#[test]
fn cues_are_in_capitals_as_final_draft_shows_them() {
    let screenplay = import(&[
        ("Character", "wren"),
        ("Parenthetical", "dry"),
        ("Dialogue", "Fish &amp; chips&#8230;"),
        ("Character", "太郎"),
        ("Dialogue", "Hai."),
    ]);
    assert_eq!(outline(&screenplay), ["WREN: <dry> / Fish & chips…", "太郎: Hai."]);
}

#[test]
fn dialogue_after_action_goes_back_to_its_speaker() {
    let screenplay = import(&[
        ("Character", "WREN"),
        ("Dialogue", "One."),
        ("Action", "She sits."),
        ("Dialogue", "Two."),
        ("Character", "GUS"),
        ("Action", "Rain."),
    ]);
    assert_eq!(outline(&screenplay), ["WREN: One.", "action She sits.", "WREN: Two.", "action GUS", "action Rain."]);
}

#[test]
fn spaces_at_the_edge_of_a_style_do_not_break_it() {
    let screenplay = import(&[(
        "Action",
        "A</Text><Text Style=\"Bold+Underline\"> big </Text><Text Style=\"Italic+AllCaps\">red</Text><Text>bus",
    )]);
    assert_eq!(outline(&screenplay), ["action A {bu big} {i RED}bus"]);
}

#[test]
fn a_damaged_file_names_the_line_and_the_cause() {
    let message = |xml: &str| read("a.fdx", xml.as_bytes()).unwrap_err().to_string();
    assert!(message("<FinalDraft>\n<Content>\n<Paragraph>").contains("line 3: it ends inside <Paragraph>"));
    assert!(message("<FinalDraft>\n<Content></Paragraph>").contains("line 2"));
    assert!(
        message("<!DOCTYPE a [<!ENTITY big \"x\">]><FinalDraft>&big;</FinalDraft>")
            .contains("&big; is not a character")
    );
    assert!(message(&"<a>".repeat(100_000)).contains("nest"));
    assert_eq!(read("a.fdx", b"INT. VAN - DAY"), Err(ReadError::NotFinalDraft));
}
