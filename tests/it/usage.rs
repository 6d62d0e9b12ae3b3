//! Manifests that show the use of fields: their warnings, their paths, and how `init` finds them.

use serde_json::json;

use crate::support::{PAGE, Sandbox, parse_yaml, plain_widget};

fn project(config: &str) -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", format!("sources: crds\n{config}"));
    sandbox
}

fn manifest(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: a\nspec:\n{spec}")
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
fn no_path_of_the_machine_is_published() {
    let sandbox = project("examples: samples");
    sandbox.write("samples/a.yaml", manifest("  size: 1\n"));
    sandbox.ok("build");
    let from_here = sandbox.read(PAGE);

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
    assert_eq!(config["site"]["usage"], json!(["examples"]));
    assert_eq!(config["site"]["pages"], "docs");
}
