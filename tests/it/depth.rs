//! No input is deep enough to overflow the stack. `tests/conformance` has the exact limits of rules.

use serde_json::{Value, json};

use crate::support::{Sandbox, Server, assert_has, plain_widget, spec_schema, widget};

const TOO_DEEP: &str = "is deeper than the server's limit of 250 levels";
const PAGE: &str = "/example.com/Widget/v1/";

/// Returns a Widget whose required string `spec.v` has these rules.
fn with_rules(rules: Value) -> Value {
    let mut crd = widget(json!({"v": {"type": "string", "x-kubernetes-validations": rules}}));
    spec_schema(&mut crd)["required"] = json!(["v"]);
    crd
}

fn long_sum() -> String {
    "1 + ".repeat(20_000) + "1 > 0"
}

/// Each is as deep as the server's limit on the length allows.
fn deep_expressions() -> Vec<String> {
    let chain = |link: &str| format!("self{}", link.repeat(99_000 / link.len()));
    let nest = |open: &str, close: &str| {
        let levels = 99_000 / (open.len() + close.len());
        format!("{}self{}", open.repeat(levels), close.repeat(levels))
    };

    let chains = [
        "+1",
        "*1",
        "==1",
        ".a",
        ".?a",
        "[0]",
        ".f()",
        ".map(a,a)",
        "?1:1",
    ];
    let mut expressions = Vec::from(chains.map(chain));
    expressions.extend([
        long_sum(),
        nest("(", ")"),
        nest("[", "]"),
        nest("{1:", "}"),
        nest("f(", ")"),
        nest("-(", ")"),
        nest("a&&(", ")"),
        nest("!-", ""),
        nest("(", ""),
        // No chain is too long here, and no nesting too deep, but together they are.
        "(".repeat(200) + "1" + &("+1".repeat(200) + ")").repeat(200),
    ]);
    expressions
}

fn assert_every_command_works(sandbox: &Sandbox) {
    sandbox.write("old.txt", with_rules(json!([])).to_string());
    sandbox.write("sample.txt", sandbox.ok("example widget").stdout);

    sandbox.ok("build");
    sandbox.ok("markdown");
    sandbox.ok("explain widget.spec.v");
    sandbox.ok("diff old.txt crds");
    sandbox.run("validate sample.txt").says(&["Checked 1 "]);
}

#[test]
fn lint_refuses_every_shape_of_deep_rule_and_the_other_commands_work() {
    let expressions = deep_expressions();
    let rules = expressions
        .iter()
        .map(|expression| json!({"rule": expression, "messageExpression": expression}));
    let sandbox = Sandbox::with(&with_rules(rules.collect()));

    let report = sandbox.run("lint --format json").exits(1).stdout;

    assert_eq!(report.matches(TOO_DEEP).count(), 2 * expressions.len());
    assert_every_command_works(&sandbox);
}

#[test]
fn the_largest_rules_that_the_server_takes_work_in_every_command() {
    let sandbox = Sandbox::with(&with_rules(json!([
        {"rule": "true&&".repeat(16_000) + "true"},
        {"rule": "false||".repeat(14_000) + "true"},
        {"rule": "!".repeat(99_000) + "true"},
        {"rule": "1+".repeat(249) + "1>0"},
        {"rule": "!(true&&!(false||".repeat(124) + "true" + &"))".repeat(124)},
    ])));

    sandbox
        .run("lint --format json")
        .prints(&["findings"])
        .never_mentions(&["invalid-rule"]);
    assert_every_command_works(&sandbox);
    sandbox.ok("validate sample.txt").says(&["0 warnings"]);
}

#[test]
fn a_deep_rule_does_not_end_the_preview() {
    let sandbox = Sandbox::with(&plain_widget());
    let server = Server::start(&sandbox, "--port 0");

    sandbox.crd(&with_rules(
        json!([{"rule": long_sum(), "message": "A long sum."}]),
    ));

    server.comes_to_say(PAGE, "A long sum.");
    assert_has(&server.get(PAGE), &["200 OK"]);
}
