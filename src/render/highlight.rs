//! Code with classes for colour. syntect is slow to start, so it loads only when the maintainer wrote some code.

use std::sync::{Arc, LazyLock};

use syntect::html::{ClassStyle, ClassedHTMLGenerator};
use syntect::parsing::SyntaxSet;
use syntect::util::LinesWithEndings;

use super::html::escape;
use crate::memo::{Fingerprint, Memo};

/// At syntect's speed, more than this would make a build wait.
const LONGEST: usize = 200_000;

pub fn highlight(code: &str, language: &str) -> Arc<str> {
    static DONE: LazyLock<Memo<Arc<str>>> = LazyLock::new(Memo::default);
    DONE.get_or(Fingerprint::of(&(code, language)), || {
        classed(code, language)
            .unwrap_or_else(|| escape(code))
            .into()
    })
}

fn classed(code: &str, language: &str) -> Option<String> {
    static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);
    let token = match language {
        "" | "text" => return None,
        _ if code.len() > LONGEST => return None,
        "shell" | "console" => "sh",
        other => other,
    };
    let style = ClassStyle::SpacedPrefixed { prefix: "hl-" };
    let mut generator = ClassedHTMLGenerator::new_with_class_style(
        SYNTAXES.find_syntax_by_token(token)?,
        &SYNTAXES,
        style,
    );
    LinesWithEndings::from(code)
        .try_for_each(|line| generator.parse_html_for_line_which_includes_newline(line))
        .ok()?;
    Some(generator.finalize())
}
