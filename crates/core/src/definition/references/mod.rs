//! Reads schemas that refer to each other with `$ref`, and writes each reference out.
//!
//! An OpenAPI document has such schemas, and so may a JSON Schema that the config names.

mod json_schema;
mod kubernetes;
mod pointer;
mod spending;

use std::ptr;

use thin_vec::ThinVec;

use super::access::{self, Read};
use super::schema::{RootSchema, normalize, read_plain_key};
use crate::diagnostic::{Diagnostic, Position};
use crate::limits;
use crate::model::{BeyondCrd, FieldPath, Junctor, Schema, Shared};
use crate::yaml::{self, MapEntry, Node};

pub use kubernetes::KIND_TAGS;
pub use pointer::Definition;
pub use spending::Spending;

/// A CRD takes two levels of YAML for each level of fields, and this keeps within the same limit.
pub const DEEPEST_FIELD: usize = limits::NESTING / 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Each definition is a type with a name.
    OpenApi,
    JsonSchema,
}

/// Reads any number of schemas from one document.
pub struct DocumentReader<'n, 'a> {
    root: &'n Node<'a>,
    dialect: Dialect,
    path: FieldPath,
    enclosing: Vec<Enclosing<'n, 'a>>,
    /// How many schemas and references lead to the current one.
    depth: usize,
    /// How many junctors the current schema stands in. Their branches declare no fields.
    junctors: usize,
    field_positions: Vec<Position>,
    spending: Spending,
}

/// A definition that the current schema stands in.
struct Enclosing<'n, 'a> {
    node: &'n Node<'a>,
    /// How many fields lead to it.
    path_depth: usize,
}

/// A parsed file that has one or more JSON Schemas.
pub struct JsonSchemas<'a>(Node<'a>);

impl<'a> JsonSchemas<'a> {
    pub fn parse(text: &'a str) -> Read<Self> {
        let mut documents = Vec::new();
        for chunk in yaml::split(text) {
            documents.extend(chunk.parse()?);
        }
        documents.retain(|document| !document.root.is_null());
        match &documents[..] {
            [only] => Ok(Self(only.root.clone())),
            _ => Err(Diagnostic::error("a JSON Schema must be one document")),
        }
    }

    /// Reads the schema at a pointer such as `/definitions/kafka`.
    pub fn at(&self, pointer: &str) -> Read<Shared> {
        let definition = pointer::find(pointer, &self.0)?;
        let mut reader = DocumentReader::new(&self.0, Dialect::JsonSchema);
        Ok(reader.read(definition, "this schema")?.schema)
    }
}

impl<'n, 'a> DocumentReader<'n, 'a> {
    pub fn new(root: &'n Node<'a>, dialect: Dialect) -> Self {
        Self {
            root,
            dialect,
            path: FieldPath::default(),
            enclosing: Vec::new(),
            depth: 0,
            junctors: 0,
            field_positions: Vec::new(),
            spending: Spending::default(),
        }
    }

    /// Reads one definition of the document. `subject` is what an error calls it.
    pub fn read(&mut self, definition: Definition<'n, 'a>, subject: &str) -> Read<RootSchema> {
        self.spending.start_schema(subject, definition.position);
        let schema = self.definition(definition)?.share();

        let mut field_positions = std::mem::take(&mut self.field_positions);
        // Where several schemas declare the fields of one object, their order is lost.
        if field_positions.len() != schema.field_count() {
            field_positions = vec![definition.position; schema.field_count()];
        }
        Ok(RootSchema {
            schema,
            field_positions,
        })
    }

    fn definition(&mut self, definition: Definition<'n, 'a>) -> Read<Schema> {
        let Definition { name, node, .. } = definition;
        let path_depth = self.path.depth();
        if let Some(same) = self
            .enclosing
            .iter()
            .find(|outer| ptr::eq(outer.node, node))
        {
            return self.repeat_of(definition, path_depth - same.path_depth);
        }

        self.enclosing.push(Enclosing { node, path_depth });
        let mut schema = self.schema(name, node)?;
        self.enclosing.pop();

        if self.dialect == Dialect::OpenApi {
            kubernetes::name_type(name, &mut schema);
        }
        Ok(schema)
    }

    fn repeat_of(&mut self, definition: Definition<'_, '_>, fields_up: usize) -> Read<Schema> {
        let mut schema = Schema::any_value();
        if fields_up > 0 && self.junctors == 0 {
            schema = schema.being(BeyondCrd::Repeat { fields_up });
        }

        if self.dialect == Dialect::OpenApi {
            let mut description = "";
            if let Some(node) = definition.node.get("description") {
                self.spending.add_value(node)?;
                description = node.as_str().unwrap_or_default();
            }
            schema.named_type = kubernetes::named_type(definition.name, description);
        }
        Ok(schema)
    }

