use std::io;
use std::path::{Path, PathBuf};

/// Why something could not be done, in words fit to show a person.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no {kind} called “{name}”")]
    NoSuch { kind: &'static str, name: String },
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{name}: {cause}")]
    Script { name: String, cause: String },
    #[error("the script has nothing to film: it needs a scene heading, some action or a line of dialogue")]
    EmptyScript,
    #[error("there is no frame {frame}: the episode has {frames}, counted from 0")]
    NoSuchFrame { frame: u32, frames: u32 },
    #[error("ffmpeg was not found on PATH; install it (on Debian and Ubuntu: apt-get install ffmpeg)")]
    NoFfmpeg,
    #[error("ffmpeg failed: {0}")]
    Ffmpeg(String),
    #[error("{what} could not be voiced: {cause}")]
    Voice { what: String, cause: String },
    #[error("the picture could not be drawn: {0}")]
    Drawing(String),
    #[error("the script has {shots} shots, and a storyboard holds at most {most}; split it into episodes")]
    TooManyPanels { shots: usize, most: usize },
    #[error("the plan could not be sent or read: {0}")]
    Parcel(String),
    #[error("what came back is not the chunk that was asked for: {0}")]
    WrongChunk(String),
    /// A look or a document that came with the request.
    #[error("{0}")]
    Unfit(String),
    #[error(transparent)]
    Paper(#[from] rw_paper::Error),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }

    pub(crate) fn voicing(what: impl Into<String>) -> impl FnOnce(rw_voice::Error) -> Self {
        move |cause| Self::Voice { what: what.into(), cause: cause.to_string() }
    }

    pub(crate) fn drawing(cause: impl ToString) -> Self {
        Self::Drawing(cause.to_string())
    }
}
