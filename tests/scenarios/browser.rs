//! Studio in Chromium. The stories themselves are in `tests/browser`.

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
