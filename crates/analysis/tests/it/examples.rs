//! Generated examples, as the rules on samples judge them.

use serde_json::json;

use crdbook_core::example::{self, Example};
use crdbook_core::model::Catalog;
use crdbook_testing::parse_yaml;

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
fn the_examples_of_a_composite_are_valid_even_if_its_xrd_has_no_spec() {
    let catalog = catalog(&composite("v2", json!({})));
    let kind = &catalog.kinds()[0];
    let version = kind.default_version();
    let example = Example::of(kind, version);

    assert_is_accepted(&catalog, &example.to_yaml());
    assert_is_accepted(&catalog, &example::full(&example, version));
}
