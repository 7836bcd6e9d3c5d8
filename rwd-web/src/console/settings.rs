//! Settings, drawn from the same table that bounds them.

use rw_wire::auth::{ChangeSettings, ReadSettings, SectionChange, SettingsInForce};
use rw_wire::settings::{self, Field, SECTIONS, Settings, Slot};
use serde::Serialize;

use super::Console;
use super::flash::Flash;
use crate::reply::{Form, Path, Reply};

#[derive(Serialize)]
struct Facts<'a> {
    sections: Vec<Section<'a>>,
}

#[derive(Serialize)]
struct Section<'a> {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    changed: Option<&'a SectionChange>,
    fields: Vec<Control>,
}

#[derive(Serialize)]
struct Control {
    name: &'static str,
    label: &'static str,
    help: &'static str,
    value: String,
    #[serde(flatten)]
    kind: Kind,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Kind {
    Switch,
    Number { min: u32, max: u32, required: bool },
    Dollars,
    Text,
    Paragraph,
    Choice { choices: Vec<(&'static str, &'static str)> },
}

fn control(field: &Field, settings: &mut Settings) -> Control {
    let slot = (field.slot)(settings);
    let kind = match &slot {
        Slot::Switch(_) => Kind::Switch,
        Slot::Number(_, bounds) | Slot::Limit(_, bounds) => {
            Kind::Number { min: *bounds.start(), max: *bounds.end(), required: matches!(slot, Slot::Number(..)) }
        }
        Slot::Dollars(_) => Kind::Dollars,
        Slot::Text(_) => Kind::Text,
        Slot::Prices(_) => Kind::Paragraph,
        Slot::Signups(_) | Slot::Level(_) | Slot::Size(_) => Kind::Choice { choices: slot.choices() },
    };
    let value = if matches!(slot, Slot::Limit(None, _) | Slot::Dollars(None)) { String::new() } else { slot.read() };
    Control { name: field.name, label: field.label, help: field.help, value, kind }
}

pub async fn page(console: Console) -> Reply {
    let SettingsInForce { mut settings, changes } = console.order(ReadSettings).await?;
    let section = |&settings::Section { name, title, about, fields }| Section {
        name,
        title,
        about,
        changed: changes.iter().find(|change| change.section == name),
        fields: fields.iter().map(|field| control(field, &mut settings)).collect(),
    };
    console.draw("settings", "Settings", Facts { sections: SECTIONS.iter().map(section).collect() })
}

/// A switch is posted twice when it is on, as `off` and then `on`, and the last counts.
pub async fn save(console: Console, Path(section): Path<String>, Form(values): Form) -> Reply<Flash> {
    let changes = console.order(ChangeSettings { section, values }).await?;
    Ok(Flash::done(if changes.is_empty() { "Nothing was different." } else { "Saved, and in force now." }))
}
