//! `allOf`, `anyOf`, `oneOf` and `not` may constrain values, but not say what the fields are.

use crdbook_core::definition::{Fault, WrittenSchema};
use crdbook_core::model::{Junctor, Keyword, Schema};
use crdbook_core::yaml::{MapEntry, Node};

use crate::lint::written::branches::{self, Branch};
use crate::lint::written::{REFUSED, is_set};

/// A branch may have none of these, and none of Kubernetes' extensions.
const ONLY_OUTSIDE: [&str; 7] = [
    "type",
    "description",
    "title",
    "default",
    "nullable",
    "additionalProperties",
    "uniqueItems",
];

pub fn check(written: &WrittenSchema<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    for branch in branches::below(written.node) {
        let misplaced = branch
            .node
            .entries()
            .iter()
            .filter(|entry| is_misplaced(entry));
        faults.extend(misplaced.map(|entry| misplaced_key(entry, &branch)));

        if let Some(metadata) = branch
            .node
            .get("properties")
            .and_then(|all| all.entry("metadata"))
        {
            let predicate = format!(
                "names a field `metadata` inside `{}`",
                branch.junctor.name()
            );
            faults.push(Fault::new(
                metadata.position,
                predicate,
                "use a CEL rule for it",
            ));
        }
    }

    // The server demands this only of the root's own junctors.
    if written.is_root() {
        add_undeclared_in_branches(written.node, written.schema, &mut faults);
    }
    faults
}

fn is_misplaced(entry: &MapEntry<'_>) -> bool {
    let key = &*entry.key;
    let is_forbidden = ONLY_OUTSIDE.contains(&key) || REFUSED.contains(&key) || is_extension(key);
    let is_tolerated = key == "additionalProperties" && entry.value.as_bool() == Some(false);
    is_forbidden && is_set(entry) && !is_tolerated
}

fn is_extension(key: &str) -> bool {
    key == "x-kubernetes-validations" || (key.starts_with("x-") && Keyword::NAMES.contains(&key))
}

fn misplaced_key(entry: &MapEntry<'_>, branch: &Branch<'_>) -> Fault {
    let junctor = branch.junctor.name();
    let predicate = format!(
        "has `{}` inside `{junctor}`, where Kubernetes refuses it",
        entry.key
    );
    let hint = match &*entry.key {
        "type" => format!(
            "state the one type beside `{junctor}`; for two, use `x-kubernetes-int-or-string` \
             or `x-kubernetes-preserve-unknown-fields`"
        ),
        _ => format!("move it out of `{junctor}`, to the field's own schema"),
    };
    Fault::new(entry.position, predicate, hint)
}

fn add_undeclared_in_branches(node: &Node<'_>, schema: &Schema, faults: &mut Vec<Fault>) {
    for branch in Junctor::ALL
        .into_iter()
        .flat_map(|junctor| branches::direct(node, junctor))
    {
        add_undeclared(branch, schema, faults);
    }
}

fn add_undeclared(branch: &Node<'_>, schema: &Schema, faults: &mut Vec<Fault>) {
    add_undeclared_in_branches(branch, schema, faults);

    let fields = branch.entries_at(&["properties"]).iter();
    let fields = fields.map(|field| (field, schema.property(&field.key)));
    let items = branch
        .entry("items")
        .map(|items| (items, schema.items.as_ref()));
    for (entry, declared) in fields.chain(items) {
        match declared {
            Some(declared) => add_undeclared(&entry.value, declared, faults),
            None => faults.push(Fault::new(
                entry.position,
                format!("has `{}` only inside a junctor", entry.key),
                "declare it outside of the junctor too, with its type",
            )),
        }
    }
}
