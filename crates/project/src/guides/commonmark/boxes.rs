//! The second pass: it writes each note and tab as a block quote that opens with a heading.
//!
//! ```markdown
//! > ###### Take care {.crdbook-box .note .warning}
//! > The content.
//! ```
//!
//! The parser then keeps the content apart from the rest, whatever it holds and leaves open.

use std::borrow::Cow;
use std::sync::LazyLock;

use crdbook_core::diagnostic::Diagnostic;
use regex::{Captures, Regex};

use super::lines::{Blocks, CODE_INDENT, Line, LineContext, Lists, at_the_margin, indented};
use super::openers::{self, BoxContent, Form, Opener};

/// The first class of a box's heading. The second gives its form, and the third its sort.
pub const BOX_CLASS: &str = "crdbook-box";

/// Boxes deeper than this stay text.
const DEEPEST_BOX: usize = 16;
/// Tabs on both sides of this line belong to different sets.
const SEPARATOR: &str = "<!---->";

pub fn convert(lines: Vec<Line>, warnings: &mut Vec<Diagnostic>) -> Vec<Line> {
    convert_at(0, lines, warnings)
}

/// Makes converted text fit to be read as it is, with each box's title in bold.
pub fn with_plain_boxes(converted: &str) -> Cow<'_, str> {
    static HEADING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"###### (.*) \{{\.{BOX_CLASS} .*\}}")).expect("a valid pattern")
    });
    HEADING.replace_all(converted, |found: &Captures<'_>| match &found[1] {
        "" => String::new(),
        title => format!("**{title}**"),
    })
}

fn convert_at(depth: usize, lines: Vec<Line>, warnings: &mut Vec<Diagnostic>) -> Vec<Line> {
    if depth == DEEPEST_BOX {
        return lines;
    }

    let mut converted = Vec::with_capacity(lines.len());
    let mut blocks = Blocks::default();
    let mut lists = Lists::default();
    let mut lines = lines.into_iter();
    while let Some(line) = lines.next() {
        if blocks.context_of(&line) != LineContext::Prose {
            converted.push(line);
            continue;
        }
        let Some((mut opener, column)) = opener_on(&line, &mut lists) else {
            lists.follow(&line);
            converted.push(line);
            continue;
        };

        take_options(&mut opener, &line, &mut lines);
        let body = take_body(&opener, &line, &mut lines, warnings);
        let content = convert_at(depth + 1, body, warnings);
        converted.extend(indented(
            boxed(&opener, &line, content),
            &" ".repeat(column),
        ));
    }
    converted
}

/// Also returns the column at which the box must stand, to stay in its list item.
fn opener_on(line: &Line, lists: &mut Lists) -> Option<(Opener, usize)> {
    let opener = Opener::of(&line.text)?;
    let column = lists.column_at(line);

    // Hugo and MDX have no indented code.
    let is_tag = line.text.trim_start().starts_with(['{', '<']);
    (is_tag || line.indent() < column + CODE_INDENT).then_some((opener, column))
}

/// In a block such as `/// note`, indented lines right below the first hold its options.
fn take_options(opener: &mut Opener, line: &Line, rest: &mut std::vec::IntoIter<Line>) {
    if !matches!(&opener.body, BoxContent::UpTo(end) if end == openers::SLASHES) {
        return;
    }
    while let Some(next) = rest.as_slice().first()
        && next.indent() >= line.indent() + CODE_INDENT
        && let Some((key, value)) = next.text.split_once(':')
    {
        opener.set_option(key.trim(), value.trim());
        rest.next();
    }
}

/// Takes the content of a box from the lines after its opener, and moves it to the margin.
fn take_body(
    opener: &Opener,
    line: &Line,
    rest: &mut std::vec::IntoIter<Line>,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Line> {
    match &opener.body {
        BoxContent::Given(text) => vec![line.with_text(text)],
        BoxContent::Indented => {
            let indent = line.indent();
            let is_inside = |inner: &&Line| inner.is_blank() || inner.indent() > indent;
            let length = rest.as_slice().iter().take_while(is_inside).count();
            let body = rest.take(length);
            body.map(|inner| inner.unindented(indent + CODE_INDENT))
                .collect()
        }
        BoxContent::UpTo(name) => {
            let length = lines_before_end(name, rest.as_slice());
            if length.is_none() {
                let warning = Diagnostic::warning("this has no end, so it holds all that follows");
                warnings.push(line.place(warning));
            }
            let body: Vec<Line> = rest.take(length.unwrap_or(usize::MAX)).collect();
            rest.next();
            at_the_margin(&body)
        }
    }
}

fn lines_before_end(name: &str, lines: &[Line]) -> Option<usize> {
    let mut blocks = Blocks::default();
    let mut open_inside = 0;
    for (index, line) in lines.iter().enumerate() {
        if blocks.context_of(line) != LineContext::Prose {
            continue;
        }

        if openers::closes(&line.text) == Some(name) {
            if open_inside == 0 {
                return Some(index);
            }
            open_inside -= 1;
        } else if let Some(inner) = Opener::of(&line.text)
            && matches!(inner.body, BoxContent::UpTo(end) if end == name)
        {
            open_inside += 1;
        }
    }
    None
}

fn boxed(opener: &Opener, opening: &Line, content: Vec<Line>) -> Vec<Line> {
    let line = |text: &str| opening.with_text(text);
    let form = match opener.form {
        Form::Note => "note",
        Form::Folded => "folded",
        Form::Unfolded => "unfolded",
        Form::Tab => "tab",
        Form::Bare => return [vec![line("")], content, vec![line(SEPARATOR)]].concat(),
    };

    let mut lines = vec![line("")];
    // MkDocs starts a new set of tabs in this way.
    if opening.text.trim_start().starts_with("===!") {
        lines.push(line(SEPARATOR));
    }

    let sort = opener.sort.replace(|c: char| !c.is_alphanumeric(), "");
    let classes = format!(".{BOX_CLASS} .{form} .{sort}");
    lines.push(line(&format!("> ###### {} {{{classes}}}", opener.title)));
    for mut inner in content {
        inner.text.insert_str(0, "> ");
        lines.push(inner);
    }
    lines.push(line(""));
    lines
}
