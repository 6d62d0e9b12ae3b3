//! `crdbook build`.

mod destination;
mod many;
mod record;

use std::path::PathBuf;

use crdbook_core::diagnostic::Result;
use crdbook_core::util::text::count;
use crdbook_project::load::Loader;
use crdbook_project::load::releases::{ReleaseList, Wanted};
use crdbook_project::project::Project;

use super::console::Console;
use super::load_site::load_parts_and_theme;
use super::old_guides::OldGuides;
use super::options::SiteOptions;
use super::{Context, Exit, review, summary};
use crate::site::{Role, Site};

use destination::Destination;

/// Write the reference as a static site
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook build config/crd
  crdbook build charts/my-operator -o public --base-url https://example.com/my-operator/
  crdbook build config/crd --tags 'v*'")]
pub struct Arguments {
    /// The folder to write [default: site]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    site: SiteOptions,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let selection = arguments.site.selection(context)?;
    let destination = Destination::new(arguments.output.as_ref(), selection.top());
    match &selection.hub {
        Some(hub) => many::build(hub, &selection.projects, &destination, &context.console)?,
        None => build_one(&selection.projects[0], &destination, &context.console)?,
    }
    Ok(Exit::Done)
}

fn build_one(project: &Project, destination: &Destination, console: &Console) -> Result<()> {
    let list = ReleaseList::of(project, Wanted::All)?;
    console.diagnostics(&list.warnings);
    let loader = if list.is_empty() {
        Loader::default()
    } else {
        Loader::for_history()
    };
    let (parts, theme) = load_parts_and_theme(project, &loader, &list)?;
    let releases = list.read_all(project, &loader)?;
    console.diagnostics(&releases.warnings);
    console.diagnostics(&theme.warnings);
    console.diagnostics(&review::of_parts(&parts, project));

    let mut extent = summary::extent(&parts.project.content);
    if !releases.all.is_empty() {
        extent += &format!(", with {}", count(releases.all.len(), "release"));
    }

    let folder = destination.open(&theme, [&*parts])?;
    let past = parts.project.past(project, &list, releases.all);
    let old_guides = OldGuides::load(&parts.project, &past, &list);
    console.diagnostics(&old_guides.warnings);
    let site = Site::new(parts, &past, &old_guides.parts, theme, Role::Alone)?;
    site.each_file(&|path, bytes| folder.offer(path, bytes))?;
    destination.commit(folder, &extent, console)?;

    // The process is about to end, which frees a large site faster than dropping it would.
    std::mem::forget((site, past, loader));
    Ok(())
}
