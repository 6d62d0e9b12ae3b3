//! The server follows changes to its sources and its config.

use serde_json::json;

use crate::support::{
    Agent, Sandbox, assert_has, assert_lacks, gadget, plain_widget, platform, widget,
};

fn kinds(agent: &mut Agent) -> String {
    agent.ask("find", json!({"query": ""}))
}

#[test]
fn the_next_answer_knows_of_a_saved_a_new_and_a_removed_file() {
    let sandbox = Sandbox::with(&plain_widget());
    let mut agent = Agent::start(&sandbox, "-f crds");
    agent.ask("explain", json!({"field": "widget.spec.size"}));

    sandbox.crd(&widget(json!({"weight": {"type": "integer"}})));
    agent.ask("explain", json!({"field": "widget.spec.weight"}));

    sandbox.write("crds/more/gadget.json", gadget().to_string());
    assert_has(&kinds(&mut agent), &["Gadget", "Widget"]);

    sandbox.remove("crds/widget.yaml");
    assert_lacks(&kinds(&mut agent), &["Widget"]);
}

#[test]
fn the_next_answer_knows_of_a_new_pin_and_of_a_project_that_is_gone() {
    let sandbox = platform();
    let config = sandbox.read("crdbook.yaml");
    let field = json!({"field": "certificate.spec.commonName"});
    let mut agent = Agent::start(&sandbox, "");
    agent.ask("explain", field.clone());

    sandbox.write(
        "crdbook.yaml",
        config.replace("pinned: v1.1.0", "pinned: v2.0.0"),
    );
    agent.is_refused("explain", field, &["has no field"]);

    sandbox.write("crdbook.yaml", config.split("  queues:").next().unwrap());
    assert_lacks(&kinds(&mut agent), &["Topic"]);
}

#[test]
fn a_new_release_takes_over_where_none_is_pinned() {
    let sandbox = Sandbox::with_file("crdbook.yaml", "releases: {folders: 'vendor/*'}");
    sandbox.write("vendor/v1.0.0/crd.json", plain_widget().to_string());
    let mut agent = Agent::start(&sandbox, "");
    assert_has(&kinds(&mut agent), &["Widget"]);

    sandbox.write("vendor/v1.1.0/crd.json", gadget().to_string());

    assert_has(&kinds(&mut agent), &["Gadget"]);
}

#[test]
fn a_broken_save_leaves_the_last_good_answers_under_a_warning() {
    let sandbox = platform();
    let mut agent = Agent::start(&sandbox, "");
    let before = kinds(&mut agent);

    for file in ["apis/apps.yaml", "crdbook.yaml"] {
        let whole = sandbox.read(file);
        sandbox.write(file, format!("{whole}\n  : ["));
        let answer = kinds(&mut agent);
        let (warning, rest) = answer.split_once("\n\n").unwrap();
        assert_has(warning, &["# Warning: ", file]);
        assert_eq!(rest, before);

        sandbox.write(file, whole);
        assert_eq!(kinds(&mut agent), before);
    }
    agent.hang_up().exits(0).says(&["apps.yaml"]);
}

#[test]
fn a_project_that_never_loaded_leaves_the_others_alone() {
    let sandbox = platform();
    sandbox.remove("apis/apps.yaml");

    let answer = kinds(&mut Agent::start(&sandbox, ""));

    assert_has(&answer, &["in the project ours", "Certificate", "Topic"]);
}

#[test]
fn without_any_crd_each_call_says_why_until_there_is_one() {
    let sandbox = Sandbox::with_file("crds/notes.yaml", "a: 1");
    let mut agent = Agent::start(&sandbox, "-f crds");
    agent.is_refused("find", json!({"query": "size"}), &["found no CRD in crds"]);
    Agent::start(&sandbox, "-f crds")
        .hang_up()
        .exits(2)
        .says(&["found no CRD"]);

    sandbox.crd(&plain_widget());

    assert_has(&kinds(&mut agent), &["Widget"]);
    agent.hang_up().exits(0);
}
