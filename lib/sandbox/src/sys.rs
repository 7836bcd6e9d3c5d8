//! The system calls that have no safe wrapper.

use std::ffi::{CString, c_char, c_int, c_long};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::{io, ptr};

use rustix::process::Pid;

pub const NAMESPACES: c_int = libc::CLONE_NEWNS | libc::CLONE_NEWPID | libc::CLONE_NEWIPC | libc::CLONE_NEWUTS;

fn checked(result: impl Into<c_long>) -> io::Result<c_long> {
    match result.into() {
        -1 => Err(io::Error::last_os_error()),
        value => Ok(value),
    }
}

/// Like `fork`, but the new process is our parent's child, in new `namespaces`. `None` in the new process.
pub fn fork_sibling(namespaces: c_int) -> io::Result<Option<i32>> {
    let flags = c_long::from(namespaces | libc::CLONE_PARENT | libc::SIGCHLD);
    // SAFETY: with no stack and no CLONE_VM, the child gets a copy of our memory, as with fork. The helper
    // has one thread, so the copy holds no lock that another thread would have released.
    let pid = checked(unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) })?;
    Ok((pid != 0).then_some(pid as i32))
}

pub fn unshare_user() -> io::Result<()> {
    // SAFETY: a user namespace changes no memory and no descriptor.
    checked(unsafe { libc::unshare(libc::CLONE_NEWUSER) }).map(drop)
}

/// Marks every descriptor above standard error to be closed by `exec`.
pub fn close_others_on_exec() -> io::Result<()> {
    // SAFETY: with this flag nothing is closed now, so no descriptor that Rust owns is invalidated.
    checked(unsafe { libc::syscall(libc::SYS_close_range, 3u32, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) }).map(drop)
}

/// Has the kernel send SIGKILL to `group` when the other end of `pipe` closes.
pub fn kill_group_on_hangup(pipe: impl AsFd, group: Pid) -> io::Result<()> {
    const F_SETSIG: c_int = 10;
    let steps = [(libc::F_SETOWN, -group.as_raw_pid()), (F_SETSIG, libc::SIGKILL), (libc::F_SETFL, libc::O_ASYNC)];
    steps.into_iter().try_for_each(|(command, value)| {
        // SAFETY: the descriptor is open, and these commands take an integer.
        checked(unsafe { libc::fcntl(pipe.as_fd().as_raw_fd(), command, value) }).map(drop)
    })
}

/// Becomes the program named by the first argument or, if that path is closed to us, the open `program`.
pub fn exec(program: BorrowedFd, arguments: &[CString]) -> io::Error {
    unsafe extern "C" {
        static environ: *const *const c_char;
    }
    let list: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).chain([ptr::null()]).collect();
    // SAFETY: both lists end in null and point at C strings that outlive the calls, and no other
    // thread can be changing the environment.
    unsafe {
        libc::execve(list[0], list.as_ptr(), environ);
        if io::Error::last_os_error().kind() == io::ErrorKind::PermissionDenied {
            libc::syscall(
                libc::SYS_execveat,
                program.as_raw_fd(),
                c"".as_ptr(),
                list.as_ptr(),
                environ,
                libc::AT_EMPTY_PATH,
            );
        }
    }
    io::Error::last_os_error()
}
