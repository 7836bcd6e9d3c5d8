//! The demo, voiced and drawn once for the whole appliance, so that nobody's first visit waits on the engine.
//!
//! The `demo` unit keeps a copy of the demo that nobody can edit, and fills its caches. Those are named by their content, so
//! any show may take them, and one that has changed simply never asks for them. Nothing passes the other way.

use std::fs::{self, Permissions};
use std::io;
use std::ops::ControlFlow;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use anyhow::{Result, anyhow};
use rw_engine::{Options, Quality, Voices};
use rw_wire::unit::{Unit, models_folder};
use walkdir::WalkDir;

use crate::folder::{Folder, PREVIEWS, files_under};
use crate::methods::previews::Wanted;
use crate::workshop::{Task, this_program};

const NAME: &str = "rehearsal";
/// Within the data folder, as `units/demo.toml` has it.
const STAGE: &str = "cache/demo/show";
const LOOK_FOR_MODEL: Duration = Duration::from_secs(2);
/// File times come from a coarser clock than ours.
const CLOCK_SLACK: Duration = Duration::from_secs(2);
/// It gives way to anything that a person is waiting for.
const NICENESS: i32 = 19;

fn shelves(folder: &Folder) -> [PathBuf; 2] {
    [folder.cache(), folder.shelf(PREVIEWS)]
}

/// The `demo` unit. The draft voices are as quick to speak as to copy, so with those it has nothing to do.
pub async fn serve(unit: &mut Unit) -> Result<()> {
    if unit.wants_natural_voices()? {
        let data = unit.boot.site.data.clone();
        std::thread::spawn(move || direct(&data).unwrap_or_else(warn));
    }
    unit.told_to_stop().await;
    Ok(())
}

fn warn(error: anyhow::Error) {
    tracing::warn!("each copy of the demo will be voiced and drawn as it is opened: {error:#}");
}

/// Has it spoken in the draft voices at once, and again when the model has come. Each time is a process of its own, so
/// that the model's memory is given back.
fn direct(data: &Path) -> Result<()> {
    rustix::process::setpriority_process(None, NICENESS)?;
    let model = || files_under(&models_folder(data)).map(|(path, _)| path).collect::<Vec<_>>();
    loop {
        let before = model();
        if this_program()?.arg0(NAME).arg(data).status()?.success() {
            return Ok(());
        }
        while model() == before {
            std::thread::sleep(LOOK_FOR_MODEL);
        }
    }
}

/// The data folder, if this process was started to rehearse.
pub fn data_in_arguments() -> Option<PathBuf> {
    let mut arguments = std::env::args_os();
    arguments.next().filter(|name| name == NAME).and(arguments.next()).map(Into::into)
}

/// Succeeds only if the voices were natural.
pub fn rehearse(data: &Path) -> ExitCode {
    rw_wire::unit::log_to(io::stdout);
    let stage = Folder(data.join(STAGE));
    let options = Options {
        quality: Quality::Preview,
        voices: Voices::Natural,
        model: Some(models_folder(data)),
        cache: stage.cache(),
        workers: 1,
    };
    let ready = run_through(&stage, &options).map_err(warn).inspect(|&is_natural| {
        tracing::info!("the demo is ready, in the {} voices", if is_natural { "natural" } else { "draft" });
    });
    if ready == Ok(true) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Says whether the voices were natural. What an earlier run or an earlier version left, and this one did not use, goes.
fn run_through(stage: &Folder, options: &Options) -> Result<bool> {
    let began = SystemTime::now() - CLOCK_SLACK;
    for (path, bytes) in rw_engine::demo::files() {
        stage.write(path, bytes)?;
    }
    let (show, mut natural) = (stage.show().map_err(|refusal| anyhow!(refusal.message))?, true);
    for picture in Wanted::on_first_screen(&show) {
        let drawn = picture.run(stage).map_err(|failure| anyhow!(failure.refusal.message))?;
        fs::File::open(drawn.path)?.set_modified(SystemTime::now())?;
    }
    for episode in show.episodes() {
        // Line by line, for whoever arrives meanwhile. A failure shows again below.
        let spoke = || {
            let _ = publish(stage);
            ControlFlow::Continue(())
        };
        natural &= rw_engine::play::voice(&show, &show.script(&episode)?, options, Some, spoke)?.natural;
    }
    for (path, facts) in shelves(stage).iter().flat_map(|shelf| files_under(shelf)) {
        if facts.modified()? < began {
            fs::remove_file(path)?;
        }
    }
    publish(stage)?;
    Ok(natural)
}

fn publish(stage: &Folder) -> io::Result<()> {
    WalkDir::new(&stage.0).into_iter().try_for_each(|entry| {
        let entry = entry?;
        fs::set_permissions(
            entry.path(),
            Permissions::from_mode(if entry.file_type().is_dir() { 0o755 } else { 0o644 }),
        )
    })
}

/// Gives a show that has the demo's episode whatever is ready for it. What is missed is made when it is wanted.
pub fn borrow(folder: &Folder, data: &Path) {
    let is_script = |path: &&str| path.ends_with(".fountain");
    if !rw_engine::demo::files()
        .iter()
        .map(|(path, _)| *path)
        .filter(is_script)
        .any(|path| folder.0.join(path).exists())
    {
        return;
    }
    let stage = Folder(data.join(STAGE));
    for (path, _) in shelves(&stage).iter().flat_map(|shelf| files_under(shelf)) {
        let Ok(within) = path.strip_prefix(&stage.0) else { continue };
        if !folder.0.join(within).exists() {
            let _ = fs::read(&path).and_then(|bytes| folder.write(within, &bytes));
        }
    }
}
