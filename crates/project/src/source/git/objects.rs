//! Lists the files of a tree in git, and reads them.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crdbook_core::diagnostic::{Diagnostic, Outlook};
use crdbook_core::limits;
use crdbook_core::util::paths::stays_inside;

use super::Repository;
use crate::source::program;

const MODE_OF_A_LINK: &str = "120000";

/// One file in git.
#[derive(Clone)]
pub struct Blob {
    /// The path from the root of the repository.
    pub path: String,
    pub id: String,
    pub is_link: bool,
}

impl Repository {
    /// Lists the blobs at or below `path`, which starts at the root.
    pub(super) fn list(&self, tree: &str, path: &str) -> Result<Vec<Blob>, Diagnostic> {
        let path = if path.is_empty() { "." } else { path };
        let arguments = ["ls-tree", "-r", "-z", "--full-tree", tree, "--", path];
        let records = self.ask(&arguments, "list the files in git")?;
        Ok(records.split('\0').filter_map(parse_record).collect())
    }

    /// Calls `take` with the content of each blob. A link counts only if it leads to a file.
    pub(super) fn read(
        &self,
        tree: &str,
        blobs: &[&Blob],
        mut take: impl FnMut(&Blob, Vec<u8>) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if blobs.is_empty() {
            return Ok(());
        }
        let requests: String = blobs.iter().map(|blob| request_for(blob, tree)).collect();

        let mut git = self.git();
        git.args(["cat-file", "--batch", "--buffer", "--follow-symlinks"]);
        program::converse(
            &mut git,
            "read files from git",
            requests.as_bytes(),
            |answers| {
                let mut answers = BufReader::with_capacity(1 << 16, answers);
                for blob in blobs {
                    if let Some(content) = read_answer(&mut answers, blob)? {
                        take(blob, content)?;
                    }
                }
                Ok(())
            },
        )?;
        Ok(())
    }

    /// Writes the blobs below `folder`, for a program that needs real files.
    pub(super) fn copy(&self, tree: &str, blobs: &[Blob], folder: &Path) -> Result<(), Diagnostic> {
        let blobs: Vec<&Blob> = blobs
            .iter()
            .filter(|blob| stays_inside(&blob.path))
            .collect();
        self.read(tree, &blobs, |blob, bytes| {
            let copy = folder.join(&blob.path);
            write_with_folders(&copy, &bytes).map_err(|error| Diagnostic::io("write", &copy, error))
        })
    }
}

/// Parses `MODE blob ID<tab>PATH`.
fn parse_record(record: &str) -> Option<Blob> {
    let (details, path) = record.split_once('\t')?;
    let (mode, id) = details.split_once(" blob ")?;
    Some(Blob {
        path: path.to_owned(),
        id: id.to_owned(),
        is_link: mode == MODE_OF_A_LINK,
    })
}

/// git follows a link only if it is asked for by its path.
fn request_for(blob: &Blob, tree: &str) -> String {
    if blob.is_link && !blob.path.contains('\n') {
        format!("{tree}:{}\n", blob.path)
    } else {
        format!("{}\n", blob.id)
    }
}

/// Reads a line that ends with a size, that many bytes, and a line break.
///
/// Returns `None` for an answer that is no file, such as the one for a dangling link.
fn read_answer(answers: &mut impl BufRead, blob: &Blob) -> Result<Option<Vec<u8>>, Diagnostic> {
    let mut header = String::new();
    answers
        .read_line(&mut header)
        .map_err(|error| unreadable(blob, error))?;

    let last_word = header.trim_end().rsplit(' ').next().unwrap_or_default();
    let size: usize = last_word
        .parse()
        .map_err(|_| unreadable(blob, "the object is missing"))?;
    if size > limits::INPUT_BYTES {
        return Err(limits::input_too_large().in_file(&*blob.path));
    }

    let mut content = vec![0; size + 1];
    answers
        .read_exact(&mut content)
        .map_err(|error| unreadable(blob, error))?;
    content.pop();
    Ok(header.contains(" blob ").then_some(content))
}

fn unreadable(blob: &Blob, cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read {} from git: {cause}", blob.path))
        .with_outlook(Outlook::MayPass)
}

fn write_with_folders(file: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        std::fs::create_dir_all(folder)?;
    }
    std::fs::write(file, bytes)
}
