//! What each tool answers.

use serde_json::{Map, json};

use super::manifest;
use crate::support::{
    Agent, Run, Sandbox, assert_has, assert_in_order, assert_lacks, plain_widget, platform, widget,
};

#[test]
fn the_tools_give_what_the_commands_give() {
    let sandbox = Sandbox::with_copy("sample-crds");
    let mut agent = Agent::start(&sandbox, "");
    let printed = |arguments: &str| sandbox.ok(arguments).stdout;

    assert_eq!(
        agent.ask("find", json!({"query": "tls ca"})),
        printed("explain --find tls ca")
    );
    assert_eq!(
        agent.ask("example", json!({"kind": "bp", "fields": ["spec.retries"]})),
        printed("example bp --set spec.retries")
    );
    for (arguments, flags) in [
        (json!({"field": "bp.spec"}), ""),
        (
            json!({"field": "bp.spec", "recursive": true}),
            "--recursive",
        ),
        (
            json!({"field": "bp.spec", "apiVersion": "v1beta1"}),
            "--api-version v1beta1",
        ),
    ] {
        let answer = agent.ask("explain", arguments);
        let (_, explanation) = answer.split_once("\n\n").unwrap();
        assert_eq!(explanation, printed(&format!("explain bp.spec {flags}")));
    }
    agent.hang_up().exits(0);
}

