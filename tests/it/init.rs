//! The config and the workflow that `crdbook init` writes.

use serde_json::json;

use crate::support::{
    Sandbox, assert_has, assert_lacks, gadget, parse_yaml, plain_widget, with_go, yaml,
};

/// Returns a repository with generated CRDs, a bundled copy, a CRD for tests, and a sample.
fn kubebuilder_project() -> Sandbox {
    let sample = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\n";

    let sandbox = Sandbox::new();
    sandbox.write("config/crd/bases/widget.yaml", yaml(&plain_widget()));
    sandbox.write("bundle/manifests/widget.yaml", yaml(&plain_widget()));
    sandbox.write("test/crds/gadget.yaml", yaml(&gadget()));
    sandbox.write("config/samples/widget.yaml", sample);
    sandbox.git("init --initial-branch=trunk");
    sandbox
}

#[test]
fn it_finds_the_generated_crds_and_their_samples() {
    let sandbox = kubebuilder_project();

    sandbox
        .ok("init")
        .says(&["Found 1 kind in config/crd/bases"]);

    let config = &parse_yaml(&sandbox.read("crdbook.yaml"))[0];
    assert_eq!(config["sources"], json!(["config/crd/bases"]));
    assert_eq!(config["examples"], json!(["config/samples"]));
}

#[test]
fn the_config_names_a_copy_of_its_schema_which_no_command_reads() {
    let sandbox = kubebuilder_project();

    sandbox.ok("init");

    let first_line = "# yaml-language-server: $schema=./.crdbook.schema.json\n";
    assert!(sandbox.read("crdbook.yaml").starts_with(first_line));
    assert_eq!(
        sandbox.read(".crdbook.schema.json"),
        sandbox.ok("config-schema").stdout
    );
    sandbox
        .ok("validate .")
        .never_mentions(&["warning:", "schema.json"]);
}

#[test]
fn the_config_names_the_published_schema_if_crdbooks_repository_is_known() {
    let sandbox = kubebuilder_project();

    sandbox.ok("init --github-pages --install-from https://github.com/example/crdbook.git");

    let version = env!("CARGO_PKG_VERSION");
    let folder = format!("https://raw.githubusercontent.com/example/crdbook/v{version}");
    assert_has(
        &sandbox.read("crdbook.yaml"),
        &[&format!("$schema={folder}/docs/crdbook.schema.json\n")],
    );
    assert!(!sandbox.has(".crdbook.schema.json"));
}

#[test]
fn a_repository_without_crds_is_told_where_else_they_can_come_from() {
    let sandbox = Sandbox::with_file("apps/pod.yaml", "apiVersion: v1\nkind: Pod\n");

    sandbox.refuses("init", &["found no CRD", "`crdbook init cluster:`"]);
    sandbox.refuses(
        "validate apps",
        &["found no CRD", "under `sources` in crdbook.yaml"],
    );
}

#[test]
fn it_writes_a_config_that_works() {
    let sandbox = kubebuilder_project();

    sandbox.ok("init");

    sandbox.ok("build");
    sandbox.ok("lint");
}

#[test]
fn it_refuses_a_folder_without_crds() {
    Sandbox::new().refuses("init", &["found no CRD"]);
}

#[test]
fn it_refuses_to_put_credentials_in_the_workflow() {
    kubebuilder_project().refuses(
        "init --github-pages --install-from https://me:secret@git.example.com/a.git",
        &["credentials"],
    );
}

#[test]
fn the_workflow_installs_from_the_given_url_and_fetches_tags() {
    let sandbox = kubebuilder_project();

    sandbox.ok("init --github-pages --install-from https://git.example.com/crdbook.git");

    let workflow = sandbox.read(".github/workflows/crdbook.yml");
    assert_has(
        &workflow,
        &[
            "CRDBOOK_GIT_URL: https://git.example.com/crdbook.git",
            r#"branches: ["trunk"]"#,
            "fetch-depth: 0",
        ],
    );
}

