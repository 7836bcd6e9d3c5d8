//! Writes Studio's message types from the Rust ones: `npm run types`.
//!
//! It reads the source, starting from the tables of methods and routes, and follows serde's attributes. So a message needs
//! no derive of its own, and no program of the appliance links any of this.

mod attributes;
mod source;
mod tables;
mod typescript;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

const MESSAGES: &str = "rwd-web/studio/src/api/messages.ts";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn generate() -> Result<String> {
    tables::messages(&source::Source::read(&repository())?)
}

fn main() -> Result<()> {
    let (path, messages) = (repository().join(MESSAGES), generate()?);
    // Touching it would have Studio built again.
    if fs::read_to_string(&path).ok().as_ref() != Some(&messages) {
        fs::write(path, messages)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn studio_has_the_types_that_the_service_has() {
        let committed = fs::read_to_string(repository().join(MESSAGES)).unwrap();
        assert!(generate().unwrap() == committed, "{MESSAGES} is stale: run `npm run types`");
    }
}
