//! Gives the links and images of a guide the targets that they have in the site.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

use super::Source;
use super::token::Token;
use crate::diagnostic::{Diagnostic, Position};

/// Takes a target as it was written, and returns the one that works in the site.
pub type Resolver<'a> = &'a dyn Fn(&str) -> Result<String, Diagnostic>;

#[derive(Default)]
pub struct Links {
    /// The replacements are in the order of the text.
    replacements: Vec<Replacement>,
    pub problems: Vec<Diagnostic>,
}

struct Replacement {
    range: Range<usize>,
    target: String,
}

/// Changes the targets in the tokens, and notes how to change them in the source too.
pub fn resolve_all(tokens: &mut [Token<'_>], source: Source<'_>, resolve: Resolver<'_>) -> Links {
    let mut links = Links::default();
    for Token { event, range } in tokens {
        let written = match event {
            Event::Start(Tag::Link {
                link_type: LinkType::Email,
                ..
            }) => continue,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => dest_url,
            _ => continue,
        };

        match resolve(written) {
            Ok(target) => {
                if let Some(range) = find_target(written, range, source.text) {
                    links.replacements.push(Replacement {
                        range,
                        target: target.clone(),
                    });
                }
                *written = target.into();
            }
            Err(problem) => links
                .problems
                .push(problem.at(Position::after(&source.text[..range.start]))),
        }
    }

    links
        .replacements
        .sort_by_key(|replacement| (replacement.range.start, replacement.range.end));
    links
}

/// A target stands inside its link or, for a link such as `[text][name]`, somewhere else.
fn find_target(target: &str, link: &Range<usize>, text: &str) -> Option<Range<usize>> {
    let start = match text[link.clone()].rfind(target) {
        Some(offset) => link.start + offset,
        None => text.rfind(target)?,
    };
    Some(start..start + target.len())
}

impl Links {
    /// Returns the text from `start` on, with the new targets.
    pub fn rewrite(&self, text: &str, start: usize) -> String {
        let mut rewritten = String::new();
        let mut copied_up_to = start;
        for Replacement { range, target } in &self.replacements {
            // Several links can share one definition, which is replaced only once.
            if range.start >= copied_up_to {
                rewritten.push_str(&text[copied_up_to..range.start]);
                rewritten.push_str(target);
                copied_up_to = range.end;
            }
        }
        rewritten.push_str(&text[copied_up_to..]);
        rewritten.trim().to_owned()
    }
}
