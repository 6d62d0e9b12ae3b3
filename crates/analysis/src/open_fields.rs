//! Gives the fields that a CRD leaves open the schemas that the config has for them.

use crdbook_core::model::{BeyondCrd, Expectation, FieldPattern, Schema, Shared};

/// Returns the schema with the expectation on each open field that the pattern names.
pub fn with_expectation(
    schema: &Shared,
    pattern: &FieldPattern,
    expectation: &Expectation,
) -> Shared {
    let walk = Walk {
        pattern,
        expectation,
    };
    walk.below(schema, &mut Vec::new())
}

struct Walk<'w> {
    pattern: &'w FieldPattern,
    expectation: &'w Expectation,
}

impl Walk<'_> {
    /// `names` is the way from the root to the schema.
    fn below<'s>(&self, schema: &'s Shared, names: &mut Vec<&'s str>) -> Shared {
        if schema.field_count() == 0 {
            return schema.clone();
        }

        let mut changed = Schema::clone(schema);
        if let (Some(own), Some(element)) = (changed.element_mut(), schema.element()) {
            *own = self.below(element, names);
        }
        for (name, field) in &schema.properties {
            names.push(name);
            if !self.pattern.covers(names) {
                changed.set_property(name, self.below(field, names));
            } else if self.fits(field, schema) {
                let open = BeyondCrd::Open(self.expectation.clone());
                changed.set_property(name, Schema::clone(field).being(open).share());
            }
            names.pop();
        }
        changed.share()
    }

    fn fits(&self, field: &Shared, parent: &Schema) -> bool {
        let is_open = field.field_count() == 0 || field.takes_any_key();
        match self.expectation {
            Expectation::Always(_) => is_open,
            Expectation::BySibling(cases) => is_open && parent.property(&cases.sibling).is_some(),
        }
    }
}
