//! What `strip` and `fill` share: the files that they rewrite, and where the result goes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdbook_analysis::rewrite::{self, losses};
use crdbook_core::diagnostic::{Diagnostic, Position, Result};
use crdbook_project::authorship::checksum::{self, Language};
use crdbook_project::load::{self, Loaded};
use crdbook_project::project::Project;
use crdbook_project::source;

use super::console::{self, Console};
use crate::output::{self, guard};

#[derive(clap::Args)]
pub struct Output {
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE|-", default_value = "-")]
    output: PathBuf,
    /// Allow the output to replace an input or any other file
    #[arg(long)]
    overwrite: bool,
}

/// What `strip` or `fill` makes of the sources.
pub trait Rewritten: Sized {
    const COMMAND: &str;

    fn documents(&self) -> &[String];

    fn bundle(&self) -> String {
        rewrite::bundle(self.documents())
    }
}

impl Output {
    /// Rewrites the sources and writes the result, unless that would lose anything.
    pub fn write<T: Rewritten>(
        &self,
        project: &Project,
        console: &Console,
        rewrite: impl Fn(&Originals) -> Result<T>,
    ) -> Result<T> {
        let file = (self.output != Path::new("-")).then_some(self.output.as_path());
        if let Some(file) = file
            && let Some((originals, result)) = self.without_earlier_output(project, &rewrite)
        {
            console.diagnostics(&originals.loaded.warnings);
            save(file, result.bundle())?;
            return Ok(result);
        }

        let originals = Originals::read(project, None, T::COMMAND)?;
        console.diagnostics(&originals.loaded.warnings);
        let result = rewrite(&originals)?;
        let bundle = result.bundle();

        match file {
            None => console::print(&bundle)?,
            // A source stays its author's, and so gets no checksum.
            Some(file) if self.overwrite && project.reads(file) => {
                output::write_file(file, bundle.as_bytes())?;
            }
            Some(file) if self.overwrite => save(file, bundle)?,
            Some(file) => {
                guard::check_definitions(file, &bundle, T::COMMAND, project)?;
                save(file, bundle)?;
            }
        }
        Ok(result)
    }

    /// An earlier output inside a source folder is no input, if the other files define all that it has.
    fn without_earlier_output<T: Rewritten>(
        &self,
        project: &Project,
        rewrite: impl Fn(&Originals) -> Result<T>,
    ) -> Option<(Originals, T)> {
        let output = &self.output;
        if !output.is_file() || !project.finds_in_folders(output) {
            return None;
        }
        let earlier = source::read_text(output).ok()?;
        let originals = Originals::read(project, Some(output), T::COMMAND).ok()?;
        let result = rewrite(&originals).ok()?;

        let bundle = result.bundle();
        let may_go = self.overwrite || guard::is_own_bundle(&earlier, &bundle);
        let is_copy = may_go && losses::is_redundant(&earlier, &bundle);
        is_copy.then_some((originals, result))
    }
}

fn save(file: &Path, bundle: String) -> Result<(), Diagnostic> {
    let text = checksum::append(bundle, Language::Yaml);
    output::write_file(file, text.as_bytes()).map(drop)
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
    fn read(project: &Project, skipped: Option<&Path>, command: &str) -> Result<Self> {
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
                    // The checksum of an earlier output would be wrong for this one.
                    text: checksum::without(&file.text).to_owned(),
                    copies,
                });
            }
        }
        Ok(Self { loaded, files })
    }
}
