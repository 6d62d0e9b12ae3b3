//! Writes paragraphs, lists and code as AsciiDoc, fit to stand in a table cell too.

use crdbook_core::markdown::prose::{Block, Item};

use super::{escape, inlines};
use crate::markup::push_entity;

/// Without this line between them, two lists would join.
const END_OF_LIST: &str = "[]";

pub fn write(blocks: &[Block]) -> String {
    let mut out = String::new();
    let mut previous = None;
    for block in blocks {
        match (previous, block) {
            (None, _) => {}
            (Some(&Block::List(_)), Block::List(_)) => out.extend(["\n\n", END_OF_LIST, "\n"]),
            _ => out.push_str("\n\n"),
        }
        out.push_str(&write_block(block, 1));
        previous = Some(block);
    }
    out
}

/// `depth` is the depth that the block has if it is a list.
fn write_block(block: &Block, depth: usize) -> String {
    match block {
        Block::Paragraph(words) => inlines::line(words),
        Block::Code(code) => listing(code, ""),
        Block::List(items) => list(items, depth),
    }
}

fn list(items: &[Item], depth: usize) -> String {
    let is_counted = Item::count_from_one(items);
    let marker = if is_counted { "." } else { "*" }.repeat(depth);

    let mut lines = Vec::new();
    for item in items {
        // Asciidoctor would renumber these.
        let number = item.number.filter(|_| !is_counted);
        let lead = number.map_or(String::new(), |number| format!("({number}) "));

        let (words, further) = match &item.blocks[..] {
            [Block::Paragraph(words), further @ ..] => (inlines::write(words), further),
            all => ("{empty}".to_owned(), all),
        };
        lines.push(format!("{marker} {lead}{words}"));

        let mut open_lists = 0;
        for block in further {
            if !matches!(block, Block::List(_)) {
                // Each blank line before the plus closes one inner list.
                lines.push("\n".repeat(open_lists) + "+");
            }
            lines.push(write_block(block, depth + 1));
            open_lists = lists_open_after(block);
        }
    }
    lines.join("\n")
}

fn lists_open_after(block: &Block) -> usize {
    let Block::List(items) = block else {
        return 0;
    };
    let last_block = items.last().and_then(|item| item.blocks.last());
    1 + last_block.map_or(0, lists_open_after)
}

pub fn listing(code: &str, language: &str) -> String {
    let code = code.trim_end();
    if !code.lines().any(is_read_in_listing) {
        return match language {
            "" => format!("----\n{code}\n----"),
            _ => format!("[source,{language}]\n----\n{code}\n----"),
        };
    }

    // With these substitutions, entities work in a listing too.
    let lines: Vec<String> = code.lines().map(escaped_line).collect();
    let code = lines.join("\n");
    format!("[subs=\"specialchars,replacements\"]\n----\n{code}\n----")
}

/// Even in a listing, Asciidoctor acts on directives, callouts, and a table's bars and comments.
fn is_read_in_listing(line: &str) -> bool {
    let line = line.trim_end();
    let is_directive = line.contains("::") && line.ends_with(']');
    let is_callout = line.ends_with('>') && line.contains('<');
    is_directive || is_callout || line.contains('|') || line.starts_with("//") || line == "----"
}

fn escaped_line(line: &str) -> String {
    let Some(rest) = line.strip_prefix('/') else {
        return escape::text(line);
    };
    let mut out = String::new();
    push_entity('/', &mut out);
    escape::push_text(rest, &mut out);
    out
}
