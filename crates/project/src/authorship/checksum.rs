//! The last line of a file that crdbook writes whole, which proves that nobody has edited it since.

use std::ops::Range;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;
use xxhash_rust::xxh3::Xxh3;

use crate::config::Flavor;

const LABEL: &str = "crdbook:checksum";

/// A long text is hashed in pieces of this size, so that it is never copied whole.
const PIECE_BYTES: usize = 64 << 10;
const PIECES_AT_ONCE: usize = 16;

#[derive(Clone, Copy)]
pub enum Language {
    Document(Flavor),
    Yaml,
}

/// All flavours have the same checksum, in another sort of comment.
pub const ANY_DOCUMENT: Language = Language::Document(Flavor::Github);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Integrity {
    Untouched,
    Edited,
    /// The text has no checksum.
    Unknown,
}

/// Returns the text with a comment at its end that holds its checksum.
pub fn append(mut text: String, language: Language) -> String {
    let words = format!("{LABEL} {}", digest(&[&text], language));
    let comment = match language {
        Language::Yaml => format!("# {words}\n"),
        Language::Document(Flavor::Github) => format!("\n<!-- {words} -->\n"),
        // MDX has no HTML comments, but no engine shows the definition of an unused link.
        Language::Document(Flavor::Portable) => format!("\n[//]: # ({words})\n"),
        Language::Document(Flavor::Asciidoc) => format!("\n// {words}\n"),
    };

    if !text.ends_with('\n') {
        text.push('\n');
    }
    text + &comment
}

pub fn verify(text: &str, language: Language) -> Integrity {
    let Some(line) = Comment::last_in(text) else {
        return Integrity::Unknown;
    };

    let others = [&text[..line.range.start], &text[line.range.end..]];
    if digest(&others, language) == line.digest {
        Integrity::Untouched
    } else {
        Integrity::Edited
    }
}

/// Returns the text without the checksum at its end, if it has one there.
pub fn without(text: &str) -> &str {
    match Comment::last_in(text) {
        Some(line) if text[line.range.end..].trim().is_empty() => &text[..line.range.start],
        _ => text,
    }
}

pub fn is_line(line: &str) -> bool {
    Comment::last_in(line).is_some()
}

/// The line that holds a checksum.
struct Comment<'a> {
    range: Range<usize>,
    digest: &'a str,
}

impl<'a> Comment<'a> {
    fn last_in(text: &'a str) -> Option<Self> {
        // A formatter may put quotes in place of the parentheses.
        static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
            let opening = r#"# |<!-- |// |\[//\]: # [("']"#;
            let closing = r#" -->|[)"']"#;
            let pattern = format!(r"^(?:{opening}){LABEL} ([0-9a-f]{{12}})(?:{closing})? *\n?$");
            Regex::new(&pattern).expect("a valid pattern")
        });

        let label = memchr::memmem::rfind(text.as_bytes(), LABEL.as_bytes())?;
        let start = text[..label].rfind('\n').map_or(0, |end| end + 1);
        let line = text[start..].split_inclusive('\n').next()?;
        let (_, [digest]) = COMMENT.captures(line)?.extract();
        Some(Self {
            range: start..start + line.len(),
            digest,
        })
    }
}

/// Hashes what counts of some texts, as if they were one.
fn digest(texts: &[&str], language: Language) -> String {
    let mut hasher = Xxh3::new();
    for text in texts {
        match language {
            Language::Document(_) => hash_words(text, &mut hasher),
            Language::Yaml => hash_lines(text, &mut hasher),
        }
    }
    format!("{:012x}", hasher.digest() >> 16)
}

fn hash_words(text: &str, hasher: &mut Xxh3) {
    for batch in text.as_bytes().chunks(PIECE_BYTES * PIECES_AT_ONCE) {
        let pieces: Vec<Vec<u8>> = batch.par_chunks(PIECE_BYTES).map(what_counts).collect();
        for piece in pieces {
            hasher.update(&piece);
        }
    }
}

/// Formatters pad tables, and change bullets, emphasis, escapes and quotes. So those do not count.
fn what_counts(piece: &[u8]) -> Vec<u8> {
    let mut counts = [true; 256];
    for &byte in b" \t\r\n|-:*+_\\'\"" {
        counts[usize::from(byte)] = false;
    }

    // Without a branch for each byte, this is several times faster than a filter.
    let mut kept = vec![0; piece.len()];
    let mut length = 0;
    for &byte in piece {
        kept[length] = byte;
        length += usize::from(counts[usize::from(byte)]);
    }
    kept.truncate(length);
    kept
}

/// Editors trim the ends of lines and of files, which changes nothing that a manifest says.
fn hash_lines(text: &str, hasher: &mut Xxh3) {
    for line in text.lines().map(str::trim_end) {
        if !line.is_empty() {
            hasher.update(line.as_bytes());
            hasher.update(b"\n");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LANGUAGES: [Language; 4] = [
        Language::Yaml,
        Language::Document(Flavor::Github),
        Language::Document(Flavor::Portable),
        Language::Document(Flavor::Asciidoc),
    ];

    #[test]
    fn a_word_that_is_added_anywhere_shows() {
        for language in LANGUAGES {
            let text = append("a: 1\nb: 2\n".to_owned(), language);

            assert_eq!(verify(&text, language), Integrity::Untouched);
            assert_eq!(without(&text).trim_end(), "a: 1\nb: 2");
            for edited in [
                format!("c\n{text}"),
                format!("{text}c\n"),
                text.replacen('2', "23", 1),
            ] {
                assert_eq!(verify(&edited, language), Integrity::Edited);
            }
        }
    }

    #[test]
    fn a_sign_counts_in_yaml() {
        let text = append("a: -1\n".to_owned(), Language::Yaml);

        let integrity = verify(&text.replacen('-', "", 1), Language::Yaml);

        assert_eq!(integrity, Integrity::Edited);
    }

    #[test]
    fn a_comparison_counts_in_a_document() {
        let text = append("size >= 1\n".to_owned(), ANY_DOCUMENT);

        let integrity = verify(&text.replacen('>', "<", 1), ANY_DOCUMENT);

        assert_eq!(integrity, Integrity::Edited);
    }

    /// Users' files hold these, so they must never change.
    #[test]
    fn the_checksums_are_the_same_in_every_release() {
        let yaml = append("a: 1\n".to_owned(), LANGUAGES[0]);
        let markdown = append("# Größe\n".to_owned(), LANGUAGES[1]);

        assert_eq!(yaml, "a: 1\n# crdbook:checksum 86fcb6dcae42\n");
        assert_eq!(
            markdown,
            "# Größe\n\n<!-- crdbook:checksum 0b4fa987ac27 -->\n"
        );
    }
}
