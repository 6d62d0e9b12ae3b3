//! Each class of change, as an old and a new definition.

use serde_json::{Value, json};

use crate::support::{
    Sandbox, assert_has, assert_lacks, crd_of, object, plain_widget, root_schema, widget, yaml,
};

fn pair(old: &Value, new: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("old", old.to_string());
    sandbox.write("new", new.to_string());
    sandbox
}

/// Each as `impact change path`.
pub fn changes(old: &Value, new: &Value) -> Vec<String> {
    let report = pair(old, new).ok("diff old new --format json").json();
    let line = |change: &Value| {
        ["impact", "change", "path"]
            .map(|key| change[key].as_str().unwrap())
            .join(" ")
            .trim_end()
            .to_owned()
    };
    report["changes"]
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

#[test]
fn each_change_to_a_field_has_its_impact() {
    // The type, the keywords before and after, and the change.
    let table = r#"
        string  | {} | {"type": "integer"} | breaking type-changed
        integer | {} | {"type": "number"} | compatible type-changed
        integer | {"maximum": 9} | {"maximum": 8} | breaking bound-tightened
        integer | {"maximum": 9} | {"maximum": 10} | compatible bound-loosened
        integer | {} | {"minimum": 0} | breaking bound-tightened
        integer | {"minimum": 0} | {"minimum": 0, "exclusiveMinimum": true} | breaking bound-tightened
        integer | {"multipleOf": 4} | {"multipleOf": 2} | compatible bound-loosened
        string  | {"minLength": 1} | {} | compatible bound-loosened
        string  | {} | {"enum": ["a"]} | breaking enum-introduced
        string  | {"enum": ["a", "b"]} | {"enum": ["a"]} | breaking enum-value-removed
        string  | {"enum": ["a"]} | {"enum": ["b", "a"]} | compatible enum-value-added
        string  | {"enum": ["a"]} | {} | compatible enum-dropped
        string  | {} | {"pattern": "a"} | breaking pattern-added
        string  | {"pattern": "a"} | {"pattern": "b"} | risky pattern-changed
        string  | {"pattern": "a"} | {} | compatible pattern-removed
        string  | {} | {"format": "ipv4"} | breaking format-changed
        string  | {"nullable": true} | {} | breaking nullable-changed
        boolean | {} | {"default": false} | risky default-added
        boolean | {"default": true} | {"default": false} | risky default-changed
        boolean | {"default": true} | {} | risky default-removed
        string  | {} | {"x-kubernetes-validations": [{"rule": "self != ''"}]} | breaking rule-added
        string  | {"x-kubernetes-validations": [{"rule": "a"}]} | {"x-kubernetes-validations": [{"rule": "b"}]} | risky rule-changed
        string  | {"x-kubernetes-validations": [{"rule": "a"}]} | {} | compatible rule-removed
        string  | {"x-kubernetes-validations": [{"rule": "a"}]} | {"x-kubernetes-validations": [{"rule": "a", "message": "m"}]} | docs rule-message-changed
        string  | {"x-kubernetes-validations": [{"rule": "self=='a  b'"}]} | {"x-kubernetes-validations": [{"rule": "self=='a b'"}]} | risky rule-changed
        string  | {"x-kubernetes-validations": [{"rule": "a"}, {"rule": "a"}]} | {"x-kubernetes-validations": [{"rule": " a"}]} |
        string  | {"x-kubernetes-validations": [{"rule": "a", "message": "m"}]} | {"x-kubernetes-validations": [{"rule": "b", "message": "n"}]} | breaking rule-added spec.a, compatible rule-removed
        string  | {"enum": ["ab"]} | {"enum": ["ab"], "maxLength": 2} | compatible bound-tightened
        string  | {"enum": ["ab"]} | {"enum": ["ab"], "maxLength": 1} | breaking bound-tightened
        string  | {} | {"not": {"enum": ["a"]}} | breaking junctor-changed
        array   | {} | {"x-kubernetes-list-type": "set"} | risky list-type-changed
        array   | {"x-kubernetes-list-map-keys": ["a"]} | {"x-kubernetes-list-map-keys": ["b"]} | risky list-keys-changed
        array   | {"items": {"type": "string"}} | {"items": {"type": "string", "maxLength": 1}} | breaking bound-tightened
        object  | {"additionalProperties": {"type": "string"}} | {"additionalProperties": {"type": "integer"}} | breaking type-changed
        object  | {"additionalProperties": {"type": "string"}} | {} | breaking element-schema-removed
        object  | {} | {"additionalProperties": {"type": "string"}} | compatible element-schema-added
        object  | {} | {"x-kubernetes-map-type": "atomic"} | risky map-type-changed
        object  | {"x-kubernetes-preserve-unknown-fields": true} | {} | breaking unknown-fields-pruned
        object  | {} | {"x-kubernetes-preserve-unknown-fields": true} | compatible unknown-fields-kept
        object  | {} | {"x-kubernetes-embedded-resource": true} | breaking embedded-resource-changed
        string  | {} | {"x-future": 1} | risky keyword-changed
        string  | {} | {"example": "a"} | docs annotation-changed
        string  | {} | {"description": "A."} | docs description-added
        string  | {"description": "A."} | {"description": "B."} | docs description-changed
        string  | {"description": "A."} | {} | docs description-lost
        string  | {"description": "A."} | {"description": "A. Deprecated: use b."} | docs deprecated
        string  | {"description": "A b c.", "enum": ["a", "b"]} | {"description": "A b\nc.", "enum": ["b", "a"]} |"#;
    for line in table.trim().lines() {
        let [declared, old, new, expected] = line.split('|').map(str::trim).collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let [old, new] = [old, new].map(|keywords| {
            let mut field: Value = serde_json::from_str(keywords).unwrap();
            field
                .as_object_mut()
                .unwrap()
                .entry("type")
                .or_insert(json!(declared));
            widget(json!({"a": field}))
        });
        assert_eq!(
            changes(&old, &new).join(", ").trim_end_matches(" spec.a"),
            expected,
            "{line}"
        );
    }
}

#[test]
fn fields_come_go_and_become_required() {
    let spec = |fields: Value, required: Value| {
        crd_of(
            "Widget",
            json!({"type": "object", "properties": fields, "required": required}),
        )
    };
    let (text, none) = (json!({"type": "string"}), spec(json!({}), json!([])));
    let subtree = spec(
        json!({"a": {"type": "object", "required": ["b"], "properties": {"b": text, "c": text}}}),
        json!([]),
    );
    let (optional, required) = (
        spec(json!({"a": text}), json!([])),
        spec(json!({"a": text}), json!(["a"])),
    );
    assert_eq!(changes(&none, &subtree), ["compatible field-added spec.a"]);
    assert_eq!(changes(&subtree, &none), ["breaking field-removed spec.a"]);
    assert_eq!(changes(&none, &required), ["breaking field-added spec.a"]);
    assert_eq!(
        changes(&optional, &required),
        ["breaking required-added spec.a"]
    );
    assert_eq!(
        changes(&required, &optional),
        ["compatible required-removed spec.a"]
    );
    let defaulted = json!({"a": {"type": "string", "default": "x"}});
    assert_eq!(
        changes(&spec(defaulted.clone(), json!(["a"])), &required),
        [
            "breaking required-added spec.a",
            "risky default-removed spec.a"
        ]
    );
    assert_eq!(
        changes(
            &spec(defaulted.clone(), json!([])),
            &spec(defaulted, json!(["a"]))
        ),
        ["compatible required-added spec.a"]
    );
}

#[test]
fn a_rule_that_no_old_manifest_can_fail_is_compatible() {
    let with_rule = |rule: &str| {
        let mut crd = widget(
            json!({"size": {"type": "integer", "description": "How large."}, "new": {"type": "integer"}}),
        );
        root_schema(&mut crd)["properties"]["spec"]["x-kubernetes-validations"] =
            json!([{"rule": rule}]);
        changes(&plain_widget(), &crd).remove(0)
    };
    assert_eq!(
        with_rule("!has(self.new) || self.new > 0"),
        "compatible rule-added spec"
    );
    assert_eq!(
        with_rule("has(self.new) || size(self) == 0"),
        "breaking rule-added spec"
    );
    assert_eq!(with_rule("has(self.new)"), "breaking rule-added spec");
    assert_eq!(
        with_rule("!has(self.size) || has(self.new)"),
        "breaking rule-added spec"
    );
}

#[test]
fn each_change_to_a_kind_has_its_impact() {
    let second = |served, storage| json!({"name": "v2", "served": served, "storage": storage, "schema": {"openAPIV3Schema": {"type": "object"}}});
    let edited = |pointer: &str, key: &str, value: Value| {
        let mut crd = plain_widget();
        crd.pointer_mut(pointer).unwrap()[key] = value;
        crd
    };
    let with_second = |version| {
        edited(
            "/spec",
            "versions",
            json!([plain_widget()["spec"]["versions"][0], version]),
        )
    };
    let version = "/spec/versions/0";
    for (new, forth, back) in [
        (
            edited("/spec", "scope", json!("Cluster")),
            "breaking scope-changed",
            "breaking scope-changed",
        ),
        (
            edited("/spec/names", "plural", json!("widgetz")),
            "breaking plural-changed",
            "breaking plural-changed",
        ),
        (
            edited("/spec/names", "singular", json!("w")),
            "risky singular-changed",
            "risky singular-changed",
        ),
        (
            edited("/spec/names", "shortNames", json!(["w"])),
            "compatible short-name-added",
            "risky short-name-removed",
        ),
        (
            edited("/spec/names", "categories", json!(["all"])),
            "compatible category-added",
            "risky category-removed",
        ),
        (
            edited(version, "served", json!(false)),
            "breaking version-unserved",
            "compatible version-served",
        ),
        (
            edited(version, "deprecated", json!(true)),
            "docs deprecated",
            "docs undeprecated",
        ),
        (
            edited(version, "subresources", json!({"status": {}})),
            "risky subresource-changed",
            "risky subresource-changed",
        ),
        (
            edited(version, "selectableFields", json!([{"jsonPath": ".a"}])),
            "compatible selectable-field-added",
            "risky selectable-field-removed",
        ),
        (
            edited(version, "additionalPrinterColumns", json!([{"name": "A"}])),
            "compatible printer-column-changed",
            "compatible printer-column-changed",
        ),
        (
            with_second(second(true, false)),
            "compatible version-added",
            "breaking version-removed",
        ),
        (
            json!([plain_widget(), crd_of("Gadget", object(json!({})))]),
            "compatible kind-added",
            "breaking kind-removed",
        ),
    ] {
        assert_eq!(
            (
                changes(&plain_widget(), &new),
                changes(&new, &plain_widget())
            ),
            (vec![forth.to_owned()], vec![back.to_owned()])
        );
    }
    let mut moved = with_second(second(true, true));
    moved["spec"]["versions"][0]["storage"] = json!(false);
    assert_eq!(
        changes(&with_second(second(true, false)), &moved),
        ["risky storage-version-changed"]
    );
}

#[test]
fn moving_to_crd_v1_is_no_change_unless_pruning_starts() {
    let mut old = plain_widget();
    old["apiVersion"] = json!("apiextensions.k8s.io/v1beta1");
    old["spec"]["validation"] = old["spec"]["versions"][0]["schema"].take();
    assert_eq!(changes(&old, &plain_widget()), ["breaking pruning-started"]);
    old["spec"]["preserveUnknownFields"] = json!(false);
    assert_eq!(changes(&old, &plain_widget()), [""; 0]);
}

#[test]
fn reports_put_breaking_first_and_fold_lost_descriptions() {
    let fields = |field: Value| {
        (0..30)
            .map(|number| (format!("f{number}"), field.clone()))
            .collect::<Value>()
    };
    let (old, mut new) = (
        fields(json!({"type": "integer", "description": "Words."})),
        fields(json!({"type": "integer"})),
    );
    new["f7"]["maximum"] = json!(3);
    let sandbox = pair(&widget(old), &widget(new));
    let expected = "Breaking (1)\n  Widget v1\n    spec.f7: maximum added: 3\n\nDocumentation (30)\n  30 descriptions lost, in Widget (30)\n";
    assert_eq!(sandbox.ok("diff old new").stdout, expected);
    sandbox
        .ok("diff old new --format markdown")
        .prints(&["### Breaking (1)\n\n- **Widget v1** `spec.f7`: maximum added: `3`\n"]);
    let report = sandbox.ok("diff old new --format json").json();
    assert_eq!(
        (
            report["changes"].as_array().unwrap().len(),
            &report["changes"][0]["new"]
        ),
        (31, &json!(3))
    );
    for gate in ["breaking", "risky", "lost-descriptions", "breaking,risky"] {
        sandbox
            .run(&format!("diff old new --fail-on {gate}"))
            .exits(1);
        sandbox.ok(&format!("diff new old --fail-on {gate}"));
    }
}

#[test]
fn two_api_versions_can_be_compared() {
    let sandbox = Sandbox::with_copy("sample-crds");
    let text = sandbox.ok("diff v1beta1 v1 --kind bp").stdout;
    assert_has(
        &text,
        &[
            "spec.paused",
            "spec.repository: required field added",
            "no longer allows \"Gzip\"",
        ],
    );
    assert_lacks(&text, &["storage version"]);
    sandbox.write("other.yaml", yaml(&plain_widget()));
    sandbox.refuses(
        "diff v1 v2 --kind widget -f other.yaml",
        &["no version `v2`"],
    );
}

#[test]
fn a_schema_that_goes_loses_its_descriptions_and_one_that_moves_does_not() {
    let mut bare = plain_widget();
    bare["spec"]["versions"][0]["schema"].take();
    assert_eq!(
        changes(&plain_widget(), &bare),
        [
            "risky schema-removed",
            "docs description-lost",
            "docs description-lost spec",
            "docs description-lost spec.size"
        ]
    );
    assert_eq!(changes(&bare, &plain_widget()), ["breaking schema-added"]);
    let on_items =
        widget(json!({"a": {"type": "array", "items": {"type": "string", "description": "A."}}}));
    let on_list =
        widget(json!({"a": {"type": "array", "description": "A.", "items": {"type": "string"}}}));
    assert_eq!(
        changes(&on_items, &on_list),
        ["docs description-added spec.a"]
    );
}

#[test]
fn numbers_with_the_same_bits_differ() {
    let with_default = |value: Value| widget(json!({"a": {"type": "number", "default": value}}));
    for (old, new) in [
        (json!(-1), json!(u64::MAX)),
        (json!(0.5), json!(0.5_f64.to_bits())),
    ] {
        assert_eq!(
            changes(&with_default(old), &with_default(new)),
            ["risky default-changed spec.a"]
        );
    }
}

fn with_columns_named_age(paths: &[&str]) -> Value {
    let mut crd = plain_widget();
    crd["spec"]["versions"][0]["additionalPrinterColumns"] = paths
        .iter()
        .map(|path| json!({"name": "Age", "type": "string", "jsonPath": path}))
        .collect();
    crd
}

#[test]
fn columns_of_one_name_do_not_differ_from_themselves() {
    let crd = with_columns_named_age(&[".a", ".b"]);

    assert_eq!(changes(&crd, &crd), [""; 0]);
}

#[test]
fn a_change_to_one_of_two_columns_of_one_name_is_reported_once() {
    let both = with_columns_named_age(&[".a", ".b"]);
    for other in [
        with_columns_named_age(&[".a", ".c"]),
        with_columns_named_age(&[".b"]),
    ] {
        assert_eq!(
            changes(&both, &other),
            ["compatible printer-column-changed"]
        );
    }
}
