//! A show's folder: `show.json`, `cast/`, `sets/`, `props/` and `episodes/<id>/<id>.fountain`. This only reads it.

mod documents;
mod editing;
mod overrides;
mod passages;
mod recordings;
mod restating;
mod script;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rw_sets::{Place, PropDocument, SetDocument, Style};
use serde::Serialize;

use crate::Error;
use crate::direct::casting::title_case;
use crate::frame::{PropArt, Scenery, Uploads};
pub(crate) use documents::read_at_most;
pub use documents::{About, CharacterDocument};
use documents::{FORMAT, read_document, read_text};
pub use editing::{Edit, EditError, Locator, Setting, edit, tidy};
pub(crate) use overrides::{Directions, parts};
pub use overrides::{LineOverride, MAX_PAUSE_SECONDS, MarkOverride, Overrides};
pub use passages::Anchor;
pub(crate) use passages::Passages;
pub(crate) use recordings::letters;
pub use recordings::{Credit, Performer, RecordedLine, Recording, Recordings, StudioSession};
pub use restating::{ActionOverride, Unstaged};
pub use script::Script;

const MAX_ID_CHARS: usize = 48;

/// A document that could not be used. The show goes on without it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FileProblem {
    /// From the show's folder.
    pub file: String,
    pub message: String,
}

/// The default is a show of nothing, for a script on its own.
#[derive(Debug, Default)]
pub struct Show {
    pub about: About,
    /// By id, such as `char.otto`.
    pub cast: BTreeMap<String, CharacterDocument>,
    /// By the file's name less `.json`.
    pub sets: BTreeMap<String, SetDocument>,
    pub props: BTreeMap<String, PropDocument>,
    root: Option<PathBuf>,
    uploads: Uploads,
    broken_documents: Vec<FileProblem>,
    problems: OnceLock<Vec<FileProblem>>,
}

impl Show {
    /// Reads the show's documents, but none of its scripts or pictures. It fails only if `root` is not a folder.
    pub fn open(root: &Path) -> Result<Self, Error> {
        fs::read_dir(root).map_err(Error::at(root))?;
        let mut problems = Vec::new();
        let about = read_about(root, &mut problems);
        let cast = read_folder(root, "cast", &mut problems, read_character);
        let sets = read_folder(root, "sets", &mut problems, |path| {
            SetDocument::parse(&read_text(path)?).map_err(|cause| cause.to_string())
        });
        let props = read_folder(root, "props", &mut problems, |path| {
            PropDocument::parse(&read_text(path)?).map_err(|cause| cause.to_string())
        });
        let (uploads, root) = (Uploads::new(root), Some(root.to_owned()));
        Ok(Self { about, cast, sets, props, root, uploads, broken_documents: problems, problems: OnceLock::new() })
    }

    /// The show that a script lies in, or an empty one.
    pub fn around(script: &Path) -> Result<Self, Error> {
        let script = fs::canonicalize(script).unwrap_or_else(|_| script.into());
        script
            .ancestors()
            .skip(1)
            .take(3)
            .find(|folder| folder.join("show.json").is_file())
            .map_or_else(|| Ok(Self::default()), Self::open)
    }

    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    pub fn uploads(&self) -> &Uploads {
        &self.uploads
    }

    /// Takes over the pictures that an earlier reading of the same show has decoded.
    pub fn keep_pictures_of(&mut self, earlier: Self) {
        self.uploads = earlier.uploads;
    }

    /// The documents and pictures that cannot be used. Asking reads every picture.
    pub fn problems(&self) -> &[FileProblem] {
        self.problems.get_or_init(|| {
            let backdrops = self
                .sets
                .iter()
                .filter_map(|(id, set)| Some((format!("sets/{id}.json"), "backdrop", set.backdrop.as_ref()?)));
            let props = self.props.iter().map(|(id, prop)| (format!("props/{id}.json"), "picture", &prop.picture));
            let broken = backdrops.chain(props).filter_map(|(file, field, picture)| {
                self.uploads
                    .load(picture)
                    .err()
                    .map(|why| FileProblem { file, message: format!("{field}: {picture}: {why}") })
            });
            self.broken_documents.iter().cloned().chain(broken).collect()
        })
    }

    /// The episodes' ids, sorted.
    pub fn episodes(&self) -> Vec<String> {
        let Some(root) = &self.root else { return Vec::new() };
        let mut ids = file_names(&root.join("episodes"));
        ids.retain(|id| Self::script_file(id).is_ok_and(|file| root.join(file).is_file()));
        ids
    }

