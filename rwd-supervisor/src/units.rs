//! Unit files: what each process is, and all that it is given.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use rw_sandbox::Limits;
use rw_wire::Peer;
use serde::Deserialize;
use serde::de::IntoDeserializer;

use crate::uids::SERVICE_UIDS;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/../units");

pub struct Unit {
    pub name: Peer,
    pub file: UnitFile,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitFile {
    /// Beside the supervisor's own binary, unless the path is absolute.
    pub program: PathBuf,
    /// Its place among the UIDs kept for services. A template runs as its show.
    #[serde(default)]
    pub user: u32,
    /// The one folder it may write to, within the data folder.
    pub folder: Option<PathBuf>,
    /// Whether other units' users may read that folder.
    #[serde(default)]
    pub shared: bool,
    /// Its `HOME` and `TMPDIR`, within its folder.
    pub scratch: Option<PathBuf>,
    /// Paths within the data folder, or `$NAME` for the path in a variable.
    #[serde(default)]
    pub reads: Vec<String>,
    #[serde(default)]
    pub network: bool,
    /// Whether it is handed the HTTP port.
    #[serde(default)]
    pub listens: bool,
    #[serde(default)]
    pub after: Vec<Peer>,
    #[serde(default)]
    pub calls: Vec<Peer>,
    /// Variables passed in its boot message.
    #[serde(default)]
    pub settings: Vec<String>,
    #[serde(default)]
    pub secrets: Vec<String>,
    /// Variables left in its environment, for libraries that look nowhere else.
    #[serde(default)]
    pub environment: Vec<String>,
    pub restart: RestartPolicy,
    pub limits: Limits,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum RestartPolicy {
    Always,
    Never,
}

pub struct Units {
    /// In start order.
    pub services: Vec<Unit>,
    pub show: Unit,
    pub job: Unit,
}

impl Units {
    pub fn load(overrides: Option<&Path>) -> Result<Units> {
        if let Some(folder) = overrides {
            for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
                let path = entry?.path();
                let stray = path.extension() == Some("toml".as_ref()) && !BUILT_IN.contains(path.strip_prefix(folder)?);
                ensure!(!stray, "{} is not named after any unit", path.display());
            }
        }
        let units = BUILT_IN.files().map(|built_in| {
            let replacement = overrides.map(|folder| folder.join(built_in.path())).filter(|path| path.exists());
            let read = || match &replacement {
                Some(path) => Unit::parse(built_in.path(), &std::fs::read_to_string(path)?),
                None => Unit::parse(built_in.path(), str::from_utf8(built_in.contents())?),
            };
            read().with_context(|| format!("in {}", replacement.as_deref().unwrap_or(built_in.path()).display()))
        });
        Units::arrange(units.collect::<Result<_>>()?)
    }

    fn arrange(mut waiting: Vec<Unit>) -> Result<Units> {
        let mut take = |name| {
            let place = waiting.iter().position(|unit| unit.name == name);
            place.map(|place| waiting.remove(place)).with_context(|| format!("there is no {name}@.toml"))
        };
        let (show, job) = (take(Peer::Show)?, take(Peer::Job)?);
        let mut services: Vec<Unit> = Vec::new();
        while let Some(first) = waiting.first() {
            let started = |name: &Peer| services.iter().any(|unit| unit.name == *name);
            let Some(next) = waiting.iter().position(|unit| unit.file.after.iter().all(started)) else {
                bail!("{} can never start: its `after` names a missing unit, or leads back to itself", first.name);
            };
            let unit = waiting.remove(next);
            ensure!(
                (1..SERVICE_UIDS).contains(&unit.file.user),
                "{}: `user` is from 1 to {}",
                unit.name,
                SERVICE_UIDS - 1
            );
            ensure!(services.iter().all(|other| other.file.user != unit.file.user), "{}: `user` is taken", unit.name);
            services.push(unit);
        }
        Ok(Units { services, show, job })
    }

    pub fn all(&self) -> impl Iterator<Item = &Unit> {
        self.services.iter().chain([&self.show, &self.job])
    }

    pub fn service(&self, name: Peer) -> Option<&Unit> {
        self.services.iter().find(|unit| unit.name == name)
    }
}

impl Unit {
    fn parse(path: &Path, text: &str) -> Result<Unit> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name: Result<_, serde::de::value::Error> =
            Peer::deserialize(stem.trim_end_matches('@').into_deserializer());
        let file: UnitFile = toml::from_str(text)?;
        let inside = |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(file.folder.iter().chain(&file.scratch).all(inside), "`folder` and `scratch` are plain relative paths");
        ensure!(!stem.ends_with('@') || file.calls.is_empty(), "a show's processes call only what they are handed");
        Ok(Unit { name: name?, file })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load_with(name: &str, edit: impl Fn(&str) -> String) -> Result<Units, String> {
        let folder = tempfile::tempdir().unwrap();
        let original = BUILT_IN.get_file(name).and_then(|file| file.contents_utf8()).unwrap_or_default();
        std::fs::write(folder.path().join(name), edit(original)).unwrap();
        Units::load(Some(folder.path())).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn services_start_after_those_they_name() {
        let units = Units::load(None).unwrap();
        let place = |name| units.services.iter().position(|unit| unit.name == name).unwrap();
        assert!(place(Peer::Mail) < place(Peer::Auth) && place(Peer::Auth) < place(Peer::Web));
    }

    #[test]
    fn a_mistake_in_a_unit_file_is_named() {
        let error = |name, edit: fn(&str) -> String| load_with(name, edit).err().unwrap();
        assert!(error("mail.toml", |text| format!("after = ['web']\n{text}")).contains("can never start"));
        assert!(error("mail.toml", |text| text.replace("network", "netwrk")).contains("netwrk"));
        assert!(error("mail.toml", |text| text.replace("user = 1", "user = 3")).contains("taken"));
        assert!(error("mail.toml", |text| text.replace("\"mail\"", "'../etc'")).contains("relative"));
        assert!(error("post.toml", |_| String::new()).contains("post.toml is not named after any unit"));
    }
}
