//! Kubernetes' descriptions in a kind that has taken its types.

use crdbook_testing::openapi::swagger;
use serde_json::{Value, json};

use crate::support::{
    PAGE, Sandbox, assert_has, assert_lacks, object, parse_yaml, spec_schema, widget, with_go,
    without_crd,
};

const OF_KEY: &str = "The key of the taint. An empty one means any.";
const OF_TYPE: &str = "Lets a pod run on a node with a taint.";

fn tolerations() -> Value {
    let text = json!({"type": "string"});
    let fields = json!({
        "effect": text, "key": text, "operator": text, "value": text,
        "tolerationSeconds": {"type": "integer", "format": "int64"},
    });
    json!({"type": "array", "items": object(fields)})
}

fn with_document(sandbox: Sandbox) -> Sandbox {
    sandbox.write(".api/swagger.json", swagger().to_string());
    let config = if sandbox.has("crdbook.yaml") {
        sandbox.read("crdbook.yaml")
    } else {
        String::new()
    };
    sandbox.write("crdbook.yaml", config + "\nkubernetes: .api/swagger.json\n");
    sandbox
}

fn with_field(field: Value) -> Sandbox {
    with_document(Sandbox::with(&widget(json!({"tolerations": field}))))
}

#[test]
fn a_stripped_type_gets_its_words_in_every_output() {
    let sandbox = with_field(tolerations());

    sandbox.ok("build");

    assert_has(&sandbox.read(PAGE), &[OF_KEY, OF_TYPE]);
    sandbox.ok("markdown -o -").prints(&[OF_TYPE]);
    sandbox
        .ok("markdown -o - --kubernetes-types expand")
        .prints(&[OF_KEY]);
    sandbox
        .ok("explain widget.spec.tolerations.key")
        .prints(&[OF_KEY]);
}

#[test]
fn fill_copies_the_words_without_any_go_source() {
    let mut filled = parse_yaml(&with_field(tolerations()).ok("fill").stdout).remove(0);

    let items = &spec_schema(&mut filled)["properties"]["tolerations"]["items"];
    assert_eq!(items["description"], OF_TYPE);
    assert_eq!(items["properties"]["key"]["description"], OF_KEY);
}

#[test]
fn an_authors_own_words_stay_and_those_that_were_cut_are_completed() {
    let mut field = tolerations();
    field["items"]["properties"]["effect"]["description"] = json!("Only NoSchedule works here.");
    field["items"]["properties"]["key"]["description"] = json!("The key of the taint.");
    let sandbox = with_field(field);

    sandbox.ok("build");

    let page = sandbox.read(PAGE);
    assert_has(&page, &["Only NoSchedule works here.", OF_KEY]);
    assert_lacks(&page, &["The effect of the taint."]);
}

#[test]
fn a_look_alike_gets_no_words() {
    let mut field = tolerations();
    field["items"]["properties"]["colour"] = json!({"type": "string"});

    with_field(field)
        .ok("explain widget.spec.tolerations")
        .never_mentions(&["taint"]);
}

#[test]
fn the_go_name_finds_a_type_that_its_fields_would_not() {
    let few = json!({"first": object(json!({"key": {"type": "string"}}))});
    let go = r#"type WidgetSpec struct { First corev1.Toleration 'json:"first"' }"#;

    with_document(with_go(few, go))
        .ok("explain widget.spec.first.key")
        .prints(&[OF_KEY]);
}

#[test]
fn a_kind_from_go_alone_gets_the_fields_and_words_of_another_modules_type() {
    let sandbox = with_document(without_crd(
        r#"type WidgetSpec struct {
            First corev1.Toleration 'json:"first"'
            Home corev1.Namespace 'json:"home"'
        }"#,
    ));

    sandbox
        .ok("explain widget.spec.first.key")
        .prints(&[OF_KEY]);
    sandbox
        .ok("explain widget.spec.home")
        .prints(&["A home for objects.", "metadata"]);
}

#[test]
fn a_source_without_a_document_is_refused() {
    let sandbox = with_field(tolerations());

    sandbox.refuses(
        "build --kubernetes crds",
        &["crds, which is no Kubernetes OpenAPI document"],
    );
    sandbox.refuses(
        "build --kubernetes 134",
        &["is not a version of Kubernetes"],
    );
}

#[test]
fn init_proposes_the_version_of_go_mod_and_turns_no_download_on() {
    let sandbox = Sandbox::with(&widget(json!({})));
    sandbox.write(
        "go.mod",
        "module example.com/w\n\nrequire (\n\tk8s.io/api v0.30.2\n)\n",
    );

    sandbox.ok("init").says(&["Kubernetes 1.30"]);

    assert_has(
        &sandbox.read("crdbook.yaml"),
        &["\n# kubernetes: \"1.30\"\n"],
    );
}
