//! Kubernetes' own types and their fields, as `kubernetes-types.txt` lists them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::model::{NamedType, Schema, Type};

pub static TYPES: LazyLock<BTreeMap<&str, KubernetesType>> = LazyLock::new(|| {
    include_str!("kubernetes-types.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(parse_type)
        .map(|known| (known.name, known))
        .collect()
});

#[derive(Debug)]
pub struct KubernetesType {
    pub name: &'static str,
    /// Its anchor in the API reference. A type that is too plain to recognise alone has none.
    pub anchor: Option<String>,
    pub(super) fields: BTreeMap<&'static str, KnownField>,
}

#[derive(Debug)]
pub(super) struct KnownField {
    /// Such as `string`, `[]Container` for a list, or `{}string` for a map.
    pub type_name: &'static str,
    pub is_in_every_release: bool,
    /// Whether some release of Kubernetes requires it.
    pub is_required: bool,
    pub is_always_required: bool,
    pub has_default_or_enum: bool,
    pub enum_values: Vec<&'static str>,
}

impl KubernetesType {
    /// Returns the start of its name in an OpenAPI document, such as `io.k8s.api.core.v1`.
    pub fn package(&self) -> Option<String> {
        let (_, section) = self.anchor.as_ref()?.split_once('-')?;
        let (version, group) = section.split_once('-')?;
        Some(format!("io.k8s.api.{}.{version}", group.split('-').next()?))
    }

    /// Returns the type of a field, or of its items or values, if that has fields of its own.
    pub fn type_of_field(&self, name: &str) -> Option<&'static Self> {
        let type_name = self.fields.get(name)?.type_name;
        TYPES.get(type_name.trim_start_matches(['[', ']', '{', '}']))
    }
}

/// Finds a Go type in the list. The anchor tells it from a namesake of another group or version.
pub fn known_as(named_type: &NamedType) -> Option<&'static KubernetesType> {
    let mut folders = named_type.package.rsplit('/');
    let version = folders.next()?;
    let group = folders.next()?;

    let known = TYPES.get(named_type.name.as_str())?;
    let anchor = known.anchor.as_ref()?;
    anchor
        .ends_with(&format!("-{version}-{group}"))
        .then_some(known)
}

/// Makes the schema of a type from the list. It has the fields and their types, but no words.
pub fn schema_of(type_name: &str) -> Option<Schema> {
    let mut object = Schema::of_type(Type::Object);
    for (name, field) in &TYPES.get(type_name)?.fields {
        object
            .properties
            .push(((*name).to_owned(), schema_of_field(field.type_name).share()));
        if field.is_required {
            object.required.push((*name).to_owned());
        }
    }
    Some(object)
}

fn schema_of_field(type_name: &str) -> Schema {
    if let Some(item) = type_name.strip_prefix("[]") {
        return Schema::list_of(schema_of_field(item).share());
    }
    if let Some(value) = type_name.strip_prefix("{}") {
        return Schema::map_of(schema_of_field(value).share());
    }
    schema_of(type_name)
        .or(Type::named(type_name).map(Schema::of_type))
        .unwrap_or_else(Schema::any_value)
}

/// Parses a line such as `Affinity v1-core nodeAffinity:NodeAffinity`.
fn parse_type(line: &'static str) -> Option<KubernetesType> {
    let mut words = line.split_whitespace();
    let name = words.next()?;
    let anchor = match words.next()? {
        "-" => None,
        section => Some(format!("{}-{section}", name.to_lowercase())),
    };
    let fields = words.filter_map(parse_field).collect();
    Some(KubernetesType {
        name,
        anchor,
        fields,
    })
}

/// Parses a word such as `type!=Localhost,Unconfined:string` into a name and its field.
fn parse_field(word: &'static str) -> Option<(&'static str, KnownField)> {
    let (before_type, type_name) = word.split_once(':')?;
    let (marked_name, values) = before_type.split_once('=').unwrap_or((before_type, ""));

    let field = KnownField {
        type_name,
        is_in_every_release: !marked_name.contains('?'),
        is_required: marked_name.contains(['!', '~']),
        is_always_required: marked_name.contains('!'),
        has_default_or_enum: before_type.contains('='),
        enum_values: values.split_terminator(',').collect(),
    };
    Some((marked_name.trim_end_matches(['?', '!', '~']), field))
}
