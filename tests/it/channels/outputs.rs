//! What the pages and the commands say of a channel.

use serde_json::{Value, json};

use super::{CONFIG, built, preview, standard, with_a_channel};
use crate::support::{
    Docs, PAGE, Page, assert_has, assert_lacks, assert_links_resolve, printed_entries, spec_schema,
    texts_at, with_go, yaml,
};

#[test]
fn every_output_marks_what_only_the_channel_has() {
    let sandbox = with_a_channel();
    sandbox.write("crdbook.yaml", "channels: {preview: preview}");

    Docs::of(&sandbox, "example.com/Widget/v1")
        .shows("spec.retry", &["preview"])
        .shows(
            "spec.mode",
            &[
                r#"Allowed "Fast" "#,
                "at most 8 characters (not in preview)",
            ],
        )
        .shows("spec.mode", &[r#"Also allowed "Wild" (preview only)"#])
        .shows("spec.mode", &["at most 9 characters (preview only)"])
        .shows("spec", &["name a mode has(self.mode) (preview only)"])
        .hides("spec.mode", &["required"]);
}

#[test]
fn a_kind_that_only_the_channel_has_is_marked_on_its_page_and_in_lists() {
    let sandbox = built(with_a_channel());

    assert_has(
        &sandbox.read("site/example.com/Gadget/v1/index.html"),
        &["This kind is only in the preview channel."],
    );
    assert_eq!(
        texts_at(&sandbox.read("site/index.html"), ".sidebar [data-channels]"),
        ["Gadget preview"]
    );
    sandbox
        .ok("markdown -o -")
        .prints(&["[v1](#gadget-v1) (preview only)"]);
    assert_links_resolve(&sandbox);
}

#[test]
fn a_higher_version_in_a_channel_does_not_become_the_default() {
    let sandbox = with_a_channel();
    let mut crd = preview();
    crd["spec"]["versions"][0]["name"] = json!("v2");
    sandbox.write("preview/widget.yaml", yaml(&crd));
    let sandbox = built(sandbox);

    assert_has(
        &sandbox.read("site/example.com/Widget/index.html"),
        &["v1/"],
    );
    let page = sandbox.read("site/example.com/Widget/v2/index.html");
    assert_has(&page, &["This version is only in the preview channel."]);
    assert_eq!(texts_at(&page, ".versions a"), ["v2 preview", "v1 storage"]);
}

#[test]
fn a_version_that_only_a_channel_serves_is_that_channels() {
    let sandbox = with_a_channel();
    let mut crd = standard();
    crd["spec"]["versions"][0]["served"] = json!(false);
    sandbox.crd(&crd);

    let page = built(sandbox).read(PAGE);

    assert_has(&page, &["is only in the preview channel"]);
    assert_lacks(&page, &["Not served"]);
}

#[test]
fn among_several_channels_each_thing_names_those_that_have_it() {
    let sandbox = with_a_channel();
    let mut crd = preview();
    spec_schema(&mut crd)["properties"]["retry"]["properties"]["delay"] = json!({"type": "string"});
    spec_schema(&mut crd)["properties"]["retry"]["maxProperties"] = json!(1);
    sandbox.write("dev.yaml", yaml(&crd));

    sandbox.ok("build --channel preview=preview --channel dev=dev.yaml");

    let page = Page::from_html(&sandbox.read(PAGE));
    assert_has(
        &page.row("spec.retry").text,
        &["dev preview", "at most 1 key (dev only)"],
    );
    assert_eq!(page.row("spec.retry.delay").text, "delay string dev");
    assert_eq!(
        page.row("spec.retry.attempts").text,
        "attempts integer dev preview"
    );
    assert_has(&page.row("spec.mode").text, &["(dev and preview only)"]);
}

#[test]
fn explain_names_the_channel_at_a_field_and_below_it() {
    let sandbox = with_a_channel();

    sandbox
        .ok("explain widget.spec")
        .prints(&["[preview only]"]);
    sandbox
        .ok("explain widget.spec.mode")
        .prints(&[r#"also allowed: "Wild" (preview only)"#]);
    sandbox
        .ok("explain widget --recursive")
        .prints(&["-preview only-"]);
    sandbox
        .ok("explain widget.spec.retry.attempts")
        .prints(&["This field is only in the preview channel"]);
    sandbox
        .ok("explain gadget")
        .prints(&["This kind is only in the preview channel"]);
}

#[test]
fn examples_are_for_the_main_set_where_that_has_the_kind() {
    let sandbox = built(with_a_channel());

    sandbox
        .ok("example widget --full")
        .never_mentions(&["retry"]);
    sandbox.ok("example gadget").prints(&["kind: Gadget"]);
    assert_lacks(
        &sandbox.read("site/example.com/Widget/v1/example.yaml"),
        &["retry"],
    );
}

#[test]
fn each_set_has_its_own_json_schemas() {
    let sandbox = built(with_a_channel());
    let schemas_of = |folder: &str| sandbox.files(&format!("site/{folder}schemas/example.com"));

    let (main, channel) = (schemas_of(""), schemas_of("channels/preview/"));

    assert_eq!(Vec::from_iter(main.keys()), ["widget_v1.json"]);
    assert_eq!(
        Vec::from_iter(channel.keys()),
        ["gadget_v1.json", "widget_v1.json"]
    );
    assert_lacks(
        &String::from_utf8_lossy(&main["widget_v1.json"]),
        &["retry", "Wild"],
    );
    assert_has(
        &String::from_utf8_lossy(&channel["widget_v1.json"]),
        &["retry", "Wild"],
    );
}

#[test]
fn a_manifest_must_be_valid_in_one_of_the_sets() {
    let sandbox = with_a_channel();
    let write_spec = |spec: Value| {
        let metadata = json!({"name": "a"});
        let manifest = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": metadata, "spec": spec});
        sandbox.write("widget.yaml", yaml(&manifest));
    };

    write_spec(json!({"mode": "Wild", "retry": {}}));
    sandbox.ok("validate widget.yaml");
    sandbox.run("validate widget.yaml -f crds").exits(1);

    write_spec(json!({"mode": "Wild"}));
    sandbox.run("validate widget.yaml").exits(1);

    write_spec(json!({"mode": "Wild", "retry": {"atempts": 1}}));
    let run = sandbox.run("validate widget.yaml").exits(1);
    run.prints(&["attempts"]).never_mentions(&["Wild"]);

    write_spec(json!({"mode": "Fast", "retry": {"attempts": "two"}}));
    let run = sandbox.run("validate widget.yaml").exits(1);
    run.prints(&["must be of type integer", "judged by the preview channel"]);
}

#[test]
fn kinds_and_hide_apply_to_what_a_channel_has() {
    let sandbox = with_a_channel();
    let config = format!("{CONFIG}excludeKinds: Gadget\nhide: spec.retry\n");
    sandbox.write("crdbook.yaml", config);

    let run = sandbox.ok("markdown -o -");

    run.never_mentions(&["Gadget", "attempts", "matches no"]);
}

const GO_TYPES: &str = r#"
type WidgetSpec struct {
    Mode Mode 'json:"mode"'
    Retry Retry 'json:"retry"'
}
type Retry struct {
    Attempts int 'json:"attempts"'
}
type Mode string
const (
    // Fast hurries.
    Fast Mode = "Fast"
    // Wild may do anything.
    Wild Mode = "Wild"
)
"#;

#[test]
fn a_table_or_a_go_type_that_only_a_channel_leads_to_says_so() {
    let sandbox = with_go(json!({}), GO_TYPES);
    sandbox.crd(&standard());
    sandbox.write("preview/widget.yaml", yaml(&preview()));
    let arguments = "crds --go api --channel preview=preview";

    let by_paths = printed_entries(&sandbox, &format!("{arguments} --layout paths"));
    let by_types = printed_entries(&sandbox, &format!("{arguments} --layout types"));
    sandbox.ok(&format!("build {arguments}"));

    assert!(
        by_paths
            .text_under("Widget v1: spec.retry")
            .starts_with("preview only")
    );
    assert!(by_types.text_under("Retry").starts_with("preview only"));
    assert!(
        !by_types
            .text_under("WidgetSpec")
            .starts_with("preview only")
    );
    assert_has(
        &by_types.text_under("Mode"),
        &["(preview only) Wild may do anything."],
    );

    let pages = sandbox.files("site/types");
    let (_, retry) = pages
        .iter()
        .find(|(path, _)| path.ends_with("/Retry.html"))
        .unwrap();
    assert_eq!(
        texts_at(&String::from_utf8_lossy(retry), "h1"),
        ["Retry preview"]
    );
}
