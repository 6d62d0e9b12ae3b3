//! The kinds that kro, Gatekeeper and Crossplane make, and the samples of an OLM bundle.

use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, assert_in_order, assert_lacks, assert_links_resolve};

/// `schema` has the lines under `spec.schema`, after the kind and the version.
fn with_graph(schema: &str) -> Sandbox {
    let head = "apiVersion: kro.run/v1alpha1\nkind: ResourceGraphDefinition\nmetadata: {name: shop}\n\
                spec:\n  schema:\n    apiVersion: v1\n    kind: Shop\n";
    let lines: String = schema.lines().map(|line| format!("    {line}\n")).collect();
    Sandbox::with_file("graph.yaml", head.to_owned() + &lines)
}

fn spec_in_schema(sandbox: &Sandbox, file: &str) -> Value {
    sandbox.ok("build");
    let mut schema: Value =
        serde_json::from_str(&sandbox.read(&format!("site/schemas/{file}"))).unwrap();
    schema["properties"]["spec"].take()
}

#[test]
fn a_folder_gives_the_kinds_of_all_three_sorts() {
    let sandbox = Sandbox::project("source-kro-gatekeeper");

    sandbox
        .ok("build apis")
        .says(&["3 kinds in 3 groups"])
        .never_mentions(&["warning"]);

    assert_has(
        &sandbox.read("site/kro.run/WebApp/v1alpha1/index.md"),
        &[
            "Plural: `webapps`",
            "*Default:* `2`",
            "*Range:* at least 1",
            "added by kro",
            "image: ",
        ],
    );
    assert_has(
        &sandbox.read("site/constraints.gatekeeper.sh/OwnerLabels/v1beta1/index.md"),
        &[
            "Scope: Cluster",
            "Plural: `ownerlabels`",
            "Labels to require.",
            "added by Gatekeeper",
        ],
    );
    assert!(sandbox.has("site/constraints.gatekeeper.sh/OwnerLabels/v1alpha1/index.html"));
    assert_links_resolve(&sandbox);
    sandbox
        .ok("lint apis/template.yaml")
        .says(&["0 errors and 0 warnings"]);
}

