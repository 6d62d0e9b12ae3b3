//! Listing a tree and reading its blobs.

use std::io::{BufRead, BufReader, Read};

use super::Repository;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::program;

#[derive(Clone)]
pub struct Blob {
    /// From the root of the repository.
    pub path: String,
    pub id: String,
    pub is_link: bool,
}

impl Repository {
    /// The blobs at or below `path`, which is relative to the root.
    pub(super) fn list(&self, tree: &str, path: &str) -> Result<Vec<Blob>, Diagnostic> {
        let arguments = [
            "ls-tree",
            "-r",
            "-z",
            "--full-tree",
            tree,
            "--",
            if path.is_empty() { "." } else { path },
        ];
        let blob = |record: &str| {
            let (details, path) = record.split_once('\t')?;
            let [mode, "blob", id] = details.split(' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Blob {
                path: path.to_owned(),
                id: id.to_owned(),
                is_link: mode == "120000",
            })
        };
        Ok(self
            .ask(&arguments, "list the files in git")?
            .split('\0')
            .filter_map(blob)
            .collect())
    }

    /// Calls `take` with the content of each blob. A link gives its target's, if that is a file in the tree.
    pub(super) fn read(
        &self,
        tree: &str,
        blobs: &[&Blob],
        mut take: impl FnMut(&Blob, Vec<u8>) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if blobs.is_empty() {
            return Ok(());
        }
        let request = |blob: &&Blob| {
            if blob.is_link && !blob.path.contains('\n') {
                format!("{tree}:{}\n", blob.path)
            } else {
                format!("{}\n", blob.id)
            }
        };
        let requests: String = blobs.iter().map(request).collect();
        let mut git = self.git();
        git.args(["cat-file", "--batch", "--buffer", "--follow-symlinks"]);
        Ok(program::converse(
            &mut git,
            "read files from git",
            requests.as_bytes(),
            |output| {
                let mut output = BufReader::with_capacity(1 << 16, output);
                for blob in blobs {
                    let unreadable = |cause: &dyn std::fmt::Display| {
                        Diagnostic::error(format!("cannot read {} from git: {cause}", blob.path))
                    };
                    let mut header = String::new();
                    output
                        .read_line(&mut header)
                        .map_err(|error| unreadable(&error))?;
                    let size: usize = header
                        .trim_end()
                        .rsplit(' ')
                        .next()
                        .and_then(|size| size.parse().ok())
                        .ok_or_else(|| unreadable(&"the object is missing"))?;
                    if size > limits::INPUT_BYTES {
                        return Err(limits::input_too_large().in_file(&*blob.path));
                    }
                    let mut content = vec![0; size + 1];
                    output
                        .read_exact(&mut content)
                        .map_err(|error| unreadable(&error))?;
                    content.pop();
                    if header.contains(" blob ") {
                        take(blob, content)?;
                    }
                }
                Ok(())
            },
        )?)
    }
}
