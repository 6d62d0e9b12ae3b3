//! The command line. Each command has a module with its arguments and its help.

mod apis;
mod build;
#[cfg(test)]
mod commands_page;
mod console;
mod diff;
mod example;
mod explain;
mod fill;
mod findings;
mod init;
mod kind_options;
mod lint;
mod load_site;
mod markdown;
mod mcp;
mod new_file;
mod old_guides;
mod options;
mod review;
mod rewriting;
mod serve;
mod strip;
mod summary;
mod theme;
mod validate;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::config::{self, Config};
use crdbook_project::progress;
use crdbook_project::project::Selection;
use crdbook_project::source::cache;

use crate::output;

use console::Console;

/// Documentation for Kubernetes CustomResourceDefinitions
#[derive(Parser)]
#[command(
    name = "crdbook",
    version,
    max_term_width = 100,
    after_help = "Examples:
  crdbook serve config/crd       Preview the reference in a browser
  crdbook build config/crd       Write it to site/
  crdbook markdown config/crd    Write api.md

Exit status: 0 done, 1 a check failed, 2 bad usage or input."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Read this file in place of ./crdbook.yaml
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    config: Option<PathBuf>,
    /// Take only this one of the config's `projects`; repeat it for more
    #[arg(
        long = "project",
        global = true,
        value_name = "NAME",
        display_order = 100
    )]
    projects: Vec<String>,
    /// Ask no host, and use only what is in the cache
    #[arg(long, global = true, display_order = 100)]
    offline: bool,
    /// Print only results and errors
    #[arg(short, long, global = true, display_order = 100)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Arguments),
    Serve(serve::Arguments),
    Markdown(markdown::Arguments),
    Explain(explain::Arguments),
    Example(example::Arguments),
    Lint(lint::Arguments),
    Validate(validate::Arguments),
    Diff(diff::Arguments),
    Mcp(mcp::Arguments),
    Strip(strip::Arguments),
    Fill(fill::Arguments),
    Init(init::Arguments),
    Theme(theme::Arguments),
    /// Print a script that completes crdbook's commands in a shell
    #[command(after_help = "Example:
  crdbook completions bash > ~/.local/share/bash-completion/completions/crdbook")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of crdbook.yaml, with which an editor completes and checks it
    #[command(after_help = "Example:
  crdbook config-schema > .crdbook.schema.json")]
    ConfigSchema,
    /// Write the man pages into a folder, for a package
    #[command(hide = true)]
    Man {
        folder: PathBuf,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Done,
    CheckFailed,
}

impl Exit {
    fn failed_if(failed: bool) -> Self {
        if failed {
            Self::CheckFailed
        } else {
            Self::Done
        }
    }
}

/// What every command is given.
struct Context {
    config_file: Option<PathBuf>,
    /// The names that `--project` gives.
    project_names: Vec<String>,
    console: Console,
}

impl Context {
    fn config(&self) -> Result<Config> {
        Ok(config::read(self.config_file.as_deref())?)
    }

    /// Has each error about a path that the config names point at that key.
    fn with_places(&self, mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
        if let Some(file) = self.config_file.clone().or_else(config::find) {
            config::point_at_settings(&mut errors, &file);
        }
        errors
    }

    /// `sources` are those on the command line.
    fn selection_for_site(&self, sources: &[String]) -> Result<Selection> {
        Selection::new(self.config()?, sources, &self.project_names)
    }

    /// Does the same for a command that makes no site.
    fn selection(&self, sources: &[String]) -> Result<Selection> {
        let mut selection = self.selection_for_site(sources)?;

        if selection.hub.is_none() && selection.top().pinned.is_none() {
            selection.projects[0].prefer_sources_to_named_releases();
        }
        Ok(selection)
    }
}

pub fn run() -> ExitCode {
    let Arguments {
        command,
        config,
        projects,
        offline,
        quiet,
    } = Arguments::parse_from(markdown::with_split_joined(std::env::args_os()));
    progress::allow(!quiet);
    if offline {
        cache::go_offline();
    }
    let context = Context {
        config_file: config,
        project_names: projects,
        console: Console::new(quiet),
    };

    let result = match command {
        Command::Build(arguments) => build::run(&arguments, &context),
        Command::Serve(arguments) => serve::run(&arguments, &context),
        Command::Markdown(arguments) => markdown::run(&arguments, &context),
        Command::Explain(arguments) => explain::run(&arguments, &context),
        Command::Example(arguments) => example::run(&arguments, &context),
        Command::Lint(arguments) => lint::run(&arguments, &context),
        Command::Validate(arguments) => validate::run(&arguments, &context),
        Command::Diff(arguments) => diff::run(&arguments, &context),
        Command::Mcp(arguments) => mcp::run(&arguments, &context),
        Command::Strip(arguments) => strip::run(&arguments, &context),
        Command::Fill(arguments) => fill::run(&arguments, &context),
        Command::Init(arguments) => init::run(&arguments, &context),
        Command::Theme(arguments) => theme::run(&arguments, &context),
        Command::Completions { shell } => completions(shell),
        Command::ConfigSchema => config_schema(),
        Command::Man { folder } => man_pages(&folder),
    };

    cache::remove_temporary_folder();
    match result {
        Ok(Exit::Done) => ExitCode::SUCCESS,
        Ok(Exit::CheckFailed) => ExitCode::from(1),
        Err(failure) => {
            context.console.diagnostics(&context.with_places(failure.0));
            ExitCode::from(2)
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "crdbook", &mut script);
    console::print(&String::from_utf8_lossy(&script))?;
    Ok(Exit::Done)
}

fn config_schema() -> Result<Exit> {
    console::print(&config::json_schema_text())?;
    Ok(Exit::Done)
}

fn man_pages(folder: &Path) -> Result<Exit> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();

    let shown = command.get_subcommands().filter(|part| !part.is_hide_set());
    for command in shown.chain([&command]) {
        let page = clap_mangen::Man::new(command.clone());
        let mut text = Vec::new();
        page.render(&mut text).expect("memory takes any write");
        output::write_file(&folder.join(page.get_filename()), &text)?;
    }
    Ok(Exit::Done)
}
