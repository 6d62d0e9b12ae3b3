//! Reads files from git's object store, without touching a work tree.

mod commit;
mod links;
mod mirror;
mod objects;
mod remote;
mod tree;

use std::path::{Path, PathBuf};
use std::process::Command;

use crdbook_core::diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};

use super::program;

pub(crate) use commit::{Commit, path_from_root};
pub(crate) use mirror::Mirror;
pub(crate) use objects::Blob;
pub(crate) use remote::Remote;
pub(crate) use tree::Tree;

/// The repository that holds a folder.
#[derive(Clone, Debug, Hash)]
pub struct Repository {
    folder: PathBuf,
    /// Whether it is the cache's copy of another repository.
    is_mirror: bool,
}

/// A tag of a repository, or a version of a chart.
#[derive(Clone, Hash, Serialize, Deserialize)]
pub struct Tag {
    pub name: String,
    /// This changes when the tag moves. It is empty if nobody can tell.
    pub id: String,
}

impl Tag {
    /// Reads lines of the form `ID<tab>refs/tags/NAME`.
    fn all_in(listing: &str) -> Vec<Self> {
        let pairs = listing
            .lines()
            .filter_map(|line| line.split_once("\trefs/tags/"));
        let tags = pairs.map(|(id, name)| Self {
            name: name.to_owned(),
            id: id.to_owned(),
        });
        tags.collect()
    }
}

impl Repository {
    pub fn around(folder: &Path) -> Self {
        Self {
            folder: super::as_argument(folder),
            is_mirror: false,
        }
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.arg("-C").arg(&self.folder).arg("--literal-pathspecs");
        if self.is_mirror {
            // git must find neither a repository above the cache, nor that of a hook which runs us.
            git.env("GIT_DIR", ".");
            // Some of its messages decide what happens next.
            git.env("LC_ALL", "C");
            for variable in [
                "GIT_WORK_TREE",
                "GIT_INDEX_FILE",
                "GIT_OBJECT_DIRECTORY",
                "GIT_COMMON_DIR",
            ] {
                git.env_remove(variable);
            }
        }
        git
    }

    /// Runs git, and returns what it prints. In an error, `task` follows the word "cannot".
    fn ask(&self, arguments: &[&str], task: &str) -> Result<String, Diagnostic> {
        let output = program::run(self.git().args(arguments), task)?;
        Ok(String::from_utf8_lossy(&output)
            .trim_end_matches('\n')
            .to_owned())
    }

    /// Lists the files and folders in which git keeps the tags, in either of its formats.
    pub fn tag_stores(&self) -> Vec<PathBuf> {
        let Ok(found) = self.ask(
            &["rev-parse", "--git-common-dir"],
            "find the git repository",
        ) else {
            return Vec::new();
        };
        let git_folder = self.folder.join(found);
        Vec::from(["refs/tags", "packed-refs", "reftable"].map(|name| git_folder.join(name)))
    }

    pub fn root(&self) -> Result<PathBuf, Diagnostic> {
        self.ask(&["rev-parse", "--show-toplevel"], "find the git repository")
            .map(PathBuf::from)
    }

    pub fn tags(&self, glob: &str) -> Result<Vec<Tag>, Diagnostic> {
        let format = "--format=%(objectname)%09%(refname)";
        let arguments = ["tag", "--list", "--no-column", format, "--", glob];
        Ok(Tag::all_in(&self.ask(&arguments, "list the git tags")?))
    }

    /// Returns the id of the commit that a revision names.
    pub(crate) fn commit_of(&self, revision: &str) -> Result<String, Diagnostic> {
        let commit = format!("{revision}^{{commit}}");
        let arguments = ["rev-parse", "--verify", "--end-of-options", &commit];
        self.ask(&arguments, "find a commit").map_err(|_| {
            let message = format!("git knows no tag, branch or commit {revision:?}");
            self.with_hint_if_shallow(Diagnostic::error(message))
        })
    }

    /// Lists the tags that are at the revision, or before it.
    pub(crate) fn tags_merged_into(&self, revision: &str) -> Result<Vec<String>, Diagnostic> {
        let merged = format!("--merged={revision}");
        let tags = self.ask(&["tag", "--no-column", &merged], "list the git tags")?;
        Ok(tags.lines().map(str::to_owned).collect())
    }

