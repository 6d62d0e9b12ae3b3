//! `crdbook init`.

mod new_file;
mod workflow;

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::console::Console;
use super::{Context, Outcome};
use crate::config;
use crate::diagnostic::{Diagnostic, Result};
use crate::load::discover::{Discovery, discover};
use crate::output::guard;
use crate::render::theme::{Theme, built_in};
use crate::source::{folder, is_chart};
use crate::text::count;
use crate::yaml;

use new_file::{is_kept, write_new};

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

/// The variables of `init/crdbook.yaml`. The title and the sources are YAML already.
#[derive(Serialize)]
struct ConfigVariables {
    title: String,
    sources: Vec<String>,
    has_chart: bool,
    /// The folder with the Go types, if there are any.
    go_source: Option<String>,
    has_samples: bool,
    /// The folder for the site.
    output: String,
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
        let text = config_text(folder::parent_of(&config_file), &theme, console)?;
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

    console.say("Preview the site with `crdbook serve`, or write api.md with `crdbook markdown`.");
    Ok(Outcome::Done)
}

fn config_text(here: &Path, theme: &Theme, console: &Console) -> Result<String, Diagnostic> {
    let found = discover(here);
    report(&found, console)?;

    let output = free_output_folder(here);
    if output != config::DEFAULT_SITE {
        console.say(&format!(
            "The site goes to {output}/, because {}/ is taken",
            config::DEFAULT_SITE
        ));
    }

    let real_path = here.canonicalize().unwrap_or_default();
    let title = format!(
        "{} API reference",
        real_path.file_name().unwrap_or_default().display()
    );
    let variables = ConfigVariables {
        title: yaml::write::string(title.trim_start()),
        sources: found
            .sources
            .iter()
            .map(|source| yaml::write::string(source))
            .collect(),
        has_chart: found
            .sources
            .iter()
            .any(|source| is_chart(&here.join(source))),
        go_source: found.go_folder.as_deref().map(yaml::write::string),
        has_samples: here.join("config/samples").is_dir(),
        output,
    };
    theme.render("init/crdbook.yaml", &variables)
}

fn report(found: &Discovery, console: &Console) -> Result<(), Diagnostic> {
    console.diagnostics(&found.warnings);
    if found.sources.is_empty() {
        return Err(Diagnostic::error("found no CRD in this folder").hint(
            "run `crdbook init` at the root of the repository, after generating the CRDs \
             (`make manifests` with kubebuilder)",
        ));
    }

    let places = found.sources.join(", ");
    if found.kinds == 0 {
        console.say(&format!(
            "Found CRD templates in {places}; give Helm the settings that they need under `helm`"
        ));
    } else {
        console.say(&format!("Found {} in {places}", count(found.kinds, "kind")));
    }
    if let Some(folder) = &found.go_folder {
        console.say(&format!("Found their Go types in {folder}"));
    }
    Ok(())
}

/// Many repositories keep their own website in `site`, and MkDocs empties it on every build.
fn free_output_folder(here: &Path) -> String {
    let uses_mkdocs = ["mkdocs.yml", "mkdocs.yaml"]
        .iter()
        .any(|name| here.join(name).exists());
    if !uses_mkdocs && is_free(&here.join(config::DEFAULT_SITE)) {
        return config::DEFAULT_SITE.to_owned();
    }

    let mut name = "api-site".to_owned();
    let mut number = 1;
    while !is_free(&here.join(&name)) {
        number += 1;
        name = format!("api-site-{number}");
    }
    name
}

fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err() || (path.is_dir() && !guard::holds_other_files(path))
}
