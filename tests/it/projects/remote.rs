//! Releases from other repositories and from addresses, and the cache that holds them.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use super::{WIDGET, replace_in, widget_with, words_at};
use crate::support::{
    Run, Sandbox, assert_has, assert_lacks, assert_links_resolve, web_server_with,
};

/// Returns another repository, with v1.0.0 and v1.1.0, and a first tag that has no CRD.
fn upstream() -> Sandbox {
    let upstream = Sandbox::with_file("README.md", "");
    upstream.tag("v0.1.0");
    publish(&upstream, "v1.0.0", &["size"]);
    publish(&upstream, "v1.1.0", &["colour"]);
    upstream
}

fn publish(upstream: &Sandbox, tag: &str, fields: &[&str]) {
    upstream.write("crds/widget.yaml", widget_with(fields));
    upstream.tag(tag);
}

fn source_of(upstream: &Sandbox) -> String {
    format!(
        "git+{}#crds",
        url::Url::from_directory_path(upstream.path("")).unwrap()
    )
}

fn platform_of(upstream: &Sandbox) -> Sandbox {
    let source = source_of(upstream);
    let config = format!(
        "projects:\n  widgets:\n    sources: {source}\n    releases: {{tags: 'v*'}}\n    pinned: v1.0.0\n"
    );
    Sandbox::with_file("crdbook.yaml", config)
}

fn take_down(upstream: &Sandbox) {
    upstream.rename(".git", "down");
}

fn root_page(sandbox: &Sandbox) -> String {
    sandbox.read(&format!("site/widgets/{WIDGET}"))
}

#[test]
fn each_tag_is_fetched_once_and_a_new_or_moved_one_is_noticed() {
    let upstream = upstream();
    let sandbox = platform_of(&upstream);

    sandbox.ok("build").says(&[
        "Fetching 3 releases",
        "in the project widgets: skipped the tag v0.1.0",
    ]);
    assert_has(&root_page(&sandbox), &["spec.size", "1 breaking change"]);
    assert_links_resolve(&sandbox);
    sandbox
        .ok("build")
        .says(&["1 unchanged", "skipped the tag v0.1.0"])
        .never_mentions(&["Fetching"]);

    upstream.git("tag --delete v1.0.0");
    publish(&upstream, "v1.0.0", &["moved"]);
    publish(&upstream, "v1.2.0", &["moved"]);
    upstream.git("tag --delete v1.1.0");
    sandbox.ok("build").says(&["Fetching 2 releases"]);
    assert_has(
        &root_page(&sandbox),
        &["spec.moved", "The newest is v1.2.0"],
    );
    assert!(!sandbox.has("site/widgets/releases/v1.1.0"));
}

#[test]
fn a_command_without_history_fetches_only_what_it_needs() {
    let upstream = upstream();
    let sandbox = platform_of(&upstream);

    sandbox
        .ok("explain widget.spec.size")
        .says(&["Fetching 1 release from"]);
    sandbox
        .ok("diff --to v1.1.0")
        .says(&["Fetching 1 release from"])
        .prints(&["spec.size"]);

    replace_in(&sandbox, "crdbook.yaml", "releases: {tags: 'v*'}", "");
    sandbox
        .ok("build")
        .says(&["with 1 release"])
        .never_mentions(&["Fetching"]);
    assert_lacks(&root_page(&sandbox), &["newest"]);
}

#[test]
fn a_host_that_is_down_is_made_up_for_by_the_cache_or_fails_the_build() {
    let upstream = upstream();
    let sandbox = platform_of(&upstream);
    sandbox.refuses(
        "build --offline",
        &["in the project widgets", "not in the cache"],
    );
    sandbox.ok("build");
    let site = sandbox.files("site");
    take_down(&upstream);

    sandbox
        .ok("build -o again")
        .says(&["in the project widgets", "the copy in the cache is used"]);
    sandbox
        .ok("build -o offline --offline")
        .never_mentions(&["cannot"]);
    assert_eq!(sandbox.files("again"), site);
    assert_eq!(sandbox.files("offline"), site);

    std::fs::remove_dir_all(sandbox.path(".cache")).unwrap();
    sandbox.refuses("build", &["in the project widgets: cannot list the tags"]);
    assert_eq!(sandbox.files("site"), site);
}

