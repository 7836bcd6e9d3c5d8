//! What a show has to work with, for a person to choose from: its characters and places, and everything that is built in.

use std::collections::BTreeMap;

use rw_cast::Look;
use rw_ink::Colour;
use rw_reading::{Reading, What, Who};
use rw_sets::{Place, SetDocument, Style, Time};
use rw_voice::{Effect, Gender, Room, Voice, VoiceName};
use serde::Serialize;

use crate::cloud::CloudVoice;
use crate::direct::casting::{recast, regulars, roles, title_case};
use crate::{CharacterDocument, Show};

/// Past this many from its scripts, a show's characters or places are not listed.
const MAX_FOUND: usize = 300;

#[derive(Serialize)]
pub struct Catalogue {
    /// For each field of a look that names a part, the choices.
    parts: BTreeMap<&'static str, Vec<&'static str>>,
    /// The heads that are not people's.
    creatures: Vec<&'static str>,
    voices: Vec<CatalogueVoice>,
    sets: Vec<&'static str>,
    props: Vec<&'static str>,
    effects: Vec<Effect>,
    rooms: Vec<Room>,
    styles: Vec<Style>,
}

#[derive(Serialize)]
struct CatalogueVoice {
    name: VoiceName,
    gender: Gender,
}

pub fn catalogue() -> Catalogue {
    let parts: BTreeMap<_, _> = Look::choices().into_iter().collect();
    Catalogue {
        creatures: parts["head"].iter().copied().filter(|head| Look::is_creature(head)).collect(),
        parts,
        voices: VoiceName::ALL.map(|name| CatalogueVoice { name, gender: name.gender() }).into(),
        sets: rw_sets::kinds().collect(),
        props: rw_sets::props().collect(),
        effects: Effect::ALL.into(),
        rooms: Room::all().collect(),
        styles: Style::ALL.into(),
    }
}

/// Someone as the cartoon has them, with everything that was left to casting filled in.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Character {
    /// Their document's. Null for someone who is only in a script.
    pub id: Option<String>,
    pub name: String,
    pub aliases: Vec<String>,
    pub description: String,
    pub look: Look,
    pub voice: Voice,
    cloud_voice: Option<CloudVoice>,
    episodes: Vec<String>,
    speeches: usize,
    /// The first of their lines that is long enough to judge a voice by.
    sample: Option<String>,
}

/// The show's own characters, and then the others as the first script that has them casts them.
pub fn characters(show: &Show) -> Vec<Character> {
    let unseen = |id: Option<&String>, document: &CharacterDocument, look, voice| Character {
        id: id.cloned(),
        name: document.name.clone(),
        aliases: document.aliases.clone(),
        description: document.description.clone(),
        look,
        voice,
        cloud_voice: document.cloud_voice.clone(),
        episodes: Vec::new(),
        speeches: 0,
        sample: None,
    };
    let saved = show.cast.iter().zip(regulars(show));
    let mut all: Vec<_> = saved.map(|((id, own), role)| unseen(Some(id), own, role.look, role.voice)).collect();
    let mut guests = BTreeMap::new();
    for (episode, reading) in readings(show) {
        let cast = reading.characters.iter().zip(roles(show, &reading));
        for (who, (character, role)) in cast.enumerate() {
            let regular = show.cast.iter().position(|(id, document)| document.answers_to(id, &character.key));
            if regular.is_none() && !guests.contains_key(&character.key) && guests.len() < MAX_FOUND {
                guests.insert(character.key.clone(), all.len());
                let (name, description) = (role.billing, character.description.clone());
                all.push(unseen(
                    None,
                    &CharacterDocument { name, description, ..Default::default() },
                    role.look,
                    role.voice,
                ));
            }
            if let Some(index) = regular.or(guests.get(&character.key).copied()) {
                all[index].appears_in(&episode, &reading, Who(who));
            }
        }
    }
    all
}

