//! Each class of change to a kind or to its set of fields, and the reports that list them.

use serde_json::{Value, json};

use crate::support::{
    Sandbox, assert_has, assert_lacks, changes, gadget, pair, plain_widget, spec_schema, widget,
    yaml,
};

/// Returns a Widget whose `spec` has the one optional field `a`.
fn with_optional(field: Value) -> Value {
    let mut crd = widget(json!({"a": field}));
    spec_schema(&mut crd)["required"] = json!([]);
    crd
}

/// Returns a Widget whose `spec` has the one required field `a`.
fn with_required(field: Value) -> Value {
    let mut crd = widget(json!({"a": field}));
    spec_schema(&mut crd)["required"] = json!(["a"]);
    crd
}

fn without_fields() -> Value {
    widget(json!({}))
}

fn string() -> Value {
    json!({"type": "string"})
}

fn string_with_a_default() -> Value {
    json!({"type": "string", "default": "x"})
}

#[test]
fn an_object_comes_and_goes_as_one_change() {
    let without = without_fields();
    let with = with_optional(json!({
        "type": "object",
        "required": ["b"],
        "properties": {"b": string(), "c": string()},
    }));

    assert_eq!(changes(&without, &with), ["compatible field-added spec.a"]);
    assert_eq!(changes(&with, &without), ["breaking field-removed spec.a"]);
}

#[test]
fn a_new_required_field_is_breaking() {
    let found = changes(&without_fields(), &with_required(string()));

    assert_eq!(found, ["breaking field-added spec.a"]);
}

#[test]
fn a_field_that_becomes_required_is_breaking() {
    let found = changes(&with_optional(string()), &with_required(string()));

    assert_eq!(found, ["breaking required-added spec.a"]);
}

#[test]
fn a_field_that_becomes_optional_is_compatible() {
    let found = changes(&with_required(string()), &with_optional(string()));

    assert_eq!(found, ["compatible required-removed spec.a"]);
}

#[test]
fn a_required_field_that_loses_its_default_is_breaking() {
    let old = with_required(string_with_a_default());
    let new = with_required(string());

    assert_eq!(
        changes(&old, &new),
        [
            "breaking required-added spec.a",
            "risky default-removed spec.a"
        ]
    );
}

#[test]
fn a_field_with_a_default_that_becomes_required_is_compatible() {
    let old = with_optional(string_with_a_default());
    let new = with_required(string_with_a_default());

    assert_eq!(changes(&old, &new), ["compatible required-added spec.a"]);
}

/// Adds the field `spec.new` and this rule to the plain Widget, and returns the rule's change.
fn change_by_rule(rule: &str) -> String {
    let mut crd = plain_widget();
    let spec = spec_schema(&mut crd);
    spec["properties"]["new"] = json!({"type": "integer"});
    spec["x-kubernetes-validations"] = json!([{"rule": rule}]);

    changes(&plain_widget(), &crd).remove(0)
}

#[test]
fn a_rule_that_no_old_manifest_can_fail_is_compatible() {
    let change = change_by_rule("!has(self.new) || self.new > 0");

    assert_eq!(change, "compatible rule-added spec");
}

#[test]
fn a_rule_that_an_old_manifest_can_fail_is_breaking() {
    for rule in [
        "has(self.new) || size(self) == 0",
        "has(self.new)",
        "!has(self.size) || has(self.new)",
    ] {
        assert_eq!(change_by_rule(rule), "breaking rule-added spec", "{rule}");
    }
}

/// Asserts the one change from the plain Widget to `edited`, and the one on the way back.
#[track_caller]
fn assert_forth_and_back(edited: &Value, forth: &str, back: &str) {
    assert_eq!(changes(&plain_widget(), edited), [forth], "forth");
    assert_eq!(changes(edited, &plain_widget()), [back], "back");
}

/// Returns the plain Widget with this key set in `spec.names`.
fn with_name(key: &str, value: Value) -> Value {
    let mut crd = plain_widget();
    crd["spec"]["names"][key] = value;
    crd
}

/// Returns the plain Widget with this key set in its version.
fn with_version_key(key: &str, value: Value) -> Value {
    let mut crd = plain_widget();
    crd["spec"]["versions"][0][key] = value;
    crd
}

fn with_a_second_version() -> Value {
    let mut crd = plain_widget();
    let versions = crd["spec"]["versions"].as_array_mut().unwrap();
    versions.push(json!({
        "name": "v2",
        "served": true,
        "storage": false,
        "schema": {"openAPIV3Schema": {"type": "object"}},
    }));
    crd
}

#[test]
fn another_scope_is_breaking() {
    let mut crd = plain_widget();
    crd["spec"]["scope"] = json!("Cluster");

    assert_forth_and_back(&crd, "breaking scope-changed", "breaking scope-changed");
}

#[test]
fn another_plural_is_breaking() {
    let crd = with_name("plural", json!("widgetz"));

    assert_forth_and_back(&crd, "breaking plural-changed", "breaking plural-changed");
}

