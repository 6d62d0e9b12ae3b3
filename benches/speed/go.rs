//! What reading the Go types adds to `markdown`, and Go types of any size.

use std::path::Path;

use serde_json::json;

use crate::files;
use crate::measure::{cost, crdbook, summary};

const RUNS: usize = 9;

pub fn run(crds: &Path, go_sources: &Path, scratch: &Path) {
    let mut without_go = Vec::new();
    let mut with_go = Vec::new();
    for _ in 0..RUNS {
        let mut markdown = crdbook(scratch);
        markdown.arg("markdown").arg(crds).args(["--output", "-"]);
        without_go.push(cost(&mut markdown));
        with_go.push(cost(markdown.arg("--go").arg(go_sources)));
    }

    for (name, costs) in [("markdown", without_go), ("markdown --go", with_go)] {
        let cost = summary(&costs);
        println!(
            "{name:<16}{:>8.3} s{:>5.0} MiB",
            cost.seconds, cost.mebibytes
        );
    }
}

/// Writes a project with one enum, which has a commented Go constant for each of its values.
#[allow(dead_code)]
pub fn constants(count: usize, place: &Path) {
    let values: Vec<String> = (0..count).map(|number| format!("Mode{number}")).collect();

    let mode = json!({"type": "string", "enum": values});
    let schema = json!({"type": "object", "properties": {"mode": mode}});
    let version = json!({"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}});
    let definition = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "widgets.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Widget", "plural": "widgets"},
            "scope": "Namespaced",
            "versions": [version],
        },
    });

    let mut code = String::from("package v1\n\ntype Mode string\n\n");
    code += "// A widget.\ntype Widget struct {\n\tMode Mode `json:\"mode\"`\n}\n";
    for value in values {
        code += &format!("\n// {value} is one way to run.\nconst {value} Mode = \"{value}\"\n");
    }

    files::write(&place.join("crds/widget.json"), &format!("{definition:#}"));
    files::write(&place.join("api/v1/types.go"), &code);
    files::write(&place.join("go.mod"), "module example.com/operator");
    files::write(&place.join("crdbook.yaml"), "go: {sources: api}");
}
