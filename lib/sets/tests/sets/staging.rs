use std::collections::BTreeSet;

use rw_ink::kurbo::Affine;
use rw_ink::{Drawing, Item};
use rw_sets::{ACTOR_SCALE, BLEED, Place, STAGE, Set, Time, Weather, kinds, place, thing_name};

const TONES: &str = "room kitchen office crowd hall machine car street birds crickets waves wind rain";

pub fn flattened(set: &Set) -> Drawing {
    let mut all = Drawing::new();
    let layers = [&set.far, &set.back, &set.middle]
        .into_iter()
        .chain(set.pieces.iter().map(|piece| &piece.drawing))
        .map(|flat| &**flat);
    layers.chain([&set.wash, &set.front]).for_each(|layer| all.append(layer));
    all
}

/// Each kind, then the other side of those with two, then every dressing.
fn every_place() -> Vec<Place> {
    let others = [
        "EXT. NOWHERE",
        "EXT. CASTLE",
        "EXT. SPACESHIP",
        "EXT. CAFE",
        "EXT. BAKERY",
        "EXT. HOUSE",
        "EXT. CAMPSITE",
        "EXT. PIRATE SHIP",
    ];
    let dressed =
        ["INT. BAKERY KITCHEN", "INT. NURSERY", "INT. SCHOOL CORRIDOR", "INT. CAMPER", "INT. TAXI", "INT. POLICE CAR"];
    kinds()
        .map(|kind| Place::of_kind(kind, Time::Day))
        .chain(others.into_iter().chain(dressed).map(|heading| place(heading, None)))
        .collect()
}

fn assert_playable(set: &Set, place: &Place) {
    let stage = &set.stage;
    assert_eq!(stage.marks.len(), 8, "{place:?}");
    for (index, mark) in stage.marks.iter().enumerate() {
        assert!((stage.walk.0..=stage.walk.1).contains(&mark.x) && STAGE.contains(*mark), "{place:?}");
        assert!(stage.marks[..index].iter().all(|other| other.distance(*mark) > 170.0), "{place:?}");
    }
    assert!(stage.seats.len() >= 2 && !stage.surfaces.is_empty(), "{place:?}");
    for (index, seat) in stage.seats.iter().enumerate() {
        assert!(
            (seat.height - 176.0 * ACTOR_SCALE).abs() < 1.0 && (stage.floor - 70.0..=stage.floor).contains(&seat.at.y),
            "{seat:?} in {place:?}"
        );
        assert!(
            stage.seats[..index].iter().all(|other| (other.at.x - seat.at.x).abs() > 250.0),
            "{seat:?} in {place:?}"
        );
        let cushion = seat.at - (0.0, seat.height - 10.0);
        let supported =
            |piece: &rw_sets::Piece| piece.floor < seat.at.y && piece.drawing.bounds().unwrap().contains(cushion);
        assert!(set.pieces.iter().any(supported), "{seat:?} in {place:?}");
    }
    for surface in &stage.surfaces {
        assert!(
            STAGE.contains(surface.at) && set.pieces.iter().any(|piece| piece.floor == surface.floor),
            "{surface:?} in {place:?}"
        );
    }
    assert_eq!(stage.exits.iter().filter(|exit| !STAGE.contains(exit.at)).count(), 2, "{place:?}");
    for opening in stage.exits.iter().filter_map(|exit| Some(exit.doorway?.opening)) {
        assert!(
            STAGE.contains_rect(opening) && opening.height() > 450.0 && opening.y1 < stage.floor,
            "{opening:?} in {place:?}"
        );
    }
    for thing in &stage.things {
        assert_eq!(thing_name(&thing.name), Some(thing.name.as_str()), "{place:?}");
    }
    assert!(TONES.split(' ').any(|tone| tone == set.tone), "{place:?}");
}

