//! What the server holds against a CEL rule that compiles: its cost, and what it needs.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_analysis::lint::{self, Server, Settings};
use crdbook_core::model::Samples;
use crdbook_core::validate::cel::ServerVersion;
use crdbook_testing::{read, root_schema, widget, yaml};

use crate::support::findings::{findings_in_text, inspected, report};
use crate::support::go::findings_with_go;

const UNIQUE: &str = "self.all(a, self.exists_one(b, a == b))";

fn ruled(mut schema: Value, rule: &str) -> Value {
    schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
    schema
}

fn findings_on(server: Server, crd: &Value) -> String {
    let catalog = inspected(&yaml(crd));
    let settings = Settings::default();
    let mut findings = lint::findings(&catalog, &catalog, &Samples::default(), &settings, server);
    findings.retain(|finding| finding.rule.ends_with("-rule"));
    report(&findings, &[])
}

fn findings_in(field: Value) -> String {
    findings_on(Server::Usual, &widget(json!({"v": field})))
}

#[test]
fn the_missing_bounds_are_named_with_the_largest_values_that_fit() {
    let text = read("tests/cases/lint-rule-cost.yaml");

    assert_snapshot!(findings_in_text(&text, "{}"), @"
    error too-costly-rule Roster v1 spec.members
      `spec.members` of Roster v1 has the rule `self.all(a, self.exists_one(b, a.name == b.name))`, which has an estimated cost far over the server's limit of 10,000,000
      at crds/widget.yaml:24:15: members:
      help: add `maxItems: 287` to `spec.members`; add `maxLength: 287` to `spec.members.name`; none can be larger unless another is smaller
    ");
}

#[test]
fn a_bound_that_is_too_generous_is_lowered() {
    let list = |most| json!({"type": "array", "maxItems": most, "items": {"type": "integer"}});

    assert_snapshot!(findings_in(ruled(list(5000), UNIQUE)), @"
    error too-costly-rule Widget v1 spec.v
      `spec.v` of Widget v1 has the rule `self.all(a, self.exists_one(b, a == b))`, which has an estimated cost of 100,030,002, over the server's limit of 10,000,000
      help: lower `maxItems: 5000` of `spec.v` to 1580; that is the largest value that fits
    ");
    assert_eq!(findings_in(ruled(list(1580), UNIQUE)), "");
    assert_ne!(findings_in(ruled(list(1581), UNIQUE)), "");
}

#[test]
fn a_cheap_rule_in_a_list_without_a_bound_blames_the_list() {
    let text = json!({"type": "string", "maxLength": 253});
    let list = json!({"type": "array", "items": ruled(text, "self.matches('^[a-z]+$')")});

    assert_snapshot!(findings_in(json!({"type": "object", "additionalProperties": list})), @"
    error too-costly-rule Widget v1 spec.v
      `spec.v` of Widget v1 has the rule `self.matches('^[a-z]+$')`, which can run 1,048,576 times, and so has an estimated cost of 214,958,080, over the server's limit of 10,000,000
      help: add `maxProperties: 221` to `spec.v`; add `maxItems: 220` to the values of `spec.v`; none can be larger unless another is smaller
    ");
}

#[test]
fn a_size_that_no_bound_settles_is_named() {
    let rules = json!([{"rule": "self > 0", "messageExpression": "'it is ' + string(self)"}]);

    assert_snapshot!(findings_in(json!({"type": "integer", "x-kubernetes-validations": rules})), @"
    error too-costly-rule Widget v1 spec.v
      `spec.v` of Widget v1 has the messageExpression `'it is ' + string(self)`, which has an estimated cost far over the server's limit of 10,000,000
      help: no bound helps, since the server cannot tell the size of the result of `string()`; work on the fields themselves, and put values into a text with `format()`
    ");
}

#[test]
fn rules_that_fit_alone_can_be_too_costly_together() {
    let rules = vec![json!({"rule": UNIQUE}); 12];
    let list = json!({
        "type": "array",
        "maxItems": 1500,
        "items": {"type": "integer"},
        "x-kubernetes-validations": rules,
    });

    assert_snapshot!(findings_in(list), @"
    error too-costly-rule Widget v1 spec.v
      `spec.v` of Widget v1 has the rule `self.all(a, self.exists_one(b, a == b))`, which costs most; together the rules of this version have an estimated cost of 108,108,024, over the server's limit of 100,000,000
      help: lower `maxItems: 1500` of `spec.v` to 1442; that is the largest value that fits
    ");
}

#[test]
fn the_marker_and_its_go_line_are_given() {
    let hosts = json!({"type": "array", "description": "Where.", "items": {"type": "string"}});
    let mut crd = widget(json!({"hosts": ruled(hosts, UNIQUE)}));
    crd["metadata"]["annotations"] = json!({"controller-gen.kubebuilder.io/version": "v0.19.0"});
    let go = "type WidgetSpec struct {\n\t// Where.\n\tHosts []string 'json:\"hosts\"'\n}";

    assert_snapshot!(findings_with_go(&crd, go), @r#"
    error too-costly-rule Widget v1 spec.hosts
      `spec.hosts` of Widget v1 has the rule `self.all(a, self.exists_one(b, a == b))`, which has an estimated cost far over the server's limit of 10,000,000
      at api/v1/types.go:18:2: Hosts []string `json:"hosts"`
      help: add `maxItems: 288` to `spec.hosts` (`// +kubebuilder:validation:MaxItems=288` above `Hosts` at api/v1/types.go:18); add `maxLength: 290` to the items of `spec.hosts` (`// +kubebuilder:validation:items:MaxLength=290` above `Hosts` at api/v1/types.go:18); none can be larger unless another is smaller
    "#);
}

#[test]
fn a_name_is_known_to_be_short_only_from_1_37() {
    let mut crd = widget(json!({}));
    let rule = format!("self.metadata.name.matches('{}')", "a".repeat(200));
    root_schema(&mut crd)["x-kubernetes-validations"] = json!([{"rule": rule}]);
    let on = |minor| findings_on(Server::Named(ServerVersion::new(minor)), &crd);

    assert!(on(36).contains("to `metadata.name` (it counts only if"));
    assert_eq!(on(37), "");
}

#[test]
fn each_library_is_taken_from_its_own_version_on() {
    let first_versions = [
        ("self.?namespace.hasValue()", 32),
        ("isQuantity('1')", 29),
        ("'%d'.format([1]) == '1'", 30),
        ("sets.contains([1], [1])", 30),
        ("isIP('a')", 31),
        ("format.named('a').hasValue()", 32),
        ("[1].all(i, v, i == v)", 33),
        ("[1].first().hasValue()", 33),
        ("isSemver('a')", 34),
        ("[1].distinct() == [1]", 35),
        ("[1].sortBy(a, a) == [1]", 35),
        ("[1].includes(1) && 'a'.includes('a')", 38),
    ];
    for (rule, minor) in first_versions {
        let object = json!({"type": "object", "properties": {"namespace": {"type": "string"}}});
        let crd = widget(json!({"v": ruled(object, rule)}));
        let on = |minor| findings_on(Server::Named(ServerVersion::new(minor)), &crd);

        assert_eq!(on(minor), "", "{rule}");
        let needs = format!("needs Kubernetes 1.{minor} or later");
        assert!(on(minor - 1).contains(&needs), "{rule}");
    }
}

#[test]
fn a_rule_that_is_too_new_is_an_error_only_where_that_is_certain() {
    let crd = widget(json!({"v": ruled(json!({"type": "integer"}), "[1].includes(self)")}));
    let named = |minor| Server::Named(ServerVersion::new(minor));
    let servers = [Server::Usual, named(36), named(37), Server::Unknown];

    assert_snapshot!(servers.map(|server| findings_on(server, &crd)).concat(), @r#"
    error too-new-rule Widget v1 spec.v
      `spec.v` of Widget v1 has the rule `[1].includes(self)`, which needs Kubernetes 1.38 or later for `includes()`
      help: crdbook judges as 1.34 does; if your clusters are newer, set `kubernetes: "1.38"`
    error too-new-rule Widget v1 spec.v
      `spec.v` of Widget v1 has the rule `[1].includes(self)`, which needs Kubernetes 1.38 or later for `includes()`
      help: the key `kubernetes` names 1.36; raise that, or do without it
    warning doubtful-rule Widget v1 spec.v
      `spec.v` of Widget v1 has the rule `[1].includes(self)`, which needs Kubernetes 1.38 or later for `includes()`
      help: 1.37 takes it only with --min-compatibility-version=1.37
    warning doubtful-rule Widget v1 spec.v
      `spec.v` of Widget v1 has the rule `[1].includes(self)`, which needs Kubernetes 1.38 or later for `includes()`
      help: the key `kubernetes` names no version; with `kubernetes: "1.38"` this is settled
    "#);
}

#[test]
fn a_go_field_that_stands_in_two_places_gets_one_value() {
    let numbers = json!({"type": "array", "description": "Some.", "items": {"type": "integer"}});
    let part = json!({"type": "object", "description": "A part.", "properties": {"numbers": ruled(numbers, UNIQUE)}});
    let many = json!({"type": "array", "description": "Parts.", "maxItems": 100, "items": part});
    let mut crd = widget(json!({"one": part, "many": many}));
    crd["metadata"]["annotations"] = json!({"controller-gen.kubebuilder.io/version": "v0.19.0"});
    let go = "type WidgetSpec struct {\n\tOne Part 'json:\"one\"'\n\tMany []Part 'json:\"many\"'\n}\n\
        type Part struct {\n\tNumbers []int 'json:\"numbers\"'\n}";

    let findings = findings_with_go(&crd, go);

    assert_eq!(findings.matches("MaxItems=157`").count(), 2, "{findings}");
}
