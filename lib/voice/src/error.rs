use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a speech of {characters} characters is too long to voice: split it into speeches of at most {limit}")]
    TooLong { characters: usize, limit: usize },
    #[error("the program espeak-ng, which voices need, could not be run: {0}")]
    EspeakMissing(io::Error),
    #[error("espeak-ng failed: {0}")]
    Espeak(String),
    #[error("the natural voices' files cannot be used: {0}")]
    Model(String),
    #[error("the voice cache at {} cannot be used: {cause}", path.display())]
    Cache { path: PathBuf, cause: io::Error },
    #[error("what came back is not a reading of this line")]
    NotThisLine,
    #[error("the sound could not be written: {0}")]
    Output(io::Error),
    #[error("a mix must last between 0 and {limit} hours, not {seconds} seconds")]
    MixLength { seconds: f64, limit: u32 },
}