impl Character {
    fn appears_in(&mut self, episode: &str, reading: &Reading, who: Who) {
        note(&mut self.episodes, episode);
        for event in reading.scenes.iter().flat_map(|scene| &scene.events) {
            if let What::Speech(speech) = &event.what
                && speech.who == who
            {
                self.speeches += 1;
                let telling = speech.phrases.iter().find(|phrase| (24..=120).contains(&phrase.text.len()));
                self.sample = self.sample.take().or_else(|| Some(telling?.text.clone()));
            }
        }
    }
}

fn readings(show: &Show) -> impl Iterator<Item = (String, Reading)> {
    let read = |id: String| Some((id.clone(), rw_reading::read(&rw_screenplay::parse(&show.script(&id).ok()?.text))));
    show.episodes().into_iter().filter_map(read)
}

fn note(episodes: &mut Vec<String>, episode: &str) {
    if episodes.last().is_none_or(|last| last != episode) {
        episodes.push(episode.into());
    }
}

#[derive(Serialize)]
pub struct Casting {
    look: Look,
    voice: Voice,
}

/// Another look and voice that fit the name and the description, different for each `seed`.
pub fn shuffle(name: &str, description: &str, seed: u32) -> Casting {
    let (look, voice) = recast(name, description, seed);
    Casting { look, voice }
}

/// Somewhere that scenes happen.
#[derive(Serialize)]
pub struct Location {
    /// Its document's. Null for a place whose set is left to its heading.
    pub id: Option<String>,
    name: String,
    /// The first that names it.
    pub heading: String,
    time: Time,
    set: SetDocument,
    episodes: Vec<String>,
    scenes: usize,
}

/// The show's own sets, and then the other places in its scripts.
pub fn locations(show: &Show) -> Vec<Location> {
    let unused = |id: Option<&String>, set: SetDocument| Location {
        id: id.cloned(),
        name: title_case(&set.places[0]),
        heading: set.places[0].clone(),
        time: Time::Day,
        set,
        episodes: Vec::new(),
        scenes: 0,
    };
    let mut all: Vec<_> = show.sets.iter().map(|(id, set)| unused(Some(id), set.clone())).collect();
    let mut found = BTreeMap::new();
    for (episode, reading) in readings(show) {
        let mut before: Option<Place> = None;
        for heading in reading.scenes.iter().filter_map(|scene| scene.heading.as_ref()) {
            let place = &*before.insert(rw_sets::place(heading, before.as_ref()));
            let own = show.sets.values().position(|set| set.answers_to(place));
            let is_named = place.name.chars().any(char::is_alphanumeric);
            if own.is_none() && is_named && !found.contains_key(&place.name) && found.len() < MAX_FOUND {
                found.insert(place.name.clone(), all.len());
                all.push(unused(None, SetDocument { places: vec![place.name.clone()], ..SetDocument::default() }));
            }
            if let Some(location) = own.or(found.get(&place.name).copied()).map(|index| &mut all[index]) {
                if location.scenes == 0 {
                    (location.heading, location.time) = (heading.clone(), place.time);
                }
                location.scenes += 1;
                note(&mut location.episodes, &episode);
            }
        }
    }
    all
}

/// What may be chosen for a place.
#[derive(Serialize)]
pub struct SetOptions {
    /// The kind that it is drawn as.
    kind: String,
    /// What can be repainted in that kind, as it is before any repainting.
    colours: BTreeMap<String, Colour>,
    /// Those that can show the side, in or out, that the heading asks for.
    kinds: Vec<&'static str>,
}

pub fn set_options(heading: &str, kind: Option<&str>) -> SetOptions {
    let as_kind = |kind: Option<&str>| {
        let mut place = rw_sets::place(heading, None);
        SetDocument { kind: kind.map(Into::into), ..SetDocument::default() }.apply(&mut place);
        place
    };
    let place = as_kind(kind);
    SetOptions {
        colours: rw_sets::colours_of(&place),
        kinds: rw_sets::kinds().filter(|&kind| as_kind(Some(kind)).kind == kind).collect(),
        kind: place.kind,
    }
}
