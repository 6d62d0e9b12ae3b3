//! The `file-`, `versions-` and `pair-` cases. Each states its right result at its top, or in a file beside it.

use crate::support::{Docs, Sandbox, assert_has, assert_lacks};

/// The kinds that the sandbox's site has pages for.
fn kinds(sandbox: &Sandbox) -> Vec<String> {
    let redirects = sandbox
        .files("site")
        .into_keys()
        .filter(|path| path.ends_with("/index.html") && path.split('/').count() == 3);
    redirects
        .map(|path| path.split('/').nth(1).unwrap().to_owned())
        .collect()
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
fn helm_guards_are_read_past_with_a_warning() {
    let sandbox = Sandbox::case("file-helm-guards.yaml");
    Docs::of(&sandbox, "file.example.com/Chart/v1")
        .shows("spec.title", &["Title, in which {{ .Name }} is expanded."]);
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
    let sandbox = Sandbox::case("file-lenient-yaml.yaml");
    Docs::of(&sandbox, "file.example.com/Swatch/v1")
        .reads("spec.size", "size integer")
        .reads(
            "spec.shade",
            r#"shade string Depth of colour. Allowed "light", "dark""#,
        );
    sandbox.ok("build").says(&["duplicate key `size`"]);
    assert!(
        sandbox
            .files("site")
            .values()
            .all(|bytes| !bytes.contains(&b'\r'))
    );
    assert_lacks(&sandbox.ok("markdown -o -").stdout, &["\r"]);
}

#[test]
fn plain_scalars_mean_what_they_mean_to_kubectl() {
    let sandbox = Sandbox::case("file-plain-scalars.yaml");
    Docs::of(&sandbox, "file.example.com/Plot/v1")
        .shows("spec.operator", &[r#""=", "!=", "=~""#])
        .shows("spec.mode", &["default 420"])
        .shows("spec.visible", &["default true"])
        .shows("spec.count", &["default 1000"])
        .shows("spec.day", &[r#"default "2031-04-05""#])
        .shows("spec.time", &[r#"default "12:30""#])
        .shows("spec.power", &[r#"true, false, "auto""#])
        .reads("spec.true", "true integer");
    let text = sandbox.read("crds/file-plain-scalars.yaml");
    let place = |part| {
        format!(
            ".yaml:{}:",
            1 + text.lines().position(|line| line.contains(part)).unwrap()
        )
    };
    sandbox
        .ok("build")
        .says(&[&place("[on, off"), &place(" y: {")]);
}

#[test]
fn each_version_has_its_own_state_and_fields() {
    let sandbox = Sandbox::case("versions-lifecycle.yaml");
    let version = |name| Docs::of(&sandbox, &format!("versions.example.com/Lamp/{name}"));
    version("v1")
        .lists("spec.", &["lumens"])
        .about(&["v1 (served)"]);
    version("v2")
        .lists("spec.", &["candela"])
        .about(&["Not served."]);
    version("v1beta1").lists("spec.", &["watts"]).about(&[
        "(served, storage, deprecated)",
        "Move to v1 before release 4.",
    ]);
    version("v1alpha1")
        .lists("spec.", &["glow"])
        .about(&["Deprecated."]);
    assert_has(
        &sandbox.read("site/versions.example.com/Lamp/index.html"),
        &[r#"href="v1/index.html""#],
    );
    sandbox.ok("markdown -o -").prints(&["[Lamp](#lamp-v1)"]);
}

#[test]
fn a_kind_without_fields_still_has_a_page() {
    let sandbox = Sandbox::case("versions-schemaless.yaml");
    Docs::of(&sandbox, "versions.example.com/Blob/v1")
        .about(&["takes any fields"])
        .lists("", &["apiVersion", "kind", "metadata"]);
    Docs::of(&sandbox, "versions.example.com/Stub/v1")
        .about(&["has no schema"])
        .lists("", &["apiVersion", "kind", "metadata"]);
}

#[test]
fn the_old_format_shares_its_schema_among_versions() {
    let sandbox = Sandbox::case("versions-v1beta1.yaml");
    for version in ["v1", "v1alpha1"] {
        let docs = Docs::of(&sandbox, &format!("versions.example.com/Kiln/{version}"));
        docs.reads("spec", "spec object")
            .reads("spec.heat", "heat integer required")
            .about(&["Heat .spec.heat"]);
    }
    Docs::of(&sandbox, "versions.example.com/Oven/v1alpha1")
        .lists("spec.", &["door"])
        .about(&["(served, storage)", "Scope Namespaced"]);
}

#[test]
fn an_xrd_gives_its_composite_and_its_claim() {
    let sandbox = Sandbox::case("versions-xrd-claim.yaml");
    for (kind, scope) in [("XQueue", "Scope Cluster"), ("Queue", "Scope Namespaced")] {
        let docs = Docs::of(&sandbox, &format!("platform.example.com/{kind}/v1alpha1"));
        docs.reads("spec.depth", "depth integer required")
            .about(&[scope, "storage"]);
    }
    Docs::of(&sandbox, "platform.example.com/Topic/v1").about(&["Scope Namespaced"]);
    assert_eq!(kinds(&sandbox), ["Queue", "Topic", "XQueue"]);
}

#[test]
fn the_order_of_a_file_changes_nothing() {
    let sandbox = Sandbox::case("pair-reordered");
    assert_eq!(
        sandbox.ok("diff crds/a.yaml crds/b.yaml").stdout,
        "No changes.\n"
    );
    let outputs = [("a", "one"), ("a", "two"), ("b", "three")].map(|(file, folder)| {
        sandbox.ok(&format!("build crds/{file}.yaml -o {folder}"));
        (
            sandbox.files(folder),
            sandbox
                .ok(&format!("markdown crds/{file}.yaml -o -"))
                .stdout,
        )
    });
    assert!(outputs[0] == outputs[1] && outputs[0] == outputs[2]);
}
