//! A history as one file: a git bundle.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::git::{Difference, Git, Hash, MAX_OUTPUT_BYTES};
use crate::megabytes;
use crate::names::quoted;

const MAX_OBJECTS: usize = 1_000_000;
const LINK: &str = "120000";
const SUBMODULE: &str = "160000";

impl Git<'_> {
    /// Writes the present branch, and returns whether it has any commit to write.
    pub(crate) fn bundle(self, file: &Path) -> Result<bool> {
        if self.run(["rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--"])?.is_empty() {
            return Ok(false);
        }
        let branch = self.run(["rev-parse", "--symbolic-full-name", "HEAD"])?;
        let file = file.to_string_lossy();
        self.run(["bundle", "create", "--quiet", &file, "HEAD", branch.trim()]).map(|_| true)
    }

    /// Makes the bundle's branch the history of a new repository. Its other branches and its tags get no name here.
    ///
    /// `max_bytes` bounds every version of every file, added up.
    pub(crate) fn adopt(self, bundle: &Path, max_bytes: u64) -> Result<()> {
        let heads = self.run(["bundle", "unbundle", &bundle.to_string_lossy()])?;
        let heads = heads.lines().filter_map(|line| line.split_once(' '));
        let rank =
            |name: &str| ["HEAD", "refs/heads/main", "refs/heads/"].iter().position(|start| name.starts_with(start));
        let head = heads.filter_map(|(hash, name)| Some((rank(name)?, hash))).min();
        let head = head.and_then(|(_, hash)| Hash::new(hash)).context("it has no branch")?;

        self.weigh(max_bytes)?;
        self.run(["update-ref", "refs/heads/main", head.as_str()])?;
        self.run(["fsck", "--strict", "--no-dangling", "--no-progress"])?;
        self.inspect_trees()
    }

    fn weigh(self, max_bytes: u64) -> Result<()> {
        let sizes = self.run(["cat-file", "--batch-all-objects", "--batch-check=%(objectsize)"])?;
        let sizes = sizes.lines().map(str::parse).collect::<Result<Vec<u64>, _>>()?;
        ensure!(sizes.len() <= MAX_OBJECTS, "it holds more than {MAX_OBJECTS} objects");
        ensure!(
            sizes.iter().all(|size| *size <= MAX_OUTPUT_BYTES),
            "it holds a file of more than {}",
            megabytes(MAX_OUTPUT_BYTES)
        );
        ensure!(sizes.iter().sum::<u64>() <= max_bytes, "it unpacks to more than {}", megabytes(max_bytes));
        Ok(())
    }

    /// Folders are listed too, so a few trees that name each other a billion times run into the limit on git's output.
    fn inspect_trees(self) -> Result<()> {
        let log = ["log", "--format=", "--root", "-m", "-t", "--raw", "-z", "--no-abbrev", "--no-renames"];
        for Difference { file, mode_after, .. } in Difference::parse_all(&self.run(log)?) {
            match mode_after.as_str() {
                LINK => bail!("{} is a link in one of its commits", quoted(&file)),
                SUBMODULE => bail!("{} is a submodule in one of its commits", quoted(&file)),
                _ => {}
            }
        }
        Ok(())
    }
}
