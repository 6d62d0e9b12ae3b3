//! Moves findings from what Helm or kustomize made to the files that someone can edit.
//!
//! Neither says where a value came from. So when a value is reported, their files are read again,
//! and the last one that has it counts.

mod chart;
mod kustomization;
mod layer;
mod lineage;
mod objects;
mod values;

use std::path::Path;
use std::sync::Arc;

use crdbook_analysis::lint::Finding;
use crdbook_core::diagnostic::Position;

use crate::loaded::Content;
use crate::project::Project;
use crate::source::{self, Source, real_path};

use chart::Chart;
use kustomization::Kustomization;

pub(crate) use chart::stand_in as file_of_chart;
pub use objects::{Locator, Rendered};

/// A place in a real file.
struct Location {
    file: Arc<str>,
    position: Position,
}

pub fn in_own_files(findings: &mut [Finding], project: &Project, content: &Content) {
    let of_channels = project.channels.iter().map(|channel| &channel.source);
    for source in project.sources.iter().chain(of_channels) {
        let name = source::name_of_output(source);
        let mut own = findings
            .iter_mut()
            .filter(|finding| *finding.file == name)
            .peekable();
        if own.peek().is_none() {
            continue;
        }

        let rendered = content.rendered.iter().rfind(|file| *file.name == *name);
        match (source, rendered) {
            (Source::Path(path), Some(rendered)) => {
                let mut chart = Chart::new(path, &rendered.text);
                for finding in own {
                    chart.locate(finding.position()).apply_to(finding);
                }
            }
            (Source::Kustomize(folder), _) => {
                let kustomization = Kustomization::read(folder);
                for finding in own {
                    kustomization.locate(finding).apply_to(finding);
                }
            }
            _ => {}
        }
    }
    findings.sort_by(|a, b| a.sort_key().cmp(&b.sort_key()));
}

impl Location {
    fn start_of(file: &Path) -> Self {
        Self {
            file: source::folder::display(file).into(),
            position: Position::new(1, 1),
        }
    }

    fn apply_to(self, finding: &mut Finding) {
        finding.file = self.file;
        finding.line = self.position.line;
        finding.column = self.position.column;
    }
}

/// Names each file as the repository does: from its root, and without a git ref before it.
///
/// A tool that annotates files needs this.
pub fn as_in_repository(findings: &mut [Finding]) {
    let current = Path::new(".");
    let root = real_path::repository_around(current).unwrap_or(current.to_owned());

    for in_one_file in findings.chunk_by_mut(|a, b| a.file == b.file) {
        let from_root = real_path::below(&root, Path::new(&*in_one_file[0].file));
        for finding in in_one_file {
            match &from_root {
                Some(path) => finding.file = source::folder::display(path).into(),
                None => remove_git_ref(finding),
            }
        }
    }
}

/// What was rendered at a ref goes to the top of its chart.
fn remove_git_ref(finding: &mut Finding) {
    let Some((_, path)) = finding
        .file
        .strip_prefix("git:")
        .and_then(|rest| rest.split_once(':'))
    else {
        return;
    };

    let location = match source::chart_of_output(path) {
        Some(chart) => Location::start_of(&chart::stand_in(Path::new(chart))),
        None => Location {
            file: path.into(),
            position: finding.position(),
        },
    };
    location.apply_to(finding);
}
