//! The project's own manifests on the page of a kind: the chooser, and the use of each field.

use std::collections::BTreeMap;

use scraper::Html;
use serde_json::json;

use crate::support::{
    Sandbox, assert_has, assert_lacks, captures, crd_of, object, parse_yaml, select, spec_schema,
    texts_at, widget,
};

const PAGE: &str = "site/example.com/Widget/v1/index.html";
const HEADER: &str = "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: a\n";

/// Returns a project whose Widget has scalars, and a list of ports that each need a number.
fn project(config: &str) -> Sandbox {
    let text = json!({"type": "string"});
    let mut port = object(json!({"number": {"type": "integer"}, "note": text, "protocol": text}));
    port["required"] = json!(["number"]);

    let sandbox = Sandbox::with(&widget(json!({
        "size": {"type": "integer"},
        "script": text,
        "secret": text,
        "tags": {"type": "array", "items": text},
        "ports": {"type": "array", "items": port},
    })));
    sandbox.write("crdbook.yaml", format!("sources: crds\n{config}"));
    sandbox
}

fn manifest(spec: &str) -> String {
    format!("{HEADER}spec:\n{spec}")
}

fn page_of(sandbox: &Sandbox) -> String {
    sandbox.ok("build");
    sandbox.read(PAGE)
}

struct Usage {
    caption: String,
    yaml: String,
}

fn usages(sandbox: &Sandbox) -> BTreeMap<String, Usage> {
    // An HTML parser keeps the content of a template apart from the page.
    let page = page_of(sandbox).replace("template", "aside");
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
    let sandbox = project("examples: samples");
    sandbox.write("samples/long.yaml", manifest("  size: 1\n  script: ls\n"));
    sandbox.write("samples/short.yaml", manifest("  size: 2\n"));

    let usages = usages(&sandbox);

    assert_eq!(
        usages["spec.size"].caption,
        "Excerpt from samples/short.yaml"
    );
    assert_eq!(usages["spec.script"].yaml, manifest("  script: ls\n"));
    assert!(!usages.contains_key("spec.ports"));
}

#[test]
fn an_excerpt_keeps_the_one_item_and_what_that_requires() {
    let sandbox = project("examples: samples");
    let ports =
        "  size: 1\n  ports:\n  - {number: 1}\n  - {note: web, protocol: TCP, number: 80}\n";
    sandbox.write("samples/a.yaml", manifest(ports));

    assert_eq!(
        usages(&sandbox)["spec.ports.protocol"].yaml,
        manifest("  ports:\n  - protocol: TCP\n    number: 80\n")
    );
}

#[test]
fn a_long_required_neighbour_is_cut_to_what_it_needs() {
    let text = json!({"type": "string"});
    let mut port = object(json!({"number": {"type": "integer"}, "note": text}));
    port["required"] = json!(["number"]);
    let mut crd = widget(json!({"script": text, "ports": {"type": "array", "items": port}}));
    spec_schema(&mut crd)["required"] = json!(["ports"]);

    let sandbox = project("examples: samples");
    sandbox.crd(&crd);
    let ports = "  - {note: web, number: 80}\n".repeat(3);
    sandbox.write(
        "samples/a.yaml",
        manifest(&format!("  script: ls\n  ports:\n{ports}")),
    );

    assert_eq!(
        usages(&sandbox)["spec.script"].yaml,
        manifest("  script: ls\n  ports:\n  - number: 80\n  # …\n")
    );
}

#[test]
fn an_excerpt_that_is_cut_is_still_yaml() {
    let sandbox = project("examples: samples");
    let script = format!("  script: |\n{}", "    echo a: b\n".repeat(30));
    let tags = format!("  tags:\n{}", "  - x\n".repeat(60));
    let secret = format!("  secret: '{}'\n", "a: b".repeat(500));
    sandbox.write("samples/a.yaml", manifest(&(script + &tags + &secret)));

    for (path, Usage { yaml, .. }) in usages(&sandbox) {
        assert!(
            yaml.contains('…') && yaml.lines().count() < 40,
            "{path}: {yaml}"
        );
        assert_eq!(parse_yaml(&yaml)[0]["kind"], "Widget");
    }
}

#[test]
fn a_stale_sample_and_a_hidden_field_are_not_shown_as_usage() {
    let sandbox = project("hide: [spec.secret]\nsite: {usage: docs}");
    sandbox.write("docs/stale.yaml", manifest("  size: large\n"));
    sandbox.write("docs/sound.yaml", manifest("  script: ls\n  secret: s\n"));

    let usages = usages(&sandbox);

    assert_eq!(Vec::from_iter(usages.keys()), ["spec", "spec.script"]);
    assert_eq!(usages["spec"].yaml, manifest("  script: ls\n"));
}

