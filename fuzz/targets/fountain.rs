//! Any bytes are read as a script or refused; its spans lie in its text; and the director's reader takes it.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = rw_screenplay::read("script.fountain", bytes) else { return };
    let screenplay = rw_screenplay::parse(&text);
    assert!(screenplay.elements.iter().all(|element| text.get(element.span.start..element.span.end).is_some()));
    rw_reading::read(&screenplay);
    rw_screenplay::read("script.fdx", rw_screenplay::to_fdx(&screenplay).as_bytes())
        .expect("what we export, we import");
});
