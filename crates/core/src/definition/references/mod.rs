//! Reads schemas that refer to each other with `$ref`, and writes each reference out.
//!
//! An OpenAPI document has such schemas, and so may a JSON Schema that the config names.

mod json_schema;
mod kubernetes;
mod pointer;

use std::ptr;
use std::sync::Arc;

use thin_vec::ThinVec;

use super::access::{self, Read};
use super::schema::{RootSchema, normalize, read_plain_key};
use crate::diagnostic::{Diagnostic, Position};
use crate::limits;
use crate::model::{BeyondCrd, FieldPath, Junctor, Schema, Shared};
use crate::yaml::{self, Data, MapEntry, Node};

pub use kubernetes::KIND_TAGS;

/// A CRD takes two levels of YAML for each level of fields, and this keeps within the same limit.
const DEEPEST: usize = limits::NESTING / 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Each definition is a type with a name.
    OpenApi,
    JsonSchema,
}

/// Reads any number of schemas from one document.
pub struct DocumentReader<'n, 'a> {
    root: &'n MapEntry<'a>,
    dialect: Dialect,
    /// What an error calls the schema that is being read.
    subject: String,
    path: FieldPath,
    enclosing: Vec<Enclosing<'n, 'a>>,
    depth: usize,
    /// How many junctors the current schema stands in. Their branches declare no fields.
    junctors: usize,
    field_positions: Vec<Position>,
    spent: Spent,
}

/// A definition that the current schema stands in.
struct Enclosing<'n, 'a> {
    definition: &'n MapEntry<'a>,
    /// How many fields lead to it.
    path_depth: usize,
}

/// What the references have added so far. A branch of a junctor counts as a field.
#[derive(Default)]
struct Spent {
    fields_in_schema: usize,
    fields_in_document: usize,
    bytes: usize,
}

/// Reads the JSON Schema that stands in a text at a pointer such as `/definitions/kafka`.
pub fn read_json_schema(text: &str, pointer: &str) -> Read<Shared> {
    let mut documents = Vec::new();
    for chunk in yaml::split(text) {
        documents.extend(chunk.parse()?);
    }
    documents.retain(|document| !document.root.is_null());
    let [only] = &documents[..] else {
        return Err(Diagnostic::error("a JSON Schema must be one document"));
    };

    let root = MapEntry::new("schema", only.root.clone());
    let definition = pointer::find(pointer, &root)?;
    let mut reader = DocumentReader::new(&root, Dialect::JsonSchema);
    Ok(reader.read(definition, "this schema")?.schema)
}

impl<'n, 'a> DocumentReader<'n, 'a> {
    pub fn new(root: &'n MapEntry<'a>, dialect: Dialect) -> Self {
        Self {
            root,
            dialect,
            subject: String::new(),
            path: FieldPath::default(),
            enclosing: Vec::new(),
            depth: 0,
            junctors: 0,
            field_positions: Vec::new(),
            spent: Spent::default(),
        }
    }

    /// Reads one definition of the document. `subject` is what an error calls it.
    pub fn read(&mut self, definition: &'n MapEntry<'a>, subject: &str) -> Read<RootSchema> {
        subject.clone_into(&mut self.subject);
        self.spent.fields_in_schema = 0;

        Ok(RootSchema {
            schema: self.definition(definition)?.share(),
            field_positions: std::mem::take(&mut self.field_positions),
        })
    }

    fn definition(&mut self, definition: &'n MapEntry<'a>) -> Read<Schema> {
        let path_depth = self.path.depth();
        let mut enclosing = self.enclosing.iter();
        if let Some(same) = enclosing.find(|outer| ptr::eq(outer.definition, definition)) {
            return Ok(self.repeat_of(definition, path_depth - same.path_depth));
        }

        self.enclosing.push(Enclosing {
            definition,
            path_depth,
        });
        let mut schema = self.schema(&definition.key, &definition.value)?;
        self.enclosing.pop();

        if self.dialect == Dialect::OpenApi {
            kubernetes::name_type(&definition.key, &mut schema);
        }
        Ok(schema)
    }

    fn repeat_of(&self, definition: &MapEntry<'_>, fields_up: usize) -> Schema {
        let mut schema = Schema::any_value();
        if fields_up > 0 && self.junctors == 0 {
            schema.beyond_crd = Some(Arc::new(BeyondCrd::Repeat { fields_up }));
        }
        if self.dialect == Dialect::OpenApi {
            let description = definition.value.text_at(&["description"]);
            schema.named_type =
                kubernetes::named_type(&definition.key, description.unwrap_or_default());
        }
        schema
    }

    /// `name` is what an error calls the node.
    fn schema(&mut self, name: &str, node: &'n Node<'a>) -> Read<Schema> {
        if node.is_null() || node.as_bool() == Some(true) {
            return Ok(Schema::any_value());
        }
        // A reference counts as a level too.
        if self.depth >= 2 * DEEPEST || self.path.depth() > DEEPEST {
            return Err(limits::nested_too_deeply().at(node.position));
        }

        self.depth += 1;
        let own = access::as_map(name, node)?;
        let schema = match reference_in(node) {
            Some(reference) => self.referenced(reference, own)?,
            None => self.written_out(own)?,
        };
        self.depth -= 1;
        Ok(schema)
    }

