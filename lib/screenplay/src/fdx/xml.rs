//! An XML document as a tree, of limited depth. Entities that a document declares for itself are never expanded.

use crate::ReadError;
use crate::file::line_at;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// Final Draft itself nests about ten deep.
const DEEPEST: usize = 64;

#[derive(Default)]
pub struct Node {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
}

impl Node {
    /// Empty if it is absent.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Node> {
        self.children.iter().filter(move |child| child.name == name)
    }
}

/// A nameless node that holds the document's root.
pub fn parse(xml: &str) -> Result<Node, ReadError> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    tree(&mut reader).map_err(|cause| {
        let offset = if reader.error_position() > 0 { reader.error_position() } else { reader.buffer_position() };
        ReadError::DamagedFinalDraft { line: line_at(xml, offset as usize), cause }
    })
}

fn tree(reader: &mut Reader<&[u8]>) -> Result<Node, String> {
    let mut parents: Vec<Node> = Vec::new();
    let mut node = Node::default();
    loop {
        match reader.read_event().map_err(|error| error.to_string())? {
            Event::Start(_) if parents.len() == DEEPEST => {
                return Err(format!("its elements nest more than {DEEPEST} deep"));
            }
            Event::Start(tag) => {
                parents.push(std::mem::replace(&mut node, opened(&tag).map_err(|error| error.to_string())?))
            }
            Event::End(_) => {
                let child = std::mem::replace(&mut node, parents.pop().unwrap_or_default());
                node.children.push(child);
            }
            Event::Text(text) => node.text += &text.xml10_content(),
            Event::CData(text) => node.text += &text.xml10_content(),
            Event::GeneralRef(reference) => {
                node.text += &resolved(&reference).ok_or_else(|| format!("&{}; is not a character", &*reference))?
            }
            Event::Eof if parents.is_empty() => return Ok(node),
            Event::Eof => return Err(format!("it ends inside <{}>", node.name)),
            _ => {}
        }
    }
}

fn opened(tag: &BytesStart) -> quick_xml::Result<Node> {
    let mut node = Node { name: tag.local_name().as_ref().to_owned(), ..Node::default() };
    // Checking for repeated attributes takes time in the square of their number.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        node.attributes
            .push((attribute.key.0.to_owned(), attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned()));
    }
    Ok(node)
}

fn resolved(reference: &BytesRef) -> Option<String> {
    let character = reference.resolve_char_ref().ok()?.map(String::from);
    character.or_else(|| quick_xml::escape::resolve_xml_entity(reference).map(str::to_owned))
}
