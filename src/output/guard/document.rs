//! Guards a file that `markdown` is about to write.

use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, Position};
use crdbook_core::util::text::shorten;
use crdbook_project::authorship::checksum::{self, ANY_DOCUMENT, Integrity};
use crdbook_project::config::Config;
use crdbook_project::project::Project;
use crdbook_project::source::git::Repository;
use crdbook_project::source::{self, WorkTree, folder, real_path};
use foldhash::HashSet;

use super::existing_text;
use super::generated::Suspects;
use super::lines::FilledLine;
use crate::reference;

const DOCUMENT_EXTENSIONS: [&str; 12] = [
    "md", "markdown", "mdx", "mdown", "mkd", "mdoc", "qmd", "adoc", "asciidoc", "rst", "html",
    "htm",
];

const LONGEST_QUOTATION: usize = 100;

/// Refuses a file that is no document. Not even `--overwrite` puts Markdown over one.
pub fn check_is_document(path: &Path, project: &Project) -> Result<(), Diagnostic> {
    if !path.is_file() {
        return Ok(());
    }
    // A link named `api.md` can lead to anything.
    let real = real_path::as_far_as_known(path);

    if folder::has_manifest_extension(&real) || project.reads(path) {
        let role = if project.is_config(path) {
            "crdbook's config"
        } else {
            "a manifest"
        };
        let error = Diagnostic::error(format!(
            "{} is {role}, which Markdown must not replace",
            path.display()
        ));
        return Err(error.hint("name a .md file"));
    }
    if !looks_like_document(&real)? {
        let error = Diagnostic::error(format!(
            "{} is not a document, so Markdown must not replace it",
            path.display()
        ));
        return Err(error.hint("name a .md file, or delete this one first"));
    }
    Ok(())
}

/// Refuses to put `new` in the place of a whole file that holds someone's words.
pub fn check_no_words_are_lost(path: &Path, new: &str, config: &Config) -> Result<(), Diagnostic> {
    let Some(old) = existing_text(path)?.filter(|old| old != new) else {
        return Ok(());
    };
    let integrity = checksum::verify(&old, ANY_DOCUMENT);
    if integrity == Integrity::Untouched {
        return Ok(());
    }

    let in_reference =
        Suspects::in_text(&old, new).map(|found| [found.opening, found.body].concat());
    let (reason, mut suspects) = match (integrity, in_reference) {
        (Integrity::Unknown, Some(lines)) => ("holds more than a generated reference", lines),
        (Integrity::Unknown, None) => ("was not written by crdbook", FilledLine::all_of(&old)),
        // Any line may have been edited. Those that no template writes are the likeliest.
        (_, lines) => (
            "was edited after crdbook wrote it",
            [lines.unwrap_or_default(), FilledLine::all_of(&old)].concat(),
        ),
    };

    suspects.retain(|line| !is_bookkeeping(line.text));
    clear_those_in(new, &mut suspects);
    clear_those_in(&opening_from(config), &mut suspects);
    match integrity {
        _ if suspects.is_empty() => {}
        Integrity::Edited => clear_both_sides_of_a_merge(path, &mut suspects),
        _ => clear_those_in_templates(config, &mut suspects),
    }
    match suspects.first() {
        Some(line) => Err(would_be_lost(path, reason, line)),
        None => Ok(()),
    }
}

/// Whether a file that crdbook once wrote can go without a loss.
pub fn is_only_generated(path: &Path) -> bool {
    let Ok(text) = existing_text(path) else {
        return false;
    };
    text.is_none_or(|text| match checksum::verify(&text, ANY_DOCUMENT) {
        Integrity::Untouched => true,
        Integrity::Edited => false,
        Integrity::Unknown => {
            Suspects::in_text(&text, "").is_some_and(|found| found.body.is_empty())
        }
    })
}

fn looks_like_document(path: &Path) -> Result<bool, Diagnostic> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if DOCUMENT_EXTENSIONS.iter().any(|known| extension == *known) {
        return Ok(true);
    }
    let Some(text) = existing_text(path)? else {
        return Ok(true);
    };

    // The comments of a Makefile or a CMakeLists.txt look like headings, so only a table tells.
    let has_table = text
        .lines()
        .any(|line| line.starts_with("| ---") || line.starts_with("|---"));
    let is_readme = path.file_stem().is_some_and(|stem| stem == "README");
    let may_be_prose = extension.is_empty() || extension == "txt";
    let is_ours = checksum::verify(&text, ANY_DOCUMENT) != Integrity::Unknown;
    Ok(is_ours || (may_be_prose && (is_readme || (has_table && !text.starts_with("#!")))))
}

/// A line that stands in another text too is no loss.
fn clear_those_in(text: &str, suspects: &mut Vec<FilledLine<'_>>) {
    let known: HashSet<&str> = text.lines().map(str::trim).collect();
    suspects.retain(|line| !known.contains(line.text));
}

/// Writes the front matter and the title that the config states. A theme need not show them.
fn opening_from(config: &Config) -> String {
    let title = config.title();
    let stated = config.markdown.front_matter.clone().unwrap_or_default();
    let front_matter = reference::front_matter_as_yaml(stated, title);
    format!("---\n{front_matter}---\n# {title}\n= {title}\n")
}

/// A project may give a generator templates of its own. Their words stay in the repository.
fn clear_those_in_templates(config: &Config, suspects: &mut Vec<FilledLine<'_>>) {
    for file in folder::list(WorkTree::of(config).root()).files {
        if folder::is_template(&file) {
            clear_those_in(&source::read_text(&file).unwrap_or_default(), suspects);
        }
    }
}

/// During a conflict, git still has the file of each side, with its own checksum.
fn clear_both_sides_of_a_merge(path: &Path, suspects: &mut Vec<FilledLine<'_>>) {
    const STAGES: [&str; 3] = [":1", ":2", ":3"];

    let repository = Repository::around(folder::parent_of(path));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    for stage in STAGES {
        if let Some(text) = repository.text_at(stage, &name)
            && checksum::verify(&text, ANY_DOCUMENT) == Integrity::Untouched
        {
            clear_those_in(&text, suspects);
        }
    }
}

/// Two branches that both change the reference leave two checksums, between git's marks.
fn is_bookkeeping(line: &str) -> bool {
    let conflict_marks = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
    checksum::is_line(line) || conflict_marks.iter().any(|mark| line.starts_with(mark))
}

fn would_be_lost(path: &Path, reason: &str, line: &FilledLine<'_>) -> Diagnostic {
    let name = folder::display(path);
    Diagnostic::error(format!("{name} {reason}, and this line would be lost"))
        .quoting(shorten(line.text, LONGEST_QUOTATION))
        .in_file(name)
        .at(Position::new(line.number, 1))
        .hint(markers_hint(path))
        .hint("to replace the whole file, add --overwrite")
}

fn markers_hint(path: &Path) -> String {
    let markers = match path.extension().and_then(|extension| extension.to_str()) {
        Some("adoc" | "asciidoc") => "the lines // crdbook:start and // crdbook:end",
        Some("mdx") => "{/* crdbook:start */} and {/* crdbook:end */}",
        _ => "<!-- crdbook:start --> and <!-- crdbook:end -->",
    };
    format!("to keep your own words, put {markers} around the place for the reference")
}
