//! The lines of a document, as far as they matter for telling who wrote them.

use crdbook_core::markdown::fences::{Fence, blocks_between};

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

        let texts = Vec::from_iter(lines.iter().map(|line| line.text));
        for block in blocks_between(&texts, Delimiter::opened_by, Delimiter::is_closed_by) {
            for line in &mut lines[block] {
                line.is_code = true;
            }
        }
        lines
    }

    pub fn is_right_below(&self, above: &Self) -> bool {
        self.number == above.number + 1
    }
}

/// What generators put around code.
#[derive(Clone, Copy, PartialEq)]
enum Delimiter {
    Markdown(Fence),
    Asciidoc,
}

impl Delimiter {
    fn opened_by(line: &str) -> Option<Self> {
        if line == ASCIIDOC_LISTING {
            return Some(Self::Asciidoc);
        }

        // Generators write no other fence. A person's row of tildes must not hide the words after it.
        let before_language = line.trim_end_matches(char::is_alphanumeric);
        let is_plain = before_language.chars().all(|c| c == '`');
        Fence::opened_by(line)
            .filter(|_| is_plain)
            .map(Self::Markdown)
    }

    fn is_closed_by(self, line: &str) -> bool {
        match self {
            Self::Markdown(fence) => fence.is_closed_by(line),
            Self::Asciidoc => line == ASCIIDOC_LISTING,
        }
    }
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
