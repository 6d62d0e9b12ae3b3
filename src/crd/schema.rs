//! An `openAPIV3Schema` into shared schemas. What Kubernetes would refuse is read all the same, with a note.

use super::access::{self, Read};
use super::notes::Notes;
use crate::diagnostic::{Position, did_you_mean};
use crate::limits;
use crate::model::{CelRule, Expected, Keyword, LintRule, STANDARD_FIELDS, Schema, Shared, Type};
use crate::yaml::{Data, Entry, Node};

/// OpenAPI keywords that the API server rejects in a CRD.
const REFUSED: [&str; 7] = [
    "$ref",
    "$schema",
    "id",
    "definitions",
    "dependencies",
    "patternProperties",
    "additionalItems",
];

/// The keywords that the reader takes apart itself.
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

/// The schema, and the position of each of its fields by name and each before its own fields.
pub fn read(
    root: &Entry<'_>,
    is_legacy: bool,
    notes: &mut Notes<'_>,
) -> Read<(Shared, Vec<Position>)> {
    let mut reader = Reader {
        is_legacy,
        notes,
        positions: Vec::new(),
    };
    let schema = reader.schema(&root.key, &root.value, root.position, Role::Structure)?;
    Ok((schema, reader.positions))
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Declares fields and their types.
    Structure,
    /// Only constrains them, inside `oneOf` and the like.
    Condition,
}

struct Reader<'r, 'n> {
    is_legacy: bool,
    notes: &'r mut Notes<'n>,
    positions: Vec<Position>,
}

impl Reader<'_, '_> {
    fn schema(
        &mut self,
        key: &str,
        node: &Node<'_>,
        position: Position,
        role: Role,
    ) -> Read<Shared> {
        let mut schema = Schema::default();
        let entries = if node.is_null() {
            &[]
        } else {
            access::as_map(key, node)?
        };
        let has_properties = node
            .get("properties")
            .and_then(Node::as_map)
            .is_some_and(|all| !all.is_empty());
        for entry in entries {
            self.notes.claim(entry.position);
            let (key, value) = (&*entry.key, &entry.value);
            let is_map = value.as_map().is_some();
            match key {
                _ if value.is_null() => {}
                "description" => schema.description = access::as_text(key, value)?.to_owned(),
                "type" => self.declared_type(entry, &mut schema),
                "properties" => schema.properties = self.properties(value, role)?,
                "required" => schema.required = required(value)?,
                "items" if is_map && !has_properties => {
                    schema.items = Some(self.schema(key, value, entry.position, role)?)
                }
                "additionalProperties"
                    if is_map && !has_properties && node.get("items").is_none() =>
                {
                    schema.values = Some(self.schema(key, value, entry.position, role)?);
                }
                "allOf" => schema.all_of = self.branches(entry)?,
                "anyOf" => schema.any_of = self.branches(entry)?,
                "oneOf" => schema.one_of = self.branches(entry)?,
                "not" => {
                    schema.not = Some(self.schema(key, value, entry.position, Role::Condition)?)
                }
                "x-kubernetes-validations" => {
                    schema.rules = access::as_list(key, value)?
                        .iter()
                        .map(rule)
                        .collect::<Read<_>>()?
                }
                _ => schema.keywords.extend(keyword(entry)?),
            }
        }
        schema.keywords.sort_by(|a, b| a.0.cmp(&b.0));
        if role == Role::Structure {
            self.check(&schema, node, position);
            normalize(&mut schema);
        }
        Ok(schema.share())
    }

    fn declared_type(&mut self, entry: &Entry<'_>, schema: &mut Schema) {
        schema.declared_type = Type::ALL
            .into_iter()
            .find(|known| entry.value.as_str() == Some(known.name()));
        if schema.declared_type.is_none() && entry.value.as_str() != Some("") {
            schema
                .keywords
                .push((Keyword::named("type"), entry.value.to_json()));
        }
    }

