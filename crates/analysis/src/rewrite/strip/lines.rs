//! Cuts keys out of YAML text, and leaves all other lines as they were written.

use std::collections::BTreeSet;

use crdbook_core::diagnostic::Position;
use crdbook_core::util::text::indent_of;
use crdbook_core::yaml::Chunk;

/// Drops the line of each key, and the lines of its value, which are blank or indented further.
pub fn without_keys(chunk: &Chunk<'_>, keys: &BTreeSet<Position>) -> String {
    let mut kept = String::with_capacity(chunk.text.len());
    let mut lines = chunk
        .text
        .split_inclusive('\n')
        .zip(chunk.lines_before + 1..)
        .peekable();
    while let Some((line, number)) = lines.next() {
        let indent = indent_of(line);
        if !keys.contains(&Position::new(number, indent + 1)) {
            kept.push_str(line);
            continue;
        }

        while lines
            .peek()
            .is_some_and(|(next, _)| belongs_to_value(next, indent))
        {
            lines.next();
        }

        // A schema that held nothing else would be left null.
        let was_last_key = lines
            .peek()
            .is_none_or(|(next, _)| indent_of(next) < indent);
        if was_last_key && kept.ends_with(":\n") {
            kept.insert_str(kept.len() - "\n".len(), " {}");
        }
    }
    kept
}

fn belongs_to_value(line: &str, key_indent: usize) -> bool {
    indent_of(line) > key_indent || line.trim().is_empty()
}
