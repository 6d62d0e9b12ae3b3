//! Fields that a CRD leaves free-form, and whose content Go or the config knows.

use serde_json::{Value, json};

use crate::support::{
    GO_FILE, PAGE, Sandbox, Server, assert_has, assert_lacks, assert_links_resolve, object,
    printed_entries, widget, with_go,
};

const UNCHECKED: &str = "(the API server does not check this)";

const JOB: &str = r#"
    type WidgetSpec struct {
        // +kubebuilder:pruning:PreserveUnknownFields
        // +kubebuilder:validation:Schemaless
        Job *Job 'json:"job,omitempty"'
    }
    type Job struct {
        // Steps run one after another.
        Steps []Step 'json:"steps"'
        // +kubebuilder:default=3
        Tries int 'json:"tries"'
        Argument Argument 'json:"argument"'
    }
    type Step struct {
        Name string 'json:"name"'
    }
    type Argument struct {
        Text string 'json:"text"'
    }
    func (a *Argument) UnmarshalJSON(bytes []byte) error { return nil }"#;

fn any_value() -> Value {
    json!({"x-kubernetes-preserve-unknown-fields": true})
}

fn write_widget(sandbox: &Sandbox, spec: &str) {
    let manifest = format!(
        "{{apiVersion: example.com/v1, kind: Widget, metadata: {{name: a}}, spec: {spec}}}"
    );
    sandbox.write("widget.yaml", manifest);
}

/// A Widget with triggers, whose `metadata` depends on their `type`.
fn with_triggers() -> Sandbox {
    let texts = json!({"type": "object", "additionalProperties": {"type": "string"}});
    let trigger = object(json!({"type": {"type": "string"}, "metadata": texts}));
    let sandbox = Sandbox::with(&widget(
        json!({"triggers": {"type": "array", "items": trigger}}),
    ));
    sandbox.write(
        "triggers.yaml",
        r##"
        $defs:
          host: {type: string, description: Where to ask.}
          clock:
            additionalProperties: false
            required: [start]
            properties:
              start: {type: string, description: When to begin.}
              limit: {type: string, default: "1"}
          queue:
            properties:
              host: {$ref: "#/$defs/host"}
              limit: {type: [string, "null"], const: "5"}
        "##,
    );
    sandbox.write(
        "crdbook.yaml",
        "
        sources: crds
        openFields:
          - field: Widget:spec.triggers.metadata
            by: type
            schemas: {clock: triggers.yaml#/$defs/clock, queue: triggers.yaml#/$defs/queue}
        ",
    );
    sandbox
}

#[test]
fn the_fields_of_the_go_type_are_shown_and_marked() {
    let sandbox = with_go(json!({"job": any_value()}), JOB);

    sandbox.ok("build");

    let page = sandbox.read(PAGE);
    assert_has(
        &page,
        &[
            r#"id="spec.job.steps.name""#,
            "Steps run one after another.",
            "not checked by the API server",
        ],
    );
    // The server fills in no default there, and a type that reads its own JSON may take anything.
    assert_lacks(&page, &["class=default", "spec.job.argument.text"]);
    assert_lacks(
        &sandbox.read("site/schemas/example.com/widget_v1.json"),
        &["steps"],
    );
    assert_links_resolve(&sandbox);
    sandbox
        .ok("explain widget.spec.job.steps")
        .prints(&["UNCHECKED:", "name\t<string>"]);
    sandbox.ok("example widget --full").prints(&["steps:"]);
}

#[test]
fn a_mismatch_is_a_warning_and_a_missing_field_is_none() {
    let sandbox = with_go(json!({"job": any_value()}), JOB);

    write_widget(&sandbox, "{job: {stepz: 3, tries: many}}");
    sandbox
        .ok("validate widget.yaml")
        .says(&["0 errors and 2 warnings"])
        .prints(&[
            &format!("`spec.job.stepz` is not a field of the schema {UNCHECKED}"),
            "did you mean `steps`?",
            "`spec.job.tries` must be of type integer",
        ]);

    write_widget(&sandbox, "{job: {steps: [{}], argument: [a, b]}}");
    sandbox
        .ok("validate widget.yaml")
        .says(&["0 errors and 0 warnings"]);
}

#[test]
fn a_change_inside_an_open_field_is_no_change_of_the_api() {
    let sandbox = with_go(json!({"job": any_value()}), JOB);
    sandbox.tag("v1.0.0");
    sandbox.write(
        GO_FILE,
        sandbox
            .read(GO_FILE)
            .replace("json:\"steps\"", "json:\"stages\""),
    );
    sandbox.tag("v1.1.0");

    let report = sandbox.ok("diff --since v1.0.0 --format json").json();
    sandbox.ok("build --tags v*");

    assert_eq!(report["changes"], json!([]));
    assert_has(&sandbox.read(PAGE), &["spec.job.stages"]);
    assert_lacks(
        &sandbox.read("site/changes/index.html"),
        &["stages", "steps"],
    );
}

#[test]
fn an_open_field_shares_the_entry_that_the_crd_gives_its_type() {
    let step = object(json!({"name": {"type": "string", "maxLength": 9}}));
    let sandbox = with_go(
        json!({"early": any_value(), "late": step}),
        r#"type WidgetSpec struct {
            Early Step 'json:"early"'
            Late Step 'json:"late"'
        }
        type Step struct { Name string 'json:"name"' }"#,
    );

    let reference = printed_entries(&sandbox, "--layout types");

    assert_eq!(reference.follow("WidgetSpec", "early"), "Step");
    assert_eq!(reference.follow("WidgetSpec", "late"), "Step");
}

