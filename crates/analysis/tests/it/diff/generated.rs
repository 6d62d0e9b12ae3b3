//! What holds for the changes between generated CRDs. The seeds are fixed, so a failure repeats.

use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crdbook_analysis::diff;
use crdbook_testing::catalog_of;
use crdbook_testing::generated::{Random, fully_furnished, generated_crd, keywords, places_in};

/// Returns the path of each change.
fn changed_paths(old: &Value, new: &Value) -> Vec<String> {
    let changes = diff::catalogs(&catalog_of(&old.to_string()), &catalog_of(&new.to_string()));
    changes.iter().map(|each| each.path.to_string()).collect()
}

/// Equal schemas are never compared, so the two sides wrap every description differently.
#[test]
fn a_catalog_never_differs_from_its_rewrapped_self() {
    for seed in 0..40 {
        let found = changed_paths(
            &fully_furnished(seed, "Two words."),
            &fully_furnished(seed, "Two\nwords."),
        );

        assert_eq!(found, [""; 0], "with the seed {seed}");
    }
}

#[test]
fn any_one_keyword_is_reported_at_its_field() {
    let keywords = keywords();
    let twice_each = keywords.iter().chain(&keywords);

    for (seed, (keyword, value)) in (0..).zip(twice_each) {
        let old = generated_crd(seed);
        let places = places_in(&old);
        let place = &places[Random::seed_from_u64(seed).random_range(0..places.len())];
        let mut new = old.clone();
        new.pointer_mut(&place.pointer).unwrap()[keyword] = value.clone();

        // A change to `required` is reported at the field that it names.
        let expected = match keyword.as_str() {
            "required" => format!("{}.zz", place.path),
            _ => place.path.clone(),
        };
        for found in [changed_paths(&old, &new), changed_paths(&new, &old)] {
            assert_eq!(found, [expected.as_str()], "{keyword} at {}", place.pointer);
        }
    }
}
