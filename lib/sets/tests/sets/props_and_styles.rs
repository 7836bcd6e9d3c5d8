use rw_ink::kurbo::Rect;
use rw_ink::{Bitmap, Colour, Drawing, Item, Pen};
use rw_sets::{Prop, Style, prop_named, props};

#[test]
fn every_prop_rests_on_the_origin_and_can_be_held() {
    assert!(props().count() >= 20);
    for id in props() {
        let prop = Prop::built_in(id, 3.0).unwrap();
        let bounds = prop.drawing.bounds().unwrap();
        assert!((0.0..9.0).contains(&bounds.y1) && bounds.contains(prop.grip), "{id}: {bounds:?}");
        assert_eq!(prop_named(id), Some(id));
    }
    assert_eq!(Prop::built_in("anvil", 3.0), None);
}

#[test]
fn props_answer_to_both_languages() {
    for (words, id) in [
        ("a cup of coffee", Some("cup")),
        ("a glass of wine", Some("wineglass")),
        ("the torn page", Some("paper")),
        ("her KEYS", Some("key")),
        ("el telefono", Some("phone")),
        ("unas flores", Some("flowers")),
        ("his glasses", Some("glasses")),
        ("a cupboard", None),
    ] {
        assert_eq!(prop_named(words), id, "{words}");
    }
}

#[test]
fn styles_change_colour_and_line_weight_but_no_shape() {
    let red = Colour::hex(0xc8584c);
    let mut sample = Drawing::new();
    Pen { width: 3.0 }.cel(&mut sample, Rect::new(0.0, 0.0, 9.0, 9.0), red);
    sample.image(Bitmap::from_rgba(1, 1, vec![red.r, red.g, red.b, 255]).unwrap(), Default::default());
    assert_eq!(Style::default().apply(&sample), sample);
    let mut seen = Vec::new();
    for style in Style::ALL {
        let [Item::Stroke { width, .. }, fill, Item::Image { bitmap, .. }] = &style.apply(&sample).items[..] else {
            panic!("{style:?}")
        };
        let colour = style.colour(red);
        assert_eq!(
            (fill.bounds(), bitmap.rgba()),
            (sample.items[1].bounds(), &[colour.r, colour.g, colour.b, 255][..])
        );
        assert!(
            seen.iter().all(|(other_width, other_colour)| other_width != width && *other_colour != colour),
            "{style:?}"
        );
        seen.push((*width, colour));
    }
}
