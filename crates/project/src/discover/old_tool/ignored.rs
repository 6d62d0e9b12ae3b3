//! Turns what another tool was told to leave out into `excludeKinds` and `hide`.
//!
//! Those tools match regular expressions against the names of Go types. Running them on the
//! catalog gives the kinds and the field paths that they stand for.

use std::collections::BTreeSet;

use crdbook_core::model::{Catalog, FieldPath, Kind, STANDARD_FIELDS, Schema, Shared};
use regex::Regex;

use super::old_config::OldConfig;

#[derive(Default)]
pub struct Ignored {
    pub kinds: Vec<String>,
    pub fields: Vec<String>,
    pub left_behind: Vec<String>,
}

struct Rules {
    group_versions: Vec<Regex>,
    /// A field of one of these types goes.
    types: Vec<Regex>,
    /// A field of one of these types stays, but its own fields go.
    opaque_types: Vec<Regex>,
    /// These match a text such as `example.com/api/v1.WidgetSpec.size`.
    fields: Vec<Regex>,
    /// These are the names of fields in Go.
    members: Vec<String>,
}

pub fn translate(config: &OldConfig, catalog: &Catalog) -> Ignored {
    let settings = &config.settings;
    let mut ignored = Ignored::default();
    let rules = Rules {
        group_versions: ignored.compile(&settings.processor.ignore_group_versions),
        types: ignored.compile(&settings.processor.ignore_types),
        opaque_types: ignored.compile(&settings.hide_type_patterns),
        fields: ignored.compile(&settings.processor.ignore_fields),
        members: settings.hide_member_fields.clone(),
    };

    for kind in catalog.kinds() {
        ignored.add_kind(kind, &rules, catalog);
    }

    let has_go_types = catalog
        .kinds()
        .iter()
        .any(|kind| kind.default_version().schema.go.is_some());
    let names_types = [&rules.types, &rules.opaque_types, &rules.fields]
        .iter()
        .any(|patterns| !patterns.is_empty());
    if names_types && !has_go_types {
        let sentence = "what it ignores below `spec` and `status`, since no Go types were found";
        ignored.left_behind.push(sentence.to_owned());
    }
    ignored
}

impl Ignored {
    fn compile(&mut self, patterns: &[String]) -> Vec<Regex> {
        let mut compiled = Vec::new();
        for pattern in patterns {
            match Regex::new(pattern) {
                Ok(regex) => compiled.push(regex),
                Err(_) => self.left_behind.push(format!("the pattern `{pattern}`")),
            }
        }
        compiled
    }

    fn add_kind(&mut self, kind: &Kind, rules: &Rules, catalog: &Catalog) {
        let mut namesakes = catalog
            .kinds()
            .iter()
            .filter(|other| other.name == kind.name);
        let name = match namesakes.nth(1) {
            Some(_) => format!("{}/{}", kind.group, kind.name),
            None => kind.name.clone(),
        };

        let mut ignored_versions = Vec::new();
        let mut paths = BTreeSet::new();
        for version in &kind.versions {
            let type_name = full_name(&version.schema).unwrap_or(format!(".{}", kind.name));
            if matches(&rules.group_versions, &kind.api_version(version))
                || matches(&rules.types, &type_name)
                || matches(&rules.opaque_types, &type_name)
            {
                ignored_versions.push(&version.name);
            } else {
                rules.collect(
                    &version.schema,
                    &type_name,
                    &FieldPath::default(),
                    &mut paths,
                );
            }
        }

        if ignored_versions.len() == kind.versions.len() {
            return self.kinds.push(name);
        }
        for version in ignored_versions {
            self.kinds.push(format!("{name}/{version}"));
        }
        self.fields
            .extend(paths.iter().map(|path| format!("{name}:{path}")));
    }
}

impl Rules {
    /// Gathers the paths to hide among the fields of `object`, which has the type `type_name`.
    fn collect(
        &self,
        object: &Schema,
        type_name: &str,
        path: &FieldPath,
        paths: &mut BTreeSet<String>,
    ) {
        for (name, field) in &object.properties {
            // The first three fields of an object are always shown.
            if path.is_root() && STANDARD_FIELDS.contains(&name.as_str()) {
                continue;
            }
            let path = path.child(name);
            let is_named = self.names_field(name, object, type_name);

            if is_named || self.hides_member(field) || has_type_among(field, &self.types) {
                paths.insert(path.to_string());
            } else if has_type_among(field, &self.opaque_types) && field.field_count() > 0 {
                paths.insert(format!("{path}.*"));
            } else if let Some(inner_name) = inner_type_name(field, type_name, &path) {
                self.collect(field.holder(), &inner_name, &path, paths);
            }
        }
    }

    /// A field of an inlined struct goes by the name of that struct.
    fn names_field(&self, name: &str, object: &Schema, type_name: &str) -> bool {
        let embedded = object.embedded_types().iter();
        let mut holders = embedded.filter(|inline| inline.fields.iter().any(|own| own == name));
        let owner = match holders.next_back() {
            Some(inline) => inline.named_type.full_name(),
            None => type_name.to_owned(),
        };
        matches(&self.fields, &format!("{owner}.{name}"))
    }

    fn hides_member(&self, field: &Schema) -> bool {
        let declaration = field
            .go
            .as_ref()
            .and_then(|facts| facts.declaration.as_ref());
        declaration.is_some_and(|declared| self.members.contains(&declared.name))
    }
}

/// Without Go types, only the usual names of `spec` and `status` are known.
fn inner_type_name(field: &Shared, parent: &str, path: &FieldPath) -> Option<String> {
    match path.as_str() {
        "spec" if field.go.is_none() => Some(format!("{parent}Spec")),
        "status" if field.go.is_none() => Some(format!("{parent}Status")),
        _ => full_name(field.holder()),
    }
}

fn has_type_among(field: &Shared, patterns: &[Regex]) -> bool {
    let mut names = field.levels().filter_map(|level| full_name(level));
    names.any(|name| matches(patterns, &name))
}

/// Those tools document only the project's own types, so a pattern is not meant for any other.
fn full_name(schema: &Schema) -> Option<String> {
    let named_type = schema
        .named_type()
        .filter(|named_type| !named_type.is_external)?;
    Some(named_type.full_name())
}

fn matches(patterns: &[Regex], text: &str) -> bool {
    patterns.iter().any(|pattern| pattern.is_match(text))
}
