//! `crdbook build`.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_core::util::text::count;
use crdbook_project::config::DEFAULT_SITE;
use crdbook_project::load::{self, Loader};

use super::load_site::load_site;
use super::options::SiteOptions;
use super::{Context, Exit, review, summary};
use crate::output::{Folder, guard};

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
    let console = &context.console;
    let project = arguments.site.project(context)?;
    let loader = Loader::default();

    let releases = load::releases::load(&project, &loader)?;
    console.diagnostics(&releases.warnings);
    let site = load_site(&project, &loader, releases.all)?;
    console.diagnostics(&review::of_site(&site));

    let config = &project.config;
    let named = arguments.output.as_ref().or(config.site.output.as_ref());
    let output = named.cloned().unwrap_or(config.beside(DEFAULT_SITE));

    let folder = Folder::for_site(&output, &site.copied_files())?;
    site.each_file(&|path, bytes| folder.offer(path, bytes))?;
    if named.is_none() && !folder.has_earlier_output() && guard::holds_other_files(&output) {
        folder.refuse_conflicts()?;
        return Err(taken_by_another_tool(&output).into());
    }
    let written = folder.commit()?;
    console.diagnostics(&summary::spared(&written.spared));

    let mut extent = summary::extent(&site.project().content);
    let releases = &site.project().releases;
    if !releases.is_empty() {
        extent += &format!(", with {}", count(releases.len(), "release"));
    }
    console.summary(&format!(
        "Built {} ({extent}): {}",
        output.display(),
        summary::written(&written)
    ));

    // The process is about to end, which frees a large site faster than dropping it would.
    std::mem::forget((site, loader));
    Ok(Exit::Done)
}

fn taken_by_another_tool(default: &Path) -> Diagnostic {
    let message = format!(
        "{} holds files that crdbook did not write",
        default.display()
    );
    Diagnostic::error(message).hint(
        "name the folder for the site with --output or `site.output`; \
         if you name this one, its files are kept",
    )
}
