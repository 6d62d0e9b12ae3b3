//! Finds the keys that Kubernetes does not know.

use crdbook_core::definition::{DefinitionContext, Fault, WrittenSchema, misspelt_key};
use crdbook_core::diagnostic::{Position, did_you_mean};
use crdbook_core::known_types::builtin::{DEFINITION, SCHEMA_DETAILS};
use crdbook_core::model::{Keyword, Schema, Step};
use crdbook_core::validate::{self, SchemaRole};
use crdbook_core::yaml::Node;
use serde_json::Value;

use super::{REFUSED, branches, details_of, without_schemas};
use crate::lint::advice;

/// These keys of a schema are known, although they are no [`Keyword`].
const STRUCTURE: [&str; 10] = [
    "type",
    "description",
    "properties",
    "required",
    "items",
    "allOf",
    "anyOf",
    "oneOf",
    "not",
    "x-kubernetes-validations",
];

/// Without the keys below, a definition still has pages, but wrong ones.
const OBJECT_KEYS: [&str; 3] = ["apiVersion", "kind", "metadata"];
const SPEC_KEYS: [&str; 2] = ["scope", "claimNames"];
const NAMES_KEYS: [&str; 3] = ["singular", "shortNames", "categories"];
const VERSION_KEYS: [&str; 6] = [
    "served",
    "storage",
    "deprecated",
    "schema",
    "subresources",
    "additionalPrinterColumns",
];

const MOST_SLIPS: usize = 4;
const CHECK_INDENTATION: &str = "remove it, or check its indentation";

/// These say what comes of an unknown key. Each follows the word "which".
const IS_REFUSED: &str = "kubectl refuses";
const IS_DROPPED: &str = "has no effect";

/// Of the other formats, crdbook does not know all keys. There it looks only for slips.
pub fn of_definition(object: &Node<'_>, context: DefinitionContext<'_>) -> Vec<Fault> {
    if context.is_sent_as_written() {
        return unknown_to(&DEFINITION, &without_schemas(object), object, IS_REFUSED);
    }

    let mut unknown = slips_of(&OBJECT_KEYS, Some(object));
    unknown.extend(slips_of(&SPEC_KEYS, object.get("spec")));
    unknown.extend(slips_of(&NAMES_KEYS, object.at(&["spec", "names"])));
    for version in object
        .at(&["spec", "versions"])
        .map_or(&[][..], Node::as_list_or_self)
    {
        unknown.extend(slips_of(&VERSION_KEYS, Some(version)));
    }
    unknown
}

/// `value` is what was read from `node`, or a part of that.
fn unknown_to(schema: &Schema, value: &Value, node: &Node<'_>, effect: &str) -> Vec<Fault> {
    let mut unknown = Vec::new();
    for violation in validate::unknown_fields(schema, value, SchemaRole::Field) {
        let steps = &violation.steps;
        let hint = place_in_v1(steps)
            .or_else(|| advice::suggestion(&violation, schema, value))
            .unwrap_or_else(|| CHECK_INDENTATION.to_owned());
        let key = steps.last().and_then(Step::key).unwrap_or_default();
        unknown.push(fault(key, node.locate(steps), effect, hint));
    }
    unknown
}

/// Says where v1 has what v1beta1 had under this key.
fn place_in_v1(steps: &[Step]) -> Option<String> {
    let keys: Vec<&str> = steps.iter().filter_map(Step::key).collect();
    let place = match keys[..] {
        ["spec", "validation"] => "`schema` in each version",
        ["spec", "version"] => "`name` in each item of `versions`",
        [
            "spec",
            "subresources" | "additionalPrinterColumns" | "selectableFields",
        ] => "this key in each version",
        [.., "additionalPrinterColumns", "JSONPath"] => "`jsonPath`",
        ["spec", "conversion", "webhookClientConfig"] => "`webhook.clientConfig`",
        ["spec", "conversion", "conversionReviewVersions"] => "this key under `webhook`",
        _ => return None,
    };
    Some(format!("that is the form of v1beta1; v1 has {place}"))
}

fn slips_of(expected: &[&str], parent: Option<&Node<'_>>) -> Vec<Fault> {
    let Some(parent) = parent else {
        return Vec::new();
    };

    let mut unknown = Vec::new();
    for key in expected.iter().filter(|key| parent.get(key).is_none()) {
        if let Some(typo) = misspelt_key(parent, key) {
            let hint = format!("did you mean `{key}`?");
            unknown.push(fault(&typo.key, typo.position, IS_REFUSED, hint));
        }
    }
    unknown
}

/// Checks a schema with its branches.
pub fn of_schema(written: &WrittenSchema<'_>) -> Vec<Fault> {
    let effect = if written.drops_unknown_keys() {
        IS_DROPPED
    } else {
        IS_REFUSED
    };
    let branches = branches::below(written.node);
    let nodes = std::iter::once(written.node).chain(branches.iter().map(|branch| branch.node));

    let mut unknown = Vec::new();
    for entry in nodes.flat_map(Node::entries) {
        if !is_known(&entry.key) {
            let hint = hint_for(&entry.key);
            unknown.push(fault(&entry.key, entry.position, effect, hint));
        }
    }
    if let Some(details) = details_of(written.node) {
        unknown.extend(unknown_to(&SCHEMA_DETAILS, &details, written.node, effect));
    }
    unknown
}

fn fault(key: &str, position: Position, effect: &str, hint: String) -> Fault {
    let predicate = format!("has the unknown key `{key}`, which {effect}");
    Fault::new(position, predicate, hint)
}

fn is_known(key: &str) -> bool {
    STRUCTURE.contains(&key) || Keyword::NAMES.contains(&key) || REFUSED.contains(&key)
}

fn hint_for(key: &str) -> String {
    if key == "const" {
        return "use an `enum` with one value".to_owned();
    }
    let known = Keyword::NAMES.iter().copied().chain(STRUCTURE);
    if !key.starts_with("x-") {
        return did_you_mean(key, known).unwrap_or_else(|| CHECK_INDENTATION.to_owned());
    }
    // All extensions start alike, so only one that differs by a slip is worth a suggestion.
    did_you_mean(
        key,
        known.filter(|name| strsim::damerau_levenshtein(key, name) <= MOST_SLIPS),
    )
    .unwrap_or_else(|| "remove it: a CRD cannot have this extension".to_owned())
}
