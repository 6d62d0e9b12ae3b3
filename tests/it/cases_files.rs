//! The `file-`, `versions-` and `pair-` cases. Each states its right result in or beside its file.

use crate::support::{Docs, Sandbox, assert_has, assert_lacks, line_number};

/// Returns the kinds that the sandbox's site has pages for.
fn kinds(sandbox: &Sandbox) -> Vec<String> {
    let mut kinds = Vec::new();
    for path in sandbox.files("site").keys() {
        if let [_group, kind, "index.html"] = path.split('/').collect::<Vec<_>>()[..] {
            kinds.push(kind.to_owned());
        }
    }
    kinds
}

#[test]
fn anchors_and_merges_mean_what_they_mean_to_kubectl() {
    Docs::case("file-anchors-merge", "Pipe")
        .lists("spec.inlet.", &["host", "port"])
        .lists("spec.outlet.", &["host", "port"])
        .lists("spec.drain.", &["host", "port", "depth"])
        .shows("spec.after", &["Own text."])
        .shows("spec.before", &["Short text."])
        .reads(
            "spec.several",
            "several string Short text. Length 1 to 8 characters",
        );
}

#[test]
fn a_bundle_gives_only_its_definitions() {
    let sandbox = Sandbox::case("file-bundle.yaml");

    Docs::of(&sandbox, "file.example.com/Anvil/v1").lists("spec.", &["mass"]);
    Docs::of(&sandbox, "file.example.com/Hammer/v1").lists("spec.", &["grip"]);
    assert_eq!(kinds(&sandbox), ["Anvil", "Hammer"]);
}

#[test]
fn helm_guards_are_read_past() {
    Docs::case("file-helm-guards", "Chart")
        .shows("spec.title", &["Title, in which {{ .Name }} is expanded."]);
}

#[test]
fn helm_guards_get_a_warning() {
    let sandbox = Sandbox::case("file-helm-guards.yaml");

    sandbox.ok("build").says(&[
        "Helm template",
        "without rendering",
        "file-helm-guards.yaml",
    ]);
}

#[test]
fn json_objects_may_stand_in_a_row() {
    let sandbox = Sandbox::case("file-json-stream.json");

    Docs::of(&sandbox, "file.example.com/Rivet/v1")
        .shows("spec.head", &["Path a/b, <tag> and 🚀."]);
    Docs::of(&sandbox, "file.example.com/Bolt/v1").shows("spec.turns", &["at most 100"]);
}

#[test]
fn patches_and_copies_add_no_page() {
    let sandbox = Sandbox::case("file-kustomize-folder");

    Docs::of(&sandbox, "file.example.com/Loom/v1").lists("spec.", &["threads"]);
    assert_eq!(kinds(&sandbox), ["Loom"]);
}

#[test]
fn yaml_that_kubectl_tolerates_is_read() {
    Docs::case("file-lenient-yaml", "Swatch")
        .reads("spec.size", "size integer")
        .reads(
            "spec.shade",
            r#"shade string Depth of colour. Allowed "light", "dark""#,
        );
}

#[test]
fn a_duplicate_key_gets_a_warning() {
    let sandbox = Sandbox::case("file-lenient-yaml.yaml");

    sandbox.ok("build").says(&["duplicate key `size`"]);
}

#[test]
fn no_carriage_return_reaches_an_output() {
    let sandbox = Sandbox::case("file-lenient-yaml.yaml");

    sandbox.ok("build");
    let markdown = sandbox.ok("markdown -o -").stdout;

    for (name, bytes) in sandbox.files("site") {
        assert!(!bytes.contains(&b'\r'), "{name} has a carriage return");
    }
    assert_lacks(&markdown, &["\r"]);
}

