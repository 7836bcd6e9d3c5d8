//! `settings`.

use anyhow::{Context, Result};
use clap::Subcommand;
use rw_wire::auth::{ChangeSettings, ReadSettings};
use rw_wire::settings::{SECTIONS, Section};

use crate::appliance::Appliance;
use crate::table::{print, print_json, print_table};

#[derive(Subcommand)]
pub enum Command {
    /// Print the settings in force as JSON: all of them, one section, or one field
    Get {
        #[arg(value_name = "SECTION[.FIELD]")]
        section: Option<String>,
    },
    /// Change one setting, at once. A switch takes on or off, and a limit a number or none
    Set {
        #[arg(value_name = "SECTION.FIELD")]
        setting: String,
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// List every setting, with its value and what it means
    List,
}

pub async fn run(appliance: &Appliance, command: Command, json: bool) -> Result<()> {
    let in_force = async || anyhow::Ok(appliance.order(ReadSettings).await?.settings);
    match command {
        Command::Get { section } => {
            let (all, path) = (serde_json::to_value(in_force().await?)?, section.unwrap_or_default());
            let mut parts = path.split_terminator('.').peekable();
            parts.peek().map(|section| Section::named(section)).transpose().map_err(anyhow::Error::msg)?;
            let found = parts.try_fold(&all, |value, part| value.get(part));
            let found = found.with_context(|| format!("there is no setting {path}. `rwctl settings list` has them"))?;
            if json { print_json(found) } else { print(format_args!("{found:#}")) }
        }
        Command::Set { setting, value } => {
            let (section, field) =
                setting.split_once('.').context("name a setting as SECTION.FIELD, such as access.signups")?;
            let change = ChangeSettings { section: section.into(), values: vec![(field.into(), value)] };
            match appliance.order(change).await?.as_str() {
                "" => print(format_args!("{setting} was that already.")),
                change => print(format_args!("{section}.{change}")),
            }
        }
        Command::List if json => print_json(&in_force().await?),
        Command::List => {
            let settings = &in_force().await?;
            let rows = SECTIONS.iter().flat_map(|Section { name, title, fields, .. }| {
                fields.iter().map(move |field| {
                    [format!("{name}.{}", field.name), field.read(settings), format!("{title}: {}", field.label)]
                })
            });
            print_table(["SETTING", "VALUE", "MEANING"], rows)
        }
    }
}
