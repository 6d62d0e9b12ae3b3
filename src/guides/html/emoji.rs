//! Replaces GitHub's names of emoji, such as `:tada:`, in running text.

use std::borrow::Cow;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::{Captures, regex};

use super::token::Token;

pub fn in_tokens(tokens: &mut [Token<'_>]) {
    let mut is_in_code = false;
    for token in tokens {
        match &mut token.event {
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => is_in_code = false,
            Event::InlineHtml(tag) if tag.starts_with("<code") => is_in_code = true,
            Event::InlineHtml(tag) if tag.starts_with("</code") => is_in_code = false,
            Event::Text(text) if !is_in_code => {
                if let Cow::Owned(replaced) = in_text(text) {
                    *text = replaced.into();
                }
            }
            _ => {}
        }
    }
}

/// Only a word that is nothing but names counts, so `arn:aws:kms:key:1` stays as it is.
pub fn in_text(text: &str) -> Cow<'_, str> {
    let word_pattern = regex!(r"(?<before>^|[\s(])(?<names>(?::[a-z0-9_+-]+:)+)(?<after>[\w:/]?)");

    if !text.contains(':') {
        return text.into();
    }
    word_pattern.replace_all(text, |found: &Captures<'_>| {
        let names = found["names"].split(':').filter(|name| !name.is_empty());
        let all: Option<String> = names
            .map(|name| Some(emojis::get_by_shortcode(name)?.as_str()))
            .collect();
        match all {
            Some(all) if found["after"].is_empty() => format!("{}{all}", &found["before"]),
            _ => found[0].to_owned(),
        }
    })
}
