//! Lays text out for a terminal of a given width.

use crdbook_core::markdown::prose;
use crdbook_core::util::text::{indent_of, visible};

const INDENT: &str = "    ";

pub struct Screen {
    width: usize,
    text: String,
}

impl Screen {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            text: String::new(),
        }
    }

    pub fn into_text(self) -> String {
        format!("{}\n", self.text.trim_end())
    }

    /// Adds a line as it is, however long.
    pub fn line(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
    }

    pub fn wrapped(&mut self, text: &str, first_indent: &str, later_indent: &str) {
        // A broken address or pattern cannot be copied, but Chinese has to break somewhere.
        let may_break_words = !text.is_ascii() && !text.contains("://");
        let options = textwrap::Options::new(self.width)
            .initial_indent(first_indent)
            .subsequent_indent(later_indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(may_break_words);

        for line in textwrap::wrap(text, options) {
            self.line(line.trim_end());
        }
    }

    /// Keeps the author's lines, as kubectl does.
    pub fn description(&mut self, description: &str) {
        let description = description.replace("\r\n", "\n");
        let description = prose::without_markers(&description);
        let text = visible(&prose::with_inline_links(&description)).replace('\t', INDENT);

        let mut lines = text.trim_matches('\n').lines().peekable();
        while let Some(line) = lines.next() {
            let indent = " ".repeat(INDENT.len() + indent_of(line).min(self.width / 2));
            let mut joined = line.trim().to_owned();

            // A line that must wrap takes the rest of its sentence along, or it would leave a stub.
            if indent.len() + textwrap::core::display_width(&joined) > self.width {
                while let Some(next) = lines.next_if(|next| continues_sentence(&joined, next)) {
                    joined.push(' ');
                    joined.push_str(next.trim());
                }
            }
            self.wrapped(&joined, &indent, &indent);
        }
    }

    pub fn constraints(&mut self, constraints: &[String]) {
        for constraint in constraints {
            self.wrapped(&format!("[{constraint}]"), INDENT, &INDENT.repeat(2));
        }
    }
}

fn continues_sentence(so_far: &str, next_line: &str) -> bool {
    next_line.starts_with(char::is_alphabetic) && !so_far.ends_with(['.', ':'])
}
