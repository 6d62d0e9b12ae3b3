use serde_json::json;

use crate::support::{Sandbox, assert_has, crd_of, object, parse_yaml, plain_widget, yaml};

fn kubebuilder_project() -> Sandbox {
    let sandbox = Sandbox::new();
    ["bundle/manifests/widget.yaml", "config/crd/bases/widget.yaml"]
        .iter()
        .for_each(|name| sandbox.write(name, yaml(&plain_widget())));
    sandbox.write("test/crds/gadget.yaml", yaml(&crd_of("Gadget", object(json!({})))));
    sandbox.write("config/samples/widget.yaml", "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n");
    sandbox.git("init --initial-branch=trunk");
    sandbox
}

#[test]
fn it_finds_the_generated_crds_and_writes_a_config_that_works() {
    let sandbox = kubebuilder_project();
    sandbox.ok("init").says(&["Found 1 kind in config/crd/bases"]);
    let config = &parse_yaml(&sandbox.read("crdbook.yaml"))[0];
    assert_eq!((&config["sources"], &config["examples"]), (&json!(["config/crd/bases"]), &json!(["config/samples"])));
    sandbox.ok("build");
    sandbox.ok("lint");
}

#[test]
fn the_workflow_installs_from_the_given_url_and_fetches_tags() {
    let sandbox = kubebuilder_project();
    sandbox.refuses("init --github-pages --install-from https://me:secret@git.example.com/a.git", &["credentials"]);
    sandbox.ok("init --github-pages --install-from https://git.example.com/crdbook.git");
    let workflow = sandbox.read(".github/workflows/crdbook.yml");
    assert_has(
        &workflow,
        &["CRDBOOK_GIT_URL: https://git.example.com/crdbook.git", r#"branches: ["trunk"]"#, "fetch-depth: 0"],
    );
}

#[test]
fn it_overwrites_nothing() {
    let sandbox = kubebuilder_project();
    ["crdbook.yaml", ".github/workflows/crdbook.yml"].iter().for_each(|name| sandbox.write(name, "# mine"));
    let before = sandbox.files("");
    sandbox.ok("init --github-pages").says(&["Kept crdbook.yaml", "Kept .github/workflows/crdbook.yml"]);
    assert!(sandbox.files("") == before);
    Sandbox::new().refuses("init", &["found no CRD"]);
}
