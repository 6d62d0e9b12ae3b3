//! Lists what stands inside a schema's `allOf`, `anyOf`, `oneOf` and `not`.

use crdbook_core::model::Junctor;
use crdbook_core::yaml::Node;

/// A branch, or the schema of a field or of the items inside one.
pub struct Branch<'a> {
    /// The outermost junctor that holds it.
    pub junctor: Junctor,
    pub node: &'a Node<'a>,
}

/// Leaves out the one pair of branches that may state types: `anyOf` an integer and a string.
pub fn below<'a>(schema: &'a Node<'a>) -> Vec<Branch<'a>> {
    let mut found = Vec::new();
    for junctor in Junctor::ALL {
        if junctor == Junctor::AnyOf && is_integer_or_string(schema) {
            continue;
        }
        for (index, node) in direct(schema, junctor).iter().enumerate() {
            let mut nodes = vec![node];
            // The pair may also be the `anyOf` of the first branch of `allOf`.
            if !(junctor == Junctor::AllOf && index == 0 && is_integer_or_string(node)) {
                add_inner(node, &mut nodes);
            }
            found.extend(nodes.into_iter().map(|node| Branch { junctor, node }));
        }
    }
    found
}

pub fn direct<'a>(schema: &'a Node<'a>, junctor: Junctor) -> &'a [Node<'a>] {
    schema
        .get(junctor.name())
        .map_or(&[], Node::as_list_or_self)
}

fn add_inner<'a>(branch: &'a Node<'a>, nodes: &mut Vec<&'a Node<'a>>) {
    let fields = branch.entries_at(&["properties"]);
    let inner = Junctor::ALL
        .into_iter()
        .flat_map(|junctor| direct(branch, junctor))
        .chain(fields.iter().map(|field| &field.value))
        .chain(branch.get("items"));
    for node in inner {
        nodes.push(node);
        add_inner(node, nodes);
    }
}

fn is_integer_or_string(schema: &Node<'_>) -> bool {
    match direct(schema, Junctor::AnyOf) {
        [first, second] => states_only(first, "integer") && states_only(second, "string"),
        _ => false,
    }
}

fn states_only(branch: &Node<'_>, type_name: &str) -> bool {
    branch.entries().len() == 1 && branch.text_at(&["type"]) == Some(type_name)
}
