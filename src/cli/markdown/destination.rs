//! Decides where the Markdown goes, from the flags and the config.

use std::path::{Path, PathBuf};

use crate::config::Config;

const DEFAULT_FILE: &str = "api.md";

pub enum Destination {
    StandardOutput,
    File(PathBuf),
    /// The folder gets a file for each kind, and an index.
    Folder(PathBuf),
}

/// What the command line says about the output.
#[derive(clap::Args)]
pub struct OutputFlags {
    /// The file to write, - for standard output, or with --split a folder [default: api.md, or api]
    #[arg(short, long, value_name = "FILE|DIR|-")]
    output: Option<PathBuf>,
    /// Write a file for each kind, and an index
    #[arg(long)]
    split: bool,
}

impl OutputFlags {
    /// `-o FILE.md` asks for one file, even if the config splits.
    pub fn is_split(&self, config: &Config) -> bool {
        self.split || (config.markdown.split && !self.output.as_deref().is_some_and(names_one_file))
    }

    pub fn destination(&self, config: &Config) -> Destination {
        let is_split = self.is_split(config);
        let path = self
            .output
            .clone()
            .unwrap_or_else(|| path_from_config(config, is_split));

        if is_standard_output(&path) {
            Destination::StandardOutput
        } else if is_split {
            Destination::Folder(path)
        } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            Destination::File(path.join(DEFAULT_FILE))
        } else {
            Destination::File(path)
        }
    }
}

/// Under `--split`, a config's `docs/api.md` becomes `docs/api`.
fn path_from_config(config: &Config, is_split: bool) -> PathBuf {
    let stated = config
        .markdown
        .output
        .clone()
        .unwrap_or_else(|| config.beside(DEFAULT_FILE));
    if is_split && names_one_file(&stated) {
        stated.with_extension("")
    } else {
        stated
    }
}

fn names_one_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md") || is_standard_output(path)
}

fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}