#[test]
fn a_block_of_a_guide_is_usage_that_links_to_its_guide() {
    let sandbox = project("site: {pages: docs}");
    let block = manifest("  ...\n  size: 3\n");
    sandbox.write(
        "docs/sizes.md",
        format!("# Sizing\n\n```yaml\n{block}```\n"),
    );

    assert_eq!(usages(&sandbox)["spec.size"].caption, "Excerpt from Sizing");
    let page = sandbox.read(PAGE);
    assert!(page.contains(r#"Excerpt from <a href="../../../guides/sizes.html">"#));
    assert!(texts_at(&page, ".samples option").is_empty());
}

#[test]
fn manifests_for_usage_are_neither_linted_nor_in_the_markdown() {
    let sandbox = project("site: {usage: docs}");
    sandbox.write("docs/stale.yaml", manifest("  size: large\n"));
    sandbox.write("docs/broken.yaml", manifest("  size: [\n"));
    sandbox.write("docs/sound.yaml", manifest("  size: 4711\n"));

    sandbox
        .ok("build")
        .says(&["docs/stale.yaml is not valid", "docs/broken.yaml:6"]);
    sandbox
        .run("lint")
        .says(&["found"])
        .never_mentions(&["docs/"]);
    sandbox.ok("markdown -o -").never_mentions(&["4711"]);
}

#[test]
fn a_missing_place_for_usage_is_an_error() {
    project("site: {usage: dcos}").refuses("build", &["dcos"]);
}

#[test]
fn samples_are_named_so_that_they_can_be_told_apart() {
    let sandbox = project("examples: examples");
    let sized = |size: u8| manifest(&format!("  size: {size}\n"));
    let named_b = sized(4).replace("name: a", "name: b");
    sandbox.write("examples/big/resources.yaml", sized(1));
    sandbox.write("examples/big/README.md", "---\ntitle: A big one\n---\n");
    sandbox.write("examples/copy/resources.yaml", sized(1));
    sandbox.write("examples/example_v1_widget.yaml", sized(2));
    sandbox.write("examples/pair.yaml", format!("{}---\n{named_b}", sized(3)));
    sandbox.write("examples/small/resources.yaml", sized(5));

    assert_eq!(
        texts_at(&page_of(&sandbox), ".samples option"),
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
    let sandbox = project("examples: samples");
    let spec = "  \"size\": 1 # size: 2\n  ports: [{number: 80}]\n";
    let text = format!("# Serves the shop.\n---\n{}", manifest(spec));
    sandbox.write("samples/a.yaml", &text);

    let document = Html::parse_document(&page_of(&sandbox));
    let sample = select(document.root_element(), ".sample pre")[0];

    assert_eq!(sample.text().collect::<String>(), text);
    assert_eq!(
        captures(r##"href="#(spec[^"]*)""##, &sample.html()),
        ["spec", "spec.size", "spec.ports", "spec.ports.number"]
    );
}

#[test]
fn no_path_of_the_machine_is_published() {
    let sandbox = project("examples: samples");
    sandbox.write("samples/a.yaml", manifest("  size: 1\n"));
    let from_here = page_of(&sandbox);

    sandbox.ok(&format!(
        "build --config {}",
        sandbox.path("crdbook.yaml").display()
    ));

    assert_eq!(sandbox.read(PAGE), from_here);
}

#[test]
fn init_finds_the_folders_for_readers_that_use_the_kinds() {
    let sandbox = project("");
    sandbox.remove("crdbook.yaml");
    let sample = manifest("  size: 1\n");
    sandbox.write("examples/one/a.yaml", &sample);
    sandbox.write("docs/guide.md", format!("```yaml\n{sample}```\n"));
    sandbox.write("test/examples/a.yaml", &sample);
    sandbox.write("website/index.md", "# No manifest here\n");

    sandbox.ok("init");

    let config = &parse_yaml(&sandbox.read("crdbook.yaml"))[0];
    assert_eq!(config["site"]["usage"], json!(["docs", "examples"]));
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
    let sandbox = Sandbox::with(&crd_of("Widget", spec));
    sandbox.write("crdbook.yaml", "{examples: a.yaml, hide: spec.ref.name}");
    sandbox.write(
        "a.yaml",
        manifest("  tags: [a, b, c, d, e, f]\n  ref: {name: hush}\n  script: \"a:\\n\\tgo\\n\"\n"),
    );

    let usages = usages(&sandbox);

    assert_has(&usages["spec.script"].yaml, &["- a\n  # …\n", "    \tgo"]);
    assert_lacks(&usages["spec.ref"].yaml, &["hush"]);
}

#[test]
fn an_excerpt_keeps_what_a_rule_asks_for() {
    let text = json!({"type": "string"});
    let mut spec = object(json!({"port": text, "weight": text, "note": text}));
    spec["x-kubernetes-validations"] = json!([{"rule": "!has(self.weight) || has(self.port)"}]);
    let sandbox = Sandbox::with(&crd_of("Widget", spec));
    sandbox.write("crdbook.yaml", "examples: a.yaml");
    sandbox.write("a.yaml", manifest("  note: a\n  port: b\n  weight: c\n"));

    assert_eq!(
        usages(&sandbox)["spec.weight"].yaml,
        manifest("  port: b\n  weight: c\n")
    );
}

#[test]
fn a_whole_manifest_is_preferred_to_a_shorter_fragment() {
    let sandbox = project("site: {usage: docs}");
    sandbox.write(
        "docs/whole.yaml",
        manifest("  size: 1\n  script: ls\n  secret: a\n"),
    );
    sandbox.write(
        "docs/part.md",
        format!("```yaml\n{}```\n", manifest("  size: 2\n  ...\n")),
    );

    assert_has(&usages(&sandbox)["spec.size"].yaml, &["size: 1"]);
}