#[test]
fn plain_scalars_mean_what_they_mean_to_kubectl() {
    Docs::case("file-plain-scalars", "Plot")
        .shows("spec.operator", &[r#""=", "!=", "=~""#])
        .shows("spec.mode", &["default 420"])
        .shows("spec.visible", &["default true"])
        .shows("spec.count", &["default 1000"])
        .shows("spec.day", &[r#"default "2031-04-05""#])
        .shows("spec.time", &[r#"default "12:30""#])
        .shows("spec.power", &[r#"true, false, "auto""#])
        .reads("spec.true", "true integer");
}

#[test]
fn words_that_become_booleans_get_a_warning_at_their_line() {
    let sandbox = Sandbox::case("file-plain-scalars.yaml");
    let text = sandbox.read("crds/file-plain-scalars.yaml");
    let place_of_values = format!(".yaml:{}:", line_number(&text, "[on, off"));
    let place_of_key = format!(".yaml:{}:", line_number(&text, " y: {"));

    sandbox.ok("build").says(&[&place_of_values, &place_of_key]);
}

#[test]
fn each_version_has_its_own_state_and_fields() {
    let sandbox = Sandbox::case("versions-lifecycle.yaml");

    Docs::of(&sandbox, "versions.example.com/Lamp/v1")
        .lists("spec.", &["lumens"])
        .about(&["v1 (served)"]);
    Docs::of(&sandbox, "versions.example.com/Lamp/v2")
        .lists("spec.", &["candela"])
        .about(&["Not served."]);
    Docs::of(&sandbox, "versions.example.com/Lamp/v1beta1")
        .lists("spec.", &["watts"])
        .about(&["(served, storage, deprecated)"])
        .about(&["Move to v1 before release 4."]);
    Docs::of(&sandbox, "versions.example.com/Lamp/v1alpha1")
        .lists("spec.", &["glow"])
        .about(&["Deprecated."]);
}

#[test]
fn a_kinds_name_leads_to_its_default_version() {
    let sandbox = Sandbox::case("versions-lifecycle.yaml");

    sandbox.ok("build");
    let redirect = sandbox.read("site/versions.example.com/Lamp/index.html");
    let markdown = sandbox.ok("markdown -o -").stdout;

    assert_has(&redirect, &[r#"href="v1/index.html""#]);
    assert_has(&markdown, &["[Lamp](#lamp-v1)"]);
}

#[test]
fn a_kind_that_takes_any_fields_still_has_a_page() {
    Docs::case("versions-schemaless", "Blob")
        .about(&["takes any fields"])
        .lists("", &["apiVersion", "kind", "metadata"]);
}

#[test]
fn a_kind_without_a_schema_still_has_a_page() {
    Docs::case("versions-schemaless", "Stub")
        .about(&["has no schema"])
        .lists("", &["apiVersion", "kind", "metadata"]);
}

#[test]
fn the_old_format_shares_its_schema_among_versions() {
    let sandbox = Sandbox::case("versions-v1beta1.yaml");

    assert_has_the_kilns_schema(&sandbox, "v1");
    assert_has_the_kilns_schema(&sandbox, "v1alpha1");
}

#[track_caller]
fn assert_has_the_kilns_schema(sandbox: &Sandbox, version: &str) {
    Docs::of(sandbox, &format!("versions.example.com/Kiln/{version}"))
        .reads("spec", "spec object")
        .reads("spec.heat", "heat integer required")
        .about(&["Heat .spec.heat"]);
}

#[test]
fn the_old_format_may_name_a_single_version() {
    let sandbox = Sandbox::case("versions-v1beta1.yaml");

    Docs::of(&sandbox, "versions.example.com/Oven/v1alpha1")
        .lists("spec.", &["door"])
        .about(&["(served, storage)", "Scope Namespaced"]);
}

#[test]
fn an_xrd_gives_its_composite_and_its_claim() {
    let sandbox = Sandbox::case("versions-xrd-claim.yaml");

    Docs::of(&sandbox, "platform.example.com/XQueue/v1alpha1")
        .reads("spec.depth", "depth integer required")
        .about(&["Scope Cluster", "storage"]);
    Docs::of(&sandbox, "platform.example.com/Queue/v1alpha1")
        .reads("spec.depth", "depth integer required")
        .about(&["Scope Namespaced", "storage"]);
}

#[test]
fn an_xrd_without_a_claim_gives_one_kind() {
    let sandbox = Sandbox::case("versions-xrd-claim.yaml");

    Docs::of(&sandbox, "platform.example.com/Topic/v1").about(&["Scope Namespaced"]);
    assert_eq!(kinds(&sandbox), ["Queue", "Topic", "XQueue"]);
}

#[test]
fn the_order_of_a_file_is_no_change() {
    let sandbox = Sandbox::case("pair-reordered");

    let report = sandbox.ok("diff crds/a.yaml crds/b.yaml").stdout;

    assert_eq!(report, "No changes.\n");
}

#[test]
fn the_site_is_the_same_for_every_run_and_every_order() {
    let sandbox = Sandbox::case("pair-reordered");

    sandbox.ok("build crds/a.yaml -o first");
    sandbox.ok("build crds/a.yaml -o again");
    sandbox.ok("build crds/b.yaml -o reordered");

    assert!(sandbox.files("again") == sandbox.files("first"));
    assert!(sandbox.files("reordered") == sandbox.files("first"));
}

#[test]
fn the_markdown_is_the_same_for_every_run_and_every_order() {
    let sandbox = Sandbox::case("pair-reordered");

    let first = sandbox.ok("markdown crds/a.yaml -o -").stdout;
    let again = sandbox.ok("markdown crds/a.yaml -o -").stdout;
    let reordered = sandbox.ok("markdown crds/b.yaml -o -").stdout;

    assert_eq!(again, first);
    assert_eq!(reordered, first);
}
