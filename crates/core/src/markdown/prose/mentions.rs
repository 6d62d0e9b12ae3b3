//! Finds the words of a description that may name a field or a kind, and makes links of them.

use super::blocks::{Block, Inline};

/// After one of these, even a plain word such as "Gateway" names a kind.
const NOUNS_FOR_KINDS: [&str; 4] = [" resource", " custom resource", " object", " CRD"];

/// A name in backticks, a path such as `spec.size`, or a word such as "HTTPRoute".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mention {
    pub text: String,
    pub is_code: bool,
}

/// A mention, and the address of what it names.
#[derive(Clone, Debug, Hash)]
pub struct MentionLink {
    pub mention: Mention,
    pub target: String,
}

/// Lists the mentions in the order in which they stand.
pub fn mentions(blocks: &[Block]) -> Vec<Mention> {
    let mut found = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph(inlines) => found.extend(inlines.iter().flat_map(mentions_in)),
            Block::List(items) => {
                found.extend(items.iter().flat_map(|item| mentions(&item.blocks)));
            }
            Block::Code(_) => {}
        }
    }
    found
}

fn mentions_in(inline: &Inline) -> Vec<Mention> {
    match inline {
        Inline::Code(code) if code.chars().all(is_part_of_name) => vec![Mention {
            text: code.clone(),
            is_code: true,
        }],
        Inline::Text(text) => names_in(text)
            .map(|(_, name)| Mention {
                text: name.to_owned(),
                is_code: false,
            })
            .collect(),
        _ => Vec::new(),
    }
}

/// Slashes and dashes count, so that a part of an address or a label is not taken for a name.
fn is_part_of_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '.' | '_' | '[' | ']' | '*' | '-' | '/' | '@')
}

/// Lists the paths and the names of kinds in plain text, each with its offset.
fn names_in(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut offset = 0;
    let pieces = text.split_inclusive(|c| !is_part_of_name(c));
    pieces.filter_map(move |piece| {
        let start = offset;
        offset += piece.len();

        // Most words are in lower case, and can be no name.
        if piece
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b' ')
        {
            return None;
        }

        let word = piece.trim_end_matches(|c| c == '.' || !is_part_of_name(c));
        let is_name =
            word.bytes().any(|byte| byte == b'.') || may_be_kind(word, &text[start + word.len()..]);
        is_name.then_some((start, word))
    })
}

fn may_be_kind(word: &str, following: &str) -> bool {
    if !word.starts_with(|c: char| c.is_ascii_uppercase()) {
        return false;
    }
    let has_humps = word[1..].contains(char::is_uppercase) && word.contains(char::is_lowercase);
    has_humps
        || NOUNS_FOR_KINDS
            .iter()
            .any(|noun| following.starts_with(noun))
}

/// Makes a link of the first place of each mention, and takes that one off the list.
pub fn link_mentions(blocks: &mut [Block], links: &mut Vec<MentionLink>) {
    for block in blocks {
        match block {
            Block::Paragraph(inlines) => {
                let old = std::mem::take(inlines);
                for inline in old {
                    push_linked(inline, links, inlines);
                }
            }
            Block::List(items) => {
                for item in items {
                    link_mentions(&mut item.blocks, links);
                }
            }
            Block::Code(_) => {}
        }
    }
}

fn push_linked(inline: Inline, links: &mut Vec<MentionLink>, out: &mut Vec<Inline>) {
    match &inline {
        Inline::Code(code) => match take_target(code, true, links) {
            Some(target) => out.push(Inline::Link {
                label: vec![inline],
                target,
            }),
            None => out.push(inline),
        },
        Inline::Text(text) => {
            let mut copied_up_to = 0;
            for (offset, name) in names_in(text) {
                if let Some(target) = take_target(name, false, links) {
                    out.push(Inline::text(&text[copied_up_to..offset]));
                    out.push(Inline::Link {
                        label: vec![Inline::text(name)],
                        target,
                    });
                    copied_up_to = offset + name.len();
                }
            }
            out.push(Inline::text(&text[copied_up_to..]));
        }
        _ => out.push(inline),
    }
}

fn take_target(text: &str, is_code: bool, links: &mut Vec<MentionLink>) -> Option<String> {
    let position = links
        .iter()
        .position(|link| link.mention.text == text && link.mention.is_code == is_code)?;
    Some(links.remove(position).target)
}
