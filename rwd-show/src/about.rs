//! `show.json`: a show's title, logline, setting, style and budget.

use std::fs;

use rw_engine::About;
use rw_sets::Style;
use rw_wire::model::Budget;
use rw_wire::show::{MAX_LOGLINE_CHARS, MAX_TITLE_CHARS};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::failure::{Answer, Failure};
use crate::folder::Folder;
use crate::parts::{parse, pretty};

pub const FILE: &str = "show.json";

#[derive(Default, Serialize, Deserialize)]
pub struct AboutFile {
    #[serde(flatten)]
    pub about: About,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<Budget>,
    /// What other programs keep there.
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// What is left out stays as it is.
#[derive(Default)]
pub struct Wishes {
    pub title: Option<String>,
    pub logline: Option<String>,
    pub setting: Option<String>,
    pub style: Option<String>,
}

impl AboutFile {
    pub fn parse(bytes: &[u8]) -> Answer<AboutFile> {
        // Errors inside a flattened struct lose their field's name.
        parse::<About>(bytes)?;
        parse(bytes)
    }

    /// A show whose file is broken still opens, so that it can be mended.
    pub fn of(folder: &Folder) -> AboutFile {
        let bytes = fs::read(folder.0.join(FILE)).unwrap_or_default();
        AboutFile::parse(&bytes).unwrap_or_default()
    }

    pub fn to_json(&self) -> String {
        pretty(self)
    }

    /// Tidies and checks every field, wished for or not.
    pub fn granting(mut self, Wishes { title, logline, setting, style }: Wishes) -> Answer<AboutFile> {
        let about = &mut self.about;
        about.title = checked_title(title.as_ref().unwrap_or(&about.title))?;
        about.logline = prose("logline", logline.as_ref().unwrap_or(&about.logline), MAX_LOGLINE_CHARS)?;
        about.setting = prose("setting", setting.as_ref().unwrap_or(&about.setting), MAX_LOGLINE_CHARS)?;
        about.style = built_in(style.as_ref().unwrap_or(&about.style))?.name().into();
        Ok(self)
    }
}

pub fn checked_title(text: &str) -> Answer<String> {
    let title = prose("title", &text.replace(char::is_control, " "), MAX_TITLE_CHARS)?;
    if title.is_empty() {
        return Err(Failure::in_field("bad_title", "title", "The title is missing."));
    }
    Ok(title)
}

fn prose(field: &str, text: &str, limit: usize) -> Answer<String> {
    let text = text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "");
    match text.trim().chars().count() {
        length if length > limit => {
            let message = format!("The {field} is too long: it has {length} characters, and the limit is {limit}.");
            Err(Failure::in_field(&format!("bad_{field}"), field, message))
        }
        _ => Ok(text.trim().into()),
    }
}

fn built_in(name: &str) -> Answer<Style> {
    let style = Style::ALL.into_iter().find(|style| style.name().eq_ignore_ascii_case(name.trim()));
    style.ok_or_else(|| {
        let styles = Style::ALL.map(Style::name).join(", ");
        Failure::in_field(
            "bad_style",
            "style",
            format!("There is no style called “{name:.40}”. The styles are {styles}."),
        )
    })
}
