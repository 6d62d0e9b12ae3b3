//! Finds the heading that is a page's title, and takes it out of the text.

use crdbook_core::util::text::single_spaced;
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};
use regex::regex;

use super::raw_html;
use super::token::{Token, outermost_headings};

pub struct TitleHeading {
    pub words: String,
    /// The id that the text states for it.
    pub id: Option<String>,
    pub opens_at_level_1: bool,
}

/// With a title in the front matter, a heading goes only if it says the same.
pub fn take(tokens: &mut Vec<Token<'_>>, stated: Option<&str>) -> Option<TitleHeading> {
    let fits = |words: &str| {
        let is_same = |stated: &str| stated.to_lowercase() == words.to_lowercase();
        !words.is_empty() && stated.is_none_or(is_same)
    };

    let headings = outermost_headings(tokens);
    let first = headings.first().map_or(tokens.len(), |(index, _)| *index);
    if let Some(heading) = take_from_html(&mut tokens[..first], fits) {
        return Some(heading);
    }

    let ((_, level), later) = headings.split_first()?;
    let is_only_at_level_1 =
        *level == HeadingLevel::H1 && later.iter().all(|(_, other)| other > level);
    let end = first + tokens[first..].iter().position(Token::ends_heading)?;
    let words = single_spaced(&words_outside_images(&tokens[first..end]));
    let follows_words = !words_outside_images(&tokens[..first]).trim().is_empty();
    if !fits(&words) || (follows_words && !is_only_at_level_1) {
        return None;
    }

    let mut heading = Vec::from_iter(tokens.drain(first..=end));
    let id = match heading.remove(0).event {
        Event::Start(Tag::Heading { id, .. }) => id.map(|id| id.to_string()),
        _ => None,
    };
    tokens.splice(first..first, links_and_images(heading));
    Some(TitleHeading {
        words,
        id,
        opens_at_level_1: first == 0 && *level == HeadingLevel::H1,
    })
}

/// The text of an image, such as a badge, does not count.
fn words_outside_images(tokens: &[Token<'_>]) -> String {
    let mut words = String::new();
    let mut is_in_image = false;
    for token in tokens {
        match token.event {
            Event::Start(Tag::Image { .. }) => is_in_image = true,
            Event::End(TagEnd::Image) => is_in_image = false,
            _ if is_in_image => {}
            _ => words += token.words().unwrap_or_default(),
        }
    }
    words
}

/// A title is plain text, so these parts of its heading stay on the page.
fn links_and_images(heading: Vec<Token<'_>>) -> Vec<Token<'_>> {
    let mut kept = Vec::new();
    let mut depth = 0;
    for token in heading {
        let starts = matches!(
            token.event,
            Event::Start(Tag::Link { .. } | Tag::Image { .. })
        );
        let ends = matches!(token.event, Event::End(TagEnd::Link | TagEnd::Image));
        let is_html = matches!(token.event, Event::InlineHtml(_));
        depth += usize::from(starts);
        if depth > 0 || is_html {
            kept.push(token);
        }
        depth -= usize::from(ends);
    }
    kept
}

/// A README often has its title in `<h1 align="center">`. A logo or a link in that stays.
fn take_from_html(tokens: &mut [Token<'_>], fits: impl Fn(&str) -> bool) -> Option<TitleHeading> {
    let heading_pattern = regex!(r"(?is)<h1(?:\s[^>]*)?>(.*?)</h1>");
    let kept_pattern = regex!(r"(?is)<a\s.*?</a>|<img\s[^>]*>");

    tokens.iter_mut().find_map(|token| {
        let Event::Html(html) = &mut token.event else {
            return None;
        };
        let found = heading_pattern.captures(html)?;
        let words = words_in_html(&found[1]);
        if !fits(&words) {
            return None;
        }

        let opening_tag = found[0].split_inclusive('>').next()?;
        let id = raw_html::ids_in(opening_tag).pop();
        let kept: String = kept_pattern
            .find_iter(&found[1])
            .map(|tag| tag.as_str())
            .collect();
        *html = html.replacen(&found[0], &kept, 1).into();
        Some(TitleHeading {
            words,
            id,
            opens_at_level_1: false,
        })
    })
}

fn words_in_html(html: &str) -> String {
    let tag_pattern = regex!("<[^>]*>");

    // The Markdown parser knows the entities. In a heading, no text starts a list or a quote.
    let heading = format!("# {}", single_spaced(&tag_pattern.replace_all(html, " ")));
    let words = Parser::new(&heading).filter_map(|event| match event {
        Event::Text(words) | Event::Code(words) => Some(words.to_string()),
        _ => None,
    });
    words.collect()
}
