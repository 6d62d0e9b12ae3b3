//! What `crdbook explain --find` prints.

use serde_json::{Map, json};

use crate::support::{Sandbox, crd_of, object, root_schema, widget};

fn described(description: &str) -> serde_json::Value {
    json!({"type": "string", "description": description})
}

fn storage() -> Sandbox {
    Sandbox::with(&widget(json!({
        "kmsKeyId": described("Which one encrypts the volume. It must exist."),
        "notes": described("Says who owns the KMS key."),
        "backup": object(json!({"retentionDays": described("How long."), "zone": described("Where.")})),
        "monkey": described("An animal."),
    })))
}

/// Returns what each line starts with.
fn found(sandbox: &Sandbox, words: &str) -> Vec<String> {
    let printed = sandbox.ok(&format!("explain --find {words}")).stdout;
    let names = printed.lines().map(|line| line.split(' ').next().unwrap());
    names.map(str::to_owned).collect()
}

#[test]
fn a_name_comes_before_a_description_however_the_words_are_joined() {
    let sandbox = storage();

    for words in ["kms key", "KMS_KEYS", "kmsKey", "what is the kms key?"] {
        assert_eq!(
            found(&sandbox, words),
            ["Widget.spec.kmsKeyId", "Widget.spec.notes"]
        );
    }
    sandbox
        .ok("explain --find encrypts")
        .prints(&["Widget.spec.kmsKeyId <string>  Which one encrypts the volume.\n"]);
}

#[test]
fn a_value_of_an_enum_finds_its_field() {
    let sandbox = Sandbox::with(&widget(json!({
        "provider": {"type": "string", "enum": ["slack", "msTeams"]},
        "events": {"type": "array", "items": {"type": "string", "enum": ["PullRequest"]}},
    })));

    assert_eq!(found(&sandbox, "slack"), ["Widget.spec.provider"]);
    assert_eq!(found(&sandbox, "teams provider"), ["Widget.spec.provider"]);
    assert_eq!(found(&sandbox, "pull request"), ["Widget.spec.events"]);
}

#[test]
fn the_words_may_stand_anywhere_in_the_path() {
    let sandbox = storage();

    assert_eq!(
        found(&sandbox, "widget backup days"),
        ["Widget.spec.backup.retentionDays"]
    );
    assert_eq!(found(&sandbox, "backup"), ["Widget.spec.backup"]);
    assert_eq!(found(&sandbox, "widgets")[0], "Widget");
}

#[test]
fn a_word_that_nothing_has_is_named_with_the_nearest() {
    let sandbox = storage();

    sandbox
        .ok("explain --find backup retension")
        .prints(&["Widget.spec.backup "])
        .says(&["lacks: retension", "did you mean `retention`"]);
    sandbox
        .run("explain --find zebra")
        .exits(1)
        .says(&["No kind or field"]);
}

#[test]
fn explain_takes_what_a_line_starts_with_also_among_namesakes() {
    let sandbox = Sandbox::with(&widget(json!({"example.com/tier": described("A class.")})));
    let other = crd_of("Widget", object(json!({"tier": described("A class.")})));
    sandbox.write(
        "crds/other.json",
        other.to_string().replace("example.com", "other.io"),
    );

    let names = found(&sandbox, "tier");

    assert_eq!(names.len(), 2);
    for name in names {
        sandbox.ok(&format!("explain {name}")).prints(&["A class."]);
    }
    assert_eq!(found(&sandbox, "tier --api-version other.io/v1").len(), 1);
}

#[test]
fn repeats_are_counted_and_a_long_list_is_cut() {
    let parts = (0..40).map(|number| {
        let fields =
            json!({"port": described("A port."), "host": described(&format!("Number {number}."))});
        (format!("part{number}"), object(fields))
    });
    let sandbox = Sandbox::with(&widget(Map::from_iter(parts).into()));

    assert_eq!(found(&sandbox, "port").len(), 1);
    sandbox
        .ok("explain --find port")
        .prints(&["(and at 39 more paths)"]);
    assert_eq!(found(&sandbox, "host").len(), 30);
    sandbox
        .ok("explain --find host")
        .says(&["the best 30 of 40"]);
}

#[test]
fn a_singular_finds_its_plural_and_the_status_comes_last() {
    let mut crd = widget(json!({"http": object(json!({"retries": described("How often.")}))}));
    root_schema(&mut crd)["properties"]["status"] =
        object(json!({"retries": described("So far.")}));
    let sandbox = Sandbox::with(&crd);

    assert_eq!(
        found(&sandbox, "retry"),
        ["Widget.spec.http.retries", "Widget.status.retries"]
    );
    sandbox
        .ok("explain widget --find often")
        .prints(&["Widget.spec.http.retries "]);
    sandbox.refuses("explain --find ???", &["has no word"]);
    sandbox.refuses("explain spec.http", &["start with the kind"]);
}