#[test]
fn every_set_can_be_played_in_at_every_time() {
    assert!(kinds().count() > 22);
    for place in every_place() {
        let sets = Time::ALL.map(|time| {
            Set::build(&Place { time, ..place.clone() }).unwrap_or_else(|error| panic!("{place:?}: {error}"))
        });
        for (index, set) in sets.iter().enumerate() {
            assert_playable(set, &place);
            assert_eq!(set.stage.seats, sets[0].stage.seats, "{place:?}");
            assert!(sets[..index].iter().all(|other| flattened(other) != flattened(set)), "{place:?}");
        }
        assert!(sets[0].light.rim.is_none() && sets[2].light.rim.is_some(), "{place:?}");
    }
}

#[test]
fn every_set_is_painted_to_the_bleed_in_every_weather() {
    for (place, weather) in
        every_place().into_iter().flat_map(|place| [(place.clone(), Weather::Rain), (place, Weather::Snow)])
    {
        let set = Set::build(&Place { weather, ..place.clone() }).unwrap_or_else(|error| panic!("{place:?}: {error}"));
        let whole = Affine::scale(0.05) * Affine::translate(-BLEED.origin().to_vec2());
        let pixels = flattened(&set).transformed(whole).rasterise(116, 64);
        assert!(pixels.rgba().chunks(4).all(|pixel| pixel[3] > 180), "{place:?} has a hole");
    }
}

#[test]
fn a_name_picks_one_look_and_other_names_pick_others() {
    let build = |name: &str| Set::build(&place(&format!("INT. {name} KITCHEN - DAY"), None)).unwrap();
    assert_eq!(build("OTTO'S"), build("otto’s"));
    let sets = ["OTTO'S", "MINA'S", "PIP'S", "HOTEL", "FARM", "TINY", "JUN'S", "EDIE'S"].map(build);
    assert!(sets.iter().map(|set| set.colours[0].to_string()).collect::<BTreeSet<_>>().len() > 1);
    assert_eq!(sets.iter().map(|set| set.stage.exits[0].at.x < 960.0).collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn things_answer_to_both_languages() {
    let street = Set::build(&Place::of_kind("street", Time::Night)).unwrap().stage;
    assert_eq!(street.thing("a lamp post").unwrap().name, "lamp");
    assert_eq!(street.thing("la farola"), street.thing("the streetlight"));
    assert_eq!(street.thing("the fridge"), None);
}

#[test]
fn weather_moves_with_the_frame_and_stays_outside() {
    for weather in [Weather::Rain, Weather::Snow] {
        let build = |kind| Set::build(&Place { weather, ..Place::of_kind(kind, Time::Day) }).unwrap();
        let (park, cafe) = (build("park"), build("cafe"));
        assert_eq!(park.weather(7), park.weather(7));
        assert_ne!(park.weather(7), park.weather(8));
        assert!(park.weather(u32::MAX).bounds().unwrap().contains_rect(STAGE));
        let window = cafe.stage.thing("window").unwrap().at;
        assert!((0..50).all(|frame| {
            cafe.weather(frame)
                .items
                .iter()
                .filter_map(Item::bounds)
                .all(|b| b.x0 > window.x - 250.0 && b.x1 < window.x + 250.0)
        }));
        assert_eq!((cafe.weather(0).items.len(), cafe.tone.as_str()), (2, "crowd"));
    }
    assert!(Set::build(&Place::of_kind("park", Time::Day)).unwrap().weather(0).is_empty());
}

#[test]
fn an_unknown_kind_is_refused_with_the_known_ones() {
    let refusal = Set::build(&Place::of_kind("moon", Time::Day)).unwrap_err().to_string();
    assert!(refusal.contains("\"moon\"") && refusal.contains("kitchen"), "{refusal}");
}

#[test]
fn a_bed_has_furniture_under_all_of_whoever_lies_on_it() {
    for heading in ["INT. BEDROOM", "INT. PIP'S ROOM", "INT. WARD", "INT. LOUNGE"] {
        let set = Set::build(&place(heading, None)).unwrap();
        let [bed] = &set.stage.beds[..] else { panic!("{heading} has no bed") };
        let holds = |piece: &rw_sets::Piece| {
            [-250.0, 250.0].iter().all(|x| piece.drawing.bounds().unwrap().contains(bed.at + (*x, -bed.height)))
        };
        assert!(set.pieces.iter().any(|piece| piece.floor < bed.at.y && holds(piece)), "{heading}");
    }
}
