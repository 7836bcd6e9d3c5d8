//! A show's own pictures. A plan names each by its file and the hash of its bytes; it is read when first wanted, and once.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rw_ink::Pen;
use rw_ink::kurbo::Affine;
use rw_sets::{MAX_PICTURE_BYTES, Picture, Prop, PropDocument, Set};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Scenery;
use crate::Error;
use crate::cache::hex;
use crate::show::read_at_most;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Upload {
    /// From the show's folder.
    pub file: String,
    pub sha256: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PropArt {
    BuiltIn(String),
    Own(Upload, PropDocument),
}

/// What would spill, burn or look silly if it hung at the side.
#[rustfmt::skip]
const HELD_UP: [&str; 25] = [
    "cup", "mug", "teapot", "glass", "wineglass", "flask", "bowl", "plate", "cake", "sandwich", "candle", "flowers", "gift", "box", "umbrella",
    "microphone", "laptop", "phone", "camera", "sword", "wand", "knife", "pistol", "ring", "teddy",
];

/// What cannot stand on its end.
const LAID_FLAT: [&str; 7] = ["sword", "knife", "wand", "hammer", "microphone", "umbrella", "flowers"];

impl PropArt {
    /// From the prop as it is held to the prop as it is left.
    pub(crate) fn at_rest(&self, prop: &Prop) -> Affine {
        let Some(bounds) = prop.drawing.bounds().filter(|_| self.is_one_of(&LAID_FLAT)) else {
            return Affine::IDENTITY;
        };
        Affine::translate((bounds.center().y, -bounds.x1 * 0.6)) * Affine::rotate(FRAC_PI_2)
    }

    pub(crate) fn is_one_of(&self, built_in: &[&str]) -> bool {
        matches!(self, Self::BuiltIn(id) if built_in.contains(&id.as_str()))
    }

    pub(crate) fn is_held_up(&self) -> bool {
        self.is_one_of(&HELD_UP) || matches!(self, Self::Own(..))
    }
}

type Loaded = Result<(Upload, Arc<Picture>), String>;

fn decode(file: &str, bytes: &[u8]) -> Loaded {
    let picture = Picture::from_bytes(bytes).map_err(|cause| cause.to_string())?;
    Ok((Upload { file: file.into(), sha256: hex(&Sha256::digest(bytes)) }, Arc::new(picture)))
}

#[derive(Debug, Default)]
pub struct Uploads {
    /// None has only the pictures that it is given.
    folder: Option<PathBuf>,
    loaded: Mutex<BTreeMap<String, Loaded>>,
}

impl Uploads {
    pub fn new(folder: &Path) -> Self {
        Self { folder: Some(folder.into()), loaded: Mutex::default() }
    }

    pub(crate) fn give(&mut self, file: &str, bytes: &[u8]) {
        self.loaded.get_mut().unwrap_or_else(PoisonError::into_inner).insert(file.into(), decode(file, bytes));
    }

    pub(crate) fn bytes(&self, file: &str) -> Result<Vec<u8>, String> {
        let folder = self.folder.as_ref().ok_or("there is no such picture")?;
        read_at_most(&folder.join(file), MAX_PICTURE_BYTES + 1).map_err(|cause| cause.to_string())
    }

    pub(crate) fn load(&self, file: &str) -> Loaded {
        let read = || decode(file, &self.bytes(file)?);
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner).entry(file.into()).or_insert_with(read).clone()
    }

    fn picture(&self, wanted: &Upload) -> Result<Arc<Picture>, Error> {
        match self.load(&wanted.file) {
            Ok((found, picture)) if found == *wanted => Ok(picture),
            Ok(_) => Err(Error::drawing(format!("{} has changed since the plan was made", wanted.file))),
            Err(why) => Err(Error::drawing(format!("{}: {why}", wanted.file))),
        }
    }

    pub(crate) fn set(&self, scenery: &Scenery) -> Result<Set, Error> {
        match &scenery.backdrop {
            Some(upload) => Ok(Set::from_picture(&*self.picture(upload)?, &scenery.place)),
            None => Set::build(&scenery.place).map_err(Error::drawing),
        }
    }

    pub(crate) fn prop(&self, art: &PropArt, pen: Pen) -> Result<Prop, Error> {
        match art {
            PropArt::BuiltIn(id) => {
                Prop::built_in(id, pen.width).ok_or_else(|| Error::NoSuch { kind: "prop", name: id.clone() })
            }
            PropArt::Own(upload, document) => Ok(Prop::from_picture(&*self.picture(upload)?, document)),
        }
    }
}
