use rw_screenplay::{MAX_BYTES, ReadError, decode, read};

const SCRIPT: &str = "Title: Crème\n\nINÉS\nOlé.\n";

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let marked = format!("\u{FEFF}{SCRIPT}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.as_bytes(), &little, &big, SCRIPT.as_bytes()] {
        assert_eq!(read("a.txt", bytes).unwrap(), SCRIPT);
    }
}

#[test]
fn another_encoding_is_refused_with_its_line() {
    let error = decode(b"One.\r\n\rIN\xC9S\n").unwrap_err();
    assert_eq!(error, ReadError::Encoding { line: 3, encoding: "UTF-8" });
    assert!(error.to_string().contains("Line 3") && error.to_string().contains("encoding"));
    assert_eq!(decode(b"H\0i\0"), Err(ReadError::ZeroBytes { line: 1 }));
}

#[test]
fn the_size_limit_is_exact() {
    assert!(decode(&vec![b'a'; MAX_BYTES]).is_ok());
    assert_eq!(read("a.fdx", &vec![b'a'; MAX_BYTES + 1]), Err(ReadError::TooLarge));
}

#[test]
fn other_documents_are_named_whatever_the_file_is_called() {
    for (bytes, name) in [(&b"%PDF-1.7\n"[..], "PDF"), (b"PK\x03\x04\x14\0", "Word"), (b"{\\rtf1\\ansi", "RTF")] {
        assert!(read("script.fountain", bytes).unwrap_err().to_string().contains(name));
    }
}

#[test]
fn a_classic_macs_lines_are_stored_as_lines() {
    assert_eq!(read("old.txt", b"IVY\rHello.\r").unwrap(), "IVY\nHello.\n");
    assert_eq!(read("new.txt", b"IVY\r\nHello.\r\n").unwrap(), "IVY\r\nHello.\r\n");
}
