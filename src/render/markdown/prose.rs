//! Neutral blocks into Markdown: on lines of their own, or on the one line of a table cell.

use super::escape::{Escaper, longest_backtick_run};
use crate::config::Flavor;
use crate::prose::{Block, Inline, Item};
use crate::view::facts::{Fact, Level};

#[derive(Clone, Copy)]
pub struct Writer(Escaper);

impl Writer {
    pub fn new(flavor: Flavor) -> Self {
        Self(Escaper {
            flavor,
            in_cell: false,
            in_link: false,
        })
    }

    pub fn in_cell(self) -> Self {
        Self(Escaper {
            in_cell: true,
            ..self.0
        })
    }

    pub fn in_link(self) -> Self {
        Self(Escaper {
            in_link: true,
            ..self.0
        })
    }

    fn has_html(self) -> bool {
        self.0.flavor == Flavor::Github
    }

    pub fn text(self, text: &str) -> String {
        self.inlines(&[Inline::text(text)])
    }

    pub fn inlines(self, inlines: &[Inline]) -> String {
        let mut out = String::new();
        self.push_inlines(inlines, &mut out);
        out
    }

    fn push_inlines(self, inlines: &[Inline], out: &mut String) {
        for (index, inline) in inlines.iter().enumerate() {
            match inline {
                Inline::Text(text) => self.0.text(text, out),
                Inline::Code(code) => self.0.code(code, out),
                Inline::Strong(inner) => {
                    let written = self.inlines(inner);
                    let stands_free = (out.is_empty() || out.ends_with([' ', '>', '(', '"']))
                        && written.trim() == written;
                    if stands_free && ends_word(&inlines[index + 1..], &['.', ',', ':', ';', ')']) {
                        out.extend(["**", &written, "**"]);
                    } else {
                        // The empty code keeps an address at the end from standing bare.
                        self.push_inlines(&[&inner[..], &[Inline::code("")]].concat(), out);
                    }
                }
                Inline::Url(url)
                    if self.has_html() && is_linked_unaided(url, out, &inlines[index + 1..]) =>
                {
                    out.push_str(url)
                }
                Inline::Url(url) => self.push_link(&[Inline::text(url)], url, out),
                Inline::Link { label, target } => self.push_link(label, target, out),
            }
        }
    }

    fn push_link(self, label: &[Inline], target: &str, out: &mut String) {
        out.push('[');
        self.in_link().push_inlines(label, out);
        out.push_str("](");
        self.0.target(target, out);
        out.push(')');
    }

    /// For the start of a line or of a list item.
    pub fn line(self, inlines: &[Inline]) -> String {
        self.0.line_start(&self.inlines(inlines))
    }

    pub fn fact(self, fact: &Fact) -> String {
        format!("{}: {}", fact.label, self.inlines(&fact.value))
    }

    /// Everything about a field, on one line.
    pub fn cell(self, levels: &[Level]) -> String {
        let (line_break, paragraph_break) = if self.has_html() {
            ("<br>", "<br><br>")
        } else {
            (" · ", " · ")
        };
        let mut out = String::new();
        for level in levels {
            if !level.label.is_empty() {
                out.extend([
                    if out.is_empty() { "" } else { paragraph_break },
                    "**",
                    level.label,
                    ":** ",
                ]);
            }
            let start = out.len();
            level
                .description
                .iter()
                .for_each(|blocks| self.push_flat_blocks(blocks, &mut out));
            for fact in &level.facts {
                let is_fresh_line = out.len() == start
                    || self.has_html()
                        && ["</ul>", "</ol>", "</pre>"]
                            .iter()
                            .any(|end| out.ends_with(end));
                out.extend([
                    if is_fresh_line { "" } else { line_break },
                    "*",
                    fact.label,
                    ":* ",
                ]);
                self.push_inlines(&fact.value, &mut out);
            }
        }
        out
    }

    fn push_flat_blocks(self, blocks: &[Block], out: &mut String) {
        for (index, block) in blocks.iter().enumerate() {
            let follows_paragraph = index > 0
                && matches!(
                    (&blocks[index - 1], block),
                    (Block::Paragraph(_), Block::Paragraph(_))
                );
            out.push_str(match () {
                () if self.has_html() && follows_paragraph => "<br><br>",
                () if index > 0 => " ",
                () => "",
            });
            match block {
                Block::Paragraph(inlines) => self.push_inlines(inlines, out),
                Block::Code(code) if self.has_html() => {
                    out.push_str("<pre>");
                    Escaper::inside_html(code, out);
                    out.push_str("</pre>");
                }
                Block::Code(code) => self.0.code(&crate::text::single_spaced(code), out),
                Block::List(items) => self.push_flat_list(items, out),
            }
        }
    }

