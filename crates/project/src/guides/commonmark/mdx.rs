//! Rewrites what MDX has beside Markdown: imports, comments, and expressions in tags.

use std::collections::VecDeque;

use foldhash::HashMap;
use regex::{Captures, Regex, regex};

use super::code_spans::{CodeSpans, replace_in_prose};
use super::lines::{Blocks, Line, LineContext, join_up_to};

const END_OF_COMMENT: &str = "*/}";

/// The paths that a page imports, by the names that it gives them.
type Imports = HashMap<String, String>;

fn import_pattern() -> &'static Regex {
    regex!(r#"^import (?<name>[\w{*].*) from ['"](?:!*raw-loader!)?(?<path>.+)['"];?\s*$"#)
}

/// Docusaurus reads `.md` files as MDX too, and an import gives such a file away.
pub fn has_import(lines: &[Line]) -> bool {
    if !lines.iter().any(|line| line.text.starts_with("import ")) {
        return false;
    }
    let mut blocks = Blocks::default();
    lines.iter().any(|line| {
        blocks.context_of(line) == LineContext::Prose && import_pattern().is_match(&line.text)
    })
}

pub fn without_javascript(lines: Vec<Line>) -> Vec<Line> {
    let mut imports = Imports::default();
    let mut blocks = Blocks::default();
    let mut written = Vec::with_capacity(lines.len());
    let last_end = lines
        .iter()
        .rev()
        .position(|line| line.text.contains(END_OF_COMMENT));
    let lines_after_comments = last_end.unwrap_or(lines.len());
    let mut rest = VecDeque::from(lines);
    while let Some(mut line) = rest.pop_front() {
        if blocks.context_of(&line) != LineContext::Prose {
            written.push(line);
            continue;
        }

        if rest.len() > lines_after_comments && has_open_comment(&line.text) {
            skip_to_end_of_comment(&mut line, &mut rest);
        }
        join_unfinished(&mut line, &mut rest);
        if let Some(found) = import_pattern().captures(&line.text) {
            imports.insert(found["name"].to_owned(), found["path"].to_owned());
            written.push(line.with_text(""));
        } else {
            let text = with_plain_attributes(&without_asides(&line.text), &imports);
            written.push(line.with_text(with_imported_files(&text, &imports)));
        }
    }
    written
}

/// Puts an import, a tag, a page's `<head>` or an imported block of code on one line.
fn join_unfinished(line: &mut Line, rest: &mut VecDeque<Line>) {
    let text = line.text.trim();
    let has_only_a_name = rest
        .front()
        .is_some_and(|next| regex!(r"^\s*\{\w+\}\s*$").is_match(&next.text));
    if text == "import {" {
        join_up_to("} from ", line, rest);
    } else if text == "<head>" {
        join_up_to("</head>", line, rest);
    } else if text.starts_with("<CodeBlock") && has_only_a_name {
        join_up_to("</CodeBlock>", line, rest);
    } else if regex!(r"^<[A-Za-z]\w*(?:\s[^>]*)?$").is_match(text) {
        join_up_to(">", line, rest);
    }
}

fn skip_to_end_of_comment(line: &mut Line, rest: &mut VecDeque<Line>) {
    while let Some(further) = rest.pop_front() {
        if further.text.contains(END_OF_COMMENT) {
            line.text += &further.text;
            return;
        }
    }
}

fn has_open_comment(text: &str) -> bool {
    let start = text.rfind("{/*");
    start.is_some_and(|start| {
        !text[start..].contains(END_OF_COMMENT) && !CodeSpans::of(text).hold(start)
    })
}

/// Drops comments and `<head>`. A comment that gives an id, or a mark for `lint`, is read later.
fn without_asides(text: &str) -> String {
    let aside_pattern = regex!(r"\{/\*(?<comment>.*?)\*/\}|^\s*<head>.*</head>");

    replace_in_prose(text, aside_pattern, |found| {
        let comment = found
            .name("comment")
            .map_or("", |comment| comment.as_str().trim());
        let is_read_later = comment.starts_with('#') || comment.contains("crdbook-");
        if is_read_later {
            found[0].to_owned()
        } else {
            String::new()
        }
    })
}

/// An attribute keeps a plain value or the path of a file. Any other expression only styles the tag.
fn with_plain_attributes(text: &str, imports: &Imports) -> String {
    let attribute_pattern =
        regex!(r"\s(?<name>\w+)=\{(?<value>(?:[^{}]|\{[^{}]*\})*)\}|\sclassName=|</?Link\b");
    let plain_pattern = regex!(
        r#"^(?:require\(|useBaseUrl\()?["']([^"']*)["'](?:\)(?:\.default)?)?$|^([0-9.]+|true|false)$"#
    );
    let link_pattern = regex!(r"(<Link\s(?:[^<>]*\s)?)to=");

    let text = replace_in_prose(text, link_pattern, |found| format!("{}href=", &found[1]));
    replace_in_prose(&text, attribute_pattern, |found| {
        let Some(value) = found.name("value").map(|value| value.as_str().trim()) else {
            return as_in_html(&found[0]).to_owned();
        };
        let plain = plain_pattern
            .captures(value)
            .map(|plain| plain.extract::<1>().1[0]);
        match plain.or(imports.get(value).map(String::as_str)) {
            Some(plain) => format!(" {}=\"{plain}\"", &found["name"]),
            None => String::new(),
        }
    })
}

fn as_in_html(jsx: &str) -> &'static str {
    match jsx {
        "<Link" => "<a",
        "</Link" => "</a",
        _ => " class=",
    }
}

/// Makes an include of an imported page, and of a file that is shown as code.
fn with_imported_files(text: &str, imports: &Imports) -> String {
    let use_pattern = regex!(
        r"^(?<indent>\s*)(?:<(?<page>[A-Z]\w*)\s*/>|<CodeBlock(?<arguments>[^>]*)>\s*\{(?<code>\w+)\}\s*</CodeBlock>)\s*$"
    );

    let replaced = use_pattern.replace(text, |found: &Captures<'_>| {
        let indent = &found["indent"];
        let path_of = |group| imports.get(found.name(group)?.as_str());
        let page = path_of("page").filter(|path| path.ends_with(".md") || path.ends_with(".mdx"));
        match (page, path_of("code")) {
            (Some(path), _) => format!("{indent}{{{{< readfile file=\"{path}\" >}}}}"),
            (_, Some(path)) => format!(
                "{indent}{{{{< readfile file=\"{path}\" code=true{} >}}}}",
                &found["arguments"]
            ),
            _ => found[0].to_owned(),
        }
    });
    replaced.into_owned()
}
