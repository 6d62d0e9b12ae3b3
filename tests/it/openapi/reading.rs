//! Which files count as a document, and what a bad one gets.

use crdbook_testing::openapi::{openapi_v3, swagger};
use serde_json::{Value, json};

use super::with_swagger;
use crate::support::{PAGE, Sandbox, line_number, plain_widget, without_crd, yaml};

const POD: &str = "site/core/Pod/v1/index.html";
const PART: &str = "io.k8s.api.forms.v1.Part";

/// Returns the small document, with these fields in the body of a Form.
fn with_parts(fields: Value) -> Value {
    let mut document = swagger();
    document["definitions"][PART]["properties"] = fields;
    document
}

#[test]
fn both_versions_of_openapi_give_the_same_site_as_json_and_as_yaml() {
    let sandbox = with_swagger();
    sandbox.write("v3.yaml", yaml(&openapi_v3()));

    sandbox
        .ok("build swagger.json -o of-v2")
        .says(&["4 kinds in 3 groups"]);
    sandbox.ok("build v3.yaml -o of-v3");

    assert!(sandbox.files("of-v2") == sandbox.files("of-v3"));
}

#[test]
fn the_versions_of_one_kind_may_come_from_several_documents() {
    let sandbox = Sandbox::new();
    for version in ["v1", "v1beta1"] {
        let mut document = openapi_v3();
        let path = format!("/apis/forms/{version}/forms");
        document["paths"] = json!({&path: document["paths"][&path]});
        sandbox.write(&format!("api/{version}.json"), document.to_string());
    }

    sandbox
        .ok("build api")
        .says(&["1 kind in 1 group"])
        .never_mentions(&["warning"]);

    assert!(sandbox.has("site/forms/Form/v1/index.html"));
    assert!(sandbox.has("site/forms/Form/v1beta1/index.html"));
}

#[test]
fn a_copy_of_kubernetes_document_joins_only_the_site_that_names_it() {
    let sandbox = with_swagger();
    sandbox.crd(&plain_widget());

    sandbox.ok("build").says(&["1 kind in 1 group"]);
    assert!(!sandbox.has(POD));

    sandbox.ok("build crds swagger.json");
    assert!(sandbox.has(POD) && sandbox.has(PAGE));
}

#[test]
fn a_copy_does_not_stand_in_for_missing_crds_and_a_broken_one_does_no_harm() {
    let sandbox = with_swagger();
    sandbox.write("a.yaml", "a: 1\n");
    sandbox.write("b.yaml", "b: 1\n");
    sandbox.refuses("build", &["found no CRD", "name its file"]);

    let text = sandbox.read("swagger.json");
    sandbox.write("swagger.json", &text[..text.len() / 2]);
    sandbox.crd(&plain_widget());
    sandbox.ok("build").never_mentions(&["swagger"]);
    sandbox.ok("init").never_mentions(&["swagger"]);
}

#[test]
fn the_document_of_an_aggregated_api_counts_beside_crds_and_an_unrelated_one_does_not() {
    let sandbox = Sandbox::with(&plain_widget());
    let tag = json!({"group": "sales.example.com", "version": "v1", "kind": "Receipt"});
    let operations = json!({"get": {"x-kubernetes-group-version-kind": tag}});
    let own = json!({
        "swagger": "2.0",
        "paths": {"/apis/sales.example.com/v1/receipts": operations},
        "definitions": {
            "Receipt": {"description": "A receipt.", "x-kubernetes-group-version-kind": [tag]},
            "io.k8s.api.core.v1.Pod": {},
        },
    });
    sandbox.write("api/own.json", own.to_string());
    sandbox.write(
        "api/pets.yaml",
        "openapi: 3.0.0\npaths: {/pets: {$ref: 'https://example.com/pets'}}\n",
    );

    sandbox
        .ok("build")
        .says(&["2 kinds in 2 groups"])
        .never_mentions(&["pets"]);
    sandbox.refuses("build api/pets.yaml", &["found no CRD in api/pets.yaml"]);
}

#[test]
fn a_crd_counts_before_what_a_document_says_of_its_kind() {
    let sandbox = Sandbox::with(&plain_widget());
    let text = swagger()
        .to_string()
        .replace("forms\"", "example.com\"")
        .replace("Form", "Widget");
    sandbox.write("swagger.json", text);

    sandbox
        .ok("explain widget -f swagger.json")
        .prints(&["Something to fill in."]);
    sandbox
        .ok("explain widget -f swagger.json -f crds")
        .never_mentions(&["Something to fill in.", "warning"]);
}