#[test]
fn the_workflows_pin_the_action_of_a_repository_on_github() {
    let pinned = concat!("uses: example/crdbook@v", env!("CARGO_PKG_VERSION"), "\n");

    for url in [
        "https://github.com/example/crdbook",
        "ssh://git@github.com/example/crdbook.git",
    ] {
        let sandbox = kubebuilder_project();

        sandbox.ok(&format!(
            "init --github-pages --pull-requests --install-from {url}"
        ));

        for name in ["crdbook.yml", "crdbook-check.yml"] {
            let workflow = sandbox.read(&format!(".github/workflows/{name}"));
            assert_has(&workflow, &[pinned]);
            assert_lacks(&workflow, &["CRDBOOK_GIT_URL"]);
        }
    }
}

#[test]
fn the_job_that_builds_cannot_publish() {
    let sandbox = kubebuilder_project();

    sandbox.ok("init --github-pages");

    let workflow = &parse_yaml(&sandbox.read(".github/workflows/crdbook.yml"))[0];
    let jobs = &workflow["jobs"];
    assert_eq!(workflow["permissions"], json!({}));
    assert_eq!(
        jobs["build"]["permissions"],
        json!({"contents": "read", "pages": "read"})
    );
    assert_eq!(jobs["deploy"]["steps"].as_array().unwrap().len(), 1);
}

#[test]
fn pull_requests_validate_only_where_there_are_manifests() {
    let checks_of = |sandbox: Sandbox| {
        sandbox.ok("init --pull-requests");
        sandbox.read(".github/workflows/crdbook-check.yml")
    };

    assert_has(&checks_of(kubebuilder_project()), &["crdbook validate"]);
    assert_lacks(
        &checks_of(Sandbox::with(&plain_widget())),
        &["crdbook validate"],
    );
}

#[test]
fn the_repository_comes_from_the_remote_without_its_login() {
    for (remote, expected) in [
        ("git@github.com:a/b.git", json!("https://github.com/a/b")),
        (
            "https://me:secret@git.example.com:8443/a/b.git",
            json!("https://git.example.com:8443/a/b"),
        ),
        (
            "ssh://git@git.example.com:2222/a/b",
            json!("https://git.example.com/a/b"),
        ),
        ("work:a/b", json!(null)),
        ("../b", json!(null)),
    ] {
        let sandbox = kubebuilder_project();
        sandbox.git(&format!("remote add origin {remote}"));

        sandbox.ok("init");

        let config = &parse_yaml(&sandbox.read("crdbook.yaml"))[0];
        assert_eq!(config["site"]["repository"], expected, "{remote}");
    }
}

#[test]
fn it_overwrites_nothing() {
    let sandbox = kubebuilder_project();
    sandbox.write("crdbook.yaml", "# mine");
    sandbox.write(".github/workflows/crdbook.yml", "# mine");
    let before = sandbox.files("");

    sandbox
        .ok("init --github-pages")
        .says(&["Kept crdbook.yaml", "Kept .github/workflows/crdbook.yml"]);

    assert!(sandbox.files("") == before);
}

#[test]
fn it_leaves_the_repositorys_own_website_alone() {
    let sandbox = kubebuilder_project();
    sandbox.write("site/content/about.md", "Mine.");
    sandbox.write("api-site/index.html", "Mine too.");

    sandbox.ok("init").says(&["The site goes to api-site-2/"]);
    sandbox.ok("build");

    assert_eq!(sandbox.files("site").len(), 1);
    assert!(sandbox.has("api-site-2/index.html"));
}

#[test]
fn it_keeps_out_of_the_folder_that_mkdocs_empties() {
    let sandbox = kubebuilder_project();
    sandbox.write("mkdocs.yml", "site_name: Mine");

    sandbox.ok("init").says(&["The site goes to api-site/"]);
}

#[test]
fn it_keeps_the_folder_of_an_earlier_build() {
    let sandbox = kubebuilder_project();
    sandbox.ok("build");

    sandbox.ok("init");

    assert_eq!(
        parse_yaml(&sandbox.read("crdbook.yaml"))[0]["site"]["output"],
        "site"
    );
}

#[test]
fn it_warns_of_another_workflow_that_deploys_pages() {
    let sandbox = kubebuilder_project();
    sandbox.write(
        ".github/workflows/test.yml",
        "# Nothing here uses gh-pages.\n",
    );
    sandbox.write(
        ".github/workflows/docs.yml",
        "steps:\n- uses: actions/deploy-pages@v4\n",
    );

    let run = sandbox
        .ok("init --github-pages")
        .says(&["already publishes", ".github/workflows/docs.yml:2"]);

    assert_lacks(&run.stderr, &["test.yml", "workflows/crdbook.yml:"]);
}

