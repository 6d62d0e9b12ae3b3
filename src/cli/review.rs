//! Warns of what someone who documents these CRDs should know. The details are left to `lint`.

use crdbook_analysis::lint;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::{first_few, thousands};
use crdbook_project::loaded::Content;

use crate::site::Parts;

const MOST_NOTES: usize = 20;
const MOST_NAMES: usize = 5;

pub fn of_content(content: &Content) -> Vec<Diagnostic> {
    with_faults_of(content, content.warnings.clone())
}

pub fn of_parts(parts: &Parts) -> Vec<Diagnostic> {
    let project = &parts.project;
    project
        .config
        .all_naming_project(with_faults_of(&project.content, parts.warnings()))
}

fn with_faults_of(content: &Content, mut warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    warnings.extend(faults_in_files(content));
    warnings.extend(undescribed_kinds(content));
    warnings
}

fn faults_in_files(content: &Content) -> Vec<Diagnostic> {
    let origins = content.selected.kinds().iter().map(|kind| &kind.origin);
    let mut all = origins.flat_map(|origin| {
        origin
            .notes
            .iter()
            .map(|note| note.to_warning(&origin.file))
    });

    let mut warnings: Vec<Diagnostic> = all.by_ref().take(MOST_NOTES).collect();
    let more = all.count();
    if more > 0 {
        warnings.push(Diagnostic::warning(format!(
            "and {} more; `crdbook lint` lists them",
            thousands(more)
        )));
    }
    warnings
}

fn undescribed_kinds(content: &Content) -> Option<Diagnostic> {
    let kinds = content.selected.kinds().iter();
    let undescribed = kinds.filter(|kind| lint::is_undescribed(kind));
    let mut names = Vec::from_iter(undescribed.map(|kind| kind.name.as_str()));
    names.dedup();
    if names.is_empty() {
        return None;
    }

    let names = first_few(&names, MOST_NAMES);
    Some(Diagnostic::warning(format!(
        "no description for {names}; `crdbook lint` says where it goes"
    )))
}
