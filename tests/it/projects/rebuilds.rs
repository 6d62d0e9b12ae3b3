//! A project that has not changed is not built again, and the site still equals a clean build.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{CERTIFICATE, platform, replace_in, widget_with};
use crate::support::{GO_FILE, Run, Sandbox, gadget, go_file, yaml};

const EDITS_PER_SEED: usize = 40;

/// Returns the sample, with a project that has an input of every other sort.
fn rich_platform() -> Sandbox {
    let sandbox = platform();
    sandbox.write(".gitignore", ".cache\nsite\nclean\n");
    // Two samples of one name go by the titles of their folders.
    sandbox.write(
        "samples/nightly/a.yaml",
        "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: other}\n",
    );
    sandbox.write("go.mod", "module example.com/operator\n");
    sandbox.write(
        "theme/templates/footer.html",
        "<footer>{{ footer }}</footer>",
    );
    for edit in FILE_EDITS {
        edit(&sandbox, 0);
    }
    write_config(&sandbox, &BTreeMap::new());
    sandbox.tag("v0.0.1");
    sandbox
}

/// Each writes a file that holds the number, so each call is a change.
const FILE_EDITS: [fn(&Sandbox, usize); 13] = [
    |sandbox, n| {
        sandbox.write(
            "crds/widget.yaml",
            widget_with(&["size", &format!("field{n}")]),
        )
    },
    |sandbox, n| {
        sandbox.write(
            GO_FILE,
            go_file(&format!(
                "type Size{n} string\ntype WidgetSpec struct {{ Size Size{n} 'json:\"size\"' }}"
            )),
        )
    },
    |sandbox, n| {
        sandbox.write("samples/a.yaml", format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: w{n}}}\nspec: {{size: s{n}}}\n"))
    },
    |sandbox, n| sandbox.write("samples/nightly/README.md", format!("# Samples {n}\n")),
    |sandbox, n| {
        sandbox.write(
            "pages/a.md",
            format!("# Guide {n}\n\n![A](a.png) ![B](../b.png)\n\n--8<-- \"snippet.txt\"\n"),
        )
    },
    |sandbox, n| sandbox.write("pages/a.png", format!("image {n}")),
    |sandbox, n| sandbox.write("b.png", format!("image {n}")),
    |sandbox, n| sandbox.write("snippet.txt", format!("Snippet {n}\n")),
    |sandbox, n| sandbox.write("extra.css", format!("p {{ order: {n} }}")),
    |sandbox, n| sandbox.write("theme/templates/header-links.html", format!("<li>{n}</li>")),
    |sandbox, n| sandbox.write("handbook/index.md", format!("# Handbook {n}\n")),
    |sandbox, n| {
        let text = sandbox.read("vendor/queues/v0.4.0/crds.yaml");
        sandbox.write(
            "vendor/queues/v0.3.0/crds.yaml",
            text.replace("partitions", &format!("parts{n}")),
        );
    },
    |sandbox, n| {
        let text = sandbox.read("vendor/certificates/v2.0.0/crds.yaml");
        sandbox.write(
            &format!("vendor/certificates/v1.{}.0/crds.yaml", 3 + n % 3),
            text.replace("keySize", &format!("key{n}")),
        );
    },
];

/// Each setting has these values, of which the first holds at the start.
const SETTINGS: [(&str, [&str; 3]); 7] = [
    ("TITLE", ["Platform", "Other", "Third"]),
    ("FOOTER", ["One", "Two", "Three"]),
    ("KEEP", ["10", "1", "0"]),
    ("PINNED", ["v1.1.0", "v1.0.0", "v2.0.0"]),
    ("HIDE", ["[]", "spec.secretName", "spec.partitions"]),
    ("QUEUES", ["queues", "topics", "brokers"]),
    ("ORDER", ["name", "required", "source"]),
];

fn write_config(sandbox: &Sandbox, choices: &BTreeMap<&str, usize>) {
    let mut config = r#"
title: TITLE
fieldOrder: ORDER
releases: {keep: KEEP}
site: {footer: FOOTER, css: extra.css, theme: theme, pages: handbook, repository: "https://example.com/r"}
projects:
  certificates: {releases: {folders: "vendor/certificates/*"}, pinned: PINNED}
  QUEUES: {releases: {folders: "vendor/queues/*"}, hide: HIDE}
  widgets: {sources: crds, go: {sources: api}, examples: samples, site: {pages: pages}, releases: {tags: "v*"}}
"#
    .to_owned();
    for (key, values) in SETTINGS {
        config = config.replace(key, values[choices.get(key).copied().unwrap_or(0)]);
    }
    sandbox.write("crdbook.yaml", config);
}

/// Stops a build at some moment of its run, or else after it.
fn interrupt_a_build(sandbox: &Sandbox, random: &mut Xoshiro256PlusPlus) {
    let mut build = sandbox
        .command("build")
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    std::thread::sleep(Duration::from_millis(random.random_range(0..600)));
    build.kill().unwrap();
    build.wait().unwrap();
}

