//! Any bytes on a link are read as frames or end it. The first byte chooses who is listening.

#![no_main]

use std::io::Write;
use std::os::unix::net::UnixStream;
use std::sync::LazyLock;

use rw_wire::*;
use tokio::runtime::{Builder, Runtime};

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Builder::new_current_thread().enable_io().build().unwrap());

async fn listen<In: serde::de::DeserializeOwned>(socket: UnixStream) {
    let mut link = Link::<(), In>::new(Fd(socket.into()), 4096).unwrap();
    while link.receive().await.is_ok() {}
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((listener, bytes)) = bytes.split_first() else { return };
    let (mut near, far) = UnixStream::pair().unwrap();
    // Whole, and then as it is, so that the fuzzer need not guess a length to reach a parser.
    near.write_all(&[&(bytes.len() as u32).to_le_bytes(), bytes, bytes].concat()).unwrap();
    drop(near);
    RUNTIME.block_on(async {
        match listener % 9 {
            0 => listen::<supervisor::SupervisorRequest>(far).await,
            1 => listen::<auth::AuthRequest>(far).await,
            2 => listen::<auth::DaemonRequest>(far).await,
            3 => listen::<render::QueueRequest>(far).await,
            4 => listen::<keys::GrantRequest>(far).await,
            5 => listen::<model::Prompt>(far).await,
            6 => listen::<booking::BookingRequest>(far).await,
            7 => listen::<mail::MailRequest>(far).await,
            _ => listen::<show::ToVisitor>(far).await,
        }
    });
});
