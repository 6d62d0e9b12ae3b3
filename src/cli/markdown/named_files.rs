//! Shares a project out among the entries of `markdown.files`.

use crdbook_core::diagnostic::Diagnostic;
use crdbook_core::util::text::first_few;
use crdbook_project::config::{Config, ReferenceFile};
use crdbook_project::loaded::Content;
use crdbook_project::project::Project;

const MOST_NAMED: usize = 4;

/// Returns the project and its content as they would be if this file were their only one.
pub fn narrowed(
    project: &Project,
    content: &Content,
    file: &ReferenceFile,
) -> Result<(Project, Content), Diagnostic> {
    let own_content = content.only(&file.kinds);
    if own_content.shown.kinds().is_empty() {
        let error = Diagnostic::error(format!(
            "the `kinds` of {} under `markdown.files` match no kind",
            file.output.display()
        ));
        let error = error.hint("write `GROUP/VERSION`, `GROUP/Kind` or `GROUP/Kind/VERSION`");
        return Err(project.config.place(error));
    }

    let mut own_project = project.clone();
    let config = &mut own_project.config;
    if let Some(stated) = &file.front_matter {
        config
            .markdown
            .front_matter
            .get_or_insert_default()
            .extend(stated.clone());
    }
    let in_front_matter = file
        .front_matter
        .as_ref()
        .and_then(|stated| stated.get("title")?.as_str());
    if let Some(title) = file.title.as_deref().or(in_front_matter) {
        config.title = Some(title.to_owned());
    }
    Ok((own_project, own_content))
}

/// A new version of the API would otherwise go undocumented without a word.
pub fn kinds_left_out(content: &Content, config: &Config) -> Option<Diagnostic> {
    let named = Vec::from_iter(
        config
            .markdown
            .files
            .iter()
            .flat_map(|file| file.kinds.clone()),
    );
    let mut names = Vec::new();
    for kind in content.shown.select(&[], &named).kinds() {
        names.extend(
            kind.versions
                .iter()
                .map(|version| format!("{} {}", kind.name, version.name)),
        );
    }
    if names.is_empty() {
        return None;
    }

    let names = first_few(&names, MOST_NAMED);
    let warning = Diagnostic::warning(format!("no entry of `markdown.files` has {names}"));
    Some(config.place(warning.hint("add an entry, or leave them out with `excludeKinds`")))
}