#[test]
fn simple_schema_becomes_what_kro_makes_of_it() {
    let sandbox = with_graph(
        r#"group: shop.example.com
types:
  Name: string | required=true pattern="^\d+$"
  Till: {number: integer | default=1}
spec:
  name: Name
  tills: '[]Till | maxItems=3'
  prices: map[string]float
  mode: string | enum="open, shut" description="A \"mode\" | nothing more"
  tags: '[]string | uniqueItems=true default=["a", "b"]'
  extra: object"#,
    );

    let spec = spec_in_schema(&sandbox, "shop.example.com/shop_v1.json");

    let fields = &spec["properties"];
    assert_eq!(spec["required"], json!(["name"]));
    assert_eq!(fields["name"]["pattern"], r"^\d+$");
    assert_eq!(fields["tills"]["maxItems"], 3);
    assert_eq!(fields["tills"]["items"]["default"], json!({}));
    assert_eq!(
        fields["prices"]["additionalProperties"]["type"][0],
        "number"
    );
    assert_eq!(fields["mode"]["enum"], json!(["open", "shut", null]));
    assert_eq!(fields["mode"]["description"], r#"A "mode" | nothing more"#);
    assert_eq!(fields["tags"]["default"], json!(["a", "b"]));
    assert_eq!(fields["tags"]["uniqueItems"], true);
    assert_eq!(fields["extra"].get("additionalProperties"), None);
}

#[test]
fn an_instance_is_judged_by_the_rules_and_the_graph_beside_it_is_no_fault() {
    let sandbox = with_graph(r#"spec: {size: 'integer | validation="self % 2 == 0"'}"#);
    let write = |kind: &str| {
        let manifest = format!(
            "{{apiVersion: kro.run/v1, kind: {kind}, metadata: {{name: a}}, spec: {{size: 3}}}}"
        );
        sandbox.write("shop.yaml", manifest);
    };

    write("Shop");
    sandbox
        .run("validate .")
        .exits(1)
        .prints(&["breaks the rule"])
        .says(&["1 error"]);
    write("Shopp");
    sandbox
        .run("validate .")
        .exits(1)
        .prints(&["did you mean `Shop`?"]);
}

#[test]
fn what_kro_refuses_is_an_error_at_its_line() {
    for (lines, cause) in [
        ("spec: {a: strng}", "did you mean `string`?"),
        ("spec: {a: 3}", "must be a type or a mapping"),
        (
            "spec: {a: string | requird=true}",
            "did you mean `required`?",
        ),
        ("spec: {a: string | required}", "has no value"),
        ("spec: {a: integer | default=true}", "must be JSON"),
        (
            "spec: {a: integer | minLength=1}",
            "only on the type string",
        ),
        ("spec: {a: string | description=\"x}", "do not match"),
        ("types: {A: {b: A}}\nspec: {a: A}", "contains itself"),
    ] {
        with_graph(lines).refuses("build", &[cause, "graph.yaml:8:"]);
    }
}

#[test]
fn types_that_multiply_meet_the_limit_on_fields() {
    let types = (0..30).map(|own| format!("  T{own}: {{a: T{0}, b: T{0}}}\n", own + 1));
    let schema = format!(
        "spec: {{a: T0}}\ntypes:\n{}  T30: string",
        String::from_iter(types)
    );

    with_graph(&schema).refuses("build", &["field limit"]);
}

#[test]
fn a_legacy_template_keeps_unknown_parameters() {
    let sandbox = Sandbox::project("source-kro-gatekeeper");
    sandbox.write(
        "owners.yaml",
        "{apiVersion: constraints.gatekeeper.sh/v1beta1, kind: OwnerLabels, metadata: {name: a}, \
         spec: {match: {namespaces: [kube-*]}, parameters: {label: []}}}",
    );
    sandbox
        .run("validate owners.yaml -f apis")
        .exits(1)
        .prints(&["did you mean `labels`?"]);

    sandbox.write(
        "apis/template.yaml",
        sandbox
            .read("apis/template.yaml")
            .replace("sh/v1", "sh/v1beta1"),
    );

    sandbox.ok("validate owners.yaml -f apis");
}

#[test]
fn an_xrds_page_has_crossplanes_fields_last_folded_and_marked() {
    let sandbox = Sandbox::case("versions-xrd-claim.yaml");

    sandbox.ok("build");

    let page = sandbox.read("site/platform.example.com/Queue/v1alpha1/index.html");
    let (own, added) = page
        .split_once(r#"id="spec.compositeDeletePolicy""#)
        .unwrap();
    assert_in_order(
        added,
        &[
            "added by Crossplane",
            r#"id="spec.compositionRef""#,
            "<details><summary>1 field",
        ],
    );
    assert_has(own, &[r#"id="spec."#]);
    assert_lacks(own, &["added by Crossplane"]);
    sandbox
        .ok("explain queue.spec.compositionRef")
        .prints(&["added by Crossplane"]);
}

#[test]
fn the_examples_of_an_olm_bundle_are_samples_with_their_own_lines() {
    const BUNDLE: &str = "kilns.clusterserviceversion.yaml";
    let sandbox = Sandbox::project("validate-olm-examples");
    let bundle = sandbox.read(BUNDLE);

    let run = sandbox.run("validate . -f crd.yaml").exits(1);
    run.prints(&[
        "`spec.vent.speed` must be of type integer",
        &format!("{BUNDLE}:7:112"),
    ]);

    sandbox.write(BUNDLE, bundle.replace("\"fast\"}}}]", "3}}"));
    sandbox
        .run("validate . -f crd.yaml")
        .exits(1)
        .prints(&["invalid JSON", &format!("{BUNDLE}:7:")]);

    sandbox.write(BUNDLE, bundle.replace("\"fast\"", "77"));
    sandbox.write(
        "crdbook.yaml",
        format!("sources: crd.yaml\nexamples: {BUNDLE}\n"),
    );
    sandbox.ok("markdown -o -").prints(&["speed: 77"]);
}

#[test]
fn a_patch_and_a_broken_file_that_only_mentions_a_recipe_do_no_harm() {
    let sandbox = with_graph("spec: {a: string}");
    sandbox.write(
        "more.yaml",
        sandbox.read("graph.yaml").replace("    kind: Shop\n", ""),
    );
    sandbox.write(
        "notes.yaml",
        "see:\n  apiVersion: templates.gatekeeper.sh/v1\n  kind: ConstraintTemplate\n [",
    );
    sandbox
        .ok("build")
        .says(&["has no `spec.schema.kind`", "more.yaml"])
        .never_mentions(&["notes"]);

    sandbox.write("kustomization.yaml", "patches: [{path: more.yaml}]");
    sandbox.ok("build").never_mentions(&["warning"]);

    sandbox.write(
        "graph.yaml",
        sandbox.read("graph.yaml") + "  resources: [\n",
    );
    sandbox.refuses("build", &["invalid YAML", "graph.yaml"]);
}
