//! What users stored with any release still opens, and what the newest one offered still works.
//!
//! `tests/released/README.md` says what is frozen there, and how it was made.

use std::collections::BTreeSet;

use scraper::Html;
use serde_json::Value;

use crate::support::{Sandbox, assert_has, captures, read, select, text_of};

const NEWEST: &str = "tests/released/0.2.0";
const RELEASES: [&str; 2] = ["tests/released/1", NEWEST];
const WIDGET_PAGE: &str = "example.com/Widget/v1/index.html";

fn released_project(release: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&format!("{release}/project"), ".");
    // Each config names a theme, but only the newest release's templates are kept.
    std::fs::create_dir_all(sandbox.path("theme/templates")).unwrap();
    sandbox
}

/// Returns the newest released project, with today's site in `new/` beside the released one in `site/`.
fn built_anew(flags: &str) -> Sandbox {
    let sandbox = released_project(NEWEST);
    sandbox.ok(&format!("build --output new {flags}"));
    sandbox
}

/// Returns the files of the released site that have a lasting address. Assets and shards do not.
fn released_addresses(sandbox: &Sandbox) -> Vec<String> {
    let mut paths: Vec<String> = sandbox.files("site").into_keys().collect();
    paths.retain(|path| !path.starts_with("assets/") && !path.contains("search/"));
    assert!(paths.len() > 30, "the released site is not whole");
    paths
}

fn ids_in(html: &str) -> BTreeSet<String> {
    let document = Html::parse_document(html);
    select(document.root_element(), "[id]")
        .iter()
        .map(|element| element.attr("id").unwrap().to_owned())
        .collect()
}

fn words_in(html: &str) -> BTreeSet<String> {
    text_of(html).split(' ').map(str::to_owned).collect()
}

/// Returns the path of every key, such as `/findings/rule`.
fn keys_in(value: &Value, parent: &str) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for item in value.as_array().into_iter().flatten() {
        keys.extend(keys_in(item, parent));
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        let path = format!("{parent}/{key}");
        keys.extend(keys_in(member, &path));
        keys.insert(path);
    }
    keys
}

/// Returns the flags that a help lists, such as `-o` and `--output`, and the values that they take.
fn flags_and_choices(help: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    names.extend(captures(r"(?m)^ +(-\w),", help));
    names.extend(captures(r"(?m)^ +(?:-\w, )?(--[a-z-]+)", help));
    names.extend(captures(r"(?m)^ +- ([a-z-]+):", help));
    for list in captures(r"\[possible\s+values:([^\]]*)", help) {
        names.extend(list.split(',').map(|choice| choice.trim().to_owned()));
    }
    names
}

#[track_caller]
fn assert_all_kept(released: &BTreeSet<String>, current: &BTreeSet<String>, subject: &str) {
    let lost: Vec<&String> = released.difference(current).collect();
    assert!(lost.is_empty(), "{subject} lost {lost:?}");
}

#[test]
fn the_released_config_works_in_every_command() {
    for release in RELEASES {
        let sandbox = released_project(release);

        sandbox.ok("build");
        sandbox.ok("markdown");
        sandbox.ok("lint");
        sandbox.ok("strip");
        sandbox.ok("explain widget.spec");
        sandbox.ok("example widget");
    }
}

#[test]
fn the_released_output_folder_is_still_crdbooks_own() {
    for release in RELEASES {
        let sandbox = released_project(release);
        sandbox.write("site/CNAME", "docs.example.com");
        std::fs::remove_file(sandbox.path("crds/gadgets.yaml")).unwrap();

        sandbox.ok("build");

        assert!(!sandbox.has("site/example.com/Gadget"));
        assert!(sandbox.has("site/CNAME"));
    }
}

#[test]
fn a_released_reference_is_replaced_after_the_crds_change() {
    let sandbox = released_project(NEWEST);
    let crds = sandbox.read("crds/widgets.yaml");
    let reworded = crds.replace("How large", "How big").replace("holds", "has");
    sandbox.write("crds/widgets.yaml", reworded);
    sandbox.remove("crds/gadgets.yaml");

    for (flags, file) in [
        ("", "api.md"),
        ("--flavor portable -o portable.md", "portable.md"),
        ("--flavor asciidoc", "api.adoc"),
        ("--split -o split", "split/example.com/Widget.md"),
    ] {
        sandbox.ok(&format!("markdown {flags}"));

        assert_has(&sandbox.read(file), &["How big"]);
    }
    assert!(!sandbox.has("split/example.com/Gadget.md"));
}

