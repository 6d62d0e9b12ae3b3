//! A project in a temporary folder, for the unit tests that render one.

use crdbook_project::config;
use crdbook_project::project::Project;
use crdbook_testing::{GO_FILE, go_file, read, widget, yaml};
use serde_json::Value;
use tempfile::TempDir;

pub struct TestProject(TempDir);

impl TestProject {
    /// Returns a project that has nothing but this config.
    pub fn new(config: &str) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.configure(config);
        project
    }

    /// Returns a project with this definition in `crds/widget.yaml`.
    pub fn with(crd: &Value) -> Self {
        let project = Self::new("sources: crds");
        project.crd(crd);
        project
    }

    /// Returns a project with a copy of `tests/cases/NAME.yaml` in `crds/case.yaml`.
    pub fn case(name: &str) -> Self {
        let project = Self::new("sources: crds");
        project.write("crds/case.yaml", &read(&format!("tests/cases/{name}.yaml")));
        project
    }

    /// Returns a project whose Widget has these fields in `spec`, and these Go types.
    pub fn with_go(fields: Value, declarations: &str) -> Self {
        let project = Self::new("sources: crds\ngo: {sources: api}");
        project.crd(&widget(fields));
        project.write("go.mod", "module example.com/operator\n");
        project.write(GO_FILE, &go_file(declarations));
        project
    }

    /// Replaces the whole config.
    pub fn configure(&self, config: &str) {
        self.write(config::FILE_NAME, config);
    }

    /// Writes this definition to `crds/widget.yaml`.
    pub fn crd(&self, crd: &Value) {
        self.write("crds/widget.yaml", &yaml(crd));
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    pub fn open(&self) -> Project {
        let config = config::read(Some(&self.0.path().join(config::FILE_NAME))).unwrap();
        Project::new(config, &[]).unwrap()
    }
}
