//! What holds for every command.

use std::io::PipeWriter;

use serde_json::json;

use crate::support::{COMMANDS, Run, Sandbox, assert_has, plain_widget, root_schema, widget, yaml};

#[test]
fn the_main_help_lists_every_command() {
    Sandbox::new().ok("--help").prints(&COMMANDS);
}

#[test]
fn every_help_has_an_example() {
    let sandbox = Sandbox::new();

    sandbox.ok("--help").prints(&["Example"]);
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

/// Returns a project whose build has something to warn of.
fn with_an_undescribed_kind() -> Sandbox {
    let mut crd = plain_widget();
    root_schema(&mut crd)["description"].take();
    Sandbox::with(&crd)
}

#[test]
fn warnings_and_the_summary_go_to_standard_error() {
    let run = with_an_undescribed_kind().ok("build");

    assert_eq!(run.stdout, "");
    run.says(&[
        "no description for Widget",
        "Built site (1 kind in 1 group, from 1 file)",
    ]);
}

#[test]
fn quiet_drops_warnings_and_the_summary() {
    let run = with_an_undescribed_kind().ok("build --quiet");

    assert_eq!(run.stderr, "");
}

#[test]
fn quiet_keeps_errors() {
    with_an_undescribed_kind().refuses("--quiet build nowhere", &["error"]);
}

fn pipe_without_a_reader() -> PipeWriter {
    let (_reader, writer) = std::io::pipe().unwrap();
    writer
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
        let mut command = sandbox.command(arguments);
        let run = Run::from(command.stdout(pipe_without_a_reader()).output().unwrap());

        assert_eq!(run.status, Some(0), "`{arguments}`: {}", run.stderr);
    }
}

#[test]
fn no_text_of_a_crd_can_steer_a_terminal() {
    let steering = "a\u{1b}[31m\u{7}\u{9b}\u{202e}b";
    let rule = format!("self == '{steering}'");
    let field = json!({
        "type": "string",
        "description": format!("TODO {steering}"),
        "default": steering,
        "pattern": steering,
        "x-kubernetes-validations": [{"rule": rule, "message": steering}],
    });
    let crd = widget(json!({"size": field, steering: {"type": "array"}}));
    let sandbox = Sandbox::with_file("crds/new.json", crd.to_string());
    sandbox.write("old.txt", yaml(&plain_widget()));

    for arguments in [
        "explain widget.spec",
        "explain widget --recursive",
        "example widget --full",
        "markdown -o -",
        "strip",
        "lint",
        "lint --format github",
        "lint --format json",
        "diff old.txt crds",
        "diff old.txt crds --format json",
    ] {
        sandbox
            .run(arguments)
            .prints(&["[31m"])
            .never_mentions(&["\u{1b}", "\u{7}", "\u{9b}", "\u{202e}"]);
    }
}

/// Returns the lines that GitHub Actions would obey, apart from the annotations that `lint` means.
fn log_commands(run: &Run) -> Vec<&str> {
    let lines = run.stdout.lines().chain(run.stderr.lines());
    lines
        .filter(|line| !line.contains(" file=crds/"))
        .filter(|line| line.trim_start().starts_with("::error::") || line.contains("##["))
        .collect()
}

#[test]
fn no_key_or_description_can_start_a_command_in_a_log() {
    let key = "a\n::error::b ##[error]c";
    let field = json!({
        "type": "array",
        "description": "TODO\n\n::error::d",
        "maxlength\n::error::e": 1,
    });
    let crd = widget(json!({key: field}));
    let sandbox = Sandbox::with_file("crds/new.json", format!("{crd:#}"));
    sandbox.write("old.txt", yaml(&plain_widget()));

    for arguments in [
        "build",
        "lint",
        "lint --format github",
        "diff old.txt crds",
        "explain widget.spec",
    ] {
        let run = sandbox.run(arguments);

        assert_has(&run.both_streams(), &["::error::b"]);
        assert_eq!(log_commands(&run), [""; 0], "in `{arguments}`");
    }
}

#[cfg(unix)]
#[test]
fn no_file_name_can_start_a_command_in_a_log() {
    for (fault, text) in [
        ("a warning", yaml(&widget(json!({"a": {"type": "array"}})))),
        ("an error", yaml(&plain_widget()) + "x: [\n"),
    ] {
        let sandbox = Sandbox::with_file("crds/a\n::error::b.yaml", text);

        for arguments in ["build", "lint"] {
            let run = sandbox.run(arguments);

            assert_has(&run.both_streams(), &["::error::b.yaml"]);
            assert_eq!(log_commands(&run), [""; 0], "in {fault} of `{arguments}`");
        }
    }
}
