//! Lines that know where they were typed, and what a reader of lines must keep track of.

use std::collections::VecDeque;
use std::sync::Arc;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::markdown::fences::{Fence, fence_around};
use regex::regex;

const TAB_WIDTH: usize = 4;
/// So much further in than its list item, a line is code. MkDocs indents a box's content as much.
pub const CODE_INDENT: usize = 4;

#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub origin: LineOrigin,
}

#[derive(Clone)]
pub struct LineOrigin {
    pub file: Arc<str>,
    pub number: usize,
    /// How many characters the line had.
    pub width: usize,
}

impl Line {
    pub fn all_of(text: &str, file: &str) -> Vec<Self> {
        let file = Arc::<str>::from(file);
        let lines = text.lines().zip(1..).map(|(text, number)| Self {
            text: text.to_owned(),
            origin: LineOrigin {
                file: Arc::clone(&file),
                number,
                width: text.chars().count(),
            },
        });
        lines.collect()
    }

    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            origin: self.origin.clone(),
        }
    }

    /// Makes a line of each line of the text. All count as typed where this one was.
    pub fn with_lines(&self, text: &str) -> Vec<Self> {
        text.lines().map(|own| self.with_text(own)).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn leading_space(&self) -> &str {
        &self.text[..self.text.len() - self.text.trim_start_matches([' ', '\t']).len()]
    }

    /// Returns the column at which its text starts.
    pub fn indent(&self) -> usize {
        self.leading_space().chars().fold(0, |column, c| match c {
            '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => column + 1,
        })
    }

    pub fn unindented(&self, columns: usize) -> Self {
        if columns == 0 {
            return self.clone();
        }
        let kept = " ".repeat(self.indent().saturating_sub(columns));
        self.with_text(kept + &self.text[self.leading_space().len()..])
    }

    pub fn place(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic
            .in_file(Arc::clone(&self.origin.file))
            .at(Position::new(
                self.origin.number,
                self.leading_space().len() + 1,
            ))
    }
}

/// Returns the lines between two fences. Those count as typed on the line `at`.
pub fn fenced(mut lines: Vec<Line>, language: &str, at: &Line) -> Vec<Line> {
    let code = String::from_iter(lines.iter().flat_map(|line| [&line.text, "\n"]));
    let fence = fence_around(&code);
    lines.insert(0, at.with_text(format!("{fence}{language}")));
    lines.push(at.with_text(fence));
    lines
}

/// Moves the lines to the margin, as far as the one nearest to it allows.
pub fn at_the_margin(lines: &[Line]) -> Vec<Line> {
    let written = lines.iter().filter(|line| !line.is_blank());
    let indent = written.map(Line::indent).min().unwrap_or(0);
    lines.iter().map(|line| line.unindented(indent)).collect()
}

/// Puts these spaces before each line.
pub fn indented(mut lines: Vec<Line>, space: &str) -> Vec<Line> {
    for line in &mut lines {
        line.text.insert_str(0, space);
    }
    lines
}

/// Adds the lines up to the first that has `end` to a line with an unfinished tag.
pub fn join_up_to(end: &str, line: &mut Line, rest: &mut VecDeque<Line>) {
    /// A shortcode or a tag may have its arguments on this many lines.
    const MOST_LINES: usize = 20;

    let mut candidates = rest.iter().take(MOST_LINES);
    if let Some(last) = candidates.position(|further| further.text.contains(end)) {
        for further in rest.drain(..=last) {
            line.text = format!("{} {}", line.text, further.text.trim());
        }
    }
}

/// What a line is a part of.
#[derive(Clone, Copy, PartialEq)]
pub enum LineContext {
    Prose,
    /// A fence, or the code between two.
    Code,
    /// A script, a style sheet, a `<pre>` or a comment.
    Html,
}

/// Follows the blocks whose content is no Markdown through the lines of a text.
#[derive(Default)]
pub enum Blocks {
    #[default]
    Outside,
    AfterFence(Fence),
    BeforeEndOfHtml(String),
}

impl Blocks {
    pub fn is_outside(&self) -> bool {
        matches!(self, Self::Outside)
    }

    /// Takes the next line.
    pub fn context_of(&mut self, line: &Line) -> LineContext {
        match self {
            Self::Outside => self.open(line),
            Self::AfterFence(fence) => {
                if fence.is_closed_by(&line.text) {
                    *self = Self::Outside;
                }
                LineContext::Code
            }
            Self::BeforeEndOfHtml(end) => {
                if line.text.to_ascii_lowercase().contains(&*end) {
                    *self = Self::Outside;
                }
                LineContext::Html
            }
        }
    }

    fn open(&mut self, line: &Line) -> LineContext {
        if let Some(fence) = Fence::opened_by(&line.text) {
            *self = Self::AfterFence(fence);
            return LineContext::Code;
        }

        let text = line.text.trim_start();
        if text.starts_with("<!--") && !text.contains("-->") {
            *self = Self::BeforeEndOfHtml("-->".to_owned());
            return LineContext::Html;
        }

        let tag = text
            .strip_prefix('<')
            .and_then(|tag| tag.split([' ', '>']).next());
        match tag {
            Some(name @ ("script" | "style" | "pre" | "textarea")) => {
                *self = Self::BeforeEndOfHtml(format!("</{name}>"));
                self.context_of(line)
            }
            // As in `<details><pre>`, it may follow other tags.
            Some(_) if text.ends_with("<pre>") || text.ends_with("<pre><code>") => {
                *self = Self::BeforeEndOfHtml("</pre>".to_owned());
                LineContext::Html
            }
            _ => LineContext::Prose,
        }
    }
}

/// Follows the items of lists through the lines of a text.
#[derive(Default)]
pub struct Lists {
    /// The column at which the content of each open item starts.
    columns: Vec<usize>,
    is_in_paragraph: bool,
}

impl Lists {
    /// Takes the next line that is no code, and opens no box.
    pub fn follow(&mut self, line: &Line) {
        let marker_pattern = regex!(r"^(?:[-*+]|[0-9]{1,9}[.)])[ \t]{1,4}");

        let text = line.text.trim_start();
        let marker = marker_pattern.find(text);
        // The further lines of a paragraph need no indent.
        let is_lazy = self.is_in_paragraph && marker.is_none() && !text.starts_with('#');
        if !text.is_empty() && !is_lazy {
            self.column_at(line);
        }
        self.columns
            .extend(marker.map(|marker| line.indent() + marker.len()));
        self.is_in_paragraph = !text.is_empty();
    }

    /// Returns the column of the item that holds a block which starts on this line.
    pub fn column_at(&mut self, line: &Line) -> usize {
        let indent = line.indent();
        self.columns
            .truncate(self.columns.partition_point(|column| *column <= indent));
        self.is_in_paragraph = false;
        self.columns.last().copied().unwrap_or(0)
    }
}
