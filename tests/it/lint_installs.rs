//! How `lint` words and places what the server refuses. `conformance.rs` has the verdicts.

use serde_json::{Value, json};

use crate::support::{Docs, PAGE, Sandbox, assert_has, line_number, object, widget, yaml};

/// Demands one error, of this rule, on the line that holds `place`.
#[track_caller]
fn assert_one_error(crd: &Value, rule: &str, place: &str, help: &str) {
    let text = yaml(crd);
    let sandbox = Sandbox::with_file("crd.yaml", &text);

    let report = sandbox.run("lint --format json").exits(1).json();

    let findings = report["findings"].as_array().unwrap().iter();
    let errors: Vec<&Value> = findings
        .filter(|finding| finding["level"] == "error")
        .collect();
    assert_eq!(errors.len(), 1, "{errors:#?}");
    assert_eq!(errors[0]["rule"], rule);
    assert_eq!(
        errors[0]["line"],
        line_number(&text, place),
        "{}",
        errors[0]
    );
    assert_has(errors[0]["help"].as_str().unwrap(), &[help]);
}

fn with_field(schema: Value) -> Value {
    widget(json!({"v": schema}))
}

fn with_rule(rule: &str) -> Value {
    let mut schema = object(json!({"size": {"type": "integer"}}));
    schema["x-kubernetes-validations"] = json!([{"message": "No.", "rule": rule}]);
    with_field(schema)
}

#[test]
fn a_fault_in_a_schema_is_reported_at_its_line_with_the_fix() {
    let default = with_field(json!({"type": "string", "enum": ["Fast"], "default": "fast"}));
    assert_one_error(
        &default,
        "invalid-default",
        "default:",
        "did you mean `Fast`?",
    );

    let pattern = with_field(json!({"type": "string", "pattern": "(?!a)"}));
    assert_one_error(&pattern, "invalid-pattern", "pattern:", "RE2");

    let list = with_field(json!({
        "type": "array",
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["key"],
        "items": object(json!({"key": {"type": "string"}})),
    }));
    assert_one_error(&list, "invalid-list-type", "map-keys:", "require it");

    let extension = with_field(json!({"type": "string", "x-kubernetes-validation": []}));
    assert_one_error(
        &extension,
        "not-structural",
        "x-kubernetes",
        "`x-kubernetes-validations`?",
    );
}

#[test]
fn a_fault_in_a_rule_is_reported_at_its_line_with_the_fix() {
    for (rule, help) in [
        ("self.siez > 1", "did you mean `size`?"),
        ("self.size", "compare the value"),
        ("self.size == 1.0", "`double()`"),
        (
            "string(self.size).startWith('1')",
            "did you mean `startsWith`?",
        ),
        ("self.size != null", "`has()`"),
        ("self.size = 1", "`==`"),
        ("self.size > 1 and self.size < 3", "`&&`"),
        (r"'a'.matches('\.')", "double each backslash"),
        ("'a'.length > 1", "`size()`"),
        ("self.size limit", "kubernetes.io"),
    ] {
        assert_one_error(&with_rule(rule), "invalid-rule", "rule:", help);
    }
}

#[test]
fn a_fault_outside_of_the_schemas_is_reported_at_its_line_with_the_fix() {
    let mut misnamed = widget(json!({}));
    misnamed["metadata"]["name"] = json!("gizmos.example.com");
    assert_one_error(
        &misnamed,
        "invalid-definition",
        "gizmos",
        "`widgets.example.com`",
    );

    let mut old_form = widget(json!({}));
    old_form["spec"]["subresources"] = json!({"status": {}});
    assert_one_error(&old_form, "not-structural", "subresources:", "v1beta1");
}

#[test]
fn a_misspelt_key_that_the_server_drops_is_a_warning() {
    let items = json!({"type": "string", "maxLenght": 1});
    let sandbox = Sandbox::with(&with_field(json!({"type": "array", "items": items})));

    sandbox
        .ok("lint")
        .prints(&["warning[ignored-key]", "did you mean `maxLength`?"]);
}

