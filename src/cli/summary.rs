//! The words with which commands sum up what they did.

use std::path::PathBuf;

use crdbook_core::diagnostic::{Diagnostic, fold};
use crdbook_core::util::text::{count, first_few, thousands};
use crdbook_project::loaded::Content;
use crdbook_project::project::Project;

use crate::output::Written;

/// Returns words such as "8 kinds in 2 groups, from 8 of 3,100 files".
pub fn extent(content: &Content) -> String {
    let kinds = count(content.shown.kinds().len(), "kind");
    let groups = count(content.shown.groups().count(), "group");
    let mut files = count(content.files_seen, "file");
    if content.files_used < content.files_seen {
        files = format!("{} of {files}", thousands(content.files_used));
    }
    format!("{kinds} in {groups}, from {files}")
}

/// Does the same for one project, and returns words such as "310 kinds in 25 projects" for more.
pub fn extent_of_all(contents: &[&Content]) -> String {
    if let [only] = contents {
        return extent(only);
    }
    let kinds = contents.iter().map(|content| content.shown.kinds().len());
    format!(
        "{} in {}",
        count(kinds.sum(), "kind"),
        count(contents.len(), "project")
    )
}

/// Says by which releases a command goes, since that explains many of its answers.
pub fn pins<'a>(projects: impl IntoIterator<Item = &'a Project>) -> Option<String> {
    const MOST_NAMED: usize = 12;

    let pins = Vec::from_iter(projects.into_iter().filter_map(|Project { config, .. }| {
        let release = config.pinned.as_ref()?;
        Some(
            config
                .name
                .as_ref()
                .map_or(release.clone(), |name| format!("{name} {release}")),
        )
    }));
    (!pins.is_empty()).then(|| format!("Pinned: {}", first_few(&pins, MOST_NAMED)))
}

/// Returns words such as "wrote 3 of 40 files and removed 2".
pub fn written(written: &Written) -> String {
    let mut words = format!(
        "wrote {} of {}",
        thousands(written.changed),
        count(written.files, "file")
    );
    if written.removed > 0 {
        words += &format!(" and removed {}", thousands(written.removed));
    }
    words
}

/// Warns of the files that are no longer part of the output, and that are not crdbook's to remove.
pub fn spared(files: &[PathBuf]) -> Vec<Diagnostic> {
    let warnings = files.iter().map(|file| {
        let message = format!(
            "{} is stale, but stays, since it was edited",
            file.display()
        );
        Diagnostic::warning(message).hint("delete it, unless readers are still to see it")
    });
    fold(warnings, "other file")
}
