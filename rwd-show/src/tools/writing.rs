//! The tools that change a draft of the show.

use rw_engine::{Edit, Locator, Script, Setting, stock};
use rw_reading::{Framing, Mood, identity};
use rw_wire::ShowId;
use rw_wire::show::Used;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::reading::problems_in_words;
use crate::failure::{Answer, Failure};
use crate::memory::{self, Fact, Memory};
use crate::methods::documents::admit_new;
use crate::methods::episodes::new_id;
use crate::parts::{Kind, Name, Part, parse, pretty, script_text};
use crate::playback::editing::refuse_edit;
use crate::proposals::{Draft, text_of};
use crate::refusal;

type Fields = Map<String, Value>;

fn propose_script(draft: &mut Draft, episode: String, text: &str) -> Answer<Used> {
    let (text, old) = (script_text(&episode, text.as_bytes())?, draft.folder.script(&episode).ok());
    let first_change = old.and_then(|old| old.lines().chain([""]).zip(text.lines()).position(|(old, new)| old != new));
    draft.propose(&Part::Script(episode.clone()), text, first_change.map(|index| index + 1))?;
    let show = draft.folder.show()?;
    let status = rw_engine::status(&show, &show.script(&episode).map_err(refusal)?);
    let problems = problems_in_words(&status.problems);
    let done = draft.outcome();
    Ok(Used::text(format!("{done} for the episode {episode}, which runs {:.0} seconds. {problems}", status.seconds)))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Writing {
    episode: Option<String>,
    text: String,
}

pub fn write_script(draft: &mut Draft, Writing { episode, text }: Writing) -> Answer<Used> {
    let episode = match episode {
        Some(episode) if draft.folder.script_path(&episode).is_ok() => episode,
        name => new_id(&draft.folder.show()?, &Script::new(name.unwrap_or_default(), &text))?,
    };
    propose_script(draft, episode, &text)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Editing {
    episode: String,
    old: String,
    new: String,
}

pub fn edit_script(draft: &mut Draft, Editing { episode, old, new }: Editing) -> Answer<Used> {
    let script = draft.folder.script(&episode)?;
    // A model writes plain line ends, whatever the file has.
    let ending = if script.contains("\r\n") { "\r\n" } else { "\n" };
    let [old, new] = [old, new].map(|text| text.replace("\r\n", "\n").replace('\n', ending));
    match script.matches(&old).count() {
        1 => propose_script(draft, episode, &script.replacen(&old, &new, 1)),
        count => {
            let why =
                format!("`old` stands {count} times in the script, and must stand once. Read it, and quote more.");
            Err(Failure::in_field("bad_params", "old", why))
        }
    }
}

/// The document of this id, or else an empty one under a new id made from `words`.
fn document(draft: &Draft, kind: Kind, id: Option<String>, words: &str) -> Answer<(Name, Fields)> {
    if let Some(id) = id {
        let name = Name { kind, id };
        return Ok((name.clone(), parse(text_of(&draft.folder, &name.file())?.unwrap_or_default().as_bytes())?));
    }
    let (prefix, words) = (if kind == Kind::Cast { "char." } else { "" }, format!("{words:.36}"));
    let mut names = (1..).map(|attempt| Name { kind, id: format!("{prefix}{}", ShowId::of_title(&words, attempt)) });
    let name = names.find(|name| !draft.folder.0.join(name.file()).exists()).expect("numbers do not run out");
    admit_new(&draft.folder, &name).map(|()| (name, Fields::new()))
}

fn lay_over(document: &mut Fields, field: &str, changes: Option<Fields>) {
    let Some(changes) = changes else { return };
    let mut fields = document.get(field).and_then(Value::as_object).cloned().unwrap_or_default();
    fields.extend(changes);
    document.insert(field.into(), fields.into());
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    name: String,
    description: Option<String>,
    look: Option<Fields>,
    voice: Option<Fields>,
}

pub fn cast_character(draft: &mut Draft, Casting { name, description, look, voice }: Casting) -> Answer<Used> {
    let is_them = |called: &String| identity(called) == identity(name.trim_start_matches("char."));
    let mut cast = stock::characters(&draft.folder.show()?).into_iter();
    let known =
        cast.find(|one| one.id.as_ref() == Some(&name) || is_them(&one.name) || one.aliases.iter().any(is_them));
    let (id, mut fields) = document(draft, Kind::Cast, known.as_ref().and_then(|one| one.id.clone()), &name)?;
    if let Some(known) = known {
        // Someone who was cast from a script keeps that look, unless they are described afresh.
        if known.id.is_none() && description.is_none() {
            fields.extend([
                ("description".into(), known.description.into()),
                ("look".into(), serde_json::to_value(known.look)?),
            ]);
        }
        if voice.is_some() || (known.id.is_none() && description.is_none()) {
            fields.insert("voice".into(), serde_json::to_value(known.voice)?);
        }
        fields.insert("name".into(), known.name.into());
    }
    fields.entry("name").or_insert(name.trim().into());
    fields.extend(description.map(|description| ("description".into(), description.into())));
    lay_over(&mut fields, "look", look);
    lay_over(&mut fields, "voice", voice);
    draft.propose(&Part::Document(id), pretty(&fields), None)?;
    Ok(Used::text(format!("{}: {}", draft.outcome(), Value::from(fields))))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dressing {
    heading: String,
    kind: Option<String>,
    colours: Option<Fields>,
}

pub fn choose_set(draft: &mut Draft, Dressing { heading, kind, colours }: Dressing) -> Answer<Used> {
    let place = rw_sets::place(&heading, None);
    let own = draft.folder.show()?.sets.into_iter().find(|(_, set)| set.answers_to(&place));
    let (id, mut fields) = document(draft, Kind::Set, own.map(|(id, _)| id), &place.name)?;
    fields.entry("places").or_insert(vec![place.name].into());
    if let Some(kind) = kind.filter(|kind| fields.get("kind").is_none_or(|old| old != kind)) {
        // Another kind has other things to paint, and would be hidden by a backdrop.
        fields.retain(|field, _| field == "places");
        fields.insert("kind".into(), kind.into());
    }
    lay_over(&mut fields, "colours", colours);
    draft.propose(&Part::Document(id), pretty(&fields), None)?;
    let options = stock::set_options(&heading, fields.get("kind").and_then(Value::as_str));
    Ok(Used::text(format!("{}. The set, before any repainting: {}", draft.outcome(), serde_json::to_string(&options)?)))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Direction {
    episode: String,
    line: usize,
    framing: Option<Framing>,
    #[serde(default)]
    on: Vec<String>,
    mood: Option<Mood>,
    pause: Option<f64>,
}

pub fn direct_shot(
    draft: &mut Draft,
    Direction { episode, line, framing, on, mood, pause }: Direction,
) -> Answer<Used> {
    let shot = framing.map(|_| Setting::Shot { part: None, framing, on });
    let settings = [shot, mood.map(|_| Setting::Mood(mood)), pause.map(|_| Setting::Pause(pause))];
    let edits: Vec<_> = settings.into_iter().flatten().map(|set| Edit { at: Locator::Line(line), set }).collect();
    if edits.is_empty() {
        return Err(Failure::in_field("bad_params", "framing", "Give a framing, a mood or a pause."));
    }
    let script = draft.folder.show()?.script(&episode).map_err(refusal)?;
    let (overrides, _) = rw_engine::edit(&script, edits).map_err(refuse_edit)?;
    draft.propose(&Part::Document(Name { kind: Kind::Overrides, id: episode }), pretty(&overrides), Some(line))?;
    Ok(Used::text(format!("{}.", draft.outcome())))
}

pub fn remember(draft: &mut Draft, fact: Fact) -> Answer<Used> {
    let mut memory = Memory::of(&draft.folder)?;
    memory.facts.retain(|known| *known != fact);
    memory.facts.push(fact);
    draft.propose(&Part::Document(Name { kind: Kind::Memory, id: memory::ID.into() }), pretty(&memory), None)?;
    Ok(Used::text(format!("{}.", draft.outcome())))
}
