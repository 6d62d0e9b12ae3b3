//! The tree of fields, as a reader meets it.

use std::sync::{Arc, LazyLock};

use crdbook_core::markdown::prose;
use crdbook_core::model::{Keyword, Kind, Schema, Shared, Type, Version};
use crdbook_core::util::fingerprint::Fingerprint;
use crdbook_core::util::memo::Memo;
use crdbook_core::validate::cel::{self, Demand};

use super::row::{Need, Row};
use super::{choices, combined};

/// Generators put these words on the three standard fields of every kind.
const BOILERPLATE: [&str; 3] = [
    "APIVersion defines the versioned schema",
    "Kind is a string value representing the REST",
    "Standard object's metadata",
];

/// A schema in its place in the tree.
#[derive(Clone, Debug)]
pub struct Node {
    pub schema: Shared,
    /// What the rules of the objects above demand of the fields below.
    inherited_demands: Vec<Demand>,
    /// The standard fields that it has. Only a root has any.
    header: &'static [&'static str],
}

/// One field of a node: its own row, and the way to the fields below it.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub row: Row<'a>,
    pub node: Node,
}

impl Node {
    /// Makes the root of a version, with the three fields that every object has.
    pub fn root(kind: &Kind, version: &Version) -> Self {
        static ROOTS: LazyLock<&Memo<Shared>> = LazyLock::new(Memo::global);

        let key = Fingerprint::of(&(kind.key(), &version.name, &version.schema, version.header));
        Self {
            schema: ROOTS.get_or(key, || with_standard_fields(kind, version)),
            inherited_demands: Vec::new(),
            header: version.header,
        }
    }

    /// Makes the node of a type that stands in no object.
    pub fn detached(schema: &Shared) -> Self {
        Self {
            schema: schema.clone(),
            inherited_demands: Vec::new(),
            header: &[],
        }
    }

    /// Lists the fields in the order in which they are shown.
    pub fn fields(&self) -> Vec<Field<'_>> {
        if self.schema.field_count() == 0 {
            return Vec::new();
        }

        let own_demands = self.own_demands().unwrap_or_default();
        let demands: Vec<&Demand> = self
            .inherited_demands
            .iter()
            .chain(own_demands.iter())
            .collect();

        let holder = combined::combined(self.schema.holder());

        let mut fields: Vec<Field<'_>> = self
            .schema
            .fields_in_order()
            .into_iter()
            .map(|(name, schema)| self.make_field(name, schema, &holder, &demands))
            .collect();
        if !self.header.is_empty() {
            fields.sort_by_key(|field| {
                (
                    !field.row.is_standard,
                    field.row.is_standard.then_some(field.row.name),
                )
            });
        }
        fields
    }

    pub fn field(&self, name: &str) -> Option<Field<'_>> {
        self.fields()
            .into_iter()
            .find(|field| field.row.name == name)
    }

    /// Returns the node to which the names lead.
    pub fn at(&self, names: &[String]) -> Option<Self> {
        let mut node = self.clone();
        for name in names {
            node = node.field(name)?.node;
        }
        Some(node)
    }

    /// Returns a key that is equal for two nodes whose fields read the same at every depth.
    pub fn table_key(&self) -> Fingerprint {
        let holder = self.schema.holder();
        Fingerprint::of(&(
            &holder.properties,
            &holder.required,
            &holder.all_of,
            &holder.order,
            holder.named_type(),
            &self.inherited_demands,
            self.own_demands(),
        ))
    }

    fn make_field<'a>(
        &self,
        name: &'a str,
        schema: &'a Shared,
        holder: &Schema,
        demands: &[&Demand],
    ) -> Field<'a> {
        let mut need = Need::Optional;
        let mut inherited_demands = Vec::new();
        for demand in demands {
            match demand.path.split_first() {
                Some((first, _)) if first != name => {}
                Some((_, [])) if demand.is_choice => need = need.max(Need::OrAnother),
                Some((_, [])) => need = Need::ByRule,
                Some((_, below)) => inherited_demands.push(Demand {
                    path: below.to_vec(),
                    is_choice: demand.is_choice,
                }),
                None => {}
            }
        }

        if holder.requires(name) {
            need = Need::Required;
        } else if schema.has(&Keyword::Default) {
            need = Need::Optional;
        }
        let is_standard = self.header.contains(&name);
        Field {
            row: Row {
                name,
                schema,
                need,
                is_standard,
            },
            node: Node {
                schema: schema.clone(),
                inherited_demands,
                header: &[],
            },
        }
    }

    /// Lists what this object's own rules and junctors demand, if they demand anything.
    fn own_demands(&self) -> Option<Arc<[Demand]>> {
        static DEMANDS: LazyLock<&Memo<Arc<[Demand]>>> = LazyLock::new(Memo::global);

        let holder = self.schema.levels().last()?;
        if holder.rules.is_empty() && holder.branches().next().is_none() {
            return None;
        }
        let demands = DEMANDS.get_or(holder.id(), || demands_of(holder).into());
        (!demands.is_empty()).then_some(demands)
    }
}

fn demands_of(object: &Schema) -> Vec<Demand> {
    let mut demands = cel::demanded_fields(object);
    demands.extend(choices::demands(object));
    demands
}

/// Returns the one value that a standard field can have. `metadata` has none.
pub fn standard_value(name: &str, kind: &Kind, version: &Version) -> Option<String> {
    match name {
        "apiVersion" => Some(kind.api_version(version)),
        "kind" => Some(kind.name.clone()),
        _ => None,
    }
}

pub fn standard_words(name: &str, kind: &Kind, version: &Version) -> String {
    match standard_value(name, kind, version) {
        Some(value) => format!("Always `{value}`."),
        None => "The object's name, labels and other standard metadata.".to_owned(),
    }
}

fn with_standard_fields(kind: &Kind, version: &Version) -> Shared {
    let mut root = Schema::clone(&version.schema);
    for name in version.header {
        add_standard_field(&mut root, name, &standard_words(name, kind, version));
    }

    root.properties.sort_by(|(a, _), (b, _)| a.cmp(b));
    root.required.sort();
    root.share()
}

/// Declares and requires a standard field. Our words replace a generator's, but not an author's.
fn add_standard_field(root: &mut Schema, name: &str, our_words: &str) {
    let declared = root.properties.iter().position(|(other, _)| other == name);
    let mut field = match declared {
        Some(position) => Schema::clone(&root.properties.remove(position).1),
        None => Schema::default(),
    };

    let is_metadata = name == "metadata";
    field.declared_type = Some(if is_metadata {
        Type::Object
    } else {
        Type::String
    });
    if is_boilerplate(&field.description) {
        our_words.clone_into(&mut field.description);
    } else if !is_metadata {
        field.description = format!("{our_words}\n\n{}", field.description);
    }

    root.properties.push((name.to_owned(), field.share()));
    root.required.push(name.to_owned());
}

fn is_boilerplate(description: &str) -> bool {
    !prose::has_words(description)
        || BOILERPLATE
            .iter()
            .any(|opening| description.starts_with(opening))
}
