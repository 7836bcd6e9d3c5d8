use rw_cast::{Action, Expression};
use rw_engine::{Act, Camera, Chunk, LabelKind, Opening, Player, Posture, Script, Shot, Show, check};

use crate::write;

const TALK: &str = "INT. CORRIDOR - DAY\n\nIVY\nIs the report ready?\n\nROY\nIt is very nearly begun.\n\nIVY\nI shall wait here, then.\n";

fn shots(text: &str) -> Vec<Shot> {
    crate::shots(&Show::default(), &Script::new("", text))
}

fn acts(shots: &[Shot]) -> impl Iterator<Item = &Act> {
    shots.iter().flat_map(|shot| &shot.actors).flat_map(|actor| &actor.cues).map(|cue| &cue.act)
}

#[test]
fn check_gives_the_documented_json() {
    let script = Script::new(
        "",
        "Title: Wet Paint\n\nEXT. PARK - DAY\n\nIVY sits.\n\nIVY\n(cross)\nMind the\nbench.\n\nThe economy collapses.\n",
    );
    let json = serde_json::to_value(check(&Show::default(), &script)).unwrap();
    assert_eq!((&json["title"], &json["scenes"][0]), (&"Wet Paint".into(), &"EXT. PARK - DAY".into()));
    assert_eq!(json["lines"], serde_json::json!([{"character": "IVY", "text": "Mind the bench."}]));
    assert_eq!((&json["places"][0]["set"], &json["places"][0]["time"]), (&"park".into(), &"day".into()));
    assert_eq!(json["beats"], serde_json::json!([{"line": 5, "who": "IVY", "does": "sit"}]));
    assert_eq!(json["problems"][0]["line"], 12);
}

#[test]
fn every_verb_changes_the_picture() {
    let verbs = "exits,walks to the window,runs to the window,sits,turns away,looks up,points at Roy,waves,nods,shakes her head,shrugs,\
                 laughs,cries,jumps,falls,picks up a book,gives Roy a key,puts down a cup,drinks,hugs Roy,dances,falls asleep,\
                 kneels,types,signs the contract,shakes her fist,slaps Roy";
    let mut seen = vec![shots(TALK)];
    for verb in verbs.split(',') {
        let plan = shots(&format!("{TALK}\nIvy {verb}.\n"));
        assert!(
            plan.iter().all(|shot| shot.labels.iter().all(|label| label.kind != LabelKind::Caption)),
            "{verb} is only captioned"
        );
        assert!(acts(&plan).count() > acts(&seen[0]).count() && !seen.contains(&plan), "{verb}");
        seen.push(plan);
    }
}

#[test]
fn a_scene_opens_wide_moves_in_and_goes_wide_for_an_entrance() {
    let plan = shots(&format!("{TALK}\nMAX enters.\n"));
    let sizes: Vec<(f64, usize)> = plan.iter().map(|shot| (shot.camera.zoom, shot.actors.len())).collect();
    let [(opening, 2), (pair, 2), (single, 1), (entrance, 3), _credits] = sizes[..] else { panic!("{sizes:?}") };
    assert!(opening == 1.0 && pair > 1.5 && single > pair && entrance == 1.0, "{sizes:?}");
}

#[test]
fn a_voice_over_moves_no_lips_and_dual_dialogue_moves_two_pairs_at_once() {
    assert!(
        !acts(&shots("INT. OFFICE - DAY\n\nIVY waits.\n\nIVY (V.O.)\nIt was a Tuesday.\n"))
            .any(|act| matches!(act, Act::Say(_)))
    );
    let plan = shots("INT. OFFICE - DAY\n\nIVY\nAfter you.\n\nROY ^\nNo, after you.\n");
    let starts: Vec<f64> = plan[1]
        .actors
        .iter()
        .flat_map(|actor| &actor.cues)
        .filter(|cue| matches!(cue.act, Act::Say(_)))
        .map(|cue| cue.at)
        .collect();
    assert!(starts.len() == 2 && starts[0] == starts[1], "{starts:?}");
}

#[test]
fn action_that_cannot_be_staged_is_captioned() {
    let plan = shots(&format!("{TALK}\nThe economy collapses.\n"));
    assert!(
        plan.iter()
            .flat_map(|shot| &shot.labels)
            .any(|label| label.kind == LabelKind::Caption && label.text == "The economy collapses.")
    );
}