#[test]
fn another_singular_is_risky() {
    let crd = with_name("singular", json!("w"));

    assert_forth_and_back(&crd, "risky singular-changed", "risky singular-changed");
}

#[test]
fn a_short_name_is_safe_to_add_and_risky_to_remove() {
    let crd = with_name("shortNames", json!(["w"]));

    assert_forth_and_back(
        &crd,
        "compatible short-name-added",
        "risky short-name-removed",
    );
}

#[test]
fn a_category_is_safe_to_add_and_risky_to_remove() {
    let crd = with_name("categories", json!(["all"]));

    assert_forth_and_back(&crd, "compatible category-added", "risky category-removed");
}

#[test]
fn a_version_that_is_no_longer_served_is_breaking() {
    let crd = with_version_key("served", json!(false));

    assert_forth_and_back(
        &crd,
        "breaking version-unserved",
        "compatible version-served",
    );
}

#[test]
fn deprecating_a_version_changes_only_the_documentation() {
    let crd = with_version_key("deprecated", json!(true));

    assert_forth_and_back(&crd, "docs deprecated", "docs undeprecated");
}

#[test]
fn a_subresource_is_risky_to_add_or_remove() {
    let crd = with_version_key("subresources", json!({"status": {}}));

    assert_forth_and_back(
        &crd,
        "risky subresource-changed",
        "risky subresource-changed",
    );
}

#[test]
fn a_selectable_field_is_safe_to_add_and_risky_to_remove() {
    let crd = with_version_key("selectableFields", json!([{"jsonPath": ".a"}]));

    assert_forth_and_back(
        &crd,
        "compatible selectable-field-added",
        "risky selectable-field-removed",
    );
}

#[test]
fn a_printer_column_is_safe_to_add_or_remove() {
    let crd = with_version_key("additionalPrinterColumns", json!([{"name": "A"}]));

    assert_forth_and_back(
        &crd,
        "compatible printer-column-changed",
        "compatible printer-column-changed",
    );
}

#[test]
fn a_version_is_safe_to_add_and_breaking_to_remove() {
    let crd = with_a_second_version();

    assert_forth_and_back(&crd, "compatible version-added", "breaking version-removed");
}

#[test]
fn a_kind_is_safe_to_add_and_breaking_to_remove() {
    let crds = json!([plain_widget(), gadget()]);

    assert_forth_and_back(&crds, "compatible kind-added", "breaking kind-removed");
}

#[test]
fn another_storage_version_is_risky() {
    let old = with_a_second_version();
    let mut new = old.clone();
    new["spec"]["versions"][0]["storage"] = json!(false);
    new["spec"]["versions"][1]["storage"] = json!(true);

    assert_eq!(changes(&old, &new), ["risky storage-version-changed"]);
}

fn widget_in_the_old_format() -> Value {
    let mut crd = plain_widget();
    crd["apiVersion"] = json!("apiextensions.k8s.io/v1beta1");
    crd["spec"]["validation"] = crd["spec"]["versions"][0]["schema"].take();
    crd
}

#[test]
fn moving_to_crd_v1_is_breaking_if_pruning_starts() {
    let old = widget_in_the_old_format();

    assert_eq!(changes(&old, &plain_widget()), ["breaking pruning-started"]);
}

#[test]
fn moving_to_crd_v1_is_no_change_if_fields_were_pruned_already() {
    let mut old = widget_in_the_old_format();
    old["spec"]["preserveUnknownFields"] = json!(false);

    assert_eq!(changes(&old, &plain_widget()), [""; 0]);
}

/// Returns a pair in which 30 fields lose their description, and `spec.f7` gains a maximum.
fn with_one_breaking_change_among_many() -> Sandbox {
    let mut old = json!({});
    let mut new = json!({});
    for number in 0..30 {
        let name = format!("f{number}");
        old[&name] = json!({"type": "integer", "description": "Words."});
        new[&name] = json!({"type": "integer"});
    }
    new["f7"]["maximum"] = json!(3);

    pair(&widget(old), &widget(new))
}

#[test]
fn the_text_report_puts_breaking_first_and_folds_lost_descriptions() {
    let sandbox = with_one_breaking_change_among_many();

    let report = sandbox.ok("diff old new").stdout;

    let expected = "\
Breaking (1)
  Widget v1
    spec.f7: maximum added: 3

Documentation (30)
  30 descriptions lost, in Widget (30)
";
    assert_eq!(report, expected);
}

#[test]
fn the_markdown_report_lists_changes_under_their_impact() {
    let sandbox = with_one_breaking_change_among_many();

    sandbox
        .ok("diff old new --format markdown")
        .prints(&["### Breaking (1)\n\n- **Widget v1** `spec.f7`: maximum added: `3`\n"]);
}

#[test]
fn the_json_report_puts_breaking_first_and_folds_nothing() {
    let sandbox = with_one_breaking_change_among_many();

    let report = sandbox.ok("diff old new --format json").json();

    assert_eq!(report["changes"].as_array().unwrap().len(), 31);
    assert_eq!(report["changes"][0]["new"], 3);
}

