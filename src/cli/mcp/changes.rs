//! Answers the tool `changes`.

use crdbook_analysis::diff::{self, Change, Impact};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::model::{Catalog, FieldPattern, KindPattern, Release, lookup};
use crdbook_core::util::text::{count, first_few};
use crdbook_project::config::{Config, ReleaseSettings};
use crdbook_project::load::{self, Loader};
use crdbook_project::project::Project;

use super::change_report;
use super::library::Library;
use crate::mcp;

pub fn answer(call: &mcp::Changes, library: &Library, loader: &Loader) -> Result<String> {
    let mut project = project_for(call, library)?.clone();
    project.config.use_for_comparing();
    let config = &project.config;
    for name in call.from.iter().chain([&call.to]) {
        check_release_name(name, &config.releases)?;
    }

    let sides = load::two_releases(call.from.as_deref(), &call.to, &project, loader)
        .map_err(|failure| project.blamed_for(failure))?;
    loader.forget_unused();
    let wanted = wanted_kinds(call, &Catalog::joined([&sides.new, &sides.old]))?;
    let old = sides.old.select(&wanted, &[]);
    let new = sides.new.select(&wanted, &[]);
    let changes = changes_between(&config.arrange(&old), &config.arrange(&new), config);

    let of_project = config.name.as_ref().map(|name| format!(" of {name}"));
    let mut lines = vec![format!(
        "Changes{} from {} to {}",
        of_project.unwrap_or_default(),
        sides.old_name.as_deref().unwrap_or("the present CRDs"),
        call.to
    )];
    lines.extend(sides.warnings.iter().map(ToString::to_string));
    lines.extend(hidden_breaks(&old, &new, config));
    Ok(format!(
        "{}\n\n{}",
        lines.join("\n"),
        change_report::text(changes)
    ))
}

fn changes_between(old: &Catalog, new: &Catalog, config: &Config) -> Vec<Change> {
    let mut changes = diff::all_sets(old, new);
    config.diff.mark_accepted(&mut changes);
    changes.sort_by_key(|change| change.impact);
    changes
}

/// An upgrade must not look harmless only because what it breaks is hidden.
fn hidden_breaks(old: &Catalog, new: &Catalog, config: &Config) -> Option<String> {
    if config.hide.is_empty() {
        return None;
    }
    let mut changes = diff::all_sets(old, new);
    changes.retain(|change| {
        let is_hidden =
            |pattern: &FieldPattern| pattern.covers_field_of(change.kind_key(), &change.path);
        change.impact == Impact::Breaking && config.hide.iter().any(is_hidden)
    });

    let breaks = count(changes.len(), "breaking change");
    (!changes.is_empty())
        .then(|| format!("Not listed: {breaks} in fields that the reference leaves out."))
}

/// The config may put the name into a path or an address, and it must not lead out of its place there.
fn check_release_name(name: &str, settings: &ReleaseSettings) -> Result<(), Diagnostic> {
    let is_plain = |part: &str| Release::folder_for(part) == part;
    let is_listed = settings.names.iter().any(|listed| listed == name);
    // A tag such as `api/v1.2.0` is only compared with those that there are.
    let may_have_parts = settings.url.is_none() || settings.tags.is_some();
    if is_plain(name) || is_listed || (may_have_parts && name.split(['/', '@']).all(is_plain)) {
        return Ok(());
    }
    let error = Diagnostic::error(format!("{name:?} is not the name of a release"));
    Err(error.hint("write it as its tag or its folder is named, such as v1.2.0"))
}

fn project_for<'a>(call: &mcp::Changes, library: &'a Library) -> Result<&'a Project, Diagnostic> {
    const MOST_NAMED: usize = 40;

    let projects = &library.selection.projects;
    // A project that stands alone has no name by which a call could be wrong.
    if library.selection.hub.is_none() || (call.project.is_none() && projects.len() == 1) {
        return Ok(&projects[0]);
    }

    let names = Vec::from_iter(projects.iter().filter_map(|own| own.config.name.as_deref()));
    let choices = format!("the projects are {}", first_few(&names, MOST_NAMED));
    if let Some(name) = &call.project {
        let named = projects
            .iter()
            .find(|own| own.config.name.as_ref() == Some(name));
        return named.ok_or_else(|| {
            Diagnostic::error(format!("there is no project named `{name}`"))
                .suggest(name, names)
                .hint(choices)
        });
    }

    let Some(typed) = &call.kind else {
        let error = Diagnostic::error("there are several projects, so give `project` or `kind`");
        return Err(error.hint(choices));
    };
    let names = lookup::names_in(typed);
    let kind = lookup::kind(&library.apis.shown, &names, None)
        .map_err(|error| error.hint("for a kind of another release, give `project` too"))?
        .only_kind()?;
    let project = library.project_of(kind.key());
    Ok(project.expect("each kind that is shown has its project"))
}

/// An empty list stands for all kinds.
fn wanted_kinds(call: &mcp::Changes, of_both: &Catalog) -> Result<Vec<KindPattern>, Diagnostic> {
    let Some(typed) = &call.kind else {
        return Ok(Vec::new());
    };
    let catalog = of_both.with_channels_shown();
    let kind = lookup::kind(&catalog, &lookup::names_in(typed), None)?.only_kind()?;
    Ok(vec![KindPattern::of(kind.key())])
}
