//! `crdbook markdown`.

mod destination;
mod job;
mod named_files;
mod warnings;

use std::mem::ManuallyDrop;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_project::config::{Flavor, KubernetesTypes, Layout, OldTool};
use crdbook_project::load::{self, Loader};
use crdbook_project::loaded::Content;
use crdbook_project::project::{Project, Selection};

use super::options::{BesideSources, Sources};
use super::{Context, Exit, review};
use crate::reference::{Reference, TableCache};
use crate::theme::{self, Theme};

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
    let selection = arguments.sources.selection(context)?;
    let mut selection = arguments.beside_sources.apply_to(selection)?;
    arguments.override_settings(&mut selection)?;
    let destinations = arguments.destinations(&selection)?;

    // The process is about to end, which frees the contents faster than a drop would.
    let loader = Loader::default();
    let contents = ManuallyDrop::new(load::each(&selection.projects, |project| {
        Content::load(project, &loader)
    })?);
    drop(loader);
    let theme = theme::load_for_markdown(selection.top())?;

    let mut exits = Vec::new();
    for ((project, content), destination) in
        selection.projects.iter().zip(&*contents).zip(destinations)
    {
        context
            .console
            .diagnostics(&review::of_content(content, project));
        let exit = write(project, content, destination, &theme, arguments, context);
        exits.push(exit.map_err(|failure| project.blamed_for(failure)));
    }
    let is_stale = Failure::of_all(exits)?.contains(&Exit::CheckFailed);

    let orphans = orphans(arguments, &selection, context);
    context.console.diagnostics(&orphans);
    Ok(Exit::failed_if(
        is_stale || orphans.iter().any(Diagnostic::is_error),
    ))
}

/// Tells of each reference whose project has been renamed or removed.
fn orphans(arguments: &Arguments, selection: &Selection, context: &Context) -> Vec<Diagnostic> {
    let hub = selection
        .hub
        .iter()
        .filter(|_| context.project_names.is_empty());
    let messages = hub
        .flat_map(|hub| arguments.output.orphans(hub))
        .map(|folder| {
            let warning = Diagnostic::warning(format!(
                "{} is the reference of no project",
                folder.display()
            ))
            .hint("delete it");
            if arguments.check {
                warning.into_error()
            } else {
                warning
            }
        });
    messages.collect()
}

fn write(
    project: &Project,
    content: &Content,
    destination: Destination,
    theme: &Theme,
    arguments: &Arguments,
    context: &Context,
) -> Result<Exit> {
    let config = &project.config;

    let cache = ManuallyDrop::new(TableCache::default());
    let reference = Reference {
        settings: &config.markdown,
        links: &config.links,
        theme,
        cache: &cache,
    };

    let job = Job {
        project,
        content,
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
        Destination::Files(files) => {
            context
                .console
                .diagnostics(named_files::kinds_left_out(content, config).as_slice());
            let exits = files.iter().map(|file| {
                let (project, content) = named_files::narrowed(project, content, file)?;
                let destination = Destination::File(file.output.clone());
                write(&project, &content, destination, theme, arguments, context)
            });
            Ok(Exit::failed_if(
                Failure::of_all(exits)?.contains(&Exit::CheckFailed),
            ))
        }
    }
}

impl Arguments {
    fn override_settings(&self, selection: &mut Selection) -> Result<(), Diagnostic> {
        if self.title.is_some() {
            selection
                .only("--title")?
                .config
                .markdown
                .title
                .clone_from(&self.title);
        }
        for config in selection.configs_mut() {
            config.title = config.markdown.title.take().or(config.title.take());
            let settings = &mut config.markdown;
            settings.layout = self.layout.unwrap_or(settings.layout);
            settings.anchors = self.anchors.or(settings.anchors);
            settings.flavor = self.flavor.unwrap_or(settings.flavor);
            settings.kubernetes_types = self.kubernetes_types.unwrap_or(settings.kubernetes_types);
        }
        Ok(())
    }

    /// Says where the reference of each project goes.
    fn destinations(&self, selection: &Selection) -> Result<Vec<Destination>, Diagnostic> {
        let destinations = self.output.destinations(selection)?;
        let is_printed = matches!(destinations[0], Destination::StandardOutput);
        if is_printed && (self.check || self.output.split(selection.common_settings()).is_some()) {
            let error = Diagnostic::error("--split and --check need a path, not standard output");
            return Err(error.hint("name one with --output"));
        }
        Ok(destinations)
    }
}
