//! Assertions on one version of a kind, made in all of its outputs at once.

use std::collections::BTreeSet;

use super::{Page, Sandbox, assert_has, assert_lacks, captures, read};

/// The docs are one version of a kind in all three outputs.
pub struct Docs {
    pub html: Page,
    pub github: Page,
    pub portable: Page,
}

impl Docs {
    /// Builds `crds/`, and reads the version that `folder` names as `GROUP/Kind/VERSION`.
    #[track_caller]
    pub fn of(sandbox: &Sandbox, folder: &str) -> Self {
        let [group, kind, version] = folder.split('/').collect::<Vec<_>>()[..] else {
            panic!("{folder} names no version");
        };
        let api_version = format!("{group}/{version}");

        sandbox.ok("build crds");
        let html = sandbox.read(&format!("site/{folder}/index.html"));
        let github = sandbox.ok("markdown crds -o - --flavor github").stdout;
        let portable = sandbox.ok("markdown crds -o - --flavor portable").stdout;

        Self {
            html: Page::from_html(&html),
            github: Page::from_markdown(&github, &api_version, kind),
            portable: Page::from_markdown(&portable, &api_version, kind),
        }
    }

    /// Builds a case and reads a kind of its first group, in v1.
    #[track_caller]
    pub fn case(name: &str, kind: &str) -> Self {
        let sandbox = Sandbox::case(&format!("{name}.yaml"));
        let text = read(&format!("tests/cases/{name}.yaml"));
        let group = &captures(r"(?m)^  group: (\S+)", &text)[0];
        Self::of(&sandbox, &format!("{group}/{kind}/v1"))
    }

    pub fn all(&self) -> [&Page; 3] {
        [&self.html, &self.github, &self.portable]
    }

    /// Asserts that the field's row holds each part.
    #[track_caller]
    pub fn shows(&self, path: &str, parts: &[&str]) -> &Self {
        for page in self.all() {
            assert_has(&page.row(path).text, parts);
        }
        self
    }

    /// Asserts that the field's row holds none of the parts.
    #[track_caller]
    pub fn hides(&self, path: &str, parts: &[&str]) -> &Self {
        for page in self.all() {
            assert_lacks(&page.row(path).text, parts);
        }
        self
    }

    /// Asserts that this is the whole text of the field's row.
    #[track_caller]
    pub fn reads(&self, path: &str, text: &str) -> &Self {
        for page in self.all() {
            let row = page.row(path);
            assert_eq!(row.text, text, "in {}", row.html);
        }
        self
    }

    /// Asserts that what is said of the kind itself holds each part.
    #[track_caller]
    pub fn about(&self, parts: &[&str]) -> &Self {
        for page in self.all() {
            assert_has(&page.about, parts);
        }
        self
    }

    /// Asserts that exactly these fields lie below `parent`.
    #[track_caller]
    pub fn lists(&self, parent: &str, paths: &[&str]) -> &Self {
        let expected: BTreeSet<&str> = paths.iter().copied().collect();
        for page in self.all() {
            assert_eq!(page.paths_below(parent), expected, "below {parent:?}");
        }
        self
    }
}
