mod actions;
mod directions;
mod people;
mod properties;
mod speeches;

use rw_reading::{Beat, Reading, What};

fn read(script: &str) -> Reading {
    rw_reading::read(&rw_screenplay::parse(script))
}

/// The line on which [`in_the_shop`] puts its text.
const LINE: usize = 9;

/// Ivy and Otto are on stage. Pip and Mrs. Plum are in the script, but not yet in the scene.
fn in_the_shop(text: &str) -> Reading {
    read(&format!(
        "INT. SHOP - DAY\n\nIVY\nHere we are in the shop.\n\nOTTO\nAnd not too soon.\n\n{text}\n\nINT. HALL - DAY\n\nPIP\nHi.\n\nMRS. PLUM\nHello.\n"
    ))
}

fn events(reading: &Reading, line: usize) -> Vec<&What> {
    let all = reading.scenes.iter().flat_map(|scene| &scene.events);
    all.filter(|event| event.line == line).map(|event| &event.what).collect()
}

fn beats(reading: &Reading, line: usize) -> Vec<&Beat> {
    let events = events(reading, line).into_iter();
    events.filter_map(|what| if let What::Beat(beat) = what { Some(beat) } else { None }).collect()
}
