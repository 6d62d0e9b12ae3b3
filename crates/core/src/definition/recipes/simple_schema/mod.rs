//! Turns kro's SimpleSchema, such as `replicas: integer | default=2`, into the schema of a CRD.

mod markers;

use serde_json::json;

use crate::definition::access::{self, Read};
use crate::definition::references::{DEEPEST_FIELD, Spending};
use crate::diagnostic::{Diagnostic, Position};
use crate::limits;
use crate::util::text::shorten;
use crate::yaml::{MapEntry, Node};

const PLAIN_TYPES: [&str; 5] = ["string", "integer", "boolean", "float", "object"];

struct Converter<'n, 'a> {
    /// The types that the author has declared.
    types: &'n [MapEntry<'a>],
    /// The names of those that the current field stands in.
    enclosing: Vec<&'n str>,
    depth: usize,
    spending: Spending,
}

struct Field<'a> {
    schema: Node<'a>,
    is_required: bool,
}

/// `holder` has the keys `spec` and `types`. Returns the schema of `spec`.
pub fn read<'a>(holder: &Node<'a>) -> Read<Node<'a>> {
    let mut converter = Converter {
        types: match holder.get("types") {
            Some(types) => access::as_map("types", types)?,
            None => &[],
        },
        enclosing: Vec::new(),
        depth: 0,
        spending: Spending::default(),
    };
    converter
        .spending
        .start_schema("this schema", holder.position);
    match holder.get("spec") {
        Some(spec) => converter.object(access::as_map("spec", spec)?, spec.position),
        None => converter.object(&[], holder.position),
    }
}

impl<'n, 'a> Converter<'n, 'a> {
    fn object(&mut self, entries: &'n [MapEntry<'a>], position: Position) -> Read<Node<'a>> {
        let mut fields = Vec::new();
        let mut required = Vec::new();
        for entry in entries {
            self.spending.add_field()?;
            let field = self.field(entry)?;
            if field.is_required {
                required.push(&*entry.key);
            }
            fields.push(MapEntry {
                value: field.schema,
                ..entry.clone()
            });
        }

        let mut object = json!({"type": "object", "required": required});
        // Without this, the defaults inside an object that is left out would not apply.
        if required.is_empty()
            && fields
                .iter()
                .any(|field| field.value.get("default").is_some())
        {
            object["default"] = json!({});
        }
        let properties = MapEntry::new("properties", Node::of_entries(fields, position));
        Ok(Node::from_json(&object, position).with_entry(&[], properties))
    }

    fn field(&mut self, entry: &'n MapEntry<'a>) -> Read<Field<'a>> {
        let position = entry.value.position;
        if let Some(entries) = entry.value.as_map() {
            let schema = self.deeper(position, |own| own.object(entries, position))?;
            return Ok(Field::optional(schema));
        }
        let Some(declaration) = entry.value.as_str() else {
            return Err(Diagnostic::error(format!(
                "`{}` must be a type or a mapping of fields, not {}",
                entry.key,
                entry.value.describe()
            ))
            .at(entry.position)
            .hint("write it as in `integer | default=2`, and put a list such as \"[]string\" in quotes"));
        };

        self.spending.add_value(&entry.value)?;
        let Some((type_name, markers)) = declaration.split_once('|') else {
            return self.of_type(declaration, position);
        };
        let mut field = self.of_type(type_name, position)?;
        markers::apply(markers, &mut field).map_err(|error| error.at(position))?;
        Ok(field)
    }

    fn of_type(&mut self, name: &str, position: Position) -> Read<Field<'a>> {
        let name = name.trim();
        if let Some(item) = name.strip_prefix("[]") {
            return self.container("array", "items", item, position);
        }
        if let Some(value) = name.strip_prefix("map[string]") {
            return self.container("object", "additionalProperties", value, position);
        }

        let schema = match name {
            "string" | "integer" | "boolean" => json!({"type": name}),
            "float" => json!({"type": "number"}),
            "object" => json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true}),
            _ => return self.of_declared_type(name, position),
        };
        Ok(Field::optional(Node::from_json(&schema, position)))
    }

    /// `key` is the one under which a CRD has the schema of the elements.
    fn container(
        &mut self,
        own_type: &str,
        key: &'static str,
        element: &str,
        position: Position,
    ) -> Read<Field<'a>> {
        self.spending.add_field()?;
        let element = self.deeper(position, |own| own.of_type(element, position))?;
        let container = Node::from_json(&json!({"type": own_type}), position);
        Ok(Field::optional(
            container.with_entry(&[], MapEntry::new(key, element.schema)),
        ))
    }

    fn of_declared_type(&mut self, name: &str, position: Position) -> Read<Field<'a>> {
        let Ok(place) = self.types.binary_search_by(|own| (*own.key).cmp(name)) else {
            let known = self.types.iter().map(|own| &*own.key).chain(PLAIN_TYPES);
            let error = Diagnostic::error(format!("kro knows no type `{}`", shorten(name, 80)));
            return Err(error.at(position).suggest(name, known).hint(
                "use string, integer, boolean, float, object, []T, map[string]T, or one under `types`",
            ));
        };
        if self.enclosing.contains(&name) {
            let message = format!("the type `{name}` contains itself, which kro refuses");
            return Err(Diagnostic::error(message).at(position));
        }

        let declared = &self.types[place];
        self.enclosing.push(&declared.key);
        let field = self.deeper(position, |own| own.field(declared));
        self.enclosing.pop();
        field
    }

    fn deeper<T>(
        &mut self,
        position: Position,
        convert: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Read<T> {
        if self.depth >= DEEPEST_FIELD {
            return Err(limits::nested_too_deeply().at(position));
        }

        self.depth += 1;
        let result = convert(self);
        self.depth -= 1;
        result
    }
}

impl<'a> Field<'a> {
    fn optional(schema: Node<'a>) -> Self {
        Self {
            schema,
            is_required: false,
        }
    }
}
