//! The addresses of the pages of Go types, from one tag to the next.

use serde_json::json;

use crate::support::{GO_FILE, PAGE, assert_has, assert_lacks, with_go};

#[test]
fn each_release_links_to_its_own_addresses() {
    let sandbox = with_go(
        json!({"a": {"type": "string"}, "b": {"type": "string"}}),
        r#"type WidgetSpec struct { A Url 'json:"a"'; B string 'json:"b"' }
        type URL string
        type Url string"#,
    );
    sandbox.tag("v1.0.0");
    let code = sandbox.read(GO_FILE).replace("B string", "B URL");
    sandbox.write(GO_FILE, code);

    sandbox.ok("build --tags v*");

    let old_page = sandbox.read(&PAGE.replace("site/", "site/releases/v1.0.0/"));
    assert_has(&old_page, &["v1/Url.html"]);
    assert_lacks(&sandbox.read(PAGE), &["v1/Url.html"]);
}
