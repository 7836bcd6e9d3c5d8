//! Names that are checked wherever they are made, frames included, so they are safe in a path.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use email_address::{EmailAddress, Options};
use serde::{Deserialize, Serialize};

use crate::{Outcome, RefusalKind};

/// A party to a conversation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Peer {
    /// Whoever runs `rwctl`.
    Operator,
    Supervisor,
    Web,
    Auth,
    Mail,
    Render,
    Fetch,
    Keys,
    Show,
    Job,
    Demo,
    Booking,
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum NameError {
    #[error("an id is 1 to 64 small letters, digits, '-' and '_'")]
    Id,
    #[error("that does not look like an email address")]
    Email,
    #[error("a show's key is OWNER~SHOW, as `rwctl shows` lists them")]
    ShowKey,
}

macro_rules! checked_text {
    ($(#[$doc:meta])* $name:ident, $check:path) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl FromStr for $name {
            type Err = NameError;

            fn from_str(text: &str) -> Result<Self, NameError> {
                $check(text).map(Self)
            }
        }

        impl TryFrom<String> for $name {
            type Error = NameError;

            fn try_from(text: String) -> Result<Self, NameError> {
                text.parse()
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(&self.0)
            }
        }

        #[cfg(feature = "sql")]
        impl rusqlite::ToSql for $name {
            fn to_sql(&self) -> rusqlite::Result<rusqlite::types::ToSqlOutput<'_>> {
                self.0.to_sql()
            }
        }

        #[cfg(feature = "sql")]
        impl rusqlite::types::FromSql for $name {
            fn column_result(value: rusqlite::types::ValueRef<'_>) -> rusqlite::types::FromSqlResult<Self> {
                value.as_str()?.parse().map_err(rusqlite::types::FromSqlError::other)
            }
        }
    };
}

checked_text!(UserId, id);
checked_text!(
    /// Unique among one person's shows.
    ShowId,
    id
);
checked_text!(RenderId, id);
checked_text!(RunnerId, id);
checked_text!(ErrandId, id);
checked_text!(
    /// Trimmed and in lower case, so that one mailbox is one value however it was typed.
    Email,
    email
);

impl UserId {
    pub fn random() -> UserId {
        UserId(format!("u_{}", crate::random_hex::<8>()))
    }
}

impl RenderId {
    pub fn random() -> RenderId {
        RenderId(format!("r_{}", crate::random_hex::<8>()))
    }
}

impl RunnerId {
    pub fn random() -> RunnerId {
        RunnerId(format!("c_{}", crate::random_hex::<8>()))
    }
}

impl ErrandId {
    pub fn random() -> ErrandId {
        ErrandId(format!("e_{}", crate::random_hex::<12>()))
    }
}

fn id(text: &str) -> Result<String, NameError> {
    let plain = text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'));
    (plain && (1..=64).contains(&text.len())).then(|| text.to_owned()).ok_or(NameError::Id)
}

fn email(text: &str) -> Result<String, NameError> {
    let address = text.trim().to_lowercase();
    let options = Options::default().without_display_text().without_domain_literal();
    // Quoted local parts may hold commas, brackets and spaces, which mail programs read in different ways.
    let plain = !address.contains(|c: char| c == '"' || c.is_whitespace() || c.is_control());
    let valid = plain && address.len() <= 254 && EmailAddress::parse_with_options(&address, options).is_ok();
    valid.then_some(address).ok_or(NameError::Email)
}

impl ShowId {
    /// The id for a show of this title: "Tea Time" gives `tea-time`, then `tea-time-2`.
    pub fn of_title(title: &str, attempt: u32) -> ShowId {
        let plain = deunicode::deunicode(title).to_lowercase().replace('\'', "");
        let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = words.collect::<Vec<_>>().join("-").chars().take(48).collect();
        let stem = if stem.is_empty() { "show" } else { stem.trim_end_matches('-') };
        ShowId(if attempt > 1 { format!("{stem}-{attempt}") } else { stem.into() })
    }
}

impl Email {
    /// For an address that a person has typed.
    pub fn typed(text: &str) -> Outcome<Email> {
        let refusal = |_| RefusalKind::Invalid.because("invalid_email", "That does not look like an email address.");
        text.parse().map_err(refusal)
    }

    pub fn local_part(&self) -> &str {
        self.0.split('@').next().unwrap_or_default()
    }
}

/// Names one show on the whole service.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShowKey {
    pub owner: UserId,
    pub show: ShowId,
}

impl ShowKey {
    pub fn folder(&self, data: &Path) -> PathBuf {
        data.join("users").join(self.owner.as_str()).join("shows").join(self.show.as_str())
    }

