//! CRD v1 takes only a *structural* schema: one that gives every field a type, in one plain form.
//!
//! kubectl also refuses any key that it does not know, so misspelt keys are reported here too.

use crate::crd::{Fault, Written, WrittenSchema, misspelt_key};
use crate::diagnostic::{Position, did_you_mean};
use crate::lint::finding::Level;
use crate::lint::rule::{Check, Rule};
use crate::model::{Format, Keyword, Schema, Type};
use crate::yaml::Node;

pub static RULE: Rule = Rule {
    id: "not-structural",
    level: Level::Error,
    summary: "Kubernetes refuses the schema",
    check: Check::Written(check),
};

/// The API server rejects these OpenAPI keywords in a CRD.
const REFUSED: [&str; 7] = [
    "$ref",
    "$schema",
    "id",
    "definitions",
    "dependencies",
    "patternProperties",
    "additionalItems",
];

/// These keys of a schema are known, although they are no [`Keyword`].
const STRUCTURE: [&str; 9] = [
    "type",
    "description",
    "properties",
    "required",
    "items",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
];

/// Without the keys below, a definition still has pages, but wrong ones.
const OBJECT_KEYS: [&str; 3] = ["apiVersion", "kind", "metadata"];
const SPEC_KEYS: [&str; 1] = ["scope"];
const NAMES_KEYS: [&str; 3] = ["singular", "shortNames", "categories"];
const VERSION_KEYS: [&str; 6] = [
    "served",
    "storage",
    "deprecated",
    "schema",
    "subresources",
    "additionalPrinterColumns",
];

fn check(part: &Written<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    match part {
        Written::Definition { object, .. } => {
            faults.extend(misspelt_keys(object, &[], &OBJECT_KEYS));
            faults.extend(misspelt_keys(object, &["spec"], &SPEC_KEYS));
            faults.extend(misspelt_keys(object, &["spec", "names"], &NAMES_KEYS));
        }
        Written::Version {
            node,
            format,
            has_schema,
        } => {
            faults.extend(misspelt_keys(node, &[], &VERSION_KEYS));
            if !has_schema && **format == Format::Crd {
                let hint = "add `schema.openAPIV3Schema` to the version";
                faults.push(RULE.fault(node.position, "has no schema, which CRD v1 demands", hint));
            }
        }
        Written::Schema(written) if *written.format != Format::LegacyCrd => {
            faults.extend(refused_keyword(written).or_else(|| wrong_structure(written)));
            faults.extend(unknown_keywords(written));
        }
        Written::Schema(_) | Written::Key(_) => {}
    }
    faults
}

/// Looks for slips of the `expected` keys in the mapping that `way` leads to.
fn misspelt_keys(root: &Node<'_>, way: &[&str], expected: &[&str]) -> Vec<Fault> {
    let Some(parent) = root.at(way) else {
        return Vec::new();
    };

    let mut faults = Vec::new();
    for key in expected.iter().filter(|key| parent.get(key).is_none()) {
        if let Some(typo) = misspelt_key(parent, key) {
            faults.push(unknown_key(
                &typo.key,
                typo.position,
                format!("did you mean `{key}`?"),
            ));
        }
    }
    faults
}

fn refused_keyword(written: &WrittenSchema<'_>) -> Option<Fault> {
    let name = REFUSED
        .into_iter()
        .find(|name| has_keyword(written.schema, name))?;
    let predicate = format!("uses `{name}`, which Kubernetes refuses and crdbook does not follow");
    Some(RULE.fault(written.position, predicate, "write the schema out in place"))
}

/// Reports only the first fault, since one often causes the next.
fn wrong_structure(written: &WrittenSchema<'_>) -> Option<Fault> {
    let schema = written.schema;
    let limits_other_keys = schema
        .get(&Keyword::AdditionalProperties)
        .is_some_and(|extra| *extra != true);
    let may_lack_type =
        schema.flag(&Keyword::IntOrString) || schema.flag(&Keyword::PreserveUnknownFields);

    // The reader keeps a `type` or `items` that it cannot use as a plain keyword.
    let (predicate, hint) = if written.node.is_null() {
        ("has no schema", "give it a `type`")
    } else if has_keyword(schema, "type") {
        (
            "has a `type` that Kubernetes does not know",
            "use object, array, string, integer, number or boolean",
        )
    } else if has_keyword(schema, "items") {
        (
            "has `items` that is not the one schema of a list",
            "give a list one schema for all its items, and no `properties`",
        )
    } else if limits_other_keys && !schema.properties.is_empty() {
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
    Some(RULE.fault(written.position, predicate, hint))
}

fn unknown_keywords(written: &WrittenSchema<'_>) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (keyword, _) in &written.schema.keywords {
        let Keyword::Other(name) = keyword else {
            continue;
        };
        if name.starts_with("x-") || REFUSED.contains(&&**name) || STRUCTURE.contains(&&**name) {
            continue;
        }

        let known_keys = Keyword::NAMES.iter().copied().chain(STRUCTURE);
        let hint = did_you_mean(name, known_keys)
            .unwrap_or_else(|| "remove it, or check its indentation".to_owned());
        faults.push(unknown_key(name, written.position_of_key(name), hint));
    }
    faults
}

fn unknown_key(key: &str, position: Position, hint: String) -> Fault {
    RULE.fault(
        position,
        format!("has the unknown key `{key}`, which kubectl refuses"),
        hint,
    )
}

fn has_keyword(schema: &Schema, name: &str) -> bool {
    schema
        .keywords
        .iter()
        .any(|(keyword, _)| keyword.name() == name)
}
