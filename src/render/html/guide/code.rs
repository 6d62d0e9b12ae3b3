//! Highlights the code blocks of a guide.

use pulldown_cmark::{CodeBlockKind, Event, Tag};

use super::token::Token;
use crate::render::highlight::highlight;

/// Returns the events of the tokens, with ready HTML in place of each code block.
pub fn with_highlighting<'a>(tokens: &[Token<'a>]) -> Vec<Event<'a>> {
    let mut events = Vec::with_capacity(tokens.len());
    let mut tokens = tokens.iter();
    while let Some(token) = tokens.next() {
        let Event::Start(Tag::CodeBlock(kind)) = &token.event else {
            events.push(token.event.clone());
            continue;
        };

        let inside = tokens
            .by_ref()
            .take_while(|token| !token.ends_heading_or_code());
        let code: String = inside.filter_map(Token::words).collect();
        let html = format!(
            "<pre tabindex=\"0\"><code>{}</code></pre>\n",
            highlight(&code, language_of(kind))
        );
        events.push(Event::Html(html.into()));
    }
    events
}

/// The language is the first word after the fence, as in `yaml title="a.yaml"`.
fn language_of<'a>(kind: &'a CodeBlockKind<'_>) -> &'a str {
    match kind {
        CodeBlockKind::Fenced(info) => info.split([' ', ',', '{']).next().unwrap_or_default(),
        CodeBlockKind::Indented => "",
    }
}
