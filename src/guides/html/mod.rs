//! Renders the maintainer's own Markdown, once it has been made CommonMark.
//!
//! Unlike a description it is trusted, so its HTML is live. It takes two steps, because a link
//! can be checked only when the ids of all pages are known.

mod boxes;
mod code;
mod emoji;
mod headings;
mod links;
mod raw_html;
mod text;
mod title;
mod token;

use crdbook_project::config::Generator;
use crdbook_project::guides::commonmark;
use pulldown_cmark::{Options, Parser, TextMergeWithOffset};
use regex::regex;

use super::anchors::ID_PREFIX_OF_NOTES;
use super::resolver::PageResolver;

pub use headings::{ContentsEntry, Section};

use token::Token;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_HEADING_ATTRIBUTES);

#[derive(Clone, Copy, PartialEq)]
pub enum ShownOn<'a> {
    OwnPage {
        stated_title: Option<&'a str>,
        /// Headings keep the ids that this gave them.
        generator: Option<Generator>,
    },
    /// The text stands on a page that has its own title and ids, such as that of a kind.
    OtherPage,
}

pub struct ParsedGuide<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    shown_on: ShownOn<'a>,
    title: Option<String>,
    title_id: Option<String>,
    contents: Vec<ContentsEntry>,
}

pub struct Rendered {
    /// The stated title, or else the words of the heading that the page opens with.
    pub title: Option<String>,
    /// The id of the heading that became the title.
    pub title_id: Option<String>,
    pub html: String,
    /// The source, with its links rewritten as in `html`. Only a text on another page has it.
    pub markdown: String,
    pub contents: Vec<ContentsEntry>,
    pub sections: Vec<Section>,
}

impl<'a> ParsedGuide<'a> {
    pub fn new(text: &'a str, shown_on: ShownOn<'a>) -> Self {
        let mut tokens = tokens_of(text);
        let (title, heading, mut ids) = match shown_on {
            ShownOn::OwnPage {
                stated_title,
                generator,
            } => {
                let heading = title::take(&mut tokens, stated_title);
                let words = heading.as_ref().map(|heading| heading.words.as_str());
                let title = stated_title.or(words).map(emoji::in_title);
                (title, heading, headings::Ids::new("", generator))
            }
            ShownOn::OtherPage => (None, None, headings::Ids::new(ID_PREFIX_OF_NOTES, None)),
        };

        // In `# Usage` above `## Usage`, the id belongs to the section, which links need more.
        // Another generator gave it to the title, and the links to its site rely on that.
        let has_moved = matches!(
            shown_on,
            ShownOn::OwnPage {
                generator: Some(_),
                ..
            }
        );
        let claim_title = |ids: &mut headings::Ids<'_>, is_last| {
            let heading = heading
                .as_ref()
                .filter(|heading| (heading.opens_at_level_1 && !has_moved) == is_last)?;
            Some(ids.claim(heading.id.as_deref(), &heading.words))
        };
        let claimed_first = claim_title(&mut ids, false);
        ids.assign(&mut tokens);
        let title_id = claimed_first.or_else(|| claim_title(&mut ids, true));
        emoji::in_tokens(&mut tokens, text);
        Self {
            text,
            shown_on,
            title,
            title_id,
            contents: headings::contents(&tokens),
            tokens: boxes::as_html(tokens),
        }
    }

    /// Lists all that a link can lead to on this page.
    pub fn ids(&self) -> Vec<String> {
        let ids = self.tokens.iter().flat_map(headings::ids_of);
        ids.chain(self.title_id.clone()).collect()
    }

    pub fn render(mut self, resolver: &mut PageResolver<'_>) -> Rendered {
        let changed_links = links::resolve_all(&mut self.tokens, resolver);
        let markdown = match self.shown_on {
            ShownOn::OwnPage { .. } => String::new(),
            ShownOn::OtherPage => links::rewrite(self.text, &changed_links),
        };
        let sections = headings::sections(&self.tokens);

        let events = self.tokens.into_iter().map(|token| token.event);
        let events = code::as_html(events, resolver);
        let events = headings::with_links_to_themselves(text::with_extras(events));
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());

        Rendered {
            title: self.title,
            title_id: self.title_id,
            html,
            markdown: commonmark::with_plain_boxes(&markdown).into_owned(),
            contents: self.contents,
            sections,
        }
    }
}

fn tokens_of(text: &str) -> Vec<Token<'_>> {
    let definition_pattern = regex!(r"(?m)^: +\S");

    // The parser takes any line that starts with a colon for a definition, even `:smile:`.
    let mut options = EXTENSIONS;
    options.set(
        Options::ENABLE_DEFINITION_LIST,
        definition_pattern.is_match(text),
    );

    let events = TextMergeWithOffset::new(Parser::new_ext(text, options).into_offset_iter());
    raw_html::in_whole_blocks(events.map(|(event, range)| Token { event, range }))
}