    /// The show whose folder `path` starts with, and the rest of the path.
    pub fn of_path<'a>(data: &Path, path: &'a Path) -> Option<(ShowKey, &'a Path)> {
        let mut parts = path.strip_prefix(data.join("users")).ok()?.iter();
        let mut next = || parts.next()?.to_str();
        let (owner, shows, show) = (next()?.parse().ok()?, next()?, next()?.parse().ok()?);
        (shows == "shows").then_some((ShowKey { owner, show }, parts.as_path()))
    }
}

impl FromStr for ShowKey {
    type Err = NameError;

    fn from_str(text: &str) -> Result<ShowKey, NameError> {
        let (owner, show) = text.split_once('~').ok_or(NameError::ShowKey)?;
        Ok(ShowKey { owner: owner.parse()?, show: show.parse()? })
    }
}

impl fmt::Display for ShowKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}~{}", self.owner, self.show)
    }
}

/// A show as one person names it: `<show>` for their own, `<owner>~<show>` for anyone's.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ShowName {
    owner: Option<UserId>,
    show: ShowId,
}

impl ShowKey {
    pub fn as_named_by(&self, person: &UserId) -> ShowName {
        ShowName { owner: (self.owner != *person).then(|| self.owner.clone()), show: self.show.clone() }
    }
}

impl From<ShowKey> for ShowName {
    fn from(ShowKey { owner, show }: ShowKey) -> ShowName {
        ShowName { owner: Some(owner), show }
    }
}

impl ShowName {
    pub fn as_meant_by(&self, person: &UserId) -> ShowKey {
        ShowKey { owner: self.owner.as_ref().unwrap_or(person).clone(), show: self.show.clone() }
    }
}

impl TryFrom<String> for ShowName {
    type Error = NameError;

    fn try_from(text: String) -> Result<ShowName, NameError> {
        Ok(match text.split_once('~') {
            Some((owner, show)) => ShowName { owner: Some(owner.parse()?), show: show.parse()? },
            None => ShowName { owner: None, show: text.parse()? },
        })
    }
}

impl From<ShowName> for String {
    fn from(ShowName { owner, show }: ShowName) -> String {
        owner.map_or(show.to_string(), |owner| format!("{owner}~{show}"))
    }
}

/// One that the service's pages and mails are written in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "es")]
    Spanish,
}

impl Language {
    pub const ALL: [Language; 2] = [Language::English, Language::Spanish];

    pub const fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Spanish => "es",
        }
    }

    /// From a tag such as `es` or `es-MX`.
    pub fn of_tag(tag: &str) -> Option<Language> {
        let code = tag.trim().split(['-', '_']).next()?;
        Language::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_cannot_leave_its_folder() {
        for text in ["", "..", "a/b", ".git", "A", "a\0", &"a".repeat(65)] {
            assert!(text.parse::<ShowId>().is_err(), "{text:?}");
        }
        assert!(postcard::from_bytes::<ShowId>(b"\x02..").is_err());
        assert_eq!(postcard::from_bytes::<ShowId>(b"\x03tea").unwrap().as_str(), "tea");
    }

    #[test]
    fn an_address_is_the_same_however_it_is_typed() {
        assert_eq!(" \tOlive@Example.TEST\u{a0}\n".parse::<Email>().unwrap().as_str(), "olive@example.test");
        for text in
            ["olive", "a@b@c.test", "a@b.test\r\nBcc: c@d.test", "\"a,b\"@c.test", "Olive <o@b.test>", "a@b.test,c"]
        {
            assert!(text.parse::<Email>().is_err(), "{text:?}");
        }
    }

    #[test]
    fn any_title_gives_an_id() {
        let id = |title, attempt| ShowId::of_title(title, attempt).to_string();
        assert_eq!(id(" Zoë's  Café! ", 1), "zoes-cafe");
        assert_eq!(id("../..", 2), "show-2");
        assert!(id(&"茶 ".repeat(99), u32::MAX).parse::<ShowId>().is_ok());
    }

    #[test]
    fn a_path_names_its_show() {
        let of = |path: &'static str| ShowKey::of_path(Path::new("/data"), Path::new(path));
        let (key, rest) = of("/data/users/u_1/shows/tea/a/b.png").unwrap();
        assert_eq!((key.to_string().as_str(), rest), ("u_1~tea", Path::new("a/b.png")));
        for path in ["/etc/passwd", "/data/auth/reelwright.db", "/data/users/../auth/x/y", "/data/users/u_1/x/tea/a"] {
            assert_eq!(of(path), None, "{path}");
        }
    }
}
