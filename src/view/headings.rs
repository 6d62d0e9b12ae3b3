//! Gives Markdown headings anchors that are unique, stable, and the same in every engine.
//!
//! Where an anchor is taken, or a name has symbols that engines treat differently, a digest follows
//! the heading. Unlike a counter, that does not move when another heading comes or goes.
//!
//! For example, "Widget v1: spec.a.b" and "Widget v1: spec.ab" both want `widget-v1-specab`. The
//! shallower one keeps it, and the other becomes something like "Widget v1: spec.a.b (1f0c93a2)".

use crdbook_core::util::fingerprint::stable_digest;
use foldhash::HashSet;

/// These may stand between two words of a heading as they are.
const SAFE_SEPARATORS: [&str; 9] = ["", " ", ".", "-", "_", ": ", " (", ") ", "): "];

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub text: String,
    pub anchor: String,
}

/// Hands out anchors one after another, so that whoever asks first has the choice.
pub struct TakenAnchors(HashSet<String>);

impl TakenAnchors {
    pub fn by(headings: &[String]) -> Self {
        Self(headings.iter().map(|heading| slug(heading)).collect())
    }

    /// Takes the first of the wishes that is free, or else the very first with a digest.
    ///
    /// `identity` is a name that no other heading can have, such as "example.com/Widget v1: spec".
    pub fn claim(&mut self, wishes: &[String], identity: &str) -> Heading {
        for text in wishes {
            let anchor = slug(text);
            if !text.is_empty() && with_safe_symbols(text) == *text && self.0.insert(anchor.clone())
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
    let mut symbols = String::new();
    for letter in text.chars() {
        if !letter.is_ascii_alphanumeric() {
            symbols.push(letter);
            continue;
        }

        if !kept.is_empty() {
            kept += safe_separator(&symbols);
        }
        symbols.clear();
        kept.push(letter);
    }

    // A heading may end with its group in brackets. Any other symbols at its end are dropped.
    if symbols == ")" {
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
    lower_case
        .chars()
        .filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter))
        .map(|letter| if letter == ' ' { '-' } else { letter })
        .collect()
}
