//! The output folder: nothing half-written, and nothing of anyone else's lost.

use std::collections::BTreeMap;
use std::fs::File;
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::time::SystemTime;

use serde_json::json;

use crate::support::{PAGE, Sandbox, assert_lacks, gadget, plain_widget, widget, yaml};
#[cfg(unix)]
use crate::support::{Run, crd_of, object};

const RECORD: &str = "site/.crdbook-files.json";

fn built() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.ok("build");
    sandbox
}

fn modification_times(sandbox: &Sandbox) -> BTreeMap<String, SystemTime> {
    let mut times = BTreeMap::new();
    for name in sandbox.files("site").into_keys() {
        let metadata = sandbox.path("site").join(&name).metadata().unwrap();
        times.insert(name, metadata.modified().unwrap());
    }
    times
}

#[test]
fn a_second_build_rewrites_nothing() {
    let sandbox = built();
    let before = modification_times(&sandbox);

    sandbox.ok("build").says(&["wrote 0 of"]);

    assert_eq!(modification_times(&sandbox), before);
}

/// Returns a site that was given two foreign files, and built again with a Gadget for its Widget.
fn rebuilt_without_the_widget() -> Sandbox {
    let sandbox = built();
    sandbox.write("site/CNAME", "docs.example.com");
    sandbox.write("site/example.com/Widget/mine.txt", "mine");
    sandbox.crd(&gadget());
    sandbox.ok("build");
    sandbox
}

#[test]
fn stale_files_go() {
    let sandbox = rebuilt_without_the_widget();

    assert!(!sandbox.has("site/example.com/Widget/v1"));
    assert_lacks(&sandbox.read(RECORD), &["Widget"]);
}

#[test]
fn other_peoples_files_stay() {
    let sandbox = rebuilt_without_the_widget();

    assert!(sandbox.has("site/CNAME"));
    assert!(sandbox.has("site/example.com/Widget/mine.txt"));
}

#[test]
fn a_foreign_file_is_never_overwritten() {
    for (file, obstacle) in [
        ("site/index.html", "site/index.html"),
        ("site/example.com", "site/example.com"),
        ("site/llms.txt/inside", "site/llms.txt"),
    ] {
        let sandbox = Sandbox::with(&plain_widget());
        sandbox.write(file, "mine");

        sandbox.refuses("build", &[obstacle, "did not write it"]);

        let contents: Vec<_> = sandbox.files("site").into_values().collect();
        assert_eq!(contents, [b"mine"], "with {file}");
    }
}

#[test]
fn a_broken_definition_leaves_earlier_output_untouched() {
    let sandbox = built();
    sandbox.ok("markdown");
    sandbox.write("crds/widget.yaml", yaml(&plain_widget()) + "  broken: [\n");
    let before = sandbox.files("");

    sandbox.refuses("build", &["crds/widget.yaml:", "help:"]);
    sandbox.refuses("markdown", &["crds/widget.yaml:"]);

    assert!(sandbox.files("") == before);
}

const BROKEN_TEMPLATE: &str = "{{ no.such.variable }}";

#[test]
fn a_broken_template_leaves_earlier_output_untouched() {
    let sandbox = built();
    sandbox.ok("markdown");
    sandbox.crd(&widget(json!({})));
    sandbox.write("theme/templates/kind.html", BROKEN_TEMPLATE);
    let before = sandbox.files("");

    sandbox.refuses("build --theme theme", &["kind.html"]);

    assert!(sandbox.files("") == before);
}

#[test]
fn a_failed_first_build_leaves_no_folder() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("theme/templates/kind.html", BROKEN_TEMPLATE);

    sandbox.refuses("build --theme theme -o new/site", &["kind.html"]);

    assert!(!sandbox.has("new"));
}

#[test]
fn the_next_build_repairs_an_interrupted_one() {
    let sandbox = built();
    let whole = sandbox.files("site");
    sandbox.write("site/.crdbook-staging/files/left/over.html", "half");
    sandbox.write(PAGE, "of an earlier build");
    sandbox.remove("site/index.html");

    sandbox.ok("build");

    assert!(sandbox.files("site") == whole);
}

#[test]
fn two_builds_cannot_write_to_one_folder_at_once() {
    let sandbox = built();
    sandbox.write("site/.crdbook-staging/lock", "");
    let lock = File::open(sandbox.path("site/.crdbook-staging/lock")).unwrap();
    lock.lock().unwrap();

    sandbox.refuses("build", &["another crdbook"]);
}

#[test]
fn a_record_of_format_1_is_honoured() {
    let record = json!({
        "format": 1,
        "site": ["index.html", "old/page.html"],
        "markdown": ["README.md"],
    });
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(RECORD, record.to_string());
    for name in ["site/index.html", "site/old/page.html", "site/README.md"] {
        sandbox.write(name, "old");
    }

    sandbox.ok("build");

    assert_ne!(sandbox.read("site/index.html"), "old");
    assert!(!sandbox.has("site/old"));
    assert!(sandbox.has("site/README.md"));
}

