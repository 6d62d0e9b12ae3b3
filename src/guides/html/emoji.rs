//! Replaces GitHub's names of emoji, such as `:tada:`, in running text.

use std::borrow::Cow;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::{Captures, regex};

use super::token::Token;

/// `source` is the text that the tokens were made of.
pub fn in_tokens(tokens: &mut [Token<'_>], source: &str) {
    let mut is_in_code = false;
    let mut follows_word = false;
    for Token { event, range } in tokens {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => is_in_code = false,
            Event::InlineHtml(tag) if tag.starts_with("<code") => is_in_code = true,
            Event::InlineHtml(tag) if tag.starts_with("</code") => is_in_code = false,
            Event::Text(text) if !is_in_code && text.contains(':') => {
                // The range of a text leaves out the backslash that it starts with.
                let typed =
                    &source[source.floor_char_boundary(range.start.saturating_sub(1))..range.end];
                *text = replaced(text, typed, follows_word).into_owned().into();
            }
            _ => {}
        }
        follows_word = matches!(
            event,
            Event::Code(_) | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link)
        );
    }
}

pub fn in_title(title: &str) -> String {
    replaced(title, title, false).into_owned()
}

/// Only a word that is nothing but names counts, so `arn:aws:kms:key:1` stays as it is.
/// Nor does one count that was `typed` with a backslash or an entity.
fn replaced<'t>(text: &'t str, typed: &str, follows_word: bool) -> Cow<'t, str> {
    let word_pattern = regex!(r"(?<before>^|[\s(])(?<names>(?::[a-z0-9_+-]+:)+)(?<after>[\w:/]?)");

    if !text.contains(':') {
        return text.into();
    }
    word_pattern.replace_all(text, |found: &Captures<'_>| {
        let names = found["names"].split(':').filter(|name| !name.is_empty());
        let all: Option<String> = names
            .map(|name| Some(emojis::get_by_shortcode(name)?.as_str()))
            .collect();
        let is_word = found["after"].is_empty() && !(follows_word && found["before"].is_empty());
        let is_escaped = || {
            !typed.contains(&found["names"]) || typed.contains(&format!("\\{}", &found["names"]))
        };
        match all {
            Some(all) if is_word && !is_escaped() => format!("{}{all}", &found["before"]),
            _ => found[0].to_owned(),
        }
    })
}