#[test]
fn a_crd_that_the_server_refuses_still_gets_its_pages() {
    let sandbox = Sandbox::with(&with_rule("self.siez > 1"));

    sandbox
        .ok("build")
        .says(&["names the unknown field `siez`"]);

    assert_has(&sandbox.read(PAGE), &["self.siez"]);
}

#[test]
fn a_nullable_field_with_an_enum_cannot_be_null() {
    let sandbox = Sandbox::case("schema-nullable-enum.yaml");

    sandbox
        .run("validate .")
        .exits(1)
        .prints(&["`spec.tone` must be one of"]);
    Docs::of(&sandbox, "reports.example.com/Bell/v1").hides("spec.tone", &["null"]);
}

#[test]
fn an_example_joins_the_literals_and_the_pattern_of_a_rule() {
    let run = Sandbox::case("example-string-rules.yaml").ok("example archive");

    run.prints(&["@sha256:"]).never_mentions(&["WARNING"]);
}

/// Returns an XRD that states no type for its root or its `spec`, and has no `status`.
fn with_composite(api_version: &str, spec: Value) -> Sandbox {
    Sandbox::with(&composite(api_version, spec))
}

fn composite(api_version: &str, spec: Value) -> Value {
    json!({
        "apiVersion": format!("apiextensions.crossplane.io/{api_version}"),
        "kind": "CompositeResourceDefinition",
        "metadata": {"name": "apps.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "App", "plural": "apps"},
            "versions": [{
                "name": "v1",
                "served": true,
                "referenceable": true,
                "schema": {"openAPIV3Schema": {"description": "An app.", "properties": spec}},
            }],
        },
    })
}

fn is_valid_app(sandbox: &Sandbox, body: &str) -> bool {
    let header = "apiVersion: example.com/v1\nkind: App\nmetadata: {name: a}";
    sandbox.write("app.yaml", format!("{header}\n{body}"));
    let run = sandbox
        .run("validate app.yaml")
        .says(&["Checked 1 manifest"]);
    run.has_passed() && run.stdout.is_empty()
}

#[test]
fn crossplanes_own_fields_stand_where_the_xrds_format_puts_them() {
    let modern = with_composite("v2", json!({}));
    let legacy = with_composite("v1", json!({}));
    let nested = "spec: {crossplane: {compositionRef: {name: a}}}";
    let direct = "spec: {compositionRef: {name: a}}";

    assert!(is_valid_app(&modern, nested) && !is_valid_app(&modern, direct));
    assert!(is_valid_app(&legacy, direct) && !is_valid_app(&legacy, nested));
    assert!(!is_valid_app(
        &modern,
        "spec: {crossplane: {compositionRef: {}}}"
    ));
}

#[test]
fn a_composite_needs_a_spec_and_may_have_a_status_even_if_its_xrd_has_neither() {
    let sandbox = with_composite("v2", json!({}));

    assert!(!is_valid_app(&sandbox, ""));
    assert!(is_valid_app(&sandbox, "spec: {}\nstatus: {conditions: []}"));
    for command in ["example app", "example app --full"] {
        sandbox.write("example.yaml", sandbox.ok(command).stdout);
        sandbox
            .ok("validate example.yaml")
            .says(&["Checked 1 manifest"]);
    }
}

#[test]
fn an_xrd_needs_no_type_that_crossplane_supplies_and_its_rules_see_the_added_fields() {
    let rules = json!([{"rule": "has(self.crossplane)"}]);
    let spec = json!({"spec": {"description": "The spec.", "x-kubernetes-validations": rules}});

    with_composite("v2", spec.clone()).ok("lint");
    with_composite("v1", spec)
        .run("lint")
        .exits(1)
        .prints(&["unknown field `crossplane`"]);
}

