//! Sets the Markdown inside HTML apart, since CommonMark takes all up to a blank line for HTML.
//!
//! That is every block of code, and all text in MDX or in a tag with MkDocs' attribute `markdown`.
//! Such text gets a blank line before it, and loses the indent that would make code of it.

use std::collections::VecDeque;

use regex::regex;

use super::lines::{Blocks, Line, LineContext, join_up_to};

/// These elements hold blocks, and always have a closing tag.
const CONTAINERS: [&str; 9] = [
    "article",
    "aside",
    "blockquote",
    "center",
    "details",
    "div",
    "figure",
    "section",
    "table",
];
/// These start a block of HTML too.
const PARTS: [&str; 8] = [
    "figcaption",
    "p",
    "summary",
    "tbody",
    "td",
    "th",
    "thead",
    "tr",
];

#[derive(Default)]
struct Separator {
    is_mdx: bool,
    written: Vec<Line>,
    /// The innermost comes last.
    open: Vec<Container>,
    /// If a line of HTML has come since the last blank line, this is the column of the first.
    html_column: Option<usize>,
}

struct Container {
    /// The column to which its opening tag was moved.
    column: usize,
    takes_markdown: bool,
    /// How far its content is moved. Its first line decides that, and ends up at `column`.
    shift: Option<usize>,
}

pub fn with_markdown_apart(lines: Vec<Line>, is_mdx: bool) -> Vec<Line> {
    if !lines
        .iter()
        .any(|line| is_block_tag(&line.text) || is_lone_break(&line.text))
    {
        return lines;
    }

    let mut separator = Separator {
        is_mdx,
        ..Separator::default()
    };
    let mut blocks = Blocks::default();
    let mut shift_of_code = 0;
    let mut rest = VecDeque::from(lines);
    while let Some(mut line) = rest.pop_front() {
        let starts_a_block = blocks.is_outside();
        match blocks.context_of(&line) {
            LineContext::Html => separator.written.push(line),
            LineContext::Code if starts_a_block => shift_of_code = separator.add_markdown(&line),
            LineContext::Code => separator.written.push(line.unindented(shift_of_code)),
            LineContext::Prose => {
                if separator.takes_markdown()
                    && regex!(r"^\s*<\w+(?:\s[^>]*)?$").is_match(&line.text)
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
        let goes_on_as_html = self.html_column.is_some() && line.text.trim_start().starts_with('<');
        let follows_blank = self.written.last().is_none_or(Line::is_blank);
        if line.is_blank() {
            self.html_column = None;
            self.written.push(line);
        } else if is_block_tag(&line.text) || goes_on_as_html {
            self.add_html(&line);
        } else if self.takes_markdown() {
            self.add_markdown(&line);
        } else if follows_blank && is_lone_break(&line.text) {
            self.written.extend([line.clone(), line.with_text("")]);
        } else {
            self.written.push(line);
        }
    }

    fn add_html(&mut self, line: &Line) {
        let tag_pattern = regex!(r"<(?<closing>/)?(?<name>\w+)(?<attributes>[^<>]*)>?");
        let attribute_pattern = regex!(r#"\smarkdown(?:=["']?(?:1|block|span)|\s|$)"#);

        let moved = line.unindented(self.shift_for(line));
        let column = moved.indent();
        self.html_column.get_or_insert(column);
        self.written.push(moved);

        for tag in tag_pattern
            .captures_iter(&line.text)
            .filter(|tag| CONTAINERS.contains(&&tag["name"]))
        {
            if tag.name("closing").is_some() {
                self.open.pop();
            } else if !tag["attributes"].ends_with('/') {
                let takes_markdown = self.is_mdx
                    || self.takes_markdown()
                    || attribute_pattern.is_match(&tag["attributes"]);
                self.open.push(Container {
                    column,
                    takes_markdown,
                    shift: None,
                });
            }
        }
    }

    /// Returns how far the line was moved.
    fn add_markdown(&mut self, line: &Line) -> usize {
        let mut shift = self.shift_for(line);
        if let Some(column) = self.html_column.take() {
            self.written.push(line.with_text(""));
            // In a plain container, only this block is moved.
            if !self.takes_markdown() {
                shift = line
                    .indent()
                    .saturating_sub(self.open.last().map_or(column, |own| own.column));
            }
        }
        self.written.push(line.unindented(shift));
        shift
    }

    /// No line is moved beyond the tag of its container.
    fn shift_for(&mut self, line: &Line) -> usize {
        let Some(container) = self.open.last_mut().filter(|own| own.takes_markdown) else {
            return 0;
        };
        let excess = line.indent().saturating_sub(container.column);
        excess.min(*container.shift.get_or_insert(excess))
    }

    fn takes_markdown(&self) -> bool {
        self.open.last().is_some_and(|own| own.takes_markdown)
    }
}

fn is_block_tag(text: &str) -> bool {
    let Some(tag) = text.trim_start().strip_prefix('<') else {
        return false;
    };
    let name = tag
        .trim_start_matches('/')
        .split([' ', '>'])
        .next()
        .unwrap_or_default();
    CONTAINERS.contains(&name) || PARTS.contains(&name)
}

/// To CommonMark, even this starts a block of HTML.
fn is_lone_break(text: &str) -> bool {
    ["<br>", "<br/>", "<br />"].contains(&text.trim_end())
}
