//! The addresses of the pages of Go types, on file systems that ignore case.

use std::collections::BTreeSet;

use crdbook_testing::output::{captures, texts_at};
use crdbook_testing::{GO_FILE, go_file};
use serde_json::json;

use super::{PAGE, files_of, site_of, text_at};
use crate::site::Site;
use crate::test_project::TestProject;

const FOLDER: &str = "types/example.com/operator/api/v1";

fn declarations(first: &str, second: &str) -> String {
    format!(
        "type WidgetSpec struct {{\nA {first} 'json:\"a\"'\nB {second} 'json:\"b\"'\n}}\n\
         // In capitals.\ntype URL string\n// In small letters.\ntype Url string"
    )
}

fn project_with(declarations: &str) -> TestProject {
    TestProject::with_go(
        json!({"a": {"type": "string"}, "b": {"type": "string"}}),
        declarations,
    )
}

/// Returns what the page of a type in [`FOLDER`] says about it.
fn about(site: &Site, file: &str) -> Vec<String> {
    texts_at(&text_at(site, &format!("{FOLDER}/{file}")), ".about")
}

#[test]
fn names_that_differ_only_in_case_get_two_pages() {
    let site = site_of(&project_with(&declarations("Url", "URL")));

    assert_eq!(about(&site, "URL.html"), ["In capitals."]);
    assert_eq!(about(&site, "Url~2.html"), ["In small letters."]);
    for file in [PAGE, "search/index.js"] {
        let linked = BTreeSet::from_iter(captures(r"v1/(U[\w%~]+\.html)", &text_at(&site, file)));
        assert_eq!(
            Vec::from_iter(linked),
            ["URL.html", "Url%7E2.html"],
            "in {file}"
        );
    }
}

#[test]
fn a_namesake_without_a_page_changes_no_address() {
    let site = site_of(&project_with(&declarations("Url", "string")));

    assert_eq!(about(&site, "Url.html"), ["In small letters."]);
}

#[test]
fn import_paths_that_differ_only_in_case_get_two_folders() {
    let imports = "import (\none \"example.org/Lib\"\ntwo \"example.org/lib\"\n";
    let code = go_file(&declarations("one.A", "two.B")).replace("import (", imports);
    let project = project_with("");
    project.write(GO_FILE, &code);

    let files = files_of(&site_of(&project));

    let pages = files
        .keys()
        .filter_map(|path| path.strip_prefix("types/example.org/"));
    assert_eq!(Vec::from_iter(pages), ["Lib/A.html", "lib~2/B.html"]);
}
