//! Any bytes are read as Final Draft or refused, and what is read can be exported and read again.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = rw_screenplay::read("script.fdx", bytes) else { return };
    let exported = rw_screenplay::to_fdx(&rw_screenplay::parse(&text));
    rw_screenplay::read("script.fdx", exported.as_bytes()).expect("what we export, we import");
});
