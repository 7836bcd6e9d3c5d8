//! One's shows: opening, making, keeping and putting away.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Credential, Me};
use crate::job::Recipe;
use crate::show::Role;
use crate::{Fd, Secret, ShowId, ShowName, UserId};

/// Starts a show's daemon. With no show named it is the person's last, else their newest, else a new copy of the demo.
#[derive(Debug, Serialize, Deserialize)]
pub struct OpenSession {
    pub show: Option<ShowName>,
    pub wants_ticket: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Session {
    pub me: Me,
    pub show: Option<ListedShow>,
    /// The show is a copy of the demo, made just now.
    pub first: bool,
    pub ticket: Option<Secret>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ListedShow {
    pub id: ShowName,
    pub title: String,
    pub open: bool,
    pub role: Role,
    pub owner: Named,
    pub archived: bool,
}

/// A person as others see them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: UserId,
    pub name: String,
}

/// Asks for a link to a running daemon (see [`crate::show::Visit`]): the ticket's, or else one of the credential's shows.
#[derive(Debug, Serialize, Deserialize)]
pub struct JoinShow {
    pub credential: Option<Credential>,
    pub ticket: Option<Secret>,
    /// If not the one they have open.
    pub show: Option<ShowName>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Joined {
    pub link: Fd,
    /// To be held while the visitor is there. The daemon's use of their keys and their plan ends when they close.
    pub presence: Vec<Fd>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ListShows;

#[derive(Debug, Serialize, Deserialize)]
pub struct Shows {
    pub shows: Vec<ListedShow>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct OneShow {
    pub show: ListedShow,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct MakeShow(pub Recipe);

#[derive(Debug, Serialize, Deserialize)]
pub struct DuplicateShow {
    pub show: ShowName,
    pub title: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ArchiveShow {
    pub show: ShowName,
    pub archived: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct DeleteShow {
    pub show: ShowName,
    /// The show's title.
    pub confirm: String,
}

/// Answered once `pack` has been read to its end and unpacked.
#[derive(Debug, Serialize, Deserialize)]
pub struct UploadShow {
    pub pack: Fd,
    pub sha256: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct DownloadShow(pub ShowName);

#[derive(Debug, Serialize, Deserialize)]
pub struct Pack {
    pub show: ShowId,
    pub file: Fd,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FindFile(pub PathBuf);

#[derive(Debug, Serialize, Deserialize)]
pub struct FileAt {
    /// To the daemon of the show that the path lies in.
    pub link: Fd,
    pub within_show: PathBuf,
}
