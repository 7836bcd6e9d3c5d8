//! Which files a program can reach, said twice from one list: as mounts, and as Landlock rules.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, BitFlags, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use rustix::fs::{Mode, StatVfsMountFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};

use crate::{Level, Plan};

/// Programs, libraries and fonts, which every sandbox may read. Not all of `/usr`: people keep data there.
pub const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/libexec",
    "/usr/local/share",
    "/etc/alternatives",
    "/etc/fonts",
    "/etc/ld.so.cache",
];
const NETWORK: &[&str] = &["/etc/hosts", "/etc/nsswitch.conf", "/etc/resolv.conf", "/etc/ssl/certs"];
const DEVICES: &[&str] = &["/dev/null", "/dev/urandom", "/dev/zero"];

#[derive(Clone, Copy)]
enum Use {
    Read,
    Device,
    Write,
}

fn visible(plan: &Plan) -> Vec<(PathBuf, Use)> {
    let system = SYSTEM.iter().chain(if plan.network { NETWORK } else { &[] }).map(PathBuf::from);
    let reads = system.chain(plan.reads.iter().cloned()).chain([plan.program.clone()]).map(|path| (path, Use::Read));
    let devices = DEVICES.iter().map(|path| (path.into(), Use::Device));
    let existing = reads.chain(devices).filter(|(path, _)| path.exists());
    existing.chain(plan.folder.clone().map(|folder| (folder, Use::Write))).collect()
}

/// Replaces the root with an empty one that holds only the plan's paths, each where it was.
pub fn enter_new_root(plan: &Plan) -> Result<()> {
    let root = &plan.workbench;
    rustix::process::umask(Mode::from_raw_mode(0o022));
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    mount::mount("tmpfs", root, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, c"mode=755,size=1m")?;
    for (path, purpose) in visible(plan) {
        bind(&path, root, purpose).with_context(|| format!("cannot mount {}", path.display()))?;
    }
    std::env::set_current_dir(root)?;
    rustix::process::pivot_root(".", ".")?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    Ok(mount::mount_remount("/", MountFlags::BIND | MountFlags::RDONLY | MountFlags::NOSUID | MountFlags::NODEV, "")?)
}

fn bind(path: &Path, root: &Path, purpose: Use) -> Result<()> {
    let target = root.join(path.strip_prefix("/")?);
    if path.is_dir() {
        fs::create_dir_all(&target)?;
    } else if target.symlink_metadata().is_ok() {
        return Ok(()); // It came with a folder above it.
    } else {
        fs::create_dir_all(target.parent().unwrap_or(root))?;
        fs::File::create(&target)?;
    }
    mount::mount_bind_recursive(path, &target)?;
    let wanted = match purpose {
        Use::Read => MountFlags::RDONLY | MountFlags::NODEV,
        Use::Device => MountFlags::NOEXEC,
        Use::Write => MountFlags::NOEXEC | MountFlags::NODEV,
    };
    // In a user namespace, a remount fails if it would lift a restriction that the mount came with.
    let restrictions = StatVfsMountFlags::RDONLY | StatVfsMountFlags::NODEV | StatVfsMountFlags::NOEXEC;
    let inherited = MountFlags::from_bits_retain((rustix::fs::statvfs(&target)?.f_flag & restrictions).bits() as u32);
    Ok(mount::mount_remount(&target, MountFlags::BIND | MountFlags::NOSUID | wanted | inherited, "")?)
}

/// Uses as much of Landlock as the kernel has.
pub fn landlock_rules(plan: &Plan) -> Result<RulesetCreated> {
    use AccessFs::*;
    let abi = ABI::V9;
    let mut rules = Ruleset::default().handle_access(AccessFs::from_all(abi))?.scope(Scope::from_all(abi))?.create()?;
    for (path, purpose) in visible(plan) {
        let access: BitFlags<AccessFs> = match purpose {
            Use::Read => AccessFs::from_read(abi),
            Use::Device => ReadFile | WriteFile | Truncate,
            Use::Write => {
                ReadFile | ReadDir | WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
            }
        };
        rules = rules.add_rules(path_beneath_rules([path], access))?;
    }
    Ok(rules)
}

pub fn enforce(rules: RulesetCreated, level: Level) -> Result<()> {
    let enforced = rules.restrict_self()?.ruleset != RulesetStatus::NotEnforced;
    ensure!(enforced || level == Level::Full, "this kernel has no Landlock");
    Ok(())
}
