//! Standard input, whole repositories, git and downloads.
//!
//! Helm and clusters are in the end-to-end suite.

use std::sync::LazyLock;

use serde_json::json;

use crate::support::{Run, Sandbox, assert_lacks, gadget, plain_widget, web_server, widget, yaml};

/// Returns the Markdown for the plain Widget, read from an ordinary file.
fn expected() -> &'static str {
    static MARKDOWN: LazyLock<String> =
        LazyLock::new(|| Sandbox::with(&plain_widget()).ok("markdown -o -").stdout);
    &MARKDOWN
}

#[track_caller]
fn assert_gives_the_widget(sandbox: &Sandbox, source: &str) {
    let markdown = sandbox.ok(&format!("markdown {source} -o -")).stdout;
    assert_eq!(markdown, expected(), "from `{source}`");
}

fn widget_text() -> String {
    yaml(&plain_widget())
}

#[test]
fn a_dash_reads_standard_input() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("markdown - -o -");

    let run = Run::of(&mut command, widget_text().as_bytes());

    assert_eq!(run.exits(0).stdout, expected());
}

#[test]
fn a_folder_without_definitions_is_an_error() {
    Sandbox::new().refuses("build", &["found no CRD in the current folder"]);
}

#[test]
fn a_whole_repository_gives_only_its_definitions() {
    let bundle = format!("kind: Namespace\n---\n{}", widget_text());
    let template = "{{- if .Values.x }}\nkind: Deployment\n  broken: [\n";
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.git("init");
    sandbox.write(".gitignore", "/bin\n");
    sandbox.write("crdbook.yaml", "excludeFiles: testdata");
    sandbox.write("dist/install.yaml", bundle);
    sandbox.write("chart/templates/deployment.yaml", template);
    for skipped_folder in ["bin", ".cache", "testdata"] {
        sandbox.write(&format!("{skipped_folder}/gadget.yaml"), yaml(&gadget()));
    }

    let run = sandbox.ok("build");

    assert_lacks(&run.stderr, &["warning"]);
    run.says(&["1 kind in 1 group, from 2 of 4 files"]);
}

