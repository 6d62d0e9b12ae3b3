//! Writes paragraphs, lists and code on lines of their own.

use crdbook_core::markdown::fences::fence_around;
use crdbook_core::markdown::prose::{Block, Item};

use super::Writer;

impl Writer {
    /// Writes the blocks with blank lines between them.
    pub fn blocks(self, blocks: &[Block]) -> String {
        let written: Vec<String> = blocks.iter().map(|block| self.block(block)).collect();
        written.join("\n\n")
    }

    fn block(self, block: &Block) -> String {
        match block {
            Block::Paragraph(inlines) => self.line(inlines),
            Block::Code(code) => self.fenced(code, ""),
            Block::List(items) => self.list(items),
        }
    }

    fn list(self, items: &[Item]) -> String {
        let count_from_one = Item::count_from_one(items);

        let mut written = Vec::new();
        for item in items {
            let body = self.item_body(item);
            written.push(match item.number {
                Some(number) if count_from_one => with_marker(&format!("{number}. "), &body),
                // An engine would renumber these.
                Some(number) => with_marker("- ", &format!("({number}) {body}")),
                None => with_marker("- ", &body),
            });
        }
        written.join("\n")
    }

    fn item_body(self, item: &Item) -> String {
        if self.may_use_html() {
            return self.blocks(&item.blocks);
        }

        // Engines disagree about the indentation of nested blocks, so it all goes on one line.
        let mut flat = String::new();
        self.push_flat_blocks(&item.blocks, &mut flat);
        self.line_start(&flat)
    }

    pub fn fenced(self, code: &str, language: &str) -> String {
        let code = code.trim_end();

        // Liquid and Hugo expand these even inside a fence.
        if !self.may_use_html() && (code.contains("{{") || code.contains("{%")) {
            let lines = code.lines().filter(|line| !line.trim().is_empty());
            let lines: Vec<String> = lines.map(|line| self.code_line_as_text(line)).collect();
            return lines.join("  \n");
        }

        let fence = fence_around(code);
        format!("{fence}{language}\n{code}\n{fence}")
    }

    /// Keeps the indentation with spaces that do not collapse.
    fn code_line_as_text(self, line: &str) -> String {
        let indent = line.len() - line.trim_start().len();
        "&#160;".repeat(indent) + &self.line_start(&self.text(line.trim()))
    }
}

/// Puts the marker before the first line, and indents the others to match.
fn with_marker(marker: &str, body: &str) -> String {
    let mut lines = body.split('\n');
    let mut item = format!("{marker}{}", lines.next().unwrap_or_default());
    for line in lines {
        item.push('\n');
        if !line.is_empty() {
            item += &" ".repeat(marker.len());
            item += line;
        }
    }
    item
}