    /// Where an episode's script is, or would be, from the show's folder.
    pub fn script_file(id: &str) -> Result<PathBuf, Error> {
        let is_plain = id.chars().all(|letter| letter.is_alphanumeric() || letter == '-' || letter == '_');
        if !is_plain || id.is_empty() || id.starts_with('-') || id.len() > 200 {
            return Err(Error::NoSuch { kind: "episode", name: id.chars().take(60).collect() });
        }
        Ok(format!("episodes/{id}/{id}.fountain").into())
    }

    pub fn script(&self, id: &str) -> Result<Script, Error> {
        let file = Self::script_file(id)?;
        let path = self.root.as_ref().map(|root| root.join(file)).filter(|path| path.is_file());
        Script::read(&path.ok_or_else(|| Error::NoSuch { kind: "episode", name: id.into() })?)
    }

    /// An id that no episode has yet: "Wet Paint.fountain" gives `wet-paint`, and then `wet-paint-2`.
    pub fn new_episode_id(&self, title_or_file_name: &str) -> String {
        let name = title_or_file_name.to_lowercase();
        let name = match name.rsplit_once('.') {
            Some((path, "fountain" | "txt" | "fdx" | "spmd")) => path.rsplit(['/', '\\']).next().unwrap_or(path),
            _ => &name,
        };
        let words = deunicode::deunicode(name).to_lowercase().replace('\'', "");
        let words: Vec<&str> =
            words.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").chars().take(MAX_ID_CHARS).collect();
        let stem = if stem.is_empty() { "episode" } else { stem.trim_end_matches('-') };
        let taken = self.root.as_ref().map(|root| file_names(&root.join("episodes"))).unwrap_or_default();
        let mut ids = (1..).map(|number| if number == 1 { stem.into() } else { format!("{stem}-{number}") });
        ids.find(|id| taken.iter().all(|other| !other.eq_ignore_ascii_case(id)))
            .expect("there are more numbers than episodes")
    }

    pub(crate) fn style(&self) -> Style {
        style_named(&self.about.style).unwrap_or_default()
    }

    /// The place as this show has it, if one of its sets answers to the name.
    pub(crate) fn dress(&self, place: Place) -> Scenery {
        self.dress_as(self.sets.values().find(|set| set.answers_to(&place)), place)
    }

    pub(crate) fn dress_as(&self, document: Option<&SetDocument>, mut place: Place) -> Scenery {
        document.into_iter().for_each(|set| set.apply(&mut place));
        let backdrop =
            document.and_then(|set| self.uploads.load(set.backdrop.as_ref()?).ok()).map(|(upload, _)| upload);
        Scenery { place, backdrop, stools: Vec::new() }
    }

    /// The show's own prop of this name, or else a built-in one.
    pub(crate) fn prop(&self, words: &str) -> Option<PropArt> {
        let mut own = self.props.values().filter(|prop| prop.answers_to(words));
        let own = own.find_map(|prop| Some(PropArt::Own(self.uploads.load(&prop.picture).ok()?.0, prop.clone())));
        own.or_else(|| rw_sets::prop_named(words).map(|id| PropArt::BuiltIn(id.into())))
    }
}

fn style_named(name: &str) -> Option<Style> {
    Style::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(name.trim()))
}

fn read_about(root: &Path, problems: &mut Vec<FileProblem>) -> About {
    let mut complain = |message| problems.push(FileProblem { file: "show.json".into(), message });
    let about: About = read_document(&root.join("show.json")).map_err(&mut complain).unwrap_or_default();
    if about.is_of_later_format() {
        complain(format!(
            "format: the show is of format {}, and this Reelwright knows only {FORMAT}; some of it may be misread",
            about.format
        ));
    }
    if style_named(&about.style).is_none() {
        complain(format!(
            "style: there is no style called “{}”; the styles are {}",
            about.style,
            Style::ALL.map(Style::name).join(", ")
        ));
    }
    about
}

fn read_character(path: &Path) -> Result<CharacterDocument, String> {
    let mut character: CharacterDocument = read_document(path)?;
    if character.name.trim().is_empty() {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        character.name = title_case(&stem.trim_start_matches("char.").replace(['-', '_'], " ").to_uppercase());
    }
    Ok(character)
}

fn read_folder<T>(
    root: &Path,
    folder: &str,
    problems: &mut Vec<FileProblem>,
    read: impl Fn(&Path) -> Result<T, String>,
) -> BTreeMap<String, T> {
    let mut documents = BTreeMap::new();
    for name in file_names(&root.join(folder)) {
        let (Some(id), file) = (name.strip_suffix(".json"), format!("{folder}/{name}")) else {
            continue;
        };
        match read(&root.join(&file)) {
            Ok(document) => drop(documents.insert(id.to_owned(), document)),
            Err(message) => problems.push(FileProblem { file, message }),
        }
    }
    documents
}

/// Sorted, and less the hidden files that editors and file managers leave.
fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !name.starts_with('.'))
        .collect();
    names.sort();
    names
}
