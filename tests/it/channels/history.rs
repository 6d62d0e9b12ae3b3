//! When something came to a channel, and when it graduated.

use serde_json::json;

use super::{CONFIG, built, preview, standard};
use crate::support::{
    PAGE, Page, Sandbox, assert_has, assert_links_resolve, gadget, spec_schema, texts_at, yaml,
};

/// The channel appears in v1.1.0 with `retry` and Gadget, which both graduate in v1.3.0.
fn with_graduations() -> Sandbox {
    let sandbox = Sandbox::with(&standard());
    sandbox.write("crdbook.yaml", format!("{CONFIG}releases: {{tags: 'v*'}}"));
    sandbox.tag("v1.0.0");

    sandbox.write("preview/widget.yaml", yaml(&preview()));
    sandbox.write("preview/gadget.yaml", yaml(&gadget()));
    sandbox.tag("v1.1.0");
    sandbox.tag("v1.2.0");

    sandbox.crd(&preview());
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));
    sandbox.tag("v1.3.0");
    sandbox
}

#[test]
fn with_tags_a_field_says_when_it_came_to_a_channel_and_when_it_graduated() {
    let sandbox = built(with_graduations());

    let then = sandbox.read("site/releases/v1.2.0/example.com/Widget/v1/index.html");
    assert_has(
        &Page::from_html(&then).row("spec.retry").text,
        &["preview since v1.1.0"],
    );
    assert_has(
        &Page::from_html(&sandbox.read(PAGE)).row("spec.retry").text,
        &["graduated in v1.3.0 was preview from v1.1.0"],
    );
    let gadget = sandbox.read("site/example.com/Gadget/v1/index.html");
    assert_has(
        &texts_at(&gadget, ".title")[0],
        &["graduated in v1.3.0 was preview from v1.1.0"],
    );
    assert_links_resolve(&sandbox);
}

#[test]
fn a_field_that_came_to_every_set_at_once_did_not_graduate() {
    let sandbox = with_graduations();
    let mut crd = preview();
    spec_schema(&mut crd)["properties"]["size"] = json!({"type": "integer"});
    sandbox.crd(&crd);
    sandbox.write("preview/widget.yaml", yaml(&crd));
    sandbox.tag("v1.4.0");

    let page = Page::from_html(&built(sandbox).read(PAGE));

    assert_eq!(page.row("spec.size").text, "size integer since v1.4.0");
}

#[test]
fn a_field_that_is_new_in_a_channel_alone_is_unreleased() {
    let sandbox = with_graduations();
    let mut crd = preview();
    spec_schema(&mut crd)["properties"]["size"] = json!({"type": "integer"});
    sandbox.write("preview/widget.yaml", yaml(&crd));

    let page = Page::from_html(&built(sandbox).read(PAGE));

    assert_eq!(
        page.row("spec.size").text,
        "size integer preview unreleased"
    );
}

#[test]
fn each_channel_has_a_changes_page_of_its_own() {
    let sandbox = built(with_graduations());
    let releases_on = |page: &str| texts_at(&sandbox.read(page), ".release:has(li) h2");

    assert_eq!(releases_on("site/changes/index.html"), ["v1.3.0"]);
    assert_eq!(
        releases_on("site/channels/preview/changes/index.html"),
        ["v1.1.0"]
    );
}

#[test]
fn a_field_of_a_channel_is_no_older_than_its_api_version() {
    let sandbox = with_graduations();
    let mut crd = preview();
    crd["spec"]["versions"][0]["name"] = json!("v2");
    sandbox.write("preview/widget.yaml", yaml(&crd));
    sandbox.tag("v1.4.0");

    let html = built(sandbox).read("site/example.com/Widget/v2/index.html");

    let page = Page::from_html(&html);
    assert_has(&page.row("spec.retry").text, &["in v2 since v1.4.0"]);
}
