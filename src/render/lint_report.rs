//! Findings for a terminal, a script, GitHub Actions or a code scanner.

use std::collections::BTreeMap;
use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use crate::config::Level;
use crate::lint::{Coverage, Finding, default_level};
use crate::model::{Kind, LintRule};
use crate::text::{count, thousands, visible_line};
use crate::view::urls;

/// The text report shows this many warnings of a rule, unless all are asked for.
const MOST_WARNINGS_OF_A_RULE: usize = 25;

pub struct Report<'a> {
    pub findings: &'a [Finding],
    pub coverage: &'a [(&'a Kind, Coverage)],
}

impl Report<'_> {
    pub fn total(&self) -> Coverage {
        self.coverage.iter().map(|(_, coverage)| *coverage).sum()
    }

    /// `source_line` gives a line of a file, where that can be read again.
    pub fn text(
        &self,
        all: bool,
        source_line: &mut dyn FnMut(&str, u32) -> Option<String>,
    ) -> String {
        let (mut out, mut seen) = (String::new(), BTreeMap::<LintRule, usize>::new());
        for finding in self.findings {
            let so_far = *seen
                .entry(finding.rule)
                .and_modify(|count| *count += 1)
                .or_insert(1);
            if all || finding.level == Level::Error || so_far <= MOST_WARNINGS_OF_A_RULE {
                out.extend([
                    &snippet(finding, source_line(&finding.file, finding.line)),
                    "\n\n",
                ]);
            }
        }
        let is_warning = |rule| {
            self.findings
                .iter()
                .any(|finding| finding.rule == rule && finding.level == Level::Warning)
        };
        for (rule, total) in seen
            .into_iter()
            .filter(|(rule, total)| !all && *total > MOST_WARNINGS_OF_A_RULE && is_warning(*rule))
        {
            writeln!(
                out,
                "... and {} more of {}; --all lists them\n",
                thousands(total - MOST_WARNINGS_OF_A_RULE),
                rule.id()
            )
            .ok();
        }
        out + &self.coverage_table()
    }

    fn coverage_table(&self) -> String {
        let mut rows: Vec<_> = self
            .coverage
            .iter()
            .map(|(kind, coverage)| (format!("{} ({})", kind.name, kind.group), *coverage))
            .collect();
        rows.push(("Total".to_owned(), self.total()));
        let width = rows.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        let row = |(name, coverage): &(String, Coverage)| {
            format!(
                "  {name:width$}  {:>5.1}%  {:>7} of {}\n",
                coverage.percent(),
                thousands(coverage.described),
                count(coverage.fields, "field")
            )
        };
        "Description coverage\n".to_owned() + &rows.iter().map(row).collect::<String>()
    }

    pub fn json(&self) -> Value {
        let kind = |(kind, coverage): &(&Kind, Coverage)| json!({"group": kind.group, "kind": kind.name, "fields": coverage.fields, "described": coverage.described});
        let Coverage { fields, described } = self.total();
        json!({"findings": self.findings, "coverage": {"fields": fields, "described": described, "kinds": self.coverage.iter().map(kind).collect::<Vec<_>>()}})
    }

    pub fn github(&self) -> String {
        let data = |text: &str| visible_line(text).replace('%', "%25");
        let annotation = |finding: &Finding| {
            let file = data(&finding.file).replace(':', "%3A").replace(',', "%2C");
            let (level, rule) = (level_name(finding.level), finding.rule.id());
            format!(
                "::{level} file={file},line={},col={},title={rule}::{}%0Ahelp: {}\n",
                finding.line,
                finding.column,
                data(&finding.message),
                data(&finding.help)
            )
        };
        self.findings.iter().map(annotation).collect()
    }

    pub fn sarif(&self) -> Value {
        let rule = |rule: &LintRule| json!({"id": rule.id(), "shortDescription": {"text": rule.summary()}, "defaultConfiguration": {"level": level_name(default_level(*rule))}});
        let result = |finding: &Finding| {
            let region =
                json!({"startLine": finding.line.max(1), "startColumn": finding.column.max(1)});
            // In SARIF, brackets make links and braces stand for arguments.
            let text = format!("{}. Help: {}.", finding.message, finding.help)
                .replace('[', "\\[")
                .replace(']', "\\]")
                .replace('{', "{{")
                .replace('}', "}}");
            json!({
                "ruleId": finding.rule.id(),
                "level": level_name(finding.level),
                "message": {"text": text},
                "locations": [{"physicalLocation": {"artifactLocation": {"uri": urls::encode(&finding.file)}, "region": region}}],
            })
        };
        let driver = json!({"name": "crdbook", "version": env!("CARGO_PKG_VERSION"), "rules": LintRule::ALL.iter().map(rule).collect::<Vec<_>>()});
        let run = json!({"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": self.findings.iter().map(result).collect::<Vec<_>>()});
        json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
    }
}

fn level_name(level: Level) -> &'static str {
    if level == Level::Error {
        "error"
    } else {
        "warning"
    }
}

fn snippet(finding: &Finding, source_line: Option<String>) -> String {
    let level = if finding.level == Level::Error {
        annotate_snippets::Level::ERROR
    } else {
        annotate_snippets::Level::WARNING
    };
    let (file, line) = (
        visible_line(&finding.file),
        source_line.map(|line| visible_line(&line.replace('\t', " ")).into_owned()),
    );
    let title = level
        .primary_title(visible_line(&finding.message))
        .id(finding.rule.id());
    let start = line.as_ref().and_then(|line| {
        line.char_indices()
            .nth((finding.column as usize).saturating_sub(1))
    });
    let group = match (&line, start) {
        (Some(line), Some((start, first))) => {
            let length = line[start..]
                .find([':', ',', ' ', ']'])
                .unwrap_or(line.len() - start)
                .max(first.len_utf8());
            let marked = AnnotationKind::Primary.span(start..start + length);
            title.element(
                Snippet::source(line)
                    .line_start(finding.line as usize)
                    .path(&*file)
                    .annotation(marked),
            )
        }
        _ => title.element(
            Origin::path(&*file)
                .line(finding.line as usize)
                .char_column(finding.column as usize),
        ),
    };
    Renderer::styled().render(&[
        group.element(annotate_snippets::Level::HELP.message(visible_line(&finding.help)))
    ])
}
