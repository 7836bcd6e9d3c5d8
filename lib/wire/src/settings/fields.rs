//! Every setting's name, words and bounds. The console, `rwctl` and the database all read and write them as text, through this table.

use std::ops::RangeInclusive;

use super::{Level, Settings, Signups};
use crate::quota::Quota;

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
    Text(&'a mut String),
    Signups(&'a mut Signups),
    Level(&'a mut Level),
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

impl Slot<'_> {
    pub fn read(&self) -> String {
        fn name<T: PartialEq>(choices: &[Choice<T>], value: &T) -> String {
            choices.iter().filter(|(choice, ..)| choice == value).map(|(_, name, _)| *name).collect()
        }
        match self {
            Slot::Switch(on) => if **on { "on" } else { "off" }.into(),
            Slot::Number(number, _) => number.to_string(),
            Slot::Limit(limit, _) => limit.map_or("none".into(), |number| number.to_string()),
            Slot::Text(text) => text.to_string(),
            Slot::Signups(value) => name(&SIGNUPS, value),
            Slot::Level(value) => name(&LEVELS, value),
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
            Slot::Text(_) if text.chars().count() > MAX_TEXT_CHARS || text.contains(char::is_control) => {
                return Err(format!("plain text of at most {MAX_TEXT_CHARS} characters"));
            }
            Slot::Text(slot) => *slot = text,
            Slot::Signups(slot) => *slot = choose(&SIGNUPS, &text)?,
            Slot::Level(slot) => *slot = choose(&LEVELS, &text)?,
        }
        Ok(())
    }

    /// Each choice's name and label, where there is a list of them.
    pub fn choices(&self) -> Vec<(&'static str, &'static str)> {
        match self {
            Slot::Signups(_) => SIGNUPS.map(|(_, name, label)| (name, label)).into(),
            Slot::Level(_) => LEVELS.map(|(_, name, label)| (name, label)).into(),
            Slot::Switch(_) | Slot::Number(..) | Slot::Limit(..) | Slot::Text(_) => Vec::new(),
        }
    }
}

const fn field(
    name: &'static str,
    label: &'static str,
    slot: fn(&mut Settings) -> Slot<'_>,
    help: &'static str,
) -> Field {
    Field { name, label, help, slot }
}

const ANY: RangeInclusive<u32> = 0..=Quota::HIGHEST;

macro_rules! quota_fields {
    ($section:ident) => {
        &[
            field("shows", Quota::Shows.label(), |all| Slot::Limit(&mut all.$section.shows, ANY), ""),
            field("storageMb", Quota::StorageMb.label(), |all| Slot::Limit(&mut all.$section.storage_mb, ANY), ""),
            field(
                "rendersAtOnce",
                Quota::RendersAtOnce.label(),
                |all| Slot::Limit(&mut all.$section.renders_at_once, ANY),
                "",
            ),
            field(
                "rendersPerDay",
                Quota::RendersPerDay.label(),
                |all| Slot::Limit(&mut all.$section.renders_per_day, ANY),
                "",
            ),
            field(
                "renderMinutesPerDay",
                Quota::RenderMinutesPerDay.label(),
                |all| Slot::Limit(&mut all.$section.render_minutes_per_day, ANY),
                "",
            ),
            field(
                "renderMinutesPerMonth",
                Quota::RenderMinutesPerMonth.label(),
                |all| Slot::Limit(&mut all.$section.render_minutes_per_month, ANY),
                "",
            ),
        ]
    };
}

pub static SECTIONS: &[Section] = &[
    Section {
        name: "access",
        title: "Who can join",
        about: "People who have accounts, and the owners, always sign in.",
        fields: &[
            field(
                "signups",
                "Sign-ups",
                |all| Slot::Signups(&mut all.access.signups),
                "Closed also stops invitations from bringing anyone in.",
            ),
            field(
                "minFreeGb",
                "Free space kept (GB)",
                |all| Slot::Limit(&mut all.access.min_free_gb, 0..=100_000),
                "With less than this free, open sign-ups go to the waitlist.",
            ),
        ],
    },
    Section {
        name: "maintenance",
        title: "Maintenance",
        about: "Only the owners get in. Everyone else's shows stop, and their renders with them.",
        fields: &[
            field("on", "Down for maintenance", |all| Slot::Switch(&mut all.maintenance.on), ""),
            field("message", "Message", |all| Slot::Text(&mut all.maintenance.message), ""),
        ],
    },
    Section {
        name: "announcement",
        title: "Announcement",
        about: "A bar over Studio and the sign-in page.",
        fields: &[
            field("on", "Show the announcement", |all| Slot::Switch(&mut all.announcement.on), ""),
            field("level", "Level", |all| Slot::Level(&mut all.announcement.level), ""),
            field("text", "Text", |all| Slot::Text(&mut all.announcement.text), ""),
        ],
    },
    Section {
        name: "sharing",
        title: "Sharing",
        about: "Switched off, a show reaches only its owner. Its people are kept for when it is on again.",
        fields: &[
            field("on", "Shows may be shared", |all| Slot::Switch(&mut all.sharing.on), ""),
            field("newPeople", "Invitations may bring new people", |all| Slot::Switch(&mut all.sharing.new_people), ""),
            field("requests", "A show's link may ask for access", |all| Slot::Switch(&mut all.sharing.requests), ""),
            field(
                "peoplePerShow",
                "People in a show",
                |all| Slot::Limit(&mut all.sharing.people_per_show, 1..=1000),
                "Besides its owner, and counting open invitations.",
            ),
        ],
    },
    Section {
        name: "accounts",
        title: "New accounts",
        about: "What someone with no show finds when they open Studio.",
        fields: &[field("demo", "Give them a copy of the demo", |all| Slot::Switch(&mut all.accounts.demo), "")],
    },
    Section {
        name: "quotas",
        title: "Quotas",
        about: "For every account, unless its own page says otherwise. A render minute is a minute of this machine's work; waiting is free.",
        fields: quota_fields!(quotas),
    },
    Section {
        name: "freeTier",
        title: "Free tier",
        about: "For accounts made while sign-ups are open. Where a field is empty, the quota above applies.",
        fields: quota_fields!(free_tier),
    },
    Section {
        name: "daemons",
        title: "Daemons",
        about: "Each show in use has a process. One that is running but is nobody's open show is warm.",
        fields: &[
            field("maxWarm", "Warm shows, at most", |all| Slot::Number(&mut all.daemons.max_warm, 0..=12), ""),
            field("perUser", "Shows running for one person", |all| Slot::Number(&mut all.daemons.per_user, 1..=4), ""),
            field(
                "idleMinutes",
                "Stop after idle minutes",
                |all| Slot::Number(&mut all.daemons.idle_minutes, 5..=240),
                "",
            ),
        ],
    },
    Section {
        name: "signIn",
        title: "Sign-in codes",
        about: "How many codes may be asked for.",
        fields: &[
            field(
                "perAddress",
                "For one email address",
                |all| Slot::Number(&mut all.sign_in.per_address, 1..=1000),
                "",
            ),
            field(
                "addressMinutes",
                "Its window (minutes)",
                |all| Slot::Number(&mut all.sign_in.address_minutes, 1..=1440),
                "",
            ),
            field("perIp", "From one network address", |all| Slot::Number(&mut all.sign_in.per_ip, 1..=100_000), ""),
            field("ipMinutes", "Its window (minutes)", |all| Slot::Number(&mut all.sign_in.ip_minutes, 1..=1440), ""),
        ],
    },
];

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
