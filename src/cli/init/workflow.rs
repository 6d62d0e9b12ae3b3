//! Writes the workflows that publish the site on GitHub Pages, and that check pull requests.

use std::path::{Path, PathBuf};

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::yaml;
use crdbook_project::config::{self, Config};
use crdbook_project::source::git::Repository;
use crdbook_project::source::{Source, folder, read_text, real_path};
use serde::Serialize;

use super::addresses;
use crate::cli::console::Console;
use crate::cli::new_file::{is_kept, write_new};
use crate::theme::Theme;

const WORKFLOWS: &str = ".github/workflows";
const PUBLISHING_FILE: &str = "crdbook.yml";
const CHECKING_FILE: &str = "crdbook-check.yml";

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

/// The variables of the workflows' templates, which are YAML already.
#[derive(Serialize)]
struct WorkflowVariables {
    branch: String,
    publishing_file: &'static str,
    /// The tag of this version of crdbook.
    version: &'static str,
    /// The name of crdbook's action, if its repository is on GitHub.
    action: Option<String>,
    git_url: Option<String>,
    /// The path of the config from the root of the repository.
    config: String,
    /// Whether the config names anything for `validate` to check.
    has_manifests: bool,
    /// Whether the site can change without a commit, and needs the cache.
    reads_other_hosts: bool,
    has_projects: bool,
}

/// Writes workflows into the repository that holds a config, unless they are there already.
pub struct Workflows<'a> {
    folder: PathBuf,
    variables: WorkflowVariables,
    theme: &'a Theme,
    console: &'a Console,
}

impl<'a> Workflows<'a> {
    pub fn new(
        config_file: &Path,
        git_url: Option<&str>,
        theme: &'a Theme,
        console: &'a Console,
    ) -> Result<Self, Diagnostic> {
        let here = folder::parent_of(config_file);
        let repository = Repository::around(here);
        let root = real_path::as_far_as_known(&repository.root().unwrap_or(here.to_owned()));
        let workflows = if root == real_path::current_folder() {
            PathBuf::from(WORKFLOWS)
        } else {
            root.join(WORKFLOWS)
        };

        let branch = repository.main_branch().unwrap_or("main".to_owned());
        let from_root = folder::display_below(&root, &real_path::as_far_as_known(config_file));
        let config = config::read(Some(config_file)).unwrap_or_default();
        let mut configs = std::iter::once(&config).chain(&config.projects);
        let variables = WorkflowVariables {
            branch: yaml::write::quoted(&branch),
            publishing_file: PUBLISHING_FILE,
            version: concat!("v", env!("CARGO_PKG_VERSION")),
            action: git_url.and_then(addresses::on_github),
            git_url: git_url.map(yaml::write::string),
            config: yaml::write::string(&from_root),
            has_manifests: configs.any(|own| !own.places_with_manifests().is_empty()),
            reads_other_hosts: !config.projects.is_empty() || reads_other_hosts(&config),
            has_projects: !config.projects.is_empty(),
        };
        Ok(Self {
            folder: workflows,
            variables,
            theme,
            console,
        })
    }

    pub fn write_for_pages(&self) -> Result<(), Diagnostic> {
        self.write(PUBLISHING_FILE, "init/publish.yml")?;
        self.console.diagnostics(&other_deployments(&self.folder));
        self.console
            .say("In the repository's settings, set Pages > Source to \"GitHub Actions\".");
        Ok(())
    }

    pub fn write_for_pull_requests(&self) -> Result<(), Diagnostic> {
        self.write(CHECKING_FILE, "init/check.yml")?;
        if self.variables.has_projects {
            return Ok(());
        }
        self.console.say(
            "Before you commit it, see that `crdbook lint` and `crdbook validate` pass, \
             and commit what `crdbook markdown` writes.",
        );
        Ok(())
    }

    fn write(&self, name: &str, template: &str) -> Result<(), Diagnostic> {
        let path = self.folder.join(name);
        if is_kept(&path, self.console) {
            self.console.say(
                "To have it written anew, with this version and these flags, delete it first.",
            );
            return Ok(());
        }
        write_new(
            &path,
            &self.theme.render(template, &self.variables)?,
            self.console,
        )
    }
}

fn reads_other_hosts(config: &Config) -> bool {
    let releases = &config.releases;
    let texts = config.sources.iter().chain(releases.named.values());
    let mut sources = texts.filter_map(|text| Source::parse(text, &config.folder).ok());
    releases.url.is_some() || sources.any(|source| source.is_on_another_host())
}

/// A repository has one Pages site, so two workflows would replace each other's.
fn other_deployments(workflows: &Path) -> Vec<Diagnostic> {
    let mut files = folder::every_file(workflows);
    files.retain(|file| folder::has_manifest_extension(file) && !file.ends_with(PUBLISHING_FILE));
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
            "to keep both, delete {PUBLISHING_FILE} \
             and run `crdbook build --output` into that workflow's site"
        ));
    Some(warning)
}

fn deploys_pages(line: &str) -> bool {
    let code = line.split('#').next().unwrap_or_default();
    SIGNS_OF_PAGES.iter().any(|sign| code.contains(sign))
}
