//! Cuts a file at its `---` lines, as kubectl does.
//!
//! The pieces can then be parsed in parallel, and a fault in one does not spoil the others.

use std::ops::Range;

/// The text between two `---` lines.
#[derive(Clone, Copy, Debug)]
pub struct Chunk<'a> {
    pub text: &'a str,
    pub lines_before: usize,
}

/// Returns the chunks that are not blank.
pub fn split(text: &str) -> Vec<Chunk<'_>> {
    let mut chunks = Vec::new();
    let mut start = 0;
    let mut lines_before = 0;
    for separator in separator_lines(text) {
        let before = &text[start..separator.start];
        // A directive such as `%YAML 1.1` belongs to the document after the separator.
        if before
            .lines()
            .next_back()
            .is_some_and(|line| line.starts_with('%'))
        {
            continue;
        }

        chunks.push(Chunk {
            text: before,
            lines_before,
        });
        lines_before += memchr::memchr_iter(b'\n', &text.as_bytes()[start..separator.end]).count();
        start = separator.end;
    }
    chunks.push(Chunk {
        text: &text[start..],
        lines_before,
    });

    chunks.retain(|chunk| !chunk.text.trim().is_empty());
    chunks
}

/// Finds the lines that hold `---` and at most a comment. Each range includes the line break.
fn separator_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let first_line = text.starts_with("---").then_some(0);
    let later_lines =
        memchr::memmem::find_iter(text.as_bytes(), b"\n---").map(|newline| newline + 1);

    first_line
        .into_iter()
        .chain(later_lines)
        .filter_map(|start| {
            let line = text[start..].split_inclusive('\n').next()?;
            let after_dashes = line["---".len()..].trim();
            let is_separator = after_dashes.is_empty() || after_dashes.starts_with('#');
            is_separator.then(|| start..start + line.len())
        })
}
