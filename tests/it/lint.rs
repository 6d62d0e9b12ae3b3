use serde_json::{Value, json};

use crate::support::{Sandbox, assert_has, object, plain_widget, root_schema, widget};

/// Each as `rule path`.
fn findings(sandbox: &Sandbox) -> Vec<String> {
    let report = sandbox.run("lint crds --format json").json();
    let line = |found: &Value| {
        format!(
            "{} {}",
            found["rule"].as_str().unwrap(),
            found["path"].as_str().unwrap()
        )
        .trim_end()
        .to_owned()
    };
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

fn undescribed() -> Value {
    let mut crd = widget(
        json!({"size": {"type": "integer", "title": "Size"}, "name": {"type": "string", "description": "Its name."}}),
    );
    let root = root_schema(&mut crd);
    root["description"].take();
    root["properties"]["spec"]["description"].take();
    crd
}

#[test]
fn a_described_crd_passes() {
    assert_eq!(findings(&Sandbox::with(&plain_widget())), [""; 0]);
    Sandbox::with_copy("sample-crds")
        .ok("lint --min-coverage 100")
        .prints(&["100.0%"]);
}

#[test]
fn each_finding_says_where_the_description_goes() {
    let mut crd = undescribed();
    let sandbox = Sandbox::with(&crd);
    assert_eq!(
        findings(&sandbox),
        [
            "undescribed-kind",
            "undescribed-section spec",
            "undescribed-field spec.size"
        ]
    );
    let line = 1 + sandbox
        .read("crds/widget.yaml")
        .lines()
        .position(|line| line.ends_with(" size:"))
        .unwrap();
    sandbox.run("lint").exits(1).prints(&[
        &format!("crds/widget.yaml:{line}:"),
        "under `openAPIV3Schema`",
        "only a title",
        "^^^^",
        "33.3%",
    ]);
    crd["metadata"]["annotations"] = json!({"controller-gen.kubebuilder.io/version": "v0.19.0"});
    Sandbox::with(&crd)
        .run("lint")
        .prints(&["above `type Widget struct`", "json:\"size\""]);
}

#[test]
fn what_repeats_is_reported_once() {
    let endpoint = json!({"type": "object", "description": "An end.", "properties": {"host": {"type": "string"}}});
    let sandbox = Sandbox::with(&widget(
        json!({"a": endpoint, "b": endpoint, "c": endpoint}),
    ));
    assert_eq!(findings(&sandbox), ["undescribed-field spec.a.host"]);
    sandbox.ok("lint").prints(&["the same in 2 more places"]);

    let mut bare = undescribed();
    root_schema(&mut bare)["properties"]["spec"] = object(
        (0..50)
            .map(|number| (format!("f{number}"), json!({"type": "string"})))
            .collect(),
    );
    sandbox.crd(&bare);
    assert_eq!(
        findings(&sandbox),
        [
            "undescribed-kind",
            "undescribed-section spec",
            "undescribed-field spec.f0"
        ]
    );
    sandbox.run("lint").prints(&["none of the 50 fields"]);
}

#[test]
fn scaffolding_and_size_are_found() {
    let described = |words: String| {
        Sandbox::with(&widget(
            json!({"foo": {"type": "string", "description": words}}),
        ))
    };
    assert_eq!(
        findings(&described("Foo is an example field of Widget.".into())),
        ["placeholder-description spec.foo"]
    );
    described("word ".repeat(53_000)).ok("lint").prints(&[
        "too-large-for-apply",
        "descriptions are 99% of it",
        "--server-side",
        "strip --fit",
    ]);
    assert_eq!(
        findings(&described("word ".repeat(320_000))),
        ["too-large-to-store", "too-large-for-apply"]
    );
}

#[test]
fn what_kubernetes_would_misread_is_found() {
    for (case, rule) in [
        ("schema-not-structural", "not-structural spec.bare"),
        ("schema-required-scope", "unknown-required spec"),
        ("file-lenient-yaml", "duplicate-key spec.size"),
        ("file-plain-scalars", "ambiguous-scalar spec.power"),
        ("versions-v1beta1", "legacy-api-version"),
    ] {
        let found = findings(&Sandbox::case(&format!("{case}.yaml")));
        assert!(
            found.iter().any(|line| line == rule),
            "{rule} is not in {found:?}"
        );
    }
}

#[test]
fn the_config_sets_levels_and_ignores_paths() {
    let sandbox = Sandbox::with(&undescribed());
    let rules = "rules: {undescribed-kind: off, undescribed-section: warning}";
    sandbox.write(
        "crdbook.yaml",
        format!("lint: {{{rules}, ignore: spec.size}}"),
    );
    assert_eq!(findings(&sandbox), ["undescribed-section spec"]);
    assert_eq!(
        sandbox.ok("lint --format json").json()["coverage"]["fields"],
        2
    );
    sandbox.ok("lint --min-coverage 50");
    sandbox
        .run("lint --min-coverage 50.1")
        .exits(1)
        .says(&["less than the minimum"]);
}

#[test]
fn machine_formats_carry_the_place() {
    let sandbox = Sandbox::with(&undescribed());
    let finding = &sandbox.run("lint --format json").exits(1).json()["findings"][0];
    for (key, value) in [
        ("level", "error"),
        ("file", "crds/widget.yaml"),
        ("group", "example.com"),
        ("kind", "Widget"),
        ("version", "v1"),
    ] {
        assert_eq!(finding[key], value);
    }
    sandbox
        .run("lint --format github")
        .exits(1)
        .prints(&[&format!(
            "::error file=crds/widget.yaml,line={},",
            finding["line"]
        )]);
    let sarif = sandbox.run("lint --format sarif").exits(1).json();
    assert_eq!(
        sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"],
        finding["line"]
    );
}

#[test]
fn stale_samples_are_caught_at_their_line() {
    let rules =
        json!([{"rule": "self != 'root'", "message": "not root"}, {"rule": "isSemver(self)"}]);
    let fields = json!({"size": {"type": "integer", "maximum": 5}, "on": {"type": "boolean"}, "user": {"type": "string", "x-kubernetes-validations": rules}});
    let sandbox = Sandbox::new();
    sandbox.write("crds/widget.json", widget(fields).to_string());
    sandbox.write("crdbook.yaml", "examples: samples");
    let head = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: a}\nspec:\n";
    sandbox.write(
        "samples/a.yaml",
        format!(
            "{head}  size: 6\n  siez: 1\n  'on': maybe\n  user: root\n---\napiVersion: apps/v1\nkind: Deployment\n"
        ),
    );
    let report = sandbox.run("lint --format json").exits(1).json();
    let of_sample = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|found| found["file"] == "samples/a.yaml");
    let lines: Vec<_> = of_sample
        .map(|found| format!("{} {} {}", found["line"], found["rule"], found["message"]))
        .collect();
    let expected = [
        ["5 \"invalid", "at most 5"],
        ["6 \"invalid", "not a field"],
        ["7 \"invalid", "type boolean"],
        ["8 \"invalid", "not root"],
        ["8 \"unchecked", "isSemver"],
    ];
    assert_eq!(lines.len(), expected.len(), "{lines:#?}");
    lines
        .iter()
        .zip(expected)
        .for_each(|(line, parts)| assert_has(line, &parts));
}

