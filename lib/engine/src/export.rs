//! A script as a file to take elsewhere.

use rw_reading::identity;
use rw_screenplay::Kind;
use serde::{Deserialize, Serialize};

use crate::storyboard::storyboard;
use crate::{Error, Script, Show};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Fountain,
    /// Final Draft.
    Fdx,
    /// The screenplay, formatted for print.
    Pdf,
    /// A PDF with a panel for each shot.
    Storyboard,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The script's name, with the format's ending.
    pub name: String,
    pub bytes: Vec<u8>,
    /// For the person who asked, if the file is not all that it should be.
    pub warning: Option<String>,
}

/// The most letters that a warning quotes.
const MAX_QUOTED: usize = 12;

pub fn export(show: &Show, script: &Script, format: Format) -> Result<Export, Error> {
    let screenplay = || rw_screenplay::parse(&script.text);
    let printed = |pdf: rw_paper::Pdf| (pdf.bytes, lacking_fonts(&pdf.unprintable));
    let (ending, (bytes, warning)) = match format {
        Format::Fountain => (".fountain", (script.text.clone().into_bytes(), None)),
        Format::Fdx => (".fdx", (rw_screenplay::to_fdx(&screenplay()).into_bytes(), None)),
        Format::Pdf => (".pdf", printed(rw_paper::screenplay(&screenplay())?)),
        Format::Storyboard => ("-storyboard.pdf", printed(storyboard(show, script)?)),
    };
    Ok(Export { name: format!("{}{ending}", script.name), bytes, warning })
}

/// A PDF of these characters' speeches under their scenes' headings, and nothing else of the script but its title.
pub fn sides(script: &Script, characters: &[String]) -> Result<Vec<u8>, Error> {
    let (mut screenplay, mut heading) = (rw_screenplay::parse(&script.text), None);
    let is_wanted = |name: &str| characters.iter().any(|wanted| identity(wanted) == identity(name));
    screenplay.title_page.retain(|entry| entry.field() == "title");
    screenplay.notes.clear();
    for mut element in std::mem::take(&mut screenplay.elements) {
        match &mut element.kind {
            Kind::Heading(_) => heading = Some(element),
            Kind::Speech(speech) if is_wanted(&speech.character) => {
                speech.dual = false;
                screenplay.elements.extend(heading.take().into_iter().chain([element]));
            }
            _ => {}
        }
    }
    Ok(rw_paper::screenplay(&screenplay)?.bytes)
}

fn lacking_fonts(letters: &str) -> Option<String> {
    let some: String = letters.chars().take(MAX_QUOTED).collect();
    (!some.is_empty()).then(|| {
        format!("no installed font has letters such as “{some}”, so they print as boxes; install one that does, such as Noto")
    })
}
