use std::path::PathBuf;

use super::options::{self, SiteOptions};
use super::review::review;
use super::{Context, Outcome, console};
use crate::config::DEFAULT_SITE;
use crate::diagnostic::{Diagnostic, Result};
use crate::load::Loader;
use crate::output::{Folder, Written, guard};
use crate::record::{self, Producer};
use crate::text::{count, thousands};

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
    let project = arguments.site.project(context)?;
    let (loader, mut warnings) = (Loader::default(), Vec::new());
    let releases = project.releases(&loader, &mut warnings)?;
    context.console.diagnostics(&warnings);
    let site = options::site(&project, &loader, &releases)?;
    context.console.diagnostics(&review(&site.content));

    let config = &project.config;
    let named_output = arguments.output.clone().or(config.site.output.clone());
    let output = named_output
        .clone()
        .unwrap_or_else(|| config.beside(DEFAULT_SITE));
    if named_output.is_none()
        && !output.join(record::FILE_NAME).exists()
        && guard::holds_other_files(&output)
    {
        let warning = Diagnostic::warning(format!(
            "{} holds files that crdbook did not write",
            output.display()
        ));
        context.console.warn(
            warning
                .hint("they are kept; if that is another website, choose a folder with --output"),
        );
    }
    let folder = Folder::open(&output, Producer::Site, &site.copied_files())?;
    site.each_file(|path, bytes| folder.offer(path, bytes))?;
    let written = folder.commit()?;
    let history = if releases.is_empty() {
        String::new()
    } else {
        format!(", with {}", count(releases.len(), "release"))
    };
    let extent = console::extent(&site.content);
    context.console.summary(&format!(
        "Built {} ({extent}{history}): {}",
        output.display(),
        describe(&written)
    ));
    // The process is about to end, which frees a large site faster than dropping it would.
    std::mem::forget((site, loader, releases));
    Ok(Outcome::Done)
}

pub fn describe(written: &Written) -> String {
    let removed = if written.removed > 0 {
        format!(" and removed {}", thousands(written.removed))
    } else {
        String::new()
    };
    format!(
        "wrote {} of {}{removed}",
        thousands(written.changed),
        count(written.files, "file")
    )
}
