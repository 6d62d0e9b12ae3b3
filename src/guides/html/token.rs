//! The pieces into which the Markdown parser cuts a text.

use std::ops::Range;

use crdbook_project::guides::commonmark::BOX_CLASS;
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

pub struct Token<'a> {
    pub event: Event<'a>,
    /// Where it stands in the text.
    pub range: Range<usize>,
}

impl Token<'_> {
    /// Returns its text, if it is text or inline code.
    pub fn words(&self) -> Option<&str> {
        match &self.event {
            Event::Text(words) | Event::Code(words) => Some(words),
            _ => None,
        }
    }

    /// Returns the level of the heading that it starts. The label of a box is no heading.
    pub fn heading_level(&self) -> Option<HeadingLevel> {
        match &self.event {
            Event::Start(Tag::Heading { level, .. }) if !self.starts_box_label() => Some(*level),
            _ => None,
        }
    }

    pub fn starts_box_label(&self) -> bool {
        matches!(&self.event, Event::Start(Tag::Heading { classes, .. })
            if classes.first().is_some_and(|class| &**class == BOX_CLASS))
    }

    pub fn ends_heading(&self) -> bool {
        matches!(self.event, Event::End(TagEnd::Heading(_)))
    }
}

/// Joins the text of the tokens, up to the end of the first heading.
pub fn words_of_heading(tokens: &[Token<'_>]) -> String {
    let inside = tokens.iter().take_while(|token| !token.ends_heading());
    inside.filter_map(Token::words).collect()
}

/// Lists the index and the level of each heading that stands in no list, quote or box.
pub fn outermost_headings(tokens: &[Token<'_>]) -> Vec<(usize, HeadingLevel)> {
    let mut headings = Vec::new();
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        if let Some(level) = token.heading_level().filter(|_| depth == 0) {
            headings.push((index, level));
        }
        match token.event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    headings
}
