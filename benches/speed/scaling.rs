//! How a build's time, memory and output grow when one dimension of the input grows tenfold.

use std::path::Path;

use serde_json::{Value, json};

use crate::files;
use crate::generate::Shape;
use crate::measure::{self, Cost, cost, crdbook};

const ROUNDS: usize = 3;

struct Case {
    dimension: &'static str,
    /// The size of the smaller input.
    size: usize,
    /// Writes a project of a size into a folder. Its CRDs go to `crds`.
    write: fn(usize, &Path),
}

const CASES: [Case; 7] = [
    Case {
        dimension: "kinds",
        size: 200,
        write: kinds,
    },
    Case {
        dimension: "fields in a kind",
        size: 15_000,
        write: fields,
    },
    Case {
        dimension: "words in a description",
        size: 20_000,
        write: words,
    },
    Case {
        dimension: "rules in a kind",
        size: 500,
        write: rules,
    },
    Case {
        dimension: "samples",
        size: 500,
        write: samples,
    },
    Case {
        dimension: "guides",
        size: 500,
        write: guides,
    },
    Case {
        dimension: "versions of a kind",
        size: 200,
        write: versions,
    },
];

pub fn run(scratch: &Path) {
    for case in CASES {
        let (small, small_output) = build(&case, case.size, scratch);
        let (large, large_output) = build(&case, case.size * 10, scratch);

        println!(
            "10 times the {:24} time {:5.1} ({:.2} s), memory {:4.1}, output {:4.1}",
            case.dimension,
            large.seconds / small.seconds,
            large.seconds,
            large.mebibytes / small.mebibytes,
            large_output / small_output,
        );
    }
}

/// Also returns the size of the site, in megabytes.
fn build(case: &Case, size: usize, scratch: &Path) -> (Cost, f64) {
    let place = tempfile::tempdir_in(scratch).expect("a scratch folder");
    let place = place.path();
    (case.write)(size, place);

    let mut costs = Vec::new();
    for round in 0..ROUNDS {
        let output = format!("site-{round}");
        costs.push(cost(
            crdbook(place).args(["build", "crds", "--output", &output]),
        ));
    }
    let site = files::all(&place.join("site-0"));
    (measure::summary(&costs), files::megabytes(&site))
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
