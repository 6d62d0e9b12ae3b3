//! Turns code into HTML with classes for colour.

mod console;
mod patterns;

use std::sync::{Arc, LazyLock};

use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;
use syntect::html::{ClassStyle, ClassedHTMLGenerator};
use syntect::parsing::SyntaxSet;
use syntect::util::LinesWithEndings;

use super::escape;

/// At syntect's speed, more bytes than this would make a build wait.
const LONGEST: usize = 200_000;

/// Code in a language that is not known is only escaped.
pub fn highlight(code: &str, language: &str) -> Arc<str> {
    static HIGHLIGHTED: LazyLock<&Memo<Arc<str>>> = LazyLock::new(Memo::global);

    let key = Fingerprint::of(&(code, language));
    HIGHLIGHTED.get_or(key, || {
        coloured(code, &language.to_lowercase())
            .unwrap_or_else(|| escape(code))
            .into()
    })
}

fn coloured(code: &str, language: &str) -> Option<String> {
    if code.len() > LONGEST {
        return None;
    }
    match language {
        "" | "text" => None,
        "toml" | "ini" => Some(patterns::toml(code)),
        "dockerfile" | "docker" | "containerfile" => Some(patterns::dockerfile(code)),
        "console" | "shell-session" | "shellsession" | "terminal" => {
            console::session(code, |command| with_syntect(command, "sh"))
        }
        "shell" => with_syntect(code, "sh"),
        "jsonc" | "json5" => with_syntect(code, "json"),
        "golang" => with_syntect(code, "go"),
        other => with_syntect(code, other),
    }
}

fn with_syntect(code: &str, language: &str) -> Option<String> {
    // Loading these is slow, so it waits until the maintainer has written some code.
    static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

    let syntax = SYNTAXES.find_syntax_by_token(language)?;
    let style = ClassStyle::SpacedPrefixed { prefix: "hl-" };
    let mut generator = ClassedHTMLGenerator::new_with_class_style(syntax, &SYNTAXES, style);
    for line in LinesWithEndings::from(code) {
        generator
            .parse_html_for_line_which_includes_newline(line)
            .ok()?;
    }
    Some(generator.finalize())
}
