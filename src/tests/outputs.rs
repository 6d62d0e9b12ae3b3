//! One version of a kind, rendered as a page and in both flavours of api.md, and read back.

use crdbook_testing::output::{Page, captures, select};
use crdbook_testing::read;
use scraper::Html;

use crate::reference::tests::markdown_of;
use crate::site::tests::{site_of, text_at};
use crate::test_project::TestProject;

pub struct Outputs {
    pub html: Page,
    pub github: Page,
    pub portable: Page,
}

impl Outputs {
    /// Reads the version v1 of a kind.
    pub fn of(project: &TestProject, group: &str, kind: &str) -> Self {
        let api_version = format!("{group}/v1");
        let html = text_at(&site_of(project), &format!("{group}/{kind}/v1/index.html"));
        let github = markdown_of(project, "flavor: github");
        let portable = markdown_of(project, "flavor: portable");

        Self {
            html: Page::from_html(&html),
            github: Page::from_markdown(&github, &api_version, kind),
            portable: Page::from_markdown(&portable, &api_version, kind),
        }
    }

    /// Reads a kind of the first group of a case.
    pub fn case(name: &str, kind: &str) -> Self {
        let text = read(&format!("tests/cases/{name}.yaml"));
        let group = &captures(r"(?m)^  group: (\S+)", &text)[0];
        Self::of(&TestProject::case(name), group, kind)
    }

    /// Writes what is said of the kind itself.
    pub fn about(&self) -> String {
        self.compared(|page| page.about.clone())
    }

    /// Writes the whole text of a field's row.
    pub fn row(&self, path: &str) -> String {
        self.compared(|page| page.row(path).text.clone())
    }

    /// Lists the rest of each path that starts with `parent`. All outputs must have the same.
    #[track_caller]
    pub fn paths_below(&self, parent: &str) -> Vec<&str> {
        let paths = self.html.paths_below(parent);
        assert_eq!(self.github.paths_below(parent), paths);
        assert_eq!(self.portable.paths_below(parent), paths);
        Vec::from_iter(paths)
    }

    /// Writes a line for each field below `spec`, with its path and the whole text of its row.
    #[track_caller]
    pub fn spec(&self) -> String {
        let paths = self.paths_below("spec.").into_iter();
        let lines = paths.map(|path| format!("{path}: {}\n", self.row(&format!("spec.{path}"))));
        lines.collect()
    }

    /// Asserts the text of each element that the selector finds in the field's row.
    ///
    /// The portable flavour is left out, since it has no structure to look at.
    #[track_caller]
    pub fn marks(&self, path: &str, selector: &str, texts: &[&str]) {
        for page in [&self.html, &self.github] {
            let html = &page.row(path).html;
            let row = Html::parse_fragment(&html.replace("<br>", "\n"));
            let found: Vec<String> = select(row.root_element(), selector)
                .iter()
                .map(|element| element.text().collect())
                .collect();
            assert_eq!(found, texts, "in {html}");
        }
    }

    /// Writes the page's text, and below it that of each flavour which reads otherwise.
    fn compared(&self, text_in: impl Fn(&Page) -> String) -> String {
        let html = text_in(&self.html);
        let github = text_in(&self.github);
        let portable = text_in(&self.portable);

        let mut lines = vec![html.clone()];
        if github == portable && github != html {
            lines.push(format!("  api.md: {github}"));
        } else {
            for (flavour, text) in [("github", github), ("portable", portable)] {
                if text != html {
                    lines.push(format!("  {flavour}: {text}"));
                }
            }
        }
        lines.join("\n")
    }
}
