//! `crdbook init`.

mod addresses;
mod cluster;
mod editor_schema;
mod go_kinds;
mod kubernetes;
mod outputs;
mod reference;
mod samples;
mod settings;
mod to_do;
mod usage;
mod workflow;

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::Result;
use crdbook_core::util::text::count;
use crdbook_project::config;
use crdbook_project::source::folder;

use super::console::Console;
use super::new_file::{is_kept, write_new};
use super::{Context, Exit};
use crate::theme::{Theme, built_in};

use workflow::Workflows;

/// Find the CRDs and the guides of the repository, or the CRDs of a cluster, and write crdbook.yaml
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("workflows").multiple(true))]
#[command(after_help = "Examples:
  crdbook init
  crdbook init cluster:staging
  crdbook init --github-pages --pull-requests --install-from https://github.com/OWNER/crdbook")]
pub struct Arguments {
    /// Write a config with a project for each operator that this cluster has
    #[arg(value_name = "cluster:[CONTEXT]", value_parser = cluster::source)]
    cluster: Option<String>,
    /// Also write a workflow that publishes the site on GitHub Pages
    #[arg(long, group = "workflows")]
    github_pages: bool,
    /// Also write a workflow that checks each pull request, and sums up its API changes
    #[arg(long, group = "workflows")]
    pull_requests: bool,
    /// The git URL from which the workflows install this version of crdbook
    /// [default: where this binary was released, or the repository variable CRDBOOK_GIT_URL]
    #[arg(long, value_name = "URL", requires = "workflows", value_parser = addresses::git_url)]
    install_from: Option<String>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let console = &context.console;
    let theme = Theme::new(built_in::of_init())?;
    let config_file = context
        .config_file
        .clone()
        .or_else(config::find)
        .unwrap_or(PathBuf::from(config::FILE_NAME));
    let crdbook_url = arguments
        .install_from
        .clone()
        .or_else(addresses::of_crdbook);

    let mut steps = Vec::new();
    if !is_kept(&config_file, console) {
        let here = folder::parent_of(&config_file);
        let text = match &arguments.cluster {
            Some(source) => {
                let variables = cluster::gather(source, &outputs::site_folder(here, console))?;
                console.say(&format!(
                    "Found {}",
                    count(variables.projects.len(), "project")
                ));
                theme.render("init/projects.yaml", &variables)?
            }
            None => {
                let variables = settings::gather(here, console)?;
                steps.extend_from_slice(&variables.to_do);
                theme.render("init/crdbook.yaml", &variables)?
            }
        };
        let first_line = editor_schema::first_line(&config_file, crdbook_url.as_deref(), console)?;
        write_new(&config_file, &(first_line + &text), console)?;
        steps.extend(to_do::of_pages(&config_file));
    }
    if arguments.github_pages || arguments.pull_requests {
        write_workflows(
            arguments,
            &config_file,
            crdbook_url.as_deref(),
            &theme,
            console,
        )?;
    }

    console.say(
        "Preview the site with `crdbook serve`, or write the reference with `crdbook markdown`.",
    );
    if !steps.is_empty() {
        console.say("Left to do by hand:");
    }
    for step in steps {
        console.say(&format!("- {step}"));
    }
    Ok(Exit::Done)
}

fn write_workflows(
    arguments: &Arguments,
    config_file: &Path,
    crdbook_url: Option<&str>,
    theme: &Theme,
    console: &Console,
) -> Result<()> {
    let workflows = Workflows::new(config_file, crdbook_url, theme, console)?;
    if arguments.github_pages {
        workflows.write_for_pages()?;
    }
    if arguments.pull_requests {
        workflows.write_for_pull_requests()?;
    }

    if crdbook_url.is_none() {
        console.say(
            "In the repository's settings, under Secrets and variables > Actions, \
             set the variable CRDBOOK_GIT_URL to crdbook's git URL.",
        );
    }
    Ok(())
}