#[test]
fn a_reference_that_cannot_be_followed_is_an_error_at_its_line() {
    for (target, cause) in [
        ("#/definitions/io.k8s.api.core.v1.Containr", "leads nowhere"),
        (
            "https://example.com/types.json#/Part",
            "leads to another file or to an address",
        ),
        ("types.json", "leads to another file or to an address"),
    ] {
        let text = format!("{:#}", with_parts(json!({"inner": {"$ref": target}})));
        let place = format!("swagger.json:{}:", line_number(&text, target));

        Sandbox::with_file("swagger.json", text).refuses("build swagger.json", &[cause, &place]);
    }
}

#[test]
fn a_document_that_is_cut_short_is_an_error_also_in_a_folder() {
    let text = format!("{:#}", swagger());
    let start = Vec::from_iter(text.lines().take(200)).join("\n");
    let sandbox = Sandbox::with_file("api/swagger.json", start);

    for source in ["api", "api/swagger.json"] {
        sandbox.refuses(
            &format!("build {source}"),
            &["api/swagger.json:200:", "cut short"],
        );
    }
}

#[test]
fn references_that_multiply_or_go_on_and_on_meet_a_limit() {
    for (names, levels, limit) in [
        (&["a", "b"][..], 40, "field limit"),
        (&["a"], 500, "nesting limit"),
    ] {
        let mut document = with_parts(json!({"first": {"$ref": "#/definitions/T0"}}));
        for level in 0..levels {
            for name in names {
                let next = json!({"$ref": format!("#/definitions/T{}", level + 1)});
                document["definitions"][format!("T{level}")]["properties"][name] = next;
            }
        }
        document["definitions"][format!("T{levels}")] = json!({"type": "string"});

        let sandbox = Sandbox::with_file("swagger.json", document.to_string());
        sandbox.refuses("build swagger.json", &[limit, "swagger.json:1:"]);
    }
}

#[test]
fn no_name_in_a_document_leads_out_of_the_output() {
    let text = swagger().to_string();
    let sandbox = Sandbox::with_file("group.json", text.replace("\"forms\"", "\"../forms\""));
    sandbox.write("type.json", text.replace("v1.Part", "v1.Pa rt"));

    sandbox.refuses("build group.json", &["is not a valid"]);
    sandbox.ok("build type.json");
    assert!(sandbox.files("site").keys().all(|name| !name.contains(' ')));
}

#[test]
fn strip_has_nothing_to_do_with_a_document() {
    let sandbox = with_swagger();
    sandbox.refuses("strip swagger.json", &["rewrites only CRDs"]);

    sandbox.crd(&plain_widget());
    sandbox
        .ok("strip crds swagger.json")
        .prints(&["Widget"])
        .never_mentions(&["Pod"]);
}

#[test]
fn a_project_without_crds_gets_a_copy_only_if_it_names_its_folder() {
    let sandbox = without_crd("type WidgetSpec struct {}");
    sandbox.write("hack/swagger.json", swagger().to_string());

    sandbox.ok("build").says(&["1 kind in 1 group"]);
    sandbox.ok("build hack").says(&["5 kinds in 4 groups"]);
}

#[test]
fn references_that_multiply_without_any_field_meet_the_limit_too() {
    let mut document = with_parts(json!({"first": {"$ref": "#/definitions/T0"}}));
    for level in 0..40 {
        let next = json!({"$ref": format!("#/definitions/T{}", level + 1)});
        document["definitions"][format!("T{level}")] =
            json!({"items": next, "additionalProperties": next});
    }
    document["definitions"]["T40"] = json!({});

    Sandbox::with_file("swagger.json", document.to_string())
        .refuses("build swagger.json", &["field limit"]);
}

#[test]
fn a_resource_without_a_schema_gets_a_page_and_its_manifests_do_not_pass_as_checked() {
    let mut document = swagger();
    document["definitions"]["io.k8s.api.core.v1.Namespace"].take();
    let sandbox = Sandbox::with_file("swagger.json", document.to_string());
    sandbox.write(
        "a.yaml",
        "{apiVersion: v1, kind: Namespace, metadata: {name: a}}",
    );

    sandbox
        .ok("explain ns -f swagger.json")
        .prints(&["has no schema"]);
    sandbox
        .run("validate a.yaml -f swagger.json")
        .exits(1)
        .prints(&["unchecked-example"]);
}
