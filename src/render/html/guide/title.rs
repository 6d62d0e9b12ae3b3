//! Finds the heading that is a page's title, and takes it out of the text.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use regex::Regex;

use super::token::{Token, outermost_headings, words_of_heading};
use crate::text::single_spaced;

pub struct TitleHeading {
    pub words: String,
    /// The id that the text states for it.
    pub id: Option<String>,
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
    let is_above_all = later.iter().all(|(_, other)| other > level);
    let words = single_spaced(&words_of_heading(&tokens[first..]));
    if !fits(&words) || (has_words(&tokens[..first]) && !is_above_all) {
        return None;
    }

    let end = first + tokens[first..].iter().position(Token::ends_heading)?;
    let id = match tokens.drain(first..=end).next()?.event {
        Event::Start(Tag::Heading { id, .. }) => id.map(|id| id.to_string()),
        _ => None,
    };
    Some(TitleHeading { words, id })
}

/// The text of an image, such as a badge, does not count.
fn has_words(tokens: &[Token<'_>]) -> bool {
    let mut is_in_image = false;
    for token in tokens {
        match token.event {
            Event::Start(Tag::Image { .. }) => is_in_image = true,
            Event::End(TagEnd::Image) => is_in_image = false,
            _ if is_in_image => {}
            _ if token.words().is_some_and(|words| !words.trim().is_empty()) => return true,
            _ => {}
        }
    }
    false
}

/// A README often has its title in `<h1 align="center">`. A logo in that stays.
fn take_from_html(tokens: &mut [Token<'_>], fits: impl Fn(&str) -> bool) -> Option<TitleHeading> {
    static HEADING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?is)<h1(?:\s[^>]*)?>(.*?)</h1>").expect("a valid pattern"));
    static IMAGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)<img\s[^>]*>").expect("a valid pattern"));

    tokens.iter_mut().find_map(|token| {
        let Event::Html(html) = &mut token.event else {
            return None;
        };
        let found = HEADING.captures(html)?;
        let words = words_in_html(&found[1]);
        if !fits(&words) {
            return None;
        }

        let images: String = IMAGE.find_iter(&found[1]).map(|tag| tag.as_str()).collect();
        *html = html.replacen(&found[0], &images, 1).into();
        Some(TitleHeading { words, id: None })
    })
}

fn words_in_html(html: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new("<[^>]*>").expect("a valid pattern"));

    // The Markdown parser knows the entities. In a heading, no text starts a list or a quote.
    let heading = format!("# {}", single_spaced(&TAG.replace_all(html, " ")));
    let words = Parser::new(&heading).filter_map(|event| match event {
        Event::Text(words) | Event::Code(words) => Some(words.to_string()),
        _ => None,
    });
    words.collect()
}
