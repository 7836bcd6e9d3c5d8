//! A setting as text: how each kind is read, written and bounded.

use std::ops::RangeInclusive;

use super::{Level, SECTIONS, Settings, Signups, Size};
use crate::{Prices, Usd};

const MAX_TEXT_CHARS: usize = 500;

pub struct Section {
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub fields: &'static [Field],
}

pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub slot: fn(&mut Settings) -> Slot<'_>,
}

pub enum Slot<'a> {
    Switch(&'a mut bool),
    Number(&'a mut u32, RangeInclusive<u32>),
    /// A number, or no limit.
    Limit(&'a mut Option<u32>, RangeInclusive<u32>),
    /// An amount, or no limit.
    Dollars(&'a mut Option<Usd>),
    Prices(&'a mut Prices),
    Text(&'a mut String),
    Signups(&'a mut Signups),
    Level(&'a mut Level),
    Size(&'a mut Size),
}

type Choice<T> = (T, &'static str, &'static str);

const SIGNUPS: [Choice<Signups>; 4] = [
    (Signups::Invite, "invite", "Invite-only"),
    (Signups::Waitlist, "waitlist", "Invite-only, with a waitlist"),
    (Signups::Open, "open", "Open, with free accounts"),
    (Signups::Closed, "closed", "Closed"),
];
const LEVELS: [Choice<Level>; 3] = [
    (Level::Info, "info", "Information"),
    (Level::Warning, "warning", "Warning"),
    (Level::Critical, "critical", "Critical"),
];
const SIZES: [Choice<Size>; 4] = [
    (Size::Performance2x, "performance-2x", "performance-2x: 2 cores, 4 GB"),
    (Size::Performance4x, "performance-4x", "performance-4x: 4 cores, 8 GB"),
    (Size::Performance8x, "performance-8x", "performance-8x: 8 cores, 16 GB"),
    (Size::Performance16x, "performance-16x", "performance-16x: 16 cores, 32 GB"),
];

impl Slot<'_> {
    pub fn read(&self) -> String {
        fn name<T: PartialEq>(choices: &[Choice<T>], value: &T) -> String {
            choices.iter().filter(|(choice, ..)| choice == value).map(|(_, name, _)| *name).collect()
        }
        match self {
            Slot::Switch(on) => if **on { "on" } else { "off" }.into(),
            Slot::Number(number, _) => number.to_string(),
            Slot::Limit(limit, _) => limit.map_or("none".into(), |number| number.to_string()),
            Slot::Dollars(limit) => limit.map_or("none".into(), |amount| f64::from(amount).to_string()),
            Slot::Prices(prices) => Prices::clone(prices).into(),
            Slot::Text(text) => text.to_string(),
            Slot::Signups(value) => name(&SIGNUPS, value),
            Slot::Level(value) => name(&LEVELS, value),
            Slot::Size(value) => name(&SIZES, value),
        }
    }

    /// Fails with what the value must be.
    pub fn write(self, text: &str) -> Result<(), String> {
        fn choose<T: Copy>(choices: &[Choice<T>], text: &str) -> Result<T, String> {
            let found = choices.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(text));
            found.map(|choice| choice.0).ok_or_else(|| {
                format!("one of {}", choices.iter().map(|choice| choice.1).collect::<Vec<_>>().join(", "))
            })
        }
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let number = |bounds: RangeInclusive<u32>, or: &str| {
            let wanted = || format!("a whole number from {} to {}{or}", bounds.start(), bounds.end());
            text.parse().ok().filter(|number| bounds.contains(number)).ok_or_else(wanted)
        };
        match self {
            Slot::Switch(on) => *on = crate::unit::switch(&text).ok_or("on or off")?,
            Slot::Number(slot, bounds) => *slot = number(bounds, "")?,
            Slot::Limit(slot, _) if text.is_empty() || text.eq_ignore_ascii_case("none") => *slot = None,
            Slot::Limit(slot, bounds) => *slot = Some(number(bounds, ", or none")?),
            Slot::Dollars(slot) => *slot = Usd::limit(&text)?,
            Slot::Prices(slot) => *slot = text.try_into()?,
            Slot::Text(_) if text.chars().count() > MAX_TEXT_CHARS || text.contains(char::is_control) => {
                return Err(format!("plain text of at most {MAX_TEXT_CHARS} characters"));
            }
            Slot::Text(slot) => *slot = text,
            Slot::Signups(slot) => *slot = choose(&SIGNUPS, &text)?,
            Slot::Level(slot) => *slot = choose(&LEVELS, &text)?,
            Slot::Size(slot) => *slot = choose(&SIZES, &text)?,
        }
        Ok(())
    }

    /// Each choice's name and label, where there is a list of them.
    pub fn choices(&self) -> Vec<(&'static str, &'static str)> {
        match self {
            Slot::Signups(_) => SIGNUPS.map(|(_, name, label)| (name, label)).into(),
            Slot::Level(_) => LEVELS.map(|(_, name, label)| (name, label)).into(),
            Slot::Size(_) => SIZES.map(|(_, name, label)| (name, label)).into(),
            _ => Vec::new(),
        }
    }
}

impl Section {
    /// Fails with a message that lists the sections.
    pub fn named(name: &str) -> Result<&'static Section, String> {
        let names = || SECTIONS.iter().map(|section| section.name).collect::<Vec<_>>().join(", ");
        SECTIONS
            .iter()
            .find(|section| section.name == name)
            .ok_or_else(|| format!("There is no section called {name:.40}. There are: {}.", names()))
    }

    /// Fails, changing nothing, with why.
    pub fn set(&self, settings: &mut Settings, name: &str, value: &str) -> Result<(), String> {
        let names = || self.fields.iter().map(|field| field.name).collect::<Vec<_>>().join(", ");
        let field = self.fields.iter().find(|field| field.name == name);
        let field =
            field.ok_or_else(|| format!("{} has no setting called {name:.40}. It has: {}.", self.name, names()))?;
        (field.slot)(settings)
            .write(value)
            .map_err(|wanted| format!("{} ({}.{name}) must be {wanted}.", field.label, self.name))
    }
}

impl Field {
    pub fn read(&self, settings: &Settings) -> String {
        (self.slot)(&mut settings.clone()).read()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_is_within_its_bounds_and_reads_back() {
        let mut settings = Settings::default();
        for (section, field) in
            SECTIONS.iter().flat_map(|section| section.fields.iter().map(move |field| (section, field)))
        {
            section.set(&mut settings, field.name, &field.read(&Settings::default())).unwrap();
        }
        assert_eq!(settings, Settings::default());
    }

    #[test]
    fn values_are_read_as_people_type_them() {
        let (mut settings, access) = (Settings::default(), Section::named("access").unwrap());
        access.set(&mut settings, "signups", " Open ").unwrap();
        access.set(&mut settings, "minFreeGb", "").unwrap();
        for wrong in ["-1", "100001", "4 GB", "1.5"] {
            assert!(access.set(&mut settings, "minFreeGb", wrong).unwrap_err().contains("from 0 to 100000"), "{wrong}");
        }
        assert_eq!((settings.access.signups, settings.access.min_free_gb), (Signups::Open, None));
    }
}
