//! Sizes, counts and lengths of time, as the console and `rwctl` print them.

use jiff::SignedDuration;

/// In the units that quotas use, where 1 MB is 1,024 kB.
pub fn bytes(bytes: u64) -> String {
    let (mut amount, mut unit) = (bytes as f64 / 1024.0, "kB");
    for larger in ["MB", "GB", "TB"] {
        if amount >= 999.5 {
            (amount, unit) = (amount / 1024.0, larger);
        }
    }
    format!("{amount:.*} {unit}", usize::from(unit != "kB" && amount < 99.95))
}

pub fn number(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", self::number(number / 1000), number % 1000),
    }
}

pub fn span(time: SignedDuration) -> String {
    match time.as_secs().max(0) {
        seconds @ 0..60 => format!("{seconds} s"),
        60..5400 => format!("{} min", time.as_mins()),
        5400..172_800 => format!("{} h", (time.as_mins() + 30) / 60),
        _ => format!("{} days", time.as_hours() / 24),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short() {
        assert_eq!(
            [0, 200 << 10, 1023 << 10, 300 << 20, 3 << 29].map(bytes),
            ["0 kB", "200 kB", "1.0 MB", "300 MB", "1.5 GB"]
        );
        assert_eq!([999, 1_000_007].map(number), ["999", "1,000,007"]);
        let spans = [-5, 59, 5399, 5400, 172_800].map(|seconds| span(SignedDuration::from_secs(seconds)));
        assert_eq!(spans, ["0 s", "59 s", "89 min", "2 h", "2 days"]);
    }
}
