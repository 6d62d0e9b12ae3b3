//! What is shown of a CRD that the server refuses, or installs although it is odd.

use crdbook_testing::{with_field, with_rule};
use serde_json::json;

use crate::support::{Docs, PAGE, Sandbox, assert_has};

#[test]
fn a_crd_that_the_server_refuses_still_gets_its_pages() {
    let sandbox = Sandbox::with(&with_rule("self.siez > 1"));

    sandbox
        .ok("build")
        .says(&["names the unknown field `siez`"]);

    assert_has(&sandbox.read(PAGE), &["self.siez"]);
}

#[test]
fn a_nullable_field_with_an_enum_cannot_be_null() {
    let sandbox = Sandbox::case("schema-nullable-enum.yaml");

    sandbox
        .run("validate .")
        .exits(1)
        .prints(&["`spec.tone` must be one of"]);
    Docs::of(&sandbox, "reports.example.com/Bell/v1").hides("spec.tone", &["null"]);
}

#[test]
fn an_object_with_items_shows_its_fields() {
    let sandbox = Sandbox::case("lint-items-on-object.yaml");

    sandbox.ok("build").never_mentions(&["warning"]);

    Docs::case("lint-items-on-object", "Resolver").shows("spec.dns.servers", &["Whom to ask."]);
}

/// The server installs each of these, and judges a value by the `type` alone.
#[test]
fn the_type_decides_which_contents_count() {
    let text = json!({"type": "string"});
    let number = json!({"type": "integer"});

    for (schema, shown) in [
        (json!({"type": "object", "items": text}), "<Object>"),
        (json!({"type": "object", "items": []}), "<Object>"),
        (json!({"type": "string", "items": number}), "<string>"),
        (
            json!({"type": "string", "additionalProperties": number}),
            "<string>",
        ),
        (
            json!({"type": "array", "items": text, "properties": {"a": number}}),
            "<[]string>",
        ),
        (
            json!({"type": "array", "items": text, "additionalProperties": number}),
            "<[]string>",
        ),
        (
            json!({"type": "object", "items": text, "additionalProperties": number}),
            "<map[string]integer>",
        ),
    ] {
        let sandbox = Sandbox::with(&with_field(schema));

        sandbox
            .ok("explain widget.spec.v")
            .prints(&[&format!("FIELD: v {shown}")]);
    }
}