    fn push_flat_list(self, items: &[Item], out: &mut String) {
        let is_numbered = items.iter().any(|item| item.number.is_some());
        let counts_from_one = counts_from_one(items);
        let (open, close) = match () {
            () if !self.has_html() => ("", ""),
            () if is_numbered => ("<ol>", "</ol>"),
            () => ("<ul>", "</ul>"),
        };
        out.push_str(open);
        for (index, item) in items.iter().enumerate() {
            let space = if index > 0 { " " } else { "" };
            out.push_str(&match item.number {
                Some(number) if !self.has_html() => format!("{space}{number}. "),
                None if !self.has_html() => format!("{space}• "),
                Some(number) if !counts_from_one => format!("<li value=\"{number}\">"),
                _ => "<li>".to_owned(),
            });
            self.push_flat_blocks(&item.blocks, out);
            out.push_str(if self.has_html() { "</li>" } else { "" });
        }
        out.push_str(close);
    }

    /// Blocks with blank lines between them.
    pub fn blocks(self, blocks: &[Block]) -> String {
        let block = |block: &Block| match block {
            Block::Paragraph(inlines) => self.line(inlines),
            Block::Code(code) => self.fenced(code, ""),
            Block::List(items) => self.list(items),
        };
        blocks.iter().map(block).collect::<Vec<_>>().join("\n\n")
    }

    fn list(self, items: &[Item]) -> String {
        let counts_from_one = counts_from_one(items);
        let item = |item: &Item| {
            let body = if self.has_html() {
                self.blocks(&item.blocks)
            } else {
                // Engines disagree about the indentation of nested blocks.
                let mut flat = String::new();
                self.push_flat_blocks(&item.blocks, &mut flat);
                self.0.line_start(&flat)
            };
            let (marker, label) = match item.number {
                Some(number) if counts_from_one => (format!("{number}. "), String::new()),
                // An engine would renumber these.
                Some(number) => ("- ".to_owned(), format!("({number}) ")),
                None => ("- ".to_owned(), String::new()),
            };
            let lines = body.split('\n').enumerate().map(|(index, line)| {
                if index == 0 || line.is_empty() {
                    line.to_owned()
                } else {
                    " ".repeat(marker.len()) + line
                }
            });
            format!("{marker}{label}{}", lines.collect::<Vec<_>>().join("\n"))
        };
        items.iter().map(item).collect::<Vec<_>>().join("\n")
    }

    pub fn fenced(self, code: &str, language: &str) -> String {
        let code = code.trim_end();
        // Liquid and Hugo expand these even in a fence.
        if !self.has_html() && (code.contains("{{") || code.contains("{%")) {
            let indented = |line: &str| {
                "&#160;".repeat(line.len() - line.trim_start().len())
                    + &self.0.line_start(&self.text(line.trim()))
            };
            return code
                .lines()
                .filter(|line| !line.trim().is_empty())
                .map(indented)
                .collect::<Vec<_>>()
                .join("  \n");
        }
        let fence = "`".repeat(longest_backtick_run(code).max(2) + 1);
        format!("{fence}{language}\n{code}\n{fence}")
    }
}

fn counts_from_one(items: &[Item]) -> bool {
    items
        .iter()
        .zip(1..)
        .all(|(item, position)| item.number == Some(position))
}

/// Whether a space or the very end comes next, at most after some of this punctuation.
fn ends_word(rest: &[Inline], punctuation: &[char]) -> bool {
    match rest {
        [] => true,
        [Inline::Text(text), more @ ..] => text
            .trim_start_matches(punctuation)
            .bytes()
            .next()
            .map_or(more.is_empty(), |byte| byte == b' '),
        _ => false,
    }
}

/// Whether GitHub would link exactly this address if it stood bare, which reads best in the source.
fn is_linked_unaided(url: &str, before: &str, rest: &[Inline]) -> bool {
    let ends_there = ends_word(rest, &['.', ',']);
    let has_dotted_host = url.split('/').nth(2).is_some_and(|host| host.contains('.'));
    (before.is_empty() || before.ends_with(' '))
        && ends_there
        && has_dotted_host
        && url
            .bytes()
            .all(|b| b.is_ascii_alphanumeric() || b"-./:#?=%".contains(&b))
}
