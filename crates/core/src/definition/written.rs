//! The parts of a definition as their author wrote them, which is how the lint rules see them.

use crate::diagnostic::Position;
use crate::model::{DefinedBy, FieldPath, Keyword, STANDARD_FIELDS, Schema};
use crate::yaml::{Node, Remark};

pub enum Written<'a> {
    Definition {
        object: &'a Node<'a>,
        context: DefinitionContext<'a>,
    },
    Version {
        node: &'a Node<'a>,
        schema: Option<&'a Schema>,
        context: DefinitionContext<'a>,
    },
    /// The root of a version's schema, a field, or the items or values of one.
    Schema(WrittenSchema<'a>),
    /// A key on which the YAML parser has a remark.
    Key(&'a Remark),
}

/// What holds for all parts of one definition.
#[derive(Clone, Copy)]
pub struct DefinitionContext<'a> {
    pub defined_by: &'a DefinedBy,
    /// Whether it is a Helm template, in which any value may be a stand-in.
    pub is_template: bool,
}

impl DefinitionContext<'_> {
    /// Whether the API server gets the definition just as it stands here.
    pub fn is_sent_as_written(self) -> bool {
        *self.defined_by == DefinedBy::Crd && !self.is_template
    }

    /// Whether the API server gets the schemas of its fields, be it by way of Crossplane.
    pub fn has_real_schemas(self) -> bool {
        *self.defined_by != DefinedBy::LegacyCrd && !self.is_template
    }
}

pub struct WrittenSchema<'a> {
    pub node: &'a Node<'a>,
    /// What was read from the node, before any missing type was filled in.
    pub schema: &'a Schema,
    /// The position of the key that holds this schema.
    pub position: Position,
    pub path: &'a FieldPath,
    pub ancestry: Ancestry,
    pub context: DefinitionContext<'a>,
}

/// What lies between a schema and the root.
#[derive(Clone, Copy, Default)]
pub struct Ancestry {
    /// The root has the depth 0. Each field, list and map adds one.
    depth: usize,
    is_in_list: bool,
    /// Whether it lies in a list whose items have no keys.
    pub is_in_unkeyed_list: bool,
    pub is_in_map: bool,
    /// The object in whose `apiVersion`, `kind` or `metadata` it lies, if it does.
    pub header_of: Option<Resource>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Resource {
    Root,
    Embedded,
}

impl Ancestry {
    /// Returns the ancestry of a field. `holder` is the schema that has this one.
    pub(super) fn of_field(self, name: &str, holder: &Node<'_>) -> Self {
        let mut inner = self.deeper();
        if self.header_of.is_none() && STANDARD_FIELDS.contains(&name) {
            let flag = holder.get(Keyword::EmbeddedResource.name());
            if self.depth == 0 {
                inner.header_of = Some(Resource::Root);
            } else if flag.and_then(Node::as_bool) == Some(true) {
                inner.header_of = Some(Resource::Embedded);
            }
        }
        inner
    }

    pub(super) fn of_items(self, list: &Node<'_>) -> Self {
        let is_keyed = list.text_at(&[Keyword::ListType.name()]) == Some("map");
        Self {
            is_in_list: true,
            is_in_unkeyed_list: self.is_in_unkeyed_list || !is_keyed,
            ..self.deeper()
        }
    }

    pub(super) fn of_values(self) -> Self {
        Self {
            is_in_map: true,
            ..self.deeper()
        }
    }

    fn deeper(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

impl WrittenSchema<'_> {
    pub fn is_root(&self) -> bool {
        self.ancestry.depth == 0
    }

    /// Whether Crossplane makes this schema anew, as it does the root, `spec` and `status`.
    pub fn is_remade_by_crossplane(&self) -> bool {
        let is_near_root =
            self.ancestry.depth <= 1 || self.ancestry.header_of == Some(Resource::Root);
        self.context.defined_by.is_composite() && is_near_root
    }

    /// The server is strict about keys only outside of lists and maps, and Crossplane never is.
    pub fn drops_unknown_keys(&self) -> bool {
        match self.context.defined_by {
            DefinedBy::Crd => self.ancestry.is_in_list || self.ancestry.is_in_map,
            other => other.is_composite(),
        }
    }

    /// Returns where one of the schema's keys stands, or else where the schema does.
    pub fn position_of_key(&self, key: &str) -> Position {
        self.node
            .entry(key)
            .map_or(self.position, |entry| entry.position)
    }
}
