//! What `crdbook init` takes over from the generator that a project uses today.

use serde_json::{Value, json};

use crate::support::{
    Entries, GO_FILE, Sandbox, assert_has, assert_lacks, gadget, object, parse_yaml, plain_widget,
    with_backticks, with_go, yaml,
};

const OF_CRD_REF_DOCS: &str = "#### Widget

| `apiVersion` _string_ | `example.com/v1` |
| `kind` _string_ | `Widget` |

#### WidgetSpec

_Appears in:_
";

const OF_GEN_CRD_API_REFERENCE_DOCS: &str = "<h3 id=\"example.com/v1.Widget\">Widget</h3>
<td><code>apiVersion</code><br/>string</td><td><code>example.com/v1</code></td>
<td><code>kind</code><br/>string</td><td><code>Widget</code></td>
";

const OF_CRDOC: &str = "## Widget
[↩ Parent](#examplecomv1 )
<td><b>apiVersion</b></td><td>string</td><td>example.com/v1</td>
<td><b>kind</b></td><td>string</td><td>Widget</td>
";

/// Returns a project with Go types and these further files, but without a config of crdbook.
fn project_with(files: &[(&str, &str)]) -> Sandbox {
    let declarations = r#"
        type WidgetSpec struct {
            Size   int    'json:"size"'
            Secret string 'json:"secret"'
            Debug  Debug  'json:"debug"'
        }
        type Debug struct { Level int 'json:"level"' }
    "#;
    let fields = json!({
        "size": {"type": "integer"},
        "secret": {"type": "string"},
        "debug": object(json!({"level": {"type": "integer"}})),
    });

    let sandbox = with_go(fields, declarations);
    sandbox.remove("crdbook.yaml");
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

fn config_of(sandbox: &Sandbox) -> Value {
    parse_yaml(&sandbox.read("crdbook.yaml")).remove(0)
}

#[test]
fn a_new_project_gets_the_layout_by_types() {
    let sandbox = project_with(&[]);

    sandbox.ok("init").never_mentions(&["Carried over"]);

    assert_eq!(
        config_of(&sandbox)["markdown"],
        json!({"output": "api.md", "layout": "types"})
    );
}

#[test]
fn each_tool_is_known_by_its_output() {
    for (tool, output, anchor) in [
        ("crd-ref-docs", OF_CRD_REF_DOCS, "widgetspec"),
        (
            "gen-crd-api-reference-docs",
            OF_GEN_CRD_API_REFERENCE_DOCS,
            "example.com/v1.WidgetSpec",
        ),
        ("crdoc", OF_CRDOC, "widgetspecdebug"),
    ] {
        let sandbox = project_with(&[("docs/reference.md", output)]);

        sandbox.ok("init").says(&[tool, "docs/reference.md"]);
        sandbox.ok("markdown");

        assert_eq!(config_of(&sandbox)["markdown"]["anchors"], tool);
        Entries::read(&sandbox.read("docs/reference.md")).heading_at(anchor);
    }
}

#[test]
fn crdoc_is_known_by_its_table_when_a_template_drops_the_links_to_parents() {
    let output = OF_CRDOC.replace("[↩ Parent](#examplecomv1 )\n", "<tbody><tr>\n      ");
    let sandbox = project_with(&[("docs/reference.md", &output)]);

    sandbox.ok("init").says(&["crdoc", "docs/reference.md"]);
}

#[test]
fn front_matter_is_carried_over_from_yaml_and_toml() {
    for front_matter in [
        "---\ntitle: Widgets\nweight: 40\n---\n",
        "\u{feff}---\r\ntitle: Widgets\r\nweight: 40\r\n---\r\n",
        "+++\ntitle = \"Widgets\"\nweight = 40\n+++\n",
    ] {
        let sandbox = project_with(&[("api.md", &[front_matter, OF_CRDOC].concat())]);

        sandbox.ok("init");
        sandbox.ok("markdown");

        let written = sandbox.read("api.md");
        assert_has(&written, &["---\ntitle: Widgets\nweight: 40\n---\n"]);
    }
}

#[test]
fn the_config_of_crd_ref_docs_is_carried_over() {
    let old_config = r#"
        processor:
          ignoreTypes: ["Gadget$", "Debug$"]
          ignoreFields: ["secret$"]
          customMarkers: [{name: hidden, target: field}]
        render:
          kubernetesVersion: 1.30
          knownTypes:
          - {name: IssuerRef, package: example.org/certs/v2, link: "https://example.org/issuer"}
    "#;
    let sandbox = project_with(&[
        ("hack/docs.yaml", old_config),
        ("docs/api.md", OF_CRD_REF_DOCS),
        ("crds/gadget.yaml", &yaml(&gadget())),
    ]);

    sandbox.ok("init").says(&[
        "not carried over: in hack/docs.yaml, `processor.customMarkers`",
        "hides 2 fields that manifests can set",
    ]);

    let config = config_of(&sandbox);
    assert_eq!(config["excludeKinds"], json!(["Gadget"]));
    assert_eq!(
        config["hide"],
        json!(["Widget:spec.debug", "Widget:spec.secret"])
    );
    assert_eq!(
        config["links"],
        json!({
            "kubernetes": "1.30",
            "example.org/certs/v2.IssuerRef": "https://example.org/issuer",
        })
    );
}

#[test]
fn the_config_of_gen_crd_api_reference_docs_is_carried_over() {
    let old_config = json!({
        "hideMemberFields": ["TypeMeta", "Secret"],
        "hideTypePatterns": ["List$", "Debug$"],
        "externalPackages": [
            {
                "typeMatchPrefix": r"^example\.org/certs/",
                "docsURLTemplate": "https://example.org/{{.PackagePath}}#{{lower .TypeIdentifier}}",
            },
            {
                "typeMatchPrefix": r"^example\.org/(a|b)/",
                "docsURLTemplate": "https://example.org/",
            },
        ],
    });
    let sandbox = project_with(&[("hack/docs.json", &old_config.to_string())]);

    sandbox.ok("init").says(&[
        "set `markdown.output`",
        "not carried over: in hack/docs.json, the link for `^example",
        ".org/(a|b)/`",
    ]);

    let config = config_of(&sandbox);
    assert_eq!(
        config["hide"],
        json!(["Widget:spec.debug.*", "Widget:spec.secret"])
    );
    assert_eq!(
        config["links"],
        json!({"example.org/certs": "https://example.org/{package}#{lowerType}"})
    );
    let written = sandbox.ok("markdown -o -").stdout;
    assert_has(&written, &["`debug`"]);
    assert_lacks(&written, &["`secret`"]);
}

#[test]
fn a_kind_of_the_old_reference_without_a_crd_comes_from_go() {
    let allocation = r#"
        type Allocation struct {
            metav1.TypeMeta 'json:",inline"'
            Count int 'json:"count"'
        }
    "#;
    let old = ["Widget", "Allocation", "Gone"].map(|kind| OF_CRD_REF_DOCS.replace("Widget", kind));
    let sandbox = project_with(&[("api.md", &old.concat())]);
    sandbox.write(GO_FILE, sandbox.read(GO_FILE) + &with_backticks(allocation));

    sandbox
        .ok("init")
        .says(&["not carried over: example.com/Gone"]);

    assert_eq!(
        config_of(&sandbox)["go"]["kinds"],
        json!(["example.com/Allocation"])
    );
}

#[test]
fn a_dependency_says_nothing_about_the_project() {
    let sandbox = project_with(&[
        ("docs/api.md", OF_CRD_REF_DOCS),
        ("third_party/api.md", OF_CRDOC),
        ("third_party/docusaurus.config.js", ""),
    ]);

    sandbox.ok("init").never_mentions(&["third_party"]);

    assert_eq!(config_of(&sandbox)["markdown"].get("flavor"), None);
}

#[test]
fn an_unfilled_sample_is_left_out_and_a_crd_of_the_same_name_is_not() {
    let opening = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec:\n";
    let sandbox = project_with(&[
        (
            "config/samples/widget.yaml",
            &format!("{opening}  # TODO(user): Add fields here\n"),
        ),
        (
            "config/samples/filled.yaml",
            &format!("{opening}  # TODO(user): Add fields here\n  size: 77\n"),
        ),
    ]);

    sandbox.ok("init").says(&["Left out 1 sample"]);

    let written = sandbox.ok("markdown -o -").stdout;
    assert_eq!(written.matches("**Sample**").count(), 1);
    assert_has(&written, &["size: 77"]);
}

#[test]
fn two_differing_sets_of_crds_are_both_named() {
    let standard = yaml(&plain_widget());
    let sandbox = Sandbox::with_file("config/crd/standard/widget.yaml", &standard);
    let experimental = standard.replace("size:", "shape:");
    sandbox.write("config/crd/experimental/widget.yaml", experimental);

    sandbox
        .ok("init")
        .says(&["config/crd/standard", "config/crd/experimental"]);
}

#[test]
fn the_title_is_the_heading_that_opens_the_old_file() {
    for (name, opening) in [
        ("api.md", "---\n# Do not edit\nweight: 1\n---\n# Widgets\n"),
        ("api.adoc", "// Generated\n== Widgets\n"),
        ("api.html", "<h1>Widgets</h1>\n"),
    ] {
        let sandbox = project_with(&[(name, &[opening, OF_CRD_REF_DOCS].concat())]);

        sandbox.ok("init");

        assert_eq!(config_of(&sandbox)["title"], "Widgets", "for {name}");
    }
}

#[test]
fn a_page_that_includes_the_old_html_is_kept() {
    let sandbox = project_with(&[
        ("docs/spec.html", OF_GEN_CRD_API_REFERENCE_DOCS),
        ("docs/spec.md", "Mine."),
    ]);

    sandbox.ok("init").says(&["docs/spec-reference.md"]);
    sandbox.ok("markdown");

    assert_eq!(sandbox.read("docs/spec.md"), "Mine.");
}

#[test]
fn each_of_several_files_keeps_its_own_kinds() {
    let sandbox = project_with(&[
        ("crds/gadget.yaml", &yaml(&gadget())),
        ("docs/gadgets.md", &OF_CRDOC.replace("Widget", "Gadget")),
        ("docs/widgets.md", OF_CRDOC),
        ("a/v0.9/widgets.md", OF_CRDOC),
    ]);

    sandbox
        .ok("init")
        .says(&["a/v0.9/widgets.md, which document the same kinds again"]);
    sandbox.ok("markdown");

    assert_lacks(&sandbox.read("docs/gadgets.md"), &["Widget"]);
    assert_lacks(&sandbox.read("docs/widgets.md"), &["Gadget", "↩"]);
    assert_eq!(sandbox.read("a/v0.9/widgets.md"), OF_CRDOC);
}

#[test]
fn genref_is_known_and_keeps_its_anchors_and_its_front_matter() {
    let sandbox = Sandbox::project("move-genref");

    sandbox
        .ok("init")
        .says(&["the setup of genref from docs/pots.v1.md and hack/config.yaml"]);
    sandbox.ok("markdown");

    let text = sandbox.read("docs/pots.v1.md");
    let reference = Entries::read(&text);
    assert_eq!(reference.heading_at("pots-example-com-v1-Kiln"), "Kiln");
    assert_eq!(
        reference.heading_at("pots-example-com-v1-KilnSpec"),
        "KilnSpec"
    );
    assert!(text.starts_with("---\nauto_generated: true\ncontent_type: tool-reference\n"));
}

#[test]
fn front_matter_in_a_comment_stays_in_one() {
    let sandbox = Sandbox::project("move-commented-front-matter");

    sandbox.ok("init");
    sandbox.ok("markdown");

    let opening = "<!--\n---\ntitle: Pots API\nweight: 9\n---\n-->\n\n";
    assert!(sandbox.read("docs/api.md").starts_with(opening));
}

#[test]
fn files_for_each_group_are_replaced_and_their_neighbours_stay() {
    let other_crd = yaml(&plain_widget()).replace("example.com", "example.org");
    let other_output = OF_CRD_REF_DOCS.replace("example.com", "example.org");
    let sandbox = project_with(&[
        ("crds/other.yaml", &other_crd),
        ("docs/example.com.md", OF_CRD_REF_DOCS),
        ("docs/example.org.md", &other_output),
        ("docs/README.md", "Mine."),
    ]);

    sandbox.ok("init");
    sandbox.ok("markdown");

    assert_has(&sandbox.read("docs/example.org.md"), &["crdbook markdown"]);
    assert_eq!(sandbox.read("docs/README.md"), "Mine.");
}
