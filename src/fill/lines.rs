//! Writes descriptions into YAML text, and leaves all that was there as it was written.

use std::collections::BTreeMap;

use crate::diagnostic::Position;
use crate::text::is_steering;
use crate::yaml::{Chunk, write};

/// `additions` are the descriptions, by where each schema or its empty description starts.
pub fn with_descriptions(chunk: &Chunk<'_>, additions: &BTreeMap<Position, String>) -> String {
    let mut text = String::with_capacity(chunk.text.len());
    for (line, number) in chunk
        .text
        .split_inclusive('\n')
        .zip(chunk.lines_before + 1..)
    {
        let mut on_this_line = additions
            .range(Position::new(number, 0)..Position::new(number + 1, 0))
            .peekable();
        if on_this_line.peek().is_none() {
            text.push_str(line);
            continue;
        }

        for ((offset, letter), column) in line.char_indices().zip(1..) {
            match on_this_line.next_if(|(position, _)| position.column == column) {
                Some((_, description)) if letter == '{' => {
                    text += &in_flow_style(description, &line[offset + 1..])
                }
                Some((_, description)) => {
                    let indent = " ".repeat(column as usize - 1);
                    text += &in_block_style(description, &indent);
                    if line[offset..].starts_with("description:") {
                        break;
                    }
                    text += &indent;
                    text.push(letter);
                }
                None => text.push(letter),
            }
        }
    }
    text
}

/// Writes an opening brace, with the description as the first key after it.
fn in_flow_style(description: &str, after_brace: &str) -> String {
    let is_only_key = after_brace.trim_start().starts_with('}');
    let separator = if is_only_key { "" } else { ", " };
    format!("{{description: {}{separator}", write::quoted(description))
}

/// Writes the description as whole lines, of which the first is indented already.
fn in_block_style(description: &str, indent: &str) -> String {
    let fits_a_literal =
        !description.starts_with([' ', '\t']) && !description.contains(is_steering);
    if !description.contains('\n') || !fits_a_literal {
        return format!("description: {}\n", write::string(description));
    }

    let mut literal = "description: |-\n".to_owned();
    for line in description.lines() {
        if !line.is_empty() {
            literal.extend([indent, "  ", line]);
        }
        literal.push('\n');
    }
    literal
}