#[test]
fn it_finds_a_crd_in_utf_16() {
    let sandbox = Sandbox::new();
    let text = format!("\u{feff}{}", yaml(&plain_widget()));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("crds/widget.yaml", bytes);

    sandbox.ok("init").says(&["Found 1 kind in crds"]);
}

#[test]
fn it_leaves_out_the_crds_that_a_go_project_only_depends_on() {
    let foreign = yaml(&gadget()).replace("example.com", "other.example.org");
    let sandbox = with_go(json!({}), "type WidgetSpec struct {}");
    sandbox.remove("crdbook.yaml");
    sandbox.write("dev-env/gadget.yaml", &foreign);
    sandbox.write(
        "a/all.yaml",
        format!("{}---\n{foreign}", sandbox.read("crds/widget.yaml")),
    );

    sandbox
        .ok("init")
        .says(&["Found 1 kind in crds", "Left out the CRDs in dev-env"]);
}

#[test]
fn the_generated_crds_come_before_a_charts_copy_even_if_that_says_a_little_more() {
    let sandbox = Sandbox::project("init-chart-copy");
    let own = "config/crd/apiextensions.k8s.io/v1";
    sandbox
        .ok("init")
        .says(&[&format!("Found 1 kind in {own}")]);

    let described = sandbox
        .read(&format!("{own}/kiln.yaml"))
        .replace("maxItems: 8", "description: Shelves.")
        .replace("maxLength: 20", "description: A shelf.");
    let stale = described.replace(
        "shelves:",
        "old: {type: string, description: Gone.}\n              shelves:",
    );
    sandbox.write(&format!("{own}/kiln.yaml"), described);
    sandbox.write("charts/pots/crds/kiln.yaml", stale);
    sandbox.remove("crdbook.yaml");
    sandbox
        .ok("init")
        .says(&[&format!("Found 1 kind in {own}")]);
}

fn widget_in_cluster_scope() -> serde_json::Value {
    let mut widget = plain_widget();
    widget["spec"]["scope"] = "Cluster".into();
    widget
}

#[test]
fn it_warns_of_a_source_that_the_build_will_refuse() {
    let sandbox = Sandbox::new();
    sandbox.write("crds/all.yaml", yaml(&widget_in_cluster_scope()));
    sandbox.write("crds/widget.yaml", yaml(&plain_widget()));

    sandbox.ok("init").says(&[
        "warning: Widget (example.com) is defined differently",
        "crds/all.yaml",
        "crds/widget.yaml",
    ]);
}

#[test]
fn the_generated_crds_are_named_before_a_bundle_that_is_needed_too() {
    let mut gizmo = gadget();
    gizmo["metadata"]["name"] = "gizmos.example.com".into();
    gizmo["spec"]["group"] = "example.com".into();
    gizmo["spec"]["names"] = json!({"kind": "Gizmo", "plural": "gizmos"});
    let sandbox = Sandbox::new();
    sandbox.write("bundle/widget.yaml", yaml(&widget_in_cluster_scope()));
    sandbox.write("bundle/gadget.yaml", yaml(&gadget()));
    sandbox.write("config/crd/widget.yaml", yaml(&plain_widget()));
    sandbox.write("config/crd/gizmo.yaml", yaml(&gizmo));

    sandbox.ok("init");

    let config = &parse_yaml(&sandbox.read("crdbook.yaml"))[0];
    assert_eq!(config["sources"], json!(["config/crd", "bundle"]));
}

#[test]
fn the_workflow_publishes_the_main_branch_also_after_a_tag() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.tag("v1");
    sandbox.git("checkout -b add-docs");

    sandbox.ok("init --github-pages");

    let text = sandbox.read(".github/workflows/crdbook.yml");
    let workflow: serde_json::Value = serde_yaml::from_str(&text).unwrap();
    assert_eq!(
        workflow["on"]["push"],
        json!({"branches": ["main"], "tags": ["**"]})
    );
    assert_eq!(
        workflow["jobs"]["after-tag"]["steps"][0]["env"]["BRANCH"],
        "main"
    );
}
