//! Studio in Chromium. The measuring is done in `tests/browser`, whose files print their own rows.

use crate::harness::*;

pub fn rows_of(file: &str) {
    tell(file, Appliance::boot()).lines().filter(|line| line.starts_with('|')).for_each(|row| println!("{row}"));
}
