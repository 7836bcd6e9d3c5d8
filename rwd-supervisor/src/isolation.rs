//! Choosing the isolation level.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rw_sandbox::Level;

use crate::options::Options;

/// The level to run at, and why the one above it could not be built.
pub fn choose(options: &Options, workbench: &Path) -> Result<(Level, Option<String>)> {
    decide(options.isolation, options.dev, |level| {
        ensure!(!level.has_uids() || rustix::process::geteuid().is_root(), "it needs root");
        rw_sandbox::probe(level, options.uid_range.service(0), workbench)
    })
}

fn decide(asked: Option<Level>, dev: bool, probe: impl Fn(Level) -> Result<()>) -> Result<(Level, Option<String>)> {
    if let Some(level) = asked {
        probe(level).with_context(|| format!("this machine cannot build the isolation level {level}"))?;
        return Ok((level, None));
    }
    let mut failures = Vec::new();
    for level in Level::STRONGEST_FIRST.into_iter().filter(|level| *level != Level::None) {
        match probe(level) {
            Ok(()) if dev || level.has_uids() => return Ok((level, failures.pop())),
            Ok(()) => bail!(
                "the strongest isolation here is {level}, where every process has the same user ({}). \
                 Run as root, or accept that with --isolation {level}",
                failures.join("; ")
            ),
            Err(error) => failures.push(format!("{level}: {error:#}")),
        }
    }
    bail!("this machine can build no sandbox ({}). To run without one, pass --isolation none", failures.join("; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_machine_with(levels: &[Level], asked: Option<Level>, dev: bool) -> Result<Level, String> {
        let probe = |level| if levels.contains(&level) { Ok(()) } else { bail!("not here") };
        decide(asked, dev, probe).map(|(level, _)| level).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn weak_levels_need_dev_or_a_flag() {
        use Level::*;
        assert_eq!(on_machine_with(&[Uid, Landlock], Option::None, false), Ok(Uid));
        assert_eq!(on_machine_with(&[Rootless, Landlock], Option::None, true), Ok(Rootless));
        assert_eq!(on_machine_with(&[Rootless, Landlock], Some(Landlock), false), Ok(Landlock));
        assert!(on_machine_with(&[Rootless], Option::None, false).unwrap_err().contains("--isolation rootless"));
        assert!(on_machine_with(&[None], Option::None, true).unwrap_err().contains("--isolation none"));
        assert!(on_machine_with(&[Uid], Some(Full), true).unwrap_err().contains("level full: not here"));
    }
}
