//! Puts an included file in the place of the line that names it.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::markdown::FrontMatter;

use super::Expansion;
use crate::config::Generator;
use crate::guides::commonmark::includes::Include;
use crate::guides::commonmark::lines::{Line, LineContext, fenced, indented};
use crate::guides::commonmark::template_tags::{JinjaBlocks, JinjaLine};

impl Expansion<'_> {
    /// An include that fails stays on the page.
    pub(super) fn in_place_of_include(
        &mut self,
        line: Line,
        include: &Include,
        context: LineContext,
    ) -> Vec<Line> {
        if self.budget.is_spent {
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
            (LineContext::Code | LineContext::Html, _) => {
                self.without_tags_of_jinja(lines, include)
            }
            (LineContext::Prose, Some(language)) => fenced(lines, language, &line),
            (LineContext::Prose, None) => self.one_level_down(lines),
        };
        indented(lines, line.leading_space())
    }

    fn read(&mut self, include: &Include, line: &Line) -> Result<Vec<Line>, Diagnostic> {
        let found = self
            .surroundings
            .include(&include.file, &line.origin.file)?;
        self.budget.count_include(found.text.len())?;

        let mut lines = Line::all_of(&found.text, &found.name);
        let is_page = found.name.ends_with(".md") || found.name.ends_with(".mdx");
        if is_page && include.language.is_none() {
            lines.drain(..FrontMatter::length_in(&found.text));
        }
        self.notes.included.push(found.file);
        include.select(lines)
    }

    fn without_tags_of_jinja(&self, mut lines: Vec<Line>, include: &Include) -> Vec<Line> {
        if include.is_of_jinja || self.surroundings.generator() == Some(Generator::Mkdocs) {
            let mut jinja = JinjaBlocks::default();
            lines.retain_mut(|line| jinja.take(&mut line.text) != JinjaLine::OnlyTag);
        }
        lines
    }
}
