//! No tool tells of what the site leaves out.

use serde_json::json;

use super::manifest;
use crate::support::{
    Agent, Sandbox, assert_has, assert_lacks, crd_of, gadget, object, spec_schema, widget,
};

fn with_hidden_field() -> Sandbox {
    let level = json!({"type": "string", "enum": ["whisper"], "description": "A mystery."});
    let mut debugging = object(json!({"level": level}));
    debugging["required"] = json!(["level"]);

    let sandbox = Sandbox::with(&widget(
        json!({"size": {"type": "integer"}, "debugging": debugging}),
    ));
    sandbox.write("crds/gadget.json", gadget().to_string());
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nhide: spec.debugging\nexcludeKinds: Gadget\nreleases: {tags: v*}",
    );
    sandbox
}

#[test]
fn a_hidden_field_cannot_be_found_explained_or_set() {
    let sandbox = with_hidden_field();
    let mut agent = Agent::start(&sandbox, "");

    let answers = [
        agent.ask("find", json!({"query": "mystery"})),
        agent.ask("find", json!({"query": "debuging"})),
        agent.ask("find", json!({"query": ""})),
        agent.ask("explain", json!({"field": "widget", "recursive": true})),
        agent.is_refused(
            "explain",
            json!({"field": "widget.spec.debuging"}),
            &["has no field"],
        ),
        agent.is_refused(
            "explain",
            json!({"field": "widget.level"}),
            &["has no field"],
        ),
        agent.is_refused("explain", json!({"field": "gadget"}), &["no kind"]),
        agent.is_refused(
            "example",
            json!({"kind": "widget", "fields": ["spec.debuging"]}),
            &["has no field"],
        ),
    ];

    assert_lacks(
        &answers.concat(),
        &["debugging", "whisper", "A mystery", "Gadget"],
    );
    agent.is_refused(
        "explain",
        json!({"field": "widget.spec.debugging"}),
        &["has no field"],
    );
}

#[test]
fn validate_judges_a_hidden_field_without_describing_it() {
    let sandbox = with_hidden_field();
    let mut agent = Agent::start(&sandbox, "");
    let mut verdict = |spec: &str| agent.ask("validate", json!({"manifest": manifest(spec)}));

    assert_has(&verdict("{debugging: {level: whisper}}"), &["0 errors"]);
    assert_has(&verdict("{sise: 1}"), &["did you mean `size`?"]);
    for (spec, secret) in [
        ("{debuging: {}}", "debugging"),
        ("{level: whisper}", "debugging"),
        ("{debugging: {level: shout}}", "whisper"),
        ("{debugging: {}}", "level"),
        ("{debugging: {level: whisper, levl: 1}}", "`level`"),
    ] {
        let answer = verdict(spec);
        assert_has(&answer, &["1 error"]);
        assert_lacks(&answer, &[secret]);
    }
}

#[test]
fn a_hidden_field_that_is_required_is_still_demanded() {
    let mut crd = widget(json!({"token": {"type": "string"}}));
    spec_schema(&mut crd)["required"] = json!(["token"]);
    let sandbox = Sandbox::with(&crd);
    sandbox.write("crdbook.yaml", "hide: spec.token");
    let mut agent = Agent::start(&sandbox, "");

    let example = agent.ask("example", json!({"kind": "widget"}));

    assert_has(
        &agent.ask("validate", json!({"manifest": example})),
        &["0 errors"],
    );
    assert_has(
        &agent.ask("validate", json!({"manifest": manifest("{}")})),
        &["`spec.token` is required"],
    );
}

#[test]
fn the_example_of_a_parent_brings_no_hidden_field_along_on_the_site_either() {
    let text = json!({"type": "string"});
    let mut login = object(json!({"user": text, "token": text, "realm": text}));
    login["required"] = json!(["realm"]);
    let mut logins = json!({"type": "array", "items": login});
    logins["example"] = json!([{"user": "ann", "token": "private", "realm": "a"}, {"token": "private", "realm": "b"}]);
    let mut crd = widget(json!({"logins": logins}));
    spec_schema(&mut crd)["required"] = json!(["logins"]);
    let sandbox = Sandbox::with(&crd);
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nhide: ['**.token', '**.realm']",
    );

    let example = Agent::start(&sandbox, "").ask("example", json!({"kind": "widget"}));

    assert_has(&example, &["user: ann", "realm: b"]);
    assert_lacks(&example, &["token", "WARNING"]);
    sandbox.ok("build");
    assert_eq!(
        sandbox.read("site/example.com/Widget/v1/example.yaml"),
        example
    );
    for bytes in sandbox.files("site/example.com").into_values() {
        assert_lacks(&String::from_utf8(bytes).unwrap(), &["private"]);
    }
}

#[test]
fn changes_only_counts_what_breaks_in_hidden_fields() {
    let sandbox = with_hidden_field();
    sandbox.tag("v1.0.0");
    sandbox.crd(&widget(json!({"weight": {"type": "integer"}})));
    sandbox.remove("crds/gadget.json");
    sandbox.tag("v2.0.0");

    let answer =
        Agent::start(&sandbox, "").ask("changes", json!({"from": "v1.0.0", "to": "v2.0.0"}));

    assert_has(
        &answer,
        &[
            "spec.size: field removed",
            "Not listed: 1 breaking change in fields",
        ],
    );
    assert_lacks(&answer, &["debugging", "Gadget"]);
}

