//! What the outputs say of a kind from a document.

use crdbook_testing::openapi::swagger;
use serde_json::{Value, json};

use super::with_swagger;
use crate::support::{
    Sandbox, assert_has, assert_lacks, assert_links_resolve, crd_of, printed_entries, texts_at,
};

fn built() -> Sandbox {
    let sandbox = with_swagger();
    sandbox.ok("build swagger.json");
    sandbox
}

#[test]
fn only_resources_are_kinds_and_the_core_group_has_a_folder() {
    let sandbox = built();

    let files = sandbox.files("site");
    let examples = files
        .keys()
        .filter_map(|name| name.strip_suffix("/example.yaml"));
    assert_eq!(
        Vec::from_iter(examples),
        [
            "core/Namespace/v1",
            "core/Pod/v1",
            "forms/Form/v1",
            "forms/Form/v1beta1",
            "rbac.authorization.k8s.io/ClusterRoleBinding/v1",
        ]
    );
    assert_links_resolve(&sandbox);
}

#[test]
fn a_page_says_how_the_resource_is_served() {
    let sandbox = built();

    assert_has(
        &sandbox.read("site/core/Pod/v1/index.md"),
        &[
            "Scope: Namespaced",
            "Plural: `pods`",
            "Short names: `po`",
            "Subresources: `status`, `exec`",
            "Verbs: `create`, `delete`, `get`, `list`, `update`, `watch`",
            "Always `v1`.",
            "*Patch strategy:* `merge` and `retainKeys`",
            "*Patch merges on:* `name`",
        ],
    );
    let namespace = sandbox.read("site/core/Namespace/v1/index.md");
    assert_has(&namespace, &["Scope: Cluster", "Subresources: `finalize`"]);
    let beta = sandbox.read("site/forms/Form/v1beta1/index.md");
    assert_has(
        &beta,
        &["**Not stable.**", "**Deprecated.**", "no client create"],
    );
    assert_lacks(&beta, &["No CRD"]);
}

#[test]
fn a_zero_value_is_no_default() {
    let page = built().read("site/core/Pod/v1/index.md");

    assert_has(&page, &[r#"*Default:* `"TCP"`"#]);
    assert_eq!(page.matches("*Default:* ").count(), 1);
}

#[test]
fn each_type_has_a_page_that_says_where_it_appears() {
    let sandbox = built();

    let pod = sandbox.read("site/core/Pod/v1/index.html");
    assert_has(
        &pod,
        &[
            "types/io.k8s.api.core.v1/Toleration.html",
            "map of Quantity (number or string)",
        ],
    );
    assert_lacks(&pod, &["kubernetes.io/docs"]);
    let container = sandbox.read("site/types/io.k8s.api.core.v1/Container.html");
    assert_has(
        &container,
        &[
            "Type in io.k8s.api.core.v1",
            "core/Pod/v1/index.html#spec.containers",
        ],
    );
}

#[test]
fn a_type_that_contains_itself_links_to_its_place_in_every_layout() {
    let sandbox = built();

    let page = sandbox.read("site/forms/Form/v1/index.html");
    assert_has(&page, &[r##"has the same fields as <a href="#body">"##]);
    let by_paths = printed_entries(&sandbox, "swagger.json");
    assert_eq!(by_paths.follow("Form v1: body", "parts"), "Form v1: body");
    let by_types = printed_entries(&sandbox, "swagger.json --layout types");
    assert_eq!(by_types.follow("Part", "parts"), "Part");
}

#[test]
fn the_json_schema_takes_a_number_for_a_quantity() {
    let schema: Value =
        serde_json::from_str(&built().read("site/schemas/core/pod_v1.json")).unwrap();

    assert_eq!(schema["properties"]["apiVersion"], json!({"const": "v1"}));
    let container = &schema["properties"]["spec"]["properties"]["containers"]["items"];
    let quantity = &container["properties"]["limits"]["additionalProperties"];
    assert_eq!(quantity["type"], json!(["number", "string", "null"]));
}

#[test]
fn explain_and_example_know_the_short_name_and_write_no_group() {
    let sandbox = with_swagger();

    sandbox
        .ok("explain po.spec.containers -f swagger.json")
        .prints(&["FIELD: containers <[]Container>", "port\t<IntOrString>"])
        .never_mentions(&["GROUP:"]);
    sandbox.ok("example po -f swagger.json").prints(&[
        "# An outline",
        "apiVersion: v1\n",
        "    image: ",
    ]);
}

/// The next release has a further field, and a list with keys. It has lost the beta version.
fn with_two_releases() -> Sandbox {
    let mut next = swagger();
    next["paths"]["/apis/forms/v1beta1/forms"].take();
    let spec = &mut next["definitions"]["io.k8s.api.core.v1.PodSpec"]["properties"];
    spec["priority"] = json!({"type": "integer"});
    spec["tolerations"]["x-kubernetes-list-type"] = json!("set");

    let sandbox = with_swagger();
    sandbox.write("next.json", next.to_string());
    sandbox
}

#[test]
fn releases_say_since_when_a_field_exists_and_when_a_version_went() {
    let sandbox = with_two_releases();
    sandbox.write(
        "crdbook.yaml",
        "releases: {named: {1.29: swagger.json, 1.30: next.json}}",
    );

    sandbox.ok("build");

    assert_has(
        &sandbox.read("site/core/Pod/v1/index.html"),
        &["since 1.30"],
    );
    assert_has(
        &sandbox.read("site/changes/index.html"),
        &["v1beta1", "version removed"],
    );
    assert!(sandbox.has("site/releases/1.29/forms/Form/v1beta1/index.html"));
    assert_links_resolve(&sandbox);
}

#[test]
fn diff_claims_no_witness_and_no_break_for_what_the_server_does_not_go_by() {
    let report = with_two_releases()
        .ok("diff swagger.json next.json --format json")
        .json();

    let changes = report["changes"].as_array().unwrap();
    let verdicts = changes
        .iter()
        .map(|own| format!("{} {}", own["change"], own["impact"]));
    assert_eq!(
        Vec::from_iter(verdicts),
        [
            r#""version-removed" "breaking""#,
            r#""list-type-changed" "risky""#,
            r#""field-added" "compatible""#,
        ]
    );
    assert!(changes.iter().all(|change| change.get("witness").is_none()));
}

#[test]
fn in_a_large_catalog_a_type_s_page_does_not_list_every_group() {
    let sandbox = with_swagger();
    for number in 0..81 {
        let crd = crd_of(&format!("Widget{number}"), json!({"type": "object"}));
        sandbox.write(&format!("crds/{number}.json"), crd.to_string());
    }
    sandbox.ok("build swagger.json crds");

    let page = sandbox.read("site/types/io.k8s.api.core.v1/Container.html");
    assert_eq!(texts_at(&page, ".sidebar .group"), ["core"]);
}
