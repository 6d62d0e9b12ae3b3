//! Judges what would be lost if a command replaced the file that `--output` names.

use std::collections::BTreeSet;
use std::path::Path;

use crate::decode::decode;
use crate::diagnostic::Diagnostic;
use crate::project::Project;
use crate::rewrite::losses;
use crate::source::{self, folder};

const DOCUMENT_EXTENSIONS: [&str; 12] = [
    "md", "markdown", "mdx", "mdown", "mkd", "mdoc", "qmd", "adoc", "asciidoc", "rst", "html",
    "htm",
];
/// The built-in templates write these lines for every kind, in Markdown and in AsciiDoc.
const OWN_LINES: [[&str; 3]; 2] = [
    [
        "**Resource**",
        "**Minimal example**",
        "| Field | Type | Description |",
    ],
    [
        ".Resource",
        ".Minimal example",
        "| Field | Type | Description",
    ],
];

/// Refuses to put Markdown over a file that is no document, and warns of someone else's document.
pub fn check_markdown(
    path: &Path,
    markdown: &str,
    project: &Project,
) -> Result<Option<Diagnostic>, Diagnostic> {
    let Some(old) = existing_text(path) else {
        return Ok(None);
    };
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
    if old.trim().is_empty() || is_earlier_markdown(&old, markdown) {
        return Ok(None);
    }
    if !is_document(&real_path, &old) {
        let error = Diagnostic::error(format!(
            "{} is not a document, so Markdown must not replace it",
            path.display()
        ));
        return Err(error.hint("name a .md file, or delete this one first"));
    }
    let warning = Diagnostic::warning(format!(
        "replacing {}, which crdbook did not write",
        path.display()
    ));
    Ok(Some(warning.hint(
        "nothing of it is kept; if that was a mistake, restore it from version control",
    )))
}

/// Definitions that `strip` or `fill` is about to write.
pub struct Rewritten<'a> {
    pub command: &'a str,
    pub text: &'a str,
    /// Tells from a file's text whether the same command wrote it, for the same definitions.
    pub is_earlier_output: &'a dyn Fn(&str) -> bool,
}

/// Refuses to put the definitions over anything but an earlier output of the same command.
pub fn check_rewritten(
    path: &Path,
    new: &Rewritten<'_>,
    project: &Project,
) -> Result<(), Diagnostic> {
    let Some(old) = existing_text(path).filter(|old| old != new.text && !old.trim().is_empty())
    else {
        return Ok(());
    };

    let reason = if project.is_config(path) {
        "is crdbook's config".to_owned()
    } else if project.reads(path) {
        "is one of the inputs".to_owned()
    } else if !(new.is_earlier_output)(&old) {
        format!("does not look like an earlier output of {}", new.command)
    } else if losses::has_additions(&old, new.text) {
        "has documents that the sources lack".to_owned()
    } else {
        return Ok(());
    };
    let error = Diagnostic::error(format!(
        "{} {reason}, and what it holds would be lost",
        path.display()
    ));
    Err(error.hint("write to another file, or add --overwrite"))
}

/// Whether a folder holds files that are not crdbook's, apart from `CNAME` and hidden ones.
pub fn holds_other_files(folder: &Path) -> bool {
    folder::list(folder)
        .files
        .iter()
        .any(|file| !file.ends_with("CNAME"))
}

/// Returns `None` where nothing can be lost: for a new file, a device or a pipe.
fn existing_text(path: &Path) -> Option<String> {
    if !path.is_file() {
        return None;
    }
    // A file that cannot be read is judged by its name alone.
    let bytes = source::read_file(path).unwrap_or_else(|_| b"unreadable".to_vec());
    Some(decode(&bytes).text)
}

/// A theme's own templates may leave no mark, but then most lines stay the same from run to run.
fn is_earlier_markdown(old: &str, new: &str) -> bool {
    let old_lines: BTreeSet<&str> = old.lines().filter(|line| !line.is_empty()).collect();
    let new_lines: BTreeSet<&str> = new.lines().collect();
    let is_mostly_the_same = 2 * old_lines.intersection(&new_lines).count() > old_lines.len();
    is_mostly_the_same || has_own_lines(old)
}

pub(super) fn has_own_lines(text: &str) -> bool {
    let lines: BTreeSet<&str> = text.lines().collect();
    OWN_LINES
        .iter()
        .any(|own| own.iter().all(|line| lines.contains(line)))
}

fn is_document(path: &Path, text: &str) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !extension.is_empty() && extension != "txt" {
        return DOCUMENT_EXTENSIONS.iter().any(|known| extension == *known);
    }

    // The comments of a Makefile or a CMakeLists.txt look like headings, so only a table tells.
    let has_table = text
        .lines()
        .any(|line| line.starts_with("| ---") || line.starts_with("|---"));
    path.file_stem().is_some_and(|stem| stem == "README") || (has_table && !text.starts_with("#!"))
}
