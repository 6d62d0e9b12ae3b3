//! Reads an `openAPIV3Schema` into shared schemas.
//!
//! What Kubernetes would refuse is read all the same, so that it still gets its pages.

use thin_vec::ThinVec;

use super::access::{self, Read};
use super::inspection::Inspection;
use super::written::{Ancestry, DefinitionContext};
use crate::diagnostic::Position;
use crate::limits;
use crate::model::{CelRule, DefinedBy, Keyword, Schema, Shared, Type};
use crate::yaml::{Chunk, Data, MapEntry, Node};

pub struct RootSchema {
    pub schema: Shared,
    /// See `Version::field_positions`.
    pub field_positions: Vec<Position>,
}

impl RootSchema {
    pub fn empty() -> Self {
        Self {
            schema: Schema::default().share(),
            field_positions: Vec::new(),
        }
    }
}

pub fn read(root: &MapEntry<'_>, inspection: &mut Inspection<'_>) -> Read<RootSchema> {
    let mut reader = SchemaReader {
        inspection,
        field_positions: Vec::new(),
    };
    let schema = reader.schema_under(root, SchemaUse::Structure(Ancestry::default()))?;
    reader.field_positions.shrink_to_fit();
    Ok(RootSchema {
        schema,
        field_positions: reader.field_positions,
    })
}

/// Reads a text that is only a schema, without a definition around it. No lint rule sees it.
pub fn read_bare_schema(text: &str) -> Read<Shared> {
    let chunk = Chunk {
        text,
        lines_before: 0,
    };
    let root = chunk.parse()?.swap_remove(0).root;
    let entry = MapEntry::new("schema", root);

    let context = DefinitionContext {
        defined_by: &DefinedBy::Crd,
        is_template: false,
    };
    let mut inspection = Inspection::new(|_| Vec::new(), "", context, &[]);
    Ok(read(&entry, &mut inspection)?.schema)
}

#[derive(Clone, Copy)]
enum SchemaUse {
    /// The schema declares fields and their types.
    Structure(Ancestry),
    /// The schema only constrains them, inside `oneOf` and the like.
    Condition,
}

impl SchemaUse {
    /// Returns the use of a schema directly inside the one that has this use.
    fn inside(self, step: impl FnOnce(Ancestry) -> Ancestry) -> Self {
        match self {
            Self::Structure(ancestry) => Self::Structure(step(ancestry)),
            Self::Condition => Self::Condition,
        }
    }
}

struct SchemaReader<'r, 'i> {
    inspection: &'r mut Inspection<'i>,
    field_positions: Vec<Position>,
}

impl SchemaReader<'_, '_> {
    fn schema_under(&mut self, entry: &MapEntry<'_>, schema_use: SchemaUse) -> Read<Shared> {
        let mut schema = self.read_keys(&entry.key, &entry.value, schema_use)?;
        if let SchemaUse::Structure(ancestry) = schema_use {
            self.inspection.show_schema(entry, &schema, ancestry);
            normalize(&mut schema);
        }
        Ok(schema.share())
    }

    /// `name` is what an error calls the node.
    fn read_keys(&mut self, name: &str, node: &Node<'_>, schema_use: SchemaUse) -> Read<Schema> {
        let mut schema = Schema::default();
        if node.is_null() {
            return Ok(schema);
        }

        for entry in access::as_map(name, node)? {
            self.inspection.pass_key(entry.position);
            if entry.value.is_null() {
                continue;
            }

            let value = &entry.value;
            let fields_so_far = self.field_positions.len();
            match &*entry.key {
                "properties" => schema.properties = self.properties(value, node, schema_use)?,
                "items" if value.as_map().is_some() => {
                    let schema_use = schema_use.inside(|own| own.of_items(node));
                    schema.items = Some(self.schema_under(entry, schema_use)?);
                }
                "additionalProperties" if value.as_map().is_some() => {
                    let schema_use = schema_use.inside(Ancestry::of_values);
                    schema.values = Some(self.schema_under(entry, schema_use)?);
                }
                "allOf" => schema.all_of = self.branches(entry)?,
                "anyOf" => schema.any_of = self.branches(entry)?,
                "oneOf" => schema.one_of = self.branches(entry)?,
                "not" => schema.not = Some(self.schema_under(entry, SchemaUse::Condition)?),
                _ => read_plain_key(entry, &mut schema)?,
            }

            if is_stray(entry, node) {
                self.field_positions.truncate(fields_so_far);
                keep_as_keyword(entry, &mut schema);
            }
        }

        schema.keywords.sort_by(|(a, _), (b, _)| a.cmp(b));
        Ok(schema)
    }

    fn properties(
        &mut self,
        node: &Node<'_>,
        holder: &Node<'_>,
        schema_use: SchemaUse,
    ) -> Read<Vec<(String, Shared)>> {
        let entries = access::as_map("properties", node)?;
        let mut properties = Vec::with_capacity(entries.len());
        for entry in entries {
            let schema_use = schema_use.inside(|own| own.of_field(&entry.key, holder));
            properties.push((entry.key.to_string(), self.field(entry, schema_use)?));
        }
        Ok(properties)
    }

    fn field(&mut self, entry: &MapEntry<'_>, schema_use: SchemaUse) -> Read<Shared> {
        let parent = self.inspection.path.enter(&entry.key);
        if self.inspection.path.as_str().len() > limits::PATH_BYTES {
            return Err(limits::path_too_long().at(entry.position));
        }
        if matches!(schema_use, SchemaUse::Structure(_)) {
            self.field_positions.push(entry.position);
        }

        self.inspection.pass_key(entry.position);
        let schema = self.schema_under(entry, schema_use);
        self.inspection.path.return_to(parent);
        schema
    }

