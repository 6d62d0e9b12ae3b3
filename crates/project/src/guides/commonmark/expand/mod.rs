//! The first pass: it puts in included files and shortcodes, and has `inline` rewrite each line.

mod budget;
mod files;
mod shortcodes;

use std::collections::VecDeque;

use regex::regex;

use super::calls::Cutter;
use super::code_tags::CodeTags;
use super::foreign::{self, Dialect};
use super::includes::{self, Include};
use super::lines::{Blocks, Line, LineContext, join_up_to};
use super::template_tags::{JinjaBlocks, JinjaLine};
use super::{Notes, Surroundings, html_blocks, inline, mdx};
use crate::config::Generator;

use budget::Budget;

pub struct Expansion<'a> {
    surroundings: &'a dyn Surroundings,
    pub notes: Notes,
    budget: Budget,
}

/// One file, or the output of one shortcode, while it is being read.
struct OpenText {
    rest: VecDeque<Line>,
    dialect: Dialect,
    blocks: Blocks,
    code_tags: CodeTags,
    cutter: Cutter,
}

impl<'a> Expansion<'a> {
    pub fn new(surroundings: &'a dyn Surroundings) -> Self {
        Self {
            surroundings,
            notes: Notes::default(),
            budget: Budget::default(),
        }
    }

    pub fn of(&mut self, lines: Vec<Line>) -> Vec<Line> {
        let generator = self.surroundings.generator();
        let mut expanded = Vec::with_capacity(lines.len());
        let mut open_text = OpenText::new(lines, generator);
        let mut jinja = JinjaBlocks::default();
        let mut lines_in_block = 0;
        while let Some(mut line) = open_text.rest.pop_front() {
            // With no generator, a tag in the middle of some code is more likely a part of that.
            let is_jinja = match generator {
                None => lines_in_block <= 1 || jinja.is_open(),
                Some(generator) => generator == Generator::Mkdocs,
            };
            let sort = if is_jinja {
                jinja.take(&mut line.text)
            } else {
                JinjaLine::Plain
            };

            match (open_text.blocks.context_of(&line), sort) {
                (LineContext::Code, JinjaLine::OnlyTag) => {}
                (LineContext::Html, _) | (LineContext::Code, JinjaLine::Raw) => expanded.push(line),
                (LineContext::Prose, JinjaLine::Raw) => expanded.extend(inline::in_prose(line)),
                (context, _) => expanded.extend(self.of_line(line, context, &mut open_text)),
            }
            lines_in_block = if open_text.blocks.is_outside() {
                0
            } else {
                lines_in_block + 1
            };
        }
        expanded
    }

    fn of_line(
        &mut self,
        mut line: Line,
        context: LineContext,
        open_text: &mut OpenText,
    ) -> Vec<Line> {
        let is_prose = context == LineContext::Prose;
        if is_prose {
            join_lines_of_tag(&mut line, &mut open_text.rest);
        }
        if let Some(lines) = self.in_place_of_call(&line, context, open_text) {
            return lines;
        }
        if let Some(lines) = includes::on_lines_of_their_own(&line, &mut open_text.rest) {
            open_text.put_back(lines);
            return Vec::new();
        }
        if let Some(include) =
            Include::of(&line.text).filter(|include| is_prose || !include.is_of_a_template())
        {
            return self.in_place_of_include(line, &include, context);
        }

        let line = inline::with_parameters(line, self.surroundings);
        let foreign_syntax = &mut self.notes.foreign_syntax;
        if is_prose {
            foreign_syntax.extend(foreign::in_prose(&line, open_text.dialect));
            inline::in_prose(line)
        } else {
            foreign_syntax.extend(foreign::in_code(&line, open_text.dialect));
            vec![inline::in_code(line)]
        }
    }

    fn one_level_down(&mut self, lines: Vec<Line>) -> Vec<Line> {
        self.budget.depth += 1;
        let expanded = self.of(lines);
        self.budget.depth -= 1;
        expanded
    }
}

impl OpenText {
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

fn join_lines_of_tag(line: &mut Line, rest: &mut VecDeque<Line>) {
    let unfinished_pattern = regex!(r"^\s*(?:\{\{[<%][^}]*|<Tab(?:s|Item)\b[^>]*)$");

    if unfinished_pattern.is_match(&line.text) {
        let end = if line.text.contains("{{") { "}}" } else { ">" };
        join_up_to(end, line, rest);
    }
}