#[test]
fn explain_leads_to_the_field_on_the_site() {
    let sandbox = platform();
    let field = json!({"field": "certificate.spec.keySize"});
    let page = "certificates/certs.example.com/Certificate/v1/index.html";

    let answer =
        Agent::start(&sandbox, "--base-url https://example.com/apis").ask("explain", field.clone());
    let without_address = Agent::start(&sandbox, "").ask("explain", field);

    assert_has(
        &answer,
        &[
            &format!("Documented at https://example.com/apis/{page}#spec.keySize\n"),
            "Project certificates, pinned at v1.1.0\n",
            "at least 1024",
        ],
    );
    assert_has(
        &without_address,
        &[&format!("at {page}#spec.keySize in the site")],
    );
    sandbox.ok("build");
    assert_has(
        &sandbox.read(&format!("site/{page}")),
        &[r#"id="spec.keySize""#],
    );
}

#[test]
fn a_long_answer_is_brief_first_and_then_in_pages() {
    let fields = |number: usize| {
        let description = format!("The first sentence. {}", "More words. ".repeat(30));
        let field = json!({"type": "string", "description": description});
        let all = (0..number).map(|own| (format!("field{own:04}"), field.clone()));
        Sandbox::with(&widget(Map::from_iter(all).into()))
    };

    let brief = Agent::start(&fields(40), "").ask("explain", json!({"field": "widget.spec"}));
    assert_has(
        &brief,
        &[
            "only their first sentence",
            "field0039",
            "The first sentence.",
        ],
    );
    assert_lacks(&brief, &["More words", "[Page"]);

    let sandbox = fields(400);
    let mut agent = Agent::start(&sandbox, "");
    let pages =
        [1, 2, 3].map(|page| agent.ask("explain", json!({"field": "widget.spec", "page": page})));
    assert_has(&pages[0], &["[Page 1 of 3. For the rest", r#""page": 2"#]);
    assert_eq!(pages.concat().matches("\t<string>").count(), 400);
    agent.is_refused(
        "explain",
        json!({"field": "widget.spec", "page": 4}),
        &["only 3 pages"],
    );
}

#[test]
fn validate_gives_the_findings_of_the_command_after_its_verdict() {
    let sandbox = Sandbox::with(&plain_widget());
    let mut agent = Agent::start(&sandbox, "-f crds");
    let text = format!("{}---\n{}", manifest("{size: 1}"), manifest("{sise: 1}"));
    sandbox.write("manifest", &text);

    let answer = agent.ask("validate", json!({"manifest": text}));

    let printed = Run::of(&mut sandbox.command("validate manifest -f crds"), b"")
        .exits(1)
        .stdout;
    assert_has(&printed, &["manifest:9:8", "did you mean `size`?"]);
    assert_eq!(
        answer,
        format!("Checked 2 manifests in 1 file: found 1 error and 0 warnings\n\n{printed}")
    );
}

#[test]
fn validate_passes_nothing_that_it_has_not_checked() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("secret.yaml", manifest("{sise: 1}"));
    let mut agent = Agent::start(&sandbox, "-f crds");

    let foreign = agent.ask(
        "validate",
        json!({"manifest": "apiVersion: apps/v1\nkind: Deployment"}),
    );
    assert_has(
        &foreign,
        &[
            "Nothing was checked",
            "example.com",
            "No schema for apps/v1 Deployment",
        ],
    );
    for text in ["", "# only a comment", "secret.yaml"] {
        agent.is_refused(
            "validate",
            json!({"manifest": text}),
            &["holds no manifest", "reads no file"],
        );
    }
}

#[test]
fn validate_quotes_the_text_and_never_a_file_of_its_name() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("manifest", "private\n".repeat(9));

    let answer = Agent::start(&sandbox, "-f crds")
        .ask("validate", json!({"manifest": manifest("{size: big}")}));

    assert_has(&answer, &["spec: {size: big}"]);
    assert_lacks(&answer, &["private"]);
}

#[test]
fn validate_goes_by_the_pinned_release() {
    let sandbox = platform();
    let call = json!({"manifest": sandbox.read("manifests/shop.yaml")});

    let at_pin = Agent::start(&sandbox, "").ask("validate", call.clone());
    let later =
        Agent::start(&sandbox, "--project certificates --pinned v2.0.0").ask("validate", call);

    assert_has(&at_pin, &["Checked 2 manifests", "0 errors"]);
    assert_has(&later, &["1 error", "`spec.commonName`"]);
}

#[test]
fn changes_starts_at_the_pin_and_finds_the_project_by_the_kind() {
    let sandbox = platform();
    let mut agent = Agent::start(&sandbox, "");
    let printed = sandbox.ok("diff --project certificates --to v2.0.0").stdout;

    for call in [
        json!({"project": "certificates", "to": "v2.0.0"}),
        json!({"project": "certificates", "from": "v1.1.0", "to": "v2.0.0"}),
        json!({"kind": "certificates.certs.example.com", "to": "v2.0.0", "from": null}),
    ] {
        assert_eq!(
            agent.ask("changes", call),
            format!("Changes of certificates from v1.1.0 to v2.0.0\n\n{printed}")
        );
    }
    assert_in_order(
        &printed,
        &["Breaking", "spec.commonName: field removed", "Compatible"],
    );
}

#[test]
fn changes_can_keep_to_one_kind_of_a_repositorys_tags() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "sources: crds\nreleases: {tags: 'api/v*'}");
    sandbox.write("crds/gadget.json", crate::support::gadget().to_string());
    sandbox.tag("api/v1.0.0");
    sandbox.crd(&widget(json!({"weight": {"type": "integer"}})));
    sandbox.remove("crds/gadget.json");
    sandbox.tag("api/v2.0.0");
    let mut agent = Agent::start(&sandbox, "");
    let mut of = |kind: &str| {
        agent.ask(
            "changes",
            json!({"from": "api/v1.0.0", "to": "api/v2.0.0", "kind": kind}),
        )
    };

    assert_has(&of("widget"), &["spec.size: field removed"]);
    assert_lacks(&of("widget"), &["Gadget"]);
    assert_has(&of("gadget"), &["Gadget", "removed"]);
}

