//! What `strip` and `fill` share: the files that they rewrite, and where the result goes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::console;
use crate::diagnostic::{Diagnostic, Position, Result};
use crate::load::{self, Loaded};
use crate::project::Project;
use crate::{output, source};

#[derive(clap::Args)]
pub struct Output {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE|-", default_value = "-")]
    output: PathBuf,
}

impl Output {
    /// Returns the file to write, or `None` for standard output.
    pub fn file(&self) -> Option<&Path> {
        (self.output != Path::new("-")).then_some(&self.output)
    }

    pub fn write(&self, text: &str) -> Result<(), Diagnostic> {
        match self.file() {
            Some(file) => output::write_file(file, text.as_bytes()).map(drop),
            None => console::print(text),
        }
    }
}

/// The sources of a project, as text.
pub struct Originals {
    pub loaded: Loaded,
    pub files: Vec<Original>,
}

pub struct Original {
    pub name: Arc<str>,
    pub text: String,
    /// The positions of its definitions that lost to another copy, and are to be left out.
    pub copies: Vec<Position>,
}

impl Originals {
    /// Reads all sources but the file `skipped`. An error names the `command`.
    pub fn read(project: &Project, skipped: Option<&Path>, command: &str) -> Result<Self> {
        let (loaded, texts) = load::load_with_texts(&project.sources, &project.config, skipped)?;
        let chosen = &loaded.definitions;

        if let Some(kind) = chosen.kinds().iter().find(|kind| kind.origin.from_template) {
            let error = Diagnostic::error(format!(
                "this is a Helm template, which {command} cannot rewrite"
            ))
            .in_file(Arc::clone(&kind.origin.file))
            .hint("point crdbook at the chart, the folder with Chart.yaml");
            return Err(error.into());
        }

        let mut files = Vec::new();
        for file in texts {
            let kinds = &file.reading.kinds;
            let copies: Vec<Position> = kinds
                .iter()
                .filter(|kind| !chosen.holds(kind))
                .map(|kind| kind.origin.position)
                .collect();
            if file.named || copies.len() < kinds.len() {
                files.push(Original {
                    name: file.name,
                    text: file.text,
                    copies,
                });
            }
        }
        Ok(Self { loaded, files })
    }
}

/// Returns the text of the output file, if it exists already and a source folder would yield it.
pub fn output_among_sources(project: &Project, output: &Path) -> Option<String> {
    if !output.is_file() || !project.finds_in_folders(output) {
        return None;
    }
    source::read_text(output).ok()
}