#[test]
fn only_the_order_of_the_sources_decides_between_two_different_definitions() {
    let different = widget(json!({"first": {"type": "integer"}}));
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("bundle/a.yaml", yaml(&different));
    sandbox.tag("v1");

    for command in ["markdown -o -", "lint", "diff --since v1"] {
        let both = "defined differently in";
        sandbox.refuses(command, &[both, "bundle/a.yaml", "crds/widget.yaml"]);
    }
    sandbox
        .ok("markdown bundle crds -o -")
        .prints(&["`first`"])
        .says(&["defined differently"]);
    sandbox
        .ok("markdown crds . -o -")
        .never_mentions(&["`first`"]);

    // The change that removes the stale copy is compared with the one that stays.
    sandbox.remove("bundle/a.yaml");
    sandbox.ok("diff --since v1").prints(&["No changes"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_their_loops_end() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("links/other.txt", "");
    for (target, link) in [
        ("../crds", "links/crds"),
        (".", "links/loop"),
        ("nowhere", "links/dangling.yaml"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.tag("v1");

    assert_gives_the_widget(&sandbox, "links");
    assert_gives_the_widget(&sandbox, "git:v1:links");
}

/// Returns a repository with the plain Widget at v1.0.0, and an edit that is not committed.
fn edited_since_its_tag() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.tag("v1.0.0");
    sandbox.crd(&widget(json!({})));
    sandbox
}

#[test]
fn git_refs_are_read_without_touching_the_work_tree() {
    let sandbox = edited_since_its_tag();
    sandbox.write(".gitignore", ".cache");
    let status = sandbox.git("status --porcelain");

    assert_gives_the_widget(&sandbox, "git:v1.0.0");
    assert_gives_the_widget(&sandbox, "git:v1.0.0:crds");
    assert_gives_the_widget(&sandbox, "git:HEAD:crds/widget.yaml");
    assert_gives_the_widget(&sandbox, "git+.@v1.0.0#crds");
    assert_gives_the_widget(&sandbox, "git+.");

    assert_eq!(sandbox.git("status --porcelain"), status);
}

#[test]
fn an_unknown_git_ref_gets_a_suggestion() {
    edited_since_its_tag().refuses("build git:v1.0.1", &["did you mean `v1.0.0`"]);
}

#[test]
fn a_path_that_a_git_ref_lacks_is_an_error() {
    edited_since_its_tag().refuses("build git:HEAD:nowhere", &["does not exist"]);
}

#[test]
fn no_source_can_pass_an_option_to_git() {
    let sandbox = edited_since_its_tag();

    sandbox.refuses("build git:--output=x", &["is not a git"]);
    sandbox.refuses("build git+--upload-pack=x", &["is not a git"]);
    sandbox.refuses("build git+.@--depth=1", &["is not a git"]);
}

#[test]
fn a_git_ref_and_a_repository_may_hold_an_at_sign() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.tag("operator@1.0.0");
    sandbox.git("clone --bare . @team/operator.git");
    sandbox.git("clone --bare . @team/plain");

    assert_gives_the_widget(&sandbox, "git:operator@1.0.0:crds");
    assert_gives_the_widget(&sandbox, "git+.@operator@1.0.0#crds");
    assert_gives_the_widget(&sandbox, "git+./@team/operator.git@operator@1.0.0#crds");
    assert_gives_the_widget(&sandbox, "git+./@team/plain@operator@1.0.0#crds");
    assert_gives_the_widget(&sandbox, "git+./@team/operator.git#crds");
}

#[test]
fn a_missing_program_is_named() {
    let sandbox = Sandbox::with_file("chart/Chart.yaml", "name: a");

    for (source, program) in [
        ("chart", "helm"),
        ("kustomize:chart", "kustomize"),
        ("cluster:", "kubectl"),
        ("git:HEAD", "git"),
    ] {
        let mut command = sandbox.command(&format!("build {source}"));
        command.env("PATH", sandbox.path("empty"));

        Run::of(&mut command, b"")
            .exits(2)
            .says(&[&format!("`{program}` is not on the PATH"), "install"]);
    }
}

#[test]
fn a_url_is_downloaded() {
    let host = web_server();

    assert_gives_the_widget(&Sandbox::new(), &format!("http://{host}/crds.yaml"));
}

#[test]
fn a_download_follows_a_redirect() {
    let host = web_server();

    assert_gives_the_widget(&Sandbox::new(), &format!("http://{host}/latest"));
}

#[test]
fn a_download_of_a_web_page_is_named() {
    let host = web_server();

    Sandbox::new().refuses(&format!("build http://{host}/page"), &["HTML page"]);
}

#[test]
fn a_download_from_a_silent_server_times_out() {
    let host = web_server();
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("build http://{host}/silent"));
    command.env("CRDBOOK_HTTP_TIMEOUT", "1");

    Run::of(&mut command, b"").exits(2).says(&["timed out"]);
}

/// Returns the address of a new web server with the login in it. Every secret holds "hunter".
fn server_with_login() -> String {
    format!("http://me:hunter%402@{}", web_server())
}

#[test]
fn credentials_reach_the_server_and_no_output() {
    let url = format!("{}/private.yaml?token=hunter3", server_with_login());
    let sandbox = Sandbox::new();

    let build = sandbox.ok(&format!("build {url}"));
    let lint = sandbox.ok(&format!("lint --format json {url}"));

    build.never_mentions(&["hunter"]);
    lint.never_mentions(&["hunter"]);
    for (name, bytes) in sandbox.files("site") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains("hunter"), "{name} holds a secret");
    }
}

#[test]
fn a_failed_download_shows_no_credentials() {
    let url = format!("{}/gone?token=hunter3", server_with_login());

    Sandbox::new()
        .refuses(&format!("build {url}"), &["404"])
        .never_mentions(&["hunter"]);
}

#[test]
fn a_failed_fetch_shows_no_credentials() {
    let url = format!("{}/gone.git", server_with_login());

    Sandbox::new()
        .refuses(&format!("build git+{url}"), &["cannot fetch"])
        .never_mentions(&["hunter"]);
}
