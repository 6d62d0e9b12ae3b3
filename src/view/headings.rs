//! Gives Markdown headings anchors that are unique, stable, and the same in every engine.
//!
//! Where an anchor is taken, or a name has symbols that engines treat differently, a digest follows
//! the heading. Unlike a counter, that does not move when another heading comes or goes.
//!
//! For example, "Widget v1: spec.a.b" and "Widget v1: spec.ab" both want `widget-v1-specab`. The
//! shallower one keeps it, and the other becomes something like "Widget v1: spec.a.b (1f0c93a2)".

use crdbook_core::util::fingerprint::{Fingerprint, stable_digest};
use foldhash::HashSet;

/// These may stand between two words of a heading as they are.
const SAFE_SEPARATORS: [&str; 9] = ["", " ", ".", "-", "_", ": ", " (", ") ", "): "];

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub text: String,
    pub anchor: String,
}

/// Hands out anchors one after another, so that whoever asks first has the choice.
pub struct TakenAnchors(HashSet<Fingerprint>);

impl TakenAnchors {
    pub fn by(headings: &[String]) -> Self {
        let anchors = headings.iter().map(|heading| slug(heading));
        Self(anchors.map(|anchor| Fingerprint::of(&anchor)).collect())
    }

    /// Takes the first of the wishes that is free, or else the very first with a digest.
    ///
    /// `identity` is a name that no other heading can have, such as "example.com/Widget v1: spec".
    pub fn claim(&mut self, wishes: &[String], identity: &str) -> Heading {
        for text in wishes {
            let anchor = slug(text);
            if !text.is_empty()
                && with_safe_symbols(text) == *text
                && self.0.insert(Fingerprint::of(&anchor))
            {
                return Heading {
                    text: text.clone(),
                    anchor,
                };
            }
        }
        with_digest(&wishes[0], identity)
    }
}

fn with_digest(text: &str, identity: &str) -> Heading {
    let digest = stable_digest(identity.as_bytes());
    let text = format!("{} ({digest})", with_safe_symbols(text));
    let text = text.trim_start().to_owned();
    Heading {
        anchor: slug(&text),
        text,
    }
}

/// Keeps letters and digits, and puts one safe separator wherever anything else stood.
fn with_safe_symbols(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.bytes().position(|byte| byte.is_ascii_alphanumeric()) {
        let (symbols, from_word) = rest.split_at(start);
        if !kept.is_empty() {
            kept += safe_separator(symbols);
        }

        let length = from_word
            .bytes()
            .take_while(u8::is_ascii_alphanumeric)
            .count();
        let (word, after_word) = from_word.split_at(length);
        kept += word;
        rest = after_word;
    }

    // A heading may end with its group in brackets. Any other symbols at its end are dropped.
    if rest == ")" {
        kept.push(')');
    }
    kept
}

fn safe_separator(symbols: &str) -> &str {
    if SAFE_SEPARATORS.contains(&symbols) {
        symbols
    } else if symbols.contains('.') {
        "."
    } else {
        "-"
    }
}

/// Makes the anchor of a heading, as GitHub does.
pub fn slug(heading: &str) -> String {
    let lower_case = heading.trim().to_lowercase();
    let mut slug = String::with_capacity(lower_case.len());
    for letter in lower_case.chars() {
        if letter == ' ' {
            slug.push('-');
        } else if letter.is_alphanumeric() || letter == '-' || letter == '_' {
            slug.push(letter);
        }
    }
    slug
}