#[test]
fn transitions_title_and_credits_frame_the_story() {
    let plan = shots(&format!(
        "Title: Deadline\n\n{TALK}\nDISSOLVE TO:\n\nEXT. PARK - DAY\n\nIvy waves.\n\nFADE OUT.\n\nINT. BAR - NIGHT\n\nRoy nods.\n"
    ));
    let labelled = |shot: &Shot, text: &str| shot.labels.iter().any(|label| label.text == text);
    assert!(
        labelled(&plan[0], "Deadline")
            && ["The End", "Ivy", "Roy"].iter().all(|text| labelled(&plan[plan.len() - 1], text))
    );
    let first_in = |kind: &str| {
        plan.iter().position(|shot| shot.scenery.as_ref().is_some_and(|scenery| scenery.place.kind == kind)).unwrap()
    };
    assert!(matches!(plan[first_in("park")].opening, Opening::Dissolve(_)));
    assert!(plan[first_in("bar") - 1].fades_out && plan[first_in("bar")].opening == Opening::FadeIn);
}

#[test]
fn a_camera_note_has_the_last_word() {
    let plan = shots(&TALK.replace("ROY\n", "[[close on Ivy]]\n\nROY\n"));
    let (ivy, close) = (&plan[0].actors[0], &plan[2]);
    assert!(close.camera.zoom > 2.5 && close.actors.len() == 1 && close.actors[0].look == ivy.look);
}

#[test]
fn overrides_follow_their_lines_through_edits_and_speak_up_when_lost() {
    let folder = tempfile::tempdir().unwrap();
    let overrides = r#"{"lines": [{"character": "Ivy", "says": "I shall wait", "framing": "wide", "mood": "angry", "pause": 4}],
                        "marks": [{"scene": "int. corridor", "character": "ROY", "across": 0.1}]}"#;
    write(folder.path(), "talk.overrides.json", overrides);
    let read = |text: &str| {
        write(folder.path(), "talk.fountain", text);
        Script::read(&folder.path().join("talk.fountain")).unwrap()
    };
    for text in [TALK.into(), format!("EXT. PARK - DAY\n\nROY\nI am late.\n\n{TALK}")] {
        let plan = crate::shots(&Show::default(), &read(&text));
        let last = &plan[plan.len() - 2];
        assert_eq!(last.camera, Camera::WIDE);
        let cues = || last.actors.iter().flat_map(|actor| &actor.cues);
        assert!(cues().any(|cue| matches!(cue.act, Act::Feel(Expression::Angry, _))));
        assert!(cues().any(|cue| matches!(cue.act, Act::Say(_)) && cue.at > 4.0));
        assert!(last.actors.iter().any(|actor| (actor.start.at.x - 192.0).abs() < 5.0));
    }
    let problems = check(&Show::default(), &read(&TALK.replace("I shall wait", "I will stay"))).problems;
    assert!(problems.len() == 1 && problems[0].message.contains("“I shall wait”"), "{problems:?}");
}

#[test]
fn a_ninth_person_is_heard_and_the_writer_is_told() {
    let crowd: String = ["ADA", "BEN", "CAL", "DOT", "EVE", "FAY", "GUS", "HAL", "IDA"]
        .map(|name| format!("{name}\nHere.\n\n"))
        .concat();
    let script = Script::new("", format!("EXT. PARK - DAY\n\n{crowd}"));
    assert!(
        check(&Show::default(), &script)
            .problems
            .iter()
            .all(|problem| problem.message.contains("IDA is heard but not seen"))
    );
    assert!(!check(&Show::default(), &script).problems.is_empty());
    assert_eq!(shots(&script.text)[0].actors.len(), 8);
}

#[test]
fn a_plan_sent_elsewhere_gives_the_same_frames_in_any_order() {
    let show = Show::default();
    let chunk = rw_engine::plan(&show, &Script::new("", TALK)).remove(1);
    let copy: Chunk = serde_json::from_str(&serde_json::to_string(&chunk).unwrap()).unwrap();
    let (here, there) =
        (Player::new(&chunk.shots[0], show.uploads()).unwrap(), Player::new(&copy.shots[0], show.uploads()).unwrap());
    let (early, late) = (here.pose(3), here.pose(30));
    assert!(there.pose(30) == late && there.pose(3) == early && early != late);
}

#[test]
fn a_mood_outlasts_its_line_and_then_passes() {
    let talk = "INT. CORRIDOR - DAY\n\nIVY\n(angry)\nYou moved my desk again.\n\n".to_owned()
        + &"ROY\nIt was in the lift.\n\nIVY\nThat is where I keep it.\n\n".repeat(2);
    let plan = shots(&talk);
    let ivy = &plan[0].actors[0].look;
    let mut moods = Vec::new();
    for actor in plan.iter().flat_map(|shot| &shot.actors).filter(|actor| actor.look == *ivy) {
        let mut state = actor.start.clone();
        for cue in &actor.cues {
            state.apply(&cue.act);
            moods.extend(matches!(cue.act, Act::Say(_)).then_some(state.mood));
        }
    }
    assert_eq!(moods, [Expression::Angry, Expression::Angry, Expression::Neutral]);
}