#[track_caller]
fn assert_equals_clean_build(sandbox: &Sandbox, story: &[String]) {
    std::fs::remove_dir_all(sandbox.path("clean")).ok();
    sandbox.ok("build -o clean").never_mentions(&["unchanged"]);

    let (site, clean) = (sandbox.files("site"), sandbox.files("clean"));
    let mut paths = site.keys().chain(clean.keys());
    let differing = paths.rfind(|path| site.get(*path) != clean.get(*path));
    assert_eq!(differing, None, "after {story:?}");
}

#[test]
fn after_random_edits_and_interruptions_the_site_equals_a_clean_build() {
    let seeds = std::env::var("CRDBOOK_TEST_SEEDS").map_or(1, |text| text.parse().unwrap());
    for seed in 0..seeds {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let sandbox = rich_platform();
        let mut choices = BTreeMap::new();
        let mut story = Vec::new();
        let mut builds_that_passed_over = 0;

        for number in 1..=EDITS_PER_SEED {
            story.push(edit_at_random(&sandbox, number, &mut choices, &mut random));
            if random.random_ratio(1, 4) {
                interrupt_a_build(&sandbox, &mut random);
                story.push("an interrupted build".to_owned());
                continue;
            }
            builds_that_passed_over +=
                usize::from(sandbox.ok("build").stderr.contains("unchanged"));
            assert_equals_clean_build(&sandbox, &story);
        }
        assert!(builds_that_passed_over > 5, "{builds_that_passed_over}");
    }
}

/// Returns what it did.
fn edit_at_random(
    sandbox: &Sandbox,
    number: usize,
    choices: &mut BTreeMap<&str, usize>,
    random: &mut Xoshiro256PlusPlus,
) -> String {
    match random.random_range(0..10) {
        0..5 => {
            let which = random.random_range(0..FILE_EDITS.len());
            FILE_EDITS[which](sandbox, number);
            format!("file edit {which}")
        }
        5..8 => {
            let (key, values) = SETTINGS[random.random_range(0..SETTINGS.len())];
            choices.insert(key, random.random_range(0..values.len()));
            write_config(sandbox, choices);
            format!("setting {key}")
        }
        8 => {
            sandbox.tag(&format!("v0.{number}.0"));
            "a tag".to_owned()
        }
        _ => {
            let page = format!("site/certificates/{CERTIFICATE}");
            std::fs::remove_file(sandbox.path(&page)).ok();
            "a deleted page".to_owned()
        }
    }
}

#[test]
fn a_change_to_any_one_input_is_noticed() {
    let sandbox = rich_platform();
    sandbox.ok("build");

    for (which, edit) in FILE_EDITS.iter().enumerate() {
        edit(&sandbox, 1);
        let summary = sandbox.ok("build").stderr;
        assert!(!summary.contains("wrote 0 of"), "file edit {which}");
        assert_equals_clean_build(&sandbox, &[format!("file edit {which}")]);
    }
}

#[test]
fn only_the_project_that_has_changed_is_built() {
    let sandbox = rich_platform();
    sandbox.ok("build").never_mentions(&["unchanged"]);
    sandbox.ok("build").says(&["3 unchanged", "wrote 0 of"]);

    FILE_EDITS[11](&sandbox, 1);
    sandbox.ok("build").says(&["2 unchanged"]);
    write_config(&sandbox, &BTreeMap::from([("PINNED", 1)]));
    sandbox.ok("build").says(&["2 unchanged"]);
}

#[test]
fn a_page_that_someone_has_edited_is_not_passed_over() {
    let sandbox = platform();
    sandbox.ok("build");
    let page = format!("site/certificates/{CERTIFICATE}");

    replace_in(&sandbox, &page, "<h1", "<p>My words</p><h1");

    sandbox.refuses("build", &["was edited after crdbook wrote it"]);
}

#[test]
fn a_kind_that_is_left_out_can_still_move_the_sources_among_the_releases() {
    let config = "projects: {a: {sources: apis, excludeKinds: Gadget, releases: {folders: 'v*'}}}";
    let sandbox = Sandbox::with_file("crdbook.yaml", config);
    for (folder, field) in [("apis", "old"), ("v1", "old"), ("v2", "new")] {
        sandbox.write(&format!("{folder}/widget.yaml"), widget_with(&[field]));
        sandbox.write(&format!("{folder}/gadget.yaml"), yaml(&gadget()));
    }
    sandbox.ok("build");

    sandbox.remove("apis/gadget.yaml");
    sandbox.ok("build");

    assert_equals_clean_build(&sandbox, &[]);
}

#[test]
fn a_release_that_was_skipped_for_want_of_a_program_is_tried_again() {
    let sandbox = platform();
    sandbox.write("vendor/queues/v0.1.0/Chart.yaml", "name: queues");
    let build_without_helm = || Run::of(sandbox.command("build").env("PATH", ""), b"").exits(0);
    build_without_helm().says(&["skipped the release v0.1.0", "`helm` is not on the PATH"]);

    build_without_helm().says(&["2 unchanged"]);
}
