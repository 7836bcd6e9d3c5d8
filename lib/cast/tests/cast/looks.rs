use kurbo::Point;
use rw_cast::{Choices, Expression, Face, Facing, Figure, Look, Mouth, Pose, Stance, View, line_up, model_sheet};
use rw_ink::{Drawing, Item};
use serde_json::json;

use crate::{choices, figure, look};

/// Every number is finite, and the top of the picture is the top that the camera is told of.
fn assert_sound(figure: &Figure, pose: &Pose, what: &str) {
    let drawing = figure.draw(pose, &View::at_scale(1.0));
    for item in &drawing.items {
        if let Item::Fill { path, transform, .. } | Item::Stroke { path, transform, .. } = item {
            assert!(path.is_finite() && transform.is_finite(), "{what}");
        }
    }
    let (bounds, head) = (drawing.bounds().unwrap(), figure.landmarks(pose).head);
    assert!(
        (bounds.y0 - head.y0).abs() < 30.0 && bounds.y1 < 25.0 && bounds.width() < 700.0,
        "{what}: {bounds:?}, head {head:?}"
    );
}

#[test]
fn every_part_draws_on_every_build() {
    for build in choices("build") {
        for (field, names) in Look::choices() {
            for name in names {
                let figure = figure(json!({"build": build, field: name}));
                assert_sound(&figure, &figure.stance(Stance::Relaxed), &format!("{name} on {build}"));
                if field == "outfit" {
                    assert_sound(
                        &figure,
                        &figure.seated(Stance::Crossed, 176.0),
                        &format!("{name} on {build}, seated"),
                    );
                }
            }
        }
    }
}

#[test]
fn no_hair_pokes_through_a_cap() {
    let height = |hair| figure(json!({"hat": "cap", "hair": hair})).measures().height;
    for hair in choices("hair") {
        assert!((height(hair) - height("none")).abs() < 2.0, "{hair}");
    }
}

#[test]
fn every_expression_and_mouth_is_its_own_picture() {
    for head in ["oval", "robot", "cat"] {
        let figure = figure(json!({"head": head}));
        let mouths = Mouth::ALL.map(|mouth| Face { mouth, smile: -1.0, ..Face::default() });
        let faces = Expression::ALL.map(Expression::face).into_iter().chain(mouths);
        let drawings: Vec<Drawing> = faces
            .map(|face| figure.draw(&figure.stance(Stance::Relaxed).feeling(&face), &View::at_scale(1.0)))
            .collect();
        assert!((0..drawings.len()).all(|i| !drawings[..i].contains(&drawings[i])), "{head}");
    }
}

#[test]
fn a_blink_changes_only_the_eyes() {
    let figure = figure(json!({}));
    let open = figure.stance(Stance::Relaxed);
    let [before, after] =
        [open, open.feeling(&Face { lid: 1.0, ..open.face })].map(|pose| figure.draw(&pose, &View::at_scale(1.0)));
    let changed: Vec<_> =
        after.items.iter().filter(|item| !before.items.contains(item)).filter_map(Item::bounds).collect();
    assert!(
        !changed.is_empty()
            && changed.iter().all(|bounds| bounds.center().distance(figure.landmarks(&open).eyes) < 50.0)
    );
}

#[test]
fn a_prop_is_drawn_at_the_grip_whichever_way_its_holder_faces() {
    let (figure, colour) = (figure(json!({})), rw_ink::Colour::hex(0x123456));
    let mut prop = Drawing::new();
    prop.fill(kurbo::Rect::new(-5.0, -5.0, 5.0, 5.0), colour);
    let pose = figure.carrying(&figure.stance(Stance::Easy), 1.0);
    for facing in [Facing::Left, Facing::Right] {
        let drawing = figure.draw(&pose, &View { scale: 1.0, facing, held: Some(&prop) });
        let held =
            drawing.items.iter().find(|item| matches!(item, Item::Fill { paint, .. } if *paint == colour.into()));
        let grip = figure.landmarks(&pose).grip;
        assert!(held.unwrap().bounds().unwrap().center().distance(Point::new(grip.x * facing.sign(), grip.y)) < 0.01);
    }
}

#[test]
fn a_document_may_say_little_and_survives_both_encodings() {
    let look = Look::from_json("\u{feff}{\"hair\": \" Bob\", \"top\": \"#F80\"}\r\n").unwrap();
    assert_eq!((look.top.to_string().as_str(), &look.build), ("#ff8800", &Look::default().build));
    assert_eq!(Look::from_json(&serde_json::to_string(&look).unwrap()).unwrap(), look);
    assert_eq!(postcard::from_bytes::<Look>(&postcard::to_stdvec(&look).unwrap()).unwrap(), look);
}

#[test]
fn a_mistake_is_reported_with_its_field() {
    let mistakes = [
        (r#"{"hat": "mitre"}"#, "hat: there is no \"mitre\"; choose from beanie,"),
        (r#"{"hairColour": "red"}"#, "hairColour: \"red\" is not a colour"),
        (r#"{"eyeSize": 40}"#, "eyeSize: 40 is not between 0.7 and 1.2"),
        (r#"{"height": "tall"}"#, "height: invalid type"),
        (r#"{"hare": "bob"}"#, "unknown field `hare`"),
    ];
    for (document, message) in mistakes {
        let error = Look::from_json(document).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        let error = serde_json::from_str::<Choices>(document).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert!(Look { height: f64::NAN, ..Look::default() }.check().is_err());
}

#[test]
fn sheets_keep_to_their_pages() {
    let wizard = look(json!({"build": "tall", "hat": "wizard", "height": 1.2}));
    let cat = look(json!({"build": "broad", "head": "cat", "hair": "none"}));
    let crowd: Vec<_> = (0..13).map(|i| ("A name far too long to fit under anybody", [&wizard, &cat][i % 2])).collect();
    for sheet in [model_sheet("Merlin", &wizard), model_sheet("", &cat), line_up(&crowd), line_up(&[])] {
        let sheet = sheet.unwrap();
        assert_eq!(sheet.drawing.bounds(), Some(kurbo::Rect::new(0.0, 0.0, sheet.width.into(), sheet.height.into())));
    }
}

#[test]
fn a_choice_changes_only_what_it_names() {
    let cast = look(json!({"build": "round", "hair": "bald", "glasses": "round"}));
    let choices: Choices = serde_json::from_value(json!({"hat": "cap", "glasses": null})).unwrap();
    assert_eq!(cast.with(&choices), look(json!({"build": "round", "hair": "bald", "hat": "cap"})));
}

#[test]
fn the_manual_lists_every_part() {
    let manual = include_str!("../../../../docs/cast.md");
    for (field, names) in Look::choices() {
        let row = manual.lines().find(|line| line.starts_with(&format!("| `{field}` |"))).unwrap();
        let mut listed: Vec<_> = row.split('`').skip(3).step_by(2).filter(|name| *name != "null").collect();
        listed.sort_unstable();
        assert_eq!(listed, names, "{field}");
    }
}
