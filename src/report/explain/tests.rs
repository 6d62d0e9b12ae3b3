//! The text of an explanation.

use crdbook_core::model::FieldPath;
use crdbook_testing::{catalog_of, read, widget, yaml};
use insta::assert_snapshot;
use serde_json::json;

use super::{Explanation, FieldListing};
use crate::view::page::KindPage;
use crate::view::types::TypeIndex;

/// Explains a field of the first kind that the text defines.
fn explain(definition: &str, path: &str) -> String {
    let catalog = catalog_of(definition);
    let kind = &catalog.kinds()[0];
    let version = kind.default_version();
    let page = KindPage::new(kind, version);

    let names = FieldPath::split(path);
    let (name, above) = names.split_last().unwrap();
    let parent = page.root.at(above).unwrap();

    let explanation = Explanation {
        page: &page,
        field: Some(parent.field(name).unwrap()),
        path: &FieldPath::from_names(&names),
        types: &TypeIndex::of_versions([(kind, version)]),
        listing: FieldListing::Full,
        width: 80,
    };
    explanation.render()
}

fn explain_case(name: &str, path: &str) -> String {
    explain(&read(&format!("tests/cases/{name}.yaml")), path)
}

#[test]
fn the_layout_is_kubectls_with_constraints_added() {
    let crd = widget(json!({
        "size": {"type": "integer", "description": "How large.", "default": 0, "maximum": 9},
        "tags": {"type": "array", "items": {"type": "string"}},
    }));

    let text = explain(&yaml(&crd), "spec");

    let expected = "\
GROUP:      example.com
KIND:       Widget
VERSION:    v1

FIELD: spec <Object>

DESCRIPTION:
    What it should be.

FIELDS:
  size\t<integer>
    How large.
    [default: 0]
    [range: at most 9]

  tags\t<[]string>
    <no description>
";
    assert_eq!(text, expected);
}

#[test]
fn required_and_immutable_fields_are_marked() {
    let definition = read("sample-crds/backup.example.com_backupplans.yaml");

    assert_snapshot!(explain(&definition, "spec.target"), @r#"
    GROUP:      backup.example.com
    KIND:       BackupPlan
    VERSION:    v1

    FIELD: target <Object>

    DESCRIPTION:
        The database to copy, and how to reach it.

    CONSTRAINTS:
        [rule: schemas can be chosen only for PostgreSQL `!has(self.schemas) ||
            self.engine == 'PostgreSQL'`]

    FIELDS:
      engine	<string> -required-
      enum: PostgreSQL, MySQL, MongoDB
        The database software, which decides the format of the snapshots.
        [immutable]
        [rule: engine cannot change; create another plan `self == oldSelf`]

      host	<string> -required-
        The server's DNS name. Name a replica to spare the primary the load.
        [format: hostname]
        [example: "orders-replica.shop.svc"]

      passwordSecretRef	<Object>
        The account's password, from a Secret in the plan's namespace.
        [map type: atomic]

      port	<IntOrString>
        A port number, or the name of a Service port. Left out, it is the engine's
        usual one.
        [example: 5432]

      schemas	<[]string>
        The schemas to copy. Leave it out to copy them all.
        [size: 1 to 64 items]
        [list type: set]
        [each item: length: 1 to 63 characters]

      tlsConfig	<Object>
        Encrypts the connection. Set it to `{}` to trust the system's authorities.
        [choice: do not set `ca` together with `insecureSkipVerify`]

      username	<string>
        The account to log in with. Read access is enough.
        [default: "backup"]
    "#);
}

#[test]
fn a_choice_is_put_in_words() {
    assert_snapshot!(explain_case("schema-choice-with-not", "spec.token"), @"
    GROUP:      reports.example.com
    KIND:       Truck
    VERSION:    v1

    FIELD: token <Object>

    DESCRIPTION:
        The gate token.

    CONSTRAINTS:
        [choice: set exactly one of `text`, `fromSecret`]

    FIELDS:
      fromSecret	<string>
        A Secret that holds it.

      text	<string>
        The token itself.
    ");
}

#[test]
fn the_values_are_those_that_every_branch_of_all_of_allows() {
    let enums = json!([{"enum": ["A", "B", "C"]}, {"enum": ["B", "C", "D"]}]);
    let crd = widget(json!({"mode": {"type": "string", "allOf": enums}}));

    assert_snapshot!(explain(&yaml(&crd), "spec.mode"), @"
    GROUP:      example.com
    KIND:       Widget
    VERSION:    v1

    FIELD: mode <string>
    ENUM:
        B
        C

    DESCRIPTION:
        <empty>
    ");
}

#[test]
fn placeholders_stay_visible_in_explain() {
    assert_snapshot!(explain_case("text-angle-brackets", "spec"), @"
    GROUP:      text.example.com
    KIND:       Mount
    VERSION:    v1

    FIELD: spec <Object>

    DESCRIPTION:
        <empty>

    FIELDS:
      delay	<string>
        Keep it <100ms when a && b hold; see <https://example.com/mounts>.

      owner	<string>
        Written as <namespace>/<name>, or as `uid:<id>`.

      path	<string>
        Files appear under /data/<volume-name>/ on the node.

      target	<string>
        Rows are copied to <schema>.<table> each night.
    ");
}

#[test]
fn text_beyond_ascii_is_intact_in_explain() {
    assert_snapshot!(explain_case("text-non-ascii", "spec"), @"
    GROUP:      text.example.com
    KIND:       Greeting
    VERSION:    v1

    FIELD: spec <Object>

    DESCRIPTION:
        <empty>

    FIELDS:
      arabic	<string>
        نص التحية

      emoji	<string>
      enum: ✓, ✗
        Shown to 👩‍🔧 staff.

      escaped	<string>
        café 🚀

      japanese	<string>
        この項目は挨拶の文面を指定します。空の場合は既定の文面が使われます。この項目
        は挨拶の文面を指定します。空の場合は既定の文面が使われます。この項目は挨拶の
        文面を指定します。空の場合は既定の文面が使われます。この項目は挨拶の文面を指
        定します。空の場合は既定の文面が使われます。

      latin	<string>
        Größe in µm — “rounded”, ≤ 5 °C.
    ");
}

#[test]
fn a_reference_is_a_link_and_its_definition_goes() {
    assert_snapshot!(explain_case("text-reference-links", "spec.zone"), @"
    GROUP:      reports.example.com
    KIND:       Dial
    VERSION:    v1

    FIELD: zone <string>

    DESCRIPTION:
        The zone, as named in [the list of zones](https://example.com/zones).
    ");
}
