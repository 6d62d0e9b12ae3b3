//! The addresses of the pages of Go types, on file systems that ignore case.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{GO_FILE, PAGE, Sandbox, assert_has, assert_lacks, with_go};

const FOLDER: &str = "site/types/example.com/operator/api/v1";

fn with_types(first: &str, second: &str) -> Sandbox {
    with_go(
        json!({"a": {"type": "string"}, "b": {"type": "string"}}),
        &format!(
            "type WidgetSpec struct {{\nA {first} 'json:\"a\"'\nB {second} 'json:\"b\"'\n}}\n\
             // In capitals.\ntype URL string\n// In small letters.\ntype Url string"
        ),
    )
}

#[test]
fn names_that_differ_only_in_case_get_two_pages() {
    let sandbox = with_types("Url", "URL");

    sandbox.ok("build");

    assert_has(
        &sandbox.read(&format!("{FOLDER}/URL.html")),
        &["In capitals."],
    );
    assert_has(
        &sandbox.read(&format!("{FOLDER}/Url~2.html")),
        &["In small letters."],
    );
    for file in [PAGE, "site/search/index.js"] {
        assert_has(&sandbox.read(file), &["v1/URL.html", "v1/Url%7E2.html"]);
    }
}

#[test]
fn a_namesake_without_a_page_changes_no_address() {
    let sandbox = with_types("Url", "string");

    sandbox.ok("build");

    assert_has(
        &sandbox.read(&format!("{FOLDER}/Url.html")),
        &["In small letters."],
    );
}

#[test]
fn import_paths_that_differ_only_in_case_get_two_folders() {
    let sandbox = with_types("one.A", "two.B");
    let imports = "import (\none \"example.org/Lib\"\ntwo \"example.org/lib\"\n";
    sandbox.write(GO_FILE, sandbox.read(GO_FILE).replace("import (", imports));

    sandbox.ok("build");

    let pages: BTreeSet<String> = sandbox
        .files("site/types/example.org")
        .into_keys()
        .collect();
    assert_eq!(Vec::from_iter(pages), ["Lib/A.html", "lib~2/B.html"]);
}

#[test]
fn each_release_links_to_its_own_addresses() {
    let sandbox = with_types("Url", "string");
    sandbox.tag("v1.0.0");
    let code = sandbox.read(GO_FILE).replace("B string", "B URL");
    sandbox.write(GO_FILE, code);

    sandbox.ok("build --tags v*");

    let old_page = sandbox.read(&PAGE.replace("site/", "site/releases/v1.0.0/"));
    assert_has(&old_page, &["v1/Url.html"]);
    assert_lacks(&sandbox.read(PAGE), &["v1/Url.html"]);
}
