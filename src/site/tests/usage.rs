//! The project's own manifests on the page of a kind: the chooser, and the use of each field.

use std::collections::BTreeMap;

use crdbook_testing::output::{captures, select, texts_at};
use crdbook_testing::{crd_of, object, parse_yaml, spec_schema, widget};
use insta::assert_snapshot;
use scraper::Html;
use serde_json::json;

use super::{PAGE, site_of, text_at};
use crate::test_project::TestProject;

const HEADER: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: a\n";

/// Returns a project whose Widget has scalars, and a list of ports that each need a number.
fn project_with(config: &str) -> TestProject {
    let text = json!({"type": "string"});
    let mut port = object(json!({"number": {"type": "integer"}, "note": text, "protocol": text}));
    port["required"] = json!(["number"]);

    let project = TestProject::with(&widget(json!({
        "size": {"type": "integer"},
        "script": text,
        "secret": text,
        "tags": {"type": "array", "items": text},
        "ports": {"type": "array", "items": port},
    })));
    project.configure(&format!("sources: crds\n{config}"));
    project
}

fn manifest(spec: &str) -> String {
    format!("{HEADER}spec:\n{spec}")
}

fn page_of(project: &TestProject) -> String {
    text_at(&site_of(project), PAGE)
}

struct Usage {
    caption: String,
    yaml: String,
}

fn usages(project: &TestProject) -> BTreeMap<String, Usage> {
    // An HTML parser keeps the content of a template apart from the page.
    let page = page_of(project).replace("template", "aside");
    let document = Html::parse_document(&page);

    let mut all = BTreeMap::new();
    for usage in select(document.root_element(), "[data-field]") {
        let parts: Vec<String> = usage
            .child_elements()
            .map(|part| part.text().collect())
            .collect();
        let [caption, yaml] = parts.try_into().unwrap();
        all.insert(
            usage.attr("data-field").unwrap().to_owned(),
            Usage { caption, yaml },
        );
    }
    all
}

#[test]
fn a_field_shows_the_shortest_sample_that_sets_it() {
    let project = project_with("examples: samples");
    project.write("samples/long.yaml", &manifest("  size: 1\n  script: ls\n"));
    project.write("samples/short.yaml", &manifest("  size: 2\n"));

    let usages = usages(&project);

    assert_eq!(
        usages["spec.size"].caption,
        "Excerpt from samples/short.yaml"
    );
    assert_eq!(
        usages["spec.script"].yaml,
        manifest("  script: ls\n  # …\n")
    );
    assert_eq!(
        Vec::from_iter(usages.keys()),
        ["spec", "spec.script", "spec.size"]
    );
}

#[test]
fn an_excerpt_keeps_the_one_item_and_what_that_requires() {
    let project = project_with("examples: samples");
    let ports =
        "  size: 1\n  ports:\n  - {number: 1}\n  - {note: web, protocol: TCP, number: 80}\n";
    project.write("samples/a.yaml", &manifest(ports));

    assert_eq!(
        usages(&project)["spec.ports.protocol"].yaml,
        manifest("  ports:\n  - protocol: TCP\n    number: 80\n    # …\n  # …\n")
    );
}

#[test]
fn a_long_required_neighbour_is_cut_to_what_it_needs() {
    let text = json!({"type": "string"});
    let mut port = object(json!({"number": {"type": "integer"}, "note": text}));
    port["required"] = json!(["number"]);
    let mut crd = widget(json!({"script": text, "ports": {"type": "array", "items": port}}));
    spec_schema(&mut crd)["required"] = json!(["ports"]);

    let project = project_with("examples: samples");
    project.crd(&crd);
    let ports = "  - {note: web, number: 80}\n".repeat(3);
    project.write(
        "samples/a.yaml",
        &manifest(&format!("  script: ls\n  ports:\n{ports}")),
    );

    assert_eq!(
        usages(&project)["spec.script"].yaml,
        manifest("  script: ls\n  ports:\n  - number: 80\n    # …\n  # …\n")
    );
}

