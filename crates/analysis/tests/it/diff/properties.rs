//! `diff` against the validator, on random upgrades. The seeds are fixed, so a failure repeats.

use std::collections::BTreeSet;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use crdbook_analysis::diff::{self, Change, Impact};
use crdbook_analysis::history::{self, History, Span};
use crdbook_core::model::Release;
use crdbook_testing::{crd_of, object};

use crate::support::catalog;
use crate::support::manifests::{Verdict, manifest, verdict};

const UPGRADES_PER_SEED: usize = 60;
const MANIFESTS_PER_UPGRADE: usize = 60;

/// For each field, what its schema always has, the keywords that it may have, and values to try.
const FIELDS: &str = r#"
n:
  base: {type: integer}
  keywords:
    minimum: [0, 1, 2]
    exclusiveMinimum: [true]
    maximum: [2, 3, 4]
    exclusiveMaximum: [true]
    multipleOf: [1, 2, 4]
    enum: [[1, 2], [2], [2, 3, 4]]
    default: [2]
    type: [number]
    x-kubernetes-validations: [[{rule: self > 0}], [{rule: self >= 1}], [{rule: self != 3}]]
  values: [-1, 0, 1, 2, 2, 2, 2.5, 3, 4, 5]
s:
  base: {type: string}
  keywords:
    minLength: [1, 2]
    maxLength: [1, 2, 3]
    pattern: ['^a', '^[ab]+$', '^(a|b|ab)$', '^[ab]{0,2}$']
    enum: [[a], [a, b], [a, b, ab]]
    default: [a, b]
    nullable: [true]
    x-kubernetes-validations: [[{rule: "self != 'b'"}], [{rule: self.size() < 3}]]
  values: ['', a, a, a, b, ab, ba, aaa, aaaa, c, null]
f:
  base: {type: boolean}
  keywords:
    default: [true, false]
    enum: [[true], [true, false]]
    nullable: [true]
  values: [true, false, null]
l:
  base: {type: array, items: {type: string, enum: [a, b]}}
  keywords:
    minItems: [1, 2]
    maxItems: [1, 2]
    items: [{type: string, enum: [a, b, c]}, {type: string, enum: [a]}]
    x-kubernetes-list-type: [atomic, set]
    x-kubernetes-validations:
    - [{rule: "self.all(x, x != 'c')"}]
    - [{rule: "self.exists(x, x == 'a')"}]
    - [{rule: "self.all(x, self.exists_one(y, x == y))"}]
    - [{rule: "size(self.filter(x, size(self.filter(y, x == y)) > 1)) == 0"}]
    - [{rule: "self.filter(x, x == 'c').size() <= 1"}]
    - [{rule: "self.filter(x, x == 'b').size() <= 1"}]
    - [{rule: "self.size() == 0 || self[0] != 'c'"}]
  values: [[], [a], [a], [b], [c], [a, b], [a, a], [b, b], [c, c], [a, b, c]]
o:
  base: {type: object}
  keywords:
    properties: [{k: {type: string}}, {k: {type: object, properties: {j: {type: integer}}}}]
    additionalProperties: [true, {type: string}]
    x-kubernetes-preserve-unknown-fields: [true]
    minProperties: [1]
    maxProperties: [1]
  values: [{}, {k: a}, {k: a, m: b}, {m: 1}, {k: {j: 1}}, {m: {j: 1}}]
"#;

/// The keywords that `spec` itself may have.
const CONSTRAINTS: &str = r#"
required: [[n], [s], [n, f]]
minProperties: [1, 2]
maxProperties: [2, 4]
oneOf: [[{required: [n]}, {required: [s]}], [{required: [n]}, {required: [s]}, {required: [f]}]]
anyOf: [[{required: [n]}, {required: [l]}], [{properties: {s: {enum: [a]}}}, {required: [f]}]]
not: [{required: [f, l]}, {required: [s], properties: {s: {enum: [ab]}}}]
x-kubernetes-validations:
- [{rule: has(self.n)}]
- [{rule: has(self.n) || has(self.s)}]
- [{rule: '!has(self.f) || has(self.n)'}]
- [{rule: has(self.n) != has(self.s)}]
- [{rule: "!has(self.s) || self.s != 'ab' || has(self.f)"}]
- [{rule: "self.s == 'a' || self.f"}]
- [{rule: "self.?s.orValue('a') in ['a', 'b']"}]
- [{rule: 'has(self.n) ? self.n >= 1 : true'}]
- [{rule: '!has(self.l) || self.l.size() <= 2'}]
- [{rule: '(has(self.l) ? self.l.size() : 0) + (has(self.s) ? self.s.size() : 0) <= 4'}]
"#;

struct Generator {
    random: Random,
    fields: Map<String, Value>,
    constraints: Value,
}

impl Generator {
    fn new(seed: u64) -> Self {
        Self {
            random: Random::seed_from_u64(seed),
            fields: serde_yaml::from_str(FIELDS).unwrap(),
            constraints: serde_yaml::from_str(CONSTRAINTS).unwrap(),
        }
    }

    fn pick(&mut self, choices: &Value) -> Value {
        let choices = choices.as_array().unwrap();
        choices.choose(&mut self.random).unwrap().clone()
    }

