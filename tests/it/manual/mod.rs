//! Keeps the README and `docs/` true to the product.

mod config_keys;
mod troubleshooting;
// The tutorial is typed into a POSIX shell.
#[cfg(unix)]
mod tutorial;

use std::collections::BTreeSet;

use regex::Regex;

use crdbook_testing::files_in;
use crdbook_testing::openapi::swagger;

use crate::support::{Sandbox, assert_has, captures, plain_widget, project, read};

/// Returns the path of each file below `docs/`, such as `docs/lint.md`.
fn files_in_docs() -> BTreeSet<String> {
    let names = files_in(&project("docs")).into_keys();
    names.map(|name| format!("docs/{name}")).collect()
}

/// Returns the text of the README and of each page but the sample of generated Markdown.
fn pages() -> Vec<String> {
    let mut pages = vec![read("README.md")];
    for name in files_in_docs() {
        if name.ends_with(".md") && name != "docs/api.md" {
            pages.push(read(&name));
        }
    }
    pages
}

/// Returns the first group of each match on any page.
fn captures_in_pages(pattern: &str) -> Vec<String> {
    pages()
        .iter()
        .flat_map(|page| captures(pattern, page))
        .collect()
}

/// Returns the part of a page from one heading up to another.
#[track_caller]
fn section(file: &str, heading: &str, next_heading: &str) -> String {
    let page = read(file);
    let start = page.find(heading).expect(heading);
    let end = page.find(next_heading).expect(next_heading);
    page[start..end].to_owned()
}

/// Returns the arguments of each command line in the manual, such as `lint --format json`.
fn documented_commands() -> BTreeSet<String> {
    let pattern = r"(?m)(?:^\t?|^\$ |`|run: )crdbook ([a-z-]+(?: [^`|>\n]*)?)(?:$|[`|>])";
    let main_help = Sandbox::new().ok("--help").stdout;

    captures_in_pages(pattern)
        .into_iter()
        .filter(|words| is_command_line(words, &main_help))
        .collect()
}

/// Tells a command line from a sentence that starts with "crdbook".
fn is_command_line(words: &str, main_help: &str) -> bool {
    let reads_as_prose = words.contains([',', ';']) && !words.contains(" --");
    let has_a_flag = words.contains(" -");
    let names_a_command = main_help.contains(&format!("\n  {} ", first_word(words)));

    !reads_as_prose && (has_a_flag || names_a_command)
}

fn first_word(words: &str) -> &str {
    words.split(' ').next().unwrap()
}

#[test]
fn every_command_in_the_manual_has_only_flags_that_exist() {
    let sandbox = Sandbox::new();
    let commands = documented_commands();
    assert!(commands.len() > 30, "only {commands:?} were found");

    for line in commands {
        let help = sandbox.ok(&format!("{} --help", first_word(&line))).stdout;

        for flag in captures(r" (--?[a-z][a-z-]*)", &line) {
            let entry = Regex::new(&format!(r" {flag}[ ,\[\n]")).unwrap();
            assert!(
                entry.is_match(&help),
                "{flag} in `crdbook {line}` is unknown"
            );
        }
    }
}

#[test]
fn every_command_in_the_manual_that_reads_the_sample_crds_works() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("sample-crds", "sample-crds");

    for line in documented_commands() {
        if line.contains("-f sample-crds") {
            sandbox.ok(&line);
        }
    }
}

#[test]
fn every_config_in_the_manual_is_valid() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("api/doc.go", "package api\n");
    sandbox.write("swagger.json", swagger().to_string());
    sandbox.write("schemas/config.json", "{}");
    sandbox.write("schemas/scalers.json", "definitions: {cron: {}, kafka: {}}");
    // The other YAML blocks are steps of a workflow and settings for pre-commit.
    let mut configs = captures_in_pages(r"(?s)```yaml\n(.*?)```");
    configs.retain(|block| !block.starts_with("- uses:") && !block.starts_with("repos:"));
    assert!(configs.len() > 5, "only {configs:?} were found");

    for config in configs {
        sandbox.write("crdbook.yaml", &config);

        // With the flag, a version in the config is not downloaded.
        let run = sandbox.run("explain widget -f crds --kubernetes swagger.json");

        assert_eq!(run.status, Some(0), "{config}\n{}", run.stderr);
    }
}

#[test]
fn every_lint_rule_is_documented_with_its_level() {
    let sandbox = Sandbox::with(&plain_widget());
    let sarif = sandbox.ok("lint --format sarif").json();
    let rules = &sarif["runs"][0]["tool"]["driver"]["rules"];
    let page = read("docs/lint.md");

    for rule in rules.as_array().unwrap() {
        let id = rule["id"].as_str().unwrap();
        let level = rule["defaultConfiguration"]["level"].as_str().unwrap();
        assert_has(&page, &[&format!("| `{id}` | {level} |")]);
    }
}

#[test]
fn the_readme_links_to_every_page_and_to_nothing_missing() {
    let links = captures(r"\]\((docs/[^)#]+)", &read("README.md"));

    assert_eq!(BTreeSet::from_iter(links), files_in_docs());
}

#[test]
fn the_documented_classes_of_change_are_exactly_those_of_the_code() {
    let code = section(
        "crates/analysis/src/diff/class.rs",
        "pub enum Class",
        "impl Class",
    );
    let page = read("docs/diff.md");
    let (_, table) = page.split_once("## Classes of change").unwrap();
    let cells = captures(r"(?m)^\|[^|]+\|([^|]+)\|$", table).concat();

    let in_code = captures(r"(?m)^    (\w+),$", &code);
    let documented = captures(r"`([a-z-]+)`", &cells);

    assert_eq!(
        BTreeSet::from_iter(documented.iter().map(|name| name.replace('-', ""))),
        BTreeSet::from_iter(in_code.iter().map(|name| name.to_lowercase()))
    );
}

#[test]
fn the_manual_installs_this_version_and_the_changelog_opens_with_it() {
    let version = env!("CARGO_PKG_VERSION");

    let pinned =
        captures_in_pages(r"(?:download/|crdbook@|rev: |--tag |\?= |repository )v(\d+\.\d+\.\d+)");

    assert_eq!(
        BTreeSet::from_iter(pinned),
        BTreeSet::from([version.to_owned()])
    );
    assert_eq!(
        captures(r"(?m)^## (\S+)", &read("CHANGELOG.md"))[0],
        version
    );
}
