//! Gives the headings of a guide their ids, and cuts its words into sections.

use foldhash::HashMap;
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use super::token::{Token, words_of_block};
use crate::view::headings::slug;

/// The words from one heading to the next, for search. The first section has no heading.
#[derive(Default)]
pub struct Section {
    pub heading: String,
    pub id: String,
    pub text: String,
}

/// Gives each heading an id as GitHub would. Since the page has a title, none stays at level 1.
pub fn assign_ids(mut tokens: &mut [Token<'_>], prefix: &str) {
    let mut uses_by_id = HashMap::<String, usize>::default();
    while let Some((token, rest)) = tokens.split_first_mut() {
        match &mut token.event {
            Event::Start(Tag::Heading { id, level, .. }) => {
                let wanted = match id {
                    Some(stated) => stated.to_string(),
                    None => slug(&words_of_block(rest)),
                };
                *id = Some(format!("{prefix}{}", made_unique(wanted, &mut uses_by_id)).into());
                *level = HeadingLevel::H2.max(*level);
            }
            Event::End(TagEnd::Heading(level)) => *level = HeadingLevel::H2.max(*level),
            _ => {}
        }
        tokens = rest;
    }
}

/// The second `usage` becomes `usage-1`.
fn made_unique(id: String, uses_by_id: &mut HashMap<String, usize>) -> String {
    let uses = uses_by_id.entry(id.clone()).or_default();
    let unique = if *uses == 0 {
        id
    } else {
        format!("{id}-{uses}")
    };
    *uses += 1;
    unique
}

/// The headings must have their ids already.
pub fn sections(mut tokens: &[Token<'_>]) -> Vec<Section> {
    let mut sections = Vec::new();
    let mut current = Section::default();
    while let Some((token, rest)) = tokens.split_first() {
        if let Event::Start(Tag::Heading { id: Some(id), .. }) = &token.event {
            sections.push(current);
            current = Section {
                heading: words_of_block(rest),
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
