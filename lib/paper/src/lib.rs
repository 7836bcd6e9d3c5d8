//! Things to print: a screenplay in the trade's format ([`screenplay`]) and a [`Storyboard`], both as PDFs on US Letter with
//! selectable text. The type is Courier Prime, which is built in; letters that it lacks come from the machine's own fonts.
//!
//! Lengths are points, measured from the top left of the page.

mod document;
mod fonts;
mod script;
mod storyboard;
mod typeset;

pub use script::screenplay;
pub use storyboard::{Panel, Storyboard};

pub struct Pdf {
    pub bytes: Vec<u8>,
    /// Letters that no installed font has, each once. They print as boxes, but can still be selected and searched for.
    pub unprintable: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the paragraph or speech on line {line} is over 100 KB, too long to print; break it up with blank lines")]
    TooLong { line: usize },
    #[error("the installed font {name} cannot be put into a PDF: {cause}")]
    Font { name: String, cause: String },
    #[error("a panel cannot be compressed: {0}")]
    Picture(#[from] image::ImageError),
}
