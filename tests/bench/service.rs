//! The appliance's benchmarks: `make bench-service [ONLY=NAME]`. They boot the real processes, as the scenarios do, and
//! print rows for docs/performance.md.

#[path = "../scenarios/harness/mod.rs"]
#[expect(clippy::new_without_default, reason = "it is public only because the benchmarks leave some of it unused")]
pub mod harness;

mod service {
    pub mod booking;
    pub mod console;
    pub mod daemons;
    pub mod rendering;
    pub mod requests;
    pub mod studio;
}

use std::time::Instant;

const BENCHMARKS: &[(&str, fn())] = &[
    ("idle", service::daemons::whole_appliance),
    ("idle-daemon", service::daemons::idle_memory),
    ("opening", service::daemons::opening),
    ("requests", service::requests::rates),
    ("studio", || service::studio::rows_of("bench-studio.ts")),
    ("playback", || service::studio::rows_of("bench-playback.ts")),
    ("booking", service::booking::availability),
    ("overhead", service::rendering::overhead),
    ("under-load", service::rendering::under_load),
    ("sharing", service::rendering::sharing),
    ("workers", service::rendering::workers),
    ("console", service::console::lists),
];

fn main() {
    let only: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    assert!(only.iter().all(|name| names.contains(&name.as_str())), "the benchmarks are {}", names.join(", "));

    println!("| Measure | Target | Result |\n|---|---|---|");
    for (name, benchmark) in BENCHMARKS {
        if only.is_empty() || only.iter().any(|wanted| wanted == name) {
            benchmark();
        }
    }
}

pub fn row(measure: &str, target: &str, result: String) {
    println!("| {measure} | {target} | {result} |");
}

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = Instant::now();
    let _kept_until_the_clock_is_read = work();
    started.elapsed().as_secs_f64() * 1000.0
}

/// The median of each of several measures. They are taken in turn, so that a busy spell falls on all alike.
pub fn medians<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut rounds: Vec<_> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|measure| {
        rounds.sort_by(|one, other| one[measure].total_cmp(&other[measure]));
        rounds[rounds.len() / 2][measure]
    })
}
