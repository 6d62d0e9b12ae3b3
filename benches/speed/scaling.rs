//! How a build's time and memory grow when one dimension of the input grows tenfold.

use std::path::Path;

use crate::generate::Shape;
use crate::measure::{self, Cost, cost, crdbook};

pub fn run(scratch: &Path) {
    let kinds = Shape {
        kinds: 200,
        ..Shape::LARGE
    };
    let fields = Shape {
        kinds: 1,
        fields: 15_000,
        ..Shape::LARGE
    };
    let words = Shape {
        kinds: 1,
        fields: 44,
        words: 20_000,
    };
    let pairs = [
        (
            "kinds",
            kinds,
            Shape {
                kinds: kinds.kinds * 10,
                ..kinds
            },
        ),
        (
            "fields in a kind",
            fields,
            Shape {
                fields: fields.fields * 10,
                ..fields
            },
        ),
        (
            "length of a description",
            words,
            Shape {
                words: words.words * 10,
                ..words
            },
        ),
    ];
    for (name, small, large) in pairs {
        let (small, large) = (build(small, scratch), build(large, scratch));
        let (time, memory) = (
            large.seconds / small.seconds,
            large.mebibytes / small.mebibytes,
        );
        println!(
            "10 times the {name:24} {time:5.1} times the time ({:.2} s), {memory:4.1} times the memory",
            large.seconds
        );
    }
}

fn build(shape: Shape, scratch: &Path) -> Cost {
    let place = tempfile::tempdir_in(scratch).expect("a scratch folder");
    let folder = shape.write(&place.path().join("crds"));
    let run = |round| {
        cost(
            crdbook(place.path())
                .arg("build")
                .arg(&folder)
                .arg("--output")
                .arg(format!("site-{round}")),
        )
    };
    measure::summary(&(0..3).map(run).collect::<Vec<_>>())
}
