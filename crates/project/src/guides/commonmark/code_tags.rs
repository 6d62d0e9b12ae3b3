//! Knows the shortcodes and components whose body is code, or is not meant to be shown.

use crdbook_core::markdown::fences::Fence;

use super::arguments::Arguments;
use super::calls::{Call, Syntax};
use super::foreign::Dialect;
use super::lines::{CODE_INDENT, Line, fenced};

/// What becomes of a body.
pub enum BodyUse {
    Dropped,
    /// Each of these two has what is to follow the opening fence.
    Code(String),
    CodeInTab(String),
}

/// Follows Docsy's `tabpane`, whose tabs are code unless it or they say otherwise.
#[derive(Default)]
pub struct CodeTags {
    pane: Option<Pane>,
}

struct Pane {
    language: String,
    is_text: bool,
    takes_language_from_header: bool,
}

impl CodeTags {
    /// Takes the next call. Returns `None` if its body is Markdown.
    pub fn use_of(&mut self, call: &Call<'_>, line: &Line, dialect: Dialect) -> Option<BodyUse> {
        if call.is_in_code {
            return None;
        }
        let arguments = &call.arguments;
        if call.name == "tabpane" {
            self.pane = (!call.is_closing).then(|| Pane::of(arguments));
        }
        if call.is_closing {
            return None;
        }

        let may_be_an_example = line.indent() >= CODE_INDENT && dialect.generator.is_none();
        let first = arguments.unnamed().next().unwrap_or_default();
        match (call.syntax, call.name) {
            (Syntax::Hugo, "comment") if may_be_an_example => None,
            (Syntax::Hugo, "comment") | (Syntax::Jsx, "DocCardList") => Some(BodyUse::Dropped),
            (Syntax::Hugo, "highlight") => Some(BodyUse::Code(first.to_owned())),
            (Syntax::Hugo, "mermaid") => Some(BodyUse::Code(call.name.to_owned())),
            (Syntax::Hugo, "tab") => self.language_of_tab(arguments).map(BodyUse::CodeInTab),
            (Syntax::Jsx, "CodeBlock") => Some(BodyUse::Code(info_of_code_block(arguments))),
            _ => None,
        }
    }

    fn language_of_tab(&self, arguments: &Arguments<'_>) -> Option<String> {
        let own = arguments.named(&["lang", "codelang"]).map(str::to_owned);
        let is_text = says_text(arguments);
        let Some(pane) = &self.pane else {
            return own.filter(|_| is_text != Some(true));
        };
        if is_text.unwrap_or(pane.is_text) {
            return None;
        }

        let header = arguments
            .named_or_first(&["header"])
            .filter(|_| pane.takes_language_from_header);
        Some(
            own.or(header.map(str::to_lowercase))
                .unwrap_or(pane.language.clone()),
        )
    }
}

impl Pane {
    fn of(arguments: &Arguments<'_>) -> Self {
        Self {
            language: arguments.named(&["lang"]).unwrap_or_default().to_owned(),
            is_text: says_text(arguments) == Some(true),
            takes_language_from_header: arguments.is_true("langEqualsHeader"),
        }
    }
}

/// Early versions of Docsy have `code=false` for `text=true`.
fn says_text(arguments: &Arguments<'_>) -> Option<bool> {
    let as_text = arguments.named(&["text"]).map(|value| value == "true");
    as_text.or(arguments.named(&["code"]).map(|value| value == "false"))
}

fn info_of_code_block(arguments: &Arguments<'_>) -> String {
    let language = arguments.named(&["language"]).unwrap_or_default();
    match arguments.named(&["title"]) {
        Some(title) => format!("{language} title=\"{title}\""),
        None => language.to_owned(),
    }
}

/// Returns the body between fences, which count as typed on the line `opening`.
pub fn as_code(body_use: &BodyUse, opening: &Line, body: Vec<Line>) -> Vec<Line> {
    match body_use {
        BodyUse::Dropped => Vec::new(),
        BodyUse::Code(info) => fenced(without_template_literal(body), info, opening),
        BodyUse::CodeInTab(info) => {
            let has_fence = body
                .first()
                .is_some_and(|line| Fence::opened_by(&line.text).is_some());
            if has_fence {
                body
            } else {
                fenced(body, info, opening)
            }
        }
    }
}

/// In JSX, code stands between braces and backticks.
fn without_template_literal(mut body: Vec<Line>) -> Vec<Line> {
    let opens = body.first().is_some_and(|line| line.text.starts_with("{`"));
    if opens && let Some(last) = body.pop_if(|line| line.text.ends_with("`}")) {
        body.push(last.with_text(last.text.trim_end_matches("`}")));
        body[0] = body[0].with_text(body[0].text.trim_start_matches("{`"));
    }
    body
}
