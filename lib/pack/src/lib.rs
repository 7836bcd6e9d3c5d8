//! A show's history, which is a git repository, and the Show Pack, which carries a show in a zip.
//! docs/packs.md describes the format.
//!
//! [`unpack`] reads what anyone may have sent, so the service calls it only inside a show's sandbox.

mod bundle;
mod git;
mod names;
mod read;
mod write;

use std::io::{self, Read, Write};

use rw_wire::{Refusal, RefusalKind};
use sha2::{Digest, Sha256};

pub use git::{Difference, Git, Hash};
pub use names::is_show_file;
pub use read::{Limits, unpack};
pub use write::{Contents, Layout};

/// Returns how many bytes there were, and their SHA-256 in hexadecimal.
pub fn copy_and_hash(mut from: impl Read, mut to: impl Write) -> io::Result<(u64, String)> {
    let (mut hash, mut length, mut buffer) = (Sha256::new(), 0, vec![0; 64 * 1024]);
    loop {
        match from.read(&mut buffer)? {
            0 => return Ok((length, hex::encode(hash.finalize()))),
            count => {
                hash.update(&buffer[..count]);
                to.write_all(&buffer[..count])?;
                length += count as u64;
            }
        }
    }
}

fn bad_pack(message: impl Into<String>) -> Refusal {
    RefusalKind::Invalid.because("bad_pack", message)
}

fn too_large(message: impl Into<String>) -> Refusal {
    RefusalKind::TooLarge.because("too_large", message)
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / f64::from(1 << 20)).replace(".0 ", " ")
}