#[test]
fn each_project_has_its_own_hidden_fields() {
    let sandbox = with_hidden_field();
    sandbox.remove("crds/gadget.json");
    sandbox.write(
        "gadget.json",
        crd_of("Gadget", object(json!({"colour": {"type": "string"}}))).to_string(),
    );
    sandbox.write(
        "crdbook.yaml",
        "projects:\n  open: {sources: gadget.json}\n  shy: {sources: crds, hide: spec.*}",
    );
    let mut agent = Agent::start(&sandbox, "");

    let of_gadget = agent.ask("explain", json!({"field": "gadget.spec"}));
    let of_widget = agent.ask("validate", json!({"manifest": manifest("{sise: 1}")}));

    assert_has(&of_gadget, &["colour"]);
    assert_has(&of_widget, &["1 error"]);
    assert_lacks(&of_widget, &["`size`"]);
}

#[test]
fn validate_tells_nothing_of_a_kind_or_a_version_that_is_left_out() {
    let mut crd = widget(json!({"size": {"type": "integer"}}));
    let mut second = crd["spec"]["versions"][0].clone();
    second["name"] = json!("v2");
    second["storage"] = json!(false);
    crd["spec"]["versions"].as_array_mut().unwrap().push(second);
    let sandbox = Sandbox::with(&crd);
    let colour = json!({"colour": {"type": "string", "enum": ["mauve"]}});
    sandbox.write(
        "crds/gadget.json",
        crd_of("Gadget", object(colour)).to_string(),
    );

    let settings = "{sources: crds, excludeKinds: [Gadget, Widget/v2]}";
    for config in [settings.to_owned(), format!("projects: {{a: {settings}}}")] {
        sandbox.write("crdbook.yaml", config);
        let mut agent = Agent::start(&sandbox, "");
        for (text, secret) in [
            (
                manifest("{colour: red}").replace("Widget", "Gadget"),
                "mauve",
            ),
            (manifest("{}").replace("Widget", "Gadgt"), "Gadget"),
            (manifest("{}").replace("/v1", "/v9"), "v2"),
            (manifest("{sise: 1}").replace("/v1", "/v2"), "size"),
        ] {
            let answer = agent.ask("validate", json!({"manifest": text}));
            assert_has(&answer, &["1 error"]);
            assert_lacks(&answer, &[secret]);
        }
    }
}

#[test]
fn hide_reaches_into_an_open_field() {
    let open = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
    let sandbox = Sandbox::with(&widget(json!({"settings": open})));
    let mut inner = object(json!({"level": {"enum": ["whisper"]}, "token": {}, "zone": {}}));
    inner["additionalProperties"] = json!(false);
    sandbox.write("settings.json", inner.to_string());
    sandbox.write(
        "crdbook.yaml",
        "sources: crds\nhide: ['**.level', '**.token']\nopenFields: [{field: 'Widget:spec.settings', schema: settings.json}]",
    );
    let text = manifest("{settings: {level: shout, tokem: 1, zome: 1}}");

    let answer = Agent::start(&sandbox, "").ask("validate", json!({"manifest": text}));

    assert_has(
        &answer,
        &["`spec.settings.level` has a fault", "did you mean `zone`?"],
    );
    assert_lacks(&answer, &["whisper", "token"]);
}

#[test]
fn a_new_pattern_holds_while_a_source_is_broken_and_an_idle_one_gets_a_warning() {
    let sandbox = with_hidden_field();
    let mut agent = Agent::start(&sandbox, "");
    agent.ask("explain", json!({"field": "widget.spec.size"}));

    sandbox.write("crdbook.yaml", "sources: crds\nhide: Widget.spec.size");
    agent.ask("explain", json!({"field": "widget.spec.size"}));
    sandbox.write(
        "crds/widget.yaml",
        sandbox.read("crds/widget.yaml") + "  : [",
    );
    sandbox.write("crdbook.yaml", "sources: crds\nhide: spec.size");

    agent.is_refused(
        "explain",
        json!({"field": "widget.spec.size"}),
        &["# Warning", "has no field"],
    );
    agent
        .hang_up()
        .says(&["`Widget.spec.size` under `hide` matches no field"]);
}

#[test]
fn the_warning_of_an_example_does_not_describe_a_hidden_field() {
    let token = json!({"type": "string", "pattern": "^whisper$", "maxLength": 2});
    let mut crd = widget(json!({"token": token}));
    spec_schema(&mut crd)["required"] = json!(["token"]);
    let sandbox = Sandbox::with(&crd);
    sandbox.write("crdbook.yaml", "hide: spec.token");

    let example = Agent::start(&sandbox, "").ask("example", json!({"kind": "widget"}));

    assert_has(
        &example,
        &["# WARNING", "`spec.token` has a fault", "  token: "],
    );
    assert_lacks(&example, &["^whisper", "characters"]);
}
