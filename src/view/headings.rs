//! Headings for Markdown whose anchors are unique, stable, and the same in every engine.

use foldhash::HashMap;

use crate::memo::stable_digest;

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub text: String,
    pub anchor: String,
}

/// A heading that a document wants. Of those that would share an anchor, the lowest `rank` keeps it.
pub struct Wish {
    pub text: String,
    /// Tells it from every other heading, whatever else the document holds.
    pub identity: String,
    pub rank: usize,
}

/// Where a name has symbols that engines treat differently, or an anchor is taken, a digest of the identity
/// follows. Unlike a counter, that does not move when another heading comes or goes.
pub fn assign(wishes: Vec<Wish>) -> Vec<Heading> {
    let plain: Vec<String> = wishes.iter().map(|wish| plain(&wish.text)).collect();
    let mut holders = HashMap::<String, usize>::default();
    for (index, wish) in wishes
        .iter()
        .enumerate()
        .filter(|(index, wish)| plain[*index] == wish.text)
    {
        let holder = holders.entry(slug(&wish.text)).or_insert(index);
        if (wish.rank, &wish.identity) < (wishes[*holder].rank, &wishes[*holder].identity) {
            *holder = index;
        }
    }
    let heading = |(index, (wish, text)): (usize, (Wish, String))| {
        let text = if holders.get(&slug(&text)) == Some(&index) {
            text
        } else {
            format!("{text} ({})", stable_digest(wish.identity.as_bytes()))
        };
        Heading {
            anchor: slug(&text),
            text,
        }
    };
    wishes
        .into_iter()
        .zip(plain)
        .enumerate()
        .map(heading)
        .collect()
}

/// Only letters and digits, with single safe separators between them.
fn plain(text: &str) -> String {
    let (mut kept, mut gap) = (String::with_capacity(text.len()), String::new());
    for c in text.chars() {
        if !c.is_ascii_alphanumeric() {
            gap.push(c);
            continue;
        }
        let is_safe = ["", " ", ".", "-", "_", ": ", " (", ") ", "): "].contains(&gap.as_str());
        if !kept.is_empty() {
            kept += if is_safe {
                &gap
            } else if gap.contains('.') {
                "."
            } else {
                "-"
            };
        }
        gap.clear();
        kept.push(c);
    }
    if gap == ")" { kept + ")" } else { kept }
}

/// As GitHub makes it.
pub fn slug(heading: &str) -> String {
    heading
        .trim()
        .to_lowercase()
        .chars()
        .filter(|c| c.is_alphanumeric() || " -_".contains(*c))
        .map(|c| if c == ' ' { '-' } else { c })
        .collect()
}
