//! What one schema may not say about its type and its contents.

use crdbook_core::definition::{Fault, WrittenSchema};
use crdbook_core::model::{Keyword, Type};
use crdbook_core::yaml::Node;

use crate::lint::written::{REFUSED, is_set};

/// Reports only the first fault, since one often causes the next.
pub fn first_fault(written: &WrittenSchema<'_>) -> Option<Fault> {
    refused_keyword(written)
        .or_else(|| wrong_structure(written))
        .or_else(|| wrong_flags(written))
}

fn refused_keyword(written: &WrittenSchema<'_>) -> Option<Fault> {
    let name = REFUSED
        .into_iter()
        .find(|name| written.node.entry(name).is_some_and(is_set))?;
    let predicate = format!("uses `{name}`, which Kubernetes refuses and crdbook does not follow");
    Some(Fault::new(
        written.position,
        predicate,
        "write the schema out in place",
    ))
}

fn wrong_structure(written: &WrittenSchema<'_>) -> Option<Fault> {
    let schema = written.schema;
    let limits_other_keys = schema
        .get(&Keyword::AdditionalProperties)
        .is_some_and(|extra| *extra != true);
    let may_lack_type = schema.flag(&Keyword::IntOrString)
        || schema.flag(&Keyword::PreserveUnknownFields)
        || written.is_remade_by_crossplane();

    // The reader keeps a `type` that it cannot use as a plain keyword.
    let (predicate, hint) = if written.node.is_null() {
        ("has no schema", "give it a `type`")
    } else if schema.has(&Keyword::named("type")) {
        (
            "has a `type` that Kubernetes does not know",
            "use object, array, string, integer, number or boolean",
        )
    } else if written.node.get("items").is_some_and(is_no_schema) {
        (
            "has `items` that is not the one schema of a list",
            "give a list one schema for all its items",
        )
    } else if limits_other_keys && written.node.entry("properties").is_some_and(is_set) {
        (
            "has both `properties` and `additionalProperties`",
            "keep one of the two",
        )
    } else if schema.flag(&Keyword::UniqueItems) {
        (
            "sets `uniqueItems`, which Kubernetes refuses",
            "use `x-kubernetes-list-type: set`",
        )
    } else if schema.declared_type == Some(Type::Array) && schema.items.is_none() {
        ("is a list without `items`", "give `items` a schema")
    } else if schema.declared_type.is_none() && !may_lack_type {
        (
            "has no `type`",
            "give it one, or set `x-kubernetes-preserve-unknown-fields: true` to take any value",
        )
    } else {
        return None;
    };
    Some(Fault::new(written.position, predicate, hint))
}

fn wrong_flags(written: &WrittenSchema<'_>) -> Option<Fault> {
    let preserve = Keyword::PreserveUnknownFields.name();
    if written.node.get(preserve).and_then(Node::as_bool) == Some(false) {
        let predicate = format!("sets `{preserve}` to false, which Kubernetes refuses");
        return Some(Fault::new(
            written.position_of_key(preserve),
            predicate,
            "leave the key out",
        ));
    }

    let schema = written.schema;
    let other = [Keyword::PreserveUnknownFields, Keyword::EmbeddedResource]
        .into_iter()
        .find(|flag| schema.flag(&Keyword::IntOrString) && schema.flag(flag))?;
    let predicate = format!(
        "has both `x-kubernetes-int-or-string` and `{}`",
        other.name()
    );
    Some(Fault::new(
        written.position_of_key(other.name()),
        predicate,
        "keep one of the two",
    ))
}

/// To the server, an empty list of schemas is the same as no `items`.
fn is_no_schema(items: &Node<'_>) -> bool {
    items.as_map().is_none() && items.as_list().is_none_or(|all| !all.is_empty())
}
