//! The `schema-` cases: types, limits and depth.

use crdbook_testing::{parse_yaml, read, spec_schema};
use insta::assert_snapshot;

use super::outputs::Outputs;

#[test]
fn additional_properties_shape_the_type_and_are_no_field() {
    assert_snapshot!(Outputs::case("schema-additional-properties", "Ledger").spec(), @"
    labels: labels map of string
    marks: marks map of object
    mixed: mixed object Other keys allowed, with any value
    mixed.known: known string
    open: open map of any value
    sealed: sealed object Keys takes no keys
    ");
}

#[test]
fn rules_are_shown_where_they_are_declared() {
    let outputs = Outputs::case("schema-cel-rules", "Window");

    assert_snapshot!(outputs.about(), @r#"
    schema.example.com Window v1 Rule self.metadata.name.size() <= 20 (messageExpression 'name must be <= 20 characters') Outline of the fields This fieldWhole manifest Minimal example, made from the schemaapiVersion: schema.example.com/v1 kind: Window metadata: name: my-window spec: id: example {"sets":[{"channel":null,"header":{"apiVersion":"schema.example.com/v1","kind":"Window","metadata":{"name":"my-window"}},"root":3}],"plans":[{"type":"integer"},{"in":["list"],"type":"string","solutions":[["",["a"],[]]]},{"required":["id"],"fields":{"high":0,"low":0,"tags":1},"watched":true,"solutions":[["",{"id":"example"},[]],["high",{"high":1,"id":"example"},[]],["low",{"id":"example","low":1},[]]]},{"required":["spec"],"fields":{"spec":2},"solutions":[["",{"apiVersion":"schema.example.com/v1","kind":"Window","metadata":{"name":"my-window"},"spec":{"id":"example"}},[]]]}]} Group schema.example.com Version v1 (served, storage) Scope Namespaced Plural windows Files example.yaml, Markdown, JSON Schema Check it in your editor # yaml-language-server: $schema=../../../schemas/schema.example.com/window_v1.json Or set it up once for all kinds.
      api.md: Resource Group schema.example.com Version v1 (served, storage) Scope Namespaced Plural windows Rule self.metadata.name.size() <= 20 (messageExpression 'name must be <= 20 characters') Minimal example apiVersion schema.example.com/v1 kind Window metadata name my-window spec id example
    "#);
    assert_snapshot!(outputs.row("spec"), @"spec object Rule low must be under high !has(self.low) || !has(self.high) || (self.low < self.high && self.id != 'none') (fieldPath .low) (reason FieldValueForbidden)");
    assert_snapshot!(outputs.spec(), @r"
    high: high integer
    id: id string required immutable Length at most 20 characters Rule self == oldSelf
    low: low integer
    tags: tags list of string Size at most 8 items Each item Length at most 20 characters Rule use `a` | `b`, then digits self.matches('^(a|b)\\d*$')
    ");
}

#[test]
fn no_depth_cuts_the_tree() {
    let levels: Vec<String> = (1..=30).map(|level| format!("level{level:02}")).collect();
    let path = format!("spec.{}.bottom", levels.join("."));

    let outputs = Outputs::case("schema-deep", "Well");

    assert_snapshot!(outputs.row(&path), @"bottom string The innermost field.");
}

#[test]
fn falsy_defaults_are_shown() {
    assert_snapshot!(Outputs::case("schema-defaults", "Dial").spec(), @r#"
    cleared: cleared string Nullable may be null
    enabled: enabled boolean default false
    hosts: hosts list of string default [] Size at most 0 items
    options: options map of string default {}
    policy: policy object default {"limit":2,"tags":["a","b"]}
    policy.limit: limit integer
    policy.tags: tags list of string
    prefix: prefix string default ""
    retries: retries integer default 0 Range at least 0
    unset: unset string
    word: word string default "false"
    "#);
}

#[test]
fn embedded_resources_are_marked() {
    assert_snapshot!(Outputs::case("schema-embedded-resource", "Wrapper").spec(), @"
    extras: extras list of embedded object Each item Other keys any further fields are kept Embedded a Kubernetes object, with its own apiVersion and kind
    template: template embedded object required Embedded a Kubernetes object, with its own apiVersion and kind
    template.spec: spec object
    template.spec.count: count integer
    ");
}

#[test]
fn enum_values_keep_their_order_and_type() {
    assert_snapshot!(Outputs::case("schema-enums", "Switch").spec(), @r#"
    accepted: accepted boolean Allowed true
    code: code integer Allowed 308, 301
    mixed: mixed integer or string Allowed 1, "1"
    pair: pair string Allowed "left, right", "up|down"
    ratio: ratio number Allowed 0.5, 1
    style: style string Allowed "", "plain", "Plain", "*"
    tier: tier string Allowed "gold", null
    "#);
}

#[test]
fn int_or_string_is_a_type_and_not_a_choice() {
    assert_snapshot!(Outputs::case("schema-int-or-string", "Valve").spec(), @r#"
    burst: burst integer or string default 25
    port: port integer or string
    quotas: quotas map of integer or string
    size: size integer or string default "1Gi" Pattern ^[0-9]+(Mi|Gi)?$
    steps: steps list of integer or string
    "#);
}

#[test]
fn items_and_values_have_their_own_constraints() {
    assert_snapshot!(Outputs::case("schema-item-constraints", "Roster").spec(), @r#"
    days: days list of string A day on which the roster runs. Size at least 1 item List type set Each item Allowed "Mon", "Wed", "Fri"
    notes: notes map of string Size at most 5 keys Each value Length at most 40 characters
    seats: seats list of object Seats held for this roster. List type map Keyed by row and number Each item One seat in the hall.
    seats.number: number integer required
    seats.row: row string required
    "#);
}

#[test]
fn no_spec_is_invented() {
    let outputs = Outputs::case("schema-no-spec", "Rank");

    assert_snapshot!(outputs.about(), @r#"
    schema.example.com Rank v1 Outline of the fields This fieldWhole manifest Minimal example, made from the schemaapiVersion: schema.example.com/v1 kind: Rank metadata: name: my-rank value: 1 {"sets":[{"channel":null,"header":{"apiVersion":"schema.example.com/v1","kind":"Rank","metadata":{"name":"my-rank"}},"root":4}],"plans":[{"type":"string","solutions":[["","example",[]]]},{"fields":{"name":0}},{"in":["list"]},{"type":"integer"},{"required":["value"],"fields":{"metadata":1,"rules":2,"value":3}}]} Group schema.example.com Version v1 (served, storage) Scope Cluster Plural ranks Files example.yaml, Markdown, JSON Schema Check it in your editor # yaml-language-server: $schema=../../../schemas/schema.example.com/rank_v1.json Or set it up once for all kinds.
      api.md: Resource Group schema.example.com Version v1 (served, storage) Scope Cluster Plural ranks Minimal example apiVersion schema.example.com/v1 kind Rank metadata name my-rank value 1
    "#);
    assert_eq!(
        outputs.paths_below(""),
        [
            "apiVersion",
            "kind",
            "metadata",
            "metadata.name",
            "rules",
            "rules.verb",
            "value"
        ]
    );
}

#[test]
fn a_schema_that_kubernetes_refuses_is_still_shown() {
    assert_snapshot!(Outputs::case("schema-not-structural", "Relic").spec(), @r##"
    bare: bare list
    blank: blank untyped
    linked: linked untyped Keyword $ref: "#/definitions/Other"
    tuple: tuple list Keyword items: [{"type":"string"},{"type":"integer"}]
    untyped: untyped object
    untyped.inner: inner string
    "##);
}

#[test]
fn numbers_keep_every_digit() {
    assert_snapshot!(Outputs::case("schema-number-bounds", "Gauge").spec(), @"
    budget: budget integer Range at most 1000000
    counter: counter integer Range 0 to 18446744073709551615
    offset: offset integer Format int64 Range -9223372036854775808 to 9223372036854775807
    serial: serial integer default 9007199254740993 Format int64
    share: share number Range greater than 0 and at most 1 Multiple of 0.25
    ");
}

#[test]
fn only_what_keeps_unknown_fields_is_free_form() {
    assert_snapshot!(Outputs::case("schema-preserve-unknown", "Crate").spec(), @"
    anything: anything any value
    bag: bag free-form object
    closed: closed object
    partial: partial object Other keys any further fields are kept
    partial.label: label string
    rows: rows list of any value
    ");
}

#[test]
fn required_applies_only_to_its_own_level() {
    let outputs = Outputs::case("schema-required-scope", "Parcel");

    assert_snapshot!(outputs.spec(), @r#"
    mode: mode string required default "ground"
    name: name string required
    sender: sender object
    sender.city: city string required
    sender.name: name string
    "#);
    assert_eq!(outputs.row("spec"), "spec object");
}

#[test]
fn every_field_of_a_wide_schema_is_listed() {
    let mut crd = parse_yaml(&read("tests/cases/schema-wide.yaml")).remove(0);
    let leaf = &spec_schema(&mut crd)["properties"]["f0"];
    let words = leaf["description"].as_str().unwrap().trim();

    let outputs = Outputs::case("schema-wide", "Forest");

    assert_eq!(outputs.paths_below("spec.").len(), 975);
    assert_eq!(outputs.row("spec.f4.e.e.e.e"), format!("e string {words}"));
}
