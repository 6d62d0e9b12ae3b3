//! Turns bytes, as editors and shells save them, into text with plain line ends.

use encoding_rs::Encoding;

use crate::diagnostic::{Diagnostic, Position};
use crate::util::text::has_words;

/// The text of a file, as far as it could be read.
pub struct Decoded {
    /// With a fault, this only serves to judge what the file was meant to be.
    pub text: String,
    pub fault: Option<Diagnostic>,
}

impl Decoded {
    /// Returns the text if all of it could be read.
    pub fn into_text(self) -> Result<String, Diagnostic> {
        match self.fault {
            Some(fault) => Err(fault),
            None => Ok(self.text),
        }
    }
}

/// Reads the bytes as UTF-8, or as UTF-16 where a byte order mark says so.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    judged(text.into_owned(), encoding, is_damaged)
}

/// Does as [`decode`] does, but makes no copy of UTF-8. A bundle of CRDs can be 100 MB.
pub fn decode_in_place(bytes: Vec<u8>) -> Decoded {
    match String::from_utf8(bytes) {
        Ok(text) => judged(text, encoding_rs::UTF_8, false),
        Err(error) => decode(error.as_bytes()),
    }
}

fn judged(text: String, encoding: &'static Encoding, is_damaged: bool) -> Decoded {
    let text = with_plain_lines(text);

    if is_damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        return faulty(
            &text,
            offset,
            &format!("the file is not {} text", encoding.name()),
        );
    }
    if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
        return faulty(
            &text,
            offset,
            "the file holds a NUL byte, so it is not UTF-8 text",
        );
    }
    Decoded { text, fault: None }
}

fn with_plain_lines(mut text: String) -> String {
    if memchr::memchr(b'\r', text.as_bytes()).is_some() {
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
    }
    // Joining files with `cat` leaves each one's byte order mark at the start of a line.
    if has_words(&text, "\u{feff}") {
        text = text
            .trim_start_matches('\u{feff}')
            .replace("\n\u{feff}", "\n");
    }
    text
}

fn faulty(text: &str, offset: usize, cause: &str) -> Decoded {
    let fault = Diagnostic::error(cause)
        .at(Position::after(&text[..offset]))
        .hint("save it as UTF-8, or unpack it if it is compressed");
    Decoded {
        text: text.replace('\0', ""),
        fault: Some(fault),
    }
}
