//! Writes the workflow that publishes the site on GitHub Pages.

use std::path::{Path, PathBuf};

use serde::Serialize;
use url::Url;

use crate::cli::console::Console;
use crate::cli::new_file::{is_kept, write_new};
use crate::diagnostic::{Diagnostic, Position};
use crate::render::theme::Theme;
use crate::source::git::Repository;
use crate::source::{folder, read_text};
use crate::yaml;

const WORKFLOWS: &str = ".github/workflows";
const FILE_NAME: &str = "crdbook.yml";

/// Actions, commands and the branch with which workflows publish on Pages.
const SIGNS_OF_PAGES: [&str; 7] = [
    "actions/deploy-pages",
    "github-pages-deploy-action",
    "ghaction-github-pages",
    "chart-releaser-action",
    "mkdocs gh-deploy",
    "mike deploy",
    "gh-pages",
];

/// The variables of `init/workflow.yml`, which are YAML already.
#[derive(Serialize)]
struct WorkflowVariables {
    branch: String,
    git_url: Option<String>,
    /// The path of the config from the root of the repository.
    config: String,
}

/// Checks the value of `--install-from`.
pub fn git_url(text: &str) -> Result<String, &'static str> {
    let url = Url::parse(text).ok().filter(|url| !url.cannot_be_a_base());
    let url = url.ok_or("it must be a full URL, such as https://… or ssh://…")?;

    // Over SSH a user name is usual, but over HTTP it is a token.
    let has_token = url.scheme().starts_with("http") && !url.username().is_empty();
    if has_token || url.password().is_some() {
        return Err("credentials do not belong in a workflow");
    }
    if text.contains("${{") {
        return Err("a workflow would read it as an expression");
    }
    Ok(text.to_owned())
}

/// Writes the workflow into the repository that holds `config_file`, unless it is there already.
pub fn write(
    config_file: &Path,
    git_url: Option<&str>,
    theme: &Theme,
    console: &Console,
) -> Result<(), Diagnostic> {
    let here = folder::parent_of(config_file);
    let repository = Repository::around(here);
    let root = real_path(&repository.root().unwrap_or(here.to_owned()))?;
    let workflows = if root == real_path(Path::new("."))? {
        PathBuf::from(WORKFLOWS)
    } else {
        root.join(WORKFLOWS)
    };

    let path = workflows.join(FILE_NAME);
    if !is_kept(&path, console) {
        let branch = repository.main_branch().unwrap_or("main".to_owned());
        let config = folder::display_below(&root, &real_path(config_file)?);
        let variables = WorkflowVariables {
            branch: yaml::write::quoted(&branch),
            git_url: git_url.map(yaml::write::string),
            config: yaml::write::string(&config),
        };
        write_new(
            &path,
            &theme.render("init/workflow.yml", &variables)?,
            console,
        )?;
    }

    console.diagnostics(&other_deployments(&workflows));
    console.say("In the repository's settings, set Pages > Source to \"GitHub Actions\".");
    if git_url.is_none() {
        console.say(
            "Under Secrets and variables > Actions, \
             set the variable CRDBOOK_GIT_URL to crdbook's git URL.",
        );
    }
    Ok(())
}

fn real_path(path: &Path) -> Result<PathBuf, Diagnostic> {
    path.canonicalize()
        .map_err(|error| Diagnostic::io("find", path, error))
}

/// A repository has one Pages site, so two workflows would replace each other's.
fn other_deployments(workflows: &Path) -> Vec<Diagnostic> {
    let mut files = folder::every_file(workflows);
    files.retain(|file| folder::has_manifest_extension(file) && !file.ends_with(FILE_NAME));
    files
        .iter()
        .filter_map(|file| deployment_in(file))
        .collect()
}

fn deployment_in(workflow: &Path) -> Option<Diagnostic> {
    let text = read_text(workflow).ok()?;
    let line = text.lines().position(deploys_pages)? + 1;

    let warning = Diagnostic::warning("another workflow already publishes on GitHub Pages")
        .in_file(folder::display(workflow))
        .at(Position::new(line, 1))
        .hint(
            "a repository has one Pages site, \
             so each workflow would replace what the other published",
        )
        .hint(format!(
            "to keep both, delete {FILE_NAME} \
             and run `crdbook build --output` into that workflow's site"
        ));
    Some(warning)
}

fn deploys_pages(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or_default();
    SIGNS_OF_PAGES.iter().any(|sign| code.contains(sign))
}
