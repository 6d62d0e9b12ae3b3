//! The fields of an object as a reader meets them.

use std::sync::{Arc, LazyLock};

use crate::memo::{Fingerprint, Memo};
use crate::model::{Keyword, Kind, STANDARD_FIELDS, Schema, Shared, Type, Version};
use crate::prose;
use crate::shapes::{self, KubernetesType};
use crate::validate::cel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Need {
    Optional,
    Required,
    /// No `required` list names it, but a CEL rule above it plainly demands it.
    ByRule,
}

/// A schema in its place: rules further up may demand some of the fields below it.
#[derive(Clone, Debug)]
pub struct Node {
    pub schema: Shared,
    demanded: Vec<Vec<String>>,
    is_root: bool,
}

#[derive(Clone, Debug)]
pub struct Field<'a> {
    pub name: &'a str,
    pub need: Need,
    pub node: Node,
    /// Whether this is the `apiVersion`, `kind` or `metadata` of the object itself.
    pub is_standard: bool,
}

impl Node {
    /// The schema of a version, with the three fields that every object has.
    pub fn root(kind: &Kind, version: &Version) -> Self {
        let mut root = Schema::clone(&version.schema);
        let standard = [
            (
                Type::String,
                format!("Always `{}`.", kind.api_version(version)),
            ),
            (Type::String, format!("Always `{}`.", kind.name)),
            (
                Type::Object,
                "The object's name, labels and other standard metadata.".to_owned(),
            ),
        ];
        for (name, (declared, ours)) in STANDARD_FIELDS.into_iter().zip(standard) {
            let mut field = version
                .schema
                .property(name)
                .map(|field| Schema::clone(field))
                .unwrap_or_default();
            field.declared_type = Some(declared);
            field.description = match name {
                _ if is_boilerplate(&field.description) => ours,
                "metadata" => field.description,
                _ => format!("{ours}\n\n{}", field.description),
            };
            root.properties.retain(|(other, _)| other != name);
            root.properties.push((name.to_owned(), field.share()));
            root.required.push(name.to_owned());
        }
        root.properties.sort_by(|a, b| a.0.cmp(&b.0));
        root.required.sort();
        Self {
            schema: root.share(),
            demanded: Vec::new(),
            is_root: true,
        }
    }

    pub fn fields(&self) -> Vec<Field<'_>> {
        let (holder, own) = (self.schema.holder(), self.own_demands());
        let mut fields: Vec<_> = holder
            .properties
            .iter()
            .map(|(name, schema)| {
                let below = self
                    .demanded
                    .iter()
                    .chain(own.iter().flat_map(|paths| paths.iter()))
                    .filter(|path| path[0] == *name);
                let (exact, deeper): (Vec<_>, Vec<_>) = below
                    .map(|path| path[1..].to_vec())
                    .partition(Vec::is_empty);
                let need = match () {
                    () if holder.requires(name) => Need::Required,
                    () if !exact.is_empty() && schema.get(&Keyword::Default).is_none() => {
                        Need::ByRule
                    }
                    () => Need::Optional,
                };
                let is_standard = self.is_root && STANDARD_FIELDS.contains(&name.as_str());
                Field {
                    name,
                    need,
                    is_standard,
                    node: Node {
                        schema: schema.clone(),
                        demanded: deeper,
                        is_root: false,
                    },
                }
            })
            .collect();
        if self.is_root {
            fields.sort_by_key(|field| !field.is_standard);
        }
        fields
    }

    pub fn field<'a>(&self, name: &'a str) -> Option<Field<'a>> {
        let Field {
            need,
            node,
            is_standard,
            ..
        } = self.fields().into_iter().find(|field| field.name == name)?;
        Some(Field {
            name,
            need,
            node,
            is_standard,
        })
    }

    fn own_demands(&self) -> Option<Arc<[Vec<String>]>> {
        static DEMANDS: LazyLock<Memo<Arc<[Vec<String>]>>> = LazyLock::new(Memo::default);
        let holder = levels(&self.schema)
            .last()
            .filter(|holder| !holder.rules.is_empty())?;
        Some(DEMANDS.get_or(holder.id(), || cel::demanded_fields(holder).into()))
    }

    /// Equal for two nodes whose fields read the same at every depth.
    pub fn table_key(&self) -> Fingerprint {
        let holder = self.schema.holder();
        Fingerprint::of(&(
            &holder.properties,
            &holder.required,
            &self.demanded,
            self.own_demands().filter(|own| !own.is_empty()),
        ))
    }
}

fn is_boilerplate(description: &str) -> bool {
    let openings = [
        "APIVersion defines the versioned schema",
        "Kind is a string value representing the REST",
        "Standard object's metadata",
    ];
    !prose::has_words(description)
        || openings
            .iter()
            .any(|opening| description.starts_with(opening))
}

impl Field<'_> {
    pub fn kubernetes_type(&self) -> Option<&'static KubernetesType> {
        let is_plain_metadata =
            self.is_standard && self.name == "metadata" && self.node.schema.field_count() == 0;
        if is_plain_metadata {
            Some(shapes::object_meta())
        } else {
            shapes::recognise(&self.node.schema)
        }
    }

    pub fn is_deprecated(&self) -> bool {
        let schema = &self.node.schema;
        prose::declares_deprecation(self.name, schema.own_words())
            || schema
                .keywords
                .iter()
                .any(|(keyword, value)| keyword.name() == "deprecated" && *value == true)
    }

    pub fn is_immutable(&self) -> bool {
        self.node
            .schema
            .rules
            .iter()
            .any(|rule| rule.freezes_value())
    }

    /// The type in words, in two parts, such as `list of ` and `Container`.
    pub fn type_name(&self) -> (String, &'static str) {
        let mut outer = String::new();
        let mut innermost = &self.node.schema;
        while let Some(element) = innermost.element() {
            outer += if innermost.items.is_some() {
                "list of "
            } else {
                "map of "
            };
            innermost = element;
        }
        (
            outer,
            self.kubernetes_type()
                .map_or_else(|| plain_type(innermost), |known| known.name),
        )
    }
}

/// A field's schema, then that of its items or values, and so on.
pub fn levels(schema: &Shared) -> impl Iterator<Item = &Shared> {
    std::iter::successors(Some(schema), |schema| schema.element())
}

fn plain_type(schema: &Schema) -> &'static str {
    let has_fields = !schema.properties.is_empty();
    match schema.effective_type() {
        _ if schema.flag(&Keyword::IntOrString) => "integer or string",
        _ if schema.flag(&Keyword::EmbeddedResource) => "embedded object",
        Some(Type::Object) if !has_fields && schema.flag(&Keyword::PreserveUnknownFields) => {
            "free-form object"
        }
        Some(Type::Object) if !has_fields && schema.flag(&Keyword::AdditionalProperties) => {
            "map of any value"
        }
        Some(Type::Array) => "list",
        Some(declared) => declared.name(),
        None if schema.takes_any_key() => "any value",
        None => "untyped",
    }
}
