//! Fields that a CRD leaves free-form, and whose content Go or the config knows.

use serde_json::{Value, json};

use crate::support::{
    PAGE, Sandbox, assert_has, assert_lacks, assert_links_resolve, object, printed_entries, widget,
    with_go,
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
    let file = crate::support::GO_FILE;
    sandbox.write(
        file,
        sandbox
            .read(file)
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
        &["leads nowhere", "triggers.yaml", "did you mean `clock`?"],
    );

    with_entry("{field: spec.triggers, schema: triggers.yaml#/$defs/clock}");
    sandbox
        .ok("build")
        .says(&["matches no open field", "crdbook.yaml:3:"]);
}
