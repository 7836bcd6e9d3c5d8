//! From a file's bytes to Fountain text.

/// The largest script accepted.
pub const MAX_BYTES: usize = 2 * 1024 * 1024;

/// Why a file is not a script we can read. Each message says what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("The script is over 2 MB, the most that is accepted. Split it into episodes.")]
    TooLarge,
    #[error(
        "Line {line} is not valid {encoding} text: the file was saved in another encoding, or is damaged. Save it again as UTF-8."
    )]
    Encoding { line: usize, encoding: &'static str },
    #[error(
        "Line {line} holds zero bytes: the file is not text, or its encoding is UTF-16 or UTF-32. Save the script as UTF-8 text."
    )]
    ZeroBytes { line: usize },
    #[error("This is {0}, which cannot be read as a script. Export it as Fountain, plain text or Final Draft (.fdx).")]
    OtherFormat(&'static str),
    #[error(
        "This is not a Final Draft script: it has no <FinalDraft> element. Export it again as .fdx, or name it .fountain if it is plain text."
    )]
    NotFinalDraft,
    #[error("The Final Draft file is damaged at line {line}: {cause}. Export it again.")]
    DamagedFinalDraft { line: usize, cause: String },
}

/// How files that people mistake for scripts begin.
const OTHER_FORMATS: [(&[u8], &str); 10] = [
    (b"<!DOCTYPE html", "a web page"),
    (b"<html", "a web page"),
    (b"%PDF-", "a PDF"),
    (b"PK\x03\x04", "a Word, Pages or other zipped document"),
    (b"\xD0\xCF\x11\xE0", "a Word document"),
    (b"{\\rtf", "a rich text (RTF) document"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
    (b"GIF89a", "a picture"),
    (b"\x1F\x8B", "a compressed file"),
];

/// The Fountain text of a `.fountain`, `.txt` or `.fdx` file.
pub fn read(file_name: &str, bytes: &[u8]) -> Result<String, ReadError> {
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(ReadError::OtherFormat(format));
    }
    let text = decode(bytes)?;
    let is_xml = ["<?xml", "<FinalDraft"].iter().any(|start| text.trim_start().starts_with(start));
    let fountain =
        if is_xml || file_name.to_ascii_lowercase().ends_with(".fdx") { crate::fdx::to_fountain(&text)? } else { text };
    // A classic Mac's lines end in CR, and history, merging and comments would all take them for one.
    let fountain = if fountain.contains('\n') { fountain } else { fountain.replace('\r', "\n") };
    // UTF-16 can grow as UTF-8, and what is stored must open again.
    if fountain.len() > MAX_BYTES { Err(ReadError::TooLarge) } else { Ok(fountain) }
}

/// The text of a file in UTF-8, or in the encoding that its byte order mark names.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) = text.find('\0') {
        return Err(ReadError::ZeroBytes { line: line_at(&text, at) });
    }
    if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return Err(ReadError::Encoding { line: line_at(&text, at), encoding: encoding.name() });
    }
    Ok(text.into_owned())
}

/// The line, from 1, that holds a byte. Lines end in LF, CRLF or CR.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
    1 + (0..offset.min(bytes.len())).filter(ends_line).count()
}
