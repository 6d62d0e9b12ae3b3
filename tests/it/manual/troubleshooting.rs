//! Provokes each message that the page on troubleshooting quotes.

use regex::Regex;
use serde_json::json;

use crate::support::{Sandbox, captures, plain_widget, read, widget, yaml};

#[test]
fn every_quoted_message_is_one_that_crdbook_prints() {
    let printed = [
        about_sources(),
        about_outputs(),
        about_guides(),
        about_checks(),
        about_git(),
    ]
    .concat();

    let quoted = captures(
        r"(?m)^- ``? ?(.+?) ?``?: ",
        &read("docs/troubleshooting.md"),
    );
    assert!(quoted.len() > 15, "only {quoted:?} were found");
    for message in quoted {
        let pattern = Regex::new(&regex::escape(&message).replace('…', ".+")).unwrap();
        assert!(
            pattern.is_match(&printed),
            "{message:?} is not in\n{printed}"
        );
    }
}

/// Returns all that these commands print, in a project with a Widget and these files.
fn output(files: &[(&str, &str)], commands: &[&str]) -> String {
    let sandbox = Sandbox::with(&plain_widget());
    for (name, text) in files {
        sandbox.write(name, text);
    }

    let runs = commands
        .iter()
        .map(|arguments| sandbox.run_without_programs(arguments));
    runs.map(|run| run.stdout + &run.stderr).collect()
}

fn about_sources() -> String {
    let other_copy = yaml(&widget(json!({"other": {"type": "string"}})));
    output(
        &[
            ("bundle/widget.yaml", &other_copy),
            ("api/doc.go", "package api\n"),
            ("chart/Chart.yaml", "name: a\n"),
        ],
        &["build api", "build", "build chart", "build crds --go api"],
    )
}

fn about_outputs() -> String {
    let edited = Sandbox::with(&plain_widget());
    edited.ok("build");
    edited.write("site/index.html", "Mine.");

    let files = [("site/other.html", "Mine."), ("api.md", "Mine.")];
    output(&files, &["build", "markdown"])
        + &output(&[("public/index.html", "Mine.")], &["build -o public"])
        + &output(&[], &["markdown", "markdown --check --title Other"])
        + &edited.run("build").stderr
}

fn about_guides() -> String {
    let with_guide = |text| {
        let files = [
            ("crdbook.yaml", "site: {pages: docs}"),
            ("docs/a.md", text),
            (".private/a.png", ""),
        ];
        output(&files, &["build"])
    };
    with_guide("[b](b.md)") + &with_guide("![a](../.private/a.png)")
}

fn about_checks() -> String {
    let header = "apiVersion: example.com/v1\nkind: Widget\n";
    output(
        &[
            (
                "template.yaml",
                &format!("{header}spec: {{{{ .Values }}}}\n"),
            ),
            ("pod.yaml", "apiVersion: v1\nkind: Pod\n"),
        ],
        &["validate template.yaml", "validate pod.yaml"],
    )
}

fn about_git() -> String {
    let sandbox = Sandbox::with(&widget(json!({"gone": {"type": "integer"}})));
    sandbox.tag("v1.0.0");
    sandbox.crd(&plain_widget());
    sandbox.write("pod.yaml", "apiVersion: v1\nkind: Pod\n");
    sandbox.write(".git/shallow", sandbox.git("rev-parse HEAD"));

    let commands = [
        "build --tags v*",
        "diff --since v1.0.0 --manifests pod.yaml --fail-on breaking",
    ];
    commands
        .map(|arguments| sandbox.run(arguments).stderr)
        .concat()
}