    /// Makes one random edit, which adds or drops a field, or sets or drops a keyword.
    fn edit(&mut self, spec: &mut Value) {
        let names: Value = self.fields.keys().cloned().collect();
        let name = self.pick(&names).as_str().unwrap().to_owned();
        let field = self.fields[&name].clone();

        if self.random.random_bool(0.3) {
            self.edit_keyword(spec, &self.constraints.clone());
        } else if spec["properties"].get(&name).is_none() {
            spec["properties"][&name] = field["base"].clone();
        } else if self.random.random_bool(0.1) {
            spec["properties"].as_object_mut().unwrap().remove(&name);
        } else {
            self.edit_keyword(&mut spec["properties"][&name], &field["keywords"]);
        }
    }

    fn edit_keyword(&mut self, schema: &mut Value, keywords: &Value) {
        let names: Value = keywords.as_object().unwrap().keys().cloned().collect();
        let name = self.pick(&names).as_str().unwrap().to_owned();
        let is_needed = name == "type" || name == "items";
        if schema.get(&name).is_some() && !is_needed && self.random.random_bool(0.4) {
            schema.as_object_mut().unwrap().remove(&name);
        } else {
            schema[&name] = self.pick(&keywords[&name]);
        }
    }

    fn upgrade(&mut self) -> (Value, Value) {
        let mut old = object(json!({}));
        for _ in 0..self.random.random_range(4..20) {
            self.edit(&mut old);
        }
        let mut new = old.clone();
        for _ in 0..self.random.random_range(1..4) {
            self.edit(&mut new);
        }
        (old, new)
    }

    fn manifest(&mut self, schema: &Value) -> Value {
        let mut spec = Map::new();
        for name in schema["properties"].as_object().unwrap().keys() {
            if self.random.random_bool(0.5) {
                let values = self.fields[name]["values"].clone();
                spec.insert(name.clone(), self.pick(&values));
            }
        }
        manifest("Widget", spec.into())
    }
}

/// Returns how many valid manifests were tried against an upgrade that has only compatible changes.
fn check_upgrades(seed: u64) -> usize {
    let mut generator = Generator::new(seed);
    let mut tried = 0;
    for _ in 0..UPGRADES_PER_SEED {
        let (before, after) = generator.upgrade();
        let manifests =
            Vec::from_iter((0..MANIFESTS_PER_UPGRADE).map(|_| generator.manifest(&before)));
        let old = catalog(&crd_of("Widget", before.clone()));
        let new = catalog(&crd_of("Widget", after.clone()));

        let changes = diff::all_sets(&old, &new);
        if changes.is_empty()
            || changes
                .iter()
                .any(|change| change.impact != Impact::Compatible)
        {
            continue;
        }

        for manifest in manifests {
            if verdict(&old, &manifest) == Verdict::Accepted {
                assert_eq!(
                    verdict(&new, &manifest),
                    Verdict::Accepted,
                    "with the seed {seed}, {manifest} fails the upgrade from\n{before}\nto\n{after}"
                );
                tried += 1;
            }
        }
    }
    tried
}

#[test]
fn no_compatible_change_refuses_an_old_manifest() {
    let seeds = std::env::var("CRDBOOK_TEST_SEEDS").map_or(12, |count| count.parse().unwrap());

    let tried: usize = (0..seeds).into_par_iter().map(check_upgrades).sum();

    println!("{tried} manifests were tried");
    assert!(tried > 2000, "only {tried} manifests were tried");
}

/// Makes releases of which each has a few random edits. Now and then one lacks the kind.
fn random_history(seed: u64) -> Vec<Release> {
    let mut generator = Generator::new(seed);
    let mut spec = object(json!({}));

    let mut releases = Vec::new();
    for minor in 0..8 {
        for _ in 0..if minor == 0 { 8 } else { 2 } {
            generator.edit(&mut spec);
        }
        let is_missing = generator.random.random_bool(0.05);
        let kinds = catalog(&crd_of("Widget", spec.clone())).only(|_| !is_missing);
        releases.push(Release::new(&format!("v1.{minor}.0"), kinds));
    }
    releases
}

fn in_words<'a>(changes: impl Iterator<Item = &'a Change>) -> BTreeSet<String> {
    let changes = changes.filter(|change| change.impact != Impact::Docs);
    changes
        .map(|change| format!("{:?} {} {:?}", change.impact, change.path, change.message))
        .collect()
}

#[test]
fn the_changes_that_last_between_two_releases_are_those_of_diff() {
    let seeds = std::env::var("CRDBOOK_TEST_SEEDS").map_or(8, |count| count.parse().unwrap());

    (0..seeds).into_par_iter().for_each(|seed| {
        let releases = random_history(seed);
        let newest = releases.last().unwrap().catalog.clone();
        let history = History::new(releases.clone(), releases.len(), &newest, 0);
        let lasting = history::lasting_changes(&Vec::from_iter(&history.entries));

        for to in 0..releases.len() {
            for from in 0..to {
                let is_in = |span: &Span| span.from.contains(&from) && span.to.contains(&to);
                let shown = lasting.iter().filter(|own| own.spans.iter().any(is_in));
                let direct = diff::catalogs(&releases[from].catalog, &releases[to].catalog);

                assert!(
                    shown
                        .clone()
                        .all(|own| from < own.release && own.release <= to)
                );
                assert_eq!(
                    in_words(shown.map(|own| &own.change)),
                    in_words(direct.iter()),
                    "seed {seed}, from {from} to {to}"
                );
            }
        }
    });
}
