//! Writes descriptions and facts on the one line of a table cell.

use crdbook_core::markdown::prose::{Block, Item};
use crdbook_core::util::text::single_spaced;

use super::Writer;
use crate::view::levels::{Level, Levels};

/// Without HTML, this stands where a line would break.
const DOT: &str = " · ";
/// With this much room from the start, few cells have to grow.
const USUAL_CELL_BYTES: usize = 512;

impl Writer {
    pub fn cell(self, levels: &Levels) -> String {
        let mut out = String::with_capacity(USUAL_CELL_BYTES);
        for level in levels.iter() {
            if let Some(label) = level.label {
                if !out.is_empty() {
                    out.push_str(if self.may_use_html() { "<br><br>" } else { DOT });
                }
                out.extend(["**", label, ":** "]);
            }
            self.push_level(level, &mut out);
        }
        out
    }

    fn push_level(self, level: &Level, out: &mut String) {
        let start = out.len();
        if let Some(blocks) = &level.description {
            self.push_flat_blocks(blocks, out);
        }

        if let Some(comment) = &level.type_comment {
            self.push_label(&self.text(&comment.name), start, out);
            self.push_flat_blocks(&comment.prose, out);
        }

        for fact in &level.facts {
            self.push_label(fact.label.as_str(), start, out);
            self.push_inlines(&fact.value, out);
        }

        if let Some(values) = &level.values {
            self.push_label(values.label, start, out);
            self.push_flat_block(&values.to_block(), out);
        }
    }

    /// Starts a new line with a label, unless nothing was written since the offset `start`.
    fn push_label(self, label: &str, start: usize, out: &mut String) {
        if out.len() > start {
            self.push_line_break(out);
        }
        out.extend(["*", label, ":* "]);
    }

    fn push_line_break(self, out: &mut String) {
        if !self.may_use_html() {
            out.push_str(DOT);
        } else if !["</ul>", "</ol>", "</pre>"]
            .iter()
            .any(|end| out.ends_with(end))
        {
            out.push_str("<br>");
        }
    }

    /// Writes blocks without a line break in the source.
    pub(super) fn push_flat_blocks(self, blocks: &[Block], out: &mut String) {
        let mut previous = None;
        for block in blocks {
            match (previous, block) {
                (Some(&Block::Paragraph(_)), Block::Paragraph(_)) if self.may_use_html() => {
                    out.push_str("<br><br>")
                }
                (Some(_), _) => out.push(' '),
                (None, _) => {}
            }
            self.push_flat_block(block, out);
            previous = Some(block);
        }
    }

    fn push_flat_block(self, block: &Block, out: &mut String) {
        match block {
            Block::Paragraph(inlines) => self.push_inlines(inlines, out),
            Block::Code(code) if self.may_use_html() => {
                out.push_str("<pre>");
                Self::push_inside_html(code, out);
                out.push_str("</pre>");
            }
            Block::Code(code) => self.push_code(&single_spaced(code), out),
            Block::List(items) if self.may_use_html() => self.push_html_list(items, out),
            Block::List(items) => self.push_plain_list(items, out),
        }
    }

    fn push_html_list(self, items: &[Item], out: &mut String) {
        let is_numbered = items.iter().any(|item| item.number.is_some());
        let needs_numbers = !Item::count_from_one(items);

        out.push_str(if is_numbered { "<ol>" } else { "<ul>" });
        for item in items {
            match item.number {
                Some(number) if needs_numbers => out.push_str(&format!("<li value=\"{number}\">")),
                _ => out.push_str("<li>"),
            }
            self.push_flat_blocks(&item.blocks, out);
            out.push_str("</li>");
        }
        out.push_str(if is_numbered { "</ol>" } else { "</ul>" });
    }

    fn push_plain_list(self, items: &[Item], out: &mut String) {
        let mut separator = "";
        for item in items {
            out.push_str(separator);
            match item.number {
                Some(number) => out.push_str(&format!("{number}. ")),
                None => out.push_str("• "),
            }
            self.push_flat_blocks(&item.blocks, out);
            separator = " ";
        }
    }
}
