//! `diff --manifests`: which objects an upgrade does something to.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crdbook_testing::crd_of;

use crate::support::{Sandbox, widget};

fn old() -> Value {
    json!({
        "size": {"type": "integer"},
        "name": {"type": "string", "maxLength": 5},
        "colour": {"type": "string"},
        "legacy": {"type": "string", "description": "The old way."},
        "retry": {"type": "object", "properties": {"times": {"type": "integer", "default": 3}}},
    })
}

fn new() -> Value {
    json!({
        "size": {"type": "integer", "minimum": 2, "maximum": 9},
        "name": {"type": "string", "maxLength": 3},
        "legacy": {"type": "string", "description": "Deprecated: use name."},
        "retry": {"type": "object", "properties": {"times": {"type": "integer", "default": 5}}},
    })
}

fn object(name: &str, spec: &str) -> String {
    format!(
        "---\napiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: {name}}}\nspec: {spec}\n"
    )
}

fn sandbox(objects: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with_file("old.json", widget(old()).to_string());
    sandbox.write("new.json", widget(new()).to_string());
    let objects = objects.iter().map(|(name, spec)| object(name, spec));
    sandbox.write("apps/a.yaml", String::from_iter(objects));
    sandbox
}

const COMMAND: &str = "diff old.json new.json --manifests apps";

const OF_EACH_SORT: [(&str, &str); 7] = [
    ("fine", "{size: 3, retry: {times: 3}}"),
    ("large", "{size: 10}"),
    ("red", "{colour: red}"),
    ("patient", "{retry: {}}"),
    ("dated", "{legacy: a}"),
    ("wrong-already", "{name: abcdefg, sise: 1}"),
    ("wrong-twice", "{name: abcdefg, size: 1}"),
];

