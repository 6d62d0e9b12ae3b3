//! A version of Kubernetes as a source, from a mirror on loopback.

use serde_json::json;

use crate::support::{Run, Sandbox, label_selector, web_server, widget};

/// Runs crdbook with a mirror, and with all that it may keep in the sandbox's `.home`.
fn run(sandbox: &Sandbox, mirror: &str, arguments: &str) -> Run {
    let mut command = sandbox.command(arguments);
    command
        .env("CRDBOOK_KUBERNETES_MIRROR", mirror)
        .env("HOME", sandbox.path(".home"))
        .env("XDG_CACHE_HOME", sandbox.path(".home/cache"));
    Run::of(&mut command, b"")
}

fn mirror(folder: &str) -> String {
    format!("http://{}/{folder}/", web_server())
}

fn kept_files(sandbox: &Sandbox) -> Vec<String> {
    sandbox.write(".home/marker", "");
    let names = sandbox
        .files(".home")
        .into_keys()
        .filter(|name| name != "marker");
    names.map(|name| format!(".home/{name}")).collect()
}

#[test]
fn a_version_is_downloaded_once_and_again_only_if_the_copy_is_damaged() {
    let sandbox = Sandbox::new();
    let mirror = mirror("mirror");
    let explain = || run(&sandbox, &mirror, "explain pod -f kubernetes:1.34").exits(0);

    explain().prints(&["Containers that run together."]);
    let [copy] = &kept_files(&sandbox)[..] else {
        panic!("one file is kept");
    };

    sandbox.write(
        copy,
        sandbox.read(copy).replace("run together", "were kept"),
    );
    explain().prints(&["Containers that were kept."]);

    sandbox.write(copy, "{");
    explain().prints(&["Containers that run together."]);
}

#[test]
fn a_failed_download_says_why_and_leaves_nothing_behind() {
    let sandbox = Sandbox::new();

    run(&sandbox, &mirror("mirror"), "build kubernetes:1.99")
        .exits(2)
        .says(&["404", "1.99 has been released"]);
    run(&sandbox, &mirror("cut"), "build kubernetes:1.34")
        .exits(2)
        .says(&["cut short", "kubernetes:1.34:"]);
    run(&sandbox, "no address", "build kubernetes:1.34")
        .exits(2)
        .says(&["CRDBOOK_KUBERNETES_MIRROR"]);

    assert_eq!(kept_files(&sandbox), [""; 0]);
}

#[test]
fn only_the_key_causes_a_download_and_its_version_is_that_of_the_links() {
    let sandbox = Sandbox::with(&widget(json!({"selector": label_selector()})));
    let mirror = mirror("mirror");
    let markdown = || run(&sandbox, &mirror, "markdown -o -").exits(0);

    markdown().prints(&["kubernetes-api/latest/"]);
    assert_eq!(kept_files(&sandbox), [""; 0]);

    sandbox.write("crdbook.yaml", "kubernetes: 1.34\n");
    run(&sandbox, &mirror, "diff crds crds").exits(0);
    assert_eq!(kept_files(&sandbox), [""; 0]);
    markdown().prints(&["kubernetes-api/v1.34/"]);

    sandbox.write(
        "crdbook.yaml",
        "kubernetes: 1.34\nlinks: {kubernetes: 1.30}\n",
    );
    markdown().prints(&["kubernetes-api/v1.30/"]);
}
