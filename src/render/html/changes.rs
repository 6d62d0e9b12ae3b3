//! The variables of `change-list.html`, for the changes page and for a kind's own history.

use std::borrow::Cow;

use serde::Serialize;

use super::prose::inlines;
use crate::diff::fold::{self, Line};
use crate::diff::{Change, Impact};
use crate::model::FieldPath;
use crate::render::values::Html;
use crate::text::visible_line;

/// Finds the page that best shows a field of a line's kind, or with the root path the kind itself.
pub type Linker<'a> = &'a dyn Fn(&Line<'_>, &FieldPath) -> Option<String>;

#[derive(Serialize)]
pub struct SectionVariables<'a> {
    impact: Impact,
    title: &'static str,
    /// The number of changes, of which one line may stand for many.
    total: usize,
    lines: Vec<LineVariables<'a>>,
}

#[derive(Serialize)]
struct LineVariables<'a> {
    /// A summary over many kinds has no kind and no group.
    kind: Option<&'a str>,
    group: Option<&'a str>,
    url: Option<String>,
    versions: Vec<&'a str>,
    fields: Vec<FieldLink<'a>>,
    message: Html,
}

#[derive(Serialize)]
struct FieldLink<'a> {
    path: Cow<'a, str>,
    url: Option<String>,
}

pub fn sections<'a>(
    changes: impl IntoIterator<Item = &'a Change>,
    link: Linker<'_>,
) -> Vec<SectionVariables<'a>> {
    let mut sections = Vec::new();
    for section in fold::sections(changes) {
        sections.push(SectionVariables {
            impact: section.impact,
            title: section.impact.title(),
            total: section.total,
            lines: section
                .lines
                .iter()
                .map(|line| line_variables(line, link))
                .collect(),
        });
    }
    sections
}

fn line_variables<'a>(line: &Line<'a>, link: Linker<'_>) -> LineVariables<'a> {
    let fields = line.paths.iter().map(|path| FieldLink {
        path: visible_line(path.as_str()),
        url: link(line, path),
    });
    LineVariables {
        kind: line.kind.map(|kind| kind.name),
        group: line.kind.map(|kind| kind.group),
        url: link(line, &FieldPath::default()),
        versions: line.versions.clone(),
        fields: fields.collect(),
        message: inlines(&line.message.to_inlines()),
    }
}
