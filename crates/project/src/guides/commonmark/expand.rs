//! The first pass: it puts in included files and shortcodes, and has `inline` rewrite each line.

use std::collections::VecDeque;

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::FrontMatter;
use regex::regex;

use super::calls::{Call, Cut, Cutter};
use super::code_tags::{self, BodyUse, CodeTags};
use super::foreign::{self, Dialect};
use super::includes::{self, Include};
use super::lines::{Blocks, Line, LineContext, fenced, indented, join_up_to};
use super::template_tags::{RawBlocks, is_raw_tag};
use super::{Notes, Surroundings, html_blocks, inline, mdx};
use crate::config::Generator;
use crate::guides::shortcodes::{Invocation, Output, Piece};

// These end a circle of includes or shortcodes, and a tree of them that doubles at each level.
const DEEPEST_LEVEL: usize = 8;
const MOST_INCLUDES: usize = 1000;
const MOST_CALLS: usize = 10_000;
const MOST_ADDED_BYTES: usize = 32 << 20;

pub struct Expansion<'a> {
    surroundings: &'a dyn Surroundings,
    pub notes: Notes,
    added_bytes: usize,
    calls: usize,
    depth: usize,
    /// After one include or shortcode past a limit, the page gets no others.
    is_past_limit: bool,
}

/// One file, or the output of one shortcode, while it is being read.
struct Reading {
    rest: VecDeque<Line>,
    dialect: Dialect,
    blocks: Blocks,
    raw_blocks: RawBlocks,
    code_tags: CodeTags,
    cutter: Cutter,
}

