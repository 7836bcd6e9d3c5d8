//! Every setting's name, words and bounds. The console, `rwctl` and the database all go through this table.

use std::ops::RangeInclusive;

use super::{Field, Section, Settings, Slot};
use crate::quota::Quota;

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
        name: "claude",
        title: "Claude",
        about: "People bring their own keys, and pay on them. Limits are in dollars a month. Switched off, their keys stay sealed.",
        fields: &[
            field("on", "Claude may be used", |all| Slot::Switch(&mut all.claude.on), ""),
            field("newAccountCap", "Cap for new accounts", |all| Slot::Dollars(&mut all.claude.new_account_cap), ""),
            field("freeTierCap", "Cap for new free accounts", |all| Slot::Dollars(&mut all.claude.free_tier_cap), ""),
            field("ceiling", "Ceiling for everyone together", |all| Slot::Dollars(&mut all.claude.ceiling), ""),
            field("model", "Model for chat and writing", |all| Slot::Text(&mut all.claude.model), ""),
            field("quickModel", "Model for directing and memory", |all| Slot::Text(&mut all.claude.quick_model), ""),
            field(
                "prices",
                "Prices",
                |all| Slot::Prices(&mut all.claude.prices),
                "Each model, then dollars for a million tokens in, out and, if not a tenth, read from the cache. x5 is fivefold past 100,000.",
            ),
            field("voiceModel", "ElevenLabs model", |all| Slot::Text(&mut all.claude.voice_model), ""),
        ],
    },
    Section {
        name: "workers",
        title: "Render workers",
        about: "Other machines that voice and draw. Workers need REELWRIGHT_NATS_URL, and starting them on Fly needs FLY_API_TOKEN too.",
        fields: &[
            field(
                "max",
                "Fly Machines, at most",
                |all| Slot::Number(&mut all.workers.max, 0..=8),
                "Lowered, the idle ones stop at once.",
            ),
            field(
                "idleMinutes",
                "Stop after idle minutes",
                |all| Slot::Number(&mut all.workers.idle_minutes, 1..=60),
                "",
            ),
            field("size", "Size of each", |all| Slot::Size(&mut all.workers.size), ""),
            field(
                "cores",
                "Cores that draw on this machine",
                |all| Slot::Limit(&mut all.workers.cores, 0..=256),
                "With 0, it draws only what no worker can.",
            ),
            field(
                "runners",
                "People may draw on their own computers",
                |all| Slot::Switch(&mut all.workers.runners),
                "",
            ),
        ],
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
