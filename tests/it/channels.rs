//! Further sets of CRDs, laid over the main one.

use serde_json::{Value, json};

use crate::support::{
    Docs, PAGE, Page, Reference, Sandbox, assert_has, assert_lacks, assert_links_resolve, gadget,
    object, spec_schema, texts_at, widget, with_go, yaml,
};

const CONFIG: &str = "sources: crds\nchannels: {preview: preview}\n";

fn standard() -> Value {
    widget(json!({"mode": {"type": "string", "enum": ["Fast"], "maxLength": 8}}))
}

/// It has a further field, enum value and rule, and another bound.
fn preview() -> Value {
    let mut crd = widget(json!({
        "mode": {"type": "string", "enum": ["Fast", "Wild"], "maxLength": 9},
        "retry": object(json!({"attempts": {"type": "integer"}})),
    }));
    let spec = spec_schema(&mut crd);
    spec["required"] = json!(["retry"]);
    spec["x-kubernetes-validations"] =
        json!([{"rule": "has(self.mode)", "message": "name a mode"}]);
    crd
}

fn with_a_channel() -> Sandbox {
    let sandbox = Sandbox::with(&standard());
    sandbox.write("preview/widget.yaml", yaml(&preview()));
    sandbox.write("preview/gadget.yaml", yaml(&gadget()));
    sandbox.write("crdbook.yaml", CONFIG);
    sandbox
}

fn built(sandbox: Sandbox) -> Sandbox {
    sandbox.ok("build");
    sandbox
}