    /// The keys beside a reference count, and replace those of the definition.
    fn referenced(&mut self, reference: &Node<'_>, beside: &'n [MapEntry<'a>]) -> Read<Schema> {
        let mut schema = self.definition(pointer::follow(reference, self.root)?)?;

        let mut own = Schema::default();
        for entry in beside {
            if !is_structure(entry) && entry.key != "$ref" {
                self.plain_key(entry, &mut own)?;
            }
        }
        for (keyword, value) in own.keywords {
            schema.set(keyword, value);
        }
        schema.rules.extend(own.rules);
        if !own.description.is_empty() {
            schema.description = own.description;
        }
        Ok(schema)
    }

    fn written_out(&mut self, entries: &'n [MapEntry<'a>]) -> Read<Schema> {
        let mut schema = Schema::default();
        let fields_so_far = self.field_positions.len();
        for entry in entries {
            if !is_structure(entry) {
                self.plain_key(entry, &mut schema)?;
                continue;
            }
            match &*entry.key {
                "properties" => {
                    // An object with fields has no items or values whose fields would count.
                    if !entry.value.entries().is_empty() {
                        self.field_positions.truncate(fields_so_far);
                    }
                    schema.properties = self.properties(&entry.value)?;
                }
                "items" => schema.items = Some(self.schema("items", &entry.value)?.share()),
                "additionalProperties" => {
                    schema.values = Some(self.schema(&entry.key, &entry.value)?.share());
                }
                "allOf" => schema.all_of = self.branches(entry)?,
                "anyOf" => schema.any_of = self.branches(entry)?,
                "oneOf" => schema.one_of = self.branches(entry)?,
                _ => schema.not = self.branches(entry)?.pop(),
            }
        }
        schema.keywords.sort_by(|(a, _), (b, _)| a.cmp(b));
        schema.keywords.dedup_by(|(a, _), (b, _)| a == b);

        if self.junctors == 0 {
            normalize(&mut schema);
            match self.dialect {
                Dialect::OpenApi => kubernetes::finish(&mut schema),
                Dialect::JsonSchema => json_schema::finish(&mut schema),
            }
        }
        Ok(schema)
    }

    fn plain_key(&mut self, entry: &MapEntry<'_>, schema: &mut Schema) -> Read<()> {
        if entry.value.is_null() || entry.key == KIND_TAGS {
            return Ok(());
        }
        self.spent.bytes += entry.key.len() + size_of(&entry.value);
        if self.spent.bytes > limits::INPUT_BYTES {
            return Err(limits::too_much_referenced_text().at(entry.position));
        }

        if json_schema::read_key(entry, schema) {
            return Ok(());
        }
        read_plain_key(entry, schema)
    }

    fn properties(&mut self, node: &'n Node<'a>) -> Read<Vec<(String, Shared)>> {
        let mut properties = Vec::new();
        for entry in access::as_map("properties", node)? {
            self.count_field(entry.position)?;
            if self.junctors == 0 {
                self.field_positions.push(entry.position);
            }

            let parent = self.path.enter(&entry.key);
            if self.path.as_str().len() > limits::PATH_BYTES {
                return Err(limits::path_too_long().at(entry.position));
            }
            let field = self.schema(&entry.key, &entry.value)?;
            self.path.return_to(parent);
            properties.push((entry.key.to_string(), field.share()));
        }
        Ok(properties)
    }

    fn branches(&mut self, junctor: &'n MapEntry<'a>) -> Read<ThinVec<Shared>> {
        self.junctors += 1;
        let mut branches = ThinVec::new();
        for node in junctor.value.as_list_or_self() {
            self.count_field(node.position)?;
            branches.push(self.schema(&junctor.key, node)?.share());
        }
        self.junctors -= 1;
        Ok(branches)
    }

    fn count_field(&mut self, position: Position) -> Read<()> {
        self.spent.fields_in_schema += 1;
        self.spent.fields_in_document += 1;

        if self.spent.fields_in_schema > limits::FIELDS {
            let outermost = self.enclosing[0].definition.position;
            let hint =
                "look for types that refer to other types twice: each level multiplies the size";
            return Err(limits::too_many_fields(&self.subject)
                .at(outermost)
                .hint(hint));
        }
        if self.spent.fields_in_document > limits::FIELDS_IN_A_DOCUMENT {
            return Err(limits::too_many_fields_in_document().at(position));
        }
        Ok(())
    }
}

/// Version 3 of OpenAPI wraps a reference in an `allOf`, so that other keys may stand beside it.
fn reference_in<'n, 'a>(schema: &'n Node<'a>) -> Option<&'n Node<'a>> {
    match schema.items_at(&["allOf"]) {
        [only] if schema.get("properties").is_none() => only.get("$ref"),
        _ => None,
    }
    .or(schema.get("$ref"))
}

/// Whether the entry holds further schemas.
fn is_structure(entry: &MapEntry<'_>) -> bool {
    match &*entry.key {
        "items" | "additionalProperties" => entry.value.as_map().is_some(),
        key => {
            let is_junctor = Junctor::ALL.iter().any(|junctor| junctor.name() == key);
            (is_junctor || key == "properties") && !entry.value.is_null()
        }
    }
}

/// Tells roughly how much memory a value takes once it is read.
fn size_of(node: &Node<'_>) -> usize {
    const PER_VALUE: usize = 32;

    let inside = match &node.data {
        Data::Text(text) => text.len(),
        Data::Literal(..) => 0,
        Data::List(items) => items.iter().map(size_of).sum(),
        Data::Map(entries) => {
            let sizes = entries
                .iter()
                .map(|own| own.key.len() + size_of(&own.value));
            sizes.sum()
        }
    };
    PER_VALUE + inside
}
