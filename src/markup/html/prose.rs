//! Writes descriptions as HTML. All of their text passes through `push_escaped`.

use crdbook_core::markdown::prose::{Block, Inline, Item};
use crdbook_core::util::text::has_byte;

use super::Html;

/// With this much room from the start, few descriptions make their text grow.
const USUAL_BYTES: usize = 512;

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    push_escaped(text, &mut escaped);
    escaped
}

pub fn push_escaped(text: &str, out: &mut String) {
    if !has_byte(text, |byte| matches!(byte, b'&' | b'<' | b'>' | b'"')) {
        out.push_str(text);
        return;
    }

    let mut copied_up_to = 0;
    for (offset, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            _ => continue,
        };
        out.push_str(&text[copied_up_to..offset]);
        out.push_str(entity);
        copied_up_to = offset + 1;
    }
    out.push_str(&text[copied_up_to..]);
}

pub fn inlines(inlines: &[Inline]) -> Html {
    let mut html = String::with_capacity(USUAL_BYTES);
    push_inlines(inlines, &mut html);
    Html::trusted(&html)
}

pub fn blocks(blocks: &[Block]) -> Html {
    let mut html = String::with_capacity(USUAL_BYTES);
    push_blocks(blocks, &mut html);
    Html::trusted(&html)
}

fn push_inlines(inlines: &[Inline], out: &mut String) {
    for inline in inlines {
        match inline {
            Inline::Text(text) => push_escaped(text, out),
            Inline::Code(code) => push_code(code, out),
            Inline::Strong(inner) => {
                out.push_str("<strong>");
                push_inlines(inner, out);
                out.push_str("</strong>");
            }
            Inline::Url(url) => push_link(&[Inline::text(url)], url, out),
            Inline::Link { label, target } => push_link(label, target, out),
        }
    }
}

/// Code is full of quotes, which need no escape inside an element.
fn push_code(code: &str, out: &mut String) {
    out.push_str("<code>");
    for (index, between_quotes) in code.split('"').enumerate() {
        if index > 0 {
            out.push('"');
        }
        push_escaped(between_quotes, out);
    }
    out.push_str("</code>");
}

fn push_link(label: &[Inline], target: &str, out: &mut String) {
    out.push_str("<a href=\"");
    push_escaped(target, out);
    out.push_str("\">");
    push_inlines(label, out);
    out.push_str("</a>");
}

fn push_blocks(blocks: &[Block], out: &mut String) {
    for block in blocks {
        match block {
            Block::Paragraph(inlines) => {
                out.push_str("<p>");
                push_inlines(inlines, out);
                out.push_str("</p>\n");
            }
            Block::Code(code) => {
                out.push_str("<pre>");
                push_code(code, out);
                out.push_str("</pre>\n");
            }
            Block::List(items) => push_list(items, out),
        }
    }
}

fn push_list(items: &[Item], out: &mut String) {
    let is_numbered = items.iter().any(|item| item.number.is_some());
    let starts_at_one = items.first().is_some_and(|first| first.number == Some(1));

    out.push_str(if is_numbered { "<ol>" } else { "<ul>" });
    for (item, position) in items.iter().zip(1..) {
        match item.number {
            Some(number) if number != position || !starts_at_one => {
                out.push_str(&format!("<li value=\"{number}\">"))
            }
            _ => out.push_str("<li>"),
        }
        match &item.blocks[..] {
            [Block::Paragraph(inlines)] => push_inlines(inlines, out),
            blocks => push_blocks(blocks, out),
        }
        out.push_str("</li>\n");
    }
    out.push_str(if is_numbered { "</ol>\n" } else { "</ul>\n" });
}
