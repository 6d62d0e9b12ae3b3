//! CRD v1 takes only a *structural* schema: one that gives every field a type, in one plain form.
//!
//! kubectl also refuses most keys that it does not know, so misspelt keys are reported here too.

mod junctors;
mod resources;
mod structure;

use crdbook_core::definition::{Fault, Written};
use crdbook_core::model::DefinedBy;

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};
use crate::lint::written::unknown_keys;

pub static RULE: Rule = Rule {
    id: "not-structural",
    level: Level::Error,
    summary: "Kubernetes refuses the schema",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    match part {
        Written::Definition { object, context } => {
            faults.extend(unknown_keys::of_definition(object, *context))
        }
        Written::Version {
            node,
            schema: None,
            context,
        } if *context.defined_by == DefinedBy::Crd => {
            let hint = "add `schema.openAPIV3Schema` to the version";
            faults.push(Fault::new(
                node.position,
                "has no schema, which CRD v1 demands",
                hint,
            ));
        }
        Written::Schema(written) if *written.context.defined_by != DefinedBy::LegacyCrd => {
            faults.extend(structure::first_fault(written));
            if !written.drops_unknown_keys() {
                faults.extend(unknown_keys::of_schema(written));
            }
            if !written.is_remade_by_crossplane() {
                faults.extend(junctors::check(written));
                faults.extend(resources::check(written));
            }
        }
        _ => {}
    }
    faults
}
