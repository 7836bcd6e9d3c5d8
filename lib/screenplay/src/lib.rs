//! Screenplays as files: bytes become Fountain text ([`read`]), and Fountain 1.1 becomes elements that remember where they
//! were typed ([`parse`]). Parsing cannot fail and takes time in proportion to the text. [`to_fdx`] writes Final Draft.
//!
//! ```
//! let text = rw_screenplay::read("tea.fountain", b"INT. SHOP - DAY\n\nOTTO\n(proud)\nMore *tea*?\n")?;
//! let screenplay = rw_screenplay::parse(&text);
//! let speech = screenplay.speeches().next().unwrap();
//! assert_eq!((speech.character.as_str(), speech.spoken().as_str()), ("OTTO", "More tea?"));
//! # Ok::<(), rw_screenplay::ReadError>(())
//! ```

mod fdx;
mod file;
mod fountain;
mod model;

pub use fdx::to_fdx;
pub use file::{MAX_BYTES, ReadError, decode, read};
pub use fountain::{parse, typed_lines};
pub use model::{
    Element, Heading, Kind, Note, Part, Run, Screenplay, Slip, Span, Speech, Style, Text, TitleEntry, Warning,
};
