//! `crdbook init`.

mod samples;
mod settings;
mod usage;
mod workflow;

use std::path::PathBuf;

use super::new_file::{is_kept, write_new};
use super::{Context, Outcome};
use crate::config;
use crate::diagnostic::Result;
use crate::render::theme::{Theme, built_in};
use crate::source::folder;

/// Find the repository's CRDs and write crdbook.yaml
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook init
  crdbook init --github-pages --install-from https://git.example.com/crdbook.git")]
pub struct Arguments {
    /// Also write a workflow that publishes the site on GitHub Pages
    #[arg(long)]
    github_pages: bool,
    /// The git URL from which the workflow installs crdbook
    /// [default: the repository variable CRDBOOK_GIT_URL]
    #[arg(long, value_name = "URL", requires = "github_pages", value_parser = workflow::git_url)]
    install_from: Option<String>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let console = &context.console;
    let theme = Theme::new(built_in("default"))?;
    let config_file = context
        .config_file
        .clone()
        .or_else(config::find)
        .unwrap_or(PathBuf::from(config::FILE_NAME));

    if !is_kept(&config_file, console) {
        let variables = settings::gather(folder::parent_of(&config_file), console)?;
        let text = theme.render("init/crdbook.yaml", &variables)?;
        write_new(&config_file, &text, console)?;
    }
    if arguments.github_pages {
        workflow::write(
            &config_file,
            arguments.install_from.as_deref(),
            &theme,
            console,
        )?;
    }

    console.say(
        "Preview the site with `crdbook serve`, or write the reference with `crdbook markdown`.",
    );
    Ok(Outcome::Done)
}
