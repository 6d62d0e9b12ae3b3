//! Kubernetes prunes a field that has no schema, so no object can satisfy a demand for it.

use crdbook_core::definition::{Fault, Written, WrittenSchema};
use crdbook_core::model::{DefinedBy, Keyword, STANDARD_FIELDS};

use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};

pub static RULE: Rule = Rule {
    id: "unknown-required",
    level: Level::Warning,
    summary: "A required name has no schema",
    check: Check::Written(check),
};

fn check(part: &Written<'_>) -> Vec<Fault> {
    let Written::Schema(written) = part else {
        return Vec::new();
    };

    let mut faults = Vec::new();
    for name in written
        .schema
        .required
        .iter()
        .filter(|name| is_pruned(name, written))
    {
        let predicate = format!(
            "requires `{name}`, which has no schema, \
             so Kubernetes prunes it and then finds it missing"
        );
        let hint = "declare it under `properties`, or take it out of `required`";
        faults.push(Fault::new(
            written.position_of_key("required"),
            predicate,
            hint,
        ));
    }
    faults
}

fn is_pruned(name: &str, parent: &WrittenSchema<'_>) -> bool {
    let schema = parent.schema;
    let is_whole_object = parent.is_root() || schema.flag(&Keyword::EmbeddedResource);
    let is_standard = is_whole_object && STANDARD_FIELDS.contains(&name);
    let keeps_any_key =
        *parent.context.defined_by == DefinedBy::LegacyCrd || schema.takes_any_key();
    schema.for_key(name).is_none() && !is_standard && !keeps_any_key
}
