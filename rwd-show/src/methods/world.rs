//! What Studio's Cast, Sets and World pages show: lists, choices, and pictures and voices of what is not saved yet.

use std::collections::BTreeMap;

use rw_engine::Sketch;
use rw_engine::stock::{self, Casting, Catalogue, Character, Location, SetOptions};
use rw_sets::PropDocument;
use serde::{Deserialize, Serialize};

use super::Context;
use crate::failure::Answer;
use crate::folder::Folder;
use crate::jsonrpc::{Base64, Encoded, Nothing};
use crate::refusal;
use crate::workshop::Task;

/// As much of a name, a description or a heading as is ever read.
const MAX_WORDS_CHARS: usize = 1000;

#[derive(Serialize, Deserialize)]
pub struct Browse;

impl Task for Browse {
    type Done = Encoded<Catalogue>;

    fn run(self, _: &Folder) -> Answer<Self::Done> {
        Encoded::new(&stock::catalogue())
    }
}

pub async fn catalogue(context: &Context, _: Nothing) -> Answer<Encoded<Catalogue>> {
    context.daemon.desk.run(Browse).await
}

#[derive(Serialize)]
pub struct Company {
    characters: Vec<Character>,
}

#[derive(Serialize, Deserialize)]
pub struct Muster;

impl Task for Muster {
    type Done = Encoded<Company>;

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        Encoded::new(&Company { characters: stock::characters(&folder.show()?) })
    }
}

pub async fn cast(context: &Context, _: Nothing) -> Answer<Encoded<Company>> {
    context.daemon.desk.run(Muster).await
}

#[derive(Serialize, Deserialize)]
pub struct Shuffle {
    name: String,
    #[serde(default)]
    description: String,
    seed: u32,
}

impl Task for Shuffle {
    type Done = Encoded<Casting>;

    fn run(self, _: &Folder) -> Answer<Self::Done> {
        let Shuffle { name, description, seed } = self;
        Encoded::new(&stock::shuffle(
            &format!("{name:.MAX_WORDS_CHARS$}"),
            &format!("{description:.MAX_WORDS_CHARS$}"),
            seed,
        ))
    }
}

pub async fn shuffle(context: &Context, shuffle: Shuffle) -> Answer<Encoded<Casting>> {
    context.daemon.desk.run(shuffle).await
}

#[derive(Serialize)]
pub struct Locations {
    locations: Vec<Location>,
}

#[derive(Serialize, Deserialize)]
pub struct Scout;

impl Task for Scout {
    type Done = Encoded<Locations>;

    fn run(self, folder: &Folder) -> Answer<Self::Done> {
        Encoded::new(&Locations { locations: stock::locations(&folder.show()?) })
    }
}

pub async fn sets(context: &Context, _: Nothing) -> Answer<Encoded<Locations>> {
    context.daemon.desk.run(Scout).await
}

#[derive(Serialize, Deserialize)]
pub struct Dress {
    heading: String,
    kind: Option<String>,
}

impl Task for Dress {
    type Done = Encoded<SetOptions>;

    fn run(self, _: &Folder) -> Answer<Self::Done> {
        Encoded::new(&stock::set_options(&self.heading, self.kind.as_deref()))
    }
}

pub async fn set_options(context: &Context, dress: Dress) -> Answer<Encoded<SetOptions>> {
    context.daemon.desk.run(dress).await
}

#[derive(Serialize, Deserialize)]
pub struct OwnProps {
    /// By id.
    props: BTreeMap<String, PropDocument>,
}

#[derive(Serialize, Deserialize)]
pub struct Inventory;

impl Task for Inventory {
    type Done = OwnProps;

    fn run(self, folder: &Folder) -> Answer<OwnProps> {
        Ok(OwnProps { props: folder.show()?.props })
    }
}

pub async fn props(context: &Context, _: Nothing) -> Answer<OwnProps> {
    context.daemon.desk.run(Inventory).await
}

#[derive(Serialize, Deserialize)]
pub struct Commission {
    sketch: Sketch,
    /// In pixels.
    width: u16,
}

#[derive(Serialize, Deserialize)]
pub struct Drawn {
    png: Base64,
}

/// A [`Commission`] in JSON, as the workshop's link cannot carry a tagged enum.
#[derive(Serialize, Deserialize)]
pub struct Draw(String);

impl Task for Draw {
    type Done = Drawn;

    fn run(self, folder: &Folder) -> Answer<Drawn> {
        let Commission { sketch, width } = serde_json::from_str(&self.0)?;
        Ok(Drawn { png: Base64(sketch.png(&folder.show()?, width).map_err(refusal)?) })
    }
}

/// Sent in the answer and never stored: most are seen once, while someone makes up their mind.
pub async fn sketch(context: &Context, commission: Commission) -> Answer<Drawn> {
    context.daemon.easel.run(Draw(serde_json::to_string(&commission)?)).await
}
