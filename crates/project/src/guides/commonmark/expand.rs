//! The first pass: it puts in included files, and has `inline` rewrite each line.

use std::path::PathBuf;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::FrontMatter;
use regex::regex;

use super::includes::Include;
use super::lines::{Blocks, Line, LineContext, fenced};
use super::{Surroundings, inline};

// These end a circle of includes, and a tree of them that doubles at each level.
const DEEPEST_INCLUDE: usize = 8;
const MOST_INCLUDES: usize = 1000;
const MOST_INCLUDED_BYTES: usize = 32 << 20;

/// A shortcode or a JSX tag may have its arguments on this many lines.
const MOST_LINES_OF_A_TAG: usize = 20;

pub struct Expansion<'a> {
    surroundings: &'a dyn Surroundings,
    pub warnings: Vec<Diagnostic>,
    pub included: Vec<PathBuf>,
    pub failed_includes: Vec<Diagnostic>,
    included_bytes: usize,
    depth: usize,
    /// After one include past a limit, the page gets no others.
    is_past_limit: bool,
}

impl<'a> Expansion<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        Self {
            surroundings,
            warnings: Vec::new(),
            included: Vec::new(),
            failed_includes: Vec::new(),
            included_bytes: 0,
            depth: 0,
            is_past_limit: false,
        }
    }

    pub fn of(&mut self, lines: Vec<Line>) -> Vec<Line> {
        let mut expanded = Vec::with_capacity(lines.len());
        let mut blocks = Blocks::default();
        let mut lines = lines.into_iter();
        while let Some(mut line) = lines.next() {
            let context = blocks.context_of(&line);
            if context == LineContext::Prose {
                join_lines_of_tag(&mut line, &mut lines);
            }
            expanded.extend(self.of_line(line, context));
        }
        expanded
    }

    fn of_line(&mut self, line: Line, context: LineContext) -> Vec<Line> {
        match (context, Include::of(&line.text)) {
            (LineContext::Html, _) => vec![line],
            (LineContext::Prose, Some(include)) => self.in_place_of(line, &include, context),
            (LineContext::Prose, None) => {
                inline::in_prose(line, self.surroundings, &mut self.warnings)
            }
            (LineContext::Code, Some(include)) if !include.is_of_a_template() => {
                self.in_place_of(line, &include, context)
            }
            (LineContext::Code, _) => {
                vec![inline::in_code(line, self.surroundings, &mut self.warnings)]
            }
        }
    }

    /// An include that fails stays as it was typed.
    fn in_place_of(&mut self, line: Line, include: &Include, context: LineContext) -> Vec<Line> {
        if self.is_past_limit {
            return vec![line];
        }
        let mut lines = match self.read(include, &line) {
            Ok(lines) => lines,
            Err(problem) => {
                let warning = line.place(problem.into_warning());
                self.failed_includes.push(warning.clone());
                self.warnings.push(warning);
                return vec![line];
            }
        };

        match (context, &include.language) {
            (LineContext::Code | LineContext::Html, _) => {}
            (LineContext::Prose, Some(language)) => lines = fenced(lines, language, &line),
            (LineContext::Prose, None) => {
                self.depth += 1;
                lines = self.of(lines);
                self.depth -= 1;
            }
        }

        for included in &mut lines {
            included.text.insert_str(0, line.leading_space());
        }
        lines
    }

    fn read(&mut self, include: &Include, line: &Line) -> Result<Vec<Line>, Diagnostic> {
        let found = self
            .surroundings
            .include(&include.file, &line.origin.file)?;
        self.included_bytes += found.text.len();
        self.check_limits()?;

        let mut lines = Line::all_of(&found.text, &found.name);
        if found.name.ends_with(".md") && include.language.is_none() {
            lines.drain(..FrontMatter::length_in(&found.text));
        }
        self.included.push(found.file);
        include.select(lines)
    }

    fn check_limits(&mut self) -> Result<(), Diagnostic> {
        let limit = if self.depth >= DEEPEST_INCLUDE {
            "8 levels"
        } else if self.included.len() >= MOST_INCLUDES {
            "1,000 files"
        } else if self.included_bytes > MOST_INCLUDED_BYTES {
            "32 MiB"
        } else {
            return Ok(());
        };

        self.is_past_limit = true;
        let message = format!("the includes of this page pass the limit of {limit}");
        Err(Diagnostic::warning(message).hint("look for a file that includes itself"))
    }
}

fn join_lines_of_tag(line: &mut Line, rest: &mut std::vec::IntoIter<Line>) {
    let count = further_lines_of_tag(line, rest.as_slice());
    for further in rest.take(count) {
        line.text = format!("{} {}", line.text, further.text.trim());
    }
}

/// Counts the lines after this one that belong to a shortcode or a tab's tag which it opens.
fn further_lines_of_tag(line: &Line, rest: &[Line]) -> usize {
    let unfinished_pattern = regex!(r"^\s*(?:\{\{[<%][^}]*|<Tab(?:s|Item)\b[^>]*)$");

    if !unfinished_pattern.is_match(&line.text) {
        return 0;
    }
    let end = if line.text.contains("{{") { "}}" } else { ">" };
    let mut candidates = rest.iter().take(MOST_LINES_OF_A_TAG);
    candidates
        .position(|line| line.text.contains(end))
        .map_or(0, |index| index + 1)
}
