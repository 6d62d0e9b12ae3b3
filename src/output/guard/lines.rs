//! The lines of a document, as far as they matter for telling who wrote them.

use crdbook_core::markdown::fences::Fence;

const ASCIIDOC_LISTING: &str = "----";

/// A line that is not blank, without the space around it.
#[derive(Clone, Copy)]
pub struct FilledLine<'a> {
    pub number: usize,
    pub text: &'a str,
    /// Whether it is a fence, or stands between two.
    pub is_code: bool,
}

impl<'a> FilledLine<'a> {
    pub fn all_of(text: &'a str) -> Vec<Self> {
        let numbered = text.lines().map(str::trim).zip(1..);
        let filled = numbered.filter(|(text, _)| !text.is_empty());
        let mut lines = Vec::from_iter(filled.map(|(text, number)| Self {
            number,
            text,
            is_code: false,
        }));

        let mut start = 0;
        while start < lines.len() {
            let length = length_of_code(&lines[start..]);
            for line in &mut lines[start..start + length] {
                line.is_code = true;
            }
            start += length.max(1);
        }
        lines
    }

    pub fn is_right_below(&self, above: &Self) -> bool {
        self.number == above.number + 1
    }
}

/// Counts the lines of the code block with which these start. An open fence starts none.
fn length_of_code(lines: &[FilledLine<'_>]) -> usize {
    let (first, rest) = (lines[0].text, &lines[1..]);
    // Generators write no other fence. A person's row of tildes must not hide the words after it.
    let is_plain = first
        .trim_end_matches(char::is_alphanumeric)
        .chars()
        .all(|c| c == '`');
    let inside = match Fence::opened_by(first).filter(|_| is_plain) {
        Some(fence) => rest.iter().position(|line| fence.is_closed_by(line.text)),
        None if first == ASCIIDOC_LISTING => rest.iter().position(|line| line.text == first),
        None => None,
    };
    inside.map_or(0, |inside| inside + 2)
}

/// Leaves out the comments of HTML and of AsciiDoc.
pub fn without_comments<'a>(lines: &[FilledLine<'a>]) -> Vec<FilledLine<'a>> {
    let mut kept = Vec::new();
    let mut is_in_comment = false;
    for line in lines {
        is_in_comment |= line.text.starts_with("<!--");
        if !is_in_comment && !line.text.starts_with("//") {
            kept.push(*line);
        }
        is_in_comment &= !line.text.contains("-->");
    }
    kept
}