#[test]
fn a_plain_source_follows_its_branch_and_takes_an_old_copy_only_if_asked() {
    let upstream = upstream();
    let sandbox = Sandbox::new();
    let explain = format!("explain widget.spec -f {}", source_of(&upstream));
    sandbox.ok(&explain).prints(&["colour"]);

    publish(&upstream, "v2.0.0", &["later"]);
    sandbox.ok(&explain).prints(&["later"]);

    take_down(&upstream);
    sandbox.refuses(&explain, &["cannot fetch", "add --offline"]);
    sandbox
        .ok(&format!("{explain} --offline"))
        .prints(&["later"]);
}

#[test]
fn one_project_gets_the_history_channels_and_former_paths_of_another_repository() {
    let upstream = Sandbox::with_file("old/widget.yaml", widget_with(&["size"]));
    upstream.tag("v1.0.0");
    upstream.write("experimental/widget.yaml", widget_with(&["size", "trial"]));
    publish(&upstream, "v1.1.0", &["size"]);
    publish(&upstream, "v1.2.0", &["size", "unreleased"]);
    upstream.git("tag --delete v1.2.0");
    let source = source_of(&upstream);
    let channel = source.replace("#crds", "#experimental");
    let config = format!(
        "sources: {source}\nchannels: {{next: '{channel}'}}\nreleases: {{tags: 'v*', paths: old}}"
    );
    let sandbox = Sandbox::with_file("crdbook.yaml", config);

    sandbox.ok("build").never_mentions(&["warning"]);

    assert_eq!(
        words_at(&sandbox, "site/index.html", ".picker .keeps-field"),
        ["Unreleased", "v1.1.0", "v1.0.0"]
    );
    assert_has(
        &sandbox.read(&format!("site/releases/v1.1.0/{WIDGET}")),
        &["spec.trial"],
    );
}

