//! An empty folder in which to run crdbook.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

use super::{assert_has, project, yaml};

pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With this definition in `crds/widget.yaml`.
    pub fn with(crd: &Value) -> Self {
        let sandbox = Self::new();
        sandbox.crd(crd);
        sandbox
    }

    /// With a copy of a file or folder of the project in `crds/`.
    pub fn with_copy(path: &str) -> Self {
        let sandbox = Self::new();
        sandbox.copy_in(path, "crds");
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

    pub fn case(name: &str) -> Self {
        Self::with_copy(&format!("tests/cases/{name}"))
    }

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
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.path(folder))
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_crdbook"));
        command.args(arguments.split_whitespace());
        command
    }

    /// Like `command`, for a user to whom file permissions apply. They do not to root.
    #[cfg(unix)]
    pub fn unprivileged_command(&self, arguments: &str) -> Command {
        use std::os::unix::fs::MetadataExt;
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65534;

        let owner = self.0.path().metadata().unwrap().uid();
        if owner != 0 && !self.has(".crdbook") {
            return self.command(arguments);
        }

        // The build's own folder may be closed to other users.
        let copy = self.path(".crdbook");
        if !copy.exists() {
            // A file that this process wrote could still be open in another test's child, and not start.
            let copied = Command::new("cp")
                .arg(env!("CARGO_BIN_EXE_crdbook"))
                .arg(&copy)
                .status()
                .unwrap();
            assert!(copied.success());
            std::os::unix::fs::chown(self.0.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let mut command = self.program(copy.to_str().unwrap());
        command
            .args(arguments.split_whitespace())
            .uid(NOBODY)
            .gid(NOBODY);
        command
    }

    /// Without the developer's own settings for git, proxies and terminals.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        let is_personal = |name: &str| {
            name.starts_with("GIT_")
                || name.ends_with("_PROXY")
                || name.contains("COLOR")
                || name == "COLUMNS"
        };
        for (name, _) in std::env::vars_os()
            .filter(|(name, _)| is_personal(&name.to_string_lossy().to_uppercase()))
        {
            command.env_remove(name);
        }
        command
            .current_dir(self.0.path())
            .env("GIT_CONFIG_GLOBAL", self.path(".no-config"))
            .env("GIT_CONFIG_NOSYSTEM", "1");
        command.env("KUBECONFIG", self.path(".no-config"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), b"")
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Run {
        self.run(arguments).exits(0)
    }

    /// Expects exit status 2, with these words.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) -> Run {
        self.run(arguments).exits(2).says(words)
    }

    #[track_caller]
    pub fn git(&self, arguments: &str) -> String {
        let mut git = self.program("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"])
            .args(arguments.split_whitespace());
        Run::of(&mut git, b"").exits(0).stdout
    }

    /// Commits everything, in a new repository if need be.
    pub fn tag(&self, name: &str) {
        if !self.has(".git") {
            self.git("init --initial-branch=main");
        }
        self.git("add --all");
        self.git("commit --allow-empty --message=release");
        self.git(&format!("tag {name}"));
    }
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .build()
        .flatten()
        .filter(|entry| entry.path().is_file());
    let name = |path: &Path| {
        path.strip_prefix(folder)
            .unwrap()
            .display()
            .to_string()
            .replace('\\', "/")
    };
    walk.map(|entry| (name(entry.path()), std::fs::read(entry.path()).unwrap()))
        .collect()
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// On standard error.
    #[track_caller]
    pub fn says(self, words: &[&str]) -> Self {
        assert_has(&self.stderr.replace('\\', "/"), words);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &[&str]) -> Self {
        assert_has(&self.stdout, words);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("no JSON in:\n{}\n{}", self.stdout, self.stderr))
    }
}
