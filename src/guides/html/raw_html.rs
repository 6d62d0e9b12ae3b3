//! Finds the ids and the links in HTML that stands in a guide.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};
use regex::regex;

use super::token::Token;

pub struct Attribute<'a> {
    pub name: String,
    pub value: &'a str,
    /// Where the value stands in the HTML.
    pub range: Range<usize>,
}

/// Joins the lines of each block of HTML, since a tag can take several.
///
/// A comment with which the page opens is about the file, so it is dropped.
pub fn in_whole_blocks<'a>(mut tokens: impl Iterator<Item = Token<'a>>) -> Vec<Token<'a>> {
    let mut joined = Vec::new();
    while let Some(token) = tokens.next() {
        if token.event != Event::Start(Tag::HtmlBlock) {
            joined.push(token);
            continue;
        }

        let lines = tokens.by_ref().map_while(|inner| match inner.event {
            Event::Html(line) | Event::Text(line) => Some(line),
            _ => None,
        });
        let html = lines.fold(String::new(), |html, line| html + &line);
        if !joined.is_empty() || !is_one_comment(&html) {
            joined.push(Token {
                event: Event::Html(html.into()),
                range: token.range,
            });
        }
    }
    joined
}

fn is_one_comment(html: &str) -> bool {
    let after_end = html.split_once("-->").map(|(_, after)| after.trim());
    html.trim_start().starts_with("<!--") && after_end == Some("")
}

impl Attribute<'_> {
    /// Narrows `content="0; url=ADDRESS"`, with which a page sends its reader on, to the address.
    pub fn or_address_of_refresh(self) -> Self {
        match self.value.split_once("url=") {
            Some((_, address)) if self.name == "content" => Self {
                name: "href".to_owned(),
                value: address,
                range: self.range.end - address.len()..self.range.end,
            },
            _ => self,
        }
    }
}

pub fn ids_in(html: &str) -> Vec<String> {
    let mut attributes = attributes_in(html);
    attributes.retain(|attribute| ["id", "name"].contains(&attribute.name.as_str()));
    attributes.iter().map(|id| id.value.to_owned()).collect()
}

/// Lists the attributes of all tags that stand in no comment.
pub fn attributes_in(html: &str) -> Vec<Attribute<'_>> {
    let tag_pattern =
        regex!(r#"(?s)<!--.*?(?:-->|$)|<[a-zA-Z][a-zA-Z0-9-]*\s(?:"[^"]*"|'[^']*'|[^<>"'])*>"#);
    let attribute_pattern = regex!(r#"([a-zA-Z:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))"#);

    let mut attributes = Vec::new();
    let tags = tag_pattern.find_iter(html);
    for tag in tags.filter(|tag| !tag.as_str().starts_with("<!--")) {
        for found in attribute_pattern.captures_iter(tag.as_str()) {
            let value = found.iter().skip(2).flatten().next();
            attributes.extend(value.map(|value| Attribute {
                name: found[1].to_ascii_lowercase(),
                value: value.as_str(),
                range: tag.start() + value.start()..tag.start() + value.end(),
            }));
        }
    }
    attributes
}
