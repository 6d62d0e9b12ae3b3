//! Generated examples, as the rules on samples judge them.

use insta::assert_snapshot;
use serde_json::json;

use crdbook_core::example::{self, Example};
use crdbook_core::model::Catalog;
use crdbook_testing::{catalog_of, parse_yaml, read};

use crate::support::manifests::{Verdict, verdict};
use crate::support::{catalog, composite};

#[track_caller]
fn assert_is_accepted(catalog: &Catalog, example: &str) {
    assert_eq!(
        verdict(catalog, &parse_yaml(example)[0]),
        Verdict::Accepted,
        "{example}"
    );
}

#[test]
fn an_example_joins_the_literals_and_the_pattern_of_a_rule() {
    let catalog = catalog_of(&read("tests/cases/example-string-rules.yaml"));
    let kind = &catalog.kinds()[0];

    let example = Example::of(kind, kind.default_version()).to_yaml();

    assert_is_accepted(&catalog, &example);
    assert_snapshot!(example, @"
    apiVersion: reports.example.com/v1
    kind: Archive
    metadata:
      name: my-archive
    spec:
      image: registry.example.com/app:1.0.0@sha256:1234567123456712345671234567123456712345671234567123456712345671
    ");
}

#[test]
fn the_examples_of_a_composite_are_valid_even_if_its_xrd_has_no_spec() {
    let catalog = catalog(&composite("v2", json!({})));
    let kind = &catalog.kinds()[0];
    let version = kind.default_version();
    let example = Example::of(kind, version);

    assert_is_accepted(&catalog, &example.to_yaml());
    assert_is_accepted(&catalog, &example::full(&example, version));
}
