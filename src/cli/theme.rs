//! `crdbook theme`.

use std::path::PathBuf;

use crdbook_core::diagnostic::{Diagnostic, Result};
use crdbook_project::config::ThemeChoice;

use super::new_file::{is_kept, write_new};
use super::{Context, Exit, console};
use crate::theme::{ThemeFiles, built_in};

const DEFAULT_FOLDER: &str = "theme";

/// Copy built-in templates and assets into your own theme, or list them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  crdbook theme                          List the built-in files
  crdbook theme footer.html style.css    Copy two of them, to change them")]
pub struct Arguments {
    /// A template or an asset, such as header.html
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The folder of your theme [default: site.theme, or theme]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, context: &Context) -> Result<Exit> {
    let config = context.config()?;
    let files = match config.site.theme {
        Some(ThemeChoice::Plain) => built_in::plain_theme(),
        _ => built_in::default_theme(),
    };

    if arguments.names.is_empty() {
        console::print(&String::from_iter(
            files.keys().map(|path| format!("{path}\n")),
        ))?;
        return Ok(Exit::Done);
    }

    let chosen = arguments.names.iter().map(|name| find(name, &files));
    let chosen: Vec<_> = chosen.collect::<Result<_, _>>()?;

    let configured = config.site.theme_folder();
    let folder = arguments.output.as_ref().or(configured).cloned();
    let folder = folder.unwrap_or_else(|| config.beside(DEFAULT_FOLDER));
    for (path, bytes) in chosen {
        let file = folder.join(path);
        if !is_kept(&file, &context.console) {
            write_new(&file, &String::from_utf8_lossy(bytes), &context.console)?;
        }
    }

    if configured != Some(&folder) {
        let advice = format!(
            "To use it, name {} as `site.theme`, or after --theme",
            folder.display()
        );
        context.console.say(&advice);
    }
    Ok(Exit::Done)
}

/// A name may have its folder before it, as in the list.
fn find<'f>(name: &str, files: &'f ThemeFiles) -> Result<(&'f String, &'f Vec<u8>), Diagnostic> {
    let found = ["", "templates/", "assets/"]
        .iter()
        .find_map(|folder| files.get_key_value(&format!("{folder}{name}")));
    found.ok_or_else(|| {
        let names = files.keys().filter_map(|path| path.rsplit('/').next());
        Diagnostic::error(format!("no built-in template or asset is named `{name}`"))
            .suggest(name, names)
            .hint("`crdbook theme` lists them")
    })
}
