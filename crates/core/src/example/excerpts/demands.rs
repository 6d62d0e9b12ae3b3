//! Tells where a schema demands more than a type and required fields.

use std::collections::BTreeMap;

use crate::example::proposals::below;
use crate::model::{CelRule, Keyword, Schema, Shared, Type};
use crate::validate::cel;

/// A string that may be this long has room for whatever a reader puts in its place.
const ROOMY_LENGTH: usize = 32;

/// These either name a value, or rule out some that a reader might try.
const KEYWORDS_ON_VALUES: [Keyword; 7] = [
    Keyword::Default,
    Keyword::Example,
    Keyword::Enum,
    Keyword::Pattern,
    Keyword::Minimum,
    Keyword::Maximum,
    Keyword::MultipleOf,
];

/// Whether a placeholder, one member or the required fields alone might not do for it.
pub fn is_demanding(schema: &Schema) -> bool {
    let count = |keyword| schema.count(&keyword);
    let is_number = matches!(schema.declared_type, Some(Type::Integer | Type::Number));
    let members_at_first = usize::from(schema.element().is_some());
    let is_too_small = count(Keyword::MinLength) > Some(1)
        || count(Keyword::MinItems) > Some(members_at_first)
        || count(Keyword::MinProperties) > Some(members_at_first);
    let is_too_large = count(Keyword::MaxLength).is_some_and(|most| most < ROOMY_LENGTH)
        || count(Keyword::MaxItems) == Some(0)
        || count(Keyword::MaxProperties).is_some_and(|most| most < schema.properties.len().max(1));

    is_too_small
        || is_too_large
        || KEYWORDS_ON_VALUES.iter().any(|keyword| schema.has(keyword))
        || (schema.has(&Keyword::Format) && !is_number)
        || schema.flag(&Keyword::EmbeddedResource)
        || schema.is_quantity()
        || schema
            .required
            .iter()
            .any(|name| schema.property(name).is_none())
        || (schema.branches().next().is_some() && !schema.flag(&Keyword::IntOrString))
        || rules_on_creation(schema).next().is_some()
}

/// A rule that compares with the old value does not apply to a new object.
fn rules_on_creation(schema: &Schema) -> impl Iterator<Item = &CelRule> {
    schema.rules.iter().filter(|rule| {
        let has_old_value = cel::compile(rule).is_some_and(|own| own.mentions.old_self);
        !has_old_value || rule.has_optional_old_self()
    })
}

/// The fields below one value at which its rules and junctors look, as a tree.
#[derive(Default, Hash)]
pub struct WatchedFields(BTreeMap<String, Self>);

impl WatchedFields {
    /// A rule that looks into a field must be satisfied together with that field's own. So the
    /// fields that those watch are among the result.
    pub fn by(schema: &Shared) -> Self {
        let mut watched = Self::default();
        watched.add_own(schema);
        watched
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn below(&self, name: &str) -> Option<&Self> {
        self.0.get(name)
    }

    /// Lists the names that lead to each field. A parent comes before its children.
    pub fn paths(&self) -> Vec<Vec<&str>> {
        let mut paths = Vec::new();
        for (name, inner) in &self.0 {
            paths.push(vec![name.as_str()]);
            for mut path in inner.paths() {
                path.insert(0, name);
                paths.push(path);
            }
        }
        paths
    }

    fn add_own(&mut self, schema: &Shared) {
        for level in schema.levels() {
            for path in paths_in_checks(level) {
                self.add(schema, &path);
            }
        }
        for (name, field) in schema.fields() {
            if let Some(inner) = self.0.get_mut(name).filter(|inner| !inner.is_empty()) {
                inner.add_own(field);
            }
        }
    }

    /// A rule may go on into a map's keys, or into `metadata`. That part of its path is left out.
    fn add(&mut self, schema: &Schema, path: &[String]) {
        if let Some((name, rest)) = path.split_first()
            && let Some(field) = schema.holder().property(name)
        {
            self.0.entry(name.clone()).or_default().add(field, rest);
        }
    }
}

fn paths_in_checks(schema: &Schema) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for branch in schema.branches() {
        add_paths_in_branch(branch, &[], &mut paths);
    }

    // Any field may matter to a check of a whole object, such as one of its size.
    let mut read_whole = Vec::new();
    if schema.has(&Keyword::MaxProperties) || schema.has(&Keyword::Enum) {
        read_whole.push(Vec::new());
    }
    for program in rules_on_creation(schema).filter_map(cel::compile) {
        let mentions = &program.mentions;
        if mentions.whole_self && schema.element().is_none() {
            read_whole.push(Vec::new());
        }
        for path in mentions.deepest_fields() {
            if mentions
                .fields
                .iter()
                .any(|field| field.path == path && !field.is_tested)
            {
                read_whole.push(path.clone());
            }
            paths.push(path);
        }
    }

    for path in read_whole {
        let fields = schema.field_at(&path).map_or(&[][..], Schema::fields);
        paths.extend(fields.iter().map(|(name, _)| below(&path, name)));
    }
    paths
}

fn add_paths_in_branch(branch: &Schema, path: &[String], paths: &mut Vec<Vec<String>>) {
    paths.extend(branch.required.iter().map(|name| below(path, name)));
    for (name, field) in &branch.properties {
        paths.push(below(path, name));
        add_paths_in_branch(field, &below(path, name), paths);
    }
    for inner in branch.branches().chain(branch.element()) {
        add_paths_in_branch(inner, path, paths);
    }
}