#[test]
fn a_wrong_name_gets_the_nearest_right_ones() {
    let sandbox = platform();
    let mut agent = Agent::start(&sandbox, "");

    for (tool, call, meant) in [
        ("explain", json!({"field": "certficate"}), "`Certificate`"),
        (
            "explain",
            json!({"field": "certificate.spec.keySise"}),
            "`keySize`",
        ),
        (
            "explain",
            json!({"field": "certificate.keySize"}),
            "`spec.keySize`",
        ),
        (
            "explain",
            json!({"field": "topic", "apiVersion": "v9"}),
            "it has v1",
        ),
        ("example", json!({"kind": "topik"}), "`Topic`"),
        (
            "example",
            json!({"kind": "topic", "fields": ["spec.partitons"]}),
            "`partitions`",
        ),
        (
            "changes",
            json!({"project": "queue", "to": "v0.4.0"}),
            "`queues`",
        ),
        (
            "changes",
            json!({"project": "queues", "to": "0.3.0"}),
            "`v0.3.0`",
        ),
        (
            "changes",
            json!({"project": "queues", "to": "v0.3.0", "kind": "Topik"}),
            "`Topic`",
        ),
        ("changes", json!({"to": "v0.4.0"}), "certificates, queues"),
        ("explian", json!({}), "`explain`"),
        ("explain", json!({"feild": "topic"}), "`field`"),
    ] {
        agent.is_refused(tool, call, &[meant]);
    }
}

#[test]
fn a_field_of_a_later_release_is_refused_with_the_pin() {
    let sandbox = platform();
    let mut agent = Agent::start(&sandbox, "");
    let text = sandbox
        .read("manifests/shop.yaml")
        .replace("commonName", "algorithm");

    let of_field = agent.is_refused(
        "explain",
        json!({"field": "certificate.spec.algorithm"}),
        &[],
    );
    let of_manifest = agent.ask("validate", json!({"manifest": text}));

    for answer in [of_field, of_manifest] {
        assert_has(&answer, &["Pinned: certificates v1.1.0\n"]);
    }
    agent.is_refused(
        "example",
        json!({"kind": "Order"}),
        &["certificates v1.1.0, queues v0.4.0"],
    );
}

#[test]
fn a_long_list_of_changes_starts_with_whole_kinds_and_leaves_out_no_path() {
    let fields = |prefix: &str| {
        let all = (0..500).map(|own| (format!("{prefix}{own:03}"), json!({"type": "string"})));
        widget(Map::from_iter(all).into()).to_string()
    };
    let sandbox = Sandbox::with_file("crdbook.yaml", "releases: {folders: 'vendor/*'}");
    sandbox.write("vendor/v1/widget.json", fields("old"));
    sandbox.write(
        "vendor/v1/zebra.json",
        crate::support::crd_of("Zebra", json!({"type": "object"})).to_string(),
    );
    sandbox.write("vendor/v2/widget.json", fields("new"));
    let mut agent = Agent::start(&sandbox, "");

    let pages =
        [1, 2, 3].map(|page| agent.ask("changes", json!({"from": "v1", "to": "v2", "page": page})));

    assert_in_order(
        &pages[0],
        &[
            "give `kind`",
            "Widget (500)",
            "WHOLE KINDS",
            "kind removed",
            "FIELDS",
            "spec.old000",
        ],
    );
    assert_has(
        &pages[2],
        &[
            "[Continued under: Compatible (500) > Widget v1 > field added",
            "spec.new499",
            "[Page 3 of 3.]",
        ],
    );
}

#[test]
fn a_manifest_in_one_long_line_is_not_quoted_for_each_finding() {
    let keys = Vec::from_iter((0..300).map(|number| format!("unknown{number}: 1")));
    let text = manifest(&format!("{{{}}}", keys.join(", ")));

    let answer = Agent::start(&Sandbox::with(&plain_widget()), "")
        .ask("validate", json!({"manifest": text}));

    assert_has(
        &answer,
        &["300 errors", "manifest:4:", "see `explain widget.spec`"],
    );
    assert_lacks(&answer, &["unknown0: 1"]);
}
