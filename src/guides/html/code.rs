//! Writes the code blocks of a guide, with their colours, titles, marked lines and linked keys.

use std::ops::RangeInclusive;

use crdbook_project::guides::commonmark::{Arguments, language_of};
use pulldown_cmark::{CodeBlockKind, Event, Tag};

use crate::guides::resolver::PageResolver;
use crate::markup::html::escape;
use crate::markup::html::linked_keys::highlight_with_links;

pub fn as_html<'a>(
    mut events: impl Iterator<Item = Event<'a>>,
    resolver: &mut PageResolver<'_>,
) -> Vec<Event<'a>> {
    let mut written = Vec::new();
    while let Some(event) = events.next() {
        let Event::Start(Tag::CodeBlock(kind)) = &event else {
            written.push(event);
            continue;
        };

        let mut code = String::new();
        while let Some(Event::Text(text)) = events.next() {
            code += &text;
        }
        let info = match kind {
            CodeBlockKind::Fenced(info) => info,
            CodeBlockKind::Indented => "",
        };
        // Some write a line of code right after the fence, where it would be taken for a language.
        let html = if code.is_empty() && info.contains(':') {
            block(info, "", resolver)
        } else {
            block(&code, info, resolver)
        };
        written.push(Event::Html(html.into()));
    }
    written
}

fn block(code: &str, info: &str, resolver: &mut PageResolver<'_>) -> String {
    let keys = resolver.keys_in(code, info);
    let language = match language_of(info) {
        "" if !keys.is_empty() && !code.contains("<<") => "yaml",
        stated => stated,
    };
    let coloured = highlight_with_links(code, language, &keys);

    let arguments = Arguments::parse(info);
    let marked = with_marked_lines(&coloured, &marked_lines(&arguments));
    let class = match language {
        "" => String::new(),
        language => format!(" class=\"language-{}\"", escape(language)),
    };
    let html = format!("<pre tabindex=\"0\"><code{class}>{marked}</code></pre>\n");
    match arguments.named(&["title", "filename"]) {
        Some(title) => format!(
            "<figure class=\"code\"><figcaption>{}</figcaption>{html}</figure>\n",
            escape(title)
        ),
        None => html,
    }
}

/// Reads `hl_lines="1 3-4"` and `{1,3-4}`.
fn marked_lines(arguments: &Arguments<'_>) -> Vec<RangeInclusive<usize>> {
    let in_braces = arguments.unnamed().find_map(|word| word.split_once('{'));
    let list = arguments
        .named(&["hl_lines"])
        .or(in_braces.map(|(_, list)| list));

    let items = list
        .unwrap_or_default()
        .split(|c: char| !c.is_ascii_digit() && c != '-');
    let ranges = items.filter_map(|item| {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        Some(first.parse().ok()?..=last.parse().ok()?)
    });
    ranges.collect()
}

/// A colour can span lines, so no element can go around one. An empty one before it draws the mark.
fn with_marked_lines(html: &str, marked: &[RangeInclusive<usize>]) -> String {
    let line_count = html.matches('\n').count();
    let mut written = String::with_capacity(html.len());
    for (line, number) in html.split_inclusive('\n').zip(1..) {
        if number <= line_count && marked.iter().any(|range| range.contains(&number)) {
            written += "<span class=\"marked-line\"></span>";
        }
        written += line;
    }
    written
}