#[test]
fn a_gate_fails_only_on_what_it_names() {
    let sandbox = with_one_breaking_change_among_many();

    for gate in ["breaking", "risky", "lost-descriptions", "breaking,risky"] {
        sandbox
            .run(&format!("diff old new --fail-on {gate}"))
            .exits(1);
        sandbox.ok(&format!("diff new old --fail-on {gate}"));
    }
}

#[test]
fn two_api_versions_can_be_compared() {
    let sandbox = Sandbox::with_copy("sample-crds");

    let report = sandbox.ok("diff v1beta1 v1 --kind bp").stdout;

    assert_has(&report, &["spec.paused"]);
    assert_has(&report, &["spec.repository: required field added"]);
    assert_has(&report, &[r#"no longer allows "Gzip""#]);
    assert_lacks(&report, &["storage version"]);
}

#[test]
fn a_version_that_the_kind_lacks_is_named() {
    let sandbox = Sandbox::with_copy("sample-crds");
    sandbox.write("other.yaml", yaml(&plain_widget()));

    sandbox.refuses(
        "diff v1 v2 --kind widget -f other.yaml",
        &["no version `v2`"],
    );
}

#[test]
fn a_schema_that_goes_loses_its_descriptions() {
    let bare = with_version_key("schema", Value::Null);

    assert_eq!(
        changes(&plain_widget(), &bare),
        [
            "risky schema-removed",
            "docs description-lost",
            "docs description-lost spec",
            "docs description-lost spec.size"
        ]
    );
}

#[test]
fn a_first_schema_is_breaking() {
    let bare = with_version_key("schema", Value::Null);

    assert_eq!(changes(&bare, &plain_widget()), ["breaking schema-added"]);
}

#[test]
fn a_description_that_moves_from_the_items_to_their_list_is_not_lost() {
    let old = json!({"type": "array", "items": {"type": "string", "description": "A."}});
    let new = json!({"type": "array", "items": {"type": "string"}, "description": "A."});

    let found = changes(&with_optional(old), &with_optional(new));

    assert_eq!(found, ["docs description-added spec.a"]);
}

fn with_default(number: &Value) -> Value {
    with_optional(json!({"type": "number", "default": number}))
}

#[test]
fn numbers_with_the_same_bits_differ() {
    for (old, new) in [
        (json!(-1), json!(u64::MAX)),
        (json!(0.5), json!(0.5_f64.to_bits())),
    ] {
        let found = changes(&with_default(&old), &with_default(&new));

        assert_eq!(found, ["risky default-changed spec.a"], "{old} to {new}");
    }
}

fn with_columns_named_age(paths: &[&str]) -> Value {
    let columns = paths
        .iter()
        .map(|path| json!({"name": "Age", "type": "string", "jsonPath": path}))
        .collect();
    with_version_key("additionalPrinterColumns", columns)
}

#[test]
fn columns_of_one_name_do_not_differ_from_themselves() {
    let crd = with_columns_named_age(&[".a", ".b"]);

    assert_eq!(changes(&crd, &crd), [""; 0]);
}

#[test]
fn a_change_to_one_of_two_columns_of_one_name_is_reported_once() {
    let both = with_columns_named_age(&[".a", ".b"]);

    for paths in [&[".a", ".c"][..], &[".b"]] {
        let found = changes(&both, &with_columns_named_age(paths));

        assert_eq!(found, ["compatible printer-column-changed"], "{paths:?}");
    }
}

#[test]
fn since_compares_all_of_the_configs_sources_with_their_past() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "sources: [crds, more]");
    sandbox.tag("v1");
    sandbox.crd(&widget(json!({})));
    sandbox.write("more/gadget.yaml", yaml(&gadget()));

    let report = sandbox
        .run("diff --since main --fail-on breaking --format json")
        .exits(1)
        .json();

    let changes = report["changes"].as_array().unwrap().iter();
    let kinds = Vec::from_iter(changes.map(|change| &change["kind"]));
    assert_eq!(kinds, ["Widget", "Gadget"]);
    sandbox.refuses("diff --since nowhere", &["nowhere"]);
}

#[test]
fn since_sees_a_source_that_the_config_no_longer_names() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("more/gadget.yaml", yaml(&gadget()));
    sandbox.write("crdbook.yaml", "sources: [crds, more]");
    sandbox.tag("v1");
    sandbox.rename("crds", "moved");
    sandbox.write("crdbook.yaml", "sources: moved");

    sandbox
        .run("diff --since v1 --fail-on breaking")
        .exits(1)
        .prints(&["Gadget"])
        .never_mentions(&["Widget"]);
}

#[test]
fn a_comparison_of_no_kind_is_refused() {
    let sandbox = Sandbox::with(&crate::support::plain_widget());
    sandbox.write("crdbook.yaml", "kinds: Wigdet");

    sandbox.refuses("diff crds crds --fail-on breaking", &["no kind to compare"]);
}
