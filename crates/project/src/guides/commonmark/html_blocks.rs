//! Sets the Markdown inside HTML apart, since CommonMark takes all up to a blank line for HTML.
//!
//! That is every block of code, and all text in MDX or in a tag with MkDocs' attribute `markdown`.

use std::collections::VecDeque;

use regex::regex;

use super::lines::{Blocks, Line, LineContext, join_up_to};

#[derive(Default)]
struct Separator {
    is_mdx: bool,
    written: Vec<Line>,
    /// Whether a line of HTML has come since the last blank line.
    is_in_html: bool,
    /// How many containers, such as `<div>`, are open.
    depth: usize,
    /// The column of the outermost of them.
    margin: usize,
    takes_markdown: bool,
    /// How far the present run of Markdown is moved towards that column.
    shift: Option<usize>,
}

pub fn with_markdown_apart(lines: Vec<Line>, is_mdx: bool) -> Vec<Line> {
    if !lines.iter().any(|line| is_block_tag(&line.text)) {
        return lines;
    }

    let mut separator = Separator {
        is_mdx,
        ..Separator::default()
    };
    let mut blocks = Blocks::default();
    let mut rest = VecDeque::from(lines);
    while let Some(mut line) = rest.pop_front() {
        let starts_a_block = blocks.is_outside();
        match blocks.context_of(&line) {
            LineContext::Html => separator.written.push(line),
            LineContext::Code if starts_a_block => separator.add_markdown(&line),
            LineContext::Code => separator.add_shifted(&line),
            LineContext::Prose => {
                if separator.takes_markdown && regex!(r"^\s*<\w+(?:\s[^>]*)?$").is_match(&line.text)
                {
                    join_up_to(">", &mut line, &mut rest);
                }
                separator.add_prose(line);
            }
        }
    }
    separator.written
}

impl Separator {
    fn add_prose(&mut self, line: Line) {
        let goes_on_as_html = self.is_in_html && line.text.trim_start().starts_with('<');
        if line.is_blank() {
            self.is_in_html = false;
            self.written.push(line);
        } else if is_block_tag(&line.text) || goes_on_as_html {
            self.add_html(line);
        } else if self.takes_markdown {
            self.add_markdown(&line);
        } else {
            self.shift = None;
            self.written.push(line);
        }
    }

    fn add_html(&mut self, line: Line) {
        let container_pattern =
            regex!(r"<(/?)(?:article|aside|blockquote|center|details|div|figure|section|table)\b");
        let attribute_pattern = regex!(r#"<[^<>]*\smarkdown(?:=["']?(?:1|block|span)|[\s>])"#);

        if self.depth == 0 && !self.is_in_html {
            self.margin = line.indent();
        }
        // So far in, an HTML block would be taken for code.
        let is_moved = self.takes_markdown || self.shift.is_some();
        let excess = line.indent().saturating_sub(self.margin);
        self.written
            .push(line.unindented(if is_moved { excess } else { 0 }));

        for found in container_pattern.captures_iter(&line.text) {
            self.depth = self
                .depth
                .saturating_add_signed(if found[1].is_empty() { 1 } else { -1 });
        }
        self.takes_markdown = self.depth > 0
            && (self.takes_markdown || self.is_mdx || attribute_pattern.is_match(&line.text));
        self.is_in_html = true;
        self.shift = None;
    }

    fn add_markdown(&mut self, line: &Line) {
        if self.is_in_html || self.takes_markdown {
            self.shift
                .get_or_insert(line.indent().saturating_sub(self.margin));
        } else {
            self.shift = None;
        }
        if self.is_in_html {
            self.written.push(line.with_text(""));
            self.is_in_html = false;
        }
        self.add_shifted(line);
    }

    fn add_shifted(&mut self, line: &Line) {
        self.written.push(line.unindented(self.shift.unwrap_or(0)));
    }
}

fn is_block_tag(text: &str) -> bool {
    let tag_pattern = regex!(
        r"^\s*</?(?:article|aside|blockquote|center|details|div|figcaption|figure|p|section|summary|t(?:able|body|d|h|head|r))(?:[\s>]|$)"
    );
    text.contains('<') && tag_pattern.is_match(text)
}
