//! Text of the user's that an engine would otherwise read as markup.

use crdbook_testing::output::captures;
use crdbook_testing::{object, plain_widget, widget};
use insta::assert_snapshot;
use serde_json::json;

use super::{markdown_of, under};
use crate::test_project::TestProject;

#[test]
fn github_gets_no_address_to_link_on_sight_and_no_fences_to_join() {
    let description = concat!(
        "https://example.com/<name>/x www.example.org/<img> ",
        "https://example.com/a.`<b>` ",
        "**`a`**`` `<i>` ``",
    );
    let crd = widget(json!({"a": {"type": "string", "description": description}}));

    let markdown = markdown_of(&TestProject::with(&crd), "");

    assert_snapshot!(under(&markdown, "Widget v1: spec"), @r"
    Appears in: [Widget v1](#widget-v1)

    | Field | Type | Description |
    | --- | --- | --- |
    | `a` | string | https\://example.com/\<name>/x www\.example.org/\<img> [https://example.com/a](https://example.com/a).`<b>` `a`<code>&#96;&#60;i&#62;&#96;</code> |
    ");
}

#[test]
fn the_name_of_a_column_makes_no_heading() {
    let mut crd = plain_widget();
    crd["spec"]["versions"][0]["additionalPrinterColumns"] =
        json!([{"name": "# Big", "type": "string", "jsonPath": ".a"}]);

    let markdown = markdown_of(&TestProject::with(&crd), "");

    assert_snapshot!(captures(r"(?m)^(- .*)$", under(&markdown, "Widget v1")).join("\n"), @"
    - Group: `example.com`
    - Version: v1 (served, storage)
    - Scope: Namespaced
    - Plural: `widgets`
    - &#35; Big: `.a` (string)
    ");
}

#[test]
fn a_path_beyond_ascii_is_given_above_its_table() {
    let crd = widget(json!({"設定": object(json!({"a": {"type": "string"}}))}));

    let markdown = markdown_of(&TestProject::with(&crd), "");

    let last_entry = &markdown[markdown.rfind("\n#").unwrap()..];
    assert_snapshot!(last_entry.trim(), @"
    #### Widget v1: spec (60a15022)

    Path: `spec.設定`

    Appears in: [Widget v1: spec](#widget-v1-spec)

    | Field | Type | Description |
    | --- | --- | --- |
    | `a` | string |  |
    ");
}

#[test]
fn portable_puts_code_of_several_lines_under_the_table() {
    let description = "For example:\n\n```\nmatches:\n- path: {value: /a}\n```\n\nThat is all.";
    let field = json!({"type": "string", "description": description});
    let project = TestProject::with(&widget(json!({"matches": field})));

    let by_paths = markdown_of(&project, "flavor: portable, layout: paths");
    let by_types = markdown_of(&project, "flavor: portable, layout: types");

    assert_snapshot!(under(&by_paths, "Widget v1: spec"), @"
    Appears in: [Widget v1](#widget-v1)

    | Field | Type | Description |
    | --- | --- | --- |
    | `matches` | string | For example: (see code 1 under the table) That is all. |

    Code 1 of `matches`:

    ```
    matches:
    - path: {value: /a}
    ```
    ");
    assert_snapshot!(under(&by_types, "WidgetSpec"), @"
    Appears in: [Widget](#widget)

    | Field | Type | Description |
    | --- | --- | --- |
    | `matches` | string | For example: (see code 1 under the table) That is all. |

    Code 1 of `matches`:

    ```
    matches:
    - path: {value: /a}
    ```
    ");
}

#[test]
fn portable_markdown_holds_nothing_that_a_template_engine_would_read() {
    let project = TestProject::case("text-template-braces");

    let markdown = markdown_of(&project, "flavor: portable");

    assert_eq!(captures(r"(\{[{%#]|<)", &markdown), [""; 0]);
}