    /// Counts the commits that the revision has and the tag lacks.
    pub(crate) fn count_commits_since_tag(
        &self,
        tag: &str,
        revision: &str,
    ) -> Result<usize, Diagnostic> {
        let range = format!("refs/tags/{tag}..{revision}");
        let commits = self.ask(&["rev-list", &range, "--"], "compare a tag")?;
        Ok(commits.lines().count())
    }

    /// Returns when the commit of a revision was made, in seconds since 1970.
    pub(crate) fn time_of(&self, revision: &str) -> Result<i64, Diagnostic> {
        let arguments = [
            "log",
            "-1",
            "--no-show-signature",
            "--format=%ct",
            revision,
            "--",
        ];
        let time = self.ask(&arguments, "date a commit")?;
        time.parse()
            .map_err(|_| Diagnostic::error(format!("git gave {time:?} as the time of a commit")))
    }

    /// A shallow clone is the likely reason why git does not know a ref.
    fn with_hint_if_shallow(&self, error: Diagnostic) -> Diagnostic {
        if self.is_shallow() {
            error.hint(SHALLOW_HINT)
        } else {
            error
        }
    }

    /// Lists the files at or below a path. All paths start at the root.
    pub(crate) fn files_at(&self, commit: &Tag, path: &str) -> Result<Vec<String>, Diagnostic> {
        let blobs = self.list(&commit.id, path)?;
        Ok(blobs.into_iter().map(|blob| blob.path).collect())
    }

    /// Reads a file of this folder as it was at a revision, which must have been checked.
    pub fn text_at(&self, revision: &str, file_name: &str) -> Option<String> {
        let blob = format!("{revision}:./{file_name}");
        self.ask(&["cat-file", "blob", &blob], "read a file").ok()
    }

    /// Lists the tracked files below the folder that match an ignore file, which git passes over.
    pub(crate) fn tracked_despite_rules(&self) -> Vec<String> {
        let arguments = [
            "ls-files",
            "-z",
            "--cached",
            "--ignored",
            "--exclude-standard",
        ];
        let names = self.ask(&arguments, "list the files").unwrap_or_default();
        names.split_terminator('\0').map(str::to_owned).collect()
    }

    pub(crate) fn is_shallow(&self) -> bool {
        self.ask(
            &["rev-parse", "--is-shallow-repository"],
            "inspect the repository",
        )
        .is_ok_and(|answer| answer == "true")
    }

    /// Names the remote's default branch, or else one with a usual name, or the one checked out.
    pub fn main_branch(&self) -> Option<String> {
        const USUAL_NAMES: [&str; 3] = ["main", "master", "trunk"];

        if let Some(name) = self.branch_of("refs/remotes/origin/HEAD") {
            return Some(name.trim_start_matches("origin/").to_owned());
        }

        // Only a clone has origin/HEAD, and a repository that was pushed does not.
        for place in ["refs/remotes/origin", "refs/heads"] {
            let arguments = ["for-each-ref", "--format=%(refname)", place];
            let branches = self.ask(&arguments, "list the branches").ok()?;
            let exists = |name: &&str| {
                branches
                    .lines()
                    .any(|line| line == format!("{place}/{name}"))
            };
            if let Some(name) = USUAL_NAMES.into_iter().find(exists) {
                return Some(name.to_owned());
            }
        }
        self.branch_of("HEAD")
    }

    /// Returns the address of `upstream`, as a fork has it, or else that of `origin`.
    pub fn main_remote_url(&self) -> Option<String> {
        let url_of = |remote| {
            self.ask(&["remote", "get-url", remote], "name the remote")
                .ok()
        };
        url_of("upstream").or_else(|| url_of("origin"))
    }

    fn branch_of(&self, reference: &str) -> Option<String> {
        self.ask(&["symbolic-ref", "--short", reference], "name the branch")
            .ok()
    }
}

pub(crate) const SHALLOW_HINT: &str = "this clone is shallow: run `git fetch --unshallow --tags`, \
    or set `fetch-depth: 0` on actions/checkout";

/// Refuses text that git could take for an option. `what` is what it should have been.
fn refuse_option(what: &str, text: &str) -> Result<(), Diagnostic> {
    if text.is_empty() || text.starts_with('-') || text.contains(char::is_control) {
        let error = Diagnostic::error(format!("{text:?} is not a git {what}"));
        return Err(error.hint("write git:REF, git:REF:PATH or git+URL@REF#PATH"));
    }
    Ok(())
}
