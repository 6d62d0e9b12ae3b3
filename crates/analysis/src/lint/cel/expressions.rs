//! Finds the rules of a version, and estimates each at its place.

use crdbook_core::model::{FieldPath, Shared};
use crdbook_core::util::text::{shorten, single_spaced};
use crdbook_core::validate::SchemaRole;
use crdbook_core::validate::cel::cost::{self, Bound, Bounds, Estimate, Part, Place, Setting};
use crdbook_core::validate::cel::{RuleChecker, RuleScope, ServerVersion, Typed};

/// A `rule` or a `messageExpression` that compiles.
pub struct Expression<'a> {
    source: &'a str,
    pub is_message: bool,
    pub typed: Typed,
    schema: &'a Shared,
    place: Place,
    /// The lists and maps around it.
    around: Vec<(Place, Bound)>,
}

impl Expression<'_> {
    pub fn path(&self) -> FieldPath {
        path_of(&self.place)
    }

    pub fn in_words(&self) -> String {
        const MOST_CHARACTERS: usize = 80;

        let noun = if self.is_message {
            "messageExpression"
        } else {
            "rule"
        };
        let text = shorten(&single_spaced(self.source), MOST_CHARACTERS);
        format!("the {noun} `{text}`")
    }

    /// Estimates all runs in one object. The server counts a message only once.
    pub fn estimate(&self, assumed: &Bounds, server: ServerVersion) -> Estimate {
        let mut estimate = self.typed.estimate(Setting {
            schema: self.schema,
            place: &self.place,
            assumed,
            server,
        });
        if !self.is_message {
            estimate.cost = estimate.cost.saturating_mul(self.runs(assumed));
            estimate.consulted.extend(self.around.iter().cloned());
        }
        estimate
    }

    /// Returns how often a rule can run. One missing bound leaves only the size of a request.
    pub fn runs(&self, assumed: &Bounds) -> u64 {
        let mut runs: u64 = 1;
        for (place, bound) in &self.around {
            match assumed.get(place).copied().or(bound.stated) {
                Some(most) => runs = runs.saturating_mul(most),
                None => return cost::most_in_one_request(self.schema),
            }
        }
        runs
    }
}

pub fn path_of(place: &[Part]) -> FieldPath {
    FieldPath::from_names(place.iter().filter_map(|part| match part {
        Part::Field(name) => Some(name),
        Part::Items | Part::Values => None,
    }))
}

pub fn all_in(root: &Shared) -> Vec<Expression<'_>> {
    let mut search = Search::default();
    search.visit(root);
    search.found
}

#[derive(Default)]
struct Search<'a> {
    place: Place,
    around: Vec<(Place, Bound)>,
    found: Vec<Expression<'a>>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, schema: &'a Shared) {
        if !schema.rules.is_empty() {
            self.add_own(schema);
        }

        let outer = self.around.len();
        if let Some(bound) = Bound::of(schema) {
            self.around.push((self.place.clone(), bound));
        }
        for (name, field) in &schema.properties {
            self.enter(field, || Part::Field(name.clone()));
        }
        if let Some(items) = &schema.items {
            self.enter(items, || Part::Items);
        }
        if let Some(values) = &schema.values {
            self.enter(values, || Part::Values);
        }
        self.around.truncate(outer);
    }

    fn enter(&mut self, schema: &'a Shared, part: impl FnOnce() -> Part) {
        if has_rules(schema) {
            self.place.push(part());
            self.visit(schema);
            self.place.pop();
        }
    }

    fn add_own(&mut self, schema: &'a Shared) {
        let role = if self.place.is_empty() {
            SchemaRole::Root
        } else {
            SchemaRole::Field
        };
        let checker = RuleChecker::of(RuleScope { schema, role });

        for rule in &schema.rules {
            let message = rule.option("messageExpression");
            for (source, is_message) in [(Some(&*rule.rule), false), (message, true)] {
                if let Some(source) = source
                    && let Some(typed) = checker.typed(source, rule)
                {
                    self.found.push(Expression {
                        source,
                        is_message,
                        typed,
                        schema,
                        place: self.place.clone(),
                        around: self.around.clone(),
                    });
                }
            }
        }
    }
}

fn has_rules(schema: &Shared) -> bool {
    !schema.rules.is_empty() || schema.inner_schemas().any(has_rules)
}