#[test]
fn an_excerpt_that_is_cut_is_still_yaml() {
    let project = project_with("examples: samples");
    let script = format!("  script: |\n{}", "    echo a: b\n".repeat(30));
    let tags = format!("  tags:\n{}", "  - x\n".repeat(60));
    let secret = format!("  secret: '{}'\n", "a: b".repeat(500));
    project.write("samples/a.yaml", &manifest(&(script + &tags + &secret)));

    let mut excerpts = String::new();
    for (path, Usage { yaml, .. }) in usages(&project) {
        assert_eq!(parse_yaml(&yaml)[0]["kind"], "Widget");
        excerpts += &format!("--- {path}\n{yaml}");
    }
    assert_snapshot!(excerpts);
}

#[test]
fn a_stale_sample_and_a_hidden_field_are_not_shown_as_usage() {
    let project = project_with("hide: [spec.secret]\nsite: {usage: docs}");
    project.write("docs/stale.yaml", &manifest("  size: large\n"));
    project.write("docs/sound.yaml", &manifest("  script: ls\n  secret: s\n"));

    let usages = usages(&project);

    assert_eq!(Vec::from_iter(usages.keys()), ["spec", "spec.script"]);
    assert_eq!(usages["spec"].yaml, manifest("  script: ls\n"));
}

