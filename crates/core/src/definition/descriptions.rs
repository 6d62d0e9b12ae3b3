//! Finds the `description` keywords in the schemas of a definition, as it was written.

use crate::yaml::{MapEntry, Node};

/// The value of these keywords is a mapping from names to schemas.
const NAMED_SCHEMAS: [&str; 3] = ["properties", "patternProperties", "definitions"];
/// The value of these keywords is a schema, or a list of schemas.
const INNER_SCHEMAS: [&str; 6] = [
    "items",
    "additionalProperties",
    "not",
    "allOf",
    "anyOf",
    "oneOf",
];

#[derive(Clone, Copy)]
pub struct Description<'n> {
    pub entry: &'n MapEntry<'n>,
    /// The depth is 0 for the kind, 1 for `spec`, 2 for its fields, and so on.
    pub depth: usize,
    /// Whether its schema has other keys too.
    pub has_siblings: bool,
}

/// One turn on the way from a definition to a schema in it.
#[derive(Clone, Copy)]
pub enum Turn<'n> {
    Key(&'n str),
    Index(usize),
}

/// Calls `visit` with each description, and with the way to the schema that has it.
pub fn visit_descriptions<'n>(
    definition: &'n Node<'n>,
    visit: impl FnMut(Description<'n>, &[Turn<'n>]),
) {
    let mut walk = Walk {
        way: vec![Turn::Key("spec")],
        visit,
    };

    let versions = definition.items_at(&["spec", "versions"]);
    for (index, version) in versions.iter().enumerate() {
        if let Some(root) = version.at(&["schema", "openAPIV3Schema"]) {
            let turns = [
                Turn::Key("versions"),
                Turn::Index(index),
                Turn::Key("schema"),
                Turn::Key("openAPIV3Schema"),
            ];
            walk.schema(&turns, root, 0);
        }
    }
    if let Some(root) = definition.at(&["spec", "validation", "openAPIV3Schema"]) {
        walk.schema(
            &[Turn::Key("validation"), Turn::Key("openAPIV3Schema")],
            root,
            0,
        );
    }
}

struct Walk<'n, F> {
    way: Vec<Turn<'n>>,
    visit: F,
}

impl<'n, F: FnMut(Description<'n>, &[Turn<'n>])> Walk<'n, F> {
    /// `turns` lead to the schema from the one above it.
    fn schema(&mut self, turns: &[Turn<'n>], schema: &'n Node<'n>, depth: usize) {
        self.way.extend_from_slice(turns);
        for entry in schema.entries() {
            if entry.key == "description" {
                let has_siblings = schema.entries().len() > 1;
                (self.visit)(
                    Description {
                        entry,
                        depth,
                        has_siblings,
                    },
                    &self.way,
                );
            } else {
                self.schemas_under(entry, depth);
            }
        }
        self.way.truncate(self.way.len() - turns.len());
    }

    fn schemas_under(&mut self, keyword: &'n MapEntry<'n>, depth: usize) {
        let key = Turn::Key(&keyword.key);
        if NAMED_SCHEMAS.contains(&&*keyword.key) {
            for field in keyword.value.entries() {
                self.schema(&[key, Turn::Key(&field.key)], &field.value, depth + 1);
            }
        } else if INNER_SCHEMAS.contains(&&*keyword.key) {
            let Some(branches) = keyword.value.as_list() else {
                return self.schema(&[key], &keyword.value, depth);
            };
            for (index, branch) in branches.iter().enumerate() {
                self.schema(&[key, Turn::Index(index)], branch, depth);
            }
        }
    }
}
