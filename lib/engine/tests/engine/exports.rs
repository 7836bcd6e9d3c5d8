use std::process::Command;

use rw_engine::{Error, Format, Script, Show, export};

use crate::shots;

const SCRIPT: &str = "INT. SHOP - DAY\n\nOtto waves.\n\nOTTO\nGood *morning*.\n";

#[test]
fn each_format_has_its_name_and_its_kind_of_file() {
    let (show, script) = (Show::default(), Script::new("tea", SCRIPT));
    for (format, name, start) in [
        (Format::Fountain, "tea.fountain", SCRIPT),
        (Format::Fdx, "tea.fdx", "<?xml"),
        (Format::Pdf, "tea.pdf", "%PDF-"),
    ] {
        let file = export(&show, &script, format).unwrap();
        assert_eq!((file.name.as_str(), &file.warning), (name, &None));
        assert!(file.bytes.starts_with(start.as_bytes()), "{name}");
    }
}

#[test]
fn a_letter_that_no_font_has_is_warned_of() {
    let file = export(&Show::default(), &Script::new("tea", "A \u{10FFFD}."), Format::Pdf).unwrap();
    assert!(file.warning.unwrap().contains('\u{10FFFD}'));
}

#[test]
fn a_storyboard_has_a_panel_for_each_shot_with_its_words() {
    let (show, script) = (Show::default(), Script::new("tea", SCRIPT));
    let folder = tempfile::tempdir().unwrap();
    let file = export(&show, &script, Format::Storyboard).unwrap();
    let path = folder.path().join(file.name);
    std::fs::write(&path, &file.bytes).unwrap();
    let pictures = file.bytes.windows(9).filter(|bytes| bytes == b"DCTDecode").count();
    assert_eq!(pictures, shots(&show, &script).len());

    let text = Command::new("pdftotext").arg(path).arg("-").output().expect("poppler-utils is installed");
    let text = String::from_utf8(text.stdout).unwrap();
    for words in ["1. WIDE", "INT. SHOP - DAY", "Otto waves.", "OTTO: Good morning.", "CREDITS"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
}

#[test]
fn a_storyboard_of_nothing_or_of_too_much_is_refused() {
    let board = |text: &str| export(&Show::default(), &Script::new("tea", text), Format::Storyboard);
    assert!(matches!(board(""), Err(Error::EmptyScript)));
    assert!(matches!(board(&"INT. SHOP - DAY\n\n".repeat(401)), Err(Error::TooManyPanels { .. })));
}
