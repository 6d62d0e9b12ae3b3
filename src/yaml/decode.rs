//! Bytes as editors and shells save them, into text with plain line ends.

use crate::diagnostic::{Diagnostic, Position};

pub fn decode(bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let mut text = match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(not_text("the file is UTF-32")),
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
            return Err(
                Diagnostic::error("the file is compressed").hint("unpack it first; a Helm chart must end in .tgz")
            );
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, _, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let (valid, rest) = error.as_bytes().split_at(error.utf8_error().valid_up_to());
            not_text(&format!("the byte 0x{:02X} is not UTF-8, so the file is in some other encoding", rest[0]))
                .at(Position::after(&String::from_utf8_lossy(valid)))
        })?,
    };
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // Joining files with `cat` leaves each one's mark at the start of a line.
    if memchr::memmem::find(text.as_bytes(), "\u{feff}".as_bytes()).is_some() {
        text = text.trim_start_matches('\u{feff}').replace("\n\u{feff}", "\n");
    }
    match memchr::memchr(0, text.as_bytes()) {
        Some(offset) => {
            Err(not_text("the file holds a NUL byte, so it is not text").at(Position::after(&text[..offset])))
        }
        None => Ok(text),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| not_text("the file starts as UTF-16 but is damaged or cut short"))
}

fn not_text(cause: &str) -> Diagnostic {
    Diagnostic::error(cause).hint("save it as UTF-8")
}