#[test]
fn the_report_lists_each_object_under_its_change() {
    let sandbox = sandbox(&OF_EACH_SORT);

    assert_snapshot!(sandbox.ok(COMMAND).stdout, @"
    Refused (2 objects)
      Widget v1 spec.size: maximum added: 9
        apps/a.yaml:10 Widget large
          `spec.size` must be at most 9
      Widget v1 spec.size: minimum added: 2
        apps/a.yaml:35 Widget wrong-twice
          `spec.size` must be at least 2

    Pruned (1 object)
      Widget v1 spec.colour: field removed
        apps/a.yaml:15 Widget red
          `spec.colour` is not a field of the schema

    Defaulted differently (1 object)
      Widget v1 spec.retry.times: default changed from 3 to 5
        apps/a.yaml:20 Widget patient

    Deprecated (1 object)
      Widget v1 spec.legacy: now deprecated
        apps/a.yaml:25 Widget dated

    The upgrade breaks 3 of 7 objects (2 refused, 1 pruned, 1 defaulted differently, 1 deprecated). It has 4 breaking changes in all.
    ");
    assert_snapshot!(sandbox.ok(&format!("{COMMAND} --format markdown")).stdout, @"
    The upgrade breaks 3 of 7 objects (2 refused, 1 pruned, 1 defaulted differently, 1 deprecated). It has 4 breaking changes in all.

    ### Refused (2 objects)

    - **Widget v1** `spec.size`: maximum added: `9`
      - `apps/a.yaml:10` `Widget large`: `spec.size` must be at most 9
    - **Widget v1** `spec.size`: minimum added: `2`
      - `apps/a.yaml:35` `Widget wrong-twice`: `spec.size` must be at least 2

    ### Pruned (1 object)

    - **Widget v1** `spec.colour`: field removed
      - `apps/a.yaml:15` `Widget red`: `spec.colour` is not a field of the schema

    <details><summary>Defaulted differently (1 object)</summary>

    - **Widget v1** `spec.retry.times`: default changed from `3` to `5`
      - `apps/a.yaml:20` `Widget patient`

    </details>

    <details><summary>Deprecated (1 object)</summary>

    - **Widget v1** `spec.legacy`: now deprecated
      - `apps/a.yaml:25` `Widget dated`

    </details>
    ");
}

#[test]
fn json_has_the_objects_beside_the_changes() {
    let report = sandbox(&OF_EACH_SORT[..2])
        .ok(&format!("{COMMAND} --format json"))
        .json();

    let affected = json!({
        "group": "example.com",
        "kind": "Widget",
        "version": "v1",
        "name": "large",
        "namespace": "",
        "file": "apps/a.yaml",
        "line": 10,
        "column": 8,
        "path": "spec.size",
        "effect": "refused",
        "impact": "breaking",
        "message": "`spec.size` must be at most 9",
        "count": 1,
        "change": "bound-tightened",
        "change_message": "maximum added: 9",
    });
    assert_eq!(report["affected"], json!([affected]));
    assert_eq!(report["changes"].as_array().unwrap().len(), 6);
}

#[test]
fn the_gate_looks_only_at_the_objects() {
    let failing_gates = [
        ("fine", ""),
        ("wrong-already", ""),
        ("large", "breaking risky"),
        ("red", "breaking risky"),
        ("patient", "risky"),
        ("dated", "deprecated"),
    ];
    for (name, expected) in failing_gates {
        let own = OF_EACH_SORT.iter().find(|(own, _)| *own == name).unwrap();
        let sandbox = sandbox(&[*own]);

        for gate in ["breaking", "risky", "deprecated"] {
            sandbox
                .run(&format!("{COMMAND} --fail-on {gate}"))
                .exits(expected.contains(gate).into());
        }
    }
}

#[test]
fn an_accepted_change_passes_the_gate() {
    let sandbox = sandbox(&[("red", "{colour: red}")]);
    sandbox.write(
        "crdbook.yaml",
        "diff: {accept: [{field: spec.colour, reason: Nobody read it.}]}",
    );

    sandbox
        .ok(&format!("{COMMAND} --fail-on breaking"))
        .prints(&["accepted: Nobody read it."]);
}

#[test]
fn the_gate_does_not_pass_what_could_not_be_read() {
    let sandbox = sandbox(&[("fine", "{}"), ("broken", "[")]);

    sandbox
        .ok(COMMAND)
        .says(&["apps/a.yaml", "were not checked"]);
    sandbox
        .run(&format!("{COMMAND} --fail-on breaking"))
        .exits(1);

    sandbox.write("apps/a.yaml", "");
    sandbox.refuses(COMMAND, &["leads to no manifest"]);
}

#[test]
fn a_version_that_is_deprecated_or_gone_affects_all_its_objects() {
    let sandbox = sandbox(&[("fine", "{}")]);
    let effects_with = |key: &str, value: Value| {
        let mut crd = widget(old());
        crd["spec"]["versions"][0][key] = value;
        sandbox.write("new.json", crd.to_string());
        let report = sandbox.ok(&format!("{COMMAND} --format json")).json();
        ["effect", "change", "line"]
            .map(|key| report["affected"][0][key].to_string())
            .join(" ")
    };

    assert_eq!(
        effects_with("deprecated", true.into()),
        r#""deprecated" "deprecated" 2"#
    );
    assert_eq!(
        effects_with("served", false.into()),
        r#""refused" "version-unserved" 2"#
    );
    assert_eq!(
        effects_with("name", "v2".into()),
        r#""refused" "version-removed" 2"#
    );
}

#[test]
fn each_object_gets_the_release_that_first_refuses_it() {
    let sandbox = sandbox(&[
        ("a", "{size: 95}"),
        ("b", "{size: 65}"),
        ("c", "{size: 35}"),
        ("d", "{size: 1}"),
    ]);
    for minor in 0..8 {
        let crd = widget(json!({"size": {"type": "integer", "maximum": 100 - 10 * minor}}));
        sandbox.write(&format!("vendor/v1.{minor}.0/crd.json"), crd.to_string());
    }
    sandbox.write("vendor/v1.3.0/crd.json", "{");
    sandbox.write(
        "crdbook.yaml",
        "projects: {shop: {releases: {folders: vendor/*}, pinned: v1.0.0}}",
    );

    for sides in ["--to v1.7.0", "vendor/v1.0.0 vendor/v1.7.0"] {
        let report = sandbox
            .ok(&format!(
                "diff --project shop {sides} --manifests apps --format json"
            ))
            .json();

        let releases = report["affected"].as_array().unwrap().iter();
        let releases = Vec::from_iter(releases.map(|own| own["release"].as_str().unwrap()));
        assert_eq!(releases, ["v1.1.0", "v1.4.0", "v1.7.0"]);
    }
}

#[test]
fn the_markdown_fits_a_comment_however_many_objects_there_are() {
    let fields = |schema: Value| {
        Value::from_iter((0..600).map(|number| (format!("field{number}"), schema.clone())))
    };
    let spec = fields(json!(5)).to_string();
    let sandbox = sandbox(&[("a", &spec), ("<b>", &spec)]);
    sandbox.write(
        "old.json",
        widget(fields(json!({"type": "integer"}))).to_string(),
    );
    sandbox.write(
        "new.json",
        widget(fields(json!({"type": "string"}))).to_string(),
    );

    let run = sandbox
        .ok(&format!("{COMMAND} --format markdown"))
        .prints(&["more changes"]);

    assert!(run.stdout.len() < 65_536 && run.stdout.contains("`Widget <b>`"));
}

/// Returns the effects on an object whose `spec` has one schema, and then another.
fn effects_between(old: Value, new: Value, spec: &str) -> Vec<String> {
    let sandbox = sandbox(&[("a", spec)]);
    sandbox.write("old.json", crd_of("Widget", old).to_string());
    sandbox.write("new.json", crd_of("Widget", new).to_string());

    let report = sandbox.ok(&format!("{COMMAND} --format json")).json();
    let affected = report["affected"].as_array().unwrap().iter();
    affected
        .map(|own| format!("{} {}", own["effect"], own["change_message"]))
        .map(|line| line.replace(['"', '\\'], ""))
        .collect()
}

fn ruled(fields: Value, rule: &str) -> Value {
    json!({"type": "object", "properties": fields, "x-kubernetes-validations": [{"rule": rule}]})
}

#[test]
fn two_faults_of_one_value_each_have_their_change() {
    let old = ruled(json!({"s": {"type": "string"}}), "true");
    let new = ruled(
        json!({"s": {"type": "string", "maxLength": 3, "pattern": "^a"}}),
        "true",
    );

    assert_eq!(
        effects_between(old, new, "{s: BCDE}"),
        ["refused maxLength added: 3", "refused pattern added: ^a"]
    );
}

#[test]
fn a_value_is_blamed_on_the_keyword_that_refuses_it() {
    let with = |field: Value| ruled(json!({"s": field}), "true");
    let old = with(json!({"type": "string", "enum": ["a", "b"], "maxLength": 5}));
    let new = with(json!({"type": "string", "enum": ["a"], "maxLength": 3}));

    assert_eq!(
        effects_between(old, new, "{s: b}"),
        ["refused no longer allows b"]
    );
}

#[test]
fn an_unchanged_rule_that_fails_is_blamed_on_a_field_that_it_reads() {
    let number = json!({"type": "integer"});
    let limit = |default| json!({"type": "integer", "default": default});
    let rule = "self.size <= self.limit";
    let old = ruled(
        json!({"size": number, "limit": limit(10), "a": number}),
        rule,
    );
    let new = ruled(json!({"size": number, "limit": limit(5)}), rule);

    assert_eq!(
        effects_between(old, new, "{size: 9}")[0],
        "refused default changed from 10 to 5"
    );
}

#[test]
fn an_old_fault_is_not_new_in_other_words() {
    let list = json!({"type": "array", "maxItems": 5, "items": {"type": "integer"}});
    let mut set = list.clone();
    set["x-kubernetes-list-type"] = "set".into();
    let old = ruled(json!({"l": set}), "true");
    let new = ruled(
        json!({"l": list}),
        "self.l.all(a, self.l.exists_one(b, a == b))",
    );

    assert_eq!(
        effects_between(old.clone(), new.clone(), "{l: [1, 1]}"),
        [""; 0]
    );
    assert_eq!(effects_between(new, old, "{l: [1, 1]}"), [""; 0]);
}

#[test]
fn the_report_says_what_it_has_not_judged_and_nothing_is_no_pass() {
    let sandbox = sandbox(&[("a", "{size: '${SIZE}'}")]);
    let unserved = object("b", "{}").replace("/v1", "/v0");
    sandbox.write("apps/b.yaml", unserved);

    sandbox
        .ok(&format!("{COMMAND} --format markdown --fail-on breaking"))
        .prints(&["Not checked: 1 object of a version", "1 value that Flux"]);

    sandbox.remove("apps/a.yaml");
    sandbox
        .run(&format!("{COMMAND} --fail-on breaking"))
        .exits(1)
        .prints(&["No object is of a kind and version that the old CRDs serve."]);
    sandbox.ok(&format!("{COMMAND} --fail-on breaking --allow-empty"));
}

#[test]
fn a_broken_file_stops_the_gate_even_if_only_a_channel_has_its_group() {
    let sandbox = sandbox(&[("fine", "{}")]);
    let elsewhere = |crd: Value| crd.to_string().replace("example.com", "x.example.org");
    sandbox.write("preview.json", elsewhere(widget(old())));
    sandbox.write(
        "crdbook.yaml",
        "{sources: old.json, channels: {preview: preview.json}}",
    );
    sandbox.tag("v1");
    sandbox.write("preview.json", elsewhere(widget(new())));
    sandbox.write(
        "apps/b.yaml",
        "apiVersion: x.example.org/v1\nkind: Widget\nspec: [",
    );

    sandbox
        .run("diff --since v1 --manifests apps --fail-on breaking")
        .exits(1)
        .says(&["apps/b.yaml", "were not checked"]);
}

#[test]
fn values_are_refused_without_manifests() {
    let sandbox = sandbox(&[]);
    sandbox.write("prod.yaml", "size: 1");

    sandbox.refuses(
        "diff old.json new.json --values prod.yaml",
        &["--manifests"],
    );
}
