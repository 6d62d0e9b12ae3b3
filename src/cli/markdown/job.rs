//! Renders the reference, and prints it, writes it, or checks it against the disk.

use std::collections::BTreeSet;
use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, Failure, Result};
use crdbook_core::util::text::{byte_size, count};
use crdbook_project::authorship::checksum::{self, Language};
use crdbook_project::authorship::file_list::{FileList, Producer};
use crdbook_project::config::Split;
use crdbook_project::loaded::Content;
use crdbook_project::project::Project;
use rayon::prelude::*;

use super::warnings;
use crate::cli::console::{self, Console};
use crate::cli::{Exit, summary};
use crate::output::part::Marking;
use crate::output::{self, Folder, Saved, check, guard};
use crate::reference::{Document, ExtrasOf, Reference, Setting, SplitFile};

/// GitHub stops rendering a file at about this size.
const LARGEST_SHOWN: usize = 2_000_000;
/// It cuts a README short much sooner.
const LARGEST_README: usize = 500 << 10;
const MOST_DIFFS: usize = 5;

pub struct Job<'a> {
    pub project: &'a Project,
    pub content: &'a Content,
    pub reference: Reference<'a>,
    pub console: &'a Console,
    /// Whether the user has said that whole files may be replaced, whoever wrote them.
    pub overwrites: bool,
}

