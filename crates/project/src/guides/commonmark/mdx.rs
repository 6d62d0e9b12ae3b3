//! Rewrites what MDX has beside Markdown: imports, comments, and expressions in tags.

use std::collections::VecDeque;

use foldhash::HashMap;
use regex::{Captures, Regex, regex};

use super::code_spans::replace_in_prose;
use super::lines::{Blocks, Line, LineContext, join_up_to};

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
    let mut rest = VecDeque::from(lines);
    while let Some(mut line) = rest.pop_front() {
        if blocks.context_of(&line) != LineContext::Prose {
            written.push(line);
        } else if let Some(found) = import_pattern().captures(&line.text) {
            imports.insert(found["name"].to_owned(), found["path"].to_owned());
            written.push(line.with_text(""));
        } else {
            join_unfinished(&mut line, &mut rest);
            let text = with_plain_attributes(&without_asides(&line.text), &imports);
            written.push(line.with_text(with_imported_files(&text, &imports)));
        }
    }
    written
}

/// Puts a tag, a comment, a page's `<head>` or an imported block of code on one line.
fn join_unfinished(line: &mut Line, rest: &mut VecDeque<Line>) {
    let text = line.text.trim();
    let has_only_a_name = rest
        .front()
        .is_some_and(|next| regex!(r"^\s*\{\w+\}\s*$").is_match(&next.text));
    if text.starts_with("{/*") && !text.contains("*/}") {
        join_up_to("*/}", line, rest);
    } else if text == "<head>" {
        join_up_to("</head>", line, rest);
    } else if text.starts_with("<CodeBlock") && has_only_a_name {
        join_up_to("</CodeBlock>", line, rest);
    } else if regex!(r"^<[A-Za-z]\w*(?:\s[^>]*)?$").is_match(text) {
        join_up_to(">", line, rest);
    }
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
    let attribute_pattern = regex!(
        r"\s(?<name>\w+)=\{(?<value>(?:[^{}]|\{[^{}]*\})*)\}|\sclassName=|<Link to=|</Link>"
    );
    let plain_pattern = regex!(
        r#"^(?:require\(|useBaseUrl\()?["']([^"']*)["'](?:\)(?:\.default)?)?$|^([0-9.]+|true|false)$"#
    );

    replace_in_prose(text, attribute_pattern, |found| {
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
        "<Link to=" => "<a href=",
        "</Link>" => "</a>",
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