#[test]
fn every_output_marks_what_only_the_channel_has() {
    let sandbox = with_a_channel();
    sandbox.write("crdbook.yaml", "channels: {preview: preview}");

    Docs::of(&sandbox, "example.com/Widget/v1")
        .shows("spec.retry", &["preview"])
        .hides("spec.retry.attempts", &["preview"])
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
    assert_eq!(page.row("spec.retry.attempts").text, "attempts integer");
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

/// Each set has a file of its own in the one folder.
fn with_files_side_by_side() -> Sandbox {
    let sandbox = Sandbox::with_file("crds/widgets-Default.crd.yaml", yaml(&standard()));
    sandbox.write("crds/widgets-Beta.crd.yaml", yaml(&preview()));
    sandbox.write("crds/gadgets-Beta.crd.yaml", yaml(&gadget()));
    sandbox
}

#[test]
fn a_channel_may_lie_among_the_files_of_the_main_set() {
    let run =
        with_files_side_by_side().ok("markdown crds --channel Beta=crds/*-Beta.crd.yaml -o -");

    run.prints(&["**Beta only**", "[v1](#gadget-v1) (Beta only)"])
        .never_mentions(&["defined differently"]);
}

#[test]
fn a_channel_may_lie_in_a_folder_of_the_main_set() {
    let sandbox = Sandbox::with(&standard());
    sandbox.write("crds/alpha/widget.yaml", yaml(&preview()));
    sandbox.write("crds/other/alpha/gadget.yaml", yaml(&gadget()));

    let run = sandbox.ok("markdown crds --channel alpha=crds/alpha -o -");

    run.prints(&["**alpha only**", "[Gadget]"])
        .never_mentions(&["defined differently"]);
}

#[test]
fn init_proposes_a_folder_beside_the_standard_one() {
    let sandbox = Sandbox::with_file("crd/standard/widget.yaml", yaml(&standard()));
    sandbox.write("crd/experimental/widget.yaml", yaml(&preview()));
    sandbox.write("crd/experimental/gadget.yaml", yaml(&gadget()));

    sandbox
        .ok("init")
        .says(&["channel experimental in crd/experimental"]);

    assert_has(
        &sandbox.read("crdbook.yaml"),
        &["sources:\n- crd/standard\n"],
    );
    sandbox
        .ok("markdown -o -")
        .prints(&["**experimental only**"]);
}

#[test]
fn init_proposes_files_beside_the_default_ones() {
    let sandbox = with_files_side_by_side();

    sandbox
        .ok("init")
        .says(&["channel Beta in crds/*-Beta.crd.yaml"]);

    sandbox.ok("markdown -o -").prints(&["**Beta only**"]);
}

#[test]
fn init_takes_copies_with_other_names_for_no_channels() {
    let sandbox = Sandbox::with_file("crd/old/widget.yaml", yaml(&standard()));
    sandbox.write("crd/new/widget.yaml", yaml(&preview()));

    sandbox.ok("init").never_mentions(&["channel"]);
}

#[test]
fn a_bad_channel_gets_an_error_that_names_it() {
    let sandbox = with_a_channel();

    sandbox.refuses("build --channel preview", &["--channel takes NAME=SOURCE"]);
    sandbox.refuses(
        "build --channel ../up=preview",
        &["not a valid channel name"],
    );
    sandbox.refuses(
        "build --channel beta=missing",
        &["in the beta channel", "missing"],
    );

    sandbox.write("crdbook.yaml", "title: A\nchannels:\n  a b: preview\n");
    sandbox.refuses("build", &["crdbook.yaml:3", "is no channel name"]);
}

#[test]
fn no_output_replaces_a_file_of_a_channel() {
    let sandbox = with_a_channel();

    sandbox.run("markdown -o preview/widget.yaml").exits(2);

    assert_eq!(sandbox.read("preview/widget.yaml"), yaml(&preview()));
}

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

    let by_paths = Reference::of(&sandbox, &format!("{arguments} --layout paths"));
    let by_types = Reference::of(&sandbox, &format!("{arguments} --layout types"));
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

/// Returns the channel, the class and the path of each change since the tag `v1`.
fn changes_since_v1(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.ok("diff --since v1 --format json").json();
    let changes = report["changes"].as_array().unwrap().iter();
    let words = |change: &Value| {
        ["channel", "change", "path"].map(|key| change[key].as_str().unwrap_or("main").to_owned())
    };
    changes.map(|change| words(change).join(" ")).collect()
}

#[test]
fn a_field_that_leaves_a_channel_stops_the_gate_unless_it_is_accepted() {
    let sandbox = with_a_channel();
    sandbox.tag("v1");
    let without = yaml(&preview()).replace("attempts", "tries");
    sandbox.write("preview/widget.yaml", without);

    sandbox
        .run("diff --since v1 --fail-on breaking")
        .exits(1)
        .prints(&["spec.retry.attempts", "in the preview channel"]);

    let accept = "diff: {accept: [{channel: preview, reason: It is a preview.}]}";
    sandbox.write("crdbook.yaml", format!("{CONFIG}{accept}"));
    sandbox.ok("diff --since v1 --fail-on breaking");
}

#[test]
fn a_change_to_all_sets_is_reported_once() {
    let sandbox = with_a_channel();
    sandbox.tag("v1");
    for file in ["crds/widget.yaml", "preview/widget.yaml"] {
        sandbox.write(file, sandbox.read(file).replace("A Widget.", "A thing."));
    }

    assert_eq!(changes_since_v1(&sandbox), ["main description-changed "]);
}

#[test]
fn a_channel_that_comes_or_goes_is_compared_with_the_main_set() {
    let sandbox = Sandbox::with(&standard());
    sandbox.write("crdbook.yaml", "sources: crds");
    sandbox.tag("v1");
    sandbox.write("preview/gadget.yaml", yaml(&gadget()));
    sandbox.write("crdbook.yaml", CONFIG);
    assert_eq!(changes_since_v1(&sandbox), ["preview kind-added "]);

    sandbox.git("tag --delete v1");
    sandbox.tag("v1");
    sandbox.write("crdbook.yaml", "sources: crds");
    assert_eq!(changes_since_v1(&sandbox), ["preview kind-removed "]);
}

#[test]
fn lint_judges_what_only_a_channel_has_and_repeats_nothing() {
    let sandbox = with_a_channel();
    let mut broken = preview();
    spec_schema(&mut broken)["properties"]["retry"]["properties"]["attempts"] =
        json!({"type": "array"});
    sandbox.write("preview/widget.yaml", yaml(&broken));

    let report = sandbox.run("lint --format json").exits(1).json();

    let findings = report["findings"].as_array().unwrap();
    let files_about = |path: &str| {
        let about = findings.iter().filter(|finding| finding["path"] == path);
        std::collections::BTreeSet::from_iter(
            about.map(|finding| finding["file"].as_str().unwrap()),
        )
    };
    assert_eq!(
        files_about("spec.retry.attempts"),
        ["preview/widget.yaml"].into()
    );
    assert_eq!(files_about("spec.mode"), ["crds/widget.yaml"].into());
    assert_eq!(report["coverage"]["kinds"].as_array().unwrap().len(), 2);
}

#[test]
fn a_channel_that_cannot_be_loaded_at_the_old_commit_stops_the_comparison() {
    let sandbox = with_a_channel();
    sandbox.write("preview/Chart.yaml", "not a chart");
    sandbox.tag("v1");
    sandbox.remove("preview/Chart.yaml");

    sandbox.refuses("diff --since v1", &["in the preview channel"]);
}

#[test]
fn a_channel_outside_the_repository_is_named_as_not_compared() {
    let elsewhere = Sandbox::with(&preview());
    let sandbox = Sandbox::with(&standard());
    let config = json!({"sources": "crds", "channels": {"preview": elsewhere.path("crds")}});
    sandbox.write("crdbook.yaml", config.to_string());
    sandbox.tag("v1");

    sandbox
        .ok("diff --since v1")
        .prints(&["No changes"])
        .says(&["the preview channel is not compared"]);
}
