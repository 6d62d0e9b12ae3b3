//! Gives the links and images of a guide the targets that they have in the site.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

use super::raw_html;
use super::token::Token;
use crate::guides::resolution::{Link, LinkForm};
use crate::guides::resolver::PageResolver;

pub struct ChangedLink {
    range: Range<usize>,
    written: String,
    target: String,
}

/// Changes the targets in the tokens, and lists those of Markdown's own links that changed.
pub fn resolve_all(tokens: &mut [Token<'_>], resolver: &mut PageResolver<'_>) -> Vec<ChangedLink> {
    let mut changed = Vec::new();
    for Token { event, range } in tokens {
        let (written, form) = match event {
            Event::Start(Tag::Link {
                link_type: LinkType::Email,
                ..
            }) => continue,
            Event::Start(Tag::Link { dest_url, .. }) => (dest_url, LinkForm::Reference),
            Event::Start(Tag::Image { dest_url, .. }) => (dest_url, LinkForm::Embedded),
            Event::Html(html) | Event::InlineHtml(html) => {
                *html = resolved_html(html, range, resolver).into();
                continue;
            }
            _ => continue,
        };

        let link = Link {
            target: written,
            form,
            is_html: false,
        };
        if let Some(target) = resolver.resolve(link, range.start) {
            changed.push(ChangedLink {
                range: range.clone(),
                written: written.to_string(),
                target: target.clone(),
            });
            *written = target.into();
        }
    }
    changed
}

fn resolved_html(html: &str, range: &Range<usize>, resolver: &mut PageResolver<'_>) -> String {
    let mut resolved = String::new();
    let mut copied_up_to = 0;
    for attribute in raw_html::attributes_in(html) {
        let attribute = attribute.or_address_of_refresh();
        let form = match attribute.name.as_str() {
            "href" => LinkForm::Reference,
            "src" | "poster" => LinkForm::Embedded,
            "srcset" if !attribute.value.contains([' ', ',']) => LinkForm::Embedded,
            _ => continue,
        };

        let link = Link {
            target: attribute.value,
            form,
            is_html: true,
        };
        let offset = range.end.min(range.start + attribute.range.start);
        if let Some(target) = resolver.resolve(link, offset) {
            resolved += &html[copied_up_to..attribute.range.start];
            resolved += &target;
            copied_up_to = attribute.range.end;
        }
    }
    resolved + &html[copied_up_to..]
}

/// Returns the text with the new targets.
pub fn rewrite(text: &str, links: &[ChangedLink]) -> String {
    let mut places: Vec<(usize, &ChangedLink)> = links
        .iter()
        .filter_map(|link| Some((find_target(link, text)?, link)))
        .collect();
    places.sort_by_key(|(start, _)| *start);

    let mut rewritten = String::new();
    let mut copied_up_to = 0;
    for (start, link) in places {
        // Several links can share one definition, which is replaced only once.
        if start >= copied_up_to {
            rewritten.push_str(&text[copied_up_to..start]);
            rewritten.push_str(&link.target);
            copied_up_to = start + link.written.len();
        }
    }
    rewritten.push_str(&text[copied_up_to..]);
    rewritten.trim().to_owned()
}

/// A target stands inside its link or, for a link such as `[text][name]`, somewhere else.
fn find_target(link: &ChangedLink, text: &str) -> Option<usize> {
    match text[link.range.clone()].rfind(&link.written) {
        Some(offset) => Some(link.range.start + offset),
        None => text.rfind(&link.written),
    }
}
