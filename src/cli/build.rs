//! `crdbook build`.

use std::path::PathBuf;

use super::options::SiteOptions;
use super::review::review;
use super::{Context, Outcome, summary};
use crate::config::{Config, DEFAULT_SITE};
use crate::diagnostic::{Diagnostic, Result};
use crate::load::Loader;
use crate::output::{Folder, guard};
use crate::record::{self, Producer};
use crate::site::Site;
use crate::text::count;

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

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let console = &context.console;
    let project = arguments.site.project(context)?;
    let loader = Loader::default();

    let releases = project.releases(&loader)?;
    console.diagnostics(&releases.warnings);
    let site = Site::load(&project, &loader, &releases.all)?;
    console.diagnostics(&review(site.content()));

    let output = output_folder(arguments, &project.config, context);
    let folder = Folder::open(&output, Producer::Site, &site.copied_files())?;
    site.each_file(&|path, bytes| folder.offer(path, bytes))?;
    let written = folder.commit()?;

    let mut extent = summary::extent(site.content());
    if !releases.all.is_empty() {
        extent += &format!(", with {}", count(releases.all.len(), "release"));
    }
    console.summary(&format!(
        "Built {} ({extent}): {}",
        output.display(),
        summary::written(&written)
    ));

    // The process is about to end, which frees a large site faster than dropping it would.
    std::mem::forget((site, loader, releases));
    Ok(Outcome::Done)
}

/// Warns if nobody named a folder, and the default one looks like someone else's.
fn output_folder(arguments: &Arguments, config: &Config, context: &Context) -> PathBuf {
    if let Some(named) = arguments.output.as_ref().or(config.site.output.as_ref()) {
        return named.clone();
    }

    let default = config.beside(DEFAULT_SITE);
    if !default.join(record::FILE_NAME).exists() && guard::holds_other_files(&default) {
        let warning = Diagnostic::warning(format!(
            "{} holds files that crdbook did not write",
            default.display()
        ));
        context.console.report(
            warning
                .hint("they are kept; if that is another website, choose a folder with --output"),
        );
    }
    default
}
