//! Keeps the README and `docs/` true to the product.

use std::collections::BTreeSet;

use regex::Regex;

use crate::support::{Sandbox, assert_has, captures, plain_widget, project, read};

/// All but the sample of generated Markdown.
fn pages() -> Vec<String> {
    let names = project("docs")
        .read_dir()
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    names
        .filter(|name| name.ends_with(".md") && name != "docs/api.md")
        .chain(["README.md".to_owned()])
        .map(|name| read(&name))
        .collect()
}

#[test]
fn every_command_in_the_manual_has_only_flags_that_exist() {
    let sandbox = Sandbox::with_copy("sample-crds");
    std::fs::rename(sandbox.path("crds"), sandbox.path("sample-crds")).unwrap();
    let commands: BTreeSet<_> = pages()
        .iter()
        .flat_map(|page| {
            captures(
                r"(?m)(?:^\t?|`|run: )crdbook ([a-z]+(?: [^`|>\n]*)?)(?:$|[`|>])",
                page,
            )
        })
        .collect();
    let commands: Vec<_> = commands
        .iter()
        .filter(|line| !line.contains([',', ';']) || line.contains(" --"))
        .collect();
    let known = sandbox.ok("--help").stdout;
    let mut checked = 0;
    for line in commands.into_iter().filter(|line| {
        line.contains(" -") || known.contains(&format!("\n  {} ", line.split(' ').next().unwrap()))
    }) {
        let help = sandbox
            .ok(&format!("{} --help", line.split(' ').next().unwrap()))
            .stdout;
        for flag in captures(r" (--?[a-z][a-z-]*)", line) {
            assert!(
                Regex::new(&format!(r" {flag}[ ,\[\n]"))
                    .unwrap()
                    .is_match(&help),
                "`crdbook {line}` has an unknown flag"
            );
        }
        if line.contains("-f sample-crds") {
            sandbox.ok(line);
        }
        checked += 1;
    }
    assert!(checked > 30, "only {checked} commands were found");
}

#[test]
fn the_documented_keys_are_exactly_those_that_the_config_takes() {
    let sandbox = Sandbox::with(&plain_widget());
    let choices = |config: &str| {
        sandbox.write("crdbook.yaml", config);
        captures("the choices here are (.*)", &sandbox.run("lint").stderr)
            .concat()
            .split(", ")
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let with_inner = |key: String| match &choices(&format!("{key}: {{zzz: 1}}"))[..] {
        [none] if none.is_empty() => vec![key],
        inner => inner.iter().map(|inner| format!("{key}.{inner}")).collect(),
    };
    let page = read("docs/configuration.md");
    let documented = captures(
        r"(?m)^\| `([\w.]+)` \|",
        &page[page.find("## Keys").unwrap()..page.find("## Naming").unwrap()],
    );
    assert_eq!(
        choices("zzz: 1")
            .into_iter()
            .flat_map(with_inner)
            .collect::<BTreeSet<_>>(),
        documented.into_iter().collect()
    );
}

#[test]
fn every_config_in_the_manual_is_valid() {
    let sandbox = Sandbox::with(&plain_widget());
    let blocks: Vec<_> = pages()
        .iter()
        .flat_map(|page| captures(r"(?s)```yaml\n(.*?)```", page))
        .collect();
    let configs: Vec<_> = blocks
        .iter()
        .filter(|block| !block.starts_with("name:") && !block.starts_with("repos:"))
        .collect();
    assert!(configs.len() > 5);
    for config in configs {
        sandbox.write("crdbook.yaml", config);
        sandbox.ok("explain widget -f crds");
    }
}

#[test]
fn every_lint_rule_is_documented_with_its_level() {
    let sarif = Sandbox::with(&plain_widget())
        .ok("lint --format sarif")
        .json();
    for rule in sarif["runs"][0]["tool"]["driver"]["rules"]
        .as_array()
        .unwrap()
    {
        let [id, level] = [&rule["id"], &rule["defaultConfiguration"]["level"]]
            .map(|text| text.as_str().unwrap());
        assert_has(&read("docs/lint.md"), &[&format!("| `{id}` | {level} |")]);
    }
}

#[test]
fn the_readme_links_to_every_page_and_to_nothing_missing() {
    let links: BTreeSet<_> = captures(r"\]\((docs/[^)#]+)", &read("README.md"))
        .into_iter()
        .collect();
    let files = project("docs")
        .read_dir()
        .unwrap()
        .map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    assert_eq!(links, files.collect());
}

#[test]
fn imports_go_the_way_that_the_architecture_page_says() {
    let page = read("docs/architecture.md");
    let rows = captures(
        r"(?m)^\| (`[^|]+) \|",
        &page[page.find("## Layers").unwrap()..page.find("## Decisions").unwrap()],
    );
    let order = captures(r"`(\w+)`", &rows.concat());
    let rank = |module: &str| {
        order
            .iter()
            .position(|known| known == module)
            .unwrap_or_else(|| panic!("{module} is in no layer"))
    };
    for (name, bytes) in Sandbox::with_copy("src")
        .files("crds")
        .into_iter()
        .filter(|(name, _)| !["lib.rs", "main.rs"].contains(&name.as_str()))
    {
        let (module, code) = (
            name.split(['/', '.']).next().unwrap(),
            String::from_utf8(bytes).unwrap(),
        );
        let imports = captures(r"crate::(\{[^}]*\}|\w+)", &code)
            .into_iter()
            .flat_map(|found| captures(r"(\w+)", &found));
        for imported in imports.filter(|_| !name.ends_with("tests.rs")) {
            assert!(
                rank(&imported) <= rank(module),
                "src/{name} imports {imported}"
            );
        }
    }
}