    fn properties(&mut self, node: &Node<'_>, role: Role) -> Read<Vec<(String, Shared)>> {
        let entries = access::as_map("properties", node)?;
        let mut properties = Vec::with_capacity(entries.len());
        for entry in entries {
            self.positions
                .extend((role == Role::Structure).then_some(entry.position));
            let field = self.notes.path.child(&entry.key);
            if field.as_str().len() > limits::PATH_BYTES {
                return Err(limits::path_too_long().at(entry.position));
            }
            let parent = std::mem::replace(&mut self.notes.path, field);
            self.notes.claim(entry.position);
            properties.push((
                entry.key.to_string(),
                self.schema(&entry.key, &entry.value, entry.position, role)?,
            ));
            self.notes.path = parent;
        }
        Ok(properties)
    }

    fn branches(&mut self, entry: &Entry<'_>) -> Read<Vec<Shared>> {
        let branches = access::as_list(&entry.key, &entry.value)?;
        branches
            .iter()
            .map(|branch| self.schema(&entry.key, branch, branch.position, Role::Condition))
            .collect()
    }

    fn check(&mut self, schema: &Schema, node: &Node<'_>, position: Position) {
        if let Some((predicate, hint)) = structural_fault(schema, node).filter(|_| !self.is_legacy)
        {
            self.notes
                .add(LintRule::NotStructural, position, &predicate, hint);
        }
        for (keyword, _) in schema
            .keywords
            .iter()
            .filter(|(keyword, _)| matches!(keyword, Keyword::Other(_)) && !self.is_legacy)
        {
            let name = keyword.name();
            if !name.starts_with("x-") && !REFUSED.contains(&name) && !STRUCTURE.contains(&name) {
                let nearest = did_you_mean(name, Keyword::NAMES.iter().copied().chain(STRUCTURE));
                let hint = nearest
                    .as_deref()
                    .unwrap_or("remove it, or check its indentation");
                let position = node.entry(name).map_or(position, |entry| entry.position);
                self.notes.add(
                    LintRule::NotStructural,
                    position,
                    &format!("has the unknown key `{name}`, which kubectl refuses"),
                    hint,
                );
            }
        }
        let has_standard_fields =
            self.notes.path.is_root() || schema.flag(&Keyword::EmbeddedResource);
        let is_open = self.is_legacy || schema.takes_any_key() || schema.values.is_some();
        for name in &schema.required {
            if !is_open
                && schema.property(name).is_none()
                && !(has_standard_fields && STANDARD_FIELDS.contains(&name.as_str()))
            {
                let position = node
                    .entry("required")
                    .map_or(position, |entry| entry.position);
                let predicate = format!(
                    "requires `{name}`, which has no schema, so Kubernetes prunes it and then finds it missing"
                );
                self.notes.add(
                    LintRule::UnknownRequired,
                    position,
                    &predicate,
                    "declare it under `properties`, or take it out of `required`",
                );
            }
        }
        if schema.declared_type == Some(Type::String) && !schema.keywords.is_empty() {
            let allowed = node.get("enum").and_then(Node::as_list).unwrap_or_default();
            for value in allowed
                .iter()
                .chain(node.get("default"))
                .filter(|value| !value.is_null())
            {
                if let Data::Literal(_, written) = &value.data {
                    let predicate = format!(
                        "is a string, but Kubernetes reads the unquoted `{written}` as {}",
                        value.describe()
                    );
                    self.notes.add(
                        LintRule::AmbiguousScalar,
                        value.position,
                        &predicate,
                        &format!("quote it: \"{written}\""),
                    );
                }
            }
        }
    }
}

