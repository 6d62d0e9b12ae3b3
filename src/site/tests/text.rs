//! The `text-` cases in the files of a site that are not a kind's page.

use crdbook_testing::output::captures;
use insta::assert_snapshot;

use super::{files_of, site_of, text_at};
use crate::test_project::TestProject;

#[test]
fn text_beyond_ascii_is_intact_in_the_search_index() {
    let site = site_of(&TestProject::case("text-non-ascii"));

    assert_snapshot!(text_at(&site, "search/entries-0.js"), @r#"
    crdbookShard("entries-0", [["arabic","نص التحية",[["spec.arabic",[0],[]]]],
    ["emoji","Shown to 👩‍🔧 staff.",[["spec.emoji",[0],[]]]],
    ["escaped","café 🚀",[["spec.escaped",[0],[]]]],
    ["japanese","この項目は挨拶の文面を指定します。",[["spec.japanese",[0],[]]]],
    ["latin","Größe in µm — “rounded”, ≤ 5 °C.",[["spec.latin",[0],[]]]],
    ["spec","",[["spec",[0],[]]]]]);
    "#);
}

#[test]
fn a_page_declares_its_encoding() {
    let site = site_of(&TestProject::case("text-non-ascii"));

    let encodings = captures(r#"<meta charset="([^"]*)">"#, &text_at(&site, "index.html"));

    assert_eq!(encodings, ["utf-8"]);
}

#[test]
fn html_is_escaped_on_every_page_and_in_the_search_index() {
    let live_html = r#"(<script>document|<img src="logo|<b>hello|<!-- is)"#;

    let files = files_of(&site_of(&TestProject::case("text-raw-html")));

    for (name, bytes) in files {
        if name.ends_with(".html") || name.starts_with("search/") {
            let text = String::from_utf8(bytes).unwrap();
            assert_eq!(captures(live_html, &text), [""; 0], "in {name}");
        }
    }
}
