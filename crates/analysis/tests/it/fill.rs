//! The descriptions that `fill` adds, and all that it leaves as it was written.

use serde_json::json;

use crdbook_testing::{GO_FILE, go_file, parse_yaml, root_schema, spec_schema, widget, yaml};

use crate::support::go::{Module, fill};

const SPEC: &str = r#"type WidgetSpec struct {
	// How large it is: 1 or more.
	//
	//   size: 3
	Size int 'json:"size"'
	// The words from Go.
	Name string 'json:"name"'
	Parts []Part 'json:"parts"'
	// Anything at all.
	Extra any 'json:"extra"'
}
// A Part can be replaced.
type Part struct{}"#;

const WRITTEN: &str = "# A comment that must stay.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size:
                type: 'integer'  # So must this.
              name:
                description: The words of the CRD.
                type: string
              parts: {type: array, items: {type: object}}
              extra: {}
";

fn filled(written: &str) -> String {
    fill(written, &Module::of_widget(SPEC))
}

#[test]
fn only_the_missing_descriptions_are_added_and_all_else_stays_as_written() {
    let expected = WRITTEN
        .replace(
            "type: 'integer'",
            "description: |-
                  How large it is: 1 or more.

                    size: 3
                type: 'integer'",
        )
        .replace(
            "items: {",
            "items: {description: \"A Part can be replaced.\", ",
        )
        .replace("extra: {}", "extra: {description: \"Anything at all.\"}");

    assert_eq!(filled(WRITTEN), format!("---\n{expected}"));
}

#[test]
fn a_definition_in_json_is_filled_too() {
    let json = parse_yaml(WRITTEN)[0].to_string();

    assert_eq!(parse_yaml(&filled(&json)), parse_yaml(&filled(WRITTEN)));
}

#[test]
fn two_fields_that_share_an_anchor_each_get_their_own_words() {
    let with_anchor = WRITTEN
        .replace("size:\n", "size: &number\n")
        .replace("extra: {}", "extra: *number");
    let spelt_out = WRITTEN.replace("extra: {}", "extra: {type: integer}");

    let mut crd = parse_yaml(&filled(&with_anchor)).remove(0);

    assert_eq!(crd, parse_yaml(&filled(&spelt_out))[0]);
    let fields = &spec_schema(&mut crd)["properties"];
    assert_eq!(fields["extra"]["description"], "Anything at all.");
    assert_eq!(
        fields["size"]["description"],
        "How large it is: 1 or more.\n\n  size: 3"
    );
}

#[test]
fn no_description_goes_where_the_api_server_forbids_one() {
    let code = go_file(SPEC).replace(
        "\tmetav1.ObjectMeta",
        "\t// The metadata.\n\tmetav1.ObjectMeta",
    );
    let mut crd = widget(json!({"size": {"type": "integer"}}));
    root_schema(&mut crd)["properties"]["metadata"] = json!({"type": "object"});
    spec_schema(&mut crd)["anyOf"] = json!([{"properties": {"size": {"minimum": 1}}}]);

    let filled = fill(&yaml(&crd), &Module::default().with_file(GO_FILE, &code));

    let size = &mut spec_schema(&mut crd)["properties"]["size"];
    size["description"] = json!("How large it is: 1 or more.\n\n  size: 3");
    assert_eq!(parse_yaml(&filled), [crd]);
}

#[test]
fn an_empty_description_is_filled_where_it_stands() {
    let with_empty = WRITTEN.replace("size:\n", "size:\n                description: \"\"\n");

    assert_eq!(filled(&with_empty), filled(WRITTEN));
}