impl<'a> Expansion<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        Self {
            surroundings,
            notes: Notes::default(),
            added_bytes: 0,
            calls: 0,
            depth: 0,
            is_past_limit: false,
        }
    }

    pub fn of(&mut self, lines: Vec<Line>) -> Vec<Line> {
        let mut expanded = Vec::with_capacity(lines.len());
        let mut reading = Reading::new(lines, self.surroundings.generator());
        while let Some(mut line) = reading.rest.pop_front() {
            let was_raw_tag = self.has_raw_blocks() && is_raw_tag(&line.text);
            let is_raw = self.has_raw_blocks() && reading.raw_blocks.strip(&mut line.text);
            match reading.blocks.context_of(&line) {
                LineContext::Html => expanded.push(line),
                LineContext::Code if was_raw_tag => {}
                LineContext::Code if is_raw => expanded.push(line),
                LineContext::Prose if is_raw => expanded.extend(inline::in_prose(line)),
                context => expanded.extend(self.of_line(line, context, &mut reading)),
            }
        }
        expanded
    }

    /// To the other generators, `{% raw %}` is text like any other.
    fn has_raw_blocks(&self) -> bool {
        matches!(
            self.surroundings.generator(),
            None | Some(Generator::Mkdocs)
        )
    }

    fn of_line(
        &mut self,
        mut line: Line,
        context: LineContext,
        reading: &mut Reading,
    ) -> Vec<Line> {
        let is_prose = context == LineContext::Prose;
        if is_prose {
            join_lines_of_tag(&mut line, &mut reading.rest);
        }
        if let Some(lines) = self.in_place_of_call(&line, context, reading) {
            return lines;
        }
        if let Some(lines) = includes::of_block(&line, &mut reading.rest) {
            reading.put_back(lines);
            return Vec::new();
        }
        if let Some(include) =
            Include::of(&line.text).filter(|include| is_prose || !include.is_of_a_template())
        {
            return self.in_place_of_include(line, &include, context);
        }

        let line = inline::with_parameters(line, self.surroundings);
        if is_prose {
            self.notes
                .foreign_syntax
                .extend(foreign::in_prose(&line, reading.dialect));
            inline::in_prose(line)
        } else {
            self.notes
                .foreign_syntax
                .extend(foreign::in_code(&line, reading.dialect));
            vec![inline::in_code(line)]
        }
    }

    /// Replaces the first call that is the project's own, or whose body is no Markdown.
    ///
    /// What follows that call is put back, to be read next.
    fn in_place_of_call(
        &mut self,
        line: &Line,
        context: LineContext,
        reading: &mut Reading,
    ) -> Option<Vec<Line>> {
        if self.is_past_limit {
            return None;
        }
        for call in Call::all_in(&line.text, context) {
            let is_own = self.surroundings.has_shortcode(call.name);
            if is_own && !call.is_closing {
                return Some(self.in_place_of_shortcode(&call, line, reading));
            }
            if !call.is_in_code
                && let Some(body_use) = reading.code_tags.use_of(&call)
            {
                return Some(self.in_place_of_code_tag(&call, &body_use, line, reading));
            }
        }
        None
    }

    fn in_place_of_code_tag(
        &mut self,
        call: &Call<'_>,
        body_use: &BodyUse,
        line: &Line,
        reading: &mut Reading,
    ) -> Vec<Line> {
        if let Err(problem) = self.count_call(line.text.len()) {
            self.notes.warnings.push(line.place(problem));
            return vec![line.clone()];
        }

        let mut cut = reading.cutter.cut(call, line, &mut reading.rest);
        let opening = line.with_text(&line.text[call.range.clone()]);
        let body = cut.body.take().unwrap_or_default();
        let mut lines = self.one_level_down(code_tags::as_code(body_use, &opening, body));
        if matches!(body_use, BodyUse::CodeInTab(_)) {
            // The second pass makes the tab.
            lines.push(opening.with_text("{{< /tab >}}"));
            lines.insert(0, opening);
        }
        self.as_block(lines, cut, line, reading)
    }

    fn in_place_of_shortcode(
        &mut self,
        call: &Call<'_>,
        line: &Line,
        reading: &mut Reading,
    ) -> Vec<Line> {
        let cut = reading.cutter.cut(call, line, &mut reading.rest);
        let output = self.run(call, &cut, line).unwrap_or_else(|problem| {
            self.notes
                .failed_shortcodes
                .push(line.place(problem.into_error()));
            Output::default()
        });

        let stands_alone = cut.before.trim().is_empty() && cut.after.is_blank();
        let inline = output.as_inline();
        if call.is_in_code || (!stands_alone && !inline.contains('\n')) {
            let text = [cut.before, inline, cut.after.text].concat();
            reading.put_back(Vec::from_iter(
                text.lines().map(|text| line.with_text(text)),
            ));
            return Vec::new();
        }

        let mut lines = vec![line.with_text("")];
        for piece in output.pieces {
            let lines_of =
                |text: &str| Vec::from_iter(text.lines().map(|text| line.with_text(text)));
            lines.extend(match piece {
                Piece::Html(html) => lines_of(&html),
                Piece::Markdown(markdown) => {
                    self.one_level_down(with_origins_of(cut.body.as_deref(), lines_of(&markdown)))
                }
            });
            lines.push(line.with_text(""));
        }
        self.as_block(lines, cut, line, reading)
    }

    fn run(&mut self, call: &Call<'_>, cut: &Cut, line: &Line) -> Result<Output, Diagnostic> {
        let body = cut
            .body
            .as_ref()
            .map(|lines| Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n"));
        let output = self.surroundings.run_shortcode(&Invocation {
            name: call.name.to_owned(),
            named: call
                .arguments
                .all_named()
                .map(|(name, value)| (name.to_owned(), value.to_owned()))
                .collect(),
            unnamed: call.arguments.unnamed().map(str::to_owned).collect(),
            body,
        });
        self.count_call(line.text.len() + output.as_ref().map_or(0, Output::size))?;
        output
    }

    /// Puts lines that are finished where a call stood, and the text around it on lines of its own.
    fn as_block(
        &mut self,
        lines: Vec<Line>,
        cut: Cut,
        line: &Line,
        reading: &mut Reading,
    ) -> Vec<Line> {
        let space = line.leading_space();
        let mut all = Vec::new();
        if !cut.before.trim().is_empty() {
            all = self.one_level_down(vec![line.with_text(cut.before)]);
        }
        all.extend(indented(lines, space));
        if !cut.after.is_blank() {
            let after = cut
                .after
                .with_text(format!("{space}{}", cut.after.text.trim_start()));
            reading.put_back(vec![after]);
        }
        all
    }

    /// An include that fails stays as it was typed.
    fn in_place_of_include(
        &mut self,
        line: Line,
        include: &Include,
        context: LineContext,
    ) -> Vec<Line> {
        if self.is_past_limit {
            return vec![line];
        }
        let lines = match self.read(include, &line) {
            Ok(lines) => lines,
            Err(problem) => {
                let warning = line.place(problem.into_warning());
                self.notes.failed_includes.push(warning.clone());
                self.notes.warnings.push(warning);
                return vec![line];
            }
        };

        let lines = match (context, &include.language) {
            (LineContext::Code | LineContext::Html, _) => self.without_raw_tags(lines),
            (LineContext::Prose, Some(language)) => fenced(lines, language, &line),
            (LineContext::Prose, None) => self.one_level_down(lines),
        };
        indented(lines, line.leading_space())
    }

    fn without_raw_tags(&self, mut lines: Vec<Line>) -> Vec<Line> {
        if self.has_raw_blocks() {
            lines.retain(|line| !is_raw_tag(&line.text));
            for line in &mut lines {
                RawBlocks::default().strip(&mut line.text);
            }
        }
        lines
    }

    fn one_level_down(&mut self, lines: Vec<Line>) -> Vec<Line> {
        self.depth += 1;
        let expanded = self.of(lines);
        self.depth -= 1;
        expanded
    }

    fn read(&mut self, include: &Include, line: &Line) -> Result<Vec<Line>, Diagnostic> {
        let found = self
            .surroundings
            .include(&include.file, &line.origin.file)?;
        self.added_bytes += found.text.len();
        self.check_limits("includes", "look for a file that includes itself")?;

        let mut lines = Line::all_of(&found.text, &found.name);
        let is_page = found.name.ends_with(".md") || found.name.ends_with(".mdx");
        if is_page && include.language.is_none() {
            lines.drain(..FrontMatter::length_in(&found.text));
        }
        self.notes.included.push(found.file);
        include.select(lines)
    }

    fn count_call(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.calls += 1;
        self.added_bytes += bytes;
        self.check_limits("shortcodes", "look for one that calls itself")
    }

    fn check_limits(&mut self, what: &str, hint: &str) -> Result<(), Diagnostic> {
        let limit = if self.depth >= DEEPEST_LEVEL {
            "8 levels"
        } else if self.notes.included.len() >= MOST_INCLUDES {
            "1,000 files"
        } else if self.calls > MOST_CALLS {
            "10,000 calls"
        } else if self.added_bytes > MOST_ADDED_BYTES {
            "32 MiB"
        } else {
            return Ok(());
        };

        self.is_past_limit = true;
        let message = format!("the {what} of this page pass the limit of {limit}");
        Err(Diagnostic::warning(message).hint(hint))
    }
}

