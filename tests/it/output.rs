//! The output folder: nothing half-written, and nothing of anyone else's lost.

use serde_json::json;

use crate::support::{PAGE, Run, Sandbox, crd_of, object, plain_widget, widget, yaml};

const RECORD: &str = "site/.crdbook-files.json";

fn built() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("build");
    sandbox
}

#[test]
fn a_second_build_rewrites_nothing() {
    let sandbox = built();
    let stamps = || {
        sandbox
            .files("site")
            .keys()
            .map(|name| {
                sandbox
                    .path("site")
                    .join(name)
                    .metadata()
                    .unwrap()
                    .modified()
                    .unwrap()
            })
            .collect::<Vec<_>>()
    };
    let before = stamps();
    sandbox.ok("build").says(&["wrote 0 of"]);
    assert_eq!(stamps(), before);
}

#[test]
fn stale_files_go_and_other_peoples_stay() {
    let sandbox = built();
    sandbox.write("site/CNAME", "docs.example.com");
    sandbox.write("site/example.com/Widget/mine.txt", "mine");
    sandbox.crd(&crd_of("Gadget", object(json!({}))));
    sandbox.ok("build");
    assert!(!sandbox.has("site/example.com/Widget/v1") && !sandbox.read(RECORD).contains("Widget"));
    assert!(sandbox.has("site/CNAME") && sandbox.has("site/example.com/Widget/mine.txt"));
}

#[test]
fn a_foreign_file_is_never_overwritten() {
    for name in [
        "site/index.html",
        "site/example.com",
        "site/llms.txt/inside",
    ] {
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.write(name, "mine");
        sandbox.refuses(
            "build",
            &[name.trim_end_matches("/inside"), "did not write it"],
        );
        assert_eq!(
            sandbox.files("site").into_values().collect::<Vec<_>>(),
            [b"mine"]
        );
    }
}

#[test]
fn bad_input_leaves_earlier_output_untouched() {
    let sandbox = built();
    sandbox.ok("markdown");
    let before = (sandbox.files("site"), sandbox.read("api.md"));
    sandbox.write("crds/widget.yaml", yaml(&plain_widget()) + "  broken: [\n");
    sandbox.refuses("build", &["crds/widget.yaml:", "help:"]);
    sandbox.refuses("markdown", &["crds/widget.yaml:"]);
    sandbox.crd(&widget(json!({})));
    sandbox.write("theme/templates/kind.html", "{{ no.such.variable }}");
    sandbox.refuses("build --theme theme", &["kind.html"]);
    sandbox.refuses("build --theme theme -o new/site", &["kind.html"]);
    assert!(before == (sandbox.files("site"), sandbox.read("api.md")) && !sandbox.has("new"));
}

#[test]
fn the_next_build_repairs_an_interrupted_one() {
    let sandbox = built();
    let whole = sandbox.files("site");
    sandbox.write("site/.crdbook-staging/files/left/over.html", "half");
    sandbox.write(PAGE, "of an earlier build");
    std::fs::remove_file(sandbox.path("site/index.html")).unwrap();
    sandbox.ok("build");
    assert!(sandbox.files("site") == whole);
}

#[test]
fn two_builds_cannot_write_to_one_folder_at_once() {
    let sandbox = built();
    sandbox.write("site/.crdbook-staging/lock", "");
    let lock = std::fs::File::open(sandbox.path("site/.crdbook-staging/lock")).unwrap();
    lock.lock().unwrap();
    sandbox.refuses("build", &["another crdbook"]);
}

#[test]
fn a_record_of_format_1_is_honoured() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        RECORD,
        r#"{"format": 1, "site": ["index.html", "old/page.html"], "markdown": ["README.md"]}"#,
    );
    ["site/index.html", "site/old/page.html", "site/README.md"]
        .iter()
        .for_each(|name| sandbox.write(name, "old"));
    sandbox.ok("build");
    assert!(
        sandbox.read("site/index.html") != "old"
            && !sandbox.has("site/old")
            && sandbox.has("site/README.md")
    );
}

