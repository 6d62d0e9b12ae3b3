//! Gives the headings of a guide their ids and links, and lists them for the contents and search.

use crdbook_project::config::Generator;
use foldhash::HashMap;
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use regex::regex;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::raw_html;
use super::token::{Token, outermost_headings, words_of_heading};
use crate::markup::html::escape;
use crate::view::headings::slug;

/// An entry of "On this page".
#[derive(Serialize, Hash)]
pub struct ContentsEntry {
    pub title: String,
    pub id: String,
    /// It is 1 for the page's highest headings, and 2 for those below.
    pub level: usize,
}

/// The words from one heading to the next, for search. The first section has no heading.
#[derive(Default, Hash)]
pub struct Section {
    pub heading: String,
    pub id: String,
    pub text: String,
}

/// Hands out ids as GitHub does, where the second `usage` becomes `usage-1`, or else as MkDocs does.
pub struct Ids<'a> {
    prefix: &'a str,
    is_as_in_mkdocs: bool,
    /// For each id that is taken, the last number that was tried after it.
    taken: HashMap<String, usize>,
}

impl<'a> Ids<'a> {
    pub fn new(prefix: &'a str, generator: Option<Generator>) -> Self {
        Self {
            prefix,
            is_as_in_mkdocs: generator == Some(Generator::Mkdocs),
            taken: HashMap::default(),
        }
    }

    /// Since the page has a title, no heading stays at level 1.
    pub fn assign(&mut self, mut tokens: &mut [Token<'_>]) {
        while let Some((token, rest)) = tokens.split_first_mut() {
            let is_heading = token.heading_level().is_some();
            match &mut token.event {
                Event::Start(Tag::Heading { id, level, .. }) if is_heading => {
                    *id = Some(self.claim(id.as_deref(), &words_of_heading(rest)).into());
                    *level = HeadingLevel::H2.max(*level);
                }
                Event::End(TagEnd::Heading(level)) => *level = HeadingLevel::H2.max(*level),
                _ => {}
            }
            tokens = rest;
        }
    }

    pub fn claim(&mut self, stated: Option<&str>, words: &str) -> String {
        let (made, joint) = if self.is_as_in_mkdocs {
            (slug_of_mkdocs(words), '_')
        } else {
            (slug(words), '-')
        };
        let mut wanted = stated.map_or(made, str::to_owned);
        if wanted.is_empty() {
            wanted = ".section".to_owned();
        }

        let mut id = wanted.clone();
        while self.taken.contains_key(&id) {
            let number = self.taken.entry(wanted.clone()).or_default();
            *number += 1;
            id = format!("{wanted}{joint}{number}");
        }
        self.taken.insert(id.clone(), 0);
        format!("{}{id}", self.prefix)
    }
}

/// MkDocs keeps only ASCII, and makes one hyphen of any run of spaces and hyphens.
fn slug_of_mkdocs(words: &str) -> String {
    let is_kept = |c: &char| c.is_ascii_alphanumeric() || " _-".contains(*c);
    let kept = String::from_iter(words.nfkd().filter(is_kept)).to_lowercase();
    regex!("[ -]+").replace_all(kept.trim(), "-").into_owned()
}

pub fn ids_of(token: &Token<'_>) -> Vec<String> {
    match &token.event {
        Event::Start(Tag::Heading { id: Some(id), .. } | Tag::FootnoteDefinition(id)) => {
            vec![id.to_string()]
        }
        Event::Html(html) | Event::InlineHtml(html) => raw_html::ids_in(html),
        _ => Vec::new(),
    }
}

/// Lists the headings of the two highest levels. They must have their ids already.
pub fn contents(tokens: &[Token<'_>]) -> Vec<ContentsEntry> {
    let headings = outermost_headings(tokens);
    let mut levels: Vec<HeadingLevel> = headings.iter().map(|(_, level)| *level).collect();
    levels.sort();
    levels.dedup();
    levels.truncate(2);

    let entries = headings.into_iter().filter_map(|(index, level)| {
        Some(ContentsEntry {
            title: words_of_heading(&tokens[index..]),
            id: ids_of(&tokens[index]).pop()?,
            level: 1 + levels.iter().position(|listed| *listed == level)?,
        })
    });
    entries.collect()
}

/// The headings must have their ids already.
pub fn sections(mut tokens: &[Token<'_>]) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut current = Section::default();
    while let Some((token, rest)) = tokens.split_first() {
        if let Event::Start(Tag::Heading { id: Some(id), .. }) = &token.event {
            sections.push(current);
            current = Section {
                heading: words_of_heading(rest),
                id: id.to_string(),
                text: String::new(),
            };
        } else if let Some(words) = token.words() {
            current.text.push_str(words);
            current.text.push(' ');
        }
        tokens = rest;
    }
    sections.push(current);
    sections
}

/// The link is empty, so that a heading reads and copies as it was written. CSS gives it its sign.
pub fn with_links_to_themselves(events: Vec<Event<'_>>) -> Vec<Event<'_>> {
    let mut linked = Vec::with_capacity(events.len());
    let mut open_id = None;
    for event in events {
        match &event {
            Event::Start(Tag::Heading { id, .. }) => open_id = id.as_deref().map(escape),
            Event::End(TagEnd::Heading(_)) => linked.extend(open_id.take().map(|id| {
                let label = "aria-label=\"Link to this section\"";
                Event::InlineHtml(format!("<a class=\"anchor\" href=\"#{id}\" {label}></a>").into())
            })),
            _ => {}
        }
        linked.push(event);
    }
    linked
}
