//! How a command's time, memory and output grow when one dimension of the input grows tenfold.

use std::path::Path;

use serde_json::{Value, json};

use crate::files;
use crate::generate::Shape;
use crate::measure::{self, Cost, cost, crdbook};

const ROUNDS: usize = 3;

const BUILD: &str = "build crds";
const BUILD_FROM_CONFIG: &str = "build";
const DIFF: &str = "diff old/crds crds";
const VALIDATE: &str = "validate sample.json -f crds";

struct Case {
    dimension: &'static str,
    /// The size of the smaller input.
    size: usize,
    /// Writes a project of a size into a folder. Its CRDs go to `crds`.
    write: fn(usize, &Path),
    arguments: &'static str,
}

const CASES: [Case; 12] = [
    Case {
        dimension: "projects",
        size: 30,
        write: projects,
        arguments: BUILD_FROM_CONFIG,
    },
    Case {
        dimension: "kinds",
        size: 200,
        write: kinds,
        arguments: BUILD,
    },
    Case {
        dimension: "fields in a kind",
        size: 15_000,
        write: fields,
        arguments: BUILD,
    },
    Case {
        dimension: "words in a description",
        size: 20_000,
        write: words,
        arguments: BUILD,
    },
    Case {
        dimension: "rules in a kind",
        size: 500,
        write: rules,
        arguments: BUILD,
    },
    Case {
        dimension: "samples",
        size: 500,
        write: samples,
        arguments: BUILD,
    },
    Case {
        dimension: "guides",
        size: 500,
        write: guides,
        arguments: BUILD,
    },
    Case {
        dimension: "versions of a kind",
        size: 200,
        write: versions,
        arguments: BUILD,
    },
    Case {
        dimension: "Go constants of an enum",
        size: 2000,
        write: go_constants,
        arguments: BUILD,
    },
    Case {
        dimension: "changed rules on one object",
        size: 30,
        write: changed_rules,
        arguments: DIFF,
    },
    Case {
        dimension: "values of a halved enum",
        size: 2000,
        write: halved_enum,
        arguments: DIFF,
    },
    Case {
        dimension: "unknown and known fields",
        size: 300,
        write: unknown_fields,
        arguments: VALIDATE,
    },
];

pub fn run(scratch: &Path) {
    for case in CASES {
        let (small, small_output) = measure(&case, case.size, scratch);
        let (large, large_output) = measure(&case, case.size * 10, scratch);

        println!(
            "10 times the {:28} time {:5.1} ({:.2} s), CPU {:5.1}, memory {:4.1}, output {:4.1}",
            case.dimension,
            large.seconds / small.seconds,
            large.seconds,
            large.cpu_seconds / small.cpu_seconds,
            large.mebibytes / small.mebibytes,
            large_output / small_output,
        );
    }
}

/// Also returns the size of the site or the report, in megabytes.
fn measure(case: &Case, size: usize, scratch: &Path) -> (Cost, f64) {
    let place = tempfile::tempdir_in(scratch).expect("a scratch folder");
    let place = place.path();
    (case.write)(size, place);

    let command = || {
        let mut command = crdbook(place);
        command.args(case.arguments.split(' '));
        command
    };
    let mut costs = Vec::new();
    let site = place.join("site");
    for _ in 0..ROUNDS {
        // Sites that pile up in memory would make each later round slower.
        std::fs::remove_dir_all(&site).ok();
        costs.push(cost(&mut command()));
    }

    let output = if case.arguments.starts_with("build") {
        files::megabytes(&files::all(&site))
    } else {
        measure::report(&mut command()).len() as f64 / 1e6
    };
    (measure::summary(&costs), output)
}

fn projects(count: usize, place: &Path) {
    crate::projects::generate(count, place);
}

fn kinds(kinds: usize, place: &Path) {
    Shape {
        kinds,
        ..Shape::LARGE
    }
    .write(&place.join("crds"));
}

fn fields(fields: usize, place: &Path) {
    Shape {
        kinds: 1,
        fields,
        ..Shape::LARGE
    }
    .write(&place.join("crds"));
}

fn words(words: usize, place: &Path) {
    Shape {
        kinds: 1,
        fields: 44,
        words,
    }
    .write(&place.join("crds"));
}

