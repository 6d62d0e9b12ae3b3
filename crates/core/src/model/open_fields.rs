//! Lays what an operator expects of its open fields into a schema.
//!
//! The result is only for showing. Whatever judges as the API server does takes the real schema.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{BeyondCrd, Case, Cases, Expectation, Keyword, Schema, Shared, Version};

impl Version {
    pub fn with_open_fields_shown(&self) -> Cow<'_, Self> {
        if !self.schema.has_open_field() {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self {
            schema: shown_in(&self.schema),
            ..self.clone()
        })
    }
}

pub fn shown_in(schema: &Shared) -> Shared {
    if !schema.has_open_field() {
        return schema.clone();
    }

    let mut shown = Schema::clone(schema);
    match schema.expectation() {
        Some(Expectation::Always(expected)) => lay_over(&mut shown, expected),
        Some(Expectation::BySibling(cases)) => {
            let expected = match cases_of_items(cases) {
                Some(items) => Schema::list_of(with_fields_of_all(&items).share()),
                None => with_fields_of_all(cases),
            };
            lay_over(&mut shown, &expected);
        }
        None => {}
    }
    for inner in shown.inner_schemas_mut() {
        *inner = shown_in(inner);
    }
    shown.share()
}

/// Where both say something, the open field's own word counts.
fn lay_over(open: &mut Schema, expected: &Schema) {
    open.remove(&Keyword::PreserveUnknownFields);
    for (keyword, value) in &expected.keywords {
        if !open.has(keyword) {
            open.set(keyword.clone(), value.clone());
        }
    }

    for (name, field) in &expected.properties {
        if open.property(name).is_none() {
            open.set_property(name, field.clone());
        }
    }
    open.require(expected.required.iter().cloned());
    open.order.clone_from(&expected.order);

    open.items = match (open.items.take(), &expected.items) {
        (Some(own), Some(expected)) => {
            let mut item = Schema::clone(&own);
            lay_over(&mut item, expected);
            Some(item.share())
        }
        (own, expected) => own.or(expected.clone()),
    };
    open.values = expected.values.clone().or(open.values.take());
    open.values.take_if(|_| !open.properties.is_empty());
    open.all_of.extend(expected.all_of.iter().cloned());
    if open.branches().next().is_none() {
        open.any_of.clone_from(&expected.any_of);
        open.one_of.clone_from(&expected.one_of);
    }

    open.declared_type = open.declared_type.or(expected.declared_type);
    open.named_type = open.named_type.take().or(expected.named_type.clone());
    if open.words().is_empty() {
        open.description.clone_from(&expected.description);
    }
}

/// Makes one object of all cases, so that each field keeps the path that it has in a manifest.
fn with_fields_of_all(cases: &Cases) -> Schema {
    let mut object = Schema::default();
    let mut uses = BTreeMap::<&str, Vec<Case>>::new();
    for case in &cases.all {
        for (name, field) in &case.schema.properties {
            object.order.push(name.clone());
            uses.entry(name).or_default().push(Case {
                value: case.value.clone(),
                schema: field.clone(),
                is_required: case.schema.requires(name),
            });
        }
    }

    for (name, all) in uses {
        let sibling = cases.sibling.clone();
        let own_cases = Cases { sibling, all };
        let field = common_part(&own_cases).being(BeyondCrd::InCases(own_cases));
        object.properties.push((name.to_owned(), field.share()));
    }
    object.declared_type = object.effective_type();
    object
}

/// Returns what holds for a field in each of its cases, with the fields that any of them has.
fn common_part(cases: &Cases) -> Schema {
    let schemas = || cases.all.iter().map(|case| &case.schema);
    let first = &cases.all[0].schema;
    if schemas().all(|schema| schema == first) {
        return Schema::clone(first);
    }

    if schemas().any(|schema| !schema.properties.is_empty()) {
        return with_fields_of_all(cases);
    }
    if let Some(items) = cases_of_items(cases) {
        return Schema::list_of(common_part(&items).share());
    }
    match first.declared_type {
        Some(own) if schemas().all(|schema| schema.declared_type == Some(own)) => {
            Schema::of_type(own)
        }
        _ => Schema::any_value(),
    }
}

/// Returns `None` unless each case is a list.
fn cases_of_items(lists: &Cases) -> Option<Cases> {
    let items = lists.all.iter().map(|case| {
        Some(Case {
            schema: case.schema.items.clone()?,
            ..case.clone()
        })
    });
    Some(Cases {
        sibling: lists.sibling.clone(),
        all: items.collect::<Option<_>>()?,
    })
}
