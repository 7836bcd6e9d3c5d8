//! The UID range: the first few for services, then one for each show, never reused.

use std::ops::RangeInclusive;
use std::str::FromStr;

pub const SERVICE_UIDS: u32 = 16;

#[derive(Debug, Clone, Copy)]
pub struct UidRange {
    first: u32,
    last: u32,
}

impl UidRange {
    pub fn service(self, place: u32) -> u32 {
        self.first + place
    }

    pub fn shows(self) -> RangeInclusive<u32> {
        self.first + SERVICE_UIDS..=self.last
    }

    /// The UID for a new show, given all that were ever handed out, in this range or another.
    pub fn next_show(self, used: impl IntoIterator<Item = u32>) -> Option<u32> {
        let highest = used.into_iter().filter(|uid| self.shows().contains(uid)).max();
        Some(highest.map_or(*self.shows().start(), |uid| uid + 1)).filter(|uid| *uid <= self.last)
    }
}

impl FromStr for UidRange {
    type Err = String;

    fn from_str(text: &str) -> Result<UidRange, String> {
        let ends =
            text.split_once('-').and_then(|(first, last)| Some((first.parse::<u32>().ok()?, last.parse().ok()?)));
        match ends {
            None => Err("write it as two numbers, such as 200000-299999".into()),
            Some((first, last)) if first < 1000 || last > i32::MAX as u32 => {
                Err("keep it within 1000-2147483647".into())
            }
            Some((first, last)) if last < first.saturating_add(SERVICE_UIDS) => {
                Err(format!("it needs {SERVICE_UIDS} UIDs for the services, and one for each show"))
            }
            Some((first, last)) => Ok(UidRange { first, last }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_count_upward_until_the_range_is_spent() {
        let range: UidRange = "2000-2020".parse().unwrap();
        assert_eq!(range.next_show([]), Some(2016));
        assert_eq!(range.next_show([2018, 0, 9000]), Some(2019));
        assert_eq!(range.next_show([2020]), None);
    }

    #[test]
    fn a_range_cannot_hold_root_or_be_too_small() {
        for text in ["0-5000", "2000", "3000-2000", "2000-2015", "2000-4294967295", "4294967295-2000"] {
            assert!(text.parse::<UidRange>().is_err(), "{text}");
        }
    }
}
