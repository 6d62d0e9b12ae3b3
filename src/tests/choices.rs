//! Choices and combined limits in a field's row. Their wording is tested in `view`.

use crdbook_testing::widget;
use insta::assert_snapshot;
use serde_json::json;

use super::outputs::Outputs;
use crate::test_project::TestProject;

#[test]
fn junctors_are_put_in_words() {
    let outputs = Outputs::case("schema-junctors", "Feed");

    assert_snapshot!(outputs.spec(), @r#"
    auth: auth object Choice set at most one of token, password
    auth.password: password string
    auth.token: token string
    name: name string Length 3 to 12 characters Value not "default"
    notify: notify object Choice set at least one of mail, pager
    notify.mail: mail string required choice
      api.md: mail string
    notify.pager: pager string required choice
      api.md: pager string
    source: source object required Choice set exactly one of url, path
    source.path: path string required choice
      api.md: path string
    source.url: url string required choice
      api.md: url string
    "#);
    outputs.marks("spec.source.url", "strong, .required:not(.choice)", &[]);
}

#[test]
fn branches_that_exclude_each_other_read_as_one_choice() {
    assert_snapshot!(Outputs::case("schema-choice-with-not", "Truck").spec(), @"
    depotRef: depotRef object The home depot. Choice set exactly one of name, address; zone only with name
    depotRef.address: address string required choice A depot run by others.
      api.md: address string A depot run by others.
    depotRef.name: name string required choice A Depot object.
      api.md: name string A Depot object.
    depotRef.zone: zone string The zone of that object.
    token: token object The gate token. Choice set exactly one of text, fromSecret
    token.fromSecret: fromSecret string required choice A Secret that holds it.
      api.md: fromSecret string A Secret that holds it.
    token.text: text string required choice The token itself.
      api.md: text string The token itself.
    ");
}

#[test]
fn an_empty_schema_in_a_branch_demands_nothing() {
    assert_snapshot!(Outputs::case("schema-choice-empty-properties", "Cupboard").spec(), @"
    label: label object The label on the door. Choice set exactly one of text, image
    label.image: image string required choice A picture.
      api.md: image string A picture.
    label.text: text string required choice Words.
      api.md: text string Words.
    shelf: shelf object What the shelf is made of.
    shelf.glass: glass string A kind of glass.
    shelf.wood: wood string A kind of wood.
    ");
}

#[test]
fn all_of_combines_into_what_really_holds() {
    let crd = widget(json!({
        "size": {"type": "integer", "minimum": 0, "maximum": 10, "allOf": [
            {"minimum": 2, "maximum": 20},
            {"maximum": 10, "exclusiveMaximum": true},
        ]},
        "name": {"type": "string", "maxLength": 253, "pattern": "^a", "allOf": [
            {"maxLength": 63},
            {"allOf": [{"minLength": 1, "pattern": "z$"}]},
        ]},
        "mode": {"type": "string", "allOf": [{"enum": ["A", "B", "C"]}, {"enum": ["B", "C", "D"]}]},
    }));

    let outputs = Outputs::of(&TestProject::with(&crd), "example.com", "Widget");

    assert_snapshot!(outputs.spec(), @r#"
    mode: mode string Allowed "B", "C"
    name: name string Length 1 to 63 characters Pattern ^a Pattern z$
    size: size integer Range at least 2 and less than 10
    "#);
}
