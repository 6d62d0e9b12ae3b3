//! Bad input never ends the server, and never leads it to another file.

use serde_json::json;

use super::manifest;
use crate::support::{Agent, Sandbox, assert_has, plain_widget, web_server_with};

#[test]
fn lines_that_are_no_requests_are_survived_before_and_after_the_greeting() {
    let deep = "[".repeat(100_000);
    let lines: [&[u8]; 9] = [
        b"hello",
        b"\xff\xfe\0",
        b"{",
        b"[]",
        deep.as_bytes(),
        br#"{"jsonrpc": "2.0", "id": 1, "result": {}}"#,
        br#"{"jsonrpc": "2.0", "id": 2, "error": {"code": 1, "message": "no"}}"#,
        br#"{"jsonrpc": "2.0", "id": 3, "method": "nothing"}"#,
        br#"{"jsonrpc": "2.0", "id": 4, "method": "tools/call", "params": {"name": 7}}"#,
    ];
    let sandbox = Sandbox::with(&plain_widget());
    let mut agent = Agent::without_greeting(&sandbox, "");

    for line in lines {
        agent.send_line(line);
    }
    agent.greet();
    for line in lines {
        agent.send_line(line);
    }

    assert_has(
        &agent.ask("find", json!({"query": "size"})),
        &["Widget.spec.size"],
    );
    agent.hang_up().exits(0);
}

#[test]
fn wrong_arguments_get_their_cause() {
    let sandbox = Sandbox::with(&plain_widget());
    let mut agent = Agent::start(&sandbox, "");
    let many_words = String::from_iter((0..40).map(|number| format!("w{number} ")));

    for (tool, call, words) in [
        ("explain", json!({}), "missing field `field`"),
        ("explain", json!({"field": 7}), "field (string)"),
        ("explain", json!({"field": ""}), "no kind"),
        ("explain", json!({"field": "widget", "page": 0}), "nonzero"),
        (
            "explain",
            json!({"field": "x".repeat(100_000)}),
            "limit of 2,000 characters",
        ),
        (
            "example",
            json!({"kind": "widget", "fields": vec!["spec.size"; 201]}),
            "limit of 200 fields",
        ),
        ("find", json!({"query": many_words}), "limit of 32 words"),
        (
            "validate",
            json!({"manifest": {"kind": "Widget"}}),
            "manifest (string)",
        ),
        (
            "validate",
            json!({"path": "crds/widget.yaml"}),
            "no argument named `path`",
        ),
    ] {
        agent.is_refused(tool, call, &[words]);
    }
}

#[test]
fn a_hard_manifest_gets_a_finding() {
    let sandbox = Sandbox::with(&plain_widget());
    let mut agent = Agent::start(&sandbox, "");

    for spec in [
        "[".repeat(50_000),
        "*nowhere".to_owned(),
        "{size: \"\u{1b}[31m\"}".to_owned(),
    ] {
        let answer = agent.ask("validate", json!({"manifest": manifest(&spec)}));
        assert_has(&answer, &["1 error"]);
        assert!(!answer.contains('\u{1b}'), "{answer}");
    }
}

#[test]
fn the_name_of_a_release_cannot_lead_out_of_its_place() {
    let host = web_server_with(|_| ("200 OK", plain_widget().to_string()));
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write(
        "crdbook.yaml",
        format!(
            "sources: crds\nreleases: {{url: 'http://{host}/{{release}}/crds.yaml', names: [v1.0.0]}}"
        ),
    );
    let mut agent = Agent::start(&sandbox, "");
    assert_has(
        &agent.ask("changes", json!({"to": "v1.0.0"})),
        &["No changes"],
    );

    for name in [
        "../private",
        "private/team",
        "/etc",
        "v1?x",
        "v1#",
        "--upload-pack=x",
        "git:HEAD",
        "a%2F..",
        "v*",
        "",
    ] {
        agent.is_refused(
            "changes",
            json!({"to": name}),
            &["is not the name of a release"],
        );
        agent.is_refused(
            "changes",
            json!({"from": name, "to": "v1.0.0"}),
            &["is not the name"],
        );
    }
}

#[test]
fn what_cannot_work_is_refused_at_the_start() {
    let sandbox = Sandbox::with(&plain_widget());

    sandbox.refuses("mcp -f -", &["both the protocol and the CRDs"]);
    sandbox.refuses("mcp --config missing.yaml", &["missing.yaml"]);
    sandbox.refuses(
        "mcp --base-url example.com",
        &["full http or https address"],
    );
}