/// Each rule is about two fields of its own.
fn rules(count: usize, place: &Path) {
    let mut spec = json!({"type": "object"});
    let mut rules = Vec::new();
    for number in 0..count {
        let (least, most) = (format!("least{number}"), format!("most{number}"));
        let rule = format!("!has(self.{least}) || has(self.{most}) && self.{least} <= self.{most}");
        rules.push(json!({"rule": rule, "message": format!("{least} needs a larger {most}")}));
        spec["properties"][least] = json!({"type": "integer"});
        spec["properties"][most] = json!({"type": "integer"});
    }
    spec["x-kubernetes-validations"] = rules.into();
    write_widget(&spec, 1, place);
}

fn samples(count: usize, place: &Path) {
    write_widget(&small_spec(), 1, place);
    files::write(&place.join("crdbook.yaml"), "examples: samples");
    for number in 0..count {
        files::write(
            &place.join(format!("samples/{number}.yaml")),
            &manifest(number),
        );
    }
}

fn guides(count: usize, place: &Path) {
    write_widget(&small_spec(), 1, place);
    files::write(&place.join("crdbook.yaml"), "site: {pages: docs}");
    for number in 0..count {
        let text = format!(
            "# Guide {number}\n\nSee [the next](guide-{}.md#try-it).\n\n## Try it\n\n```yaml\n{}```\n",
            (number + 1) % count,
            manifest(number)
        );
        files::write(&place.join(format!("docs/guide-{number}.md")), &text);
    }
}

fn versions(count: usize, place: &Path) {
    write_widget(&small_spec(), count, place);
}

fn go_constants(count: usize, place: &Path) {
    let spec =
        json!({"type": "object", "properties": {"mode": {"type": "string", "enum": modes(count)}}});
    write_widget(&spec, 1, place);
    files::write(&place.join("crdbook.yaml"), "go: {sources: api}");

    let mut code = String::from(
        r#"// +groupName=example.com
package v1

type Widget struct {
	Spec WidgetSpec `json:"spec"`
}

type WidgetSpec struct {
	Mode Mode `json:"mode"`
}

// +enum
type Mode string

const (
"#,
    );
    for mode in modes(count) {
        code += &format!("\t// {mode} is one way to work.\n\t{mode} Mode = \"{mode}\"\n");
    }
    files::write(&place.join("api/v1/types.go"), &(code + ")\n"));
}

/// Each rule is about a field of its own, and gets tighter.
fn changed_rules(count: usize, place: &Path) {
    for (bound, place) in [(10, &*place.join("old")), (5, place)] {
        let mut spec = json!({"type": "object"});
        let mut rules = Vec::new();
        for number in 0..count {
            let name = format!("size{number}");
            let rule = format!("!has(self.{name}) || self.{name} <= {bound}");
            rules.push(json!({"rule": rule, "message": format!("{name} is too large")}));
            spec["properties"][name] = json!({"type": "integer"});
        }
        spec["x-kubernetes-validations"] = rules.into();
        write_widget(&spec, 1, place);
    }
}

fn halved_enum(count: usize, place: &Path) {
    for (count, place) in [(count, &*place.join("old")), (count / 2, place)] {
        let mode = json!({"type": "string", "enum": modes(count)});
        write_widget(
            &json!({"type": "object", "properties": {"mode": mode}}),
            1,
            place,
        );
    }
}

fn unknown_fields(count: usize, place: &Path) {
    let mut spec = json!({"type": "object"});
    let mut sample =
        json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "a"}});
    for number in 0..count {
        spec["properties"][format!("setting{number}")] = json!({"type": "integer"});
        sample["spec"][format!("seting{number}")] = json!(number);
    }
    write_widget(&spec, 1, place);
    files::write(&place.join("sample.json"), &format!("{sample:#}"));
}

fn modes(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("Mode{number}")).collect()
}

fn small_spec() -> Value {
    json!({"type": "object", "properties": {"size": {"type": "integer", "description": "How large."}}})
}

fn manifest(number: usize) -> String {
    format!(
        "apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: w{number}\nspec:\n  size: {number}\n"
    )
}

fn write_widget(spec: &Value, version_count: usize, place: &Path) {
    let schema =
        json!({"type": "object", "description": "A widget.", "properties": {"spec": spec}});
    let versions = (1..=version_count).map(|number| {
        json!({
            "name": format!("v{number}"),
            "served": true,
            "storage": number == 1,
            "schema": {"openAPIV3Schema": schema},
        })
    });
    let definition = json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "widgets.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Widget", "plural": "widgets"},
            "scope": "Namespaced",
            "versions": Vec::from_iter(versions),
        },
    });
    files::write(&place.join("crds/widget.json"), &format!("{definition:#}"));
}
