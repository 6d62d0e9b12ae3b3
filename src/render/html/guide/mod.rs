//! Renders the maintainer's own Markdown.
//!
//! Unlike a description it is trusted, so it is plain CommonMark with GitHub's extensions.

mod code;
mod headings;
mod links;
mod token;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::diagnostic::Diagnostic;

pub use headings::Section;
pub use links::Resolver;

use token::{Token, words_of_block};

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_HEADING_ATTRIBUTES);

/// A file of Markdown.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    /// The offset at which its front matter has ended.
    pub start: usize,
    pub placement: Placement,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    OwnPage,
    /// The text stands on the page of a kind, which has its own title and ids.
    KindPage,
}

pub struct Rendered {
    /// The words of a first-level heading at the very start, which the rest then leaves out.
    pub title: Option<String>,
    pub html: String,
    /// The source, with its links rewritten as in `html`.
    pub markdown: String,
    pub sections: Vec<Section>,
    /// Errors and warnings about links. They have a position, but no file yet.
    pub problems: Vec<Diagnostic>,
}

/// `resolve` gives the new target of each link and image.
pub fn render(source: Source<'_>, resolve: Resolver<'_>) -> Rendered {
    let mut tokens = parse(source);
    drop_opening_comment(&mut tokens);

    let mut body_start = source.start;
    let mut title = None;
    if source.placement == Placement::OwnPage && opens_with_title(&tokens) {
        title = Some(words_of_block(&tokens));
        body_start = tokens[0].range.end;
        tokens.retain(|token| token.range.start >= body_start);
    }

    // No field path starts with a dot, so such an id cannot clash with a field's.
    let id_prefix = if source.placement == Placement::KindPage {
        "."
    } else {
        ""
    };
    headings::assign_ids(&mut tokens, id_prefix);
    let links = links::resolve_all(&mut tokens, source, resolve);
    let sections = headings::sections(&tokens);

    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, code::with_highlighting(&tokens).into_iter());

    Rendered {
        title,
        html,
        markdown: links.rewrite(source.text, body_start),
        sections,
        problems: links.problems,
    }
}

fn parse(source: Source<'_>) -> Vec<Token<'_>> {
    let start = source.start;
    let events = Parser::new_ext(&source.text[start..], EXTENSIONS).into_offset_iter();
    events
        .map(|(event, range)| Token {
            event,
            range: start + range.start..start + range.end,
        })
        .collect()
}

/// A comment that says the file is generated must not keep the next heading from being the title.
fn drop_opening_comment(tokens: &mut Vec<Token<'_>>) {
    // The first token only says that a block of HTML starts.
    let is_comment = tokens
        .get(1)
        .is_some_and(|token| matches!(&token.event, Event::Html(html) if html.starts_with("<!--")));
    if is_comment
        && let Some(end) = tokens
            .iter()
            .position(|token| token.event == Event::End(TagEnd::HtmlBlock))
    {
        tokens.drain(..=end);
    }
}

fn opens_with_title(tokens: &[Token<'_>]) -> bool {
    let first = tokens.first().map(|token| &token.event);
    matches!(
        first,
        Some(Event::Start(Tag::Heading {
            level: HeadingLevel::H1,
            ..
        }))
    )
}
