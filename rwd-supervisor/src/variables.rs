//! The variables that unit files name, read once at boot.

use std::collections::BTreeMap;
use std::env::VarError;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rw_wire::Secret;

use crate::units::Units;

const SEALING_SECRET: &str = "KEY_ENCRYPTION_KEY";

pub struct Variables {
    plain: BTreeMap<String, String>,
    secret: BTreeMap<String, Secret>,
}

impl Variables {
    /// A blank variable counts as unset. A secret may come from the file that `NAME_FILE` names.
    pub fn read(units: &Units, lookup: impl Fn(&str) -> Result<String, VarError>) -> Result<Variables> {
        let get = |name: &str| match lookup(name) {
            Ok(value) => Ok(Some(value.trim().to_owned()).filter(|value| !value.is_empty())),
            Err(VarError::NotPresent) => Ok(None),
            Err(VarError::NotUnicode(_)) => bail!("{name} is not valid UTF-8"),
        };
        let (mut plain, mut secret) = (BTreeMap::new(), BTreeMap::new());
        for name in units.all().flat_map(|unit| unit.file.settings.iter().chain(&unit.file.environment)) {
            plain.extend(get(name)?.map(|value| (name.clone(), value)));
        }
        for name in units.all().flat_map(|unit| &unit.file.reads).filter_map(|read| read.strip_prefix('$')) {
            if let Some(path) = get(name)? {
                let path = fs::canonicalize(&path).with_context(|| format!("{name} names {path}"))?;
                plain.insert(name.into(), path.to_string_lossy().into());
            }
        }
        for name in units.all().flat_map(|unit| &unit.file.secrets) {
            let value = match (get(name)?, get(&format!("{name}_FILE"))?) {
                (Some(_), Some(_)) => bail!("{name} and {name}_FILE are both set: keep one"),
                (None, Some(path)) => {
                    Some(fs::read_to_string(&path).with_context(|| format!("{name}_FILE names {path}"))?)
                }
                (value, None) => value,
            };
            let value = value.as_deref().map(str::trim).filter(|value| !value.is_empty());
            secret.extend(value.map(|value| (name.to_owned(), Secret::new(value))));
        }
        if let Some(sealing) = secret.get(SEALING_SECRET) {
            let whole = STANDARD.decode(sealing.expose()).is_ok_and(|bytes| bytes.len() == 32);
            ensure!(whole, "{SEALING_SECRET} must be 32 bytes in base64: make one with `openssl rand -base64 32`");
        }
        Ok(Variables { plain, secret })
    }

    /// Falls back on the sealing secret in `file`, which is made on first use.
    pub fn with_sealing_secret(mut self, file: &Path) -> Result<Variables> {
        if !file.exists() {
            crate::folders::replace_file(file, &STANDARD.encode(rw_wire::random_bytes::<32>()))?;
        }
        self.secret.entry(SEALING_SECRET.into()).or_insert(Secret::new(fs::read_to_string(file)?));
        Ok(self)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.plain.get(name).map(String::as_str)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.secret.contains_key(name)
            || self.get(name).is_some_and(|value| rw_wire::unit::switch(value) != Some(false))
    }

    pub fn settings(&self, names: &[String]) -> BTreeMap<String, String> {
        pick(&self.plain, names)
    }

    pub fn secrets(&self, names: &[String]) -> BTreeMap<String, Secret> {
        pick(&self.secret, names)
    }

    pub fn secret_values(&self) -> Vec<Secret> {
        self.secret.values().cloned().collect()
    }
}

fn pick<T: Clone>(values: &BTreeMap<String, T>, names: &[String]) -> BTreeMap<String, T> {
    names.iter().filter_map(|name| Some((name.clone(), values.get(name)?.clone()))).collect()
}
