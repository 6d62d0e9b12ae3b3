//! Lists the fields that a struct has in JSON, with those of the structs that it takes in.

use std::collections::hash_map::Entry;

use crdbook_core::limits;
use foldhash::{HashMap, HashSet};

use super::package::Packages;
use super::resolve::{NameScope, Resolved, Shape, TypeUse};
use super::syntax::{StructField, TypeExpression, is_exported};

pub struct Members<'a> {
    /// The members are in the order of their declarations.
    all: Vec<Member<'a>>,
    /// The lines that take in another type. Their markers are about the outer struct.
    pub inline_lines: Vec<InlineLine<'a>>,
}

pub struct InlineLine<'a> {
    pub written: &'a StructField,
    pub scope: NameScope<'a>,
}

pub enum Member<'a> {
    Field(JsonField<'a>),
    /// A type that was taken in. If its fields are known, they follow it.
    Inline(Resolved<'a>),
}

pub struct JsonField<'a> {
    pub name: &'a str,
    pub go_name: &'a str,
    pub written: &'a StructField,
    pub field_type: TypeUse<'a>,
    /// Whether its tag has `omitempty` or `omitzero`.
    pub may_be_omitted: bool,
    /// Whether its tag has `string`, which puts a number or a flag in quotes.
    pub is_quoted: bool,
    /// How many structs lie between it and the outer one.
    depth: usize,
}

/// What a field's tag says about JSON.
#[derive(Default)]
struct Tag<'a> {
    /// The name is empty if the tag gives none.
    name: &'a str,
    options: Vec<&'a str>,
}

struct MemberCollector<'a> {
    packages: &'a dyn Packages,
    members: Vec<Member<'a>>,
    inline_lines: Vec<InlineLine<'a>>,
    /// A struct that embeds itself, or is embedded twice, adds its fields only once.
    seen: HashSet<*const StructField>,
}

impl<'a> Members<'a> {
    /// A type that is no struct has no members.
    pub fn of(shape: &Shape<'a>, packages: &'a dyn Packages) -> Self {
        let mut collector = MemberCollector {
            packages,
            members: Vec::new(),
            inline_lines: Vec::new(),
            seen: HashSet::default(),
        };
        if let Shape::Struct { fields, scope } = shape {
            collector.seen.insert(fields.as_ptr());
            collector.add_all(fields, scope, 0);
        }
        Self {
            all: collector.members,
            inline_lines: collector.inline_lines,
        }
    }

    pub fn all(&self) -> &[Member<'a>] {
        &self.all
    }

    /// Of two fields with one name, the one nearer to the outer struct counts, as it does in Go.
    pub fn fields_by_name(&self) -> HashMap<&'a str, &JsonField<'a>> {
        let mut fields = HashMap::<&str, &JsonField<'a>>::default();
        for member in &self.all {
            let Member::Field(field) = member else {
                continue;
            };
            match fields.entry(field.name) {
                Entry::Occupied(other) if other.get().depth <= field.depth => {}
                entry => {
                    entry.insert_entry(field);
                }
            }
        }
        fields
    }

    pub fn inlined(&self) -> impl Iterator<Item = &Resolved<'a>> {
        self.all.iter().filter_map(|member| match member {
            Member::Inline(inlined) => Some(inlined),
            Member::Field(_) => None,
        })
    }
}

impl Member<'_> {
    /// Whether it brings fields that cannot be seen, beyond `apiVersion` and `kind`.
    pub fn hides_fields(&self) -> bool {
        let Self::Inline(inlined) = self else {
            return false;
        };
        !matches!(inlined.shape, Shape::Struct { .. }) && !inlined.is_type_meta()
    }
}

impl<'a> MemberCollector<'a> {
    fn add_all(&mut self, fields: &'a [StructField], scope: &NameScope<'a>, depth: usize) {
        for field in fields {
            let tag = Tag::parse(&field.tag);
            if tag.name == "-" && tag.options.is_empty() {
                continue;
            }

            let field_type = scope.with(&field.field_type);
            let is_inline = field.names.is_empty() || tag.options.contains(&"inline");
            if is_inline && tag.name.is_empty() {
                self.inline_lines.push(InlineLine {
                    written: field,
                    scope: scope.clone(),
                });
                self.add_inline(&field_type, depth);
                continue;
            }

            for go_name in go_names(field) {
                self.members.push(Member::Field(JsonField {
                    name: if tag.name.is_empty() {
                        go_name
                    } else {
                        tag.name
                    },
                    go_name,
                    written: field,
                    field_type: field_type.clone(),
                    may_be_omitted: tag.options.contains(&"omitempty")
                        || tag.options.contains(&"omitzero"),
                    is_quoted: tag.options.contains(&"string"),
                    depth,
                }));
            }
        }
    }

    fn add_inline(&mut self, inline: &TypeUse<'a>, depth: usize) {
        let resolved = inline.resolve(self.packages);
        let Shape::Struct { fields, scope } = &resolved.shape else {
            return self.members.push(Member::Inline(resolved));
        };

        let fields = *fields;
        let scope = scope.clone();
        if depth < limits::NESTING && self.seen.insert(fields.as_ptr()) {
            self.members.push(Member::Inline(resolved));
            self.add_all(fields, &scope, depth + 1);
        }
    }
}

/// Lists the names that a line of a struct exports. An embedded field has that of its type.
fn go_names(field: &StructField) -> Vec<&str> {
    match &field.field_type {
        TypeExpression::Named { name, .. } if field.names.is_empty() => vec![&name.name],
        _ => field
            .names
            .iter()
            .map(String::as_str)
            .filter(|name| is_exported(name))
            .collect(),
    }
}

impl<'a> Tag<'a> {
    /// The type of a config file may have only a `yaml` tag, which reads the same.
    fn parse(tag: &'a str) -> Self {
        let Some(value) = tag_value(tag, "json").or(tag_value(tag, "yaml")) else {
            return Self::default();
        };
        let mut parts = value.split(',');
        Self {
            name: parts.next().unwrap_or_default(),
            options: parts.collect(),
        }
    }
}

/// Finds `value` in a tag such as `json:"value" protobuf:"…"`.
fn tag_value<'a>(mut tag: &'a str, key: &str) -> Option<&'a str> {
    loop {
        let (own_key, rest) = tag.split_once(":\"")?;
        let (value, later) = rest.split_once('"')?;
        if own_key.trim_start_matches([' ', ',']) == key {
            return Some(value);
        }
        tag = later;
    }
}
