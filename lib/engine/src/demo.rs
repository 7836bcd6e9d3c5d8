//! The demo show, "The Marigold", which every new account starts with.

macro_rules! embedded {
    ($($path:literal),* $(,)?) => { &[$(($path, include_bytes!(concat!("../demo/", $path)))),*] };
}

/// Each file of the show: its path under the show's root, and its bytes.
pub fn files() -> &'static [(&'static str, &'static [u8])] {
    embedded![
        "show.json",
        "cast/char.edie.json",
        "cast/char.mina.json",
        "cast/char.otto.json",
        "episodes/tea/tea.fountain"
    ]
}
