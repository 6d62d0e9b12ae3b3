//! A temporary folder for a project's files, and plain text for what is read from it.

use std::path::{MAIN_SEPARATOR, PathBuf};

use crdbook_testing::{catalog_of, files_in, messages, project, yaml};
use serde_json::Value;

use crdbook_analysis::lint::{self, Finding};
use crdbook_core::diagnostic::{Diagnostic, Failure};
use crdbook_core::model::Samples;
use crdbook_project::config::{self, Config};
use crdbook_project::load::{LoadedSources, Loader};
use crdbook_project::samples::SampleReader;
use crdbook_project::source::{Source, real_path};

/// Tests share one process, so they name this folder by its full path and never enter it.
pub struct Folder(tempfile::TempDir);

/// What came of checking a file's manifests.
#[derive(Debug, PartialEq)]
pub struct Checked {
    /// How many were readable, and not of another group.
    pub manifests: usize,
    pub findings: String,
}

impl Checked {
    pub const NOTHING: Self = Self {
        manifests: 0,
        findings: String::new(),
    };
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Returns a folder with this definition in `crds/widget.yaml`.
    pub fn with(crd: &Value) -> Self {
        Self::with_file("crds/widget.yaml", yaml(crd))
    }

    pub fn with_file(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    /// Returns a folder with a copy of a file or folder of `tests/cases/`.
    pub fn case(name: &str) -> Self {
        let source = project(&format!("tests/cases/{name}"));
        if source.is_file() {
            return Self::with_file(name, std::fs::read(source).unwrap());
        }

        let folder = Self::new();
        for (name, bytes) in files_in(&source) {
            folder.write(&name, bytes);
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Writes `crdbook.yaml`, and reads it.
    pub fn config(&self, text: &str) -> Result<Config, Diagnostic> {
        self.write(config::FILE_NAME, text);
        config::read(Some(&self.path(config::FILE_NAME)))
    }

    /// Loads the whole folder with the default settings.
    pub fn load(&self) -> Result<LoadedSources, Failure> {
        self.load_source("", &Config::in_folder(self.0.path()))
    }

    pub fn load_source(&self, name: &str, config: &Config) -> Result<LoadedSources, Failure> {
        Loader::default().load(&[Source::Path(self.path(name))], config)
    }

    /// Loads the whole folder, which must work, and returns the warnings.
    #[track_caller]
    pub fn warnings(&self) -> String {
        self.messages(&self.load().unwrap().warnings)
    }

    /// Loads the whole folder, which must fail, and returns the errors.
    #[track_caller]
    pub fn errors(&self) -> String {
        let Failure(errors) = self.load().err().expect("the load fails");
        self.messages(&errors)
    }

    /// Loads the whole folder, and returns the findings of `lint` with the default settings.
    #[track_caller]
    pub fn lint(&self) -> String {
        let catalog = self.load().unwrap().catalog;
        let settings = lint::Settings::default();
        self.findings(&lint::findings(
            &catalog,
            &catalog,
            &Samples::default(),
            &settings,
            lint::Server::Usual,
        ))
    }

    /// Checks the manifests in a file that was found in the folder, and not named.
    pub fn check(&self, name: &str, crd: &Value) -> Checked {
        let catalog = catalog_of(&crd.to_string());
        let config = Config::in_folder(self.0.path());
        let samples = SampleReader::new(&config).of_file(&self.path(name));

        let readable = samples.readable.iter();
        let own = readable.filter(|sample| !lint::is_foreign(&catalog, sample));
        Checked {
            manifests: own.count(),
            findings: self.findings(&lint::findings_in_samples(&catalog, &samples)),
        }
    }

    pub fn messages(&self, diagnostics: &[Diagnostic]) -> String {
        self.without_own_path(&messages(diagnostics))
    }

    fn findings(&self, findings: &[Finding]) -> String {
        let blocks: String = findings.iter().map(block_of).collect();
        self.without_own_path(&blocks)
    }

    /// An included file is named by its real path, which differs where the folder is behind a link.
    fn without_own_path(&self, text: &str) -> String {
        let mut text = text.replace(MAIN_SEPARATOR, "/");
        for own in [&real_path::of(self.0.path()).unwrap(), self.0.path()] {
            let prefix = format!("{}/", own.display()).replace(MAIN_SEPARATOR, "/");
            text = text.replace(&prefix, "");
        }
        text
    }
}

fn block_of(finding: &Finding) -> String {
    let place = format!("{}:{}:{}", finding.file, finding.line, finding.column);
    let label = format!("{}[{}]", finding.level.name(), finding.rule);
    format!(
        "{label}: {}\n  --> {place}\n  help: {}\n",
        finding.message, finding.help
    )
}