#[test]
fn a_released_bundle_gets_its_checksum_while_the_crds_are_the_same() {
    for command in ["strip -o dist/stripped.yaml", "fill -o dist/filled.yaml"] {
        let sandbox = released_project(NEWEST);
        sandbox.ok(command);

        sandbox.remove("crds/gadgets.yaml");
        sandbox.ok(command);
    }
}

#[test]
fn the_released_templates_work_as_a_theme() {
    let sandbox = built_anew("");

    let released = words_in(&sandbox.read(&format!("site/{WIDGET_PAGE}")));
    let current = words_in(&sandbox.read(&format!("new/{WIDGET_PAGE}")));

    assert_all_kept(&released, &current, WIDGET_PAGE);
}

#[test]
fn every_released_address_exists() {
    let sandbox = built_anew("--theme default");

    for path in released_addresses(&sandbox) {
        assert!(sandbox.has(&format!("new/{path}")), "{path} is gone");
    }
}

#[test]
fn every_released_anchor_of_the_site_exists() {
    let sandbox = built_anew("--theme default");

    for path in released_addresses(&sandbox) {
        if path.ends_with(".html") {
            let released = ids_in(&sandbox.read(&format!("site/{path}")));
            let current = ids_in(&sandbox.read(&format!("new/{path}")));
            assert_all_kept(&released, &current, &path);
        }
    }
}

#[test]
fn every_released_heading_of_the_markdown_exists() {
    let sandbox = released_project(NEWEST);
    let released = captures(r"(?m)^#+ (.*)", &sandbox.read("api.md"));
    sandbox.write(
        "crdbook.yaml",
        sandbox.read("crdbook.yaml").replace("theme: theme", ""),
    );

    let current = captures(r"(?m)^#+ (.*)", &sandbox.ok("markdown -o -").stdout);

    assert!(released.len() > 5);
    assert_all_kept(
        &BTreeSet::from_iter(released),
        &BTreeSet::from_iter(current),
        "api.md",
    );
}

#[test]
fn every_released_flag_and_choice_exists() {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&format!("{NEWEST}/interface/help"), "help");

    for command in sandbox.files("help").keys() {
        let released = flags_and_choices(&sandbox.read(&format!("help/{command}")));
        let current = flags_and_choices(&sandbox.ok(&format!("{command} --help")).stdout);

        assert!(released.contains("--config"));
        assert_all_kept(&released, &current, command);
    }
}

#[test]
fn every_released_json_key_exists() {
    let sandbox = released_project(NEWEST);

    for (file, arguments) in [
        ("lint.json", "lint --format json"),
        ("lint.sarif", "lint --format sarif"),
        ("diff.json", "diff old crds --format json"),
    ] {
        let released = serde_json::from_str(&read(&format!("{NEWEST}/interface/{file}"))).unwrap();
        let current = sandbox.ok(arguments).json();

        assert_all_kept(&keys_in(&released, ""), &keys_in(&current, ""), file);
    }
}

/// The changelog takes this away from pages, and gives the step to upgrade.
fn is_withdrawn(variable: &str, template: &str) -> bool {
    variable == "guides" && template != "llms.txt"
}

/// Each line of `variables.txt` has a template, a file that it writes, and its variables' names.
#[test]
fn every_released_template_variable_exists() {
    for line in read(&format!("{NEWEST}/interface/variables.txt")).lines() {
        let mut words = line.split(' ').map(str::to_owned);
        let template = words.next().unwrap();
        let output = words.next().unwrap();

        let sandbox = released_project(NEWEST);
        sandbox.write(
            &format!("theme/templates/{template}"),
            "{{ __tera_context | safe }}",
        );
        sandbox.ok(if output == "api.md" {
            "markdown"
        } else {
            "build"
        });
        let current = captures(r#""(\w+)":"#, &sandbox.read(&output));

        let promised = words.filter(|name| !is_withdrawn(name, &template));
        assert_all_kept(
            &promised.collect(),
            &BTreeSet::from_iter(current),
            &template,
        );
    }
}
