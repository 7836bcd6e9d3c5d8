//! From a scene heading to a kind of set, a time of day and the weather.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::catalogue::{self, GENERIC, KINDS};
use crate::words::{VOCABULARY, Words};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Time {
    #[default]
    Day,
    Dusk,
    Night,
    Dawn,
}

impl Time {
    pub const ALL: [Self; 4] = [Self::Day, Self::Dusk, Self::Night, Self::Dawn];

    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Dusk => "dusk",
            Self::Night => "night",
            Self::Dawn => "dawn",
        }
    }
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weather {
    #[default]
    Clear,
    Rain,
    Snow,
}

/// Everything that decides how a built-in set is drawn.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place {
    /// One of [`kinds`](crate::kinds).
    pub kind: String,
    /// The heading less its INT or EXT and its time. It chooses the palette and the dressing.
    pub name: String,
    pub outdoors: bool,
    pub time: Time,
    pub weather: Weather,
    /// Palette entries to repaint, such as `wall` to `#c0d8e8`.
    pub colours: BTreeMap<String, String>,
}

impl Place {
    /// A kind of set as it is first drawn: unnamed, in clear weather, and from inside if it has an inside.
    pub fn of_kind(kind: &str, time: Time) -> Self {
        let outdoors = KINDS.get(kind).is_some_and(|kind| !kind.has_side(false));
        Self {
            kind: kind.into(),
            name: String::new(),
            outdoors,
            time,
            weather: Weather::Clear,
            colours: BTreeMap::new(),
        }
    }
}

/// No place has a longer name; what follows is not read.
const MAX_HEADING_CHARS: usize = 300;

/// Reads a scene heading. One that gives no time (CONTINUOUS, LATER) keeps the time and weather of the scene `before`.
pub fn place(heading: &str, before: Option<&Place>) -> Place {
    let heading: String = heading.chars().take(MAX_HEADING_CHARS).collect();
    let (outdoors, rest) = split_side(&heading);
    let (mut names, mut time, mut weather) = (Vec::new(), None, None);
    for part in parts(rest) {
        let words = Words::of(&part);
        let says_when =
            time_in(&words).is_some() || VOCABULARY.follows_on.are_in(&words) || weather_in(&part).is_some();
        let may_be_name = names.is_empty() && (outdoors.is_some() || words.0.len() > 2);
        if says_when && !may_be_name && !catalogue::names_a_place(&words) {
            time = time_in(&words).or(time);
            weather = weather_in(&part).or(weather);
        } else {
            let (name, trailing) = split_trailing_time(&part);
            time = trailing.or(time);
            names.push(name.to_uppercase());
        }
    }
    let weather = weather.or(before.filter(|_| time.is_none()).map(|before| before.weather)).unwrap_or_default();
    let time = time.or(before.map(|before| before.time)).unwrap_or_default();
    if let Some(before) = before.filter(|_| names.is_empty() && outdoors.is_none()) {
        return Place { time, weather, ..before.clone() };
    }
    let parts: Vec<_> = names.iter().map(|name| Words::of(name)).collect();
    let plain = Place::of_kind(catalogue::best_kind(&parts, outdoors).unwrap_or(GENERIC), time);
    Place { name: names.join(" - "), outdoors: outdoors.unwrap_or(plain.outdoors), weather, ..plain }
}

/// The weather that part of a heading reports: "RAIN", "NEVANDO", "THE SNOW HAS STOPPED".
fn weather_in(text: &str) -> Option<Weather> {
    let reported = |sentence: &str| {
        let words = Words::of(sentence);
        let weather = words.first_of(&VOCABULARY.weather).filter(|_| !VOCABULARY.not_weather.are_in(&words))?;
        Some(if VOCABULARY.weather_ends.are_in(&words) { Weather::Clear } else { *weather })
    };
    text.rsplit(['.', '!', '?', ';']).find_map(reported)
}

/// Takes INT, EXT and their kin off the front. `None` is a heading with neither, or with both.
fn split_side(heading: &str) -> (Option<bool>, &str) {
    let mut rest = heading.trim_start_matches(|c: char| !c.is_alphabetic());
    let mut sides = Vec::new();
    loop {
        let (word, after) = rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        match word.to_lowercase().as_str() {
            "int" | "interior" => sides.push(false),
            "ext" | "exterior" | "est" => sides.push(true),
            "i" if after.starts_with('/') => sides.push(false),
            "e" if sides == [false] && after.starts_with(['.', ' ']) => sides.push(true),
            _ => break,
        }
        rest = after.trim_start_matches(|c: char| !c.is_alphanumeric());
    }
    match sides[..] {
        [] => (None, heading),
        [outdoors] => (Some(outdoors), rest),
        _ => (None, rest),
    }
}

/// Splits at dashes, commas, brackets and full stops, but not inside "MRS. OKAFOR", "DRIVE-IN" or "3 A.M.", and drops a scene number.
fn parts(text: &str) -> Vec<String> {
    let unnumbered =
        text.trim_end().strip_suffix('#').and_then(|text| text.rsplit_once('#')).map_or(text, |(text, _)| text);
    let mut marked = String::new();
    for word in unnumbered.replace("--", " | ").split_whitespace() {
        let ends_sentence = word.strip_suffix('.').is_some_and(|stem| stem.chars().count() > 3 && !stem.contains('.'));
        let (before, after) = (word.starts_with('-'), word.ends_with('-') || ends_sentence);
        marked.extend([if before { "|" } else { " " }, word, if after { "|" } else { "" }]);
    }
    let pieces =
        marked.split(['|', '–', '—', ',', '/', '(', ')', '[', ']']).map(|part| part.trim_matches([' ', '.', '-']));
    pieces.filter(|part| !part.is_empty()).map(String::from).collect()
}

/// "KITCHEN NIGHT" and "CALLE-NOCHE": a time with no proper separator before it.
fn split_trailing_time(part: &str) -> (&str, Option<Time>) {
    let timed = part.rsplit_once([' ', '-']).and_then(|(name, last)| Some((name, time_in(&Words::of(last))?)));
    timed.map_or((part, None), |(name, time)| (name, Some(time)))
}

fn time_in(words: &Words) -> Option<Time> {
    let named = VOCABULARY.times.iter().flat_map(|(time, phrases)| phrases.find(words).map(move |span| (*time, span)));
    let outside_follows_on = |start: usize| VOCABULARY.follows_on.find(words).all(|span| !span.contains(&start));
    let named = named.filter(|(_, span)| outside_follows_on(span.start)).max_by_key(|(_, span)| (span.len(), span.end));
    clock_time(words).or(named.map(|(time, _)| time))
}

/// "3 AM", "11:30 P.M.", "6pm".
fn clock_time(words: &Words) -> Option<Time> {
    let first = words.0.iter().position(|word| word.starts_with(|c: char| c.is_ascii_digit()))?;
    let hour: u32 = words.0[first].trim_end_matches(char::is_alphabetic).parse().ok().filter(|hour| *hour <= 12)?;
    let afternoon = match words.0[first..].concat().trim_start_matches(|c: char| c.is_ascii_digit()) {
        "am" => 0,
        "pm" => 12,
        _ => return None,
    };
    Some(match hour % 12 + afternoon {
        5..=6 => Time::Dawn,
        7..=17 => Time::Day,
        18..=19 => Time::Dusk,
        _ => Time::Night,
    })
}
