//! Puts the output of a shortcode, or the code that one encloses, in the place of its call.

use crdbook_core::diagnostic::Diagnostic;
use regex::regex;

use super::{Expansion, OpenText};
use crate::guides::commonmark::calls::{Call, Cut};
use crate::guides::commonmark::code_tags::{self, BodyUse};
use crate::guides::commonmark::lines::{Line, LineContext, indented};
use crate::guides::shortcodes::{Invocation, Output, Piece};

impl Expansion<'_> {
    /// Replaces the first call that is the project's own, or whose body is no Markdown.
    ///
    /// What follows that call is put back, to be read next.
    pub(super) fn in_place_of_call(
        &mut self,
        line: &Line,
        context: LineContext,
        open_text: &mut OpenText,
    ) -> Option<Vec<Line>> {
        if self.budget.is_spent {
            return None;
        }
        for call in Call::all_in(&line.text, context) {
            let result = if !call.is_closing && self.surroundings.has_shortcode(call.name) {
                self.in_place_of_shortcode(&call, line, open_text)
            } else if let Some(body_use) =
                open_text.code_tags.use_of(&call, line, open_text.dialect)
            {
                self.in_place_of_code_tag(&call, &body_use, line, open_text)
            } else {
                continue;
            };
            return Some(result.unwrap_or_else(|error| {
                self.notes.failed_shortcodes.push(line.place(error));
                Vec::new()
            }));
        }
        None
    }

    fn in_place_of_code_tag(
        &mut self,
        call: &Call<'_>,
        body_use: &BodyUse,
        line: &Line,
        open_text: &mut OpenText,
    ) -> Result<Vec<Line>, Diagnostic> {
        let mut cut = open_text.cutter.cut(call, line, &mut open_text.rest);
        self.budget.count_call(cut.searched_bytes)?;

        let opening = line.with_text(&line.text[call.range.clone()]);
        let body = cut.body.take().unwrap_or_default();
        let mut lines = self.one_level_down(code_tags::as_code(body_use, &opening, body));
        if matches!(body_use, BodyUse::CodeInTab(_)) {
            // The second pass makes the tab.
            lines.push(opening.with_text("{{< /tab >}}"));
            lines.insert(0, opening);
        }
        Ok(self.as_block(lines, cut, line, open_text))
    }

    fn in_place_of_shortcode(
        &mut self,
        call: &Call<'_>,
        line: &Line,
        open_text: &mut OpenText,
    ) -> Result<Vec<Line>, Diagnostic> {
        let cut = open_text.cutter.cut(call, line, &mut open_text.rest);
        let output = self.surroundings.run_shortcode(&invocation(call, &cut));
        self.budget
            .count_call(cut.searched_bytes + output.as_ref().map_or(0, Output::size))?;
        let output = output?;

        let stands_alone = is_only_markers(&cut.before) && cut.after.is_blank();
        let is_block =
            output.has_lines_of_markdown() || (stands_alone && output.starts_with_block_of_html());
        if is_block && !call.is_in_code {
            let lines = self.lines_of(output, &cut, line);
            return Ok(self.as_block(lines, cut, line, open_text));
        }

        let inside = if call.is_in_code {
            output.as_code()
        } else {
            output.as_inline()
        };
        let inside = inside.replace('\n', &format!("\n{}", line.leading_space()));
        open_text.put_back(line.with_lines(&[cut.before, inside, cut.after.text].concat()));
        Ok(Vec::new())
    }

    /// Blank lines keep the pieces apart from each other, and from the page.
    fn lines_of(&mut self, output: Output, cut: &Cut, line: &Line) -> Vec<Line> {
        let mut lines = vec![line.with_text("")];
        for piece in output.pieces {
            lines.extend(match piece {
                Piece::Html(html) => line.with_lines(&html),
                Piece::Markdown(text) => self
                    .one_level_down(with_origins_of(cut.body.as_deref(), line.with_lines(&text))),
            });
            lines.push(line.with_text(""));
        }
        lines
    }

    /// Puts lines that are finished where a call stood, and the text around it on lines of its own.
    fn as_block(
        &mut self,
        lines: Vec<Line>,
        cut: Cut,
        line: &Line,
        open_text: &mut OpenText,
    ) -> Vec<Line> {
        let space = line.leading_space();
        if !cut.after.is_blank() {
            let after = cut
                .after
                .with_text(format!("{space}{}", cut.after.text.trim_start()));
            open_text.put_back(vec![after]);
        }

        if cut.before.trim().is_empty() {
            indented(lines, space)
        } else if is_only_markers(&cut.before) {
            behind_markers(lines, &cut.before)
        } else {
            let before = self.one_level_down(vec![line.with_text(cut.before)]);
            [before, indented(lines, space)].concat()
        }
    }
}

fn invocation(call: &Call<'_>, cut: &Cut) -> Invocation {
    let named = call.arguments.all_named();
    let text_of =
        |lines: &Vec<Line>| Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n");
    Invocation {
        name: call.name.to_owned(),
        named: named
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .collect(),
        unnamed: call.arguments.unnamed().map(str::to_owned).collect(),
        body: cut.body.as_ref().map(text_of),
    }
}

/// Whether the text only opens a quote or an item of a list, as `> 1. ` does.
fn is_only_markers(text: &str) -> bool {
    regex!(r"^[\s>]*(?:(?:[-*+]|[0-9]+[.)]) +)?$").is_match(text)
}

/// Only the first line has the mark of an item, and all have those of a quote.
fn behind_markers(lines: Vec<Line>, markers: &str) -> Vec<Line> {
    let mut written = lines.into_iter().skip_while(Line::is_blank);
    let first = indented(Vec::from_iter(written.next()), markers);
    let further = markers.replace(|c: char| c != '>' && c != '\t', " ");
    [first, indented(written.collect(), &further)].concat()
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
