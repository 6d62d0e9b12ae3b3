//! `crdbook markdown`.

mod destination;
mod job;
mod warnings;

use std::mem::ManuallyDrop;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::config::{Config, Flavor, KubernetesTypes, Layout, OldTool};
use crdbook_project::load::Loader;
use crdbook_project::loaded::Content;

use super::options::{BesideSources, Sources};
use super::{Context, Exit, review};
use crate::reference::{Reference, TableCache};
use crate::theme;

use destination::{Destination, OutputFlags};
use job::Job;

pub use destination::with_split_joined;

/// Write the reference as Markdown or AsciiDoc, to keep in the repository
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook markdown config/crd -o docs/api.md
  crdbook markdown config/crd -o docs/api.md --check
  crdbook markdown config/crd --go api --layout types --anchors crd-ref-docs
  crdbook markdown config/crd --split -o website/docs/api --flavor portable")]
pub struct Arguments {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    beside_sources: BesideSources,
    #[command(flatten)]
    output: OutputFlags,
    /// Write nothing, and exit with 1 if the output is stale
    #[arg(long)]
    check: bool,
    /// Replace the whole output, even if it holds words that crdbook did not write
    #[arg(long, conflicts_with = "check")]
    overwrite: bool,
    /// How to head the tables [default: paths]
    #[arg(long)]
    layout: Option<Layout>,
    /// Keep the anchors that this tool gave to kinds and types
    #[arg(long, value_name = "TOOL")]
    anchors: Option<OldTool>,
    /// Which engines to write for [default: github]
    #[arg(long)]
    flavor: Option<Flavor>,
    /// What to do with embedded types such as Affinity and Container [default: link]
    #[arg(long, value_name = "HOW")]
    kubernetes_types: Option<KubernetesTypes>,
    /// The first heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let project = arguments.sources.project(context)?;
    let mut project = arguments.beside_sources.apply_to(project)?;
    arguments.override_settings(&mut project.config);
    let config = &project.config;
    let destination = arguments.destination(config)?;

    // The process is about to end, which frees the content and the cache faster than a drop would.
    let content = ManuallyDrop::new(Content::load(&project, &Loader::default())?);
    context.console.diagnostics(&review::of_content(&content));

    let theme = theme::load_for_markdown(config)?;
    let cache = ManuallyDrop::new(TableCache::default());
    let reference = Reference {
        settings: &config.markdown,
        links: &config.links,
        theme: &theme,
        cache: &cache,
    };

    let job = Job {
        project: &project,
        content: &content,
        reference,
        console: &context.console,
        overwrites: arguments.overwrite,
    };
    match destination {
        Destination::StandardOutput => job.print(),
        Destination::File(path) if arguments.check => job.check_file(&path),
        Destination::File(path) => job.write_file(&path),
        Destination::Folder(path, split) if arguments.check => job.check_folder(&path, split),
        Destination::Folder(path, split) => job.write_folder(&path, split),
    }
}

impl Arguments {
    fn override_settings(&self, config: &mut Config) {
        config.title = self.title.clone().or(config.title.take());

        let settings = &mut config.markdown;
        settings.layout = self.layout.unwrap_or(settings.layout);
        settings.anchors = self.anchors.or(settings.anchors);
        settings.flavor = self.flavor.unwrap_or(settings.flavor);
        settings.kubernetes_types = self.kubernetes_types.unwrap_or(settings.kubernetes_types);
    }

    fn destination(&self, config: &Config) -> Result<Destination, Diagnostic> {
        match self.output.destination(config) {
            Destination::StandardOutput if self.check || self.output.split(config).is_some() => {
                let error =
                    Diagnostic::error("--split and --check need a path, not standard output");
                Err(error.hint("name one with --output"))
            }
            destination => Ok(destination),
        }
    }
}
