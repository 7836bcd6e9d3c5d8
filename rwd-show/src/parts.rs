//! What each of a show's files is, and whether some bytes would do for it. Saves, restores and uploads all ask here.

use std::fmt::{self, Display};

use rw_engine::{CharacterDocument, MAX_PAUSE_SECONDS, Overrides, Script, Show};
use rw_sets::{DocumentError, PropDocument, SetDocument};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::about::{self, AboutFile, Wishes};
use crate::failure::{Answer, Failure};
use crate::memory::{self, Memory};
use crate::refusal;
use crate::threads::Threads;

const MAX_DOCUMENT_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    About,
    /// By its episode.
    Script(String),
    Comments(String),
    Takes(String),
    Document(Name),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Name {
    pub kind: Kind,
    /// For overrides, the episode's.
    pub id: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Cast,
    Set,
    Prop,
    Overrides,
    Memory,
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Name { kind, id } = self;
        match kind {
            Kind::Cast => write!(f, "the character {}", id.trim_start_matches("char.")),
            Kind::Set => write!(f, "the set {id}"),
            Kind::Prop => write!(f, "the prop {id}"),
            Kind::Overrides => write!(f, "the overrides of {id}"),
            Kind::Memory => write!(f, "the show's memory"),
        }
    }
}

impl Name {
    pub fn of(file: &str) -> Option<Name> {
        if let Part::Document(name) = Part::of(file)? { Some(name) } else { None }
    }

    pub fn file(&self) -> String {
        let Name { kind, id } = self;
        match kind {
            Kind::Cast => format!("cast/{id}.json"),
            Kind::Set => format!("sets/{id}.json"),
            Kind::Prop => format!("props/{id}.json"),
            Kind::Overrides => format!("episodes/{id}/{id}.overrides.json"),
            Kind::Memory => memory::FILE.into(),
        }
    }
}

impl Part {
    /// Pictures, and whatever else people keep in a show, are no part in this sense.
    pub fn of(file: &str) -> Option<Part> {
        let document = |kind, id: &str| Some(Part::Document(Name { kind, id: id.into() }));
        match file.split('/').collect::<Vec<_>>()[..] {
            [about::FILE] => Some(Part::About),
            [memory::FILE] => document(Kind::Memory, memory::ID),
            ["cast", name] => document(Kind::Cast, name.strip_suffix(".json")?),
            ["sets", name] => document(Kind::Set, name.strip_suffix(".json")?),
            ["props", name] => document(Kind::Prop, name.strip_suffix(".json")?),
            ["episodes", id, name] if Show::script_file(id).is_ok() => match name.strip_prefix(id)? {
                ".fountain" => Some(Part::Script(id.into())),
                ".comments.json" => Some(Part::Comments(id.into())),
                ".takes.json" => Some(Part::Takes(id.into())),
                ".overrides.json" => document(Kind::Overrides, id),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn file(&self) -> String {
        match self {
            Part::About => about::FILE.into(),
            Part::Script(id) => format!("episodes/{id}/{id}.fountain"),
            Part::Comments(id) => format!("episodes/{id}/{id}.comments.json"),
            Part::Takes(id) => format!("episodes/{id}/{id}.takes.json"),
            Part::Document(name) => name.file(),
        }
    }

    /// Also gives the picture that the document names.
    pub fn vet(&self, bytes: &[u8]) -> Answer<Option<Reference>> {
        let of_sets = |DocumentError { field, problem }| invalid(&field, problem);
        match self {
            Part::About => drop(AboutFile::parse(bytes)?.granting(Wishes::default())?),
            Part::Script(episode) => drop(script_text(episode, bytes)?),
            Part::Comments(_) => drop(parse::<Threads>(bytes)?),
            Part::Takes(_) => drop(parse::<rw_engine::Recordings>(bytes)?),
            Part::Document(Name { kind: Kind::Cast, .. }) => vet_character(bytes)?,
            Part::Document(Name { kind: Kind::Overrides, .. }) => vet_overrides(&parse(bytes)?)?,
            Part::Document(Name { kind: Kind::Memory, .. }) => parse::<Memory>(bytes)?.vet()?,
            Part::Document(Name { kind: Kind::Set, .. }) => {
                let set = SetDocument::parse(&text(bytes)?).map_err(of_sets)?;
                return Ok(set.backdrop.map(|file| Reference { field: "backdrop".into(), file }));
            }
            Part::Document(Name { kind: Kind::Prop, .. }) => {
                let prop = PropDocument::parse(&text(bytes)?).map_err(of_sets)?;
                return Ok(Some(Reference { field: "picture".into(), file: prop.picture }));
            }
        }
        Ok(None)
    }
}

/// A field that names a picture.
#[derive(Serialize, Deserialize)]
pub struct Reference {
    pub field: String,
    pub file: String,
}

fn vet_character(bytes: &[u8]) -> Answer<()> {
    parse::<CharacterDocument>(bytes).map(drop).map_err(|failure| {
        // A look is checked as a whole, and only its error's words say which of its fields is at fault.
        match failure.refusal.message.strip_prefix("look: ").and_then(|rest| rest.split_once(": ")) {
            Some((field, problem)) if !field.contains(' ') => invalid(&format!("look.{field}"), problem),
            _ => failure,
        }
    })
}

fn vet_overrides(Overrides { lines, marks, .. }: &Overrides) -> Answer<()> {
    let is_wild = |pause: f64| !(0.0..=MAX_PAUSE_SECONDS.into()).contains(&pause);
    if let Some(index) = lines.iter().position(|line| line.pause.is_some_and(is_wild)) {
        return Err(invalid(
            &format!("lines[{index}].pause"),
            format!("must be from 0 to {MAX_PAUSE_SECONDS} seconds"),
        ));
    }
    match marks.iter().position(|mark| !(0.0..=1.0).contains(&mark.across)) {
        Some(index) => Err(invalid(&format!("marks[{index}].across"), "must be from 0 to 1")),
        None => Ok(()),
    }
}

/// As the engine will read it.
pub fn script_text(episode: &str, bytes: &[u8]) -> Answer<String> {
    Ok(Script::import(&format!("{episode}.fountain"), bytes).map_err(refusal)?.text)
}

pub fn text(bytes: &[u8]) -> Answer<String> {
    if bytes.len() > MAX_DOCUMENT_BYTES {
        return Err(invalid("", format!("the document is over the limit of {MAX_DOCUMENT_BYTES} bytes")));
    }
    rw_screenplay::decode(bytes).map_err(|error| invalid("", error))
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Answer<T> {
    let text = text(bytes)?;
    let mut reader = serde_json::Deserializer::from_str(&text);
    let document = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| invalid(error.path().to_string().trim_matches(['.', '?']), error.inner()))?;
    reader.end().map(|()| document).map_err(|error| invalid("", error))
}

pub fn pretty(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect("a document is plain data") + "\n"
}

pub fn invalid(field: &str, problem: impl Display) -> Failure {
    let separator = if field.is_empty() { "" } else { ": " };
    Failure::in_field("invalid_document", field, format!("{field}{separator}{problem}"))
}
