use crate::outline;
use rw_screenplay::{Slip, parse, typed_lines};

#[track_caller]
fn reads(source: &str, expected: &[&str]) {
    assert_eq!(outline(&parse(source)), expected);
}

fn slips(source: &str) -> Vec<(usize, Slip)> {
    parse(source).warnings.iter().map(|warning| (warning.line, warning.slip)).collect()
}

#[test]
fn headings_come_in_any_case_forced_and_numbered() {
    reads(
        "ext. quay - dusk\n\nINT./EXT. VAN - DAY #12A#\n\ni/e barge",
        &["scene ext. quay - dusk", "scene INT./EXT. VAN - DAY №12A", "scene i/e barge"],
    );
    reads(
        ".UNDER THE BED (1987) #IV-1#\n\n.ДВОР\n\n**INT. LIFT - DAY**",
        &["scene UNDER THE BED (1987) №IV-1", "scene ДВОР", "scene INT. LIFT - DAY"],
    );
    reads("INT. ROOM #9 - DAY", &["scene INT. ROOM #9 - DAY"]);
}

#[test]
fn words_that_only_start_like_headings_are_action() {
    reads(
        "...or not.\n\nInterest wanes.\n\nEstelle waves.\n\n. a dot",
        &["action ...or not.", "action Interest wanes.", "action Estelle waves.", "action . a dot"],
    );
}

#[test]
fn a_name_may_be_in_any_cased_script_and_hold_punctuation() {
    for name in ["INÉS", "SØREN", "ΝΙΚΟΣ", "БОРЯ", "SGT. O'HARE", "HALF-BAKED CLOWN", "GOAT #2", "R2", "STRAUß"]
    {
        reads(&format!("{name}\nHello."), &[&format!("{name}: Hello.")]);
    }
    reads("@McGee\nHi.\n\n@太郎\nやあ。", &["McGee: Hi.", "太郎: やあ。"]);
    reads("42\nHello.\n\nWren\nHello.", &["action 42 / Hello.", "action Wren / Hello."]);
}

#[test]
fn extensions_are_not_part_of_the_name() {
    let screenplay = parse("WREN (on the radio) (CONT’D)\nOver.");
    let speech = screenplay.speeches().next().unwrap();
    assert_eq!(
        (speech.character.as_str(), &speech.extensions),
        ("WREN", &vec!["on the radio".to_owned(), "CONT’D".to_owned()])
    );
}

#[test]
fn a_caret_pairs_a_speech_only_with_a_speech() {
    reads("WREN\nLeft!\n\nGUS (O.S.)^\nRight!", &["WREN: Left!", "with GUS (O.S.): Right!"]);
    reads("A fork.\n\nGUS ^\nRight!", &["action A fork.", "GUS: Right!"]);
}

#[test]
fn everything_under_a_cue_is_its_speech() {
    reads(
        "WREN\nSTOP\nRIGHT THERE\n(lower)\n~la la\n#1 fan",
        &["WREN: STOP / RIGHT THERE / <lower> / ♪la la / #1 fan"],
    );
    reads("WREN\n(looking under\nthe mat)\n(a) or (b)", &["WREN: <looking under the mat> / (a) or (b)"]);
    reads("\t\tWREN\n\t(dry)\n\tQuite.\n\n\t\t\tCUT TO:", &["WREN: <dry> / Quite.", "transition CUT TO:"]);
}

#[test]
fn two_spaces_keep_a_speech_going_unless_another_clearly_starts() {
    reads("WREN\nOne.\n  \nTwo.\n \nShe sits.", &["WREN: One. /  / Two.", "action She sits."]);
    reads("WREN\nOne.\n  \nGUS\nTwo.\n  \nINT. VAN - DAY", &["WREN: One.", "GUS: Two.", "scene INT. VAN - DAY"]);
}

#[test]
fn marks_force_each_kind() {
    reads("!BOOM\nSoot.\n\n!EXT. IS ON THE SIGN", &["action BOOM / Soot.", "action EXT. IS ON THE SIGN"]);
    reads(
        "> Iris out.\n\n> THE <\n>END<\n\n~Hey\n~ho",
        &["transition Iris out.", "centred THE / END", "lyrics Hey / ho"],
    );
    reads(
        "## Part two\n= They row.\n\n====\n\nWIPE TO: ",
        &["section 2 Part two", "synopsis They row.", "page", "action WIPE TO:"],
    );
}

#[test]
fn a_fade_is_never_a_speaker() {
    reads(
        "FADE IN:\nINT. VAN - DAY\n\nCUT TO:\nEXT. VAN - DAY",
        &["action FADE IN:", "scene INT. VAN - DAY", "transition CUT TO:", "scene EXT. VAN - DAY"],
    );
}

