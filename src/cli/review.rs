//! Warns of what someone who documents these CRDs should know. The details are left to `lint`.

use crdbook_analysis::lint;
use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::{first_few, thousands};
use crdbook_project::loaded::Content;
use crdbook_project::project::Project;

use crate::site::Parts;

const MOST_NOTES: usize = 20;
const MOST_NAMES: usize = 5;

pub fn of_content(content: &Content, project: &Project) -> Vec<Diagnostic> {
    let mut warnings = content.warnings.clone();
    if !project.is_someone_elses() {
        warnings.extend(faults_in_files(content));
        warnings.extend(undescribed_kinds(content));
    }
    project.config.all_naming_project(warnings)
}

pub fn of_parts(parts: &Parts, project: &Project) -> Vec<Diagnostic> {
    let mut warnings = of_content(&parts.project.content, project);
    warnings.extend(
        project
            .config
            .all_naming_project(parts.warnings_beside_content()),
    );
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
