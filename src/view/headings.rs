//! Gives Markdown headings anchors that are unique, stable, and the same in every engine.
//!
//! Where an anchor is taken, or a name has symbols that engines treat differently, a digest follows
//! the heading. Unlike a counter, that does not move when another heading comes or goes.
//!
//! For example, "Widget v1: spec.a.b" and "Widget v1: spec.ab" both want `widget-v1-specab`. The
//! shallower one keeps it, and the other becomes something like "Widget v1: spec.a.b (1f0c93a2)".

use crdbook_core::util::fingerprint::stable_digest;
use foldhash::{HashMap, HashSet};

/// These may stand between two words of a heading as they are.
const SAFE_SEPARATORS: [&str; 9] = ["", " ", ".", "-", "_", ": ", " (", ") ", "): "];

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub text: String,
    pub anchor: String,
}

/// A heading as a document would like to have it.
#[derive(PartialEq)]
pub struct HeadingRequest {
    pub rank: Rank,
    /// A name that no other heading can have, such as "example.com/Widget v1: spec".
    pub identity: String,
    pub text: String,
}

impl HeadingRequest {
    /// Of two requests for one anchor, the earlier rank wins. The identity settles a tie.
    fn wins_over(&self, other: &Self) -> bool {
        (self.rank, &self.identity) < (other.rank, &other.identity)
    }

    fn has_only_safe_symbols(&self) -> bool {
        with_safe_symbols(&self.text) == self.text
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Title,
    Group,
    Table { depth: usize },
}

/// Knows which request has won each anchor.
pub struct Anchors<'a> {
    winners: HashMap<String, &'a HeadingRequest>,
}

impl<'a> Anchors<'a> {
    /// `requests` are all the headings of one document.
    pub fn among(requests: impl IntoIterator<Item = &'a HeadingRequest>) -> Self {
        let mut winners = HashMap::default();
        for request in requests {
            // Such a heading gets a digest in any case, so it competes for nothing.
            if !request.has_only_safe_symbols() {
                continue;
            }

            let winner = winners.entry(slug(&request.text)).or_insert(request);
            if request.wins_over(winner) {
                *winner = request;
            }
        }
        Self { winners }
    }

    pub fn heading_for(&self, request: &HeadingRequest) -> Heading {
        let anchor = slug(&request.text);
        if self.winners.get(&anchor) == Some(&request) {
            return Heading {
                text: request.text.clone(),
                anchor,
            };
        }

        with_digest(&request.text, &request.identity)
    }
}

/// Hands out anchors one after another, so that whoever asks first has the choice.
pub struct TakenAnchors(HashSet<String>);

impl TakenAnchors {
    pub fn by(headings: &[String]) -> Self {
        Self(headings.iter().map(|heading| slug(heading)).collect())
    }

    /// Takes the first of the wishes that is free, or else the very first with a digest.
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
