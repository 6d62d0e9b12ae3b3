//! Writes descriptions into YAML text, and leaves all that was there as it was written.

use std::collections::BTreeMap;

use crdbook_core::diagnostic::Position;
use crdbook_core::util::text::is_steering;
use crdbook_core::yaml::{Chunk, write};

const KEY: &str = "description:";

/// `additions` are the descriptions, by where each schema or the description to replace starts.
pub fn with_descriptions(chunk: &Chunk<'_>, additions: &BTreeMap<Position, String>) -> String {
    let mut text = String::with_capacity(chunk.text.len());
    for (line, number) in chunk
        .text
        .split_inclusive('\n')
        .zip(chunk.lines_before + 1..)
    {
        let mut copied_up_to = 0;
        let mut letters = line.char_indices().zip(1..);
        for (position, description) in
            additions.range(Position::new(number, 0)..Position::new(number + 1, 0))
        {
            if let Some(((offset, _), _)) = letters.find(|(_, column)| *column == position.column)
                && let Some(before) = line.get(copied_up_to..offset)
            {
                text += before;
                let rest = push_description(description, *position, &line[offset..], &mut text);
                copied_up_to = line.len() - rest.len();
            }
        }
        text += &line[copied_up_to..];
    }
    text
}

/// `here` is the line from `position` on. This returns the part of it that is still to be copied.
fn push_description<'a>(
    description: &str,
    position: Position,
    here: &'a str,
    text: &mut String,
) -> &'a str {
    if let Some(after_brace) = here.strip_prefix('{') {
        *text += &in_flow_style(description, after_brace);
        return after_brace;
    }

    let indent = " ".repeat(position.column as usize - 1);
    let Some(old_value) = here.strip_prefix(KEY) else {
        *text += &in_block_style(description, &indent);
        *text += &indent;
        return here;
    };

    // The old value is empty or a name, so it holds none of these symbols.
    let Some(end) = old_value.find([',', '}', '#']) else {
        *text += &in_block_style(description, &indent);
        return "";
    };
    let rest = &old_value[old_value[..end].trim_end().len()..];
    *text += &format!("{KEY} {}", write::quoted(description));
    rest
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
