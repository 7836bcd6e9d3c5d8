//! The director: from a script to a list of takes, each a shot with its action worked out but its lines not yet timed.

mod attention;
mod beats;
pub(crate) mod blocking;
mod captions;
mod cards;
pub(crate) mod casting;
mod coverage;
mod cutting;
mod doors;
pub(crate) mod framing;
mod handling;
mod lens;
mod manner;
mod moves;
mod room;
pub(crate) mod speech;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use rw_ink::kurbo::Rect;
use rw_reading::{Problem, Reading, Scene, Transition, Who};
use rw_screenplay::Screenplay;
use rw_sets::{Place, Weather};
use rw_voice::Language;

use crate::cloud::CloudLines;
use crate::frame::{Actor, Opening, Scenery, Shot};
use crate::show::Directions;
use crate::{Script, Show};
use blocking::{Blocking, Placed, Production, Step, Venue};
use framing::Size;

/// A shot, but for what depends on how long its lines take to say.
#[derive(Clone, Debug)]
pub(crate) struct Take {
    /// With no length, cues, props or doors yet.
    pub shot: Shot,
    /// Who each of the shot's actors is.
    pub shown: Vec<Who>,
    pub steps: Vec<Step>,
    pub props: Vec<Placed>,
    /// The sound of the place.
    pub tone: Option<String>,
    pub size: Size,
}

impl Take {
    /// A still of the take's last moment.
    fn closing(&self) -> Shot {
        let last = self.steps.last().map(|step| &step.after);
        let at_rest = |(actor, who): (&Actor, &Who)| Some(Actor { start: last?.get(who)?.clone(), ..actor.clone() });
        let props = self.props.iter().filter(|placed| placed.until_step.is_none());
        Shot {
            actors: self.shot.actors.iter().zip(&self.shown).filter_map(at_rest).collect(),
            props: props.map(|placed| crate::Resting { from: None, ..placed.resting.clone() }).collect(),
            push: 1.0,
            opening: Opening::Cut,
            fades_out: false,
            ..self.shot.clone()
        }
    }
}

pub(crate) struct Staging {
    pub screenplay: Screenplay,
    pub reading: Reading,
    /// One for each of the reading's scenes.
    pub places: Vec<Place>,
    pub takes: Vec<Take>,
    /// In line order.
    pub problems: Vec<Problem>,
    pub cloud: CloudLines,
}

pub(crate) fn direct(show: &Show, script: &Script) -> Staging {
    let screenplay = script.screenplay();
    let reading = rw_reading::read(&screenplay);
    let roles = casting::roles(show, &reading);
    let (directions, mut problems) = Directions::of(script, &reading);
    problems.extend(reading.problems.iter().cloned());
    let dialogue: Vec<String> = screenplay.speeches().take(200).map(|speech| speech.spoken()).collect();
    let production =
        Production { show, roles: &roles, directions: &directions, language: Language::of(&dialogue.join(" ")) };

    let (mut takes, mut places) = (Vec::<Take>::new(), Vec::<Place>::new());
    let mut venues = BTreeMap::new();
    let mut transition = None;
    for (index, scene) in reading.scenes.iter().enumerate() {
        let next = reading.scenes.get(index + 1);
        // A narrator who speaks before the first heading is heard over the first set.
        let set_by = next.filter(|_| scene.heading.is_none() && scene.cast.is_empty()).unwrap_or(scene);
        let scenery = scenery(show, set_by, places.last());
        let is_indoors =
            |next: &&Scene| !rw_sets::place(next.heading.as_deref().unwrap_or_default(), Some(&scenery.place)).outdoors;
        let bound_indoors = next.filter(is_indoors).map_or(&[][..], |next| &next.cast);
        let key = (scenery.place.clone(), scenery.backdrop.clone());
        let venue = &*venues.entry(key).or_insert_with(|| venue(show, &scenery));
        let mut blocking = Blocking::of(production, scene, venue, bound_indoors);
        blocking.steps[0].transition = blocking.steps[0].transition.or(transition);
        transition = blocking.step.transition;
        if let Some(last) = blocking.steps.last_mut() {
            last.tail += 0.5;
        }
        directions.revise(&mut blocking.steps);
        problems.append(&mut blocking.problems);
        places.push(scenery.place.clone());
        let empty = Shot::of(Some(Scenery { stools: blocking.stools.clone(), ..scenery }), show.style());
        takes.extend(cutting::cut(blocking, &empty, &venue.tone));
    }

    if let Some(last) = takes.last_mut() {
        last.shot.fades_out = true;
        let line = last.steps.last().map_or(1, |step| step.line);
        let field = |name| screenplay.title_field(name);
        let byline = [field("credit"), field("author")]
            .into_iter()
            .flatten()
            .reduce(|credit, author| format!("{credit} {author}"));
        let the_end = if production.language.to_string() == "Spanish" { "Fin" } else { "The End" };
        let seen = takes.iter().flat_map(|take| take.shown.iter().copied()).collect();
        let recordings =
            script.path.as_deref().and_then(|path| crate::Recordings::beside(path).ok()).unwrap_or_default();
        takes.extend(cards::credits(
            &roles,
            &seen,
            &recordings.performers(&screenplay),
            show.style(),
            the_end,
            byline.as_deref(),
            line,
        ));
        if let Some(title) = screenplay.title() {
            let series = Some(show.about.title.as_str()).filter(|series| !series.is_empty() && *series != title);
            takes[0].steps[0].transition = Some(Transition::Dissolve);
            takes.insert(0, cards::title(&takes[0].shot, series, &title, byline.as_deref()));
        }
    }
    for index in 1..takes.len() {
        if takes[index].steps[0].transition == Some(Transition::Dissolve) {
            takes[index].shot.opening = Opening::Dissolve(Box::new(takes[index - 1].closing()));
        }
    }
    problems.extend(crate::booth::dub(script, &screenplay, &reading, &mut takes));
    problems.sort_by_key(|problem| problem.line);
    let cloud = crate::cloud::dub(show, &reading, &mut takes);
    Staging { screenplay, reading, places, takes, problems, cloud }
}

fn venue(show: &Show, scenery: &Scenery) -> Venue {
    let set = show.uploads().set(scenery).expect("a show offers only the sets that it could build");
    let furniture =
        set.pieces.iter().filter_map(|piece| Some(Rect { y1: piece.floor, ..piece.drawing.bounds()? })).collect();
    Venue {
        kind: scenery.place.kind.clone(),
        outdoors: scenery.place.outdoors,
        stage: set.stage,
        furniture,
        tone: set.tone,
        can_pull_back: scenery.backdrop.is_none(),
    }
}

fn scenery(show: &Show, scene: &Scene, before: Option<&Place>) -> Scenery {
    let mut place = rw_sets::place(scene.heading.as_deref().unwrap_or_default(), before);
    match scene.weather {
        Some(rw_reading::Weather::Rain) => place.weather = Weather::Rain,
        Some(rw_reading::Weather::Snow) => place.weather = Weather::Snow,
        None => {}
    }
    show.dress(place)
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
pub(crate) fn seed_of(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)) >> 16
}