#[test]
fn a_block_of_a_guide_is_usage_that_links_to_its_guide() {
    let project = project_with("site: {pages: docs}");
    let block = manifest("  ...\n  size: 3\n");
    project.write(
        "docs/sizes.md",
        &format!("# Sizing\n\n```yaml\n{block}```\n"),
    );

    assert_eq!(usages(&project)["spec.size"].caption, "Excerpt from Sizing");
    let page = page_of(&project);
    let links = captures(r#"Excerpt from <a href="([^"]*)">"#, &page);
    assert_eq!(links, ["../../../guides/sizes.html"; 2]);
    assert!(texts_at(&page, ".samples option").is_empty());
}

#[test]
fn samples_are_named_so_that_they_can_be_told_apart() {
    let project = project_with("examples: examples");
    let sized = |size: u8| manifest(&format!("  size: {size}\n"));
    let named_b = sized(4).replace("name: a", "name: b");
    project.write("examples/big/resources.yaml", &sized(1));
    project.write("examples/big/README.md", "---\ntitle: A big one\n---\n");
    project.write("examples/copy/resources.yaml", &sized(1));
    project.write("examples/example_v1_widget.yaml", &sized(2));
    project.write("examples/pair.yaml", &format!("{}---\n{named_b}", sized(3)));
    project.write("examples/small/resources.yaml", &sized(5));

    assert_eq!(
        texts_at(&page_of(&project), ".samples option"),
        [
            "A big one",
            "a",
            "pair: a",
            "pair: b",
            "small",
            "Minimal example"
        ]
    );
}

#[test]
fn a_sample_keeps_its_opening_comment_and_links_its_keys() {
    let project = project_with("examples: samples");
    let spec = "  \"size\": 1 # size: 2\n  ports: [{number: 80}]\n";
    let text = format!("# Serves the shop.\n---\n{}", manifest(spec));
    project.write("samples/a.yaml", &text);

    let document = Html::parse_document(&page_of(&project));
    let sample = select(document.root_element(), ".sample pre")[0];

    assert_eq!(sample.text().collect::<String>(), text);
    assert_eq!(
        captures(r##"href="#(spec[^"]*)""##, &sample.html()),
        ["spec", "spec.size", "spec.ports", "spec.ports.number"]
    );
}

#[test]
fn an_excerpt_marks_a_cut_list_and_leaves_out_a_hidden_name() {
    let text = json!({"type": "string"});
    let mut spec = object(json!({
        "ref": object(json!({"name": text})),
        "script": text,
        "tags": {"type": "array", "items": text},
    }));
    spec["required"] = json!(["tags"]);
    let project = TestProject::with(&crd_of("Widget", spec));
    project.configure("{sources: crds, examples: a.yaml, hide: spec.ref.name}");
    project.write(
        "a.yaml",
        &manifest("  tags: [a, b, c, d, e, f]\n  ref: {name: hush}\n  script: \"a:\\n\\tgo\\n\"\n"),
    );

    let usages = usages(&project);

    assert_snapshot!(usages["spec.script"].yaml, @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: a
    spec:
      tags:
      - a
      # …
      script: |
        a:
        	go
      # …
    ");
    assert_snapshot!(usages["spec.ref"].yaml, @"
    apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: a
    spec:
      tags:
      - a
      # …
      ref: {}
      # …
    ");
}

#[test]
fn an_excerpt_keeps_what_a_rule_asks_for() {
    let text = json!({"type": "string"});
    let mut spec = object(json!({"port": text, "weight": text, "note": text}));
    spec["x-kubernetes-validations"] = json!([{"rule": "!has(self.weight) || has(self.port)"}]);
    let project = TestProject::with(&crd_of("Widget", spec));
    project.configure("{sources: crds, examples: a.yaml}");
    project.write("a.yaml", &manifest("  note: a\n  port: b\n  weight: c\n"));

    assert_eq!(
        usages(&project)["spec.weight"].yaml,
        manifest("  port: b\n  weight: c\n  # …\n")
    );
}

#[test]
fn a_whole_manifest_is_preferred_to_a_shorter_fragment() {
    let project = project_with("site: {usage: docs}");
    project.write(
        "docs/whole.yaml",
        &manifest("  size: 1\n  script: ls\n  secret: a\n"),
    );
    project.write(
        "docs/part.md",
        &format!("```yaml\n{}```\n", manifest("  size: 2\n  ...\n")),
    );

    assert_eq!(
        usages(&project)["spec.size"].yaml,
        manifest("  size: 1\n  # …\n")
    );
}

#[test]
fn a_sample_serves_another_version_in_which_it_is_valid() {
    let project = project_with("examples: samples");
    let mut crd = widget(json!({"size": {"type": "integer"}, "script": {"type": "string"}}));
    let mut older = crd["spec"]["versions"][0].clone();
    older["name"] = "v1beta1".into();
    older["storage"] = false.into();
    spec_schema(&mut crd)["properties"]["size"]["maximum"] = 5.into();
    crd["spec"]["versions"].as_array_mut().unwrap().push(older);
    project.crd(&crd);
    let for_older = |spec| manifest(spec).replace("/v1", "/v1beta1");
    project.write("samples/valid.yaml", &for_older("  script: ls\n"));
    project.write("samples/too-large.yaml", &for_older("  size: 9\n"));

    let usages = usages(&project);

    assert_eq!(Vec::from_iter(usages.keys()), ["spec", "spec.script"]);
    assert_eq!(usages["spec.script"].yaml, manifest("  script: ls\n"));
    assert_eq!(
        usages["spec.script"].caption,
        "Excerpt from samples/valid.yaml, written for v1beta1 and valid here too"
    );
}

#[test]
fn many_samples_stand_in_groups_and_name_a_field_that_few_others_set() {
    let project = project_with("examples: samples");
    for number in 0..10 {
        project.write(
            &format!("samples/sizes/s{number}.yaml"),
            &manifest(&format!("  size: {number}\n")),
        );
    }
    project.write(
        "samples/web/a.yaml",
        &manifest("  ports: [{number: 1, note: a}]\n"),
    );
    project.write(
        "samples/web/b.yaml",
        &manifest("  ports: [{number: 1}]\n  script: ls\n"),
    );

    let page = page_of(&project);

    assert_eq!(
        captures("<optgroup label=\"(.*?)\"", &page),
        ["sizes", "web"]
    );
    let of_web = texts_at(&page, "optgroup[label=web] option");
    assert_eq!(of_web, ["a · ports.note", "b · script"]);
}

#[test]
fn the_plans_for_excerpts_say_nothing_of_a_hidden_field() {
    let project = project_with("hide: [spec.ports]");

    let page = page_of(&project);

    assert!(page.contains(r#""size":"#), "{page}");
    assert!(!page.contains(r#""ports""#), "{page}");
}

#[test]
fn the_plans_name_an_object_that_requires_a_hidden_field() {
    let page = page_of(&project_with("hide: [spec.ports.number]"));

    assert!(page.contains(r#""lacking":["spec.ports"]"#), "{page}");
}
