//! What `strip` and `fill` share: the files that they rewrite, and where the result goes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crdbook_analysis::rewrite::{Rewritten, losses};
use crdbook_core::diagnostic::{Diagnostic, Position, Result};
use crdbook_core::model::Catalog;
use crdbook_project::authorship::checksum::{self, Language};
use crdbook_project::load::{self, LoadedSources};
use crdbook_project::project::Project;
use crdbook_project::source;
use rayon::prelude::*;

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

/// What `strip` or `fill` does to each file.
pub struct Rewrite<'a, T> {
    pub command: &'static str,
    pub of_file: RewriteFile<'a, T>,
}

/// The catalog has the kinds of all files, with their Go types.
type RewriteFile<'a, T> =
    &'a (dyn Fn(&Original, &Catalog) -> Result<Rewritten<T>, Diagnostic> + Sync);

impl Output {
    /// Rewrites the sources and writes the result, unless that would lose anything.
    pub fn write<T: Send>(
        &self,
        project: &Project,
        console: &Console,
        rewrite: &Rewrite<'_, T>,
    ) -> Result<Rewritten<T>> {
        let file = Some(self.output.as_path()).filter(|path| !console::is_standard_stream(path));
        if let Some(file) = file
            && let Some((originals, result)) = self.without_earlier_output(project, rewrite)
        {
            console.diagnostics(&originals.loaded.warnings);
            save(file, result.bundle())?;
            return Ok(result);
        }

        let originals = Originals::read(project, None, rewrite.command)?;
        console.diagnostics(&originals.loaded.warnings);
        let result = originals.rewritten(rewrite)?;
        let bundle = result.bundle();

        match file {
            None => console::print(&bundle)?,
            // A source stays its author's, and so gets no checksum.
            Some(file) if self.overwrite && project.reads(file) => {
                output::write_file(file, bundle.as_bytes())?;
            }
            Some(file) if self.overwrite => save(file, bundle)?,
            Some(file) => {
                guard::check_definitions(file, &bundle, rewrite.command, project)?;
                save(file, bundle)?;
            }
        }
        Ok(result)
    }

    /// An earlier output inside a source folder is no input, if the other files define all that it has.
    fn without_earlier_output<T: Send>(
        &self,
        project: &Project,
        rewrite: &Rewrite<'_, T>,
    ) -> Option<(Originals, Rewritten<T>)> {
        let output = &self.output;
        if !output.is_file() || !project.finds_in_folders(output) {
            return None;
        }
        let earlier = source::read_text(output).ok()?;
        let originals = Originals::read(project, Some(output), rewrite.command).ok()?;
        let result = originals.rewritten(rewrite).ok()?;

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
struct Originals {
    loaded: LoadedSources,
    files: Vec<Original>,
}

pub struct Original {
    name: Arc<str>,
    pub text: String,
    /// The positions of its definitions that lost to another copy, and are to be left out.
    pub copies: Vec<Position>,
}

impl Originals {
    /// Reads all sources but the file `skipped`. An error names the `command`.
    fn read(project: &Project, skipped: Option<&Path>, command: &str) -> Result<Self> {
        if project.shows_a_release() && !project.has_local_sources() {
            let error =
                Diagnostic::error(format!("{command} works on sources, and not on a release"));
            return Err(error
                .hint("name the folder or the address of that release")
                .into());
        }
        let loaded = load::load_with_texts(project, skipped)?;
        let chosen = &loaded.definitions;

        let mut origins = chosen.kinds().iter().map(|kind| &kind.origin);
        if !origins.any(|origin| origin.defined_by.is_written_as_crd()) {
            let message =
                format!("{command} rewrites only CRDs and XRDs, and the sources have none");
            return Err(Diagnostic::error(message).into());
        }
        if let Some(kind) = chosen
            .kinds()
            .iter()
            .find(|kind| kind.origin.from_template && kind.origin.defined_by.is_written_as_crd())
        {
            let error = Diagnostic::error(format!(
                "this is a Helm template, which {command} cannot rewrite"
            ))
            .in_file(Arc::clone(&kind.origin.file))
            .hint("point crdbook at the chart, the folder with Chart.yaml");
            return Err(error.into());
        }

        let mut files = Vec::new();
        for file in &loaded.texts {
            let kinds = &file.kinds;
            let copies: Vec<Position> = kinds
                .iter()
                .filter(|kind| !chosen.holds(kind))
                .map(|kind| kind.origin.position)
                .collect();
            let is_document = kinds.iter().any(|kind| kind.origin.defined_by.is_openapi());
            if !is_document && (file.named || copies.len() < kinds.len()) {
                files.push(Original {
                    name: Arc::clone(&file.name),
                    // The checksum of an earlier output would be wrong for this one.
                    text: checksum::without(&file.text).to_owned(),
                    copies,
                });
            }
        }
        Ok(Self { loaded, files })
    }

    fn rewritten<T: Send>(&self, rewrite: &Rewrite<'_, T>) -> Result<Rewritten<T>, Diagnostic> {
        let files = self.files.par_iter().map(|file| {
            let result = (rewrite.of_file)(file, &self.loaded.catalog);
            result.map_err(|error| error.in_file(Arc::clone(&file.name)))
        });
        Ok(Rewritten::joined(files.collect::<Result<_, _>>()?))
    }
}