#[test]
fn an_xrd_of_which_crossplane_can_make_no_crd_is_an_error() {
    let mut misnamed = composite("v2", json!({}));
    misnamed["metadata"]["name"] = json!("app.example.com");
    let mut unstored = composite("v2", json!({}));
    unstored["spec"]["versions"][0]["referenceable"] = json!(false);
    let mut with_claim = composite("v2", json!({}));
    with_claim["spec"]["claimNames"] = json!({"kind": "Claim", "plural": "claims"});
    let mut with_clash = composite("v1", json!({}));
    with_clash["spec"]["claimNames"] = json!({"kind": "Claim", "plural": "apps"});

    for (xrd, place, help) in [
        (misnamed, "app.example.com", "`apps.example.com`"),
        (unstored, "versions:", "`referenceable: true`"),
        (with_claim, "claimNames:", "remove `claimNames`"),
        (with_clash, "claimNames:", "names of its own"),
    ] {
        assert_one_error(&xrd, "invalid-definition", place, help);
    }
}

#[test]
fn the_help_for_a_field_that_crossplane_adds_does_not_lead_to_explain() {
    let sandbox = with_composite("v2", json!({}));
    let header = "apiVersion: example.com/v1\nkind: App\nmetadata: {name: a}";
    sandbox.write(
        "a.yaml",
        format!("{header}\nspec: {{crossplane: {{compositionRef: 1}}}}"),
    );

    sandbox
        .run("validate a.yaml -f .")
        .exits(1)
        .prints(&["Crossplane adds `spec.crossplane.compositionRef`"]);
}

#[test]
fn a_rule_whose_type_doubles_again_and_again_is_still_checked() {
    let rule = format!("[1]{}.size() == self.siez", ".map(a, {a: a})".repeat(60));

    assert_one_error(
        &with_rule(&rule),
        "invalid-rule",
        "rule:",
        "did you mean `size`?",
    );
}

#[test]
fn an_object_with_items_is_no_fault_and_shows_its_fields() {
    let sandbox = Sandbox::case("lint-items-on-object.yaml");

    sandbox.ok("lint").never_mentions(&["not-structural"]);
    sandbox.ok("build").never_mentions(&["warning"]);

    Docs::case("lint-items-on-object", "Resolver").shows("spec.dns.servers", &["Whom to ask."]);
}

/// The server installs each of these, and judges a value by the `type` alone.
#[test]
fn the_type_decides_which_contents_count() {
    let text = json!({"type": "string"});
    let number = json!({"type": "integer"});

    for (schema, shown) in [
        (json!({"type": "object", "items": text}), "<Object>"),
        (json!({"type": "object", "items": []}), "<Object>"),
        (json!({"type": "string", "items": number}), "<string>"),
        (
            json!({"type": "string", "additionalProperties": number}),
            "<string>",
        ),
        (
            json!({"type": "array", "items": text, "properties": {"a": number}}),
            "<[]string>",
        ),
        (
            json!({"type": "array", "items": text, "additionalProperties": number}),
            "<[]string>",
        ),
        (
            json!({"type": "object", "items": text, "additionalProperties": number}),
            "<map[string]integer>",
        ),
    ] {
        let sandbox = Sandbox::with(&with_field(schema));

        sandbox.ok("lint").never_mentions(&["not-structural"]);
        sandbox
            .ok("explain widget.spec.v")
            .prints(&[&format!("FIELD: v {shown}")]);
    }
}

#[test]
fn items_on_an_object_must_still_be_one_proper_schema() {
    let with_items = |items: Value| {
        let mut schema = object(json!({"a": {"type": "string"}}));
        schema["items"] = items;
        with_field(schema)
    };

    let untyped = with_items(json!({"description": "No type."}));
    assert_one_error(&untyped, "not-structural", "items:", "give it one");

    let several = with_items(json!([{"type": "string"}]));
    assert_one_error(&several, "not-structural", " v:", "one schema");
}