    fn branches(&mut self, junctor: &MapEntry<'_>) -> Read<ThinVec<Shared>> {
        let mut branches = ThinVec::new();
        for node in access::as_list(&junctor.key, &junctor.value)? {
            branches.push(
                self.read_keys(&junctor.key, node, SchemaUse::Condition)?
                    .share(),
            );
        }
        Ok(branches)
    }
}

/// Whether the entry is about contents that its parent cannot have, as `items` on an object is.
///
/// The API server demands a proper schema there all the same, so the lint rules still get to see it.
fn is_stray(entry: &MapEntry<'_>, parent: &Node<'_>) -> bool {
    if entry.value.as_map().is_none() {
        return false;
    }

    let declared = || parent.text_at(&["type"]).and_then(Type::named);
    let has_items = || parent.get("items").and_then(Node::as_map).is_some();
    let has_fields = || {
        let properties = parent.get("properties");
        properties.is_some_and(|all| !all.entries().is_empty())
    };
    match &*entry.key {
        "properties" => declared() == Some(Type::Array) && has_items(),
        "items" => declared().map_or_else(has_fields, |own| own != Type::Array),
        "additionalProperties" => {
            has_fields() || declared().map_or_else(has_items, |own| own != Type::Object)
        }
        _ => false,
    }
}

/// Takes back what was read from a stray entry. Pages show it as it was written.
fn keep_as_keyword(entry: &MapEntry<'_>, schema: &mut Schema) {
    match &*entry.key {
        "properties" => schema.properties.clear(),
        "items" => schema.items = None,
        _ => schema.values = None,
    }
    let keyword = Keyword::named(&entry.key);
    schema.keywords.push((keyword, entry.value.to_json()));
}

/// Reads a key that holds no further schema. It leaves the keywords unsorted.
#[inline]
pub fn read_plain_key(entry: &MapEntry<'_>, schema: &mut Schema) -> Read<()> {
    let value = &entry.value;
    match &*entry.key {
        "description" => schema.description = access::as_text("description", value)?.to_owned(),
        "type" => read_type(value, schema),
        "required" => schema.required = required_names(value)?,
        "x-kubernetes-validations" => schema.rules = rules(entry)?,
        _ => read_keyword(entry, schema)?,
    }
    Ok(())
}

/// A type that Kubernetes does not know is kept as a plain keyword.
fn read_type(value: &Node<'_>, schema: &mut Schema) {
    schema.declared_type = value.as_str().and_then(Type::named);
    if schema.declared_type.is_none() && value.as_str() != Some("") {
        schema
            .keywords
            .push((Keyword::named("type"), value.to_json()));
    }
}

fn read_keyword(entry: &MapEntry<'_>, schema: &mut Schema) -> Read<()> {
    let keyword = Keyword::named(&entry.key);
    let value = entry.value.to_json();
    if !keyword.expected().allows(&value) {
        return Err(access::wrong_type(
            &entry.key,
            &entry.value,
            keyword.expected(),
        ));
    }

    if !keyword.says_nothing_with(&value) {
        schema.keywords.push((keyword, value));
    }
    Ok(())
}

fn required_names(node: &Node<'_>) -> Read<ThinVec<String>> {
    let Some(items) = node.as_list() else {
        let expected = "a list of field names on the parent object";
        return Err(access::wrong_value("required", node, expected));
    };

    let mut names = ThinVec::with_capacity(items.len());
    for item in items {
        names.push(match &item.data {
            // An unquoted `y` here matches the key `y`, since both are read as `true`.
            Data::Literal(..) => item.to_json().to_string(),
            _ => access::as_text("required", item)?.to_owned(),
        });
    }
    names.sort_unstable();
    names.dedup();
    Ok(names)
}

fn rules(entry: &MapEntry<'_>) -> Read<ThinVec<CelRule>> {
    access::as_list(&entry.key, &entry.value)?
        .iter()
        .map(rule)
        .collect()
}

fn rule(node: &Node<'_>) -> Read<CelRule> {
    let rule = access::required_text(node, "rule", "x-kubernetes-validations[]")?;
    let options = node
        .entries()
        .iter()
        .filter(|entry| entry.key != "rule" && !entry.value.is_null())
        .map(|entry| (entry.key.to_string(), entry.value.to_json()))
        .collect();
    Ok(CelRule { rule, options })
}

/// Makes schemas that mean the same equal.
pub fn normalize(schema: &mut Schema) {
    if schema.declared_type.is_none() && !schema.flag(&Keyword::PreserveUnknownFields) {
        schema.declared_type = schema.effective_type();
    }

    // Generators repeat the flag as `anyOf: [{type: integer}, {type: string}]`, or inside `allOf`.
    if schema.flag(&Keyword::IntOrString) {
        if is_integer_or_string(&schema.any_of) {
            schema.any_of.clear();
        }
        schema
            .all_of
            .retain(|branch| !says_only_integer_or_string(branch));
    }
}

fn is_integer_or_string(branches: &[Shared]) -> bool {
    branches.len() == 2
        && branches.contains(&Schema::of_type(Type::Integer).share())
        && branches.contains(&Schema::of_type(Type::String).share())
}

fn says_only_integer_or_string(branch: &Shared) -> bool {
    let only_its_any_of = Schema {
        any_of: branch.any_of.clone(),
        ..Schema::default()
    };
    is_integer_or_string(&branch.any_of) && *branch == only_its_any_of.share()
}
