//! Writes findings and coverage for a terminal.

use std::collections::BTreeMap;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Origin, Renderer, Snippet};
use crdbook_analysis::lint::{Coverage, Finding, Level, RULES};
use crdbook_core::util::text::{count, thousands, visible_line};

use super::{KindCoverage, total};

const MOST_WARNINGS_OF_A_RULE: usize = 25;

/// Which warnings to list. Errors are always listed.
#[derive(Clone, Copy, PartialEq)]
pub enum Warnings {
    All,
    FirstOfEachRule,
}

/// `line_of` gives the line of the file that a finding is about, if that can be read again.
pub fn findings_as_text(
    findings: &[Finding],
    warnings: Warnings,
    mut line_of: impl FnMut(&Finding) -> Option<String>,
) -> String {
    let mut out = String::new();
    let mut warnings_by_rule = BTreeMap::<&str, usize>::new();
    for finding in findings {
        if finding.level == Level::Warning && warnings == Warnings::FirstOfEachRule {
            let so_far = warnings_by_rule.entry(finding.rule).or_default();
            *so_far += 1;
            if *so_far > MOST_WARNINGS_OF_A_RULE {
                continue;
            }
        }
        out += &snippet(finding, line_of(finding));
        out += "\n\n";
    }

    for rule in RULES {
        let found = warnings_by_rule.get(rule.id).copied().unwrap_or_default();
        if found > MOST_WARNINGS_OF_A_RULE {
            let unlisted = thousands(found - MOST_WARNINGS_OF_A_RULE);
            out += &format!(
                "... and {unlisted} more of {}; --all lists them\n\n",
                rule.id
            );
        }
    }
    out
}

fn snippet(finding: &Finding, source_line: Option<String>) -> String {
    let level = match finding.level {
        Level::Error => annotate_snippets::Level::ERROR,
        Level::Warning | Level::Off => annotate_snippets::Level::WARNING,
    };
    let title = level
        .primary_title(visible_line(&finding.message))
        .id(finding.rule);

    let file = visible_line(&finding.file);
    let line_number = finding.line as usize;
    let column = finding.column as usize;
    let source_line = source_line.unwrap_or_default().replace('\t', " ");
    let source_line = visible_line(&source_line);

    let with_place = match word_at(&source_line, column) {
        Some(word) => {
            let source = Snippet::source(&*source_line)
                .line_start(line_number)
                .path(&*file);
            title.element(source.annotation(AnnotationKind::Primary.span(word)))
        }
        None => title.element(Origin::path(&*file).line(line_number).char_column(column)),
    };

    let help = annotate_snippets::Level::HELP.message(visible_line(&finding.help));
    Renderer::styled().render(&[with_place.element(help)])
}

/// Finds the bytes of the key or value that starts at a column, which counts characters from 1.
fn word_at(line: &str, column: usize) -> Option<Range<usize>> {
    let (start, first) = line.char_indices().nth(column.saturating_sub(1))?;
    let rest = &line[start..];
    let length = rest.find([':', ',', ' ', ']']).unwrap_or(rest.len());
    Some(start..start + length.max(first.len_utf8()))
}

pub fn coverage_table(kinds: &[KindCoverage<'_>]) -> String {
    let mut rows: Vec<(String, Coverage)> = Vec::new();
    for KindCoverage { kind, coverage } in kinds {
        rows.push((format!("{} ({})", kind.name, kind.group), *coverage));
    }
    rows.push(("Total".to_owned(), total(kinds)));
    let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);

    let mut table = "Description coverage\n".to_owned();
    for (name, coverage) in rows {
        let percent = coverage.percent();
        let described = thousands(coverage.described);
        let fields = count(coverage.fields, "field");
        table += &format!("  {name:width$}  {percent:>5.1}%  {described:>7} of {fields}\n");
    }
    table
}
