//! The helper's side: the steps from root to a confined program.

use std::convert::Infallible;
use std::ffi::CString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStringExt;
use std::process::{self, ExitCode};

use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Gid, Resource, Rlimit, Signal, Uid};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

use crate::{Level, Plan, files, sys, syscalls};

pub(crate) const ENTER: &str = "--enter-sandbox";
pub(crate) const PROBE: &str = "--probe-sandbox";

/// Does the helper's work if this process was started as one, and otherwise returns `None`.
/// Call it before any thread is started.
pub fn run_helper() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    match arguments.next()?.to_str()? {
        PROBE => Some(ExitCode::SUCCESS),
        ENTER => {
            // The parent reads the program's PID or an error here; the pipe closes on a successful exec.
            let mut report = File::from(io::stdout().as_fd().try_clone_to_owned().ok()?);
            let line = match launch(arguments.next()?.to_str()?) {
                Ok(pid) => format!("{pid}\n"),
                Err(error) => format!("{error:#}\n"),
            };
            process::exit(report.write_all(line.as_bytes()).is_err().into())
        }
        _ => None,
    }
}

/// Returns the program's PID in the helper. In the sibling, it returns only to report an error.
fn launch(plan: &str) -> Result<i32> {
    let plan: Plan = toml::from_str(plan)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    sys::close_others_on_exec().context("cannot shed inherited descriptors")?;
    if plan.level == Level::Rootless {
        enter_user_namespace().context("cannot make a user namespace")?;
    }
    let namespaces = match (plan.level.has_namespaces(), plan.network) {
        (false, _) => 0,
        (true, true) => sys::NAMESPACES,
        (true, false) => sys::NAMESPACES | libc::CLONE_NEWNET,
    };
    match sys::fork_sibling(namespaces).context("cannot make namespaces")? {
        Some(pid) => Ok(pid),
        None => match become_program(&plan)? {},
    }
}

fn enter_user_namespace() -> io::Result<()> {
    let (uid, gid) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    sys::unshare_user()?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{uid} {uid} 1"))?;
    fs::write("/proc/self/gid_map", format!("{gid} {gid} 1"))
}

fn become_program(plan: &Plan) -> Result<Infallible> {
    let name = plan.program.display();
    rustix::process::setsid()?;
    // Opened now, since its user may not be allowed into the folders above it.
    let program = rustix::fs::open(&plan.program, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
        .with_context(|| format!("cannot open {name}"))?;
    if plan.level.has_namespaces() {
        files::enter_new_root(plan).context("cannot build its file system")?;
    }
    let landlock = (plan.level != Level::None).then(|| files::landlock_rules(plan)).transpose()?;
    set_limits(plan).context("cannot set its limits")?;
    drop_privileges(plan).context("cannot give up privileges")?;
    // A change of user clears this, so it comes after.
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::umask(Mode::from_raw_mode(0o077));
    let start = plan.folder.as_deref().unwrap_or("/".as_ref());
    std::env::set_current_dir(start).with_context(|| format!("cannot enter {}", start.display()))?;
    if let Some(rules) = landlock {
        files::enforce(rules, plan.level)?;
        syscalls::restrict(plan.network).context("cannot install the seccomp filter")?;
    }

    let arguments = std::iter::once(plan.program.clone().into_os_string()).chain(plan.arguments.iter().map(Into::into));
    let arguments = arguments.map(|argument| CString::new(argument.into_vec())).collect::<Result<Vec<_>, _>>()?;
    Err(sys::exec(program.as_fd(), &arguments)).with_context(|| format!("cannot run {name}"))
}

fn set_limits(plan: &Plan) -> rustix::io::Result<()> {
    let mut limits = vec![
        (Resource::Core, 0),
        (Resource::Nofile, plan.limits.open_files),
        (Resource::Fsize, plan.limits.file_size_mb << 20),
    ];
    // The kernel counts tasks by UID, so with a shared UID this would count the person's whole desktop.
    if plan.level.has_uids() {
        limits.push((Resource::Nproc, plan.limits.tasks));
    }
    limits.into_iter().try_for_each(|(resource, wanted)| {
        let limit = Some(rustix::process::getrlimit(resource).maximum.map_or(wanted, |ceiling| ceiling.min(wanted)));
        rustix::process::setrlimit(resource, Rlimit { current: limit, maximum: limit })
    })
}

fn drop_privileges(plan: &Plan) -> rustix::io::Result<()> {
    if thread::capabilities(None)?.effective.contains(CapabilitySet::SETPCAP) {
        for bit in 0..u64::BITS {
            match thread::remove_capability_from_bounding_set(CapabilitySet::from_bits_retain(1 << bit)) {
                Err(Errno::INVAL) => break, // Past the last one that this kernel knows.
                dropped => dropped?,
            }
        }
    }
    if plan.level.has_uids() {
        let (uid, gid) = (Uid::from_raw(plan.user), Gid::from_raw(plan.user));
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(gid, gid, gid)?;
        thread::set_thread_res_uid(uid, uid, uid)?;
    }
    let none = CapabilitySet::empty();
    thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    thread::set_no_new_privs(true)
}
