//! Changes, folded for `changes.html` and for a kind's own history.

use tera::Value;

use super::inlines;
use crate::diff::Change;
use crate::diff::fold::{self, Line};
use crate::render::theme::record;
use crate::text::visible_line;

/// Given a group and kind, the versions that changed and a field path, the page that shows that best.
pub type Linker<'a> = &'a dyn Fn((&str, &str), &[&str], &str) -> Option<String>;

pub fn sections<'a>(changes: impl IntoIterator<Item = &'a Change>, link: Linker<'_>) -> Value {
    let line = |line: &Line<'_>| {
        let url = |path| line.kind.and_then(|kind| link(kind, &line.versions, path));
        let fields = line
            .paths
            .iter()
            .map(|path| record! { path: visible_line(path.as_str()), url: url(path.as_str()) });
        record! {
            kind: line.kind.map(|(_, kind)| kind),
            group: line.kind.map(|(group, _)| group),
            url: url(""),
            versions: line.versions.clone(),
            fields: fields.collect::<Vec<_>>(),
            message: inlines(&line.message),
        }
    };
    let section = |section: &fold::Section<'_>| {
        record! { impact: section.impact.name(), title: section.title(), total: section.total, lines: section.lines.iter().map(line).collect::<Vec<_>>() }
    };
    fold::sections(changes)
        .iter()
        .map(section)
        .collect::<Vec<_>>()
        .into()
}
