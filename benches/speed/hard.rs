//! Small inputs whose work would multiply without the budgets of `validate` and `example`.

use std::path::Path;

use serde_json::{Value, json};

use crate::measure::{self, Cost, cost, crdbook};

const ROUNDS: usize = 5;

struct Case {
    title: &'static str,
    /// This is the schema of the kind's `spec`.
    schema: Value,
    /// This is the `spec` of a sample to lint. Without one, the case asks for an example.
    sample: Option<Value>,
}

pub fn run(scratch: &Path) {
    for case in cases() {
        let Cost {
            seconds, mebibytes, ..
        } = measure_case(&case, scratch);
        println!("{:50} {seconds:6.3} s {mebibytes:4.0} MiB", case.title);
    }
}

fn cases() -> [Case; 4] {
    let three_loops = "self.list.all(a, self.list.all(b, self.list.all(c, a + b + c >= 0)))";
    let words: Value = (0..10_000).map(|number| format!("word{number}")).collect();
    let numbers: Value = (0..600).collect();
    [
        Case {
            title: "example, 1,000 rules that each demand a field",
            schema: with_a_rule_for_each_field(1000, "has(self.FIELD)"),
            sample: None,
        },
        Case {
            title: "example, 300 rules that no value satisfies",
            schema: with_a_rule_for_each_field(300, "has(self.FIELD) && self.FIELD.size() < 0"),
            sample: None,
        },
        Case {
            title: "lint, a sample with 10,000 faulty items",
            schema: with_a_list_of_numbers("true"),
            sample: Some(json!({"list": words})),
        },
        Case {
            title: "lint, three nested loops over 600 items",
            schema: with_a_list_of_numbers(three_loops),
            sample: Some(json!({"list": numbers})),
        },
    ]
}

fn with_a_rule_for_each_field(fields: usize, rule: &str) -> Value {
    let names: Vec<String> = (0..fields).map(|number| format!("f{number}")).collect();
    let properties: Value = names
        .iter()
        .map(|name| (name, json!({"type": "string"})))
        .collect();
    let rules: Value = names
        .iter()
        .map(|name| json!({"rule": rule.replace("FIELD", name)}))
        .collect();
    json!({"type": "object", "properties": properties, "x-kubernetes-validations": rules})
}

fn with_a_list_of_numbers(rule: &str) -> Value {
    json!({
        "type": "object",
        "properties": {"list": {"type": "array", "items": {"type": "integer"}}},
        "x-kubernetes-validations": [{"rule": rule}],
    })
}

fn measure_case(case: &Case, scratch: &Path) -> Cost {
    let folder = tempfile::tempdir_in(scratch).expect("a scratch folder");
    let folder = folder.path();
    write(&folder.join("widget.json"), &definition(&case.schema));

    let mut command = crdbook(folder);
    if let Some(spec) = &case.sample {
        let sample = json!({
            "apiVersion": "example.com/v1",
            "kind": "Widget",
            "metadata": {"name": "a"},
            "spec": spec,
        });
        write(&folder.join("sample.json"), &sample);
        write(
            &folder.join("crdbook.yaml"),
            &json!({"examples": "sample.json"}),
        );
        command.arg("lint");
    } else {
        command.args(["example", "widget"]);
    }

    let costs: Vec<Cost> = (0..ROUNDS).map(|_| cost(&mut command)).collect();
    measure::summary(&costs)
}

fn definition(spec: &Value) -> Value {
    let root = json!({"type": "object", "properties": {"spec": spec}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "spec": {
            "group": "example.com",
            "names": {"kind": "Widget", "plural": "widgets"},
            "versions": [{"name": "v1", "schema": {"openAPIV3Schema": root}}],
        },
    })
}

fn write(file: &Path, content: &Value) {
    std::fs::write(file, format!("{content:#}")).expect("room to write");
}
