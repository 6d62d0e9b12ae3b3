//! Neutral blocks into HTML. Every piece of text passes through `escape` here.

use crate::prose::{Block, Inline};

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    push_escaped(text, &mut escaped);
    escaped
}

pub fn push_escaped(text: &str, out: &mut String) {
    let mut done = 0;
    for (offset, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            _ => continue,
        };
        out.extend([&text[done..offset], entity]);
        done = offset + 1;
    }
    out.push_str(&text[done..]);
}

pub fn inlines(inlines: &[Inline]) -> tera::Value {
    let mut html = String::new();
    push_inlines(inlines, &mut html);
    tera::Value::safe_string(&html)
}

fn push_inlines(inlines: &[Inline], out: &mut String) {
    for inline in inlines {
        match inline {
            Inline::Text(text) => push_escaped(text, out),
            Inline::Code(code) => element("<code>", "</code>", out, |out| push_escaped(code, out)),
            Inline::Strong(inner) => {
                element("<strong>", "</strong>", out, |out| push_inlines(inner, out))
            }
            Inline::Url(url) => element(&link_to(url), "</a>", out, |out| push_escaped(url, out)),
            Inline::Link { label, target } => element(&link_to(target), "</a>", out, |out| {
                push_inlines(label, out)
            }),
        }
    }
}

fn link_to(target: &str) -> String {
    format!("<a href=\"{}\">", escape(target))
}

pub fn push_blocks(blocks: &[Block], out: &mut String) {
    for block in blocks {
        match block {
            Block::Paragraph(inlines) => {
                element("<p>", "</p>\n", out, |out| push_inlines(inlines, out))
            }
            Block::Code(code) => element("<pre><code>", "</code></pre>\n", out, |out| {
                push_escaped(code, out)
            }),
            Block::List(items) => {
                let (open, close) = if items.iter().any(|item| item.number.is_some()) {
                    ("<ol>", "</ol>\n")
                } else {
                    ("<ul>", "</ul>\n")
                };
                element(open, close, out, |out| {
                    for (item, position) in items.iter().zip(1..) {
                        let is_in_step = item.number.is_none()
                            || item.number == Some(position) && items[0].number == Some(1);
                        let open = if is_in_step {
                            "<li>".to_owned()
                        } else {
                            format!("<li value=\"{}\">", item.number.unwrap_or(position))
                        };
                        element(&open, "</li>\n", out, |out| match &item.blocks[..] {
                            [Block::Paragraph(inlines)] => push_inlines(inlines, out),
                            blocks => push_blocks(blocks, out),
                        });
                    }
                });
            }
        }
    }
}

fn element(open: &str, close: &str, out: &mut String, content: impl FnOnce(&mut String)) {
    out.push_str(open);
    content(out);
    out.push_str(close);
}
