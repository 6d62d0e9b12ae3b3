//! What examples hold. The end-to-end suite has a real API server judge them.

use insta::assert_snapshot;
use regex::Regex;
use serde_json::{Value, json};

use crdbook_core::example::{self, Example};
use crdbook_core::model::Catalog;
use crdbook_testing::{crd_of, object, parse_yaml, root_schema, spec_schema, widget, yaml};

use crate::support::{case, defined_by, sample_crds};

/// Returns a Widget whose `spec` requires all these fields.
fn requiring(fields: Value) -> Catalog {
    let mut crd = widget(fields.clone());
    spec_schema(&mut crd)["required"] = fields.as_object().unwrap().keys().cloned().collect();
    defined_by(&crd)
}

/// Returns the example of the first kind, below any warning about it.
fn example(catalog: &Catalog) -> String {
    let kind = &catalog.kinds()[0];
    Example::of(kind, kind.default_version()).to_yaml()
}

/// Returns the example of the first kind, with its optional fields as comments.
fn full(catalog: &Catalog) -> String {
    let kind = &catalog.kinds()[0];
    let version = kind.default_version();
    example::full(&Example::of(kind, version), version)
}

#[test]
fn values_read_as_a_person_would_write_them() {
    let catalog = requiring(json!({
        "host": {"type": "string"},
        "timeout": {"type": "string"},
        "cidr": {"type": "string"},
        "port": {"type": "integer"},
        "stated": {"type": "string", "example": "mine", "default": "other"},
        "mode": {"type": "string", "enum": ["Fast", "Safe"]},
        "even": {"type": "integer", "minimum": 11, "multipleOf": 4},
        "code": {"type": "string", "pattern": "^[A-Z]{2}-[0-9]{3}$"},
    }));

    assert_snapshot!(example(&catalog), @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      cidr: 10.0.0.0/24
      code: EX-123
      even: 12
      host: example.com
      mode: Fast
      port: 8080
      stated: mine
      timeout: 30s
    ");
}

#[test]
fn strings_that_yaml_would_misread_are_quoted() {
    let catalog = requiring(json!({"y": {"type": "string", "enum": ["no"]}}));

    assert_snapshot!(example(&catalog), @r#"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      "y": "no"
    "#);
}

#[test]
fn an_example_quotes_names_that_yaml_would_misread() {
    assert_snapshot!(full(&case("names-punctuation.yaml")), @r#"
    apiVersion: names.example.com/v1
    kind: Panel
    metadata:
      name: my-panel
    spec:
      {}  # Remove these braces when you set a field.
      # "$ref": example
      # "8080": example
      # "@type": example
      # __proto__: example
      # "a|b": example
      # example.com/owner: example
      # größe: 1
      # log:
      #   level: example
      # log.level: 1
      # two words: example
    "#);
}

#[test]
fn the_items_of_a_keyed_list_differ() {
    let item = json!({
        "type": "object",
        "required": ["name"],
        "properties": {"name": {"type": "string"}},
    });
    let catalog = requiring(json!({"keyed": {
        "type": "array",
        "minItems": 2,
        "items": item,
        "x-kubernetes-list-type": "map",
        "x-kubernetes-list-map-keys": ["name"],
    }}));

    assert_snapshot!(example(&catalog), @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      keyed:
      - name: my-keyed
      - name: example-2
    ");
}

#[test]
fn the_items_of_a_set_differ() {
    let catalog = requiring(json!({"set": {
        "type": "array",
        "minItems": 2,
        "items": {"type": "integer"},
        "x-kubernetes-list-type": "set",
    }}));

    assert_snapshot!(example(&catalog), @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      set:
      - 1
      - 0
    ");
}

#[test]
fn an_embedded_resource_gets_its_api_version_and_kind() {
    assert_snapshot!(example(&case("schema-embedded-resource.yaml")), @"
    apiVersion: schema.example.com/v1
    kind: Wrapper
    metadata:
      name: my-wrapper
    spec:
      template:
        apiVersion: example.com/v1
        kind: Example
    ");
}

#[test]
fn a_choice_of_exactly_one_field_gets_one() {
    assert_snapshot!(example(&case("schema-junctors.yaml")), @"
    apiVersion: schema.example.com/v1
    kind: Feed
    metadata:
      name: my-feed
    spec:
      source:
        url: https://example.com
    ");
}

#[test]
fn a_kind_without_a_spec_gets_none() {
    assert_snapshot!(example(&case("schema-no-spec.yaml")), @"
    apiVersion: schema.example.com/v1
    kind: Rank
    metadata:
      name: my-rank
    value: 1
    ");
}

#[test]
fn a_required_name_that_is_no_field_gets_a_warning() {
    assert_snapshot!(example(&case("schema-required-scope.yaml")), @"
    # WARNING: crdbook could not make this example valid, so expect the API server to refuse it.
    #   `spec.ghost` is required
    apiVersion: schema.example.com/v1
    kind: Parcel
    metadata:
      name: my-parcel
    spec:
      name: example
      mode: ground
    ");
}

#[test]
fn rules_are_satisfied_after_defaults_apply_and_where_they_compare_two_fields() {
    let mut spec = object(json!({
        "policies": {"type": "array", "items": {"type": "string"}, "default": ["*"]},
        "settings": object(json!({"zone": {"type": "string"}})),
        "low": {"type": "integer"},
        "high": {"type": "integer"},
    }));
    spec["x-kubernetes-validations"] = json!([
        {"rule": "!('*' in self.policies) || has(self.settings) && has(self.settings.zone)"},
        {"rule": "has(self.low) && has(self.high) && self.low < self.high"},
    ]);

    assert_snapshot!(example(&defined_by(&crd_of("Widget", spec))), @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:
      high: 2
      low: 1
      settings:
        zone: example
    ");
}

#[test]
fn full_shows_an_optional_field_with_its_default_and_summary_and_leaves_out_the_status() {
    let description = "Holds back new runs. Those that have started go on.";
    let suspend = json!({"type": "boolean", "default": false, "description": description});
    let mut crd = widget(json!({"suspend": suspend}));
    root_schema(&mut crd)["properties"]["status"] = object(json!({"runs": {"type": "integer"}}));

    assert_snapshot!(full(&defined_by(&crd)), @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:  # What it should be.
      {}  # Remove these braces when you set a field.
      # suspend: false  # Holds back new runs.
    ");
}

fn backup_plan() -> Catalog {
    sample_crds().only(|kind| kind.name == "BackupPlan")
}

#[test]
fn full_adds_only_comments() {
    let catalog = backup_plan();

    assert_eq!(parse_yaml(&full(&catalog)), parse_yaml(&example(&catalog)));
}

#[test]
fn what_full_adds_can_be_uncommented() {
    let full = full(&backup_plan());

    let comment_sign = Regex::new(r"(?m)^( *)# ").unwrap();
    let plan = parse_yaml(&comment_sign.replace_all(&full, "$1")).remove(0);

    assert_snapshot!(yaml(&plan["spec"]["target"]["tlsConfig"]), @"
    ca:
      key: key
      name: my-ca
    insecureSkipVerify: true
    ");
}

#[test]
fn full_keeps_an_object_whose_fields_are_all_comments_without_a_merge_key() {
    let items = object(json!({"port": {"type": "integer"}}));
    let list = json!({"type": "array", "minItems": 1, "items": items});

    let full = full(&requiring(json!({"a": items, "b": list})));
    let set = full.replace("{}", "").replace("# port", "port");

    assert_snapshot!(full, @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: my-widget
    spec:  # What it should be.
      a:
        {}  # Remove these braces when you set a field.
        # port: 8080
      b:
      - {}  # Remove these braces when you set a field.
        # port: 8080
    ");
    assert_eq!(parse_yaml(&full)[0]["spec"], json!({"a": {}, "b": [{}]}));
    assert_eq!(
        parse_yaml(&set)[0]["spec"],
        json!({"a": {"port": 8080}, "b": [{"port": 8080}]})
    );
}

#[test]
fn an_example_joins_the_literals_and_the_pattern_of_a_rule() {
    assert_snapshot!(example(&case("example-string-rules.yaml")), @"
    apiVersion: reports.example.com/v1
    kind: Archive
    metadata:
      name: my-archive
    spec:
      image: registry.example.com/app:1.0.0@sha256:1234567123456712345671234567123456712345671234567123456712345671
    ");
}
