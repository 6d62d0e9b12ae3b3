//! The variables of `change-list.html`, for the changes page and for a kind's own history.

use std::borrow::Cow;

use crdbook_analysis::diff::fold::FoldedChange;
use crdbook_analysis::diff::{Change, Impact};
use crdbook_core::model::{FieldPath, KindNames};
use crdbook_core::util::text::visible_line;
use serde::Serialize;

use super::ranges::{self, Showing, ShownLine};
use super::values::{self, Wording};
use crate::markup::html::{Html, inlines};

/// What depends on the page on which the lines stand.
pub struct Page<'a> {
    /// Finds the page that best shows a field of a line's kind, or with the root path the kind.
    pub link: &'a dyn Fn(&FoldedChange<'_>, &FieldPath) -> Option<String>,
    /// Whether the row of the change's field links to it.
    pub is_link_target: &'a dyn Fn(&Change) -> bool,
    pub names: &'a KindNames<'a>,
}

#[derive(Serialize)]
pub struct ChangeSection<'a> {
    impact: Impact,
    title: &'static str,
    /// The number of changes, of which one line may stand for many.
    total: usize,
    lines: Vec<ChangeLine<'a>>,
    /// Further lines, which hold only for some upgrades that pass several releases.
    upgrade_lines: Vec<ChangeLine<'a>>,
}

#[derive(Serialize)]
struct ChangeLine<'a> {
    kind: Option<&'a str>,
    group: Option<&'a str>,
    /// The kind, with its group where kinds share the name.
    owner: Option<String>,
    url: Option<String>,
    versions: Vec<&'a str>,
    fields: Vec<FieldLink<'a>>,
    /// The paths of the fields whose "changed in" leads here.
    targets: Vec<&'a str>,
    /// The whole change in one sentence, however long.
    message: Html,
    #[serde(flatten)]
    wording: Wording,
    remarks: Vec<String>,
    witness: Option<WitnessVariables>,
    /// The number of changes for which it stands.
    total: usize,
    #[serde(flatten)]
    showing: Showing,
}

#[derive(Serialize)]
struct FieldLink<'a> {
    path: Cow<'a, str>,
    url: Option<String>,
}

#[derive(Serialize)]
struct WitnessVariables {
    title: &'static str,
    /// It has no colours, which would make each page with a history many times as large.
    yaml: String,
}

pub fn sections<'a>(
    changes: impl IntoIterator<Item = &'a Change>,
    page: &Page<'_>,
) -> Vec<ChangeSection<'a>> {
    sections_of(ranges::folded(changes, &Showing::default()), page)
}

pub fn sections_of<'a>(mut lines: Vec<ShownLine<'a>>, page: &Page<'_>) -> Vec<ChangeSection<'a>> {
    lines.sort_by_key(|shown| (shown.impact, shown.line.kind));

    let mut sections = Vec::new();
    for same in lines.chunk_by(|a, b| a.impact == b.impact) {
        let all = same.iter().map(|shown| change_line(shown, page));
        let (upgrade_lines, lines): (Vec<_>, Vec<_>) =
            all.partition(|line| line.showing.is_for_upgrades);
        sections.push(ChangeSection {
            impact: same[0].impact,
            title: same[0].impact.title(),
            total: lines.iter().map(|line| line.total).sum(),
            lines,
            upgrade_lines,
        });
    }
    sections
}

fn change_line<'a>(shown: &ShownLine<'a>, page: &Page<'_>) -> ChangeLine<'a> {
    let line = &shown.line;
    let fields = line.paths.iter().map(|path| FieldLink {
        path: visible_line(path.as_str()),
        url: (page.link)(line, path),
    });
    let changes = line.changes.iter();
    let targets = changes.filter(|change| !change.path.is_root() && (page.is_link_target)(change));

    ChangeLine {
        kind: line.kind.map(|kind| kind.name),
        group: line.kind.map(|kind| kind.group),
        owner: line.kind.map(|kind| page.names.of(kind)),
        url: (page.link)(line, &FieldPath::default()),
        versions: line.versions.clone(),
        fields: fields.collect(),
        targets: targets.map(|change| change.path.as_str()).collect(),
        message: inlines(&line.message.to_inlines()),
        wording: values::wording(line),
        remarks: line.remarks(),
        total: line.changes.len(),
        showing: shown.showing.clone(),
        witness: line.witness().map(|witness| WitnessVariables {
            title: witness.title(),
            yaml: witness.to_yaml(),
        }),
    }
}
