//! What `crdbook example --set` prints.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, crd_of, object, parse_yaml, plain_widget, widget};

/// Returns the example, which must be valid.
#[track_caller]
fn example(sandbox: &Sandbox, arguments: &str) -> Value {
    let text = sandbox
        .ok(&format!("example {arguments}"))
        .never_mentions(&["WARNING"])
        .stdout;
    Run::of(&mut sandbox.command("validate - -f crds"), text.as_bytes()).exits(0);
    parse_yaml(&text).remove(0)
}

/// Returns an object that must have exactly one of `header` and `mirror`, as its `type` says.
fn filter() -> Value {
    let mut filter = object(json!({
        "type": {"type": "string", "enum": ["Header", "Mirror"]},
        "header": {"type": "string"},
        "mirror": {"type": "string"},
    }));
    filter["required"] = json!(["type"]);
    filter["x-kubernetes-validations"] = json!([
        {"rule": "has(self.header) == (self.type == 'Header')"},
        {"rule": "has(self.mirror) == (self.type == 'Mirror')"},
    ]);
    filter
}

#[test]
fn a_field_comes_with_its_parents_and_what_they_require() {
    let sandbox = Sandbox::with_copy("sample-crds");

    let plan = example(
        &sandbox,
        "bp --set spec.retries --set spec.target.tlsConfig.ca.key",
    );

    assert!(plan["spec"]["retries"].is_u64());
    assert!(plan["spec"]["target"]["tlsConfig"]["ca"]["name"].is_string());
    assert!(plan["spec"].get("suspend").is_none());
}

#[test]
fn a_rule_gets_what_it_demands_for_the_field() {
    let sandbox = Sandbox::with(&crd_of("Widget", filter()));

    let spec = &example(&sandbox, "widget --set spec.mirror")["spec"];

    assert_eq!(spec["type"], "Mirror");
    assert!(spec["mirror"].is_string() && spec.get("header").is_none());
}

#[test]
fn fields_that_exclude_each_other_get_an_item_each_or_else_a_warning() {
    let filters = json!({"type": "array", "items": filter()});
    let sandbox = Sandbox::with(&widget(json!({"filters": filters, "only": filter()})));

    let widget = example(
        &sandbox,
        "widget --set spec.filters.header --set spec.filters[0].mirror",
    );

    let filters = widget["spec"]["filters"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(filters.iter().map(|own| &own["type"])),
        ["Header", "Mirror"]
    );
    sandbox
        .ok("example widget --set spec.only.header --set spec.only.mirror")
        .prints(&["# WARNING", "header:", "mirror:"])
        .says(&["may refuse"]);
}

#[test]
fn a_path_may_start_with_the_kind_or_lead_into_the_metadata() {
    let sandbox = Sandbox::with(&plain_widget());

    let widget = example(
        &sandbox,
        "widget --set Widget.spec.size --set metadata.labels --set kind",
    );

    assert!(widget["spec"]["size"].is_u64());
    assert!(widget["metadata"]["labels"].is_object());
}

#[test]
fn what_cannot_be_set_is_refused_with_the_reason() {
    let sandbox = Sandbox::with_copy("sample-crds");

    sandbox.refuses(
        "example bp --set metadata.uid",
        &["the API server writes it"],
    );
    sandbox.refuses("example bp --set spec.retires", &["did you mean `retries`"]);
    sandbox.refuses(
        "example bp --set spec.retries=3",
        &["name just `spec.retries`"],
    );
    sandbox.refuses(
        "example bp --set status.nextRunTime",
        &["the controller writes the status"],
    );
}

#[test]
fn a_path_may_have_the_keys_of_maps() {
    let map_of = |values: Value| json!({"type": "object", "additionalProperties": values});
    let pool = object(json!({"size": {"type": "integer"}}));
    let sandbox = Sandbox::with(&widget(json!({
        "pools": map_of(pool),
        "triggers": {"type": "array", "items": object(json!({"settings": map_of(json!({"type": "string"}))}))},
    })));
    let keys_of = |map: &Value| Vec::from_iter(map.as_object().unwrap().keys().cloned());

    let widget = example(
        &sandbox,
        "widget --set spec.pools.main.size,spec.pools.spare.size --set .spec.triggers[0].settings.topic \
         --set spec.triggers.settings.example.com/tier --set metadata.labels.app",
    );

    assert_eq!(keys_of(&widget["spec"]["pools"]), ["main", "spare"]);
    assert!(widget["spec"]["pools"]["spare"]["size"].is_u64());
    assert_eq!(
        keys_of(&widget["spec"]["triggers"][0]["settings"]),
        ["example.com/tier", "topic"]
    );
    assert_eq!(keys_of(&widget["metadata"]["labels"]), ["app"]);
    sandbox
        .ok("explain widget.spec.pools.main.size")
        .prints(&["FIELD: size"]);
    sandbox
        .ok("explain widget.spec.triggers.settings.topic")
        .prints(&["FIELD: settings"]);
    sandbox.refuses(
        "example widget --set spec.pools.sise",
        &["did you mean `size`"],
    );
}

#[test]
fn a_further_item_has_no_field_that_nobody_asked_for() {
    let text = json!({"type": "string"});
    let mut uri = object(json!({"exact": text, "prefix": text}));
    uri["oneOf"] = json!([{"required": ["exact"]}, {"required": ["prefix"]}]);
    let item = object(json!({"authority": text, "uri": uri}));
    let sandbox = Sandbox::with(&widget(json!({"match": {"type": "array", "items": item}})));

    let widget = example(
        &sandbox,
        "widget --set spec.match.uri.prefix --set spec.match.uri.exact",
    );

    assert_eq!(widget["spec"]["match"].as_array().unwrap().len(), 2);
    assert!(!widget.to_string().contains("authority"), "{widget}");
}
