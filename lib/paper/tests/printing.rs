//! PDFs as another program reads them: poppler's `pdftotext`.

use std::process::Command;

use rw_paper::{Panel, Pdf, Storyboard};
use rw_screenplay::{Run, Style, parse};

fn pdftotext(pdf: &Pdf, option: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &pdf.bytes).unwrap();
    let read = Command::new("pdftotext").arg(option).arg(file.path()).arg("-").output();
    let read = read.expect("poppler-utils is installed");
    assert_eq!(String::from_utf8_lossy(&read.stderr), "");
    String::from_utf8(read.stdout).unwrap()
}

fn print(script: &str) -> Pdf {
    rw_paper::screenplay(&parse(script)).unwrap()
}

/// Each page's lines, less blank ones.
fn pages(pdf: &Pdf) -> Vec<Vec<String>> {
    let line = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let page = |page: &str| page.lines().map(line).filter(|line| !line.is_empty()).collect();
    pdftotext(pdf, "-layout").split_terminator('\u{C}').map(page).collect()
}

/// Action that takes this many lines.
fn filler(lines: usize) -> String {
    "Rain.\n".repeat(lines) + "\n"
}

#[test]
fn elements_stand_at_the_trades_margins() {
    let pdf = print("INT. SHOP - DAY\n\nAction.\n\nIVY\n(dry)\nWords.\n\nCUT TO:\n\nWREN\nLeft.\n\nGUS ^\nRight.");
    let boxes = pdftotext(&pdf, "-bbox");
    let edge = |word: &str, edge: &str| -> f32 {
        let line = boxes.lines().find(|line| line.contains(&format!(">{word}<"))).unwrap();
        line.split(&format!("{edge}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
    };
    let inches = |word, side| (edge(word, side) / 7.2).round() / 10.0;
    let lefts = ["INT.", "Action.", "Words.", "(dry)", "IVY"].map(|word| inches(word, "xMin"));
    assert_eq!(lefts, [1.5, 1.5, 2.5, 3.1, 3.7]);
    assert_eq!((inches("TO:", "xMax"), inches("Action.", "xMax")), (7.5, 2.2));
    assert_eq!((edge("Words.", "yMin") - edge("(dry)", "yMin")).round(), 12.0);
    assert_eq!(edge("Left.", "yMin"), edge("Right.", "yMin"));
}

#[test]
fn the_title_page_and_the_first_page_have_no_number() {
    let pages = pages(&print("Title: Low Tide\nAuthor: A & B\nContact: Leith\n\nOne.\n\n===\n\nTwo."));
    assert_eq!(pages, [&["Low Tide", "A & B", "Leith"][..], &["One."], &["2.", "Two."]]);
}

#[test]
fn only_the_script_is_printed_and_emphasis_changes_the_font() {
    let pdf = print("# Act\n\n= Plan\n\nA *fine* **office** [[note]]/* cut */_file_.");
    assert_eq!(pages(&pdf), [["A fine office file."]]);
    let bytes = String::from_utf8_lossy(&pdf.bytes);
    assert!(["Regular", "Italic", "Bold"].iter().all(|face| bytes.contains(&format!("CourierPrime-{face}"))));
}

#[test]
fn a_speech_breaks_after_a_sentence_and_says_that_it_goes_on() {
    let speech = "IVY\nThis is the first sentence of the speech. This one, from Mr. Plum, is the second and runs over several lines.";
    let pages = pages(&print(&(filler(49) + speech)));
    assert_eq!(pages[0][49..], ["IVY", "This is the first sentence of the", "speech.", "(MORE)"]);
    assert_eq!(pages[1][..3], ["2.", "IVY (CONT’D)", "This one, from Mr. Plum, is the"]);
}

#[test]
fn a_speaker_who_goes_on_after_action_is_marked_once() {
    let pages = pages(&print("IVY\nA.\n\nRain.\n\nIVY\nB.\n\nRain.\n\nIVY (CONT'D)\nC.\n\nIVY (V.O.)\nD."));
    let cues: Vec<_> = pages[0].iter().filter(|line| line.starts_with("IVY")).collect();
    assert_eq!(cues, ["IVY", "IVY (CONT’D)", "IVY (CONT'D)", "IVY (V.O.)"]);
}

#[test]
fn wherever_a_page_ends_nothing_is_stranded_or_lost() {
    let scene = "INT. SHOP - DAY\n\nIVY\n(dry)\nOne word.\nA word.\n(low)\nMy word.\nNo word.\n\nGUS\nA word.\nA word.\nA word.\nA word.\n\nWREN ^\nA word.\n\nCUT TO:\n";
    for lines in 34..=54 {
        let pages = pages(&print(&(filler(lines) + scene)));
        let last = pages[0].iter().rfind(|line| *line != "(MORE)").unwrap();
        assert!(last.ends_with(['.', ':']), "after {lines} lines a page ends on {last}");
        assert!(pages.get(1).is_none_or(|page| page[1] != "CUT TO:"), "after {lines} lines");
        assert_eq!(pages.concat().concat().matches("word").count(), 9, "after {lines} lines");
    }
}

#[test]
fn what_is_longer_than_a_page_or_a_line_is_all_printed() {
    for (script, letter, count) in [
        (format!("IVY\n{}", "zz ".repeat(1500)), 'z', 3000),
        (format!("INT. {}\n\nRain.", "Z".repeat(4000)), 'Z', 4000),
        (format!("Title: {}", "zz ".repeat(1500)), 'z', 3000),
        (format!("IVY\n({})\nHi.\n\nGUS ^\n{}", "zz ".repeat(500), "z\n".repeat(120)), 'z', 1120),
    ] {
        assert_eq!(pages(&print(&script)).concat().concat().matches(letter).count(), count);
    }
    assert_eq!(pages(&print("")).len(), 1);
}

#[test]
fn an_endless_paragraph_is_refused_by_its_line() {
    let printed = rw_paper::screenplay(&parse(&format!("Rain.\n\n{}", "z ".repeat(60_000))));
    assert!(matches!(printed, Err(rw_paper::Error::TooLong { line: 3 })));
}

#[test]
fn other_scripts_can_be_selected_whether_or_not_a_font_has_them() {
    let pdf = print("Привет. Γειά. 你好.");
    assert_eq!(pages(&pdf).concat().concat().replace(' ', ""), "Привет.Γειά.你好.");
    if std::path::Path::new("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf").exists() {
        assert!(!pdf.unprintable.contains(['П', 'Γ']), "{}", pdf.unprintable);
    }
}

#[test]
fn a_panels_words_run_on_into_the_next_cell() {
    let words = [vec![Run { text: "word ".repeat(150), style: Style::default() }]];
    let mut board = Storyboard::new("Low Tide");
    for _ in 0..4 {
        let panel = Panel { framing: "WIDE", time: "0:00", pixels: &[255; 16 * 9 * 4], size: (16, 9), words: &words };
        board.add(&panel).unwrap();
    }
    let pages = pages(&board.finish().unwrap());
    assert_eq!((pages.len(), pages.concat().concat().matches("word").count()), (2, 600));
    assert!(pages[1][1].contains("4. WIDE") && pages[1][1].contains("4. continued"), "{pages:?}");
}