#[test]
fn a_misspelt_keyword_is_found() {
    let sandbox = Sandbox::with(&widget(
        json!({"a": {"type": "string", "description": "A.", "maxlength": 3}}),
    ));
    sandbox
        .run("lint")
        .exits(1)
        .prints(&["unknown key `maxlength`", "did you mean `maxLength`"]);
}

#[test]
fn a_samples_metadata_is_checked_and_build_mentions_it() {
    let sandbox = Sandbox::with(&plain_widget());
    sandbox.write("crdbook.yaml", "examples: sample.yaml");
    sandbox.write(
        "sample.yaml",
        "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: A_b, label: {}, labels: {a: 1}}",
    );
    sandbox.run("lint").exits(1).prints(&[
        "`metadata.name` must be",
        "`metadata.label` is not",
        "`metadata.labels.a` must be a string",
    ]);
    sandbox
        .ok("build")
        .says(&["would refuse a sample in sample.yaml"]);
}

#[test]
fn a_claim_may_set_the_fields_that_crossplane_adds() {
    let sandbox = Sandbox::case("versions-xrd-claim.yaml");
    sandbox.write("crdbook.yaml", "examples: claim.yaml");
    sandbox.write("claim.yaml", "apiVersion: platform.example.com/v1alpha1\nkind: Queue\nmetadata: {name: a}\nspec: {depth: 1, compositionRef: {name: b}, other: 1}");
    assert_eq!(
        sandbox
            .run("lint")
            .prints(&["`spec.other` is not a field"])
            .stdout
            .matches("invalid-example")
            .count(),
        1
    );
    sandbox.ok("build");
    assert_has(
        &sandbox.read("site/schemas/platform.example.com/queue_v1alpha1.json"),
        &[r#""compositionRef":{}"#],
    );
}