/// What is wrong, as the end of a sentence, and how to mend it.
fn structural_fault(schema: &Schema, node: &Node<'_>) -> Option<(String, &'static str)> {
    let has = |name: &str| {
        schema
            .keywords
            .iter()
            .any(|(keyword, _)| keyword.name() == name)
    };
    let fault = |predicate: &str, hint| Some((predicate.to_owned(), hint));
    if let Some(refused) = REFUSED.into_iter().find(|name| has(name)) {
        fault(
            &format!("uses `{refused}`, which Kubernetes refuses and crdbook does not follow"),
            "write the schema out in place",
        )
    } else if node.is_null() {
        fault("has no schema", "give it a `type`")
    } else if has("type") {
        fault(
            "has a `type` that Kubernetes does not know",
            "use object, array, string, integer, number or boolean",
        )
    } else if has("items") {
        fault(
            "has `items` that is not the one schema of a list",
            "give a list one schema for all its items, and no `properties`",
        )
    } else if schema
        .get(&Keyword::AdditionalProperties)
        .is_some_and(|extra| *extra != true)
        && !schema.properties.is_empty()
    {
        fault(
            "has both `properties` and `additionalProperties`",
            "keep one of the two",
        )
    } else if schema.flag(&Keyword::UniqueItems) {
        fault(
            "sets `uniqueItems`, which Kubernetes refuses",
            "use `x-kubernetes-list-type: set`",
        )
    } else if schema.declared_type == Some(Type::Array) && schema.items.is_none() {
        fault("is a list without `items`", "give `items` a schema")
    } else if schema.declared_type.is_none()
        && !schema.flag(&Keyword::IntOrString)
        && !schema.flag(&Keyword::PreserveUnknownFields)
    {
        fault(
            "has no `type`",
            "give it one, or set `x-kubernetes-preserve-unknown-fields: true` to take any value",
        )
    } else {
        None
    }
}

/// Makes schemas that mean the same equal.
fn normalize(schema: &mut Schema) {
    if schema.declared_type.is_none() && !schema.flag(&Keyword::PreserveUnknownFields) {
        schema.declared_type = schema.effective_type();
    }
    if schema.flag(&Keyword::IntOrString) {
        let restates_type = |branches: &[Shared]| {
            let bare = |declared| {
                Schema {
                    declared_type: Some(declared),
                    ..Schema::default()
                }
                .share()
            };
            branches.len() == 2
                && branches.contains(&bare(Type::Integer))
                && branches.contains(&bare(Type::String))
        };
        if restates_type(&schema.any_of) {
            schema.any_of.clear();
        }
        schema.all_of.retain(|branch| {
            !restates_type(&branch.any_of)
                || *branch
                    != Schema {
                        any_of: branch.any_of.clone(),
                        ..Schema::default()
                    }
                    .share()
        });
    }
}

fn keyword(entry: &Entry<'_>) -> Read<Option<(Keyword, serde_json::Value)>> {
    let (keyword, value) = (Keyword::named(&entry.key), entry.value.to_json());
    if let Some(expected) = keyword.expected().mismatch(&value) {
        return Err(access::wrong_type(&entry.key, &entry.value, expected));
    }
    let says_nothing = match keyword.expected() {
        Expected::Flag => value == false,
        Expected::Text => value == "",
        Expected::List => value.as_array().is_some_and(Vec::is_empty),
        _ => false,
    };
    Ok((!says_nothing).then_some((keyword, value)))
}

fn required(node: &Node<'_>) -> Read<Vec<String>> {
    let name = |item: &Node<'_>| match &item.data {
        // An unquoted `y` here matches the key `y`, which also reads as `true`.
        Data::Literal(..) => Ok(item.to_json().to_string()),
        _ => access::as_text("required", item).map(str::to_owned),
    };
    let items = node.as_list().ok_or_else(|| {
        access::wrong_type(
            "required",
            node,
            "a list of field names on the parent object",
        )
    })?;
    let mut names = items.iter().map(name).collect::<Read<Vec<_>>>()?;
    names.sort_unstable();
    names.dedup();
    Ok(names)
}

fn rule(node: &Node<'_>) -> Read<CelRule> {
    let rule = access::required_text(node, "rule", "x-kubernetes-validations[]")?;
    let options = node
        .as_map()
        .unwrap_or_default()
        .iter()
        .filter(|entry| entry.key != "rule" && !entry.value.is_null());
    Ok(CelRule {
        rule,
        options: options
            .map(|entry| (entry.key.to_string(), entry.value.to_json()))
            .collect(),
    })
}
