//! Renders the Markdown, and prints it, writes it, or checks it against the disk.

use std::path::Path;

use rayon::prelude::*;

use crate::cli::console::{self, Console};
use crate::cli::{Outcome, summary};
use crate::content::Content;
use crate::diagnostic::{Diagnostic, Result};
use crate::output::{self, Folder, Saved, check, guard};
use crate::project::Project;
use crate::record::Producer;
use crate::render::markdown::Markdown;
use crate::text::{byte_size, count};
use crate::view::urls;

/// GitHub stops rendering a file at about this size.
const LARGEST_SHOWN: usize = 2_000_000;
/// It cuts a README short much sooner.
const LARGEST_README: usize = 500 << 10;
const MOST_DIFFS: usize = 5;

pub struct Job<'a> {
    pub project: &'a Project,
    pub content: &'a Content,
    pub markdown: Markdown<'a>,
    pub console: &'a Console,
}

/// One file of `--split`.
struct SplitFile {
    /// Its path in the output folder.
    path: String,
    text: String,
}

impl Job<'_> {
    pub fn print(&self) -> Result<Outcome> {
        console::print(&self.single_file()?)?;
        Ok(Outcome::Done)
    }

    pub fn write_file(&self, path: &Path) -> Result<Outcome> {
        let text = self.single_file()?;
        if let Some(warning) = guard::check_markdown(path, &text, self.project)? {
            self.console.report(warning);
        }
        self.suggest_splitting(path, &text);

        let result = match output::write_file(path, text.as_bytes())? {
            Saved::Written => format!("wrote {}", byte_size(text.len())),
            Saved::UpToDate => "found it up to date".to_owned(),
        };
        Ok(self.sum_up(path, &result))
    }

    pub fn check_file(&self, path: &Path) -> Result<Outcome> {
        let text = self.single_file()?;
        // Nothing is replaced, so only a refusal matters here, and no warning.
        guard::check_markdown(path, &text, self.project)?;
        self.suggest_splitting(path, &text);

        let report = check::file(path, &text)?;
        self.report_staleness(path, report.as_slice())
    }

    pub fn write_folder(&self, root: &Path) -> Result<Outcome> {
        let files = self.split_files(root)?;

        let folder = Folder::open(root, Producer::Markdown, &[])?;
        files
            .par_iter()
            .try_for_each(|file| folder.offer(&file.path, file.text.as_bytes()))?;
        let written = folder.commit()?;

        Ok(self.sum_up(root, &summary::written(&written)))
    }

    pub fn check_folder(&self, root: &Path) -> Result<Outcome> {
        let files = self.split_files(root)?;
        let expected = files
            .iter()
            .map(|file| (file.path.as_str(), file.text.as_str()));
        self.report_staleness(root, &check::folder(root, Producer::Markdown, expected)?)
    }

    fn single_file(&self) -> Result<String, Diagnostic> {
        let content = self.content;
        self.markdown.single_file(
            self.project.config.title(),
            &content.shown,
            &|kind, version| content.extras(kind, version),
        )
    }

    /// Renders the index and the file of each kind, and warns of any that is too large.
    fn split_files(&self, root: &Path) -> Result<Vec<SplitFile>, Diagnostic> {
        let config = &self.project.config;
        let content = self.content;
        let index = SplitFile {
            path: config
                .markdown
                .index
                .clone()
                .unwrap_or("README.md".to_owned()),
            text: self.markdown.split_index(config.title(), &content.shown)?,
        };

        let kinds = content.shown.kinds().par_iter().map(|kind| {
            let text = self
                .markdown
                .split_file(kind, &|kind, version| content.extras(kind, version))?;
            Ok(SplitFile {
                path: urls::split_file(kind),
                text,
            })
        });
        let mut files = kinds.collect::<Result<Vec<_>, Diagnostic>>()?;
        files.insert(0, index);

        for warning in files
            .iter()
            .filter_map(|file| too_large(&root.join(&file.path), &file.text))
        {
            self.console
                .report(warning.hint("leave out kinds with `excludeKinds`, or fields with `hide`"));
        }
        Ok(files)
    }

    fn suggest_splitting(&self, path: &Path, text: &str) {
        if let Some(warning) = too_large(path, text) {
            self.console
                .report(warning.hint("use --split to write a file for each kind"));
        }
    }

    fn sum_up(&self, output: &Path, result: &str) -> Outcome {
        self.console.summary(&format!(
            "Built {} ({}): {result}",
            output.display(),
            summary::extent(self.content)
        ));
        Outcome::Done
    }

    fn report_staleness(&self, output: &Path, reports: &[String]) -> Result<Outcome> {
        if reports.is_empty() {
            self.console
                .say(&format!("{} is up to date", output.display()));
            return Ok(Outcome::Done);
        }

        let (shown, others) = reports.split_at(reports.len().min(MOST_DIFFS));
        let mut text = shown.concat();
        if !others.is_empty() {
            text += &format!("... and {}\n", count(others.len(), "more file"));
        }
        console::print_report(&text)?;

        let error = Diagnostic::error(format!("{} is not up to date", output.display()));
        self.console
            .report(error.hint("run the same command without --check"));
        Ok(Outcome::CheckFailed)
    }
}

fn too_large(path: &Path, text: &str) -> Option<Diagnostic> {
    let is_readme = path
        .file_stem()
        .is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
    let limit = if is_readme {
        LARGEST_README
    } else {
        LARGEST_SHOWN
    };
    if text.len() <= limit {
        return None;
    }

    let size = byte_size(text.len());
    Some(Diagnostic::warning(format!(
        "{} is {size}, too large for GitHub to show",
        path.display()
    )))
}
