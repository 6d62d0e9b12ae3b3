//! The outputs for the `file-`, `versions-` and `pair-` cases. Each states its right result in or
//! beside its file.

use crate::support::{Docs, Sandbox, assert_has, assert_lacks};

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