#[test]
fn the_config_gives_a_schema_for_each_value_of_a_sibling() {
    let sandbox = with_triggers();

    sandbox.ok("markdown -o -").prints(&[
        "not checked by the API server",
        "*If:* `type` is `clock`: takes only `limit` and `start`",
        "*If:* `type` is `queue`: takes `host` and `limit`",
        "*If:* `type` is `clock`: required",
        r#"*If:* `type` is `clock`: default `"1"`"#,
        "Where to ask.",
    ]);
    sandbox.ok("diff crds crds").never_mentions(&["metadata"]);
}

#[test]
fn each_item_is_judged_by_the_schema_of_its_own_type() {
    let sandbox = with_triggers();
    write_widget(
        &sandbox,
        "{triggers: [{type: clock, metadata: {start: a, host: b}}, {type: queue, metadata: {limit: '6', more: c}}, \
         {type: other, metadata: {any: d}}]}",
    );

    sandbox
        .ok("validate widget.yaml")
        .says(&["0 errors and 2 warnings"])
        .prints(&[
            "`spec.triggers[0].metadata.host` is not a field",
            r#"`spec.triggers[1].metadata.limit` must be one of "5""#,
        ]);
}

#[test]
fn hide_reaches_into_an_open_field() {
    let sandbox = with_triggers();
    sandbox.write(
        "crdbook.yaml",
        sandbox.read("crdbook.yaml") + "hide: spec.triggers.metadata.host\n",
    );

    sandbox
        .ok("markdown -o -")
        .prints(&["start"])
        .never_mentions(&["host", "Where to ask", "warning"]);
}

#[test]
fn a_faulty_entry_is_named_with_its_place() {
    let sandbox = with_triggers();
    let with_entry = |entry: &str| {
        sandbox.write(
            "crdbook.yaml",
            format!("sources: crds\nopenFields:\n  - {entry}\n"),
        )
    };

    with_entry("{field: spec.triggers.metadata, by: type}");
    sandbox.refuses(
        "build",
        &["either `schema`, or `by` and `schemas`", "crdbook.yaml:3:"],
    );

    with_entry("{field: spec.triggers.metadata, schema: triggers.yaml#/$defs/clok}");
    sandbox.refuses(
        "build",
        &[
            "leads nowhere",
            "triggers.yaml",
            "crdbook.yaml:3:",
            "did you mean `clock`?",
        ],
    );

    with_entry("{field: spec.triggers, schema: triggers.yaml#/$defs/clock}");
    sandbox
        .ok("build")
        .says(&["matches no open field", "crdbook.yaml:3:"]);
}

/// A Widget whose field `config` has the first schema in its CRD, and the second in the config.
fn with_config_schema(open: Value, expected: Value) -> Sandbox {
    let sandbox = Sandbox::with(&widget(json!({"config": open})));
    sandbox.write("config.json", expected.to_string());
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nopenFields: [{field: spec.config, schema: config.json}]",
    );
    sandbox
}

#[track_caller]
fn assert_warnings(sandbox: &Sandbox, config: &str, count: usize) {
    write_widget(sandbox, &format!("{{config: {config}}}"));
    let report = sandbox.ok("validate widget.yaml --format json").json();
    assert_eq!(
        report["findings"].as_array().unwrap().len(),
        count,
        "{config}: {report:#}"
    );
}

