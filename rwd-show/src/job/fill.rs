//! The tasks that fill a new show, `init` and `unpack`, and their opposite, `pack`.

use std::fs::{self, File};
use std::io::Seek;
use std::path::Path;

use rw_pack::{Contents, Layout, Limits};
use rw_wire::job::{Filled, InitTask, PackTask, Recipe, Start, UnpackTask};
use rw_wire::{Fd, Outcome, RefusalKind, ShowId};

use crate::about::{self, AboutFile, Wishes, checked_title};
use crate::failure::Answer;
use crate::folder::{Folder, files_under};
use crate::parts::Part;

const ERRORS_TOLD: usize = 5;

/// Can be run again over what an interrupted run left.
pub fn init(folder: &Folder, InitTask { show, author, recipe }: InitTask) -> Answer<Filled> {
    let Recipe { title, logline, setting, style, start } = recipe;
    let demo = rw_engine::demo::files();
    let mut file = match demo.iter().find(|(path, _)| *path == about::FILE) {
        Some((_, bytes)) if start != Start::Blank => AboutFile::parse(bytes)?,
        _ => AboutFile::default(),
    };
    if start == Start::Kit {
        (file.about.title, file.about.logline) = Default::default();
    }
    file.about.id = show.to_string();
    let file = file.granting(Wishes { title, logline, setting, style })?;

    let is_wanted = |path: &str| match start {
        Start::Blank => false,
        Start::Kit => !path.starts_with("episodes/"),
        Start::Demo => true,
    };
    for (path, bytes) in demo.iter().filter(|(path, _)| is_wanted(path)) {
        folder.write(path, bytes)?;
    }
    folder.write(about::FILE, file.to_json().as_bytes())?;
    let git = folder.git();
    git.clear_locks();
    git.init()?;
    git.commit_all(&author, &format!("Start {}", file.about.title))?;
    Ok(Filled { title: file.about.title })
}

pub fn pack(folder: &Folder, PackTask { show, history }: PackTask) -> Answer<Fd> {
    let mut contents = Contents::of(&folder.0)?;
    if history {
        contents.add_history(&folder.0)?;
    }
    let mut file = tempfile::tempfile()?;
    contents.write(Layout::Download(&show), &file)?;
    file.rewind()?;
    Ok(Fd(file.into()))
}

pub fn unpack(folder: &Folder, task: UnpackTask) -> Answer<Filled> {
    let UnpackTask { pack, sha256, limit, room, author, title } = task;
    let title = title.as_deref().map(checked_title).transpose()?;
    let limits = Limits { bytes: limit, room };
    rustix::io::ioctl_fionbio(&pack, false)?;
    rw_pack::unpack(File::from(pack.0), sha256.as_deref(), limits, &folder.0)?;
    if sha256.is_some() {
        refuse_stray_script(folder)?;
    }
    refuse_unless_valid(folder)?;

    let is_copy = title.is_some();
    let mut file = AboutFile::of(folder).granting(Wishes { title, ..Wishes::default() })?;
    if is_copy {
        file.about.id = ShowId::of_title(&file.about.title, 1).to_string();
        folder.write(about::FILE, file.to_json().as_bytes())?;
    }
    let verb = if sha256.is_some() { "Upload" } else { "Start" };
    folder.git().commit_all(&author, &format!("{verb} {}", file.about.title))?;
    limits.check_room(files_under(&folder.0).map(|(_, facts)| facts.len()).sum())?;
    Ok(Filled { title: file.about.title })
}

fn refuse_unless_valid(folder: &Folder) -> Outcome<()> {
    let vet = |path: &Path| {
        let file = path.strip_prefix(&folder.0).ok()?.to_str()?;
        let failure = Part::of(file)?.vet(&fs::read(path).ok()?).err()?;
        Some(format!("{file}: {}", failure.refusal.message))
    };
    let mut errors: Vec<_> = files_under(&folder.0).filter_map(|(path, _)| vet(&path)).collect();
    if errors.is_empty() {
        // Only now are the pictures worth decoding.
        let show = folder.show()?;
        errors.extend(show.problems().iter().map(|problem| format!("{}: {}", problem.file, problem.message)));
    }
    if errors.is_empty() {
        return Ok(());
    }
    let first: Vec<_> =
        errors.iter().take(ERRORS_TOLD).map(|error| format!("{:.500}", error.trim_end_matches('.'))).collect();
    let more = match errors.len() - first.len() {
        0 => String::new(),
        count => format!(" (and {count} more)"),
    };
    Err(RefusalKind::Unusable.because("invalid_show", format!("The show has errors. {}{more}.", first.join("; "))))
}

/// Meant as an episode, it would silently be none. A draft beside an episode's own script is no such thing.
fn refuse_stray_script(folder: &Folder) -> Outcome<()> {
    let is_stray = |file: &String| {
        [".fountain", ".fountain.txt", ".fdx"].iter().any(|ending| file.to_lowercase().ends_with(ending))
            && file.split('/').nth(1).is_some_and(|episode| folder.script_path(episode).is_err())
    };
    let Some(file) = folder.files_in("episodes").into_iter().find(is_stray) else { return Ok(()) };
    let rule = "a script must be episodes/<id>/<id>.fountain, with only letters, digits, - and _ in the id";
    Err(RefusalKind::Unusable.because("invalid_show", format!("{file}: {rule}.")))
}