impl Job<'_> {
    pub fn print(&self) -> Result<Exit> {
        console::print(&self.alone()?)?;
        Ok(Exit::Done)
    }

    pub fn write_file(&self, path: &Path) -> Result<Exit> {
        let marking = Marking::of(path)?;
        let text = self.new_text(path, &marking)?;
        self.check_no_words_are_lost(path, &text, marking)?;

        let result = match output::write_file(path, text.as_bytes())? {
            Saved::Written => format!("wrote {}", byte_size(text.len())),
            Saved::UpToDate => "found it up to date".to_owned(),
        };
        Ok(self.sum_up(path, &result))
    }

    pub fn check_file(&self, path: &Path) -> Result<Exit> {
        let marking = Marking::of(path)?;
        let text = self.new_text(path, &marking)?;
        // A slip in the markers says more than a diff of the whole file would.
        if matches!(marking, Marking::OnlyQuoted(_)) {
            self.check_no_words_are_lost(path, &text, marking)?;
        }

        let report = check::file(path, &text)?;
        self.report_staleness(path, report.as_slice())
    }

    pub fn write_folder(&self, root: &Path, split: Split) -> Result<Exit> {
        let files = self.split_files(root, split)?;
        let checks = files.par_iter().map(|file| {
            let path = root.join(&file.path);
            self.check_no_words_are_lost(&path, &file.document.text, Marking::None)
        });
        Failure::unless_empty(
            checks
                .filter_map(Result::err)
                .map(without_markers_hint)
                .collect(),
        )?;

        let mut own = BTreeSet::from_iter(files.iter().map(|file| file.path.clone()));
        let mut spared = Vec::new();
        for earlier in std::mem::take(FileList::read(root)?.files(Producer::Markdown)) {
            let path = root.join(&earlier);
            if own.contains(&earlier) || guard::is_only_generated(&path) {
                own.insert(earlier);
            } else {
                spared.push(path);
            }
        }

        let folder = Folder::for_markdown(root, own)?;
        files
            .par_iter()
            .try_for_each(|file| folder.offer(&file.path, file.document.text.as_bytes()))?;
        let written = folder.commit()?;
        self.console.diagnostics(&summary::spared(&spared));

        Ok(self.sum_up(root, &summary::written(&written)))
    }

    pub fn check_folder(&self, root: &Path, split: Split) -> Result<Exit> {
        let files = self.split_files(root, split)?;
        let expected = files
            .iter()
            .map(|file| (file.path.as_str(), file.document.text.as_str()));
        self.report_staleness(root, &check::folder(root, Producer::Markdown, expected)?)
    }

    /// Works out the whole text of a file, of which the reference may be only a part.
    fn new_text(&self, path: &Path, marking: &Marking) -> Result<String, Diagnostic> {
        guard::check_is_document(path, self.project)?;
        let text = match marking {
            Marking::Part(outside) => outside.around(&self.single_file(Setting::Among {
                headings: &outside.anchors,
                depth: outside.depth,
            })?),
            Marking::None | Marking::OnlyQuoted(_) => self.with_checksum(self.alone()?),
        };

        let misnamed = warnings::of_file_name(path, self.reference.settings.flavor);
        self.console.diagnostics(misnamed.as_slice());
        self.suggest_splitting(path, &text);
        Ok(text)
    }

    fn check_no_words_are_lost(
        &self,
        path: &Path,
        new: &str,
        marking: Marking,
    ) -> Result<(), Diagnostic> {
        let check = || guard::check_no_words_are_lost(path, new, &self.project.config);
        match marking {
            Marking::Part(_) => Ok(()),
            Marking::None if self.overwrites => Ok(()),
            Marking::None => check(),
            // Whoever wrote markers wants to keep what is around them, with or without the flag.
            Marking::OnlyQuoted(slip) => check().map_err(|_| slip),
        }
    }

    fn alone(&self) -> Result<String, Diagnostic> {
        let title = &self.title();
        self.single_file(Setting::Alone { title })
    }

    fn title(&self) -> String {
        let config = &self.project.config;
        match &config.pinned {
            Some(release) => format!("{} {release}", config.title()),
            None => config.title().to_owned(),
        }
    }

    fn with_checksum(&self, text: String) -> String {
        checksum::append(text, Language::Document(self.reference.settings.flavor))
    }

    fn single_file(&self, setting: Setting<'_>) -> Result<String, Diagnostic> {
        let content = self.content;
        let extras_of: ExtrasOf<'_> = &|kind, version| content.extras(kind, version);
        let document = self
            .reference
            .single_file(setting, &content.shown, extras_of)?;

        self.warn_of_anchors([&document]);
        Ok(document.text)
    }

    /// Renders the index and the other files, and warns of any that is too large.
    fn split_files(&self, root: &Path, split: Split) -> Result<Vec<SplitFile>, Diagnostic> {
        let content = self.content;
        let title = &self.title();
        let extras_of: ExtrasOf<'_> = &|kind, version| content.extras(kind, version);
        let mut files = self
            .reference
            .split_files(split, title, &content.shown, extras_of)?;
        for file in &mut files {
            file.document.text = self.with_checksum(std::mem::take(&mut file.document.text));
        }

        self.warn_of_anchors(files.iter().map(|file| &file.document));
        for file in &files {
            let path = root.join(&file.path);
            refuse_markers(&path)?;
            if let Some(warning) = too_large(&path, &file.document.text) {
                let hint = "leave out kinds with `excludeKinds`, or fields with `hide`";
                self.console.report(warning.hint(hint));
            }
        }
        Ok(files)
    }

    fn warn_of_anchors<'d>(&self, documents: impl IntoIterator<Item = &'d Document>) {
        let lost: Vec<&String> = documents
            .into_iter()
            .flat_map(|document| &document.lost_anchors)
            .collect();
        let warnings = warnings::of_anchors(&self.project.config, &lost);
        self.console.diagnostics(&warnings);
    }

    fn suggest_splitting(&self, path: &Path, text: &str) {
        if let Some(warning) = too_large(path, text) {
            self.console
                .report(warning.hint("use --split to write a file for each kind"));
        }
    }

    fn sum_up(&self, output: &Path, result: &str) -> Exit {
        self.console.summary(&format!(
            "Built {} ({}): {result}",
            output.display(),
            summary::extent(self.content)
        ));
        Exit::Done
    }

    fn report_staleness(&self, output: &Path, reports: &[String]) -> Result<Exit> {
        if reports.is_empty() {
            self.console
                .say(&format!("{} is up to date", output.display()));
            return Ok(Exit::Done);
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
        Ok(Exit::CheckFailed)
    }
}

/// The files of a split reference cannot have markers.
fn without_markers_hint(mut refusal: Diagnostic) -> Diagnostic {
    refusal.hints = vec!["move your own words to another file, or add --overwrite".to_owned()];
    refusal
}

/// Whoever put markers into a file wants to keep the text around them.
fn refuse_markers(path: &Path) -> Result<(), Diagnostic> {
    if !matches!(Marking::of(path)?, Marking::Part(_)) {
        return Ok(());
    }
    let error = Diagnostic::error(format!(
        "{} has crdbook's markers, but a split reference writes whole files",
        path.display()
    ));
    Err(error.hint("move your own text to another file, or set `markdown.index` to another name"))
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
