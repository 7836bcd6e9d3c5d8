//! Studio in Chromium. The stories themselves are in `tests/browser`.

use serde_json::json;

use crate::harness::*;

#[test]
fn a_visitor_goes_from_the_sign_in_page_to_a_playing_video() {
    tell("first-cartoon.ts", Setup::new().variable("BASE_PATH", "/app").boot());
}

#[test]
fn a_writer_loses_nothing_to_reloads_outages_or_a_second_window() {
    tell("writing.ts", Appliance::boot());
}

#[test]
fn two_people_work_on_one_show_each_as_their_role_allows() {
    tell("together.ts", Appliance::boot());
}

#[test]
fn the_cartoon_follows_the_typing_and_is_directed_on_the_timeline() {
    tell("directing.ts", Appliance::boot());
}

#[test]
fn a_person_pairs_their_own_computer_and_renders_on_it() {
    let appliance = Appliance::boot();
    assert_eq!(appliance.sign_in(OWNER).open_show().import(TINY_SCRIPT), "script");
    tell("own-computer.ts", appliance);
}

#[test]
fn the_editor_lays_out_and_merges_text_by_its_rules() {
    run_in_node("editor-rules.ts");
}

#[test]
fn an_owner_runs_the_service_from_a_phone_with_and_without_scripts() {
    let appliance = Setup::new().variable("BASE_PATH", "/app").boot();
    let (ada, ben) = (appliance.admit("ada"), appliance.admit("ben"));
    ada.share(&ada.demo(), &ben, "editor");
    tell("console.ts", appliance);
}

/// The demo with one more episode, open for its owner and for a viewer.
fn demo_with_a_viewer() -> Appliance {
    let appliance = Appliance::boot();
    let (olive, vera) = (appliance.sign_in(OWNER), appliance.member("vera"));
    let show = olive.demo();
    olive.share(&show, &vera, "viewer");
    olive.open(&show).import(SHORT_SCRIPT);
    vera.open(&show);
    appliance
}

#[test]
fn an_actor_records_takes_in_the_booth() {
    tell("booth.ts", demo_with_a_viewer());
}

#[test]
fn an_editor_makes_characters_sets_and_props() {
    tell("making.ts", demo_with_a_viewer());
}

#[test]
fn a_writer_connects_their_keys_and_works_with_claude() {
    let appliance = Appliance::boot();
    let episode =
        "Title: The Fern\n\nINT. THE MARIGOLD TEA SHOP - DAY\n\nOTTO\nIt has grown.\n\nOtto capitulates to gravity.";
    appliance.anthropic().will([
        Play::Uses(vec![
            (
                "edit_script",
                json!({ "episode": "tea", "old": "The green one.", "new": "The one with the skull on it." }),
            ),
            ("cast_character", json!({ "name": "Otto", "look": { "top": "#c0392b" } })),
        ]),
        says("Two changes:\n\n- A **worse** tin\n- A red waistcoat <img src=x onerror=alert(1)>"),
        Play::Stalls,
        says(episode),
        says(json!({ "paragraphs": [{ "line": 8, "acts": "Otto falls." }] })),
        says("OTTO\nIt has unionised."),
        says(json!({ "facts": [{ "about": "Edie", "fact": "Edie is the tea critic." }] })),
    ]);
    tell("claude.ts", appliance);
}
