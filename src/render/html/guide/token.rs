//! The pieces into which the Markdown parser cuts a text.

use std::ops::Range;

use pulldown_cmark::{Event, TagEnd};

pub struct Token<'a> {
    pub event: Event<'a>,
    /// Where it stands in the file.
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

    pub fn ends_heading_or_code(&self) -> bool {
        matches!(
            self.event,
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock)
        )
    }
}

/// Joins the text of the tokens, up to the end of the first heading or code block.
pub fn words_of_block(tokens: &[Token<'_>]) -> String {
    tokens
        .iter()
        .take_while(|token| !token.ends_heading_or_code())
        .filter_map(Token::words)
        .collect()
}
