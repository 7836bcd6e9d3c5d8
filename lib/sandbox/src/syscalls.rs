//! The system calls a sandboxed program may make. Any other fails with `ENOSYS`.
//!
//! Left out on purpose: `connect` and `socket` (but for internet sockets, to units with a network),
//! io_uring, `ptrace`, mounts and namespaces, `setsid` and `setpgid` (the process group is how we
//! find and end everything), and `memfd_create` and System V memory (the watchdog cannot see them).

use std::collections::BTreeMap;

use anyhow::Result;
use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const ALWAYS: &[c_long] = &[
    // Files
    SYS_openat, SYS_openat2, SYS_close, SYS_close_range, SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write,
    SYS_writev, SYS_pwrite64, SYS_pwritev, SYS_lseek, SYS_copy_file_range, SYS_fstat, SYS_newfstatat, SYS_statx,
    SYS_statfs, SYS_fstatfs, SYS_getdents64, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_fchmod, SYS_fchmodat, SYS_utimensat, SYS_umask,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_fcntl, SYS_ioctl, SYS_dup, SYS_dup3, SYS_pipe2,
    // Sockets that it was given
    SYS_accept4, SYS_sendto, SYS_sendmsg, SYS_sendmmsg, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt, SYS_setsockopt,
    // Waiting and time
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_futex, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_setitimer, SYS_sched_yield,
    SYS_restart_syscall,
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_membarrier,
    // Processes and signals
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_kill, SYS_tgkill, SYS_rt_sigaction,
    SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_sigaltstack, SYS_set_tid_address, SYS_set_robust_list,
    SYS_rseq,
    // Asking about itself
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid,
    SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_times, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getcpu, SYS_uname, SYS_sysinfo,
    SYS_getrandom,
];

/// Older spellings of the calls above.
#[rustfmt::skip]
#[cfg(target_arch = "x86_64")]
const THIS_ARCHITECTURE: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_renameat, SYS_link, SYS_chmod, SYS_utime, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_wait, SYS_fork,
    SYS_vfork, SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_arch_prctl,
];
#[cfg(target_arch = "aarch64")]
const THIS_ARCHITECTURE: &[c_long] = &[38 /* renameat */];

pub fn restrict(network: bool) -> Result<()> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    let is = |argument, comparison, value: c_int| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value as u64)
    };
    let when = |argument, comparison, value| SeccompRule::new(vec![is(argument, comparison, value)?]);
    let escapes = crate::sys::NAMESPACES | CLONE_NEWNET | CLONE_NEWUSER | CLONE_NEWCGROUP | CLONE_PARENT;

    let mut allowed: BTreeMap<_, _> = ALWAYS.iter().chain(THIS_ARCHITECTURE).map(|&call| (call, vec![])).collect();
    allowed.insert(SYS_clone, vec![when(0, MaskedEq(escapes as u64), 0)?]);
    allowed.insert(SYS_prctl, vec![when(0, Ne, PR_SET_PDEATHSIG)?]);
    allowed.insert(SYS_prlimit64, vec![when(0, Eq, 0)?]);
    // Only its own.
    allowed.insert(SYS_setpriority, vec![SeccompRule::new(vec![is(0, Eq, PRIO_PROCESS as c_int)?, is(1, Eq, 0)?])?]);
    // Half of a datagram pair could send to any named socket.
    allowed.insert(SYS_socketpair, vec![when(1, MaskedEq(0xf), SOCK_STREAM)?, when(1, MaskedEq(0xf), SOCK_SEQPACKET)?]);
    if network {
        allowed.insert(SYS_socket, vec![when(0, Eq, AF_INET)?, when(0, Eq, AF_INET6)?]);
        allowed.insert(SYS_connect, vec![]);
    }

    let architecture = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(allowed, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow, architecture)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