#[test]
fn a_type_is_extended_by_the_keys_beside_a_reference_and_by_all_of() {
    let base = json!({"$ref": "#/$defs/base"});
    let more = json!({"properties": {"b": {"type": "integer"}}, "required": ["b"]});
    let beside = json!({"$ref": base["$ref"], "properties": more["properties"], "required": ["b"]});

    for mut schema in [beside, json!({"allOf": [base, more]})] {
        schema["$defs"] = json!({"base": {"properties": {"a": {"type": "string"}}}});
        let sandbox = with_config_schema(any_value(), schema);

        sandbox
            .ok("explain widget.spec.config")
            .prints(&["a\t<string>", "b\t<integer> -required-"]);
        assert_warnings(&sandbox, "{a: x, b: 1, other: 2}", 0);
        assert_warnings(&sandbox, "{a: 1, b: x}", 2);
    }
}

#[test]
fn the_habits_of_schema_generators_are_understood() {
    let closed = |name: &str| json!({"properties": {name: {}}, "additionalProperties": false});
    let fields = json!({
        "optional": {"anyOf": [{"type": "string"}, {"type": "null"}]},
        "same": {"$ref": "#/properties/optional/anyOf/0"},
        "gone": false,
        "choice": {"oneOf": [closed("a"), closed("b")]},
    });
    let sandbox = with_config_schema(any_value(), json!({"properties": fields}));

    assert_warnings(&sandbox, "{optional: null, same: x, choice: {a: 1}}", 0);
    assert_warnings(&sandbox, "{optional: 3, same: 3, gone: 1}", 3);
}

#[test]
fn a_list_takes_the_schema_of_its_item() {
    let list = json!({"type": "array", "items": any_value()});
    let sandbox = with_config_schema(list, json!({"properties": {"a": {"type": "string"}}}));

    sandbox.ok("explain widget.spec.config.a");
    assert_warnings(&sandbox, "[{a: x}]", 0);
    assert_warnings(&sandbox, "[{a: x}, {a: 1}]", 1);
}

#[test]
fn the_default_of_a_sibling_chooses_too_and_no_case_shows_a_hidden_field() {
    let sandbox = Sandbox::with(&widget(
        json!({"type": {"type": "string", "default": "a"}, "config": any_value()}),
    ));
    for case in ["a", "b"] {
        let tls = json!({"default": {"secret": case}, "properties": {"secret": {}, case: {"type": "string"}}});
        sandbox.write(
            &format!("{case}.json"),
            json!({"properties": {"tls": tls}}).to_string(),
        );
    }
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nhide: spec.config.tls.secret\n\
         openFields: [{field: spec.config, by: type, schemas: {a: a.json, b: b.json}}]",
    );

    assert_warnings(&sandbox, "{tls: {a: 1, b: 1}}", 1);
    sandbox
        .ok("markdown -o -")
        .prints(&["| `a` |", "| `b` |"])
        .never_mentions(&["secret"]);
}

#[test]
fn types_that_hold_each_other_are_checked_at_each_of_their_places() {
    let sandbox = with_go(
        json!({"config": any_value()}),
        r#"type WidgetSpec struct { Config Plan 'json:"config"' }
        type Plan struct {
            First []Job 'json:"first"'
            Last []Job 'json:"last"'
        }
        type Job struct { Inner *Plan 'json:"inner"' }"#,
    );

    assert_warnings(&sandbox, "{first: [{innr: {}}], last: [{innr: {}}]}", 2);
}

#[test]
fn in_serve_the_pages_of_a_release_follow_the_entry_and_its_schema() {
    let with_field = |name: &str| json!({"properties": {name: {"type": "string"}}});
    let sandbox = with_config_schema(any_value(), with_field("first"));
    sandbox.tag("v1.0.0");
    sandbox.crd(&widget(json!({"config": any_value(), "size": any_value()})));
    sandbox.write("other.json", with_field("third").to_string());

    let server = Server::start(&sandbox, "--tags v*");
    let page = "/releases/v1.0.0/example.com/Widget/v1/index.html";
    server.comes_to_say(page, "spec.config.first");

    sandbox.write("config.json", with_field("second").to_string());
    server.comes_to_say(page, "spec.config.second");

    let config = sandbox.read("crdbook.yaml");
    sandbox.write("crdbook.yaml", config.replace("config.json", "other.json"));
    server.comes_to_say(page, "spec.config.third");
}
