//! An empty folder in which to run crdbook.

use std::collections::BTreeMap;
#[cfg(unix)]
use std::os::unix::{fs::MetadataExt, process::CommandExt};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crdbook_testing::files_in;

use super::{Run, project, yaml};

const CRDBOOK: &str = env!("CARGO_BIN_EXE_crdbook");

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Returns a sandbox with this definition in `crds/widget.yaml`.
    pub fn with(crd: &Value) -> Self {
        let sandbox = Self::new();
        sandbox.crd(crd);
        sandbox
    }

    /// Returns a sandbox with this one file.
    pub fn with_file(name: &str, content: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        sandbox.write(name, content);
        sandbox
    }

    /// Returns a sandbox with a copy of a file or folder of the project in `crds/`.
    pub fn with_copy(path: &str) -> Self {
        let sandbox = Self::new();
        sandbox.copy_in(path, "crds");
        sandbox
    }

    /// Returns a sandbox with a copy of a file or folder of `tests/cases/` in `crds/`.
    pub fn case(name: &str) -> Self {
        Self::with_copy(&format!("tests/cases/{name}"))
    }

    /// Returns a sandbox that is a copy of a folder of `tests/projects/`.
    pub fn project(name: &str) -> Self {
        let sandbox = Self::new();
        sandbox.copy_in(&format!("tests/projects/{name}"), ".");
        sandbox
    }

    /// Copies a file of the project, or all that one of its folders holds, into `folder`.
    pub fn copy_in(&self, path: &str, folder: &str) {
        let source = project(path);
        if source.is_dir() {
            for (name, bytes) in files_in(&source) {
                self.write(&format!("{folder}/{name}"), bytes);
            }
        } else {
            let name = source.file_name().unwrap().display();
            self.write(&format!("{folder}/{name}"), std::fs::read(&source).unwrap());
        }
    }

    /// Writes this definition to `crds/widget.yaml`.
    pub fn crd(&self, crd: &Value) {
        self.write("crds/widget.yaml", yaml(crd));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        match std::fs::read_to_string(self.path(name)) {
            Ok(text) => text,
            Err(error) => panic!("{name}: {error}"),
        }
    }

    #[track_caller]
    pub fn rename(&self, from: &str, to: &str) {
        std::fs::rename(self.path(from), self.path(to)).unwrap();
    }

    #[track_caller]
    pub fn remove(&self, name: &str) {
        std::fs::remove_file(self.path(name)).unwrap();
    }

    #[cfg(unix)]
    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Returns the content of every file below `folder`, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.path(folder))
    }

    /// Prepares a run of crdbook. The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(CRDBOOK);
        command.args(arguments.split_whitespace());
        command
    }

    /// Prepares a run of crdbook after a line of shell that sets limits, such as `ulimit -n 256`.
    pub fn limited_command(&self, limits: &str, arguments: &str) -> Command {
        let script = format!(r#"{limits}; exec "$0" "$@""#);
        let mut command = self.program("sh");
        command.args(["-c", &script, CRDBOOK]);
        command.args(arguments.split_whitespace());
        command
    }

    /// Prepares a run of crdbook by a user to whom file permissions apply. They do not to root.
    #[cfg(unix)]
    pub fn unprivileged_command(&self, arguments: &str) -> Command {
        const NOBODY: u32 = 65534;

        let owner = self.0.path().metadata().unwrap().uid();
        if owner != 0 && !self.has(".crdbook") {
            return self.command(arguments);
        }

        // The build's own folder may be closed to other users.
        let copy = self.path(".crdbook");
        if !copy.exists() {
            // A file that this process wrote could still be open in another test's child, and
            // then it would not start. So another process writes it.
            Run::of(Command::new("cp").arg(CRDBOOK).arg(&copy), b"").exits(0);
            std::os::unix::fs::chown(self.0.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }

        let mut command = self.program(copy.to_str().unwrap());
        command
            .args(arguments.split_whitespace())
            .uid(NOBODY)
            .gid(NOBODY);
        command
    }

    /// Prepares a run of any program, without the developer's own settings.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        for (variable, _) in std::env::vars_os() {
            if is_personal(&variable.to_string_lossy()) {
                command.env_remove(variable);
            }
        }

        command
            .current_dir(self.0.path())
            .env("GIT_CONFIG_GLOBAL", self.path(".no-config"))
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .env("XDG_CACHE_HOME", self.path(".cache"))
            .env("KUBECONFIG", self.path(".no-config"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), b"")
    }

    /// Runs crdbook, and expects exit status 0.
    /// Runs crdbook where it finds neither kustomize, kubectl nor Helm.
    pub fn run_without_programs(&self, arguments: &str) -> Run {
        Run::of(
            self.command(arguments)
                .env("PATH", self.path(".no-programs")),
            b"",
        )
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Run {
        self.run(arguments).exits(0)
    }

    /// Runs crdbook, and expects exit status 2 with these words.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) -> Run {
        self.run(arguments).exits(2).says(words)
    }

    /// Runs git, and returns its standard output.
    #[track_caller]
    pub fn git(&self, arguments: &str) -> String {
        let mut git = self.program("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
            .args(arguments.split_whitespace());
        Run::of(&mut git, b"").exits(0).stdout
    }

    /// Commits everything and tags it, in a new repository if need be.
    pub fn tag(&self, name: &str) {
        if !self.has(".git") {
            self.git("init --initial-branch=main");
        }
        self.git("add --all");
        self.git("commit --allow-empty --message=release");
        self.git(&format!("tag {name}"));
    }
}

/// Tells whether an environment variable holds a setting for git, a proxy or a terminal.
fn is_personal(variable: &str) -> bool {
    let name = variable.to_uppercase();
    name.starts_with("GIT_")
        || name.ends_with("_PROXY")
        || name.contains("COLOR")
        || name == "COLUMNS"
}