impl Reading {
    fn new(mut lines: Vec<Line>, generator: Option<Generator>) -> Self {
        let is_named_mdx = lines
            .first()
            .is_some_and(|line| line.origin.file.ends_with(".mdx"));
        let is_mdx =
            is_named_mdx || generator == Some(Generator::Docusaurus) || mdx::has_import(&lines);
        if is_mdx {
            lines = mdx::without_javascript(lines);
        }
        Self {
            rest: html_blocks::with_markdown_apart(lines, is_mdx).into(),
            dialect: Dialect { generator, is_mdx },
            blocks: Blocks::default(),
            raw_blocks: RawBlocks::default(),
            code_tags: CodeTags::default(),
            cutter: Cutter::default(),
        }
    }

    fn put_back(&mut self, lines: Vec<Line>) {
        for line in lines.into_iter().rev() {
            self.rest.push_front(line);
        }
    }
}

/// Lets messages about the lines that a template has taken from the body point at where they were typed.
fn with_origins_of(body: Option<&[Line]>, mut lines: Vec<Line>) -> Vec<Line> {
    let mut typed = body.unwrap_or_default().iter().peekable();
    for line in &mut lines {
        if let Some(same) = typed.next_if(|typed| line.text.ends_with(&typed.text)) {
            line.origin = same.origin.clone();
        }
    }
    lines
}

fn join_lines_of_tag(line: &mut Line, rest: &mut VecDeque<Line>) {
    let unfinished_pattern = regex!(r"^\s*(?:\{\{[<%][^}]*|<Tab(?:s|Item)\b[^>]*)$");

    if unfinished_pattern.is_match(&line.text) {
        let end = if line.text.contains("{{") { "}}" } else { ">" };
        join_up_to(end, line, rest);
    }
}
