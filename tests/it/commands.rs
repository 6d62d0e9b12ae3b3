//! What holds for every command.

use std::process::Stdio;

use serde_json::json;

use crate::support::{
    COMMANDS, Run, Sandbox, assert_has, assert_lacks, plain_widget, root_schema, widget, yaml,
};

#[test]
fn every_help_has_an_example() {
    let sandbox = Sandbox::new();
    sandbox.ok("--help").prints(&COMMANDS).prints(&["Example"]);
    for command in COMMANDS {
        sandbox
            .ok(&format!("{command} --help"))
            .prints(&["Example", &format!("\n  crdbook {command}")]);
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        Sandbox::new()
            .ok(&format!("completions {shell}"))
            .prints(&["kubernetes-types", "fail-on"]);
    }
}

#[test]
fn bad_usage_exits_with_2() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.refuses("biuld", &["build"]);
    sandbox.refuses("strip --fit --keep-depth 1", &["cannot be used"]);
    sandbox.refuses("lint --min-coverage 101", &["0 to 100"]);
    sandbox.refuses("build --base-url example.com", &["base URL"]);
    sandbox.refuses("build crd", &["cannot read crd", "did you mean `crds`"]);
}

#[test]
fn quiet_leaves_only_results_and_errors() {
    let mut crd = plain_widget();
    root_schema(&mut crd)["description"].take();
    let sandbox = Sandbox::with(&crd);
    let loud = sandbox.ok("build").says(&[
        "no description for Widget",
        "Built site (1 kind in 1 group, from 1 file)",
    ]);
    assert_eq!(loud.stdout, "");
    assert_eq!(sandbox.ok("build --quiet").stderr, "");
    sandbox.refuses("--quiet build nowhere", &["error"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::with_copy("sample-crds");
    for arguments in [
        "markdown -o -",
        "explain bp --recursive",
        "lint",
        "strip",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox
            .command(arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn no_text_of_a_crd_can_steer_a_terminal() {
    let evil = "a\u{1b}[31m\u{7}\u{9b}\u{202e}b";
    let rules = json!([{"rule": format!("self == '{evil}'"), "message": evil}]);
    let field = json!({"type": "string", "description": format!("TODO {evil}"), "default": evil, "pattern": evil, "x-kubernetes-validations": rules});
    let sandbox = Sandbox::new();
    sandbox.write(
        "crds/new.json",
        widget(json!({"size": field, evil: {"type": "array"}})).to_string(),
    );
    sandbox.write("old.txt", yaml(&plain_widget()));
    let reports = [
        "lint",
        "lint --format github",
        "lint --format json",
        "diff old.txt crds",
        "diff old.txt crds --format json",
    ];
    for arguments in [
        "explain widget.spec",
        "explain widget --recursive",
        "example widget --full",
        "markdown -o -",
        "strip",
    ]
    .iter()
    .chain(&reports)
    {
        let run = sandbox.run(arguments);
        assert_has(&run.stdout, &["[31m"]);
        assert_lacks(
            &(run.stdout + &run.stderr),
            &["\u{1b}", "\u{7}", "\u{9b}", "\u{202e}"],
        );
    }
}

/// The lines that GitHub Actions would read as commands, apart from the annotations that `lint` means.
fn log_commands(run: &Run) -> Vec<&str> {
    let lines = run
        .stdout
        .lines()
        .chain(run.stderr.lines())
        .filter(|line| !line.contains(" file=crds/"));
    lines
        .filter(|line| line.trim_start().starts_with("::error::") || line.contains("##["))
        .collect()
}

#[test]
fn no_key_or_description_can_start_a_command_in_a_log() {
    let key = "a\n::error::b ##[error]c";
    let field =
        json!({"type": "array", "description": "TODO\n\n::error::d", "maxlength\n::error::e": 1});
    let sandbox = Sandbox::new();
    sandbox.write(
        "crds/new.json",
        format!("{:#}", widget(json!({key: field}))),
    );
    sandbox.write("old.txt", yaml(&plain_widget()));

    for arguments in [
        "build",
        "lint",
        "lint --format github",
        "diff old.txt crds",
        "explain widget.spec",
    ] {
        let run = sandbox.run(arguments);

        assert_has(&format!("{}{}", run.stdout, run.stderr), &["::error::b"]);
        assert_eq!(log_commands(&run), [""; 0], "in `{arguments}`");
    }
}

#[cfg(unix)]
#[test]
fn no_file_name_can_start_a_command_in_a_log() {
    let name = "crds/a\n::error::b.yaml";
    for text in [
        yaml(&widget(json!({"a": {"type": "array"}}))),
        yaml(&plain_widget()) + "x: [\n",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(name, text);

        for arguments in ["build", "lint"] {
            let run = sandbox.run(arguments);

            assert_has(
                &format!("{}{}", run.stdout, run.stderr),
                &["::error::b.yaml"],
            );
            assert_eq!(log_commands(&run), [""; 0], "in `{arguments}`");
        }
    }
}