    /// `name` is what an error calls the node.
    fn schema(&mut self, name: &str, node: &'n Node<'a>) -> Read<Schema> {
        if node.is_null() || node.as_bool().is_some() {
            return Ok(json_schema::of_flag(node.as_bool().unwrap_or(true)));
        }
        if self.depth >= limits::NESTING || self.path.depth() > DEEPEST_FIELD {
            return Err(limits::nested_too_deeply().at(node.position));
        }
        self.depth += 1;

        let reference = reference_in(node);
        let is_wrapped = reference.is_some() && node.get("$ref").is_none();
        let key_of_reference = if is_wrapped { "allOf" } else { "$ref" };
        let mut schema = Schema::default();
        for entry in access::as_map(name, node)? {
            if entry.key != key_of_reference && !entry.value.is_null() && entry.key != KIND_TAGS {
                self.read_key(entry, &mut schema)?;
            }
        }
        // Of two values for a keyword, the later is the schema's own.
        for (keyword, value) in std::mem::take(&mut schema.keywords) {
            schema.set(keyword, value);
        }

        if let Some(reference) = reference {
            self.spending.add_value(reference)?;
            let definition = pointer::follow(reference, self.root)?;
            schema = json_schema::extended(self.definition(definition)?, schema);
        }
        self.depth -= 1;
        Ok(self.finished(schema))
    }

    fn finished(&self, mut schema: Schema) -> Schema {
        if self.junctors > 0 {
            return schema;
        }

        match self.dialect {
            Dialect::OpenApi => {
                normalize(&mut schema);
                kubernetes::finish(&mut schema);
            }
            Dialect::JsonSchema => json_schema::finish(&mut schema),
        }
        schema
    }

    fn read_key(&mut self, entry: &'n MapEntry<'a>, schema: &mut Schema) -> Read<()> {
        let is_mapping = entry.value.as_map().is_some();
        match &*entry.key {
            "properties" => self.read_properties(&entry.value, schema)?,
            "items" if is_mapping => schema.items = Some(self.inner(&entry.key, &entry.value)?),
            "additionalProperties" if is_mapping => {
                schema.values = Some(self.inner(&entry.key, &entry.value)?);
            }
            "allOf" => self.read_junctor(Junctor::AllOf, entry, schema)?,
            "anyOf" => self.read_junctor(Junctor::AnyOf, entry, schema)?,
            "oneOf" => self.read_junctor(Junctor::OneOf, entry, schema)?,
            "not" => self.read_junctor(Junctor::Not, entry, schema)?,
            key if json_schema::is_about_the_file(key) => {}
            _ => {
                self.spending.add_value(&entry.value)?;
                if !json_schema::read_key(entry, schema) {
                    read_plain_key(entry, schema)?;
                }
            }
        }
        Ok(())
    }

    fn inner(&mut self, name: &str, node: &'n Node<'a>) -> Read<Shared> {
        self.spending.add_field()?;
        Ok(self.schema(name, node)?.share())
    }

    fn read_properties(&mut self, node: &'n Node<'a>, schema: &mut Schema) -> Read<()> {
        for entry in access::as_map("properties", node)? {
            if self.junctors == 0 {
                self.field_positions.push(entry.position);
            }

            let parent = self.path.enter(&entry.key);
            if self.path.as_str().len() > limits::PATH_BYTES {
                return Err(limits::path_too_long().at(entry.position));
            }
            schema.set_property(&entry.key, self.inner(&entry.key, &entry.value)?);
            self.path.return_to(parent);
        }
        Ok(())
    }

    fn read_junctor(
        &mut self,
        junctor: Junctor,
        entry: &'n MapEntry<'a>,
        schema: &mut Schema,
    ) -> Read<()> {
        let nodes = entry.value.as_list_or_self();
        if self.dialect == Dialect::JsonSchema
            && let Some(parts) = json_schema::parts_of_one_schema(junctor, nodes)
        {
            for part in parts {
                let part = Schema::clone(&*self.inner(&entry.key, part)?);
                *schema = json_schema::extended(part, std::mem::take(schema));
            }
            return Ok(());
        }

        self.junctors += 1;
        let mut branches = ThinVec::new();
        for node in nodes {
            branches.push(self.inner(&entry.key, node)?);
        }
        self.junctors -= 1;

        match (junctor, self.dialect) {
            (Junctor::AllOf, _) => schema.all_of.extend(branches),
            (Junctor::OneOf, Dialect::OpenApi) => schema.one_of = branches,
            // A branch is judged as in a CRD, with any further keys. So more than one may fit.
            (Junctor::AnyOf | Junctor::OneOf, _) => schema.any_of = branches,
            (Junctor::Not, _) => schema.not = branches.pop(),
        }
        Ok(())
    }
}

/// Version 3 of OpenAPI wraps a reference in an `allOf`, so that other keys may stand beside it.
fn reference_in<'n, 'a>(schema: &'n Node<'a>) -> Option<&'n Node<'a>> {
    match (schema.get("$ref"), schema.items_at(&["allOf"])) {
        (None, [only]) if only.entries().len() == 1 => only.get("$ref"),
        (own, _) => own,
    }
}
