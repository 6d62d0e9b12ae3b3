use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Context, Outcome};
use crate::config;
use crate::diagnostic::{Diagnostic, Result};
use crate::load::discover::discover;
use crate::render::theme::{Theme, built_in, context};
use crate::source::folder;
use crate::source::git::Repository;
use crate::text::count;
use crate::yaml;

const WORKFLOW: &str = ".github/workflows/crdbook.yml";

/// Find the repository's CRDs and write crdbook.yaml
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook init
  crdbook init --github-pages --install-from https://git.example.com/crdbook.git")]
pub struct Arguments {
    /// Also write a workflow that publishes the site on GitHub Pages
    #[arg(long)]
    github_pages: bool,
    /// The git URL from which the workflow installs crdbook [default: the repository variable CRDBOOK_GIT_URL]
    #[arg(long, value_name = "URL", requires = "github_pages", value_parser = git_url)]
    install_from: Option<String>,
}

fn git_url(text: &str) -> Result<String, &'static str> {
    let user = text.split_once("://").ok_or("it must be a full URL, such as https://… or ssh://…")?.1.split('/').next();
    match user.and_then(|authority| authority.rsplit_once('@')) {
        Some((user, _)) if text.starts_with("http") || user.contains(':') => {
            Err("credentials do not belong in a workflow")
        }
        _ if text.contains("${{") => Err("a workflow would read it as an expression"),
        _ => Ok(text.to_owned()),
    }
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Outcome> {
    let theme = Theme::new(built_in("default"))?;
    let other_spelling = Some(PathBuf::from("crdbook.yml")).filter(|path| path.exists());
    let file = context.config_file.clone().or(other_spelling).unwrap_or(config::FILE_NAME.into());
    let here = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    create(&file, context, || config_text(here, &theme, context))?;
    if arguments.github_pages {
        let repository = Repository::around(here);
        let real = |path: &Path| path.canonicalize().map_err(|error| Diagnostic::io("find", path, error));
        let root = real(&repository.root().unwrap_or(here.to_owned()))?;
        let variables = context! {
            branch: yaml::write::quoted(&repository.main_branch().unwrap_or("main".to_owned())),
            git_url: arguments.install_from.as_deref().map(yaml::write::string),
            config: yaml::write::string(&folder::display(real(&file)?.strip_prefix(&root).unwrap_or(&file))),
        };
        let path = if root == real(Path::new("."))? { WORKFLOW.into() } else { root.join(WORKFLOW) };
        create(&path, context, || theme.render("init/workflow.yml", &variables))?;
        context.console.say("In the repository's settings, set Pages > Source to \"GitHub Actions\".");
        if arguments.install_from.is_none() {
            context
                .console
                .say("Under Secrets and variables > Actions, set the variable CRDBOOK_GIT_URL to crdbook's git URL.");
        }
    }
    context.console.say("Preview the site with `crdbook serve`, or write api.md with `crdbook markdown`.");
    Ok(Outcome::Done)
}

fn config_text(here: &Path, theme: &Theme, context: &Context) -> Result<String, Diagnostic> {
    let found = discover(here);
    context.console.diagnostics(&found.warnings);
    if found.sources.is_empty() {
        return Err(Diagnostic::error("found no CRD in this folder")
            .hint("run `crdbook init` at the root of the repository, after generating the CRDs (`make manifests` with kubebuilder)"));
    }
    context.console.say(&match found.kinds {
        0 => format!(
            "Found CRD templates in {}; give Helm the values that they need under `helm.set`",
            found.sources.join(", ")
        ),
        kinds => format!("Found {} in {}", count(kinds, "kind"), found.sources.join(", ")),
    });
    let name = here.canonicalize().ok().and_then(|folder| Some(folder.file_name()?.display().to_string()));
    let variables = context! {
        title: yaml::write::string(format!("{} API reference", name.unwrap_or_default()).trim_start()),
        sources: found.sources.iter().map(|source| yaml::write::string(source)).collect::<Vec<_>>(),
        has_chart: found.sources.iter().any(|source| crate::source::is_chart(&here.join(source))),
        has_samples: here.join("config/samples").is_dir(),
    };
    theme.render("init/crdbook.yaml", &variables)
}

/// Leaves a file that exists alone.
fn create(path: &Path, context: &Context, text: impl FnOnce() -> Result<String, Diagnostic>) -> Result<(), Diagnostic> {
    if !path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        context.console.say(&format!("Kept {}, which exists already", path.display()));
        return Ok(());
    }
    let text = text()?;
    let folder_made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let written =
        folder_made.and_then(|()| std::fs::File::create_new(path)).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| Diagnostic::io("write", path, error))?;
    context.console.say(&format!("Wrote {}", path.display()));
    Ok(())
}
