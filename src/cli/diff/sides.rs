//! Loads the two sides that `diff` is asked for, and compares them.

use std::path::Path;

use crdbook_analysis::diff::{self, Change};
use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::model::{Catalog, FieldPath, Release, lookup};
use crdbook_project::load::past::{self, Earlier};
use crdbook_project::load::{self, Loader};
use crdbook_project::project::Project;
use crdbook_project::source::Source;
use crdbook_project::source::git::Repository;

use crate::cli::Context;
use crate::cli::apis::ApiVersion;

/// What has changed in one project.
#[derive(Default)]
pub struct Comparison {
    pub old: Catalog,
    pub new: Catalog,
    pub changes: Vec<Change>,
    /// The name of the release on each side, if that is a release.
    pub old_release: Option<String>,
    pub new_release: Option<String>,
}

/// Returns `None` for a project whose past the repository does not know.
pub fn since(
    revision: &str,
    project: &mut Project,
    context: &Context,
) -> Result<Option<Comparison>> {
    let config = &project.config;
    let is_alone = config.name.is_none();
    let earlier = Earlier::at(revision, config)?;
    if !is_alone && !earlier.has_project {
        // Nobody can have relied on a project that is new.
        return Ok(Some(Comparison::default()));
    }
    if (is_alone && !project.shows_a_release()) || earlier.knows_sources_of(project) {
        return sources_since(&earlier, project, context).map(Some);
    }

    if let Some((name, old)) = past::release_in_folders(project, &earlier)? {
        let new = load::current(project, &Loader::default())?;
        warn(new.warnings, project, context);
        return Ok(Some(Comparison {
            old_release: Some(name),
            new_release: config.pinned.clone(),
            ..compare(config.select(&old), config.select(&new.catalog))?
        }));
    }

    Ok(match (&earlier.pinned, &config.pinned) {
        (Some(old), Some(new)) if old == new => Some(Comparison::default()),
        (Some(old), Some(new)) => Some(between_releases(Some(old), new, project, context)?),
        _ => None,
    })
}

fn sources_since(
    earlier: &Earlier,
    project: &mut Project,
    context: &Context,
) -> Result<Comparison> {
    let left_out = past::keep_channels_in_git(project)?;
    warn(left_out, project, context);

    let loader = Loader::default();
    let new = load::all_sets(project, &loader)?;
    let old = past::load(project, &loader, earlier, &new.catalog)?;
    warn(new.warnings, project, context);

    let config = &project.config;
    compare(config.select(&old), config.select(&new.catalog))
}

/// Without `from`, the old side is what the root pages show: as a rule, the pinned release.
pub fn between_releases(
    from: Option<&str>,
    to: &str,
    project: &Project,
    context: &Context,
) -> Result<Comparison> {
    let sides = load::two_releases(from, to, project, &Loader::default())?;
    warn(sides.warnings, project, context);
    Ok(Comparison {
        old_release: sides.old_name,
        new_release: Some(to.to_owned()),
        ..compare(sides.old, sides.new)?
    })
}

fn warn(warnings: Vec<Diagnostic>, project: &Project, context: &Context) {
    context
        .console
        .diagnostics(&project.config.all_naming_project(warnings));
}

/// A comparison of nothing would pass every gate.
fn compare(old: Catalog, new: Catalog) -> Result<Comparison> {
    if old
        .sets()
        .chain(new.sets())
        .all(|set| set.kinds().is_empty())
    {
        let error = Diagnostic::error("`kinds` and `excludeKinds` leave no kind to compare");
        return Err(error.into());
    }
    Ok(Comparison {
        changes: diff::all_sets(&old, &new),
        old,
        new,
        ..Comparison::default()
    })
}

pub fn between_sources(
    old: &str,
    new: &str,
    project: &Project,
    context: &Context,
) -> Result<Comparison> {
    if old == "-" && new == "-" {
        return Err(Diagnostic::error("only one side can be standard input").into());
    }

    let loader = Loader::default();
    let sides = [old, new].map(|typed| load_side(typed, &loader, project, context));
    let mut catalogs = Failure::of_all(sides)?;
    Ok(Comparison {
        old_release: release_named_in(old),
        new_release: release_named_in(new),
        ..compare(catalogs.remove(0), catalogs.remove(0))?
    })
}

/// Finds `v1.2.0` in `git:v1.2.0:config/crd` or in `vendor/keda/v1.2.0`.
fn release_named_in(source: &str) -> Option<String> {
    let mut words = source.split([':', '@', '#', '/']);
    words
        .find(|word| Release::version_in(word).is_some())
        .map(str::to_owned)
}

fn load_side(
    typed: &str,
    loader: &Loader,
    project: &Project,
    context: &Context,
) -> Result<Catalog> {
    if !Path::new(typed).exists() && is_git_tag(typed) {
        let error = Diagnostic::error(format!("{typed} is a git tag, not a file"));
        return Err(error
            .hint(format!("write git:{typed}, or git:{typed}:PATH"))
            .into());
    }

    let source = Source::parse(typed, Path::new(""))?;
    let loaded = loader.load(&[source], &project.config)?;
    context.console.diagnostics(&loaded.warnings);
    Ok(project.config.select(&loaded.catalog))
}

fn is_git_tag(name: &str) -> bool {
    let tags = Repository::around(Path::new(""))
        .tags(name)
        .unwrap_or_default();
    tags.iter().any(|tag| tag.name == name)
}

pub fn between_versions(
    typed_kind: &str,
    old: &str,
    new: &str,
    projects: &[Project],
    context: &Context,
) -> Result<Vec<Change>> {
    let loaded = load::of_all_projects(projects)?;
    context.console.diagnostics(&loaded.warnings);

    let old = ApiVersion::parse(old);
    let new = ApiVersion::parse(new);
    let kind =
        lookup::kind(&loaded.catalog, &FieldPath::split(typed_kind), new.group)?.only_kind()?;

    let old = lookup::version(kind, Some(old.version))?;
    let new = lookup::version(kind, Some(new.version))?;
    Ok(diff::api_versions(kind, old, new))
}