#[test]
fn emphasis_nests_and_lone_or_escaped_marks_stay() {
    reads("*a* **b** ***c*** _d *e*_", &["action {i a} {b b} {bi c} {u d }{iu e}"]);
    reads(
        r"2 * 3, *82 and *67, \*so\*, a\_b\_c, C:\dos, s****",
        &[r"action 2 * 3, *82 and *67, *so*, a_b_c, C:\dos, s****"],
    );
    reads("*open\nshut*", &["action *open / shut*"]);
}

#[test]
fn notes_leave_the_text_and_keep_their_place() {
    let source = "[[one\nTWO\n  \nthree]]\n\nWREN [[a]]\n[[b]]\nUp[[c,\nd]] here.";
    reads(source, &["WREN: Up here."]);
    let notes = parse(source).notes;
    assert_eq!(
        notes.iter().map(|note| (note.text.as_str(), note.span.line)).collect::<Vec<_>>(),
        [("one TWO three", 1), ("a", 6), ("b", 7), ("c, d", 8)]
    );
    assert_eq!(&source[notes[2].span.start..notes[2].span.end], "[[b]]");
}

#[test]
fn a_boneyard_hides_whole_scenes_and_lines_still_count() {
    let source = "WREN\nGo /* now */ on.\n/*\nINT. CUT - DAY\n\nGUS\n[[No.]]\n*/\nEXT. KEPT - DAY";
    reads(source, &["WREN: Go  on.", "scene EXT. KEPT - DAY"]);
    assert_eq!((parse(source).elements[1].span.line, parse(source).notes.len()), (9, 0));
}

#[test]
fn likely_slips_are_kept_as_text_and_warned_of() {
    reads("A [[b\n\nc]] /* d", &["action A [[b", "action c]] /* d"]);
    assert_eq!(slips("A [[b\n\nc]] /* d"), [(1, Slip::UnclosedNote), (3, Slip::UnclosedBoneyard)]);
    assert_eq!(
        slips("INT. VAN - DAY\nWren drives.\n\nShe parks.\nEXT. VAN - DAY"),
        [(1, Slip::CrowdedHeading), (5, Slip::CrowdedHeading)]
    );
}

#[test]
fn a_title_page_is_told_from_an_opening_line() {
    let screenplay = parse("\nTITLE:\n\t_Low Tide_\n   Part: Two\nAuthors: A & B\n\nMud.");
    assert_eq!(
        (screenplay.title().unwrap(), screenplay.title_field("author").unwrap()),
        ("Low Tide Part: Two".into(), "A & B".into())
    );
    assert_eq!(outline(&screenplay), ["action Mud."]);
    assert_eq!(parse("Título: Bajamar").title().unwrap(), "Bajamar");
    reads("SUPER: Leith, 1910", &["action SUPER: Leith, 1910"]);
    reads("Title: Low Tide\nINT. VAN - DAY: LATER", &["scene INT. VAN - DAY: LATER"]);
}

#[test]
fn spans_point_at_what_was_typed() {
    let source = "Title: É\r\n\r\nINT. VAN - DAY\r\n\r\nINÉS\r\nSí.\r\n";
    let spans: Vec<_> = parse(source)
        .elements
        .iter()
        .map(|element| (element.span.line, &source[element.span.start..element.span.end]))
        .collect();
    assert_eq!(spans, [(3, "INT. VAN - DAY"), (5, "INÉS\r\nSí.")]);
}

#[test]
fn a_script_pasted_from_a_terminal_reads_as_it_would_without_its_colours() {
    let clean = "INT. VAN - DAY\n\nWREN (O.S.)\nLeft[[ wide ]], 31m on! [[a\n\nb]]";
    let pasted = "\x1b[1mINT. VAN - DAY\x1b[m\n\x1b[0m\n\x1b[1;38:5:208mWREN\x1b[0m (O.S.)\n\
        Left[[\x1b[2m wide \x1b[0m]], 31m on! [[a\n\x1b[0m\nb]]";
    reads(pasted, &["scene INT. VAN - DAY", "WREN (O.S.): Left, 31m on! [[a", "action b]]"]);
    assert_eq!(outline(&parse(pasted)), outline(&parse(clean)));
    assert_eq!(parse(pasted).notes[0].text, "wide");
    assert!(typed_lines(pasted).eq(clean.lines()));
    reads("\x1b[12 more", &["action [12 more"]);
}

#[test]
fn typed_lines_are_counted_as_spans_are() {
    let source = "One.\r\rTwo.\r\r\nThree.\n\r\nFour.";
    let lines: Vec<_> = typed_lines(source).collect();
    let found: Vec<_> = parse(source).elements.iter().map(|element| &lines[element.span.line - 1]).collect();
    assert_eq!(found, ["One.", "Two.", "Three.", "Four."]);
}