#[test]
fn a_record_cannot_reach_outside_its_folder() {
    let sandbox = built();
    sandbox.write(RECORD, r#"{"format": 1, "site": ["../crds/widget.yaml"]}"#);
    sandbox.refuses("build", &["outside the folder"]);
    sandbox.write(RECORD, r#"{"format": 2}"#);
    sandbox.refuses("build", &["newer crdbook"]);
    assert!(sandbox.has("crds/widget.yaml"));
}

#[cfg(unix)]
#[test]
fn a_link_in_the_output_is_not_followed() {
    let sandbox = built();
    std::fs::rename(sandbox.path("site/example.com"), sandbox.path(".elsewhere")).unwrap();
    std::os::unix::fs::symlink("../.elsewhere", sandbox.path("site/example.com")).unwrap();
    let before = sandbox.files(".elsewhere");
    sandbox.crd(&widget(json!({})));
    sandbox.refuses("build", &["site/example.com is in the way"]);
    assert!(sandbox.files(".elsewhere") == before);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_no_part_of_a_file() {
    let sandbox = built();
    sandbox.ok("markdown");
    sandbox.crd(&widget(
        json!({"size": {"type": "string", "description": "word ".repeat(40_000)}}),
    ));
    let before = sandbox.files("");
    for command in ["build", "markdown"] {
        // A limit on the size of files fails a write just as a full disk does.
        let mut limited = sandbox.program("sh");
        limited.args([
            "-c",
            "trap '' XFSZ; ulimit -f 100; exec \"$0\" \"$1\"",
            env!("CARGO_BIN_EXE_crdbook"),
            command,
        ]);
        Run::of(&mut limited, b"").exits(2).says(&["cannot write"]);
    }
    assert!(sandbox.files("") == before);
}

#[test]
fn names_cannot_leave_the_folder() {
    for pointer in ["/spec/group", "/spec/names/kind", "/spec/versions/0/name"] {
        for name in ["../up", "/root", "a\\b", "..", ""] {
            let mut crd = plain_widget();
            *crd.pointer_mut(pointer).unwrap() = json!(name);
            let sandbox = Sandbox::with(&crd);
            sandbox.refuses("build", &["crds/widget.yaml:", "not a valid"]);
            assert_eq!(sandbox.files("").len(), 1);
        }
    }
    Sandbox::with(&plain_widget())
        .refuses("build --release ../up=crds", &["not a valid release name"]);
}

#[test]
fn a_foreign_file_with_the_right_content_stays_foreign() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("docs/guides/photo.png", "pixels");
    sandbox.write("docs/guides/page.md", "Words.");
    sandbox.write("crdbook.yaml", "site: {pages: docs/guides, output: docs}");
    sandbox.ok("build");
    sandbox.ok("build").says(&["wrote 0 of"]);
    sandbox.write("crdbook.yaml", "site: {output: docs}");
    sandbox.ok("build");
    assert!(sandbox.has("docs/guides/photo.png") && !sandbox.has("docs/guides/page.html"));
}

#[test]
fn definitions_inside_an_output_folder_are_still_found() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "api/crds/gadget.yaml",
        yaml(&crd_of("Gadget", object(json!({})))),
    );
    sandbox.ok("markdown --split");
    sandbox.ok("build");
    sandbox
        .ok("markdown --split")
        .says(&["2 kinds in 1 group, from 2 files"]);
}

#[test]
fn markdown_never_replaces_a_manifest() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.refuses("markdown -o crds/widget.yaml", &["is a manifest"]);
    sandbox.ok("markdown -o docs/");
    assert!(sandbox.has("docs/api.md"));
}

#[test]
fn a_copy_of_a_site_without_its_record_becomes_crdbooks_own() {
    let sandbox = built();
    std::fs::remove_file(sandbox.path(RECORD)).unwrap();
    sandbox.ok("build -o site");

    sandbox.crd(&crd_of("Gadget", object(json!({}))));
    sandbox.ok("build -o site");

    assert!(sandbox.has("site/example.com/Gadget"));
    assert!(!sandbox.has("site/example.com/Widget"));
}

#[test]
fn the_default_folder_gets_a_warning_if_it_holds_another_website() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("site/content/about.md", "Mine.");

    sandbox
        .ok("build")
        .says(&["site holds files that crdbook did not write"]);
}

#[cfg(unix)]
#[test]
fn a_read_only_subfolder_fails_the_build_and_changes_nothing() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crds/gadget.yaml",
        yaml(&crd_of("Gadget", object(json!({})))),
    );
    Run::of(&mut sandbox.unprivileged_command("build"), b"").exits(0);
    let before = sandbox.files("site");

    // The next build replaces, adds and removes files.
    sandbox.crd(&widget(json!({"other": {"type": "string"}})));
    sandbox.write(
        "crds/gadget.yaml",
        yaml(&crd_of("Anvil", object(json!({})))),
    );
    for folder in [
        "site/example.com/Gadget/v1",
        "site/example.com/Widget/v1",
        "site/schemas/example.com",
    ] {
        std::fs::set_permissions(sandbox.path(folder), PermissionsExt::from_mode(0o555)).unwrap();
        let run = Run::of(&mut sandbox.unprivileged_command("build"), b"");
        std::fs::set_permissions(sandbox.path(folder), PermissionsExt::from_mode(0o755)).unwrap();

        run.exits(2).says(&[folder, "Permission denied"]);
        assert!(
            sandbox.files("site") == before,
            "a build that failed at {folder} changed the site"
        );
    }
}
