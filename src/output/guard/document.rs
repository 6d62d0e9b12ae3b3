//! Guards a file that `markdown` is about to write.

use std::path::Path;

use foldhash::HashSet;

use super::existing_text;
use super::generated::{self, Line};
use crate::checksum::{self, ANY_DOCUMENT, Verdict};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Position};
use crate::project::Project;
use crate::source::{self, WorkTree, folder};
use crate::text::shorten;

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
    let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());

    if folder::has_manifest_extension(&real_path) || project.reads(path) {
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
    if !is_document(&real_path) {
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
    let Some(old) = existing_text(path).filter(|old| old != new) else {
        return Ok(());
    };

    let by_hand = || generated::lines_by_hand(&old);
    let (reason, suspects) = match checksum::verify(&old, ANY_DOCUMENT) {
        Verdict::Untouched => return Ok(()),
        // Any line may have been edited. Those that no template writes are the likeliest.
        Verdict::Edited => (
            "was edited after crdbook wrote it",
            [by_hand().unwrap_or_default(), Line::all_of(&old)].concat(),
        ),
        Verdict::Unknown => match by_hand() {
            Some(lines) => (
                "holds more than a generated reference",
                not_in_templates(lines, config),
            ),
            None => ("was not written by crdbook", Line::all_of(&old)),
        },
    };

    let kept: HashSet<&str> = new.lines().map(str::trim).collect();
    let is_lost = |line: &&Line<'_>| !kept.contains(line.text) && !is_bookkeeping(line.text);
    match suspects.iter().find(is_lost) {
        Some(line) => Err(would_be_lost(path, reason, line)),
        None => Ok(()),
    }
}

/// Whether crdbook wrote the file, and someone has changed it since.
pub fn is_edited_document(path: &Path) -> bool {
    existing_text(path).is_some_and(|text| checksum::verify(&text, ANY_DOCUMENT) == Verdict::Edited)
}

fn is_document(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if DOCUMENT_EXTENSIONS.iter().any(|known| extension == *known) {
        return true;
    }
    let Some(text) = existing_text(path) else {
        return true;
    };

    // The comments of a Makefile or a CMakeLists.txt look like headings, so only a table tells.
    let has_table = text
        .lines()
        .any(|line| line.starts_with("| ---") || line.starts_with("|---"));
    let is_readme = path.file_stem().is_some_and(|stem| stem == "README");
    let may_be_prose = extension.is_empty() || extension == "txt";
    checksum::verify(&text, ANY_DOCUMENT) != Verdict::Unknown
        || (may_be_prose && (is_readme || (has_table && !text.starts_with("#!"))))
}

/// A project may give a generator templates of its own. Their words stay in the repository.
fn not_in_templates<'a>(mut lines: Vec<Line<'a>>, config: &Config) -> Vec<Line<'a>> {
    if lines.is_empty() {
        return lines;
    }

    for file in folder::list(WorkTree::of(config).root()).files {
        if folder::is_template(&file) {
            let template = source::read_text(&file).unwrap_or_default();
            let known: HashSet<&str> = template.lines().map(str::trim).collect();
            lines.retain(|line| !known.contains(line.text));
        }
    }
    lines
}

/// Two branches that both change the reference leave two checksums, between git's marks.
fn is_bookkeeping(line: &str) -> bool {
    let conflict_marks = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];
    checksum::is_line(line) || conflict_marks.iter().any(|mark| line.starts_with(mark))
}

fn would_be_lost(path: &Path, reason: &str, line: &Line<'_>) -> Diagnostic {
    let name = folder::display(path);
    Diagnostic::error(format!("{name} {reason}, and this line would be lost"))
        .quoting(shorten(line.text, LONGEST_QUOTATION))
        .in_file(name)
        .at(Position::new(line.number, 1))
        .hint(
            "to keep your own words, put <!-- crdbook:start --> and <!-- crdbook:end --> around \
             the place for the reference",
        )
        .hint("to replace the whole file, add --overwrite")
}