#[test]
fn runs_at_the_same_time_share_a_cache_and_so_does_the_run_after_a_killed_one() {
    let upstream = upstream();
    let sandbox = platform_of(&upstream);

    let start = |number| {
        sandbox
            .command(&format!("build -o site-{number}"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for run in Vec::from_iter((0..4).map(start)) {
        Run::from(run.wait_with_output().unwrap())
            .exits(0)
            .never_mentions(&["cannot"]);
    }
    for number in 1..4 {
        assert_eq!(
            sandbox.files(&format!("site-{number}")),
            sandbox.files("site-0")
        );
    }

    let shallow = sandbox
        .files(".cache")
        .into_keys()
        .find(|path| path.ends_with("/shallow"));
    sandbox.write(&format!(".cache/{}.lock", shallow.unwrap()), "");
    publish(&upstream, "v1.2.0", &["size"]);
    sandbox.ok("build").says(&["with 3 releases"]);
}

#[test]
fn a_user_without_a_cache_can_build_and_leaves_nothing_behind() {
    let upstream = upstream();
    let sandbox = platform_of(&upstream);
    sandbox.write(".cache", "a file in the place of the folder");
    sandbox.write("tmp/marker", "");

    Run::of(
        sandbox.command("build").env("TMPDIR", sandbox.path("tmp")),
        b"",
    )
    .exits(0);

    assert_eq!(sandbox.path("tmp").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn another_repository_is_only_data() {
    let private = Sandbox::with_file("secret.yaml", widget_with(&["privateField"]));
    let upstream = Sandbox::new();
    let hostile = "<script>alert(1)</script> [x](file:///etc/passwd) [y](../../crdbook.yaml)";
    upstream.write(
        "crds/widget.yaml",
        widget_with(&["size"]).replace("A setting.", &format!("'{hostile}'")),
    );
    upstream.link("crds/file.yaml", private.path("secret.yaml"));
    upstream.link("crds/folder", private.path(""));
    upstream.write("crdbook.yaml", "site: {footer: theirFooter}");
    upstream.tag("v1.0.0");
    upstream.git("tag v2.0.0/<img>\"/v2.0.0");
    let sandbox = platform_of(&upstream);

    sandbox.ok("build").says(&["with 2 releases"]);

    assert_links_resolve(&sandbox);
    for (path, bytes) in sandbox.files("site") {
        let text = String::from_utf8(bytes).unwrap();
        assert_lacks(&text, &["privateField", "theirFooter"]);
        if path.ends_with(".html") {
            // The settings for an MCP client have this placeholder.
            let text = text.replace("\"path/to/crdbook.yaml\"", "");
            assert_lacks(
                &text,
                &["<script>alert", "<img>", "href=\"file:", "crdbook.yaml\""],
            );
        }
    }
}

/// A web server on loopback whose files a test can change. Without any, it answers 503.
#[derive(Clone, Default)]
struct Downloads {
    files: Arc<Mutex<BTreeMap<String, String>>>,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Downloads {
    /// Returns its `host:port`.
    fn start(&self) -> String {
        let own = self.clone();
        web_server_with(move |path| own.answer(path))
    }

    fn answer(&self, path: &str) -> (&'static str, String) {
        self.requests.lock().unwrap().push(path.to_owned());
        let files = self.files.lock().unwrap();
        match files.get(path) {
            Some(text) => ("200 OK", text.clone()),
            None if files.is_empty() => ("503 Service Unavailable", String::new()),
            None => ("404 Not Found", String::new()),
        }
    }

    fn offer(&self, path: &str, fields: &[&str]) {
        self.files
            .lock()
            .unwrap()
            .insert(path.to_owned(), widget_with(fields));
    }

    fn take_requests(&self) -> Vec<String> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

#[test]
fn an_address_gives_each_named_release_once_and_its_login_is_kept_nowhere() {
    let downloads = Downloads::default();
    let host = downloads.start();
    downloads.offer("/v1.0.0/crds-1.0.0.yaml", &["size"]);
    downloads.offer("/v1.1.0/crds-1.1.0.yaml", &["colour"]);
    let url = format!("http://me:hunter2@{host}/{{release}}/crds-{{version}}.yaml?token=s3cret");
    let config = format!(
        "projects:\n  widgets:\n    releases:\n      url: {url}\n      names: [v0.9.0, v1.0.0, v1.1.0]\n"
    );
    let sandbox = Sandbox::with_file("crdbook.yaml", config);
    let secrets = ["hunter2", "s3cret"];

    sandbox
        .ok("build")
        .says(&["skipped the release v0.9.0", "404"])
        .never_mentions(&secrets);
    assert_has(&root_page(&sandbox), &["spec.colour"]);
    downloads.take_requests();
    sandbox.ok("build").says(&["1 unchanged"]);
    assert_eq!(downloads.take_requests(), ["/v0.9.0/crds-0.9.0.yaml"]);
    sandbox.ok("build --offline");
    assert_eq!(downloads.take_requests(), [""; 0]);
    for (path, bytes) in sandbox
        .files("site")
        .into_iter()
        .chain(sandbox.files(".cache"))
    {
        assert_lacks(
            &format!("{path} {}", String::from_utf8_lossy(&bytes)),
            &secrets,
        );
    }

    downloads.files.lock().unwrap().clear();
    sandbox.ok("build").says(&["503", "with 2 releases"]);
    std::fs::remove_dir_all(sandbox.path(".cache")).unwrap();
    sandbox
        .refuses("build", &["in the project widgets", "503"])
        .never_mentions(&secrets);
}

#[test]
fn the_tags_of_a_repository_can_name_the_downloads_and_a_moved_one_is_downloaded_again() {
    let upstream = upstream();
    let downloads = Downloads::default();
    let host = downloads.start();
    downloads.offer("/v1.1.0.yaml", &["published"]);
    let repository = source_of(&upstream).replace("#crds", "");
    let config = format!(
        "releases:\n  url: http://{host}/{{release}}.yaml\n  repository: {repository}\n  tags: v1.1.*"
    );
    let sandbox = Sandbox::with_file("crdbook.yaml", config);
    sandbox.ok("explain widget.spec.published");

    downloads.offer("/v1.1.0.yaml", &["again"]);
    upstream.git("tag --force v1.1.0 v1.0.0");

    sandbox.ok("explain widget.spec.again");
}

#[test]
fn a_download_of_one_project_among_many_is_made_up_for_unless_it_is_gone() {
    let downloads = Downloads::default();
    let host = downloads.start();
    downloads.offer("/crds.yaml", &["size"]);
    let sandbox = Sandbox::with_file(
        "crdbook.yaml",
        format!("projects: {{widgets: {{sources: 'http://{host}/crds.yaml'}}}}"),
    );
    sandbox.ok("build");

    downloads.files.lock().unwrap().clear();
    sandbox
        .ok("build")
        .says(&["503", "the copy in the cache is used"]);

    downloads.offer("/elsewhere.yaml", &[]);
    sandbox.refuses("build", &["404"]);
}

#[test]
fn a_source_that_the_pinned_release_lacks_is_not_dropped_in_silence() {
    let (first, second) = (upstream(), upstream());
    let sources = [source_of(&first), source_of(&second)];
    let sandbox = Sandbox::with_file(
        "crdbook.yaml",
        format!("sources: {sources:?}\npinned: v1.0.0"),
    );

    let run = sandbox.ok("explain widget");

    run.says(&[&format!("{} is not read", sources[1])])
        .never_mentions(&[&format!("{} is not", sources[0])]);
}

#[test]
fn files_that_a_host_refuses_hide_no_others() {
    let host = web_server_with(|path| match path {
        "/v1.0.0.yaml" => ("200 OK", widget_with(&["size"])),
        _ => ("403 Forbidden", String::new()),
    });
    let names = Vec::from_iter((0..30).map(|minor| format!("v1.{minor}.0")));
    let sandbox = Sandbox::with_file(
        "crdbook.yaml",
        format!("releases: {{url: 'http://{host}/{{release}}.yaml', names: {names:?}}}"),
    );

    sandbox
        .ok("build")
        .says(&["skipped the 29 releases", "with 1 release"]);
}

#[test]
fn an_address_without_a_scheme_is_not_quoted() {
    let config = "releases: {url: 'me:hunter2@example.com/{release}', names: v1}";

    Sandbox::with_file("crdbook.yaml", config)
        .refuses("build", &["must start with https://"])
        .never_mentions(&["hunter2"]);
}

#[test]
fn a_finding_names_its_own_repository_though_another_has_the_same_file() {
    let definition = widget_with(&["size"]).replace("description: A setting.", "");
    let both = [(); 2].map(|()| Sandbox::with_file("crds/widget.yaml", &definition));
    let [first, second] = both.each_ref().map(|upstream| {
        upstream.tag("v1.0.0");
        source_of(upstream)
    });
    let sandbox = Sandbox::with_file(
        "crdbook.yaml",
        format!("projects: {{a: {{sources: '{first}'}}, b: {{sources: '{second}'}}}}"),
    );

    sandbox.ok("lint").prints(&[&first, &second]);
}

#[test]
fn the_site_never_calls_a_release_the_newest_unless_it_knows() {
    let upstream = upstream();
    let sandbox = platform_of(&upstream);
    let newest_on_home_page =
        || words_at(&sandbox, "site/index.html", ".project-list td:last-child");
    upstream.rename("crds", "moved");
    upstream.tag("v2.0.0");

    sandbox.ok("build");
    assert_eq!(
        newest_on_home_page(),
        ["Newest v2.0.0 could not be read 1 breaking change up to v1.1.0 in widgets"]
    );
    assert_has(
        &root_page(&sandbox),
        &["v1.1.0 is newer", "The newest, v2.0.0, could not be read."],
    );

    replace_in(&sandbox, "crdbook.yaml", "'v*'", "'release-*'");
    sandbox
        .ok("build")
        .says(&["no git tag matches `release-*`", "such as v2.0.0"]);
    assert_eq!(newest_on_home_page(), [""]);
    assert_lacks(&root_page(&sandbox), &["newest"]);
}

#[test]
fn a_host_that_suddenly_lists_no_tags_leaves_the_cache_as_it_is() {
    let upstream = upstream();
    let sandbox = platform_of(&upstream);
    sandbox.ok("build");

    upstream.git("tag --delete v0.1.0 v1.0.0 v1.1.0");

    sandbox
        .ok("build")
        .says(&["lists no tags", "the copy in the cache is used"]);
    sandbox.ok("build --offline");
}
