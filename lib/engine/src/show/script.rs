//! A script and the overrides that go with it.

use std::path::{Path, PathBuf};

use super::{Overrides, read_at_most, read_document};
use crate::Error;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Stands in for a title where the script has none.
    pub name: String,
    /// Fountain.
    pub text: String,
    pub overrides: Overrides,
    /// Why the overrides file could not be used.
    pub(crate) broken_overrides: Option<String>,
    /// Where it was read from. Its recorded takes lie beside it.
    pub(crate) path: Option<PathBuf>,
}

impl Script {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    /// From the bytes of a `.fountain`, `.txt` or `.fdx` file.
    pub fn import(file_name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let text = rw_screenplay::read(file_name, bytes)
            .map_err(|cause| Error::Script { name: file_name.into(), cause: cause.to_string() })?;
        Ok(Self::new(Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy(), text))
    }

    /// Reads `NAME.fountain`, and `NAME.overrides.json` if that is beside it.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = read_at_most(path, rw_screenplay::MAX_BYTES + 1).map_err(Error::at(path))?;
        let mut script = Self::import(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes)?;
        script.path = Some(path.to_owned());
        let beside = path.with_extension("overrides.json");
        if beside.exists() {
            match read_document(&beside) {
                Ok(overrides) => script.overrides = overrides,
                Err(why) => {
                    script.broken_overrides = Some(format!("{}.overrides.json is not used: {why}", script.name))
                }
            }
        }
        Ok(script)
    }
}
