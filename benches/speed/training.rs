//! Runs the usual commands once, so that a binary which records a profile learns what is hot.
//!
//! The compiler makes code that did not run small and slow, so the costly jobs belong here.
//! `serve` needs no run of its own, since it shares its work with `build`.

use std::path::Path;

use crate::files;
use crate::generate::Shape;
use crate::measure::{cost, crdbook};

const ON_GENERATED_CRDS: [&str; 10] = [
    "build crds",
    // The second build finds its files in place.
    "build crds",
    "build crds --release v1.0.0=old --output with-history",
    "markdown crds",
    "markdown crds --split --flavor portable",
    "lint crds",
    "diff old crds",
    "explain Widget1 -f crds",
    "explain --find secret tiemout -f crds",
    "example Widget1 --full -f crds",
];

pub fn run(scratch: &Path) {
    Shape::MEDIUM.write(&scratch.join("old"));
    let current = Shape::MEDIUM.write(&scratch.join("crds"));
    for file in files::manifests(&current).iter().step_by(10) {
        files::add_field(file, "added");
    }
    for arguments in ON_GENERATED_CRDS {
        cost(crdbook(scratch).args(arguments.split(' ')));
    }

    let mut examples = Vec::new();
    for file in files::manifests(&scratch.join("site")) {
        examples.push(files::read(&file));
    }
    files::write(&scratch.join("examples.yaml"), &examples.join("---\n"));
    cost(crdbook(scratch).args(["validate", "examples.yaml", "-f", "crds"]));

    // crdbook's own site has what those lack: guides, Go types and samples.
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    cost(
        crdbook(project)
            .args(["build", "--output"])
            .arg(scratch.join("own")),
    );
    cost(crdbook(project).args(["markdown", "--layout", "types", "--output", "-"]));
    cost(crdbook(project).arg("lint"));
}