#[test]
fn a_record_cannot_reach_outside_its_folder() {
    let sandbox = built();
    sandbox.write(RECORD, r#"{"format": 1, "site": ["../crds/widget.yaml"]}"#);

    sandbox.refuses("build", &["outside the folder"]);

    assert!(sandbox.has("crds/widget.yaml"));
}

#[test]
fn a_record_of_a_newer_format_is_refused() {
    let sandbox = built();
    sandbox.write(RECORD, r#"{"format": 2}"#);

    sandbox.refuses("build", &["newer crdbook"]);

    assert!(sandbox.has("crds/widget.yaml"));
}

#[cfg(unix)]
#[test]
fn a_link_in_the_output_is_not_followed() {
    let sandbox = built();
    sandbox.rename("site/example.com", ".elsewhere");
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
    let long_field = json!({"type": "string", "description": "word ".repeat(40_000)});
    sandbox.crd(&widget(json!({"size": long_field})));
    let before = sandbox.files("");

    for command in ["build", "markdown"] {
        // A limit on the size of files fails a write just as a full disk does.
        let mut limited = sandbox.limited_command("trap '' XFSZ; ulimit -f 100", command);
        Run::of(&mut limited, b"").exits(2).says(&["cannot write"]);

        assert!(sandbox.files("") == before, "`{command}` changed a file");
    }
}

#[test]
fn the_names_in_a_definition_cannot_leave_the_folder() {
    for pointer in ["/spec/group", "/spec/names/kind", "/spec/versions/0/name"] {
        for name in ["../up", "/root", "a\\b", "..", ""] {
            let case = format!("with {name:?} at {pointer}");
            let mut crd = plain_widget();
            *crd.pointer_mut(pointer).unwrap() = json!(name);
            let sandbox = Sandbox::with(&crd);

            let run = sandbox.run("build");

            assert_eq!(run.status, Some(2), "{case}");
            assert_eq!(sandbox.files("").len(), 1, "{case}");
            run.says(&["crds/widget.yaml:", "not a valid"]);
        }
    }
}

#[test]
fn the_name_of_a_release_cannot_leave_the_folder() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox.refuses("build --release ../up=crds", &["not a valid release name"]);
}

/// Returns a site that was built into `docs/`, where its copy of a photo falls on the original.
fn built_around_its_own_pages() -> Sandbox {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("docs/guides/photo.png", "pixels");
    sandbox.write("docs/guides/page.md", "Words.");
    sandbox.write("crdbook.yaml", "site: {pages: docs/guides, output: docs}");
    sandbox.ok("build");
    sandbox
}

#[test]
fn a_foreign_file_with_the_right_content_is_not_written_again() {
    built_around_its_own_pages()
        .ok("build")
        .says(&["wrote 0 of"]);
}

#[test]
fn a_foreign_file_with_the_right_content_stays_foreign() {
    let sandbox = built_around_its_own_pages();
    sandbox.ok("build");

    sandbox.write("crdbook.yaml", "site: {output: docs}");
    sandbox.ok("build");

    assert!(sandbox.has("docs/guides/photo.png"));
    assert!(!sandbox.has("docs/guides/page.html"));
}

#[test]
fn definitions_inside_an_output_folder_are_still_found() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("api/crds/gadget.yaml", yaml(&gadget()));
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
}

#[test]
fn markdown_writes_api_md_into_a_folder() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox.ok("markdown -o docs/");

    assert!(sandbox.has("docs/api.md"));
}

#[test]
fn a_copy_of_a_site_without_its_record_becomes_crdbooks_own() {
    let sandbox = built();
    sandbox.remove(RECORD);
    sandbox.ok("build -o site");

    sandbox.crd(&gadget());
    sandbox.ok("build -o site");

    assert!(sandbox.has("site/example.com/Gadget"));
    assert!(!sandbox.has("site/example.com/Widget"));
}

#[test]
fn the_default_folder_is_refused_if_it_holds_another_website() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("site/content/about.md", "Mine.");

    sandbox.refuses("build", &["site holds files that crdbook did not write"]);
    assert_eq!(sandbox.files("site").len(), 1);

    sandbox.ok("build -o site");
    sandbox.ok("build");
    assert_eq!(sandbox.read("site/content/about.md"), "Mine.");
}

#[test]
fn a_file_that_happens_to_equal_one_of_ours_is_never_removed() {
    let example = "example.com/Widget/v1/example.yaml";
    let sandbox = built();
    sandbox.write(
        &format!("public/{example}"),
        sandbox.read(&format!("site/{example}")),
    );
    sandbox.ok("build -o public");
    sandbox.ok("build -o public");

    sandbox.crd(&gadget());
    sandbox.ok("build -o public");

    assert!(sandbox.has(&format!("public/{example}")));
    assert!(!sandbox.has("public/example.com/Widget/v1/index.html"));
}

#[test]
fn a_file_of_the_site_that_someone_edited_is_neither_replaced_nor_removed() {
    let sandbox = built();
    sandbox.write(PAGE, "My own page.");

    sandbox.refuses("build", &[PAGE, "was edited after crdbook wrote it"]);
    sandbox.crd(&gadget());
    sandbox.ok("build").says(&[PAGE, "is stale, but stays"]);

    assert_eq!(sandbox.read(PAGE), "My own page.");
    assert_lacks(&sandbox.read(RECORD), &["Widget"]);
}

#[test]
fn a_site_that_git_checked_out_on_windows_is_still_ours() {
    let sandbox = built();
    sandbox.write(PAGE, sandbox.read(PAGE).replace('\n', "\r\n"));

    sandbox.ok("build").says(&["wrote 1 of"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_part_of_a_new_file() {
    for command in ["init", "theme style.css", "man pages"] {
        let sandbox = Sandbox::with(&plain_widget());
        let before = sandbox.files("");

        let mut limited = sandbox.limited_command("trap '' XFSZ; ulimit -f 1", command);
        Run::of(&mut limited, b"").exits(2).says(&["cannot write"]);

        assert!(sandbox.files("") == before, "`{command}` left a file");
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_subfolder_fails_the_build_and_changes_nothing() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crds/gadget.yaml", yaml(&gadget()));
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