#[test]
fn a_sleeper_is_found_in_bed_and_stays_there_to_talk() {
    let plan = shots("INT. BEDROOM - NIGHT\n\nSAM sleeps in bed.\n\nSAM\nWho is there?\n");
    let sam = &plan[0].actors[0].start;
    assert!(sam.asleep && matches!(sam.posture, Posture::Lying(height) if height > 0.0), "{sam:?}");
    assert!(acts(&plan).any(|act| *act == Act::Sleep(false)) && !acts(&plan).any(|act| matches!(act, Act::Take(_))));
}

#[test]
fn a_crowd_makes_way_for_a_hug() {
    let crowd =
        "EXT. DESERT - DAY\n\nADA, BEN, CAL, DOT, EVE, FAY, GUS and HAL wait.\n\nADA\nCome here.\n\nAda hugs Hal.\n";
    let plan = shots(crowd);
    assert!(plan[0].actors.len() == 8 && plan[0].camera.zoom < 1.0);
    let reaches: Vec<f64> = acts(&plan)
        .filter_map(|act| match act {
            Act::Do(Action::Hug { partner }) => Some(partner.x),
            _ => None,
        })
        .collect();
    // In figure units, of which a head is 200 wide.
    assert!(reaches.len() == 2 && reaches.iter().all(|reach| (0.0..480.0).contains(reach)), "{reaches:?}");
}

#[test]
fn a_sleeper_sits_up_to_take_a_call() {
    let plan = shots("INT. BEDROOM - DAY\n\nSAM sleeps in bed.\n\nSam grabs the phone.\n\nIVY (V.O.)\nYou are late.\n");
    let sam = &plan[plan.len() - 2].actors[0].start;
    assert!(sam.phoning && !sam.asleep && matches!(sam.posture, Posture::SatUp(_)), "{sam:?}");
}

#[test]
fn someone_who_has_fallen_is_helped_up() {
    let plan = shots(&format!("{TALK}\nRoy falls. Ivy kneels beside him. She helps him up.\n"));
    let takes = acts(&plan).filter_map(|act| if let Act::Take(posture) = act { Some(*posture) } else { None });
    let count = |wanted| acts(&plan).filter(|act| **act == Act::Take(wanted)).count();
    let counts = [Posture::Down, Posture::Crouched, Posture::Standing].map(count);
    assert_eq!(counts, [1, 1, 2], "{:?}", takes.collect::<Vec<_>>());
}

#[test]
fn what_can_be_acted_of_a_captioned_line_is_acted_under_its_caption() {
    let plan = shots(&format!("{TALK}\nMAX (40s, tall) enters and audits the carpet.\n"));
    let shot = &plan[plan.len() - 2];
    let [caption] = &shot.labels[..] else { panic!("{:?}", shot.labels) };
    let appears = shot.actors[2].cues.iter().find(|cue| cue.act == Act::Appear).unwrap();
    assert_eq!(caption.text, "MAX enters and audits the carpet.");
    assert!(caption.during.as_ref().unwrap().contains(&appears.at));
}

#[test]
fn those_who_come_in_together_stop_short_of_the_one_they_find() {
    let plan = shots(
        "EXT. BEACH - DAY\n\nIVY waits.\n\nROY and MAX rush in.\n\nIVY\nYou are late.\n\n[[wide]]\n\nROY\nYes.\n",
    );
    let mut places: Vec<_> = plan[plan.len() - 2].actors.iter().map(|actor| actor.start.at.x).collect();
    let ivy = places.remove(0);
    assert!(places.len() == 2 && places.iter().all(|x| *x < ivy), "{places:?} and {ivy}");
}

#[test]
fn a_fire_flickers_and_a_parked_car_goes_nowhere() {
    let moves = |heading: &str| {
        let shot = Shot { push: 1.0, ..shots(heading).remove(0) };
        let player = Player::new(&shot, Show::default().uploads()).unwrap();
        let (before, after) = (player.pose(0).backdrop, player.pose(6).backdrop);
        before.items.iter().zip(&after.items).filter(|(before, after)| before != after).count()
    };
    assert!(moves("INT. LIVING ROOM - NIGHT\n") > 0);
    assert!(moves("INT. CAR - DAY\n") > 3 * moves("INT. CAR - PARKED - DAY\n"));
}
