//! How a build's time and memory grow when one dimension of the input grows tenfold.

use std::path::Path;

use crate::generate::Shape;
use crate::measure::{self, Cost, cost, crdbook};

const ROUNDS: usize = 3;

/// A case is two inputs that differ in one dimension.
struct Case {
    dimension: &'static str,
    small: Shape,
    large: Shape,
}

pub fn run(scratch: &Path) {
    for case in [more_kinds(), more_fields(), longer_descriptions()] {
        let small = build(case.small, scratch);
        let large = build(case.large, scratch);

        let time = large.seconds / small.seconds;
        let memory = large.mebibytes / small.mebibytes;
        println!(
            "10 times the {:24} {time:5.1} times the time ({:.2} s), {memory:4.1} times the memory",
            case.dimension, large.seconds
        );
    }
}

fn more_kinds() -> Case {
    let small = Shape {
        kinds: 200,
        ..Shape::LARGE
    };
    Case {
        dimension: "kinds",
        small,
        large: Shape {
            kinds: small.kinds * 10,
            ..small
        },
    }
}

fn more_fields() -> Case {
    let small = Shape {
        kinds: 1,
        fields: 15_000,
        ..Shape::LARGE
    };
    Case {
        dimension: "fields in a kind",
        small,
        large: Shape {
            fields: small.fields * 10,
            ..small
        },
    }
}

fn longer_descriptions() -> Case {
    let small = Shape {
        kinds: 1,
        fields: 44,
        words: 20_000,
    };
    Case {
        dimension: "length of a description",
        small,
        large: Shape {
            words: small.words * 10,
            ..small
        },
    }
}

fn build(shape: Shape, scratch: &Path) -> Cost {
    let place = tempfile::tempdir_in(scratch).expect("a scratch folder");
    let folder = shape.write(&place.path().join("crds"));

    let mut costs = Vec::new();
    for round in 0..ROUNDS {
        let mut command = crdbook(place.path());
        command.arg("build").arg(&folder);
        command.arg("--output").arg(format!("site-{round}"));
        costs.push(cost(&mut command));
    }
    measure::summary(&costs)
}
